"""Going, turning and doors."""

from calthbot.core.refusals import Refused
from calthbot.core.words import listed, sentence
from ...players.routes import Route
from ...players.ways import foothold
from ...rules import movement
from ...rules.answers import Door, Step, Turn
from ...rules.position import Piece
from ...rules.refusals import Fault, Why
from ...rules.squares import AHEAD, Facing, Square, ahead_of, shifted, span, towards
from ..wording import names
from . import pieces, places, ways
from .line import Line
from .places import Spot
from .vocabulary import DOORS, FACINGS, LADDER, QUARTERS, TIMES, TOWARDS, VERBS, Verb
from .words import Words

_FURTHEST = 30
_SQUARES = ("square", "step", "space")
_SENSES = {Verb.FORWARD: 1, Verb.BACK: -1}


def move(line: Line, piece: Piece) -> None:
    words = line.words
    if words.take((TOWARDS,)):
        return draw_near(line, piece)
    words.take(("to",))
    goal = places.spot(words, line.view, piece) if words.goes_on else None
    if goal is None and words.goes_on and _by_distance(line, piece):
        return None
    entry = line.view.entry(piece.entry)
    if goal is None and entry:
        goal = Spot.at(entry.square)
    if goal is None:
        raise Refused(
            f"Where should {names.piece(line.view, piece)} go? Name a square, a room or an "
            f"objective, or a distance such as `{piece.number} forward 2`."
        )
    return go(line, piece, goal)


def draw_near(line: Line, piece: Piece) -> None:
    """As near to a place or a piece as its own action points take it."""
    who = names.piece(line.view, piece)
    if not (line.words.goes_on and (goal := places.spot_or_piece(line.words, line.view, piece))):
        raise Refused(f"What should {who} go towards? Name a piece, a square or a room.")
    square = ways.nearest(line.trial, piece, goal).square
    if square == piece.square:
        raise Refused(f"{who} can get no nearer to {goal.name}. Choose something else for it.")
    go(line, piece, Spot.at(square))


def is_distance(words: Words) -> bool:
    """Such as "north 2" or "2 forward", with no verb. In "north 2 guard" the 2 is a piece."""
    if words.peek().is_number:
        return not words.pop().gap and bool(words.take(_SQUARES) or _direction(words))
    if not (_direction(words) and words.peek().is_number and not words.pop().gap):
        return False
    return not words or words.peek().is_apart or words.peek().text in _SQUARES


def _direction(words: Words) -> Facing | Verb | None:
    if not words.goes_on:
        return None
    if facing := words.phrase(FACINGS):
        return facing
    return words.phrase(VERBS) if words.fork().phrase(VERBS) in _SENSES else None


def _squares(line: Line) -> int | None:
    words = line.words
    if not (words.peek().is_number and line.has_more):
        return words.phrase(TIMES) if words.goes_on else None
    number = int(words.pop().text)
    words.take(_SQUARES)
    return min(number, _FURTHEST)


def _by_distance(line: Line, piece: Piece) -> bool:
    """A direction, with a number of squares before or after it. No word is taken without one."""
    start, before = line.words.at, _squares(line)
    if (direction := _direction(line.words)) is None:
        line.words.at = start
        return False
    squares = _squares(line) if before is None else before
    if isinstance(direction, Verb):
        _straight(line, piece, _SENSES[direction], squares)
    else:
        go(line, piece, Spot.at(_along(line, piece, direction, 1, squares)))
    return True


def _along(line: Line, piece: Piece, way: Facing, sense: int, squares: int | None) -> Square:
    if not piece.square:
        raise line.trial.refusal(Fault(Why.OFF_THE_BOARD), piece.id)
    steps = sense * (1 if squares is None else squares)
    end = shifted(piece.square, AHEAD[way][0] * steps, AHEAD[way][1] * steps)
    if end not in line.view.deck.floor or not steps:
        who = names.piece(line.view, piece)
        raise Refused(f"{who} has no floor that far in a straight line. Name a square instead.")
    return end


def go(line: Line, piece: Piece, goal: Spot) -> None:
    """To a room's nearest square, or to face an objective that fills its own."""
    facing = final_facing(line, piece, goal.middle)

    def arrives(route: Route) -> bool:
        is_fixture = goal.middle in line.view.fixtures and not goal.squares[1:]
        square = route.square
        square = ahead_of(square, route.facing) if is_fixture and square else square
        return square in goal.squares and facing in (None, route.facing)

    route = ways.cheapest(line.trial, piece, goal, arrives)
    if not route.actions and not line.words.goes_on:
        raise Refused(f"{names.piece(line.view, piece)} is there already. Name another square.")
    line.trial.act(*route.actions)


def step(line: Line, piece: Piece) -> None:
    line.words.take(("to",))
    if not line.words.goes_on or not (goal := places.spot(line.words, line.view, piece)):
        raise Refused("Step where? Name a neighbouring square.")
    facing = final_facing(line, piece, goal.middle) or piece.facing
    line.trial.act(Step(piece.id, goal.middle, facing))


def straight(line: Line, piece: Piece, sense: int) -> None:
    """Forward, or with a `sense` of -1 back."""
    if line.has_more and (line.words.peek().is_square or line.words.peek().text == "to"):
        move(line, piece)
    else:
        _straight(line, piece, sense, _squares(line))


def _straight(line: Line, piece: Piece, sense: int, squares: int | None) -> None:
    """It still faces the same way."""
    if piece.is_blip or not piece.square:
        raise Refused(f"{names.piece(line.view, piece)} has no way ahead. Name a square for it.")
    end = _along(line, piece, piece.facing, sense, squares)
    pose = end, final_facing(line, piece, end) or piece.facing
    route = ways.cheapest(line.trial, piece, Spot.at(end), lambda r: (r.square, r.facing) == pose)
    line.trial.act(*route.actions)


def climb(line: Line, piece: Piece) -> None:
    line.words.take((LADDER,))
    ladders = line.view.deck.ladders
    is_named = line.words.goes_on and line.words.peek().text.upper() in ladders
    end = line.words.pop().text.upper() if is_named else places.ladder(line.view, piece)
    walks = line.view.deck.walks(foothold(line.view, piece))
    go(line, piece, Spot.at(max(end, ladders[end], key=lambda one: walks.get(one, 0))))


def face(line: Line, piece: Piece) -> None:
    turn_to(line, piece, places.faced(line.words, line.view, piece.square, piece))


def turn(line: Line, piece: Piece) -> None:
    """After "turn", left and right are the piece's own."""
    line.words.take(("to",))
    is_compass = line.words.fork().phrase(FACINGS)
    if line.words.goes_on and not is_compass and (quarters := line.words.phrase(QUARTERS)):
        turn_to(line, piece, places.turned(piece.facing, quarters))
    else:
        line.words.take(("face",))
        face(line, piece)


def turn_to(line: Line, piece: Piece, facing: Facing) -> None:
    _require_facing(line, piece)
    if facing is not piece.facing or not piece.square:
        line.trial.act(Turn(piece.id, facing))
    elif not line.words.goes_on:
        raise Refused(f"{names.piece(line.view, piece)} faces {facing} already. Leave that out.")


def _require_facing(line: Line, piece: Piece) -> None:
    if piece.is_blip:
        raise Refused(f"{names.piece(line.view, piece)} has no facing. Name only its square.")


def final_facing(line: Line, piece: Piece, end: Square) -> Facing | None:
    """The facing that follows a destination, so that the way there is chosen with it."""
    words, ahead = line.words, line.words.fork()
    if not words.goes_on:
        return None
    verb = ahead.phrase(VERBS)
    if verb is Verb.ASSAULT and not piece.is_blip:
        targets = [one for one in pieces.candidates(ahead, line.view, line.enemies) if one.square]
        is_next = len(targets) == 1 and span(end, targets[0].square) == 1
        return towards(end, targets[0].square) if is_next else None
    is_compass = ahead.fork().phrase(FACINGS) is not None
    if verb is Verb.FACE or (verb is Verb.TURN and is_compass):
        words.at = ahead.at
        facing: Facing | None = places.faced(words, line.view, end, piece)
    elif verb is None and not is_compass and ahead.phrase(QUARTERS) is not None:
        word = words.peek()
        raise Refused(
            f"{word} could be a side of the screen, or a turn after the move. Say `face west` or "
            "`face east` for the one, and `turn left` or `turn right` for the other."
        )
    else:
        facing = words.phrase(FACINGS)
    if facing:
        _require_facing(line, piece)
    return facing


def door(line: Line, piece: Piece, opens: bool) -> None:
    """One within reach, or one that is named, which the piece goes to."""
    words, view = line.words, line.view
    if words.goes_on:
        words.phrase(DOORS)
    if words.peek().is_square and line.has_more:
        square = words.pop().text.upper()
    else:
        square = _door_at_hand(line, piece, opens)
    if fault := movement.door_fault(view, square):
        raise line.trial.refusal(fault, piece.id)
    if (square in view.position.closed) != opens:
        state, other = ("open", "close") if opens else ("closed", "open")
        barrier = sentence(names.barrier(view, square))
        raise Refused(f"{barrier} is {state} already. Did you mean `{other} {square}`?")
    ways.approach(line.trial, piece, Spot.at(square), Door(piece.id, square))
    line.trial.act(Door(piece.id, square))


def _door_at_hand(line: Line, piece: Piece, opens: bool) -> Square:
    view, verb = line.view, "open" if opens else "close"
    if not piece.square:
        raise line.trial.refusal(Fault(Why.OFF_THE_BOARD), piece.id)
    walks = view.deck.walks(piece.square)
    working = (
        door for door in walks if door in view.deck.doors and door not in view.position.broken
    )
    doors = [door for door in working if (door in view.position.closed) == opens]
    near = [d for d in doors if movement.reaches_door(view, piece, piece.square, piece.facing, d)]
    if near[1:]:
        raise Refused(f"Which door? Say {listed((f'`{verb} {one}`' for one in near), 'or')}.")
    if not near:
        hint = f"`{piece.number} {verb} {doors[0]}` goes to the nearest." if doors else ""
        who = names.piece(view, piece)
        raise Refused(f"{who} has no door to {verb} in its three front squares. {hint}".strip())
    return near[0]
