"""Where a game value comes from."""

from enum import StrEnum


class Source(StrEnum):
    """Whether a value is printed in the rulebook, is our own, or comes from a player's pack."""

    RULEBOOK = "rulebook"
    HOUSE = "house"
    PACK = "pack"
