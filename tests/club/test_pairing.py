"""Pairings and tie-breaks, over whole tournaments with any results and withdrawals."""

import os
from collections import Counter
from itertools import combinations

from hypothesis import given, settings, strategies as st

from calthbot.club import pairing, rounds, standings
from calthbot.store.tournaments import (
    Entrant,
    Entry,
    Fixture,
    Format,
    How,
    Outcome,
    Scenario,
    Stage,
    Terms,
    Tournament,
)

FIRST, SECOND, DRAW = Outcome.FIRST, Outcome.SECOND, Outcome.DRAW
quickly = settings(
    max_examples=int(os.environ.get("CALTHBOT_SOAK", 0)) * 2000 or 60,
    deadline=None,
    derandomize=True,
)


def begun(players, format=Format.SWISS, **options):
    scenario = Scenario("1", "One", ("A", "B"))
    terms = Terms("Cup", "race", "race", ("a", "b"), (scenario,), format, **options)
    made = Tournament(1, 2, 3, terms, entrants=[Entrant(100 + n, Entry.IN) for n in range(players)])
    rounds.start(made, {100 + n: -n for n in range(players)}, 0)
    return made


def play(tournament, chance, leaving=0.0):
    """Yields each round's pairs, with all those before it and who is still in."""
    rounds.turn(tournament, 0)
    while tournament.stage is Stage.RUNNING:
        pairs = [(f.round, (f.first, f.second)) for f in tournament.fixtures if f.leg == 1]
        now = [pair for round, pair in pairs if round == tournament.round]
        yield now, [pair for round, pair in pairs if round < tournament.round], tournament.playing
        if chance.random() < leaving:
            rounds.withdraw(tournament, tournament.entrants[chance.choice(tournament.playing)].user)
        for fixture in rounds.unsettled(tournament).values():
            rounds.settle(fixture, chance.choice([FIRST, FIRST, SECOND, DRAW]), How.PLAYED)
        rounds.turn(tournament, 0)


def can_pair(players, may_meet):
    """By trying everything. None stands for the bye."""
    if not players:
        return True
    one, *rest = players
    return any(
        may_meet(one, other) and can_pair([p for p in rest if p != other], may_meet)
        for other in rest
    )


def leans(tournament):
    return pairing.side_balance([(one.first, one.second) for one in tournament.fixtures])


@quickly
@given(st.integers(2, 11), st.integers(1, 11), st.randoms(use_true_random=True))
def test_swiss_pairings_never_repeat_while_they_need_not(players, length, chance):
    for pairs, earlier, playing in play(begun(players, rounds=length), chance, leaving=0.3):
        field, met = [*playing, *[None] * (len(playing) % 2)], set(map(frozenset, earlier))
        assert Counter(player for pair in pairs for player in pair) == Counter(field)
        if met & set(map(frozenset, pairs)):
            assert not can_pair(field, lambda a, b, met=met: frozenset((a, b)) not in met)


@quickly
@given(st.integers(2, 16), st.integers(1, 12), st.randoms(use_true_random=True))
def test_with_no_withdrawal_a_swiss_never_pairs_itself_into_a_corner(players, length, chance):
    tournament = begun(players, rounds=length)
    pairs = [frozenset(pair) for now, _, _ in play(tournament, chance) for pair in now]
    assert len(pairs) == len(set(pairs))
    assert max(map(abs, leans(tournament).values())) <= 2


@quickly
@given(st.integers(2, 40), st.randoms(use_true_random=True))
def test_in_a_swiss_of_the_usual_length_sides_are_even_after_every_round(players, chance):
    tournament = begun(players)
    for _ in play(tournament, chance):
        assert max(map(abs, leans(tournament).values())) <= 1


@quickly
@given(st.integers(2, 12), st.sampled_from(Format), st.randoms(use_true_random=True))
def test_with_two_games_a_match_sides_are_equal_whatever_happens(players, format, chance):
    tournament = begun(players, format, legs=2)
    for _ in play(tournament, chance, leaving=0.3):
        assert not any(leans(tournament).values())


def test_in_a_round_robin_everyone_meets_once_and_plays_each_side_equally():
    for players in range(2, rounds.MOST_PLAYERS[Format.ROUND_ROBIN] + 1):
        length = pairing.round_robin_rounds(players)
        pairs = [pair for n in range(length) for pair in pairing.round_robin(players, n + 1)]
        games = sorted(tuple(sorted(pair)) for pair in pairs if None not in pair)
        assert games == list(combinations(range(players), 2))
        assert set(map(abs, pairing.side_balance(pairs).values())) == {(players - 1) % 2}


def test_a_swiss_pairs_by_score_and_gives_the_bye_to_the_last():
    assert {frozenset(p) for p in pairing.swiss(dict.fromkeys(range(5), 0), [], 0)} == {
        frozenset(pair) for pair in ((0, 2), (1, 3), (4, None))
    }
    earlier = [(0, 4), (5, 1), (2, 6), (7, 3)]
    scores = {player: float(player < 4) for player in range(8)}
    assert all((a < 4) == (b < 4) for a, b in pairing.swiss(scores, earlier, 0))


def ranked(format, *games):
    tournament = begun(1 + max(max(game[:2]) for game in games), format)
    tournament.fixtures = [Fixture(1, a, b, outcome=outcome) for a, b, outcome in games]
    return [row.place for row in standings.table(tournament)]


def test_ties_are_broken_by_opponents_in_a_swiss_and_head_to_head_in_a_round_robin():
    games = (3, 0, FIRST), (2, 1, FIRST), (3, 1, SECOND), (0, 2, SECOND)
    assert ranked(Format.ROUND_ROBIN, *games) == [2, 1, 3, 0]
    # 0 and 3 have a point each. 3 beat 0, but 0 has met the stronger players.
    games = (3, 0, FIRST), (0, 1, FIRST), (1, 2, FIRST), (1, 4, FIRST), (4, 3, FIRST), (2, 4, DRAW)
    assert ranked(Format.SWISS, *games) == [1, 4, 0, 3, 2]
    assert ranked(Format.ROUND_ROBIN, *games) == [1, 4, 3, 0, 2]
    assert ranked(Format.SWISS, (1, 0, DRAW)) == [0, 1]


def test_a_bye_counts_when_its_round_ends_and_ranks_below_a_win():
    tournament = begun(3)
    game = Fixture(1, 1, 2)
    tournament.fixtures = [game, Fixture(1, 0, None, outcome=FIRST, how=How.BYE)]
    assert [row.points for row in standings.table(tournament)] == [0, 0, 0]
    rounds.settle(game, FIRST, How.PLAYED)
    assert [(row.place, row.points) for row in standings.table(tournament)] == [
        (1, 1),
        (0, 1),
        (2, 0),
    ]
