"""What every request passes first: it keeps other websites out, and each key to its allowance."""

import re
from contextlib import AsyncExitStack, suppress

from fastapi import HTTPException, Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from woundbook.errors import Unusable
from woundbook.web.allowances import Allowance
from woundbook.web.keys import EVERYTHING, Grant, key_in
from woundbook.web.phones import LOOPBACK, Phones

HOST = re.compile(r"([^:]+)(?::([0-9]{1,5}))?")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, phones: Phones) -> None:
        self.app, self.phones = app, phones
        self._allowances: dict[Grant | str, Allowance] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update({**HEADERS, "Cache-Control": caching})
            await send(message)

        request = Request(scope, receive)
        if refusal := self._objection(request.headers):
            await refusal(scope, receive, send_with_headers)
        else:
            await self._within_allowance(request, send_with_headers)

    def _objection(self, headers: Headers) -> JSONResponse | None:
        host = HOST.fullmatch(headers.get("host", ""))
        ours = (LOOPBACK, "localhost", self.phones.ip)
        # A site that points its own name at this computer still sends that name.
        if host is None or host[1].casefold() not in ours or int(host[2] or 0) > 65_535:
            return _refusal(403, "this server answers only at the address in its links")
        origin = f"http://{host[0]}"
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        followed_a_link = headers.get("sec-fetch-dest") == "document"
        if headers.get("origin", origin) != origin or (foreign and not followed_a_link):
            return _refusal(403, "another website cannot use this table")
        if "transfer-encoding" in headers:
            return _refusal(411, "a request must state its length")
        return None

    async def _within_allowance(self, request: Request, send: Send) -> None:
        request.state.allowance = allowance = self._allowance_of(request)
        request.state.max_body = allowance.max_body
        if not allowance.spend():
            words = f"too many requests: the limit is {allowance.rate:,} a minute, so slow down"
            await _refusal(429, words, {"Retry-After": "1"})(request.scope, request.receive, send)
            return

        async def receive_unless_too_big() -> Message:
            # Not checked until the body is wanted, since an upload's route raises the limit.
            if int(request.headers.get("content-length", 0)) > (limit := request.state.max_body):
                raise HTTPException(413, f"the request is too big: the limit is {limit:,} bytes")
            return await request.receive()

        async with AsyncExitStack() as turn:

            async def send_and_end_the_turn(message: Message) -> None:
                await turn.aclose()
                await send(message)

            await turn.enter_async_context(allowance.turns)
            await self.app(request.scope, receive_unless_too_big, send_and_end_the_turn)

    def _allowance_of(self, request: Request) -> Allowance:
        """Requests with no good key are counted by the address that they come from."""
        asker: Grant | str = request.client.host if request.client else ""
        with suppress(Unusable):
            asker = request.app.state.site.keys.grant_of(key_in(request)) or asker
        if asker not in self._allowances:
            self._allowances[asker] = Allowance(for_the_gm=asker == EVERYTHING)
        return self._allowances[asker]


def _refusal(status: int, words: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"error": words}, status, headers)
