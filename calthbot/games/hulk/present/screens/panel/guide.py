"""A guided mission's tips. Each is about a button that is on the same screen."""

from collections.abc import Sequence

from ....players import goals
from ....rules import command, sight
from ....rules.answers import ClearJam, Convert, Door, Guard, Leave, Overwatch, Shoot, Use
from ....rules.game import View
from ....rules.mission import GENESTEALERS, Aim
from ....rules.position import Piece, Stand
from ...wording import names
from . import labels, likely
from .moves import Activation, Move

_BOLTER = "storm-bolter"
_NEAR_BLIP, _POOR_DRAW = 7, 2

_FIRST_MOVE = "Your goal is {goal}. A green button is a whole move, paid in action points (AP)."
_GOAL = "Your goal is {goal}. Keep moving: a command point (CP) is one more AP for any Marine."
_BESIDE = "He must face {name} from the next square, and work it for {ap} AP or CP."
_EXPOSED = "⚠ marks where he could be assaulted next turn. From his side or rear he cannot kill."
_FINISH = "He can get it done now: the first button."
_TOO_LATE = "Nobody can get to {name} in time now. Try some shooting, and then a **Rematch**."
_JAM = "His gun jammed on a double. It cannot fire until it is cleared, for 1 AP or CP."
_FREE_SHOT = "Each step or turn gives a free shot. Take it before you do anything else."
_SHOOT = "A bolter kills on any 6, or 5+ if he keeps firing at one target. He stops when it falls."
_GUARD = "A Genestealer assaults with three dice to his one. On guard he may re-roll his."
_OVERWATCH = (
    "On overwatch he fires free at each step that an enemy takes in his arc, the lit squares."
)
_COMMAND = "A command point (CP) is one more AP for any Marine. You draw 1 to 6 each turn."
_REDRAW = "That is a poor draw of command points. Before anyone acts, you may **Redraw CP** once."
_SPENT = "He has nothing left to spend. Choose another by his number, or **End turn**."
_DOOR = "A door costs 1 AP and blocks sight. Name a square beyond it, and he opens it on the way."
_BLIP = "A green blip hides Genestealers. It turns into them as soon as a Marine sees it."
_ONE_BY_ONE = "Marines act one at a time, and cannot pass each other. A number chooses another."
_SQUARES = "To go somewhere else, tap that square's name. You then choose which way he faces."
_ADVANCE = "**Advance** plays the turn for all who have AP. A number chooses one Marine."
_END = "Overwatch lasts through the enemy's turn. **End turn** now."
_END_OR_SPEND = "**End turn** now: the CP that you keep clear jams. Or tap a number to spend them."

_ARRIVE = "Only you see what a blip holds. A Marine within six squares of its entry makes it wait."
_RUSH_JAM = "A jammed gun cannot fire until CP clear it. This is the moment to **Charge**."
_CHARGE = (
    "**Charge** sends all who can reach him, in turn. You roll three dice to his one, and from "
    "the side or rear he cannot kill you."
)
_GAUNTLET = (
    "A Marine on overwatch fires at each step that he sees. **Gather** waits out of his sight, "
    "until several can rush him."
)
_DELAY = "You win if time runs out. **Gather** moves everyone up unseen, 6 AP each."
_BROOD_END = "All are in place. **End turn**, and the Marines lose their overwatch."
_OWN_BLIP = "A blip moves 6 squares any way, but never into sight."
_CONVERT = f"{_OWN_BLIP} **Convert** it before it moves, and its models can act at once."
_OWN_MODEL = "A Genestealer has 6 AP and turns as it steps. ☠ is its chance to be shot on the way."


def for_piece(activation: Activation, moves: Sequence[Move]) -> str:
    """`moves` are those on its screen."""
    view, piece = activation.view, activation.piece
    if not view.mission.guided:
        return ""
    if piece.is_marine:
        return _shown(view, _marine(activation, moves))
    if any(isinstance(move.action, Convert) for move in moves):
        return _shown(view, _CONVERT)
    return _shown(view, _OWN_BLIP if piece.is_blip else _OWN_MODEL)


def for_squad(view: View, seat: str, can_advance: bool) -> str:
    if can_advance:
        return _shown(view, _ADVANCE)
    return _shown(view, _END_OR_SPEND if view.command_left(seat) else _END)


def for_arrival(view: View) -> str:
    return _shown(view, _ARRIVE)


def for_brood(view: View, targets: Sequence[Piece], can_gather: bool) -> str:
    """`targets` are those that it has a button to charge."""
    if targets:
        return _shown(view, _RUSH_JAM if any(one.jammed for one in targets) else _CHARGE)
    is_watched = any(marine.stand is Stand.OVERWATCH for marine in view.marines())
    return _shown(view, (_GAUNTLET if is_watched else _DELAY) if can_gather else _BROOD_END)


def for_reaction(view: View, marines: list[Piece]) -> str:
    return _shown(view, _JAM if any(marine.jammed for marine in marines) else "")


def _shown(view: View, tip: str) -> str:
    return f"💡 {tip}" if tip and view.mission.guided else ""


def _marine(activation: Activation, moves: Sequence[Move]) -> str:
    view, marine = activation.view, activation.piece
    if not moves:
        if _is_at_console(activation, marine.square):
            return _beside(view)
        return _SQUARES if activation.squares else _COMMAND if activation.budget else _SPENT
    task, move = goals.unmet(view)[0], moves[0]
    name, action = names.objective(view, task.id), move.action
    goal = f"{name} at {task.square}, by turn {view.last_turn}"
    blips = [one.square for one in view.pieces(GENESTEALERS) if one.is_blip and one.square]
    is_first, is_fresh = view.position.turn == 1, view.command(marine.seat).fresh
    is_bolter = isinstance(action, Shoot) and action.weapon == _BOLTER
    is_last = not any(one.ap and not one.acted and one != marine for one in view.marines())
    tips = {
        _FIRST_MOVE.format(goal=goal): is_first and is_fresh,
        _FINISH: isinstance(action, Use | Leave),
        _REDRAW: view.command(marine.seat).drawn <= _POOR_DRAW
        and not command.redraw_fault(view, marine.seat),
        _JAM: isinstance(action, ClearJam),
        _FREE_SHOT: is_bolter and not move.cost,
        _SHOOT: is_bolter,
        _TOO_LATE.format(name=name): task.aim is Aim.CONSOLE and _is_too_far(view, task.square),
        _beside(view): _is_at_console(activation, move.way.square),
        _GUARD: isinstance(action, Guard),
        _COMMAND: activation.cp(move) and is_first,
        _BLIP: is_fresh and likely.distance(view, marine.square, blips) <= _NEAR_BLIP,
        _EXPOSED: not is_last and any("⚠" in labels.risk(activation, one) for one in moves),
        _OVERWATCH: isinstance(action, Overwatch) and _has_a_view(activation, move),
        _DOOR: any(isinstance(one, Door) for one in move.way.actions),
        _ONE_BY_ONE: is_first and not is_last,
        _SQUARES: is_last and activation.squares,
    }
    return next((tip for tip, applies in tips.items() if applies), _GOAL.format(goal=goal))


def _is_at_console(activation: Activation, square: str) -> bool:
    task = goals.unmet(activation.view)[0]
    return task.aim is Aim.CONSOLE and likely.distance(activation.view, square, [task.square]) <= 1


def _beside(view: View) -> str:
    name = names.objective(view, goals.unmet(view)[0].id)
    return _BESIDE.format(name=name, ap=view.figures.mission.array_ap)


def _has_a_view(activation: Activation, move: Move) -> bool:
    """He is not just looking at a comrade's back."""
    return len(sight.seen_by(move.there, activation.arrived(move.way))) > 1


def _is_too_far(view: View, square: str) -> bool:
    """Even with the most CP in each turn to come, and nothing in the way."""
    turns = view.last_turn - view.position.turn

    def points(marine: Piece) -> int:
        later = turns * (view.moves(marine).ap + view.rules.most_cp)
        return marine.ap + view.command_left(marine.seat) + later

    return all(likely.distance(view, one.square, [square]) > points(one) for one in view.marines())
