"""/game and /campaign."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from calthbot.chat import controls, desk, starting
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.desk import Reply
from calthbot.chat.layout import Address
from calthbot.chat.replies import Visit, note, respond
from calthbot.players.computer import SEATS
from calthbot.present import commands, corrections, suggestions
from calthbot.present.names import SIDE
from calthbot.present.refusals import Refused
from calthbot.present.suggestions import Suggestions, Typed
from calthbot.rules.terms import Side
from calthbot.store.games import Status
from calthbot.table import consent
from calthbot.table.hall import Challenge
from calthbot.table.ledger import Unreadable

game = app_commands.Group(name="game", description="Start, join or end a game", guild_only=True)
campaign = app_commands.Group(
    name="campaign", description="The six scenarios in order", guild_only=True
)
COMMANDS = (game, campaign)

Whose = Literal["bot", "real"]
Level = Literal["recruit", "veteran"]
_SIDES = [Choice(name=name, value=side.value) for side, name in SIDE.items()]
_NEW = {
    "opponent": "Who to challenge (default: anyone). Name yourself to play both sides",
    "side": "Your side (default: Ultramarines)",
    "round_limit": "Scenario 4 has no clock: call it a draw after this many rounds",
    "computer": "Play the computer instead: recruit is easier, veteran searches ahead",
    "dice": "real: you roll on your own table, and enter the faces",
    "cards": "real: you hold the box's cards, and name each one you play",
}


async def _scenarios(visit: Visit, typed: Typed, text: str) -> Suggestions:
    return suggestions.narrowed(suggestions.scenarios(), text)


@game.command(name="new", description="Challenge someone to a scenario, in this channel")
@app_commands.describe(scenario="A number or a name. Start with 1 (the default)", **_NEW)
@app_commands.autocomplete(scenario=suggesting(_scenarios))
@app_commands.choices(side=_SIDES)
async def new_game(
    interaction: discord.Interaction,
    scenario: str = "1",
    opponent: discord.Member | None = None,
    side: str = Side.ULTRAMARINES.value,
    round_limit: Range[int, 1, 99] | None = None,
    dice: Whose = "bot",
    cards: Whose = "bot",
    computer: Level | None = None,
) -> None:
    async def work(visit: Visit) -> Reply:
        number = commands.scenario_number(scenario)
        return await _challenge(
            interaction, number, opponent, side, round_limit, dice, cards, computer
        )

    await respond(interaction, work)


@game.command(name="join", description="Accept or join the challenge in this channel")
async def join(interaction: discord.Interaction) -> None:
    await respond(interaction, starting.join)


@game.command(description="Give up this channel's game, or call off its challenge")
@app_commands.describe(confirm="Do it without asking again")
async def resign(interaction: discord.Interaction, confirm: bool = False) -> None:
    await respond(interaction, lambda visit: _give_up(visit, confirm, abandon=False))


async def _corrections(visit: Visit, typed: Typed, text: str) -> Suggestions:
    return corrections.suggestions((await visit.desk.hall.look(visit.channel)).view(), text)


@game.command(description="Correct the position, with your opponent's consent")
@app_commands.describe(changes="Such as: move C4 D5; remove flamer E2; tp D5 1; round 3")
@app_commands.autocomplete(changes=suggesting(_corrections))
async def adjust(interaction: discord.Interaction, changes: Range[str, 1, 1000]) -> None:
    async def work(visit: Visit) -> Reply:
        table = await visit.desk.hall.look(visit.channel)
        table.require_live()
        table.own_sides(visit.user)
        answer = corrections.read(table.view(), changes)
        made = await consent.propose(visit.desk.hall, table.saved, visit.user, answer)
        return note(
            "✅ Adjusted." if made else "✅ Proposed. It is made when your opponent agrees."
        )

    await respond(interaction, work)


@game.command(description="Agree to your opponent's adjustment")
@app_commands.describe(answer="False refuses it")
async def agree(interaction: discord.Interaction, answer: bool = True) -> None:
    async def work(visit: Visit) -> Reply:
        await consent.answer(visit.desk.hall, visit.channel, None, visit.user, None, answer)
        return note("✅ Agreed." if answer else "✅ Refused.")

    await respond(interaction, work)


@campaign.command(name="new", description="Challenge someone to all six scenarios, in this channel")
@app_commands.describe(**_NEW)
@app_commands.choices(side=_SIDES)
async def new_campaign(
    interaction: discord.Interaction,
    opponent: discord.Member | None = None,
    side: str = Side.ULTRAMARINES.value,
    round_limit: Range[int, 1, 99] | None = None,
    dice: Whose = "bot",
    cards: Whose = "bot",
    computer: Level | None = None,
) -> None:
    await respond(
        interaction,
        lambda _: _challenge(interaction, None, opponent, side, round_limit, dice, cards, computer),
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
    scenario: int | None,
    opponent: discord.Member | None,
    side: str,
    round_limit: int | None,
    dice: Whose,
    cards: Whose,
    computer: Level | None,
) -> Reply:
    visit = Visit.of(interaction)
    starting.require_permissions(interaction)
    if opponent and computer:
        raise Refused("Name an opponent or the computer, not both.")
    if opponent and opponent.bot:
        raise Refused(
            "A bot cannot be named as the opponent. To play the computer, use `computer:`."
        )
    if opponent and (rights := opponent.resolved_permissions) and not rights.view_channel:
        raise Refused(f"{opponent.mention} cannot see this channel. Play in one that you share.")
    assert interaction.guild_id
    invited = SEATS[computer] if computer else opponent.id if opponent else None
    table = await visit.desk.hall.challenge(
        Challenge(
            interaction.guild_id,
            visit.channel,
            visit.user,
            invited,
            Side(side),
            scenario,
            round_limit,
            real_dice=dice == "real",
            real_cards=cards == "real",
        )
    )
    return note("✅ The game has begun." if table.is_live else "✅ Your challenge is made.")


async def _give_up(visit: Visit, confirmed: bool, abandon: bool) -> Reply:
    hall = visit.desk.hall
    try:
        table = await (hall.look_at_campaign if abandon else hall.look)(visit.channel)
    except Unreadable:
        if not confirmed:
            raise
        await hall.close_unread(visit.channel, visit.user)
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
