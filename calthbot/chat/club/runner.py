"""Running tournaments unattended.

Each look compares a tournament with how things should stand and does what is missing. So it does
not matter what a crash, a refusal or a deleted thread has left undone.
"""

import logging
from contextlib import suppress
from dataclasses import replace

import discord

from calthbot.chat.club import offers
from calthbot.chat.club.agenda import ROUTINE, Agenda
from calthbot.chat.club.crier import Crier
from calthbot.chat.club.naming import RENAME_AGAIN, Namer
from calthbot.chat.club.places import Places, is_seen_by_all
from calthbot.chat.replies import Visit
from calthbot.chat.services import Desk
from calthbot.club import rounds
from calthbot.club.director import Director
from calthbot.club.screens import tournaments as screens
from calthbot.core.refusals import Refused
from calthbot.store import games, tournaments
from calthbot.store.tournaments import Fixture, How, Outcome, Stage, Tournament
from calthbot.table import commit, seating
from calthbot.table.ledger import Unreadable
from calthbot.table.ruleset import Invitation
from calthbot.table.session import Ending

log = logging.getLogger(__name__)

_AT_ONE_LOOK = 8
"""Threads opened, so that a large round does not keep other tournaments waiting."""


class Runner:
    def __init__(self, desk: Desk, places: Places, namer: Namer, crier: Crier) -> None:
        self._desk, self._places, self._namer, self._crier = desk, places, namer, crier
        self._hall, self._database = desk.hall, desk.hall.database
        self.agenda = Agenda(self._look, desk.hall.ledger.clock)
        self.director = Director(desk.hall, changed=self.agenda.add)

    async def _look(self, id: int) -> float | None:
        """Any change that it makes brings another look."""
        found = await tournaments.find(self._database, id)
        guild = self._places.guild(found.guild_id) if found else None
        if not (found and guild and found.is_active and found.terms.kind in self._database.kinds):
            return None
        home = await self._home(guild, found) if found.is_unfinished else None
        tournament = await self.director.advance(id)
        if tournament.stage is Stage.CANCELLED:
            return None
        for number, fixture in enumerate(tournament.fixtures):
            if fixture.is_live or (fixture.channel and not fixture.outcome):
                await self._tend(guild, home, tournament, number)
        if home:
            for number in rounds.to_open(tournament)[:_AT_ONE_LOOK]:
                await self._open(home, tournament, number)
        is_named = await self._rename(guild, tournament)
        starts_at = tournament.terms.starts_at if tournament.stage is Stage.SIGN_UP else None
        again = self._hall.ledger.clock() + (ROUTINE if is_named else RENAME_AGAIN)
        return min(filter(None, [again, starts_at, tournament.round_ends]))

    async def _home(
        self, guild: discord.Guild, tournament: Tournament
    ) -> discord.TextChannel | None:
        """If a channel that everyone could see is deleted, it goes on in another. If that was
        private, or is only shut to the bot, it waits."""
        own = guild.get_channel(tournament.channel_id)
        home = await self._places.home(guild, [tournament.channel_id])
        if home != own and (own or not tournament.is_public):
            home = None
        if place := own or home:
            is_public = is_seen_by_all(place)
            if (place.id, is_public) != (tournament.channel_id, tournament.is_public):
                await self.director.note_channel(tournament.id, place.id, is_public)
        if home is None:
            log.warning("Tournament %s has no channel in which to open threads", tournament.id)
        return home

    async def _tend(
        self,
        guild: discord.Guild,
        home: discord.TextChannel | None,
        tournament: Tournament,
        number: int,
    ) -> None:
        """Stops a game that has been settled some other way, and replaces a lost thread."""
        fixture, id = tournament.fixtures[number], tournament.id
        saved = await games.by_id(self._database, fixture.game)
        if fixture.is_live and not (saved and saved.is_unfinished):
            await self.director.game_lost(id, number)
        elif saved and fixture.outcome:
            await self._stop(tournament, fixture, saved.channel_id)
        elif saved and saved.channel_id != fixture.channel:
            await self.director.note_thread(id, number, saved.channel_id)
        elif home and await self._is_lost(guild, fixture.channel):
            thread = await self._thread(home, tournament, fixture) if saved else 0
            if saved:
                with suppress(Refused):  # It has just ended, or its players have moved it.
                    await seating.move_to(self._hall, saved, thread, None)
                    self._desk.postman.dispatch(thread)
            await self.director.note_thread(id, number, thread)

    async def _is_lost(self, guild: discord.Guild, id: int) -> bool:
        channel = await self._places.channel(guild, id)
        return channel is None or (isinstance(channel, discord.Thread) and channel.locked)

    async def _stop(self, tournament: Tournament, fixture: Fixture, channel: int) -> None:
        """Someone who withdraws resigns. Any other game is closed."""
        notice = f"In the tournament, {screens.fixture_text(tournament, fixture)}."
        first, second = tournament.terms.teams
        losers: dict[Outcome | None, str] = {Outcome.FIRST: second, Outcome.SECOND: first}
        loser = losers.get(fixture.outcome) if fixture.how is How.FORFEIT else None
        try:
            async with self._hall.at(channel, fixture.game) as table:
                table.require_live()
                team = loser and table.ruleset.team(loser)
                ending = Ending.RESIGNED if loser else Ending.CLOSED
                await commit.end(self._hall.ledger, table, None, ending, team, notice)
        except Unreadable:
            await self._hall.close_unread(channel, fixture.game, 0, moderator=True)
            self.agenda.add(tournament.id)
        except Refused:
            return  # It has just ended or moved, which brings another look.
        self._desk.postman.dispatch(channel)

    async def _open(self, home: discord.TextChannel, tournament: Tournament, number: int) -> None:
        fixture = tournament.fixtures[number]
        wish = await self._wish(tournament, fixture) if tournament.terms.turn_seconds else None
        fixture.channel = await self._thread(home, tournament, fixture)
        await self.director.open_fixture(tournament.id, number, fixture.channel, wish)
        await self._crier.send_now(tournament.guild_id)
        self._desk.postman.dispatch(fixture.channel)

    async def _wish(self, tournament: Tournament, fixture: Fixture) -> Invitation:
        """If its scenario has gone, with the pack that held it, the game's first is played."""
        terms, (first, second) = tournament.terms, tournament.users(fixture)
        visit = Visit(self._desk, tournament.guild_id, tournament.channel_id, first)
        hosted, key = offers.named(visit, terms.game), terms.scenario(fixture.round).key
        keys = [offer.key for offer in await hosted.game.offers(visit)]
        team = hosted.ruleset.team(terms.teams[0])
        wish = await hosted.game.invitation(visit, key if key in keys else keys[0], team, second)
        return replace(wish, pace=terms.pace, turn_seconds=terms.turn_seconds)

    async def _thread(
        self, home: discord.TextChannel, tournament: Tournament, fixture: Fixture
    ) -> int:
        name = await self._name(home.guild, tournament, fixture)
        return await self._places.open_thread(home, name, [f.channel for f in tournament.fixtures])

    async def _name(self, guild: discord.Guild, tournament: Tournament, fixture: Fixture) -> str:
        users = tournament.users(fixture)
        names = await self._places.names(guild, users)
        return screens.thread_name(tournament, fixture, [names[user][0] for user in users])

    async def _rename(self, guild: discord.Guild, tournament: Tournament) -> bool:
        """Returns whether every thread now shows its result."""
        is_named = True
        for number, fixture in enumerate(tournament.fixtures):
            if not fixture.needs_renaming:
                continue
            thread = await self._places.own_thread(guild, fixture.channel)
            if not thread or await self._namer.rename(
                thread, await self._name(guild, tournament, fixture)
            ):
                await self.director.note_name(tournament.id, number, fixture.outcome)
            else:
                is_named = False
        return is_named
