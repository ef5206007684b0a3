"""One piece's action: who may take it, how it is paid for, and what answers it."""

from collections.abc import Sequence

from . import ambushes, assault, conversion, guns, movement, objectives, psychic, shooting, sight
from .answers import Action, ClearJam, Convert, No, Shoot, Step, Turn
from .events import CommandSpent
from .game import Game
from .mission import GENESTEALERS
from .position import Force, Phase, Piece, Ref, Stand
from .procedure import Decision, Procedure, Question, ask
from .refusals import Fault, Why
from .rule import Rule

RULES: dict[type, Rule] = {
    kind: rule
    for rules in (movement, shooting, assault, guns, conversion, objectives, psychic)
    for kind, rule in rules.RULES.items()
}


def is_controlling(game: Game, seat: str) -> bool:
    return game.position.phase is Phase.FORCES and seat == GENESTEALERS


def budget(game: Game, seat: str, piece: Piece) -> int | Fault:
    """The most that the seat can spend on it, command points included."""
    if game.is_dormant(piece):
        return Fault(Why.DORMANT)
    if is_controlling(game, seat):
        return psychic.control_points(game, piece)
    if piece.seat != seat:
        return Fault(Why.NOT_YOUR_PIECE, piece.id)
    return piece.ap + game.command_left(seat)


def price(game: Game, seat: str, action: Action) -> int | Fault:
    """What it costs in action points, or why it is not allowed."""
    piece = game.position.pieces.get(action.piece)
    if piece is None:
        return Fault(Why.NO_SUCH_PIECE, action.piece)
    if isinstance(most := budget(game, seat, piece), Fault):
        return most
    if is_controlling(game, seat) and not isinstance(action, Step | Turn):
        return Fault(Why.OTHER_FORCE)
    if not piece.square and not (piece.entry and isinstance(action, Step | Convert)):
        return Fault(Why.OFF_THE_BOARD)
    cost = RULES[type(action)].price(game, piece, action)
    return cost if isinstance(cost, Fault) or cost <= most else Fault(Why.TOO_DEAR, piece.id, cost)


def perform(game: Game, seat: str, action: Action) -> Procedure[None]:
    """A legal action, and all that follows from it."""
    piece, cost = game.position.pieces[action.piece], price(game, seat, action)
    assert isinstance(cost, int)
    deed = movement.deed(game, piece, action) if isinstance(action, Step | Turn) else None
    if is_controlling(game, seat):
        psychic.use_up(game, Force.CONTROL, cost, piece.id)
    elif cost or isinstance(action, Convert):
        _pay(game, piece, cost)
    _end_other_volleys(game, piece)
    yield from RULES[type(action)].do(game, _stirred(game, piece, action), action) or ()
    mover = piece.id if deed and piece.seat == seat and game.moves(piece).fires_with(deed) else ""
    if game.command(seat).mover != mover:
        game.note(seat, mover=mover)
    if game.is_hive and piece.is_marine and isinstance(action, Step):
        yield from ambushes.spring(game)
    if objectives.outcome(game):
        return
    yield from conversion.reveal(game)
    if not piece.is_marine and not piece.is_blip:
        last = game.now(piece) or piece
        yield from _answer(game, last.ref)


def _pay(game: Game, piece: Piece, cost: int) -> None:
    """With its own points first. Beginning its activation finishes the last piece's."""
    command, own = game.command(piece.seat), min(cost, piece.ap)
    begins = piece.ap > 0 and command.active != piece.id
    if begins and (last := game.position.pieces.get(command.active)):
        game.change(last, ap=0)
    active = (piece.id if cost else "") if begins else command.active
    if begins or cost > own:
        game.note(piece.seat, active=active, fresh=False, spent=command.spent + cost - own)
    if cost:
        game.change(piece, ap=piece.ap - own, acted=True)
    if cost > own:
        game.emit(CommandSpent(piece.seat, cost - own))


def _end_other_volleys(game: Game, piece: Piece) -> None:
    """A volley is one action, so nothing else of its seat's comes between its shots."""
    for other in list(game.position.pieces.values()):
        if other.volley and other.seat == piece.seat and other.id != piece.id:
            game.change(other, volley={})


def _stirred(game: Game, piece: Piece, action: Action) -> Piece:
    """Any action but clearing a jam ends a stand, and any but a shot ends sustained fire."""
    piece = game.position.pieces[piece.id]
    if piece.stand is not Stand.NONE and not isinstance(action, ClearJam):
        piece = game.change(piece, stand=Stand.NONE)
    if (piece.firing or piece.volley) and not isinstance(action, Shoot):
        piece = game.change(piece, aim="", firing="", misses=0, volley={})
    return piece


def _answer(game: Game, actor: Ref) -> Procedure[None]:
    """After a Genestealer's action that Marines see: one action paid in CP, and then overwatch."""
    if not (watchers := sight.watchers(game, actor.square)):
        return
    reactor = yield from _react(game, actor, watchers)
    if (mover := game.now(actor)) and not objectives.outcome(game):
        yield from shooting.overwatch(game, [mover], excused=reactor)
        yield from conversion.reveal(game)


def _react(game: Game, actor: Ref, watchers: Sequence[Piece]) -> Procedure[str]:
    """Returns who acted. Whether a seat is asked never depends on what it drew."""
    for seat in dict.fromkeys(marine.seat for marine in watchers):
        if game.most_command_left(seat) <= 0:
            continue
        action = yield from ask(Decision((seat,), Question.REACT, (No(),), about=actor))
        if not isinstance(action, Action):
            continue
        yield from perform(game, seat, action)
        mover = game.position.pieces.get(game.command(seat).mover)
        if mover and free_shots(game, mover):
            shot = yield from ask(Decision((seat,), Question.REACT, (No(),), mover.ref, actor))
            if isinstance(shot, Shoot):
                yield from perform(game, seat, shot)
        game.note(seat, mover="")
        return action.piece
    return ""


def free_shots(game: Game, piece: Piece) -> list[Shoot]:
    """Those that its last move allows."""
    weapons = [id for id in piece.weapons if shooting.is_on_the_move(game, piece, id)]
    squares = sight.seen_by(game, piece) if weapons else []
    shots = (Shoot(piece.id, id, square) for id in weapons for square in squares)
    return [shot for shot in shots if price(game, piece.seat, shot) == 0]
