"""The kinds of card that only packs have, with scripted dice."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from calthbot.core.files import ContentError
from calthbot.dice.faces import Face
from calthbot.games.calth.players import blows
from calthbot.games.calth.players.forecast import forecast
from calthbot.games.calth.players.habits import Topic, Way
from calthbot.games.calth.players.recruit import ORDERS, recruit_answer
from calthbot.games.calth.players.selfplay import new_game, play_out
from calthbot.games.calth.players.standing import Cue, Orders, carry_on
from calthbot.games.calth.present.reading import commands, routes
from calthbot.games.calth.present.screens.hand import hand_screen
from calthbot.games.calth.present.screens.panel import screen_for
from calthbot.games.calth.present.screens.scene import board_scene
from calthbot.games.calth.present.wording.confirmation import confirmation
from calthbot.games.calth.present.wording.narration import narrate
from calthbot.games.calth.present.wording.report import hex_text
from calthbot.games.calth.rules import events as ev, orders
from calthbot.games.calth.rules.answers import Advance, Hold, No, Pick, PlayCard, Rolled, Shoot
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.position import HIDDEN, Cards, Phase
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.refusals import Why
from calthbot.games.calth.rules.setup import new_position
from calthbot.games.calth.rules.terms import Side
from tests import wider_cards
from tests.battle import UM, WB, Battle, grid, position, roll, rolls
from tests.games.calth.present.test_every_screen import seat_at, shown_routes
from tests.games.calth.rules.test_random_games import (
    SOAK,
    check_invariants,
    check_saving_changes_nothing,
    reckless,
)

MISS, KILL = "blank blank", "hit hit"
LINE = {"A2": "boltgun", "C2": "boltgun", "E2": "boltgun", "G2": "boltgun"}


def battle(ours, theirs, hand, deck=0, **more):
    game = position(ours, theirs, **more)
    content = replace(game.game.content, cards=wider_cards.shelf().content.cards)
    for side in Side:
        held = tuple(id for id in hand.split() if content.cards[id].side is side)
        held = (HIDDEN,) * len(held) if game.state.real_cards else held
        game.state.cards[side] = Cards(held, deck=deck)
    return Battle(content, game.state)


def told(game):
    return "\n".join(narrate(game.game.view_for(None), game.game.events))


def ready(game):
    return [unit.hex for unit in orders.ready_units(game.game, game.play.decision.side)]


def dice_of(game, unit, target):
    return orders.attack_of(game.game, Shoot(unit, target)).dice


def between_rounds(game):
    return Play(game.game.content, replace(game.state, phase=Phase.OPENING))


def test_several_units_each_act_once_for_free_and_the_turn_goes_on():
    game = battle(LINE, {"I9": "boltgun"}, "general-advance")
    game.card("general-advance")
    game.advance("E2", "E3")
    assert ready(game) == ["A2", "C2", "G2"]
    assert game.why(Advance("E3", "E4")) is Why.BONUS_FIRST
    game.advance("A2", "A3")
    game.advance("G2", "G3")
    assert not game.state.bonuses and game.play.decision.side is UM
    assert [unit.points for unit in game.game.units(UM)] == [2] * 4


def test_one_hold_declines_all_the_free_actions_that_are_left():
    game = battle(LINE, {"I9": "boltgun"}, "general-advance")
    game.card("general-advance")
    game.hold("C2")
    assert not game.state.bonuses and game.unit("C2").points == 2
    assert "The Ultramarines take no more free actions." in told(game)


def test_after_an_action_only_other_units_nearby_act_and_none_twice_by_joining_another():
    ours = {"E2": "boltgun", "E1": "boltgun", "D1": "boltgun", "A2": "boltgun"}
    game = battle(ours, {"E6": "boltgun"}, "covering-fire")
    game.shoot("E2", "E6", MISS, "covering-fire")
    assert ready(game) == ["D1", "E1"]
    game.consolidate("D1", {"D1.1": "E1"})
    assert not game.state.bonuses and game.play.decision.side is WB


def test_a_lasting_effect_is_in_the_odds_and_on_the_board_until_the_round_ends():
    game = battle(
        {"E2": "2 boltgun", "A2": "boltgun"}, {"E5": "2 boltgun"}, "marked-for-death", turn=WB
    )

    def harm(target):
        return blows.shot(game.game, game.unit("E5"), game.unit(target)).harm

    before = harm("E2"), harm("A2")
    game.card("marked-for-death", "E2")
    assert harm("E2") > before[0] and harm("A2") == before[1]
    # One Defence die is left: two Hits kill unless it is a Shield, and three always do.
    odds = forecast(game.game, orders.attack_of(game.game, Shoot("E5", "E2")), [])
    assert odds.any == pytest.approx(6 / 16 * 2 / 3 + 5 / 16)
    view = game.game.view_for(None)
    assert board_scene(view, WB).captions[-1].text == "This round: Marked For Death (E2)"
    assert "in attacks on E2, −1 die to each Defence Roll" in hex_text(view, "E2")
    assert "**Marked For Death** is on E2 until the round ends" in told(game)
    game.shoot("E5", "E2", rolls(roll(hit=2, blank=2), "shield"))
    game.advance("E2", "E3")
    game.shoot("E5", "E3", rolls(roll(hit=2, blank=2), "shield"))
    game.next_round(rolls(roll(hit=3), roll(blank=3)))
    assert not game.state.lasting


def test_a_lasting_effect_from_a_reaction_begins_after_that_attack():
    game = battle({"E2": "boltgun"}, {"E5": "boltgun"}, "dig-in", turn=WB)
    game.shoot("E5", "E2", rolls(KILL, roll(shield=2)))
    game.hold("E2")
    game.shoot("E5", "E2", rolls(KILL, roll(shield=4)))


def test_an_effect_on_all_the_enemys_shots_leaves_their_melee_alone():
    game = battle({"E2": "2 boltgun"}, {"E5": "bolt-pistol"}, "choking-ash")
    melee = blows.melee(game.game, game.unit("E2"), game.unit("E5"))
    game.advance("E2", "E1")
    assert (dice_of(game, "E1", "E5"), len(game.state.lasting)) == (3, 1)
    assert blows.melee(game.game, game.unit("E1"), game.unit("E5")) == melee


def test_a_saved_model_stays_and_ends_the_attack():
    game = battle({"E2": "3 boltgun"}, {"E5": "2 boltgun"}, "daemonic-vigour")
    game.shoot("E2", "E5", rolls(roll(hit=6), MISS))
    assert game.count("E5") == 2 and not game.state.fallen
    assert "would be slain" in told(game) and "Veteran in E5 **is saved**." in told(game)


@pytest.mark.parametrize(("save", "left"), [("blank shield", 1), ("hit crit", 0)])
def test_a_rolled_save_needs_a_shield(save, left):
    game = battle({"E2": "boltgun"}, {"E5": "boltgun"}, "refuse-to-die", turn=WB)
    game.shoot("E5", "E2", rolls(KILL, MISS, save))
    assert (game.count("E2"), game.state.cards[UM].played) == (left, ("refuse-to-die",))


def test_a_save_answers_an_overheat_and_a_last_stand_but_not_a_sacrifice():
    game = battle({"E2": "plasma-gun"}, {"E5": "boltgun"}, "refuse-to-die")
    plasma = game.game.content.gear["plasma-gun"]
    dice = roll(crit=1, blank=plasma.shoot - 1), roll(crit=2, blank=plasma.critical.dice - 2)
    game.shoot("E2", "E5", rolls(*dice, roll(shield=2), "shield blank"))
    assert game.count("E2") == 1 and game.events(ev.SaveTried)

    game = battle({"A2": "2 boltgun"}, {"A1": "2 boltgun"}, "daemonic-vigour", grid=grid(wall="B1"))
    dice = rolls(KILL, MISS, MISS[:5], "blank")
    game.assault("A2", "A1", dice, reaction=[No(), PlayCard("daemonic-vigour")])
    assert game.count("A1") == 1 and game.events(ev.LastStand)

    game = battle(LINE, {"E5": "2 boltgun"}, "daemonic-vigour blood-offering", turn=WB)
    game.card("blood-offering", "E5")
    assert game.count("E5") == 1 and not game.events(ev.SaveTried)


def test_a_save_answers_a_hazard_but_a_card_that_needs_an_enemy_does_not():
    hand = "daemonic-vigour spiteful-end"
    game = battle({"C3": "boltgun"}, {"G8": "boltgun"}, hand, scenario=5, deck=4)
    game.next_round(rolls("blank", "hit", roll(hit=3), roll(blank=3)))
    assert game.count("G8") == 1 and game.state.cards[WB].played == ("daemonic-vigour",)
    (asked,) = (one for one in game.asked if one.window == "casualty")
    assert asked.options == (PlayCard("daemonic-vigour"), No())


def test_a_card_may_avenge_a_casualty_without_saving_it():
    game = battle({"E2": "boltgun"}, {"E5": "boltgun", "I9": "boltgun"}, "spiteful-end")
    game.shoot("E2", "E5", rolls(KILL, MISS, roll(hit=3), MISS))
    assert (game.count("E5"), game.count("E2")) == (0, 0)


def test_a_discard_is_drawn_from_the_hand_is_shown_and_never_comes_back():
    game = battle(LINE, {"E5": "boltgun"}, "vox-scream overwatch melta-bomb", turn=WB)
    game.do(PlayCard("vox-scream"), draws="overwatch")
    assert game.state.cards[UM] == Cards(("melta-bomb",), discarded=("overwatch",))
    assert "overwatch" not in game.game.unseen(UM)
    assert "The Ultramarines discard **Overwatch**." in told(game)


def test_with_real_cards_and_dice_the_players_name_the_discard_and_roll_the_save():
    real = {"real_cards": True, "real_dice": True}
    game = battle(
        {"E2": "boltgun"}, {"E5": "boltgun"}, "vox-scream overwatch dig-in", turn=WB, state=real
    )
    play = game.play
    play.answer(WB, PlayCard("vox-scream"))
    assert carry_on(play, None, {}).question is Question.DISCARD
    play.answer(UM, Pick("overwatch"))
    assert game.state.cards[UM] == Cards((HIDDEN,), discarded=("overwatch",))
    play.answer(WB, Shoot("E5", "E2"))
    play.answer(UM, No())
    play.answer(WB, Rolled((Face.HIT, Face.HIT)))
    play.answer(UM, Rolled((Face.BLANK, Face.BLANK)))
    seat = seat_at(play)
    assert "Refuse To Die · 56% to save" in [button.label for button in screen_for(seat).choices]
    play.answer(UM, commands.lone_card(seat.view, carry_on(play, None, {}), "refuse", None))
    play.answer(UM, Rolled((Face.SHIELD, Face.BLANK)))
    assert game.count("E2") == 1 and not game.state.cards[UM].hand


def test_cards_are_played_before_the_initiative_roll_and_after_the_tactical_points():
    game = battle({"E2": "boltgun"}, {"E6": "boltgun"}, "foresight fire-discipline dark-dawn")
    game.next_round(rolls(roll(hit=5), roll(blank=3)))
    assert dice_of(game, "E2", "E6") == 3 and game.unit("E6").points == 3
    assert game.play.decision.side is WB
    game.hold("E6")
    assert game.play.decision.side is UM and not game.state.initiative_dice


def test_whoever_goes_first_may_play_a_round_start_card_by_hand_until_they_activate():
    game = battle({"E2": "boltgun"}, {"E6": "boltgun"}, "fire-discipline dark-dawn")
    game.next_round(rolls(roll(hit=3), roll(blank=3)), reaction=[No()] * 3)
    assert orders.turn_cards(game.game, UM) == [PlayCard("fire-discipline")]
    game.hold("E2")
    assert game.why(PlayCard("dark-dawn", "E6")) is Why.CARD_NOT_NOW
    game.hold("E6")
    assert game.why(PlayCard("fire-discipline")) is Why.CARD_NOT_NOW


@pytest.mark.parametrize("habits", [{}, {Topic.REACTION: Way.ASK}], ids=["armed", "asked"])
def test_the_pauses_and_events_are_the_same_whether_or_not_such_a_card_is_held(habits):
    def watched(hand):
        game = battle({"E2": "boltgun", "A1": "boltgun"}, {"E4": "3 heavy-bolter"}, hand)
        play, luck, pauses = between_rounds(game), random.Random(1), []
        play.be_wary()
        while play.game.position.round < 3 and "E2" in play.game.position.units:
            decision = carry_on(play, luck, {UM: Orders(habits=habits)})
            pauses.append((decision.side, decision.question, decision.window))
            if decision.question is Question.REACTION:
                play.answer(UM, No())
            elif "E2" in play.game.position.units:
                unit = orders.ready_units(play.game, decision.side)[0]
                play.answer(decision.side, Hold(unit.hex) if unit.side is UM else Shoot("E4", "E2"))
        return pauses, play.game.events

    pauses, events = watched("refuse-to-die foresight fire-discipline")
    assert (pauses, events) == watched("melta-bomb double-time second-wind")
    windows = {window for *_, window in pauses if window}
    assert windows == ({"initiative", "round-start", "shot-at", "casualty"} if habits else set())


@pytest.mark.parametrize(("foe", "played"), [("E5", ("fire-discipline",)), ("E9", ())])
def test_the_computer_keeps_a_lasting_card_for_a_round_with_shots_in_it(foe, played):
    wall = grid(wall=" ".join(f"{column}7" for column in "ABCDEFGHI"))
    play = between_rounds(battle(LINE, {foe: "3 boltgun"}, "fire-discipline", grid=wall))
    carry_on(play, random.Random(1), {UM: ORDERS})
    assert play.game.position.cards[UM].played == played


@pytest.mark.parametrize(("theirs", "plays"), [("overwatch", True), ("", False)])
def test_the_computer_makes_its_opponent_discard_only_from_a_hand(theirs, plays):
    game = battle(LINE, {"I9": "boltgun"}, f"vox-scream {theirs}", turn=WB)
    answer = recruit_answer(game.game.view_for(WB), game.play.decision, random.Random(1))
    assert (answer == PlayCard("vox-scream")) is plays


@pytest.mark.parametrize(("cue", "saved"), [(Cue.FIRST, True), (Cue.DEADLY, False)])
def test_a_save_can_be_kept_for_the_model_that_the_mission_needs(cue, saved):
    content = wider_cards.shelf().scenarios[2].content
    (hero,) = (id for id in content.scenario.vital if id == "aethon")
    game = battle({"A1": hero, "E2": "boltgun"}, {"E3": "3 power-fist"}, "refuse-to-die", turn=WB)
    play = Play(replace(game.game.content, scenario=content.scenario), game.state)
    play.answer(WB, orders.orders_for(play.game, game.unit("E3"), orders.Action.ASSAULT)[0])
    carry_on(play, random.Random(1), {UM: Orders({"refuse-to-die": cue})})
    assert bool(play.game.position.cards[UM].played) is saved


def test_a_card_with_no_text_is_described_from_its_effects():
    cards = wider_cards.shelf().content.cards
    assert [cards[id].text for id in wider_cards.IDS[:6]] == [
        "Up to 3 of your units may each Advance for free.",
        "Until the round ends, in shots by your units, +1 die to the Attack Roll.",
        "Roll 2 dice: on a Shield, the model is saved.",
        "Choose an enemy. Until the round ends, in attacks on that enemy, −1 die to each "
        "Defence Roll.",
        "Your opponent discards 1 card at random.",
        "Afterwards, up to 2 of your other units within 2 hexes of it may each Shoot or "
        "Consolidate for free.",
    ]


NONSENSE = [
    ("turn", 'do = "save"', 'then.1: a save answers a casualty: write `when = "casualty"`'),
    ("turn", 'do = "lasting", attacking = { dice = 1 }', "then.1: say whom it is `on`"),
    ("turn", 'do = "lasting", on = "friends"', "then.1: say what lasts"),
    ("turn", 'do = "lasting", on = "friend", defending = { stand = true }', "then.1.on: no unit"),
    ("run", 'do = "lasting", on = "enemy", defending = { dice = 1 }', "then.1.on: no enemy"),
    (
        "turn",
        'do = "lasting", on = "friends", only = "shots", defending = { stand = true }',
        "then.1.only: `stand` matters only in melee",
    ),
    ("turn", 'do = "act", actions = ["run"], units = 2, within = 1', "then.1.within: there is no"),
    ("run", 'do = "act", actions = ["run"], within = 1', "then.1.within: say how many"),
    ("run", 'do = "points", amount = 1, units = 2', "then.1.units: this does not go with points"),
    ("initiative", 'do = "act", actions = ["run"], units = 2', "then.1: act cannot come before"),
    ("turn", 'do = "discard", amount = -1', "then.1.amount: write 0 or more"),
    ("casualty", 'do = "save" }, { do = "save"', "then: a card saves one casualty"),
]


def test_a_card_that_makes_no_sense_is_told_what_to_write():
    pack = "".join(
        f'[cards.c{n}]\nname = "C{n}"\nside = "{[UM, WB][n % 2]}"\n'
        f'when = "{when}"\nthen = [{{ {deed} }}]\n'
        for n, (when, deed, _) in enumerate(NONSENSE)
    )
    with pytest.raises(ContentError) as refusal:
        wider_cards.shelf_with(pack)
    said = str(refusal.value)
    assert [what for n, (*_, what) in enumerate(NONSENSE) if f"c{n}.{what}" not in said] == []


def test_random_games_play_every_one_of_them_and_survive_a_save_at_each_decision():
    played = Counter()
    for seed in range(300 if SOAK else 4):
        play = new_game(wider_cards.shelf().scenarios[1 + seed % 6].content)
        standing = [model for unit in play.game.units() for model in unit.models]
        roster = sorted(model.id for model in (*play.game.position.reserves, *standing))
        for _ in play_out(play, dict.fromkeys(Side, reckless), f"wider {seed}"):
            check_invariants(play.game, roster)
            check_saving_changes_nothing(play)
            if play.game.position.round > 3 and not SOAK:
                break
        assert all(narrate(play.game.view_for(None), play.game.events))
        played.update(e.card for e in play.game.events if isinstance(e, ev.CardPlayed))
    assert set(wider_cards.IDS) <= set(played)


@pytest.mark.parametrize("real", [False, True], ids=["asked by chat", "on a table"])
async def test_pressing_at_random_finds_no_dead_button(real):
    rng, content = random.Random(3), wider_cards.shelf().scenarios[1].content
    play = Play(content, new_position(content, 2, real_dice=real, real_cards=real))
    asking = dict.fromkeys(Side, Orders(habits={Topic.REACTION: Way.ASK}))
    while carry_on(play, rng, asking):
        seat, route = seat_at(play), []
        while route[:1] != ["do"]:
            offered = map(str.split, shown_routes(screen_for(seat, route)))
            route = rng.choice([words for words in offered if words[0] not in ("hand", "danger")])
        answer = routes.read_answer(seat.view, route[1:])
        play.answer(seat.side, answer)
        assert not isinstance(answer, Pick) or confirmation(seat.view, seat.decision, answer)
        check_saving_changes_nothing(play)
        if rng.random() < 0.1:
            shown_routes(hand_screen([(play.game.view_for(s), s, Orders()) for s in Side], True))
    assert any(e.card in wider_cards.IDS for e in play.game.events if isinstance(e, ev.CardPlayed))
