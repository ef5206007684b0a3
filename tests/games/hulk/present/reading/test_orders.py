"""Typed lines, and what they come to."""

from dataclasses import replace

import pytest

from calthbot.core.refusals import Refused
from calthbot.games.hulk.players.conduct import Conduct, Halt, News
from calthbot.games.hulk.players.standing import StandingOrders
from calthbot.games.hulk.present.reading import read
from calthbot.games.hulk.rules.answers import Step
from calthbot.games.hulk.rules.mission import GENESTEALERS, Entry
from calthbot.games.hulk.rules.position import Phase, Stand
from calthbot.games.hulk.rules.procedure import Question
from calthbot.games.hulk.store import snapshots
from tests.games.hulk.board.kit import SOUTH, WEST, board
from .desks import (
    arrivals,
    chaos,
    choice,
    cult,
    desk_at,
    genestealers,
    hive,
    in_short,
    marines,
    played,
    two_squads,
)

SHOT = "Shoot m1 storm-bolter J2"
TO_E2 = "Step m1 D2 east, Step m1 E2 east"
CHARGE = ", ".join(f"Step g1 {column}2 west" for column in "IHGFE")
GOOD = {
    marines: {
        "1 D2 north overwatch": "Step m1 D2 east, Turn m1 north, Overwatch m1",
        "  SERGEANT   to d 2, face N; ": "Step m1 D2 east, Turn m1 north",
        "“Sgt” → D2 please, and shoot the stealer": f"Step m1 D2 east, {SHOT}",
        "C2 move E2; 2 guard": f"{TO_E2}, Guard m2",
        "move 1 to E2, 2 guard": f"{TO_E2}, Guard m2",
        "1 forward 2 then 2 guard\nend": f"{TO_E2}, Guard m2, EndTurn",
        "1 forward, 2 guard": "Step m1 D2 east, Guard m2",
        "1 D2 then E2": TO_E2,
        "marine at B1 back": "Step m2 A1 east",
        "1 turn left": "Turn m1 north",
        "1 face left": "Turn m1 west",
        "1 up": "Turn m1 north",
        "1 turn around": "Turn m1 west",
        "1 face C3": "Turn m1 south",
        "1 face west hold": "Turn m1 west",
        "1 shoot": SHOT,
        "1 shoot the nearest stealer": SHOT,
        "1 shoot 1, shoot again": f"{SHOT}, {SHOT}",
        "1 shoot, 2 guard": f"{SHOT}, Guard m2",
        "1 fire at J2 x2, overwatch": f"{SHOT}, {SHOT}, Overwatch m1",
        "1 shoot 1 3 times": f"{SHOT}, {SHOT}, {SHOT}",
        "1 shoot 1 until dead": f"{SHOT}, Attack m1 J2 storm-bolter",
        "1 D2; shoot 1": f"Step m1 D2 east, {SHOT}",
        "1 E2 open door": f"{TO_E2}, Door m1 F3",
        "1 open F3": f"{TO_E2}, Door m1 F3",
        "flamer burn C3": "Shoot m3 heavy-flamer C3",
        "1 mvoe D2": "Step m1 D2 east",
        "1 ovrewatch": "Overwatch m1",
        "1-3 guard": "Guard m1, Guard m2, Guard m3",
        "all on overwatch": "Overwatch m1, Overwatch m2",
        "1 E2 north overwatch with cp": f"{TO_E2}, Turn m1 north, Overwatch m1",
        "2 seal entry 1": "Step m2 A1 east, Seal m2",
        "3 climb cp": "Step m3 A3 east, Step m3 H5 east",
        "1, 2 advance on the nest and cover": "Advance F5 m1 m2",
        "1 to D2 ‹1 AP› guard": "Step m1 D2 east, Guard m1",  # noqa: RUF001
        "redraw": "Redraw",
        "1 overwatch facing north": "Turn m1 north, Overwatch m1",
        "1 D2 guard, face east": "Step m1 D2 east, Guard m1",
        "move 1 forward 2": TO_E2,
        "1 move two squares forward": TO_E2,
        "1 forward twice": TO_E2,
        "1 go east 2": TO_E2,
        "1 east 2, 2 guard": f"{TO_E2}, Guard m2",
        "1 north 2 guard": "Turn m1 north, Guard m2",
        "1 move towards the east hold": f"{TO_E2}, Step m1 F2 east, Step m1 G2 east",
        "1 turn 180": "Turn m1 west",
        "1 guard; all advance on E2": "Guard m1, Advance E2 m2 m3",
        "squad advance on E2": "Advance E2 m1 m2 m3",
        "all marines overwatch": "Overwatch m1, Overwatch m2",
        "End turn.": "EndTurn",
        "Marine two, guard!": "Guard m2",
        "1 D2. 2 guard. End.": "Step m1 D2 east, Guard m2, EndTurn",
    },
    genestealers: {
        "1 E2": CHARGE,
        "blip 3 convert": "Convert g3",
        "convert 3, convert 4": "Convert g3, Convert g4",
        "4 enter": "Step g4 M5 west",
        "1 E2 south": CHARGE[: -len("west")] + "south",
        "2, 3 and 4 gather east hold": "Gather L1 g2 g3 g4",
        "everyone gather": "Gather B2 g3 g1 g4 g2",
        "3, 4 gather near the Marines, unseen": "Gather B2 g3 g4",
        "blip 4 come in": "Step g4 M5 west",
        "1 charge sergeant": "Charge m1 g1",
    },
    cult: {
        "magus arc 1, 2 and 3": "Shoot g1 lightning-arc C3 D3 E3",
        "1 cast psionic blast at the captain": "Shoot g1 psionic-blast D3",
        "magus miasma B2, teleport to G7": "Cast g1 miasma B2, Cast g1 teleport G7",
        "magus summon": "Cast g1 summons",
        "hybrid shoot 1": "Shoot g2 cult-rifle C3",
        "all shoot": "Fusillade",
        "hybrid charge the nearest captain": "Charge m2 g2",
        "hybrid shoot 2, shoot again": "Shoot g2 cult-rifle D3, Shoot g2 cult-rifle D3",
        "all charge sergeant": "Charge m3",
        "everyone attack the sergeant": "Charge m3",
    },
    choice: {
        "jinx G8": "Wield jinx G8",
        "switch C1 and F1": "Wield switch C1, Wield switch F1",
        "teleport 1 to A4": "Wield teleport A4 g1",
        "control marine 1 D3 east": "Step m1 D3 north, Turn m1 east",
        "skip": "EndTurn",
    },
    chaos: {
        "1 volley cannon, bolters 1": "Volley m1 assault-cannon heavy-bolters, "
        "Shoot m1 assault-cannon C1, Shoot m1 heavy-bolters C1",
        "dreadnought assault cannon 2": "Shoot m1 assault-cannon D2",
        "obliterator morph into reaper": "Morph m2 reaper",
    },
    arrivals: {"put a blip at entry 2": "Place g5 2", "place the rest": "Place g5 2"},
    hive: {
        "Lower 1: advance on the west Regulator, and cover.": "Advance A1 m1",
        "advance squad lower 1 to A5": "Advance A5 m1",
        "lower one, move to A5": "Advance A5 m1",
        "lower 1 and lower 2 advance on D5": "Advance D5 m1, AsSeat lower-2, Advance D5 m2 m3",
        "the lower squads guard": "Guard m1, AsSeat lower-2, Guard m2, Guard m3",
        "end turn for all squads": "EndTurn, AsSeat lower-2, EndTurn",
    },
    two_squads: {
        "1 guard; 2 guard; end all": "Guard m1, AsSeat blue, Guard m2, AsSeat red, EndTurn, "
        "AsSeat blue, EndTurn",
        "blue end": "EndTurn",
        "end blue": "EndTurn",
        "all advance D4": "Advance D4 m1, AsSeat blue, Advance D4 m2",
    },
}
BAD = {
    marines: {
        "": "Name a piece",
        "1": "What should Sergeant 1 do",
        "1 guard 2": "What should Terminator 2 do.*None of the line",
        "1 don't shoot": "`dont` is not something",
        "1 guard @everyone": "`@\u200b` is not",
        "1 shot": "Did you mean `shoot` or `shut`",
        "1 fine": "Did you mean `fire`",
        "never": "begins no standing order.*`never shoot`",
        "never shoot; 1 guard": "a line of their own",
        "always shoot within 5": "cannot have 5",
        "keep 9": "cannot have 9",
        "ask me about facing": "Ask you about what.*`reacting`",
        "finsh": "Did you mean `finish`",
        "9 guard": "no piece numbered `9`. Yours are Sergeant 1",
        "4 guard": "Blip 4 is not yours",
        "marine guard": "could be Sergeant 1, Terminator 2 or Flamer Marine 3",
        "sergeant 2 guard": "No `sergeant` has the number `2`",
        "sergeant at D2 guard": "is not at `D2`",
        "1 left": "could be west on the board, or a turn to the north",
        "1 D2 right": "side of the screen, or a turn",
        "1 face 2": "could be Terminator 2 or Genestealer 2",
        "1 face B1": "`face north` or `face west`",
        "1 hold": "could be West Hold or East Hold",
        "1 D2 E2": "put `then` before it",
        "1 D1": "not a floor square",
        "1 I2 north": "needs 7 AP for that, and it has 4 and 2 CP: 1 too few. `1 G2` goes",
        "1 H2": "spend 1 of your 2 CP.*`cp`",
        "1 I2 with 1 cp": "spend 2 of your 2 CP",
        "1 I2 cp; 2 turn around, turn around, guard cp": "2 has spent 4 AP.*you have 0 CP",
        "1 D2; 2 guard; 1 overwatch": "finished as soon as another piece begins",
        "1 J2 cp": "Genestealer 1 is in the way, at J2",
        "1 C2": "there already",
        "1 shoot 2": "cannot see L1",
        "1 shoot 8": "no enemy with the number `8`",
        "1 shoot 4": "off the board",
        "1 shoot 1 with flamer": "no such weapon.*storm bolter",
        "1 shoot 1 x99": "from 1 to 12",
        "1 shoot 1 until dead, guard": "give a number",
        "1 attack 1": "`shoot` or `assault`",
        "1 open door": "`1 open F3` goes to the nearest",
        "1 close F3": "closed already",
        "3 overwatch": "cannot do that",
        "overwatch": "Who is `overwatch` for",
        "1 overwatch then D2": "off overwatch",
        "1 wait": "needs no order to wait",
        "1 move 2": "Where should",
        "squad 1 guard": "`squad` is left over",
        "1 guard; redraw": "before any Marine acts",
        "redraw; 1 guard": "See the new draw",
        "end; 1 guard": "Nothing can follow",
        "1, 2 advance nest; 2 guard": "wherever its group",
        "charge 1": "for the enemy's side",
        "place": "No blip is waiting",
        "undo": "on the panel",
    },
    genestealers: {
        "1 assault 1": "needs 7 AP for that, and it has 6: 1 too few",
        "3 F2": "may not move into a Marine's sight, as at F2",
        "3 E4 north": "has no facing",
        "3 assault 1": "Convert it first",
        "3 E4 convert": "whole activation",
        "gather 2": "could be Terminator 2 or Genestealer 2",
        "never shoot": "Only Marines",
        "reveal 9": "no piece numbered `9`",
        "charge 9": "Charge whom",
        "jinx F2": "No psychic force is waiting",
    },
    cult: {
        "magus shoot 1": "With which weapon",
        "charge nearest": "could be Terminator 1 or Sergeant 3",
        "hybrid shoot": "Which target",
        "magus arc 1, 2 guard": "another target, or begin an order",
    },
    choice: {
        "1 A7": "could be Terminator 1 or Purestrain 1",
        "control marine 1 D7": "Control has 3",
        "jinx G8; miasma G7": "over by then",
    },
    hive: {
        "lower guard": "Which squad. Choose Lower 1 or Lower 2",
        "lower 1 advance on the regulator": "west Regulator or the east",
        "lower 1 reload; end": "None of them can reload",
        "lower 1 shoot": "Together they can `advance`",
    },
    chaos: {"1 volley": "Name each weapon", "2 morph": "Into which weapon"},
    two_squads: {"end": "`end all`, `red end` or `blue end`", "redraw": "For which squad"},
}


def cases(table):
    return [
        pytest.param(position, text, result, id=f"{position.__name__}: {text}")
        for position, lines in table.items()
        for text, result in lines.items()
    ]


@pytest.mark.parametrize(("position", "text", "orders"), cases(GOOD))
def test_a_line_is_read(position, text, orders):
    assert in_short(read(desk_at(position().play), text)) == orders


@pytest.mark.parametrize(("position", "text", "why"), cases(BAD))
def test_a_bad_line_is_refused_with_the_reason_and_changes_nothing(position, text, why):
    desk = desk_at(position().play)
    before = desk.view.position.copy()
    with pytest.raises(Refused, match=why):
        read(desk, text)
    assert desk.view.position == before


def test_an_assault_goes_to_its_target_and_uses_the_free_turn():
    desk = desk_at(cult().play)
    assert in_short(read(desk, "1 assault 2")).endswith("Step g1 D4 north, Assault g1 D3")
    table = genestealers().set("g1", square="D2").set("m1", square="A1")
    orders = read(desk_at(table.play), "1 C2 assault 3")
    assert in_short(orders) == "Step g1 C2 west, Assault g1 B2"


def test_a_marine_with_no_ap_spends_cp_unasked_only_on_one_action():
    desk = desk_at(marines().set("m1", ap=0).play)
    assert in_short(read(desk, "1 shoot 1")) == SHOT
    with pytest.raises(Refused, match="2 of your 2 CP"):
        read(desk, "1 E2")


def test_out_of_turn_only_help_is_given():
    desk = desk_at(marines().play, (GENESTEALERS,))
    with pytest.raises(Refused, match="not your turn"):
        read(desk, "end")
    shown = read(desk, " Help ").text
    assert "`blip 3 convert`" in shown and "overwatch" not in shown and "jinx" not in shown


def test_a_team_mates_piece_is_not_yours():
    desk = desk_at(two_squads().play, ("red",))
    assert in_short(read(desk, "sergeant guard; end")) == "Guard m1, EndTurn"
    for text in ("2 guard", "blue end", "end blue"):
        with pytest.raises(Refused, match="not yours"):
            read(desk, text)


def test_one_line_plays_several_seats():
    table = two_squads()
    played(table, "red overwatch; red end; 2 guard")
    assert (table["m1"].stand, table["m2"].stand) == (Stand.OVERWATCH, Stand.GUARD)
    assert table.asked.seats == ("blue",)


def test_a_blip_that_is_uncovered_stops_the_rest_of_the_line():
    table = marines().set("m1", square="F2", facing=SOUTH).set("g3", square="F5")
    conduct = played(table, "1 open door; 2 guard; end")
    assert [halt.why for halt in conduct.halts] == [News.APPEARED]
    assert table["m2"].stand is Stand.NONE and table.position.phase is Phase.MARINES


def test_a_kill_stops_only_the_shots_at_that_target():
    table = marines()
    assert not played(table, "1 shoot 1 twice, overwatch", 6, 6).halts
    assert "g1" not in table and table["m1"].ap == 1 and table["m1"].stand is Stand.OVERWATCH


def test_a_kill_that_uncovers_a_blip_stops_the_line_too():
    table = marines().set("g3", square="L2")
    (halt,) = played(table, "1 shoot 1; 2 guard", 6, 6).halts
    assert halt == Halt("m1", News.APPEARED, ends_the_line=True)
    assert table["m2"].stand is Stand.NONE


def test_converting_by_choice_stops_nothing():
    table = genestealers()
    assert not played(table, "3 convert; 2 L2").halts and table["g2"].square == "L2"


def test_a_model_that_was_on_the_board_all_along_stops_no_marine():
    table = marines().set("m1", square="C1").set("m3", square="A3").set("g1", square="M2")
    assert not played(table, "1 F2 guard cp").halts and table["m1"].stand is Stand.GUARD


def test_a_jam_stops_a_genestealer_unless_it_is_attacking():
    def start():
        return genestealers().set("g1", square="F2").set("m1", stand=Stand.OVERWATCH)

    table = start()
    table.game.note("marines", drawn=0)
    assert played(table, "1 D2; end", 1, 1).halts == [Halt("g1", News.JAMMED, True)]
    table = start()
    table.game.note("marines", drawn=0)
    assert not played(table, "1 assault 1", 1, 1, 6, 6, 6, 1).halts and "m1" not in table


def test_what_is_left_of_a_line_is_saved():
    table = two_squads()
    orders = read(desk_at(table.play), "1 A6; 2 guard")
    conduct = Conduct(orders.seat, list(orders.orders))
    saved = snapshots.save(table.play, conduct)
    assert snapshots.load(table.game.content, saved)[1].orders == conduct.orders


def test_a_reaction_is_one_action_or_a_pass():
    table = genestealers(asks=(Question.REACT,)).do(Step("g1", "I2", WEST))
    desk = desk_at(table.play)
    assert in_short(read(desk, "sergeant shoot")) == "Shoot m1 storm-bolter I2"
    assert in_short(read(desk, "pass")) == "No"
    for text in ("1 E2", "1 D2 shoot", "1 shoot until dead", "all advance nest"):
        with pytest.raises(Refused, match="enemy's turn"):
            read(desk, text)


def test_a_question_takes_only_its_own_answers():
    table = genestealers(asks=(Question.FACE,))
    table.play.answer(GENESTEALERS, read(desk_at(table.play), "3 convert").orders[0].answers[0])
    desk = desk_at(table.play)
    assert in_short(read(desk, "face up")) == "Pick north"
    assert in_short(read(desk, "auto")).startswith("Pick ")
    with pytest.raises(Refused, match=r"which way Genestealer 3 faces\. Answer `north`"):
        read(desk, "north; end")


@pytest.mark.parametrize("seats", [("marines",), (GENESTEALERS,)])
def test_standing_orders_add_to_those_in_force_in_either_turn(seats):
    desk = desk_at(marines().play, seats)
    desk = replace(desk, habits=StandingOrders(keep=2, asks=(Question.PLACE, Question.TURN)))
    found = read(desk, "Ask me about re-rolls. Don\u2019t ask me about turning.")
    assert found == StandingOrders(keep=2, asks=(Question.PLACE, Question.REROLL))


def test_an_entry_may_have_a_letter_for_its_id():
    entries = Entry("A", "A1", WEST, sealable=True), Entry("B", "C1", WEST, sealable=True)
    desk = desk_at(board("...", "terminator B1 east", entries=entries).play)
    assert in_short(read(desk, "1 seal entry B")) == "Step m1 C1 east, Seal m1"
    assert in_short(read(desk, "1 to entry A")) == "Step m1 A1 east"
    with pytest.raises(Refused, match="Which entry"):
        read(desk, "1 to entry 3")


def test_auto_ends_when_control_has_spent_the_last_force():
    table = choice()
    played(table, "auto", 1)
    assert table.game.position.turn == 2
