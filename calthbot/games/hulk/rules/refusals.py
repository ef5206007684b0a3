"""Why an answer is not allowed."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Why(StrEnum):
    GAME_OVER = auto()
    NOT_YOUR_TURN = auto()
    OTHER_QUESTION = auto()
    NO_SUCH_PIECE = auto()
    NOT_YOUR_PIECE = auto()
    PLACE_FIRST = auto()
    """New blips have yet to be placed."""
    OFF_THE_BOARD = auto()
    CANNOT = auto()
    """That kind of piece never does that."""
    DORMANT = auto()
    TOO_DEAR = auto()
    """It costs `number`."""
    FREE_SHOT_ONLY = auto()

    NOT_FLOOR = auto()
    NOT_ADJACENT = auto()
    OCCUPIED = auto()
    DOOR_CLOSED = auto()
    SQUEEZE = auto()
    FLAMES = auto()
    NO_SIDESTEP = auto()
    NO_FREE_TURN = auto()
    ALREADY = auto()
    """It is that way already."""
    BLIP_SEEN = auto()
    BLIP_BESIDE = auto()

    NO_DOOR = auto()
    OUT_OF_REACH = auto()
    """A door, a console or an assault's target is not where the piece can get at it."""
    STAYS_OPEN = auto()
    JINXED = auto()

    NO_SUCH_WEAPON = auto()
    JAMMED = auto()
    NOT_JAMMED = auto()
    EMPTY = auto()
    RECHARGING = auto()
    NO_RELOAD = auto()
    NO_TARGET = auto()
    FRIEND = auto()
    UNSEEN = auto()
    OUT_OF_RANGE = auto()
    """It reaches `number`."""
    HARMLESS = auto()
    TOO_MANY = auto()
    """At most `number`."""
    MUST_MORPH = auto()
    OWN_TURN_ONLY = auto()

    HAS_ACTED = auto()
    ENTRY_FULL = auto()
    ENTRY_SEALED = auto()
    ENTRY_USED = auto()
    WRONG_ENTRY = auto()
    NO_ENTRY = auto()
    UNSEALABLE = auto()
    NOT_A_ROOM = auto()

    NO_EXIT = auto()
    WORK_TO_DO = auto()
    NO_LEADER = auto()
    TOO_LATE = auto()
    """A redraw or a change of sheet comes before any action, and a redraw comes once."""
    SHEET_TAKEN = auto()
    NO_SUCH_SHEET = auto()
    OTHER_FORCE = auto()
    OUTSIDE_ZONE = auto()
    BESIDE_MARINE = auto()


@dataclass(frozen=True, slots=True)
class Fault:
    why: Why
    about: str = ""
    """The square, weapon or entry at fault."""
    number: int = 0


class Illegal(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault
