"""What the dice mean, on the board and on a real table. Nothing here rolls them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self, TypeVar

from .figures import Blows, Column, Faction, Fighter, Figures, Rules, Trait, Weapon

PARRY, TOUGH, GUARD = "Parry", "Tough", "Guard"
FLAMER, DIGITAL_WEAPON, FREE_SHOT = "heavy-flamer", "digital-weapon", "talon-on-a-draw"
SUMMONS = "summons"
ENDLESS = frozenset({Trait.DREADNOUGHT, Trait.OBLITERATOR})
"""These never run out of ammunition."""


def fighter_in(figures: Figures, kind: str, chaos: bool) -> Fighter:
    fighter = figures.fighters[kind]
    if chaos and fighter.chaos_front:
        return replace(fighter, front=fighter.chaos_front, stand_in=False)
    return fighter


def weapon_in(figures: Figures, id: str, chaos: bool) -> Weapon:
    """Only in a Chaos battle has it `chaos` scores."""
    gun = figures.weapons[id]
    if not chaos:
        return replace(gun, chaos={}) if gun.chaos else gun
    return replace(gun, range=gun.chaos_range, stand_in=False) if gun.chaos_range else gun


# Shooting


def score_to_kill(gun: Weapon, target: Fighter) -> int | None:
    """None if the weapon cannot harm it."""
    column = target.column
    if gun.chaos:
        return gun.chaos.get(column)
    immune = column is Column.BULKHEAD or (column is Column.DOOR and gun.flame)
    return None if immune else gun.needs


def sustained_bonus(rules: Rules, misses: int, chaos: bool) -> int:
    return rules.sustained * min(misses, rules.most_sustained if chaos else 1)


def shots_left(gun: Weapon, owner: Fighter, fired: int) -> int | None:
    """None if it never runs out."""
    return None if gun.ammo is None or ENDLESS.intersection(owner.traits) else gun.ammo - fired


def jam_stops(gun: Weapon, owner: Fighter) -> bool:
    """A jam stops the gun that has it, but all of a Dreadnought's."""
    return gun.jams or gun.overloads or Trait.DREADNOUGHT in owner.traits


def jam_lasts(owner: Fighter) -> bool:
    """Only a Dreadnought's jam, and a Hybrid's overload, outlast a turn."""
    return Trait.DREADNOUGHT in owner.traits or owner.faction is Faction.CULT


def save_score(target: Fighter, modifier: int | None, hive: bool) -> int | None:
    """Only the Hive has armour saves, and a `modifier` of None allows none. It may be above 6."""
    return target.save + modifier if hive and target.save and modifier is not None else None


def ward(rules: Rules, target: Fighter) -> int:
    """Added to the score to hit it."""
    return rules.abaddon_ward if Trait.DESPOILER in target.traits else 0


def hits_to_kill(rules: Rules, target: Fighter) -> int:
    return rules.hard_to_kill if Trait.HARD_TO_KILL in target.traits else 1


def is_double(dice: Sequence[int], gun: Weapon) -> bool:
    barrels = (dice[start : start + gun.dice] for start in range(0, len(dice), gun.dice))
    return any(len(set(barrel)) < len(barrel) for barrel in barrels)


def is_triple(dice: Sequence[int]) -> bool:
    return len(dice) > 2 and len(set(dice)) == 1


def jams(gun: Weapon, dice: Sequence[int]) -> bool:
    """On overwatch."""
    return gun.jams and is_double(dice, gun)


def bursts(gun: Weapon, dice: Sequence[int], reloaded: bool) -> bool:
    return reloaded and bool(gun.reload_ap) and is_triple(dice)


def highest_as(dice: Sequence[int], face: int) -> tuple[int, ...]:
    at = dice.index(max(dice))
    return (*dice[:at], face, *dice[at + 1 :])


# Close assault


class Angle(StrEnum):
    """Where an attack comes from, as its target stands."""

    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


@dataclass(frozen=True, slots=True)
class Hand:
    """One fighter's dice."""

    name: str
    dice: tuple[int, ...]
    bonus: int
    mighty: bool
    rerolls: tuple[str, ...]
    """The rules that can still make the other fighter re-roll their highest die."""

    @property
    def score(self) -> int:
        low = min(self.dice) if self.mighty and self.dice[1:] else 0
        return max(self.dice) + low + self.bonus

    def highest_as(self, face: int) -> Self:
        return replace(self, dice=highest_as(self.dice, face))


AnyHand = TypeVar("AnyHand", bound=Hand)


@dataclass(frozen=True, slots=True)
class Stance:
    """What a fighter is about to roll."""

    number: int
    bonus: int
    mighty: bool
    rerolls: tuple[str, ...]
    shielded: int = 0
    """Dice lost to a Storm Shield."""
    inspiration: int = 0
    """The part of `bonus` that a Chaplain gives."""

    def hand(self, dice: tuple[int, ...]) -> Hand:
        return Hand("", dice, self.bonus, self.mighty, self.rerolls)


@dataclass(frozen=True, slots=True)
class Reroll:
    rule: str
    by_defender: bool
    number: int
    """How many dice it takes."""
    helps: bool
    """It is more likely to help its owner than to harm them."""


def blows(fighter: Fighter, facing: Angle) -> Blows:
    """A bonus works to the front only, but a penalty all round."""
    if facing is Angle.FRONT or Trait.ALL_ROUND in fighter.traits:
        return fighter.front
    bare = Blows(fighter.front.dice, min(0, fighter.front.bonus))
    return (fighter.side if facing is Angle.SIDE else fighter.rear) or bare


def is_inspirable(fighter: Fighter) -> bool:
    return fighter.faction is Faction.MARINES and Trait.INSPIRATION not in fighter.traits


def stance(
    rules: Rules, own: Fighter, enemy: Fighter, angle: Angle, attacking: bool, inspired: bool
) -> Stance:
    """`angle` is the defender's."""
    faces, is_faced = attacking or angle is Angle.FRONT, not attacking or angle is Angle.FRONT
    profile = blows(own, Angle.FRONT if faces else angle)
    shield = rules.storm_shield if Trait.STORM_SHIELD in enemy.traits and is_faced else 0
    number = max(1, profile.dice - shield)
    inspiration = rules.inspiration if inspired and is_inspirable(own) and faces else 0
    tough = Trait.TOUGH in own.traits and not attacking
    return Stance(
        number,
        profile.bonus + inspiration,
        Trait.MIGHTY_BLOW in own.traits and faces,
        (PARRY,) * profile.parries + (TOUGH,) * tough,
        profile.dice - number,
        inspiration,
    )


def rerolls(attack: Hand, defence: Hand, guard: bool) -> list[Reroll]:
    """Those open to a fighter who is not winning, in the order that they are taken."""
    open_ = [
        Reroll(own.rerolls[0], own is defence, 1, _forcing_helps(own, enemy))
        for own, enemy in ((defence, attack), (attack, defence))
        if own.rerolls and own.score <= enemy.score
    ]
    if guard and defence.score <= attack.score:
        open_.append(Reroll(GUARD, True, len(defence.dice), _guard_helps(defence, attack)))
    return open_


def best_reroll(attack: Hand, defence: Hand, guard: bool) -> Reroll | None:
    return next((one for one in rerolls(attack, defence, guard) if one.helps), None)


def rerolled(
    attack: AnyHand, defence: AnyHand, guard: bool, reroll: Reroll, dice: Sequence[int]
) -> tuple[AnyHand, AnyHand, bool]:
    """Both hands afterwards, and whether Guard is still to come."""
    if reroll.rule == GUARD:
        # Guard comes after his Parry, so one that he has not used is lost.
        return attack, replace(defence, dice=tuple(dice), rerolls=()), False
    if reroll.by_defender:
        return attack.highest_as(dice[0]), replace(defence, rerolls=defence.rerolls[1:]), guard
    return replace(attack, rerolls=attack.rerolls[1:]), defence.highest_as(dice[0]), guard


class Verdict(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"
    BEATEN_OFF = "beaten-off"
    """The defender rolled higher, but faces elsewhere and cannot kill."""


def verdict(attack: Hand, defence: Hand, angle: Angle) -> Verdict:
    """For the attacker."""
    if attack.score == defence.score:
        return Verdict.DRAWN
    if attack.score > defence.score:
        return Verdict.WON
    return Verdict.LOST if angle is Angle.FRONT else Verdict.BEATEN_OFF


def _forcing_helps(own: Hand, enemy: Hand) -> bool:
    if own.score < enemy.score:
        return True
    scores = [enemy.highest_as(face).score for face in range(1, 7)]
    better, worse = sum(s < own.score for s in scores), sum(s > own.score for s in scores)
    # Two parries can break a pair of sixes, although the first gains nothing by itself.
    return better > worse or (not worse and len(own.rerolls) > 1)


def _guard_helps(own: Hand, enemy: Hand) -> bool:
    if own.score < enemy.score:
        return True
    high, number = max(own.dice), len(own.dice)
    better, worse = 1 - math.pow(high / 6, number), math.pow((high - 1) / 6, number)
    return better > worse
