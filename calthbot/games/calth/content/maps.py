"""The `[map]` table, and the board it describes."""

import re

from pydantic import BaseModel, ConfigDict

from calthbot.core.files import ContentError
from calthbot.core.source import Source
from calthbot.core.words import shown
from ..rules.board import Board, Door, Terrain, Zone, ZoneKind
from ..rules.hexes import MAX_SIZE, Edge, Hex, edge, hex_at, place, touching

FOR_A_SHIP = 'A file for Space Hulk begins with game = "hulk".'
_SYMBOLS = {".": Terrain.OPEN, "r": Terrain.RUBBLE, "~": Terrain.ABYSS, "#": None, "-": None}
_HEX = re.compile(r"([a-z])\s*0?([1-9][0-9]?)", re.IGNORECASE | re.ASCII)


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class DoorTable(Table):
    name: str
    edge: str
    sealed: bool = False
    behind: list[str] = []


class ZoneTable(Table):
    hexes: list[str]
    name: str = ""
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


def grid_rows(grid: str) -> list[str]:
    """A phone makes one character of three full stops."""
    lines = grid.replace("…", "...").splitlines()
    return ["".join(line.split()).lower() for line in lines if line.strip()]


def build_board(table: MapTable) -> Board:
    """Raises ContentError with every mistake in the map."""
    board, problems = read_board(table)
    if board is None or problems:
        raise ContentError(*(f"map.{where}: {what}" for where, what in problems))
    return board


def read_board(table: MapTable) -> tuple[Board | None, list[tuple[str, str]]]:
    """The board as far as it can be read, and each mistake with its key."""
    rows = grid_rows(table.grid)
    if len(rows) > MAX_SIZE or any(len(row) > MAX_SIZE for row in rows):
        return None, [("grid", f"a map is at most {MAX_SIZE} by {MAX_SIZE} hexes.")]
    reader = _Reader(rows)
    if not reader.terrain:
        return None, [*reader.problems, ("grid", "there is no open hex.")]
    barricades = [reader.pair("barricades", text) for text in table.barricades]
    obstructions = dict.fromkeys(reader.edge("obstructions", text) for text in table.obstructions)
    doors = {}
    for door in table.doors:
        where = f"doors {door.name!r}"
        if door.name in doors:
            reader.problems.append((where, "two doors have this name. Rename one."))
        behind = reader.hexes(where, door.behind)
        doors[door.name] = Door(door.name, reader.edge(where, door.edge), door.sealed, behind)
    zones = {
        id: Zone(zone.name or id, reader.hexes(f"zones.{id}", zone.hexes), zone.kind, zone.label)
        for id, zone in table.zones.items()
    }
    board = Board(reader.terrain, frozenset(barricades), doors, tuple(obstructions), zones)
    return board, reader.problems


class _Reader:
    """Collects problems instead of stopping at the first."""

    def __init__(self, rows: list[str]) -> None:
        self.problems: list[tuple[str, str]] = []
        self.terrain: dict[Hex, Terrain] = {}
        widths = [len(row) for row in rows]
        usual = max(widths, key=widths.count, default=0)
        for number, row in enumerate(rows):
            if len(row) != usual:
                ragged = (
                    f"row {number + 1} has {len(row)} hexes, but row {widths.index(usual) + 1} "
                    f"has {usual}."
                )
                self.problems.append(("grid", f"{ragged} Fill a short row out with # or -."))
            self._read_row(number, row)

    def _read_row(self, number: int, row: str) -> None:
        strange = [column for column, symbol in enumerate(row) if symbol not in _SYMBOLS]
        for column in strange[:3]:
            symbols = "use . (open), # (blocked), r (rubble), ~ (abyss) or - (no hex)."
            symbols += f" {FOR_A_SHIP}" * (row[column] == "+")
            self.problems.append(
                ("grid", f"{hex_at(column, number)} is {shown(row[column])}; {symbols}")
            )
        for column, symbol in enumerate(row):
            if terrain := _SYMBOLS.get(symbol, Terrain.OPEN):
                self.terrain[hex_at(column, number)] = terrain

    def hexes(self, where: str, texts: list[str]) -> tuple[Hex, ...]:
        found = set()
        for text in texts:
            hex = read_hex(text)
            if hex is None:
                self.problems.append((where, f"{shown(text)} is not a hex such as C4."))
            elif hex not in self.terrain:
                self.problems.append((where, f"{hex} is blocked or off the map."))
            else:
                found.add(hex)
        return tuple(sorted(found, key=place))

    def pair(self, where: str, text: str) -> tuple[Hex, Hex]:
        one, _, other = (read_hex(part) for part in text.partition("/"))
        if one is None or other is None:
            self.problems.append((where, f"{shown(text)} is not an edge such as B2/C2."))
            return "A1", "A2"
        if other not in touching(one):
            near = ", ".join(touching(one))
            self.problems.append((where, f"{one} and {other} do not touch; {one} touches {near}."))
        elif one not in self.terrain and other not in self.terrain:
            self.problems.append((where, f"{one} and {other} are both blocked or off the map."))
        return one, other

    def edge(self, where: str, text: str) -> Edge:
        return edge(*self.pair(where, text))
