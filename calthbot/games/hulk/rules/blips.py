"""Drawing blips, and placing them."""

from itertools import count

from . import movement
from .answers import Place
from .events import BlipDrawn, BlipPlaced, StackFilled
from .game import Game
from .mission import GENESTEALERS, Entry
from .position import BLIP, Phase, Piece
from .procedure import Procedure, roll
from .refusals import Fault, Why


def new_id(game: Game) -> str:
    taken = game.position.pieces.keys() | game.position.retired
    return next(id for number in count(1) if (id := f"g{number}") not in taken)


def draw(game: Game, ap: int = 0, against: str = "") -> Procedure[Piece | None]:
    """A new blip that has yet to be placed, unless all of them are in play."""
    position = game.position
    if not position.stack and (used := position.shown + position.lost):
        position.stack, position.shown, position.lost = tuple(sorted(used)), (), ()
        game.emit(StackFilled(len(used), later=False))
    if not (stack := list(position.stack)):
        return None
    rolled = yield from roll(1, len(stack))
    holds = stack.pop(rolled[0] - 1)
    blip = Piece(new_id(game), BLIP, GENESTEALERS, squad=against, holds=holds, ap=ap)
    position.stack = tuple(stack)
    game.emit(BlipDrawn(blip.id, rolled, blip.holds))
    return game.put(blip)


def add_later_blips(game: Game) -> None:
    later = tuple(id for id, kind in game.mission.blips.items() for _ in range(kind.later))
    if later:
        game.position.stack = tuple(sorted(game.position.stack + later))
        game.emit(StackFilled(len(later), later=True))


def unplaced(game: Game) -> list[Piece]:
    pieces = game.position.pieces.values()
    return sorted((p for p in pieces if not p.square and not p.entry), key=lambda p: p.number)


def places(game: Game, blip: Piece) -> list[str]:
    if game.position.phase is Phase.DEPLOY:
        every = [square for room in game.mission.map.rooms for square in room.squares]
    else:
        every = [entry.id for entry in game.mission.entries]
    return [at for at in every if not fault(game, Place(blip.id, at))]


def is_watched(game: Game, entry: Entry) -> bool:
    """A Marine is within a short walk of it, so new blips there must wait a turn."""
    walks, limit = game.deck.walks(entry.square), game.rules.entry_watch
    squares = (square for marine in game.marines() for square in game.footprint(marine))
    return any(walks.get(square, limit + 1) <= limit for square in squares)


def fault(game: Game, place: Place) -> Fault | None:
    blip = game.position.pieces.get(place.piece)
    if blip is None or blip.square or blip.entry:
        return Fault(Why.NO_SUCH_PIECE, place.piece)
    if game.position.phase is Phase.DEPLOY:
        return _room_fault(game, blip, place.at)
    if (entry := game.entry(place.at)) is None:
        return Fault(Why.NO_ENTRY, place.at)
    if entry.id in game.position.sealed:
        return Fault(Why.ENTRY_SEALED, entry.id)
    if sum(piece.is_blip for piece in game.waiting_at(entry.id)) >= game.rules.entry_holds:
        return Fault(Why.ENTRY_FULL, entry.id, game.rules.entry_holds)
    if game.is_hive and entry.id in game.position.arrivals:
        return Fault(Why.ENTRY_USED, entry.id)
    return Fault(Why.WRONG_ENTRY, entry.id) if blip.squad not in ("", *entry.against) else None


def _room_fault(game: Game, blip: Piece, square: str) -> Fault | None:
    if square not in game.deck.room:
        return Fault(Why.NOT_A_ROOM, square)
    inside = (game.at.get(other) for other in game.deck.room[square].squares)
    if any(piece and piece.is_marine for piece in inside):
        return Fault(Why.BESIDE_MARINE, square)
    if not game.is_free(square):
        return Fault(Why.OCCUPIED, square)
    zone, most = game.deck.zone.get(square), game.figures.mission.first_blips_an_area
    there = (p for p in game.at.values() if p.is_blip and game.deck.zone.get(p.square) is zone)
    if zone and sum(1 for _ in there) >= most:
        return Fault(Why.TOO_MANY, zone.name, most)
    return movement.blip_fault(game, blip, square)


def put_down(game: Game, blip: Piece, at: str) -> None:
    """On a square, or at an entry."""
    if entry := game.entry(at):
        waits = game.position.phase is not Phase.START and (not blip.ap or is_watched(game, entry))
        game.change(blip, entry=at, facing=entry.facing, squad="", ap=0 if waits else blip.ap)
        game.position.arrivals += (at,)
        game.emit(BlipPlaced(blip.id, at, waits))
    else:
        game.change(blip, square=at)
        game.emit(BlipPlaced(blip.id, at))


def return_unplaceable(game: Game) -> None:
    for blip in unplaced(game):
        if not places(game, blip):
            game.remove(blip)
            game.position.stack = tuple(sorted((*game.position.stack, blip.holds)))
            game.emit(BlipPlaced(blip.id, ""))
