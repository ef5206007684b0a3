"""Naming a club's threads for their players, and then for the result."""

import logging
import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import discord

from calthbot.chat.club.agenda import HOUR, MINUTE, Agenda, is_refusal
from calthbot.chat.club.places import Places
from calthbot.chat.postman import NETWORK
from calthbot.club.screens import wording
from calthbot.core.people import Team
from calthbot.store import clubs, results
from calthbot.store.clubs import Meeting
from calthbot.store.database import Database
from calthbot.store.games import DRAWN, Status
from calthbot.table.ruleset import Invitation

log = logging.getLogger(__name__)

RENAME_AGAIN = 10 * MINUTE
"""Discord allows a thread two new names in this many seconds."""


class Namer:
    def __init__(self, places: Places, database: Database, clock: Callable[[], float]) -> None:
        self._places, self._database, self._clock = places, database, clock
        self._done_until: dict[int, float] = {}
        self.agenda = Agenda(self._rename_all, clock, rest=MINUTE)

    async def first_name(self, guild: discord.Guild, wish: Invitation) -> str:
        seats = [(wish.ruleset.seats[seat], user) for seat, user in wish.players.items()]
        return await self._name(guild, clubs.sides(seats), wish.title, Status.OPEN, None)

    async def rename(self, thread: discord.Thread, name: str) -> bool:
        """Returns False if it should be tried again later. Its results are put under its channel,
        so that they are still listed if it is deleted."""
        if not thread.is_private():
            async with self._database.transaction(synced=False) as connection:
                await results.refile(connection, thread.guild.id, thread.id, thread.parent_id)
        try:
            if thread.name != name:
                await thread.edit(name=name, archived=False)
                self._places.forget(thread.id)
        except NETWORK as error:
            log.warning("Thread %s was not renamed: %s", thread.id, error)
            return is_refusal(error)
        return True

    async def _rename_all(self, guild_id: int) -> float | None:
        club, guild = await clubs.find(self._database, guild_id), self._places.guild(guild_id)
        if club is None or guild is None:
            return None
        # A game's time is taken a little before it is stored, so each look overlaps the last.
        since = max(club.opened_at, self._done_until.get(guild_id, 0) - HOUR)
        now, meetings = self._clock(), await clubs.meetings(self._database, guild_id, since)
        rename = partial(self._rename_for, guild)
        if not all([await rename(one) for one in meetings if one.stamp != _stamp(one)]):
            return now + RENAME_AGAIN
        self._done_until[guild_id] = now
        return None

    async def _rename_for(self, guild: discord.Guild, game: Meeting) -> bool:
        if thread := await self._places.own_thread(guild, game.channel_id):
            name = await self._name(guild, game.sides, game.title, game.status, game.winner)
            if not await self.rename(thread, name):
                return False
        async with self._database.transaction(synced=False) as connection:
            await clubs.note_name(connection, game.game_id, _stamp(game))
        return True

    async def _name(
        self,
        guild: discord.Guild,
        sides: Mapping[Team, Sequence[int]],
        title: str,
        status: Status,
        winner: str | None,
    ) -> str:
        names = await self._places.names(guild, (user for side in sides.values() for user in side))
        teams = {team: [names[user][0] for user in sides[team]] for team in sorted(sides)}
        verdict = "" if status in (Status.OPEN, Status.LIVE) else "no result"
        if winner:
            verdict = "drawn" if winner == DRAWN else f"{wording.team_name(teams[winner])} won"
        anyone = [["anyone"]] * (len(teams) < 2 and status is Status.OPEN)
        return wording.thread_name([*teams.values(), *anyone], verdict, title)


def _stamp(game: Meeting) -> int:
    return zlib.crc32(repr((game.channel_id, game.status, game.sides, game.winner)).encode())
