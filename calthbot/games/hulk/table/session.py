"""Space Hulk as the host's Session."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from calthbot.core.people import level_of, mentions
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.dice.stream import Stream
from calthbot.present import pages
from calthbot.present.public_posts import TAKE_TURN
from calthbot.store import codec
from calthbot.store.database import Database
from calthbot.store.games import DRAWN, SavedGame
from calthbot.store.history import Checkpoint, Turn
from calthbot.store.people import Person
from calthbot.store.timings import Timing
from calthbot.table.ruleset import Clock, Invitation
from calthbot.table.session import Ending, Entries, Luck, Progress, Session
from ..players import computer, standing
from ..players.conduct import Conduct
from ..players.errands import Order, Orders, Script
from ..players.groups import Arrange
from ..players.standing import StandingOrders
from ..present.desk import Desk
from ..present.screens import panel, posts, scene
from ..present.wording import endings, names, receipts, refusals, squads, story
from ..present.wording.narration import narrate
from ..rules import events as ev
from ..rules.answers import Action, EndTurn, Overwatch
from ..rules.game import Game, View
from ..rules.mission import GENESTEALERS, MARINES, team_of
from ..rules.play import Play
from ..rules.position import Outcome, Position, Reason
from ..rules.procedure import Question
from ..rules.refusals import Fault, Why
from ..store import snapshots
from . import stakes, undoing

T = TypeVar("T")
_NOTHING_TO_DO = "Nobody can carry that order out just now. **Take turn** shows who can act."


@dataclass(frozen=True, slots=True, kw_only=True)
class Before(Checkpoint):
    position: Position


@dataclass(frozen=True, slots=True)
class _Change:
    """Made by each change, for `advance`."""

    first_event: int
    seat: str = ""
    """Whose move it is, if it is one."""
    start: Position | None = None
    """Set if it is a new order, which could be undone."""
    preface: tuple[ev.Event, ...] = ()
    in_person: bool = True


class Hulk(Session):
    def __init__(
        self,
        saved: SavedGame,
        timing: Timing,
        clock: Clock,
        play: Play,
        conduct: Conduct,
        habits: Mapping[str, StandingOrders],
    ) -> None:
        super().__init__(saved, timing, clock)
        self.play, self.conduct = play, conduct
        """These hold both sides' secrets. Only this package touches them."""
        self.habits, self._stored_habits = dict(habits), dict(habits)
        self._change: _Change | None = None

    # Where it stands

    @property
    def to_act(self) -> tuple[str, ...]:
        return self.play.decision.seats if self.play.decision else ()

    @property
    def is_over(self) -> bool:
        return self.play.request is None

    @property
    def result(self) -> str | None:
        outcome = self.play.game.position.outcome
        return (
            (outcome.winner or DRAWN) if outcome and outcome.reason is not Reason.CLOSED else None
        )

    @property
    def is_slow(self) -> bool:
        return bool(self.conduct.orders)

    @property
    def is_mid_action(self) -> bool:
        return bool(self.play.decision and self.play.decision.question is not Question.ACT)

    def name_of(self, seat: str) -> str:
        return names.seat(self.play.game.mission, seat)

    def view(self, seat: str | None = None) -> View:
        return self.play.game.view_for(seat)

    def seen(self, checkpoint: Before | None = None) -> Position:
        game = Game(self.play.game.content, checkpoint.position) if checkpoint else self.play.game
        return game.view_for(None).position

    def desk(self, user: int, checkpoint: Before | None = None) -> Desk:
        """Someone who holds both sides sees the one that is to act."""
        play = Play(self.play.game.content, checkpoint.position) if checkpoint else self.play
        first, *others = self.own_sides(user)
        seats = (first, *(seat for seat in others if team_of(seat) == team_of(first)))
        decision = play.decision if self.is_live else None
        is_theirs = decision and team_of(decision.seats[0]) == team_of(first)
        view = play.game.view_for(first)
        return Desk(view, decision if is_theirs else None, seats, self.habits[first])

    def post_details(self) -> dict[str, Any]:
        decision = self.play.decision if self.is_live else None
        return {"waiting": self.awaited, "question": decision and decision.question}

    # Changes

    def apply(self, user: int, given: Orders) -> None:
        seat, first = given.seat, next(iter(given.orders), None)
        if not given.seats <= set(self.sides_of(user)) or seat not in self.to_act:
            raise Refused(refusals.explain(self.view(), Fault(Why.NOT_YOUR_TURN)))
        answer = first.answers[0] if isinstance(first, Script) and first.answers else None
        fault = self.play.fault(seat, answer) if answer else None
        if fault or (self.is_mid_action and answer is None):
            piece = answer.piece if isinstance(answer, Action) else ""
            why = fault or Fault(Why.OTHER_QUESTION)
            raise Refused(refusals.explain(self.view(seat), why, piece))
        self._begin(given)

    def apply_default(self, user: int) -> None:
        """Marines who can go on overwatch, blips are placed, and the turn ends."""
        seat, decision = self.to_act[0], self.play.decision
        assert decision
        view = self.view(seat)
        orders: list[Order] = [Arrange(), Script((EndTurn(),)), Arrange()]
        if self.is_mid_action:
            orders = [Script((standing.answer(view, decision, self.habits[seat]),))]
        elif seat != GENESTEALERS:
            ready = (marine for marine in view.pieces(seat) if marine.ap == view.moves(marine).ap)
            orders = [*(Script((Overwatch(marine.id),)) for marine in ready), Script((EndTurn(),))]
        self._begin(Orders(seat, tuple(orders)))
        assert self._change
        self._change = replace(self._change, preface=(ev.TimedOut(seat),), in_person=False)

    def _begin(self, given: Orders) -> None:
        play, first = self.play, given.orders[0] if given.orders else None
        self._change = _Change(len(play.game.events), given.seat)
        if self.is_mid_action and isinstance(first, Script):
            play.answer(given.seat, first.answers[0])
        else:
            self._change = replace(self._change, start=play.record.start)
            self.conduct = Conduct(given.seat, list(given.orders))

    def end(self, ending: Ending, loser: str | None) -> None:
        self._change, self.conduct = _Change(len(self.play.game.events)), Conduct()
        winner = loser and (MARINES if loser == GENESTEALERS else GENESTEALERS)
        self.play.end(Outcome(winner, Reason(ending)))

    def rewind(self, turn: Turn, agreed: bool) -> None:
        self.play, self.conduct = Play(self.play.game.content, turn.before.position), Conduct()
        self._change = _Change(0, preface=(ev.Undone(turn.side, agreed and self.is_social),))

    def repair(self) -> int:
        self._change = _Change(0)
        return snapshots.step_length(self.saved.snapshot)

    def deal(self, luck: Stream) -> Sequence[ev.Event]:
        return self.advance(luck).events

    def advance(self, luck: Stream) -> Progress:
        play, counter = self.play, luck.counter
        change, self._change = self._change or _Change(len(play.game.events)), None
        self.conduct.run(play, luck, self._habits_during(change))
        events = [*change.preface, *play.game.events[change.first_event :]]
        if change.start and play.record.start is change.start and not play.record.answers:
            raise Refused(
                receipts.halts(self.view(change.seat), self.conduct.halts) or _NOTHING_TO_DO
            )
        turns = []
        if change.start:
            before = Before(position=change.start)
            turns.append(Turn(self.saved.event_count, change.seat, counter, before))
        is_theirs = bool(change.seat) and team_of(change.seat) in map(team_of, self.to_act)
        goes_on = is_theirs and not any(isinstance(event, ev.TurnBegan) for event in events)
        return Progress(
            events,
            turns,
            change.seat if turns and change.in_person else None,
            ends_a_wait=bool(turns),
            same_turn=goes_on,
            leads_on=goes_on,
        )

    def _habits_during(self, change: _Change) -> dict[str, StandingOrders]:
        """Nothing is asked of the computer, or of someone who has run out of time."""
        absent = {seat for seat, user in self.movers.items() if level_of(user)}
        absent |= set() if change.in_person else {change.seat}
        return {s: replace(own, asks=()) if s in absent else own for s, own in self.habits.items()}

    def save(self) -> str:
        return snapshots.save(self.play, self.conduct)

    def changed_settings(self) -> Mapping[str, str]:
        stored, self._stored_habits = self._stored_habits, dict(self.habits)
        return {s: codec.to_text(own) for s, own in self.habits.items() if own != stored[s]}

    def welcome(self, seat: str, person: Person, afresh: bool) -> None:
        """One person's standing orders go for all their seats on a team."""
        if afresh:
            players = self.saved.players
            own = (s for s, user in players.items() if user == players[seat] and s != seat)
            kept = (self.habits[s] for s in own if team_of(s) == team_of(seat))
            self.habits[seat] = next(kept, StandingOrders())

    def bar_to_undo(self, events: Sequence[ev.Event]) -> str:
        return undoing.bar(events)

    def reveals_nothing(self, events: Sequence[ev.Event], seat: str) -> bool:
        return not self.is_mid_action and undoing.reveals_nothing(self.play.game, events, seat)

    def thinker(self, user: int, nodes: int) -> Callable[[str], Orders]:
        seat = self.sides_of(user)[0]
        seed = f"{self.saved.id} {self.saved.revision}"
        assert self.play.decision
        return partial(computer.think, self.view(seat), self.play.decision, seat, seed=seed)

    async def rematch(self, database: Database, user: int) -> Invitation:
        """Two players change sides. With more, the asker does, and the other seats are open."""
        saved, team = self.saved, team_of(self.own_sides(user)[0])
        others = {one for one in saved.players.values() if one != user}
        rivals = {one for seat, one in saved.players.items() if team_of(seat) != team}
        rival = next(iter(rivals)) if len(rivals) == 1 and others <= rivals else None
        other_team = MARINES if team == GENESTEALERS else GENESTEALERS
        players = self.ruleset.sides(saved.bundle, user, other_team, rival)
        seconds = self.timing.turn_seconds if self.is_social else None
        place = saved.guild_id, saved.channel_id
        return Invitation(
            self.ruleset, saved.bundle, *place, user, players, self.timing.pace, seconds
        )

    # What people see

    async def unhurried(self, work: Callable[..., T], *arguments: Any) -> T:
        """A panel weighs every route of a piece, or every charge of a swarm."""
        return await asyncio.to_thread(work, *arguments)

    def follow(self, user: int, route: Sequence[str]) -> Screen | Orders | StandingOrders:
        return panel.follow(self.desk(user), route)

    def meaning(self, user: int, route: Sequence[str], checkpoint: Before | None = None) -> Any:
        desk = self.desk(user, checkpoint)
        orders = panel.follow(desk, route)
        return (orders, stakes.of(desk.view, orders)) if isinstance(orders, Orders) else None

    def confirmation(
        self, before: "Hulk", user: int, answer: Orders, events: Sequence[ev.Event]
    ) -> Screen:
        view = self.view(answer.seat)
        is_quiet = self.reveals_nothing(events, answer.seat)
        halts = self.conduct.halts if self.conduct.seat in answer.seats else []
        text = receipts.receipt(view, events, halts, is_quiet)
        if self.is_turn_of(user):
            return Screen(text, footer=[TAKE_TURN])
        mates = [one for one in self.awaited_people if self.teams_of(one) == self.teams_of(user)]
        return Screen(f"{text} Still to act: {mentions(mates)}." if mates else text)

    def panel_after(self, user: int, news: Sequence[ev.Event]) -> Screen:
        screen = panel.follow(self.desk(user), [], news)
        assert isinstance(screen, Screen)
        return screen.headed(story.news(self.view(), news, self.sides_of(user)))

    def board(self, events: Sequence[ev.Event] = ()) -> Screen:
        return posts.board(self.view(), events)

    def narrate(self, events: Sequence[ev.Event]) -> list[str]:
        return narrate(self.view(), events)

    def story(self, events: Sequence[ev.Event], limit: int) -> str:
        return story.story(self.view(), events, limit)

    def recap(self, entries: Entries) -> str:
        """Where it would be cut, what each squad did over all of it comes first."""
        view, told = self.view(), pages.told(self.narrate, entries)
        is_whole = sum(len(line) + 1 for line, _ in told) < pages.RECAP_LIMIT
        if is_whole or not squads.are_seated_apart(view):
            return pages.recap(told)
        events = [event for event, undone in entries if not undone]
        summary = story.by_squad(view, events, pages.RECAP_LIMIT // 2, self.saved.players)
        return f"{summary}\n\n{pages.recap(told, pages.RECAP_LIMIT // 2)}"

    def in_words(self) -> str:
        return scene.in_words(self.view())

    def summary(self, events: Sequence[ev.Event]) -> str:
        return endings.summary(self.view(), events)

    def luck(self, events: Sequence[ev.Event]) -> Mapping[str, Luck]:
        return stakes.luck(events)

    def film(self, frames: Sequence[tuple[Position, list[ev.Event]]]) -> Callable[[], bytes]:
        return partial(posts.replay, self.play.game.content, frames)
