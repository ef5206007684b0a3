"""A busy turn in the Hive, told a squad to a line."""

import pytest

from calthbot.core.people import SEATS
from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.present.wording.receipts import receipt
from calthbot.games.hulk.present.wording.story import news, story
from calthbot.games.hulk.rules import events as ev, turns
from calthbot.games.hulk.rules.dice import Angle
from calthbot.games.hulk.rules.game import Game
from calthbot.games.hulk.rules.position import Force, Phase, Ref
from calthbot.games.hulk.rules.squares import Facing
from calthbot.games.hulk.store.bundles import Bundle
from calthbot.games.hulk.table.ruleset import RULES

PLAYERS = {"upper-1": 7, "upper-2": SEATS["recruit"], "lower-1": 8}
FROST, CAPTAIN = Ref("m11", "frost", "AH9"), Ref("m31", "captain", "C21")
BEGAN = ev.TurnBegan(2, Phase.MARINES)


@pytest.fixture
def view():
    """Captain 31 has fallen."""
    content = shipped()["hulk-hive"]
    game = Game(content, turns.opening(content))
    del game.position.pieces["m31"]
    return game.view_for(None)


def fighting(view):
    """The Captain dies and the Totem is hit, and then Frost shoots twelve Hybrids."""
    totem = next(one.id for one in view.mission.objectives if one.required)
    blow = ev.Fought(Ref("g3", "purestrain", "C20"), CAPTAIN, Angle.FRONT, (6, 1, 1, 1), 3, (6, 3))
    yield from (blow, ev.Slain(CAPTAIN), ev.Progressed(totem, 1, 10), ev.Progressed(totem, 2, 10))
    for hybrid in (Ref(f"g{number}", "hybrid", "AH6") for number in range(4, 16)):
        yield from (
            ev.Fired(FROST, "storm-bolter", "AH6", ev.Fire.AIMED, at=hybrid),
            ev.Slain(hybrid),
        )


def test_a_post_that_is_too_long_has_a_line_for_each_squad_and_its_player(view):
    told = story(view, [*fighting(view), BEGAN], 1100, PLAYERS).splitlines()
    assert told[:4] == [
        "**Lost here:** Marines 1 · Cult 12",
        "🟦 **Upper 1** (<@7>) slays 12 Hybrids.",
        "🟧 **Upper 2** (computer) has nothing to report.",
        "🟩 **Lower 1** (<@8>) 💀 **loses Captain 31** (4 left).",
    ]
    assert told[7:-1] == ["🎖️ **The Totem.** Damage: 2 of 10."]


def test_a_turns_first_post_says_whose_each_picture_is_however_short(view):
    assert "🟩 **Lower 1** (<@8>)" in story(view, [BEGAN], 1100, PLAYERS)
    assert "<@8>" not in story(view, [BEGAN], 1100, dict.fromkeys(view.mission.seats, 8))
    assert "<@8>" not in story(view, [ev.TurnEnded("lower-1")], 1100, PLAYERS)


def test_a_panel_tells_its_player_of_their_own_squads(view):
    told = news(view, list(fighting(view)), ["lower-1"])
    assert "loses Captain 31" in told and "Totem" in told and "Upper 1" not in told


def test_a_long_and_quiet_order_is_told_in_a_line(view):
    marines = [Ref(one.id, one.kind, "A1") for one in view.pieces("upper-1")]
    steps = [ev.Moved(one, "B1", Facing.NORTH) for one in marines]
    assert receipt(view, steps, [], True) == "✅ **Upper 1** moves as far as AH9."


def test_a_seat_says_which_squad_it_is():
    bundle = Bundle.of(shipped()["hulk-hive"])
    assert RULES.about_seat(bundle, "upper-1") == "Frost's Retinue. 6 Marines, from AH9"
    assert "or another sheet" in RULES.about_seat(bundle, "lower-1")


def test_the_zones_in_which_no_force_stirs_share_a_line(view):
    rolls = [("A", (1,), None), ("B", (6, 6), Force.CHOICE), ("C", (2,), None)]
    calm, stirring = story(view, [ev.ForceRolled(*roll) for roll in rolls], 1100).splitlines()
    assert calm.endswith("No force stirs: A `1` C `2`") and "choice** stirs in B" in stirring
