"""Unfinished maps. A pack keeps them under `drafts`, and no game is played on one."""

from collections.abc import Mapping

from calthbot.core.problems import Problems
from ..rules.board import Terrain
from ..rules.hexes import MAX_SIZE, Hex, hex_at, place
from .maps import MapTable, read_board
from .schema import checked
from .tidy import Tables

_SYMBOLS = {Terrain.OPEN: ".", Terrain.RUBBLE: "r", Terrain.ABYSS: "~"}


def grid_of(terrain: Mapping[Hex, Terrain], corner: Hex) -> str:
    """From A1 to `corner`. Any hex that has no terrain is blocked."""
    columns, rows = (range(last + 1) for last in place(corner))
    lines = (
        " ".join(_SYMBOLS[terrain[h]] if (h := hex_at(c, r)) in terrain else "#" for c in columns)
        for r in rows
    )
    return "\n".join(lines) + "\n"


def check_draft(draft: Tables, where: str, problems: Problems) -> None:
    """Only that it can be drawn: its zones and edges may still lie in a wall."""
    if (table := checked(MapTable, draft, where, problems)) is None:
        return
    anywhere = table.model_copy(update={"grid": ("." * MAX_SIZE + "\n") * MAX_SIZE})
    for one in (MapTable(grid=table.grid), anywhere):
        for key, what in read_board(one)[1]:
            problems.add(f"{where}.{key}", what)
