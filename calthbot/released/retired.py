"""Released functions that nothing in the bot calls any more."""

from collections.abc import Callable, Iterator, Sequence

import discord
from discord import ui

from calthbot.chat.layout import _view
from calthbot.core.screen import Screen
from calthbot.dice.stream import Result, commitment, value_at
from calthbot.games.calth.players.intents import Choice, attempts
from calthbot.games.calth.players.plans import Step, Stop
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.terms import Side
from calthbot.games.wh40k.rules.attack import Target, Weapon
from calthbot.present import zones as world
from calthbot.present.trackers import Companion, S, log_page
from calthbot.store.database import Database
from calthbot.store.proposals import Proposal
from calthbot.store.sittings import Entry, _entries

Profiles = Callable[[], tuple[Weapon, Target]]


def zones() -> dict[str, str]:
    """Each time zone by every name that is its alone."""
    return world.names()


def log_screen(companion: Companion[S], entries: Sequence[Entry], page: int | None) -> Screen:
    return log_page(
        companion.name, companion.title, [(entry.text, entry.undone) for entry in entries], page
    )


def without_controls(message: discord.Message) -> ui.LayoutView:
    sent = ui.LayoutView.from_message(message, timeout=None)
    return _view(*(part for part in sent.children if not isinstance(part, ui.ActionRow)))


async def log(database: Database, id: int) -> list[Entry]:
    return await _entries(database, "ORDER BY revision", id)


async def find(database: Database, game_id: int) -> Proposal | None:
    sql = "SELECT id, revision, proposer, answer FROM proposals WHERE game_id = ?"
    rows = await database.read(sql, game_id)
    return Proposal(*rows[0]) if rows else None


async def notebook(database: Database, user: int) -> str:
    rows = await database.read("SELECT state FROM notebooks WHERE user_id = ?", user)
    return str(rows[0][0]) if rows else "{}"


def verify(secret: bytes, posted: str, log: Sequence[Result]) -> bool:
    """Whether a whole log, without gaps, came from the secret that was committed to."""
    return commitment(secret) == posted and all(
        result.counter == counter and result.value == value_at(secret, counter, result.sides)
        for counter, result in enumerate(log)
    )


def rehearse(trial: View, side: Side, steps: Sequence[Step]) -> Iterator[Choice]:
    """Each order in turn, made on `trial` as if the enemy stood still and no die did anything."""
    for step, order in attempts(trial, side, steps):
        if isinstance(order, Stop):
            return
        yield step, order
