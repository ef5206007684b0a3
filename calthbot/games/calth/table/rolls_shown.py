"""Matching the rolls that a game showed to its dice log."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from calthbot.dice.faces import DIE, Faces
from calthbot.dice.stream import Result
from calthbot.table.ruleset import Unverified
from ..present.wording.narration import first_roll
from ..rules import events as ev
from ..rules.answers import Fix
from ..rules.position import Ending
from ..rules.procedure import Question

_MOST_UNSHOWN = 20
_CUT_SHORT = (Ending.RESIGNED, Ending.TIME, Ending.AGREED, Ending.CLOSED)


def match(export: Any, events: Sequence[ev.Event], log: Sequence[Result]) -> int | None:
    position = export["position"]
    adjusted = any(isinstance(e, ev.Adjusted) and e.edit.fix is Fix.DICE for e in events)
    cut_short = (position.get("outcome") or {}).get("ending") in _CUT_SHORT
    return None if position["real_dice"] or adjusted else _match(events, log, cut_short)


def _match(events: Sequence[ev.Event], log: Sequence[Result], cut_short: bool) -> int:
    """Each roll is the next results in the log, but for those that card draws took.

    A game that was `cut_short` may have ended between a roll and the event that shows it.
    """
    thrown = [DIE[result.value] if result.sides == len(DIE) else None for result in log]
    places, rolls = {0}, 0
    for number, faces, draws in _rolls(events):
        starts = {place + skipped for place in places for skipped in range(draws + 1)}
        size, wanted = len(faces), Counter(faces)
        places = {at + size for at in starts if Counter(thrown[at : at + size]) == wanted}
        if not places:
            raise Unverified(f"Event {number} shows dice that are not the next ones in the log.")
        rolls += bool(faces)
    if len(log) - max(places) > _MOST_UNSHOWN * (cut_short and rolls > 0):
        raise Unverified(f"Results from {max(places)} on are in the log, but no event shows them.")
    return rolls


def _rolls(events: Sequence[ev.Event]) -> Iterator[tuple[int, Faces, int]]:
    """Each roll in the order thrown, and how many other results may have come before it."""
    draws, again = 0, None
    for number, event in enumerate(events):
        shown: list[Faces] = []
        match event:
            case ev.Drew() | ev.Discarded():
                draws += 1
            case ev.TakenBack():
                # It may have come between a Defence roll and the question about its re-roll.
                draws, again = draws + _MOST_UNSHOWN, None
            case ev.Rerolled(question=Question.DEFENCE_REROLL | Question.LAST_STAND_REROLL):
                again = event
            case (
                ev.Attacked(faces=faces)
                | ev.RuleUsed(faces=faces)
                | ev.SaveTried(faces=faces)
                | ev.CriticalTriggered(added=faces)
                | ev.Rerolled(new=faces)
            ):
                shown = [faces]
            case ev.InitiativeTaken():
                shown = [faces for attempt in event.rolls for faces in attempt]
            case ev.Defended() | ev.LastStand():
                final = event.faces if isinstance(event, ev.Defended) else (event.face,)
                draws += isinstance(event, ev.Defended) and bool(event.location)
                shown, again = [first_roll(final, again), again.new] if again else [final], None
        for faces in filter(None, shown):
            yield number, faces, draws
            draws = 0
    yield len(events), (), draws
