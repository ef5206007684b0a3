"""One Marine carries out his part in a squad's plan, an action or a walk at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..rules import actions, guns
from ..rules.answers import (
    Action,
    Assault,
    ClearJam,
    Door,
    Guard,
    Morph,
    Overwatch,
    Reload,
    Seal,
    Shoot,
    Volley,
)
from ..rules.figures import Trait
from ..rules.game import Game
from ..rules.mission import Aim
from ..rules.position import Piece, Stand
from ..rules.squares import Facing, Square
from . import attacks, goals, ways
from .attacks import Blow
from .routes import routes

_NEAR = 14
"""An Obliterator takes a flamer this many steps from what must burn."""


@dataclass(frozen=True, slots=True)
class Intent:
    piece: str
    square: Square
    facing: Facing
    stand: Stand
    door: Square = ""
    """To open from there."""
    target: Square = ""
    """What he means to attack, from there or on the way."""
    blast: str = ""
    """The weapon, if it is one that catches the target's whole section."""
    keeps: int = 0
    """The command points that he leaves."""


def situation(game: Game) -> tuple[int, ...]:
    """It changes with all that would spoil a plan."""
    position = game.position
    blips = sum(piece.is_blip for piece in position.pieces.values())
    counted = position.pieces, position.flames, position.broken, position.sprung, goals.unmet(game)
    return blips, *map(len, counted)


def for_nothing(game: Game, squad: Sequence[Piece], intents: Sequence[Intent]) -> Sequence[Action]:
    """A shot with a move or in a volley, or an Obliterator's first choice of gun."""
    for marine in squad:
        if game.is_setting_out(marine.seat) and (gun := _best_gun(game, marine)):
            if gun not in marine.weapons:
                return (Morph(marine.id, gun),)
        elif marine.volley or game.command(marine.seat).mover == marine.id:
            free = [blow for blow in attacks.blows(game, marine) if not blow.cost]
            target = next((one.target for one in intents if one.piece == marine.id), "")
            if free:
                return (_best(game, free, target).action,)
    return ()


def work(game: Game, marine: Piece, square: Square) -> Sequence[Action]:
    """The way to finish the objective there at a stroke, if he can."""
    if (objective := goals.near(game, square)) is None:
        return ()
    if objective.aim is Aim.BURN and guns.has_flame(game, marine):
        for blow in attacks.blows(game, marine):
            if blow.worth >= attacks.DECISIVE:
                return (blow.action,)
    return goals.work(game, marine, objective, marine.ap + game.command_left(marine.seat))


def aside(game: Game, marine: Piece, square: Square) -> Sequence[Action]:
    """What comes before any plan: the objective, an entry to seal, and the care of his gun."""
    chores: list[Action] = [ClearJam(marine.id), Seal(marine.id)]
    if gun := _next_gun(game, marine, square):
        chores.append(Morph(marine.id, gun))
    if any(guns.ammunition(game, marine, id) == 0 for id in marine.fired):
        chores.append(Reload(marine.id))
    due = [chore for chore in chores if _cost(game, marine, chore) <= marine.ap]
    return work(game, marine, square) or due[:1]


def _cost(game: Game, marine: Piece, action: Action) -> int:
    cost = actions.price(game, marine.seat, action)
    return cost if isinstance(cost, int) else ways.FAR


def _best_gun(game: Game, marine: Piece) -> str | None:
    """For an Obliterator."""

    def merit(id: str) -> float:
        weapon = game.weapon(id)
        return attacks.deadliness(game, id) / weapon.ap * (1 + weapon.overwatch)

    every = guns.morphs(game, marine)
    allowed = (id for id in every if not marine.must_morph or id not in marine.weapons)
    return max(allowed, key=merit, default=None)


def _next_gun(game: Game, marine: Piece, square: Square) -> str | None:
    """For an Obliterator who needs a flame, or must change."""
    flames = [id for id in guns.morphs(game, marine) if game.weapon(id).flame]
    is_stuck = marine.must_morph and not set(flames).isdisjoint(marine.weapons)
    if flames and not is_stuck and not game.is_setting_out(marine.seat):
        objective = goals.near(game, square)
        is_near = ways.steps(game.deck, marine.square, square) <= _NEAR
        if is_near and objective and objective.aim is Aim.BURN:
            return flames[0]
    return _best_gun(game, marine) if marine.must_morph else None


def follow(game: Game, marine: Piece, intent: Intent) -> Sequence[Action] | None:
    """Nothing once he has finished, and None if he cannot get to his place."""
    budget = marine.ap + max(0, game.command_left(marine.seat) - intent.keeps)
    way: Sequence[Action] = ()
    if (marine.square, marine.facing) != (intent.square, intent.facing):
        if (route := routes(game, marine, budget).get((intent.square, intent.facing))) is None:
            return None
        way = route.actions
    elif intent.door in game.position.closed:
        way = (Door(marine.id, intent.door),)
    if way:
        # Each move may earn a free shot, whose dice may change the plan.
        return _cut_through(game, marine, way) or (way[:1] if intent.target else way)
    stands: dict[Stand, Action] = {
        Stand.OVERWATCH: Overwatch(marine.id),
        Stand.GUARD: Guard(marine.id),
    }
    stand = stands.get(intent.stand)
    if stand and (cost := _cost(game, marine, stand)) <= budget:
        return _attack(game, marine, intent, budget - cost) or (stand,)
    return _attack(game, marine, intent, budget)


def _cut_through(game: Game, marine: Piece, way: Sequence[Action]) -> Sequence[Action]:
    """A chainfist is quicker than opening a bulkhead."""
    if not isinstance(door := way[0], Door) or not game.has(marine, Trait.CUTTER):
        return ()
    blow = Assault(marine.id, door.square)
    return (blow,) if _cost(game, marine, blow) < _cost(game, marine, door) else ()


def _attack(game: Game, marine: Piece, intent: Intent, budget: int) -> Sequence[Action]:
    if budget <= 0:
        return ()
    if intent.blast:
        shot = Shoot(marine.id, intent.blast, intent.target)
        if intent.target not in game.position.flames and _cost(game, marine, shot) <= budget:
            return (shot,)
    blows = [
        blow
        for blow in attacks.blows(game, marine)
        if blow.cost <= budget and not _is_blast(game, blow)
    ]
    if not blows:
        return ()
    return _volley(game, marine, blows) or (_best(game, blows, intent.target).action,)


def _is_blast(game: Game, blow: Blow) -> bool:
    return isinstance(blow.action, Shoot) and game.weapon(blow.action.weapon).area


def _best(game: Game, blows: Sequence[Blow], target: Square) -> Blow:
    """One who came to attack an objective keeps to it."""
    meant = (one for one in blows if one.action.target == target and target in game.fixtures)
    return next(meant, blows[0])


def _volley(game: Game, marine: Piece, blows: Sequence[Blow]) -> Sequence[Action]:
    """When two or more of a Dreadnought's guns have targets."""
    if not game.has(marine, Trait.DREADNOUGHT):
        return ()
    best: dict[str, str] = {}
    for blow in blows:
        if isinstance(blow.action, Shoot):
            best.setdefault(game.figures.gun(blow.action.weapon), blow.action.weapon)
    return (Volley(marine.id, tuple(best.values())),) if len(best) > 1 else ()
