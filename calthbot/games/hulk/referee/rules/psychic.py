"""The Cult's random psychic forces, and the powers that are not attacks."""

from dataclasses import replace

from calthbot.core.scribe import Foul, Scribe, shown
from ...rules.dice import SUMMONS
from ...rules.figures import Figures
from . import blips, roster
from .game import FOE, Force, Game, Who


def random_forces(game: Game, figures: Figures, scribe: Scribe) -> Game:
    hive, mission = game.in_hive(), figures.mission
    if hive.forces:
        scribe.say("-# Last turn's psychic forces end: remove their markers.")
    dice, forces = scribe.dice(hive.sections), []
    stirred = [section for section, die in enumerate(dice, 1) if die >= mission.manifests]
    scribe.say(f"🌀 Psychic forces by section: {shown(dice)}{'' if stirred else ' none manifest.'}")
    for section in stirred:
        die = scribe.die()
        force = mission.forces[die - 1]
        text = force.text.format(d3=shown([scribe.die(3)])) if "{d3}" in force.text else force.text
        scribe.say(f"Section {section}: {shown([die])} **{force.name}**. {text}")
        forces.append(Force(section, force.name))
    return replace(game, hive=replace(hive, forces=tuple(forces)))


def cast(game: Game, figures: Figures, scribe: Scribe, who: Who, id: str) -> Game:
    game, power = game.moving_on(), figures.powers[id]
    caster = roster.actor(game, figures, who)
    if id not in caster.powers:
        raise Foul(f"{caster.name} cannot use {power.name}.")
    scribe.say(f"🌀 **{caster.name}** uses {power.name} ({caster.powers[id]} AP). {power.text}")
    if id != SUMMONS or game.hive is None:
        return game
    scribe.require(FOE)
    return blips.draw(game, figures, scribe, 1, "outside an entry point")
