"""Who is let in: not more than the bot can serve, and nobody so often that others wait."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from cachetools import LRUCache

MOST_AT_ONCE, _FOR_FINISHING = 192, 64
"""A press in an open panel gets extra room, so that under strain turns are finished, not begun."""
_MOST_EACH, _BURST = 4, 30
_NOBODY = 0
BUSY = "⏳ I am very busy, so that did nothing. Try again in a moment."
TOO_FAST = "⏳ That was too many at once, so it did nothing. Try again in a moment."
CLOSING = "⏳ I am restarting, so that did nothing. Try again in a minute."


class Gate:
    def __init__(self, a_minute: int) -> None:
        self._rate = a_minute / 60
        self._inside: Counter[int] = Counter()
        self._allowances: LRUCache[int, tuple[float, float]] = LRUCache(8192)
        self._closing = False

    @property
    def is_crowded(self) -> bool:
        return self._closing or self._inside.total() >= MOST_AT_ONCE

    def refusal(self, user: int, in_panel: bool = False) -> str | None:
        """Unless it gives a reason to turn them away, enter with `inside` before any await."""
        if self._closing:
            return CLOSING
        if self._inside[user] >= _MOST_EACH:
            return TOO_FAST
        if self._inside.total() >= MOST_AT_ONCE + _FOR_FINISHING * in_panel:
            return BUSY
        # The practice table freezes every other clock.
        now = time.perf_counter()
        left, then = self._allowances.get(user, (_BURST, now))
        left = min(_BURST, left + (now - then) * self._rate)
        self._allowances[user] = (left - 1 if left >= 1 else left), now
        return None if left >= 1 else TOO_FAST

    @contextmanager
    def inside(self, user: int) -> Iterator[None]:
        self._inside[user] += 1
        try:
            yield
        finally:
            self._inside[user] -= 1
            if not self._inside[user]:
                del self._inside[user]

    def posting(self) -> AbstractContextManager[None]:
        """A post under way takes a place, but none of its player's own."""
        return self.inside(_NOBODY)

    async def drain(self, seconds: float) -> None:
        """Let nobody else in, and give those inside time to be answered."""
        self._closing = True
        for _ in range(int(seconds * 20)):
            if not self._inside:
                return
            await asyncio.sleep(0.05)
