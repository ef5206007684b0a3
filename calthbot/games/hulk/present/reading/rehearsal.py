"""A line's orders, tried in turn on a copy of the position, with no dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from calthbot.core.refusals import Refused
from ...players import routes, standing
from ...players.errands import Errand, Order, Orders, Script
from ...players.routes import Pose, Route
from ...rules import actions, turns
from ...rules.answers import Action, Answer, Assault, No, Shoot, Step, Turn
from ...rules.events import Converted, Event, RoomEntered
from ...rules.game import View
from ...rules.mission import GENESTEALERS
from ...rules.position import HIDDEN, Phase, Piece, Position
from ...rules.procedure import Decision, Given, Procedure, Question, Roll
from ...rules.refusals import Fault, Why
from ..desk import Desk
from ..screens.panel.moves import Activation
from ..screens.panel.sitting import Sitting
from ..wording import names, refusals

Searches = dict[tuple[object, ...], dict[Pose, Route]]


@dataclass(frozen=True, slots=True)
class Leg:
    """What one deed of the line comes to."""

    before: Position
    seat: str
    answers: tuple[Answer, ...]
    cost: int
    cp: int
    reveals: bool
    """A blip would be seen, or an ambush sprung."""


class Rehearsal:
    """Every attack misses, so the line is legal however long its targets stand."""

    def __init__(self, desk: Desk, searches: Searches | None = None) -> None:
        assert desk.decision
        self.desk, self.decision = desk, desk.decision
        self.view = View(desk.view.content, _unhidden(desk.view), desk.view.viewer)
        self.legs: list[Leg] = []
        self.busy: dict[str, str] = {}
        """By piece or seat, why it can be given no further order."""
        self._orders: list[tuple[str, Order]] = []
        self._searches = {} if searches is None else searches

    @property
    def orders(self) -> Orders:
        return Orders.joined(self._orders)

    @property
    def is_empty(self) -> bool:
        return not self._orders

    @property
    def is_foreseeable(self) -> bool:
        """The copy shows where every piece will stand, unless it falls."""
        return all(isinstance(order, Script) for _, order in self._orders)

    @property
    def is_open(self) -> bool:
        """The line has not played the phase to its end."""
        position = self.view.position
        is_spent = self.is_forces and not position.stirrings
        return position.phase is self.desk.view.position.phase and not is_spent

    @property
    def is_reaction(self) -> bool:
        return self.decision.question is Question.REACT

    @property
    def is_forces(self) -> bool:
        return self.desk.view.position.phase is Phase.FORCES

    def now(self, piece: Piece) -> Piece:
        if (found := self.view.now(piece)) is None:
            raise Refused(f"{names.piece(self.view, piece)} has left the board by then.")
        return found

    def seat_for(self, piece: Piece) -> str:
        return self.desk.seats[0] if self.is_forces else piece.seat

    def refusal(self, fault: Fault, piece: str = "") -> Refused:
        return Refused(refusals.explain(self.view, fault, piece))

    def require_free(self, seat: str, piece: str = "") -> None:
        if why := self.busy.get(seat) or self.busy.get(piece):
            raise Refused(why)
        if self.is_reaction and self._orders:
            raise Refused(
                "In the enemy's turn you may take one action at a time, such as one step or one "
                "shot. A free shot is offered after the step."
            )
        if not self.is_open:
            raise Refused("Your part of the turn is over by then. Leave out what follows.")
        if seat not in self.decision.seats:
            squad = names.seat(self.view.mission, seat)
            raise Refused(f"The game is not waiting for {squad}. **Take turn** shows who can act.")

    def budget(self, piece: Piece) -> int:
        """The most that can be spent on it."""
        seat = self.seat_for(piece)
        self.require_free(seat, piece.id)
        if isinstance(most := actions.budget(self.view, seat, piece), Fault):
            raise self.refusal(most, piece.id)
        return most

    def routes(self, piece: Piece, budget: int) -> dict[Pose, Route]:
        key = (tuple(self._orders), piece.id, budget)
        if key not in self._searches:
            self._searches[key] = routes.routes(self.view, piece, budget)
        return self._searches[key]

    def activation(self, piece: str, before: Position | None = None) -> Activation:
        """What its panel would offer by now, or as an earlier leg began."""
        view = View(self.view.content, before, self.view.viewer) if before else self.view
        return Activation(Sitting(replace(self.desk, view=view)), piece)

    def price(self, action: Action) -> int | Fault:
        seat = self.seat_for(self.view.position.pieces[action.piece])
        return actions.price(self.view, seat, action)

    def act(self, *deeds: Action) -> None:
        """One piece's actions, which are given up together if the first of them is."""
        if deeds:
            self.say(self.seat_for(self.view.position.pieces[deeds[0].piece]), *deeds)

    def say(self, seat: str, *answers: Answer) -> None:
        """A Marine does not stop for the sight of a model that the board already showed."""
        self.legs.append(self._try(seat, answers))
        is_bold = seat != GENESTEALERS and not isinstance(answers[0], Shoot | Assault)
        self._orders.append((seat, Script(answers, is_bold, binding=True)))

    def reply(self, answer: Answer) -> None:
        """One of the question's own options."""
        self._orders.append((self.desk.awaited[0], Script((answer,))))

    def press_on(self, piece: Piece) -> None:
        """It is about to attack, so a jam or a death on its way there is no reason to stop."""
        if self.legs and actor(self.legs[-1]) == piece.id:
            seat, last = self._orders[-1]
            if isinstance(last, Script) and isinstance(last.answers[-1], Step | Turn):
                self._orders[-1] = seat, replace(last, bold=True)

    def send(self, seat: str, errand: Errand, pieces: Sequence[Piece], why: str) -> None:
        """`why` is why its pieces can then be given no other order."""
        if self.is_reaction:
            raise Refused("In the enemy's turn you may take one action at a time, or `pass`.")
        self.require_free(seat)
        for piece in pieces:
            self.require_free(seat, piece.id)
        self.busy |= {piece.id: f"{names.piece(self.view, piece)} {why}" for piece in pieces}
        if active := self.view.position.pieces.get(self.view.command(seat).active):
            self.view.change(active, ap=0)
        self._orders.append((seat, errand))

    def _try(self, seat: str, answers: tuple[Answer, ...]) -> Leg:
        view, cost = self.view, 0
        before, first_event = view.position.copy(), len(view.events)
        for number, answer in enumerate(answers):
            piece = answer.piece if isinstance(answer, Action) else ""
            self.require_free(seat, piece)
            if number and self.is_reaction:
                raise Refused(
                    f"That takes {len(answers)} actions, and in the enemy's turn you may take one: "
                    "one step, turn, door or shot."
                )
            if fault := turns.fault(view, self.decision, seat, answer):
                is_dear = fault.why is Why.TOO_DEAR
                raise self.too_dear(piece, fault.number) if is_dear else self.refusal(fault, piece)
            price = self.price(answer) if isinstance(answer, Action) else 0
            cost += price if isinstance(price, int) else 0
            self._perform(seat, answer)
        cp = view.command(seat).spent - before.commands[seat].spent
        return Leg(before, seat, answers, cost, cp, any(map(_is_news, view.events[first_event:])))

    def _perform(self, seat: str, answer: Answer) -> None:
        """As far as its first die. A flamer rolls ones instead, so that its flames are laid."""
        view = self.view
        burns = isinstance(answer, Shoot) and view.weapon(answer.weapon).flame
        if isinstance(answer, Action):
            steps = actions.perform(view, seat, answer)
            request = next(steps, None)
        elif self.is_reaction:
            return
        else:
            steps = turns.STEPS[view.position.phase](view)
            next(steps)
            request = _sent(steps, Given(seat, answer))
        while isinstance(request, Decision) or (request and burns):
            if isinstance(request, Roll):
                request = _sent(steps, (1,) * request.number)
                continue
            is_reaction = request.question is Question.REACT
            reply = No() if is_reaction else standing.answer(view, request, self.desk.habits)
            request = _sent(steps, Given(request.seats[0], reply))
        if isinstance(answer, Shoot | Assault):
            view.note(seat, mover="")

    def too_dear(self, id: str, cost: int) -> Refused:
        piece = self.view.position.pieces[id]
        if self.is_forces:
            left = actions.budget(self.view, self.seat_for(piece), piece)
            return Refused(f"That costs {cost} AP, and Control has {left} left. Go less far.")
        return Refused(f"{self.history(piece)}{refusals.too_dear(self.view, piece, cost)}")

    def history(self, piece: Piece) -> str:
        """What the line has done to its action points so far, as the start of a refusal."""
        start, who = self.desk.view.now(piece), names.piece(self.view, piece)
        spent = sum(leg.cost - leg.cp for leg in self.legs if actor(leg) == piece.id)
        if start and start.ap > spent + piece.ap:
            return (
                f"{who} is finished as soon as another piece begins, so give all its orders "
                "together, and first. "
            )
        return f"{who} has spent {spent} AP by then. " if spent else ""


def actor(leg: Leg) -> str:
    return leg.answers[0].piece if isinstance(leg.answers[0], Action) else ""


def _sent(steps: Procedure[None], reply: object) -> Decision | Roll | None:
    try:
        return steps.send(reply)
    except StopIteration:
        return None


def _is_news(event: Event) -> bool:
    return isinstance(event, RoomEntered) or (isinstance(event, Converted) and not event.by_choice)


def _unhidden(view: View) -> Position:
    """Each of the enemy's blips stands for the smallest kind, whatever it really holds."""
    position, kinds = view.position.copy(), view.mission.blips
    least = min(kinds, key=lambda id: sum(model.count for model in kinds[id].models), default="")
    for piece in view.position.pieces.values():
        if piece.holds == HIDDEN:
            position.pieces[piece.id] = replace(piece, holds=least)
    return position
