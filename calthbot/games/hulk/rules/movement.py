"""Steps, turns, ladders and doors."""

from functools import lru_cache

from . import shooting, sight
from .answers import Door, Step, Turn
from .dice import FLAMER
from .events import Cause, DoorWorked, Moved, Turned
from .figures import Deed, Moves
from .game import Game
from .mission import Barrier
from .position import Piece
from .procedure import Procedure
from .refusals import Fault, Why
from .rule import Rule
from .squares import AHEAD, Facing, Square, bearing, offset, quarter_turns, shifted

_OPENING = {
    Barrier.DOOR: Deed.DOOR,
    Barrier.BULKHEAD: Deed.BULKHEAD,
    Barrier.BLAST_DOOR: Deed.BLAST_DOOR,
}


def stride(moves: Moves, before: Facing, after: Facing, dx: int, dy: int) -> Deed | None:
    """The cheapest kind of step by that offset, with any free turn taken before it or after."""
    first, second = _kind_of_step(before, dx, dy), _kind_of_step(after, dx, dy)
    cost, other = moves.cost(first), moves.cost(second)
    if other and (not cost or other < cost):
        return second
    return first if cost else None


@lru_cache(maxsize=64)
def _kind_of_step(facing: Facing, dx: int, dy: int) -> Deed:
    ahead = bearing(facing, dx, dy)[0]
    return Deed.FORWARD if ahead > 0 else Deed.BACK if ahead else Deed.SIDEWAYS


def deed(game: Game, piece: Piece, action: Step | Turn) -> Deed | None:
    if isinstance(action, Turn):
        return Deed.TURN if quarter_turns(piece.facing, action.facing) == 1 else Deed.ABOUT_TURN
    if game.deck.ladders.get(piece.square) == action.to:
        return Deed.LADDER
    way = offset(piece.square, action.to) if piece.square else AHEAD[piece.facing]
    return stride(game.moves(piece), piece.facing, action.facing, *way)


def blip_fault(game: Game, blip: Piece, square: Square) -> Fault | None:
    """Why a blip may not go there."""
    if sight.watchers(game, square, vacated=blip.square):
        return Fault(Why.BLIP_SEEN, square)
    beside = (game.at.get(other) for other in game.deck.beside[square])
    return Fault(Why.BLIP_BESIDE, square) if any(p and p.is_marine for p in beside) else None


def way_fault(game: Game, piece: Piece, origin: Square, to: Square) -> Fault | None:
    """What is in the way of one step, were the piece on `origin`, whichever way it faces."""
    deck, own = game.deck, game.footprint(piece)
    starts, ends = game.footprint(piece, origin) or ("",), game.footprint(piece, to)
    for start, end in zip(starts, ends, strict=True):
        if end not in deck.floor:
            return Fault(Why.NOT_FLOOR, end)
        if end in game.solid and end not in own:
            return Fault(Why.DOOR_CLOSED if end in game.position.closed else Why.OCCUPIED, end)
        if end in game.position.flames and not _burns_with(game, starts, end):
            return Fault(Why.FLAMES, end)
        if start and (ends[1:] or deck.ladders.get(start) != end):
            way = deck.beside[start].get(end)
            if way is None or (way != ((), ()) and not way.is_clear(game.solid.difference(own))):
                return Fault(Why.SQUEEZE, end)
    if ends[1:] and _is_too_narrow(game, starts, ends):
        return Fault(Why.SQUEEZE, to)
    return blip_fault(game, piece, to) if piece.is_blip else None


def _is_too_narrow(game: Game, starts: tuple[Square, ...], ends: tuple[Square, ...]) -> bool:
    """A Dreadnought's diagonal step brushes a square on each side, and both are blockers."""
    dx, dy = offset(starts[0], ends[0])
    brushed = {shifted(square, *way) for square in starts for way in ((dx, 0), (0, dy))}
    sides = brushed.difference(starts, ends)
    return bool(sides) and all(s in game.solid or s not in game.deck.floor for s in sides)


def _burns_with(game: Game, starts: tuple[Square, ...], end: Square) -> bool:
    """One who is in the flames already may move within their section."""
    return any(
        start in game.position.flames and start in game.deck.section[end] for start in starts
    )


def is_in_flames(game: Game, piece: Piece, square: Square) -> bool:
    """Any part of it, were it there."""
    flames = game.position.flames
    return bool(flames) and any(one in flames for one in game.footprint(piece, square))


def rubble_cost(game: Game, piece: Piece, to: Square) -> int:
    rubble = game.position.rubble
    return game.rules.rubble_ap if rubble and set(rubble) & set(game.footprint(piece, to)) else 0


def _step_price(game: Game, piece: Piece, step: Step) -> int | Fault:
    moves = game.moves(piece)
    if step.to not in game.deck.floor:
        return Fault(Why.NOT_FLOOR, step.to)
    if entry := game.entry(piece.entry):
        is_next = step.to == entry.square
    else:
        is_next = game.deck.range(piece.square, step.to) == 1
    if not is_next:
        return Fault(Why.NOT_ADJACENT, step.to)
    kind = deed(game, piece, step)
    free_turns = moves.free_turn and kind is not Deed.LADDER
    if quarter_turns(piece.facing, step.facing) > free_turns and not piece.is_blip:
        return Fault(Why.NO_FREE_TURN)
    if kind is None:
        return Fault(Why.NO_SIDESTEP, step.to)
    if (cost := moves.cost(kind)) is None:
        return Fault(Why.CANNOT)
    return way_fault(game, piece, piece.square, step.to) or cost + rubble_cost(game, piece, step.to)


def _step(game: Game, piece: Piece, step: Step) -> Procedure[None]:
    facing = piece.facing if piece.is_blip else step.facing
    game.emit(Moved(piece.ref, step.to, facing))
    piece = game.change(piece, square=step.to, facing=facing, entry="")
    if is_in_flames(game, piece, step.to):
        yield from shooting.roll_against(game, Cause.FLAMES, game.weapon(FLAMER), piece.ref)


def _turn_price(game: Game, piece: Piece, turn: Turn) -> int | Fault:
    if turn.facing is piece.facing and not piece.is_blip:
        return Fault(Why.ALREADY)
    kind = deed(game, piece, turn)
    return (kind and game.moves(piece).cost(kind)) or Fault(Why.CANNOT)


def _turn(game: Game, piece: Piece, turn: Turn) -> None:
    game.change(piece, facing=turn.facing)
    game.emit(Turned(piece.ref, turn.facing))


def reaches_door(game: Game, piece: Piece, origin: Square, facing: Facing, door: Square) -> bool:
    """From a model's three front squares, or any adjacent one for a blip."""
    own = game.footprint(piece, origin)
    if not any(door in game.deck.beside[square] for square in own):
        return False
    return piece.is_blip or all(bearing(facing, *offset(square, door))[0] > 0 for square in own)


def door_fault(game: Game, square: Square) -> Fault | None:
    """Why nobody can open or close it."""
    if square not in game.deck.doors or square in game.position.broken:
        return Fault(Why.NO_DOOR, square)
    if game.is_jinxed(square):
        return Fault(Why.JINXED, square)
    if square in game.position.closed:
        return None
    if game.deck.doors[square] is not Barrier.DOOR:
        return Fault(Why.STAYS_OPEN, square)
    return Fault(Why.OCCUPIED, square) if square in game.at else None


def door_cost(game: Game, piece: Piece, square: Square) -> int | None:
    return game.moves(piece).cost(_OPENING[game.deck.doors[square]])


def _door_price(game: Game, piece: Piece, door: Door) -> int | Fault:
    if fault := door_fault(game, door.square):
        return fault
    if not reaches_door(game, piece, piece.square, piece.facing, door.square):
        return Fault(Why.OUT_OF_REACH, door.square)
    return door_cost(game, piece, door.square) or Fault(Why.CANNOT)


def swing(game: Game, piece: Piece | None, square: Square) -> None:
    closed = game.position.closed
    opened = square in closed
    game.alter(closed=tuple(s for s in closed if s != square) if opened else (*closed, square))
    game.emit(DoorWorked(piece.ref if piece else None, square, opened))


RULES = {
    Step: Rule(_step_price, _step),
    Turn: Rule(_turn_price, _turn),
    Door: Rule(_door_price, lambda game, piece, door: swing(game, piece, door.square)),
}
