"""Orders worth suggesting, the likeliest first. Each is read back before it is shown."""

from collections.abc import Iterator

from calthbot.core.refusals import Refused
from ...players.ways import foothold
from ...rules import actions, blips, options, turns
from ...rules.answers import Assault, Cast, Shoot, Step, Turn
from ...rules.game import View
from ...rules.mission import GENESTEALERS
from ...rules.position import Phase, Piece
from ...rules.procedure import Question
from ...rules.squares import FACINGS
from ..screens.panel import chances, likely, places as destinations
from ..screens.panel.moves import Activation, Move
from ..wording import names
from . import places, spelling
from .line import Line
from .rehearsal import Rehearsal

_FIRST_MOVES, _NEAREST_MARINES = 5, 3
_AT_A_DOOR = 0.01
"""An attack on one is worth no more than this."""


def actors(line: Line) -> list[Piece]:
    """Who could act, beginning with one that is in mid-activation."""
    view, trial = line.view, line.trial
    if trial.decision.who:
        return [view.position.pieces[trial.decision.who.id]] if trial.is_reaction else []
    if blips.unplaced(view):
        return []
    own = (piece for piece in line.own if trial.seat_for(piece) in trial.decision.seats)
    budgets = ((piece, actions.budget(view, trial.seat_for(piece), piece)) for piece in own)
    able = [piece for piece, most in budgets if isinstance(most, int) and most]
    return sorted(able, key=lambda one: (not one.ap, one.id != view.command(one.seat).active))


def best_attack(trial: Rehearsal, piece: Piece) -> Iterator[str]:
    """At a model or an objective, from where it stands."""
    can = trial.activation(piece.id)
    for move in likely.ranked(can, can.deeds(can.stay))[:1]:
        yield from [_spelled(can, move)] * (chances.worth(can, move) > _AT_A_DOOR)


def deeds(trial: Rehearsal, piece: Piece) -> Iterator[str]:
    """Without the piece's name. Those on its panel's buttons come first."""
    view, last = trial.view, trial.legs[-1].answers[-1] if trial.legs else None
    try:
        can = trial.activation(piece.id)
    except Refused:
        return
    has_arrived = isinstance(last, Step | Turn) and last.piece == piece.id
    first = (move for move in likely.first(can) if not (has_arrived and move.way.actions))
    yield from (_spelled(can, move) for move in first)
    here = can.deeds(can.stay)
    attacks = [_spelled(can, move) for move in likely.ranked(can, here)]
    yield from attacks
    others = (move for move in here if not isinstance(move.action, Shoot | Assault | Cast))
    yield from (_spelled(can, move) for move in others)
    squares = () if has_arrived else likely.squares(can)
    moves = [f"to {one}" + " cp" * (can.squares[one].cost > can.ap) for one in squares]
    yield from moves[:_FIRST_MOVES]
    yield from (f"face {facing}" for facing in FACINGS if not piece.is_blip)
    yield from (f"{attack} until dead" for attack in attacks)
    yield from moves[_FIRST_MOVES:]
    yield from (_spelled(can, move) for move in here if isinstance(move.action, Cast))
    for place in _landmarks(view):
        yield from (f"to {place}", f"advance on {place}" if piece.is_marine else f"gather {place}")
    for marine in () if piece.is_marine else view.marines():
        yield from (f"assault {marine.number}", f"charge {marine.number}")
    yield "cp"


def _spelled(can: Activation, move: Move) -> str:
    way = move.way
    words = [f"to {way.square}"] * (way.square != can.piece.square)
    if way.actions and not can.piece.is_blip:
        words.append(way.facing if words else f"face {way.facing}")
    words += [spelling.deed(move.there, move.action)] if move.action else []
    words += [f"x{move.times}"] * (move.times > 1)
    return " ".join(words + ["cp"] * (can.cp(move) > 0 and not can.is_reaction))


def _landmarks(view: View) -> list[str]:
    return [one.name.lower() for one in reversed(places.landmarks(view))]


def whole_orders(line: Line) -> Iterator[str]:
    """Those that name no one piece, but for `end`."""
    view, trial = line.view, line.trial
    decision = trial.decision
    if decision.question is not Question.ACT:
        yield from (spelling.reply(view, decision, option) for option in decision.options)
        yield "auto"
    elif blips.unplaced(view) or trial.is_forces:
        yield from ("auto", "skip") if trial.is_forces else ("place",)
    elif GENESTEALERS in decision.seats:
        yield from _cult_groups(view)
    else:
        yield from _marine_groups(line)


def _cult_groups(view: View) -> Iterator[str]:
    ready = [piece for piece in view.pieces(GENESTEALERS) if piece.ap]
    squares = [foothold(view, piece) for piece in ready]

    def distance(marine: Piece) -> int:
        return min((likely.distance(view, one, [marine.square]) for one in squares), default=0)

    nearest = sorted(view.marines(), key=distance)[:_NEAREST_MARINES] if ready else []
    most = max((piece.ap for piece in ready), default=0)
    yield from (f"charge {marine.number}" for marine in nearest if distance(marine) <= most)
    yield from ["all shoot"] * any(piece.weapons for piece in ready)
    yield from (f"gather {marine.square}" for marine in nearest[:1])


def _marine_groups(line: Line) -> Iterator[str]:
    view = line.view
    for squad in view.mission.squads:
        ready = [piece for piece in line.own if piece.squad == squad.id and piece.ap]
        if ready and squad.seat in line.trial.decision.seats:
            who = squad.name.lower() if view.mission.squads[1:] else "all"
            for name in list(destinations.for_marines(view, ready).values())[:1]:
                yield f"{who} advance on {name.lower()}"
    yield "all overwatch"


def endings(line: Line) -> Iterator[str]:
    awaited, mission = line.trial.desk.awaited, line.view.mission
    yield "end all" if awaited[1:] else "end"
    yield from (f"{names.seat(mission, seat).lower()} end" for seat in awaited if awaited[1:])


def rarer_orders(line: Line) -> Iterator[str]:
    """Every placing, force, sheet and redraw, and a group's order for every place."""
    view, trial = line.view, line.trial
    if trial.decision.question is not Question.ACT:
        return
    if view.position.phase is Phase.DEPLOY:
        for blip in blips.unplaced(view):
            rooms = (room.name.lower() for room in view.mission.map.rooms if room.name)
            yield from (f"place {blip.number} in {room}" for room in rooms)
    for seat in trial.desk.awaited:
        answers = options.orders(view, seat)
        legal = (one for one in answers if not turns.fault(view, trial.decision, seat, one))
        yield from (spelling.order(view, seat, answer) for answer in legal)
    if blips.unplaced(view) or trial.is_forces:
        return
    if GENESTEALERS in trial.decision.seats:
        yield from (f"charge {marine.number}" for marine in view.marines())
        yield from (f"gather {place}" for place in _landmarks(view))
        return
    squads = (one.name.lower() for one in view.mission.squads if one.seat in trial.desk.awaited)
    for who in ("all", *(squads if view.mission.squads[1:] else ())):
        yield from (f"{who} advance on {place}" for place in _landmarks(view))
        yield from (f"{who} overwatch", f"{who} guard")
