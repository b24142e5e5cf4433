"""What keeps other websites out, whatever the route."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from woundbook.web.phones import LOOPBACK, Phones

MAX_BODY = 4_000_000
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

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update({**HEADERS, "Cache-Control": caching})
            await send(message)

        objection = self._objection(Headers(scope=scope))
        app = JSONResponse({"error": objection[1]}, objection[0]) if objection else self.app
        await app(scope, receive, send_with_headers)

    def _objection(self, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "")
        # A site that points its own name at this computer still sends that name.
        if host.partition(":")[0].casefold() not in (LOOPBACK, "localhost", self.phones.ip):
            return 403, "this server answers only at the address in its links"
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        followed_a_link = headers.get("sec-fetch-dest") == "document"
        if headers.get("origin", f"http://{host}") != f"http://{host}" or foreign > followed_a_link:
            return 403, "another website cannot use this table"
        if "transfer-encoding" in headers:
            return 411, "a request must state its length"
        if int(headers.get("content-length", 0)) > MAX_BODY:
            return 413, f"the request is too big: the limit is {MAX_BODY:,} bytes"
        return None
