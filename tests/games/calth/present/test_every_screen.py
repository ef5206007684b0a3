"""Random walks through the panel in every scenario: no dead button, and no limit broken."""

import random

import pytest

from calthbot.chat.layout import Address, view_for
from calthbot.games.calth.content import library
from calthbot.games.calth.players.standing import Orders, carry_on
from calthbot.games.calth.present.reading import routes
from calthbot.games.calth.present.screens.hand import hand_screen
from calthbot.games.calth.present.screens.panel import Seat, screen_for
from calthbot.games.calth.present.wording.confirmation import confirmation
from calthbot.games.calth.present.wording.report import hex_text, position_text
from calthbot.games.calth.rules.answers import Equip
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.setup import new_position
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.store.snapshots import load, save
from tests.battle import position
from tests.limits import check_components, walk

pytestmark = pytest.mark.shipped_maps

LONGEST = Address(10**9, 10**4)


def shown_routes(screen):
    components = view_for(screen, LONGEST).to_components()
    check_components(components)
    parts = list(walk(components))
    assert not any(part.get("content", "").endswith("…") for part in parts)
    pressed = [part["custom_id"].split(":", 4)[4] for part in parts if part["type"] == 2]
    return pressed + [option["value"] for part in parts for option in part.get("options", ())]


def seat_at(play):
    side = play.decision.side
    return Seat(play.game.view_for(side), play.decision, Orders(), play.step_events)


@pytest.mark.parametrize("real", [False, True], ids=["by chat", "on a table"])
@pytest.mark.parametrize("number", library.scenarios())
async def test_pressing_at_random_finishes_the_game_and_every_green_button_is_legal(number, real):
    rng, content = random.Random(number), library.scenarios()[number].content
    limit = None if content.scenario.last_round else 5
    play = Play(content, new_position(content, limit, real_dice=real, real_cards=real))
    while carry_on(play, rng, {}):
        seat, route = seat_at(play), []
        while route[:1] != ["do"]:
            offered = [r.split() for r in shown_routes(screen_for(seat, route))]
            offered = [words for words in offered if words[0] not in ("hand", "danger", "plan")]
            for words in offered:
                if words[0] == "do":
                    assert not play.fault(seat.side, routes.read_answer(seat.view, words[1:]))
            route = rng.choice(offered[:-1] if offered[1:] and rng.random() < 0.7 else offered)
        answer = routes.read_answer(seat.view, route[1:])
        play.answer(seat.side, answer)
        assert isinstance(answer, Equip) or confirmation(seat.view, seat.decision, answer) != "Done"
        if rng.random() < 0.1:
            loaded, same = load(content, save(play))
            assert same and loaded.decision == play.decision
            assert len(position_text(seat.view)) <= 3800
            assert all(len(hex_text(seat.view, hex)) < 2000 for hex in seat.view.position.units)
            shown_routes(hand_screen([(play.game.view_for(s), s, Orders()) for s in Side], True))


async def test_a_force_split_into_single_models_with_every_card_is_paged():
    content = library.scenarios()[4].content
    hexes = list(content.board.terrain)
    game = position(
        dict.fromkeys(hexes[:16], "terminator"),
        dict.fromkeys(hexes[16:38], "sergeant"),
        scenario=4,
        turn=Side.WORD_BEARERS,
        hand=" ".join(content.cards),
    )
    seat = seat_at(game.play)
    for route in ([], *(["unit", hex] for hex in hexes[16:38])):
        on_one_page = shown_routes(screen_for(seat, route))
        assert "units" in on_one_page and not any(r.startswith("page") for r in on_one_page)
    first = shown_routes(screen_for(seat, ["units"]))
    second = shown_routes(screen_for(seat, next(r for r in first if r.startswith("page")).split()))
    assert {r for r in first + second if r.startswith("unit ")} == {
        f"unit {h}" for h in hexes[16:38]
    }
    shown_routes(hand_screen([(game.game.view_for(s), s, Orders()) for s in Side], True))
    assert len(position_text(seat.view)) <= 3800
