"""What the benchmarks share."""

import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence

from calthbot.games.calth.content.library import Bundle
from calthbot.games.calth.players.recruit import recruit_answer
from calthbot.games.calth.players.selfplay import new_game
from calthbot.games.calth.players.standing import carry_on
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.procedure import Question


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def medians(rounds: Sequence[Sequence[Callable[[], object]]]) -> list[float]:
    """Each round has one piece of each kind of work, so that a noisy moment touches all alike."""
    times = [[milliseconds(work) for work in works] for works in rounds]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def turns(bundle: Bundle, seed: object) -> Iterator[Play]:
    """A game between recruits, at each point where someone is to activate a unit."""
    play, rng = new_game(bundle.content), random.Random(str(seed))
    while decision := carry_on(play, rng, {}):
        if decision.question is Question.ACTIVATE and not play.game.position.bonuses:
            yield play
        play.answer(decision.side, recruit_answer(play.game.view_for(decision.side), decision, rng))
