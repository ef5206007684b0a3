"""/game: joining and resigning. `managing` adds the rest, and a game may add its own."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice

from calthbot.chat import controls, playing, sitting_down, starting
from calthbot.chat.commands.places import at_home
from calthbot.chat.layout import Address
from calthbot.chat.replies import Reply, Visit, respond
from calthbot.present.home import ended
from calthbot.present.notices import CLOCKS, duration
from calthbot.store.games import Status
from calthbot.store.timings import Pace, Posting
from calthbot.table.ledger import Unreadable

game = at_home(app_commands.Group(name="game", description="Start, manage or end a game"))

Level = Literal["recruit", "veteran", "captain"]
PACES = [
    Choice(name="Over days: a week or two, with plans and reminders", value=Pace.DAYS.value),
    Choice(
        name="Live: an hour or two, and defenders make their own choices", value=Pace.LIVE.value
    ),
]
POSTS = "Whether actions that nobody waited between share a post (the default)"
POSTINGS = [
    Choice(name="Shared: fewer posts, with the actions numbered", value=Posting.SHARED.value),
    Choice(name="Each: a post for every action", value=Posting.EACH.value),
]
CLOCK_CHOICES = [
    Choice(name="None", value=0),
    *(Choice(name=f"{duration(s)} a turn", value=s) for s in CLOCKS),
]


@game.command(name="join", description="Accept or join the challenge in this channel")
async def join(interaction: discord.Interaction) -> None:
    await respond(interaction, _join)


async def _join(visit: Visit) -> Reply:
    table = await visit.hall.look(visit.channel)
    if table.is_live and table.has_teams:
        return sitting_down.panel(table, visit.user)
    return await starting.join(visit)


@game.command(description="Give up this channel's game, or call off its challenge")
@app_commands.describe(confirm="Do it without asking again")
async def resign(interaction: discord.Interaction, confirm: bool = False) -> None:
    await respond(interaction, lambda visit: give_up(visit, confirm))


async def give_up(visit: Visit, confirmed: bool, campaign: int | None = None) -> Reply:
    """With `campaign`, the number of its game, that is abandoned too."""
    hall, abandon = visit.hall, campaign is not None
    try:
        table = await hall.look(visit.channel, campaign)
    except Unreadable:
        if not confirmed:
            raise
        await hall.close_unread(visit.channel, None, visit.user)
        return Reply(ended("✅ That game is closed."))
    address = Address(table.saved.id, table.saved.revision)
    if table.saved.status is Status.OPEN:
        return await controls.follow(address, "decline", visit)
    if not confirmed:
        return playing.confirm_resignation(table, visit.user, abandon)
    if table.saved.campaign is None or abandon:
        return await controls.follow(address, "abandon" if abandon else "resign", visit)
    # In a campaign, a doubled command would resign the next scenario too.
    async with visit.desk.once(visit.channel, visit.user, "resign"):
        return await controls.follow(address, "resign", visit)
