"""The Chaos player's command points."""

from dataclasses import replace

from calthbot.core.scribe import Foul, Scribe, shown
from ...rules.figures import Figures
from .game import ABADDON, Game


def roll(game: Game, figures: Figures, scribe: Scribe) -> Game:
    warband = game.in_warband()
    if warband.dreadnoughts_only:
        scribe.say("Chaos rolls no CPs: only Dreadnoughts are left.")
        return game
    die = scribe.die(figures.rules.most_cp)
    bonus = figures.rules.abaddon_cp if warband.abaddon and ABADDON not in game.fallen else 0
    added = f" +{bonus} for Abaddon" if bonus else ""
    scribe.say(f"Chaos command roll: {shown([die])}{added} gives **{die + bonus} CP**.")
    return replace(game, warband=replace(warband, cp=die + bonus))


def spend(game: Game, scribe: Scribe, points: int) -> Game:
    warband = game.in_warband()
    if points > warband.cp:
        raise Foul(f"Chaos has {warband.cp} CP left, and cannot spend {points}.")
    scribe.say(f"Chaos spends {points} CP, and has {warband.cp - points} left.")
    return replace(game, warband=replace(warband, cp=warband.cp - points))


def leave_dreadnoughts(game: Game, scribe: Scribe, alone: bool) -> Game:
    warband = game.in_warband()
    if alone == warband.dreadnoughts_only:
        raise Foul("That is already how the Chaos force is recorded.")
    if alone and warband.abaddon and ABADDON not in game.fallen:
        raise Foul("Abaddon still lives, so the Dreadnoughts are not alone.")
    scribe.say(
        "Only Dreadnoughts are left, so Chaos has no more CPs."
        if alone
        else "Chaos Marines are on the board, so Chaos rolls for CPs again."
    )
    return replace(game, warband=replace(warband, cp=0, dreadnoughts_only=alone))
