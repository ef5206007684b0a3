"""Exact odds for both sides of an Assault: the attack, the strike back and the Retreat."""

from collections import defaultdict
from dataclasses import dataclass, replace

from calthbot.dice.odds import binomial
from ..rules.assault import counter_attack, is_beaten
from ..rules.conditions import rules_for
from ..rules.game import Game
from ..rules.position import Model, Unit
from ..rules.scenario import Trigger
from ..rules.strike import Attack, stamina
from . import blows
from .forecast import Spread, damage_pools, forecast, next_targets, shield_chance

_Left = tuple[tuple[Model, ...], tuple[str, ...]]
"""The defenders still standing, and the damaged locations of one that has them."""


@dataclass(frozen=True, slots=True)
class AssaultOdds:
    kill: float
    """The target loses at least one model, or has a location damaged."""
    lose: float
    """The same for the attacker, in the strike back."""
    retreat: float
    """The target survives, beaten: it must Retreat, or make a Last Stand if it cannot."""


def assault_odds(game: Game, unit: Unit, attack: Attack) -> AssaultOdds:
    """`attack` is the unit's Melee Attack. The target always strikes back."""
    rest = {hex: other for hex, other in game.position.units.items() if hex != unit.hex}
    unit, foe = replace(unit, hex=attack.origins[0]), rest[attack.target]
    # The strike back's Critical Effects look for their target where it has stepped to.
    game = Game(game.content, replace(game.position, units=rest | {unit.hex: unit}))
    question = AssaultOdds, attack.boost, game.is_inactive(foe)
    return blows.remembered(game, unit, foe, question, lambda: _worked_out(game, unit, foe, attack))


def _worked_out(game: Game, unit: Unit, foe: Unit, attack: Attack) -> AssaultOdds:
    lose = retreat = 0.0
    stands = attack.boost.stand or game.is_inactive(foe)
    for models, chance in _survivors(game, attack).items():
        if not models:
            continue
        back = forecast(game, counter_attack(game, replace(foe, models=models), unit, attack))
        lose += chance * back.any
        for losses, odds in enumerate(() if stands else back.losses):
            lost = _casualties(game, unit, losses)
            is_over = lost == len(unit.models) and _ends_the_game(game, unit)
            if is_beaten(attack, len(foe.models) - len(models), lost) and not is_over:
                retreat += chance * odds
    return AssaultOdds(forecast(game, attack).any, lose, retreat)


def _casualties(game: Game, unit: Unit, losses: int) -> int:
    """A damaged location is no casualty, until it is the last."""
    model = unit.models[0]
    profile = game.profile(model)
    return int(len(model.damage) + losses >= profile.falls_at) if profile.locations else losses


def _ends_the_game(game: Game, unit: Unit) -> bool:
    rest = {hex: other for hex, other in game.position.units.items() if hex != unit.hex}
    without = Game(game.content, replace(game.position, units=rest))
    return any(rules_for(without, Trigger.CASUALTY, unit))


def _survivors(game: Game, attack: Attack) -> dict[tuple[Model, ...], float]:
    """Who is left to strike back, by following the damage pool from one target to the next."""
    found: dict[tuple[Model, ...], float] = defaultdict(float)
    shield = shield_chance(attack)
    for effect, start in damage_pools(game, attack):
        paths: dict[_Left, Spread] = {(attack.defenders, attack.defenders[0].damage): start}
        for first in (effect, *[None] * _most_losses(game, attack)):
            further: dict[_Left, Spread] = defaultdict(lambda: defaultdict(float))
            for (models, damage), pools in paths.items():
                targets = list(next_targets(game, attack, models, damage, first))
                stopped = sum(pools.values())
                for armour, toughness, rest, hurt in targets:
                    shields = binomial(attack.defence_dice(armour, first), shield)
                    for pool, chance in pools.items():
                        for cost, odds in enumerate(shields, stamina(toughness, first)):
                            if cost <= pool:
                                further[rest, hurt][pool - cost] += chance * odds / len(targets)
                                stopped -= chance * odds / len(targets)
                standing = tuple(replace(model, damage=damage) for model in models)
                found[standing if targets else ()] += max(stopped, 0.0)
            paths = further
    return found


def _most_losses(game: Game, attack: Attack) -> int:
    return sum(game.profile(model).falls_at or 1 for model in attack.defenders)
