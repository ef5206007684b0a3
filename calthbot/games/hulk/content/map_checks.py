"""Whether a map makes sense, once it is well formed."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from ..rules.deck import Deck
from ..rules.squares import shifted

Found = Iterator[tuple[str, str]]
"""Each mistake's key, and what to do about it."""

MOST_IN_SIGHT = 200
_SAMPLES = 60
_MOST_DOORS, _NEAR = 12, range(-3, 4)


def mistakes(deck: Deck) -> Found:
    yield from _levels(deck)
    ends = Counter(end for ladder in deck.map.ladders for end in ladder)
    for one, other in deck.map.ladders:
        if deck.level.get(one) is deck.level.get(other):
            yield "map.ladders", f"{one} and {other} are on one level. See `[map.levels]`."
    for end, ladders in ends.items():
        if ladders > 1 or end in deck.doors:
            yield "map.ladders", f"{end} has {'a door' if ladders == 1 else 'another ladder'}."


def _levels(deck: Deck) -> Found:
    if not deck.map.levels:
        return
    if outside := next((square for square in deck.squares if square not in deck.level), None):
        yield "map.levels", f"{outside} is on no level. Every square that is not a wall needs one."
        return
    for square, level in deck.level.items():
        for other in deck.beside[square]:
            if deck.level[other] is not level:
                yield "map.levels", f"two levels touch at {square} and {other}. Wall them apart."
                return


def too_costly(deck: Deck) -> Found:
    """The cost of a game grows with what can be seen, and a route's with each set of doors that it
    could open. A sample of squares finds any great hall."""
    for door in deck.doors:
        if sum(shifted(door, *way) in deck.doors for way in product(_NEAR, _NEAR)) > _MOST_DOORS:
            yield "map.grid", f"over {_MOST_DOORS} doors are near {door}. Make some of them walls."
            break
    for square in deck.squares[:: 1 + len(deck.squares) // _SAMPLES]:
        if len(deck.lines(square)) > MOST_IN_SIGHT:
            advice = "Break that space up with walls"
            yield "map.grid", f"over {MOST_IN_SIGHT} squares are in view of {square}. {advice}."
            return
