"""How much one key may ask of the server, so that nobody can crowd out the others."""

import asyncio
import time

MAX_BODY, MAX_GUEST_BODY = 4_000_000, 20_000
MAX_UPLOAD = 251_000_000
"""Room for the biggest campaign, and the form around it."""
MAX_RATE, MAX_GUEST_RATE = 30_000, 1_200
"""Requests in a minute."""
MAX_STREAMS = 24
AT_ONCE, GUEST_AT_ONCE = 100, 4
"""Further requests wait their turn, and take no thread meanwhile."""


class Allowance:
    """Used only from the event loop. A minute's requests may come all at once."""

    def __init__(self, for_the_gm: bool) -> None:
        self.max_body = MAX_BODY if for_the_gm else MAX_GUEST_BODY
        self.max_upload = MAX_UPLOAD if for_the_gm else MAX_GUEST_BODY
        self.rate = MAX_RATE if for_the_gm else MAX_GUEST_RATE
        self.turns = asyncio.Semaphore(AT_ONCE if for_the_gm else GUEST_AT_ONCE)
        self.streams = 0
        self._left, self._counted_at = float(self.rate), time.monotonic()

    def spend(self) -> bool:
        """Count a request, unless it is one too many."""
        now = time.monotonic()
        earned = (now - self._counted_at) * self.rate / 60
        self._left, self._counted_at = min(self.rate, self._left + earned), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
