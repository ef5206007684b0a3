"""Why a card cannot be played, or was not. Names and values are stored with a seat's secrets."""

from dataclasses import dataclass
from enum import StrEnum

from .hexes import Hex


class Lack(StrEnum):
    """Those of `needs.hitch` come first, in the order in which it looks for them."""

    NO_UNIT = "no-unit"
    NO_FOE = "no-foe"
    TOO_FAR = "too-far"
    TOO_NEAR = "too-near"
    NO_SIGHT = "no-sight"
    OUT_OF_REACH = "out-of-reach"
    INACTIVE = "inactive"
    PINNED = "pinned"
    NOT_PINNED = "not-pinned"
    FEW_POINTS = "few-points"
    NOT_SPENT = "not-spent"
    NO_VICTIM = "no-victim"
    FOE_POINTS = "foe-points"

    NO_ORDER = "no-order"
    """No unit can make the action that the card goes with."""
    NO_CHARGE = "no-charge"
    NO_PARTNER = "no-partner"
    CANNOT_ACT = "cannot-act"
    """No unit could make the action that the card grants."""
    EMPTY_DECK = "empty-deck"
    EMPTY_HAND = "empty-hand"
    LAST_ROUND = "last-round"

    UNLIKELY = "unlikely"
    NO_LEADER = "no-leader"
    NOT_WORTH_IT = "not-worth-it"
    OTHER_CARD = "other-card"


@dataclass(frozen=True, slots=True)
class Hitch:
    lack: Lack
    unit: Hex = ""
    foe: Hex = ""
    chance: float = 0
    """That the attack would kill, where this was too low."""


@dataclass(frozen=True, slots=True)
class Miss:
    """A reaction's moment came, and it was not played. `hex` is whose doing or loss that was."""

    card: str
    hitch: Hitch
    hex: Hex = ""
