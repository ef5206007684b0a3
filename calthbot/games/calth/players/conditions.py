"""What a plan's step may depend on. Facts and field names are stored."""

from dataclasses import dataclass
from enum import StrEnum

from ..rules import orders
from ..rules.answers import Answer, Assault, Shoot
from ..rules.game import Game
from ..rules.position import Unit
from ..rules.sight import Sight
from .forecast import forecast


class Fact(StrEnum):
    PINNED = "pinned"
    HURT = "hurt"
    """One of `models` has fallen."""
    NEAR = "near"
    """An enemy is within `number` hexes."""
    SIGHT = "sight"
    ODDS = "odds"
    """The step's attack has at least `number` chances in 100 of causing a loss."""
    DESTROYED = "destroyed"
    """All of `models` have fallen."""
    EMPTY = "empty"
    """The hex `about` holds no unit."""
    OPEN = "open"
    """The door `about` is not sealed."""


@dataclass(frozen=True, slots=True)
class Condition:
    fact: Fact
    wanted: bool = True
    number: int = 0
    about: str = ""
    models: tuple[str, ...] = ()


OF_THE_UNIT = (Fact.PINNED, Fact.HURT, Fact.NEAR, Fact.SIGHT, Fact.ODDS)


def holds(game: Game, condition: Condition, unit: Unit | None, move: Answer | None) -> bool:
    """`move` is what the step would do. Nothing holds of a unit that has been destroyed."""
    match condition.fact:
        case Fact.DESTROYED:
            is_so = not any(map(game.unit_of, condition.models))
        case Fact.EMPTY:
            is_so = condition.about not in game.position.units
        case Fact.OPEN:
            is_so = game.board.doors[condition.about].edge not in game.position.closed
        case _ if unit:
            is_so = _is_so(game, condition, unit, move)
        case _:
            return False
    return is_so is condition.wanted


def _is_so(game: Game, condition: Condition, unit: Unit, move: Answer | None) -> bool:
    foes = game.units(unit.side.enemy)
    match condition.fact:
        case Fact.PINNED:
            return game.is_pinned(unit)
        case Fact.HURT:
            return not all(map(game.unit_of, condition.models))
        case Fact.NEAR:
            return any(game.within(unit.hex, foe.hex, condition.number) for foe in foes)
        case Fact.SIGHT:
            return any(game.sight(unit.hex, foe.hex) is not Sight.NONE for foe in foes)
    if not isinstance(move, Shoot | Assault):
        return False
    # Rounded as the buttons round it, so that a shot shown as 50% passes a test for 50%.
    return round(100 * forecast(game, orders.attack_of(game, move)).any) >= condition.number
