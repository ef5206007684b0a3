"""Heavy work, in processes that are replaced when they fail and that exit with their parent."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from math import inf
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from calthbot.core.refusals import Refused
from calthbot.table.pool import Lost, Pool

log = logging.getLogger(__name__)

T = TypeVar("T")

_MOST_WAITING, _SECONDS, _TRIES = 8, 20, 2
_MEEK = 10
_ILL_FOR = 120
"""Seconds that they count as failing after losing a job twice, unless they finish another."""


class Workers:
    """The processes start at the first job. Unless `urgent`, they give way to the bot itself."""

    def __init__(self, processes: int = 2, urgent: bool = False) -> None:
        self._processes, self._urgent = processes, urgent
        self._pool: Pool | None = None
        self._waiting = 0
        self._failed_at = -inf
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self, job: Callable[..., T], *arguments: Any, seconds: float = _SECONDS, asker: int = 0
    ) -> T:
        """One `asker`'s jobs run one at a time, so that nobody fills the queue or the processes."""
        async with self._turns.setdefault(asker, asyncio.Lock()) if asker else nullcontext():
            if self._waiting >= _MOST_WAITING and not self._urgent:
                raise Refused("I am busy working out other things. Try again in a moment.")
            self._waiting += 1
            try:
                return await self._run(job, arguments, seconds)
            finally:
                self._waiting -= 1

    async def is_well(self) -> bool:
        """Idle processes are given a small job, so they are replaced before anyone needs them."""
        if self._pool and not self._waiting:
            with suppress(Refused):
                await self.run(os.getpid)
        return time.monotonic() > self._failed_at + _ILL_FOR

    async def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.end()

    async def _run(self, job: Callable[..., T], arguments: tuple[Any, ...], seconds: float) -> T:
        for _ in range(_TRIES):
            try:
                if self._pool is None or self._pool.has_ended:
                    self._pool = Pool(self._processes, 0 if self._urgent else _MEEK)
                result = await self._pool.run(job, arguments, seconds)
            except TimeoutError:
                raise Refused("That took too long to work out, so it was stopped.") from None
            except Lost:
                if self._pool is None:
                    raise Refused("I am restarting. Try again in a minute.") from None
                log.warning("A worker process died, froze or ran out of memory, and is replaced")
            else:
                self._failed_at = self._failed_at if job is os.getpid else -inf
                return result
        self._failed_at = time.monotonic()
        raise Refused("I could not work that out. If it goes on, tell whoever hosts the bot.")
