"""A run of events, short enough for a post or the top of a panel."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from calthbot.core.words import count, listed
from calthbot.present.story import Paragraph, length, shortened
from ...rules.events import CommandShown, Event, Slain, TurnBegan
from ...rules.game import View
from ...rules.mission import GENESTEALERS, MARINES
from ...rules.position import BLIP
from . import endings
from .narration import Line, lines

_A_CROWD, _NEWS_LIMIT = 3, 280


def news(view: View, events: Sequence[Event]) -> str:
    """For the top of a panel, which tells the turn and the CP itself, and must fit a phone."""
    deeds = [event for event in events if not isinstance(event, TurnBegan | CommandShown)]
    return story(view, deeds, _NEWS_LIMIT)


def in_full(view: View, events: Sequence[Event]) -> str:
    return "\n".join(paragraph.full for paragraph in _paragraphs(lines(view, events)))


def story(view: View, events: Sequence[Event], limit: int) -> str:
    """If some of it has to go, the losses are still all counted."""
    if length(whole := in_full(view, events)) <= limit:
        return whole
    paragraphs = list(_paragraphs(lines(view, events)))
    dead = (event.who for event in events if isinstance(event, Slain))
    slain = Counter(MARINES if who.is_marine else GENESTEALERS for who in dead)
    tally = f"**Lost here:** {endings.losses(view, slain)}\n" if slain.total() > 1 else ""
    return tally + shortened(paragraphs, limit - length(tally))


def _paragraphs(told: list[Line]) -> Iterator[Paragraph]:
    """The board shows where a swarm went, so its quiet moves are only counted."""
    for is_quiet, run in groupby(told, _is_quiet):
        group = list(run)
        if is_quiet and len(group) >= _A_CROWD:
            movers = {line.actor.id: line.actor.kind for line in group if line.actor}
            kinds = Counter("blip" if kind == BLIP else "model" for kind in movers.values())
            yield Paragraph(
                f"👣 {listed(count(n, kind) for kind, n in kinds.items())} on the move.", ""
            )
        else:
            for one in group:
                brief = one.text(dice=False) * one.matters
                yield Paragraph(one.text(), brief, is_grave=one.is_grave)


def _is_quiet(line: Line) -> bool:
    return bool(line.actor and not line.actor.is_marine and not line.matters and not line.parts)
