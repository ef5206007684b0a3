"""The game's words. Their values are stored."""

from enum import StrEnum


class Side(StrEnum):
    IMPERIAL = "Imperial"
    TRAITOR = "Traitor"

    @property
    def enemy(self) -> "Side":
        return Side.TRAITOR if self is Side.IMPERIAL else Side.IMPERIAL


class Action(StrEnum):
    PLACE = "place"
    STACK = "stack"
    HAND = "hand"
    BURY = "bury"
    DRAW = "draw"


class Phase(StrEnum):
    EVENT = "Event"
    ORDERS = "Draw Orders"
    REFRESH = "Refresh"


class Heroes(StrEnum):
    """The best of a side's engaged Heroes."""

    NONE = "none"
    WOUNDED = "wounded"
    UNWOUNDED = "unwounded"


class Fortification(StrEnum):
    NONE = "none"
    UNBREACHED = "unbreached"
    BREACHED = "breached"


class Way(StrEnum):
    """The best way out that retreating or routed units have."""

    OPEN = "open"
    MARKED = "marked"
    CREVASSE = "crevasse"
    NONE = "none"


class Stage(StrEnum):
    JOINING = "joining"
    CHOOSING = "choosing"
    PLAYING = "playing"
    RESISTING = "resisting"
    OVER = "over"


class Ending(StrEnum):
    ITERATIONS = "iterations"
    CARDS = "cards"
    REMOVED = "removed"


def cards(number: int, kind: str = "") -> str:
    return " ".join(filter(None, (str(number), kind, "card" if number == 1 else "cards")))
