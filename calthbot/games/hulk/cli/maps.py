"""`sight`, `draw` and `check`."""

import json
from argparse import Namespace

from calthbot.core.failure import Failure
from calthbot.core.pictures import png
from calthbot.core.words import shown
from calthbot.table.tools import write_picture
from ..content.maps import SQUARE
from ..present.screens import packs
from ..rules import sight as seeing
from ..rules.game import Game
from ..rules.mission import GENESTEALERS
from ..rules.position import BLIP, Piece, Position
from ..rules.squares import Facing, Square, place
from .loading import file_or_mission


def sight(options: Namespace) -> None:
    """Every door is closed, and nobody is aboard but on the occupied squares."""
    game = Game(file_or_mission(options.file, [], options.scenario), Position())
    game.alter(closed=tuple(game.deck.doors))
    origin, facing = _square(game, options.hex), Facing(options.facing or Facing.NORTH)
    occupied = {_square(game, one) for text in options.occupied for one in text.split(",") if one}
    for number, square in enumerate(occupied, 1):
        game.put(Piece(f"g{number}", BLIP, GENESTEALERS, square))
    looker = Piece("g0", BLIP, GENESTEALERS, origin, facing)
    seen = {
        square: {
            "sight": "clear" if seeing.sees(game, looker, square) else "none",
            "range": game.deck.range(origin, square),
        }
        for square in sorted(game.deck.floor - {origin}, key=place)
    }
    if options.json:
        print(json.dumps(seen))
        return
    print(f"From {origin}, facing {facing}:\nSquare  Sight  Range")
    for square, facts in seen.items():
        print(f"{square:<7} {facts['sight']:<6} {facts['range'] or '-'}")


def draw(options: Namespace) -> None:
    content = file_or_mission(options.file, options.pack, options.scenario)
    write_picture(options, png(packs.opening_board(content)))


def check(options: Namespace) -> None:
    content = file_or_mission(options.file, options.pack)
    facts = packs.facts(content)
    if options.json:
        print(json.dumps({"valid": True, "playable": bool(content.scenario.squads)} | facts))
        return
    what = content.scenario.name if content.scenario.squads else "a map"
    print(f"Valid: {what}, with {packs.summary(content)}.")


def _square(game: Game, text: str) -> Square:
    square = text.strip().upper()
    if not SQUARE.fullmatch(square):
        raise Failure(f"{shown(text)} is not a square. Give a column and a row, such as C4.")
    if square not in game.deck.floor:
        raise Failure(f"{square} is a wall or off the map.")
    return square
