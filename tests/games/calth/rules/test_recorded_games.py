"""One whole game of each scenario, kept so that any change to the rules shows as a diff.

The `.answers` file is replayed, and what happens is compared with the `.txt` file.
`make fixtures` rewrites them.
"""

import json
import os
import random
from pathlib import Path

import pytest

from calthbot.games.calth.content import library
from calthbot.games.calth.players.random_player import random_answer
from calthbot.games.calth.players.selfplay import new_game, play_out
from calthbot.games.calth.present.wording.narration import narrate
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.store.snapshots import untagged
from calthbot.store import codec
from tests.eager import eager

FOLDER = Path(__file__).parents[3] / "recorded"


def lively(view, decision, rng):
    return (eager if rng.random() < 0.7 else random_answer)(view, decision, rng)


def replay(content, answers):
    play, luck = new_game(content), random.Random("dice recorded")
    for answer in answers:
        play.answer(play.roll_on(luck).side, untagged(json.loads(answer)))
    assert play.roll_on(luck) is None
    return "\n".join(narrate(play.game.view_for(None), play.game.events)) + "\n"


@pytest.mark.parametrize("number", library.scenarios())
def test_the_recorded_game_plays_out_as_it_did(number):
    content = library.scenarios()[number].content
    answers, story = FOLDER / f"{number}.answers", FOLDER / f"{number}.txt"
    if os.environ.get("CALTHBOT_REWRITE"):
        given = play_out(new_game(content), dict.fromkeys(Side, lively), "recorded")
        lines = [codec.dumps(codec.tagged(answer)) for answer in given]
        answers.write_text("\n".join(lines) + "\n")
        story.write_text(replay(content, lines), "utf-8")
    assert replay(content, answers.read_text().splitlines()) == story.read_text("utf-8")
