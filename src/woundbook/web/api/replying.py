"""Replies are msgspec's structs, which FastAPI can neither encode nor describe by itself."""

from typing import Any

import msgspec
from fastapi import Request, Response

from woundbook.web.drawing import page

SCHEMAS: dict[str, Any] = {}
"""Every struct that `gives` has met, for the OpenAPI description."""


class Refusal(msgspec.Struct, frozen=True):
    """Why not, in words for the user. Nothing has changed."""

    error: str


def gives(kind: Any, status: int = 200) -> dict[str, Any]:
    """The arguments that tell a route's decorator what it replies with."""
    (reply, refusal), named = msgspec.json.schema_components(
        [kind, Refusal], ref_template="#/components/schemas/{name}"
    )
    SCHEMAS.update(named)
    responses = {
        code: {"description": meaning, "content": {"application/json": {"schema": schema}}}
        for code, meaning, schema in ((status, "Done", reply), ("4XX", "Refused", refusal))
    }
    return {"status_code": status, "responses": responses, "response_model": None}


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def wants_html(request: Request) -> bool:
    return request.headers.get("accept", "").startswith("text/html")


def as_asked(request: Request, value: object, template: str) -> Response:
    """JSON, or for the pages the same thing drawn."""
    return page(template, value=value) if wants_html(request) else as_json(value)
