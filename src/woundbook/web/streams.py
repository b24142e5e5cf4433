"""Server-sent events that follow a campaign."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

import msgspec
from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from woundbook.errors import Refused
from woundbook.web.phones import LOOPBACK
from woundbook.web.visits import Visit

POLL = 0.25
"""The seconds between looks for a change by another program, or for a revoked key."""
HEARTBEAT = 40
"""The looks between signs of life."""

News = Callable[[], tuple[int, object]]
"""Gives the present revision, and what to send for it, if anything."""


def follow(request: Request, visit: Visit, event: str, news: News) -> StreamingResponse:
    site, room = visit.site, visit.room
    reached_at = request.url.hostname

    def look(seen: int | None) -> tuple[int | None, bytes]:
        if site.keys.grant_of(visit.key) is None:
            return None, _event("revoked", {})
        if room.table.revision == seen:
            return seen, b""
        revision, data = news()
        return revision, b"" if data is None else _event(event, data)

    async def events() -> AsyncIterator[bytes]:
        seen, quiet = None, 0
        yield b"retry: 1000\n\n"
        while not site.closing and reached_at in (LOOPBACK, "localhost", site.phones.ip):
            bell = room.bell
            try:
                seen, message = await run_in_threadpool(look, seen)
            except Refused:
                return
            quiet = 0 if message else quiet + 1
            if quiet % HEARTBEAT == 0:
                yield message or _event("alive", {})
            if seen is None:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(bell.wait(), POLL)

    # Compression would hold events back.
    headers = {"Content-Encoding": "identity"}
    return StreamingResponse(events(), headers=headers, media_type="text/event-stream")


def _event(name: str, data: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))
