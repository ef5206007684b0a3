"""Shooting: aimed, on the move, on overwatch, and at a whole section."""

from collections.abc import Iterable, Sequence

from . import dice, guns, objectives, sight, wounds
from .answers import Shoot
from .deck import spread
from .events import Broken, Cause, Fire, Fired, GunChanged, Mishap, Rerolled, Rolled
from .figures import Trait, Weapon
from .game import BULKHEAD, DOOR, Game
from .mission import Aim
from .position import Piece, Ref, Stand
from .procedure import YES_OR_NO, Decision, Procedure, Question, agrees, roll
from .refusals import Fault, Why
from .rule import Rule
from .squares import Square


def reach(game: Game, weapon: Weapon) -> int | None:
    return game.rules.throw if weapon.thrown else weapon.range


def in_range(game: Game, piece: Piece, target: Square, limit: int | None) -> bool:
    return any(game.deck.within(square, target, limit) for square in game.footprint(piece))


def needs(game: Game, weapon: Weapon, target: Ref, bonus: int = 0) -> int | None:
    """The score that each die must make, or None if the weapon cannot harm it."""
    fighter = game.fighter(target)
    score = dice.score_to_kill(weapon, fighter)
    return None if score is None else score - bonus + dice.ward(game.rules, fighter)


def is_on_the_move(game: Game, piece: Piece, id: str) -> bool:
    return game.command(piece.seat).mover == piece.id and guns.fires_on_the_move(game, piece, id)


def sustained(game: Game, piece: Piece, id: str, target: Ref) -> int:
    same = (piece.aim, piece.firing) == (target.id, game.figures.gun(id))
    misses = piece.misses if same and game.figures.weapons[id].sustained else 0
    return dice.sustained_bonus(game.rules, misses, game.is_chaos)


def blast(game: Game, target: Square, doors: Iterable[Square] | None = None) -> tuple[Square, ...]:
    """Its section, as far as the closed doors, or as if only those `doors` were closed."""
    section = game.deck.section[target]
    closed = frozenset(game.position.closed if doors is None else doors)

    def onward(square: Square) -> list[Square]:
        beside = {} if square in closed else game.deck.beside[square]
        return [other for other, way in beside.items() if other in section and way.is_clear(closed)]

    return tuple(spread([target], onward))


def targets(game: Game, shot: Shoot) -> list[Ref]:
    """All that it rolls against."""
    weapon = game.weapon(shot.weapon)
    squares = blast(game, shot.target) if weapon.area else (shot.target, *shot.also)
    found = dict.fromkeys(filter(None, map(game.target_at, squares)))
    if not game.position.pieces[shot.piece].is_marine:
        found = {target: None for target in found if target.square not in game.fixtures}
    return [target for target in found if needs(game, weapon, target) is not None]


def _price(game: Game, piece: Piece, shot: Shoot) -> int | Fault:
    if fault := guns.fault(game, piece, shot.weapon):
        return fault
    weapon, squares = game.weapon(shot.weapon), (shot.target, *shot.also)
    if len(squares) > weapon.targets or len(set(squares)) < len(squares):
        return Fault(Why.TOO_MANY, shot.weapon, weapon.targets)
    for square in squares:
        if fault := _target_fault(game, piece, shot.weapon, square):
            return fault
    if is_on_the_move(game, piece, shot.weapon) or _is_in_volley(game, piece, shot.weapon):
        return 0
    return guns.shot_cost(game, piece, shot.weapon)


def _is_in_volley(game: Game, piece: Piece, id: str) -> bool:
    return piece.volley.get(game.figures.gun(id), -1) >= game.figures.weapons[id].ap


def _target_fault(game: Game, piece: Piece, id: str, square: Square) -> Fault | None:
    if square not in game.deck.floor:
        return Fault(Why.NOT_FLOOR, square)
    weapon, target = game.weapon(id), game.target_at(square)
    if is_friendly(game, piece, square):
        return Fault(Why.FRIEND, square)
    if target is None and not weapon.area:
        return Fault(Why.NO_TARGET, square)
    if weapon.needs_sight and not sight.bears(game, piece, game.figures.gun(id), square):
        return Fault(Why.UNSEEN, square)
    if not in_range(game, piece, square, reach(game, weapon)):
        return Fault(Why.OUT_OF_RANGE, square, reach(game, weapon) or 0)
    if target and needs(game, weapon, target) is None:
        return Fault(Why.HARMLESS, square)
    return None


def is_friendly(game: Game, piece: Piece, square: Square) -> bool:
    """The objectives belong to the Genestealers."""
    if other := game.at.get(square):
        return other.is_marine == piece.is_marine
    return square in game.fixtures and not piece.is_marine


def _shoot(game: Game, piece: Piece, shot: Shoot) -> Procedure[None]:
    weapon, gun = game.weapon(shot.weapon), game.figures.gun(shot.weapon)
    how = Fire.ON_THE_MOVE if is_on_the_move(game, piece, shot.weapon) else Fire.AIMED
    volley = {}
    if _is_in_volley(game, piece, shot.weapon):
        # Once another gun has begun, the last has had its turn.
        volley = {other: ap for other, ap in piece.volley.items() if other != piece.firing}
        volley[gun] = piece.volley[gun] - weapon.ap
    piece = game.change(piece, volley=volley)
    area = blast(game, shot.target) if weapon.area else ()
    yield from fire(game, piece, shot.weapon, shot.target, targets(game, shot), how, area)


def fire(
    game: Game,
    piece: Piece,
    id: str,
    square: Square,
    at: Sequence[Ref],
    how: Fire,
    area: tuple[Square, ...] = (),
) -> Procedure[None]:
    weapon = game.weapon(id)
    bonus = sustained(game, piece, id, at[0]) if at and how is not Fire.FREE else 0
    game.emit(Fired(piece.ref, id, square, how, bonus, area, at[0] if at else None))
    if how is not Fire.FREE:
        _spend(game, piece, id, at[0].id if at else "")
    rolled: tuple[int, ...] = ()
    for target in at:
        rolled = yield from roll_against(game, Cause.SHOT, weapon, target, bonus)
    if weapon.flame:
        _ignite(game, area)
    if gunner := game.now(piece):
        yield from _mishaps(game, gunner, weapon, rolled, how)


def _spend(game: Game, piece: Piece, id: str, aim: str) -> None:
    gun, fired = game.figures.gun(id), piece.fired
    if guns.ammunition(game, piece, id) is not None:
        fired = fired | {id: fired.get(id, 0) + 1}
    game.change(
        piece,
        fired=fired,
        recharging=piece.recharging + (gun,) * game.figures.weapons[id].recharges,
        aim=aim,
        firing=gun,
        misses=piece.misses + 1 if (piece.aim, piece.firing) == (aim, gun) else 1,
    )


def roll_against(
    game: Game, cause: Cause, weapon: Weapon, target: Ref, bonus: int = 0
) -> Procedure[tuple[int, ...]]:
    """The dice as they ended. They are rolled even if the target has already fallen."""
    score, piece = needs(game, weapon, target, bonus), game.now(target)
    assert score is not None
    rolled = yield from roll(weapon.dice * weapon.barrels)
    game.emit(Rolled(cause, target, rolled, score))
    if piece and game.has(piece, Trait.TOUGH) and max(rolled) >= score:
        tough = dice.Reroll(dice.TOUGH, by_defender=True, number=1, helps=True)
        question = Decision((piece.seat,), Question.REROLL, YES_OR_NO, target, reroll=tough)
        if (yield from agrees(question)):
            again = yield from roll(1)
            game.emit(Rerolled(dice.TOUGH, target, again))
            rolled = dice.highest_as(rolled, again[0])
    if hits := sum(die >= score for die in rolled):
        if piece:
            yield from wounds.hit(game, piece, hits, weapon.save)
        elif target.kind in (DOOR, BULKHEAD):
            break_down(game, target)
        elif target.square in game.fixtures:
            yield from objectives.damage(game, target, hits)
    return rolled


def break_down(game: Game, door: Ref) -> None:
    closed = tuple(square for square in game.position.closed if square != door.square)
    game.alter(closed=closed, broken=(*game.position.broken, door.square))
    game.emit(Broken(door))


def _ignite(game: Game, area: tuple[Square, ...]) -> None:
    burning = tuple(square for square in area if square not in game.position.closed)
    game.alter(flames=tuple(dict.fromkeys(game.position.flames + burning)))
    for objective in game.objectives(Aim.BURN):
        if objective.square in burning and not game.is_met(objective):
            objectives.advance(game, objective)


def _mishaps(
    game: Game, piece: Piece, weapon: Weapon, rolled: tuple[int, ...], how: Fire
) -> Procedure[None]:
    jams = how is Fire.OVERWATCH and dice.jams(weapon, rolled)
    if jams or (weapon.overloads and min(rolled) <= game.rules.overload):
        game.change(piece, jammed=True)
        game.emit(GunChanged(piece.ref, Mishap.JAMMED if jams else Mishap.OVERLOADED))
    if dice.bursts(weapon, rolled, piece.reloaded):
        game.emit(GunChanged(piece.ref, Mishap.BURST))
        wounds.slay(game, piece)
        inside = (game.at[s] for s in game.deck.section[piece.square] if s in game.at)
        for caught in {other.id: other for other in inside}.values():
            other = game.now(caught)
            if other and (
                yield from wounds.successes(game, Cause.BURST, other.ref, 1, game.rules.burst)
            ):
                yield from wounds.hit(game, other, 1, None)


def covers(game: Game, marine: Piece, square: Square) -> str | None:
    """The weapon that he would fire on overwatch at that square, if he would."""
    id = guns.overwatch_weapon(game, marine) if marine.stand is Stand.OVERWATCH else None
    if id is None or not in_range(game, marine, square, game.rules.overwatch_range):
        return None
    return (
        id if not guns.fault(game, marine, id) and sight.bears(game, marine, id, square) else None
    )


def overwatch(game: Game, movers: Sequence[Piece], excused: str = "") -> Procedure[None]:
    """One shot from each Marine who covers any of them, at the nearest."""
    shots: dict[str, tuple[int, str, Ref]] = {}
    for mover in movers:
        for marine in sight.watchers(game, mover.square):
            if marine.id != excused and (id := covers(game, marine, mover.square)):
                shot = game.deck.range(marine.square, mover.square) or 0, id, mover.ref
                shots[marine.id] = min(shots.get(marine.id, shot), shot, key=lambda one: one[0])
    for marine_id, (_, id, target) in shots.items():
        if gunner := game.position.pieces.get(marine_id):
            yield from fire(game, gunner, id, target.square, [target], Fire.OVERWATCH)


RULES = {Shoot: Rule(_price, _shoot)}
