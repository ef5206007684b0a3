"""Adding a step by taps, on the board as the steps so far would leave it."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.screen import Button, Menu, Screen, Tone
from ....players.plans import Intent, Plan, holder, ids
from ....players.standing import Orders
from ....rules import orders
from ....rules.answers import Advance, Run
from ....rules.game import View
from ....rules.position import Unit
from ....rules.procedure import Decision, Question
from ....rules.terms import Action
from ...wording.names import ACTION, models_name
from ..choices import cards_for, order_options
from ..panel import Seat, screen_for
from ..risks import KEY, with_risks
from ..scene import hinted
from .edits import afterwards, side_of

HOME = Button("Back to the plan", "plan")
_PLANNING = "📋 *Planning: nothing is played yet, and the enemy is taken to stand still.*"


def starts(view: View, plan: Plan) -> list[Button]:
    """A button for each unit that could take another step, and each card that could be one."""
    side, trial = side_of(view), afterwards(view, plan)
    extra = orders.ready_units(trial, side) if orders.bonus(trial) else []
    trial.position.bonuses = ()
    buttons = []
    for unit in trial.units(side):
        if unit in extra or not orders.unit_fault(trial, side, unit.hex):
            now = holder(view, ids(unit)) or unit
            where = unit.hex if now.hex == unit.hex else f"{now.hex} → {unit.hex}"
            left = "free action" if unit in extra else f"{unit.points} TP"
            buttons.append(Button(f"{where} · {left}", f"plan step unit {unit.hex}", Tone.MAIN))
    cards = dict.fromkeys(play.card for play in orders.turn_cards(trial, side))
    names = {id: view.content.cards[id].name for id in cards}
    return [*buttons, *(Button(f"🃏 {name}", f"plan step card {id}") for id, name in names.items())]


def screen(view: View, plan: Plan, route: Sequence[str]) -> Screen:
    side, trial, adding = side_of(view), afterwards(view, plan), f"add {plan.serial}"
    if route[0] == "card" or orders.unit_fault(trial, side, route[1]):
        trial.position.bonuses = ()
    seat = Seat(trial, Decision(side, Question.ACTIVATE), Orders())
    if route[0] == "unit":
        shown = _unit(seat, {unit.hex: unit for unit in orders.ready_units(trial, side)}[route[1]])
    else:
        shown = screen_for(seat, route)

    def planned(buttons: Sequence[Button]) -> list[Button]:
        return [replace(b, route=_planned(b.route, adding)) for b in buttons if b.route != "hand"]

    return replace(
        shown.headed(_PLANNING),
        choices=planned(shown.choices),
        menus=[
            replace(m, options=planned(m.options), current=f"plan step {m.current}")
            for m in shown.menus
        ],
        extras=planned(shown.extras),
        footer=planned(shown.footer),
    )


def _planned(route: str, adding: str) -> str:
    first, _, rest = route.partition(" ")
    if first == "goal":
        return f"plan goal - {adding} {rest}"
    return f"plan {adding if first in ('do', 'intent') else 'step'} {route}"


def _unit(seat: Seat, unit: Unit) -> Screen:
    """Every Run is a single tap or, for a unit that cannot Run, every Advance."""
    view, legal = seat.view, orders.actions_for(seat.view, unit)
    gait = Action.RUN if Action.RUN in legal else Action.ADVANCE
    moves = order_options(view, unit, gait)
    others = []
    for action in legal:
        if action in (Action.SPECIAL, Action.HOLD):
            others += seat.buttons(order_options(view, unit, action))
        elif action is Action.CONSOLIDATE:
            others.append(Button(f"{ACTION[action]}…", f"spread {unit.hex}", Tone.MAIN))
        elif action is not gait or cards_for(view, unit, action):
            label = f"{'🃏 ' * (action is gait)}{ACTION[action]}…"
            others.append(Button(label, f"act {unit.hex} {action}", Tone.MAIN))
    intent = f"intent {ids(unit)[0]}"
    adapting = [
        Button("Move toward…", f"goal {intent} {Intent.ADVANCE}"),
        Button("Shoot the best target", f"{intent} {Intent.FIRE}"),
        Button("Shoot, else move toward…", f"goal {intent} {Intent.FIRE}"),
        Button("Close and assault", f"{intent} {Intent.CLOSE}"),
    ]
    ends = [move.answer.path[-1] for move in moves if isinstance(move.answer, Run)]
    ends += [m.answer.to for m in moves if isinstance(m.answer, Advance) and m.answer.to]
    dangers = [danger for move in moves for danger in move.dangers]
    lines = [f"**{unit.hex}: {models_name(view.content, unit.models)}**"]
    lines[0] += " · its free action" if not orders.cost(view) else ""
    lines[0] += f" · {ACTION[gait]} to which hex?" if moves else ""
    return Screen(
        "",
        with_risks(hinted(seat.scene(), chosen=[unit.hex], steps=ends, crop=True), dangers),
        seat.alt,
        "\n".join([*[KEY] * any(danger.threats for danger in dangers), *lines]),
        choices=seat.buttons(moves),
        menus=[Menu("Or an order that adapts to the board", adapting)],
        extras=others,
        footer=[Button("Back", "units")],
    )
