"""All that the store is told about a kind of game."""

from collections.abc import Iterable, Mapping
from typing import Any

from calthbot.core.content import StoredContent
from calthbot.core.people import Seat, Team

FIRST_KIND = "calth"
"""The kind of whatever was stored or exported before there were kinds."""


class Formats:
    key: str
    """Stored with each game."""
    seats: Mapping[Seat, Team]
    """Every seat that there can be, in order, with its team."""
    events: Mapping[str, type]
    """Dataclasses, by their names, which are stored."""
    content: type[StoredContent] = StoredContent
    checkpoint: type[Any]
    """`history.Checkpoint`, or a subclass that gives `position` a type and adds to it."""

    def seats_in(self, bundle: Any) -> Mapping[Seat, Team]:
        """Those of `seats` that a game with this content has. It is asked often, so be quick."""
        return self.seats

    def seat(self, stored: str) -> Seat:
        return next(seat for seat in self.seats if seat == stored)

    def team(self, stored: str) -> Team:
        return next(team for team in self.seats.values() if team == stored)


class Unknown(Formats):
    """Enough of a kind that this bot does not play to list and close one of its games."""

    def __init__(self, key: str, seats: Iterable[Seat]) -> None:
        self.key, self.seats = key, {seat: seat for seat in seats}

    def team(self, stored: str) -> Team:
        return stored
