"""Redraws the pictures in docs/: `make pictures`."""

from pathlib import Path

from calthbot.cli import main
from calthbot.core.pictures import png
from calthbot.games.calth.content import library
from calthbot.games.calth.players.selfplay import new_game, play_out
from calthbot.games.calth.present.screens.guide import help_screen
from calthbot.games.calth.present.screens.scene import board_scene
from calthbot.games.calth.rules import events as ev
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.terms import Side
from tests.eager import eager

DOCS = Path(__file__).parents[1] / "docs"


def a_lively_board():
    """The first killing shot of round 2, in a real game."""
    play, seen = new_game(library.scenarios()[1].content), 0
    for _ in play_out(play, dict.fromkeys(Side, eager), "4"):
        if play.decision.question is Question.ACTIVATE:
            events, seen = play.game.events[seen:], len(play.game.events)
            if play.game.position.round > 1 and any(isinstance(e, ev.Casualty) for e in events):
                return board_scene(play.game.view_for(None), play.decision.side, events)
    raise LookupError("nobody died")


if __name__ == "__main__":
    (DOCS / "board.png").write_bytes(png(a_lively_board()))
    (DOCS / "key.png").write_bytes(png(help_screen().picture))
    main(["sheet", "--output", str(DOCS / "sheet.png")])
