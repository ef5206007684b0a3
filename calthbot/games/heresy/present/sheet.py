"""The reference sheet's figures, and its look-ups in our own words."""

from collections.abc import Callable

from calthbot.core.data import figures
from calthbot.core.screen import Screen
from ..rules.figures import Figures
from ..rules.initiative import phase_steps
from ..rules.terms import Action, Phase

ACTIONS = {
    Action.PLACE: "Place an order on the strategic map",
    Action.STACK: "Execute a stack's top order",
    Action.HAND: "Execute an order from hand",
    Action.BURY: "Bury a stack's top order at its bottom",
    Action.DRAW: "Draw an order from reserve or deck",
}


def sheet() -> Figures:
    return figures(Figures, "heresy")


def look_up(topic: str) -> Screen:
    return Screen("\n".join([f"### {topic}", *(f"- {line}" for line in TOPICS[topic](sheet()))]))


def _movement(f: Figures) -> list[str]:
    return [
        f"{unit.name}: **{unit.movement}**, {'or' if unit.crevasse else 'still'} "
        f"{unit.movement_across_crevasse} across a crevasse"
        for unit in f.units
    ]


def _transport(f: Figures) -> list[str]:
    return [
        "A Thunderhawk carries others only when a movement order moves it.",
        f"It holds **{f.transport.at_once}** at a time, but may pick up and set down any number "
        "on the way.",
        "A Hero rides as a unit does.",
    ]


def _activation(f: Figures) -> list[str]:
    return [
        "Your marker, activated or routed, binds all your units and Heroes in its area. It does "
        "not bind the enemy's.",
        "No order moves them out. Nor does Jaghatai Khan's ability, and Traitor Thunderhawks "
        "cannot fly from there to support an attack.",
        "They cannot join an attack made by an order.",
        "Some order and event cards say otherwise, and then the card wins.",
    ]


def _heroes(f: Figures) -> list[str]:
    return [
        "They move, and ride in Thunderhawks, as units do.",
        "Bombardment never damages them.",
        "Alone, they control no area, but can be attacked and do cause coexistence battles.",
        f"Abilities on joining battle, in order: {', '.join(f.abilities.joining)}.",
        f"Abilities after drawing combat cards: {', '.join(f.abilities.drawing)}.",
        f"Hero combat cards: **{f.cards.unwounded_hero}** if any engaged Hero is unwounded, "
        f"**{f.cards.wounded_hero}** if all are wounded.",
    ]


def _cover(f: Figures) -> list[str]:
    whole, breached = f"**−{f.cover.unbreached}**", f"**−{f.cover.breached}**"
    return [
        f"A fortification: {whole} regular damage to its defenders, or {breached} once breached.",
        "It counts against bombardment, and attacks from another area.",
        f"A crevasse that every attacker must cross: {whole}. Nothing against bombardment.",
        f"Thunderhawks among the attackers bring either down to {breached}.",
        "House: they do not add up, and come off each iteration's total.",
    ]


def _battle(f: Figures) -> list[str]:
    return [
        f"Draw a combat card for every {f.cards.rating_per_card} combat rating, rounding up.",
        "The defender picks who is active first, and then it alternates.",
        "The active player plays as many cards as the iteration's number, or fewer; or passes; "
        f"or, from iteration {f.retreat.from_iteration}, retreats.",
        "One special effect, then any free ones. Any number of cards may pay to counter each.",
        "The passive player resists, with the same card limit. The active one assigns the rest.",
        "It ends after its last iteration, when both hands are empty, or when one side is gone.",
    ]


def _retreat(f: Figures) -> list[str]:
    return [
        "Defenders move to an adjacent friendly or neutral area. Only Thunderhawks may cross a "
        "crevasse.",
        "Attackers leave the fight and stay in their origin area.",
        "The area gets a Routed marker. If it already has one, routed units are destroyed.",
        "House: with no way out, defenders cannot retreat, and a rout destroys them.",
    ]


def _round(f: Figures) -> list[str]:
    costs = {
        action: f"{cost.least}" if cost.least == cost.most else f"{cost.least}–{cost.most}"
        for action, cost in f.actions.items()
    }
    return [
        *(f"{ACTIONS[action]}: **{cost}**" for action, cost in costs.items()),
        "Advance your marker by the cost. Passing the other marker changes the initiative: "
        "coexistence battles and stacking limits follow.",
        "Then resolve each icon reached or passed, in order.",
        *(f"**{phase}:** {phase_steps(f, phase, 'The mover')}" for phase in Phase),
    ]


TOPICS: dict[str, Callable[[Figures], list[str]]] = {
    "Movement": _movement,
    "Transport": _transport,
    "Activation markers": _activation,
    "Heroes": _heroes,
    "Fortifications and crevasses": _cover,
    "Battle": _battle,
    "Retreat and rout": _retreat,
    "Actions and phases": _round,
}
