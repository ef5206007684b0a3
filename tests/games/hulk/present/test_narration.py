"""Space Hulk's events in words."""

from calthbot.games.hulk.present.wording.narration import narrate
from calthbot.games.hulk.present.wording.story import news, story
from calthbot.games.hulk.rules.answers import Assault, Overwatch, Shoot, Step, Turn
from tests.games.hulk.board.kit import CORRIDOR, HALL, NORTH, WEST, board


def told(table):
    return narrate(table.game.view_for(None), table.game.events)


def test_a_walk_is_one_line_with_what_it_cost_in_command_points():
    table = board(HALL, "terminator A4 east", cp=2).walk("m1", "B4", "C4", "D4")
    table.do(Turn("m1", NORTH), Overwatch("m1"))
    assert told(table) == [
        "**Terminator 1** moves from A4 to D4, faces north, goes on overwatch. (2 CP)"
    ]


def test_a_run_under_overwatch_keeps_its_shots_together_and_tells_the_jam():
    table = board(CORRIDOR, "terminator A1 east", "purestrain E1 west")
    table.do(Overwatch("m1")).end()
    table.do(Step("g1", "D1", WEST), 1, 2, Step("g1", "C1", WEST), 3, 3, Step("g1", "B1", WEST))
    table.do(Assault("g1", "A1"), 6, 1, 1, 2)
    assert told(table)[2:] == [
        "**Genestealer 1** moves from E1 to B1.",
        "🎯 **Terminator 1** fires the storm bolter on overwatch at Genestealer 1."
        " `1 2` (6+) `3 3` (5+) ⚠️ **Jammed.**",
        "⚔️ **Genestealer 1** assaults **Terminator 1**. `6 1 1` against `2`, 6 to 2."
        " 💀 **Terminator 1 is slain.**",
        "🏁 No Marine is left. **The Genestealers win.**",
    ]


def test_a_story_that_is_cut_short_still_counts_every_loss():
    swarm = [f"purestrain {column}1 west" for column in "EFGH"]
    table = board(CORRIDOR, "terminator A1 east", *swarm)
    for column in "EFGH":
        table.do(Shoot("m1", "storm-bolter", f"{column}1"), 6, 1)
    short = story(table.game.view_for(None), table.game.events, 150)
    assert len(short) <= 150 and short.startswith("**Lost here:** Marines 0 · Genestealers 4")


def test_a_panels_news_keeps_a_marines_death_before_later_and_lesser_things():
    swarm = [f"purestrain {column}1 west" for column in "KLMN"]
    table = board(
        CORRIDOR, "terminator B1 west", "terminator D1 east", "purestrain A1 east", *swarm
    )
    table.end().do(Assault("g1", "B1"), 6, 1, 1, 2).end(1)
    for column in "KLMN":
        table.do(Shoot("m2", "storm-bolter", f"{column}1"), 6, 1)
    short = news(table.game.view_for(None), table.game.events)
    assert "Terminator 1 is slain" in short and "Genestealer 2 is slain" not in short
    assert "Turn" not in short
