"""`sight`, `draw`, `check`, `sheet` and `schema`."""

import json
from argparse import Namespace

from calthbot.core.failure import Failure
from calthbot.core.pictures import png
from calthbot.core.words import count
from calthbot.table.tools import write_picture
from ..content.shelf import Shelf
from ..present.reading.typed import maybe_hex
from ..present.screens.packs import changes, opening_board, schema_text
from ..present.screens.scene import map_scene, sheet_scene
from ..present.wording.names import title
from ..rules.board import Board, ranges
from ..rules.hexes import Hex, place
from ..rules.scenario import Content
from ..rules.sight import Sight, crosses_barricade, sight as line_of_sight
from .loading import load, one_map, shelf_with


def sight(options: Namespace) -> None:
    board = _board(one_map(options.file, options.scenario))
    origin = _hex(board, options.hex)
    occupied = {_hex(board, part) for text in options.occupied for part in text.split(",") if part}
    closed = board.closed_at_start()
    seen = {}
    for hex in sorted(board.terrain.keys() - {origin}, key=place):
        line = line_of_sight(board, closed, occupied, origin, hex)
        seen[hex] = {
            "sight": line.value,
            "range": ranges(board, closed, origin).get(hex),
            "barricade": line is not Sight.NONE and crosses_barricade(board, origin, hex),
        }
    if options.json:
        print(json.dumps(seen))
        return
    print(f"From {origin}:\nHex  Sight     Range")
    for hex, facts in seen.items():
        barricade = "behind a barricade" if facts["barricade"] else ""
        print(f"{hex:<4} {facts['sight']:<9} {facts['range'] or '-':<6}{barricade}".rstrip())


def draw(options: Namespace) -> None:
    loaded = one_map(options.file, options.scenario, options.board, shelf_with(options.pack))
    write_picture(
        options, png(map_scene(loaded)) if isinstance(loaded, Board) else opening_board(loaded)
    )


def sheet(options: Namespace) -> None:
    write_picture(options, png(sheet_scene(options.columns, options.rows)))


def schema(options: Namespace) -> None:
    print(schema_text(), end="")


def check(options: Namespace) -> None:
    under = shelf_with(options.pack)
    is_number = options.file.name.isdecimal() and not options.file.exists()
    loaded = one_map(options.file, None, under=under) if is_number else load(options.file, under)
    changed = changes(under, loaded) if isinstance(loaded, Shelf) else []
    if isinstance(loaded, Shelf) and len(loaded.latest) != 1:
        told = "\n  ".join([f"Valid: the pack {loaded.credits[-1][0]}.", *changed])
        print(json.dumps({"valid": True, "changes": changed}) if options.json else told)
        return
    if isinstance(loaded, Shelf):
        loaded = loaded.scenarios[min(loaded.latest)].content
    board = _board(loaded)
    facts = {
        "hex": len(board.terrain),
        "door": len(board.doors),
        "barricade": len(board.barricades),
        "obstruction": len(board.obstructions),
        "zone": len(board.zones),
    }
    plural = {name: "hexes" if name == "hex" else f"{name}s" for name in facts}
    if options.json:
        print(
            json.dumps(
                {"valid": True}
                | {plural[name]: n for name, n in facts.items()}
                | ({"changes": changed} if changed else {})
            )
        )
        return
    what = "a map" if isinstance(loaded, Board) else title(loaded.scenario)
    print(
        f"Valid: {what}, with {', '.join(count(n, k, plural[k]) for k, n in facts.items())}.",
        *changed,
        sep="\n  ",
    )


def _board(loaded: Board | Content) -> Board:
    return loaded if isinstance(loaded, Board) else loaded.board


def _hex(board: Board, text: str) -> Hex:
    hex = maybe_hex(text)
    if hex is None:
        raise Failure(f"{text!r} is not a hex. Give a column and a row, such as C4.")
    if hex not in board.terrain:
        raise Failure(f"{hex} is blocked or off the map.")
    return hex
