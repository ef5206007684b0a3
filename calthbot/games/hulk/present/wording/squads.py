"""A busy turn told a squad to a line, so that each person can find their own."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from calthbot.core.people import level_of, mention
from calthbot.core.words import count, listed, sentence
from calthbot.present.story import Paragraph
from ...rules import events as ev
from ...rules.game import View
from ...rules.mission import Aim, Squad
from ...rules.position import Ref, Stand
from . import endings, names
from .narration import narrate

_COLOURS = ("🟦", "🟧", "🟩", "⬜", "💠", "⬛")
"""The nearest to those of the squads' counters and pictures."""
_HEADLINES = (ev.Mustered, ev.Sealed, ev.PlatformMarked, ev.Marked, ev.PowerUsed, ev.Undone)
_GRAVE = (ev.RoomEntered, ev.TimedOut, ev.Ended)


@dataclass(slots=True)
class Doings:
    lost: list[Ref] = field(default_factory=list)
    slew: list[Ref] = field(default_factory=list)
    steps: list[ev.Moved] = field(default_factory=list)
    has_fought: bool = False
    has_stood: bool = False


def are_seated_apart(view: View) -> bool:
    return len(view.mission.marine_seats) > 1


def doings(view: View, events: Sequence[ev.Event]) -> dict[str, Doings]:
    """For each squad that had a part in these."""
    found = defaultdict[str, Doings](Doings)
    for event in events:
        match event:
            case ev.Moved(who) if who.is_marine:
                found[_squad_of(view, who)].steps.append(event)
            case ev.Stood(who) if who.is_marine:
                found[_squad_of(view, who)].has_stood = True
            case ev.Slain(who) if who.is_marine:
                found[_squad_of(view, who)].lost.append(who)
            case ev.Fired(who=one, at=other) | ev.Fought(one, other):
                for marine in (who for who in (one, other) if who and who.is_marine):
                    found[_squad_of(view, marine)].has_fought = True
    for marine, victim in endings.kills(events):
        found[_squad_of(view, marine)].slew.append(victim)
    return dict(found)


def in_a_line(view: View, events: Sequence[ev.Event]) -> str:
    """Empty if no squad had a part in them."""
    done = doings(view, events)
    squads = (squad for squad in view.mission.squads if squad.id in done)
    return " ".join(f"**{one.name}** {_deeds(view, one, done[one.id])}." for one in squads)


def key(view: View, players: Mapping[str, int]) -> str:
    """Whose each picture is, in their order."""
    living = (squad for squad in view.mission.squads if _left(view, squad))
    return "-# " + " · ".join(_title(view, squad, players) for squad in living)


def paragraphs(
    view: View, events: Sequence[ev.Event], players: Mapping[str, int], seats: Collection[str] = ()
) -> Iterator[Paragraph]:
    """The squads of those `seats`, or else of all, and then what concerns everyone."""
    done = doings(view, events)
    for squad in view.mission.squads:
        if (squad.id in done or (players and _left(view, squad))) and squad.seat in (
            seats or view.mission.marine_seats
        ):
            own, title = done.get(squad.id, Doings()), _title(view, squad, players)
            losses = f"{title} {_losses(view, squad, own)}." if own.lost else ""
            yield Paragraph(f"{title} {_deeds(view, squad, own)}.", losses, is_grave=bool(losses))
    yield from _headlines(view, events)


def _squad_of(view: View, marine: Ref) -> str:
    """The dead are known by their numbers: the second squad's begin at 21, and so on."""
    if living := view.position.pieces.get(marine.id):
        return living.squad
    squads = view.mission.squads
    return squads[min(max((int(marine.id[1:]) - 11) // 10, 0), len(squads) - 1)].id


def _left(view: View, squad: Squad) -> int:
    return sum(marine.squad == squad.id for marine in view.marines())


def _title(view: View, squad: Squad, players: Mapping[str, int]) -> str:
    colour, user = (
        _COLOURS[view.mission.squads.index(squad) % len(_COLOURS)],
        players.get(squad.seat),
    )
    holder = "computer" if level_of(user) else mention(user)
    is_shared = len({players.get(seat) for seat in view.mission.marine_seats}) > 1
    return f"{colour} **{squad.name}**{f' ({holder})' if user and is_shared else ''}"


def _losses(view: View, squad: Squad, own: Doings) -> str:
    who, left = listed(names.piece(view, marine) for marine in own.lost), _left(view, squad)
    return f"💀 **loses {who}** ({f'{left} left' if left else 'wiped out'})"


def _deeds(view: View, squad: Squad, own: Doings) -> str:
    said = [_losses(view, squad, own)] if own.lost else []
    if own.slew:
        kinds = Counter(names.kind(view, one.kind) for one in own.slew)
        said.append(f"slays {listed(count(number, kind) for kind, number in kinds.items())}")
    elif own.has_fought and not own.lost:
        said.append("fights without a kill")
    if steps := [step for step in own.steps if step.who.id in view.position.pieces]:
        ((farthest, _),) = Counter(step.who.id for step in steps).most_common(1)
        said.append(f"moves as far as {view.position.pieces[farthest].square}")
    stands = Counter(one.stand for one in view.marines() if one.squad == squad.id)
    ready = [f"{n} on {stand}" for stand, n in stands.items() if stand is not Stand.NONE]
    if own.has_stood and ready:
        said.append(f"has {listed(ready)}")
    return ", ".join(said) or "has nothing to report"


def _headlines(view: View, events: Sequence[ev.Event]) -> Iterator[Paragraph]:
    seen = (view.mission.blips[one.holds].models for one in events if isinstance(one, ev.Converted))
    if models := names.models(view, tuple(model for held in seen for model in held)):
        yield Paragraph(f"👁️ Out of blips: {models}.", "")
    progress = {one.objective: one for one in events if isinstance(one, ev.Progressed)}
    for event in events:
        if isinstance(event, _HEADLINES + _GRAVE):
            (words,) = narrate(view, [event])
            yield Paragraph(words, words, is_grave=isinstance(event, _GRAVE))
        elif isinstance(event, ev.Progressed) and event is progress[event.objective]:
            words = _progress(view, event)
            yield Paragraph(words, words, is_grave=True)


def _progress(view: View, event: ev.Progressed) -> str:
    """Its narration leaves the objective's name to the line of the shot."""
    objective = next(one for one in view.mission.objectives if one.id == event.objective)
    (words,) = narrate(view, [event])
    is_named = objective.aim is not Aim.EXIT and event.total >= event.needs
    return words if is_named else f"🎖️ **{sentence(objective.name)}.** {words}"
