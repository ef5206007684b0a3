"""The screen on which a turn opens."""

import re

from calthbot.core.screen import Tone
from calthbot.games.calth.present.screens.panel import screen_for
from tests.battle import position
from tests.games.calth.present.test_every_screen import seat_at


def opening(*forces, **options):
    return screen_for(seat_at(position(*forces, **{"scenario": 1} | options).play))


def green(screen):
    return [button.label for button in screen.choices if button.tone is Tone.GO]


def test_it_opens_on_a_unit_with_a_target_and_the_others_are_a_tap_away():
    screen = opening({"A9": "flamer", "G2": "boltgun", "J5": "flamer"}, {"G1": "boltgun"})
    assert screen.caption.startswith("**G2:") and green(screen)[0].startswith("Assault G1 · ")
    assert [(tab.label, tab.route) for tab in screen.extras] == [
        ("A9", "unit A9"),
        ("G2 🎯", "unit G2"),
        ("J5", "unit J5"),
    ]


def test_a_unit_that_has_arrived_gives_way_to_one_that_is_near():
    screen = opening({"K5": "boltgun", "H8": "boltgun", "A8": "boltgun"}, {"A1": "flamer"})
    assert screen.caption.startswith("**H8:")
    assert "Run J7" in green(screen) and len(green(screen)) == 4


def test_what_comes_first_does_not_depend_on_its_own_odds_or_cards():
    def routes(weapon, target, hand):
        foes = {"G4": target, "G5": "boltgun", "A1": "boltgun"}
        screen = opening({"G2": weapon, "F2": "boltgun"}, foes, hand=hand)
        return [button.route for button in screen.choices if button.tone is Tone.GO]

    assert routes("2 boltgun", "terminator", "") == routes("3 boltgun", "boltgun", "bolter-drill")


def test_an_attack_is_always_pressed_by_its_target_and_odds():
    screen = opening({"G2": "3 boltgun"}, {"G4": "boltgun", "E2": "boltgun"})
    attacks = [b for b in screen.choices if b.route.startswith(("do shoot", "do assault"))]
    assert len(attacks) > 2
    assert all(b.route.split()[3] in b.label and "% to kill" in b.label for b in attacks)


def test_when_every_move_forward_is_at_grave_risk_the_furthest_safer_one_is_offered_too():
    foes = {"F5": "sergeant, 2 boltgun", "C4": "heavy-bolter, boltgun"}
    screen = opening({"G8": "sergeant, 2 boltgun"}, foes)
    runs = [label for label in green(screen) if label.startswith("Run")]
    assert len(runs) == 4 and "Run H8 · rubble · 36% risk" in runs
    assert "Run I7 · 75% risk" in runs, "the way on is still there"


def test_the_moves_do_not_lead_to_a_vault_that_will_seal_first():
    def moves(round):
        late = {"points": {"H2": 1}, "state": {"round": round}}
        return green(opening({"H2": "boltgun"}, {"A9": "flamer"}, **late))

    assert "Run J2" in moves(2), "Primus seals after round 3"
    assert "Run J2" not in moves(3) and "Run I4" in moves(3)


def test_a_step_into_an_assault_that_cannot_kill_is_left_to_the_list():
    screen = opening({"E7": "missile-launcher"}, {"F5": "sergeant, boltgun"})
    assert not any(label.startswith("Assault") for label in green(screen))
    assert "act E7 assault" in [button.route for button in screen.choices]


def test_an_assaults_button_is_short_and_the_caption_says_where_it_steps():
    screen = opening({"E7": "sergeant, 2 boltgun"}, {"F5": "2 boltgun"})
    (button,) = (b for b in screen.choices if b.route.startswith("do assault"))
    assert re.fullmatch(r"Assault F5 · \d+% to kill, \d+% to lose", button.label)
    assert re.search(r"Assault F5\*\* steps into E6 · \d+% to force a Retreat\n", screen.caption)
    assert "E6" in button.route


def test_no_single_tap_takes_a_unit_out_of_its_vault():
    screen = opening({"K2": "boltgun"}, {"A9": "flamer"})
    assert [label for label in green(screen) if label.startswith("Run")] == ["Run K1 · vault"]
    assert "act K2 run" in [button.route for button in screen.choices]


def test_a_move_back_is_left_to_the_list_while_there_is_a_way_on():
    screen = opening({"J2": "boltgun"}, {"A9": "flamer"})
    assert green(screen) == ["Run K1 · vault", "Run K2 · vault"]
    assert "act J2 run" in [button.route for button in screen.choices]


def test_no_move_is_put_first_in_a_sealed_vault():
    screen = opening({"K2": "boltgun"}, {"A9": "flamer"}, state={"closed": frozenset({"J2/K2"})})
    assert not [label for label in green(screen) if label.startswith("Run")]
    assert "act K2 run" in [button.route for button in screen.choices]


def test_a_risk_comes_with_a_warning_while_the_enemy_holds_cards():
    def caption(foe, hand):
        return opening({"G2": "boltgun"}, {foe: "boltgun"}, hand=hand).caption

    assert "Risks leave out the enemy's 1 card." in caption("G4", "hail-of-hatred")
    assert "⚠️" in caption("G4", "") and "leave out" not in caption("G4", "")
    assert "leave out" not in caption("A9", "hail-of-hatred"), "there is no figure to qualify"
