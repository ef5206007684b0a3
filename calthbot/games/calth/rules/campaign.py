"""Playing a Campaign: how the earlier scenarios bear on the last."""

from collections.abc import Sequence
from dataclasses import replace

from .position import Grade, Outcome
from .terms import Side

SCENARIOS = (1, 2, 3, 4, 5, 6)


def leader(winners: Sequence[Side | None]) -> Side | None:
    return next((side for side in Side if winners.count(side) > winners.count(side.enemy)), None)


def final_result(earlier: Sequence[Side | None], last: Outcome) -> Outcome:
    """Move the last scenario's victory one grade towards whoever won most of the others."""
    ahead = leader(earlier)
    if ahead is None or last.winner is None:
        return last
    if last.winner is ahead:
        return replace(last, grade=Grade.MAJOR)
    if last.grade is Grade.MAJOR:
        return replace(last, grade=Grade.MINOR)
    return replace(last, winner=None, grade=None)
