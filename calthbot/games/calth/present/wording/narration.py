"""Events in words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from calthbot.core.words import count, listed, sentence
from calthbot.dice.faces import Face, Faces, hits
from ...rules import events as ev
from ...rules.deck import Do, Window
from ...rules.game import View
from ...rules.position import Model
from ...rules.procedure import Question
from ...rules.scenario import Trigger
from ...rules.strike import Cover, Strike
from ...rules.terms import HITS_TO_BREACH, POINTS_A_ROUND, Side
from ..reading.effects import effects_text
from . import card_news, clock
from .edits import edit_text
from .names import CREST, SIDE, dice, model_name, models_name, modes_name
from .reference import critical_text

_CHOICES = {
    Question.ATTACK_REROLL: "re-rolls",
    Question.DEFENCE_REROLL: "re-rolls",
    Question.LAST_STAND_REROLL: "re-rolls",
    Question.CRITICAL: "the Critical Effect",
    Question.TARGET_MODEL: "who took the hits",
    Question.STRIKE_BACK: "the strike-back",
    Question.RETREAT: "where to Retreat",
    Question.CASUALTY: "the casualty",
    Question.SPREAD: "the flamer's next target",
    Question.PUSH_LUCK: "re-rolls",
    Question.AIM: "what to hit",
    Question.FOLLOW_UP: "whether to follow up",
}
SAVES = (Question.DEFENCE_REROLL, Question.LAST_STAND_REROLL)
_SLAIN = "☠️ **slain**"
_FATES = {
    ev.Cause.OVERHEAT: "is killed as the plasma overheats",
    ev.Cause.ABYSS: "falls into the Abyss",
    ev.Cause.HAZARD: "is killed",
    ev.Cause.TELEPORT: "is lost in the teleport",
    ev.Cause.SACRIFICE: "is sacrificed",
    ev.Cause.WRECKED: "is destroyed",
}


def headline(line: str) -> str:
    """A line without its dice or its card's text: up to the first colon that is not in bold."""
    found = re.match(r"(?:\*\*.*?\*\*|[^:\n])*", line)
    return found[0].rstrip(".") if found else line


def narrate(view: View, events: Sequence[ev.Event], sides: bool = True) -> list[str]:
    """One line of Markdown for each thing worth telling. With `sides`, a casualty names its own."""
    lines: list[str] = []
    told = [
        e for e in _blasts_named(view, events) if not isinstance(e, ev.StandingOrder | ev.Exposed)
    ]
    groups: list[list[ev.Event]] = [list(group) for _, group in groupby(told, _paragraph)]
    heads = [None, *(group[0] for group in groups), None]
    for at, (before, group, after) in enumerate(zip(heads, groups, heads[2:], strict=False)):
        lines += _cause_first(view, before, group, after)
        fallen = _fallen(group[0])
        if fallen and card_news.is_saved_next(fallen, heads[at + 2 : at + 4]):
            lines[-1] = lines[-1].replace(_SLAIN, "would be slain")
        elif sides and fallen:
            lines[-1] = f"{lines[-1].removesuffix('.')} ({SIDE[fallen.side]})"
    chosen = [e.question for e in events if isinstance(e, ev.StandingOrder) and not e.obvious]
    if choices := dict.fromkeys(_CHOICES[question] for question in chosen if question in _CHOICES):
        lines.append(f"-# Standing orders chose {listed(choices)}.")
    if planners := [s for s in Side if ev.StandingOrder(s, Question.ACTIVATE) in events]:
        lines.append(f"-# 📋 The {listed(SIDE[side] for side in planners)} followed a plan.")
    return lines


def cover_text(cover: Cover) -> str:
    kinds = (("Obscured", cover.obscured), ("barricade", cover.barricade), ("rubble", cover.rubble))
    return ", ".join(name for name, applies in kinds if applies)


def target_name(target: str) -> str:
    return f"the Obstruction {target}" if "/" in target else target


def _blasts_named(view: View, events: Sequence[ev.Event]) -> Iterator[ev.Event]:
    """A card's own attack comes from no hex, so the card's name stands in for one."""
    names: dict[Side, tuple[str, ...]] = {}
    for event in events:
        if isinstance(event, ev.CardPlayed) and view.content.cards[event.card].does(Do.BLAST):
            names[event.side] = (view.content.cards[event.card].name,)
        if isinstance(event, ev.Attacked) and event.strike is Strike.BLAST:
            yield replace(event, origins=names.get(event.side, ()))
        else:
            yield event


def _paragraph(event: ev.Event) -> object:
    """Neighbouring events with equal keys are told together."""
    match event:
        case ev.Placed():
            return event.side, event.rule
        case ev.Moved(gait=ev.Gait.CONSOLIDATE | ev.Gait.RETREAT):
            return event.gait, event.path[0]
        case ev.RuleUsed(hex=str()) if event.faces:
            return event.rule
        case ev.Drew():
            return ev.Drew
    return object()


def _fallen(event: ev.Event) -> Model | None:
    """The model whose death the event's line tells."""
    match event:
        case ev.Defended(wounded=True, location=""):
            return event.model
        case ev.LastStand() if event.face is not Face.SHIELD:
            return event.model
        case ev.Casualty() if event.cause in _FATES:
            return event.model
    return None


def _cause_first(
    view: View, before: ev.Event | None, group: list[ev.Event], after: ev.Event | None
) -> list[str]:
    """A reaction and a defender's re-roll are logged before the roll that they answer."""
    match event := group[0]:
        case ev.Rerolled() if event.question in SAVES and after:
            return []
        case ev.Defended() | ev.LastStand() if (
            isinstance(before, ev.Rerolled) and before.question in SAVES
        ):
            return [_save(view, event, before)]
        case ev.CardPlayed() if cause := _answered(view, event, after):
            return [f"{_declaration(view, cause)}.", *_tell(view, group)]
        case ev.Attacked() if isinstance(before, ev.CardPlayed) and _answered(view, before, event):
            return [f"{CREST[event.side]} Attack Roll: {_score(event)}"]
    return list(_tell(view, group))


def _answered(view: View, card: ev.CardPlayed, after: ev.Event | None) -> ev.Attacked | None:
    """The attack that the card is a reaction to. Older games record only the roll that follows."""
    when = view.content.cards[card.card].when
    in_attack = when.covers(Window.SHOT_AT) or when.covers(Window.ASSAULTED)
    if in_attack and isinstance(after, ev.Attacked) and after.side is not card.side:
        return after
    return card.cause


def _tell(view: View, group: list[ev.Event]) -> Iterator[str]:
    match event := group[0]:
        case ev.Placed():
            units = [
                f"**{e.hex}** {models_name(view.content, e.models)}"
                for e in group
                if isinstance(e, ev.Placed)
            ]
            yield f"{CREST[event.side]} {event.rule or 'Set up'}: {' · '.join(units)}"
        case ev.Moved(gait=ev.Gait.CONSOLIDATE | ev.Gait.RETREAT):
            moves = [
                f"{models_name(view.content, e.models)} to **{e.path[-1]}**"
                for e in group
                if isinstance(e, ev.Moved)
            ]
            verb = "Retreats" if event.gait is ev.Gait.RETREAT else "Consolidates"
            yield f"{CREST[event.side]} **{event.path[0]}** {verb}: {'; '.join(moves)}."
        case ev.RuleUsed(hex=str()) if event.faces:
            yield _rule_rolls(view, [e for e in group if isinstance(e, ev.RuleUsed)])
        case _:
            if line := _action(view, event) or _attack(view, event) or _round(view, event):
                yield line


def _action(view: View, event: ev.Event) -> str | None:
    match event:
        case ev.Moved():
            verb = {
                ev.Gait.ADVANCE: "Advances to",
                ev.Gait.RUN: "Runs to",
                ev.Gait.CHARGE: "charges to",
                ev.Gait.FOLLOW_UP: "follows up into",
            }[event.gait]
            return f"{CREST[event.side]} **{event.path[0]}** {verb} **{event.path[-1]}**."
        case ev.Held():
            return f"{CREST[event.side]} **{event.hex}** Holds."
        case ev.Declined(several=True):
            return f"{CREST[event.side]} The {SIDE[event.side]} take no more free actions."
        case ev.Declined():
            return f"{CREST[event.side]} **{event.hex}** declines its free action."
        case ev.Adjusted():
            return f"📝 {edit_text(view, event)}"
        case ev.Divided():
            units = " · ".join(models_name(view.content, group) for group in event.groups)
            return f"{CREST[event.side]} The {SIDE[event.side]} form their units: {units}"
        case ev.CardPlayed():
            card = view.content.cards[event.card]
            where = f" ({event.hex})" if event.hex else ""
            picked = (
                f"\n-# Their player picked: {effects_text(event.effects)}." if card.is_plain else ""
            )
            text = f": *{card.text}*" if card.text else "."
            return f"🃏 The {SIDE[event.side]} play **{card.name}**{where}{text}{picked}"
        case ev.PointsChanged():
            return f"{event.hex} {'gains' if event.by > 0 else 'loses'} {abs(event.by)} TP."
        case ev.MarkerChanged():
            fate = "now stands in" if event.placed else "is torn down in"
            return f"The {view.content.markers[event.marker].name} {fate} {event.hex}."
        case ev.DoorChanged():
            return f"🚪 **The {event.door} door {'seals' if event.sealed else 'opens'}.**"
        case ev.Breached(fell=True):
            return f"**The Obstruction {event.edge} comes down.**"
        case ev.Breached():
            return f"The Obstruction holds: it takes {HITS_TO_BREACH} Hits."
        case ev.RuleUsed():
            return f"**{event.rule}.**"
    return card_news.event_text(view, event)


def _attack(view: View, event: ev.Event) -> str | None:
    match event:
        case ev.Attacked():
            return f"{_declaration(view, event)}: {_score(event)}"
        case ev.Rerolled():
            return _reroll(view, event)
        case ev.CriticalTriggered():
            gear = view.content.gear[event.gear]
            assert gear.critical
            effect = (
                f"adds {dice(event.added)}" if event.added else critical_text(gear.critical, True)
            )
            return f"Critical, {gear.name}: {effect}"
        case ev.Defended() | ev.LastStand():
            return _save(view, event)
        case ev.Damaged(cause=ev.Cause.OVERHEAT):
            part = _part(view, event.model, event.location)
            return f"The weapon tears itself apart: 🔧 **{part} damaged**."
        case ev.Casualty() if event.cause in _FATES:
            where = f" in {event.hex}" if event.hex else ""
            return f"☠️ {_who(view, event.model)}{where} **{_FATES[event.cause]}**."
        case ev.Beaten():
            return f"**{event.hex}** is beaten, and must Retreat."
        case ev.StoodFast():
            return f"{CREST[event.side]} **{event.hex}** is beaten, but stands its ground."
    return None


def _declaration(view: View, event: ev.Attacked) -> str:
    who = listed(f"**{origin}**" for origin in event.origins)
    target = f"**{target_name(event.target)}**"
    notes = "; ".join(
        filter(None, [modes_name(view.content, event.modes), cover_text(event.cover)])
    )
    how = f" ({notes})" if notes else ""
    deed = {
        Strike.SHOT: f"{who} {'Shoot' if event.origins[1:] else 'Shoots'} {target}{how}",
        Strike.MELEE: f"{who} Assaults {target}",
        Strike.STRIKE_BACK: f"{who} strikes back",
        Strike.BLAST: f"{who or 'The card'} strikes {target}",
    }[event.strike]
    return f"{CREST[event.side]} {deed}"


def _score(event: ev.Attacked) -> str:
    return f"{dice(event.faces)} {count(hits(event.faces), 'Hit')}"


def _reroll(view: View, event: ev.Rerolled) -> str:
    warded = event.question is Question.DEFENCE_REROLL and view.scenario.ward is event.side
    return f"{'Mystic Ward' if warded else 'Re-roll'}: {dice(event.old)} → {dice(event.new)}"


def first_roll(final: Faces, again: ev.Rerolled) -> Faces:
    return tuple((Counter(final) - Counter(again.new) + Counter(again.old)).elements())


def _save(view: View, event: ev.Defended | ev.LastStand, again: ev.Rerolled | None = None) -> str:
    """A Defence Roll or a Last Stand: the dice as they first fell, any re-roll, and the result."""
    faces = event.faces if isinstance(event, ev.Defended) else (event.face,)
    rolled, slain = dice(faces), _SLAIN
    if again:
        rolled = f"{dice(first_roll(faces, again))} ({_reroll(view, again)})"
    if isinstance(event, ev.LastStand):
        fate = "survives" if event.face is Face.SHIELD else slain
        return f"Last Stand, {model_name(view.content, event.model)}: {rolled} {fate}"
    who, fate = _who(view, event.model), slain if event.wounded else "survives"
    if event.location:
        who = f"{who}'s {_part(view, event.model, event.location)}"
        fate = "🔧 **damaged**" if event.wounded else "holds"
    return f"{who} against {count(event.pool, 'Hit')}: {rolled} {fate}"


def _round(view: View, event: ev.Event) -> str | None:
    match event:
        case ev.RoundBegan():
            return f"### Round {event.round}"
        case ev.InitiativeTaken():
            last = zip(Side, event.rolls[-1], strict=True) if event.rolls else ()
            rolled = "".join(f"{CREST[side]} {dice(faces)} " for side, faces in last)
            ties = f" (after {count(len(event.rolls) - 1, 'tie')})" if event.rolls[1:] else ""
            return f"{rolled}The {SIDE[event.side]} have the Initiative{ties}."
        case ev.Readied() if event.points < POINTS_A_ROUND:
            return f"**Seismic Turmoil:** every unit gets only {event.points} TP."
        case ev.Warded():
            return f"**Mystic Ward:** the {SIDE[event.side]} re-roll Defence dice this round."
        case ev.TakenBack():
            how = ", by agreement" if event.agreed else ""
            return f"↩️ **The {SIDE[event.side]} take back their last action{how}.**"
        case ev.TimedOut():
            return f"⌛ The {SIDE[event.side]} ran out of time, so the default was played for them:"
        case ev.Ended():
            verdict = clock.verdict(view, event.outcome)
            symbol = "🏆" if event.outcome.winner else "🤝"
            return f"## {symbol} {verdict}\n{clock.reason(view, event.outcome)}"
    return None


def _rule_rolls(view: View, rolls: list[ev.RuleUsed]) -> str:
    rule = next(rule for rule in view.scenario.rules if rule.name == rolls[0].rule)
    shown = " · ".join(f"{roll.hex} {dice(roll.faces)}" for roll in rolls)
    # A hazard is rolled for many units, and its casualties speak for themselves.
    if rule.when is Trigger.ROUND_START and not rule.model:
        results = (f"{r.hex} {dice(r.faces)} {'**hit**' if r.worked else 'safe'}" for r in rolls)
        return f"{rule.name}: {' · '.join(results)}"
    failure = "is foiled" if rule.contested else "fails"
    return f"**{rule.name}:** {shown} {'succeeds' if rolls[-1].worked else failure}."


def _who(view: View, model: Model) -> str:
    return sentence(model_name(view.content, model))


def _part(view: View, model: Model, location: str) -> str:
    return next(at.name for at in view.profile(model).locations if at.id == location)
