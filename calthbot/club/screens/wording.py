"""Phrases that several of the club's screens share."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence

from calthbot.club import ratings
from calthbot.core.people import mention
from calthbot.core.words import clip
from calthbot.store import clubs
from calthbot.store.aids import Aid
from calthbot.store.games import DRAWN
from calthbot.store.results import BEFORE_THE_CLUB, HARDLY_BEGAN, Part, Result, person
from calthbot.store.timings import Pace
from render.cards import Names

Naming = Callable[[Iterable[int]], Awaitable[Mapping[int, Names]]]
"""Looks up people's names, for where a mention cannot go."""

PACES = {Pace.DAYS: "over days", Pace.LIVE: "live"}
LONGEST_SCENARIO = 32
_LONGEST_NAMES = 24
_UNRATED = {
    Aid.COMPUTER: "the computer played",
    Aid.ADJUSTMENT: "it was adjusted",
    Aid.HINT: "hints were used",
    Aid.SUBSTITUTE: "a seat changed hands",
    HARDLY_BEGAN: "it hardly began",
    BEFORE_THE_CLUB: "the club was not open",
}


def side(users: Sequence[int]) -> str:
    """A large team is shortened, so that a list of games fits in one message."""
    first, *others = (mention(person(user)) for user in users)
    return f"{first} +{len(others)}" if others[1:] else " & ".join([first, *others])


def result_line(result: Result) -> str:
    sides = clubs.sides([(part.team, part.user) for part in result.parts])
    winners_first = sorted(sides, key=lambda team: team != result.winner)
    verb = " drew with " if result.winner == DRAWN else " beat "
    what = verb.join(side(sides[team]) for team in winners_first)
    line = f"{result.label} {what} · {clip(result.scenario, LONGEST_SCENARIO)}"
    return f"~~{line}~~ · void" if result.is_void else line + " · unrated" * bool(result.unrated)


def footnote(result: Result) -> str:
    """What it did to the ratings."""
    if result.is_void:
        return "-# Void: it counts in no rating or record."
    if result.unrated:
        return f"-# Unrated, since {_UNRATED[result.unrated]}."
    return f"-# Ratings: {' · '.join(map(_change, result.parts))}"


def _change(part: Part) -> str:
    gain = ratings.difference(part.gain or 0)
    return f"{mention(person(part.user))} {ratings.points(part.mu or 0)} ({gain:+})"


def thread_name(sides: Sequence[Sequence[str]], verdict: str, title: str) -> str:
    """Plain text, as Discord shows a thread's name."""
    return clip(" · ".join(filter(None, [" v ".join(map(team_name, sides)), verdict, title])), 100)


def team_name(names: Sequence[str]) -> str:
    return clip(" & ".join(names), _LONGEST_NAMES)


def points(score: float) -> str:
    return f"{score:g}".replace("0.5", "½" if score < 1 else "0½").replace(".5", "½")
