"""`backup`, `restore` and `health`."""

import sqlite3
import time
from argparse import Namespace

from calthbot.cli.failure import Failure
from calthbot.cli.serving import read_settings
from calthbot.store import backups, database, vitals


def backup(options: Namespace) -> None:
    settings = read_settings()
    to = options.file or settings.backup_folder
    to = backups.named(to, backups.MANUAL) if to.is_dir() or not options.file else to
    if not settings.database.exists():
        raise Failure(
            f"There is no database at {settings.database}. CALTHBOT_DATABASE says where it is."
        )
    if to.exists():
        raise Failure(f"{to} is there already. Choose another name.")
    try:
        print(f"Backed up to {backups.copy(settings.database, to)}")
    except (OSError, sqlite3.Error) as error:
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
    if not vitals.is_well(read_settings().database, time.time()):
        raise Failure("Not healthy: the bot is not running, is not connected, or cannot save.")
    print("Healthy")
