"""Setting up, and the turn clock."""

from dataclasses import replace

from calthbot.core.scribe import Foul, Scribe
from ...rules.dice import jam_lasts
from ...rules.figures import Faction, Figures
from . import blips, command, mission, psychic
from .game import FOE, MARINES, Game, Hive, Room, Warband


def start_mission(figures: Figures, scribe: Scribe, sections: int | None = None) -> Game:
    rules = figures.mission
    hive = Hive(
        blips.starting_pool(figures),
        sections or rules.sections,
        regulators=(0,) * rules.regulators,
        rooms=(Room.UNSEEN,) * rules.regulators,
    )
    scribe.say(f"**Hive Gemn-Thios.** The Marines have {rules.turns} turns to destroy the Totem.")
    game = blips.draw(Game(hive=hive), figures, scribe, rules.first_blips, "in any rooms")
    scribe.say(
        f"-# Number the board's sections 1 to {hive.sections}; `/hulk next` can change how many. "
        "Roll with `/hulk shoot` and `/hulk assault`."
    )
    return game


def start_chaos_battle(figures: Figures, scribe: Scribe, abaddon: bool) -> Game:
    scribe.say(f"**A Chaos battle{', led by Abaddon' if abaddon else ''}.** The Marines go first.")
    return command.roll(Game(warband=Warband(abaddon)), figures, scribe)


def end_turn(game: Game, figures: Figures, scribe: Scribe, sections: int | None = None) -> Game:
    game = replace(game.moving_on(), volley=None)
    if game.side not in (*scribe.seats, *scribe.free):
        raise Foul(f"Only the {scribe.sides[game.side]} player can end their turn.")
    if sections:
        game = replace(game, hive=replace(game.in_hive(), sections=sections))
    if game.side == MARINES:
        return _foe_turn(_ready(replace(game, side=FOE), figures), figures, scribe)
    if game.hive:
        if game.turn >= mission.last_turn(game.hive, figures):
            return mission.win(game, scribe, FOE, "Time is up, and the Psychic Scream goes out")
        game = psychic.random_forces(game, figures, scribe)
    game = _ready(replace(game, side=MARINES, turn=game.turn + 1), figures)
    last = game.hive and game.turn == mission.last_turn(game.hive, figures)
    scribe.say(f"⏱️ **Turn {game.turn}: Marines.**{' This is the last turn.' if last else ''}")
    if game.hive and game.turn == figures.mission.later_turn:
        return blips.add_later_blips(game, figures, scribe)
    return game


def _foe_turn(game: Game, figures: Figures, scribe: Scribe) -> Game:
    scribe.say(f"⏱️ **Turn {game.turn}: {'Cult' if game.hive else 'Chaos'}.**")
    if game.warband:
        return command.roll(game, figures, scribe)
    where = "one against each squad, and no two at an entry point"
    return blips.draw(game, figures, scribe, blips.per_turn(game, figures), where)


def _ready(game: Game, figures: Figures) -> Game:
    """Refresh the side whose turn is starting."""
    for model in game.models:
        fighter = figures.fighters[model.who.kind]
        if (fighter.faction is Faction.CHAOS) == (game.side == FOE):
            model = replace(model, spent=0, recharging=(), activated=False)
        stuck = model.jammed and jam_lasts(fighter)
        game = game.noting(replace(model, jammed=stuck))
    return game
