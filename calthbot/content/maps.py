"""The `[map]` table, and the board it describes."""

import re

from pydantic import BaseModel, ConfigDict

from calthbot.content.files import ContentError
from calthbot.rules.board import Board, Door, Terrain, Zone, ZoneKind
from calthbot.rules.hexes import MAX_SIZE, Edge, Hex, edge, hex_at, place, touching
from calthbot.rules.terms import Source

_SYMBOLS = {".": Terrain.OPEN, "r": Terrain.RUBBLE, "~": Terrain.ABYSS, "#": None}
_HEX = re.compile(r"([a-z])\s*0?([1-9][0-9]?)", re.IGNORECASE | re.ASCII)


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class DoorTable(Table):
    name: str
    edge: str
    sealed: bool = False
    behind: list[str] = []


class ZoneTable(Table):
    name: str
    hexes: list[str]
    kind: ZoneKind = ZoneKind.DEPLOYMENT
    label: str = ""


class MapTable(Table):
    grid: str
    source: Source = Source.HOUSE
    barricades: list[str] = []
    obstructions: list[str] = []
    doors: list[DoorTable] = []
    zones: dict[str, ZoneTable] = {}


def read_hex(text: str) -> Hex | None:
    """A hex name in any case and spacing, or None if the text is not one."""
    match = _HEX.fullmatch(text.strip())
    if match is None or int(match[2]) > MAX_SIZE:
        return None
    return match[1].upper() + match[2]


def build_board(table: MapTable) -> Board:
    """Raises ContentError with every mistake in the map."""
    reader = _Reader(table.grid)
    barricades = [reader.pair("map.barricades", text) for text in table.barricades]
    obstructions = [reader.edge("map.obstructions", text) for text in table.obstructions]
    doors = {}
    for door in table.doors:
        where = f"map.doors {door.name!r}"
        if door.name in doors:
            reader.problems.append(f"{where}: two doors have this name")
        behind = reader.hexes(where, door.behind)
        doors[door.name] = Door(door.name, reader.edge(where, door.edge), door.sealed, behind)
    zones = {
        id: Zone(zone.name, reader.hexes(f"map.zones.{id}", zone.hexes), zone.kind, zone.label)
        for id, zone in table.zones.items()
    }
    if reader.problems:
        raise ContentError(*reader.problems)
    return Board(reader.terrain, frozenset(barricades), doors, tuple(obstructions), zones)


class _Reader:
    """Collects problems instead of stopping at the first."""

    def __init__(self, grid: str) -> None:
        self.problems: list[str] = []
        self.terrain: dict[Hex, Terrain] = {}
        rows = ["".join(line.split()).lower() for line in grid.splitlines() if line.strip()]
        if len(rows) > MAX_SIZE or any(len(row) > MAX_SIZE for row in rows):
            raise ContentError(f"map.grid: a map is at most {MAX_SIZE} by {MAX_SIZE} hexes")
        for number, row in enumerate(rows):
            self._read_row(number, row, len(rows[0]))
        if not self.terrain:
            raise ContentError(*self.problems, "map.grid: there is no open hex")

    def _read_row(self, number: int, row: str, width: int) -> None:
        if len(row) != width:
            self.problems.append(
                f"map.grid: row {number + 1} has {len(row)} hexes, but row 1 has {width}"
            )
        for column, symbol in enumerate(row):
            hex = hex_at(column, number)
            if symbol not in _SYMBOLS:
                self.problems.append(
                    f"map.grid: {hex} is {symbol!r}; use . (open), # (blocked), r (rubble) "
                    "or ~ (abyss)"
                )
            if terrain := _SYMBOLS.get(symbol, Terrain.OPEN):
                self.terrain[hex] = terrain

    def hexes(self, where: str, texts: list[str]) -> tuple[Hex, ...]:
        found = set()
        for text in texts:
            hex = read_hex(text)
            if hex is None:
                self.problems.append(f"{where}: {text!r} is not a hex such as C4")
            elif hex not in self.terrain:
                self.problems.append(f"{where}: {hex} is blocked or off the map")
            else:
                found.add(hex)
        return tuple(sorted(found, key=place))

    def pair(self, where: str, text: str) -> tuple[Hex, Hex]:
        one, _, other = (read_hex(part) for part in text.partition("/"))
        if one is None or other is None:
            self.problems.append(f"{where}: {text!r} is not an edge such as B2/C2")
            return "A1", "A2"
        if other not in touching(one):
            near = ", ".join(touching(one))
            self.problems.append(f"{where}: {one} and {other} do not touch; {one} touches {near}")
        elif one not in self.terrain and other not in self.terrain:
            self.problems.append(f"{where}: {one} and {other} are both blocked or off the map")
        return one, other

    def edge(self, where: str, text: str) -> Edge:
        return edge(*self.pair(where, text))
