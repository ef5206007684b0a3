"""Exact odds for the attack sequence, following the unit's lost wounds from attack to attack."""

from collections import defaultdict
from math import comb

from .amounts import Amount, Chances, added, mapped
from .attack import Reroll, Target, Weapon, attacks_made, check, needs, rerolls
from .book import Core


def wounds_lost(core: Core, weapon: Weapon, target: Target) -> Chances:
    """The chance of each total that `attack` can give."""
    check(weapon, target)
    one_weapon = mapped(weapon.attacks.chances(), lambda n: attacks_made(core, weapon, target, n))
    attacks = {0: 1.0}
    for _ in range(weapon.number):
        attacks = added(attacks, one_weapon)
    blows = _one_attack(core, weapon, target)
    steps = [_after(target, lost, blows) for lost in range(target.pool + 1)]
    now = {target.hurt: 1.0}
    total: Chances = defaultdict(float)
    for made in range(max(attacks) + 1):
        later: Chances = defaultdict(float)
        for lost, p in now.items():
            total[lost] += p * attacks.get(made, 0)
            for after, q in steps[lost].items():
                later[after] += p * q
        now = later
    final = mapped(added(total, _felt(target, weapon.mortals)), lambda n: min(n, target.pool))
    return {lost: p for lost, p in sorted(final.items()) if p}


def _one_attack(core: Core, weapon: Weapon, target: Target) -> dict[tuple[int, int], float]:
    """The chance of each pair of damage and mortal wounds, for an attack that wounds."""
    need = needs(core, weapon, target)
    hit, six = (1.0, 0.0) if need.hit == 1 else _success(need.hit, weapon.reroll_hits)
    automatic = six * weapon.sixes_wound
    wound, six = _success(need.wound, weapon.reroll_wounds)
    with_mortal = (hit - automatic) * six * weapon.sixes_mortal
    without = automatic + (hit - automatic) * wound - with_mortal
    unsaved = (need.save - 1) / 6
    damage = {points: p * unsaved for points, p in _felt(target, weapon.damage).items()}
    damage[0] = damage.get(0, 0) + 1 - unsaved
    blows: dict[tuple[int, int], float] = defaultdict(float)
    blows[0, 0] = 1 - with_mortal - without
    for points, p in damage.items():
        blows[points, 0] += without * p
        for mortal, q in _felt(target, Amount(1)).items():
            blows[points, mortal] += with_mortal * p * q
    return {blow: p for blow, p in blows.items() if p}


def _after(target: Target, lost: int, blows: dict[tuple[int, int], float]) -> Chances:
    result: Chances = defaultdict(float)
    for (damage, mortal), p in blows.items():
        result[target.mortally_wounded(target.damaged(lost, damage), mortal)] += p
    return result


def _success(need: int, reroll: Reroll) -> tuple[float, float]:
    """The chances of success and of a 6. A die that would succeed is never re-rolled."""
    face = (1 + sum(rerolls(reroll, need, die) for die in range(1, 7)) / 6) / 6
    return face * (7 - need), face


def _felt(target: Target, amount: Amount) -> Chances:
    stays = (target.ignore - 1) / 6
    result: Chances = defaultdict(float)
    for points, p in amount.chances().items():
        for felt in range(points + 1):
            result[felt] += p * comb(points, felt) * stays**felt * (1 - stays) ** (points - felt)
    return result
