"""Every table: what people can ask to be done, each thing under its channel's lock."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from calthbot._released import Released
from calthbot.core.people import Seat, level_of, mention
from calthbot.core.refusals import NoGame, Refused, Stale
from calthbot.present.public_posts import Occasion
from calthbot.store import games, history, timings
from calthbot.store.database import Database
from calthbot.store.games import SavedGame, Status
from calthbot.store.timings import Timing
from calthbot.store.transaction import Conflict
from calthbot.table import mail, team_turns
from calthbot.table.commit import Cause, commit, end, repair
from calthbot.table.ledger import Ledger, Unreadable
from calthbot.table.ruleset import Clock, Invitation
from calthbot.table.session import Ending, Session

T = TypeVar("T")

CHALLENGE_LIFE = 24 * 3600
"""After this many seconds, anyone's new challenge may replace one that nobody took up."""


class Hall:
    challenge, look_at_campaign, recap = Released(), Released(), Released()

    def __init__(
        self, database: Database, clock: Clock, wake: Callable[[float], None] = lambda at: None
    ) -> None:
        self.database = database
        self.ledger = Ledger(database, clock, wake)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._rehearsing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def rehearse(self, user: int, job: Callable[[], T]) -> T:
        """Trying out moves on a large map is slow, so each person gets one thread for it."""
        async with self._rehearsing.setdefault(user, asyncio.Lock()):
            return await asyncio.to_thread(job)

    async def look(self, channel_id: int, game_id: int | None = None) -> Session:
        """The channel's latest game, or the one that a control names."""
        table, sound = await self.ledger.load(await self.find(channel_id, game_id))
        if sound:
            return table
        async with self.at(channel_id, table.saved.id) as repaired:
            return repaired

    async def locate(self, guild_id: int, game_id: int) -> SavedGame:
        """A game in any channel of this server."""
        saved = await games.by_id(self.database, game_id)
        if saved is None or saved.guild_id != guild_id:
            raise Refused(f"This server has no game #{game_id}. `/games` lists yours.")
        return saved

    async def look_back(self, channel_id: int) -> tuple[Session, bool]:
        """The channel's game. Until a person has moved in it, the one before it, and True."""
        table = await self.look(channel_id)
        saved = table.saved
        people = [side for side, user in saved.players.items() if not level_of(user)]
        if (
            saved.is_unfinished
            and not await history.last_turn(self.database, saved.id, people)
            and (earlier := await games.id_before(self.database, saved))
        ):
            with suppress(Unreadable):
                return await self.look(channel_id, earlier), True
        return table, False

    async def look_up(self, guild_id: int, channel_id: int, user: int, game_id: int) -> Session:
        """A game by its number. One in another channel is for its own players."""
        saved = await self.locate(guild_id, game_id)
        table = await self.look(saved.channel_id, game_id)
        if saved.channel_id != channel_id:
            if not table.sides_of(user):  # Its channel may be private, so nobody is named.
                raise NoGame(
                    f"You are not playing in game #{game_id}, which is in another channel."
                )
            table.own_sides(user)
        return table

    async def invite(self, wish: Invitation) -> Session:
        table = new_game(wish, self.ledger.clock)
        async with self._lock(wish.channel_id):
            old = await games.latest(self.database, wish.channel_id)
            self._check_room(old, wish)
            async with self.database.transaction() as connection:
                if old and old.status is Status.OPEN:
                    gone = replace(old, status=Status.WITHDRAWN, revision=old.revision + 1)
                    await games.update(connection, gone)
                await games.keep_contents(connection, wish.series)
                await self.ledger.create(connection, table, wish.challenger)
        return table

    async def join(
        self, channel_id: int, game_id: int | None, user: int, computer: int | None = None
    ) -> Session:
        """Accept, or take the next empty seat. With `computer`, that gets all that are left."""
        async with self.at(channel_id, game_id) as table:
            saved, empty = open_challenge(table), table.empty_seats
            invited = [player for player in table.people() if player != saved.challenger]
            if computer:
                _require_may_start(table, user, computer)
            if not empty and user not in invited:
                raise NoGame(f"This challenge is for {mention(invited[0])} to accept.")
            plays_alone = not table.is_social and len(empty) == 1
            teams = [] if plays_alone or computer else table.teams_of(user)
            if empty and teams and table.team_of(empty[0]) not in teams:
                raise Refused("You have a seat already. The next one is on another team.")
            taken = dict.fromkeys(empty if computer else empty[:1], computer or user)
            notice = f"{mention(user)} has joined."
            await self.reseat(table, saved.players | taken, user, notice)
            return table

    async def reseat(self, table: Session, players: dict[Seat, int], by: int, notice: str) -> None:
        """Under its lock, change who is in a challenge. With every seat filled, the game begins."""
        in_order = {seat: players[seat] for seat in table.seats if seat in players}
        table.saved = replace(table.saved, players=in_order)
        self.ledger.revise(table, Status.OPEN if table.empty_seats else Status.LIVE)
        async with self.database.transaction() as connection:
            await games.update(connection, table.saved)
            if table.is_live:
                await self.ledger.announce_opening(connection, table, by)
            else:
                await games.clear_seats(connection, table.saved.id, table.empty_seats)
                post = table.post(Occasion.SEATS if table.has_teams else Occasion.CHALLENGE)
                await self.ledger.announce(connection, table, replace(post, notice=notice))

    async def withdraw(
        self, channel_id: int, game_id: int | None, user: int, moderator: bool = False
    ) -> None:
        async with self.at(channel_id, game_id) as table:
            saved = open_challenge(table)
            if user != saved.challenger and table.has_teams and table.empty_seats and not moderator:
                raise Refused(
                    f"Only {mention(saved.challenger)} can call this challenge off. "
                    "**Give back** frees your own seats."
                )
            if user not in (saved.challenger, *saved.players.values()) and not moderator:
                raise Refused("Only the people named in a challenge can call it off.")
            self.ledger.revise(table, Status.WITHDRAWN)
            async with self.database.transaction() as connection:
                await games.update(connection, table.saved)
                post = table.post(Occasion.WITHDRAWN).pinging()
                await mail.enqueue(connection, table.saved, post)

    async def move(
        self,
        seen: SavedGame,
        user: int,
        answer: Any,
        notice: str = "",
        more_to_come: bool = False,
        route: Sequence[str] = (),
    ) -> tuple[Session, list[Any]]:
        """Apply an answer exactly once, to the revision that the player saw, or to one that only
        team-mates have changed. An answer that came from a button's `route` must mean the same.

        Returns the table afterwards, and the public events of the action so far.
        """
        async with self.at(seen.channel_id, seen.id) as table:
            team_turns.require_only_mates(table, user, seen.revision)
            if route:
                await team_turns.require_same_meaning(
                    self.database, table, user, seen.revision, route
                )
            table.require_live()
            table.own_sides(user)
            cause = Cause(user, table.awaited, notice, is_move=True, more_to_come=more_to_come)
            table.apply(user, answer)
            return table, await commit(self.ledger, table, cause)

    async def resign(self, channel_id: int, game_id: int, user: int, abandon: bool = False) -> None:
        """For their whole team. A campaign goes on, unless it is abandoned too."""
        async with self.at(channel_id, game_id) as table:
            table.require_live()
            loser = table.team_of(table.own_sides(user)[0])
            await end(self.ledger, table, user, Ending.RESIGNED, loser, abandon=abandon)

    async def close_unread(
        self, channel_id: int, game_id: int | None, user: int, moderator: bool = False
    ) -> None:
        """Free a channel from a game that cannot be loaded, keeping its rows for the host."""
        async with self._lock(channel_id):
            saved = await self.find(channel_id, game_id)
            if not saved.is_unfinished:
                raise Refused("That game is closed already.")
            if user not in saved.players.values() and not moderator:
                raise Refused("Only its players or a moderator can close that game.")
            closed = replace(saved, status=Status.WITHDRAWN, revision=saved.revision + 1)
            async with self.database.transaction() as connection:
                await games.update(connection, closed)
                await timings.put(connection, saved.id, Timing(), None)

    async def repost(self, channel_id: int, user: int | None = None) -> bool:
        """Put a live game's board up again, in a channel that has lost its messages."""
        saved = await games.latest(self.database, channel_id)
        if saved is None or not saved.is_unfinished:
            return False
        async with (
            self.at(channel_id, saved.id) as table,
            self.database.transaction() as connection,
        ):
            occasion = Occasion.ACTION if table.is_live else Occasion.CHALLENGE
            actor = user if table.is_live else saved.challenger
            post = table.post(occasion, actor)
            post = post.pinging() if user and table.is_live else post
            await self.ledger.announce(connection, table, post)
        return True

    def _check_room(self, old: SavedGame | None, wish: Invitation) -> None:
        if old is None or not old.is_unfinished:
            return
        elsewhere = "Start yours in another channel or a thread."
        if old.status is Status.LIVE:
            raise NoGame(
                f"A game is being played here, and a channel holds one at a time. {elsewhere} "
                "Its players can end it with `/game resign`."
            )
        if (
            old.challenger != wish.challenger
            and self.ledger.clock() < old.created_at + CHALLENGE_LIFE
        ):
            raise NoGame(
                f"{mention(old.challenger)} has a challenge waiting here: `/game join` takes it "
                f"up. It can be replaced once it is a day old. {elsewhere}"
            )

    def _lock(self, channel_id: int) -> asyncio.Lock:
        return self._locks.setdefault(channel_id, asyncio.Lock())

    @asynccontextmanager
    async def at(self, channel_id: int, game_id: int | None) -> AsyncIterator[Session]:
        """Lock the channel and load its game, first finishing any step that a rules fix changed."""
        async with self._lock(channel_id):
            table, sound = await self.ledger.load(await self.find(channel_id, game_id))
            try:
                if not sound:
                    await repair(self.ledger, table)
                yield table
            except Conflict:
                raise Stale from None

    @asynccontextmanager
    async def as_seen(self, seen: SavedGame) -> AsyncIterator[Session]:
        """`at`, provided that the game is still at the revision that the person saw."""
        async with self.at(seen.channel_id, seen.id) as table:
            table.require_revision(seen.revision)
            yield table

    async def find(self, channel_id: int, game_id: int | None = None) -> SavedGame:
        if game_id is None:
            saved = await games.latest(self.database, channel_id)
        else:
            saved = await games.by_id(self.database, game_id)
        if saved is None or saved.channel_id != channel_id:
            raise NoGame(
                "There is no game in this channel. "
                "A companion's game has its own commands, such as `/hulk undo`."
            )
        return saved


def new_game(wish: Invitation, clock: Clock) -> Session:
    """Not yet stored. A game against oneself or the computer begins at once."""
    ruleset, players = wish.ruleset, wish.players
    ruleset.require_levels(players.values())
    seats = ruleset.seats_in(wish.bundle)
    is_full = len(players) == len(seats)
    invited = {u for u in players.values() if u != wish.challenger and not level_of(u)}
    if len(invited) > is_full:
        raise Refused("A challenge can name one other person, who takes every seat that is left.")
    begins = is_full and not invited
    saved = SavedGame(
        wish.guild_id,
        wish.channel_id,
        Status.LIVE if begins else Status.OPEN,
        wish.bundle,
        wish.challenger,
        players,
        wish.round_limit,
        campaign=() if wish.series else None,
        secret=b"",
        snapshot="",
        created_at=0,
        updated_at=0,
        campaign_contents=tuple(one.hash for one in wish.series),
        kind=ruleset.key,
        teams=seats,
    )
    timing = Timing(wish.pace, wish.turn_seconds, posting=wish.posting)
    return ruleset.begin(saved, wish.options, timing, clock)


def _require_may_start(table: Session, user: int, computer: int) -> None:
    if table.has_teams and table.empty_seats:
        if not table.sides_of(user):
            raise Refused("Take a seat first. Anyone who has one can start the game.")
    elif not table.empty_seats or user != table.saved.challenger:
        raise Refused("Only whoever made an open challenge can give it to the computer.")
    table.require_no_hands()
    table.ruleset.require_levels([computer])


def open_challenge(table: Session) -> SavedGame:
    if table.is_live:
        raise Refused("This game has already begun. `/board` shows it.")
    if table.saved.status is not Status.OPEN:
        raise NoGame("There is no challenge waiting here.")
    return table.saved
