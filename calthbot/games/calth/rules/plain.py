"""Plain cards: text that the engine cannot read, with effects that their player picks."""

from dataclasses import replace

from .answers import Effects, PlayCard
from .deck import Boost, Card, Deed, Do, Window
from .refusals import Fault, Why
from .terms import Action

MOST_CHANGE = 6
"""To the dice, and to Armour."""


def as_played(card: Card, effects: Effects | None, reacting: bool = False) -> Card:
    if effects is None:
        return card
    boost = Boost(
        dice=effects.dice,
        defence=effects.armour,
        reroll_misses=effects.reroll and not reacting,
        reroll_defence=effects.reroll and reacting,
    )
    deeds = {
        Deed(Do.MARKER, marker=card.id): effects.marker,
        Deed(Do.DRAW): effects.draw,
        Deed(Do.ACT, actions=tuple(Action)): effects.act,
    }
    return replace(card, boost=boost, then=tuple(deed for deed, picked in deeds.items() if picked))


def effects_fault(card: Card, play: PlayCard, when: Window) -> Fault | None:
    effects = play.effects
    if effects is None:
        return None
    if not card.is_plain or max(abs(effects.dice), abs(effects.armour)) > MOST_CHANGE:
        return Fault(Why.NOT_PLAIN, card.id)
    if when in (Window.TURN, Window.RUN) and (effects.dice or effects.armour or effects.reroll):
        return Fault(Why.NO_ROLL, card.id)
    if when is Window.TURN and (effects.act or effects.marker) and not play.chosen:
        return Fault(Why.NO_UNIT_NAMED, card.id)
    return None
