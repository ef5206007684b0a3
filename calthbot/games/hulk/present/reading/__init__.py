"""Typed orders, for `/do`."""

from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.typed import plain
from ...players.errands import Orders
from ...players.standing import StandingOrders
from ..desk import Desk
from . import habits, manual, orders, vocabulary
from .suggestions import suggest
from .words import NOTE

__all__ = ["read", "suggest"]


def read(desk: Desk, text: str) -> Orders | StandingOrders | Screen:
    """Raises Refused unless the whole line could be played."""
    only = plain(NOTE.sub("", text))
    if only == "help" or text.strip() == "?":
        return manual.screen(desk)
    if only == "undo":
        raise Refused("That is not an order. **Undo** is on the panel, under **Take turn**.")
    words = vocabulary.understood(text, vocabulary.lexicon(desk.view.content))
    if habits.begin(words):
        return habits.read(desk, words)
    if not desk.awaited:
        raise Refused("It is not your turn, so nothing was played. You will be pinged when it is.")
    return orders.rehearse(desk, words).trial.orders
