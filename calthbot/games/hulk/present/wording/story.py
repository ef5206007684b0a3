"""A run of events, short enough for a post or the top of a panel."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

from calthbot.core.words import count, listed
from calthbot.present.story import Paragraph, length, shortened
from ...rules.events import CommandShown, Event, Slain, TurnBegan
from ...rules.game import View
from ...rules.mission import GENESTEALERS, MARINES
from ...rules.position import BLIP
from . import endings, squads
from .narration import Line, lines

_A_CROWD, _NEWS_LIMIT = 3, 280
_SEE_THE_LOG = "\n-# `/log` has every move and roll."


def news(view: View, events: Sequence[Event], seats: Collection[str] = ()) -> str:
    """For the top of a panel, which tells the turn and the CP itself, and must fit a phone.

    If it has to be cut, those who hold `seats` are told of their own squads.
    """
    deeds = [event for event in events if not isinstance(event, TurnBegan | CommandShown)]
    own = [seat for seat in seats if seat != GENESTEALERS]
    if own and squads.are_seated_apart(view) and length(in_full(view, deeds)) > _NEWS_LIMIT:
        return by_squad(view, deeds, _NEWS_LIMIT, {}, own)
    return story(view, deeds, _NEWS_LIMIT)


def in_full(view: View, events: Sequence[Event]) -> str:
    return "\n".join(paragraph.full for paragraph in _paragraphs(lines(view, events)))


def story(
    view: View, events: Sequence[Event], limit: int, players: Mapping[str, int] | None = None
) -> str:
    """If some of it has to go, the losses are still all counted. With `players`, a turn's first
    post says who has each squad."""
    whole, are_apart = in_full(view, events), squads.are_seated_apart(view)
    holders = (players or {}) if any(isinstance(one, TurnBegan) for one in events) else {}
    if length(whole) > limit and are_apart and len(squads.doings(view, events)) > 1:
        return by_squad(view, events, limit, holders)
    key = f"\n{squads.key(view, holders)}" if are_apart and holders and view.marines() else ""
    if length(whole + key) <= limit:
        return whole + key
    return _cut(view, events, list(_paragraphs(lines(view, events))), limit - length(key)) + key


def by_squad(
    view: View,
    events: Sequence[Event],
    limit: int,
    players: Mapping[str, int],
    seats: Collection[str] = (),
) -> str:
    paragraphs = list(squads.paragraphs(view, events, players, seats))
    told = _cut(view, events, paragraphs, limit - len(_SEE_THE_LOG))
    return told if "`/log`" in told else f"{told}{_SEE_THE_LOG}".strip()


def _cut(view: View, events: Sequence[Event], paragraphs: Sequence[Paragraph], limit: int) -> str:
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
