"""Writing, mending and following plans, below Discord."""

from string import ascii_uppercase as COLUMNS
from unittest.mock import Mock

import pytest

from calthbot.players import autopilot, intents
from calthbot.players.plans import Plan, Stop, exact
from calthbot.present.plans import edits, screens
from calthbot.present.refusals import Refused
from calthbot.rules.answers import Run, Shoot
from tests.battle import UM, position


def typed(game, steps, plan=None):
    return edits.typed(steps, game.game.view_for(UM), plan or Plan())


def far_apart(units):
    """Two ranks, across the largest map."""
    ranks = ({f"{column}{row}": "boltgun" for column in COLUMNS[:units]} for row in (26, 1))
    return position(*ranks, grid=f"{' '.join('.' * 26)}\n" * 26)


def counted(monkeypatch, name):
    spy = Mock(wraps=getattr(intents, name))
    monkeypatch.setattr(intents, name, spy)
    return spy


def test_each_typed_step_is_rehearsed_once(monkeypatch):
    walks = counted(monkeypatch, "walk_through")
    steps = [f"{column}26 hold" for column in COLUMNS[:23]] + ["X26 hold and fire"] * 60
    assert len(typed(far_apart(24), ";".join(steps)).steps) == 24
    assert walks.call_count == 23


def test_only_the_last_stance_for_all_searches_the_map(monkeypatch):
    searches = counted(monkeypatch, "effort")
    plan = typed(
        far_apart(23), ";".join(f"all {column}9; A26 advance on {column}8" for column in COLUMNS)
    )
    assert searches.call_count == 1
    assert plan.steps[0].models == ("W26.1",) and plan.steps[0].goal == "Z9"


def test_a_step_past_the_limit_is_refused_before_the_rest_are_tried(monkeypatch):
    walks = counted(monkeypatch, "walk_through")
    with pytest.raises(Refused, match="Step 25: A plan holds 24 steps"):
        typed(far_apart(26), ";".join(f"{column}26 hold" for column in COLUMNS * 2))
    assert walks.call_count == 24


def test_a_plan_of_long_shots_draws_some_of_their_lines_and_all_of_their_numbers():
    game = position(
        {f"{column}26": "boltgun" for column in COLUMNS[:12]},
        {"Z1": "boltgun"},
        grid=f"{' '.join('.' * 26)}\n" * 26,
    )
    plan = typed(game, "all hold and fire")
    picture = screens.overview(game.game.view_for(UM), plan, my_turn=True).picture
    assert len(picture.trails) == 1
    assert [pin.text for pin in picture.pins] == [",".join(map(str, range(1, 13)))]


def next_order(game, plan):
    return autopilot.advance(game.game.view_for(UM), UM, plan)


def shown(game, plan):
    return screens.overview(game.game.view_for(UM), plan, my_turn=False).text


def test_a_run_takes_another_way_to_its_hex_unless_its_owner_named_the_way():
    before = position({"C4": "boltgun"}, {"I9": "boltgun"})
    free, named = typed(before, "C4 run E4"), typed(before, "C4 run E4 via D3")
    assert "1. C4: Run to E4 via D3" in shown(before, named)
    for blocked, left in (("D3", "D4"), ("D4", "D3")):
        game = position({"C4": "boltgun", blocked: "boltgun"}, {"I9": "boltgun"})
        assert next_order(game, free)[1] == Run("C4", (left, "E4"))
        assert next_order(game, named)[0].stop is (Stop.ILLEGAL if blocked == "D3" else None)
    game = position({"C4": "boltgun", "D3": "boltgun", "D4": "boltgun"}, {"I9": "boltgun"})
    assert next_order(game, free)[0].stop is Stop.ILLEGAL


def test_a_shot_goes_ahead_without_the_combi_weapon_that_has_fallen():
    game = position({"C4": "2 boltgun"}, {"E4": "boltgun"})
    step = exact(game.game, Shoot("C4", "E4", secondary=("C4.3",)))
    assert next_order(game, Plan().adding(step))[1] == Shoot("C4", "E4")
