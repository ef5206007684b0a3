"""Loading a table, and committing what happened at it in one transaction."""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

from aiosqlite import Connection

from calthbot.content import library
from calthbot.content.library import Bundle
from calthbot.dice.stream import Stream, commitment, new_secret
from calthbot.players import recruit
from calthbot.players.computer import level_of
from calthbot.players.standing import Orders, carry_on, is_asked
from calthbot.present.posts import Occasion
from calthbot.present.refusals import Refused
from calthbot.present.tutorial import lesson
from calthbot.rules import campaign
from calthbot.rules.events import Equipped, Event, as_seen_by
from calthbot.rules.play import Play
from calthbot.rules.setup import new_position
from calthbot.rules.terms import Side
from calthbot.store import codec, games
from calthbot.store.database import Database
from calthbot.store.games import SavedGame, Status
from calthbot.table import mail
from calthbot.table.table import Table

log = logging.getLogger(__name__)

Clock = Callable[[], float]


class Unreadable(Refused):
    def __init__(self) -> None:
        super().__init__(
            "This channel's saved game cannot be read: tell whoever hosts the bot. Its players can "
            "close it with `/game resign confirm:True`."
        )


@dataclass(frozen=True, slots=True)
class Change:
    """What is known about a table before something is done to it."""

    actor: int | None
    waiting: Side | None
    record: object
    first_event: int
    begins_turn: bool

    @classmethod
    def at(cls, table: Table, actor: int | None) -> "Change":
        play = table.play
        begins_turn = not (play.acting is None or play.record.answers or play.game.position.bonuses)
        return cls(actor, table.waiting, play.record, len(play.game.events), begins_turn)


class Ledger:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.database, self.clock = database, clock

    async def load(self, saved: SavedGame) -> tuple[Table, bool]:
        """The table, and whether it is as it was left. This consults nobody and posts nothing."""
        try:
            play, same = codec.load(saved.bundle.content, saved.snapshot)
        except Exception as error:
            # The error's own text may quote a hand.
            log.error("Game %s cannot be loaded: %s", saved.id, type(error).__name__)
            raise Unreadable from None
        stored = await games.seat_orders(self.database, saved.id)
        orders = {
            side: codec.from_data(Orders, json.loads(stored.get(side, "{}"))) for side in Side
        }
        at_rest = play.decision is not None and is_asked(play.game, play.decision, play.acting)
        for side, user in saved.players.items():
            if level_of(user):
                orders[side] = replace(recruit.ORDERS, ward=play.game.position.round > 0)
        table = Table(saved, play, orders)
        if play.game.scenario.number == library.TUTORIAL:
            table.lesson = lesson(table.view(), await games.history(self.database, saved.id))
        return table, saved.status is not Status.LIVE or (same and at_rest)

    def new_table(
        self, like: SavedGame, bundle: Bundle, real_dice: bool, real_cards: bool
    ) -> Table:
        """A game not yet stored, with the channel, seats and options of `like`."""
        content = bundle.content
        limit = None if content.scenario.last_round else like.round_limit
        play = Play(content, new_position(content, limit, real_dice, real_cards))
        now = self.clock()
        saved = replace(like, bundle=bundle, secret=new_secret(), snapshot=codec.save(play))
        saved = replace(saved, id=0, counter=0, revision=0, event_count=0, posted_count=0)
        return Table(
            replace(saved, created_at=now, updated_at=now), play, dict.fromkeys(Side, Orders())
        )

    async def create(self, connection: Connection, table: Table, actor: int | None) -> None:
        """Store a new table and announce it: as a challenge, or with its briefing if it is live."""
        table.saved = replace(table.saved, id=await games.insert(connection, table.saved))
        if table.is_live:
            await self.announce_opening(connection, table, actor)
        else:
            await mail.enqueue(connection, table.saved, table.post(Occasion.CHALLENGE, actor))

    async def announce_opening(
        self, connection: Connection, table: Table, actor: int | None
    ) -> None:
        post = replace(table.post(Occasion.OPENING, actor), dice=commitment(table.saved.secret))
        await mail.enqueue(connection, table.saved, post)

    def revise(self, table: Table, status: Status) -> None:
        saved = table.saved
        table.saved = replace(
            saved, status=status, revision=saved.revision + 1, updated_at=self.clock()
        )

    async def commit(
        self,
        table: Table,
        change: Change,
        occasion: Occasion = Occasion.ACTION,
        abandon: bool = False,
    ) -> list[Event]:
        """Play on until someone must decide, then store the snapshot, history and post together.

        Returns the public events of the action so far.
        """
        saved, play = table.saved, table.play
        stream = Stream(saved.secret, saved.counter)
        carry_on(play, stream, table.orders)
        events = play.game.events[change.first_event :]
        earlier = []
        if (unposted := saved.event_count - saved.posted_count) > 0:
            earlier = (await games.history(self.database, saved.id, saved.posted_count))[:unposted]
        public = [as_seen_by(None, event) for event in (*earlier, *events)]
        ended = Status.ABANDONED if abandon else Status.OVER
        self.revise(table, Status.LIVE if play.request else ended)
        # A player who is still answering questions about one action gets one post, at its end.
        bonus = next(iter(play.game.position.bonuses), None)
        step_done = play.record is not change.record and not (bonus and bonus.free)
        is_news = step_done and any(not isinstance(event, Equipped) for event in public)
        posting = is_news or table.waiting is not change.waiting or occasion is Occasion.REPAIRED
        count = saved.event_count + len(events)
        table.saved = replace(
            table.saved,
            snapshot=codec.save(play),
            counter=stream.counter,
            event_count=count,
            posted_count=count if posting else saved.posted_count,
        )
        async with self.database.transaction() as connection:
            await games.update(connection, table.saved)
            turn_of = change.waiting if change.begins_turn else None
            await games.add_history(connection, table.saved, events, stream.results, turn_of)
            await self._spend_orders(connection, table)
            if posting:
                post = replace(table.post(occasion, change.actor), events=tuple(public))
                post = replace(post, dice="" if table.is_live else saved.secret.hex())
                await mail.enqueue(connection, table.saved, post)
            if table.saved.status is Status.OVER:
                await self._continue_campaign(connection, table, change.actor)
        return public

    async def repair(self, table: Table) -> None:
        """Store a half-finished step as today's rules replayed it, and tell the players."""
        count = table.saved.event_count - codec.step_length(table.saved.snapshot)
        posted = min(table.saved.posted_count, count)
        table.saved = replace(table.saved, event_count=count, posted_count=posted)
        change = Change(None, table.waiting, None, 0, begins_turn=table.play.acting is not None)
        await self.commit(table, change, Occasion.REPAIRED)

    async def store_orders(
        self, connection: Connection, table: Table, side: Side, orders: Orders
    ) -> None:
        table.orders[side] = orders
        await games.set_seat_orders(
            connection, table.saved.id, side, codec.dumps(codec.to_data(orders))
        )

    async def _spend_orders(self, connection: Connection, table: Table) -> None:
        """An armed card that was played, and a Ward that was declared, are used up."""
        position = table.play.game.position
        for side, orders in table.orders.items():
            armed = {id: cue for id, cue in orders.armed.items() if id in position.cards[side].hand}
            left = replace(orders, armed=armed, ward=orders.ward and position.ward_round is None)
            if left != orders:
                await self.store_orders(connection, table, side, left)

    async def _continue_campaign(
        self, connection: Connection, table: Table, actor: int | None
    ) -> None:
        position = table.play.game.position
        earlier, outcome = table.saved.campaign, position.outcome
        if earlier is None or outcome is None or len(earlier) + 1 == len(campaign.SCENARIOS):
            return
        winners = (*earlier, outcome.winner)
        bundle = library.scenarios()[campaign.SCENARIOS[len(winners)]]
        like = replace(table.saved, status=Status.LIVE, campaign=winners)
        following = self.new_table(like, bundle, position.real_dice, position.real_cards)
        await self.create(connection, following, actor)
