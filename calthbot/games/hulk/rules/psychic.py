"""The Cult's powers that are not attacks, and the Hive's random psychic forces."""

from dataclasses import replace

from . import blips, movement
from .answers import Cast, Wield
from .dice import SUMMONS
from .events import ForceRolled, Marked, Moved, PowerUsed
from .game import Game
from .mission import Barrier
from .position import Force, Marker, Piece, Stirring
from .procedure import Procedure, roll
from .refusals import Fault, Why
from .rule import Rule
from .squares import Square

MIASMA, TELEPORT = "miasma", "teleport"
_COUNTED = (Force.SWITCH, Force.TELEPORT, Force.CHOICE)
"""These need a d3."""


def _mark(game: Game, force: Force, square: Square) -> None:
    game.alter(markers=(*game.position.markers, Marker(force, square, game.position.turn + 1)))
    game.emit(Marked(force, square))


def _landing_fault(game: Game, piece: Piece, to: Square, reach: int) -> Fault | None:
    """A teleport follows the corridors, through any door or piece."""
    if game.deck.walks(piece.square).get(to, reach + 1) > reach:
        return Fault(Why.OUT_OF_RANGE, to, reach)
    if not game.is_free(to):
        return Fault(Why.FLAMES if to in game.position.flames else Why.OCCUPIED, to)
    return movement.blip_fault(game, piece, to) if piece.is_blip else None


def _teleport(game: Game, piece: Piece, to: Square) -> None:
    game.emit(Moved(piece.ref, to, piece.facing, teleported=True))
    game.change(piece, square=to)


def _cast_price(game: Game, piece: Piece, cast: Cast) -> int | Fault:
    cost, power = game.fighter(piece).powers.get(cast.power), game.figures.powers.get(cast.power)
    if cost is None or power is None:
        return Fault(Why.CANNOT)
    if cast.power == SUMMONS:
        return cost
    if cast.target not in game.deck.floor:
        return Fault(Why.NOT_FLOOR, cast.target)
    if cast.power == TELEPORT:
        return _landing_fault(game, piece, cast.target, power.reach) or cost
    in_range = game.deck.within(piece.square, cast.target, power.reach)
    return cost if in_range else Fault(Why.OUT_OF_RANGE, cast.target, power.reach)


def _cast(game: Game, piece: Piece, cast: Cast) -> Procedure[None]:
    game.emit(PowerUsed(piece.ref, cast.power))
    if cast.power == SUMMONS:
        yield from blips.draw(game)
    elif cast.power == TELEPORT:
        _teleport(game, piece, cast.target)
    else:
        _mark(game, Force.MIASMA, cast.target)


RULES = {Cast: Rule(_cast_price, _cast)}


# Random forces


def reach(game: Game, force: Force) -> int:
    return game.figures.mission.forces[list(Force).index(force)].reach


def stir(game: Game) -> Procedure[None]:
    """At the end of the Cult's turn."""
    position = game.position
    for zone in game.mission.map.zones:
        rolled, force = (yield from roll(1)), None
        if rolled[0] >= game.figures.mission.manifests:
            rolled += yield from roll(1)
            force = list(Force)[rolled[1] - 1]
            rolled += (yield from roll(1, 3)) if force in _COUNTED else ()
            left = rolled[2] if force in _COUNTED else reach(game, force) or 1
            position.stirrings += (Stirring(zone.name, force, left),)
        game.emit(ForceRolled(zone.name, rolled, force))


def stirring_as(game: Game, force: Force) -> Stirring | None:
    """The first waiting force, if it is this one or can be chosen to be."""
    if not game.position.stirrings:
        return None
    first = game.position.stirrings[0]
    if first.force is not Force.CHOICE:
        return first if first.force is force else None
    left = first.left if force in _COUNTED else reach(game, force) or 1
    return None if force is Force.CHOICE else replace(first, force=force, left=left)


def _is_in(game: Game, stirring: Stirring, square: Square) -> bool:
    return square in game.deck.zone and game.deck.zone[square].name == stirring.zone


def use_up(game: Game, force: Force, points: int, on: str) -> None:
    stirring, rest = stirring_as(game, force), game.position.stirrings[1:]
    assert stirring
    left = replace(stirring, left=stirring.left - points, used=(*stirring.used, on))
    game.position.stirrings = (left, *rest) if left.left > 0 else rest


def control_points(game: Game, piece: Piece) -> int | Fault:
    """The action points with which Control could move it."""
    stirring = stirring_as(game, Force.CONTROL)
    if stirring is None or piece.is_blip or stirring.used[:1] not in ((), (piece.id,)):
        return Fault(Why.OTHER_FORCE)
    if not stirring.used and not _is_in(game, stirring, piece.square):
        return Fault(Why.OUTSIDE_ZONE, stirring.zone)
    return stirring.left


def fault(game: Game, wield: Wield) -> Fault | None:
    stirring, square = stirring_as(game, wield.force), wield.square
    if stirring is None or wield.force is Force.CONTROL:
        return Fault(Why.OTHER_FORCE)
    if wield.force is Force.TELEPORT:
        return _teleport_fault(game, stirring, wield)
    if not _is_in(game, stirring, square):
        return Fault(Why.OUTSIDE_ZONE, stirring.zone)
    if wield.force is Force.SWITCH:
        if game.deck.doors.get(square) is not Barrier.DOOR:
            return Fault(Why.NO_DOOR, square)
        return Fault(Why.ALREADY) if square in stirring.used else movement.door_fault(game, square)
    near = any(game.deck.within(marine.square, square, 1) for marine in game.marines())
    return Fault(Why.BESIDE_MARINE, square) if near else None


def _teleport_fault(game: Game, stirring: Stirring, wield: Wield) -> Fault | None:
    piece = game.position.pieces.get(wield.piece)
    if piece is None or piece.is_marine:
        return Fault(Why.NOT_YOUR_PIECE, wield.piece)
    if game.is_dormant(piece):
        return Fault(Why.DORMANT)
    if not _is_in(game, stirring, piece.square):
        return Fault(Why.OUTSIDE_ZONE, stirring.zone)
    if piece.id in stirring.used or (piece.is_blip and stirring.used):
        return Fault(Why.OTHER_FORCE)
    return _landing_fault(game, piece, wield.square, reach(game, Force.TELEPORT))


def wield(game: Game, wield: Wield) -> None:
    if wield.force is Force.TELEPORT:
        piece = game.position.pieces[wield.piece]
        # A blip takes all of the force.
        use_up(game, wield.force, game.position.stirrings[0].left if piece.is_blip else 1, piece.id)
        _teleport(game, piece, wield.square)
        return
    use_up(game, wield.force, 1, wield.square)
    if wield.force is Force.SWITCH:
        movement.swing(game, None, wield.square)
    else:
        _mark(game, wield.force, wield.square)
