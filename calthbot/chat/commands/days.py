"""Commands for a game that lasts: undo, the log, reminders and lists."""

import asyncio
from functools import partial

import discord
from discord.app_commands import Range, autocomplete, command, describe, guild_only

from calthbot.chat import playing, remembering
from calthbot.chat.commands.places import Commands, anywhere, at_home
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.home import front, reminders as own_reminders
from calthbot.chat.replies import Reply, Visit, answered, note
from calthbot.core.screen import Screen
from calthbot.core.typed import Suggestions, Typed
from calthbot.present import lists, reminders as settings
from calthbot.present.home import HOME
from calthbot.store import listings


@command(description="Take back your last action. If it revealed anything, your opponent is asked")
@at_home
@answered
async def undo(visit: Visit) -> Reply:
    async with visit.desk.once(visit.channel, visit.user, "undo"):
        table = await visit.hall.look(visit.channel)
        return await playing.undo(visit, table)


@command(description="Everything that has happened in this channel's game")
@at_home
@describe(page="Default: the last", game=remembering.EARLIER)
@answered
async def log(
    visit: Visit,
    page: Range[int, 1, 999] | None = None,
    game: Range[int, 1, 10**15] | None = None,
) -> Reply:
    return await remembering.about(visit, game, partial(remembering.log, visit, page=page))


@command(description="Your games on every server, those waiting for you first")
@anywhere
@describe(server="With Manage Server: everyone's games on this server instead")
@answered
async def games(visit: Visit, server: bool = False) -> Reply:
    if server:
        visit.require_manager()
        found = await listings.of_server(visit.database, visit.guild)
        return note(lists.server_text(found, visit.hall.ledger.clock()))
    found = await listings.of_person(visit.database, visit.user)
    text = await front.own_games(visit, found, await front.refereed(visit))
    return Reply(Screen(text, footer=[HOME]))


@command(description="Who has won the most on this server")
@guild_only
@describe(player="One person's record, against each opponent")
@answered
async def records(visit: Visit, player: discord.User | None = None) -> Reply:
    id, scores = player.id if player else None, await listings.scores(visit.database, visit.guild)
    total = next((score for score in scores if score.user == id), None)
    scores = await listings.scores(visit.database, visit.guild, id) if id else scores
    return note(lists.records_text(scores, id, total))


async def _zones(visit: Visit, typed: Typed, text: str) -> Suggestions:
    return await asyncio.to_thread(settings.zone_suggestions, text)


@command(description="When to remind you that a game is waiting")
@anywhere
@describe(
    nudge="Hours between nudges (default 24). 0 is never",
    zone="Your time zone, such as Germany, New York, Eastern Time or UTC+5:30",
    quiet="No pings in these hours, such as 22:00-07:30 or 11pm-7am. Or: off",
    holiday="No pings for a while: 5 days, a last day such as 2027-01-03, or two dates. Or: off",
    digest="A daily direct message at this time, such as 08:00, if any game is waiting. Or: off",
)
@autocomplete(zone=suggesting(_zones))
@answered
async def reminders(
    visit: Visit,
    nudge: Range[int, 0, 168] | None = None,
    zone: Range[str, 1, 100] | None = None,
    quiet: Range[str, 1, 100] | None = None,
    holiday: Range[str, 1, 100] | None = None,
    digest: Range[str, 1, 100] | None = None,
) -> Reply:
    return await own_reminders.change(visit, nudge, zone, quiet, holiday, digest)


SHARED: Commands = (undo, log, games, records, reminders)
