"""Sample ships of the missions' sizes, and scenes on them. They follow no rules."""

import random
from dataclasses import dataclass, field, replace
from itertools import cycle, pairwise, product

from render.scene import Banner, Caption, Header, Team
from render.squares import scene as art
from render.squares.scene import Body, Facing, Rect, Square

_ROOM_NAMES = ("Control", "Comms 1", "Stores", "Regulator", "Core", "Vault")
_CULT = (*[Body.GENESTEALER] * 4, *[Body.BLIP] * 3, Body.HYBRID, Body.ABERRANT)


@dataclass(frozen=True)
class Ship:
    """`columns` and `rows` are those of each level's junctions, from its own top left."""

    name: str
    levels: int
    columns: tuple[int, ...]
    rows: tuple[int, ...]
    marines: int
    enemies: int


SHIPS = (
    Ship("Small", 1, (2, 6, 10), (2, 8), 3, 4),
    Ship("Hive", 2, (2, 7, 13, 18, 23), (2, 7, 12, 17, 22, 27), 30, 60),
)


@dataclass
class _Yard:
    """A deck being built."""

    rng: random.Random
    rooms: list[art.Room] = field(default_factory=list)
    sections: list[tuple[Square, ...]] = field(default_factory=list)
    entries: list[art.Entry] = field(default_factory=list)
    doors: list[Square] = field(default_factory=list)

    def add_level(self, columns: list[int], rows: tuple[int, ...]) -> None:
        """Rooms and junctions in turn, joined along every row and down some columns."""
        for (i, x), (j, y) in product(enumerate(columns), enumerate(rows)):
            if (i + j) % 2 == 0:
                squares = tuple(product(range(x - 1, x + 2), range(y - 1, y + 2)))
                name = _ROOM_NAMES[len(self.rooms) // 2 % 6] if len(self.rooms) % 2 else ""
                self.rooms.append(art.Room(squares, name))
                self.sections.append(squares)
        for y, (left, right) in product(rows, pairwise(columns)):
            self._corridor([(x, y) for x in range(left, right + 1)])
        for x, (top, bottom) in product(columns, pairwise(rows)):
            if x == columns[0] or self.rng.random() < 0.6:
                self._corridor([(x, y) for y in range(top, bottom + 1)])
        for x in columns[1::2]:
            self._entry([(x, rows[0] - 1), (x, rows[0] - 2)], Facing.NORTH)
        self._entry([(columns[-1] + 1, rows[-1]), (columns[-1] + 2, rows[-1])], Facing.EAST)

    def _corridor(self, line: list[Square]) -> None:
        laid = {square for section in self.sections for square in section}
        fresh = tuple(square for square in line if square not in laid)
        self.sections.append(fresh)
        if len(line) > 3 and self.rng.random() < 0.6:
            self.doors.append(line[2])

    def _entry(self, stub: list[Square], side: Facing) -> None:
        self._corridor(stub)
        self.entries.append(art.Entry(stub[-1], side, str(len(self.entries) + 1)))


def empty(ship: Ship) -> art.Scene:
    """Its deck, with its doors closed."""
    yard, pitch = _Yard(random.Random(ship.name)), ship.columns[-1] + 4
    levels = []
    for number, name in enumerate(("Upper deck", "Lower deck")[: ship.levels]):
        left = number * pitch
        yard.add_level([left + x for x in ship.columns], ship.rows)
        levels.append(art.Level(name, Rect(left, 0, left + pitch - 1, ship.rows[-1] + 2)))
    x, y = ship.columns[0], ship.rows[1]
    deck = art.Deck(
        floor=tuple(square for section in yard.sections for square in section),
        rooms=tuple(yard.rooms),
        sections=tuple(yard.sections),
        ladders=(art.Ladder((x, y), (x + pitch, y), "A"),) if ship.levels > 1 else (),
        entries=tuple(yard.entries),
        exits=(art.Exit((x - 1, ship.rows[0]), Facing.WEST),),
        levels=tuple(levels) if ship.levels > 1 else (),
    )
    return art.Scene(deck, doors=tuple(map(art.Door, yard.doors)))


def mid_game(ship: Ship, start: art.Scene, seed: object) -> art.Scene:
    """Squads in rooms and the Cult all about, just after a move and a shot."""
    rng, deck = random.Random(str(seed)), start.deck
    doors = tuple(replace(door, state=rng.choice(list(art.DoorState))) for door in start.doors)
    free = sorted(set(deck.floor) - {door.square for door in doors})
    pieces = _marines(ship, deck, free, rng)
    for number, square in enumerate(rng.sample(free, ship.enemies)):
        facing, body = rng.choice(list(Facing)), _CULT[number % len(_CULT)]
        gun = art.Weapon.BOLTER if body is Body.HYBRID else None
        pieces.append(art.Piece(square, body, facing, str(number + 1), weapon=gun))
    walk, shot = rng.sample([line for line in deck.sections if 2 < len(line) < 9], 2)
    banners = (
        Banner(Team.BLUE, "Marines", f"{ship.marines} alive · 2 CP spent", "To play"),
        Banner(Team.RED, "Genestealers", f"{ship.enemies} aboard · 14 slain"),
    )
    return replace(
        start,
        doors=doors,
        entries=tuple(art.EntryState(way.label, ("",) * rng.randrange(4)) for way in deck.entries),
        flames=deck.rooms[-2].squares,
        objectives=(art.Objective(deck.rooms[-1].squares[4], art.ObjectiveKind.BURN),),
        pieces=tuple(pieces),
        trails=(art.Trail(walk), art.Trail((shot[0], shot[-1]), art.TrailKind.HIT)),
        deaths=(art.Death(shot[-1], cult=True),),
        header=Header(ship.name, "Turn 4 of 10", banners=banners),
        captions=(Caption("A2 shoots and kills a Genestealer", Team.BLUE),),
    )


def _marines(ship: Ship, deck: art.Deck, free: list[Square], rng: random.Random) -> list[art.Piece]:
    """Takes their squares out of `free`."""
    weapons = cycle([art.Weapon.SWORD, art.Weapon.FLAMER, *[art.Weapon.STORM_BOLTER] * 3])
    marines = []
    for count in range(ship.marines):
        squad, number = divmod(count, 5)
        x, y = deck.rooms[squad * len(deck.rooms) // -(-ship.marines // 5)].squares[4]
        square = rng.choice(sorted(free, key=lambda at: abs(at[0] - x) + abs(at[1] - y))[:9])
        free.remove(square)
        label = f"{'ABCDEF'[squad] if ship.marines > 5 else ''}{number + 1}"
        piece = art.Piece(square, Body.TERMINATOR, rng.choice(list(Facing)), label, squad)
        stance = rng.choice([None, None, *art.Stance])
        marines.append(replace(piece, weapon=next(weapons), leader=not number, stance=stance))
    return marines
