"""The private screens on which a plan is seen and written. Their routes begin with `plan`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.screen import Button, Menu, Screen, Tone
from render import scene as art
from ....players import intents
from ....players.plans import Intent, Plan, Stop, Tripwire, ids
from ....players.standing import Orders
from ....rules import orders
from ....rules.answers import Advance, Assault, Consolidate, Order, Run, Shoot
from ....rules.game import View
from ....rules.hexes import Hex, place
from ....rules.procedure import Decision, Question
from ...wording.names import models_name
from ...wording.report import alt_text
from ..choices import unit_label
from ..panel import Seat, screen_for
from ..scene import TEAM, affordable, board_scene, hinted
from . import words
from .edits import ALL, afterwards, side_of, to_add_to

_HOME = Button("Back to the plan", "plan")
_STANCES = {
    Intent.FIRE: "Hold and fire",
    Intent.ADVANCE: "Advance on…",
    Intent.CLOSE: "Close and assault",
}


def plan_screen(view: View, plan: Plan, route: Sequence[str], my_turn: bool) -> Screen:
    """Raises ValueError or LookupError for a route that no longer fits."""
    match route:
        case []:
            return overview(view, plan, my_turn)
        case ["page", page, "plan", *rest]:
            return replace(plan_screen(view, plan, rest, my_turn), page=int(page))
        case ["round"]:
            screen = _round(view, plan)
        case ["each", number]:
            screen = _each(view, plan, int(number), my_turn)
        case ["goal", column, *then]:
            screen = _goals(view, plan, column, " ".join(then))
        case ["step", *rest]:
            screen = _step(view, to_add_to(view, plan), rest)
        case _:
            raise ValueError(route)
    return replace(screen, route=" ".join(["plan", *route]))


def after_edit(view: View, route: Sequence[str]) -> list[str]:
    """Stances are given unit by unit, so one leads to the next. Anything else leads home."""
    if route[0] == "stance" and route[1] != ALL:
        return ["each", str(view.units(side_of(view)).index(view.unit_of(route[1])) + 1)]  # type: ignore[arg-type]
    return []


def overview(view: View, plan: Plan, my_turn: bool) -> Screen:
    side = side_of(view)
    scene, faults = _rehearsed(view, plan)
    state = words.state_text(view, side, plan)
    texts = {
        step.id: f"{n}. {'⚠️ ' * (step.id in faults)}{words.step_text(view, step)}"
        for n, step in enumerate(plan.steps, 1)
    }
    running = plan.is_running and not words.is_spent(view, side, plan)
    footer, menus = [], []
    if plan.steps:
        menus.append(
            Menu("Remove a step", [Button(t, f"plan drop {id}") for id, t in texts.items()])
        )
        if later := [Button(text, f"plan first {id}") for id, text in texts.items()][1:]:
            menus.append(Menu("Move a step to the front", later))
        if my_turn:
            footer.append(Button("Run it now", "plan run", Tone.GO))
        elif running:
            footer.append(Button("Pause", "plan pause"))
        else:
            footer.append(Button("Start it again", "plan start", Tone.GO))
        footer.append(Button("Clear", "plan clear", Tone.DANGER))
    note = "-# Only you see this."
    if plan.steps:
        note += " The numbers mark where each step would act, if the enemy stood still."
    if faults:
        first = next(iter(faults.values()))
        why = "" if first in state else f" {first}"
        note = f"⚠️ marks a step that cannot be played as things stand.{why}\n{note}"
    if my_turn and plan.steps and plan.steps[0].id not in faults:
        how = "it waits: **Run it now**, or move by hand first" if running else "you can run it now"
        note = f"It is your turn, so {how}.\n{note}"
    return Screen(
        "\n".join([state, *texts.values()]),
        scene,
        alt_text(view, None),
        note,
        choices=[
            Button("Play out my round", "plan round", Tone.MAIN),
            Button("Add a step", "plan step", Tone.MAIN),
        ],
        menus=menus,
        extras=[_wire(wire, wire in plan.tripwires) for wire in Tripwire],
        footer=[*footer, *([Button("Take turn", "turn")] if my_turn else [])],
    )


def _wire(wire: Tripwire, on: bool) -> Button:
    label = f"{'☑' if on else '☐'} Stop on {words.WIRES[wire]}"
    return Button(label, f"plan wire {wire} {'off' if on else 'on'}")


def _round(view: View, plan: Plan) -> Screen:
    return Screen(
        "**Give your units a stance each, for the whole round.**\n"
        "- **Hold and fire:** shoot the best target, and stay put.\n"
        "- **Advance on** a hex: move toward it, and shoot when it can get no nearer.\n"
        "- **Close and assault:** make for the nearest enemy, and Assault.",
        _drawn(view, plan),
        alt_text(view, None),
        choices=[Button("Unit by unit", "plan each 0", Tone.MAIN)],
        extras=[replace(b, label=f"All: {b.label.lower()}") for b in _stances(ALL)],
        footer=[_HOME],
    )


def _each(view: View, plan: Plan, number: int, my_turn: bool) -> Screen:
    trial = intents.rehearsal(view, side_of(view))
    units = trial.units(side_of(view))
    left = [(k, unit) for k, unit in enumerate(units) if k >= number and unit.points]
    if not left:
        return overview(view, plan, my_turn)
    number, unit = left[0]
    return Screen(
        f"**{unit.hex}: {models_name(view.content, unit.models)}** ({number + 1} of {len(units)})",
        hinted(_drawn(view, plan), chosen=[unit.hex]),
        alt_text(view, None),
        choices=_stances(ids(unit)[0]),
        footer=[Button("Skip", f"plan each {number + 1}"), _HOME],
    )


def _stances(who: str) -> list[Button]:
    return [
        Button(
            name,
            f"plan {'goal - ' if intent is Intent.ADVANCE else ''}stance {who} {intent}",
            Tone.GO,
        )
        for intent, name in _STANCES.items()
    ]


def _goals(view: View, plan: Plan, column: str, then: str) -> Screen:
    """A hex is chosen by its column first. `then` is the edit that it completes."""
    hexes = [hex for hex in sorted(view.board.terrain, key=place) if view.board.can_stand(hex)]
    text, scene = "**Toward which hex?**", _drawn(view, plan)
    if chosen := [hex for hex in hexes if hex[0] == column]:
        choices = [Button(hex, f"plan {then} {hex}", Tone.GO) for hex in chosen]
        scene, back = hinted(scene, steps=chosen), Button("Back", f"plan goal - {then}")
    else:
        letters = dict.fromkeys(hex[0] for hex in hexes)
        choices = [Button(letter, f"plan goal {letter} {then}", Tone.MAIN) for letter in letters]
        text, back = f"{text} First the column.", _HOME
    return Screen(text, scene, alt_text(view, None), choices=choices, footer=[back])


def _step(view: View, plan: Plan, route: Sequence[str]) -> Screen:
    """The turn panel, on the board as the steps so far would leave it."""
    side, trial, adding = side_of(view), afterwards(view, plan), f"add {plan.serial}"
    if route in ([], ["units"]):
        ready = orders.ready_units(trial, side)
        return Screen(
            f"**Step {len(plan.steps) + 1}: which unit?**"
            if ready
            else "Your steps already use every tactical point.",
            hinted(board_scene(trial, None), chosen=[unit.hex for unit in ready]),
            alt_text(trial, None),
            "-# This is the board after the steps so far." if plan.steps else "",
            [Button(unit_label(trial, u), f"plan step unit {u.hex}", Tone.MAIN) for u in ready],
            footer=[_HOME],
        )
    screen = screen_for(Seat(trial, Decision(side, Question.ACTIVATE), Orders()), route)

    def planned(buttons: Sequence[Button]) -> list[Button]:
        return [
            replace(b, route=f"plan {adding if b.route.startswith('do ') else 'step'} {b.route}")
            for b in buttons
            if b.route != "hand"
        ]

    extras = planned(screen.extras)
    if route[0] == "unit":
        intent = f"{adding} intent {ids(trial.position.units[route[1]])[0]}"
        extras = [
            Button("Shoot the best target", f"plan {intent} {Intent.FIRE}", Tone.GO),
            Button("Shoot, else move toward…", f"plan goal - {intent} {Intent.FIRE}", Tone.MAIN),
            Button("Move toward…", f"plan goal - {intent} {Intent.ADVANCE}", Tone.MAIN),
            Button("Close and assault", f"plan {intent} {Intent.CLOSE}", Tone.GO),
        ]
        screen = replace(
            screen,
            caption="-# The last four adapt to the board as it will be. The rest are exact.",
        )
    return replace(
        screen.headed("📋 *Planning: nothing is played yet.*"),
        choices=planned(screen.choices),
        menus=[
            replace(m, options=planned(m.options), current=f"plan step {m.current}")
            for m in screen.menus
        ],
        extras=extras,
        footer=planned(screen.footer),
    )


def _drawn(view: View, plan: Plan) -> art.Scene:
    return _rehearsed(view, plan)[0]


def _rehearsed(view: View, plan: Plan) -> tuple[art.Scene, dict[int, str]]:
    """The plan drawn, and what is wrong with each step that it would stop at, by its id."""
    side, trails, faults = side_of(view), [], {}
    trial = intents.rehearsal(view, side)
    numbers: dict[Hex, dict[str, None]] = defaultdict(dict)
    for step, order in intents.attempts(trial, side, plan.steps):
        if isinstance(order, Stop):
            faults[step.id] = words.fault_text(trial, side, step)
            continue
        ways = _ways(order)
        trails += [art.Trail(tuple(map(place, path)), kind, TEAM[side]) for path, kind in ways]
        numbers[ways[-1][0][-1] if ways else order.unit][str(plan.steps.index(step) + 1)] = None
    pins = tuple(
        art.Pin(place(hex), ",".join(sorted(texts, key=int))) for hex, texts in numbers.items()
    )
    scene = board_scene(view, None)
    header = scene.header and replace(scene.header, title="Your plan")
    return replace(scene, header=header, trails=tuple(affordable(trails)), pins=pins), faults


def _ways(order: Order) -> list[tuple[tuple[Hex, ...], art.TrailKind]]:
    move = art.TrailKind.PLANNED
    match order:
        case Advance(to=str(to)):
            return [((order.unit, to), move)]
        case Run():
            return [((order.unit, *order.path), move)]
        case Consolidate():
            return [((order.unit, hex), move) for _, hex in order.moves]
        case Shoot() if far := [h for h in order.target.split("/") if h != order.unit]:
            return [((order.unit, far[0]), art.TrailKind.SHOT)]
        case Assault():
            charge: list[tuple[tuple[Hex, ...], art.TrailKind]] = (
                [((order.unit, order.via), move)] if order.via else []
            )
            return [*charge, ((order.via or order.unit, order.target), art.TrailKind.MELEE)]
    return []
