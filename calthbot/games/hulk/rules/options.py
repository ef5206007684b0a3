"""The legal answers: candidates, filtered by the rules' own fault functions."""

from collections.abc import Iterator

from . import actions, assault, blips, guns, psychic, shooting, sight, turns
from .answers import (
    Action,
    Answer,
    Assault,
    Cast,
    ClearJam,
    Convert,
    Door,
    EndTurn,
    Guard,
    Leave,
    Morph,
    Muster,
    Overwatch,
    Place,
    Redraw,
    Reload,
    Seal,
    Shoot,
    Step,
    Turn,
    Use,
    Volley,
    Wield,
)
from .figures import Trait
from .game import Game
from .mission import GENESTEALERS
from .position import Force, Phase, Piece
from .procedure import Decision, Question
from .squares import FACINGS


def legal(game: Game, decision: Decision, seat: str) -> list[Answer]:
    """Every answer, except that a volley or a Lightning Arc is listed only at its fullest."""
    candidates: list[Answer] = list(decision.options)
    if decision.question is Question.ACT:
        candidates += orders(game, seat)
    if decision.question in (Question.ACT, Question.REACT):
        every = game.marines() if actions.is_controlling(game, seat) else []
        candidates += (one for piece in every + game.pieces(seat) for one in of(game, seat, piece))
    return [one for one in candidates if not turns.fault(game, decision, seat, one)]


def orders(game: Game, seat: str) -> Iterator[Answer]:
    """Candidates that are no piece's action."""
    if seat != GENESTEALERS:
        yield Redraw()
        yield from (Muster(s.id, sheet) for s in game.mission.squads for sheet in s.sheets)
    for blip in blips.unplaced(game):
        yield from (Place(blip.id, at) for at in blips.places(game, blip))
    if game.position.phase is Phase.FORCES:
        yield from _wields(game)
    yield EndTurn()


def of(game: Game, seat: str, piece: Piece) -> dict[Action, int]:
    """What it can do now, and the cost of each."""
    most = actions.budget(game, seat, piece)
    if not isinstance(most, int):
        return {}
    candidates = _candidates(game, piece) if most else _free_candidates(game, piece)
    prices = ((one, actions.price(game, seat, one)) for one in candidates)
    return {action: cost for action, cost in prices if isinstance(cost, int)}


def _free_candidates(game: Game, piece: Piece) -> Iterator[Action]:
    if piece.volley or game.command(piece.seat).mover == piece.id:
        yield from shots(game, piece)
    yield from (Morph(piece.id, gun) for gun in guns.morphs(game, piece))


def _candidates(game: Game, piece: Piece) -> Iterator[Action]:
    id, entry = piece.id, game.entry(piece.entry)
    onward = game.deck.onward(piece.square) if piece.square else [entry.square] if entry else []
    facings = FACINGS if game.moves(piece).free_turn else (piece.facing,)
    yield from (Step(id, to, facing) for to in onward for facing in facings)
    yield Convert(id)
    if not piece.square:
        return
    yield from (Turn(id, facing) for facing in FACINGS)
    near = {other: None for s in game.footprint(piece) for other in game.deck.beside[s]}
    yield from (Door(id, square) for square in near if square in game.deck.doors)
    yield from (Assault(id, square) for square in assault.within_reach(game, piece))
    yield from shots(game, piece)
    yield from (kind(id) for kind in (Overwatch, Guard, ClearJam, Reload, Seal, Use, Leave))
    yield from (Morph(id, gun) for gun in guns.morphs(game, piece))
    if game.has(piece, Trait.DREADNOUGHT):
        yield from _volleys(game, piece)
    for power in sorted(game.fighter(piece).powers.keys() & game.figures.powers.keys()):
        reach = game.figures.powers[power].reach
        squares = (s for s in game.deck.squares if game.deck.within(piece.square, s, reach))
        yield from (Cast(id, power, square) for square in (squares if reach else [""]))


def shots(game: Game, piece: Piece) -> Iterator[Shoot]:
    """Candidates."""
    weapons = guns.weapons(game, piece)
    seen = sight.seen_by(game, piece) if weapons else []
    for id in weapons:
        weapon = game.weapon(id)
        if weapon.needs_sight:
            squares = seen if weapon.area else filter(game.target_at, seen)
            yield from (Shoot(piece.id, id, square) for square in squares)
            continue
        enemies = (s for s, other in game.at.items() if other.is_marine != piece.is_marine)
        near = sorted(s for s in enemies if shooting.in_range(game, piece, s, weapon.range))
        for square in near:
            others = tuple(other for other in near if other != square)
            yield Shoot(piece.id, id, square, others[: weapon.targets - 1])


def _volleys(game: Game, piece: Piece) -> Iterator[Volley]:
    """For each cost, every weapon that fits in it."""
    ready = [id for id in guns.weapons(game, piece) if not guns.fault(game, piece, id)]
    costs = {id: game.figures.weapons[id].ap for id in ready}
    for most in sorted(set(costs.values())):
        yield Volley(piece.id, tuple(id for id in ready if costs[id] <= most))


def _wields(game: Game) -> Iterator[Wield]:
    name = game.position.stirrings[0].zone
    zone = next(zone for zone in game.mission.map.zones if zone.name == name)
    for force in (Force.MIASMA, Force.JINX, Force.SWITCH):
        if psychic.stirring_as(game, force):
            yield from (Wield(force, square) for square in zone.squares)
    if psychic.stirring_as(game, Force.TELEPORT):
        reach = psychic.reach(game, Force.TELEPORT)
        for piece in game.pieces(GENESTEALERS):
            walks = game.deck.walks(piece.square) if piece.square in zone.squares else {}
            yield from (Wield(Force.TELEPORT, s, piece.id) for s, n in walks.items() if n <= reach)
