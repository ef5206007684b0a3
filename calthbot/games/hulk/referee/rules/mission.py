"""Hive Gemn-Thios: its objectives, special reinforcements and victory."""

from dataclasses import replace
from typing import TypeVar

from calthbot.core.scribe import Foul, Scribe, shown
from calthbot.core.words import count
from ...rules.figures import Figures
from . import blips, roster, wounds
from .game import FOE, MARINES, TOTEM, Game, Hive, Room, Who

T = TypeVar("T")


def last_turn(hive: Hive, figures: Figures) -> int:
    mission = figures.mission
    destroyed = sum(damage >= mission.regulator_damage for damage in hive.regulators)
    return mission.turns + mission.extra_turns(destroyed)


def totem_strength(hive: Hive, figures: Figures) -> int:
    return figures.mission.weakened(figures.mission.totem_damage, len(hive.arrays))


def enter_communication_room(game: Game, figures: Figures, scribe: Scribe) -> Game:
    game = game.moving_on()
    if game.in_hive().awake:
        raise Foul("The core room is already seeded, so entering changes nothing.")
    scribe.say("🚪 Marines enter a communication room.")
    return _seed_core(game, figures, scribe)


def disrupt_array(game: Game, figures: Figures, scribe: Scribe, number: int) -> Game:
    game, mission = game.moving_on(), figures.mission
    if number in game.in_hive().arrays:
        raise Foul(f"Array {number} is already disrupted.")
    hive = replace(game.in_hive(), arrays=(*game.in_hive().arrays, number))
    scribe.say(
        f"📴 **Array {number} is disrupted** ({mission.array_ap} AP at the panel). "
        f"The Totem now falls at {totem_strength(hive, figures)} damage."
    )
    game = _check_totem(replace(game, hive=hive), figures, scribe)
    return game if game.winner is not None else _seed_core(game, figures, scribe)


def approach_regulator(game: Game, figures: Figures, scribe: Scribe, number: int) -> Game:
    game = game.moving_on()
    hive = game.in_hive()
    if (room := hive.rooms[number - 1]) is not Room.UNSEEN:
        raise Foul(f"Regulator room {number} is already {room}.")
    scribe.say(f"❓ A Marine is close to Regulator room {number}: put a marker on its platform.")
    return replace(game, hive=replace(hive, rooms=_put(hive.rooms, number, Room.MARKED)))


def enter_regulator_room(game: Game, figures: Figures, scribe: Scribe, number: int) -> Game:
    game = game.moving_on()
    hive = game.in_hive()
    if hive.rooms[number - 1] is Room.ENTERED:
        raise Foul(f"Regulator room {number} is already entered.")
    scribe.say(
        f"🚪 Marines enter Regulator room {number}. Place **{figures.mission.platform_hybrids} "
        "Platform Hybrids** with special or heavy weapons: Hard to Kill while they stay up there."
    )
    game = replace(game, hive=replace(hive, rooms=_put(hive.rooms, number, Room.ENTERED)))
    return _seed_core(game, figures, scribe)


def damage(
    game: Game, figures: Figures, scribe: Scribe, target: Who, points: int, beside: Who | None
) -> Game:
    """To the Totem or a Regulator. `beside` is an attacker who is known to be adjacent."""
    hive, mission = game.in_hive(), figures.mission
    if target.kind == TOTEM:
        strength = totem_strength(hive, figures)
        hive = replace(hive, totem=min(strength, hive.totem + points))
        scribe.say(f"The Totem has {hive.totem} of {strength} damage.")
        return _check_totem(replace(game, hive=hive), figures, scribe)
    name = roster.name(figures, target)
    total = min(mission.regulator_damage, hive.regulators[target.number - 1] + points)
    hive = replace(hive, regulators=_put(hive.regulators, target.number, total))
    game = replace(game, hive=hive)
    if total < mission.regulator_damage:
        scribe.say(f"{name} has {total} of {mission.regulator_damage} damage.")
        return game
    scribe.say(f"⚡ **{name} is destroyed.** The Marines have {last_turn(hive, figures)} turns.")
    die = scribe.die()
    roll = f"It explodes on {mission.explodes}+: {shown([die])}"
    if die < mission.explodes:
        scribe.say(f"{roll} no explosion.")
        return game
    scribe.say(f"{roll} 💥 **every adjacent model is hit.** Tap or `/hulk act` for each.")
    game = replace(game, blast=True)
    return caught_in_blast(game, figures, scribe, beside) if beside else game


def caught_in_blast(game: Game, figures: Figures, scribe: Scribe, who: Who) -> Game:
    if not game.blast:
        raise Foul("The blast is entered straight after a Regulator explodes.")
    if not roster.present(game, figures, who).moves:
        raise Foul("The blast hits only models.")
    scribe.say(f"💥 The blast hits **{roster.name(figures, who)}**.")
    return wounds.hit(game, figures, scribe, who, 1, figures.mission.blast_save)


def wipe_out(game: Game, figures: Figures, scribe: Scribe, squad: str) -> Game:
    game = game.moving_on()
    hive = game.in_hive()
    if squad in hive.wiped:
        raise Foul(f"Squad {squad} is already wiped out.")
    game = replace(game, hive=replace(hive, wiped=(*hive.wiped, squad)))
    draws = count(blips.per_turn(game, figures), "blip")
    scribe.say(f"☠️ **Squad {squad} is wiped out.** The Cult now draws {draws} a turn.")
    if len(game.in_hive().wiped) == len(figures.mission.squads):
        return win(game, scribe, FOE, "No Marine is left")
    return game


def win(game: Game, scribe: Scribe, side: int, why: str) -> Game:
    slain = count(game.losses.get("marines", 0), "Marine")
    scribe.say(f"🏁 {why}: **{('the Marines win', 'the Cult wins')[side]}**, with {slain} slain.")
    return replace(game, winner=side)


def _check_totem(game: Game, figures: Figures, scribe: Scribe) -> Game:
    hive = game.in_hive()
    if hive.totem < totem_strength(hive, figures):
        return game
    return win(game, scribe, MARINES, "The Totem falls")


def _seed_core(game: Game, figures: Figures, scribe: Scribe) -> Game:
    if game.in_hive().awake:
        return game
    scribe.say("**The Magus and the Patriarch are now active.**")
    game = replace(game, hive=replace(game.in_hive(), awake=True))
    return blips.draw(game, figures, scribe, figures.mission.core_blips, "in the core room")


def _put(row: tuple[T, ...], number: int, value: T) -> tuple[T, ...]:
    return (*row[: number - 1], value, *row[number:])
