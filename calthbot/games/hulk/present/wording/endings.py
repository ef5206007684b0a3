"""How a game ended."""

from collections import Counter
from collections.abc import Iterator, Sequence

from calthbot.core.words import count
from ...rules import events as ev
from ...rules.game import View
from ...rules.mission import GENESTEALERS, MARINES, Edition, Mission
from ...rules.position import Outcome, Reason, Ref
from . import names

_REASONS = {
    Reason.OBJECTIVES: "The mission is done.",
    Reason.WIPED_OUT: "No Marine is left.",
    Reason.NO_FLAME: "No flamer is left to burn the objective.",
    Reason.TOO_FEW: "Too few Marines are left to get out.",
    Reason.TURNS: "The last turn is over.",
    Reason.RESIGNED: "The other side resigned.",
    Reason.TIME: "The other side ran out of time.",
    Reason.AGREED: "Both sides agreed to stop.",
    Reason.CLOSED: "The game was closed.",
}


def verdict(mission: Mission, outcome: Outcome) -> str:
    if outcome.winner is None:
        return "A draw" if outcome.reason is Reason.AGREED else "Nobody wins"
    is_one = outcome.winner == GENESTEALERS and mission.edition is not Edition.BASE
    return f"The {names.team(mission, outcome.winner)} win{'s' * is_one}"


def reason(mission: Mission, outcome: Outcome) -> str:
    if mission.edition is Edition.HIVE and outcome.reason is Reason.TURNS:
        return "The last turn is over, and the Psychic Scream goes out."
    return _REASONS[outcome.reason]


def losses(view: View, slain: dict[str, int]) -> str:
    teams = (MARINES, GENESTEALERS)
    return " · ".join(f"{names.team(view.mission, team)} {slain.get(team, 0)}" for team in teams)


def summary(view: View, events: Sequence[ev.Event]) -> str:
    jams = sum(isinstance(one, ev.GunChanged) and one.what is ev.Mishap.JAMMED for one in events)
    lines = [
        f"**Losses** in {count(view.position.turn, 'turn')}: {losses(view, view.position.slain)}"
        f" · {count(jams, 'jam')}"
    ]
    slayers = Counter((marine.id, marine.kind) for marine, _ in kills(events))
    for (id, kind), number in slayers.most_common(1):
        lines.append(f"**Deadliest Marine:** {names.kind(view, kind)} {id[1:]}, with {number}.")
    return "\n".join(lines)


def kills(events: Sequence[ev.Event]) -> Iterator[tuple[Ref, Ref]]:
    """Each enemy that a Marine slew, after that Marine."""
    marine = None
    for event in events:
        if isinstance(event, ev.Fired | ev.Fought):
            both = [event.who] if isinstance(event, ev.Fired) else [event.attacker, event.defender]
            marine = next((one for one in both if one.is_marine), None)
        elif isinstance(event, ev.Slain) and marine and not event.who.is_marine:
            yield marine, event.who
