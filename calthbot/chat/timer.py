"""A job that runs when it is next needed, and never polls."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from math import inf
from typing import Any, TypeVar

from discord.ext import tasks

from calthbot.store.database import StorageTrouble

log = logging.getLogger(__name__)

T = TypeVar("T")

_A_SECOND = 20
"""Discord takes 50 requests a second from a bot, and a post can be two."""
_SOONEST, _AFTER_TROUBLE, _LATEST = 1, 60, 365 * 24 * 3600


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """For a timed job that starts a message for each, and must leave room for games in play."""
    for number, item in enumerate(items, 1):
        yield item
        if number % _A_SECOND == 0:
            await asyncio.sleep(1)


class Timer:
    """The job runs at the start, and returns when it should run again, or None."""

    def __init__(
        self, job: Callable[[], Awaitable[float | None]], clock: Callable[[], float]
    ) -> None:
        self._job, self._clock = job, clock
        self._loop: tasks.Loop[Callable[[], Coroutine[Any, Any, None]]] | None = None
        self._at, self._busy = inf, True

    @property
    def is_on(self) -> bool:
        return self._loop is not None

    def start(self) -> None:
        self.stop()
        self._at, self._busy = inf, True
        self._loop = tasks.loop(seconds=_LATEST)(self._run)
        self._loop.start()

    def stop(self) -> None:
        loop, self._loop = self._loop, None
        if loop:
            loop.cancel()

    def set_by(self, at: float) -> None:
        if at < self._at:
            self._at = at
            if not self._busy:
                self._wind()

    async def _run(self) -> None:
        self._at, self._busy = inf, True
        try:
            again = await self._job()
        except StorageTrouble as trouble:
            log.warning("A timed job could not use the database, and will try again: %s", trouble)
            again = self._clock() + _AFTER_TROUBLE
        except Exception:
            log.exception("A timed job failed, and will be tried again")
            again = self._clock() + _AFTER_TROUBLE
        self._at, self._busy = min(self._at, inf if again is None else again), False
        self._wind()

    def _wind(self) -> None:
        """A loop counts its interval from when its last run was due."""
        loop, now = self._loop, self._clock()
        if loop and loop.next_iteration:
            at = min(max(self._at, now + _SOONEST), now + _LATEST)
            shift = at - loop.next_iteration.timestamp()
            loop.change_interval(seconds=max(0, (loop.seconds or 0) + shift))
