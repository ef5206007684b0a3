"""Autocomplete for typed steps: the line so far, with its last step finished each way."""

import re
from collections.abc import Iterator
from contextlib import suppress

from calthbot.core.refusals import Refused
from calthbot.core.typed import Suggestions, plain
from ...players import landmarks
from ...players.plans import Step, ids
from ...rules import orders
from ...rules.answers import Advance, Assault, Order, Run, Shoot
from ...rules.game import View
from ...rules.position import Unit
from ...rules.terms import Action
from ..screens.choices import best_runs, card_option, cards_for, order_option
from ..wording.names import models_name
from . import deeds, steps
from .conditions import usual_conditions
from .landmarks import name_of, on_the_board

LONGEST, MOST = 100, 25
"""Discord's limits. A choice replaces the whole line, so a longer line gets none."""

Ending = tuple[str, str | Order]
"""Words, and a note about them or the order to make one from."""


def split(text: str) -> tuple[list[str], str]:
    """The finished steps, and the one being typed."""
    *done, last = re.sub(steps.NOTE, " ", text).split(";")
    return [" ".join(part.split()) for part in done if plain(part)], re.sub(
        r"\s+", " ", last
    ).lstrip()


def finished(view: View, trial: View, done: list[str], last: str) -> Suggestions:
    """`trial` is the board after the steps that are `done`."""
    found: Suggestions = {}
    start = "".join(f"{part}; " for part in done)
    # Enter takes the first choice, so that must not turn a whole step into another.
    is_whole = _is_step(view, trial, last)
    endings = [(words, note) for words, note in _endings(view, trial, last) if _fits(words, last)]
    same = [ending for ending in endings if plain(ending[0]) == plain(last)]
    for words, note in [*(same or [(last.strip(), "")] * is_whole), *endings]:
        line = start + words
        if len(line) <= LONGEST and line not in found.values():
            found[noted(line, note if isinstance(note, str) else _note(trial, note))] = line
        if len(found) == MOST:
            break
    return found


def noted(line: str, note: str) -> str:
    label = f"{line} «{re.sub('[;«»]', ',', note)}»"
    return label if note and len(label) <= LONGEST else line


def _fits(words: str, typed: str) -> bool:
    """Each typed word begins one of the words, in order: "c4 tow ter", or "c4 f6"."""
    left = iter(plain(words).split())
    parts = [part for part in plain(typed).split() if part not in ("to", "at", "the")]
    return all(any(word.startswith(part) for word in left) for part in parts)


def _is_step(view: View, trial: View, text: str) -> bool:
    try:
        return bool(plain(text) and steps.read(view, trial.view_for(trial.viewer), text.strip()))
    except Refused:
        return False


def _endings(view: View, trial: View, last: str) -> Iterator[Ending]:
    who, _ = steps.subject(view, last)
    units = trial.units(trial.viewer)
    if not who:
        yield from _beginnings(trial)
        yield from (("all " + words, "") for words in _stances(trial) if plain(last))
        return
    with suppress(Refused, IndexError):
        unit = units[0] if who == steps.ALL else steps.named(view, trial, who)
        yield from _for_unit(view, trial, unit, who.upper() if len(who) < 4 else who, last)
    # "C1" may be the start of "C10".
    yield from _beginnings(trial)


def _beginnings(trial: View) -> Iterator[Ending]:
    assert trial.viewer
    extra = orders.ready_units(trial, trial.viewer)
    for unit in trial.units(trial.viewer):
        if unit in extra or (unit.points and not trial.is_inactive(unit)):
            yield unit.hex, f"{models_name(trial.content, unit.models)}, {unit.points} TP"
    yield "all", "a stance for every unit"
    for play in orders.turn_cards(trial, trial.viewer):
        on = f" on {play.chosen}" if play.chosen else ""
        note = card_option(trial, play).label.partition(" · ")[2]
        yield f"play {trial.content.cards[play.card].name}{on}", note


def _for_unit(view: View, trial: View, unit: Unit, who: str, last: str) -> Iterator[Ending]:
    everyone = who.lower() == steps.ALL
    joints = list(re.finditer(rf"{steps.ELSE}|{steps.IF}|\bwith\b", last))
    # A step that is whole, or whole but for a last word, may go on in three ways.
    head = last[: joints[-1].start()] if joints else ""
    joint = plain(joints[-1][0]) if joints else ""
    if joint.endswith(("else", "otherwise")):
        others = ["shoot", "assault", "hold", "skip", "close", *_towards(trial, "toward")]
        yield from ((f"{head.strip()} {joint} {words}", "") for words in others)
        if not everyone:
            yield from ((f"{head.strip()} {joint} {w}", order) for w, order in _exact(trial, unit))
    elif joint:
        yield from _tails(view, trial, unit, head.strip(), joint)
    elif everyone:
        yield from ((f"all {words}", "") for words in _stances(trial))
    else:
        yield from ((f"{who} {words}", note) for words, note in _deeds(trial, unit))
    for whole in (last.strip(), last.rpartition(" ")[0].strip()):
        if not joint or whole != head.strip():
            yield from _tails(view, trial, unit, whole, "")


def _tails(view: View, trial: View, unit: Unit, head: str, joint: str) -> Iterator[Ending]:
    """What may follow a whole step. A condition may also come before its order."""
    try:
        step = steps.read(view, trial.view_for(trial.viewer), head)[0]
    except Refused:
        if joint not in ("if", "unless"):
            return
        step = Step(ids(unit))
    while step.otherwise:
        step = step.otherwise
    if joint in ("", "with") and not (step.condition or step.card):
        held = deeds.cards_for(trial, step.intent) if step.intent else []
        if step.exact and not getattr(step.exact.order, "card", None):
            held = cards_for(trial, unit, step.exact.order.action)
        yield from ((f"{head} with {trial.content.cards[id].name}", "") for id in held)
    if not joint:
        yield from ((f"{head} else {words}", "") for words in ("shoot", "hold", "skip"))
    if joint != "with" and not step.condition:
        for text in usual_conditions(trial, step, steps.attacks(step)):
            yield f"{head} {joint or 'if'}{text.removeprefix('if')}", ""


def _deeds(trial: View, unit: Unit) -> Iterator[Ending]:
    exact = list(_exact(trial, unit))
    yield from (one for one in exact if not isinstance(one[1], Run | Advance))
    objectives = sum(landmarks.is_objective(trial, one) for one in on_the_board(trial))
    towards = list(_towards(trial, "toward"))
    yield from ((words, "") for words in towards[:objectives])
    yield from (one for one in exact if isinstance(one[1], Run))
    yield from (one for one in exact if isinstance(one[1], Advance))
    yield "shoot the best target", ""
    yield from ((words, "") for words in (*towards[objectives:], *_stances(trial)))


def _exact(trial: View, unit: Unit) -> Iterator[tuple[str, Order]]:
    if orders.unit_fault(trial, unit.side, unit.hex):
        return
    for action in (Action.SPECIAL, Action.SHOOT, Action.ASSAULT, Action.HOLD, Action.ADVANCE):
        for order in orders.orders_for(trial, unit, action):
            match order:
                case Advance():
                    yield f"advance {order.to or 'off'}", order
                case Assault(via=str(via)):
                    yield f"assault {order.target} from {via}", order
                case Shoot() | Assault():
                    yield f"{action} {order.target}", order
                case _:
                    yield str(action), order
    yield from ((f"run {hex}", run) for hex, run in best_runs(trial, unit).items())


def _stances(trial: View) -> Iterator[str]:
    yield from ("hold and fire", "close and assault")
    for pair in zip(_towards(trial, "advance on"), _towards(trial, "march to"), strict=True):
        yield from pair


def _towards(trial: View, verb: str) -> Iterator[str]:
    return (f"{verb} {name_of(trial, one)}" for one in on_the_board(trial))


def _note(trial: View, order: Order) -> str:
    label = order_option(trial, trial.position.units[order.unit], order).label
    return ", ".join(label.split(" · ")[1:])
