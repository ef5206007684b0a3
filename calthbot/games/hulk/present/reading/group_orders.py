"""Orders to several pieces, which are worked out as the dice fall."""

from collections.abc import Sequence

from calthbot.core.refusals import Refused
from ...players.errands import Errand
from ...players.groups import Advance, Charge, Fusillade, Gather
from ...players.ways import foothold
from ...rules import blips
from ...rules.mission import GENESTEALERS
from ...rules.position import Piece
from ...rules.refusals import Fault, Why
from ...rules.squares import Square
from ..screens.panel import brood, charges
from ..screens.panel.sitting import first_script
from ..wording import names
from . import pieces, places
from .line import Line
from .vocabulary import ENEMY, VERBS, Verb

_BUSY = "ends wherever its group's order takes it. Give it another order once that is played."
_OUT_OF_REACH = "None of them can reach {who} and assault in this turn. `gather` nearer first."
_NO_NEARER = "None of them can get any nearer to there unseen. Move one by itself, or `end`."
_TOWARDS = ("to", "toward", "around", "round")


def charge(line: Line, group: Sequence[Piece]) -> None:
    """An empty group is all that can."""
    _require_cult(line, "charge", "assault 7")
    target = _charged(line, group)
    idle = _OUT_OF_REACH.format(who=names.piece(line.view, target))
    _send(line, GENESTEALERS, Charge(target.id, _ids(group)), group, idle)


def _charged(line: Line, group: Sequence[Piece]) -> Piece:
    view, words = line.view, line.words
    among = pieces.after_nearest(words, view, line.enemies)
    if among is None and words.goes_on and (named := pieces.one(words, view, line.enemies)):
        return named
    _require_turn(line)
    reached = [one for one in among or line.enemies if charges.at(view, one, group)]
    if not reached:
        whom = "Charge whom? " * (among is None)
        raise Refused(whom + _OUT_OF_REACH.format(who="a Marine"))
    if among is None:
        raise Refused(f"Charge whom? Choose {pieces.some(view, reached)}.")
    return pieces.nearest(
        view, reached, [foothold(view, one) for one in group or brood.ready(view)]
    )


def gather(line: Line, group: Sequence[Piece]) -> None:
    _require_cult(line, "gather", "advance F4")
    words = line.words
    words.take(_TOWARDS)
    is_general = words.peek().text in ("marine", ENEMY) and not words.peek(1).is_number
    if words.goes_on and not is_general:
        _send(line, GENESTEALERS, Gather(_place(line, "gather"), _ids(group)), group, _NO_NEARER)
        return
    words.take(("marine", ENEMY))
    _require_turn(line)
    errands = brood.closing_in(line.view, group)
    if not errands or (_is_known(line) and not first_script(line.view, GENESTEALERS, *errands)):
        line.trial.require_free(GENESTEALERS)
        raise Refused(_NO_NEARER)
    for errand in errands:
        going = [piece for piece in line.own if piece.id in errand.pieces]
        line.trial.send(GENESTEALERS, errand, going, _BUSY)


def fusillade(line: Line, group: Sequence[Piece]) -> None:
    _require_cult(line, "fusillade", "shoot 7")
    idle = "None of them has a gun or a power that bears on a Marine. Move them first."
    _send(line, GENESTEALERS, Fusillade(_ids(group)), group, idle)


def advance(line: Line, group: Sequence[Piece]) -> None:
    if GENESTEALERS in line.trial.desk.seats:
        raise Refused("Your pieces go together by `gather F4`, which keeps them out of sight.")
    if not group:
        raise Refused("Nobody there is left to advance. `end` ends the turn.")
    square = _place(line, "advance")
    if line.words.goes_on and line.next_verb is Verb.OVERWATCH:
        line.words.phrase(VERBS)
    for seat in dict.fromkeys(piece.seat for piece in group):
        own = [piece for piece in group if piece.seat == seat]
        idle = f"None of {pieces.some(line.view, own, 'and')} has the AP to advance or cover."
        _send(line, seat, Advance(square, _ids(own)), own, idle)


def _ids(group: Sequence[Piece]) -> tuple[str, ...]:
    return tuple(piece.id for piece in group)


def _require_cult(line: Line, verb: str, instead: str) -> None:
    if GENESTEALERS not in line.trial.desk.seats:
        raise Refused(f"`{verb}` is for the enemy's side. A Marine can `{instead}`.")


def _place(line: Line, verb: str) -> Square:
    line.words.take(_TOWARDS)
    if not line.words.goes_on or not (place := places.spot_or_piece(line.words, line.view)):
        raise Refused(f"Where? Name a square, a room or an objective, as in `{verb} F4`.")
    return place.middle


def _require_turn(line: Line) -> None:
    trial = line.trial
    if trial.is_forces or blips.unplaced(line.view):
        raise trial.refusal(Fault(Why.OTHER_FORCE if trial.is_forces else Why.PLACE_FIRST))


def _is_known(line: Line) -> bool:
    """Whether anyone can carry an order out is known only if no dice come before it."""
    return line.trial.is_foreseeable and not line.trial.is_reaction


def _send(line: Line, seat: str, errand: Errand, group: Sequence[Piece], idle: str) -> None:
    trial = line.trial
    _require_turn(line)
    if _is_known(line) and not errand.parts(line.view, seat):
        trial.require_free(seat)
        raise Refused(idle)
    trial.send(seat, errand, group, _BUSY)
