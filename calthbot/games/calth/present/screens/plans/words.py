"""A plan's steps and its state, in words."""

from calthbot.core.words import clip, count, listed
from ....players import intents
from ....players.plans import RAN_ITS_COURSE, Intent, Plan, Step, Stop, Tripwire, can_act
from ....rules import orders
from ....rules.adjusting import everyone
from ....rules.answers import Advance, Assault, Consolidate, Order, Run, Shoot
from ....rules.game import View
from ....rules.terms import Side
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
}


def step_text(view: View, step: Step) -> str:
    """A unit goes by the hex where it stands now."""
    unit, foe = intents.holder(view, step.models), intents.holder(view, step.target)
    who, prey = unit.hex if unit else "Destroyed unit", foe.hex if foe else ""
    if step.exact:
        return f"{who}: {_order_text(view, step.exact.order, prey, step.via)}"
    if step.intent is Intent.ADVANCE:
        deed = f"advance on {step.goal}" if step.stance else f"move toward {step.goal}"
    elif step.intent is Intent.CLOSE:
        deed = f"close and assault {prey}".strip()
    elif step.stance:
        deed = "hold and fire"
    else:
        deed = f"shoot {f'{prey} or else ' if prey else ''}the best target"
        deed += f", else move toward {step.goal}" if step.goal else ""
    return f"{who}: {deed}" + (" (all round)" if step.stance else "")


def is_spent(view: View, side: Side, plan: Plan) -> bool:
    """Its one round has passed, as far as its side is concerned."""
    return plan.round is not None and (plan.round != view.position.round or not can_act(view, side))


def is_finished(view: View, side: Side, plan: Plan) -> bool:
    return plan.stop in RAN_ITS_COURSE or is_spent(view, side, plan)


def change_text(view: View, before: Plan, after: Plan) -> str:
    """What adding steps did to a plan that was not running."""
    assert view.viewer
    was_running = before.is_running and not is_spent(view, view.viewer, before)
    if was_running or not before.steps or after.serial == before.serial:
        return ""
    if {step.id for step in before.steps} & {step.id for step in after.steps}:
        return "📋 Adding to your plan has started it again."
    left = [step_text(view, step) for step in before.steps if intents.holder(view, step.models)]
    old = f"\n-# That was: {clip('; '.join(left), 400)}" if left else ""
    return f"📋 This takes the place of your earlier plan.{old}"


def state_text(view: View, side: Side, plan: Plan) -> str:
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
    wires = listed((WIRES[wire] for wire in Tripwire if wire in plan.tripwires), "or")
    when = "this round" if plan.round else "next round"
    return f"▶️ **{count(len(plan.steps), 'step')}, for {when}.**" + (
        f" It stops on {wires}." if wires else ""
    )


def stop_text(view: View, side: Side, plan: Plan) -> str:
    assert plan.stop
    text = f"⏹️ **Your plan has stopped:** {_STOPS[plan.stop]}."
    step = next((step for step in plan.steps if step.exact), None)
    if plan.stop is Stop.ILLEGAL and step and not is_spent(view, side, plan):
        return f"{text} {fault_text(view, side, step) or 'It is legal as the board stands now.'}"
    return text


def fault_text(view: View, side: Side, step: Step) -> str:
    """Why an exact step cannot be played on this board, if it cannot."""
    order = intents.exact_order(view, step)
    if isinstance(order, Stop):
        return f"Its {'unit' if order is Stop.UNIT_GONE else 'target'} has been destroyed."
    fault = orders.fault(view, side, order)
    return explain(view, side, fault, order) if fault else ""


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
    return f"{ACTION[order.action]} {text}".strip()


def _modes(view: View, order: Shoot) -> str:
    firing = (model for id, model in everyone(view).items() if id in order.secondary)
    carried = (gear for model in firing for gear in view.gear(model))
    names = modes_name(view.content, ((gear.id, gear.modes[1]) for gear in carried if gear.modes))
    return names and f" ({names})"
