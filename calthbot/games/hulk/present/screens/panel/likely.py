"""Which of a piece's moves to offer first."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import inf

from ....players import goals as objectives, stalking
from ....players.routes import Route
from ....players.tempers import ORDERED, TEMPERS
from ....players.ways import FAR, foothold, march, steps
from ....rules import guns, shooting
from ....rules.answers import (
    Action,
    Cast,
    ClearJam,
    Convert,
    Door,
    Guard,
    Leave,
    Overwatch,
    Seal,
    Shoot,
    Step,
    Turn,
    Use,
    Volley,
)
from ....rules.game import View
from ....rules.mission import GENESTEALERS, Aim
from ....rules.position import Piece
from ....rules.squares import Square, ahead_of, in_arc
from . import chances
from .moves import Activation, Move

_NEAR = 12
_WAYS_TRIED = 10
"""Each is searched for attacks, which takes about a millisecond."""
_FAIR = 0.5
"""A Marine is not urged to leave his place for worse odds."""
_AT_A_STROKE = (Aim.CONSOLE, Aim.EXIT, Aim.BURN)
_WORK = (Use, Leave, Seal, ClearJam, Convert)


def distance(view: View, square: Square, places: Iterable[Square]) -> int:
    """The steps to the nearest."""
    return min((steps(view.deck, square, place) for place in places), default=FAR)


def goals(view: View, piece: Piece) -> list[Square]:
    """Where it is likely to be heading."""
    if piece.is_marine:
        return [one.square for one in objectives.unmet(view)]
    return [marine.square for marine in view.marines()]


def first(activation: Activation) -> list[Move]:
    """A few of different kinds, the likeliest first."""
    if activation.is_control:
        return []
    view, piece, here = activation.view, activation.piece, activation.deeds(activation.stay)
    chores = [move for move in here if isinstance(move.action, _WORK)]
    attacks = _best_attack(activation, here, with_single=True)
    if not attacks or not piece.is_marine:
        attacks += _attack_from_elsewhere(activation, attacks)
    if not piece.is_marine:
        return [*attacks, *_lurking(activation), *chores]
    finish = burning(activation) or _finish(activation)
    marches = [*_wall_of_fire(activation), *_marches(activation)]
    if attacks and _is_rash(activation, attacks[0], marches[:1]):
        attacks, marches = [*marches[:1], *attacks], marches[1:]
    shut = [Door(piece.id, square) for square in view.position.closed]
    doors = [move for move in here if move.action in shut]
    moves = (*finish, *chores, *attacks, *marches, *doors)
    return list({activation.route(move): move for move in moves}.values())


def work(view: View, marine: Piece) -> Sequence[Action]:
    """His way to a console or an exit and its use, or to where he can burn an objective, if his AP
    and the CP are enough."""
    budget = marine.ap + view.command_left(marine.seat)
    tasks = (one for one in objectives.unmet(view) if one.aim in _AT_A_STROKE)
    return next(filter(None, (objectives.work(view, marine, one, budget) for one in tasks)), ())


def _lurking(activation: Activation) -> list[Move]:
    """A blip's move in a Gather, so that converting, which cannot be undone, is not the first."""
    view, piece = activation.view, activation.piece
    if not piece.is_blip or piece.acted:
        return []
    nearest = min(goals(view, piece), key=lambda one: distance(view, foothold(view, piece), [one]))
    steps = [
        one
        for one in stalking.lurk(view, piece, nearest, TEMPERS[ORDERED])
        if isinstance(one, Step)
    ]
    way = activation.squares.get(steps[-1].to) if steps else None
    return [activation.walk(way)] if way else []


def _finish(activation: Activation) -> list[Move]:
    moves = _as_move(activation, work(activation.view, activation.piece))
    return (burning(activation, moves[0].way) or moves) if moves else []


def burning(activation: Activation, way: Route | None = None) -> list[Move]:
    """The best shot that burns an objective, from the end of that way or from where he stands."""
    shots = filter(chances.burns, activation.deeds(way or activation.stay))
    return ranked(activation, shots)[:1]


def _wall_of_fire(activation: Activation) -> list[Move]:
    """Flames on an empty section, which keep the most from him."""
    if not guns.has_flame(activation.view, activation.piece):
        return []
    ways = facings(activation, activation.piece.square)
    shots = ranked(activation, (move for way in ways for move in activation.deeds(way)))
    spare = (move for move in shots if chances.flames(move) and not _worth(activation, move))
    best = max(spare, key=chances.held_off, default=None)
    return [best] if best and chances.held_off(best) else []


def _is_rash(activation: Activation, attack: Move, instead: Sequence[Move]) -> bool:
    """It has poor odds, or bares a flank that the other move would not."""
    is_poor = chances.worth(activation, attack) < _FAIR
    is_bare = _is_flanked(activation, attack.way) and not any(
        _is_flanked(activation, move.way) and not chances.flames(move) for move in instead
    )
    return bool(attack.way.actions) and (is_poor or is_bare)


def _is_foremost(view: View, marine: Piece) -> bool:
    mates = [one for one in view.marines() if one.squad == marine.squad]
    return marine.id == min(mates, key=lambda one: distance(view, one.square, goals(view, one))).id


def _as_move(activation: Activation, actions: Sequence[Action]) -> list[Move]:
    """The move that ends as those actions do, if there is one."""
    if not actions:
        return []
    square, facing = activation.piece.square, activation.piece.facing
    for action in actions:
        square = action.to if isinstance(action, Step) else square
        facing = action.facing if isinstance(action, Step | Turn) else facing
    if (way := activation.ways.get((square, facing))) is None:
        return []
    if isinstance(actions[-1], Step | Turn):
        return [activation.walk(way)] if way.actions else []
    return [move for move in activation.deeds(way) if move.action == actions[-1]]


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
    """Without the shots at a section that harm no enemy, unless they bar an empty one with flames,
    or that do just what an earlier one does."""
    found: dict[object, Move] = {}
    for move in moves:
        shot, key = move.action, object()
        if isinstance(shot, Shoot) and move.there.weapon(shot.weapon).area:
            bars = chances.flames(move) and not chances.shot(move)
            if not (bars or chances.can_harm(move) or chances.burns(move)):
                continue
            key = move.way, shot.weapon, frozenset(shooting.blast(move.there, shot.target))
        if not isinstance(shot, Cast | Volley):
            found.setdefault(key, move)
    return list(found.values())


def ranked(activation: Activation, moves: Iterable[Move]) -> list[Move]:
    """The attacks among them, the best first, but free ones before and those with CP after."""
    attacks = distinct(move for move in moves if move.is_attack and not _is_at_blip(move))
    return sorted(
        attacks,
        key=lambda move: (activation.cp(move), move.cost > 0, -_worth(activation, move), move.cost),
    )


def _is_at_blip(move: Move) -> bool:
    """It will have turned into models before the attack could be made."""
    target = move.there.at.get(getattr(move.action, "target", ""))
    return target is not None and target.is_blip


def _worth(activation: Activation, move: Move) -> float:
    return chances.worth(activation, activation.repeated(move) or move)


def _best_attack(activation: Activation, moves: Iterable[Move], with_single: bool) -> list[Move]:
    """The best that is worth making against a model or an objective, repeated and once."""
    for move in ranked(activation, moves):
        if _worth(activation, move) > 0.02:
            again = activation.repeated(move)
            return [move] if again is None else [again, move] if with_single else [again]
    return []


def _attack_from_elsewhere(activation: Activation, rivals: list[Move]) -> list[Move]:
    ways = [way for way in activation.ways.values() if way.actions and way.cost <= activation.ap]
    marks = _marks(activation)
    hopeful = islice((way for way in ways if _may_attack(activation, way, marks)), _WAYS_TRIED)
    deeds = [move for way in hopeful for move in activation.deeds(way)]
    if objectives.is_vital(activation.view, activation.piece):
        deeds = [move for move in deeds if isinstance(move.action, Shoot)]
    best = _best_attack(activation, deeds, with_single=not rivals and activation.piece.is_marine)
    least = max((chances.worth(activation, move) for move in rivals), default=0)
    return best if best and chances.worth(activation, best[-1]) > least else []


def _marks(activation: Activation) -> list[Square]:
    """The squares that it might want to attack."""
    view, piece = activation.view, activation.piece
    if piece.is_blip:
        return []
    enemies = [s for s, other in view.at.items() if other.is_marine != piece.is_marine]
    tasks = [one for one in objectives.unmet(view) if one.aim not in (Aim.CONSOLE, Aim.EXIT)]
    works = [one.square for one in tasks if piece.is_marine]
    if guns.has_flame(view, piece):
        return list({near: None for s in (*enemies, *works) for near in shooting.blast(view, s)})
    return [square for square in enemies if not view.at[square].is_blip] + works


def _may_attack(activation: Activation, way: Route, marks: Sequence[Square]) -> bool:
    """A quick test that lets through all from which it could."""
    view, piece = activation.view, activation.piece
    if ahead_of(way.square, way.facing) in marks or view.deck.ladders.get(way.square) in marks:
        return True
    if not guns.weapons(view, piece):
        return False
    lines = (view.deck.lines(s).get(way.square) for s in marks if in_arc(way.square, way.facing, s))
    return any(line and line.is_clear(activation.there(way).opaque) for line in lines)


def _marches(activation: Activation) -> list[Move]:
    """A Marine's: on to overwatch, on as far as he can, a dash with CP, and a stand."""
    view, id = activation.view, activation.piece.id
    onward = _onward(activation)
    own = [way for way in onward if way.cost <= activation.ap]
    watches = (activation.then(way, Overwatch(id)) for way in own if way.cost < activation.ap)
    free = [move for move in watches if move and not activation.cp(move)]
    watch = min(free, key=lambda move: _is_flanked(activation, move.way), default=None)
    walk = activation.walk(own[0]) if own and not (watch and watch.way == own[0]) else None
    stands = (
        activation.then(way, stand(id))
        for way in facings(activation, activation.piece.square)
        for stand in (Overwatch, Guard)
        if stand is Overwatch or _is_pressed(activation, way)
    )
    stand = min(filter(None, stands), key=activation.cp, default=None)
    dash = _dash(activation, onward) if _is_foremost(view, activation.piece) else None
    moves = [watch, walk, stand]
    if walk and activation.threats(walk.way):
        moves = [watch, stand, walk]
    elif walk and not _enemies_near(view, walk.way.square):
        moves = [walk, watch, stand]
    if activation.threats(activation.stay) and (not watch or _is_flanked(activation, watch.way)):
        moves = [stand, watch, walk]
    # A beginner who only takes the first button should get there in time.
    if view.mission.guided and watch:
        moves = [watch, *moves]
    moves.insert(0 if view.mission.guided else 2, dash)
    return [move for move in moves if move]


def _enemies_near(view: View, square: Square) -> list[Square]:
    enemies = (foothold(view, other) for other in view.pieces(GENESTEALERS))
    return [s for s in enemies if s and steps(view.deck, s, square) <= _NEAR]


def _onward(activation: Activation) -> list[Route]:
    """The ways that leave a Marine nearer to an objective, the nearest first."""
    view, piece = activation.view, activation.piece
    poses = (pose for goal in goals(view, piece) for pose in objectives.poses(view, goal))
    to_go = march(view, piece, poses)

    def left(way: Route) -> float:
        return to_go.get((way.square, way.facing), inf)

    ways = (way for way in activation.ways.values() if left(way) < left(activation.stay))
    safe = (w for w in ways if not w.exposure and ahead_of(w.square, w.facing) in view.deck.floor)
    return sorted(safe, key=left)


def _dash(activation: Activation, onward: Sequence[Route]) -> Move | None:
    """As far as CP take him, to where nothing can reach him, or he can face it on overwatch."""
    for way in onward:
        move: Move | None = activation.walk(way)
        if activation.threats(way):
            move = activation.then(way, Overwatch(activation.piece.id))
        if move and not _is_flanked(activation, way):
            return move if activation.cp(move) else None
    return None


def _is_flanked(activation: Activation, way: Route) -> bool:
    return any(one.side is not way.facing for one in activation.threats(way) if not one.shoots)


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
    near = _enemies_near(view, way.square)
    return 0, -faced, distance(view, ahead, near or goals(view, piece))
