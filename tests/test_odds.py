"""Attack odds from a description: the vectors, and agreement with the engine for every weapon."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest
from calthbot.players.forecast import forecast
from calthbot.players.standing import Orders, standing_answer
from calthbot.present.descriptions import house_content, read_unit
from calthbot.present.odds import declared
from calthbot.rules import bout as bouts
from calthbot.rules import events as ev
from calthbot.rules.bout import Bout
from calthbot.rules.play import Play
from calthbot.rules.procedure import Question
from calthbot.rules.strike import Cover

from calthbot.cli import main

VECTORS = json.loads((Path(__file__).parent / "vectors" / "odds.json").read_text())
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
