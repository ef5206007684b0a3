"""What a unit risks where it stands, from public facts alone.

The risk is the chance of at least one loss in the worst single attack that could be made on the
unit before it next acts: one action by one enemy from where it stands, with no card.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from calthbot.dice.odds import chance_of_any
from ..rules import movement, orders
from ..rules.answers import Advance, Assault, Consolidate, Order, Run
from ..rules.conditions import fits, is_about_units, rules_for
from ..rules.events import Gait
from ..rules.game import Game
from ..rules.hexes import Hex, place, touching
from ..rules.position import Unit
from ..rules.scenario import Effect, Rule, Trigger
from ..rules.specials import dice_for
from ..rules.terms import POINTS_A_ROUND, Action
from . import blows


@dataclass(frozen=True, slots=True)
class Threat:
    source: str
    """The enemy's hex or, where there is no action, the name of a scenario's hazard."""
    action: Action | None
    chance: float
    later: bool = False
    """It cannot happen until the next round."""


@dataclass(frozen=True, slots=True)
class Danger:
    hex: Hex
    threats: tuple[Threat, ...]
    """Each enemy's worst attack, the worst first."""
    shot: tuple[Hex, float] | None = None
    """The unit's own likeliest target at its next activation, and the chance of a loss there."""

    @property
    def risk(self) -> float:
        return self.threats[0].chance if self.threats else 0.0


def dangers_after(game: Game, unit: Unit, order: Order) -> list[Danger]:
    """For each unit that a legal order leaves, before any dice that it rolls."""
    trial = Game(game.content, game.position.copy())
    unit = trial.position.units[unit.hex] = replace(unit, points=unit.points - orders.cost(game))
    ended = [unit]
    match order:
        case Advance(to=None):
            return []
        case Advance(to=str(hex)) | Assault(via=str(hex)):
            movement.move_unit(trial, unit, [hex], Gait.ADVANCE)
        case Run():
            movement.move_unit(trial, unit, order.path, Gait.RUN)
        case Consolidate():
            ended = [*movement.move_models(trial, unit, order.moves, Gait.CONSOLIDATE), unit]
    ended = [one for one in ended if one.models]
    for one in ended:
        for rule in rules_for(trial, Trigger.ACTION_END, one):
            _apply_if_certain(trial, rule)
    outlook = Outlook(trial)
    return [outlook.danger(one) for one in ended]


def risk_map(game: Game, unit: Unit) -> dict[Hex, float]:
    """The unit's risk in its own hex and in every free one, if it spent its last point there."""
    trial = Game(game.content, game.position.copy())
    units, outlook, risks = trial.position.units, Outlook(trial), {}
    del units[unit.hex]
    for hex in sorted(filter(game.board.can_stand, game.board.terrain.keys() - units), key=place):
        units[hex] = there = replace(unit, hex=hex, points=0)
        risks[hex] = max((threat.chance for threat in outlook.threats(there)), default=0.0)
        del units[hex]
    return risks


class Outlook:
    """A position as the enemy will find it: in this round, and as the next begins."""

    def __init__(self, game: Game) -> None:
        self._now = game

    def danger(self, unit: Unit) -> Danger:
        threats = sorted(self.threats(unit), key=lambda threat: -threat.chance)
        return Danger(unit.hex, tuple(threats), self._best_shot(unit))

    def threats(self, unit: Unit) -> Iterator[Threat]:
        """The next round counts only for a unit with no point left to get away with."""
        now, later = self._now, None if unit.points else self._next_round
        for foe in now.units(unit.side.enemy):
            game = now if foe.points else later
            if game is None or game.is_inactive(foe):
                continue
            chance, action = max(_attacks(game, foe, unit), default=(0.0, None))
            if chance:
                yield Threat(foe.hex, action, chance, game is later)
        if later:
            yield from _hazards(later, unit)

    def _best_shot(self, unit: Unit) -> tuple[Hex, float] | None:
        game = self._now if unit.points else self._next_round
        if game is None or game.is_inactive(unit) or game.is_pinned(unit):
            return None
        return blows.best_shot(game, unit)

    @cached_property
    def _next_round(self) -> Game | None:
        """It shares this round's units, so that a unit moved in one is moved in both."""
        if later := next_round(self._now):
            later.position.units = self._now.position.units
        return later


def next_round(now: Game) -> Game | None:
    """With its doors sealed and its sleepers woken, or None if the game ends first."""
    last = now.scenario.last_round or now.position.round_limit
    if last and now.position.round >= last:
        return None
    later = Game(now.content, now.position.copy())
    later.position.lasting = ()
    for trigger in (Trigger.ROUND_END, Trigger.ROUND_START):
        later.position.round += trigger is Trigger.ROUND_START
        for rule in rules_for(later, trigger):
            if not is_about_units(rule) or any(fits(later, rule, u) for u in later.units()):
                _apply_if_certain(later, rule)
    for unit in later.position.units.values():
        unit.points = POINTS_A_ROUND
    return later


def assaults_on(game: Game, unit: Unit, target: Hex) -> list[Assault]:
    """Those that the unit could make if it had the turn and a tactical point."""
    if {unit.hex, *touching(unit.hex)}.isdisjoint(touching(target)):
        return []
    # A pending extra action would otherwise bar other kinds of order.
    free = Game(game.content, replace(game.position, bonuses=()))
    legal = orders.orders_for(free, unit, Action.ASSAULT)
    return [order for order in legal if isinstance(order, Assault) and order.target == target]


def _attacks(game: Game, foe: Unit, unit: Unit) -> Iterator[tuple[float, Action]]:
    if (chance := blows.shot_chance(game, foe, unit)) and not game.is_pinned(foe):
        yield chance, Action.SHOOT
    for order in assaults_on(game, foe, unit.hex):
        charged = replace(foe, hex=order.via or foe.hex)
        yield blows.melee_chance(game, charged, unit), Action.ASSAULT


def _hazards(later: Game, unit: Unit) -> Iterator[Threat]:
    for rule in rules_for(later, Trigger.ROUND_START, unit):
        if rule.do is Effect.HAZARD:
            test = rule.test
            chance = chance_of_any(test.needs, dice_for(later, rule, unit)) if test else 1.0
            yield Threat(rule.name, None, chance, later=True)


def _apply_if_certain(game: Game, rule: Rule) -> None:
    if rule.test is None and rule.do in (Effect.SEAL, Effect.OPEN):
        movement.set_door(game, rule.door, sealed=rule.do is Effect.SEAL)
    elif rule.test is None and rule.do is Effect.WAKE:
        game.position.inactive = frozenset()
