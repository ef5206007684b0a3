"""Shots, volleys and close assault."""

import re
from collections.abc import Callable, Iterator

from calthbot.core.refusals import Refused
from calthbot.core.words import listed
from ...players.errands import Attack
from ...players.ways import foothold
from ...rules import assault as close_assault, guns, shooting, sight
from ...rules.answers import Assault, Shoot, Volley
from ...rules.position import Piece
from ...rules.refusals import Fault, Why
from ...rules.squares import Square
from ..wording import names
from . import pieces, places, ways
from .line import Line
from .places import Spot
from .vocabulary import DOORS, TIMES, UNTIL_DEAD, WEAK
from .words import WITH, name_of

Aim = Spot | list[Square]
"""A place, or the squares of all that the words could name."""
_MOST_TIMES = 12
_TIMES = re.compile(r"x\d\d?")


def shoot(line: Line, piece: Piece, weapon: str = "") -> None:
    """The weapon may be named before the target or after it."""
    weapon = weapon or _named_weapon(line, piece)
    aims = [_same_again(line, piece) or _nearest(line, piece, in_sight=True) or _aimed_at(line)]
    if any(line.view.weapon(id).targets > 1 for id in guns.weapons(line.view, piece)):
        aims += _further_aims(line)
    weapon = weapon or _named_weapon(line, piece) or _usual_weapon(line, piece)
    if fault := guns.fault(line.view, piece, weapon):
        raise line.trial.refusal(fault, piece.id)
    target, *also = (_shot_square(line, piece, weapon, aim) for aim in aims)
    _attack(line, piece, Shoot(piece.id, weapon, target, tuple(also)))


def burn(line: Line, piece: Piece) -> None:
    view = line.view
    flames = [id for id in guns.weapons(view, piece) if view.weapon(id).flame]
    if not flames:
        raise line.trial.refusal(Fault(Why.NO_SUCH_WEAPON), piece.id)
    shoot(line, piece, flames[0])


def assault(line: Line, piece: Piece) -> None:
    """It goes to a target that is named, by the cheapest way."""
    if piece.is_blip:
        who = names.piece(line.view, piece)
        raise Refused(f"{who} cannot assault. Convert it first, or `charge`, which does both.")
    squares = _nearest(line, piece) or _aimed_at(line)
    if isinstance(squares, Spot) or len(squares) == 1:
        target = squares.middle if isinstance(squares, Spot) else squares[0]
        if not close_assault.target_of(line.view, piece, target):
            raise line.trial.refusal(Fault(Why.NO_TARGET, target), piece.id)
        ways.approach(line.trial, piece, Spot.at(target), Assault(piece.id, target))
    else:
        target = _only(line, piece, squares, lambda square: Assault(piece.id, square))
    _attack(line, piece, Assault(piece.id, target))


def volley(line: Line, piece: Piece) -> None:
    """Weapons, each with its target. One without a target of its own shares the next one's."""
    own, shots, waiting = guns.weapons(line.view, piece), list[Shoot](), list[str]()
    while line.words.goes_on and (weapon := line.weapon(own)):
        waiting.append(weapon)
        if not line.fork().weapon(own) and (aim := _aimed_at(line)):
            times = _times(line)
            for id in waiting:
                shots += [Shoot(piece.id, id, _shot_square(line, piece, id, aim))] * times
            waiting = []
    weapons = tuple(dict.fromkeys([*(shot.weapon for shot in shots), *waiting]))
    if not weapons and own:
        example = f"`{piece.number} volley {names.weapon(line.view, own[0]).lower()} 7`"
        raise Refused(f"Name each weapon and its target, as in {example}: {line.arms(own)}.")
    line.trial.act(Volley(piece.id, weapons))
    for shot in shots:
        line.trial.act(shot)


def _attack(line: Line, piece: Piece, action: Shoot | Assault) -> None:
    trial, words = line.trial, line.words
    trial.press_on(piece)
    if not (words.goes_on and words.phrase(UNTIL_DEAD)):
        trial.act(*[action] * _times(line))
        return
    if isinstance(action, Shoot) and (action.also or line.view.weapon(action.weapon).area):
        raise Refused("`until dead` is for one target. Fire that once, or say `twice`.")
    trial.act(action)
    weapon = action.weapon if isinstance(action, Shoot) else ""
    why = "may spend all its AP on `until dead`. To keep some, give a number, such as `twice`."
    trial.send(piece.seat, Attack(piece.id, action.target, weapon), [piece], why)


def _times(line: Line) -> int:
    words = line.words
    if not words.goes_on:
        return 1
    first, second = words.peek(), words.peek(1)
    if _TIMES.fullmatch(first.text):
        times = int(words.pop().text[1:])
    elif first.text == "x" and second.is_number:
        times, words.at = int(second.text), words.at + 2
    elif first.is_number and second.text in ("x", "time"):
        times, words.at = int(first.text), words.at + 2
    else:
        return words.phrase(TIMES) or 1
    if not 0 < times <= _MOST_TIMES:
        raise Refused(f"Attack from 1 to {_MOST_TIMES} times, or `until dead`.")
    return times


def _named_weapon(line: Line, piece: Piece) -> str:
    if not line.has_more:
        return ""
    own = line.weapon(guns.weapons(line.view, piece))
    is_meant = WITH in line.words.peek().gap
    every = ((name_of(weapon.name), id) for id, weapon in line.view.figures.weapons.items())
    if not own and is_meant and line.words.named(every, WEAK):
        raise line.trial.refusal(Fault(Why.NO_SUCH_WEAPON), piece.id)
    return own


def _usual_weapon(line: Line, piece: Piece) -> str:
    """Its only one, or else its bolter."""
    own = guns.weapons(line.view, piece)
    if not own:
        raise line.trial.refusal(Fault(Why.NO_SUCH_WEAPON), piece.id)
    if own[1:] and not guns.fires_on_the_move(line.view, piece, own[0]):
        raise Refused(f"With which weapon? {names.piece(line.view, piece)} has {line.arms(own)}.")
    return own[0]


def _same_again(line: Line, piece: Piece) -> Aim:
    """After "again", the piece that it has just shot at, if that is still there."""
    last = line.view.position.pieces.get(piece.aim)
    return (
        [last.square] if last and line.words.goes_on and line.words.peek().text == "again" else []
    )


def _nearest(line: Line, piece: Piece, in_sight: bool = False) -> Aim:
    models = [one for one in line.enemies if one.square and not one.is_blip]
    if (among := pieces.after_nearest(line.words, line.view, models)) is None:
        return []
    if not among:
        return _nothing("enemy model on the board")
    seen = [one for one in among if in_sight and sight.sees(line.view, piece, one.square)]
    return [pieces.nearest(line.view, seen or among, [foothold(line.view, piece)]).square]


def _aimed_at(line: Line) -> Aim:
    """Empty if the next words name nothing."""
    words, view = line.words, line.view
    if not line.has_more:
        return []
    is_door = words.phrase(DOORS)
    is_times = _TIMES.fullmatch(words.peek().text) and not view.target_at(words.peek().text.upper())
    if is_door and (is_times or not (words.peek().is_square and line.has_more)):
        return [*view.position.closed, *view.position.rubble] or _nothing("closed door")
    if is_times and words.peek().text.upper() not in view.deck.floor:
        return []
    if spot := places.spot(words, view):
        return [spot.middle] if spot.name == spot.middle else spot
    word = words.peek()
    if found := pieces.candidates(words, view, line.enemies):
        squares = [enemy.square for enemy in found if enemy.square]
        if not squares:
            raise Refused(f"{pieces.some(view, found, 'and')} cannot be attacked off the board.")
        return squares
    if word.is_number and words.peek(1).text not in ("x", "time"):
        return _nothing(f"enemy with the number {word}")
    return []


def _nothing(what: str) -> list[Square]:
    raise Refused(f"There is no {what}. `/board` shows what there is.")


def _shot_square(line: Line, piece: Piece, weapon: str, aim: Aim) -> Square:
    view = line.view

    def shot(square: Square) -> Shoot:
        return Shoot(piece.id, weapon, square)

    if not isinstance(aim, Spot):
        filled = view.footprint(view.at[aim[0]]) if len(aim) == 1 and aim[0] in view.at else ()
        seen = [square for square in filled if _is_aimable(line, shot(square))]
        return seen[0] if seen and aim[0] not in seen else _only(line, piece, aim, shot)
    if view.weapon(weapon).area:
        # Any square of its section will do, since all of it is hit.
        for square in (aim.middle, *view.deck.section[aim.middle]):
            if _is_aimable(line, shot(square)) and aim.middle in shooting.blast(view, square):
                return square
    return aim.middle


def _is_aimable(line: Line, action: Shoot | Assault) -> bool:
    price = line.trial.price(action)
    return isinstance(price, int) or price.why is Why.TOO_DEAR


def _only(
    line: Line, piece: Piece, squares: list[Square], attack: Callable[[Square], Shoot | Assault]
) -> Square:
    """The one that can be attacked. With no squares, the one enemy."""
    view = line.view
    if len(squares) == 1:
        return squares[0]
    line.trial.budget(piece)
    squares = squares or [enemy.square for enemy in line.enemies if enemy.square]
    found = [square for square in squares if _is_aimable(line, attack(square))]
    if not found:
        raise Refused(
            f"{names.piece(view, piece)} has no such target where it stands. A shot needs sight, "
            "and an assault the square straight ahead. Name the target, or move first."
        )
    if found[1:]:
        targets = filter(None, (close_assault.target_of(view, piece, one) for one in found))
        choices = listed((names.target(view, target) for target in targets), "or")
        raise Refused(f"Which target: {choices}? Give its number or its square.")
    return found[0]


def _further_aims(line: Line) -> Iterator[Aim]:
    """Lightning Arc's other targets."""
    while aim := _aimed_at(line):
        yield aim
    words = line.words
    if (
        words.goes_on
        and not line.has_more
        and pieces.candidates(words.fork(), line.view, line.enemies)
    ):
        raise Refused(f"{words.peek()} could be another target, or begin an order. Put `;` first.")
