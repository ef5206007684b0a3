"""`backup`, `restore` and `health`."""

import os
import sqlite3
import time
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from calthbot.cli.serving import read_settings
from calthbot.core.failure import Failure
from calthbot.store import backups, database, vitals

if TYPE_CHECKING:
    from calthbot.chat.settings import Settings


def backup(options: Namespace) -> None:
    settings = read_settings()
    to = Path(options.file or settings.backup_folder)
    if not options.file or options.file.endswith(("/", os.sep)) or to.is_dir():
        to = backups.named(to, backups.MANUAL)
    _fail_if_lost(settings, "No backup was taken.")
    if not (settings.database.is_file() and settings.database.stat().st_size):
        raise Failure(
            f"There is no database at {settings.database}. CALTHBOT_DATABASE says where it is."
        )
    if to.exists():
        raise Failure(f"{to} is there already. Choose another name.")
    try:
        print(f"Backed up to {backups.take(settings.database, to)}")
    except (OSError, sqlite3.Error) as error:
        if backups.is_damage(error):
            raise Failure(f"No backup was taken. {damage_report(settings, error)}") from None
        raise Failure(f"The backup to {to} failed: {error}.") from None


def restore(options: Namespace) -> None:
    settings = read_settings()
    if not options.file.is_file():
        newest = [str(path) for _, path in backups.listing(settings.backup_folder, "")][-3:]
        hint = f" The newest backups are {', '.join(newest)}." if newest else ""
        raise Failure(f"{options.file} is not a file.{hint}")
    try:
        aside = database.restore(settings.database, options.file, settings.backup_folder)
    except database.DatabaseUnusable as error:
        raise Failure(str(error)) from None
    print(f"Restored {settings.database} from {options.file}")
    if aside:
        print(f"The database that was there is now {aside}")


def health(options: Namespace) -> None:
    settings = read_settings()
    path = settings.database
    _fail_if_lost(settings, "Not healthy.")
    if (how := vitals.damage(path)) is not None:
        raise Failure(f"Not healthy. {damage_report(settings, how)}")
    if not vitals.is_well(path, time.time()):
        raise Failure(
            f"Not healthy: no bot on {path} is connected to Discord, able to save, and with its "
            "worker processes in order. If one is running, its log says why."
        )
    print("Healthy")


def damage_report(settings: "Settings", how: object) -> str:
    return backups.damage_report(settings.database, settings.backup_folder, how)


def _fail_if_lost(settings: "Settings", verdict: str) -> None:
    try:
        database.refuse_if_lost(settings.database, settings.backup_folder)
    except (database.DatabaseUnusable, OSError) as error:
        raise Failure(f"{verdict} {error}") from None
