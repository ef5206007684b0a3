"""Ratings, by openskill's Plackett-Luce model. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import sqrt
from statistics import fmean

from openskill.models import PlackettLuce

from calthbot.store.games import DRAWN
from calthbot.store.results import Part, Rated, Result

START, _POINTS_A_MU = 1500, 40
PROVISIONAL = 5
"""A rating is provisional until it rests on this many games."""
_REPEATS_FOR = 30 * 24 * 3600
"""Seconds for which a win makes the next over the same person count for less."""

_MODEL = PlackettLuce()
Skill = tuple[float, float]
"""openskill's mu and sigma."""


def points(mu: float) -> int:
    """The rating that people see."""
    return START + difference(mu - _MODEL.mu)


def difference(mu: float) -> int:
    return round(_POINTS_A_MU * mu)


def shown(rated: Rated) -> str:
    return f"{points(rated.mu)}{'?' * (rated.games < PROVISIONAL)}"


def ranked(ratings: Iterable[Rated]) -> list[Rated]:
    """Provisional ratings come after all the others."""
    return sorted(ratings, key=lambda one: (one.games < PROVISIONAL, -one.mu, -one.games))


class Ladder:
    """One game's ratings in one season, as results are added in order."""

    def __init__(self, earlier: Iterable[Result] = ()) -> None:
        """`earlier` are rated already."""
        self._skills: dict[int, Skill] = defaultdict(lambda: (_MODEL.mu, _MODEL.sigma))
        self._wins: dict[tuple[int, int], list[float]] = defaultdict(list)
        for result in earlier:
            self._note(result)

    def rate(self, result: Result) -> Result:
        """With each player's rating afterwards, or with none if it does not count."""
        if not result.counts:
            parts = (replace(part, mu=None, sigma=None, gain=None) for part in result.parts)
            return replace(result, parts=tuple(parts))
        weight = self._weight(result)
        result = replace(result, parts=tuple(self._after(p, result, weight) for p in result.parts))
        self._note(result)
        return result

    def _note(self, result: Result) -> None:
        for part in result.parts:
            if part.mu is not None and part.sigma is not None:
                self._skills[part.user] = part.mu, part.sigma
        for pair in _victories(result):
            self._wins[pair].append(result.at)

    def _weight(self, result: Result) -> float:
        """A second win over someone counts for a half, a third for a third, and so on."""
        repeats = [
            sum(at > result.at - _REPEATS_FOR for at in self._wins[pair])
            for pair in _victories(result)
        ]
        return 1 / (1 + fmean(repeats or [0]))

    def _after(self, part: Part, result: Result, weight: float) -> Part:
        """A side has the same forces however many people share them, so it is rated as its average
        player. Each of them then moves by as much as their own rating is uncertain."""
        mu, sigma = self._skills[part.user]
        teams = list(dict.fromkeys([part.team, *(one.team for one in result.parts)]))
        sides = [self._average([p for p in result.parts if p.team == team]) for team in teams]
        sides[0] = sides[0][0], sigma
        ranks = [float(result.winner not in (team, DRAWN)) for team in teams]
        ((after,), *_) = _MODEL.rate([[_MODEL.rating(*side)] for side in sides], ranks=ranks)
        gain = weight * (after.mu - sides[0][0])
        return replace(part, mu=mu + gain, sigma=sigma + weight * (after.sigma - sigma), gain=gain)

    def _average(self, parts: Sequence[Part]) -> Skill:
        skills = [self._skills[part.user] for part in parts]
        return fmean(mu for mu, _ in skills), sqrt(fmean(sigma**2 for _, sigma in skills))


def _victories(result: Result) -> list[tuple[int, int]]:
    """Each winner with each loser."""
    winners = [part.user for part in result.parts if part.team == result.winner]
    losers = [part.user for part in result.parts if part.team != result.winner]
    return [(winner, loser) for winner in winners for loser in losers]
