"""A finished game in figures: the casualties, and how the dice fell."""

from collections import defaultdict
from collections.abc import Sequence

from calthbot.core.words import clip, count, dice_count
from calthbot.dice.faces import Face, hits
from calthbot.dice.odds import chance_of
from ...rules import events as ev
from ...rules.game import View
from ...rules.terms import Side
from .names import CREST, SIDE, models_name
from .narration import SAVES


def text(view: View, events: Sequence[ev.Event]) -> str:
    if not view.position.round:
        return ""
    attack, defence = rolled(events)
    lines = []
    for side in Side:
        fallen = [model for model in view.position.fallen if model.side is side]
        who = f": {clip(models_name(view.content, fallen), 250)}" if fallen else ""
        lines.append(f"{CREST[side]} **{SIDE[side]}** lost {count(len(fallen), 'model')}{who}.")
        luck = [
            _against_odds(len(attack[side]), hits(attack[side]), Face.HIT),
            _against_odds(len(defence[side]), defence[side].count(Face.SHIELD), Face.SHIELD),
        ]
        if any(luck):
            lines.append(f"-# Luck: {' · '.join(filter(None, luck))}")
    return "\n".join(lines)


def rolled(events: Sequence[ev.Event]) -> tuple[dict[Side, list[Face]], dict[Side, list[Face]]]:
    """Every die that each side threw in attack, and in defence. A re-rolled one counts twice."""
    attack: dict[Side, list[Face]] = defaultdict(list)
    defence: dict[Side, list[Face]] = defaultdict(list)
    for event in events:
        match event:
            case ev.Attacked():
                attack[event.side] += event.faces
            case ev.CriticalTriggered():
                attack[event.side] += event.added
            case ev.Rerolled() if event.question in SAVES:
                # The new dice are among those that the defence itself reports.
                defence[event.side] += event.old
            case ev.Rerolled():
                attack[event.side] += event.new
            case ev.Defended():
                defence[event.model.side] += event.faces
            case ev.LastStand():
                defence[event.model.side].append(event.face)
    return attack, defence


def successes(events: Sequence[ev.Event]) -> dict[Side, tuple[int, float]]:
    """Each side's Hits and Shields together: those rolled, and those expected."""
    attack, defence = rolled(events)
    return {
        side: (
            hits(attack[side]) + defence[side].count(Face.SHIELD),
            len(attack[side]) * chance_of(Face.HIT) + len(defence[side]) * chance_of(Face.SHIELD),
        )
        for side in Side
    }


def _against_odds(dice: int, got: int, face: Face) -> str:
    if not dice:
        return ""
    expected = dice * chance_of(face)
    gap = got - expected
    luck = f"**{gap:+.1f}** on the {expected:.1f} expected" if abs(gap) >= 0.05 else "as expected"
    return f"{count(got, face.capitalize())} from {dice_count(dice)}, {luck}"
