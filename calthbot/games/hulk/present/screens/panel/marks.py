"""A piece's pictures: its arc, where it can go, and what threatens it there."""

from collections.abc import Iterable, Sequence

from calthbot.core.words import percent
from render.squares import scene as art
from ....players.routes import Route
from ....players.ways import foothold
from ....rules import sight
from ....rules.answers import Shoot, Step
from ....rules.squares import Square, span
from ..scene import xy
from . import chances, likely
from .moves import Activation, Move
from .sitting import Sitting

_NEAR = 7
"""A crop takes in the enemies and the arc within so many squares."""
_GRAVE = 0.5


def named(squares: Iterable[Square]) -> tuple[art.Target, ...]:
    return tuple(art.Target(xy(square), square) for square in dict.fromkeys(squares))


def around(
    sitting: Sitting, activation: Activation, moves: Sequence[Move], squares: Sequence[Square]
) -> art.Scene:
    """As it stands. The squares that its buttons name are marked with their names. Those that
    take CP would crowd the picture, so the rest are left out while it has AP."""
    piece = activation.piece
    aims = _aims(moves)
    ends = [move.way.square for move in moves if move.way.square != piece.square]
    labelled = [square for square in (*ends, *squares) if square not in aims]
    ways = {
        square: way
        for square, way in activation.squares.items()
        if way.cost <= activation.ap or square in labelled or not activation.ap
    }
    arc = sight.seen_by(activation.view, piece) if piece.square and not piece.is_blip else []
    return sitting.picture(
        [
            foothold(sitting.view, piece),
            *ways,
            *labelled,
            *aims,
            *_company(activation, activation.stay),
            *_goals(activation),
        ],
        margin=1,
        selected=xy(piece.square) if piece.square else None,
        arc=tuple(map(xy, arc)),
        reach=tuple(
            art.Reach(xy(square), way.cost, way.cost > activation.ap)
            for square, way in ways.items()
        ),
        dangers=tuple(filter(None, (_danger(activation, way) for way in ways.values()))),
        targets=(*named(labelled), *(art.Target(xy(s), text) for s, text in aims.items())),
    )


def arriving(
    sitting: Sitting, activation: Activation, way: Route, moves: Sequence[Move]
) -> art.Scene:
    """The way to a square, and the arc from it."""
    piece, aims = activation.piece, _aims(moves)
    path = [piece.square, *(one.to for one in way.actions if isinstance(one, Step))]
    path = [square for square in path if square]
    arc = [] if piece.is_blip else sight.seen_by(activation.there(way), activation.arrived(way))
    return sitting.picture(
        [*path, *aims, *_company(activation, way)],
        selected=xy(piece.square) if piece.square else None,
        arc=tuple(map(xy, arc)),
        plan=art.Plan(tuple(map(xy, path)), None if piece.is_blip else art.Facing(way.facing)),
        dangers=tuple(filter(None, [_danger(activation, way)])),
        targets=tuple(art.Target(xy(square), text) for square, text in aims.items()),
    )


def _company(activation: Activation, way: Route) -> list[Square]:
    """The squares of the enemies that are near."""
    view, piece = activation.view, activation.piece
    here = way.square or foothold(view, piece)
    enemies = (one for one in view.position.pieces.values() if one.is_marine != piece.is_marine)
    spots = filter(None, (foothold(view, enemy) for enemy in enemies))
    return [s for s in spots if span(here, s) <= _NEAR and view.deck.within(here, s, None)]


def _goals(activation: Activation) -> list[Square]:
    """A Marine's objectives if they are a short walk away, or if a first tip is pointing to one."""
    view, piece = activation.view, activation.piece
    if not piece.is_marine or not piece.square:
        return []
    is_opening = view.mission.guided and view.position.turn == 1 and view.command(piece.seat).fresh
    places = likely.goals(view, piece)
    return [s for s in places if is_opening or likely.distance(view, piece.square, [s]) <= _NEAR]


def _aims(moves: Sequence[Move]) -> dict[Square, str]:
    """Each target with its odds, and an empty square that is aimed at with its name."""
    aims: dict[Square, str] = {}
    for move in moves:
        if isinstance(shot := move.action, Shoot):
            for target, chance in chances.shot(move).items():
                aims.setdefault(target.square, percent(chance))
            aims.setdefault(shot.target, shot.target)
        elif move.is_attack:
            aims.setdefault(chances.struck(move).square, percent(chances.fight(move).kills))
    return aims


def _danger(activation: Activation, way: Route) -> art.Danger | None:
    if chance := activation.peril(way):
        return art.Danger(xy(way.square), percent(chance), chance >= _GRAVE)
    if not activation.piece.is_marine or not (threats := activation.threats(way)):
        return None
    sides = {one.side for one in threats if not one.shoots}
    return art.Danger(xy(way.square), grave=len(sides) > 1)
