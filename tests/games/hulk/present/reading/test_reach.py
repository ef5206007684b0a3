"""Every answer can be typed, every suggestion can be played, and no text is an error."""

import os
import random
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

from calthbot.core.refusals import Refused
from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.players import random_player
from calthbot.games.hulk.players.errands import Orders, Script
from calthbot.games.hulk.present.reading import read, spelling, suggest, vocabulary
from calthbot.games.hulk.rules import options
from calthbot.games.hulk.rules.answers import Action, Pick, Step
from calthbot.games.hulk.rules.mission import GENESTEALERS
from calthbot.games.hulk.rules.position import Ref, Stand
from calthbot.games.hulk.rules.procedure import YES_OR_NO, Decision, Question
from .desks import chaos, choice, cult, desk_at, genestealers, marines, opened, two_squads

SOAK = bool(os.environ.get("CALTHBOT_SOAK"))
POSITIONS = (marines, genestealers, cult, choice, chaos, two_squads)
DESKS = [desk_at(position().play) for position in POSITIONS]


def assert_can_be_typed(desk, seat, answer):
    view, decision = desk.view, desk.decision
    if answer in decision.options:
        text = spelling.reply(view, decision, answer)
    else:
        text = spelling.order(view, seat, answer) + " cp" * isinstance(answer, Action)
    if isinstance(answer, Step) and (piece := view.position.pieces[answer.piece]).is_blip:
        answer = replace(answer, facing=piece.facing)
    orders = read(desk, text)
    assert (orders.seat, [script.answers for script in orders.orders]) == (seat, [(answer,)]), text


def assert_suggestions_play(play, text):
    desk = desk_at(play)
    found = suggest(desk, text)
    assert len(found) <= 25 and all(len(label) <= 100 for label in found)
    for label, value in found.items():
        orders = read(desk, value)
        assert read(desk, label) == orders
        if isinstance(orders, Orders) and isinstance(first := orders.orders[0], Script):
            assert not play.fault(orders.seat, first.answers[0]), value
    return found


@pytest.mark.parametrize("position", POSITIONS)
def test_every_answer_in_a_small_position_can_be_typed(position):
    desk = desk_at(position().play)
    for seat in desk.awaited:
        for answer in options.legal(desk.view, desk.decision, seat):
            assert_can_be_typed(desk, seat, answer)


@pytest.mark.parametrize("mission", shipped())
def test_each_answer_of_a_random_game_can_be_typed(mission):
    play, rng = opened(mission), random.Random(2)
    for number in range(3000 if SOAK else 15):
        if not (decision := play.roll_on(rng)):
            break
        seat, desk = rng.choice(decision.seats), desk_at(play)
        answer = random_player.choose(desk.view, decision, seat, rng)
        for one in options.legal(desk.view, decision, seat) if SOAK and not number % 9 else ():
            assert_can_be_typed(desk, seat, one)
        assert_can_be_typed(desk, seat, answer)
        if number % 50 == 49:
            assert assert_suggestions_play(play, "")
        play.answer(seat, answer)


@pytest.mark.parametrize(
    ("question", "picks"),
    [
        (Question.PLACE, ("D4", "D5")),
        (Question.REROLL, ()),
        (Question.TURN, ()),
        (Question.LOOK_OUT, ("m2", "m3")),
        (Question.ARM, ("special-weapon", "heavy-weapon")),
    ],
)
def test_each_question_can_be_answered(question, picks):
    answers = tuple(map(Pick, picks)) or YES_OR_NO
    decision = Decision((GENESTEALERS,), question, answers, Ref("g1", "magus", "D7"))
    desk = replace(desk_at(cult().play), decision=decision)
    for answer in answers:
        assert_can_be_typed(desk, GENESTEALERS, answer)
    assert len(suggest(desk, "").keys() - {"auto", "help"}) == 2


@pytest.mark.parametrize(
    ("position", "text", "label"),
    [
        (marines, "ser", "1 shoot 1 x4 <4 AP · 94%>"),
        (marines, "1 fire", "1 shoot 1 until dead <1 AP · first try 31%>"),
        (marines, "1 move to H", "1 to H2 cp <4 AP + 1 CP>"),
        (marines, "1 D2; 2 gu", "1 D2; 2 guard <2 AP>"),
        (marines, "never c", "never clear jams"),
        (genestealers, "3 con", "3 convert <free>"),
        (choice, "sw", "switch C1"),
    ],
)
def test_a_line_is_completed_with_its_cost_and_odds(position, text, label):
    found = assert_suggestions_play(position().play, text)
    assert label.translate(str.maketrans("<>", "\u2039\u203a")) in found


def test_an_assault_shows_the_way_there_and_both_chances():
    table = genestealers().set("g1", square="E2").set("m1", stand=Stand.OVERWATCH)
    label = next(iter(suggest(desk_at(table.play), "1 assault 1")))
    assert "2 AP · ☠ 31% on the way · kills 49%, dies 34%" in label


def test_nothing_that_is_shown_depends_on_a_secret():
    def said(desk, text):
        try:
            return read(desk, text)
        except Refused as refusal:
            return str(refusal)

    def shown(table):
        desk = desk_at(table.play)
        return [
            (suggest(desk, text), said(desk, text))
            for text in ("1 open F3", "1 F4 shoot", "1 to G")
        ]

    def marines_see(holds):
        return shown(marines().set("m1", square="F2").set("g3", square="F5", holds=holds))

    def genestealers_see(drawn):
        table = genestealers()
        table.game.note("marines", drawn=drawn)
        return shown(table)

    assert marines_see("1") == marines_see("3") and genestealers_see(1) == genestealers_see(6)


def test_only_standing_orders_and_help_are_suggested_out_of_turn():
    found = suggest(desk_at(marines().play, (GENESTEALERS,)), "")
    assert {label.split()[0] for label in found} == {"ask", "never", "help"}


LANGUAGE = [" ".join(name) for name in (*vocabulary.VERBS, *vocabulary.FACINGS)]
NAMES = "1 2 3 4 0 D2 F3 C3 A8 M5 Z99 all squad blip marine magus nest entry ladder door arc cannon"
JOINTS = "; , then and at with left twice x2 until-dead 1-3 99999999 \u00b2 toward never keep ask"
parts = st.one_of(*map(st.sampled_from, (LANGUAGE, NAMES.split(), JOINTS.split())))
lines = st.builds(
    lambda first, rest: " ".join([first, *rest]),
    st.sampled_from(("1", "2", "3", "4", "all", "")),
    st.lists(parts, max_size=6),
)


@settings(max_examples=30_000 if SOAK else 60, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(range(len(DESKS))), lines | st.text(max_size=30))
def test_any_text_is_read_or_refused(desk, text):
    with suppress(Refused):
        assert read(DESKS[desk], text)
    if SOAK:
        assert len(suggest(DESKS[desk], text)) <= 25
