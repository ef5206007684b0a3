"""An answer as it would be typed."""

from ...rules import guns
from ...rules.answers import (
    Action,
    Answer,
    Assault,
    Cast,
    ClearJam,
    Door,
    Morph,
    Muster,
    Pick,
    Place,
    Redraw,
    Shoot,
    Step,
    Turn,
    Volley,
    Wield,
    Yes,
)
from ...rules.dice import SUMMONS
from ...rules.game import View
from ...rules.position import Phase, Piece
from ...rules.procedure import Decision, Question
from ...rules.squares import Square
from ..wording import names


def subject(view: View, piece: Piece) -> str:
    """Control can move either side's models, so a number alone would not do."""
    return f"control {piece.square}" if view.position.phase is Phase.FORCES else str(piece.number)


def deed(view: View, action: Action) -> str:
    piece = view.position.pieces[action.piece]
    match action:
        case Step(to=to, facing=facing):
            return f"step {to}" + f" {facing}" * (facing is not piece.facing and not piece.is_blip)
        case Turn(facing=facing):
            return f"face {facing}"
        case Door(square=square):
            return f"{'open' if square in view.position.closed else 'close'} {square}"
        case Shoot(weapon=weapon, target=target, also=also):
            targets = " ".join(_target(view, square) for square in (target, *also))
            has_one = len(guns.weapons(view, piece)) == 1
            return f"shoot {targets}" + f" with {_weapon(view, weapon)}" * (not has_one)
        case Assault(target=target):
            return f"assault {_target(view, target)}"
        case Morph(weapon=weapon):
            return f"morph {_weapon(view, weapon)}"
        case Volley(weapons=weapons):
            return "volley " + ", ".join(_weapon(view, id) for id in weapons)
        case Cast(power=power, target=target):
            return "summon" if power == SUMMONS else f"{power} {target}"
        case ClearJam():
            return "clear jam"
    return type(action).__name__.lower()


def order(view: View, seat: str, answer: Answer) -> str:
    """Any answer in a turn. A squad is named if there are several."""
    if isinstance(answer, Action):
        return f"{subject(view, view.position.pieces[answer.piece])} {deed(view, answer)}"
    squad = f"{names.seat(view.mission, seat).lower()} " if _is_one_of_many(view, seat) else ""
    match answer:
        case Place(piece=piece, at=at):
            return f"place {piece[1:]} at {'entry ' * bool(view.entry(at))}{at}"
        case Wield(force=force, square=square, piece=piece):
            return " ".join(filter(None, (force, piece[1:], square)))
        case Muster(squad=id, sheet=sheet):
            name = next(one.name for one in view.mission.squads if one.id == id)
            return f"{name} sheet {view.mission.sheets[sheet].name}".lower()
        case Redraw():
            return f"{squad}redraw"
    return "skip" if view.position.phase is Phase.FORCES else f"{squad}end"


def reply(view: View, decision: Decision, answer: Answer) -> str:
    """One of a question's own options."""
    if not isinstance(answer, Pick):
        refusal = "pass" if decision.question is Question.REACT else "no"
        return "yes" if isinstance(answer, Yes) else refusal
    if decision.question is Question.ARM:
        return _weapon(view, answer.id)
    return answer.id[1:] if decision.question is Question.LOOK_OUT else str(answer.id)


def _is_one_of_many(view: View, seat: str) -> bool:
    return seat in view.mission.marine_seats and len(view.mission.marine_seats) > 1


def _weapon(view: View, id: str) -> str:
    return names.weapon(view, id).lower()


def _target(view: View, square: Square) -> str:
    piece = view.at.get(square)
    return str(piece.number) if piece and piece.square == square else square
