"""All that one tap can have a piece do: go somewhere, and then act."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from calthbot.core.refusals import Refused
from ....players import danger, routes
from ....players.errands import Attack, Order, Orders, Script
from ....players.routes import Pose, Route
from ....rules import actions, ambushes, assault, guns, options
from ....rules.answers import Action, Assault, Door, Shoot, Step, Turn
from ....rules.dice import Angle
from ....rules.game import View
from ....rules.position import Piece
from ....rules.procedure import Question
from ....rules.refusals import Fault
from ....rules.squares import Facing, Square
from ...wording import names, refusals
from . import codes
from .sitting import Sitting

_STAY, _AGAIN = "-", "again"


@dataclass(frozen=True, slots=True)
class Move:
    way: Route
    there: View
    """The board at the end of the way."""
    action: Action | None = None
    price: int = 0
    """Of the action, the first time that it is taken."""
    times: int = 1
    """An attack is repeated up to so many times, until its target falls."""
    repeats_cost: int = 0

    @property
    def cost(self) -> int:
        return self.way.cost + self.price + self.repeats_cost

    @property
    def is_attack(self) -> bool:
        return isinstance(self.action, Shoot | Assault)


class Activation:
    """What one piece can do now."""

    def __init__(self, sitting: Sitting, id: str) -> None:
        self.view, self.piece = sitting.view, sitting.view.position.pieces[id]
        self.seat = sitting.seat_for(self.piece)
        self.is_reaction = sitting.question is Question.REACT
        self.is_control = actions.is_controlling(self.view, self.seat)
        budget = actions.budget(self.view, self.seat, self.piece)
        if isinstance(budget, Fault):
            raise Refused(refusals.explain(self.view, budget, id))
        self.budget, self.ap = budget, budget if self.is_control else self.piece.ap
        self.stay = Route(self.piece.square, self.piece.facing, 0, 0, ())
        self._there: dict[Route, View] = {}
        self._deeds: dict[Route, list[Move]] = {}
        self._perils: dict[Route, float] = {}
        self._threats: dict[Square, list[danger.Threat]] = {}

    @cached_property
    def ways(self) -> dict[Pose, Route]:
        """The cheapest first. A reaction is one action, so its steps are among `deeds`."""
        found = routes.routes(self.view, self.piece, 0 if self.is_reaction else self.budget)
        return {
            pose: way
            for pose, way in found.items()
            if not (self.is_control and any(isinstance(one, Door) for one in way.actions))
        }

    @cached_property
    def squares(self) -> dict[Square, Route]:
        """Everywhere else that it can go, the cheapest first."""
        cheapest = sorted(routes.to_each_square(self.ways).values(), key=lambda way: way.cost)
        return {way.square: way for way in cheapest if way.square != self.piece.square}

    def there(self, way: Route) -> View:
        if way not in self._there:
            self._there[way] = danger.after(self.view, self.piece, way)
        return self._there[way]

    def arrived(self, way: Route) -> Piece:
        return self.there(way).position.pieces[self.piece.id]

    def threats(self, way: Route) -> list[danger.Threat]:
        """To a Marine at the end of that way. Only on a ladder does his facing change them."""
        if way.square not in self._threats or way.square in self.view.deck.ladders:
            self._threats[way.square] = danger.threats(self.there(way), self.arrived(way))
        return self._threats[way.square]

    def peril(self, way: Route) -> float:
        """The chance that it is killed on the way."""
        if way not in self._perils:
            self._perils[way] = danger.on_the_way(self.view, self.piece, way)
        return self._perils[way]

    def walk(self, way: Route) -> Move:
        return Move(way, self.there(way))

    def then(self, way: Route, action: Action) -> Move | None:
        """None if it is not allowed there."""
        price = actions.price(self.there(way), self.seat, action)
        return Move(way, self.there(way), action, price) if isinstance(price, int) else None

    def deeds(self, way: Route) -> list[Move]:
        """Each action that it could end that way with."""
        if way not in self._deeds:
            there, piece = self.there(way), self.arrived(way)
            self._deeds[way] = [
                Move(way, there, action, price)
                for action, price in options.of(there, self.seat, piece).items()
                if self.is_reaction or not isinstance(action, Step | Turn)
            ]
        return self._deeds[way]

    def repeated(self, move: Move) -> Move | None:
        """That attack for as long as its own AP last, where the odds of that can be told."""
        there, piece, action = move.there, self.arrived(move.way), move.action
        spare = piece.ap - move.price
        if isinstance(action, Shoot):
            weapon = there.weapon(action.weapon)
            may_stop = weapon.recharges or weapon.overloads or (weapon.reload_ap and piece.reloaded)
            if weapon.area or action.also or may_stop or piece.volley:
                return None
            each = guns.shot_cost(there, piece, action.weapon)
            more, shots = spare // each, guns.ammunition(there, piece, action.weapon)
            more = more if shots is None else min(more, shots - 1)
        elif isinstance(action, Assault):
            other = there.at.get(action.target)
            if other and assault.angle(there, piece, other) is not Angle.FRONT:
                return None
            each = move.price
            more = spare // each if there.target_at(action.target) else 0
        else:
            return None
        return replace(move, times=1 + more, repeats_cost=more * each) if more > 0 else None

    def cp(self, move: Move) -> int:
        return max(0, move.cost - self.ap)

    def route(self, move: Move) -> str:
        """It names the CP that its button showed, and is refused if it would now take more."""
        way = f"{move.way.square}.{move.way.facing}" if move.way.actions else _STAY
        action = codes.words(move.there, move.action) if move.action else []
        again = [_AGAIN] * (move.times > 1)
        return " ".join(["do", self.piece.id, str(self.cp(move)), way, *again, *action])

    def orders(self, route: Sequence[str]) -> Orders:
        """For the words that follow the piece's id in a `route`."""
        most_cp, where, *rest = route
        way = self.stay if where == _STAY else self._way_to(*where.split("."))
        move = self._ending(way, [word for word in rest if word != _AGAIN])
        if self.cp(move) > int(most_cp):
            raise Refused(f"That would now take {self.cp(move)} CP. Choose it again to pay them.")
        answers = (*way.actions, *([move.action] if move.action else []))
        if not answers:
            raise ValueError("Nothing to do")
        orders: list[Order] = [Script(answers, bold=self._is_bold(move))]
        if _AGAIN in rest and isinstance(move.action, Shoot | Assault):
            weapon = move.action.weapon if isinstance(move.action, Shoot) else ""
            orders.append(Attack(self.piece.id, move.action.target, weapon))
        return Orders(self.seat, tuple(orders))

    def _way_to(self, *where: str) -> Route:
        square, facing = where
        if way := self.ways.get((square, Facing(facing))):
            return way
        who = names.piece(self.view, self.piece)
        raise Refused(f"{who} can no longer get there. Choose another square.")

    def _ending(self, way: Route, words: Sequence[str]) -> Move:
        there = self.there(way)
        if not words:
            return self.walk(way)
        action = codes.action(there, self.arrived(way), words)
        if isinstance(price := actions.price(there, self.seat, action), Fault):
            raise Refused(refusals.explain(there, price, self.piece.id))
        return Move(way, there, action, price)

    def _is_bold(self, move: Move) -> bool:
        """Nobody need stop for the sight of a model that the panel's picture already showed."""
        if not self.piece.is_marine:
            return move.is_attack
        return not self.springs(move.way) and not danger.reveals(self.view, self.piece, move.way)

    def springs(self, way: Route) -> bool:
        """It enters a room of the Hive in which the Cult may be lying in wait."""
        steps = {one.to for one in way.actions if isinstance(one, Step)}
        return any(steps.intersection(room.squares) for _, room in ambushes.unsprung(self.view))
