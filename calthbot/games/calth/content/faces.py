"""Laying out a map from board faces, each placed and turned."""

from collections.abc import Mapping

from calthbot.core.problems import Problems
from calthbot.core.words import shown
from ..rules.board import Board
from ..rules.hexes import MAX_SIZE, hex_at, place
from .maps import MapTable, build_board, grid_rows, read_board, read_hex
from .tidy import Tables

Cell = tuple[int, int]

_EDGES = ("barricades", "obstructions")


def check_face(id: str, face: Tables, problems: Problems) -> None:
    if "grid" not in face:
        problems.add(f"boards.{id}.grid", "this key is missing.")
        return
    for where, what in read_board(MapTable(**face))[1]:
        problems.add(f"boards.{id}.{where}", what)


def board_of(face: Tables) -> Board:
    return build_board(MapTable(**face))


def lay_out(table: Tables, faces: Mapping[str, Tables], where: str, problems: Problems) -> Tables:
    """The map with a grid in place of its `boards`, and with their edges among its own."""
    laid = {key: value for key, value in table.items() if key != "boards"}
    if "grid" in table:
        problems.add(f"{where}.boards", "a map has a `grid` or `boards`. Remove one.")
        return laid
    cells: dict[Cell, str] = {}
    for number, placement in enumerate(table["boards"], 1):
        at, id = f"{where}.boards.{number}", placement.get("board", "")
        if id not in faces:
            problems.unknown(f"{at}.board", id, "a board", faces)
        elif not problems.touches(f"boards.{id}.grid") and _is_sound(placement, at, problems):
            _place(faces[id], placement, cells, laid, at, problems)
    if cells and not problems.touches(f"{where}.boards"):
        width, height = (max(axis) + 1 for axis in zip(*cells, strict=True))
        rows = (" ".join(cells.get((c, r), "#") for c in range(width)) for r in range(height))
        laid["grid"] = "\n".join(rows) + "\n"
    elif not problems:
        problems.add(f"{where}.boards", "place at least one board.")
    return laid


def _is_sound(placement: Tables, where: str, problems: Problems) -> bool:
    for key, text in (("at", placement.get("at", "")), ("anchor", placement.get("anchor", "A1"))):
        if read_hex(text) is None:
            problems.add(f"{where}.{key}", f"write a hex such as C4, not {shown(text)}.")
    if placement.get("turn", 0) % 60:
        problems.add(f"{where}.turn", "write 0, 60, 120, 180, 240 or 300.")
    return not problems.touches(where)


def _place(
    face: Tables,
    placement: Tables,
    cells: dict[Cell, str],
    laid: Tables,
    where: str,
    problems: Problems,
) -> None:
    anchor, at = (_cell(placement.get(key, "A1")) for key in ("anchor", "at"))

    def moved(cell: Cell) -> Cell:
        return _moved(cell, anchor, at, placement.get("turn", 0) // 60)

    own = {
        moved((column, row)): symbol
        for row, line in enumerate(grid_rows(face["grid"]))
        for column, symbol in enumerate(line)
        if symbol != "-"
    }
    columns, rows = zip(*own, strict=True)
    over = {
        "left": -min(columns),
        "top": -min(rows),
        "right": max(columns) + 1 - MAX_SIZE,
        "bottom": max(rows) + 1 - MAX_SIZE,
    }
    if off := [f"{n} past the {side}" for side, n in over.items() if n > 0]:
        problems.add(
            f"{where}.at", f"the board lies {' and '.join(off)} of the map. Move `at` by as much."
        )
    elif shared := [hex_at(*cell) for cell in own if "#" not in (own[cell], cells.get(cell, "#"))]:
        problems.add(
            f"{where}.at",
            (
                f"it covers another board at {', '.join(shared[:6])}. Move it, or write - for a "
                f"hex that it lacks."
            ),
        )
    else:
        cells |= {cell: symbol for cell, symbol in own.items() if cells.get(cell, "#") == "#"}
        for key in _EDGES:
            if problems.touches(f"boards.{placement['board']}.{key}"):
                continue
            pairs = [[moved(_cell(hex)) for hex in text.split("/")] for text in face.get(key, ())]
            inside = [
                pair for pair in pairs if all(0 <= n < MAX_SIZE for cell in pair for n in cell)
            ]
            laid[key] = [
                *laid.get(key, ()),
                *("/".join(hex_at(*cell) for cell in pair) for pair in inside),
            ]


def _cell(text: str) -> Cell:
    return place(read_hex(text) or "A1")


def _moved(cell: Cell, anchor: Cell, at: Cell, sixths: int) -> Cell:
    """In axial coordinates, where a sixth of a turn clockwise takes (q, r) to (-r, q + r)."""
    (q, r), (anchor_q, anchor_r), (at_q, at_r) = (
        (c, row - c // 2) for c, row in (cell, anchor, at)
    )
    q, r = q - anchor_q, r - anchor_r
    for _ in range(sixths % 6):
        q, r = -r, q + r
    return q + at_q, r + at_r + (q + at_q) // 2
