"""A finished game's review, as work for the host's reviewing process."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial

from calthbot.core.refusals import Refused
from calthbot.store.history import Action
from calthbot.table.session import Study
from ..content.library import Bundle
from ..players.review import Judged, Step, judge
from ..present.screens.review import review_pages
from ..rules.position import Phase, Position

_PARTS, _MOST_IN_A_PART = 10, 16


def study(bundle: Bundle, actions: Sequence[Action], end: Position, nodes: int) -> Study:
    """The set-up is left out."""
    start = bisect_left(actions, True, key=lambda one: one.before.position.phase is Phase.ACTION)
    if not (played := actions[start:]):
        raise Refused("That game ended before its first order, so there is nothing to review.")
    size = min(-(-len(played) // _PARTS), _MOST_IN_A_PART)
    parts = [
        partial(_judge, bundle, played[first : first + size + 1], end, size, len(played), nodes)
        for first in range(0, len(played), size)
    ]
    return Study(parts, partial(review_pages, bundle, partial(_step, played, end)))


def _judge(
    bundle: Bundle, actions: Sequence[Action], end: Position, size: int, of: int, nodes: int
) -> list[Judged]:
    """An action beyond `size` only says where the one before it led."""
    steps = [_step(actions, end, at) for at in range(min(size, len(actions)))]
    return judge(bundle, steps, of, nodes)


def _step(actions: Sequence[Action], end: Position, at: int) -> Step:
    after = actions[at + 1].before.position if at + 1 < len(actions) else end
    return Step(actions[at].before.position, actions[at].events, after)
