"""The attack sequence: attacks, hit, wound, save and damage."""

from dataclasses import dataclass
from enum import Enum, auto

from calthbot.core.scribe import Foul, Scribe
from calthbot.core.words import count
from .amounts import Amount, handful
from .book import Core

MOST_ATTACKS, MOST_DAMAGE, MOST_WOUNDS = 240, 24, 600
"""These keep the exact odds to a second or two."""
NO_SAVE = 7


class Reroll(Enum):
    NONE = auto()
    ONES = auto()
    FAILURES = auto()


@dataclass(frozen=True, slots=True)
class Weapon:
    attacks: Amount
    skill: int
    """1 hits automatically."""
    strength: int
    ap: int = 0
    """Its sign is ignored."""
    damage: Amount = Amount(1)
    number: int = 1
    rapid_fire: bool = False
    """It is a Rapid Fire weapon within half range."""
    blast: bool = False
    overwatch: bool = False
    hit_modifier: int = 0
    wound_modifier: int = 0
    reroll_hits: Reroll = Reroll.NONE
    reroll_wounds: Reroll = Reroll.NONE
    sixes_wound: bool = False
    """An unmodified 6 to hit wounds automatically."""
    sixes_mortal: bool = False
    """An unmodified 6 to wound adds a mortal wound."""
    mortals: Amount = Amount(0)
    overwatch_on: int = 6
    """The unmodified roll that hits in Overwatch."""


@dataclass(frozen=True, slots=True)
class Target:
    toughness: int
    save: int
    invulnerable: int = NO_SAVE
    wounds: int = 1
    models: int | None = None
    hurt: int = 0
    """Wounds already lost by the first model."""
    light_cover: bool = False
    dense_cover: bool = False
    save_modifier: int = 0
    ignore: int = NO_SAVE
    """The roll that stops each lost wound."""
    aircraft: bool = False

    @property
    def pool(self) -> int:
        return self.wounds * (self.models or MOST_WOUNDS // self.wounds)

    def damaged(self, lost: int, damage: int) -> int:
        """The wounds lost by the unit after one more attack. Excess damage is wasted."""
        return min(lost + damage, (lost // self.wounds + 1) * self.wounds, self.pool)

    def mortally_wounded(self, lost: int, wounds: int) -> int:
        return min(lost + wounds, self.pool)


@dataclass(frozen=True, slots=True)
class Needs:
    """The lowest unmodified die that succeeds at each step."""

    hit: int
    wound: int
    save: int
    invulnerable: bool


def check(weapon: Weapon, target: Target) -> None:
    attacks = weapon.attacks.most * weapon.number * (1 + weapon.rapid_fire)
    if attacks > MOST_ATTACKS:
        raise Foul(f"That could be more than {MOST_ATTACKS} attacks. Split it into batches.")
    if not weapon.attacks.most and not weapon.mortals.most:
        raise Foul("That makes no attacks and no mortal wounds.")
    if not 0 < weapon.damage.most <= MOST_DAMAGE:
        raise Foul(f"Damage must be from 1 to {MOST_DAMAGE}.")
    if weapon.mortals.most > MOST_DAMAGE:
        raise Foul(f"Mortal wounds must come to {MOST_DAMAGE} at most.")
    if weapon.blast and target.models is None:
        raise Foul("Blast depends on the size of the target unit. Give `models`.")
    if weapon.blast and weapon.rapid_fire:
        raise Foul("Choose Blast or Rapid Fire, not both.")
    if target.hurt >= target.wounds:
        raise Foul(f"A model with {count(target.wounds, 'wound')} that has lost them is dead.")
    if target.pool > MOST_WOUNDS:
        raise Foul(f"The target unit can have {MOST_WOUNDS} wounds in all, at most.")
    worst = attacks * (min(weapon.damage.most, target.wounds) + weapon.sixes_mortal)
    if target.models is None and target.hurt + worst + weapon.mortals.most > target.pool:
        raise Foul("For an attack this heavy I need the size of the target unit. Give `models`.")


def attacks_made(core: Core, weapon: Weapon, target: Target, rolled: int) -> int:
    """By one weapon, whose Attacks came to `rolled`."""
    models = (target.models or 0) if weapon.blast and weapon.attacks.dice else 0
    if models >= core.blast_horde.value:
        return weapon.attacks.most
    if models >= core.blast_models.value:
        return max(rolled, core.blast_minimum.value)
    return rolled * (core.rapid_fire.value if weapon.rapid_fire else 1)


def needs(core: Core, weapon: Weapon, target: Target) -> Needs:
    def capped(need: int, modifier: int) -> int:
        cap = core.modifier_cap.value
        return min(6, max(2, need - max(-cap, min(cap, modifier))))

    too_big = target.wounds >= core.too_big_for_dense_cover.value
    obscured = target.dense_cover and not (too_big or target.aircraft)
    hit = capped(weapon.skill, weapon.hit_modifier + obscured * core.dense_cover.value)
    s, t = weapon.strength, target.toughness
    row = [s >= 2 * t, s > t, s == t, 2 * s > t, True].index(True)
    bonus = target.light_cover * core.light_cover.value + target.save_modifier
    armour = min(NO_SAVE, max(2, target.save + abs(weapon.ap) - bonus))
    return Needs(
        1 if weapon.skill == 1 else weapon.overwatch_on if weapon.overwatch else hit,
        capped(core.wound_rolls.values[row], weapon.wound_modifier),
        min(armour, target.invulnerable),
        target.invulnerable < armour,
    )


def rerolls(reroll: Reroll, need: int, die: int) -> bool:
    return die < {Reroll.NONE: 1, Reroll.ONES: 2, Reroll.FAILURES: need}[reroll]


def summary(weapon: Weapon, target: Target) -> str:
    number = f"{weapon.number} × " if weapon.number > 1 else ""
    gun = [
        f"{number}{weapon.attacks} attack{'s' * (weapon.attacks.most != 1)}",
        f"S{weapon.strength} AP{-abs(weapon.ap)} Damage {weapon.damage}",
        "Rapid Fire" * weapon.rapid_fire,
        "Blast" * weapon.blast,
        f"Overwatch on {weapon.overwatch_on}+" * weapon.overwatch,
    ]
    unit = [
        count(target.models, "model") if target.models else "",
        f"T{target.toughness} W{target.wounds} Sv{target.save}+",
        f"{target.invulnerable}+ invulnerable" * (target.invulnerable < NO_SAVE),
        "Aircraft" * target.aircraft,
        "light cover" * target.light_cover,
        "dense cover" * target.dense_cover,
    ]
    line = f"**{', '.join(filter(None, gun))}** against **{', '.join(filter(None, unit))}**"
    extras = ", ".join(filter(None, _extras(weapon, target)))
    return f"{line}\nWith {extras}." if extras else line


def _extras(weapon: Weapon, target: Target) -> list[str]:
    """Whatever else was given that changes the result."""
    again = {"hit": weapon.reroll_hits, "wound": weapon.reroll_wounds}
    modifiers = {
        "hit": weapon.hit_modifier,
        "wound": weapon.wound_modifier,
        "armour saves": target.save_modifier,
    }
    return [
        *(f"{by:+} to {roll}" for roll, by in modifiers.items() if by),
        *(f"re-rolls of 1s to {roll}" for roll, which in again.items() if which is Reroll.ONES),
        *(
            f"re-rolls of failed {roll}s"
            for roll, which in again.items()
            if which is Reroll.FAILURES
        ),
        "6s to hit wounding automatically" * weapon.sixes_wound,
        "a mortal wound on 6s to wound" * weapon.sixes_mortal,
        f"{weapon.mortals} mortal wound{'s' * (weapon.mortals.most != 1)} besides"
        * bool(weapon.mortals.most),
        "damage of at least 1" * (weapon.damage.plus < 0),
        f"lost wounds ignored on {target.ignore}+" * (target.ignore < NO_SAVE),
        f"{count(target.hurt, 'wound')} already lost" * bool(target.hurt),
    ]


def attack(core: Core, weapon: Weapon, target: Target, scribe: Scribe) -> int:
    """Gives the wounds that the unit has lost, counting any it had lost before."""
    check(weapon, target)
    need = needs(core, weapon, target)
    scribe.say(f"⚔️ {summary(weapon, target)}")
    hits, automatic = _hit(weapon, need, _attacks(core, weapon, target, scribe), scribe)
    wounds = [False] * automatic + _wound(weapon, need, hits, scribe)
    damage = _damage(weapon, _save(need, len(wounds), scribe), scribe)
    mortals = weapon.mortals.roll(scribe)
    if all_mortals := mortals + sum(wounds):
        rolled = f" ({weapon.mortals} rolled {mortals})" if weapon.mortals.dice else ""
        scribe.say(f"Mortal wounds: **{all_mortals}**{rolled}")
    ignoring: list[int] = []

    def felt(points: int) -> int:
        if target.ignore == NO_SAVE:
            return points
        ignoring.extend(dice := scribe.dice(points))
        return sum(die < target.ignore for die in dice)

    lost = target.hurt
    for points, mortal in zip(damage, wounds, strict=True):
        lost = target.mortally_wounded(target.damaged(lost, felt(points)), felt(int(mortal)))
    lost = target.mortally_wounded(lost, felt(mortals))
    if ignoring:
        ignored = sum(die >= target.ignore for die in ignoring)
        scribe.say(f"Ignore on {target.ignore}+: {handful(ignoring)} → **{ignored}** ignored")
    scribe.say(_outcome(target, lost))
    return lost


def _attacks(core: Core, weapon: Weapon, target: Target, scribe: Scribe) -> int:
    fewest = attacks_made(core, weapon, target, weapon.attacks.least)
    if fewest == attacks_made(core, weapon, target, weapon.attacks.most):
        if weapon.blast or weapon.rapid_fire:
            scribe.say(f"Attacks: **{fewest * weapon.number}**")
        return fewest * weapon.number
    rolled, told = weapon.attacks.rolls(scribe, weapon.number)
    total = sum(attacks_made(core, weapon, target, one) for one in rolled)
    scribe.say(f"Attacks: {told} → **{total}**")
    return total


def _hit(weapon: Weapon, need: Needs, attacks: int, scribe: Scribe) -> tuple[int, int]:
    """The hits that roll to wound, and those that wound automatically."""
    if not attacks:
        return 0, 0
    if need.hit == 1:
        scribe.say(f"Hit automatically: **{attacks}**")
        return attacks, 0
    dice, told = _throw(attacks, need.hit, weapon.reroll_hits, scribe)
    hits, sixes = sum(die >= need.hit for die in dice), dice.count(6) * weapon.sixes_wound
    aside = f", {sixes} wounding automatically" if sixes else ""
    scribe.say(f"Hit on {need.hit}+: {told} → **{hits}**{aside}")
    return hits - sixes, sixes


def _wound(weapon: Weapon, need: Needs, hits: int, scribe: Scribe) -> list[bool]:
    """For each wound, whether a mortal wound comes with it."""
    if not hits:
        return []
    dice, told = _throw(hits, need.wound, weapon.reroll_wounds, scribe)
    wounds = [die == 6 and weapon.sixes_mortal for die in dice if die >= need.wound]
    scribe.say(f"Wound on {need.wound}+: {told} → **{len(wounds)}**")
    return wounds


def _save(need: Needs, wounds: int, scribe: Scribe) -> list[bool]:
    """For each wound, whether it gets through."""
    if not wounds:
        return []
    if need.save == NO_SAVE:
        scribe.say("No save is possible.")
        return [True] * wounds
    dice = scribe.dice(wounds)
    failed = [die < need.save for die in dice]
    kind = "Invulnerable save" if need.invulnerable else "Save"
    scribe.say(f"{kind} on {need.save}+: {handful(dice)} → **{sum(failed)}** failed")
    return failed


def _damage(weapon: Weapon, failed: list[bool], scribe: Scribe) -> list[int]:
    damage, told = weapon.damage.rolls(scribe, sum(failed))
    if weapon.damage.dice and damage:
        scribe.say(f"Damage: {told} → **{sum(damage)}**")
    return [damage.pop(0) if through else 0 for through in failed]


def _throw(number: int, need: int, reroll: Reroll, scribe: Scribe) -> tuple[list[int], str]:
    first = scribe.dice(number)
    kept = [die for die in first if not rerolls(reroll, need, die)]
    again = scribe.dice(number - len(kept))
    return kept + again, handful(first) + (f", re-rolls {handful(again)}" if again else "")


def _outcome(target: Target, lost: int) -> str:
    slain, over = divmod(lost, target.wounds)
    if lost == target.hurt:
        return "🛡️ **No damage.**"
    if slain == target.models:
        return "💀 **The unit is destroyed.**"
    left = f" One is left on {target.wounds - over} of {target.wounds} wounds." if over else ""
    return f"💥 **{count(slain, 'model') if slain else 'No models'} destroyed.**{left}"
