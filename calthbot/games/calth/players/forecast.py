"""Exact odds for an attack, with the defender following the default standing orders.

The result counts casualties or, against a model with locations, locations damaged.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, pairwise, product, repeat
from operator import mul

from calthbot.dice.faces import DIE, MISSES, Face, Faces, hits
from calthbot.dice.odds import binomial, chance_of
from ..rules.armoury import Critical, Location, Profile
from ..rules.attack import rerollable
from ..rules.declare import critical_offers
from ..rules.game import Game
from ..rules.position import Model
from ..rules.strike import NO_EFFECT, Arm, Attack, added_dice, location_armour, stamina
from ..rules.terms import HITS_TO_BREACH
from .worth import is_vital, target_model

Spread = dict[int, float]
"""The chance of each number of losses."""

_Costs = dict[tuple[int, int], float]
"""The chance of each total of Defence dice and of Stamina."""

_NEGLIGIBLE, _PLACES = 1e-18, 14
"""Smaller chances, and later decimal places, are lost in a float's rounding."""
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
    effects = _safe_effects(game, attack) if effects is None else effects
    defenders = tuple((m.profile, m.gear, m.damage, is_vital(game, m)) for m in attack.defenders)
    key = game.content, attack.dice, attack.cover, attack.boost, defenders, tuple(effects)
    if (known := _known.get(key)) is None:
        if len(_known) >= _MOST_KNOWN:
            _known.clear()
        known = _known[key] = _as_forecast(attack, _outcomes(game, attack, effects))
    return known


def damage_pools(game: Game, attack: Attack) -> list[tuple[Critical, Spread]]:
    """For each Critical Effect, the chance that it is the one used and leaves each size of pool."""
    outcomes = _outcomes(game, attack, _safe_effects(game, attack))
    return [(outcome.effect, outcome.pools()) for outcome in outcomes]


def _safe_effects(game: Game, attack: Attack) -> list[Critical]:
    arms = [arm for arm in critical_offers(game, attack) if is_safe(game, arm)]
    return [arm.gear.critical for arm in arms if arm.gear.critical]


def _outcomes(game: Game, attack: Attack, effects: Sequence[Critical]) -> list["_Outcome"]:
    plain, *offered = (_Outcome(game, attack, effect) for effect in (NO_EFFECT, *effects))
    counts_criticals = any(effect.dice_per_critical for effect in effects)
    most_misses = max((effect.rerolls for effect in effects), default=0)
    for roll, chance in _rolls(attack.dice, _rerolled(attack), counts_criticals, most_misses):
        usable = offered if offered and (roll.criticals or attack.boost.sure_critical) else [plain]
        best = max(usable, key=lambda one: one.mean(roll)) if len(usable) > 1 else usable[0]
        best.add(roll, chance)
    return [plain, *offered]


def forecast_roll(
    game: Game, attack: Attack, faces: Faces, fresh: Faces, effect: Critical
) -> Forecast:
    """After the roll, if this Critical Effect is triggered."""
    misses = sum(face in MISSES for face in fresh)
    outcome = _Outcome(game, attack, effect)
    outcome.add(_Roll(faces.count(Face.CRITICAL), hits(faces), misses, len(faces)), 1)
    return _as_forecast(attack, [outcome])


def is_safe(game: Game, arm: Arm) -> bool:
    """No standing order risks plasma on a model whose death loses the game."""
    return not (arm.gear.critical and arm.gear.critical.overheats_on and is_vital(game, arm.model))


def mishap_chance(
    effect: Critical, criticals: int = 0, rerolled: int = 0, attack: Attack | None = None
) -> float:
    """The chance that plasma overheats, or that re-rolling takes it or the cannon to its limit.

    Given the `attack`, plasma's added dice take its re-rolls.
    """
    critical = chance_of(Face.CRITICAL)
    if effect.overheats_on and not rerolled:
        critical *= 1 + (_rerolled(attack) if attack else 0)
        return sum(binomial(effect.dice, critical)[effect.overheats_on :])
    limit = effect.overheats_on or effect.breaks_on
    return sum(binomial(rerolled, critical)[max(0, limit - criticals) :])


def wreck_chance(effect: Critical, criticals: int, misses: int) -> float:
    """For a cannon that re-rolls its misses until every die hits."""
    critical = chance_of(Face.CRITICAL) / _HIT
    return sum(binomial(misses, critical)[max(0, effect.breaks_on - criticals) :])


def weakest(profile: Profile, damage: tuple[str, ...]) -> Location:
    whole = [location for location in profile.locations if location.id not in damage]
    return min(whole, key=lambda at: at.stamina + _SHIELD * location_armour(profile, damage, at))


class _Outcome:
    """The Attack Rolls on which one Critical Effect is triggered, and the losses that follow."""

    def __init__(self, game: Game, attack: Attack, effect: Critical) -> None:
        self._attack, self.effect = attack, effect
        self._tolls = _tolls(game, attack, effect)
        self._means = [sum(chances) for chances in zip(*self._tolls, strict=True)] or [0.0]
        self._rerolled = _rerolled(attack)
        self._known: dict[tuple[int, int, int], float] = {}
        self._rolls: dict[tuple[int, int, int], float] = defaultdict(float)

    def add(self, roll: _Roll, chance: float) -> None:
        self._rolls[self._dice(roll)] += chance

    def mean(self, roll: _Roll) -> float:
        scored, added, misses = key = self._dice(roll)
        if key not in self._known:
            means = chain(self._means[scored:], repeat(self._means[-1]))
            self._known[key] = round(sum(map(mul, self._more(added, misses), means)), _PLACES)
        return self._known[key]

    def pools(self) -> Spread:
        pools: Spread = defaultdict(float)
        for (scored, added, misses), chance in self._rolls.items():
            for pool, odds in enumerate(self._more(added, misses), scored):
                pools[min(pool, len(self._means) - 1)] += chance * odds
        return pools

    def losses(self) -> Iterator[tuple[int, float]]:
        for pool, chance in self.pools().items():
            at_least = [1.0, *(toll[pool] for toll in self._tolls), 0.0]
            for count, (this_many, more_still) in enumerate(pairwise(at_least)):
                if this_many > more_still:
                    yield count, chance * (this_many - more_still)

    def _dice(self, roll: _Roll) -> tuple[int, int, int]:
        """The Hits so far, the dice to add, and the misses that the effect re-rolls."""
        effect, enough = self.effect, len(self._means) - 1
        added = added_dice(effect, roll.criticals, len(self._attack.defenders))
        if effect.rerolls_at_will:
            # The assault cannon is taken to re-roll until every die hits.
            return roll.dice + added, 0, 0
        if roll.hits >= enough:
            return enough, 0, 0
        return roll.hits, added, min(effect.rerolls, roll.fresh_misses)

    def _more(self, added: int, misses: int) -> Sequence[float]:
        return _more_hits(added, self._rerolled, misses, self.effect.rerolls)


def _as_forecast(attack: Attack, outcomes: Sequence[_Outcome]) -> Forecast:
    spread: Spread = defaultdict(float)
    for outcome in outcomes:
        for count, chance in outcome.losses():
            spread[count] += chance
    most = max(len(attack.defenders), *spread, 1)
    return Forecast(tuple(spread.get(count, 0.0) for count in range(most + 1)))


def shield_chance(attack: Attack) -> float:
    return 1 - (1 - _SHIELD) ** 2 if attack.boost.reroll_defence else _SHIELD


def _tolls(game: Game, attack: Attack, effect: Critical) -> list[list[float]]:
    """For the first loss, the second and so on: its chance from each size of damage pool.

    The pool pays for a loss if it covers every Shield rolled and all the Stamina so far. The last
    size stands for any larger.
    """
    if not attack.defenders:
        return [[0.0] * HITS_TO_BREACH + [1.0]]
    shield, steps = shield_chance(attack), list(_costs(game, attack, effect))
    most = max((dice + toughness for step in steps for dice, toughness in step), default=0)
    tolls = []
    for step in steps:
        exactly = [0.0] * (most + 1)
        for (dice, toughness), chance in step.items():
            for cost, odds in enumerate(binomial(dice, shield), toughness):
                exactly[cost] += chance * odds
        tolls.append([round(chance, _PLACES) for chance in accumulate(exactly)])
    return tolls


def _costs(game: Game, attack: Attack, effect: Critical) -> Iterator[_Costs]:
    """For each loss in turn, the Defence dice and Stamina that stand before it."""
    first: Critical | None = effect
    paths: dict[tuple[tuple[Model, ...], tuple[str, ...]], _Costs]
    paths = {(attack.defenders, attack.defenders[0].damage): {(0, 0): 1.0}}
    while True:
        further: dict[tuple[tuple[Model, ...], tuple[str, ...]], _Costs] = {}
        step: _Costs = defaultdict(float)
        for (models, damage), costs in paths.items():
            targets = list(next_targets(game, attack, models, damage, first))
            for armour, toughness, survivors, hurt in targets:
                dice, needed = attack.defence_dice(armour, first), stamina(toughness, first)
                after = further.setdefault((survivors, hurt), defaultdict(float))
                for (rolled, paid), chance in costs.items():
                    after[rolled + dice, paid + needed] += chance / len(targets)
                    step[rolled + dice, paid + needed] += chance / len(targets)
        if not further:
            return
        yield step
        paths, first = further, None


def next_targets(
    game: Game,
    attack: Attack,
    models: tuple[Model, ...],
    damage: tuple[str, ...],
    first: Critical | None,
) -> Iterator[tuple[int, int, tuple[Model, ...], tuple[str, ...]]]:
    """The equally likely next targets: Armour, Stamina, and what is left if they fall."""
    if not models:
        return
    model = target_model(game, attack, models, first)
    profile = game.profile(model)
    if not profile.locations:
        yield profile.armour, profile.stamina, tuple(m for m in models if m is not model), ()
    elif len(damage) < profile.falls_at:
        whole = [location for location in profile.locations if location.id not in damage]
        for location in [weakest(profile, damage)] if attack.boost.aimed else whole:
            armour = location_armour(profile, damage, location)
            yield armour, location.stamina, models, tuple(sorted((*damage, location.id)))


def _rerolled(attack: Attack) -> float:
    """The chance that one of the attack's dice is a miss that may be re-rolled."""
    redone = rerollable(attack.boost) & MISSES
    return sum(face in redone for face in DIE) / len(DIE)


def _after_rerolls(rerolled: float) -> tuple[float, float]:
    """The chance that a die ends as a Hit, and that one which does not was never re-rolled."""
    hit = _HIT * (1 + rerolled)
    return hit, (1 - _HIT - rerolled) / (1 - hit)


@lru_cache(maxsize=2048)
def _more_hits(added: int, rerolled: float, misses: int, rerolls: int) -> Sequence[float]:
    """The chance of each number of Hits that a Critical Effect adds.

    Those of its `rerolls` that the first roll's `misses` leave go to the added dice.
    """
    hit, fresh = _after_rerolls(rerolled)
    chances = [0.0] * (added + rerolls + 1)
    for scored, chance in enumerate(binomial(added, hit)):
        for total, odds in enumerate(_second_tries(added - scored, fresh, misses, rerolls), scored):
            chances[total] += chance * odds
    return chances


@lru_cache(maxsize=2048)
def _second_tries(failed: int, fresh: float, misses: int, rerolls: int) -> Sequence[float]:
    """The chance of each number of Hits from re-rolling `misses`, and any `failed` added dice."""
    chances = [0.0] * (rerolls + 1)
    for more, chance in _up_to(rerolls - misses, binomial(failed, fresh)):
        for scored, odds in enumerate(binomial(misses + more, _HIT)):
            chances[scored] += chance * odds
    return chances


@lru_cache(maxsize=128)
def _rolls(
    dice: int, rerolled: float, counts_criticals: bool, most_misses: int
) -> tuple[tuple[_Roll, float], ...]:
    """Attack Rolls after their re-rolls, told apart only as far as the effects need."""
    (hit, fresh), critical = _after_rerolls(rerolled), chance_of(Face.CRITICAL) / _HIT
    rolls = []
    for scored, chance in enumerate(binomial(dice, hit)):
        by_misses = _up_to(most_misses, binomial(dice - scored, fresh))
        by_criticals = _up_to(dice if counts_criticals else 1, binomial(scored, critical))
        for (criticals, odds), (misses, share) in product(by_criticals, by_misses):
            if chance * odds * share > _NEGLIGIBLE:
                rolls.append((_Roll(criticals, scored, misses, dice), chance * odds * share))
    return tuple(rolls)


def _up_to(most: int, chances: Sequence[float]) -> list[tuple[int, float]]:
    """Each count with its chance, where `most` stands for any larger."""
    return [*enumerate(chances[:most]), (most, sum(chances[most:]))]
