"""Files that the GM sends, which may be bigger than other requests."""

from typing import Any

from fastapi import Depends, Request

from woundbook.web.visits import TheGM

FILE_AS_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}
"""The `openapi_extra` of a route that takes an upload."""


def upload(limit: int) -> Any:
    """For a route's `Annotated[bytes, upload(limit)]`: the whole body, read once the key is good.

    The route can have no other body, since FastAPI would read that before any key is checked.
    """

    async def read(gm: TheGM, request: Request) -> bytes:
        request.state.max_body = limit
        return await request.body()

    return Depends(read)
