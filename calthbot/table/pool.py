"""A pool of spawned processes that notices when it has died or frozen.

Forked ones would outlive a `kill -9` holding its locks.
"""

import asyncio
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.context import SpawnContext
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from calthbot.table.worker_start import Worker, begin

T = TypeVar("T")

_PIPE_BYTES = 2**20
_TO_START, _TO_ANSWER = 60, 5
"""Seconds in which a new process, and an idle one, must take up a job."""


class Lost(Exception):
    """The job's process died, froze or ran out of memory."""


class _Spawner(SpawnContext):
    def __init__(self) -> None:
        self.workers: list[Worker] = []

    def Process(self, **arguments: Any) -> Worker:  # type: ignore[override]
        alive = [worker for worker in self.workers if worker.exitcode is None]
        self.workers = [*alive, Worker(**arguments)]
        return self.workers[-1]

    def Pipe(self, duplex: bool = True) -> Any:
        """A board is three times the size of a usual pipe, so its painter would stand idle until
        the bot had found time to read most of it."""
        reader, writer = super().Pipe(duplex)
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(writer.fileno(), fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        return reader, writer


class Pool:
    """Pebble stops a job that overruns. But it gives up for good when an idle process dies, and
    waits for ever on one that has frozen."""

    def __init__(self, processes: int, niceness: int) -> None:
        self._spawner: Any = _Spawner()
        self._pebble = ProcessPool(
            processes, initializer=begin, initargs=[niceness], context=self._spawner
        )
        self._loop = asyncio.get_running_loop()
        self._ended: asyncio.Future[Any] = self._loop.create_future()
        self._jobs: dict[Future[Any], float] = {}
        self._heard_at, self._grace = 0.0, _TO_START
        self._watch: asyncio.TimerHandle | None = None

    @property
    def has_ended(self) -> bool:
        return self._ended.done()

    async def run(self, job: Callable[..., T], arguments: Sequence[Any], seconds: float) -> T:
        """Raises TimeoutError or Lost."""
        try:
            scheduled = self._pebble.schedule(job, list(arguments), timeout=seconds)
        except (RuntimeError, OSError) as error:
            self.end()
            raise Lost from error
        result = asyncio.wrap_future(scheduled)
        if not self._jobs:
            self._heard_at = time.perf_counter()
            self._watch = self._loop.call_later(1, self._look)
        self._jobs[scheduled] = seconds
        try:
            await asyncio.wait([result, self._ended], return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise Lost
            # Pebble replaces the process of a job that it stops, and the new one needs time.
            self._grace = _TO_START if result.exception() else _TO_ANSWER
            return result.result()
        except (BrokenProcessPool, ProcessExpired, MemoryError) as error:
            self.end()
            raise Lost from error
        finally:
            result.cancel()
            del self._jobs[scheduled]
            self._heard_at = time.perf_counter()
            if self._watch and not self._jobs:
                self._watch.cancel()

    def end(self) -> None:
        """Every job under way is Lost."""
        if not self.has_ended:
            self._ended.set_result(None)
            self._pebble.stop()  # type: ignore[no-untyped-call]
            for worker in self._spawner.workers:
                if worker.pid:
                    worker.kill()
            threading.Thread(target=self._pebble.join, daemon=True).start()

    def _look(self) -> None:
        allowed = max((s for job, s in self._jobs.items() if job.running()), default=0)
        if time.perf_counter() > self._heard_at + allowed + self._grace:
            self.end()
        else:
            self._watch = self._loop.call_later(1, self._look)
