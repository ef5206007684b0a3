"""Whole games between computer players."""

import random
from collections.abc import Callable, Iterator, Mapping

from calthbot.games.calth.players.random_player import random_answer
from calthbot.games.calth.players.recruit import recruit_answer
from calthbot.games.calth.players.veteran import veteran_answer
from calthbot.games.calth.rules.answers import Answer
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.procedure import Decision
from calthbot.games.calth.rules.scenario import Content
from calthbot.games.calth.rules.setup import new_position
from calthbot.games.calth.rules.terms import Side

Level = Callable[[View, Decision, random.Random], Answer]
LEVELS: Mapping[str, Level] = {
    "random": random_answer,
    "recruit": recruit_answer,
    "veteran": veteran_answer,
}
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
