"""Trying a scenario before anyone relies on it."""

from calthbot.players.selfplay import LEVELS, new_game, play_out
from calthbot.rules.position import Phase
from calthbot.rules.scenario import Content
from calthbot.rules.terms import Side

_ROUNDS = {"random": 3, "recruit": 1}


def trouble(content: Content) -> str | None:
    """What goes wrong in the set-up or the first rounds, that no check of the file foresaw."""
    for level, rounds in _ROUNDS.items():
        play = None
        try:
            play = new_game(content)
            for _ in play_out(play, dict.fromkeys(Side, LEVELS[level]), "trial"):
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
