"""The connections, transactions and migrations."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite


class DatabaseUnusable(Exception):
    """The message tells the host what is wrong with the file."""


def migrations() -> list[str]:
    scripts = files("calthbot.store").joinpath("migrations").iterdir()
    return [s.read_text("utf-8") for s in sorted(scripts, key=lambda script: script.name)]


class Database:
    """Reads have their own connection, so they never see a transaction that may roll back."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = writer, reader
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        try:
            await asyncio.to_thread(_prepare, path)
        except (OSError, sqlite3.Error) as error:
            raise DatabaseUnusable(f"The database {path} cannot be used: {error}.") from error
        writer = await aiosqlite.connect(path, isolation_level=None)
        await writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        reader = await aiosqlite.connect(path, isolation_level=None)
        await reader.executescript("PRAGMA query_only = ON")
        reader.row_factory = sqlite3.Row
        return cls(writer, reader)

    async def close(self) -> None:
        async with self._lock:
            await self._reader.close()
            await self._writer.close()

    async def read(self, sql: str, *parameters: Any) -> Sequence[sqlite3.Row]:
        return list(await self._reader.execute_fetchall(sql, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """One lock spans it: on a shared connection, one game's rollback would undo another's."""
        async with self._lock:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await asyncio.shield(self._writer.rollback())
                raise


def _prepare(path: Path) -> None:
    """Create the file, for its owner's eyes only, and bring its schema up to date."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    scripts = migrations()
    connection = sqlite3.connect(path, isolation_level=None)
    try:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > len(scripts):
            raise DatabaseUnusable(
                f"The database {path} was written by a newer calthbot. Upgrade to open it."
            )
        connection.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(scripts[version:], version + 1):
            connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")
    finally:
        connection.close()
