"""Exact odds for an attack, with the defender following the default standing orders.

The result counts casualties or, against a model with locations, locations damaged.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from calthbot.dice.faces import DIE, MISSES, Face, Faces, hits
from calthbot.dice.odds import binomial, chance_of
from calthbot.players.worth import is_vital, target_model
from calthbot.rules.armoury import Critical, Location, Profile
from calthbot.rules.attack import rerollable
from calthbot.rules.declare import critical_offers
from calthbot.rules.game import Game
from calthbot.rules.position import Model
from calthbot.rules.strike import NO_EFFECT, Arm, Attack, added_dice, location_armour, stamina
from calthbot.rules.terms import HITS_TO_BREACH

Spread = dict[int, float]
"""The chance of each number of losses."""

_HIT, _SHIELD = chance_of(Face.HIT), chance_of(Face.SHIELD)


@dataclass(frozen=True, slots=True)
class Forecast:
    losses: tuple[float, ...]
    """The chance of 0, 1, 2... losses."""

    @property
    def any(self) -> float:
        return max(0.0, 1 - self.losses[0])

    @property
    def mean(self) -> float:
        return sum(count * chance for count, chance in enumerate(self.losses))


_MOST_KNOWN = 4096
_known: dict[object, Forecast] = {}
"""By all that the odds depend on."""


@dataclass(frozen=True, slots=True)
class _Roll:
    criticals: int
    hits: int
    fresh_misses: int
    dice: int


def forecast(game: Game, attack: Attack, effects: Sequence[Critical] | None = None) -> Forecast:
    """Before the roll. Of `effects`, by default those a standing order may use, the deadliest."""
    if effects is None:
        arms = [arm for arm in critical_offers(game, attack) if is_safe(game, arm)]
        effects = [arm.gear.critical for arm in arms if arm.gear.critical]
    defenders = tuple((m.profile, m.gear, m.damage, is_vital(game, m)) for m in attack.defenders)
    key = game.content, attack.dice, attack.cover, attack.boost, defenders, tuple(effects)
    if (known := _known.get(key)) is None:
        if len(_known) >= _MOST_KNOWN:
            _known.clear()
        known = _known[key] = _worked_out(game, attack, effects)
    return known


def _worked_out(game: Game, attack: Attack, effects: Sequence[Critical]) -> Forecast:
    defence = _Defence(game, attack)
    total: Spread = defaultdict(float)
    counts_criticals = any(effect.dice_per_critical for effect in effects)
    counts_misses = any(effect.rerolls for effect in effects)
    redone = rerollable(attack.boost) & MISSES
    for roll, chance in _rolls(attack.dice, redone, counts_criticals, counts_misses):
        usable = effects if roll.criticals or attack.boost.sure_critical else ()
        best = max((defence.after(roll, effect) for effect in usable or [NO_EFFECT]), key=_mean)
        _add(total, best, chance)
    return defence.as_forecast(total)


def forecast_roll(
    game: Game, attack: Attack, faces: Faces, fresh: Faces, effect: Critical
) -> Forecast:
    """After the roll, if this Critical Effect is triggered."""
    misses = sum(face in MISSES for face in fresh)
    defence = _Defence(game, attack)
    roll = _Roll(faces.count(Face.CRITICAL), hits(faces), misses, len(faces))
    return defence.as_forecast(defence.after(roll, effect))


def is_safe(game: Game, arm: Arm) -> bool:
    """No standing order risks plasma on a model whose death loses the game."""
    return not (arm.gear.critical and arm.gear.critical.overheats_on and is_vital(game, arm.model))


def mishap_chance(effect: Critical, criticals: int = 0, rerolled: int = 0) -> float:
    """The chance that plasma overheats, or that re-rolling takes the cannon to its limit."""
    critical = chance_of(Face.CRITICAL)
    if effect.overheats_on:
        return sum(binomial(effect.dice, critical)[effect.overheats_on :])
    return sum(binomial(rerolled, critical)[max(0, effect.breaks_on - criticals) :])


def wreck_chance(effect: Critical, criticals: int, misses: int) -> float:
    """For a cannon that re-rolls its misses until every die hits."""
    critical = chance_of(Face.CRITICAL) / _HIT
    return sum(binomial(misses, critical)[max(0, effect.breaks_on - criticals) :])


def weakest(profile: Profile, damage: tuple[str, ...]) -> Location:
    whole = [location for location in profile.locations if location.id not in damage]
    return min(whole, key=lambda at: at.stamina + _SHIELD * location_armour(profile, damage, at))


class _Defence:
    """Steps 2 to 4 of one attack, worked out once for each size of damage pool."""

    def __init__(self, game: Game, attack: Attack) -> None:
        self.game, self.attack = game, attack
        self.shield = 1 - (1 - _SHIELD) ** 2 if attack.boost.reroll_defence else _SHIELD
        self.known: dict[object, Spread] = {}

    def as_forecast(self, spread: Spread) -> Forecast:
        most = max(len(self.attack.defenders), *spread, 1)
        return Forecast(tuple(spread.get(count, 0.0) for count in range(most + 1)))

    def after(self, roll: _Roll, effect: Critical) -> Spread:
        more = added_dice(effect, roll.criticals, len(self.attack.defenders))
        more += min(effect.rerolls, roll.fresh_misses)
        # The assault cannon is taken to re-roll until every die hits.
        base = roll.dice if effect.rerolls_at_will else roll.hits
        key = (base, more, effect)
        if key not in self.known:
            total: Spread = defaultdict(float)
            for extra, chance in enumerate(binomial(more, _HIT)):
                _add(total, self.allocate(base + extra, effect), chance)
            self.known[key] = total
        return self.known[key]

    def allocate(self, pool: int, effect: Critical) -> Spread:
        defenders = self.attack.defenders
        if not defenders:
            return {int(pool >= HITS_TO_BREACH): 1.0}
        return self.losses(pool, defenders, defenders[0].damage, effect)

    def losses(
        self, pool: int, models: tuple[Model, ...], damage: tuple[str, ...], first: Critical | None
    ) -> Spread:
        key = (pool, models, damage, first)
        if key in self.known:
            return self.known[key]
        total: Spread = defaultdict(float)
        targets = list(self.targets(models, damage, first)) if pool > 0 else []
        for armour, toughness, survivors, hurt in targets:
            needed = stamina(toughness, first)
            dice = self.attack.defence_dice(armour, first)
            for shields, chance in enumerate(binomial(dice, self.shield)):
                left = pool - shields - needed
                if left < 0:
                    total[0] += chance / len(targets)
                else:
                    _add(total, self.losses(left, survivors, hurt, None), chance / len(targets), 1)
        self.known[key] = total or {0: 1.0}
        return self.known[key]

    def targets(
        self, models: tuple[Model, ...], damage: tuple[str, ...], first: Critical | None
    ) -> Iterator[tuple[int, int, tuple[Model, ...], tuple[str, ...]]]:
        """The equally likely next targets: Armour, Stamina, and what is left if they fall."""
        if not models:
            return
        model = target_model(self.game, self.attack, models, first)
        profile = self.game.profile(model)
        if not profile.locations:
            yield profile.armour, profile.stamina, tuple(m for m in models if m is not model), ()
        elif len(damage) < profile.falls_at:
            whole = [location for location in profile.locations if location.id not in damage]
            for location in [weakest(profile, damage)] if self.attack.boost.aimed else whole:
                armour = location_armour(profile, damage, location)
                yield armour, location.stamina, models, tuple(sorted((*damage, location.id)))


@lru_cache(maxsize=512)
def _rolls(
    dice: int, redone: frozenset[Face], counts_criticals: bool, counts_misses: bool
) -> tuple[tuple[_Roll, float], ...]:
    """Attack Rolls after their re-rolls, told apart only as far as the effects need."""
    die: dict[tuple[int, int, int], float] = defaultdict(float)
    for first in DIE:
        for second in DIE:
            face = second if first in redone else first
            fresh_miss = counts_misses and face in MISSES and first not in redone
            die[int(face is Face.CRITICAL), hits([face]), int(fresh_miss)] += 1 / len(DIE) ** 2
    rolls = {(0, 0, 0): 1.0}
    for _ in range(dice):
        grown: dict[tuple[int, int, int], float] = defaultdict(float)
        for (criticals, scored, misses), chance in rolls.items():
            for (critical, hit, miss), odds in die.items():
                count = criticals + critical if counts_criticals else max(criticals, critical)
                grown[count, scored + hit, misses + miss] += chance * odds
        rolls = grown
    return tuple((_Roll(*key, dice), chance) for key, chance in rolls.items())


def _add(total: Spread, part: Spread, weight: float, shift: int = 0) -> None:
    for count, chance in part.items():
        total[count + shift] += weight * chance


def _mean(spread: Spread) -> float:
    return sum(count * chance for count, chance in spread.items())
