"""A plan's steps and its state, in words."""

from calthbot.core.words import clip, count, listed
from ....players import intents, recipes
from ....players.plans import RAN_ITS_COURSE, Intent, Plan, Step, Stop, Tripwire, can_act, holder
from ....rules import orders
from ....rules.adjusting import everyone
from ....rules.answers import Advance, Assault, Consolidate, Order, Run, Shoot
from ....rules.game import View
from ....rules.terms import Side
from ...reading.conditions import condition_text
from ...reading.landmarks import name_of
from ...wording.names import ACTION, modes_name
from ...wording.narration import target_name
from ...wording.refusals import explain

WIRES = {
    Tripwire.CASUALTY: "a casualty",
    Tripwire.PINNED: "being Pinned",
    Tripwire.CARD: "an enemy card",
}
_STOPS = {
    Stop.DONE: "it had no steps left for the units that can still act",
    Stop.ROUND_OVER: "its round is over",
    Stop.ILLEGAL: "its next step had become illegal",
    Stop.UNIT_GONE: "the unit for its next step was destroyed",
    Stop.TARGET_GONE: "the target of its next step was destroyed",
    Stop.CASUALTY: "you took a casualty",
    Stop.PINNED: "one of your units was newly Pinned",
    Stop.CARD: "the enemy played a card",
    Stop.UNDONE: "an action was taken back",
    Stop.PAUSED: "you paused it",
    Stop.HALTED: "only units that a tripwire halted had steps left",
}
_HALTS = {Tripwire.CASUALTY: "took a casualty", Tripwire.PINNED: "was Pinned"}


def step_text(view: View, step: Step) -> str:
    """A unit goes by the hex where it stands now."""
    span = " (free)" if step.free else " (all round)" if step.stance and not step.march else ""
    return _clause(view, step, step, named=True) + span


def _clause(view: View, step: Step, whole: Step, named: bool) -> str:
    deed = _deed(view, step, whole)
    if step.condition:
        deed += f" {condition_text(view, step.condition)}"
    if other := step.otherwise:
        deed += f", else {_clause(view, other, whole, other.models != step.models)}"
    if step.is_card or not (named and step.models):
        return deed
    return f"{_hex(view, step.models) or 'Destroyed unit'}: {deed}"


def _deed(view: View, step: Step, whole: Step) -> str:
    prey = _hex(view, step.target)
    goal = name_of(view, step.landmark) if step.landmark else step.goal
    card = view.content.cards[step.card.card].name if step.card else ""
    if step.exact:
        return _order_text(view, step.exact.order, prey, step.via)
    if step.is_card:
        on = _hex(view, step.models) or prey or "a destroyed unit"
        return f"🃏 {card}" + (f" on {on}" if step.models or step.target else "")
    card = card and f" with {card}"
    match step.intent:
        case Intent.ADVANCE:
            verb = "march to" if whole.march else "advance on" if whole.stance else "move toward"
            return f"{verb} {goal}{card}"
        case Intent.CLOSE:
            return f"close and assault {prey}".strip() + card
        case Intent.ASSAULT:
            return f"assault the best target{card}"
        case Intent.FIRE if step.stance:
            return f"hold and fire{card}"
        case Intent.FIRE:
            deed = f"shoot {f'{prey} or else ' if prey else ''}the best target{card}"
            return deed + (f", else move toward {goal}" if goal else "")
    return "skip"


def _hex(view: View, models: tuple[str, ...]) -> str:
    unit = holder(view, models)
    return unit.hex if unit else ""


def as_it_stands(view: View, side: Side, plan: Plan) -> Plan:
    """Once its round has passed, a plan with a march under way is those marches."""
    return intents.carried_over(view, side, plan) if is_spent(view, side, plan) else plan


def is_spent(view: View, side: Side, plan: Plan) -> bool:
    """Its round has passed, as far as its side is concerned."""
    return plan.round is not None and (plan.round != view.position.round or not can_act(view, side))


def is_finished(view: View, side: Side, plan: Plan) -> bool:
    return plan.stop in RAN_ITS_COURSE or is_spent(view, side, plan)


def change_text(view: View, before: Plan, after: Plan) -> str:
    """What adding steps did to a plan that was not running."""
    assert view.viewer
    before = as_it_stands(view, view.viewer, before)
    was_running = before.is_running and not is_spent(view, view.viewer, before)
    if was_running or not before.steps or after.serial == before.serial:
        return ""
    kept = {step.id for step in after.steps}
    if any(step.id in kept for step in before.steps if step not in before.marches):
        return "📋 Adding to your plan has started it again."
    gone = [step for step in before.steps if step.id not in kept]
    if not gone:
        return ""
    left = [step_text(view, step) for step in gone if step.is_card or holder(view, step.models)]
    old = f"\n-# That was: {clip('; '.join(left), 400)}" if left else ""
    return f"📋 This takes the place of your earlier plan.{old}"


def state_text(view: View, side: Side, plan: Plan) -> str:
    plan = as_it_stands(view, side, plan)
    if plan.stop:
        return stop_text(view, side, plan)
    if not plan.steps:
        return (
            "**You have no plan yet.** Queue your next activations here, and they are played for "
            "you as your turns come."
        )
    if is_spent(view, side, plan):
        return (
            "⏹️ **Your plan has played out its round.** It will not run again unless you start it."
        )
    when = "this round" if plan.round else "next round"
    lines = [f"▶️ **{count(len(plan.steps), 'step')}, for {when}.**", _wires_text(plan)]
    return " ".join(filter(None, [*lines, halts_text(view, plan), _marches_text(view, plan)]))


def stop_text(view: View, side: Side, plan: Plan) -> str:
    assert plan.stop
    has_marched = plan.stop is Stop.ROUND_OVER and any(step.march for step in plan.steps)
    cause = "its marches are over" if has_marched else _STOPS[plan.stop]
    text = f"⏹️ **Your plan has stopped:** {cause}."
    if plan.stop is Stop.DONE and _marches_text(view, plan):
        text = "📋 **Your plan has no more steps for this round.**"
    step = next((step for step in plan.unhalted if step.is_exact or step.otherwise), None)
    if plan.stop is Stop.ILLEGAL and step and not is_spent(view, side, plan):
        return f"{text} {fault_text(view, side, step) or 'It is legal as the board stands now.'}"
    return " ".join(filter(None, [text, halts_text(view, plan), _marches_text(view, plan)]))


def halts_text(view: View, plan: Plan) -> str:
    causes = {
        f"{hex} {_HALTS[halt.why]}": None for halt in plan.halts if (hex := _hex(view, halt.models))
    }
    return f"⏸️ Halted: {listed(causes)}." if causes else ""


def _wires_text(plan: Plan) -> str:
    wires = [wire for wire in Tripwire if wire in plan.tripwires]
    own = listed((WIRES[wire] for wire in wires if plan.by_unit and wire in _HALTS), "or")
    whole = listed((WIRES[wire] for wire in wires if not (plan.by_unit and wire in _HALTS)), "or")
    texts = [own and f"A unit halts on {own}.", whole and f"It stops on {whole}."]
    return " ".join(filter(None, texts))


def _marches_text(view: View, plan: Plan) -> str:
    if not any(recipes.is_under_way(view, step) for step in plan.marches):
        return ""
    return f"Its marches run on, for up to {count(plan.rounds_left, 'more round')}."


def fault_text(view: View, side: Side, step: Step) -> str:
    """Why an exact step cannot be played on this board, if it cannot."""
    if not step.is_exact:
        return fault_text(view, side, step.otherwise) if step.otherwise else ""
    order = intents.exact_order(view, step)
    if isinstance(order, Stop):
        return f"Its {'unit' if order is Stop.UNIT_GONE else 'target'} has been destroyed."
    if fault := orders.fault(view, side, order):
        return explain(view, side, fault, order)
    return fault_text(view, side, step.otherwise) if step.otherwise else ""


def _order_text(view: View, order: Order, prey: str, via: bool) -> str:
    match order:
        case Advance():
            text = f"to {order.to}" if order.to else "off the board"
        case Run():
            text = f"to {order.path[-1]}" + (f" via {order.path[0]}" if via else "")
        case Consolidate():
            text = f"to {listed(dict.fromkeys(hex for _, hex in order.moves))}"
        case Shoot():
            text = (prey or target_name(order.target)) + _modes(view, order)
        case Assault():
            text = (prey or order.target) + (f" from {order.via}" if order.via else "")
        case _:
            text = ""
    if isinstance(order, Run | Shoot | Assault) and order.card:
        text += f" with {view.content.cards[order.card.card].name}"
        text += f" and {order.card.chosen}" if order.card.chosen else ""
    return f"{ACTION[order.action]} {text}".strip()


def _modes(view: View, order: Shoot) -> str:
    firing = (model for id, model in everyone(view).items() if id in order.secondary)
    carried = (gear for model in firing for gear in view.gear(model))
    names = modes_name(view.content, ((gear.id, gear.modes[1]) for gear in carried if gear.modes))
    return names and f" ({names})"
