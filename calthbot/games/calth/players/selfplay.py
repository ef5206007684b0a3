"""Whole games between computer players."""

import random
from collections.abc import Callable, Iterator, Mapping

from ..rules.answers import Answer
from ..rules.game import View
from ..rules.play import Play
from ..rules.procedure import Decision
from ..rules.scenario import Content
from ..rules.setup import new_position
from ..rules.terms import Side
from .captain.player import captain_answer
from .random_player import random_answer
from .recruit import recruit_answer
from .veteran import veteran_answer

Level = Callable[[View, Decision, random.Random], Answer]
SEARCHERS: Mapping[str, Callable[..., Answer]] = {
    "veteran": veteran_answer,
    "captain": captain_answer,
}
"""The levels that also take a `budget`, and a time to stop by."""
LEVELS: Mapping[str, Level] = {"random": random_answer, "recruit": recruit_answer, **SEARCHERS}
ROUND_LIMIT = 12
"""For a scenario without a clock (ruling 34)."""


def new_game(content: Content) -> Play:
    limit = None if content.scenario.last_round else ROUND_LIMIT
    return Play(content, new_position(content, limit))


def play_out(play: Play, levels: Mapping[Side, Level], seed: str) -> Iterator[Answer]:
    """Play to the end, yielding each answer just before it is given."""
    luck, rng = random.Random(f"dice {seed}"), random.Random(f"players {seed}")
    while decision := play.roll_on(luck):
        answer = levels[decision.side](play.game.view_for(decision.side), decision, rng)
        yield answer
        play.answer(decision.side, answer)
