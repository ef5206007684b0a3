"""`sight`, `draw` and `check`."""

import json
from argparse import Namespace
from pathlib import Path

from calthbot.cli.failure import Failure
from calthbot.content import library
from calthbot.content.files import ContentError
from calthbot.present.names import count, title
from calthbot.present.scene import board_scene, map_scene, png
from calthbot.present.typed import maybe_hex
from calthbot.rules.board import Board, ranges
from calthbot.rules.game import View
from calthbot.rules.hexes import Hex, place
from calthbot.rules.scenario import Content
from calthbot.rules.setup import new_position
from calthbot.rules.sight import Sight, crosses_barricade
from calthbot.rules.sight import sight as line_of_sight


def sight(options: Namespace) -> None:
    board = _board(_load(options.file))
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
    loaded = _load(options.file)
    if isinstance(loaded, Board):
        scene = map_scene(loaded)
    else:
        scene = board_scene(View(loaded, new_position(loaded), None), None)
    try:
        options.output.write_bytes(png(scene))
    except OSError as error:
        raise Failure(f"{options.output} cannot be written: {error.strerror}") from None
    print(json.dumps({"output": str(options.output)}) if options.json else f"Drew {options.output}")


def check(options: Namespace) -> None:
    loaded = _load(options.file)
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
        print(json.dumps({"valid": True} | {plural[name]: n for name, n in facts.items()}))
        return
    what = "a map" if isinstance(loaded, Board) else title(loaded.scenario)
    print(f"Valid: {what}, with {', '.join(count(n, k, plural[k]) for k, n in facts.items())}.")


def _load(path: Path) -> Board | Content:
    built_in = {str(number): bundle for number, bundle in library.scenarios().items()}
    if str(path) in built_in and not path.exists():
        return built_in[str(path)].content
    try:
        return library.load_file(path)
    except ContentError as error:
        raise Failure("\ncalthbot: ".join(f"{path}: {p}" for p in error.problems)) from None


def _board(loaded: Board | Content) -> Board:
    return loaded if isinstance(loaded, Board) else loaded.board


def _hex(board: Board, text: str) -> Hex:
    hex = maybe_hex(text)
    if hex is None:
        raise Failure(f"{text!r} is not a hex. Give a column and a row, such as C4.")
    if hex not in board.terrain:
        raise Failure(f"{hex} is blocked or off the map.")
    return hex
