"""Noticing that the database was taken away, since SQLite goes on writing to a deleted file."""

import os
from contextlib import suppress
from pathlib import Path

from calthbot.store.backups import Damaged

_MODE_AT, _WAL_MODE = 18, b"\2\2"
"""In SQLite's file header. A backup is not in that mode, so one copied over the file shows."""


class FileWatch:
    """Close it after the connections: closing any handle on a file drops the process's locks."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("rb", buffering=0)
        self._found = {part: part.stat() for part in (path, Path(f"{path.resolve()}-wal"))}

    def check(self) -> None:
        self._file.seek(_MODE_AT)
        with suppress(OSError):
            is_same = all(os.path.samestat(part.stat(), was) for part, was in self._found.items())
            if is_same and self._file.read(len(_WAL_MODE)) == _WAL_MODE:
                return
        raise Damaged("it or its -wal file was deleted or replaced while the bot ran")

    def close(self) -> None:
        self._file.close()
