"""An order in a few words, as in "C4 Runs to E5, with Double Time"."""

from collections.abc import Callable

from calthbot.core.words import count, listed
from ...rules import answers as an
from ...rules.hexes import place
from ...rules.scenario import Content
from .narration import target_name

Mark = Callable[[str], str]
"""How a hex or a name is made to stand out. A picture's caption has no Markdown."""


def bold(name: str) -> str:
    return f"**{name}**"


def order_text(content: Content, order: an.Order | an.PlayCard, mark: Mark = str) -> str:
    if isinstance(order, an.PlayCard):
        name = mark(content.cards[order.card].name)
        return f"{name} on {mark(order.chosen)}" if order.chosen else name
    carded = order.card if isinstance(order, an.Run | an.Shoot | an.Assault) else None
    card = f", with {mark(content.cards[carded.card].name)}" if carded else ""
    return f"{mark(order.unit)} {_deed(order, mark)}{card}"


def destinations(moves: an.Moves, mark: Mark) -> str:
    return listed(map(mark, sorted({hex for _, hex in moves}, key=place)))


def _deed(order: an.Order, mark: Mark) -> str:
    match order:
        case an.Advance():
            return f"Advances to {mark(order.to)}" if order.to else "Advances off the board"
        case an.Run():
            return f"Runs to {mark(order.path[-1])}"
        case an.Consolidate():
            models = count(len(order.moves), "model")
            return f"Consolidates {models} to {destinations(order.moves, mark)}"
        case an.Shoot():
            mode = " (secondary mode)" if order.secondary else ""
            return f"Shoots {mark(target_name(order.target))}{mode}"
        case an.Assault():
            via = f" from {mark(order.via)}" if order.via else ""
            return f"Assaults {mark(order.target)}{via}"
        case an.Special():
            return f"attempts {mark(order.rule)}"
    return "Holds"
