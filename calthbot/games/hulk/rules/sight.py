"""Who sees what, and which guns bear on it."""

from collections.abc import Iterator

from .figures import Trait
from .game import Game
from .position import Piece
from .squares import Square, bearing, in_arc, offset


def sees(game: Game, piece: Piece, target: Square, vacated: Square = "") -> bool:
    """As if nothing stood on `vacated`. A Dreadnought sees to its sides as well."""
    if not game.has(piece, Trait.DREADNOUGHT):
        if game.deck.ladders.get(piece.square) == target:
            return True
        line = game.deck.lines(piece.square).get(target)
        if line is None or not in_arc(piece.square, piece.facing, target):
            return False
        return line.is_clear(game.opaque - {vacated} if vacated else game.opaque)
    return any(
        bearing(piece.facing, *offset(eye, target))[0] >= 0
        and _is_clear(game, piece, eye, target, vacated)
        for eye in game.footprint(piece)
    )


def seen_by(game: Game, piece: Piece) -> list[Square]:
    lines = (square for eye in game.footprint(piece) for square in game.deck.lines(eye))
    ladder = [game.deck.ladders[piece.square]] if piece.square in game.deck.ladders else []
    return [square for square in dict.fromkeys((*lines, *ladder)) if sees(game, piece, square)]


def watchers(game: Game, square: Square, vacated: Square = "") -> list[Piece]:
    """The Marines who see it."""
    eyes = game.deck.lines(square).keys() & game.at.keys()
    if game.deck.ladders.get(square) in game.at:
        eyes.add(game.deck.ladders[square])
    marines = {piece.number: piece for eye in eyes if (piece := game.at[eye]).is_marine}
    return [marines[n] for n in sorted(marines) if sees(game, marines[n], square, vacated)]


def bears(game: Game, piece: Piece, gun: str, target: Square) -> bool:
    """Whether the gun has it in its fire arc, and in sight."""
    if not game.has(piece, Trait.DREADNOUGHT):
        return sees(game, piece, target)
    front_left, front_right, rear_left, rear_right = _corners(game, piece)
    mounts = [id for id in piece.weapons if not game.figures.weapons[id].hull]
    has_four = len(mounts) > 2

    def reaches(*muzzles: Square) -> Iterator[bool]:
        for muzzle in muzzles:
            yield in_arc(muzzle, piece.facing, target) and _is_clear(game, piece, muzzle, target)

    if gun not in mounts:
        # Between four mounts, the heavy bolters cover only what both front squares do.
        return (all if has_four else any)(reaches(front_left, front_right))
    if has_four:
        return any(reaches((front_left, front_right, rear_left, rear_right)[mounts.index(gun)]))
    return any(reaches(*((front_left, rear_left), (front_right, rear_right))[mounts.index(gun)]))


def _corners(game: Game, piece: Piece) -> list[Square]:
    def order(square: Square) -> tuple[int, int]:
        ahead, right = bearing(piece.facing, *offset(piece.square, square))
        return -ahead, right

    return sorted(game.footprint(piece), key=order)


def _is_clear(game: Game, piece: Piece, eye: Square, target: Square, vacated: Square = "") -> bool:
    own, line = game.footprint(piece), game.deck.lines(eye).get(target)
    if line is None or target in own:
        return False
    return line.is_clear(game.opaque.difference(own, (vacated,)))
