"""Blips become models: by choice, or because a Marine sees them."""

from dataclasses import replace

from . import blips, shooting, sight
from .answers import Convert
from .events import Appeared, Converted, NoRoom
from .figures import Model, Trait, singly
from .game import Game
from .mission import GENESTEALERS
from .position import Piece
from .procedure import Procedure, Question, pick
from .refusals import Fault, Why
from .rule import Rule
from .squares import FACINGS, Facing, Square


def new_model(game: Game, id: str, seat: str, model: Model) -> Piece:
    fighter = game.figures.fighters[model.kind]
    guns = model.weapons or tuple(dict.fromkeys(map(game.figures.gun, fighter.weapons)))
    if Trait.OBLITERATOR in fighter.traits:
        guns = guns[:1]
    if Trait.DREADNOUGHT in fighter.traits:
        guns = guns[: 1 + game.rules.mounts]
    return Piece(id, model.kind, seat, weapons=guns)


def appear(game: Game, piece: Piece) -> Procedure[Piece]:
    """Puts down one of the Genestealers' models, and has them face it."""
    game.put(piece)
    if piece.square:
        facing = yield from pick(GENESTEALERS, Question.FACE, FACINGS, piece.ref)
        piece = game.change(piece, facing=Facing(facing))
    game.emit(Appeared(piece.ref, piece.facing, piece.entry))
    return piece


def room_beside(game: Game, square: Square) -> list[Square]:
    doors = frozenset(game.position.closed)
    beside = game.deck.beside[square].items()
    return [other for other, way in beside if game.is_free(other) and way.is_clear(doors)]


def _convert(game: Game, blip: Piece, placer: str) -> Procedure[list[Piece]]:
    """The first model keeps the blip's number."""
    by_choice, models = placer == GENESTEALERS, list[Piece]()
    game.position.shown += (blip.holds,)
    game.emit(Converted(blip.ref, blip.holds, by_choice))
    for model in singly(game.mission.blips[blip.holds].models):
        piece = new_model(game, blips.new_id(game) if models else blip.id, GENESTEALERS, model)
        ap = game.moves(piece).ap if blip.ap and not blip.acted else 0
        piece = replace(piece, square=blip.square, entry=blip.entry, facing=blip.facing, ap=ap)
        if models and blip.square:
            free = room_beside(game, blip.square)
            free = [square for square in free if not (by_choice and sight.watchers(game, square))]
            if not free:
                game.emit(NoRoom(model.kind))
                continue
            square = yield from pick(placer, Question.PLACE, free, piece.ref, blip.ref)
            piece = replace(piece, square=square)
        models.append((yield from appear(game, piece)))
    return models


def reveal(game: Game) -> Procedure[None]:
    """Converts every blip in sight, and those that the overwatch fire at them uncovers."""
    while seen := _first_seen(game):
        models = yield from _convert(game, *seen)
        yield from shooting.overwatch(game, models)


def _first_seen(game: Game) -> tuple[Piece, str] | None:
    on_board = (piece for piece in game.at.values() if piece.is_blip)
    for blip in sorted(on_board, key=lambda piece: piece.number):
        if watchers := sight.watchers(game, blip.square):
            return blip, watchers[0].seat
    return None


def _price(game: Game, piece: Piece, action: Convert) -> int | Fault:
    if not piece.is_blip:
        return Fault(Why.CANNOT)
    if piece.acted or not piece.ap:
        return Fault(Why.HAS_ACTED)
    if piece.entry and not all(other.is_blip for other in game.waiting_at(piece.entry)):
        return Fault(Why.ENTRY_FULL, piece.entry)
    return 0


def _by_choice(game: Game, piece: Piece, action: Convert) -> Procedure[None]:
    yield from _convert(game, piece, GENESTEALERS)


RULES = {Convert: Rule(_price, _by_choice)}
