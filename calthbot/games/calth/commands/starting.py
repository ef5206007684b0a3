"""/campaign, /game adjust, and Calth's part of /game new."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, autocomplete, describe

from calthbot.chat import agreeing
from calthbot.chat.commands.challenging import OPTIONS, Whose, challenge
from calthbot.chat.commands.games import CLOCK_CHOICES, PACES, POSTINGS, Level, game, give_up
from calthbot.chat.commands.places import at_home
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.game import Request
from calthbot.chat.replies import Reply, Visit, answered
from calthbot.core.refusals import Refused
from calthbot.core.typed import Suggestions, Typed
from calthbot.store import games
from calthbot.store.database import Database
from calthbot.store.timings import Pace, Posting
from calthbot.table.consent import Kind, Motion
from calthbot.table.ruleset import Invitation
from ..content.shelf import built_in
from ..present.reading import commands, corrections
from ..present.wording.names import SIDE
from ..rules.terms import Side
from ..table import panels
from ..table.challenge import Challenge
from ..table.ruleset import RULES
from .reaching import look, shelf_of

campaign = at_home(app_commands.Group(name="campaign", description="The six scenarios in order"))
SIDES = [Choice(name=name, value=side.value) for side, name in SIDE.items()]


@campaign.command(name="new", description="Challenge someone to all six scenarios, in this channel")
@app_commands.describe(**OPTIONS)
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
    await challenge(interaction, requested, None, opponent, computer, terms, thread)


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


async def requested(visit: Visit, request: Request) -> Invitation:
    """With no scenario, the campaign."""
    shelf, typed = await shelf_of(visit) if request.packs else built_in(), request.scenario
    number = None if typed is None else commands.scenario_number(typed, shelf)
    side = request.team_in(RULES)
    wish = Challenge(visit.guild, visit.channel, visit.user, request.rival, side, number)
    wish = replace(wish, real_dice=request.real_dice, real_cards=request.real_cards, shelf=shelf)
    wish = replace(wish, pace=request.pace, turn_seconds=request.turn_seconds)
    wish = replace(wish, round_limit=request.round_limit)
    return replace(wish.invitation(), posting=request.posting)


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
