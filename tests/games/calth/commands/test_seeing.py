"""Risks in the panel, the danger map, who sees a hex, and odds between two hexes."""

from calthbot.games.calth.players.standing import Orders
from calthbot.games.calth.present.screens import dangers, lookup
from calthbot.games.calth.present.screens.panel import Seat, screen_for
from calthbot.games.calth.rules.hexes import place
from render.scene import Hint, HintKind
from tests.battle import UM, position
from tests.chat.club import Phone, labels, text

ROUND_A_CORNER = {"D6": "3 boltgun"}, {"C4": "heavy-bolter, boltgun"}
"""In Scenario 1, C4 sees D6 and D6 does not see C4."""


def screen(battle, route):
    return screen_for(Seat(battle.game.view_for(UM), battle.play.decision, Orders()), route.split())


def test_a_move_names_marks_and_frames_the_enemy_behind_its_risk():
    shown = screen(position({"E2": "boltgun"}, {"E9": "boltgun"}), "act E2 advance")
    assert "E3 · 11% risk" in [button.label for button in shown.choices]
    assert "E9 shoots 11% · your shot: E9 11%" in shown.caption
    hints = shown.picture.hints
    assert {Hint(place("E3"), HintKind.RISK, "11"), Hint(place("E9"), HintKind.THREAT)} <= {*hints}
    assert place("E9") in shown.picture.focus


def test_an_assault_gives_both_sides_and_the_retreat_wherever_it_is_offered():
    battle = position({"E2": "2 boltgun"}, {"E3": "2 boltgun"})
    for route in ("unit E2", "act E2 assault"):
        shown = screen(battle, route)
        assert shown.choices[0].label.endswith("E3 · 11% to kill, 10% to lose")
        assert "11% to force a Retreat" in shown.caption


def test_sight_is_shown_in_each_direction():
    view = position(*ROUND_A_CORNER, scenario=1).game.view_for(None)
    outward, inward = lookup.sight_screen(view, "D6"), dangers.seen_screen(view, "D6")
    assert "C4" not in outward.alt and "C4" in inward.alt.partition("Obscured")[2]
    assert "C4 (Obscured, unseen from here, " in outward.text
    assert "**Seen by** no enemy" in lookup.sight_screen(view, "C4").text


async def test_the_panel_leads_to_the_danger_map_and_back(club):
    await club.stage(position(*ROUND_A_CORNER, scenario=1))
    mapped = await club.press(club.alice, await club.walk(club.alice, "Run…"), "⚠️ Danger map")
    assert "Danger map for 🔵 D6" in text(mapped)
    picture = club.image(mapped)
    seen = await club.pick(club.alice, mapped, "E6")
    assert "Who can see E6" in text(seen) and "🔻 C4" in text(seen)
    assert "Run…" in labels(await club.press(club.alice, seen, "Back to my turn"))
    assert club.image(await club.say(club.carol, "sight")) == picture
    theirs = await club.say(club.bob, "sight")
    assert "Danger map for 🔻 C4" in text(theirs) and "Back to my turn" not in labels(theirs)


async def test_odds_attack_reads_two_hexes_of_the_game(club):
    async def odds(attacker, defender, command="odds attack", **options):
        phone = Phone(club, club.carol)
        return text(await phone.say(command, attacker=attacker, defender=defender, **options))

    assert "no game" in await odds("C4", "D6")
    await club.stage(position(*ROUND_A_CORNER, scenario=1))
    assert "Shoot at range 3 · Obscured · 8 dice" in await odds("c4", "D6 · 3 Veterans")
    melee = await odds("D6", "C4", assault=True)
    assert "to force a Retreat" in melee and "out of its reach" in melee
    assert "D6 cannot see C4" in await odds("D6", "C4")
    assert "no unit in E5" in await odds("C4", "E5")
    assert "same side" in await odds("C4", "C4")
    assert "two hexes" in await odds("C4", "3 boltgun")
    assert "come from the board" in await odds("C4", "D6", rubble=True)
    assert "describe both units" in await odds("C4", "D6", "attack")
    assert "D6" in str(await club.suggest(club.carol, "odds attack", "defender", "d"))
