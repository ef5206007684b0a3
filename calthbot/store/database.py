"""The connections, transactions and migrations."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import BaseFileLock, FileLock, Timeout

from calthbot._released import released
from calthbot.store import backups, vitals
from calthbot.store.formats import Formats
from calthbot.store.transaction import Transaction, Writer
from calthbot.store.watch import FileWatch

PATIENCE = 2.0
"""Seconds to wait for another program's lock on the database."""


class DatabaseUnusable(Exception):
    """The message tells the host what is wrong with the file."""


class StorageTrouble(Exception):
    """The disk is full, the database is locked, or the like. Nothing was stored."""


def migrations() -> list[str]:
    scripts = files("calthbot.store").joinpath("migrations").iterdir()
    return [s.read_text("utf-8") for s in sorted(scripts, key=lambda script: script.name)]


class Database:
    """Reads have their own connection, so they never see a transaction that may roll back."""

    _watch: FileWatch | None = None

    def __init__(
        self,
        writer: Writer,
        reader: aiosqlite.Connection,
        claim: BaseFileLock,
        path: Path | None = None,
        kinds: Sequence[Formats] | None = None,
    ) -> None:
        self._writer, self._reader, self._claim, self._path = writer, reader, claim, path
        self._kinds = kinds
        self.has_failed = False
        """A transaction has met StorageTrouble. Whoever makes amends for that clears it."""
        self.on_change: Callable[[int], None] = lambda guild: None
        """Told of each server whose games or club a transaction has changed."""

    @classmethod
    async def open(
        cls, path: Path, copies: Path | None = None, kinds: Sequence[Formats] | None = None
    ) -> "Database":
        """Before a migration, a copy goes in `copies`. It holds these `kinds` of game."""
        held = claim(path)
        try:
            await asyncio.to_thread(_prepare, path, copies or backups.usual_folder(path))
        except BaseException:
            held.release()
            raise
        writer = sqlite3.connect(
            path, timeout=PATIENCE, isolation_level=None, check_same_thread=False
        )
        writer.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        reader = await aiosqlite.connect(path, isolation_level=None, timeout=PATIENCE)
        # Reading makes the -wal file, which is watched too.
        await reader.executescript("PRAGMA query_only = ON; PRAGMA user_version")
        reader.row_factory = sqlite3.Row
        database = cls(
            Writer(writer, ThreadPoolExecutor(1, "writer"), asyncio.Lock()),
            reader,
            held,
            path,
            kinds,
        )
        database._watch = FileWatch(path)
        return database

    @cached_property
    def kinds(self) -> dict[str, Formats]:
        kinds = released("adapters").RULESETS if self._kinds is None else self._kinds
        return {kind.key: kind for kind in kinds}

    async def close(self) -> None:
        async with self._writer.lock:
            watch, self._watch = self._watch, None
            try:
                if watch:
                    watch.check()
            except backups.Damaged as error:
                self._trouble(error)
            await self._reader.close()
            await asyncio.wrap_future(self._writer.thread.submit(self._writer.connection.close))
            self._writer.thread.shutdown()
            if watch:
                watch.close()
            self._claim.release()

    async def read(self, sql: str, *parameters: Any) -> Sequence[sqlite3.Row]:
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.DatabaseError as error:
            if trouble := self._trouble(error):
                raise trouble from error
            raise

    @asynccontextmanager
    async def transaction(self, synced: bool = True) -> AsyncIterator[Transaction]:
        """One that is not `synced` survives a crash, but a power cut may take it back whole."""
        transaction = Transaction(self._writer, synced)
        try:
            if self._watch:
                self._watch.check()
            yield transaction
            await transaction.commit()
        except BaseException as error:
            await transaction.roll_back()
            if (trouble := self._trouble(error)) is None:
                raise
            self.has_failed |= isinstance(trouble, StorageTrouble)
            raise trouble from error
        for call in transaction.afterwards:
            call()
        for guild in transaction.servers:
            self.on_change(guild)

    def _trouble(self, error: BaseException) -> Exception | None:
        """A plain SQLITE_ERROR is a fault in a query or in one row, and not in the storage."""
        if backups.is_damage(error) and self._path:
            vitals.mark_damage(self._path, str(error))
        elif not isinstance(error, sqlite3.OperationalError):
            return None
        is_storage = getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR
        return StorageTrouble(str(error)) if is_storage else ValueError(str(error))


def claim(path: Path) -> BaseFileLock:
    """A lock that the operating system frees when the process ends, however it ends."""
    with _opening(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            raise DatabaseUnusable(
                f"Another calthbot is using the database {path}. Stop it first."
            ) from None
    return lock


def known_version(connection: sqlite3.Connection, path: Path) -> int:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(migrations()):
        raise DatabaseUnusable(
            f"The database {path} was written by a newer calthbot. Upgrade to open it."
        )
    return int(version)


def restore(path: Path, backup: Path, copies: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the one that was there has gone."""
    with _opening(backup), closing(backups.reading(backup)) as source:
        backups.check(source)
        if not known_version(source, backup):
            raise DatabaseUnusable(f"{backup} is not a calthbot database.")
    held = claim(path)
    try:
        try:
            copies.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise DatabaseUnusable(f"The backup folder cannot be made: {error}.") from error
        with _opening(path):
            staged = backups.copy(backup, path.with_name(f"{path.name}.restoring"))
            with closing(sqlite3.connect(staged, isolation_level=None)) as connection:
                # Revisions only rise, or a button pressed for a lost move could fit a later one.
                connection.execute("UPDATE games SET revision = revision + 1000")
            if not path.exists() and Path(f"{path}-wal").exists():
                # Left here, a deleted database's log would be played into the backup.
                path.touch(mode=0o600)
                backups.set_aside(path, copies)
            aside = backups.set_aside(path, copies) if path.exists() else None
            staged.replace(path)
            vitals.clear_damage(path)
    finally:
        held.release()
    return aside


def refuse_if_lost(path: Path, copies: Path) -> None:
    """A database that has backups and is empty or gone has been lost, and is not a new one."""
    is_there = path.exists()
    if is_there and path.stat().st_size:
        return
    # Deleting the file starts afresh if its only copies are from a migration or a restore.
    if any(is_there or "-before" not in copy.name for _, copy in backups.listing(copies, "")):
        raise DatabaseUnusable(
            f"The database {path} is {'empty' if is_there else 'missing'}, but it has backups. "
            f"To start with no games, move {copies} elsewhere. {backups.advice(copies)}"
        )


@contextmanager
def _opening(path: Path, copies: Path | None = None) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cure = f" {backups.advice(copies)}" if copies and backups.is_damage(error) else ""
        raise DatabaseUnusable(f"The database {path} cannot be used: {error}.{cure}") from error


def _prepare(path: Path, copies: Path) -> None:
    """Create the file, for its owner's eyes only, and bring its schema up to date."""
    with _opening(path, copies):
        refuse_if_lost(path, copies)
        if not path.exists():
            path.touch(mode=0o600)
            vitals.clear_damage(path)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            version = known_version(connection, path)
            pending = migrations()[version:]
            if version and pending:
                backups.copy(path, backups.named(copies, f"before-schema-{version + len(pending)}"))
            connection.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(pending, version + 1):
                connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")
