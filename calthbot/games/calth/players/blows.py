"""What an attack is worth, in Veterans, from its exact odds."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from calthbot.dice.faces import Face
from calthbot.dice.odds import chance_of_any
from ..rules.answers import Shoot
from ..rules.declare import cover_from, melee_attack, ranged_attack, shot_fault
from ..rules.game import Game
from ..rules.hexes import Hex
from ..rules.lasting import bearing_on
from ..rules.orders import in_each_mode
from ..rules.position import Model, Unit
from ..rules.sight import Sight
from ..rules.strike import Attack, Cover
from ..rules.terms import Action
from .forecast import forecast
from .worth import is_vital, target_model, worth

VITAL = 14
_VETERAN, _DREADNOUGHT = 7, 5
_MOST_KNOWN = 30_000


class Blow(NamedTuple):
    harm: float = 0
    """The expected value of what the target loses. For an Obstruction, the chance that it falls."""
    mortal: float = 0
    """The part of that which falls on a model that the mission depends on, from 0 to 1."""
    drain: float = 0
    """The chance that it could take a tactical point."""


_NOTHING = Blow()
_known: dict[object, Any] = {}
T = TypeVar("T")


def value(game: Game, model: Model) -> float:
    """For a model with locations, what is left of it."""
    profile = game.profile(model)
    ordinary = _DREADNOUGHT if profile.locations else worth(game, model) / _VETERAN
    whole = VITAL if is_vital(game, model) else ordinary
    return whole * (1 - len(model.damage) / profile.falls_at) if profile.locations else whole


def blow(game: Game, attack: Attack) -> Blow:
    losses, left = forecast(game, attack).losses, list(attack.defenders)
    if not left:
        return Blow(losses[1])
    profile, harm, mortal = game.profile(left[0]), 0.0, 0.0
    for count in range(1, len(losses)):
        model = target_model(game, attack, left, None)
        lost = sum(losses[count:]) * value(game, model)
        if profile.locations:
            lost /= profile.falls_at - len(model.damage)
        else:
            left.remove(model)
        harm, mortal = harm + lost, mortal + lost / VITAL * is_vital(game, model)
    drains = any(arm.gear.critical and arm.gear.critical.drain for arm in attack.arms)
    return Blow(
        harm,
        mortal,
        chance_of_any(Face.CRITICAL, attack.dice) * (drains and attack.allows_criticals),
    )


def shot(game: Game, unit: Unit, foe: Unit) -> Blow:
    """A plain Shoot."""
    if game.sight(unit.hex, foe.hex) is Sight.NONE:
        return _NOTHING

    def work_out() -> Blow:
        barred = shot_fault(game, unit, foe.hex)
        return _NOTHING if barred else blow(game, ranged_attack(game, [unit], foe.hex))

    line = game.range(unit.hex, foe.hex), cover_from(game, unit.hex, foe.hex)
    return remembered(game, unit, foe, line, work_out)


def melee(game: Game, unit: Unit, foe: Unit) -> Blow:
    """A plain Melee Attack."""
    return remembered(game, unit, foe, None, lambda: blow(game, melee_attack(game, unit, foe)))


def shot_chance(game: Game, unit: Unit, foe: Unit) -> float:
    """The chance of a loss from a Shoot with no card, in the deadliest fire modes."""
    if game.sight(unit.hex, foe.hex) is Sight.NONE:
        return 0.0
    distance, cover = game.range(unit.hex, foe.hex), cover_from(game, unit.hex, foe.hex)
    return _shot_chance(game, unit, foe, distance, cover)


def best_shot(game: Game, unit: Unit) -> tuple[Hex, float] | None:
    """The nearest of the targets likeliest to lose a model to the unit, and that chance."""
    # Counted from the enemy, whose ranges stay cached while the unit tries one hex after another.
    foes = [(game.range(foe.hex, unit.hex), foe) for foe in game.units(unit.side.enemy)]
    best = "", 0.0
    in_the_open: set[object] = set()
    for distance, foe in sorted(foes, key=lambda pair: pair[0] or 0):
        # No shot beats one with no cover at a nearer enemy that is otherwise the same.
        if in_the_open and _matchup(game, unit, foe) in in_the_open:
            continue
        if game.sight(unit.hex, foe.hex) is not Sight.NONE:
            cover = cover_from(game, unit.hex, foe.hex)
            if (chance := _shot_chance(game, unit, foe, distance, cover)) > best[1]:
                best = foe.hex, chance
            if not cover.dice:
                in_the_open.add(_matchup(game, unit, foe))
    return best if best[1] else None


def _shot_chance(game: Game, unit: Unit, foe: Unit, distance: int | None, cover: Cover) -> float:
    def work_out() -> float:
        if shot_fault(game, unit, foe.hex):
            return 0.0
        shots = in_each_mode(game, Shoot(unit.hex, foe.hex), [unit])
        attacks = (ranged_attack(game, [unit], foe.hex, one.secondary) for one in shots)
        return max(forecast(game, attack).any for attack in attacks)

    return remembered(game, unit, foe, (Action.SHOOT, distance, cover), work_out)


def melee_chance(game: Game, unit: Unit, foe: Unit) -> float:
    """The chance of a loss from a Melee Attack with no card."""
    return remembered(
        game, unit, foe, Action.ASSAULT, lambda: forecast(game, melee_attack(game, unit, foe)).any
    )


def remembered(game: Game, unit: Unit, foe: Unit, line: object, work_out: Callable[[], T]) -> T:
    """The key holds all that the odds depend on, so remembering can never change a decision.

    `line` is whatever else they depend on, and must differ for each kind of answer.
    """
    key = _matchup(game, unit, foe), line
    known: T | None = _known.get(key)
    if known is None:
        if len(_known) >= _MOST_KNOWN:
            _known.clear()
        known = _known[key] = work_out()
    return known


def _matchup(game: Game, unit: Unit, foe: Unit) -> object:
    position = game.position
    marked = frozenset(
        (id, game.within(hex, unit.hex, reach), game.within(hex, foe.hex, reach))
        for id, hex in position.markers.items()
        for reach in [game.content.markers[id].within]
    )
    warded = position.ward_round == position.round
    alone = (
        len(foe.models) == 1 and is_vital(game, foe.models[0]),
        len(unit.models) == 1 and is_vital(game, unit.models[0]),
    )
    boosted = marked, warded, position.lasting and bearing_on(game, unit, foe)
    return game.content, unit.side, _kinds(unit), _kinds(foe), boosted, alone


def _kinds(unit: Unit) -> tuple[object, ...]:
    return tuple([(model.profile, model.gear, model.damage) for model in unit.models])
