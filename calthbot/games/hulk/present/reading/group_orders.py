"""Orders to several pieces, which are worked out as the dice fall."""

from collections.abc import Sequence

from calthbot.core.refusals import Refused
from ...players.errands import Errand
from ...players.groups import Advance, Charge, Fusillade, Gather
from ...rules import blips
from ...rules.mission import GENESTEALERS
from ...rules.position import Piece
from ...rules.refusals import Fault, Why
from ...rules.squares import Square
from ..wording import names
from . import pieces, places
from .line import Line
from .vocabulary import VERBS, Verb

_BUSY = "ends wherever its group's order takes it. Give it another order once that is played."


def charge(line: Line, group: Sequence[Piece]) -> None:
    """An empty group is all that can."""
    _require_cult(line, "charge", "assault 7")
    target = pieces.one(line.words, line.view, line.enemies) if line.words.goes_on else None
    if target is None:
        raise Refused(f"Charge whom? Choose {pieces.some(line.view, line.enemies)}.")
    who = names.piece(line.view, target)
    idle = f"None of them can reach {who} and assault in this turn. `gather` nearer first."
    _send(line, GENESTEALERS, Charge(target.id, _ids(group)), group, idle)


def gather(line: Line, group: Sequence[Piece]) -> None:
    _require_cult(line, "gather", "advance F4")
    errand = Gather(_place(line, "gather"), _ids(group))
    idle = "None of them can get any nearer to there unseen. Move one by itself, or `end`."
    _send(line, GENESTEALERS, errand, group, idle)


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
    line.words.take(("to", "toward", "around", "round"))
    if not line.words.goes_on or not (spot := places.spot_or_piece(line.words, line.view)):
        raise Refused(f"Where? Name a square, a room or an objective, as in `{verb} F4`.")
    return spot.middle


def _send(line: Line, seat: str, errand: Errand, group: Sequence[Piece], idle: str) -> None:
    """Whether anyone can carry it out is known only if no dice come before it."""
    trial = line.trial
    if trial.is_forces or blips.unplaced(line.view):
        raise trial.refusal(Fault(Why.OTHER_FORCE if trial.is_forces else Why.PLACE_FIRST))
    if trial.is_foreseeable and not trial.is_reaction and not errand.parts(line.view, seat):
        trial.require_free(seat)
        raise Refused(idle)
    trial.send(seat, errand, group, _BUSY)
