"""A tournament's rules: entering, starting, settling fixtures and turning rounds.

Pure, but each function changes the tournament that it is given.
"""

import random
from collections.abc import Mapping
from math import ceil, log2

from calthbot.club import pairing, standings
from calthbot.core.people import mention
from calthbot.core.refusals import Refused
from calthbot.store.timings import Pace
from calthbot.store.tournaments import (
    Entrant,
    Entry,
    Fixture,
    Format,
    How,
    Outcome,
    Stage,
    Tournament,
)

MOST_PLAYERS = {Format.SWISS: 256, Format.ROUND_ROBIN: 24}
MOST_ROUNDS = 12
"""Of a Swiss."""
FEWEST_PLAYERS = 2
_DAY = 24 * 3600


def require_sign_up(tournament: Tournament) -> None:
    if tournament.stage is not Stage.SIGN_UP:
        require_unfinished(tournament)
        raise Refused("This tournament has begun, so its sign-up is closed.")


def require_unfinished(tournament: Tournament) -> None:
    if not tournament.is_unfinished:
        raise Refused(f"This tournament is {tournament.stage}.")


def enter(tournament: Tournament, user: int) -> None:
    """Sign up, or accept an invitation."""
    require_sign_up(tournament)
    place = tournament.place_of(user)
    if place is not None:
        tournament.entrants[place].entry = Entry.IN
    elif tournament.terms.by_invitation and user != tournament.organiser:
        raise Refused(f"This tournament is by invitation. Ask {mention(tournament.organiser)}.")
    else:
        _add(tournament, Entrant(user, Entry.IN))


def invite(tournament: Tournament, user: int) -> None:
    require_sign_up(tournament)
    if entry := tournament.entry_of(user):
        state = {Entry.IN: "has entered", Entry.INVITED: "is invited", Entry.OUT: "has said no"}
        raise Refused(f"{mention(user)} {state[entry]} already.")
    _add(tournament, Entrant(user, Entry.INVITED))


def _add(tournament: Tournament, entrant: Entrant) -> None:
    most = MOST_PLAYERS[tournament.terms.format]
    if len(tournament.entrants) >= most:
        tournament.entrants = [one for one in tournament.entrants if one.entry is not Entry.OUT]
    if len(tournament.entrants) >= most:
        raise Refused(f"This tournament is full: it takes {most} players.")
    tournament.entrants.append(entrant)


def withdraw(tournament: Tournament, user: int) -> None:
    """Their results stand, and their opponents win what they have not finished."""
    require_unfinished(tournament)
    place = tournament.place_of(user)
    if place is None or tournament.entrants[place].entry is Entry.OUT:
        raise Refused(f"{mention(user)} is not in this tournament.")
    tournament.entrants[place].entry = Entry.OUT
    _forfeit(tournament)


def start(tournament: Tournament, ratings: Mapping[int, int], usual: int) -> None:
    """Seeded by `ratings`, in which a newcomer has the `usual` one, and then by lot."""
    require_sign_up(tournament)
    entrants = [tournament.entrants[place] for place in tournament.playing]
    if len(entrants) < FEWEST_PLAYERS:
        raise Refused("It takes two players to start. Someone who is invited must accept first.")
    random.Random(tournament.id).shuffle(entrants)
    tournament.entrants = sorted(entrants, key=lambda one: -ratings.get(one.user, usual))
    tournament.stage, tournament.rounds = Stage.RUNNING, length(tournament)


def length(tournament: Tournament) -> int:
    """In rounds. Left to itself, a Swiss of single games has an even number, for even sides."""
    terms, players = tournament.terms, max(len(tournament.playing), FEWEST_PLAYERS)
    everyone = pairing.round_robin_rounds(players)
    if terms.format is Format.ROUND_ROBIN:
        return everyone
    enough = ceil(log2(players))
    return min(terms.rounds or enough + (enough % 2 and terms.legs == 1), everyone)


def playable(tournament: Tournament, number: int) -> Fixture:
    """The fixture with that number, unless it is a bye."""
    if not 0 <= number < len(tournament.fixtures) or tournament.fixtures[number].second is None:
        raise Refused("This tournament has no such game.")
    return tournament.fixtures[number]


def settle(fixture: Fixture, outcome: Outcome, how: How) -> None:
    fixture.outcome, fixture.how, fixture.claim, fixture.claimant = outcome, how, None, None


def unsettled(tournament: Tournament) -> dict[int, Fixture]:
    """By their numbers."""
    return {n: one for n, one in enumerate(tournament.fixtures) if one.outcome is None}


def to_open(tournament: Tournament) -> list[int]:
    """The fixtures that need a thread now. At the live pace a second game waits for the first."""
    waiting = unsettled(tournament) if tournament.stage is Stage.RUNNING else {}
    is_live = tournament.terms.pace is Pace.LIVE
    return [
        number
        for number, one in waiting.items()
        if not one.channel and not (is_live and one.leg > 1 and number - 1 in waiting)
    ]


def last_day(tournament: Tournament) -> float:
    """When this round's last day begins, or 0 if it has no deadline or no other day."""
    ends = tournament.round_ends
    return ends - _DAY if ends and tournament.terms.round_days > 1 else 0


def call_time(tournament: Tournament, now: float) -> list[int]:
    """At a round's deadline a game under way is drawn, and one that was not played scores nothing.
    Returns their numbers."""
    if tournament.round_ends is None or now < tournament.round_ends:
        return []
    late = unsettled(tournament)
    for fixture in late.values():
        settle(fixture, Outcome.DRAW if fixture.is_live else Outcome.NEITHER, How.DEADLINE)
    return list(late)


def drop_absentees(tournament: Tournament) -> list[int]:
    """Withdraws whoever has lost every game of their last two matches on time, and returns them."""
    played: dict[int, list[bool]] = {place: [] for place in tournament.playing}
    for fixture in tournament.fixtures:
        for player, opponent, points in standings.scored(fixture):
            if player in played and opponent is not None and fixture.how is not How.FORFEIT:
                played[player].append(fixture.how is How.TIME and not points)
    games = 2 * tournament.terms.legs
    gone = [place for place, late in played.items() if late[-games:] == [True] * games]
    for place in gone:
        tournament.entrants[place].entry = Entry.OUT
    return gone


def turn(tournament: Tournament, now: float) -> None:
    """Once every fixture is settled: pairs the next round, or ends the tournament."""
    if tournament.round == tournament.rounds or len(tournament.playing) < FEWEST_PLAYERS:
        tournament.stage, tournament.round_ends = Stage.OVER, None
        return
    terms, round = tournament.terms, tournament.round + 1
    tournament.round = round
    tournament.round_ends = now + terms.round_days * _DAY if terms.round_days else None
    bye = Outcome.FIRST if terms.format is Format.SWISS else Outcome.NEITHER
    for first, second in _pairs(tournament):
        if second is None:
            legs = [Fixture(round, first, None, leg, outcome=bye, how=How.BYE) for leg in (1, 2)]
        else:
            legs = [Fixture(round, first, second), Fixture(round, second, first, leg=2)]
        tournament.fixtures += legs[: terms.legs]
    _forfeit(tournament)


def _pairs(tournament: Tournament) -> list[pairing.Pair]:
    if tournament.terms.format is Format.ROUND_ROBIN:
        return pairing.round_robin(len(tournament.entrants), tournament.round)
    playing = set(tournament.playing)
    scores = {row.place: row.points for row in standings.table(tournament) if row.place in playing}
    earlier = [(one.first, one.second) for one in tournament.fixtures]
    return pairing.swiss(scores, earlier, tournament.rounds - tournament.round)


def _forfeit(tournament: Tournament) -> None:
    playing = set(tournament.playing)
    for fixture in unsettled(tournament).values():
        present = fixture.first in playing, fixture.second in playing
        if not all(present):
            winner = Outcome.FIRST if present[0] else Outcome.SECOND
            settle(fixture, winner if any(present) else Outcome.NEITHER, How.FORFEIT)
