"""Every example in docs/hulk-orders.md and in `/do help`."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from calthbot.games.hulk.players.standing import StandingOrders
from calthbot.games.hulk.present.reading import manual, read
from calthbot.games.hulk.rules.answers import Pick
from calthbot.games.hulk.rules.position import Ref
from calthbot.games.hulk.rules.procedure import YES_OR_NO, Decision, Question
from .desks import (
    ambush,
    arrivals,
    chaos,
    choice,
    cult,
    desk_at,
    forces,
    genestealers,
    hive,
    in_short,
    marines,
    worn,
)

PAGE = (Path(__file__).parents[5] / "docs" / "hulk-orders.md").read_text("utf-8")
SHOT = "Shoot m1 storm-bolter J2"
ENDINGS = {
    marines: {
        "1 D2 north overwatch; flamer burn C3; end": "m1, Shoot m3 heavy-flamer C3, EndTurn",
        "1 E2 north": "Step m1 E2 east, Turn m1 north",
        "1 forward 2": "Step m1 E2 east",
        "1 move towards east hold": "Step m1 G2 east",
        "1 step D2": "Step m1 D2 east",
        "1 D2 then E2": "Step m1 D2 east, Step m1 E2 east",
        "1 face west": "Turn m1 west",
        "1 face left": "Turn m1 west",
        "1 face C3": "Turn m1 south",
        "1 turn left": "Turn m1 north",
        "1 open F3": "Step m1 E2 east, Door m1 F3",
        "1 E2 open door": "Step m1 E2 east, Door m1 F3",
        "1 shoot 1": SHOT,
        "1 shoot again": SHOT,
        "1 shoot nearest": SHOT,
        "1 shoot 1 twice": f"{SHOT}, {SHOT}",
        "1 shoot 1 until dead": f"{SHOT}, Attack m1 J2 storm-bolter",
        "flamer burn C3": "Shoot m3 heavy-flamer C3",
        "1 overwatch": "Overwatch m1",
        "all overwatch": "Overwatch m1, Overwatch m2",
        "1 guard": "Guard m1",
        "C2 guard": "Guard m1",
        "sergeant guard": "Guard m1",
        "2 guard": "Guard m2",
        "1, 2 guard": "Guard m1, Guard m2",
        "1-3 guard": "Guard m1, Guard m2, Guard m3",
        "all guard": "Guard m1, Guard m2, Guard m3",
        "2 seal entry 1": "Step m2 A1 east, Seal m2",
        "1 F2 overwatch cp": "Step m1 F2 east, Overwatch m1",
        "1 H2 cp": "Step m1 H2 east",
        "1 H2 with 1 cp": "Step m1 H2 east",
        "1, 2 advance on E2": "Advance E2 m1 m2",
        "all advance on nest": "Advance F5 m1 m2 m3",
        "redraw": "Redraw",
        "end": "EndTurn",
    },
    worn: {"1 clear jam": "ClearJam m1", "2 reload": "Reload m2", "2 leave": "Leave m2"},
    hive: {
        "1 to market": "5 north",
        "1 climb": "Step m1 A6 north, Step m1 F2 north",
        "3 shoot D2 with cyclone": "Shoot m3 cyclone D2",
        "2 use array": "Step m2 G6 north, Use m2",
        "lower 1 advance on the west Regulator": "Advance A1 m1",
        "lower 1 guard": "Guard m1",
        "lower 1 end": "EndTurn",
        "end all": "EndTurn, AsSeat lower-2, EndTurn",
    },
    forces: {
        "sheet ancient": "Muster marines The Ancient",
        "lower 1 sheet storm shields": "Muster marines Storm Shields",
    },
    chaos: {
        "1 volley cannon 1, bolters 2": "Shoot m1 assault-cannon C1, Shoot m1 heavy-bolters D2",
        "2 morph reaper": "Morph m2 reaper",
    },
    arrivals: {"place": "Place g5 2", "place 5 at entry 2": "Place g5 2"},
    genestealers: {
        "blip 3 convert": "Convert g3",
        "blips convert": "Convert g3, Convert g4",
        "gather": "Gather B2 g3 g1 g4 g2",
        "gather H5": "Gather H5",
        "2-4 gather nest": "Gather F5 g2 g3 g4",
        "1, 2 charge sergeant": "Charge m1 g1 g2",
    },
    cult: {
        "1 assault 2": "Step g1 D4 north, Assault g1 D3",
        "1 assault 2 until dead": "Assault g1 D3, Attack g1 D3",
        "charge 3": "Charge m3",
        "2 shoot 1": "Shoot g2 cult-rifle C3",
        "all shoot": "Fusillade",
        "magus arc 1 2 3": "Shoot g1 lightning-arc C3 D3 E3",
        "magus miasma B2": "Cast g1 miasma B2",
        "magus summon": "Cast g1 summons",
    },
    ambush: {"charge nearest": "Charge m2"},
    choice: {
        "jinx G8": "Wield jinx G8",
        "miasma G7": "Wield miasma G7",
        "switch C1": "Wield switch C1",
        "teleport 1 A4": "Wield teleport A4 g1",
        "control marine 1 D3": "Step m1 D3 north",
        "skip": "EndTurn",
    },
}
"""How the orders end that each comes to."""
REPLIES = {
    "yes": (Question.REROLL, YES_OR_NO, "Yes"),
    "no": (Question.TURN, YES_OR_NO, "No"),
    "pass": (Question.REACT, YES_OR_NO[1:], "No"),
    "auto": (Question.TURN, YES_OR_NO, "Yes"),
    "D4": (Question.PLACE, (Pick("D3"), Pick("D4")), "Pick D4"),
    "north": (Question.FACE, (Pick("east"), Pick("north")), "Pick north"),
}
HABITS = {
    "always shoot within 4": StandingOrders(shoot_within=4),
    "never clear jams": StandingOrders(clear_jams=False),
    "keep 1 cp": StandingOrders(keep=1),
    "ask me about turning": StandingOrders(asks=(Question.TURN,)),
    "never ask": StandingOrders(),
}


@pytest.mark.parametrize("position", ENDINGS)
def test_the_orders(position):
    desk = desk_at(position().play)
    for text, ending in ENDINGS[position].items():
        assert in_short(read(desk, text)).endswith(ending), text


def test_the_answers_and_standing_orders():
    desk = desk_at(marines().play)
    for text, (question, options, answer) in REPLIES.items():
        decision = Decision(desk.seats, question, options, Ref("m1", "sergeant", "C2"))
        assert in_short(read(replace(desk, decision=decision), text)) == answer
    assert {text: read(desk, text) for text in HABITS} == HABITS


def test_no_example_is_left_out():
    tested = {text for lines in (*ENDINGS.values(), REPLIES, HABITS) for text in lines}
    assert set(re.findall("`([^`]+)`", PAGE)) == tested | {"/do", "/do help"}


def test_the_help_has_the_same_rows():
    rows = re.findall(r"^\| (`.*) \| (.*) \|$", PAGE.partition("## Names")[0], re.MULTILINE)
    assert rows == [row[:2] for row in manual.ROWS]
