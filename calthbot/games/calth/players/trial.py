"""Trying a scenario before anyone relies on it."""

from itertools import islice

from ..rules.position import Phase
from ..rules.scenario import Content
from ..rules.terms import Side
from .selfplay import LEVELS, new_game, play_out

_LENGTHS = {"random": (3, None), "recruit": (1, 40)}
"""Rounds, and at most this many answers: a recruit is slow with a large army."""


def trouble(content: Content) -> str | None:
    """What goes wrong in the set-up or the first rounds, that no check of the file foresaw."""
    for level, (rounds, answers) in _LENGTHS.items():
        play = None
        try:
            play = new_game(content)
            for _ in islice(play_out(play, dict.fromkeys(Side, LEVELS[level]), "trial"), answers):
                if play.game.position.round > rounds:
                    break
        except Exception:
            position = play.game.position if play else None
            if position is None or position.phase is Phase.SETUP:
                return (
                    f"a trial game could not finish stage {position.stage + 1 if position else 1} "
                    "of the set-up. Check that its models fit, after the stages before it."
                )
            return f"a trial game could not be played past round {position.round}. Check its rules."
    return None
