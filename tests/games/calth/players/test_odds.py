"""Attack odds from a description: the vectors, and agreement with the engine for every weapon."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from calthbot.cli import main
from calthbot.games.calth.players.forecast import forecast
from calthbot.games.calth.players.standing import Orders, standing_answer
from calthbot.games.calth.present.reading.descriptions import house_content, read_unit
from calthbot.games.calth.present.screens.odds import declared
from calthbot.games.calth.rules import bout as bouts, events as ev
from calthbot.games.calth.rules.bout import Bout
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.strike import Cover

VECTORS = json.loads((Path(__file__).parents[3] / "vectors" / "odds.json").read_text())
CONTENT = house_content()
TRIALS = 1200


@pytest.mark.parametrize("vector", VECTORS)
def test_the_odds_command_matches_every_vector(vector, capsys):
    main(["odds", *vector["args"], "--json"])
    casualties = json.loads(capsys.readouterr().out)["casualties"]
    assert casualties == pytest.approx(vector["casualties"], abs=1e-9, rel=0)


@pytest.mark.parametrize("gear", CONTENT.gear.values(), ids=lambda gear: gear.id)
def test_the_odds_agree_with_the_engines_own_attacks(gear):
    attackers = read_unit(CONTENT, f"veteran with {gear.name}, 2 veterans")
    melee = gear.kind != "ranged"
    bout = Bout(
        attackers, read_unit(CONTENT, "terminator, veteran"), melee, 2, Cover(rubble=not melee)
    )
    view, attack = declared(CONTENT, bout)
    expected, rng, seen = forecast(view, attack).losses, random.Random(1), Counter()
    for _ in range(TRIALS):
        play = Play(view.content, view.position, bouts.procedure(bout))
        while (asked := play.roll_on(rng)) and asked.question is not Question.STRIKE_BACK:
            pushing = asked.question is Question.PUSH_LUCK
            answer = asked.options[0] if pushing else standing_answer(play.game, asked, Orders())
            play.answer(asked.side, answer)
        seen[sum(e.wounded for e in play.game.events if isinstance(e, ev.Defended))] += 1
    assert [seen[n] / TRIALS for n in range(3)] == pytest.approx(expected, abs=0.045)
