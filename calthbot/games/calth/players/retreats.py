"""Which of the legal Retreats a standing order takes."""

from dataclasses import replace

from ..rules.answers import Retreat
from ..rules.board import Terrain
from ..rules.conditions import fits
from ..rules.declare import cover_from
from ..rules.deployment import UNREACHABLE, steps_to_goal
from ..rules.game import Game
from ..rules.hexes import Hex
from ..rules.position import Unit
from ..rules.procedure import Decision
from ..rules.scenario import Effect
from ..rules.terms import Side
from .habits import Way
from .worth import worth


def best_retreats(view: Game, decision: Decision, way: Way | None = None) -> list[Retreat]:
    retreats = [option for option in decision.options if isinstance(option, Retreat)]
    return sorted(retreats, key=lambda retreat: _drawbacks(view, decision, retreat, way))


def _drawbacks(
    view: Game, decision: Decision, retreat: Retreat, way: Way | None
) -> tuple[int, ...]:
    """Leave the least behind, keep together, avoid hazards, then prefer cover and the objective."""
    unit = view.position.units[decision.hex or ""]
    goes = dict(retreat.moves)
    distance = steps_to_goal(view, unit.side)
    ends, foes = goes.values(), view.units(unit.side.enemy)
    exposure = -sum(_cover(view, unit.side, hex) for hex in ends)
    detour = sum(distance.get(hex, UNREACHABLE) for hex in ends)
    wish = {Way.COVER: exposure, Way.OBJECTIVE: detour}.get(way or Way.BEST, 0)
    if way is Way.AWAY:
        wish = -sum(view.range(hex, foe.hex) or UNREACHABLE for hex in ends for foe in foes)
    return (
        sum(worth(view, model) for model in unit.models if model.id not in goes),
        len(set(ends)),
        wish,
        sum(_hazards(view, replace(unit, hex=hex)) for hex in ends),
        exposure,
        detour,
    )


def _hazards(view: Game, unit: Unit) -> int:
    rules = [rule for rule in view.scenario.rules if rule.do is Effect.HAZARD]
    return view.is_beside(unit.hex, Terrain.ABYSS) + sum(fits(view, rule, unit) for rule in rules)


def _cover(view: Game, side: Side, hex: Hex) -> int:
    """The least that rubble and barricades give against any enemy."""
    covers = [replace(cover_from(view, e.hex, hex), obscured=False) for e in view.units(side.enemy)]
    return min((cover.dice for cover in covers), default=0)
