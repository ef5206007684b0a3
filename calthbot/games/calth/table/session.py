"""Calth as the host's Session."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.dice.stream import Stream
from calthbot.present.public_posts import Post
from calthbot.store import codec, games
from calthbot.store.database import Database
from calthbot.store.games import DRAWN, SavedGame, Status
from calthbot.store.history import Action, Turn
from calthbot.store.people import Person
from calthbot.table.ruleset import Invitation
from calthbot.table.session import Ending, Entries, Luck, Progress, Study
from ..content import library
from ..content.library import Bundle
from ..players import computer
from ..players.autopilot import default_answer
from ..players.habits import WAYS, Topic, Way
from ..players.intents import after_moving_by_hand
from ..players.plans import Stop
from ..players.reach import lone_side
from ..players.standing import Cue, Orders
from ..present.reading.routes import read_answer
from ..present.screens import chronicle, hand
from ..present.screens.plans.typed_orders import WithSteps
from ..present.wording import refusals, report, summary
from ..present.wording.names import CREST, SIDE, title
from ..present.wording.narration import narrate
from ..present.wording.pace import pace_text
from ..present.wording.story import story
from ..rules import adjusting, campaign, events as ev, position as places
from ..rules.answers import Adjust, Answer, Fix, PlayCard
from ..rules.game import Game
from ..rules.play import Play
from ..rules.position import Outcome, Position
from ..rules.refusals import Illegal, Why
from ..rules.terms import Side
from ..rules.victory import GameOver, resignation
from ..store import snapshots
from . import panels, progress, reviewing
from .progress import Before, Mark
from .seats import TURNS, CalthSeats

NO_HANDS = "The computer cannot roll real dice or hold real cards."
_QUIET = (
    ev.Moved,
    ev.Held,
    ev.Declined,
    ev.Placed,
    ev.Equipped,
    ev.Divided,
    ev.DoorChanged,
    ev.MarkerChanged,
    ev.Breached,
)


class Calth(CalthSeats):
    mark: Mark | None = None
    """Made by each change, for `advance`."""

    @property
    def is_over(self) -> bool:
        return not self.play.request

    @property
    def result(self) -> str | None:
        outcome = self.play.game.position.outcome
        counts = outcome and outcome.ending is not places.Ending.CLOSED
        return (outcome.winner or DRAWN) if outcome and counts else None

    @property
    def is_slow(self) -> bool:
        """Two plans can play out a whole round."""
        is_planned = any(own.plan.is_running or own.plan.marches for own in self.orders.values())
        return bool(self.mark and self.mark.runs_plans and is_planned)

    @property
    def is_unopposed(self) -> bool:
        return (lone_side(self.play.game),) == self.to_act

    def apply(self, user: int, given: Answer | WithSteps) -> None:
        seat, answer = self.seat(user), given.move if isinstance(given, WithSteps) else given
        # After a card it is still their turn, and they are here to take it.
        first = [*(one.answer for one in self.play.record.answers), answer][0]
        mark = progress.before_a_move(self, user)
        is_card = isinstance(first, PlayCard) and self.play.acting is not None and given is answer
        self.mark = replace(mark, runs_plans=not is_card, leads_on=is_card)
        own = self.orders[seat.side]
        steps = after_moving_by_hand(seat.view, own.plan.steps, answer)
        plan = replace(own.plan, steps=steps).after_using(own.plan.steps, self.saved.event_count)
        plan = given.joining(seat.view, plan) if isinstance(given, WithSteps) else plan
        self.orders[seat.side] = replace(own, plan=plan)
        try:
            self.play.answer(seat.side, answer)
        except Illegal as illegal:
            if illegal.fault.why is Why.OTHER_QUESTION:
                raise Refused(
                    refusals.answer_first(seat.decision.question, seat.side_to_name)
                ) from None
            raise Refused(refusals.explain(seat.view, seat.side, illegal.fault, answer)) from None

    def apply_default(self, user: int) -> None:
        play, (late,) = self.play, self.to_act
        if play.game.position.on_a_table:
            raise Refused("I cannot play for someone whose dice or cards are on a real table.")
        mark = progress.before_a_move(self, None)
        self.mark = replace(mark, in_person=None, absent=late, preface=(ev.TimedOut(late),))
        assert play.decision
        play.answer(late, default_answer(self.view(late), play.decision, self.orders[late]))

    def end(self, ending: Ending, loser: Side | None) -> None:
        self.mark, how = Mark(len(self.play.game.events)), places.Ending(ending)
        self.play.end(resignation(self.play.game, loser, how) if loser else Outcome(None, how))

    def rewind(self, turn: Turn, agreed: bool) -> None:
        """Plans stop, since they may count on what is undone. Without consent, only one's own.

        They get back the steps that the undone actions used.
        """
        before, now = turn.before, self.play.game.position
        self.play = Play(self.play.game.content, before.position)
        self.play.be_wary()
        for side in Side if agreed else [turn.side]:
            orders = self.orders[side]
            plan = orders.plan.as_before(turn.first_event)
            if plan.is_running or plan.steps != orders.plan.steps:
                plan = plan.started(self.play.game, side).stopped(Stop.UNDONE)
            spent = before.armed.get(side, {}).items()
            self.orders[side] = replace(
                orders,
                armed=orders.armed
                | {id: Cue(cue) for id, cue in spent if id in now.cards[side].gone},
                missed=(),
                ward=orders.ward or (side in before.ward and now.ward_round is not None),
                plan=plan,
            )
        self.mark = Mark(0, preface=(ev.TakenBack(turn.side, agreed and self.is_social),))

    def change_pace(self) -> str:
        game = self.play.game
        # Standing orders may now finish an attack, after which a plan has its turn.
        self.mark = Mark(len(game.events), runs_plans=self.is_mid_action)
        return pace_text(game.content, self.timing, game.position.round_limit)

    def preview(self, adjustment: Adjust, post: Any) -> Post:
        decision, view = self.play.decision, self.view()
        assert decision
        if fault := self.play.fault(decision.side, adjustment):
            raise Refused(refusals.explain(view, decision.side, fault, adjustment))
        if self.has_computer and any(
            e.on and e.fix in (Fix.DICE, Fix.CARDS) for e in adjustment.edits
        ):
            raise Refused(NO_HANDS)
        with suppress(GameOver):
            for edit in adjustment.edits:
                adjusting.make(view, edit)
        events = tuple(event for event in view.events if isinstance(event, ev.Adjusted))
        shown: Post = replace(
            post, position=view.position, waiting=view.position.turn, events=events
        )
        return shown

    def adjust(self, adjustment: Adjust) -> None:
        self.mark = Mark(len(self.play.game.events))
        self.play.answer(self.to_act[0], adjustment)

    def repair(self) -> int:
        self.mark = Mark(0)
        return snapshots.step_length(self.saved.snapshot)

    def advance(self, luck: Stream) -> Progress:
        mark, self.mark = self.mark or Mark(len(self.play.game.events)), None
        return progress.advance(self, mark, luck)

    def save(self) -> str:
        return snapshots.save(self.play)

    def changed_settings(self) -> Mapping[Side, str]:
        stored, self.stored_orders = self.stored_orders, dict(self.orders)
        return {s: codec.to_text(own) for s, own in self.orders.items() if own != stored[s]}

    def welcome(self, seat: Side, person: Person, afresh: bool) -> None:
        if afresh or not self.orders[seat].habits:
            self.orders[seat] = Orders(habits=usual_habits(person))

    def require_no_hands(self) -> None:
        if self.play.game.position.on_a_table:
            raise Refused(NO_HANDS)

    def reveals_nothing(self, events: Sequence[ev.Event], seat: Side) -> bool:
        """No die, card or secret has shown, and the other side has done nothing."""
        return self.question in TURNS and all(
            isinstance(event, _QUIET)
            or (isinstance(event, ev.RuleUsed) and not event.faces)
            or (isinstance(event, ev.StandingOrder | ev.TakenBack) and event.side is seat)
            for event in events
        )

    def thinker(self, user: int, nodes: int) -> Callable[[str], Answer]:
        return partial(computer.think, self.problem(user, nodes))

    def problem(self, user: int, nodes: int) -> computer.Problem:
        seat, saved = self.seat(user), self.saved
        seed = f"{saved.id} {saved.revision}"
        return computer.Problem(saved.bundle, seat.view.position, seat.decision, seed, nodes)

    async def rematch(self, database: Database, user: int) -> Invitation:
        saved, position, side = self.saved, self.play.game.position, self.own_sides(user)[0]
        series = (
            () if saved.campaign is None else (await campaign_bundles(database, saved)).values()
        )
        return Invitation(
            self.ruleset,
            next(iter(series), saved.bundle),
            saved.guild_id,
            saved.channel_id,
            user,
            {side.enemy: user, side: saved.players[side.enemy]},
            self.timing.pace,
            self.timing.turn_seconds if self.is_social else None,
            (position.real_dice, position.real_cards),
            saved.round_limit,
            tuple(series),
        )

    async def sequel(self, database: Database) -> "Calth | None":
        position, earlier = self.play.game.position, self.saved.campaign
        if earlier is None or not position.outcome or len(earlier) + 1 == len(campaign.SCENARIOS):
            return None
        winners = (*earlier, position.outcome.winner)
        bundle = (await campaign_bundles(database, self.saved))[campaign.SCENARIOS[len(winners)]]
        saved = replace(self.saved, status=Status.LIVE, campaign=winners, bundle=bundle)
        hands = position.real_dice, position.real_cards
        following = Calth.of(self.ruleset.begin(saved, hands, self.timing, self.clock))
        following.orders = {side: Orders(habits=self.orders[side].habits) for side in Side}
        return following

    def seen(self, checkpoint: Before | None = None) -> Position:
        game = Game(self.play.game.content, checkpoint.position) if checkpoint else self.play.game
        return game.view_for(None).position

    def post_details(self) -> dict[str, Any]:
        return {
            "waiting": self.waiting,
            "question": self.question,
            "chooser": self.chooser,
            "campaign": self.saved.campaign,
            "abandoned": self.saved.status is Status.ABANDONED,
        }

    def follow(self, user: int, route: Sequence[str]) -> Screen | Answer:
        if route[:1] == ["do"]:
            return read_answer(self.seat(user).view, route[1:])
        return panels.panel(self, user, list(route) or None)

    def confirmation(
        self, before: "Calth", user: int, answer: Answer | WithSteps, events: Sequence[ev.Event]
    ) -> Screen:
        if isinstance(answer, WithSteps):
            screen, seat = self.confirmation(before, user, answer.move, events), before.seat(user)
            return answer.told(screen, seat.view, seat.orders.plan)
        return panels.after_a_move(before, self, user, answer, events)

    def panel_after(self, user: int, news: Sequence[ev.Event]) -> Screen:
        return panels.panel(self, user, news=news)

    def board(self, events: Sequence[ev.Event] = ()) -> Screen:
        return panels.board(self, events)

    def private_news(self, user: int) -> list[str]:
        return [
            line
            for side in self.sides_of(user)
            for line in (*panels.plan_news(self, side), *hand.news(self.view(), self.orders[side]))
        ]

    def resignation(self, seat: Side, abandon: bool) -> str:
        text = (
            f"Resign as the {CREST[seat]} **{SIDE[seat]}**? The {SIDE[seat.enemy]} win this game."
        )
        if self.saved.campaign is None:
            return text
        return f"{text} The campaign {'ends too' if abandon else 'goes on'}."

    def narrate(self, events: Sequence[ev.Event]) -> list[str]:
        return narrate(self.view(), [e for e in events if not isinstance(e, ev.TimedOut)])

    def story(self, events: Sequence[ev.Event], limit: int) -> str:
        return story(self.view(), events, limit)

    def in_words(self) -> str:
        return report.position_text(self.view())

    def log(self, entries: Entries, page: int | None) -> Screen:
        return chronicle.log_screen(self.view(), entries, page)

    def recap(self, entries: Entries) -> str:
        return chronicle.recap_text(self.view(), entries)

    def summary(self, events: Sequence[ev.Event]) -> str:
        return summary.text(self.view(), events)

    def luck(self, events: Sequence[ev.Event]) -> Mapping[Side, Luck]:
        return {side: Luck(*counts) for side, counts in summary.successes(events).items()}

    def film(self, frames: Sequence[chronicle.Frame]) -> Callable[[], bytes]:
        return partial(chronicle.replay, self.saved.bundle, frames)

    def study(self, actions: Sequence[Action], nodes: int) -> Study:
        return reviewing.study(self.saved.bundle, actions, self.play.game.position, nodes)

    def export(self) -> dict[str, Any]:
        return {"packs": self.play.game.content.packs}

    @property
    def title(self) -> str:
        return title(self.play.game.scenario)


def usual_habits(person: Person) -> dict[Topic, Way]:
    return {t: Way(person.habits[t]) for t in Topic if person.habits.get(t) in WAYS[t]}


async def campaign_bundles(database: Database, game: SavedGame) -> dict[int, Bundle]:
    kept = [await games.bundle(database, hash) for hash in game.campaign_contents]
    return dict(enumerate(kept, 1)) or library.scenarios()
