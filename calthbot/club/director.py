"""Every change to a tournament. Each is one transaction, with its notices, games and ratings."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from calthbot.club import ladders, lobby, ratings, rounds
from calthbot.core.refusals import Refused
from calthbot.store import clubs, codec, notices, results, tournaments
from calthbot.store.games import DRAWN, SavedGame
from calthbot.store.notices import Notice, Topic
from calthbot.store.results import Part, Result
from calthbot.store.tournaments import Entry, Fixture, How, Outcome, Stage, Terms, Tournament
from calthbot.store.transaction import Transaction
from calthbot.table.hall import Hall
from calthbot.table.ruleset import Invitation
from calthbot.table.session import Ending

MOST_AT_ONCE = 5
"""Unfinished tournaments on one server."""
NO_SUCH = "This server has no such tournament."
_HOWS: dict[Ending | None, How] = {Ending.TIME: How.TIME, Ending.CLOSED: How.CLOSED}


@dataclass(frozen=True, slots=True)
class _Change:
    connection: Transaction
    tournament: Tournament

    async def tell(self, topic: Topic, subject: int = 0, at: float = 0) -> None:
        about = self.tournament
        notice = Notice(about.guild_id, topic, about.id, subject, due_at=at)
        await notices.add(self.connection, notice)

    def fixture(self, number: int) -> Fixture:
        """To change its result."""
        if self.tournament.stage is Stage.CANCELLED:
            raise Refused("This tournament is cancelled.")
        return rounds.playable(self.tournament, number)


class Director:
    def __init__(self, hall: Hall, changed: Callable[[int], None] = lambda id: None) -> None:
        """`changed` is told of each tournament that may have something new for the bot to do."""
        self.hall, self.database, self._changed = hall, hall.database, changed

    async def create(self, new: Tournament) -> Tournament:
        """It opens the server's club, if that is not open."""
        async with self.database.transaction() as connection:
            await ladders.open_club(connection, new.guild_id, self._now)
            if len(await tournaments.active(self.database, new.guild_id)) >= MOST_AT_ONCE:
                raise Refused(f"A server can have {MOST_AT_ONCE} tournaments under way at once.")
            for one in await tournaments.of_server(self.database, new.guild_id, MOST_AT_ONCE):
                is_here = one.is_unfinished and one.channel_id == new.channel_id
                if is_here and one.terms.name.casefold() == new.terms.name.casefold():
                    raise Refused(
                        f"This channel has a **{one.terms.name}** already. Give another name."
                    )
            new.id = await tournaments.insert(connection, new)
            await _Change(connection, new).tell(Topic.SIGN_UP)
        self._changed(new.id)
        return new

    async def set_limits(self, id: int, count: int, round_days: int) -> Tournament:
        async with self._changing(id) as change:
            tournament = change.tournament
            rounds.require_sign_up(tournament)
            tournament.terms = replace(tournament.terms, rounds=count, round_days=round_days)
        return tournament

    async def enter(self, id: int, user: int) -> Tournament:
        async with self._changing(id) as change:
            rounds.enter(change.tournament, user)
        return change.tournament

    async def invite(self, id: int, user: int) -> Tournament:
        async with self._changing(id) as change:
            rounds.invite(change.tournament, user)
            await change.tell(Topic.INVITATION, user)
        return change.tournament

    async def withdraw(self, id: int, user: int) -> Tournament:
        async with self._changing(id) as change:
            tournament = change.tournament
            rounds.withdraw(tournament, user)
            if tournament.stage is Stage.RUNNING:
                await change.tell(Topic.WITHDRAWAL, tournament.place_of(user) or 0)
        return tournament

    async def withdraw_everywhere(self, user: int) -> None:
        for one in await tournaments.of_person(self.database, user):
            if one.is_unfinished and one.entry_of(user) in (Entry.IN, Entry.INVITED):
                await self.withdraw(one.id, user)

    async def start(self, id: int) -> Tournament:
        async with self._changing(id) as change:
            await self._start(change.tournament)
            await self._turn_rounds(change)
        return change.tournament

    async def cancel(self, id: int) -> Tournament:
        async with self._changing(id) as change:
            rounds.require_unfinished(change.tournament)
            await self._cancel(change)
        return change.tournament

    async def report(self, id: int, number: int, user: int, outcome: Outcome) -> Tournament:
        """A game on a real table. It counts once both players have said the same, and is in
        dispute if they differ."""
        async with self._changing(id) as change:
            fixture, place = _own_fixture(change, number, user)
            if fixture.claim is outcome and fixture.claimant != place:
                rounds.settle(fixture, outcome, How.TABLE)
                result = _on_a_table(change.tournament, fixture, self._now)
                fixture.result = (await ladders.record(change.connection, result)).id
                await change.tell(Topic.SETTLED, number)
            elif fixture.claim and fixture.claimant != place:
                await _dispute(change, number)
            elif fixture.claim is not outcome:
                fixture.claim, fixture.claimant = outcome, place
                await change.tell(Topic.CLAIM, number)
        return change.tournament

    async def dispute(self, id: int, number: int, user: int) -> Tournament:
        async with self._changing(id) as change:
            fixture, _ = _own_fixture(change, number, user)
            if fixture.claim:
                await _dispute(change, number)
        return change.tournament

    async def correct(self, id: int, number: int, outcome: Outcome) -> Tournament:
        """The standings and ratings follow. Rounds that are paired already stay as they are."""
        async with self._changing(id) as change:
            connection, tournament = change.connection, change.tournament
            fixture = change.fixture(number)
            if fixture.outcome is outcome:
                raise Refused("That is this game's result already.")
            if result := await results.to_change(connection, tournament.guild_id, fixture.result):
                was_voided = result.is_void and fixture.outcome is not Outcome.NEITHER
                winner = _winner(tournament.terms, outcome)
                result = replace(result, winner=winner or result.winner)
                await ladders.amend(connection, replace(result, is_void=was_voided or not winner))
            rounds.settle(fixture, outcome, How.CORRECTED)
            await change.tell(Topic.CORRECTION, number)
        return tournament

    async def advance(self, id: int) -> Tournament:
        """Does whatever has fallen due: the start, a round's deadline, the next round, the end."""
        async with self._changing(id) as change:
            tournament, starts_at = change.tournament, change.tournament.terms.starts_at
            if tournament.stage is Stage.SIGN_UP and starts_at and starts_at <= self._now:
                has_field = len(tournament.playing) >= rounds.FEWEST_PLAYERS
                await (self._start(tournament) if has_field else self._cancel(change))
            for number in rounds.call_time(tournament, self._now):
                await change.tell(Topic.SETTLED, number)
            await self._turn_rounds(change)
        return tournament

    async def open_fixture(
        self, id: int, number: int, channel: int, wish: Invitation | None
    ) -> None:
        """Gives it its thread, and begins its game unless that is played on a real table."""
        async with self._changing(id) as change:
            if number not in rounds.to_open(change.tournament):
                return
            fixture = change.fixture(number)
            fixture.channel = channel
            if wish:
                wish = replace(wish, channel_id=channel)
                saved = (await lobby.begin_agreed(self.hall, change.connection, wish)).saved
                fixture.game, fixture.is_live = saved.id, True
                await tournaments.link(change.connection, saved.id, id)
            await change.tell(Topic.FIXTURE, number)

    async def game_over(
        self,
        connection: Transaction,
        id: int,
        saved: SavedGame,
        ending: Ending | None,
        result: Result | None,
    ) -> Result | None:
        """In the transaction that ends the game. Returns its result as recorded, if it is."""
        async with self._changing_in(connection, id) as change:
            tournament = change.tournament
            fixture = next(one for one in tournament.fixtures if one.game == saved.id)
            fixture.is_live = False
            if fixture.outcome is None:
                outcome = next(o for o in Outcome if _winner(tournament.terms, o) == saved.result)
                rounds.settle(fixture, outcome, _HOWS.get(ending, How.PLAYED))
            if result is None or fixture.how in (How.TABLE, How.CORRECTED):
                return None
            result = await ladders.record(connection, result)
            fixture.result = result.id
            return result

    async def game_lost(self, id: int, number: int) -> None:
        """Its game was closed unread, or deleted, so no ending will come."""
        async with self._changing(id) as change:
            fixture = change.fixture(number)
            fixture.is_live = False
            if fixture.outcome is None:
                rounds.settle(fixture, Outcome.NEITHER, How.CLOSED)

    async def note_thread(self, id: int, number: int, channel: int) -> None:
        """Where a fixture is now. With 0, it needs a new thread."""
        async with self._changing(id) as change:
            change.tournament.fixtures[number].channel = channel

    async def note_name(self, id: int, number: int, named_for: Outcome | None) -> None:
        async with self._changing(id) as change:
            change.tournament.fixtures[number].named_for = named_for

    async def note_channel(self, id: int, channel: int, is_public: bool = False) -> Tournament:
        async with self._changing(id) as change:
            change.tournament.channel_id, change.tournament.is_public = channel, is_public
        return change.tournament

    @property
    def _now(self) -> float:
        return self.hall.ledger.clock()

    async def _start(self, tournament: Tournament) -> None:
        guild = tournament.guild_id
        club = await clubs.find(self.database, guild)
        season = club.season if club else 1
        rated = await results.ratings(self.database, guild, tournament.terms.kind, season)
        rounds.start(tournament, {one.user: ratings.points(one.mu) for one in rated}, ratings.START)

    async def _cancel(self, change: _Change) -> None:
        change.tournament.stage, change.tournament.round_ends = Stage.CANCELLED, None
        await tournaments.unlink(change.connection, change.tournament.id)
        await change.tell(Topic.CANCELLED)

    async def _turn_rounds(self, change: _Change) -> None:
        """More than one, if a round has nothing but byes and forfeits."""
        tournament = change.tournament
        while tournament.stage is Stage.RUNNING and not rounds.unsettled(tournament):
            if tournament.round < tournament.rounds:
                for place in rounds.drop_absentees(tournament):
                    await change.tell(Topic.ABSENCE, place)
            await asyncio.to_thread(rounds.turn, tournament, self._now)
            topic = Topic.ROUND if tournament.is_unfinished else Topic.FINAL
            await change.tell(topic, tournament.round)
            if last_day := rounds.last_day(tournament):
                for number in rounds.unsettled(tournament):
                    await change.tell(Topic.LAST_DAY, number, last_day)

    @asynccontextmanager
    async def _changing(self, id: int) -> AsyncIterator[_Change]:
        async with (
            self.database.transaction() as connection,
            self._changing_in(connection, id) as change,
        ):
            yield change

    @asynccontextmanager
    async def _changing_in(self, connection: Transaction, id: int) -> AsyncIterator[_Change]:
        if (tournament := await tournaments.to_change(connection, id)) is None:
            raise Refused(NO_SUCH)
        before = codec.to_text(tournament)
        yield _Change(connection, tournament)
        if codec.to_text(tournament) != before:
            await tournaments.update(connection, tournament)
            connection.afterwards.append(lambda: self._changed(id))


async def _dispute(change: _Change, number: int) -> None:
    fixture = change.fixture(number)
    fixture.claim = fixture.claimant = None
    await change.tell(Topic.DISPUTE, number)


def _own_fixture(change: _Change, number: int, user: int) -> tuple[Fixture, int]:
    """One that is still open, and this person's place among the entrants."""
    fixture, place = change.fixture(number), change.tournament.place_of(user)
    if place is None or place not in fixture.players:
        raise Refused("Only a game's two players can say how it ended.")
    if fixture.outcome:
        raise Refused("This game has its result already. The organiser can correct it.")
    return fixture, place


def _winner(terms: Terms, outcome: Outcome) -> str | None:
    """As a game's result is stored."""
    first, second = terms.teams
    return {Outcome.FIRST: first, Outcome.SECOND: second, Outcome.DRAW: DRAWN}.get(outcome)


def _on_a_table(tournament: Tournament, fixture: Fixture, now: float) -> Result:
    terms, users = tournament.terms, tournament.users(fixture)
    return Result(
        guild_id=tournament.guild_id,
        kind=terms.kind,
        channel_id=tournament.channel_id,
        scenario=terms.scenario(fixture.round).name,
        winner=_winner(terms, fixture.outcome or Outcome.DRAW) or DRAWN,
        at=now,
        parts=tuple(map(Part, users, terms.teams)),
    )
