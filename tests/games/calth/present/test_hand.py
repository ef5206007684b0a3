"""Cards that can do nothing, armed cards that were not played, and the list of a side's cards."""

import random
from dataclasses import replace

import pytest

from calthbot.games.calth.players.standing import Cue, Orders, carry_on
from calthbot.games.calth.present.screens.decks import deck_screen
from calthbot.games.calth.present.screens.hand import hand_screen
from calthbot.games.calth.present.wording.hitches import miss_text
from calthbot.games.calth.rules.answers import Advance, PlayCard, Shoot
from calthbot.games.calth.rules.position import Cards
from tests.battle import UM, WB, grid, position
from tests.games.calth.present.test_every_screen import shown_routes


def hand(game, side=UM):
    return hand_screen([(game.game.view_for(side), side, Orders())], True).text


@pytest.mark.parametrize(
    ("card", "idle", "why", "useful"),
    [
        ("melta-bomb", {}, "none of your units can Assault", {"foe": "E4"}),
        ("bolter-drill", {}, "E2 is more than 3 hexes from E7", {"foe": "E5"}),
        ("frag-grenades", {"foe": "E3"}, "E2 is Pinned", {"foe": "E4"}),
        ("fighting-withdrawal", {}, "E2 is not Pinned", {"foe": "E3"}),
        ("second-wind", {}, "E2 still has TP", {"points": {"E2": 0}}),
        ("overwatch", {"points": {"E2": 0}}, "E2 has no TP left", {}),
        ("suppressing-fire", {"points": {"E7": 0}}, "the enemy in E7 has no TP left", {}),
        ("concentrated-fire", {}, "no second unit", {"friends": {"D2": "boltgun"}}),
        ("a-step-ahead", {"state": {"round_limit": 1}}, "this is the last round", {}),
    ],
)
def test_a_card_that_can_do_nothing_is_marked_with_why(card, idle, why, useful):
    def shown(foe="E7", friends=None, **more):
        ours = {"E2": "boltgun"} | (friends or {})
        return hand(position(ours, {foe: "boltgun"}, hand=card, turn=WB, **more))

    assert "💤" in shown(**idle) and why in shown(**idle)
    assert "💤" not in shown(**useful)


def test_playing_an_idle_card_is_refused_with_the_same_reason():
    game = position({"E2": "boltgun"}, {"E7": "boltgun"}, hand="frag-grenades")
    assert "E2 is more than 2 hexes from E7" in game.refusal(PlayCard("frag-grenades", "E7"))


@pytest.mark.parametrize(
    ("armed", "order", "more", "said"),
    [
        (
            {"overwatch": Cue.FIRST},
            Advance("E6", "E5"),
            {"points": {"E2": 0}},
            "when the enemy moved to E5: E2 had no TP left, and no other unit qualified.",
        ),
        (
            {"overwatch": Cue.FIRST},
            Advance("E6", "E5"),
            {"grid": grid(wall="D3 E3 F3")},
            "E2 could not see E5",
        ),
        ({"hit-the-deck": Cue.DEADLY}, Shoot("E6", "E2"), {}, "the chance was 11%"),
        ({"hit-the-deck": Cue.LEADER}, Shoot("E6", "E2"), {}, "waits for a Sergeant"),
        (
            {"hit-the-deck": Cue.FIRST, "return-fire": Cue.FIRST},
            Shoot("E6", "E2"),
            {},
            "**Return Fire** was not played against the shot from E6: another card was",
        ),
    ],
)
def test_an_armed_card_that_is_not_played_has_a_reason(armed, order, more, said):
    ours = {"E2": "boltgun", "A9": "bolt-pistol"}
    play = position(ours, {"E6": "boltgun"}, hand=" ".join(armed), turn=WB, **more).play
    play.be_wary()
    play.answer(WB, order)
    carry_on(play, random.Random(1), {UM: Orders(armed)})
    ((_, miss),) = play.game.missed
    assert said in miss_text(play.game.view_for(UM), miss)


async def test_a_sides_cards_are_listed_as_played_or_not_whatever_the_hand():
    def shown(held):
        game = position({"E2": "boltgun"}, {"E7": "boltgun"})
        game.state.cards[UM] = Cards(held, ("melta-bomb",), 6, discarded=("second-wind",))
        return deck_screen(game.game.view_for(None), UM)

    screen = shown(("overwatch",))
    assert screen == shown(("double-time",)) and shown_routes(screen) == ["deck word-bearers 1"]
    played, waiting = screen.text.split("Not yet played: 15")
    assert "Melta Bomb" in played and "Discarded, not played" in played and "Overwatch" in waiting
    assert "1 in hand, 6 to draw, 8 out of this game" in waiting


async def test_a_deck_of_long_cards_is_paged_and_loses_none():
    view = position({"E2": "boltgun"}, {"E7": "boltgun"}).game.view_for(None)
    cards = {id: replace(c, side=UM, text="word " * 60) for id, c in view.content.cards.items()}
    view.content = replace(view.content, cards=cards)
    pages = [deck_screen(view, UM)]
    while f"deck ultramarines {len(pages) + 1}" in shown_routes(pages[-1]):
        pages.append(deck_screen(view, UM, len(pages) + 1))
    assert pages[1:] and all("Not yet played" in page.text for page in pages)
    assert all(sum(f"**{c.name}**" in p.text for p in pages) == 1 for c in cards.values())
