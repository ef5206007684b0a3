"""Everything that a picture of a ship can show. All of it is hashable and can be pickled."""

import pickle
from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import TypeAlias

from render.scene import Caption, Header, Track

Square: TypeAlias = tuple[int, int]
"""Column and row, from (0, 0) at the top left, which is A1. Levels lie side by side."""


class Facing(Enum):
    """North is up. A member can be had from its name in lower case: `Facing("north")`."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @property
    def step(self) -> Square:
        return {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}[self.value]

    @property
    def opposite(self) -> "Facing":
        sides = list(Facing)
        return sides[sides.index(self) - 2]

    def beside(self, square: Square) -> Square:
        dx, dy = self.step
        return square[0] + dx, square[1] + dy


@dataclass(frozen=True, slots=True)
class Rect:
    """A block of squares. All four edges are included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, squares: Iterable[Square], margin: int = 0) -> "Rect":
        xs, ys = zip(*squares, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys)).grown(margin)

    def grown(self, by: int) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    def __contains__(self, square: Square) -> bool:
        return self.left <= square[0] <= self.right and self.top <= square[1] <= self.bottom


@dataclass(frozen=True, slots=True)
class Level:
    """Only the part of `bounds` that has floor is drawn, with the wall around it."""

    name: str
    bounds: Rect


@dataclass(frozen=True, slots=True)
class Room:
    """Its short name, if it has one, is written on the wall beside it, if there is room."""

    squares: tuple[Square, ...]
    name: str = ""


@dataclass(frozen=True, slots=True)
class Ladder:
    """Both ends show the label, of one or two characters."""

    top: Square
    foot: Square
    label: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    """An arrow in the wall on that `side` of a floor square, pointing in."""

    square: Square
    side: Facing
    label: str
    unsealable: bool = False
    """Marked only on a map where others can be sealed."""


@dataclass(frozen=True, slots=True)
class Exit:
    """An arrow in the wall on that `side` of a floor square, pointing out."""

    square: Square
    side: Facing


@dataclass(frozen=True)
class Deck:
    """The part of the board that is drawn once. Build one for each map, and keep it."""

    floor: tuple[Square, ...]
    """Every square that is not wall, doors included. Those in no room are corridor."""
    rooms: tuple[Room, ...] = ()
    sections: tuple[tuple[Square, ...], ...] = ()
    """A seam is drawn wherever two of them meet."""
    ladders: tuple[Ladder, ...] = ()
    entries: tuple[Entry, ...] = ()
    exits: tuple[Exit, ...] = ()
    levels: tuple[Level, ...] = ()
    """With none, the whole floor is one level without a name."""
    platforms: tuple[Square, ...] = ()
    doorways: tuple[Square, ...] = ()
    """No room's name is put where the frames of their doors are."""

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        """Sent to another process as bytes made once, and rebuilt there once."""
        return _unpacked, (self._packed,)

    @cached_property
    def _packed(self) -> bytes:
        return pickle.dumps(self._parts())

    @cached_property
    def _hash(self) -> int:
        return hash(self._parts())

    def _parts(self) -> tuple[object, ...]:
        return tuple(getattr(self, field.name) for field in fields(self))


@lru_cache(maxsize=128)
def _unpacked(packed: bytes) -> Deck:
    return Deck(*pickle.loads(packed))


class DoorKind(Enum):
    DOOR = auto()
    BULKHEAD = auto()
    BLAST = auto()


class DoorState(Enum):
    CLOSED = auto()
    OPEN = auto()
    DESTROYED = auto()


@dataclass(frozen=True, slots=True)
class Door:
    """It is drawn across its corridor, between the walls beside it."""

    square: Square
    state: DoorState = DoorState.CLOSED
    kind: DoorKind = DoorKind.DOOR


@dataclass(frozen=True, slots=True)
class EntryState:
    """Of the deck's entry with this label. One without a state is open and empty."""

    label: str
    blips: tuple[str, ...] = ()
    """Each one's value, which is empty unless the viewer may know it."""
    models: int = 0
    sealed: bool = False


class ObjectiveKind(Enum):
    BURN = auto()
    CONSOLE = auto()
    REGULATOR = auto()
    TOTEM = auto()
    EXIT = auto()


@dataclass(frozen=True, slots=True)
class Objective:
    square: Square
    kind: ObjectiveKind
    done: bool = False
    left: int = 0
    """The damage that it can still take, if that is to be shown."""


class MarkerKind(Enum):
    MIASMA = auto()
    JINX = auto()
    """The squares around it are hatched."""
    AMBUSH = auto()
    WRECKAGE = auto()


@dataclass(frozen=True, slots=True)
class Marker:
    square: Square
    kind: MarkerKind


class Body(Enum):
    """What a piece is, which decides its shape."""

    TERMINATOR = auto()
    POWER_ARMOUR = auto()
    CHAOS_TERMINATOR = auto()
    ABADDON = auto()
    OBLITERATOR = auto()
    DREADNOUGHT = auto()
    GENESTEALER = auto()
    HYBRID = auto()
    ABERRANT = auto()
    MAGUS = auto()
    PATRIARCH = auto()
    BLIP = auto()


class Weapon(Enum):
    STORM_BOLTER = auto()
    BOLTER = auto()
    ASSAULT_CANNON = auto()
    FLAMER = auto()
    CYCLONE = auto()
    MELTA = auto()
    PLASMA = auto()
    MISSILE = auto()
    CLAWS = auto()
    HAMMER = auto()
    SWORD = auto()
    AXE = auto()
    SHIELD = auto()
    HEAVY_GUN = auto()


class Stance(Enum):
    OVERWATCH = auto()
    GUARD = auto()
    JAMMED = auto()
    DORMANT = auto()


@dataclass(frozen=True, slots=True)
class Piece:
    """A model or a blip. A Dreadnought's `square` is the top left of its four."""

    square: Square
    body: Body
    facing: Facing = Facing.NORTH
    """A blip's is not drawn."""
    label: str = ""
    """Up to three characters. One or two read best."""
    squad: int = 0
    """From 0 to 5, for a loyal Marine's colour: blue, orange, olive, white, teal and black."""
    weapon: Weapon | None = None
    leader: bool = False
    stance: Stance | None = None
    spent: bool = False
    """It has finished its activation."""
    value: str = ""
    """What a blip holds. Give it only in a picture for the side that may know it."""


class TrailKind(Enum):
    MOVE = auto()
    HIT = auto()
    MISS = auto()
    ASSAULT = auto()


@dataclass(frozen=True, slots=True)
class Trail:
    """A move lists every square from start to end, and may go by a ladder.

    A shot or an assault is two squares: the attacker's, and the target's.
    """

    squares: tuple[Square, ...]
    kind: TrailKind = TrailKind.MOVE
    cult: bool = False
    """Made by the Genestealers' side."""


@dataclass(frozen=True, slots=True)
class Death:
    """Several on one square are counted."""

    square: Square
    cult: bool = False


@dataclass(frozen=True, slots=True)
class Reach:
    """A square that the selected piece can go to, for `cost` AP."""

    square: Square
    cost: int
    needs_cp: bool = False


@dataclass(frozen=True, slots=True)
class Danger:
    """A warning sign, or a short text such as "31%". A grave one is darker."""

    square: Square
    text: str = ""
    grave: bool = False


@dataclass(frozen=True, slots=True)
class Target:
    """Brackets round a square, with a short text such as its odds."""

    square: Square
    text: str = ""


@dataclass(frozen=True, slots=True)
class Plan:
    """A path not yet taken: every square from the piece's own, and how it will end up facing."""

    squares: tuple[Square, ...]
    facing: Facing | None = None


@dataclass(frozen=True, slots=True)
class Crop:
    """Of each level that has some of the `squares`: those, and at least `margin` around them."""

    squares: tuple[Square, ...]
    margin: int = 0
    title: str = ""
    squad: int | None = None
    """Gives the title that squad's colour."""


@dataclass(frozen=True, slots=True)
class Scene:
    deck: Deck
    doors: tuple[Door, ...] = ()
    entries: tuple[EntryState, ...] = ()
    flames: tuple[Square, ...] = ()
    objectives: tuple[Objective, ...] = ()
    markers: tuple[Marker, ...] = ()
    pieces: tuple[Piece, ...] = ()

    trails: tuple[Trail, ...] = ()
    deaths: tuple[Death, ...] = ()

    selected: Square | None = None
    arc: tuple[Square, ...] = ()
    """The squares that the selected piece sees."""
    reach: tuple[Reach, ...] = ()
    dangers: tuple[Danger, ...] = ()
    targets: tuple[Target, ...] = ()
    plan: Plan | None = None

    header: Header | None = None
    """Its banners are the Marines' (blue) and then the Genestealers' (purple). The side whose turn
    it is has a badge. Over eight rounds are not drawn as pips, so say the turn in `status`."""
    tracks: tuple[Track, ...] = ()
    captions: tuple[Caption, ...] = ()

    crop: Crop | None = None
    """If given, only this part is drawn, grown to fill the picture's width."""


@dataclass(frozen=True, slots=True)
class Sample:
    """A symbol and its name. The scene is shown for `across` squares around `middle`."""

    name: str
    scene: Scene
    middle: tuple[float, float]
    across: float = 1.3


@dataclass(frozen=True, slots=True)
class Legend:
    """The picture that names each symbol."""

    samples: tuple[Sample, ...]
