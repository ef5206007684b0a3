"""The six-sided Calth die."""

from collections.abc import Iterable
from enum import StrEnum


class Face(StrEnum):
    CRITICAL = "crit"
    HIT = "hit"
    SHIELD = "shield"
    BLANK = "blank"


Faces = tuple[Face, ...]

# A logged die is an index into this, so the order is part of the stored format.
DIE: Faces = (Face.HIT, Face.HIT, Face.CRITICAL, Face.SHIELD, Face.SHIELD, Face.BLANK)
HITS = frozenset({Face.HIT, Face.CRITICAL})
MISSES = frozenset({Face.SHIELD, Face.BLANK})


def hits(faces: Iterable[Face]) -> int:
    """Count Hits. A Critical is one Hit."""
    return sum(face in HITS for face in faces)


def counts_as(face: Face, wanted: Face) -> bool:
    return face is wanted or (wanted is Face.HIT and face is Face.CRITICAL)


FACE = {Face.CRITICAL: "💥", Face.HIT: "🎯", Face.SHIELD: "🛡️", Face.BLANK: "⬜"}
