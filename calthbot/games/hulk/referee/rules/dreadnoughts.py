"""A Dreadnought's action points, weapon mounts and volleys."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.scribe import Foul, Scribe
from calthbot.core.words import count
from ...rules.figures import Figures, Trait
from . import roster
from .game import FOE, Game, Volley, Who


def ap_left(game: Game, figures: Figures, who: Who) -> int:
    allowance = figures.moves[figures.fighters[who.kind].moves].ap
    return allowance - game.model(who).spent if game.side == FOE else 0


def pay(game: Game, figures: Figures, who: Who, cost: int) -> tuple[Game, str]:
    """The game after an action, and its price in words. Only a Dreadnought's points are counted."""
    if Trait.DREADNOUGHT not in figures.fighters[who.kind].traits:
        return game, f"{cost} AP"
    warband, model, left = game.in_warband(), game.model(who), ap_left(game, figures, who)
    ap = min(cost, left)
    if (cp := cost - ap) > warband.cp:
        raise Foul(
            f"That costs {cost} AP. {roster.name(figures, who)} has {left} AP in this turn, "
            f"and Chaos has {warband.cp} CP."
        )
    game = game.noting(replace(model, spent=model.spent + ap))
    price = " and ".join(f"{n} {unit}" for n, unit in ((ap, "AP"), (cp, "CP")) if n)
    return replace(game, warband=replace(warband, cp=warband.cp - cp), volley=None), price


def declare(game: Game, figures: Figures, scribe: Scribe, who: Who, weapons: Sequence[str]) -> Game:
    game = game.moving_on()
    fighter, name = roster.actor(game, figures, who), roster.name(figures, who)
    if Trait.DREADNOUGHT not in fighter.traits:
        raise Foul(f"Only a Dreadnought fires volleys, and not {name}.")
    if not weapons:
        raise Foul("Name the weapons that fire in the volley.")
    if game.model(who).jammed:
        raise Foul(f"{name} is jammed, and can fire nothing until that is cleared.")
    if game.side != FOE and len(weapons) > 1:
        raise Foul("In the enemy's turn a Dreadnought fires one weapon at a time, with CPs.")
    for id in weapons:
        if id not in fighter.weapons:
            raise Foul(f"A Dreadnought cannot mount the {figures.weapons[id].name}.")
    cost = figures.volley_cost(weapons)
    game, price = pay(_mount(game, figures, who, weapons), figures, who, cost)
    scribe.say(f"🔥 **{name}** stands still for a volley ({price}). Fire with `/hulk shoot`:")
    for id in weapons:
        weapon = figures.weapons[id]
        scribe.say(f"- {weapon.name}: {count(cost // weapon.ap, 'shot')}")
    return replace(game, volley=Volley(who, cost, tuple(weapons)))


def pay_for_shot(game: Game, figures: Figures, who: Who, id: str) -> tuple[Game, str]:
    weapon, volley = figures.weapons[id], game.volley
    if volley is None or volley.who != who:
        return pay(_mount(game, figures, who, [id]), figures, who, weapon.ap)
    gun, waiting = figures.gun(id), list(volley.waiting)
    same = bool(volley.firing) and figures.gun(volley.firing) == gun
    left = volley.left
    if not same or left < weapon.ap:
        fresh = [other for other in waiting if figures.gun(other) == gun]
        if not fresh or volley.cost < weapon.ap:
            has = volley.cost if fresh else left
            why = (
                f"takes {weapon.ap} AP, and has {has} left in this volley"
                if same or fresh
                else "is not in this volley, or has had its turn"
            )
            raise Foul(f"The {weapon.name} {why}. Fire another weapon, or end the volley.")
        waiting.remove(id if id in fresh else fresh[0])
        left = volley.cost
    left -= weapon.ap
    rest = Volley(who, volley.cost, tuple(waiting), id, left)
    over = not waiting and left < weapon.ap
    return replace(game, volley=None if over else rest), f"volley, {left} AP left for it"


def next_weapon(volley: Volley, figures: Figures) -> str:
    has_more = volley.firing and volley.left >= figures.weapons[volley.firing].ap
    return volley.firing if has_more else volley.waiting[0]


def end_volley(game: Game, figures: Figures, scribe: Scribe) -> Game:
    if game.volley is None:
        raise Foul("No volley is under way.")
    scribe.say(f"**{roster.name(figures, game.volley.who)}** ends its volley.")
    return replace(game.moving_on(), volley=None)


def _mount(game: Game, figures: Figures, who: Who, weapons: Sequence[str]) -> Game:
    """Its mounts are learned from what it fires, so that nobody has to enter them."""
    model, name = game.model(who), roster.name(figures, who)
    wanted = Counter(figures.gun(id) for id in weapons if not figures.weapons[id].hull)
    if len(weapons) - wanted.total() > 1:
        raise Foul("The heavy bolters are one twin weapon, so name them once.")
    mounts = Counter(model.mounts) | wanted
    if mounts.total() > figures.rules.mounts:
        known = ", ".join(figures.weapons[id].name for id in model.mounts)
        so_far = f" {name} already has: {known}." if known else ""
        raise Foul(f"A Dreadnought has at most {figures.rules.mounts} mounts.{so_far}")
    for gun, number in wanted.items():
        if number > mounts[gun] - model.recharging.count(gun):
            raise Foul(f"The {figures.weapons[gun].name} is recharging until the next Chaos turn.")
    return game.noting(replace(model, mounts=tuple(mounts.elements())))
