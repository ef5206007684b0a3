"""/game and /campaign: starting and resigning. `managing` adds the rest of /game."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from calthbot.chat import controls, desk, starting
from calthbot.chat.commands.places import at_home
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.desk import Reply
from calthbot.chat.layout import Address
from calthbot.chat.replies import Visit, note, respond
from calthbot.core.typed import Suggestions, Typed, narrowed
from calthbot.games.calth.content.shelf import built_in
from calthbot.games.calth.present.reading import commands, suggestions
from calthbot.games.calth.present.wording.names import SIDE
from calthbot.games.calth.rules.terms import Side
from calthbot.present.notices import CLOCKS, duration
from calthbot.store.games import Status
from calthbot.store.timings import Pace
from calthbot.table.hall import Challenge
from calthbot.table.ledger import Unreadable

game = at_home(app_commands.Group(name="game", description="Start, manage or end a game"))
campaign = at_home(app_commands.Group(name="campaign", description="The six scenarios in order"))

Whose = Literal["bot", "real"]
Level = Literal["recruit", "veteran"]
SIDES = [Choice(name=name, value=side.value) for side, name in SIDE.items()]
PACES = [
    Choice(name="Over days: a week or two, with plans and reminders", value=Pace.DAYS.value),
    Choice(
        name="Live: an hour or two, and defenders make their own choices", value=Pace.LIVE.value
    ),
]
_CLOCKS = [
    Choice(name="None", value=0),
    *(Choice(name=f"{duration(s)} a turn", value=s) for s in CLOCKS),
]
_NEW = {
    "packs": "False plays with the built-in content, whatever packs are installed",
    "pace": "Over days (the default), or live",
    "clock": "A time for each turn (default: none)",
    "thread": "Play in a new thread (default: as /setup says)",
    "opponent": "Who to challenge (default: anyone). Name yourself to play both sides",
    "side": "Your side (default: Ultramarines)",
    "round_limit": "Scenario 4 has no last round: call it a draw after this many rounds",
    "computer": "Play the computer instead: recruit is easier, veteran searches ahead",
    "dice": "real: you roll on your own table, and enter the faces",
    "cards": "real: you hold the box's cards, and name each one you play",
}


async def _scenarios(visit: Visit, typed: Typed, text: str) -> Suggestions:
    return narrowed(suggestions.scenarios(await visit.shelf()), text)


@game.command(name="new", description="Challenge someone to a scenario, in this channel")
@app_commands.describe(scenario="A number or a name. Start with 1 (the default)", **_NEW)
@app_commands.autocomplete(scenario=suggesting(_scenarios))
@app_commands.choices(side=SIDES, pace=PACES)
@app_commands.choices(clock=_CLOCKS)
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
) -> None:
    await _challenge(
        interaction,
        scenario,
        opponent,
        side,
        round_limit,
        dice,
        cards,
        computer,
        pace,
        clock,
        thread,
        packs,
    )


@game.command(name="join", description="Accept or join the challenge in this channel")
async def join(interaction: discord.Interaction) -> None:
    await respond(interaction, starting.join)


@game.command(description="Give up this channel's game, or call off its challenge")
@app_commands.describe(confirm="Do it without asking again")
async def resign(interaction: discord.Interaction, confirm: bool = False) -> None:
    await respond(interaction, lambda visit: _give_up(visit, confirm, abandon=False))


@campaign.command(name="new", description="Challenge someone to all six scenarios, in this channel")
@app_commands.describe(**_NEW)
@app_commands.choices(side=SIDES, pace=PACES)
@app_commands.choices(clock=_CLOCKS)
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
) -> None:
    await _challenge(
        interaction,
        None,
        opponent,
        side,
        round_limit,
        dice,
        cards,
        computer,
        pace,
        clock,
        thread,
        packs,
    )


@campaign.command(description="Who has won what in this channel's campaign")
async def record(interaction: discord.Interaction) -> None:
    async def work(visit: Visit) -> Reply:
        return desk.record(await visit.desk.hall.look_at_campaign(visit.channel))

    await respond(interaction, work)


@campaign.command(description="Resign this scenario and end the campaign with it")
@app_commands.describe(confirm="Do it without asking again")
async def abandon(interaction: discord.Interaction, confirm: bool = False) -> None:
    await respond(interaction, lambda visit: _give_up(visit, confirm, abandon=True))


async def _challenge(
    interaction: discord.Interaction,
    scenario: str | None,
    opponent: discord.Member | None,
    side: str,
    round_limit: int | None,
    dice: Whose,
    cards: Whose,
    computer: Level | None,
    pace: str,
    clock: int,
    thread: bool | None,
    packs: bool,
) -> None:
    async def work(visit: Visit) -> Reply:
        shelf = await visit.shelf() if packs else built_in()
        wish = Challenge(
            visit.guild,
            visit.channel,
            visit.user,
            starting.rival(opponent, computer),
            Side(side),
            None if scenario is None else commands.scenario_number(scenario, shelf),
            round_limit,
            real_dice=dice == "real",
            real_cards=cards == "real",
            pace=Pace(pace),
            turn_seconds=clock or None,
            shelf=shelf,
        )
        return await starting.challenge(interaction, wish, thread)

    await respond(interaction, work)


async def _give_up(visit: Visit, confirmed: bool, abandon: bool) -> Reply:
    hall = visit.desk.hall
    try:
        table = await (hall.look_at_campaign if abandon else hall.look)(visit.channel)
    except Unreadable:
        if not confirmed:
            raise
        await hall.close_unread(visit.channel, None, visit.user)
        return note("✅ That game is closed. `/game new` starts another.")
    address = Address(table.saved.id, table.saved.revision)
    if table.saved.status is Status.OPEN:
        return await controls.follow(address, "decline", visit)
    if not confirmed:
        return desk.confirm_resignation(table, visit.user, abandon)
    if table.saved.campaign is None or abandon:
        return await controls.follow(address, "abandon" if abandon else "resign", visit)
    # In a campaign, a doubled command would resign the next scenario too.
    async with visit.desk.once(visit.channel, visit.user, "resign"):
        return await controls.follow(address, "resign", visit)
