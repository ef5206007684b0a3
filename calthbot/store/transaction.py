"""Writes, gathered up and made in one trip to the writer's thread.

Under load each trip waits its turn for the interpreter. With a trip for every statement, a move
held the one write lock for tens of milliseconds.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

Parameters = Sequence[Any] | Mapping[str, Any]
_Write = Callable[[sqlite3.Connection], object]


class Conflict(Exception):
    """What was to be changed has been changed by someone else since it was loaded."""


@dataclass(frozen=True, slots=True)
class Writer:
    connection: sqlite3.Connection
    thread: ThreadPoolExecutor
    lock: asyncio.Lock
    """Held from a transaction's first trip to its end, or one's rollback would undo another's."""


class Transaction:
    """A statement's error is raised by the next `ask`, or when the transaction ends."""

    def __init__(self, writer: Writer, synced: bool = True) -> None:
        self._writer, self._begun = writer, False
        self._opening = f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}; BEGIN IMMEDIATE"
        self._writes: list[_Write] = []
        self.afterwards: list[Callable[[], None]] = []
        """Called once it is committed."""
        self.servers: set[int] = set()
        """Those whose games or club it changes, for `Database.on_change`."""

    async def execute(self, sql: str, parameters: Parameters = ()) -> None:
        self._writes.append(lambda connection: connection.execute(sql, parameters).close())

    async def executemany(self, sql: str, rows: Iterable[Parameters]) -> None:
        self._writes.append(lambda connection: connection.executemany(sql, rows).close())

    async def change_one(self, sql: str, parameters: Parameters) -> None:
        """The transaction fails with Conflict unless this changes exactly one row."""

        def write(connection: sqlite3.Connection) -> None:
            if _guarded(connection, sql, parameters).rowcount != 1:
                raise Conflict

        self._writes.append(write)

    async def insert(self, sql: str, parameters: Parameters) -> int:
        """Returns the new row's id. Raises Conflict if it is not the only one of its kind."""
        return int(
            await self._trip(lambda connection: _guarded(connection, sql, parameters).lastrowid)
        )

    async def ask(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return list(
            await self._trip(lambda connection: connection.execute(sql, parameters).fetchall())
        )

    async def commit(self) -> None:
        await self._trip(sqlite3.Connection.commit)
        self._release()

    async def roll_back(self) -> None:
        if self._begun:
            # Queued at once, so that it precedes the next transaction even if this is cancelled.
            done = self._writer.thread.submit(self._writer.connection.rollback)
            self._release()
            await asyncio.shield(asyncio.wrap_future(done))

    async def _trip(self, last: _Write) -> Any:
        writes, self._writes = [*self._writes, last], []
        if not self._begun:
            await self._writer.lock.acquire()
            self._begun = True
            writes.insert(0, lambda connection: connection.executescript(self._opening).close())

        def run() -> object:
            return [write(self._writer.connection) for write in writes][-1]

        return await asyncio.get_running_loop().run_in_executor(self._writer.thread, run)

    def _release(self) -> None:
        self._begun = False
        self._writer.lock.release()


def _guarded(connection: sqlite3.Connection, sql: str, parameters: Parameters) -> sqlite3.Cursor:
    try:
        return connection.execute(sql, parameters)
    except sqlite3.IntegrityError as error:
        raise Conflict from error
