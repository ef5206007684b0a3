"""Close assault."""

from . import dice, objectives, shooting, wounds
from .answers import Assault
from .dice import Angle, Hand, Stance, Verdict
from .events import Broken, Cause, FightEnded, Fire, Fought, Rerolled, Struck, Turned
from .figures import Trait
from .game import BULKHEAD, DOOR, RUBBLE, Game
from .position import Piece, Ref, Stand
from .procedure import YES_OR_NO, Decision, Procedure, Question, agrees, roll
from .refusals import Fault, Why
from .rule import Rule
from .squares import FACINGS, Facing, Square, ahead_of, quarter_turns


def within_reach(game: Game, piece: Piece) -> list[Square]:
    """Straight ahead, or at the other end of its ladder."""
    own = game.footprint(piece)
    ahead = [ahead_of(square, piece.facing) for square in own]
    if len(own) == 1 and piece.square in game.deck.ladders:
        ahead.append(game.deck.ladders[piece.square])
    return [square for square in ahead if square in game.deck.floor and square not in own]


def angle(game: Game, attacker: Piece, defender: Piece) -> Angle:
    """Two who share a ladder face each other."""
    if game.deck.ladders.get(attacker.square) in game.footprint(defender):
        return Angle.FRONT
    return (Angle.REAR, Angle.SIDE, Angle.FRONT)[quarter_turns(attacker.facing, defender.facing)]


def stances(game: Game, attacker: Piece, defender: Piece) -> tuple[Stance, Stance]:
    ours, theirs = game.fighter(attacker), game.fighter(defender)
    side = angle(game, attacker, defender)
    return (
        dice.stance(game.rules, ours, theirs, side, True, _is_inspired(game, attacker)),
        dice.stance(game.rules, theirs, ours, side, False, _is_inspired(game, defender)),
    )


def free_shooters(
    game: Game, attacker: Piece, defender: Piece, trait: Trait
) -> list[tuple[Piece, Piece]]:
    """Each fighter with the trait who has the other in front, and that other."""
    pairs = [(attacker, defender)]
    if angle(game, attacker, defender) is Angle.FRONT:
        pairs.append((defender, attacker))
    return [(own, other) for own, other in pairs if has_free_shot(game, own, trait)]


def has_free_shot(game: Game, piece: Piece, trait: Trait) -> bool:
    return game.has(piece, trait) and not game.is_jinxed(piece.square)


def _is_inspired(game: Game, piece: Piece) -> bool:
    return piece.is_marine and any(
        game.has(other, Trait.INSPIRATION)
        and game.deck.within(other.square, piece.square, game.rules.inspiration_range)
        for other in game.marines()
    )


def target_of(game: Game, piece: Piece, square: Square) -> Ref | None:
    clears = square in game.position.rubble and game.has(piece, Trait.DESPOILER)
    return game.target_at(square) or (Ref(square, RUBBLE, square) if clears else None)


def _price(game: Game, piece: Piece, action: Assault) -> int | Fault:
    if piece.is_blip:
        return Fault(Why.CANNOT)
    if action.target not in within_reach(game, piece):
        return Fault(Why.OUT_OF_REACH, action.target)
    if shooting.is_friendly(game, piece, action.target):
        return Fault(Why.FRIEND, action.target)
    if (target := target_of(game, piece, action.target)) is None:
        return Fault(Why.NO_TARGET, action.target)
    if target.kind == BULKHEAD and not game.has(piece, Trait.CUTTER):
        return Fault(Why.HARMLESS, action.target)
    return game.rules.assault_ap


def _assault(game: Game, piece: Piece, action: Assault) -> Procedure[None]:
    if defender := game.at.get(action.target):
        yield from _fight(game, piece, defender)
        return
    target = target_of(game, piece, action.target)
    assert target
    game.emit(Struck(piece.ref, target))
    if target.kind == RUBBLE:
        game.alter(rubble=tuple(one for one in game.position.rubble if one != target.square))
        game.emit(Broken(target))
    elif target.kind in (DOOR, BULKHEAD):
        number = game.fighter(piece).front.dice
        if game.has(piece, Trait.CUTTER) or (
            yield from wounds.successes(game, Cause.BLOW, target, number, game.rules.door)
        ):
            shooting.break_down(game, target)
    else:
        yield from _strike_objective(game, piece, target)


def _strike_objective(game: Game, piece: Piece, target: Ref) -> Procedure[None]:
    if has_free_shot(game, piece, Trait.DIGITAL_WEAPON):
        yield from shooting.fire(
            game, piece, dice.DIGITAL_WEAPON, target.square, [target], Fire.FREE
        )
    if game.target_at(target.square) is None:
        return
    number, needs = game.fighter(piece).front.dice, game.figures.mission.struck
    if points := (yield from wounds.successes(game, Cause.BLOW, target, number, needs)):
        yield from objectives.damage(game, target, points)


def _fight(game: Game, attacker: Piece, defender: Piece) -> Procedure[None]:
    if defender.stand is Stand.OVERWATCH:
        defender = game.change(defender, stand=Stand.NONE)
    yield from _free_shots(game, attacker, defender, Trait.DIGITAL_WEAPON, dice.DIGITAL_WEAPON)
    if not (game.now(attacker) and game.now(defender)):
        return
    side = angle(game, attacker, defender)
    verdict = dice.verdict(*(yield from _hands(game, attacker, defender)), side)
    game.emit(FightEnded(verdict))
    if verdict in (Verdict.WON, Verdict.LOST):
        yield from wounds.wound(game, defender if verdict is Verdict.WON else attacker)
        return
    if verdict is Verdict.DRAWN:
        yield from _free_shots(game, attacker, defender, Trait.DESPOILER, dice.FREE_SHOT)
    turn = Decision((defender.seat,), Question.TURN, YES_OR_NO, defender.ref, attacker.ref)
    if side is not Angle.FRONT and game.now(defender) and (yield from agrees(turn)):
        game.change(defender, facing=_opposite(attacker.facing))
        game.emit(Turned(defender.ref, _opposite(attacker.facing)))


def _hands(game: Game, attacker: Piece, defender: Piece) -> Procedure[tuple[Hand, Hand]]:
    """As they stand after every re-roll."""
    ours, theirs = stances(game, attacker, defender)
    rolled = yield from roll(ours.number + theirs.number)
    attack, defence = ours.hand(rolled[: ours.number]), theirs.hand(rolled[ours.number :])
    side, scores = angle(game, attacker, defender), (attack.score, defence.score)
    game.emit(Fought(attacker.ref, defender.ref, side, rolled, ours.number, scores))
    guard = defender.stand is Stand.GUARD
    while True:
        for reroll in dice.rerolls(attack, defence, guard):
            own, other = (defender, attacker) if reroll.by_defender else (attacker, defender)
            seats = (own.seat,)
            offer = Decision(seats, Question.REROLL, YES_OR_NO, own.ref, other.ref, reroll, scores)
            if (yield from agrees(offer)):
                break
        else:
            return attack, defence
        again = yield from roll(reroll.number)
        attack, defence, guard = dice.rerolled(attack, defence, guard, reroll, again)
        scores = attack.score, defence.score
        game.emit(Rerolled(reroll.rule, own.ref, again, scores))


def _free_shots(
    game: Game, attacker: Piece, defender: Piece, trait: Trait, id: str
) -> Procedure[None]:
    for own, other in free_shooters(game, attacker, defender, trait):
        yield from shooting.fire(game, own, id, other.square, [other.ref], Fire.FREE)


def _opposite(facing: Facing) -> Facing:
    return FACINGS[FACINGS.index(facing) - 2]


RULES = {Assault: Rule(_price, _assault)}
