"""The marks that events leave on the board. The more that happened, the less of each is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from render.squares import scene as art
from render.squares.scene import TrailKind
from ...rules import events as happened
from ...rules.events import Event
from ...rules.game import View
from ...rules.position import Ref
from ...rules.squares import Square
from .ship import all_xy, xy

_MOST_WHOLE_PATHS = 5
_TAIL = 2
"""With more paths than that, each shows only this many of its last steps."""
_MOST_WITH_MISSES = 4
"""With more attacks than this, only those that told are shown."""
_DEEDS = (happened.Moved, happened.Fired, happened.Fought, happened.Struck)
_RESULTS = (happened.Slain, happened.Broken, happened.Progressed)


@dataclass(frozen=True, slots=True)
class _Attack:
    by: Ref
    target: Square
    is_shot: bool
    told: bool = False


def trails(view: View, events: Sequence[Event]) -> tuple[art.Trail, ...]:
    """Of the last side to act."""
    latest = _last_turn(events)
    return (*_paths(view, latest), *_blows(_attacks(latest)))


def deaths(events: Sequence[Event]) -> tuple[art.Death, ...]:
    slain = (event.who for event in events if isinstance(event, happened.Slain))
    return tuple(art.Death(xy(who.square), _is_cult(who.id)) for who in slain if who.square)


def _is_cult(id: str) -> bool:
    return id.startswith("g")


def _last_turn(events: Sequence[Event]) -> Sequence[Event]:
    last = max((n for n, event in enumerate(events) if isinstance(event, _DEEDS)), default=0)
    starts = (n for n in range(last) if isinstance(events[n], happened.TurnBegan))
    return events[max(starts, default=0) :]


def _paths(view: View, events: Sequence[Event]) -> list[art.Trail]:
    """A teleport has no path, and among many paths the fallen have none."""
    paths: dict[str, list[Square]] = {}
    for move in events:
        if isinstance(move, happened.Moved):
            path = paths.get(move.who.id, [])
            if path[-1:] != [move.who.square]:
                path = [move.who.square] if move.who.square else []
            paths[move.who.id] = [move.to] if move.teleported else [*path, move.to]
    if len(paths) > _MOST_WHOLE_PATHS:
        paths = {id: path[-_TAIL - 1 :] for id, path in paths.items() if id in view.position.pieces}
    return [art.Trail(all_xy(path), cult=_is_cult(id)) for id, path in paths.items() if path[1:]]


def _attacks(events: Sequence[Event]) -> list[_Attack]:
    attacks: list[_Attack] = []
    is_open = False
    for event in events:
        if isinstance(event, happened.Fired):
            attacks.append(_Attack(event.who, event.target, is_shot=True))
        elif isinstance(event, happened.Fought):
            attacks.append(_Attack(event.attacker, event.defender.square, is_shot=False))
        elif isinstance(event, happened.Struck):
            attacks.append(_Attack(event.who, event.target.square, is_shot=False))
        elif isinstance(event, _RESULTS) and is_open:
            attacks[-1] = replace(attacks[-1], told=True)
        if isinstance(event, _DEEDS):
            is_open = not isinstance(event, happened.Moved)
    return attacks


def _blows(attacks: list[_Attack]) -> list[art.Trail]:
    """One for each attacker: its last that told, or else its last."""
    best = {one.by.id: one for one in sorted(attacks, key=lambda one: one.told)}
    shown = [one for one in best.values() if one.told or len(best) <= _MOST_WITH_MISSES]
    return [
        art.Trail(all_xy((one.by.square, one.target)), _kind(one), _is_cult(one.by.id))
        for one in shown
    ]


def _kind(attack: _Attack) -> TrailKind:
    if not attack.is_shot:
        return TrailKind.ASSAULT
    return TrailKind.HIT if attack.told else TrailKind.MISS
