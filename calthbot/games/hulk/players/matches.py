"""Whole games between two levels of the computer."""

import random
from collections import deque
from collections.abc import Iterator
from itertools import count

from ..rules.mission import GENESTEALERS, Content
from ..rules.play import Play
from ..rules.procedure import Question
from . import computer
from .conduct import Conduct
from .errands import Script
from .standing import StandingOrders

_ASK_ALL = StandingOrders(asks=tuple(Question))


def play(content: Content, marines_level: str, genestealers_level: str, seed: int | str) -> Play:
    """The finished game. Its outcome is in `game.position`, and all its events in `game.events`."""
    game = Play(content)
    deque(moves(game, marines_level, genestealers_level, seed), maxlen=0)
    return game


def moves(
    game: Play, marines_level: str, genestealers_level: str, seed: int | str
) -> Iterator[str]:
    """Plays on, and names the seat after each of its moves."""
    luck = random.Random(f"dice {seed}")
    levels = dict.fromkeys(game.game.mission.marine_seats, marines_level)
    levels[GENESTEALERS] = genestealers_level
    habits = {seat: _ASK_ALL for seat, level in levels.items() if level == computer.RANDOM}
    decision, numbers = Conduct().run(game, luck, habits), count()
    conduct = Conduct()
    while decision:
        seat = decision.seats[0]
        view = game.game.view_for(seat)
        orders = computer.think(view, decision, seat, levels[seat], f"{seed} {next(numbers)}")
        if decision.question is Question.ACT:
            conduct = Conduct(seat, list(orders.orders))
        else:
            (script,) = orders.orders
            assert isinstance(script, Script)
            game.answer(seat, script.answers[0])
        decision = conduct.run(game, luck, habits)
        yield seat
