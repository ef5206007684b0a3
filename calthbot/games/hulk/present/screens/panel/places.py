"""The places that a group can be sent to, each as a square and its name."""

from collections.abc import Sequence

from ....players import goals
from ....rules.game import View
from ....rules.position import Piece
from ....rules.squares import Square, span
from ...wording import names
from . import likely


def for_marines(view: View, marines: Sequence[Piece]) -> dict[Square, str]:
    """The squad's likeliest objective, the others, and then ladders and rooms, nearest first."""
    if not marines:
        return {}
    squares = [marine.square for marine in marines]

    def nearest_first(places: dict[Square, str]) -> dict[Square, str]:
        return dict(sorted(places.items(), key=lambda one: likely.distance(view, one[0], squares)))

    work = _objectives(view)
    ladders = {square: f"the ladder at {square}" for square in view.deck.ladders}
    rest = {s: name for s, name in (ladders | _rooms(view)).items() if s not in work}
    task = goals.share_out(view).get(marines[0].squad)
    first = {task.square: names.objective(view, task.id)} if task else {}
    return first | nearest_first(work) | nearest_first(rest)


def for_brood(view: View) -> dict[Square, str]:
    """Each squad's foremost Marine, and then objectives and rooms."""
    work = _objectives(view)
    return fronts(view) | work | {s: name for s, name in _rooms(view).items() if s not in work}


def fronts(view: View) -> dict[Square, str]:
    """Each squad's foremost Marine."""
    aims, foremost = list(_objectives(view)), dict[str, Piece]()
    for marine in sorted(view.marines(), key=lambda one: likely.distance(view, one.square, aims)):
        foremost.setdefault(marine.squad, marine)
    return {marine.square: names.piece(view, marine) for marine in foremost.values()}


def _objectives(view: View) -> dict[Square, str]:
    return {one.square: names.objective(view, one.id) for one in goals.unmet(view)}


def _rooms(view: View) -> dict[Square, str]:
    """Each by the square in its middle."""
    return {_middle(room.squares): room.name for room in view.mission.map.rooms if room.name}


def _middle(squares: Sequence[Square]) -> Square:
    return min(squares, key=lambda square: sum(span(square, other) for other in squares))
