"""The phases of a turn. Each function in `STEPS` is one step: no generator outlives it."""

from collections.abc import Callable
from dataclasses import replace

from . import actions, blips, command, conversion, dice, psychic, wounds
from .answers import Action, Answer, EndTurn, Muster, Place, Redraw, Shoot, Wield
from .events import Cause, CommandShown, TurnBegan, TurnEnded
from .figures import Trait
from .game import Game
from .mission import GENESTEALERS, Content
from .position import BLIP, Command, Outcome, Phase, Position, Reason, Stand
from .procedure import Decision, Given, Procedure, Question
from .refusals import Fault, Why


def opening(content: Content) -> Position:
    """Before anything is drawn."""
    mission = content.scenario
    game = Game(content, Position(commands=dict.fromkeys(mission.seats, Command())))
    stack = sorted(id for id, kind in mission.blips.items() for _ in range(kind.start))
    game.alter(closed=tuple(game.deck.doors), stack=tuple(stack))
    for squad in mission.squads:
        command.field(game, squad, squad.sheets[0])
    for lurker in mission.lurkers:
        piece = conversion.new_model(game, blips.new_id(game), GENESTEALERS, lurker.model)
        game.put(replace(piece, square=lurker.square, facing=lurker.facing))
    return game.position


def awaited(game: Game) -> tuple[str, ...]:
    """The seats whose turn it is."""
    if game.position.phase is not Phase.MARINES:
        return (GENESTEALERS,)
    alive = {piece.seat for piece in game.position.pieces.values()}
    return tuple(s for s in game.mission.marine_seats if s in alive and not game.command(s).done)


def fault(game: Game, decision: Decision, seat: str, answer: Answer) -> Fault | None:
    if seat not in decision.seats:
        return Fault(Why.NOT_YOUR_TURN)
    if decision.question is Question.ACT:
        return _turn_fault(game, seat, answer)
    if decision.question is not Question.REACT or not isinstance(answer, Action):
        return None if answer in decision.options else Fault(Why.OTHER_QUESTION)
    if isinstance(cost := actions.price(game, seat, answer), Fault):
        return cost
    is_free_shot = isinstance(answer, Shoot) and not cost
    return Fault(Why.FREE_SHOT_ONLY) if decision.who and not is_free_shot else None


def _turn_fault(game: Game, seat: str, answer: Answer) -> Fault | None:
    phase = game.position.phase
    if seat == GENESTEALERS and isinstance(answer, Place):
        return blips.fault(game, answer)
    if seat == GENESTEALERS and blips.unplaced(game):
        return Fault(Why.PLACE_FIRST)
    if isinstance(answer, Action):
        cost = actions.price(game, seat, answer)
        return cost if isinstance(cost, Fault) else None
    if phase is Phase.MARINES and isinstance(answer, Redraw):
        return command.redraw_fault(game, seat)
    if phase is Phase.MARINES and isinstance(answer, Muster):
        return command.muster_fault(game, seat, answer)
    if phase is Phase.FORCES and isinstance(answer, Wield):
        return psychic.fault(game, answer)
    return None if isinstance(answer, EndTurn) else Fault(Why.OTHER_QUESTION)


def _start(game: Game) -> Procedure[None]:
    for at in game.mission.first_blips:
        if blip := (yield from blips.draw(game)):
            blips.put_down(game, blip, at)
    for _ in range(game.figures.mission.first_blips if game.is_hive else 0):
        yield from blips.draw(game)
    game.alter(phase=Phase.DEPLOY, arrivals=())
    blips.return_unplaceable(game)
    if not _move_on(game):
        game.emit(TurnBegan(game.position.turn, Phase.DEPLOY))


def _command(game: Game) -> Procedure[None]:
    position = game.position
    position.phase = Phase.MARINES
    game.emit(TurnBegan(position.turn, Phase.MARINES))
    if position.turn == game.figures.mission.later_turn:
        blips.add_later_blips(game)
    for seat in filter(game.has_command, game.mission.marine_seats):
        yield from command.draw(game, seat)
    for marine in game.marines():
        must_morph = marine.must_morph
        # In the first turn an Obliterator takes whichever weapon it likes.
        if game.has(marine, Trait.OBLITERATOR) and position.turn > 1 and not must_morph:
            needs = game.rules.must_morph + 1
            must_morph = not (yield from wounds.successes(game, Cause.MORPH, marine.ref, 1, needs))
        game.change(marine, ap=game.moves(marine).ap, recharging=(), must_morph=must_morph)
    yield from conversion.reveal(game)


def _reinforce(game: Game) -> Procedure[None]:
    position = game.position
    position.phase = Phase.GENESTEALERS
    game.emit(TurnBegan(position.turn, Phase.GENESTEALERS))
    for piece in game.pieces(GENESTEALERS):
        game.change(piece, ap=0 if game.is_dormant(piece) else game.moves(piece).ap)
    alive = {marine.squad for marine in game.marines()}
    squads = [squad.id for squad in game.mission.squads if squad.id in alive]
    for against in squads if game.is_hive else [""] * game.mission.blips_a_turn:
        yield from blips.draw(game, game.figures.moves[BLIP].ap, against)
    blips.return_unplaceable(game)


def _take_turn(game: Game) -> Procedure[None]:
    """One answer from one of the awaited seats."""
    if _move_on(game):
        return  # The position is from the middle of the phase's last step.
    given: Given = yield Decision(awaited(game), Question.ACT)
    seat, answer = given.seat, given.answer
    if isinstance(answer, Action):
        yield from actions.perform(game, seat, answer)
    elif isinstance(answer, Place):
        blips.put_down(game, game.position.pieces[answer.piece], answer.at)
    elif isinstance(answer, Redraw):
        yield from command.draw(game, seat, again=True)
    else:
        if isinstance(answer, Muster):
            command.muster(game, seat, answer)
        elif isinstance(answer, Wield):
            psychic.wield(game, answer)
        else:
            yield from _end_turn(game, seat)
        yield from conversion.reveal(game)
    blips.return_unplaceable(game)
    _move_on(game)


def _end_turn(game: Game, seat: str) -> Procedure[None]:
    position = game.position
    if position.phase is Phase.FORCES:
        position.stirrings = position.stirrings[1:]
        return
    game.emit(TurnEnded(seat))
    game.note(seat, done=True, active="", mover="")
    for piece in game.pieces(seat):
        game.change(piece, ap=0, volley={})
    if seat == GENESTEALERS:
        position.phase = Phase.FORCES
        game.alter(markers=tuple(one for one in position.markers if one.until > position.turn))
        if game.is_hive and position.turn < game.last_turn:
            yield from psychic.stir(game)


def _move_on(game: Game) -> bool:
    """Whether the phase has ended."""
    position, phase = game.position, game.position.phase
    if position.phase is Phase.DEPLOY and not blips.unplaced(game):
        position.phase = Phase.COMMAND
    elif position.phase is Phase.MARINES and not awaited(game):
        position.phase = Phase.REINFORCE
    elif position.phase is Phase.FORCES and not position.stirrings:
        position.phase = Phase.STATUS
    return position.phase is not phase


def _status(game: Game) -> Procedure[None]:
    position = game.position
    for seat in game.mission.marine_seats:
        if (drawn := game.command(seat)).drawn:
            game.emit(CommandShown(seat, drawn.drawn + drawn.bonus, drawn.spent))
    if position.turn >= game.last_turn:
        position.outcome = Outcome(GENESTEALERS, Reason.TURNS)
        return
    for piece in list(position.pieces.values()):
        stuck = piece.jammed and dice.jam_lasts(game.fighter(piece))
        game.change(piece, stand=Stand.NONE, jammed=stuck, acted=False, aim="", firing="", misses=0)
    commands = dict.fromkeys(position.commands, Command())
    game.alter(flames=(), retired=(), arrivals=(), commands=commands, turn=position.turn + 1)
    # The flames may have hidden blips, which `_command` reveals.
    yield from _command(game)


STEPS: dict[Phase, Callable[[Game], Procedure[None]]] = {
    Phase.START: _start,
    Phase.DEPLOY: _take_turn,
    Phase.COMMAND: _command,
    Phase.MARINES: _take_turn,
    Phase.REINFORCE: _reinforce,
    Phase.GENESTEALERS: _take_turn,
    Phase.FORCES: _take_turn,
    Phase.STATUS: _status,
}
