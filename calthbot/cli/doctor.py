"""`doctor`: everything that a host must have right, checked without starting the bot."""

import asyncio
import logging
import os
import shutil
import sqlite3
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from calthbot.cli.logs import log_from
from calthbot.cli.serving import read_settings, say
from calthbot.cli.upkeep import damage_report
from calthbot.core.failure import Failure
from calthbot.core.files import ContentError
from calthbot.core.words import count
from calthbot.present.findings import Finding, fine, note, problem
from calthbot.store import backups, database, vitals

if TYPE_CHECKING:
    from calthbot.chat.settings import Settings

_OLDEST_SQLITE = (3, 37)
_LITTLE_ROOM = 100 * 2**20


def doctor(options: Namespace) -> None:
    from calthbot.chat.checkup import check_discord
    from calthbot.games.calth.table.ruleset import RULES

    settings, problems = read_settings(), 0
    log_from(logging.ERROR, settings.token.get_secret_value())

    def tell(finding: Finding) -> None:
        nonlocal problems
        problems += finding.is_problem
        say(finding)

    for finding in (_settings(settings), *_database(settings), *_folders(settings)):
        tell(finding)
    asyncio.run(check_discord(settings, options.channel, tell, next(RULES.first_pictures())))
    if problems:
        raise Failure(f"{count(problems, 'problem')} found.")
    say("No problem found.")


def _settings(settings: "Settings") -> Finding:
    from calthbot.app import GAMES, folder_packs
    from calthbot.chat.game import chosen
    from calthbot.chat.settings import unknown_settings

    try:
        packs = folder_packs(settings.packs)
        chosen([game(settings) for game in GAMES], settings)
    except (ContentError, Failure) as error:
        return problem(str(error))
    if unknown := unknown_settings():
        return problem(f"{count(len(unknown), 'setting')} would be ignored: see above.")
    return fine(f"The settings can be read, with {count(len(packs), 'pack')}.")


def _database(settings: "Settings") -> Iterator[Finding]:
    path = settings.database
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        yield problem(f"SQLite {sqlite3.sqlite_version} is too old. Install a newer Python.")
        return
    try:
        database.refuse_if_lost(path, settings.backup_folder)
        if not (path.exists() and path.stat().st_size):
            yield fine(f"There is no database yet. The first start makes {path}")
            return
        with closing(backups.reading(path)) as connection:
            database.known_version(connection, path)
            backups.check(connection)
            (games,) = connection.execute("SELECT count(*) FROM games").fetchone()
    except database.DatabaseUnusable as error:
        yield problem(str(error))
    except (OSError, sqlite3.Error) as error:
        is_damage = backups.is_damage(error)
        yield problem(damage_report(settings, error) if is_damage else f"{path}: {error}.")
    else:
        vitals.clear_damage(path)
        yield fine(f"The database {path} is sound, and holds {count(games, 'game')}.")


def _folders(settings: "Settings") -> Iterator[Finding]:
    if os.path.lexists(path := settings.database) and not os.access(path, os.W_OK):
        yield problem(f"This user may not write to {path}.")
    for name, folder in (("database", path.parent), ("backups", settings.backup_folder)):
        if cause := _unwritable(folder.absolute()):
            yield problem(
                f"The {name} cannot be written in {folder}: {cause}. "
                f"Put that right, or change CALTHBOT_{name.upper()}."
            )
            return
    yield _newest_backup(settings)
    if not settings.backup_hours:
        yield note("No backups are taken, since CALTHBOT_BACKUP_HOURS is 0.")


def _unwritable(folder: Path) -> str | None:
    """It leaves no folder behind, which under sudo would be one that the bot cannot use."""
    there = next(one for one in (folder, *folder.parents) if os.path.lexists(one))
    try:
        if not there.is_dir():
            return f"{there} is not a folder"
        if (free := shutil.disk_usage(there).free) < _LITTLE_ROOM:
            return f"its disk has only {free // 2**20} MB free"
        with TemporaryDirectory(dir=there) as trial:
            Path(trial, "trial").write_bytes(b"trial")
    except OSError as error:
        return f"{error.strerror} in {there}"
    return None


def _newest_backup(settings: "Settings") -> Finding:
    now, folder = time.time(), settings.backup_folder
    if not (copies := backups.usable(folder)):
        return note(f"Backups can be written in {folder}, and there is none yet.")
    at, path = copies[-1]
    if at > now:
        return note(f"The newest backup, {path}, is dated ahead. Check this machine's clock.")
    hours = int(now - at) // 3600
    age = count(hours // 24, "day") if hours >= 48 else count(hours, "hour")
    said = f"The newest backup, {path}, is {age if hours else 'under an hour'} old."
    if 0 < settings.backup_hours < hours:
        return note(f"{said} One is overdue: if the bot is running, its log says why.")
    return fine(said)
