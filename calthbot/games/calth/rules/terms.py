"""The few words that every other module uses."""

from enum import StrEnum

HEX_CAPACITY = 3
POINTS_A_ROUND = 2
INITIATIVE_DICE = 3
HITS_TO_BREACH = 4
MOST_ROUNDS = 99
"""Any game is drawn after this many, so that none can go on for ever."""


class Side(StrEnum):
    ULTRAMARINES = "ultramarines"
    WORD_BEARERS = "word-bearers"

    @property
    def enemy(self) -> "Side":
        return Side.WORD_BEARERS if self is Side.ULTRAMARINES else Side.ULTRAMARINES


class Action(StrEnum):
    ADVANCE = "advance"
    RUN = "run"
    CONSOLIDATE = "consolidate"
    SHOOT = "shoot"
    ASSAULT = "assault"
    SPECIAL = "special"
    HOLD = "hold"
