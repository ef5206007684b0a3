"""Which of a piece's moves to offer first."""

from collections.abc import Iterable

from ....players import goals as objectives
from ....players.routes import Route
from ....rules import guns, shooting
from ....rules.answers import (
    Cast,
    ClearJam,
    Convert,
    Door,
    Guard,
    Leave,
    Overwatch,
    Seal,
    Shoot,
    Use,
    Volley,
)
from ....rules.game import View
from ....rules.mission import GENESTEALERS
from ....rules.position import Piece
from ....rules.squares import Square, ahead_of, in_arc
from . import chances
from .moves import Activation, Move
from .sitting import spot

_FAR = 999
_WAYS_TRIED = 10
"""Each is searched for attacks, which takes about a millisecond."""
_WORK = (Use, Leave, Seal, ClearJam, Convert)


def distance(view: View, square: Square, places: Iterable[Square]) -> int:
    """The steps to the nearest."""
    return min((view.deck.walks(place).get(square, _FAR) for place in places), default=_FAR)


def goals(view: View, piece: Piece) -> list[Square]:
    """Where it is likely to be heading."""
    if piece.is_marine:
        return [one.square for one in objectives.unmet(view)]
    return [marine.square for marine in view.marines()]


def first(activation: Activation) -> list[Move]:
    """A few of different kinds, the likeliest first."""
    here = activation.deeds(activation.stay)
    work = [move for move in here if isinstance(move.action, _WORK)]
    if activation.is_control:
        return []
    attacks = _best_attack(activation, here, with_single=True)
    if not any(move.price == 0 for move in attacks):
        attacks += _attack_from_elsewhere(activation, attacks)
    if not activation.piece.is_marine:
        return [*attacks, *work]
    doors = [move for move in here if isinstance(move.action, Door)]
    return [*work, *attacks, *_marches(activation), *doors]


def squares(activation: Activation) -> list[Square]:
    """Everywhere that it can go: within its own AP, safe and towards its goal come first."""
    view, places = activation.view, goals(activation.view, activation.piece)

    def order(way: Route) -> tuple[int, ...]:
        return max(0, way.cost - activation.ap), way.exposure, distance(view, way.square, places)

    return [way.square for way in sorted(activation.squares.values(), key=order)]


def endings(activation: Activation, square: Square) -> list[Move]:
    """The usual ways to end on that square, the likeliest first, and none that stares at a wall."""
    view, id = activation.view, activation.piece.id
    ways = facings(activation, square)
    ways = [way for way in ways if ahead_of(square, way.facing) in view.deck.floor] or ways
    deeds = [move for way in ways for move in activation.deeds(way)]
    work = [move for move in deeds if isinstance(move.action, (Use, Leave, Seal))]
    stands = [activation.then(way, Overwatch(id)) for way in ways]
    stands += [activation.then(way, Guard(id)) for way in ways if _is_pressed(activation, way)]
    walks = [activation.walk(way) for way in ways if way.actions]
    rest = sorted(
        (*filter(None, stands), *walks),
        key=lambda move: (activation.cp(move), ways.index(move.way)),
    )
    return [*work[:1], *_best_attack(activation, deeds, with_single=True), *rest]


def facings(activation: Activation, square: Square) -> list[Route]:
    """The ways to that square: one for a blip, and otherwise the best facing first."""
    ways = [way for way in activation.ways.values() if way.square == square]
    if activation.piece.is_blip:
        return ways[:1]
    return sorted(ways, key=lambda way: (_looks_away(activation, way), way.cost))


def distinct(moves: Iterable[Move]) -> list[Move]:
    """Without the shots at a section that do just what an earlier one does."""
    found: dict[object, Move] = {}
    for move in moves:
        shot, key = move.action, object()
        if isinstance(shot, Shoot) and move.there.weapon(shot.weapon).area:
            key = move.way, shot.weapon, frozenset(shooting.blast(move.there, shot.target))
        if not isinstance(shot, Cast | Volley):
            found.setdefault(key, move)
    return list(found.values())


def ranked(activation: Activation, moves: Iterable[Move]) -> list[Move]:
    """The attacks among them, the best first, and those without CP before the rest."""
    attacks = distinct(move for move in moves if move.is_attack and not _is_at_blip(move))
    return sorted(
        attacks, key=lambda move: (activation.cp(move), -_worth(activation, move), move.cost)
    )


def _is_at_blip(move: Move) -> bool:
    """It will have turned into models before the attack could be made."""
    target = move.there.at.get(getattr(move.action, "target", ""))
    return target is not None and target.is_blip


def _worth(activation: Activation, move: Move) -> float:
    return chances.worth(activation, activation.repeated(move) or move)


def _best_attack(activation: Activation, moves: Iterable[Move], with_single: bool) -> list[Move]:
    """The best that is worth making against a model or an objective, once and repeated."""
    for move in ranked(activation, moves):
        if _worth(activation, move) > 0.02:
            again = activation.repeated(move)
            return [move] if again is None else [move, again] if with_single else [again]
    return []


def _attack_from_elsewhere(activation: Activation, rivals: list[Move]) -> list[Move]:
    ways = [way for way in activation.ways.values() if way.actions and way.cost <= activation.ap]
    hopeful = [way for way in ways if _may_attack(activation, way)][:_WAYS_TRIED]
    deeds = [move for way in hopeful for move in activation.deeds(way)]
    best = _best_attack(activation, deeds, with_single=not rivals and activation.piece.is_marine)
    least = max((chances.worth(activation, move) for move in rivals), default=0)
    return best if best and chances.worth(activation, best[-1]) > least else []


def _may_attack(activation: Activation, way: Route) -> bool:
    """A quick test that lets through all from which it could."""
    view, piece = activation.view, activation.piece
    marks = [s for s, other in view.at.items() if other.is_marine != piece.is_marine]
    marks = [square for square in marks if not view.at[square].is_blip]
    marks += goals(view, piece) if piece.is_marine else []
    if piece.is_blip:
        return False
    if ahead_of(way.square, way.facing) in marks or view.deck.ladders.get(way.square) in marks:
        return True
    if not guns.weapons(view, piece):
        return False
    cover = activation.there(way).opaque
    lines = (view.deck.lines(s).get(way.square) for s in marks if in_arc(way.square, way.facing, s))
    return any(line and line.is_clear(cover) for line in lines)


def _marches(activation: Activation) -> list[Move]:
    """A Marine's: on to overwatch, on as far as he can, and a stand where he is."""
    view, piece = activation.view, activation.piece
    places = goals(view, piece)
    start = distance(view, piece.square, places)
    onward = [s for s in squares(activation) if distance(view, s, places) < start]
    ways = [way for s in onward for way in facings(activation, s) if way.cost <= activation.ap]
    ways = [way for way in ways if ahead_of(way.square, way.facing) in view.deck.floor]
    watches = (activation.then(way, Overwatch(piece.id)) for way in ways)
    watch = next((move for move in watches if move and not activation.cp(move)), None)
    stands = (
        activation.then(way, stand(piece.id))
        for way in facings(activation, piece.square)
        for stand in (Overwatch, Guard)
        if stand is Overwatch or _is_pressed(activation, way)
    )
    stand = min(filter(None, stands), key=activation.cp, default=None)
    furthest = [way for way in ways if way.square == ways[0].square]
    walk = None
    if furthest and not (watch and watch.way.square == ways[0].square):
        if not activation.threats(ways[0]):
            furthest.sort(key=lambda way: distance(view, ahead_of(way.square, way.facing), places))
        walk = activation.walk(furthest[0])
    moves = (stand, watch, walk) if activation.threats(activation.stay) else (watch, walk, stand)
    return [move for move in moves if move]


def _is_pressed(activation: Activation, way: Route) -> bool:
    return activation.piece.is_marine and any(not one.shoots for one in activation.threats(way))


def _looks_away(activation: Activation, way: Route) -> tuple[int, ...]:
    """Least for the facing that meets the most threats, or else looks where the enemy will be."""
    view, piece = activation.view, activation.piece
    ahead = ahead_of(way.square, way.facing)
    if ahead not in view.deck.floor:
        return (1,)
    if not piece.is_marine:
        return 0, distance(view, ahead, goals(view, piece))
    faced = sum(one.side is way.facing for one in activation.threats(way))
    friend = view.at.get(ahead)
    is_masked = friend is not None and friend.is_marine and friend.id != piece.id
    enemies = [spot(view, other) for other in view.pieces(GENESTEALERS)]
    near = [s for s in enemies if s and view.deck.walks(way.square).get(s, _FAR) <= 12]
    return 0, -faced, is_masked, distance(view, ahead, near or goals(view, piece))
