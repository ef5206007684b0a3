"""/game new, /game adjust and /campaign."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, autocomplete, describe

from calthbot.chat import agreeing, starting
from calthbot.chat.commands.games import CLOCK_CHOICES, PACES, POSTINGS, POSTS, Level, game, give_up
from calthbot.chat.commands.places import at_home
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.replies import Reply, Visit, answered, respond
from calthbot.core.refusals import Refused
from calthbot.core.typed import Suggestions, Typed, narrowed
from calthbot.store import games
from calthbot.store.database import Database
from calthbot.store.timings import Pace, Posting
from calthbot.table.consent import Kind, Motion
from ..content.shelf import built_in
from ..present.reading import commands, corrections, suggestions
from ..present.wording.names import SIDE
from ..rules.terms import Side
from ..table import panels
from ..table.challenge import Challenge
from .reaching import look, shelf_of

campaign = at_home(app_commands.Group(name="campaign", description="The six scenarios in order"))
Whose = Literal["bot", "real"]
SIDES = [Choice(name=name, value=side.value) for side, name in SIDE.items()]
_NEW = {
    "packs": "False plays with the built-in content, whatever packs are installed",
    "pace": "Over days (the default), or live",
    "posts": POSTS,
    "clock": "A time for each turn (default: none)",
    "thread": "Play in a new thread (default: as /setup says)",
    "opponent": "Who to challenge (default: anyone). Name yourself to play both sides",
    "side": "Your side (default: Ultramarines)",
    "round_limit": "Scenario 4 has no last round: call it a draw after this many rounds",
    "computer": "Play the computer instead: recruit is the easiest, and captain the hardest",
    "dice": "real: you roll on your own table, and enter the faces",
    "cards": "real: you hold the box's cards, and name each one you play",
}


async def _scenarios(visit: Visit, typed: Typed, text: str) -> Suggestions:
    return narrowed(suggestions.scenarios(await shelf_of(visit)), text)


@game.command(name="new", description="Challenge someone to a scenario, in this channel")
@app_commands.describe(scenario="A number or a name. Start with 1 (the default)", **_NEW)
@app_commands.autocomplete(scenario=suggesting(_scenarios))
@app_commands.choices(side=SIDES, pace=PACES, posts=POSTINGS)
@app_commands.choices(clock=CLOCK_CHOICES)
async def new_game(
    interaction: discord.Interaction,
    scenario: str = "1",
    opponent: discord.Member | None = None,
    side: str = Side.ULTRAMARINES.value,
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
    await _challenge(interaction, scenario, opponent, computer, terms, thread)


@campaign.command(name="new", description="Challenge someone to all six scenarios, in this channel")
@app_commands.describe(**_NEW)
@app_commands.choices(side=SIDES, pace=PACES, posts=POSTINGS)
@app_commands.choices(clock=CLOCK_CHOICES)
async def new_campaign(
    interaction: discord.Interaction,
    opponent: discord.Member | None = None,
    side: str = Side.ULTRAMARINES.value,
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
    await _challenge(interaction, None, opponent, computer, terms, thread)


@campaign.command(description="Who has won what in this channel's campaign")
@answered
async def record(visit: Visit) -> Reply:
    return Reply(
        panels.record(await look(visit, await campaign_here(visit.database, visit.channel)))
    )


@campaign.command(description="Resign this scenario and end the campaign with it")
@app_commands.describe(confirm="Do it without asking again")
@answered
async def abandon(visit: Visit, confirm: bool = False) -> Reply:
    return await give_up(visit, confirm, await campaign_here(visit.database, visit.channel))


async def campaign_here(database: Database, channel: int) -> int:
    """The number of its latest game."""
    saved = await games.latest(database, channel, campaign=True)
    if saved is None:
        raise Refused("No campaign has been played here. `/campaign new` starts one.")
    return saved.id


async def _challenge(
    interaction: discord.Interaction,
    scenario: str | None,
    opponent: discord.Member | None,
    computer: Level | None,
    terms: tuple[str, int | None, Whose, Whose, str, int, bool, str],
    thread: bool | None,
) -> None:
    async def work(visit: Visit) -> Reply:
        side, round_limit, dice, cards, pace, clock, packs, posts = terms
        shelf, rival = (
            await shelf_of(visit) if packs else built_in(),
            starting.rival(opponent, computer),
        )
        number = None if scenario is None else commands.scenario_number(scenario, shelf)
        wish = Challenge(
            visit.guild, visit.channel, visit.user, rival, Side(side), number, round_limit
        )
        wish = replace(wish, real_dice=dice == "real", real_cards=cards == "real", shelf=shelf)
        wish = replace(wish, pace=Pace(pace), turn_seconds=clock or None)
        return await starting.invite(
            interaction, replace(wish.invitation(), posting=Posting(posts)), thread
        )

    await respond(interaction, work)


async def _corrections(visit: Visit, typed: Typed, text: str) -> Suggestions:
    return corrections.suggestions((await look(visit)).view(), text)


@game.command(description="Correct the position, with your opponent's consent")
@describe(changes="Such as: move C4 D5; remove flamer E2; tp D5 1; round 3")
@autocomplete(changes=suggesting(_corrections))
@answered
async def adjust(visit: Visit, changes: Range[str, 1, 1000]) -> Reply:
    table = await look(visit)
    table.require_live()
    table.own_sides(visit.user)
    motion = Motion(Kind.ADJUST, corrections.read(table.view(), changes))
    return await agreeing.propose(visit, table.saved, motion)
