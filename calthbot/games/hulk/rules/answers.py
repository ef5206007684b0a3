"""All that a player can say. Class and field names are stored."""

from dataclasses import dataclass
from typing import TypeAlias

from .position import Force
from .squares import Facing, Square

# One action by one piece


@dataclass(frozen=True, slots=True)
class Step:
    """To a neighbouring square, along a ladder, or in from an entry area."""

    piece: str
    to: Square
    facing: Facing
    """As it ends. Only a piece with a free turn can change it, and a blip's means nothing."""


@dataclass(frozen=True, slots=True)
class Turn:
    piece: str
    facing: Facing


@dataclass(frozen=True, slots=True)
class Door:
    """Opens it if it is closed, and closes it if it is open."""

    piece: str
    square: Square


@dataclass(frozen=True, slots=True)
class Shoot:
    piece: str
    weapon: str
    target: Square
    also: tuple[Square, ...] = ()
    """Lightning Arc's other targets."""


@dataclass(frozen=True, slots=True)
class Assault:
    piece: str
    target: Square


@dataclass(frozen=True, slots=True)
class Overwatch:
    piece: str


@dataclass(frozen=True, slots=True)
class Guard:
    piece: str


@dataclass(frozen=True, slots=True)
class ClearJam:
    piece: str


@dataclass(frozen=True, slots=True)
class Reload:
    piece: str


@dataclass(frozen=True, slots=True)
class Convert:
    piece: str


@dataclass(frozen=True, slots=True)
class Seal:
    piece: str


@dataclass(frozen=True, slots=True)
class Use:
    """Works the console straight ahead."""

    piece: str


@dataclass(frozen=True, slots=True)
class Leave:
    piece: str


@dataclass(frozen=True, slots=True)
class Morph:
    piece: str
    weapon: str


@dataclass(frozen=True, slots=True)
class Volley:
    """Pays for the dearest of these weapons. Each may then `Shoot` for that many action points."""

    piece: str
    weapons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Cast:
    """A psychic power that is not an attack."""

    piece: str
    power: str
    target: Square = ""


Action: TypeAlias = (
    Step
    | Turn
    | Door
    | Shoot
    | Assault
    | Overwatch
    | Guard
    | ClearJam
    | Reload
    | Convert
    | Seal
    | Use
    | Leave
    | Morph
    | Volley
    | Cast
)

# What a seat does in its turn, with no action points


@dataclass(frozen=True, slots=True)
class Muster:
    squad: str
    sheet: str


@dataclass(frozen=True, slots=True)
class Redraw:
    pass


@dataclass(frozen=True, slots=True)
class Place:
    piece: str
    at: str
    """An entry's id, or a square while the Cult deploys."""


@dataclass(frozen=True, slots=True)
class Wield:
    """Uses the first waiting psychic force. Control is used by a `Step` or a `Turn` instead."""

    force: Force
    square: Square
    piece: str = ""
    """Who is teleported."""


@dataclass(frozen=True, slots=True)
class EndTurn:
    """While psychic forces wait, it gives up what is left of the first."""


# Replies to a question


@dataclass(frozen=True, slots=True)
class Yes:
    pass


@dataclass(frozen=True, slots=True)
class No:
    pass


@dataclass(frozen=True, slots=True)
class Pick:
    id: str


Answer: TypeAlias = Action | Muster | Redraw | Place | Wield | EndTurn | Yes | No | Pick
