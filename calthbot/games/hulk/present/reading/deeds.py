"""What one piece is told to do, a deed at a time."""

from collections.abc import Callable
from functools import partial

from calthbot.core.refusals import Refused
from ...rules import guns, psychic
from ...rules.answers import (
    Action,
    Cast,
    ClearJam,
    Convert,
    Guard,
    Leave,
    Morph,
    Overwatch,
    Reload,
    Seal,
    Turn,
    Use,
)
from ...rules.dice import SUMMONS
from ...rules.position import Piece
from ...rules.refusals import Fault, Why
from ..wording import names
from . import attacks, moves, pieces, places, seat_orders, ways
from .line import Line
from .vocabulary import ENTRY, REPLIES, VERBS, Verb
from .words import AT, STOP, THEN

SIMPLE: dict[Verb, Callable[[str], Action]] = {
    Verb.OVERWATCH: Overwatch,
    Verb.GUARD: Guard,
    Verb.CLEAR: ClearJam,
    Verb.RELOAD: Reload,
    Verb.CONVERT: Convert,
}


def _simple(kind: Callable[[str], Action], line: Line, piece: Piece) -> None:
    line.trial.act(kind(piece.id))


def _stand(kind: Callable[[str], Action], line: Line, piece: Piece) -> None:
    """In "overwatch facing east" the turn comes first, since it would end the stand."""
    if facing := moves.final_facing(line, piece, piece.square):
        line.trial.act(*[Turn(piece.id, facing)] * (facing is not piece.facing))
    line.trial.act(kind(piece.id))
    line.trial.busy[piece.id] = (
        f"Any further action would take {names.piece(line.view, piece)} off "
        f"{kind.__name__.lower()}. Put that last among its orders."
    )


def _attack(line: Line, piece: Piece) -> None:
    if guns.weapons(line.view, piece):
        who = names.piece(line.view, piece)
        raise Refused(f"{who} can attack in two ways. Say `shoot` or `assault`.")
    attacks.assault(line, piece)


def _work(kind: Callable[[str], Action], line: Line, piece: Piece) -> None:
    """Where it stands, or at a place that is named, which it goes to."""
    words, after = line.words, line.words.peek(1)
    is_named = after.is_number or any(e.id.lower() == after.text for e in line.view.mission.entries)
    if words.peek().text == ENTRY and not is_named:
        words.pop()
    elif line.has_more and (goal := places.spot(words, line.view, piece)):
        ways.approach(line.trial, piece, goal, kind(piece.id))
        here = line.view.footprint(line.trial.now(piece))
        near = {other for square in here for other in (square, *line.view.deck.beside[square])}
        if near.isdisjoint(goal.squares):
            raise Refused(f"{names.piece(line.view, piece)} is not at {goal.name}. Move it first.")
    line.trial.act(kind(piece.id))


def _use(line: Line, piece: Piece) -> None:
    if weapon := line.weapon(guns.weapons(line.view, piece)):
        attacks.shoot(line, piece, weapon)
    else:
        _work(Use, line, piece)


def _morph(line: Line, piece: Piece) -> None:
    if not (forms := guns.morphs(line.view, piece)):
        raise line.trial.refusal(Fault(Why.CANNOT), piece.id)
    line.words.take(("to",))
    if not (line.words.goes_on and (weapon := line.weapon(forms))):
        raise Refused(f"Into which weapon? Choose {line.arms(forms)}.")
    line.trial.act(Morph(piece.id, weapon))


def _cast(line: Line, piece: Piece) -> None:
    if not take(line, piece, is_first=False):
        raise Refused("Name the power and its target, such as `magus hellfire F4`.")


def _summon(line: Line, piece: Piece) -> None:
    line.trial.act(Cast(piece.id, SUMMONS))
    line.trial.busy[piece.seat] = "The summoned blip is placed next. End the line at `summon`."


def _aimed_power(power: str, line: Line, piece: Piece) -> None:
    square = seat_orders.square(line, power)
    line.trial.act(Cast(piece.id, power, square))


def _teleport(line: Line, piece: Piece) -> None:
    if line.trial.is_forces:
        seat_orders.teleport(line, piece)
    else:
        _aimed_power(psychic.TELEPORT, line, piece)


DEEDS: dict[Verb, Callable[[Line, Piece], None]] = {
    **{verb: partial(_simple, kind) for verb, kind in SIMPLE.items()},
    Verb.OVERWATCH: partial(_stand, Overwatch),
    Verb.GUARD: partial(_stand, Guard),
    Verb.MOVE: moves.move,
    Verb.APPROACH: moves.draw_near,
    Verb.STEP: moves.step,
    Verb.FORWARD: partial(moves.straight, sense=1),
    Verb.BACK: partial(moves.straight, sense=-1),
    Verb.CLIMB: moves.climb,
    Verb.FACE: moves.face,
    Verb.TURN: moves.turn,
    Verb.OPEN: partial(moves.door, opens=True),
    Verb.CLOSE: partial(moves.door, opens=False),
    Verb.SHOOT: attacks.shoot,
    Verb.BURN: attacks.burn,
    Verb.ASSAULT: attacks.assault,
    Verb.ATTACK: _attack,
    Verb.VOLLEY: attacks.volley,
    Verb.SEAL: partial(_work, Seal),
    Verb.USE: _use,
    Verb.LEAVE: partial(_work, Leave),
    Verb.MORPH: _morph,
    Verb.CAST: _cast,
    Verb.SUMMON: _summon,
    Verb.MIASMA: partial(_aimed_power, psychic.MIASMA),
    Verb.TELEPORT: _teleport,
    Verb.PLACE: seat_orders.place,
}


def take(line: Line, piece: Piece, is_first: bool) -> bool:
    """Reads and rehearses its next deed, if the words go on with one.

    A place with no verb is a destination only at first, or after "then".
    """
    words, view = line.words, line.view
    if not words or STOP in words.peek().gap:
        return False
    if weapon := line.weapon(guns.weapons(view, piece)):
        if line.next_verb in (None, Verb.CP):
            attacks.shoot(line, piece, weapon)
        return True
    if line.next_verb in DEEDS:
        verb = words.phrase(VERBS)
        assert verb
        DEEDS[verb](line, piece)
    elif (is_first or THEN in words.peek().gap) and _is_destination(line, piece):
        (moves.move if piece.square or piece.entry else seat_orders.place)(line, piece)
    elif is_first and moves.is_distance(words.fork()):
        moves.move(line, piece)
    elif facing := places.bare_facing(words, piece):
        moves.turn_to(line, piece, facing)
    else:
        return False
    return True


def _is_destination(line: Line, piece: Piece) -> bool:
    word, is_placed = line.words.peek(), bool(piece.square or piece.entry)
    if word.is_number:
        return not is_placed and AT in word.gap
    if THEN in word.gap:
        if pieces.candidates(line.words.fork(), line.view, line.own):
            return False
        line.words.join()
    goal = places.spot(line.words.fork(), line.view, piece)
    if goal and is_placed and AT in word.gap and word.is_square and goal.middle != piece.square:
        who = names.piece(line.view, piece)
        raise Refused(f"{who} is not at {word}. To go there, say `{piece.number} to {goal.name}`.")
    if goal and REPLIES.get((word.text,)) is False:
        raise Refused(f"{word} could mean staying put. To go to {goal.name}, put `to` before it.")
    return goal is not None
