"""Why an answer is not legal. `present.refusals` puts these into words."""

from dataclasses import dataclass
from enum import Enum, auto

from .answers import Answer


class Why(Enum):
    GAME_OVER = auto()
    NOT_YOUR_TURN = auto()
    OTHER_QUESTION = auto()
    NO_UNIT = auto()
    ENEMY_UNIT = auto()
    INACTIVE = auto()
    NO_POINTS = auto()
    BONUS_FIRST = auto()
    PINNED = auto()
    CANNOT_RUN = auto()
    IMPASSABLE = auto()
    NOT_ADJACENT = auto()
    EDGE_CLOSED = auto()
    OCCUPIED = auto()
    TOO_FAR = auto()
    RUN_ENDS_IN_RUBBLE = auto()
    RUN_ENDS_AT_ENEMY = auto()
    NO_EXIT = auto()
    NO_SUCH_MODEL = auto()
    NOBODY_MOVES = auto()
    OVER_CAPACITY = auto()
    NO_TARGET = auto()
    NO_SIGHT = auto()
    TOO_DARK = auto()
    OUT_OF_REACH = auto()
    NO_SUCH_MODE = auto()
    ALREADY_IN_CONTACT = auto()
    NO_SPECIAL = auto()
    CARD_NOT_HELD = auto()
    CARD_NOT_NOW = auto()
    CARD_CHOICE = auto()
    NOT_PLAIN = auto()
    NO_ROLL = auto()
    NO_UNIT_NAMED = auto()
    OUTSIDE_ZONE = auto()
    TOO_MANY = auto()
    NO_ROOM_LEFT = auto()
    TOO_CLOSE = auto()
    NOT_A_GROUP = auto()
    BAD_DIVISION = auto()
    CANNOT_EQUIP = auto()
    WRONG_DICE = auto()
    MID_ACTION = auto()
    MIXED_HEX = auto()
    OUT_OF_RANGE = auto()
    CANNOT_DISCARD = auto()
    MUST_ACT = auto()


@dataclass(frozen=True, slots=True)
class Fault:
    """`about` names the hex, model or card at fault, and `other` what it conflicts with."""

    why: Why
    about: str = ""
    other: str = ""


class Illegal(Exception):
    def __init__(self, fault: Fault, answer: Answer) -> None:
        super().__init__(fault.why.name)
        self.fault = fault
        self.answer = answer
