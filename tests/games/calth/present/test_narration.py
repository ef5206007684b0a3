"""How the game is told."""

from dataclasses import replace

import pytest

from calthbot.dice.faces import Face
from calthbot.games.calth.players.plans import Exact, Step
from calthbot.games.calth.players.standing import Orders
from calthbot.games.calth.present.reading import routes
from calthbot.games.calth.present.screens import habits, referee
from calthbot.games.calth.present.screens.panel import Seat, screen_for
from calthbot.games.calth.present.screens.plans.words import step_text
from calthbot.games.calth.present.wording.narration import narrate
from calthbot.games.calth.rules import events as ev
from calthbot.games.calth.rules.answers import Assault, No, Rolled, Shoot
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.strike import Cover, Strike
from tests.battle import UM, WB, grid, position, roll, rolls

MISS = "blank blank"


def story(game):
    return narrate(game.game.view_for(None), game.game.events)


def chosen(game):
    return [line for line in story(game) if "Standing orders" in line]


def test_standing_orders_are_not_credited_with_what_anyone_would_do():
    game = position({"E1": "chainsword, vexilla"}, {"E2": "sergeant, boltgun"})
    game.assault("E1", "E2", rolls("blank shield blank", "hit blank blank", MISS, roll(blank=4)))
    assert len(game.asked) == 3 and not chosen(game), "a re-roll, a harmless Hit, a strike-back"
    game = position({"E1": "boltgun"}, {"E3": "2 boltgun"})
    game.shoot("E1", "E3", rolls("crit hit", MISS))
    assert game.asked and not chosen(game), "the only Critical Effect"


def test_which_of_two_alike_takes_the_last_place_in_a_retreat_is_no_choice():
    enemies = {"E5": "3 boltgun", "E6": "2 boltgun"}
    game = position({"E4": "2 boltgun"}, enemies, grid=grid(wall="D5 F5"))
    game.assault("E4", "E5", rolls("hit hit", MISS, MISS, "shield"))
    assert len(game.asked[-1].options) == 2 and not chosen(game)


@pytest.mark.parametrize(
    ("guns", "foes", "dice", "what"),
    [
        ("boltgun", "sergeant, boltgun", rolls("hit hit", MISS), "who took the hits"),
        (
            "plasma-gun",
            "boltgun",
            rolls("crit blank blank", roll(blank=4), MISS),
            "the Critical Effect",
        ),
    ],
)
def test_standing_orders_are_credited_with_a_real_choice(guns, foes, dice, what):
    game = position({"E1": guns}, {"E3": foes})
    game.shoot("E1", "E3", dice)
    assert chosen(game) == [f"-# Standing orders chose {what}."]


def test_a_standing_order_that_passes_up_a_free_blow_says_so():
    game = position({"E1": "boltgun"}, {"E2": "boltgun"}, state={"real_dice": True})
    game.play.answer(UM, Assault("E1", "E2"))
    game.play.answer(UM, Rolled((Face.BLANK,)))
    game.play.answer(WB, No(), automatic=True)
    assert chosen(game) == ["-# Standing orders chose the strike-back."]


def cursed():
    game = position({"E1": "boltgun"}, {"E2": "boltgun"}, hand="dying-curse")
    game.assault("E1", "E2", rolls("blank", "blank", roll(blank=4)))
    return game


def test_a_reaction_is_told_after_the_attack_that_it_answers_and_before_the_dice():
    declared, card, rolled, *_ = story(cursed())
    assert (declared, rolled) == ("🔵 **E1** Assaults **E2**.", "🔵 Attack Roll: ⬜ 0 Hits")
    assert card.startswith("🃏 The Word Bearers play **Dying Curse**")


def test_a_reaction_follows_its_cause_in_an_older_log_and_before_real_dice_are_entered():
    game = cursed()
    view, (card, *rest) = game.game.view_for(None), game.game.events
    assert narrate(view, [replace(card, cause=None), *rest]) == story(game)
    assert narrate(view, [card]) == story(game)[:2]


def test_a_card_that_goes_with_an_attack_is_told_before_it():
    game = position({"E1": "boltgun"}, {"E3": "boltgun"}, hand="precision-strike")
    game.shoot("E1", "E3", roll(blank=3), "precision-strike")
    assert story(game)[1:] == ["🔵 **E1** Shoots **E3**: ⬜⬜⬜ 0 Hits"]


def test_a_defenders_reroll_is_told_after_the_roll():
    game = position({"G2": "boltgun"}, {"G3": "sedd"}, scenario=4, state={"ward_round": 1})
    view, model = game.game.view_for(None), game.unit("G3").models[0]
    again = ev.Rerolled(WB, Question.DEFENCE_REROLL, (Face.BLANK,), (Face.SHIELD,))
    saved = ev.Defended("G3", model, "", (Face.SHIELD, Face.SHIELD), 6, wounded=False)
    assert narrate(view, [again, saved]) == [
        "Kurtha Sedd against 6 Hits: 🛡️⬜ (Mystic Ward: ⬜ → 🛡️) survives"
    ]


def test_every_casualty_names_its_side():
    game = position({"E4": "2 boltgun"}, {"E5": "3 boltgun"})
    game.assault("E4", "E5", rolls("hit hit", MISS, "hit hit", MISS))
    assert [line for line in story(game) if "☠️" in line] == [
        "Veteran against 2 Hits: ⬜⬜ ☠️ **slain** (Word Bearers)",
        "Veteran against 2 Hits: ⬜⬜ ☠️ **slain** (Ultramarines)",
    ]
    view, model = game.game.view_for(None), game.unit("E5").models[0]
    others = [ev.LastStand("E5", model, Face.HIT), ev.Casualty("E5", model, ev.Cause.HAZARD)]
    assert narrate(view, others) == [
        "Last Stand, Veteran: 🎯 ☠️ **slain** (Word Bearers)",
        "☠️ Veteran in E5 **is killed** (Word Bearers)",
    ]
    assert "Word Bearers" not in referee.story(view, tuple(others)), "/attack knows no sides"


def panel(game, *route):
    return screen_for(Seat(game.game.view_for(UM), game.play.decision, Orders()), route)


def test_a_named_character_takes_no_article():
    game = position({"E1": "aethon, flamer"}, {"E5": "boltgun"})
    assert "where does **Captain Aethon** go?" in panel(game, "spread", "E1").text
    assert "where does the **flamer** go?" in panel(game, "spread", "E1", routes.STAY).text


def test_a_combi_weapons_buttons_and_lines_name_their_mode():
    game = position({"E1": "aethon"}, {"E3": "boltgun"})
    screen = panel(game, "act", "E1", "shoot")
    assert [button.label.split(" · ")[1] for button in screen.choices] == ["boltgun", "meltagun"]
    assert [line.split(" · ")[0] for line in screen.caption.splitlines()] == [
        "**E3** combi-melta as boltgun",
        "**E3** combi-melta as meltagun",
    ]
    planned = Step(("E1.1",), exact=Exact(shoot=Shoot("E1", "E3", secondary=("E1.1",))))
    assert step_text(game.game.view_for(UM), planned) == "E1: Shoot E3 (combi-melta as meltagun)"
    game.shoot("E1", "E3", roll(blank=3), secondary=("E1.1",))
    assert story(game) == ["🔵 **E1** Shoots **E3** (combi-melta as meltagun): ⬜⬜⬜ 0 Hits"]


@pytest.mark.parametrize("tab", [habits.MINE, habits.THEIRS])
def test_no_two_standing_orders_share_a_label(tab):
    menus = habits.screen({}, tab, in_game=True).menus
    labels = [option.label for menu in menus for option in menu.options]
    assert len(set(labels)) == len(labels) > 10


def test_a_cards_own_attack_names_the_card():
    view = position({"E1": "boltgun"}, {"E2": "boltgun"}).game.view_for(None)
    played = [ev.CardPlayed(WB, "dying-curse", None), ev.CardPlayed(UM, "melta-bomb", None)]
    blast = ev.Attacked(WB, Strike.BLAST, (), "E1", (Face.HIT,), Cover())
    told = narrate(view, [*played, ev.Held(UM, "E1"), blast])
    assert told[-1] == "🔻 **Dying Curse** strikes **E1**: 🎯 1 Hit"
    assert narrate(view, [blast]) == ["🔻 The card strikes **E1**: 🎯 1 Hit"]
