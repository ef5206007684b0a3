"""Seeded random games keep the invariants. `make soak` plays many more."""

import os
import random
from collections import Counter

import pytest

from calthbot.games.calth.content import library
from calthbot.games.calth.players.random_player import random_answer
from calthbot.games.calth.players.selfplay import new_game, play_out
from calthbot.games.calth.present.wording.narration import narrate
from calthbot.games.calth.rules import events as ev
from calthbot.games.calth.rules.game import imagine
from calthbot.games.calth.rules.play import Play
from calthbot.games.calth.rules.position import HIDDEN
from calthbot.games.calth.rules.terms import HEX_CAPACITY, Side
from calthbot.games.calth.store.snapshots import load, save, untagged
from calthbot.store import codec
from tests.eager import eager

pytestmark = pytest.mark.shipped_maps

SOAK = bool(os.environ.get("CALTHBOT_SOAK"))
BATCH = 100 if SOAK else 4
BATCHES = [
    (number, batch)
    for number in library.scenarios()
    for batch in range((10 if number == 1 else 3) if SOAK else 1)
]


def reckless(view, decision, rng):
    """Mostly random, but drawn towards the fight, so that endings other than the clock happen."""
    return (eager if rng.random() < 0.25 else random_answer)(view, decision, rng)


def check_invariants(game, roster):
    state = game.position
    for hex, unit in state.units.items():
        assert unit.hex == hex and game.board.can_stand(hex)
        assert 0 < game.bulk(unit.models) <= HEX_CAPACITY
        assert {model.side for model in unit.models} == {unit.side}
        assert unit.points >= 0
    standing = [model for unit in state.units.values() for model in unit.models]
    assert sorted(model.id for model in (*standing, *state.reserves, *state.fallen)) == roster
    for cards in state.cards.values():
        assert cards.deck >= 0
        assert len({*cards.hand, *cards.played}) == len(cards.hand) + len(cards.played)


def check_saving_changes_nothing(play):
    loaded, same = load(play.game.content, save(play))
    assert same
    assert loaded.game.position == play.game.position
    assert loaded.request == play.request
    assert loaded.step_events == play.step_events


@pytest.mark.parametrize(("number", "batch"), BATCHES)
def test_random_games_keep_the_invariants(number, batch):
    content = library.scenarios()[number].content
    played = Counter()
    for seed in range(batch * BATCH, (batch + 1) * BATCH):
        play = new_game(content)
        roster = sorted(m.id for m in (*play.game.position.reserves, *_standing(play)))
        level = reckless if seed % 4 == 0 else random_answer
        for decisions, _ in enumerate(play_out(play, dict.fromkeys(Side, level), str(seed))):
            assert decisions < 5000, "the game does not end"
            check_invariants(play.game, roster)
            check_saving_changes_nothing(play)
        check_invariants(play.game, roster)
        check_saving_changes_nothing(play)
        assert play.game.position.outcome
        assert all(narrate(play.game.view_for(None), play.game.events))
        assert all(untagged(codec.tagged(event)) == event for event in play.game.events)
        played.update(e.card for e in play.game.events if isinstance(e, ev.CardPlayed))
    if SOAK and number in (1, 4, 6):
        assert set(played) == set(content.cards)


def test_a_view_hides_the_other_hand_and_can_be_imagined_into_a_game():
    content = library.scenarios()[3].content
    play = new_game(content)
    for _ in play_out(play, dict.fromkeys(Side, random_answer), "view"):
        if play.game.position.round == 2 and not play.record.answers:
            break
    real, view = play.game.position.cards, play.game.view_for(Side.WORD_BEARERS)
    assert view.position.cards[Side.WORD_BEARERS] == real[Side.WORD_BEARERS]
    assert set(view.position.cards[Side.ULTRAMARINES].hand) == {HIDDEN}
    dream = Play(content, imagine(view, random.Random(1)))
    hand = dream.game.position.cards[Side.ULTRAMARINES].hand
    assert len(set(hand) & set(content.cards)) == len(real[Side.ULTRAMARINES].hand)
    list(play_out(dream, dict.fromkeys(Side, random_answer), "dream"))
    assert dream.game.position.outcome


def _standing(play):
    return [model for unit in play.game.units() for model in unit.models]
