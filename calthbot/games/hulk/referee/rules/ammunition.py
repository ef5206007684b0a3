"""Whether a gun can fire: ammunition, recharging, reloads and jams."""

from dataclasses import replace

from calthbot.core.scribe import Foul, Scribe
from ...rules.dice import jam_stops, shots_left
from ...rules.figures import Figures, Trait
from . import dreadnoughts, roster
from .game import Game, Model, Who


def left(figures: Figures, model: Model, id: str) -> int | None:
    """None if it never runs out."""
    return shots_left(figures.weapons[id], figures.fighters[model.who.kind], model.fired.get(id, 0))


def trouble(figures: Figures, model: Model, id: str) -> str:
    """Why it cannot fire, if it cannot."""
    weapon, name, gun = figures.weapons[id], roster.name(figures, model.who), figures.gun(id)
    another = f"If this is another model, give it a number: `{_another(figures, model.who)}`."
    owner = figures.fighters[model.who.kind]
    if model.jammed and jam_stops(weapon, owner):
        return f"{name} is jammed: `/hulk act` clears it. {another}"
    if model.recharging.count(gun) >= max(1, model.mounts.count(gun)):
        return f"The {figures.weapons[gun].name} cannot fire again until the next Chaos turn."
    if left(figures, model, id) == 0:
        spare = " `/hulk act` reloads it." if weapon.reload_ap and not model.reloaded else ""
        unique = Trait.NAMED in owner.traits
        return f"{name}'s {weapon.name} is empty.{spare} {'' if unique else another}".strip()
    return ""


def use(game: Game, figures: Figures, who: Who, id: str) -> Game:
    model = game.model(who)
    if left(figures, model, id) is not None:
        model = replace(model, fired=model.fired | {id: model.fired.get(id, 0) + 1})
    if figures.weapons[id].recharges:
        model = replace(model, recharging=(*model.recharging, figures.gun(id)))
    return game.noting(model)


def reload(game: Game, figures: Figures, scribe: Scribe, who: Who) -> Game:
    game = game.moving_on()
    model, name = game.model(who), roster.name(figures, who)
    guns = [
        id
        for id in roster.actor(game, figures, who).weapons
        if figures.weapons[id].reload_ap and left(figures, model, id) is not None
    ]
    if not guns or model.reloaded:
        raise Foul(f"{name} has no reload{' left' if guns else ''}.")
    weapon = figures.weapons[guns[0]]
    if guns[0] not in model.fired:
        raise Foul(f"{name}'s {weapon.name} is full.")
    scribe.say(
        f"🔧 **{name}** reloads ({weapon.reload_ap} AP). From now on a triple bursts the gun."
    )
    return game.noting(replace(model, fired=model.fired | {guns[0]: 0}, reloaded=True))


def clear_jam(game: Game, figures: Figures, scribe: Scribe, who: Who) -> Game:
    interrupted, game = game.next_shot, game.moving_on()
    roster.actor(game, figures, who)
    if not game.model(who).jammed:
        raise Foul(f"{roster.name(figures, who)} is not jammed.")
    game, price = dreadnoughts.pay(game, figures, who, figures.rules.jam_ap)
    scribe.say(f"🔧 **{roster.name(figures, who)}** clears the jam ({price}).")
    if interrupted and interrupted.who == who:
        game = replace(game, next_shot=replace(interrupted, sustained=False))
    return game.noting(replace(game.model(who), jammed=False))


def _another(figures: Figures, who: Who) -> str:
    return roster.name(figures, replace(who, number=who.number + 1))
