"""A line for `/do`: an answer to the question in hand, or an order now and steps for later."""

import re
from dataclasses import dataclass, replace

from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.typed import Suggestions, narrowed
from calthbot.core.words import count, quoted
from ....players import intents
from ....players.plans import Intent, Move, Plan, Step, Stop, exact, holder
from ....rules import orders
from ....rules.answers import Answer, Hold, Shoot
from ....rules.game import View
from ....rules.procedure import Question
from ...reading import commands, completions, steps as language
from ...reading.deeds import HEX
from ...reading.suggestions import choices
from ...wording.refusals import pending
from ..panel import Seat
from . import edits, words


@dataclass(frozen=True, slots=True)
class WithSteps:
    """A move, and the steps typed after it. They are kept in the same transaction or not at all."""

    move: Move
    steps: tuple[Step, ...]

    def joining(self, view: View, plan: Plan) -> Plan:
        """They were written for the board as it is, so they go before the plan's own steps."""
        plan = edits.to_type_into(view, plan)
        place = 0
        for step in self.steps:
            plan = edits.added(plan, step)
            if not step.stance:
                plan, place = plan.moving(plan.serial, place), place + 1
        return plan.started(view, edits.side_of(view))

    def told(self, reply: Screen, view: View, before: Plan) -> Screen:
        """In the reply's first line, which is all that is kept when the panel comes back."""
        change = words.change_text(view, before, self.joining(view, before)).partition("\n")[0]
        queued = f"{count(len(self.steps), 'more step')} went into your `/plan`."
        note = f"📋 {queued} {change.removeprefix('📋 ')}".strip()
        if not reply.text.startswith("✅"):
            return reply.headed(note)
        first, newline, rest = reply.text.partition("\n")
        return replace(reply, text=f"{first} {note}{newline}{rest}")


def read(seat: Seat, text: str) -> Answer | WithSteps:
    parts, question = language.parts(text), seat.decision.question
    if question is Question.ACTIVATE:
        return _activation(_board(seat), parts)
    try:
        if parts[1:] and question is not Question.SET_UP:
            raise Refused("Give that answer alone, since what follows depends on it.")
        return _answer(seat, "; ".join(parts))
    except Refused as refusal:
        raise Refused(f"First {pending(question, seat.side_to_name)}. {refusal}") from None


def holding_out(seat: Seat) -> Answer | WithSteps:
    """Only for the units with a point left, so that the others keep their marches."""
    ready = orders.ready_units(seat.view, seat.side)
    return read(seat, "; ".join(f"{unit.hex} hold and fire" for unit in ready))


def suggestions(seat: Seat, text: str) -> Suggestions:
    view = _board(seat)
    match seat.decision.question:
        case Question.ACTIVATE:
            return completed(view, _board(seat), text)
        case Question.SET_UP:
            return narrowed({completions.noted("deploy", "the suggested way"): "deploy"}, text)
    return narrowed(choices(seat), text) if seat.decision.options else {}


def completed(view: View, trial: View, text: str) -> Suggestions:
    """For steps that begin on `trial`."""
    if len(text) > 2 * completions.LONGEST:
        return {}
    done, last = completions.split(text)
    edits.with_typed(done, view, trial, Plan())
    return completions.finished(view, trial, done, last)


def _answer(seat: Seat, text: str) -> Answer:
    if seat.decision.question is Question.DICE:
        return commands.rolled(seat.decision, text)
    if seat.decision.question is not Question.SET_UP:
        return commands.choice(seat.view, seat.decision, text)
    found = re.fullmatch(rf"(?i)(?:deploy|set ?up)(?: {HEX}[:,]?(?: (.+))?)?", text)
    if not found or (found[1] and not found[2]):
        raise Refused(
            f"{quoted(text)} does not do that. Write `deploy` for the suggested way, or a hex and "
            "who stands in it: `deploy B6 sergeant, 2 veterans`."
        )
    return commands.deploy(seat.view, found[1], found[2])


def _board(seat: Seat) -> View:
    """At a real table the other phone may give the order, and its view has no side."""
    return seat.view.view_for(seat.side)


def _activation(view: View, parts: list[str]) -> Answer | WithSteps:
    side = edits.side_of(view)
    try:
        steps = edits.with_typed(parts, view, view.view_for(side), Plan()).steps
    except Refused as refusal:
        cause = str(refusal) if parts[1:] else str(refusal).removeprefix("Step 1: ")
        raise Refused(f"{cause} Nothing was played.") from None
    found = intents.attempt(view, side, steps if steps[0].stance else steps[:1])
    if found is None or isinstance(found.move, Stop) or orders.fault(view, side, found.move):
        raise Refused(f"{_why_not(view, steps[0])} Nothing was played.")
    if doubt := _doubt(view, found.step, found.move):
        raise Refused(f"{doubt} Nothing was played.")
    later = intents.remaining(view, steps, found.step)
    if later and view.position.on_a_table:
        raise Refused(
            "A game with real dice or cards has no plans, so give one order at a time. Nothing "
            "was played."
        )
    return WithSteps(found.move, later) if later else found.move


def _why_not(view: View, step: Step) -> str:
    side = edits.side_of(view)
    if fault := words.fault_text(view, side, step):
        return fault
    if orders.bonus(view) and not step.free:
        hex = orders.ready_units(view, side)[0].hex
        return f"{hex} has an extra action to make first: give it an order, or `{hex} hold`."
    return f"“{words.step_text(view, step)}” comes to nothing as the board stands."


def _doubt(view: View, step: Step, move: Move) -> str:
    """A plan makes the best of an intent while its owner is away. This owner can be asked."""
    unit, side = holder(view, step.models), edits.side_of(view)
    if step.stance or step.is_exact or unit is None:
        return ""
    if intents.resolve(view, side, step, unit, or_fire=False) != move:
        causes = {
            Intent.FIRE: "is Pinned" if view.is_pinned(unit) else "has no target",
            Intent.ASSAULT: "has nobody to Assault",
        }
        cause = causes.get(step.intent or Intent.ADVANCE, "can get no nearer")
        other = (
            ""
            if isinstance(move, Hold)
            else f", or `{unit.hex} {'shoot' if isinstance(move, Shoot) else 'assault'}`"
        )
        return f"{unit.hex} {cause}. To spend the point anyway, write `{unit.hex} hold`{other}."
    foe = holder(view, step.target)
    is_named = step.intent is Intent.FIRE and foe and not (step.goal or step.landmark)
    if is_named and foe and isinstance(move, Shoot) and move.target != foe.hex:
        return words.fault_text(view, side, exact(view, replace(move, target=foe.hex)))
    if step.card and not step.otherwise and not getattr(move, "card", None):
        name = view.content.cards[step.card.card].name
        return f"{name} cannot be played with that. Leave out `with {name}`."
    return ""
