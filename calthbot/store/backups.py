"""Copies of the database, taken while it is in use."""

import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from calthbot.store import vitals

SCHEDULED, MANUAL = "scheduled", "manual"
KEPT_FOR = 30 * 24 * 3600
"""Seconds that a copy from before a migration or a restore is kept."""
_STAMP = "%Y%m%d-%H%M%S"


class Damaged(sqlite3.DatabaseError):
    """The message says how."""


def is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def check(connection: sqlite3.Connection) -> None:
    """Reads every page. Raises an error that `is_damage`, unless it is a sound database of ours."""
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(f"it is damaged ({verdict.splitlines()[-1]})")
    if not connection.execute("SELECT 1 FROM sqlite_schema WHERE name = 'outbox'").fetchone():
        raise Damaged("it is empty, or is not a calthbot database")


def usual_folder(database: Path) -> Path:
    return database.parent / f"{database.stem}-backups"


def named(folder: Path, kind: str, at: float | None = None) -> Path:
    stamp = datetime.fromtimestamp(time.time() if at is None else at, UTC).strftime(_STAMP)
    return folder / f"{stamp}-{kind}.db"


def reading(path: Path) -> sqlite3.Connection:
    """Unlike a plain connection, it never creates the file."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def copy(database: Path, to: Path) -> Path:
    """One consistent file, for its owner's eyes only. It is named only once it is checked."""
    to.parent.mkdir(parents=True, exist_ok=True)
    partial = to.with_name(f"{to.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(reading(database)) as source, closing(sqlite3.connect(partial)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
            check(target)
        return partial.replace(to)
    finally:
        partial.unlink(missing_ok=True)


def take(database: Path, to: Path) -> Path:
    """A copy of the live database, which also settles whether `health` calls that damaged."""
    try:
        copy(database, to)
    except sqlite3.Error as error:
        if is_damage(error):
            vitals.mark_damage(database, str(error))
        raise
    vitals.clear_damage(database)
    return to


def usable(folder: Path) -> list[tuple[float, Path]]:
    """Those to go back to, the oldest first. One dated ahead counts only if there is no other."""
    copies = [(at, path) for at, path in listing(folder, "") if "before-restore" not in path.name]
    return [(at, path) for at, path in copies if at <= time.time()] or copies


def advice(folder: Path) -> str:
    """For a host whose database is damaged or gone."""
    if not (copies := usable(folder)):
        return f"There is no backup in {folder}."
    _, newest = copies[-1]
    return f"To go back to the newest backup, stop the bot and run: calthbot restore {newest}"


def damage_report(database: Path, folder: Path, how: object) -> str:
    return f"The database {database} is not sound: {how}. {advice(folder)}"


def set_aside(database: Path, folder: Path) -> Path:
    """Moved and not copied, with its log of recent moves, since it may be too damaged to read."""
    folder.mkdir(parents=True, exist_ok=True)
    aside = named(folder, "before-restore")
    while aside.exists():
        aside = aside.with_stem(f"{aside.stem}-again")
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{ending}")).exists():
            shutil.move(part, f"{aside}{ending}")
    return aside


def listing(folder: Path, kind: str) -> list[tuple[float, Path]]:
    """Those whose kind begins so, with their times, the oldest first."""
    paths = sorted(folder.glob(f"{'[0-9]' * 8}-{'[0-9]' * 6}-{kind}*.db"))
    return [
        (datetime.strptime(p.name[:15], _STAMP).replace(tzinfo=UTC).timestamp(), p) for p in paths
    ]


def take_scheduled(database: Path, folder: Path, keep: int, now: float) -> None:
    """Old copies go only once the new one has proved sound. One dated ahead takes no place."""
    take(database, named(folder, SCHEDULED, now))
    old = [path for at, path in listing(folder, SCHEDULED) if at <= now][:-keep]
    for path in old + [path for at, path in listing(folder, "before") if at < now - KEPT_FOR]:
        for ending in ("", "-wal", "-shm"):
            Path(f"{path}{ending}").unlink(missing_ok=True)
