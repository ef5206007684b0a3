"""An Obliterator's weapons: morphed by choice, or because its flesh insists."""

from dataclasses import replace

from calthbot.core.scribe import Foul, Scribe, shown
from ...rules.figures import Figures, Trait
from . import roster
from .game import FOE, Game, Who


def activate(game: Game, figures: Figures, scribe: Scribe, who: Who) -> Game:
    game = game.moving_on()
    _require_obliterator(game, figures, who)
    if game.side != FOE:
        raise Foul("An Obliterator is activated in the Chaos turn.")
    if game.model(who).activated:
        raise Foul(f"{roster.name(figures, who)} has already rolled in this turn.")
    return stir(game, figures, scribe, who)


def stir(game: Game, figures: Figures, scribe: Scribe, who: Who) -> Game:
    """Make the activation roll, if this is an Obliterator that still owes one."""
    model = game.model(who)
    obliterator = Trait.OBLITERATOR in figures.fighters[who.kind].traits
    if not obliterator or model.activated or game.side != FOE:
        return game
    die = scribe.die()
    forced = model.must_morph or die <= figures.rules.must_morph
    result = "it **must morph** before it shoots" if forced else "its weapon holds"
    scribe.say(f"🧬 **{roster.name(figures, who)}** is activated: {shown([die])} {result}.")
    return game.noting(replace(model, activated=True, must_morph=forced))


def morph(game: Game, figures: Figures, scribe: Scribe, who: Who, id: str) -> Game:
    game = game.moving_on()
    _require_obliterator(game, figures, who)
    name, model = roster.name(figures, who), game.model(who)
    gun = figures.gun(id)
    called = figures.weapons[gun].name
    if id not in figures.fighters[who.kind].weapons:
        raise Foul(f"An Obliterator cannot morph the {called}.")
    if gun == model.morphed:
        raise Foul(f"{name} already has the {called}. Morphing gives a different weapon.")
    if not model.morphed and not model.must_morph:
        scribe.say(f"🧬 **{name}** starts the game with the {called}.")
        return game.noting(replace(model, morphed=gun))
    game = stir(game, figures, scribe, who)
    scribe.say(f"🧬 **{name}** morphs the {called} ({figures.rules.morph_ap} AP).")
    return game.noting(replace(game.model(who), morphed=gun, must_morph=False))


def take_up(game: Game, figures: Figures, scribe: Scribe, who: Who, id: str) -> Game:
    """Before a shot. The first weapon that it fires is the one that it started with."""
    model, name, gun = game.model(who), roster.name(figures, who), figures.gun(id)
    if model.must_morph:
        raise Foul(f"{name} must morph before it shoots: `/hulk morph`.")
    if model.morphed not in ("", gun):
        has = figures.weapons[model.morphed].name
        raise Foul(f"{name} has the {has}. `/hulk morph` changes it.")
    return stir(game.noting(replace(model, morphed=gun)), figures, scribe, who)


def _require_obliterator(game: Game, figures: Figures, who: Who) -> None:
    if Trait.OBLITERATOR not in roster.actor(game, figures, who).traits:
        raise Foul(f"{roster.name(figures, who)} is not an Obliterator.")
