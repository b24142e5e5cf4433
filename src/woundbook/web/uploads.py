"""Files that the GM sends, which may be bigger than other requests."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from fastapi import Request, Response, UploadFile
from fastapi.routing import APIRoute

from woundbook import importers

Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class UploadRoute(APIRoute):
    """FastAPI reads a body before any dependency runs, so the limit is raised out here."""

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def handle_with_more_room(request: Request) -> Response:
            request.state.max_body = request.state.allowance.max_upload
            return await handle(request)

        return handle_with_more_room


def contents(uploads: Iterable[UploadFile]) -> list[importers.File]:
    """A file's name is only what messages call it."""
    return [((each.filename or "file")[-200:], importers.read(each.file)) for each in uploads]
