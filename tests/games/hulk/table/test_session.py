"""Space Hulk on the host: undo, questions, team-mates, clocks and secrets, on SimCord."""

import re

import pytest

from calthbot.games.hulk.rules.position import Stand
from calthbot.table import seating
from tests.chat.club import labels, text
from tests.games.hulk.board.kit import CORRIDOR, HALL
from tests.games.hulk.table.playing import board, load_dice, panel, stage

DAY = 24 * 3600
ROUND_A_CORNER = """
.......
######.
######.
######.
"""


@pytest.fixture
def two(club, quickly):
    return {"marines": club.alice, "genestealers": club.bob}


async def do(club, who, orders):
    await club.env.advance_time(5)
    return text(await club.say(who, "do", orders=orders))


async def pieces(club):
    return (await club.table()).seen().pieces


async def ask_about(club, who, topic):
    await club.pick(who, await club.say(who, "orders"), f"Ask me about {topic}")


async def test_a_quiet_move_is_taken_back_freely_and_a_shot_by_agreement(club, two, monkeypatch):
    await stage(club, board(CORRIDOR, "terminator A1 east", "purestrain M1 west"), two)
    await do(club, club.alice, "1 C1")
    assert "Taken back" in text(await club.say(club.alice, "undo"))
    assert (await pieces(club))["m1"].square == "A1"
    load_dice(monkeypatch, 1, 2)
    await do(club, club.alice, "1 shoot M1")
    assert "Proposed" in text(await club.say(club.alice, "undo"))
    await club.press(club.bob, club.post, "Agree")
    assert (await pieces(club))["m1"].ap == 4


async def test_a_turn_ended_by_mistake_is_taken_back_by_agreement(club, quickly):
    await club.say(club.alice, "game new", scenario="hulk-2", opponent=club.bob)
    await club.say(club.bob, "game join")
    while not (await club.table()).is_turn_of(club.alice.id):
        await do(club, club.bob, "place")
    before = await pieces(club)
    await do(club, club.alice, "end")
    assert len(await pieces(club)) > len(before)
    assert "Proposed" in text(await club.say(club.alice, "undo"))
    await club.press(club.bob, club.post, "Agree")
    assert await pieces(club) == before


@pytest.mark.parametrize("rival", ["bob", "recruit"])
async def test_no_undo_crosses_a_blips_reveal(club, quickly, rival):
    players = {"marines": club.alice, "genestealers": getattr(club, rival, rival)}
    await stage(club, board(ROUND_A_CORNER, "terminator G1 east", "blip:2 G4"), players)
    assert "is seen" in await do(club, club.alice, "1 face south")
    revealed = await pieces(club)
    assert "a blip has been revealed" in text(await club.say(club.alice, "undo"))
    assert await pieces(club) == revealed and "Agree" not in labels(club.post)


@pytest.mark.parametrize("rival", ["bob", "recruit"])
async def test_no_undo_crosses_a_draw_of_command_points(club, quickly, rival):
    players = {"marines": club.alice, "genestealers": getattr(club, rival, rival)}
    await stage(club, board(CORRIDOR, "sergeant A1 east", "purestrain T1 west", cp=1), players)
    await do(club, club.alice, "redraw")
    assert "command points have been drawn" in text(await club.say(club.alice, "undo"))


async def test_a_charge_that_a_question_interrupts_goes_on_after_a_restart(club, two, monkeypatch):
    pair = "purestrain E1 west", "terminator A1 east"
    await stage(club, board(CORRIDOR, *pair, cp=2), two)
    await ask_about(club, club.alice, "spending CP")
    await do(club, club.bob, "1 assault A1")
    assert "to react" in text(club.post) and club.pinged() == [club.alice.id]
    assert (await pieces(club))["g1"].square == "D1"
    assert "🚫" in await do(club, club.bob, "1 E1")

    await club.restart()
    await club.press(club.alice, await panel(club, club.alice), "Do nothing")
    assert (await pieces(club))["g1"].square == "C1"
    load_dice(monkeypatch, 6, 1)
    await do(club, club.alice, "1 shoot C1")
    table = await club.table()
    assert "g1" not in table.seen().pieces and not table.conduct.orders


async def test_standing_orders_spend_command_points_without_a_wait(club, two, monkeypatch):
    pair = "purestrain E1 west", "terminator A1 east", "purestrain T1 west"
    await stage(club, board(CORRIDOR, *pair, cp=1), two)
    load_dice(monkeypatch, 6, 1)
    said = await do(club, club.bob, "1 assault A1")
    assert "is slain" in said and "(1 CP)" in said
    assert (await club.table()).is_turn_of(club.bob.id)


async def test_changing_standing_orders_shows_nowhere(club, two):
    await stage(club, board(CORRIDOR, "purestrain T1 west", "terminator A1 east"), two)
    revision, posts = (await club.table()).saved.revision, len(club.posts())
    await club.pick(club.alice, await club.say(club.alice, "orders"), "Never shoot")
    await club.restart()
    assert "Never shoot with CP." in text(await club.say(club.alice, "orders"))
    assert "CP" not in text(await club.say(club.bob, "orders"))
    assert ((await club.table()).saved.revision, len(club.posts())) == (revision, posts)


async def test_standing_orders_go_for_a_seat_that_is_taken_later(club, quickly):
    seats = ("lower-1", "lower-2")
    marines = "terminator A1 east lower-1", "terminator A7 east lower-2"
    players = {"lower-1": club.alice, "lower-2": club.carol, "genestealers": club.bob}
    await stage(club, board(HALL, *marines, "purestrain G4 west", seats=seats), players)
    await do(club, club.alice, "never shoot")
    with club.env.time_context():
        async with club.hall.at(club.channel.id, None) as table:
            await seating.pass_seats(club.hall, table, ["lower-2"], club.alice.id, club.carol.id)
    assert (await club.table()).habits["lower-2"].shoot_within == 0


async def test_a_stale_or_out_of_turn_press_changes_nothing(club, two):
    await stage(club, board(CORRIDOR, "terminator A1 east", "purestrain T1 west"), two)
    old = await club.press(club.alice, await club.say(club.alice, "board"), "Take turn")
    await do(club, club.alice, "1 B1; end")
    before = (await club.table()).saved
    said = text(await club.press(club.alice, old, "Overwatch"))
    assert "that did nothing" in said
    assert "turn" in await do(club, club.alice, "1 C1")
    assert "🚫" in await do(club, club.carol, "1 S1")
    assert (await club.table()).saved == before


@pytest.mark.parametrize("dice, is_taken", [((1, 2), True), ((6, 6), False)])
async def test_a_team_mates_move_spoils_a_button_only_if_it_changes_it(
    club, quickly, monkeypatch, dice, is_taken
):
    seats = ("lower-1", "lower-2")
    marines = "terminator A1 east lower-1", "terminator A7 east lower-2"
    hall = board(HALL, *marines, "purestrain G4 west", seats=seats)
    players = dict(zip(seats, (club.alice, club.carol), strict=True))
    await stage(club, hall, players | {"genestealers": club.bob})
    await do(club, club.alice, "1 B1")
    hers = await club.press(club.carol, await club.say(club.carol, "board"), "Take turn")
    load_dice(monkeypatch, *dice, 1, 2, 1, 2, 1, 2, 1, 2)
    await do(club, club.alice, "1 shoot G4")
    await club.press(club.carol, hers, next(one for one in labels(hers) if "%" in one))
    assert ((await pieces(club))["m2"].ap < 4) is is_taken


async def test_the_default_for_late_marines_is_overwatch(club, two):
    line = board(CORRIDOR, "terminator A1 east", "terminator B1 east", "purestrain T1 west")
    await stage(club, line, two, clock=DAY)
    await do(club, club.alice, "2 C1")
    await club.env.advance_time(DAY + 60)
    await club.press(club.bob, club.post, "Play the default")
    now = await pieces(club)
    assert (now["m1"].stand, now["m2"].stand) == (Stand.OVERWATCH, Stand.NONE)
    assert "out of time" in text(club.post) and (await club.table()).is_turn_of(club.bob.id)


async def seen_by(club, who, hidden, orders):
    """All that one player is shown while both play these orders, and at what revision."""
    club.channel = club.guild.create_text_channel("another")
    await stage(club, hidden, {"marines": club.alice, "genestealers": club.bob})
    shown = []
    for mover, line in orders:
        answer = await club.say(mover, "do", orders=line)
        assert "🚫" not in text(answer)
        board = await club.say(who, "board")
        looks = [board, await club.press(who, board, "Take turn")] if who is mover else [board]
        looks += [await club.say(who, "log"), *club.posts()[2:], *[answer] * (who is mover)]
        shown += [(re.sub(r"<t:\d+|game \d+", "", text(one)), labels(one)) for one in looks]
        shown += [club.image(board), (await club.table()).saved.revision]
        await club.env.advance_time(600)
    return shown


async def test_the_marines_see_the_same_whatever_the_blips_hold(club, quickly):
    orders = [(club.bob, "1 G3"), (club.bob, "end"), (club.alice, "1 C1 overwatch")]
    shown = []
    for holds in "13":
        hidden = board(ROUND_A_CORNER, f"blip:{holds} G4", "terminator A1 east")
        with pytest.MonkeyPatch.context() as patch:
            load_dice(patch, 3)
            shown.append(await seen_by(club, club.alice, hidden, orders))
    assert shown[0] == shown[1]


async def test_the_genestealers_see_the_same_whatever_command_points_were_drawn(club, quickly):
    orders = [(club.alice, "1 B1; end"), (club.bob, "1 P1")]
    pair = "terminator A1 east", "purestrain T1 west"
    poor, rich = [
        await seen_by(club, club.bob, board(CORRIDOR, *pair, cp=n), orders) for n in (1, 6)
    ]
    assert poor == rich
