"""A run of events as numbered actions. The text and the board both take their numbers from here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from calthbot.present.story import Paragraph, shortened
from ...rules import events as ev
from ...rules.deck import Window
from ...rules.game import View
from ...rules.scenario import Trigger
from ...rules.strike import Strike
from ...rules.terms import Side
from .names import CREST
from .narration import headline, narrate

_SILENT = (ev.StandingOrder, ev.Exposed, ev.Equipped, ev.Drew)
_BETWEEN_ACTIONS = (ev.RoundBegan, ev.Ended, ev.TakenBack, ev.TimedOut, ev.Adjusted, ev.Divided)
_DETAIL = (
    ev.Rerolled,
    ev.CriticalTriggered,
    ev.Defended,
    ev.LastStand,
    ev.Damaged,
    ev.Beaten,
    ev.PointsChanged,
    ev.InitiativeTaken,
)


@dataclass(slots=True)
class Passage:
    """An action with its cards and all that came of it, a run of Holds, or what lies between."""

    events: list[ev.Event]
    is_action: bool
    number: int = 0
    """Only where there are several actions."""


def passages(view: View, events: Iterable[ev.Event]) -> list[Passage]:
    found: list[Passage] = []
    for event in events:
        if isinstance(event, _SILENT):
            continue
        begins = _begins_an_action(view, event)
        if not found or isinstance(event, _BETWEEN_ACTIONS):
            found.append(Passage([], begins))
        elif begins and not _goes_on(view, found[-1], event):
            found.append(Passage([], True))
        found[-1].events.append(event)
    actions = [one for one in found if one.is_action]
    for number, one in enumerate(actions if actions[1:] else (), 1):
        one.number = number
    return found


def story(view: View, events: Sequence[ev.Event], limit: int) -> str:
    return shortened(
        [*(paragraph(view, p) for p in passages(view, events)), *notes(view, events)], limit
    )


def notes(view: View, events: Sequence[ev.Event]) -> list[Paragraph]:
    """What standing orders and plans did."""
    orders = [event for event in events if isinstance(event, ev.StandingOrder)]
    return [Paragraph(line, "") for line in narrate(view, orders)]


def paragraph(view: View, passage: Passage) -> Paragraph:
    holds = [event for event in passage.events if isinstance(event, ev.Held)]
    first = [_holds(holds)] if holds[1:] else []
    rest = passage.events[len(holds) :] if first else passage.events
    full = "\n".join([*first, *narrate(view, rest)])
    if isinstance(passage.events[0], ev.Ended):
        return Paragraph(full, full)
    joint = " · " if passage.is_action else "\n"
    return Paragraph(full, joint.join([*first, *_briefly(view, rest)]), passage.number)


def _begins_an_action(view: View, event: ev.Event) -> bool:
    match event:
        case ev.Moved():
            return event.gait not in (ev.Gait.RETREAT, ev.Gait.FOLLOW_UP)
        case ev.Attacked():
            return event.strike in (Strike.SHOT, Strike.MELEE)
        case ev.RuleUsed():
            return any(
                r.name == event.rule and r.when is Trigger.SPECIAL for r in view.scenario.rules
            )
        case ev.CardPlayed():
            when = view.content.cards[event.card].when
            return not (when is Window.CASUALTY or when.is_between_rounds)
    return isinstance(event, ev.Held | ev.Declined)


def _goes_on(view: View, passage: Passage, event: ev.Event) -> bool:
    """Whether an event that could begin an action belongs to the one before."""
    last = next((e for e in reversed(passage.events) if not isinstance(e, ev.PointsChanged)), None)
    if isinstance(last, ev.CardPlayed) and _begins_an_action(view, last):
        answers_a_move = view.content.cards[last.card].when is Window.ENEMY_MOVED
        return not answers_a_move or (isinstance(event, ev.Attacked) and event.side is last.side)
    if isinstance(last, ev.Moved) and last.gait is ev.Gait.CONSOLIDATE:
        is_alike = isinstance(event, ev.Moved) and event.gait is last.gait
        return is_alike and isinstance(event, ev.Moved) and event.path[0] == last.path[0]
    if isinstance(last, ev.Held):
        return isinstance(event, ev.Held) and isinstance(passage.events[0], ev.Held)
    if isinstance(last, ev.RuleUsed):
        # A special action may take several rolls, each only if the one before worked.
        return isinstance(event, ev.RuleUsed) and event.rule == last.rule and last.worked
    return isinstance(last, ev.Moved) and last.gait is ev.Gait.CHARGE


def _holds(holds: Sequence[ev.Held]) -> str:
    def named(side: Side) -> str:
        hexes = Counter(hold.hex for hold in holds if hold.side is side)
        return ", ".join(f"**{hex}**" + f" ×{n}" * (n > 1) for hex, n in hexes.items())

    sides = dict.fromkeys(hold.side for hold in holds)
    return " ".join(f"{CREST[side]} Holds: {named(side)}." for side in sides)


def _briefly(view: View, events: Sequence[ev.Event]) -> Iterator[str]:
    """Who did what, and what it cost."""
    for line in narrate(view, [event for event in events if not _is_detail(event)]):
        if "Attack Roll" not in line:
            yield headline(line)
    lost = Counter(e.model.side for e in events if isinstance(e, ev.Casualty))
    if lost:
        yield "☠️ " + " ".join(f"{CREST[side]}{number}" for side, number in lost.items())
    if any(isinstance(event, ev.Damaged) for event in events):
        yield "🔧"


def _is_detail(event: ev.Event) -> bool:
    match event:
        case ev.Attacked():
            return event.strike is Strike.STRIKE_BACK
        case ev.RuleUsed(side=None):
            return bool(event.faces)
    return isinstance(event, (*_DETAIL, ev.Casualty))
