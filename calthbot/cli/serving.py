"""`run` and `practice`.

They import Discord only when called, since workers and the other commands load this module.
"""

import asyncio
import logging
import sys
from argparse import Namespace
from functools import cache, partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

from pydantic import ValidationError

from calthbot.cli.logs import log_from
from calthbot.core.failure import NEEDS_FIXING, Failure
from calthbot.core.files import ContentError
from calthbot.store.database import DatabaseUnusable

if TYPE_CHECKING:
    from calthbot.chat.settings import Settings

say = partial(print, flush=True)


def run_or_practise(options: Namespace) -> None:
    if read_settings().has_token:
        say("DISCORD_TOKEN is set, so connecting to Discord.")
        run(options)
    else:
        say("No DISCORD_TOKEN is set, so opening the practice table.")
        practise(options)


def run(options: Namespace) -> None:
    settings = read_settings()
    if not settings.has_token:
        raise Failure(
            "DISCORD_TOKEN is not set. Put it in the environment or in .env (see docs/hosting.md), "
            "or try `calthbot practice`.",
            NEEDS_FIXING,
        )
    from calthbot.app import create_bot
    from calthbot.chat.connect import BadToken, CannotConnect, serve
    from calthbot.chat.registering import CommandsRefused

    log_from(logging.WARNING, settings.token.get_secret_value())
    try:
        asyncio.run(serve(create_bot(settings), say))
    except (BadToken, CommandsRefused, DatabaseUnusable, ContentError) as error:
        raise Failure(str(error), NEEDS_FIXING) from None
    except CannotConnect as error:
        raise Failure(str(error)) from None


def practise(options: Namespace) -> None:
    if not find_spec("simcord"):
        raise Failure(
            "The practice table needs the `practice` extra: use `make run`, or "
            "`uv run --extra practice calthbot`, or `pip install '.[practice]'` in a clone.",
            NEEDS_FIXING,
        )
    from calthbot.cli.practice import practice_table

    log_from(logging.ERROR)
    try:
        asyncio.run(practice_table(read_settings(), options.port, options.browser, say))
    except (DatabaseUnusable, ContentError) as error:
        raise Failure(str(error), NEEDS_FIXING) from None


def read_settings() -> "Settings":
    from calthbot.chat.settings import Settings, unknown_settings

    try:
        settings = Settings()
    except ValidationError as error:
        wants: dict[str, list[str]] = {}
        for one in error.errors():
            wants.setdefault(f"CALTHBOT_{str(one['loc'][0]).upper()}", []).append(one["msg"])
        problems = (
            f"{name}: {', or '.join(said).replace(', or Input should be', ', or')}"
            for name, said in wants.items()
        )
        raise Failure("; ".join(problems), NEEDS_FIXING) from None
    except UnicodeError:
        raise Failure(".env is not UTF-8 text: save it again as UTF-8.", NEEDS_FIXING) from None
    for warning in unknown_settings():
        _warn(warning)
    return settings


@cache
def _warn(warning: str) -> None:
    """Once, though the settings may be read twice."""
    print(f"calthbot: {warning}", file=sys.stderr)
