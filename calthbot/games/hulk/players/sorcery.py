"""The Cult's other choices: where blips arrive, its guns, its powers, and the psychic forces."""

from collections.abc import Iterator, Sequence

from ..rules import actions, blips, guns, options, psychic
from ..rules.answers import Action, Answer, Cast, ClearJam, EndTurn, Place, Shoot, Step, Turn, Wield
from ..rules.dice import SUMMONS
from ..rules.game import Game
from ..rules.mission import GENESTEALERS
from ..rules.position import Force, Piece, Stand
from ..rules.psychic import MIASMA, TELEPORT
from ..rules.squares import FACINGS, Square, ahead_of
from . import attacks, goals, stalking, ways
from .eyes import eye_of
from .routes import routes

_WAITS, _CROWDED = 5, 2
"""What an entry is marked down for, in steps."""
_OUT_OF_REACH, _SHARED = 7, 20
"""The steps that a first blip keeps from the Marines, and its mark for sharing a room."""
_TOO_NEAR = 4
"""A Magus teleports away from a Marine who is this near."""


def placing(game: Game, blip: Piece) -> Place:
    """Near the Marines, and between them and their objectives. They move first, so one that starts
    on the board would rather be beyond their first turn's reach, in a room of its own."""
    aims = [one.square for one in goals.unmet(game)]

    def marks(at: str) -> float:
        entry = game.entry(at)
        square = entry.square if entry else at
        ahead = min((ways.steps(game.deck, square, aim) for aim in aims), default=0)
        gap = _to_marines(game, square)
        total = gap + ahead / 2
        if entry:
            waits = blips.is_watched(game, entry)
            return total + _WAITS * waits + _CROWDED * len(game.waiting_at(at))
        too_near = max(0, _OUT_OF_REACH - gap)
        is_taken = any(other in game.at for other in game.deck.room[square].squares)
        free = sum(map(game.is_free, game.deck.beside[square]))
        return total + 3 * too_near + _SHARED * is_taken - free

    return Place(blip.id, min(blips.places(game, blip), key=marks))


def _to_marines(game: Game, square: Square) -> int:
    return min(ways.steps(game.deck, square, marine.square) for marine in game.marines())


# Guns and powers


def fire(game: Game, piece: Piece, roams: bool) -> Sequence[Action]:
    """Its best shot, or else the turn that gives it one. One that `roams` may move for it."""
    if not piece.square or not piece.weapons:
        return ()
    if shots := [one for one in attacks.blows(game, piece) if isinstance(one.action, Shoot)]:
        return (shots[0].action,)
    if piece.jammed:
        return (ClearJam(piece.id),)
    return _take_aim(game, piece, roams)


def _take_aim(game: Game, piece: Piece, roams: bool) -> Sequence[Action]:
    """The cheapest way out of overwatch to see a Marine in range, with enough left to fire."""
    ready = [id for id in guns.weapons(game, piece) if not guns.fault(game, piece, id)]
    if not ready:
        return ()
    weapon = game.weapon(ready[0])
    budget = piece.ap - guns.shot_cost(game, piece, ready[0])
    reach = weapon.range or game.rules.overwatch_range
    walks = game.deck.walks(piece.square)
    marines = [
        square
        for square, other in game.at.items()
        if other.is_marine and walks.get(square, ways.FAR) <= reach + budget
    ]
    if budget <= 0 or not marines:
        return ()
    blockers = game.opaque - {piece.square}
    for route in routes(game, piece, budget if roams else min(budget, 2)).values():
        if route.exposure or not (roams or route.square == piece.square):
            continue
        seen = eye_of(game, piece, route.square, route.facing).sees(blockers).intersection(marines)
        if any(game.deck.within(route.square, one, weapon.range) for one in seen):
            return route.actions
    return ()


def cast(game: Game, piece: Piece) -> Sequence[Action]:
    """Its most useful power that is not an attack."""
    if not piece.square:
        return ()
    wishes = (*_escapes(game, piece), *_fogs(game, piece), Cast(piece.id, SUMMONS))
    legal = (one for one in wishes if isinstance(actions.price(game, GENESTEALERS, one), int))
    return next(((one,) for one in legal), ())


def _escapes(game: Game, piece: Piece) -> list[Cast]:
    if _to_marines(game, piece.square) > _TOO_NEAR:
        return []
    reach, seen = game.figures.powers[TELEPORT].reach, stalking.in_sight(game)
    hidden = [s for s, n in game.deck.walks(piece.square).items() if n <= reach and s not in seen]
    safer = sorted((-_to_marines(game, square), square) for square in hidden)
    return [Cast(piece.id, TELEPORT, s) for gap, s in safer if -gap > _TOO_NEAR]


def _fogs(game: Game, piece: Piece) -> list[Cast]:
    """In the face of each Marine on overwatch who could be charged."""
    watchers = [one for one in game.marines() if one.stand is Stand.OVERWATCH]
    near = [one for one in watchers if game.deck.within(piece.square, one.square, 9)]
    faces = (ahead_of(w.marine.square, w.marine.facing) for w in stalking.waves(game, near))
    return [Cast(piece.id, MIASMA, square) for square in faces if square not in game.opaque]


# Random forces


def wielding(game: Game) -> Answer:
    """The best use of the first waiting force, or to give it up."""
    gains = dict(_controls(game)) if psychic.stirring_as(game, Force.CONTROL) else {}
    seen = stalking.in_sight(game)
    for answer in options.orders(game, GENESTEALERS):
        if isinstance(answer, Wield) and not psychic.fault(game, answer):
            gains[answer] = _wield_gain(game, answer, seen)
    best = max(gains, key=gains.__getitem__, default=None)
    return best if best and gains[best] > 0 else EndTurn()


def _wield_gain(game: Game, wield: Wield, seen: set[Square]) -> float:
    """About how many action points it wins."""
    square, distance = wield.square, _to_marines(game, wield.square)
    if wield.force is Force.TELEPORT:
        piece = game.position.pieces[wield.piece]
        if square in seen or stalking.is_caster(game, piece) or distance < _TOO_NEAR:
            return 0.0
        return (_to_marines(game, piece.square) - distance) / 3
    if wield.force is Force.SWITCH:
        # A door in the Marines' sight is better shut, and any other is better open.
        return 1 / (1 + distance) if (square in seen) != (square in game.position.closed) else 0.0
    if wield.force is Force.JINX:
        sticks = any(one in game.position.closed for one in (square, *game.deck.beside[square]))
        return (2 * (square in seen) + 4 * sticks) / (1 + distance)
    return 3 * (square in seen) / (1 + distance)


def _controls(game: Game) -> Iterator[tuple[Answer, float]]:
    """Each move of a Marine's, and how far it sets him back."""
    tasks = goals.share_out(game)
    for marine in game.marines():
        if marine.squad not in tasks or not isinstance(psychic.control_points(game, marine), int):
            continue
        field = ways.march(game, marine, goals.poses(game, tasks[marine.squad].square))
        now = field.get((marine.square, marine.facing), 0)
        turns = [Turn(marine.id, facing) for facing in FACINGS]
        steps = [Step(marine.id, to, marine.facing) for to in game.deck.onward(marine.square)]
        moves: list[Step | Turn] = [*turns, *steps]
        for move in moves:
            if isinstance(actions.price(game, GENESTEALERS, move), int):
                square = move.to if isinstance(move, Step) else marine.square
                setback = field.get((square, move.facing), 0) - now
                yield move, setback * (1 + 1 / (1 + now))
