"""A side's units as the captain sees them, and the features found so far."""

from collections import defaultdict
from typing import NamedTuple

from ...rules.hexes import Hex
from ...rules.terms import Side
from .kinds import Kind

Features = defaultdict[str, float]

LONG = 4
"""Rounds. No more time than this is told apart."""


class Piece(NamedTuple):
    hex: Hex
    bit: int
    kind: Kind
    points: int
    is_awake: bool


class Aim(NamedTuple):
    """What a unit could do to the enemy's hero: from where it stands, or after one Run."""

    mortal: float
    after_a_run: float
    drain: float
    points: int


class Army:
    def __init__(self, side: Side) -> None:
        self.side, self.mask = side, 0
        self.pieces: list[Piece] = []
        self.aims: list[Aim] = []
        self.found: Features = defaultdict(float)

    @property
    def hero(self) -> Piece | None:
        return next((piece for piece in self.pieces if piece.kind.is_hero), None)
