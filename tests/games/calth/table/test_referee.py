"""The referee's panel of /attack, below the Discord layer."""

import json
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pytest

from calthbot.app import rulesets
from calthbot.core.refusals import Refused
from calthbot.games.calth.present.reading.descriptions import describe, house_content, read_unit
from calthbot.games.calth.present.screens import referee
from calthbot.games.calth.present.screens.referee import Notebook
from calthbot.games.calth.rules.bout import Bout
from calthbot.games.calth.table import notebooks
from calthbot.games.calth.table.refereeing import Match, Referee
from calthbot.store import codec, slips
from calthbot.store.database import Database
from calthbot.table.tray import Tray

CONTENT = house_content()
HIT, CRIT, SHIELD, BLANK = 0, 2, 3, 5
ALICE, BOB, CHANNEL, OTHER_CHANNEL = 11, 12, 21, 22
ONE_SLAIN = (HIT, HIT, BLANK, BLANK, BLANK)
"""Three Veterans' Assault, which kills one. Later dice are blank."""


def luck(*values):
    queue = list(values)
    return SimpleNamespace(randrange=lambda sides: queue.pop(0) if queue else sides - 1)


def begun(attackers, defenders, *dice, melee=False, notebook=Notebook()):  # noqa: B008
    bout = Bout(read_unit(CONTENT, attackers), read_unit(CONTENT, defenders), melee)
    judge = Referee(CONTENT, Match(bout), notebook, luck(*dice))
    judge.begin()
    return judge


def screen(judge):
    return referee.panel(judge.sitting())


def labels(judge):
    return [button.label for button in screen(judge).choices]


def press(judge, label, *dice):
    """Through storage, as between two taps."""
    route = next(b.route for b in screen(judge).choices if b.label.startswith(label))
    stored = codec.from_data(Match, json.loads(codec.to_text(judge.match)))
    judge = Referee(CONTENT, stored, judge.notebook, luck(*dice))
    judge.follow(route.split()[1:])
    return judge


def units(judge):
    bout = judge.match.bout
    return describe(CONTENT, bout.attackers), describe(CONTENT, bout.defenders)


def test_the_dead_do_not_fight_after_swapping_sides():
    judge = press(begun("3 veterans", "3 veterans", *ONE_SLAIN, melee=True), "Swap sides")
    assert units(judge) == ("2 Veterans", "3 Veterans")
    assert labels(judge)[0].startswith("Roll · 2 dice")


def test_the_dead_do_not_fight_after_a_last_stand():
    judge = begun("3 veterans", "3 veterans", *ONE_SLAIN, melee=True)
    judge = press(judge, "Last Stand for 2", SHIELD, BLANK)
    assert units(judge) == ("3 Veterans", "Veteran")
    assert units(press(judge, "Swap sides")) == ("Veteran", "3 Veterans")


def test_a_side_with_nobody_left_waits_for_another_unit_or_for_its_casualties():
    judge = begun("3 veterans", "veteran", *ONE_SLAIN, melee=True)
    assert "🧱 Nobody is left" in screen(judge).text
    assert labels(judge) == ["Swap sides", "Put the casualties back"]
    assert labels(press(judge, "Put the"))[0].startswith("Again")
    judge = press(judge, "Swap sides")
    assert "⚔️ Nobody is left" in screen(judge).text
    with pytest.raises(Refused, match="nobody left"):
        judge.follow(["roll"])
    judge.follow(["attacker", referee.unit_key("Terminator")])
    assert units(judge) == ("Terminator", "3 Veterans") and labels(judge)[0].startswith("Roll")


@pytest.mark.parametrize(("route", "sizes"), [("swap", (2, 3)), ("survivors", (3, 2))])
def test_a_panel_stored_with_its_casualties_loses_them(route, sizes):
    match = begun("3 veterans", "3 veterans", *ONE_SLAIN, melee=True).match
    judge = Referee(CONTENT, Match(match.last, match.last, 0, match.snapshot), Notebook(), luck())
    judge.follow([route])
    assert (len(judge.match.bout.attackers), len(judge.match.bout.defenders)) == sizes


def test_in_a_strike_back_it_is_the_attacker_who_picks_the_target_model():
    judge = begun("terminator, veteran", "3 veterans", *[BLANK] * 3, HIT, HIT, BLANK, melee=True)
    caption = screen(judge).caption
    assert caption.startswith("⚔️ The attacker chooses.") and "efender" not in caption
    shot = begun("2 boltgun", "terminator, veteran", HIT, HIT)
    assert screen(shot).caption.startswith("🧱 The defender chooses.")


@pytest.mark.parametrize(
    ("attacker", "melee", "shown"),
    [
        ("meltagun", False, ["Terminator · Armour 0, Stamina 2", "Veteran · Armour 0, Stamina 2"]),
        (
            "power sword",
            True,
            ["Terminator · Armour 2, Stamina 2", "Veteran · Armour 1, Stamina 2"],
        ),
        ("chainfist", True, ["Terminator · Armour 5, Stamina 1", "Veteran · Armour 2, Stamina 1"]),
    ],
)
def test_target_buttons_show_what_the_critical_leaves(attacker, melee, shown):
    assert labels(begun(attacker, "terminator, veteran", CRIT, HIT, melee=melee)) == shown


@pytest.mark.parametrize(("foe", "what"), [("gharax", "locations damaged"), ("veteran", "losses")])
def test_each_critical_effects_average_says_what_it_counts(foe, what):
    judge = begun("meltagun, boltgun", foe, CRIT, HIT)
    assert screen(judge).caption.count(f" {what} on average") == 3


def test_the_second_target_model_has_its_own_armour_again():
    dice = CRIT, *[HIT] * 6
    judge = begun("meltagun, 2 boltgun", "terminator, veteran, flamer", *dice)
    judge = press(press(judge, "Meltagun"), "Veteran")
    assert labels(judge) == ["Terminator · Armour 5, Stamina 2", "Flamer · Armour 2, Stamina 2"]


@pytest.fixture
async def tray(tmp_path):
    database = await Database.open(tmp_path / "games.db", kinds=rulesets())
    yield Tray(database, lambda: 0, luck())
    await database.close()


async def keep(tray, user, channel, match, notebook):
    noting = partial(notebooks.write, user, channel, notebook, tray.clock())
    return await tray.add(user, channel, match, noting)


async def attack(tray, user, channel, defender, *dice):
    judge = begun(
        "boltgun", defender, *dice, notebook=await notebooks.find(tray.database, user, channel)
    )
    return await keep(tray, user, channel, judge.match, judge.notebook), judge


async def test_damage_stored_for_a_person_goes_to_the_first_new_table_where_they_use_it(tray):
    async with tray.database.transaction() as connection:
        await slips.set_notebook(connection, ALICE, '{"recent":["Terminator"],"damage":["legs"]}')
    await attack(tray, ALICE, CHANNEL, "veteran")
    await attack(tray, BOB, OTHER_CHANNEL, "gharax", HIT, HIT, 0)
    await attack(tray, ALICE, OTHER_CHANNEL, "gharax")
    assert (await notebooks.find(tray.database, ALICE, OTHER_CHANNEL)).damage == ("core",)
    assert (await notebooks.find(tray.database, BOB, CHANNEL)).damage == ()
    await attack(tray, ALICE, CHANNEL, "gharax")
    assert (await notebooks.find(tray.database, BOB, CHANNEL)).damage == ("legs",)
    assert (await notebooks.find(tray.database, ALICE, 23)).damage == ()
    assert "Terminator" in (await notebooks.find(tray.database, ALICE)).recent


async def test_panels_that_overlap_lose_no_damage(tray):
    hit = begun("boltgun", "gharax", HIT, HIT, 0)
    other = replace(hit.notebook, damage=("legs",))
    idle = begun("boltgun", "veteran")
    for user, notebook in ((ALICE, hit.notebook), (BOB, other), (BOB, idle.notebook)):
        await keep(tray, user, CHANNEL, hit.match, notebook)
    assert (await notebooks.find(tray.database, BOB, CHANNEL)).damage == ("core", "legs")


def test_a_choice_between_two_bearers_names_no_hex():
    shown = labels(begun("sergeant with plasma gun, plasma gun", "3 terminators", CRIT))
    assert [label.split(" · ")[0] for label in shown[:2]] == [
        "Plasma gun (Sergeant)",
        "Plasma gun (Veteran)",
    ]
