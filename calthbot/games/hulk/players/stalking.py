"""The Genestealers' moves: whom to rush and by which way, and where to lie in wait."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from ..rules import actions, conversion, guns, sight
from ..rules.answers import Action, Assault, Convert, Door
from ..rules.dice import Angle
from ..rules.figures import singly
from ..rules.game import Game
from ..rules.mission import GENESTEALERS
from ..rules.position import Piece, Stand
from ..rules.squares import Square, ahead_of, towards
from . import attacks, goals, odds, peril, ways
from .eyes import eye_of
from .routes import Route, routes
from .tempers import Temper

_SEEN, _SHOT_AT, _CRAMPED, _FACING_AWAY = 8.0, 10.0, 1.2, 0.4
"""What a place to wait is marked down for, in steps."""
_STRIKING_DISTANCE = 7
_VITAL = 3.0


def ready(game: Game, ids: Sequence[str] = ()) -> list[Piece]:
    """Those of the named pieces, or of all, that can still act."""
    return [
        piece
        for piece in game.pieces(GENESTEALERS)
        if piece.ap and (not ids or piece.id in ids) and (piece.square or piece.entry)
    ]


def nearest_first(game: Game, pieces: Sequence[Piece], *squares: Square) -> list[Piece]:
    """But whoever has begun comes first, since another's move would end its activation."""
    active = game.command(GENESTEALERS).active

    def place(piece: Piece) -> tuple[bool, int, bool]:
        walks = game.deck.walks(ways.foothold(game, piece))
        distance = min(walks.get(square, ways.FAR) for square in squares)
        return piece.id != active, distance + (not piece.square), piece.is_blip

    return sorted(pieces, key=place)


def nearest_marine(game: Game, square: Square) -> Piece:
    walks = game.deck.walks(square)
    return min(game.marines(), key=lambda marine: walks.get(marine.square, ways.FAR))


def models(game: Game, piece: Piece) -> list[str]:
    """The kinds of model that it is or holds."""
    if not piece.is_blip:
        return [piece.kind]
    return [model.kind for model in singly(game.mission.blips[piece.holds].models)]


def is_caster(game: Game, piece: Piece) -> bool:
    return bool(game.fighter(piece).powers)


def can_convert(game: Game, blip: Piece) -> bool:
    return isinstance(actions.price(game, GENESTEALERS, Convert(blip.id)), int)


def has_room(game: Game, blip: Piece) -> bool:
    """None of its models would be lost if it converted."""
    if not blip.square:
        return True
    free = [s for s in conversion.room_beside(game, blip.square) if not sight.watchers(game, s)]
    return len(free) + 1 >= len(models(game, blip))


# Charging


def charge(game: Game, piece: Piece, marine: Piece) -> Sequence[Action]:
    """Its way to him and a first assault, or a blip's conversion. Nothing if it cannot reach."""
    if not _is_near(game, piece, marine):
        return ()
    if piece.is_blip:
        can = can_convert(game, piece) and any(_assaults(game, first_model(game, piece), marine))
        return (Convert(piece.id),) if can else ()
    ways_in = list(_assaults(game, piece, marine))
    if len(ways_in) > 1:
        ways_in.sort(key=lambda way: -_promise(game, piece, marine, way[0]))
    return next(((*route.actions, Assault(piece.id, at)) for route, at in ways_in), ())


def _is_near(game: Game, piece: Piece, marine: Piece) -> bool:
    start = ways.foothold(game, piece)
    distance = min(ways.steps(game.deck, start, square) for square in game.footprint(marine))
    return distance + (not piece.square) <= piece.ap


def first_model(game: Game, blip: Piece) -> Piece:
    """As it would stand after converting."""
    model = replace(blip, kind=models(game, blip)[0])
    if not blip.square:
        return model
    walks = game.deck.walks(nearest_marine(game, blip.square).square)
    onward = min(game.deck.onward(blip.square), key=lambda square: walks.get(square, ways.FAR))
    return replace(model, facing=towards(blip.square, onward))


def _assaults(game: Game, piece: Piece, marine: Piece) -> Iterator[tuple[Route, Square]]:
    """Each route that leaves enough for an assault, and the square to strike."""
    body, budget = game.footprint(marine), piece.ap - game.rules.assault_ap
    for route in routes(game, piece, budget).values() if budget >= 0 else ():
        if route.square:
            reach = ahead_of(route.square, route.facing), game.deck.ladders.get(route.square)
            yield from ((route, square) for square in body if square in reach)


def _promise(game: Game, piece: Piece, marine: Piece, route: Route) -> float:
    """What that way in is worth, in Purestrains."""
    lives = 1 - odds.gauntlet(game, piece, route.actions) if route.exposure else 1.0
    fight = odds.duel(game, replace(piece, square=route.square, facing=route.facing), marine)
    rounds = (piece.ap - route.cost) // game.rules.assault_ap
    fought = sum((1 - fight.kills - fight.dies) ** n for n in range(rounds))
    gain = fought * (fight.kills * attacks.MARINE - fight.dies * attacks.worth(game, piece))
    return lives * gain - (1 - lives) * attacks.worth(game, piece) - route.cost / 100


def is_fit_to_charge(game: Game, piece: Piece, marine: Piece) -> bool:
    """Unless it is named in the order, a model that would rather shoot stays out of it."""
    if piece.is_blip or not piece.weapons:
        return True
    enough = 0.5 if is_caster(game, piece) else 0.25
    return peril.falls(game, piece.kind, marine, Angle.FRONT, marine.stand) >= enough


class Wave(NamedTuple):
    """All who could charge one Marine."""

    marine: Piece
    kills: float
    """The chance."""
    losses: float
    """In Purestrains."""
    pieces: tuple[str, ...]


def waves(game: Game, marines: Sequence[Piece]) -> Iterator[Wave]:
    """Estimates, from the shortest ways."""
    pieces = [one for one in ready(game) if not one.is_blip or not one.acted]
    for marine in marines:
        near = [one for one in pieces if _is_near(game, one, marine)]
        stands, losses, ids = 1.0, 0.0, []
        for piece in nearest_first(game, near, marine.square):
            if not is_fit_to_charge(game, piece, marine):
                continue
            for kind in models(game, piece):
                if kills := _rush(game, piece, kind, marine):
                    losses += stands * (1 - kills)
                    stands *= 1 - kills
                    ids.append(piece.id)
        if ids:
            yield Wave(marine, 1 - stands, losses, tuple(dict.fromkeys(ids)))


def _rush(game: Game, piece: Piece, kind: str, marine: Piece) -> float:
    """The chance that one model gets to him and kills him."""
    start, best = ways.foothold(game, piece), 0.0
    for square in game.footprint(marine):
        for lane in ways.lanes(game.deck, start, square):
            path = lane.path if piece.square else (start, *lane.path)
            doors = sum(one in game.position.closed for one in path)
            if len(path) + doors >= piece.ap or any(_is_barred(game, one) for one in path):
                continue
            angle = peril.angle_of(marine.facing, lane.side)
            kills = peril.falls(game, kind, marine, angle, marine.stand)
            best = max(best, kills * _lives(game, path))
    return best


def _is_barred(game: Game, square: Square) -> bool:
    """Until the turn is over."""
    if piece := game.at.get(square):
        return piece.is_marine or not piece.ap
    return square in game.position.flames or square in game.fixtures


def _lives(game: Game, path: Sequence[Square]) -> float:
    """The chance of coming through overwatch, with the Genestealers out of the line of fire."""
    lives, blockers = 1.0, _screens(game)
    for marine in game.marines():
        gun = guns.overwatch_weapon(game, marine) if marine.stand is Stand.OVERWATCH else None
        if gun and not marine.jammed:
            seen = eye_of(game, marine, marine.square, marine.facing).sees(blockers)
            shots = len(seen.intersection(path))
            lives *= (1 - attacks.deadliness(game, gun)) ** shots if shots else 1
    return 0.05 + 0.95 * lives


def _screens(game: Game) -> frozenset[Square]:
    """What blocks the Marines' sight, other than the Genestealers' own pieces."""
    return game.opaque.difference(s for s, piece in game.at.items() if not piece.is_marine)


def merit(game: Game, wave: Wave, temper: Temper) -> float:
    """In Purestrains. Lives are cheaper as the Marines near their objective."""
    marine = wave.marine
    walks = game.deck.walks(marine.square)
    left = min((walks.get(one.square, ways.FAR) for one in goals.unmet(game)), default=ways.FAR)
    prey = temper.prey * (2 if left <= _STRIKING_DISTANCE else 1)
    return wave.kills * prey * (_VITAL if goals.is_vital(game, marine) else 1) - wave.losses


# Waiting


def in_sight(game: Game, opened: Sequence[Square] = ()) -> set[Square]:
    """What the Marines would see with no Genestealer in the way, and those doors open."""
    blockers, seen = _screens(game).difference(opened), set[Square]()
    for marine in game.marines():
        seen |= eye_of(game, marine, marine.square, marine.facing).sees(blockers)
    return seen


def lurk(game: Game, piece: Piece, square: Square, temper: Temper) -> Sequence[Action]:
    """Its way to the best place near that square that is out of sight and out of overwatch."""
    walks, views = game.deck.walks(square), dict[tuple[Square, ...], set[Square]]()
    aims = (one.square for one in goals.unmet(game))
    aim = min(aims, key=lambda one: ways.steps(game.deck, square, one), default=square)
    flamers = [m.square for m in game.marines() if temper.spread and guns.has_flame(game, m)]
    crowd = (
        len(models(game, piece)) - 1 if piece.is_blip and piece.holds in game.mission.blips else 0
    )

    def least(route: Route) -> float:
        here = route.square or ways.foothold(game, piece)
        distance = walks.get(here, ways.FAR) + (not route.square)
        return (
            distance
            + temper.head_off * ways.steps(game.deck, here, aim)
            + _SHOT_AT * route.exposure
        )

    def drawbacks(route: Route) -> float:
        if not route.square:
            return 0.0
        opened = tuple(one.square for one in route.actions if isinstance(one, Door))
        if opened not in views:
            views[opened] = in_sight(game, opened)
        marks = _SEEN * (route.square in views[opened]) + route.cost / 100
        if any(ways.steps(game.deck, one, route.square) <= _STRIKING_DISTANCE for one in flamers):
            others = (s in game.at and s != piece.square for s in game.deck.section[route.square])
            marks += temper.spread * sum(others)
        if piece.is_blip:
            beside = game.deck.beside[route.square]
            room = sum(one == piece.square or game.is_free(one) for one in beside)
            return marks + _CRAMPED * max(0, min(crowd, 2) - room)
        ahead = walks.get(ahead_of(route.square, route.facing), ways.FAR)
        return marks + _FACING_AWAY * (ahead >= walks.get(route.square, 0))

    best, lowest = None, inf
    for route in sorted(routes(game, piece, piece.ap).values(), key=least):
        if least(route) >= lowest:
            break
        if (marks := least(route) + drawbacks(route)) < lowest:
            best, lowest = route, marks
    return best.actions if best else ()


def should_convert(game: Game, blip: Piece, temper: Temper) -> bool:
    """Within striking distance, a blip that is seen would be placed by the Marines."""
    if not blip.is_blip or not blip.square:
        return False
    distance = ways.steps(game.deck, nearest_marine(game, blip.square).square, blip.square)
    return distance <= temper.converts and can_convert(game, blip) and has_room(game, blip)
