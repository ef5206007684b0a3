"""Every table: what people can ask to be done, each thing under its channel's lock."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar
from weakref import WeakValueDictionary

from calthbot.core.people import level_of, mention
from calthbot.core.refusals import Refused
from calthbot.games.calth.content import library
from calthbot.games.calth.content.library import Bundle
from calthbot.games.calth.content.shelf import Shelf, built_in
from calthbot.games.calth.players.intents import after_moving_by_hand
from calthbot.games.calth.present.screens.posts import Occasion
from calthbot.games.calth.present.wording import refusals
from calthbot.games.calth.present.wording.names import title
from calthbot.games.calth.rules import campaign
from calthbot.games.calth.rules.answers import Answer, PlayCard
from calthbot.games.calth.rules.events import Event, as_seen_by
from calthbot.games.calth.rules.refusals import Illegal, Why
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.table.progress import Change
from calthbot.store import games, history, timings
from calthbot.store.database import Database
from calthbot.store.games import SavedGame, Status
from calthbot.store.timings import Pace, Timing
from calthbot.store.transaction import Conflict
from calthbot.table import mail
from calthbot.table.ledger import Clock, Ledger, Unreadable
from calthbot.table.table import Table

T = TypeVar("T")

CHALLENGE_LIFE = 24 * 3600
"""After this many seconds, anyone's new challenge may replace one that nobody took up."""
NO_HANDS = "The computer cannot roll real dice or hold real cards."


class Stale(Refused):
    """The game has moved on since the control or command was made."""

    def __init__(self) -> None:
        super().__init__("The game has moved on since then, so that did nothing.")


@dataclass(frozen=True, slots=True)
class Challenge:
    guild_id: int
    channel_id: int
    challenger: int
    opponent: int | None
    side: Side
    scenario: int | None
    """None asks for the campaign."""
    round_limit: int | None = None
    real_dice: bool = False
    real_cards: bool = False
    pace: Pace = Pace.DAYS
    turn_seconds: int | None = None
    shelf: Shelf = field(default_factory=built_in)

    def bundle(self) -> Bundle:
        """The first game's content. Raises Refused if the options do not go together."""
        number = campaign.SCENARIOS[0] if self.scenario is None else self.scenario
        bundle = self.shelf.scenarios.get(number) or library.playable(number)
        scenario = bundle.content.scenario
        if self.round_limit and self.scenario and scenario.last_round:
            raise Refused(f"{title(scenario)} has its own last round, so leave out `round_limit`.")
        if level_of(self.opponent) and (self.real_dice or self.real_cards):
            raise Refused(NO_HANDS)
        if self.turn_seconds and (level_of(self.opponent) or self.opponent == self.challenger):
            raise Refused("A clock is for a game between two people, so leave out `clock`.")
        return bundle


class Hall:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.database = database
        self.ledger = Ledger(database, clock)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._rehearsing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def rehearse(self, user: int, job: Callable[[], T]) -> T:
        """Trying out a plan on a large map is slow, so each person gets one thread for it."""
        async with self._rehearsing.setdefault(user, asyncio.Lock()):
            return await asyncio.to_thread(job)

    async def look(self, channel_id: int, game_id: int | None = None) -> Table:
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

    async def look_back(self, channel_id: int) -> tuple[Table, bool]:
        """The channel's game. Until a person has moved in it, the one before it, and True."""
        table = await self.look(channel_id)
        saved = table.saved
        people = [side for side, user in saved.players.items() if not level_of(user)]
        if (
            saved.is_unfinished
            and not table.play.game.position.round
            and not await history.last_turn(self.database, saved.id, people)
            and (earlier := await games.id_before(self.database, saved))
        ):
            with suppress(Unreadable):
                return await self.look(channel_id, earlier), True
        return table, False

    async def look_up(self, guild_id: int, channel_id: int, user: int, game_id: int) -> Table:
        """A game by its number. One in another channel is for its own players."""
        saved = await self.locate(guild_id, game_id)
        table = await self.look(saved.channel_id, game_id)
        if saved.channel_id != channel_id:
            table.own_sides(user)
        return table

    async def look_at_campaign(self, channel_id: int) -> Table:
        saved = await games.latest(self.database, channel_id, campaign=True)
        if saved is None:
            raise Refused("No campaign has been played here. `/campaign new` starts one.")
        return await self.look(channel_id, saved.id)

    async def challenge(self, wish: Challenge) -> Table:
        """A game against oneself or the computer begins at once."""
        bundle = wish.bundle()
        series = [wish.shelf.scenarios[n] for n in campaign.SCENARIOS if wish.scenario is None]
        players = {wish.side: wish.challenger}
        players |= {wish.side.enemy: wish.opponent} if wish.opponent else {}
        like = SavedGame(
            wish.guild_id,
            wish.channel_id,
            Status.LIVE
            if wish.opponent == wish.challenger or level_of(wish.opponent)
            else Status.OPEN,
            bundle,
            wish.challenger,
            players,
            wish.round_limit,
            campaign=() if wish.scenario is None else None,
            secret=b"",
            snapshot="",
            created_at=0,
            updated_at=0,
            campaign_contents=tuple(one.hash for one in series),
        )
        timing = Timing(wish.pace, wish.turn_seconds)
        table = self.ledger.new_table(like, bundle, wish.real_dice, wish.real_cards, timing)
        async with self._lock(wish.channel_id):
            old = await games.latest(self.database, wish.channel_id)
            self._check_room(old, wish)
            async with self.database.transaction() as connection:
                if old and old.status is Status.OPEN:
                    gone = replace(old, status=Status.WITHDRAWN, revision=old.revision + 1)
                    await games.update(connection, gone)
                await games.keep_contents(connection, series)
                await self.ledger.create(connection, table, wish.challenger)
        return table

    async def join(
        self, channel_id: int, game_id: int | None, user: int, computer: int | None = None
    ) -> Table:
        """With `computer`, the challenger gives it the empty seat."""
        async with self.at(channel_id, game_id) as table:
            saved = _open_challenge(table)
            invited = [player for player in saved.players.values() if player != saved.challenger]
            if computer and (invited or user != saved.challenger):
                raise Refused("Only whoever made an open challenge can give it to the computer.")
            if computer and table.play.game.position.on_a_table:
                raise Refused(NO_HANDS)
            if invited and user not in invited:
                raise Refused(
                    f"This challenge is for {mention(invited[0])} to accept. "
                    "`/game new` in another channel or thread makes one of your own."
                )
            table.saved = replace(
                saved, players=dict.fromkeys(Side, computer or user) | saved.players
            )
            self.ledger.revise(table, Status.LIVE)
            async with self.database.transaction() as connection:
                await games.update(connection, table.saved)
                await self.ledger.announce_opening(connection, table, user)
            return table

    async def withdraw(
        self, channel_id: int, game_id: int | None, user: int, moderator: bool = False
    ) -> None:
        async with self.at(channel_id, game_id) as table:
            if user not in _open_challenge(table).players.values() and not moderator:
                raise Refused("Only the people named in a challenge can call it off.")
            self.ledger.revise(table, Status.WITHDRAWN)
            async with self.database.transaction() as connection:
                await games.update(connection, table.saved)
                post = replace(table.post(Occasion.WITHDRAWN), ping=None)
                await mail.enqueue(connection, table.saved, post)

    async def move(self, seen: SavedGame, user: int, answer: Answer) -> tuple[Table, list[Event]]:
        """Apply an answer exactly once, to the revision that the player saw.

        Returns the table afterwards, and the public events of the action so far.
        """
        async with self.at(seen.channel_id, seen.id) as table:
            if table.saved.revision != seen.revision:
                raise Stale
            seat = table.seat(user)
            change = Change.move(table, user)
            # After a card it is still their turn, and they are here to take it.
            first = [*(given.answer for given in table.play.record.answers), answer][0]
            change = replace(change, runs_plans=not isinstance(first, PlayCard))
            own = table.orders[seat.side]
            steps = after_moving_by_hand(seat.view, own.plan.steps, answer)
            plan = replace(own.plan, steps=steps).after_using(own.plan.steps, seen.event_count)
            table.orders[seat.side] = replace(own, plan=plan)
            try:
                table.play.answer(seat.side, answer)
            except Illegal as illegal:
                if illegal.fault.why is Why.OTHER_QUESTION:
                    raise Refused(refusals.answer_first(seat.decision.question)) from None
                raise Refused(
                    refusals.explain(seat.view, seat.side, illegal.fault, answer)
                ) from None
            return table, await self.ledger.commit(table, change)

    async def resign(self, channel_id: int, game_id: int, user: int, abandon: bool = False) -> None:
        """In a campaign the next scenario follows, unless the campaign is abandoned too."""
        async with self.at(channel_id, game_id) as table:
            table.require_live()
            side = table.own_sides(user)[0]
            change = Change.aside(table, user)
            table.play.resign(side)
            await self.ledger.commit(table, change, abandon=abandon)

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

    async def recap(self, table: Table, user: int) -> list[Event]:
        """The events of `recap_entries` that stand."""
        entries, _ = await self.recap_entries(table, user)
        return [event for event, undone in entries if not undone]

    async def recap_entries(
        self, table: Table, user: int, unread: bool = False
    ) -> tuple[list[tuple[Event, bool]], bool]:
        """Each event and whether it was undone, from the last turn that they took in person; for a
        spectator, from each side's. With `unread`, from their last recap if that is later, and
        then the second result is true."""
        sides = table.sides_of(user)
        sides = sides if len(sides) == 1 else list(Side)
        starts = [await history.last_visit(self.database, table.saved.id, s) for s in sides]
        read = table.orders[sides[0]].recapped if unread and len(sides) == 1 else 0
        id, end = table.saved.id, table.saved.event_count
        start = await history.before_undone(self.database, id, max(min(starts), min(read, end)))
        entries = await history.entries(self.database, id, start)
        seen = [(as_seen_by(None, event), undone) for n, event, undone in entries if n < end]
        return seen, read > min(starts)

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
            post = replace(post, ping=None) if user and table.is_live else post
            await self.ledger.announce(connection, table, post)
        return True

    def _check_room(self, old: SavedGame | None, wish: Challenge) -> None:
        if old is None or not old.is_unfinished:
            return
        elsewhere = "Start yours in another channel or a thread."
        if old.status is Status.LIVE:
            raise Refused(
                f"A game is being played here, and a channel holds one at a time. {elsewhere} "
                "Its players can end it with `/game resign`."
            )
        if (
            old.challenger != wish.challenger
            and self.ledger.clock() < old.created_at + CHALLENGE_LIFE
        ):
            raise Refused(
                f"{mention(old.challenger)} has a challenge waiting here: `/game join` takes it "
                f"up. It can be replaced once it is a day old. {elsewhere}"
            )

    def _lock(self, channel_id: int) -> asyncio.Lock:
        return self._locks.setdefault(channel_id, asyncio.Lock())

    @asynccontextmanager
    async def at(self, channel_id: int, game_id: int | None) -> AsyncIterator[Table]:
        """Lock the channel and load its game, first finishing any step that a rules fix changed."""
        async with self._lock(channel_id):
            table, sound = await self.ledger.load(await self.find(channel_id, game_id))
            try:
                if not sound:
                    await self.ledger.repair(table)
                yield table
            except Conflict:
                raise Stale from None

    async def find(self, channel_id: int, game_id: int | None = None) -> SavedGame:
        if game_id is None:
            saved = await games.latest(self.database, channel_id)
        else:
            saved = await games.by_id(self.database, game_id)
        if saved is None or saved.channel_id != channel_id:
            raise Refused(
                "There is no game in this channel. `/game new` starts one; `/games` lists yours. "
                "A companion's game has its own commands, such as `/hulk undo`."
            )
        return saved


def _open_challenge(table: Table) -> SavedGame:
    if table.is_live:
        raise Refused("This game has already begun. `/board` shows it.")
    if table.saved.status is not Status.OPEN:
        raise Refused("There is no challenge waiting here. `/game new` makes one.")
    return table.saved
