"""Who can hold a seat: a person, the computer, or someone who has been forgotten."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from calthbot.core.words import listed

Seat: TypeAlias = Any
"""A string, which is stored. A game may use its own StrEnum."""
Team: TypeAlias = Any
"""The same. Seats win and lose by teams."""

SEATS = {"recruit": -1, "veteran": -2, "captain": -3}
"""A level sits in a seat under one of these ids, which no Discord user has. They are stored."""
SEARCH_NODES = 2400
"""How much the veteran or the captain may search for a move, unless the host says otherwise."""


def level_of(user: int | None) -> str | None:
    return next((level for level, id in SEATS.items() if id == user), None)


FORGOTTEN = 1
"""Takes a deleted person's place in games that other people played too. It is stored."""


def mention(user: int | None) -> str:
    if level := level_of(user):
        return f"the computer ({level})"
    if user == FORGOTTEN:
        return "a former player"
    return f"<@{user}>" if user else "anyone"


def mentions(users: Iterable[int | None], last: str = "and") -> str:
    return listed(dict.fromkeys(map(mention, users)), last)
