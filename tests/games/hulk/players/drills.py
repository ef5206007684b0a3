"""Carrying out orders in a set position."""

import random

from calthbot.games.hulk.players import computer
from calthbot.games.hulk.players.conduct import Conduct
from calthbot.games.hulk.players.errands import Script
from calthbot.games.hulk.rules.answers import EndTurn


class Always:
    """Every die shows this face, or its highest."""

    def __init__(self, face):
        self.face = face

    def randrange(self, sides):
        return min(self.face, sides) - 1


def order(table, *orders, face=None):
    """For the seat whose turn it is. The dice are seeded unless they all show one `face`."""
    first, luck = len(table.game.events), Always(face) if face else random.Random(0)
    Conduct(table.asked.seats[0], list(orders)).run(table.play, luck, {})
    table.events = table.game.events[first:]
    return table


def think(table, level="recruit", face=None):
    """The computer's turn, up to its end."""
    seat = table.asked.seats[0]
    orders = computer.think(table.game.view_for(seat), table.asked, seat, level, 0).orders
    return order(table, *orders[: orders.index(Script((EndTurn(),)))], face=face)
