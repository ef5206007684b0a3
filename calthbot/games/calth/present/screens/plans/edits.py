"""Changing a plan, by its controls or by typing. Adding to a plan, or mending it, starts it."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.refusals import Refused
from calthbot.core.typed import plain
from ....players import intents, landmarks, plans, recipes
from ....players.plans import BAD_STEP, MOST_STEPS, Intent, Move, Plan, Step, Stop, Tripwire, ids
from ....rules.game import View
from ....rules.position import Unit
from ....rules.terms import Side
from ...reading import deeds, steps as language
from ...reading.landmarks import Goal, goal_from
from ...reading.routes import read_answer
from ...reading.steps import ALL as ALL
from .words import as_it_stands, is_finished

MARCH, NONE = "march", "-"
"""In a route: in the place of an intent, and for no condition, else or card."""


def side_of(view: View) -> Side:
    assert view.viewer
    return view.viewer


def to_add_to(view: View, plan: Plan) -> Plan:
    """A finished plan's steps are last round's, so a new step brings back only its marches."""
    plan = as_it_stands(view, side_of(view), plan)
    return _marches_only(view, plan) if is_finished(view, side_of(view), plan) else plan


def to_type_into(view: View, plan: Plan) -> Plan:
    """Typed steps join a running or paused plan, and replace any other."""
    plan = to_add_to(view, plan)
    return plan if plan.stop in (None, Stop.PAUSED) else _marches_only(view, plan)


def _marches_only(view: View, plan: Plan) -> Plan:
    goes_on = any(recipes.is_under_way(view, step) for step in plan.marches)
    return replace(plan, steps=plan.marches if goes_on else ())


def afterwards(view: View, plan: Plan) -> View:
    """The board that a new step is written for: after the steps so far, stances aside."""
    trial = intents.rehearsal(view, side_of(view))
    walk(trial, plan.steps)
    return trial


def before(view: View, plan: Plan, step: Step) -> View:
    """The board that one of the plan's steps was written for."""
    return afterwards(view, replace(plan, steps=plan.steps[: plan.steps.index(step)]))


def walk(trial: View, steps: Sequence[Step]) -> None:
    for _ in intents.attempts(trial, side_of(trial), [step for step in steps if not step.stance]):
        pass


def edited(words: Sequence[str], view: View, plan: Plan) -> Plan:
    """Raises ValueError or LookupError for a route that no longer fits."""
    side = side_of(view)
    plan = as_it_stands(view, side, plan)
    match words:
        case ["clear"]:
            return Plan(tripwires=plan.tripwires, serial=plan.serial, by_unit=plan.by_unit)
        case ["start"]:
            return plan.started(view, side)
        case ["pause"]:
            return plan.stopped(Stop.PAUSED)
        case ["wire", "unit", state]:
            return replace(plan, by_unit=state == "on", watch=plans.watch(view, side))
        case ["wire", name, state]:
            wire = {Tripwire(name)}
            wires = plan.tripwires | wire if state == "on" else plan.tripwires - wire
            return replace(plan, tripwires=wires, watch=plans.watch(view, side))
        case ["drop", id]:
            left = plan.without(int(id))
            return _mended(view, left) if left.steps else edited(["clear"], view, plan)
        case ["first", id]:
            return _mended(view, plan.moving(int(id), 0))
        case ["set", id, *change]:
            step = {step.id: step for step in plan.steps}[int(id)]
            return _mended(view, plan.changing(_changed(before(view, plan, step), step, change)))
        case ["stance", model, intent, *goal]:
            units = view.units(side) if model == ALL else [_own(view, model)]
            stances = _stances(units, intent, _goal(view, goal))
            return added(to_add_to(view, plan), *_front_first(view, stances)).started(view, side)
        # A step carries the plan's serial number, so that a doubled press adds it once.
        case ["add", serial, *route] if int(serial) == plan.serial:
            trial = afterwards(view, plan := to_add_to(view, plan))
            (new,) = language.written(trial, lambda: [_read_step(trial, route)])
            return added(plan, new).started(view, side)
    raise ValueError(words)


def typed(text: str, view: View, plan: Plan) -> Plan:
    """Steps with `;` between them."""
    if plain(text) == "clear":
        return edited(["clear"], view, plan)
    parts, plan = language.parts(text), to_type_into(view, plan)
    try:
        plan = with_typed(parts, view, afterwards(view, plan), plan)
    except Refused as refusal:
        raise Refused(f"{refusal} Your plan is unchanged.") from None
    return plan.started(view, side_of(view))


def with_typed(parts: Sequence[str], view: View, trial: View, plan: Plan, first: int = 1) -> Plan:
    """Each part is read on `trial`, and then made on it. They are numbered from `first`."""
    for_all = (n for n, part in enumerate(parts, first) if language.subject(view, part)[0] == ALL)
    last_for_all = max(for_all, default=0)
    for number, part in enumerate(parts, first):
        try:
            steps = language.read(view, trial, part)
            # Finding who is in front searches the map, and only the last stance for all is kept.
            plan = added(plan, *(_front_first(trial, steps) if number == last_for_all else steps))
        except Refused as refusal:
            raise Refused(f"Step {number}: {refusal}") from None
        walk(trial, steps)
    return plan


def goal_word(view: View, landmark: landmarks.Landmark) -> str:
    """A name in a route, which has no room for a pack's longest."""
    return f"@{landmarks.every(view).index(landmark)}"


def _mended(view: View, plan: Plan) -> Plan:
    side = side_of(view)
    if plan.stop not in BAD_STEP or is_finished(view, side, plan):
        return plan
    choice = intents.next_order(view, side, plan.unhalted)
    if isinstance(choice, Stop) and choice in BAD_STEP:
        return replace(plan, stop=choice)
    return plan.started(view, side)


def added(plan: Plan, *steps: Step) -> Plan:
    if steps[1:]:
        # Stances for everyone come in the order that they should move in.
        plan = replace(plan, steps=tuple(step for step in plan.steps if not step.stance))
    plan = plan.adding(*steps)
    if len(plan.steps) > MOST_STEPS:
        raise Refused(f"A plan holds {MOST_STEPS} steps at most.")
    # A stance takes all of a unit's points, so single steps go before any.
    if not steps[0].stance:
        plan = plan.moving(
            plan.serial, next((k for k, s in enumerate(plan.steps) if s.stance), MOST_STEPS)
        )
    return plan


def _read_step(trial: View, words: Sequence[str]) -> Step:
    match words:
        case ["do", *answer] if isinstance(move := read_answer(trial, answer), Move):
            return deeds.exact(trial, move)
        case ["intent", model, intent, *goal]:
            unit = deeds.require_points(trial, _own(trial, model))
            return deeds.aimed(Step(ids(unit), Intent(intent)), _goal(trial, goal))
    raise ValueError(words)


def _changed(trial: View, step: Step, words: Sequence[str]) -> Step:
    match words:
        case ["when", "-"]:
            return replace(step, condition=None)
        case ["when", "if" | "unless", *_]:
            return language.with_condition(trial, step, " ".join(words[1:]))
        case ["else", "-"]:
            return replace(step, otherwise=None)
        case ["else", "skip"]:
            return language.with_else(step, Step(step.models))
        case ["else", intent, *goal] if step.models:
            other = deeds.aimed(Step(step.models, Intent(intent)), _goal(trial, goal))
            return language.with_else(step, other)
        case ["card", "-"] if step.intent:
            return replace(step, card=None)
        case ["card", id] if step.intent:
            return deeds.with_card(trial, step, trial.content.cards[id].name)
        case ["march", state] if step.stance and step.intent is Intent.ADVANCE:
            return replace(step, march=state == "on")
    raise ValueError(words)


def _stances(units: Sequence[Unit], word: str, goal: Goal | None) -> list[Step]:
    intent = Intent.ADVANCE if word == MARCH else Intent(word)
    if not units:
        raise Refused("You have no units on the board.")
    if intent is Intent.ADVANCE and not goal:
        raise ValueError(intent)
    stances = (Step(ids(unit), intent, stance=True, march=word == MARCH) for unit in units)
    return [deeds.aimed(stance, goal) for stance in stances]


def _front_first(view: View, stances: list[Step]) -> list[Step]:
    """Several units' steps with one stance, in the order that they should move in."""
    first = stances[0]
    if not (stances[1:] and first.intent):
        return stances
    steps = {_own(view, step.models[0]).hex: step for step in stances}
    units = [view.position.units[hex] for hex in steps]
    there = landmarks.hexes(view, first.landmark) if first.landmark else ()
    order = intents.vanguard_first(view, units, first.intent, next(iter(there), first.goal))
    return [steps[unit.hex] for unit in order]


def _own(view: View, model: str) -> Unit:
    unit = view.unit_of(model)
    if unit is None or unit.side is not view.viewer:
        raise LookupError(model)
    return unit


def _goal(view: View, words: Sequence[str]) -> Goal | None:
    word = "".join(words)
    if word.startswith("@"):
        return landmarks.every(view)[int(word[1:])]
    return goal_from(view, word) if word else None
