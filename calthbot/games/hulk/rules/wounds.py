"""From a hit to a casualty: Hard to Kill, armour saves, Feel No Pain and Look Out Sir."""

from . import dice
from .answers import Answer, No, Pick
from .events import Cause, LookedOut, Rolled, Slain, TooHard
from .figures import Trait
from .game import Game
from .mission import team_of
from .position import Piece, Ref
from .procedure import Decision, Procedure, Question, ask, roll


def successes(game: Game, cause: Cause, target: Ref, number: int, needs: int) -> Procedure[int]:
    rolled = yield from roll(number)
    game.emit(Rolled(cause, target, rolled, needs))
    return sum(die >= needs for die in rolled)


def save_needed(game: Game, piece: Piece | Ref, modifier: int | None) -> int | None:
    """None if it has no save that a die could make."""
    needs = dice.save_score(game.fighter(piece), modifier, game.is_hive)
    return needs if needs and needs <= 6 else None


def hit(game: Game, piece: Piece, hits: int, modifier: int | None) -> Procedure[None]:
    """Ranged hits from one attack."""
    if hits < dice.hits_to_kill(game.rules, game.fighter(piece)):
        game.emit(TooHard(piece.ref))
        return
    if needs := save_needed(game, piece, modifier):
        hits -= yield from successes(game, Cause.SAVE, piece.ref, hits, needs)
    if hits:
        yield from wound(game, piece, hits)


def wound(game: Game, piece: Piece, wounds: int = 1) -> Procedure[None]:
    if game.has(piece, Trait.FEEL_NO_PAIN):
        needs = game.rules.feel_no_pain
        ignored = yield from successes(game, Cause.FEEL_NO_PAIN, piece.ref, wounds, needs)
        if ignored == wounds:
            return
    if guards := bodyguards(game, piece):
        options: tuple[Answer, ...] = (*(Pick(guard.id) for guard in guards), No())
        answer = yield from ask(Decision((piece.seat,), Question.LOOK_OUT, options, piece.ref))
        if isinstance(answer, Pick):
            guard = game.position.pieces[answer.id]
            game.emit(LookedOut(piece.ref, guard.ref))
            game.change(piece, square=guard.square)
            yield from wound(game, game.change(guard, square=piece.square), wounds)
            return
    slay(game, piece)


def bodyguards(game: Game, piece: Piece) -> list[Piece]:
    """Who could take a wound for him, and swap squares with him."""
    if not game.has(piece, Trait.LOOK_OUT_SIR):
        return []
    beside = (game.at.get(square) for square in game.deck.beside[piece.square])
    marines = (other for other in beside if other and other.is_marine)
    return [other for other in marines if not game.has(other, Trait.DREADNOUGHT)]


def slay(game: Game, piece: Piece) -> None:
    game.emit(Slain(piece.ref))
    discard(game, piece)
    if game.has(piece, Trait.DREADNOUGHT):
        game.alter(rubble=tuple(dict.fromkeys(game.position.rubble + game.footprint(piece))))


def discard(game: Game, piece: Piece) -> None:
    position, team = game.position, team_of(piece.seat)
    game.remove(piece)
    if piece.is_blip:
        position.lost += (piece.holds,)
    else:
        position.slain[team] = position.slain.get(team, 0) + 1
