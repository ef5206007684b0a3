"""Changing a plan, by its controls or by typing. Adding to a plan, or mending it, starts it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.refusals import Refused
from calthbot.core.typed import plain
from calthbot.core.words import quoted
from ....players import intents, plans
from ....players.plans import BAD_STEP, MOST_STEPS, Intent, Plan, Step, Stop, Tripwire, ids
from ....rules import orders
from ....rules.answers import Hold, Order, Run
from ....rules.game import View
from ....rules.hexes import Hex
from ....rules.position import Unit
from ....rules.terms import Side
from ...reading import commands
from ...reading.routes import read_answer
from ...reading.typed import hex_from
from ...wording.refusals import explain
from .words import is_finished

ALL = "all"
_HEX = r"([a-z] ?\d{1,2})"
_VIA = rf" (?:via|from) {_HEX}"
_TOWARD = rf"(?:move |head |go )?(?:towards? |for |to )?{_HEX}"
_VERBS = "advance|run|shoot|fire|assault|close|consolidate|special|hold|move|go|towards?"
_ANOTHER = rf"\bthen\b| (?:all|{_HEX}) (?:and )?(?:{_VERBS})\b"
_EXAMPLES = (
    "Write steps such as `C4 run E5; E5 shoot F6`, `C4 shoot the best target, else move toward "
    "J5`, or `all hold and fire`."
)


def side_of(view: View) -> Side:
    assert view.viewer
    return view.viewer


def to_add_to(view: View, plan: Plan) -> Plan:
    """A finished plan's steps are last round's, so a new step does not bring them back."""
    return replace(plan, steps=()) if is_finished(view, side_of(view), plan) else plan


def afterwards(view: View, plan: Plan) -> View:
    """The board that a new step is written for: after the steps so far, stances aside."""
    trial = intents.rehearsal(view, side_of(view))
    _walk(trial, plan.steps)
    return trial


def _walk(trial: View, steps: Sequence[Step]) -> None:
    for _ in intents.attempts(trial, side_of(trial), [step for step in steps if not step.stance]):
        pass


def edited(words: Sequence[str], view: View, plan: Plan) -> Plan:
    """Raises ValueError or LookupError for a route that no longer fits."""
    side = side_of(view)
    match words:
        case ["clear"]:
            return Plan(tripwires=plan.tripwires, serial=plan.serial)
        case ["start"]:
            return plan.started(view, side)
        case ["pause"]:
            return plan.stopped(Stop.PAUSED)
        case ["wire", name, state]:
            wire = {Tripwire(name)}
            wires = plan.tripwires | wire if state == "on" else plan.tripwires - wire
            return replace(plan, tripwires=wires, watch=plans.watch(view, side))
        case ["drop", id]:
            left = plan.without(int(id))
            return _mended(view, left) if left.steps else edited(["clear"], view, plan)
        case ["first", id]:
            return _mended(view, plan.moving(int(id), 0))
        case ["stance", model, intent, *goal]:
            units = view.units(side) if model == ALL else [_own(view, model)]
            stances = _stances(units, Intent(intent), _goal(view, "".join(goal)))
            return _added(to_add_to(view, plan), *_front_first(view, stances)).started(view, side)
        # A step carries the plan's serial number, so that a doubled press adds it once.
        case ["add", serial, *step] if int(serial) == plan.serial:
            plan = to_add_to(view, plan)
            return _added(plan, _read_step(afterwards(view, plan), step)).started(view, side)
    raise ValueError(words)


def typed(text: str, view: View, plan: Plan) -> Plan:
    """Steps with `;` between them. They join a running or paused plan, and replace any other."""
    if plain(text) == "clear":
        return edited(["clear"], view, plan)
    if not (parts := list(filter(plain, text.split(";")))):
        raise Refused(f"{quoted(text)} has no steps. {_EXAMPLES}")
    plan = to_add_to(view, plan) if plan.stop in (None, Stop.PAUSED) else replace(plan, steps=())
    last_for_all = max((n for n, p in enumerate(parts, 1) if plain(p).startswith(ALL)), default=0)
    trial = afterwards(view, plan)
    for number, part in enumerate(parts, 1):
        try:
            steps = _typed_steps(view, trial, part)
            # Finding who is in front searches the map, and only the last stance for all is kept.
            plan = _added(plan, *(_front_first(trial, steps) if number == last_for_all else steps))
        except Refused as refusal:
            raise Refused(f"Step {number}: {refusal} Your plan is unchanged.") from None
        _walk(trial, steps)
    return plan.started(view, side_of(view))


def _mended(view: View, plan: Plan) -> Plan:
    side = side_of(view)
    if plan.stop not in BAD_STEP or is_finished(view, side, plan):
        return plan
    choice = intents.next_order(view, side, plan.steps)
    if isinstance(choice, Stop) and choice in BAD_STEP:
        return replace(plan, stop=choice)
    return plan.started(view, side)


def _added(plan: Plan, *steps: Step) -> Plan:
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
        case ["do", *answer] if isinstance(order := read_answer(trial, answer), Order):
            return _exact(trial, order)
        case ["intent", model, intent, *goal]:
            unit = _able(trial, _own(trial, model))
            return Step(ids(unit), Intent(intent), goal=_goal(trial, "".join(goal)))
    raise ValueError(words)


def _typed_steps(view: View, trial: View, text: str) -> list[Step]:
    found = re.fullmatch(rf"(?is)\s*(all|{_HEX})\b[\s:,]*(.+)", text)
    if not found:
        raise Refused(f"{quoted(text)} does not begin with a unit's hex and an order. {_EXAMPLES}")
    deed, everyone = plain(found[3]), found[1].lower() == ALL
    if re.search(_ANOTHER, deed):
        raise Refused(
            f"{quoted(text)} looks like more than one step. Put `;` between steps, and begin each "
            "with its unit's hex: `B6 run D6; D6 shoot`."
        )
    units = trial.units(side_of(view)) if everyone else [_named(view, trial, hex_from(found[1]))]
    if deed == "hold and fire":
        return _stances(units, Intent.FIRE)
    if deed == "close and assault":
        return _stances(units, Intent.CLOSE)
    if goal := re.fullmatch(rf"advance on {_HEX}", deed) or (
        everyone and re.fullmatch(rf"(?:advance |run )?{_TOWARD}", deed)
    ):
        return _stances(units, Intent.ADVANCE, _goal(trial, goal[1]))
    if everyone:
        raise Refused(
            "`all` takes a stance: `hold and fire`, `advance on J5` or `close and assault`."
        )
    unit = _able(trial, units[0])
    return [_typed_intent(trial, unit, deed) or _typed_exact(trial, unit, found[3])]


def _typed_intent(trial: View, unit: Unit, deed: str) -> Step | None:
    best = r"(?:the )?best(?: target)?|at will"
    fire = rf"(shoot|fire)(?: (?:{best}|(?:at )?{_HEX}))?(?:(?: or)? else {_TOWARD})?"
    if (found := re.fullmatch(fire, deed)) and (found[1] == "fire" or found[3] or not found[2]):
        return Step(
            ids(unit), Intent.FIRE, target=_prey(trial, found[2]), goal=_goal(trial, found[3])
        )
    if found := re.fullmatch(
        rf"(?:(?:move |head |go )?(?:towards?|for)|(?:move|go) to) {_HEX}", deed
    ):
        return Step(ids(unit), Intent.ADVANCE, goal=_goal(trial, found[1]))
    if found := re.fullmatch(rf"close(?: (?:on |with |and assault )?{_HEX})?", deed):
        return Step(ids(unit), Intent.CLOSE, target=_prey(trial, found[1]))
    return None


def _typed_exact(trial: View, unit: Unit, text: str) -> Step:
    step = _exact(trial, order := _typed_order(trial, unit, text))
    return replace(step, via=isinstance(order, Run) and bool(re.search(f"(?i){_VIA}", text)))


def _typed_order(trial: View, unit: Unit, text: str) -> Order:
    pattern = rf"(?is)(\w+)\s*(?:to |at )?(.*?)(?:{_VIA})?(?: with (.+))?"
    found = re.fullmatch(pattern, text.strip())
    verb, rest, via, card = found.groups() if found else ("", "", None, None)
    side, hex = unit.side, unit.hex
    match verb.lower():
        case "advance" if not card:
            return commands.advance(hex, rest)
        case "run":
            return commands.run(trial, side, hex, rest, via, card)
        case "shoot":
            return commands.shoot(trial, side, hex, rest, card, None, None)
        case "assault":
            return commands.assault(trial, side, hex, rest, via, card)
        case "consolidate":
            return commands.consolidate(trial, side, hex, rest)
        case "special":
            return commands.special(trial, side, hex)
        case "hold" if not rest:
            return Hold(hex)
    raise Refused(f"{quoted(text)} is not an order. {_EXAMPLES}")


def _exact(trial: View, order: Order) -> Step:
    if fault := orders.fault(trial, side_of(trial), order):
        raise Refused(explain(trial, side_of(trial), fault, order))
    return plans.exact(trial, order)


def _stances(units: Sequence[Unit], intent: Intent, goal: Hex | None = None) -> list[Step]:
    if not units:
        raise Refused("You have no units on the board.")
    if intent is Intent.ADVANCE and not goal:
        raise ValueError(intent)
    return [Step(ids(unit), intent, goal=goal, stance=True) for unit in units]


def _front_first(view: View, stances: list[Step]) -> list[Step]:
    """Several units' steps with one stance, in the order that they should move in."""
    intent, goal = stances[0].intent, stances[0].goal
    if not (stances[1:] and intent):
        return stances
    units = [_own(view, step.models[0]) for step in stances]
    return _stances(intents.vanguard_first(view, units, intent, goal), intent, goal)


def _own(view: View, model: str) -> Unit:
    unit = view.unit_of(model)
    if unit is None or unit.side is not view.viewer:
        raise LookupError(model)
    return unit


def _able(trial: View, unit: Unit) -> Unit:
    if not unit.points:
        raise Refused(f"{unit.hex} will have no tactical points left for that.")
    return unit


def _named(view: View, trial: View, hex: Hex) -> Unit:
    """By where it will stand after the steps so far, or else by where it stands now."""
    for board in (trial, view):
        unit = board.position.units.get(hex)
        if unit and unit.side is view.viewer and (then := intents.holder(trial, ids(unit))):
            return then
    raise Refused(f"You have no unit in {hex}.")


def _prey(trial: View, text: str | None) -> tuple[str, ...]:
    if not text:
        return ()
    foe = trial.position.units.get(hex_from(text))
    if foe is None or foe.side is trial.viewer:
        raise Refused(f"There is no enemy in {hex_from(text)}.")
    return ids(foe)


def _goal(view: View, text: str | None) -> Hex | None:
    if text and not view.board.can_stand(hex_from(text)):
        raise Refused(f"No unit can stand in {hex_from(text)}.")
    return hex_from(text) if text else None
