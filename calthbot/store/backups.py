"""Copies of the database, taken while it is in use."""

import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

SCHEDULED, MANUAL = "scheduled", "manual"
KEPT_FOR = 30 * 24 * 3600
"""Seconds that a copy from before a migration or a restore is kept."""
_STAMP = "%Y%m%d-%H%M%S"


def usual_folder(database: Path) -> Path:
    return database.parent / f"{database.stem}-backups"


def named(folder: Path, kind: str, at: float | None = None) -> Path:
    stamp = datetime.fromtimestamp(time.time() if at is None else at, UTC).strftime(_STAMP)
    return folder / f"{stamp}-{kind}.db"


def reading(path: Path) -> sqlite3.Connection:
    """Unlike a plain connection, it never creates the file."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def copy(database: Path, to: Path) -> Path:
    """One consistent file, for its owner's eyes only. It has its name only once it is whole."""
    to.parent.mkdir(parents=True, exist_ok=True)
    partial = to.with_name(f"{to.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(reading(database)) as source, closing(sqlite3.connect(partial)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        return partial.replace(to)
    finally:
        partial.unlink(missing_ok=True)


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
    """Old copies go only once the new one is safe."""
    copy(database, named(folder, SCHEDULED, now))
    old = [path for _, path in listing(folder, SCHEDULED)[:-keep]]
    for path in old + [path for at, path in listing(folder, "before") if at < now - KEPT_FOR]:
        for ending in ("", "-wal", "-shm"):
            Path(f"{path}{ending}").unlink(missing_ok=True)
