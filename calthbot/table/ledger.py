"""Loading a table, and committing what happened at it in one transaction."""

import asyncio
import json
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from calthbot.core.people import level_of
from calthbot.core.refusals import Refused
from calthbot.dice.stream import Stream, commitment, new_secret
from calthbot.games.calth.content import library
from calthbot.games.calth.content.library import Bundle
from calthbot.games.calth.players import recruit
from calthbot.games.calth.players.habits import WAYS, Topic, Way
from calthbot.games.calth.players.standing import Orders
from calthbot.games.calth.present.screens.posts import Occasion, Post
from calthbot.games.calth.present.wording import summary
from calthbot.games.calth.present.wording.tutorial import lesson
from calthbot.games.calth.rules import campaign
from calthbot.games.calth.rules.events import Equipped, Event, as_seen_by
from calthbot.games.calth.rules.game import Game
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.position import Ending
from calthbot.games.calth.rules.setup import new_position
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.table.progress import Change, play_on
from calthbot.store import codec, games, history, people, proposals, timings
from calthbot.store.database import Database
from calthbot.store.games import DRAWN, SavedGame, Status
from calthbot.store.history import Turn
from calthbot.store.people import Person
from calthbot.store.timings import Timing
from calthbot.store.transaction import Transaction
from calthbot.table import mail, pings, waits
from calthbot.table.motions import Proposed
from calthbot.table.table import TURNS, Table

log = logging.getLogger(__name__)

Clock = Callable[[], float]

_ACTIONS_A_POST = 4


class Unreadable(Refused):
    def __init__(self) -> None:
        super().__init__(
            "This channel's saved game cannot be read: tell whoever hosts the bot. Its players or "
            "a moderator can close it with `/game close`."
        )


class Ledger:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.database, self.clock = database, clock
        self.wake: Callable[[float], None] = lambda at: None
        """Told of each time by which the timekeeper must look again."""

    async def load(self, saved: SavedGame) -> tuple[Table, bool]:
        """The table, and whether it is as it was left. This consults nobody and posts nothing."""
        try:
            timing = codec.from_data(Timing, json.loads(saved.asides.timing))
            play, same = codec.load(saved.bundle.content, saved.snapshot)
            orders = {s: codec.from_data(Orders, json.loads(saved.asides.orders[s])) for s in Side}
        except Exception as error:
            # The error's own text may quote a hand.
            log.error("Game %s cannot be loaded: %s", saved.id, type(error).__name__)
            raise Unreadable from None
        play.be_wary()
        for side, user in saved.players.items():
            if level_of(user):
                orders[side] = replace(recruit.ORDERS, ward=play.game.position.round > 0)
        table = Table(saved, play, orders, timing, dict(orders), self.clock)
        table.proposal = Proposed.read(saved.asides.proposal) if saved.asides.proposal else None
        if play.game.scenario.number == library.TUTORIAL:
            table.lesson = lesson(table.view(), await history.events(self.database, saved.id))
        return table, saved.status is not Status.LIVE or (same and play.decision is not None)

    def new_table(
        self, like: SavedGame, bundle: Bundle, real_dice: bool, real_cards: bool, timing: Timing
    ) -> Table:
        """A game not yet stored, with the channel, seats and options of `like`."""
        content, now = bundle.content, self.clock()
        limit = None if content.scenario.last_round else like.round_limit
        play = Play(content, new_position(content, limit, real_dice, real_cards))
        saved = replace(like, bundle=bundle, secret=new_secret(), snapshot=codec.save(play))
        saved = replace(saved, id=0, counter=0, revision=0, event_count=0, posted_count=0)
        saved = replace(saved, created_at=now, updated_at=now, result=None)
        fresh = Timing(
            timing.pace, timing.turn_seconds, since=now, paused_until=timing.paused_until
        )
        orders = dict.fromkeys(Side, Orders())
        return Table(saved, play, orders, fresh, dict(orders), self.clock)

    async def create(self, connection: Transaction, table: Table, actor: int | None) -> None:
        """Store a new table and announce it: as a challenge, or with its briefing if it is live."""
        table.saved = replace(table.saved, id=await games.insert(connection, table.saved))
        if table.is_live:
            await self.announce_opening(connection, table, actor)
        else:
            await self.announce(connection, table, table.post(Occasion.CHALLENGE, actor))

    async def announce_opening(
        self, connection: Transaction, table: Table, actor: int | None
    ) -> None:
        for side, user in table.saved.players.items():
            if not table.orders[side].habits:
                table.orders[side] = Orders(habits=await self.usual_habits(user))
        await self.store_orders(connection, table)
        await self.begin_wait(connection, table, actor)
        post = replace(table.post(Occasion.OPENING, actor), dice=commitment(table.saved.secret))
        await mail.enqueue(connection, table.saved, post)

    async def usual_habits(self, user: int) -> dict[Topic, Way]:
        usual = (await people.find(self.database, user)).habits
        return {t: Way(usual[t]) for t in Topic if usual.get(t) in WAYS[t]}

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
        """Play on until someone must decide, then store the snapshot, history and posts together.

        Returns the public events of the action so far.
        """
        saved, play = table.saved, table.play
        stream = Stream(saved.secret, saved.counter)
        if change.runs_plans and any(orders.plan.is_running for orders in table.orders.values()):
            # Two plans can play out a whole round, which would keep other games waiting.
            events, turns = await asyncio.to_thread(play_on, table, change, stream)
        else:
            events, turns = play_on(table, change, stream)
        earlier = []
        if (unposted := saved.event_count - saved.posted_count) > 0:
            earlier = (await history.events(self.database, saved.id, saved.posted_count))[:unposted]
        public = [as_seen_by(None, event) for event in (*earlier, *events)]
        self.revise(
            table, Status.LIVE if play.request else Status.ABANDONED if abandon else Status.OVER
        )
        # A player who is still answering questions about one action gets one post, at its end.
        bonus = next(iter(play.game.position.bonuses), None)
        step_done = play.record is not change.record and not (bonus and bonus.free)
        is_news = step_done and any(not isinstance(event, Equipped) for event in public)
        posting = is_news or table.waiting is not change.waiting or change.record is None
        count = saved.event_count + len(events)
        table.saved = replace(
            table.saved,
            snapshot=codec.save(play),
            counter=stream.counter,
            event_count=count,
            posted_count=count if posting else saved.posted_count,
            result=_result(play.game),
        )
        ending = {} if table.is_live else await self._ending(table, events)
        async with self.database.transaction() as connection:
            await games.update(connection, table.saved)
            if occasion is Occasion.REPAIRED:
                await history.cut_back(connection, saved.id, saved.event_count)
            if change.undoing:
                await history.take_back(connection, saved.id, change.undoing)
            visit = change.in_person if change.visit else None
            await history.add(connection, table.saved, events, stream.results, turns, visit)
            await self.store_orders(connection, table)
            if posting:
                heading = await _clear_proposal(connection, table, change.notice, change.settles)
                same_wait = change.same_wait and table.waiting is change.waiting
                if same_wait:
                    await self.store_timing(connection, table)
                else:
                    await self.begin_wait(connection, table, change.actor)
                last = replace(table.post(occasion, change.actor), **ending)  # type: ignore[arg-type]
                last = replace(last, ping=None) if same_wait else last
                if not table.is_live:
                    last = await self._in_good_hours(connection, table, last)
                for number, post in enumerate(_posts(table, last, public, turns)):
                    notice = "" if number else heading
                    await mail.enqueue(connection, table.saved, replace(post, notice=notice))
            elif change.turn and table.timing.lateness and table.question not in TURNS:
                # They have given their order, and need only answer a question about it.
                table.timing = waits.wound(table.timing, self.clock())
                await self.store_timing(connection, table)
            if table.saved.status is Status.OVER:
                await self._continue_campaign(connection, table, change.actor)
        return public

    async def repair(self, table: Table) -> None:
        """Store a half-finished step as today's rules replayed it, and tell the players."""
        count = table.saved.event_count - codec.step_length(table.saved.snapshot)
        posted = min(table.saved.posted_count, count)
        table.saved = replace(table.saved, event_count=count, posted_count=posted)
        await self.commit(table, Change(None, table.waiting, None, 0), Occasion.REPAIRED)

    async def store_orders(self, connection: Transaction, table: Table) -> None:
        for side, orders in table.orders.items():
            if orders != table.stored_orders[side]:
                text = codec.to_text(orders)
                await games.set_seat_orders(connection, table.saved.id, side, text)
        table.stored_orders = dict(table.orders)

    async def begin_wait(self, connection: Transaction, table: Table, actor: int | None) -> None:
        user = table.saved.players[table.waiting] if table.waiting and table.is_social else None
        person = await people.find(self.database, user) if user else Person()
        table.timing = waits.begun(table.timing, user, actor, person, self.clock())
        await self.store_timing(connection, table, person)

    async def store_timing(
        self, connection: Transaction, table: Table, person: Person | None = None
    ) -> None:
        timing, now = table.timing, self.clock()
        person = person or await people.find(self.database, timing.waiting_for or 0)
        call = waits.next_call(timing, person, now)
        await self.look_again(connection, table, call[0] if call else None)

    async def look_again(self, connection: Transaction, table: Table, at: float | None) -> None:
        """Store the timing, to be looked at then, or sooner if a held ping falls due."""
        timing, now = table.timing, self.clock()
        held = await pings.due_times(self.database, timing, now)
        due = min([*held.values(), *([] if at is None else [at])], default=None)
        await timings.put(connection, table.saved.id, timing, due)
        if due is not None:
            soonest = min(due, waits.next_beat(timing.turn_seconds, now))
            connection.afterwards.append(lambda: self.wake(soonest))

    async def announce(
        self, connection: Transaction, table: Table, post: Post, channel: int = 0
    ) -> None:
        """Post something that changes no position, in the game's channel or else in this one."""
        post = replace(post, notice=await _clear_proposal(connection, table, post.notice))
        post = await self._in_good_hours(connection, table, post, channel)
        place = replace(table.saved, channel_id=channel or table.saved.channel_id)
        await mail.enqueue(connection, place, replace(post, timing=table.shown_timing))

    async def _in_good_hours(
        self, connection: Transaction, table: Table, post: Post, channel: int = 0
    ) -> Post:
        post = await pings.hold_back(self.database, table, post, channel)
        await self.store_timing(connection, table)
        return post

    async def _ending(self, table: Table, last_events: Sequence[Event]) -> dict[str, object]:
        ending = {"dice": table.saved.secret.hex(), "game": table.saved.id}
        try:
            events = [*await history.events(self.database, table.saved.id), *last_events]
        except (ValueError, LookupError):
            log.error("Game %s ends with no summary: its history cannot be read", table.saved.id)
            return ending
        return ending | {"summary": summary.text(table.view(), events)}

    async def _continue_campaign(
        self, connection: Transaction, table: Table, actor: int | None
    ) -> None:
        position = table.play.game.position
        earlier, outcome = table.saved.campaign, position.outcome
        if earlier is None or outcome is None or len(earlier) + 1 == len(campaign.SCENARIOS):
            return
        winners = (*earlier, outcome.winner)
        bundles = await games.campaign_bundles(self.database, table.saved)
        bundle = bundles[campaign.SCENARIOS[len(winners)]]
        like = replace(table.saved, status=Status.LIVE, campaign=winners)
        following = self.new_table(
            like, bundle, position.real_dice, position.real_cards, table.timing
        )
        following.orders = {side: Orders(habits=table.orders[side].habits) for side in Side}
        await self.create(connection, following, actor)


async def _clear_proposal(
    connection: Transaction, table: Table, notice: str, anyway: bool = False
) -> str:
    """Deletes a proposal that has been answered or has lapsed. If it lapsed, the notice says so."""
    if not table.saved.asides.proposal or (table.open_proposal and not anyway):
        return notice
    await proposals.drop(connection, table.saved.id)
    lapsed, table.proposal = table.proposal, None
    if lapsed and table.is_live:
        return f"{notice}\nThe proposed {lapsed.motion.name} has lapsed.".strip()
    return notice


def _result(game: Game) -> str | None:
    outcome = game.position.outcome
    return (outcome.winner or DRAWN) if outcome and outcome.ending is not Ending.CLOSED else None


def _posts(
    table: Table, last: Post, events: Sequence[Event], turns: Sequence[Turn]
) -> Iterator[Post]:
    """Actions that ran back to back share posts, a few to a board. Only the last one pings."""
    first, start = table.saved.event_count - len(events), 0
    for turn in turns[_ACTIONS_A_POST::_ACTIONS_A_POST]:
        position = Game(table.play.game.content, turn.before.position).view_for(None).position
        end = turn.first_event - first
        yield Post(Occasion.ACTION, position, last.players, events=tuple(events[start:end]))
        start = end
    yield replace(last, events=tuple(events[start:]))
