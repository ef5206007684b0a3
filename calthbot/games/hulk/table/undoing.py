"""What can be taken back."""

from collections.abc import Sequence

from ..rules import events as ev, sight
from ..rules.game import Game
from ..rules.mission import GENESTEALERS

_BARS: dict[type, str] = {
    ev.Converted: "a blip has been revealed",
    ev.CommandDrawn: "command points have been drawn",
}
_QUIET = (
    ev.CommandSpent,
    ev.BlipPlaced,
    ev.Mustered,
    ev.Marked,
    ev.Undone,
    ev.TurnEnded,
    ev.TurnBegan,
)
_DEEDS = (ev.Moved, ev.Turned, ev.DoorWorked, ev.Stood, ev.Morphed, ev.VolleyBegan, ev.GunChanged)


def bar(events: Sequence[ev.Event]) -> str:
    why = next((_BARS[type(event)] for event in events if type(event) in _BARS), "")
    return why and f"That cannot be undone, because {why} since. Play on from here."


def reveals_nothing(game: Game, events: Sequence[ev.Event], seat: str) -> bool:
    return all(isinstance(event, _QUIET) or _is_own_deed(game, event, seat) for event in events)


def _is_own_deed(game: Game, event: ev.Event, seat: str) -> bool:
    if not isinstance(event, _DEEDS) or event.who is None:
        return isinstance(event, ev.DoorWorked)
    if seat != GENESTEALERS or event.who.is_marine:
        return event.who.is_marine != (seat == GENESTEALERS)
    # Whether Marines answered what they saw is a clue to their command points.
    square = event.to if isinstance(event, ev.Moved) else event.who.square
    mover = game.now(event.who)
    return not sight.watchers(game, square, vacated=mover.square if mover else "")
