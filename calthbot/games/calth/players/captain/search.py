"""Choosing an order: judge where each would lead, then try the replies to the best few."""

import math
import random
import time
from dataclasses import dataclass, replace

from ...rules import orders
from ...rules.activation import acting_side
from ...rules.answers import Answer, PlayCard
from ...rules.game import Game
from ...rules.idle import to_no_end
from ...rules.terms import Side
from ..recruit import Idea, ideas, is_winning
from ..veteran import shortlist
from .judgement import Network, network
from .outcomes import outcomes

LOOKS_A_NODE = 2
"""Positions that can be judged in the time of one of the veteran's nodes."""

_PRIOR = 0.03
"""How much the recruit's own score counts, against a chance of winning. It also tidies up a game
that is all but won, where every order has much the same chance."""
_THRIFT = 0.012
"""What a card must add to an even chance to be played, while there is time for a better use."""
_FIRST_SHARE = 0.4
_LISTING = 8
"""What listing a side's ideas costs, in looks."""
_LEAST_FOR_A_REPLY = 20
_TRUST = 0.45
"""How much a deeper look counts against the first."""
_WORTH_A_REPLY = 0.15
_HOPELESS = 0.12
"""An order that seems this much worse than the best is not looked into."""


def card_in(answer: Answer) -> str:
    play = answer if isinstance(answer, PlayCard) else getattr(answer, "card", None)
    return play.card if play else ""


def _is_wasted(game: Game, answer: Answer) -> bool:
    return isinstance(answer, PlayCard) and bool(to_no_end(game, game.content.cards[answer.card]))


@dataclass(slots=True)
class Line:
    """An order, and for each of its outcomes the chance, the position and its worth."""

    idea: Idea
    outcomes: list[tuple[float, Game, float]]
    thrift: float = 0

    @property
    def chance(self) -> float:
        return sum(share * worth for share, _, worth in self.outcomes)

    @property
    def score(self) -> float:
        chance, prior = self.chance, max(-3, min(self.idea.score, 3))
        return chance + _PRIOR * prior - self.thrift * 4 * chance * (1 - chance)


class Search:
    def __init__(
        self, rng: random.Random, until: float = math.inf, judge: Network | None = None
    ) -> None:
        self.judge, self._until, self._seed = judge or network(), until, rng.getrandbits(32)
        self.looks = 0

    def lines(self, game: Game, looks: float) -> list[Line]:
        """The orders of the side that is to act, the best first. It stops after about `looks`."""
        side, end = acting_side(game), self.looks + looks
        self.looks += _LISTING
        ranked = [idea for idea in ideas(game, side) if not _is_wasted(game, idea.answer)]
        if is_winning(ranked[0]):
            return [self.line(game, side, ranked[0])]
        is_deep = looks >= 5 * _LEAST_FOR_A_REPLY
        enough = end - looks * (1 - _FIRST_SHARE) * is_deep
        lines: list[Line] = []
        for idea in shortlist(ranked, len(ranked)):
            if lines and (self.looks >= enough or time.monotonic() > self._until):
                break
            lines.append(self.line(game, side, idea))
        lines.sort(key=lambda line: -line.score)
        left = end - self.looks
        best = lines[: int(math.sqrt(max(0, left) / 5))] if is_deep else []
        best = [line for line in best if line.score > lines[0].score - _HOPELESS]
        if len(best) < 2:
            return lines
        deeper = [self._deepened(line, side, left / len(best)) for line in best]
        if time.monotonic() > self._until:
            return lines
        return sorted(deeper, key=lambda line: -line.score) + lines[len(best) :]

    def line(self, game: Game, side: Side, idea: Idea) -> Line:
        found = outcomes(game, idea.answer, self._seed)
        rounds = (game.scenario.last_round or math.inf) - game.position.round
        thrift = _THRIFT * min(1, (rounds + 0.3) / 2) * bool(card_in(idea.answer))
        judged = [(share, after, self._worth(after, side)) for share, after in found]
        return Line(idea, judged, thrift)

    def _worth(self, game: Game, side: Side) -> float:
        """An extra action that is owed is part of the order."""
        if game.position.outcome or not orders.bonus(game):
            self.looks += 1
            return self.judge.chance(game, side)
        return self._after_the_best(game, side, _LEAST_FOR_A_REPLY)

    def _after_the_best(self, game: Game, side: Side, looks: float) -> float:
        chance = self.lines(game, looks)[0].chance
        return chance if acting_side(game) is side else 1 - chance

    def _deepened(self, line: Line, side: Side, looks: float) -> Line:
        """What the replies change in its likelier outcomes is taken to hold for the rest."""
        going_on = [one for one in line.outcomes if not one[1].position.outcome]
        likely = sorted(going_on, key=lambda one: -one[0])[
            : max(1, int(looks / _LEAST_FOR_A_REPLY))
        ]
        likely = likely[:1] + [one for one in likely[1:] if one[0] >= _WORTH_A_REPLY]
        total = sum(share for share, _, _ in likely)
        change = sum(
            share / total * (self._after_the_best(game, side, looks * share / total) - worth)
            for share, game, worth in likely
        )
        moved = [
            (s, g, w + _TRUST * change * (not g.position.outcome)) for s, g, w in line.outcomes
        ]
        return replace(line, outcomes=moved)
