"""Who is in the game, what they are called, and the figures that they use."""

from dataclasses import replace
from itertools import count

from calthbot.core.scribe import Foul, Scribe
from ...rules import dice as shared
from ...rules.figures import Column, Faction, Fighter, Figures, Trait, Weapon
from .game import ABADDON, BLIP, REGULATOR, TOTEM, Game, Who


def name(figures: Figures, who: Who) -> str:
    plain = figures.fighters[who.kind].name
    numbered = who.number > 1 or (who.number and (who.numbered or who.kind in (REGULATOR, BLIP)))
    return f"{plain} {who.number}" if numbered else plain


def is_individual(figures: Figures, who: Who) -> bool:
    """Whether it is one particular thing, and not any one of its kind."""
    many = Trait.MANY in figures.fighters[who.kind].traits
    return not many or who.numbered or who.number > 1


def next_living(game: Game, who: Who) -> Who:
    """The next number of its kind that has not been slain."""
    dead = game.slain.get(who.kind, ())
    return Who(who.kind, next(n for n in count(who.number + 1) if n not in dead))


def absence(game: Game, figures: Figures, who: Who) -> str:
    """Why this is not on the board, if it is not."""
    fighter, mission = figures.fighters[who.kind], figures.mission
    if game.hive and fighter.faction is Faction.CHAOS:
        return f"{fighter.name} fights in Chaos battles, and not in this mission."
    if who.kind in (REGULATOR, TOTEM) and not game.hive:
        return f"A Chaos battle has no {fighter.name}."
    if who.kind == ABADDON and game.warband and not game.warband.abaddon:
        return "Abaddon is not in this battle. He is chosen in `/hulk new`."
    if Trait.NAMED in fighter.traits and who.number > 1:
        return f"There is only one {fighter.name}."
    if who.kind in game.fallen:
        return f"{fighter.name} has been slain."
    if who.number in game.slain.get(who.kind, ()) and is_individual(figures, who):
        other = name(figures, next_living(game, who))
        return f"{name(figures, who)} has been slain. If this is another, number it: `{other}`."
    if who.kind == BLIP and game.hive and who.number not in game.hive.blips.hidden:
        missing = f"Blip {who.number} is not on the board. " if who.number else ""
        return f"{missing}Name each blip by the number on its marker, such as `Blip 2, Blip 5`."
    if who.kind == REGULATOR and game.hive:
        if not 1 <= who.number <= mission.regulators:
            return f"The Plasma Regulators are numbered 1 to {mission.regulators}. Say which."
        if game.hive.regulators[who.number - 1] >= mission.regulator_damage:
            return f"{name(figures, who)} is already destroyed."
    return ""


def present(game: Game, figures: Figures, who: Who) -> Fighter:
    if why := absence(game, figures, who):
        raise Foul(why)
    return profile(game, figures, who.kind)


def actor(game: Game, figures: Figures, who: Who) -> Fighter:
    fighter = present(game, figures, who)
    if fighter.faction is Faction.FEATURE:
        raise Foul(f"The {fighter.name} is not a model.")
    if Trait.DORMANT in fighter.traits and game.hive and not game.hive.awake:
        raise Foul(
            f"The {fighter.name} is not active until Marines enter a Regulator or communication "
            "room. `/hulk mission` records that."
        )
    return fighter


def opponent(game: Game, figures: Figures, who: Who, target: Who) -> Fighter:
    fighter = present(game, figures, target)
    if who == target and is_individual(figures, who) and is_individual(figures, target):
        raise Foul(f"{name(figures, who)} cannot be its own target.")
    by_marine = figures.fighters[who.kind].faction is Faction.MARINES
    if target.kind in (REGULATOR, TOTEM) and not by_marine:
        raise Foul(f"Only a Marine can damage the {fighter.name}.")
    return fighter


def profile(game: Game, figures: Figures, kind: str) -> Fighter:
    fighter = shared.fighter_in(figures, kind, bool(game.warband))
    if kind not in game.book:
        return fighter
    dice, bonus = game.book[kind]
    front = replace(fighter.front, dice=dice, bonus=bonus)
    return replace(fighter, front=front, stand_in=False)


def weapon(game: Game, figures: Figures, id: str) -> Weapon:
    """As this game fires it: only in a Chaos battle has it `chaos` scores."""
    gun = shared.weapon_in(figures, id, bool(game.warband))
    if id not in game.book:
        return gun
    dice, needs = game.book[id]
    chaos = {c: n if c in (Column.DOOR, Column.BULKHEAD) else needs for c, n in gun.chaos.items()}
    return replace(gun, dice=dice, needs=needs, stand_in=False, chaos=chaos)


def score_to_kill(figures: Figures, gun: Weapon, target: Who) -> int | None:
    """None if the weapon cannot harm it."""
    return shared.score_to_kill(gun, figures.fighters[target.kind])


def amendable(figures: Figures) -> dict[str, str]:
    """The weapons and fighters whose dice the sources do not print, with their names."""
    return {id: w.name for id, w in figures.weapons.items() if w.house("dice")} | {
        id: f.name for id, f in figures.fighters.items() if f.house("front") and f.moves
    }


def amend(game: Game, figures: Figures, scribe: Scribe, id: str, dice: int, number: int) -> Game:
    """`number` is a weapon's score to hit, or a fighter's bonus to the front."""
    if id not in amendable(figures):
        raise Foul("Only a house figure can be replaced, and that one is printed.")
    if id in figures.weapons and not 1 <= number <= 6:
        raise Foul(f"A score to hit is from 1 to 6, and not {number}.")
    reads = f", hitting on {number}+" if id in figures.weapons else f"{number:+} in close assault"
    scribe.say(f"📖 From your book: **{amendable(figures)[id]}** rolls {dice}D6{reads}.")
    return replace(game, book=game.book | {id: (dice, number)})


def admit_stand_ins(scribe: Scribe, *used: Weapon | Fighter) -> None:
    if names := " and ".join(dict.fromkeys(one.name for one in used if one.stand_in)):
        scribe.say(f"-# Stand-in figures for {names}: `/hulk book` takes your book's.")
