"""Heavy work, in spawned processes that can be killed singly and exit with their parent.

Forked ones would outlive a `kill -9` holding its locks.
"""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.context import SpawnContext
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from calthbot.present.refusals import Refused
from calthbot.table.worker_start import begin

T = TypeVar("T")

_MOST_WAITING, _SECONDS = 8, 20
_MEEK = 10
_PIPE_BYTES = 2**20


class _WithWidePipes(SpawnContext):
    """A board is three times the size of a usual pipe, so its painter would stand idle until the
    bot had found time to read most of it."""

    def Pipe(self, duplex: bool = True) -> Any:
        reader, writer = super().Pipe(duplex)
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(writer.fileno(), fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        return reader, writer


class Workers:
    """The processes start at the first job. Unless `urgent`, they give way to the bot itself."""

    def __init__(self, processes: int = 2, urgent: bool = False) -> None:
        self._processes, self._urgent = processes, urgent
        self._pool: ProcessPool | None = None
        self._waiting = 0

    async def run(self, job: Callable[..., T], *arguments: Any, seconds: float = _SECONDS) -> T:
        if self._waiting >= _MOST_WAITING and not self._urgent:
            raise Refused("I am busy working out other things. Try again in a moment.")
        if self._pool is None:
            spawn: Any = _WithWidePipes()
            niceness = [0 if self._urgent else _MEEK]
            self._pool = ProcessPool(
                self._processes, initializer=begin, initargs=niceness, context=spawn
            )
        self._waiting += 1
        try:
            result: T = await asyncio.wrap_future(
                self._pool.schedule(job, list(arguments), timeout=seconds)
            )
        except (TimeoutError, ProcessExpired):
            raise Refused("That took too long to work out, so it was stopped.") from None
        finally:
            self._waiting -= 1
        return result

    async def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.stop()  # type: ignore[no-untyped-call]
            await asyncio.to_thread(pool.join)
