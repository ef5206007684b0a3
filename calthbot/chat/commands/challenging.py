"""/game new, for whichever game has the scenario."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from calthbot.chat import starting
from calthbot.chat.commands.games import CLOCK_CHOICES, PACES, POSTINGS, POSTS, Level, game
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.game import Game, Request, names_in
from calthbot.chat.replies import Reply, Visit, respond
from calthbot.core.typed import Suggestions, Typed, likeliest, narrowed, plain
from calthbot.store.timings import Pace, Posting
from calthbot.table.ruleset import Invitation, Ruleset

Whose = Literal["bot", "real"]
Terms = tuple[str | None, int | None, Whose, Whose, str, int, bool, str]
"""The options side, round_limit, dice, cards, pace, clock, packs and posts."""
OPTIONS = {
    "packs": "False plays with the built-in content, whatever packs are installed",
    "pace": "Over days (the default), or live",
    "posts": POSTS,
    "clock": "A time for each turn (default: none)",
    "thread": "Play in a new thread (default: as /setup says)",
    "opponent": "Who to challenge (default: anyone). Name yourself to play both sides",
    "side": "Your side (default: the game's first, such as the Ultramarines)",
    "round_limit": "Scenario 4 has no last round: call it a draw after this many rounds",
    "computer": "Play the computer instead: recruit is the easiest, and captain the hardest",
    "dice": "real: you roll on your own table, and enter the faces",
    "cards": "real: you hold the box's cards, and name each one you play",
}


def _with_side(visit: Visit, side: str | None) -> list[Game]:
    """The games that have this side. With none, all of them."""
    hosted = visit.desk.hosted
    return [one for one in hosted if one.ruleset and side in one.ruleset.seats.values()] or hosted


async def _scenarios(visit: Visit, typed: Typed, text: str) -> Suggestions:
    found: Suggestions = {}
    for one in _with_side(visit, typed.get("side")):
        found |= await one.scenarios(visit)
    return narrowed(found, text)


async def _invitation(visit: Visit, request: Request) -> Invitation:
    """If no game has the scenario, the likeliest one says which it has."""
    hosted, text = visit.desk.hosted, request.scenario or ""
    owner = likeliest(text, [(one, names_in(await one.scenarios(visit))) for one in hosted])
    named = [one for one in hosted if one.ruleset and one.ruleset.key in plain(text).split()]
    chosen = owner or [*named, *_with_side(visit, request.side)][0]
    return await chosen.requested(visit, request)


@game.command(name="new", description="Challenge someone to a scenario, in this channel")
@app_commands.describe(scenario="A number, an id or a name. Start with 1 (the default)", **OPTIONS)
@app_commands.autocomplete(scenario=suggesting(_scenarios))
@app_commands.choices(pace=PACES, posts=POSTINGS)
@app_commands.choices(clock=CLOCK_CHOICES)
async def new_game(
    interaction: discord.Interaction,
    scenario: str | None = None,
    opponent: discord.Member | None = None,
    side: str | None = None,
    round_limit: Range[int, 1, 99] | None = None,
    dice: Whose = "bot",
    cards: Whose = "bot",
    computer: Level | None = None,
    pace: str = Pace.DAYS.value,
    clock: int = 0,
    thread: bool | None = None,
    packs: bool = True,
    posts: str = Posting.SHARED.value,
) -> None:
    terms = side, round_limit, dice, cards, pace, clock, packs, posts
    await challenge(interaction, _invitation, scenario, opponent, computer, terms, thread)


async def challenge(
    interaction: discord.Interaction,
    invitation: Callable[[Visit, Request], Awaitable[Invitation]],
    scenario: str | None,
    opponent: discord.Member | None,
    computer: Level | None,
    terms: Terms,
    thread: bool | None,
) -> None:
    async def work(visit: Visit) -> Reply:
        side, round_limit, dice, cards, pace, clock, packs, posts = terms
        request = Request(
            scenario=scenario,
            rival=starting.rival(opponent, computer),
            side=side,
            pace=Pace(pace),
            turn_seconds=clock or None,
            posting=Posting(posts),
            packs=packs,
            round_limit=round_limit,
            real_dice=dice == "real",
            real_cards=cards == "real",
        )
        return await starting.invite(interaction, await invitation(visit, request), thread)

    await respond(interaction, work)


def offer_sides(rulesets: Iterable[Ruleset]) -> None:
    """Gives `/game new` its choices."""
    teams = {str(team): one.name_of(team) for one in rulesets for team in one.seats.values()}
    app_commands.choices(side=[Choice(name=n, value=team) for team, n in teams.items()])(new_game)
