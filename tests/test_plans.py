"""Writing, mending and following plans, below Discord."""

from string import ascii_uppercase as COLUMNS
from unittest.mock import Mock

import pytest

from calthbot.players import intents
from calthbot.players.plans import Plan
from calthbot.present.plans import edits, screens
from calthbot.present.refusals import Refused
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
