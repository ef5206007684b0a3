"""What a move risks. Only public facts are used: a blip may hold anything in the mission's pool."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush

from ..rules import conversion, guns, movement, sight
from ..rules.answers import Door, Step, Turn
from ..rules.game import Game, View
from ..rules.mission import GENESTEALERS
from ..rules.position import Piece, Ref, Stand
from ..rules.squares import FACINGS, Facing, Square, ahead_of, towards
from . import odds
from .routes import Route
from .ways import foothold

Walks = dict[Square, tuple[int, Facing]]
"""From each square, the action points to a place to attack from, and the side that it is on."""


@dataclass(frozen=True, slots=True)
class Threat:
    who: Ref
    side: Facing
    """Where the attack would come from, by the compass."""
    shoots: bool = False


def after(view: View, piece: Piece, route: Route) -> View:
    """The board once the piece has gone that way and paid for it, if nothing stops it."""
    if not route.actions:
        return view
    there, deed = View(view.content, view.position.copy(), view.viewer), None
    short = max(0, route.cost - piece.ap)
    piece = there.change(
        piece, ap=max(0, piece.ap - route.cost), stand=Stand.NONE, aim="", firing="", volley={}
    )
    for action in route.actions:
        if isinstance(action, Door):
            movement.swing(there, piece, action.square)
        elif isinstance(action, Step | Turn):
            deed = movement.deed(there, piece, action)
            square = action.to if isinstance(action, Step) else piece.square
            piece = there.change(piece, square=square, facing=action.facing, entry="")
    mover = piece.id if deed and there.moves(piece).fires_with(deed) else ""
    there.note(piece.seat, spent=there.command(piece.seat).spent + short, mover=mover)
    return there


def on_the_way(game: Game, piece: Piece, route: Route) -> float:
    """The exact chance that overwatch or flames kill it before it has arrived."""
    return odds.gauntlet(game, piece, route.actions) if route.exposure else 0.0


def reveals(view: View, marine: Piece, route: Route) -> list[Ref]:
    """The blips that he would be the first to see, which would stop him there."""
    blips = [piece for piece in view.at.values() if piece.is_blip]
    if not marine.is_marine or not blips:
        return []
    for steps in range(1, len(route.actions) + 1):
        there = after(view, marine, Route(route.square, route.facing, 0, 0, route.actions[:steps]))
        eyes = there.position.pieces[marine.id]
        if seen := [blip.ref for blip in blips if sight.sees(there, eyes, blip.square)]:
            return seen
    return []


def threats(game: Game, marine: Piece) -> list[Threat]:
    """What could assault or shoot him in the Genestealers' next turn, if nothing kills it first.

    It errs towards warning: turning is taken as free, and the enemy's pieces make way for each
    other. New blips are left out, since those that arrive near him must wait.
    """
    enemies = [piece for piece in game.pieces(GENESTEALERS) if not game.is_dormant(piece)]
    return [*_assaults(game, marine, enemies), *_shots(game, marine, enemies)]


def _assaults(game: Game, marine: Piece, enemies: list[Piece]) -> Iterator[Threat]:
    own = game.footprint(marine)
    enemies = [one for one in enemies if _is_near(game, one, own, game.moves(one).ap + 1)]
    for side in FACINGS if enemies else ():
        places = {ahead_of(square, side) for square in own}
        if side is marine.facing and marine.square in game.deck.ladders:
            places.add(game.deck.ladders[marine.square])
        walks = _walks(game, dict.fromkeys(places, side))
        for enemy in enemies if walks else ():
            if _arrives(game, enemy, walks, game.moves(enemy).ap - game.rules.assault_ap):
                yield Threat(enemy.ref, side)


def _shots(game: Game, marine: Piece, enemies: list[Piece]) -> Iterator[Threat]:
    @cache
    def places(limit: int | None, needs_sight: bool) -> dict[Square, Facing]:
        return _firing_places(game, marine, limit, needs_sight)

    @cache
    def walks(limit: int | None, needs_sight: bool) -> Walks:
        return _walks(game, places(limit, needs_sight))

    in_blips = _guns_in_blips(game) if any(enemy.is_blip for enemy in enemies) else []
    for enemy in enemies:
        for id in in_blips if enemy.is_blip else guns.weapons(game, enemy):
            weapon = game.weapon(id)
            gun = weapon.range, weapon.needs_sight
            spare = game.moves(enemy).ap - guns.shot_cost(game, enemy, id)
            is_near = _is_near(game, enemy, places(*gun), spare + 1)
            if is_near and (side := _arrives(game, enemy, walks(*gun), spare)):
                yield Threat(enemy.ref, side, shoots=True)
                break


def _is_near(game: Game, enemy: Piece, squares: Iterable[Square], most: int) -> bool:
    """To any of them, with nothing in the way. It spares most searches."""
    start = foothold(game, enemy)
    steps = game.deck.walks(start) if start else {}
    return any(steps.get(square, most + 1) <= most for square in squares)


def _guns_in_blips(game: Game) -> list[str]:
    models = dict.fromkeys(model for kind in game.mission.blips.values() for model in kind.models)
    pieces = (conversion.new_model(game, "", GENESTEALERS, model) for model in models)
    return list(dict.fromkeys(id for piece in pieces for id in piece.weapons))


def _firing_places(
    game: Game, marine: Piece, limit: int | None, needs_sight: bool
) -> dict[Square, Facing]:
    """A closed door hides him only until it is opened, so doors are taken as no cover."""
    cover = game.opaque.difference(game.position.closed, game.footprint(marine), _theirs(game))
    places = {}
    for eye in game.footprint(marine):
        lines = game.deck.lines(eye)
        clear: Iterable[Square] = (square for square in lines if lines[square].is_clear(cover))
        for square in clear if needs_sight else game.deck.squares:
            if game.deck.within(eye, square, limit):
                places[square] = towards(eye, square)
        if eye in game.deck.ladders:
            places[game.deck.ladders[eye]] = marine.facing
    return places


def _theirs(game: Game) -> list[Square]:
    return [square for square, piece in game.at.items() if not piece.is_marine]


def _walks(game: Game, places: Mapping[Square, Facing]) -> Walks:
    """As far as a blip can go in a turn, by the doors too, but not past Marines or flames."""
    closed, blip = game.position.closed, Piece("", "blip", GENESTEALERS)
    blockers = game.solid.difference(closed, _theirs(game))
    barred, most = blockers.union(game.position.flames), game.moves(blip).ap
    starts = (places.keys() & game.deck.floor) - blockers
    queue = sorted((0, square, places[square]) for square in starts)
    walks: Walks = {}
    while queue:
        cost, square, side = heappop(queue)
        if square in walks or cost > most:
            continue
        walks[square] = cost, side
        toll = 1 + ((movement.door_cost(game, blip, square) or most) if square in closed else 0)
        for other in game.deck.onward(square) if square not in barred else ():
            way = game.deck.beside[square].get(other)
            if other not in blockers and (way is None or way.is_clear(blockers)):
                heappush(queue, (cost + toll, other, side))
    return walks


def _arrives(game: Game, enemy: Piece, walks: Walks, spare: int) -> Facing | None:
    """The side that it can get to with so many action points, if any."""
    if (found := walks.get(foothold(game, enemy))) is None:
        return None
    # Entering costs a point, and a blip's other models start a square nearer than it is.
    start = 1 if enemy.entry else -enemy.is_blip
    return found[1] if found[0] + start <= spare else None
