"""Writing, mending and following plans, below Discord."""

import re
from dataclasses import replace
from string import ascii_uppercase as COLUMNS
from unittest.mock import Mock

import pytest

from calthbot.core.refusals import Refused
from calthbot.games.calth.players import autopilot, intents
from calthbot.games.calth.players.plans import Plan, Stop, exact
from calthbot.games.calth.present.screens.plans import edits, screens, words
from calthbot.games.calth.rules.answers import Run, Shoot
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


def pair(**options):
    return position(
        {"B2": "boltgun", "B8": "boltgun"}, {"E2": "boltgun", "I9": "boltgun"}, **options
    )


def edited(game, route, plan):
    return edits.edited(route.split(), game.game.view_for(UM), plan)


def steps_of(game, plan):
    return [words.step_text(game.game.view_for(UM), step) for step in plan.steps]


@pytest.mark.parametrize("stop", [None, Stop.ROUND_OVER, Stop.DONE, Stop.CASUALTY, Stop.PAUSED])
@pytest.mark.parametrize("edit", ["add 2 do hold B8", "stance B8.1 close", "B8 hold"])
def test_a_new_step_does_not_bring_back_last_rounds_stances(stop, edit):
    old = replace(typed(pair(), "all hold and fire"), stop=stop)
    game = pair(state={"round": 2})
    new = typed(game, edit, old) if edit[0] == "B" else edited(game, edit, old)
    assert [step.models for step in new.steps] == [("B8.1",)] and new.is_running
    assert "B2: hold and fire" in words.change_text(game.game.view_for(UM), old, new)


def test_the_board_for_a_new_step_leaves_out_last_rounds_steps():
    old, game = typed(pair(), "B2 advance B3"), pair(state={"round": 2})
    screen = screens.plan_screen(game.game.view_for(UM), old, ["step"], my_turn=False)
    assert screen.choices[0].label == "B2 · 2 TP"


def test_bad_steps_are_marked_and_removing_the_one_that_stopped_the_plan_starts_it():
    plan = typed(pair(), "B2 shoot E2; B2 shoot E2; B8 hold")
    game = position({"B2": "boltgun", "B8": "boltgun"}, {"B3": "boltgun"})
    game.unit("B3").models = pair().unit("E2").models
    assert "▶️" in shown(game, plan) and "1. ⚠️ B2: Shoot B3\n2. ⚠️ B2" in shown(game, plan)
    assert "B2 is Pinned" in screens.overview(game.game.view_for(UM), plan, False).caption
    stopped = next_order(game, plan)[0]
    assert "has stopped" in shown(game, half := edited(game, "drop 1", stopped))
    assert shown(game, edited(game, "drop 2", half)) == "▶️ **1 step, for this round.**\n1. B8: Hold"
    assert edited(game, "first 3", stopped).is_running
    assert "It is legal as the board stands now" in shown(pair(), stopped)


def test_removing_a_step_does_not_start_a_plan_that_a_tripwire_stopped():
    plan = typed(pair(), "B2 hold; B8 hold").stopped(Stop.CASUALTY)
    assert edited(pair(), "drop 1", plan).stop is Stop.CASUALTY


def test_typed_steps_join_a_paused_plan_and_say_what_they_replace_of_a_stopped_one():
    game = pair()
    view, plan = game.game.view_for(UM), typed(game, "B2 hold")
    for stop, steps, told in (
        (Stop.PAUSED, ["B2: Hold", "B8: Hold"], "has started it again"),
        (Stop.PINNED, ["B8: Hold"], "That was: B2: Hold"),
    ):
        new = typed(game, "B8 hold", plan.stopped(stop))
        assert steps_of(game, new) == steps
        assert told in words.change_text(view, plan.stopped(stop), new)
    with pytest.raises(Refused, match="has no steps"):
        typed(game, ";", plan.stopped(Stop.PINNED))


@pytest.mark.parametrize(
    "steps",
    [
        "B2 run D2, B8 run D8",
        "B2 run D2 then shoot",
        "B2 run D2 and shoot",
        "B2 hold and B8 hold",
        "B2 special, B8 hold",
        "B2 hold. all hold and fire",
    ],
)
def test_steps_that_run_together_are_refused_with_the_separator(steps):
    with pytest.raises(Refused, match="Put `;` between steps"):
        typed(pair(), steps)


@pytest.mark.parametrize("mistake", ["run", "all run"])
def test_the_goal_in_an_example_is_open_ground_in_the_first_scenario(mistake):
    game = position({"B6": "boltgun"}, {"B3": "boltgun"}, scenario=1)
    with pytest.raises(Refused) as refusal:
        typed(game, mistake)
    (goal,) = re.findall(r"(?:toward|advance on) (\w+)`", str(refusal.value))
    assert typed(game, f"all advance on {goal}").steps[0].goal == goal


@pytest.mark.parametrize(
    ("steps", "ending"),
    [("B2 close and assault; B8 hold", "That was: B8: Hold"), ("B2 hold", "plan.")],
)
def test_a_replaced_plan_is_told_without_its_destroyed_units(steps, ending):
    game = pair()
    old = typed(game, steps).stopped(Stop.ROUND_OVER)
    del game.game.position.units["B2"]
    new = typed(game, "B8 hold and fire", old)
    assert words.change_text(game.game.view_for(UM), old, new).endswith(ending)
