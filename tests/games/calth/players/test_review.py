"""Judging a finished game, in ways that hold for any reasonable weights."""

import math
from dataclasses import replace

import pytest

from benchmarks.calibration import Bin, binned, record
from calthbot.core.pictures import png
from calthbot.games.calth.content import library
from calthbot.games.calth.players import review
from calthbot.games.calth.players.random_player import random_answer
from calthbot.games.calth.players.recruit import recruit_answer
from calthbot.games.calth.players.retracing import retrace
from calthbot.games.calth.present.screens.review import review_pages
from calthbot.games.calth.rules.answers import Consolidate, PlayCard
from calthbot.games.calth.rules.game import Game
from calthbot.games.calth.rules.terms import Side
from render.scene import Fortunes
from tests import wider_cards
from tests.battle import UM, WB, position

BUNDLES = {
    **{str(n): (lambda n=n: library.scenarios()[n]) for n in library.scenarios()},
    "wider cards": lambda: wider_cards.shelf().scenarios[2],
}


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(review, "_SECONDS", math.inf)


def played(bundle, level):
    return record(bundle.content, dict.fromkeys(Side, level), "review")


@pytest.mark.parametrize("level", [random_answer, recruit_answer])
@pytest.mark.parametrize("name", BUNDLES)
def test_every_order_is_read_back_from_its_events(name, level):
    bundle = BUNDLES[name]()
    steps, answers = played(bundle, level)
    assert steps
    for step, given in zip(steps, answers, strict=True):
        read, _ = retrace(Game(bundle.content, step.before), step.events)
        if isinstance(given, Consolidate):
            read, given = (replace(one, moves=frozenset(one.moves)) for one in (read, given))
        assert read == given


def test_events_that_fit_no_order_are_left_unjudged_and_still_shown():
    bundle = library.scenarios()[1]
    steps, _ = played(bundle, recruit_answer)
    garbled = [replace(step, events=[]) for step in (steps[0], steps[-1])]
    judged = review.judge(bundle, garbled, 2, 1)
    assert [(one.choice, one.cost, one.luck) for one in judged] == [(None, 0, 0)] * 2
    assert "no orders to judge" in review_pages(bundle, garbled.__getitem__, [judged])[0].caption


def test_a_whole_games_pages_mark_its_largest_swings_and_say_what_was_better():
    bundle = library.scenarios()[1]
    steps, _ = played(bundle, recruit_answer)
    judged = review.judge(bundle, steps, len(steps), 1)
    chart, *points = review_pages(bundle, steps.__getitem__, [judged[:5], judged[5:]])
    assert 1 <= len(points) == len(chart.picture.marks) <= 3
    assert sum(part for _, part in chart.picture.causes) == pytest.approx(
        chart.picture.chances[-1] - chart.picture.chances[0]
    )
    largest = max(range(len(judged)), key=lambda at: judged[at].swing)
    assert largest in chart.picture.marks
    for page, at in zip(points, chart.picture.marks, strict=True):
        is_bettered = judged[at].choice.better is not None
        assert ("**Better:**" in page.caption) is is_bettered is ("B · Better" in page.alt)
        assert ("as good as any" in page.caption) is not is_bettered


@pytest.mark.parametrize("actions", [1, 2, 600])
def test_the_chart_is_drawn_for_a_game_of_any_length(actions):
    chances = tuple(n % 2 for n in range(actions + 1))
    rounds = tuple((at, at // 6 + 1) for at in range(0, actions, 6))
    marks = tuple(range(actions))[-3:]
    chart = Fortunes("A" * 80, "", ("B", "R"), chances, rounds, marks, (("Dice", -3), ("None", 0)))
    assert png(chart) != png(replace(chart, marks=()))


def test_calibration_takes_the_favourites_chance_and_counts_a_draw_as_half():
    bins = binned([([0.72, 0.28, 0.95], 1.0), ([0.74], 0.5)], 5)
    assert [one.positions for one in bins] == [0, 0, 3, 0, 1]
    assert (bins[2].shown, bins[2].won) == pytest.approx((0.7267, 0.5), abs=1e-4)


def test_more_positions_of_the_same_games_do_not_narrow_an_interval():
    def interval(games, each):
        return Bin([[(0.7, float(n % 4 > 0))] * each for n in range(games)]).interval

    assert interval(20, 50) == pytest.approx(interval(20, 1))
    (low, high), (wide_low, wide_high) = interval(200, 5), interval(20, 50)
    assert wide_low < low < 0.75 < high < wide_high
    assert Bin([[(0.99, 1.0)] * 100] * 3).interval[0] < 0.5


def test_a_card_is_not_blamed_for_an_order_that_could_still_follow_it():
    battle = position({"J4": "aethon"}, {"J2": "3 boltgun"}, scenario=2, hand="a-step-ahead")
    play = battle.play
    start = play.game.position.copy()
    play.answer(UM, PlayCard("a-step-ahead"))
    step = review.Step(start, play.game.events, play.game.position)
    (judged,) = review.judge(library.scenarios()[2], [step], 1, 1)
    assert judged.choice.given == PlayCard("a-step-ahead")
    assert judged.choice.missed == 0 and judged.choice.expected < 1, "the win is still there"


def test_a_review_that_is_out_of_time_looks_only_into_what_changed_the_chances(monkeypatch):
    monkeypatch.setattr(review, "_SECONDS", 0)
    bundle = library.scenarios()[1]
    steps, _ = played(bundle, recruit_answer)
    judged = review.judge(bundle, steps, len(steps), 2400)
    looked_into = [one.choice is not None for one in judged]
    assert looked_into == [abs(one.after - one.before) >= 0.02 for one in judged]
    assert not all(looked_into)


def test_a_card_that_the_chart_could_not_see_is_named_and_not_left_unexplained():
    bundle, forces = library.scenarios()[2], ({"J4": "aethon"}, {"J2": "vexilla, boltgun"})
    battle = position(*forces, scenario=2, turn=WB, hand="hail-of-hatred")
    start = battle.state.copy()
    battle.shoot("J2", "J4", "hit " * 7 + "|" + "blank " * 6, card="hail-of-hatred")
    step = review.Step(start, battle.game.events, battle.state)
    (judged,) = review.judge(bundle, [step], 1, 1)
    assert judged.after == 0 and judged.cards < -0.02
    assert review.Account.of([judged]).unexplained == pytest.approx(0)
    chart, point = review_pages(bundle, lambda _: step, [[judged]])
    assert "(card +" in chart.caption and "Playing **Hail of Hatred** added" in point.caption


def pages_of(judged):
    """As if they were a whole game's first order, followed by its ending."""
    bundle = library.scenarios()[2]
    steps, _ = played(bundle, recruit_answer)
    shown = replace(steps[0], after=steps[-1].after)
    return review_pages(bundle, lambda _: shown, [judged])


def rolled(before, after, luck):
    return review.Judged(1, UM, before, after, None, luck)


def test_a_ripple_is_no_turning_point_beside_the_roll_that_won():
    ripples = [rolled(0.5, 0.53, 0.03), rolled(0.53, 0.5, -0.03)]
    assert review.turning_points(ripples) == [0, 1]
    assert review.turning_points([*ripples, rolled(0.5, 1, 0.5)]) == [2]


def test_a_turning_points_page_tells_the_luck_that_its_headline_names():
    chart, point = pages_of([rolled(0.5, 0.518, 0.018)])
    assert "(luck +2)" in chart.caption and "2 points better" in point.caption


@pytest.mark.parametrize(("share", "claim"), [(0.9, "It was"), (0.55, "What the captain can")])
def test_the_verdict_owns_up_when_over_a_third_is_unexplained(share, claim):
    winner = played(library.scenarios()[2], recruit_answer)[0][-1].after.outcome.winner
    change = review.SIGN[winner] / 2
    assert pages_of([rolled(0.5, 0.5 + change, share * change)])[0].caption.startswith(f"**{claim}")


def test_a_faulted_order_is_shown_with_the_fire_that_it_left_the_unit_in():
    bundle = library.scenarios()[2]
    battle = position({"J4": "aethon"}, {"J2": "3 boltgun"}, scenario=2, points={"J4": 1})
    start = battle.state.copy()
    battle.hold("J4")
    step = review.Step(start, battle.game.events, battle.state)
    judged = review.judge(bundle, [step], 1, 1)
    ended = replace(step, after=played(bundle, recruit_answer)[0][-1].after)
    _, point = review_pages(bundle, lambda _: ended, [[replace(judged[0], before=1)]])
    played_part, better_part = point.caption.split("**Better:**")
    assert "Risk in **J4**: ⚠️ J2 shoots" in played_part and "Risk" not in better_part
