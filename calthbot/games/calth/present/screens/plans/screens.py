"""The private screens on which a plan is seen and written. Their routes begin with `plan`."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.screen import Button, Menu, Screen, Tone
from ....players import intents
from ....players.landmarks import is_objective
from ....players.plans import LATER_ROUNDS, Intent, Plan, Stop, Tripwire, ids
from ....rules.game import View
from ....rules.hexes import place
from ...reading.landmarks import name_of, on_the_board
from ...wording.names import models_name
from ...wording.report import alt_text
from ..scene import hinted
from . import adding, changing, words
from .adding import HOME
from .drawing import drawn, rehearsed
from .edits import ALL, MARCH, goal_word, side_of, to_add_to

_STANCES = {
    Intent.FIRE: "Hold and fire",
    Intent.ADVANCE: "Advance on…",
    MARCH: "March to…",
    Intent.CLOSE: "Close and assault",
}
_MOST_NAMES = 25


def plan_screen(view: View, plan: Plan, route: Sequence[str], my_turn: bool) -> Screen:
    """Raises ValueError or LookupError for a route that no longer fits."""
    plan = words.as_it_stands(view, side_of(view), plan)
    match route:
        case [] | ["step"] | ["step", "units"]:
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
            screen = adding.screen(view, to_add_to(view, plan), rest)
        case ["edit", id]:
            screen = changing.screen(view, plan, int(id))
        case _:
            raise ValueError(route)
    return replace(screen, route=" ".join(["plan", *route]))


def after_edit(view: View, route: Sequence[str]) -> list[str]:
    """Stances are given unit by unit, so one leads to the next. A changed step stays open."""
    if route[0] == "set":
        return ["edit", route[1]]
    if route[0] == "stance" and route[1] != ALL:
        return ["each", str(view.units(side_of(view)).index(view.unit_of(route[1])) + 1)]  # type: ignore[arg-type]
    return []


def overview(view: View, plan: Plan, my_turn: bool) -> Screen:
    side = side_of(view)
    plan = words.as_it_stands(view, side, plan)
    scene, faults = rehearsed(view, plan)
    marks = dict.fromkeys(faults, "⚠️ ") | {s.id: "⏸️ " for s in plan.steps if plan.halt_of(s)}
    state = words.state_text(view, side, plan)
    texts = {
        step.id: f"{n}. {marks.get(step.id, '')}{words.step_text(view, step)}"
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
        edits = [Button(text, f"plan edit {id}") for id, text in texts.items()]
        menus.append(Menu("Give a step an if, an else or a card", edits))
        if my_turn:
            footer.append(Button("Run it now", "plan run", Tone.GO))
        elif running:
            footer += [Button("Resume all", "plan start", Tone.GO)] * bool(plan.halts)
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
    if my_turn and plan.steps and plan.steps[0].id not in faults and plan.stop is not Stop.DONE:
        how = "it waits: **Run it now**, or move by hand first" if running else "you can run it now"
        note = f"It is your turn, so {how}.\n{note}"
    starts = adding.starts(view, to_add_to(view, plan))
    note += "\n**Pick a unit to add a step.**" if starts else ""
    return Screen(
        "\n".join([state, *texts.values()]),
        scene,
        alt_text(view, None),
        note,
        choices=[*starts, Button("Play out my round", "plan round", Tone.MAIN)],
        menus=menus,
        extras=_wires(plan),
        footer=[*footer, *([Button("Take turn", "turn")] if my_turn else [])],
        route="plan",
    )


def _wires(plan: Plan) -> list[Button]:
    boxes = [(f"Stop on {words.WIRES[w]}", str(w), w in plan.tripwires) for w in Tripwire]
    if plan.tripwires - {Tripwire.CARD}:
        boxes.append(("Stop only that unit", "unit", plan.by_unit))
    return [
        Button(f"{'☑' if on else '☐'} {label}", f"plan wire {name} {'off' if on else 'on'}")
        for label, name, on in boxes
    ]


def _round(view: View, plan: Plan) -> Screen:
    return Screen(
        "**Give your units a stance each, for the whole round.**\n"
        "- **Hold and fire:** shoot the best target, and stay put.\n"
        "- **Advance on** a place: move toward it, and shoot when it can get no nearer.\n"
        f"- **March to** a place: the same, and on into the next {LATER_ROUNDS} rounds until "
        "every marching unit has arrived.\n"
        "- **Close and assault:** make for the nearest enemy, and Assault.",
        drawn(view, plan),
        alt_text(view, None),
        choices=[Button("Unit by unit", "plan each 0", Tone.MAIN)],
        extras=[replace(b, label=f"All: {b.label.lower()}") for b in _stances(ALL)],
        footer=[HOME],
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
        hinted(drawn(view, plan), chosen=[unit.hex]),
        alt_text(view, None),
        choices=_stances(ids(unit)[0]),
        footer=[Button("Skip", f"plan each {number + 1}"), HOME],
    )


def _stances(who: str) -> list[Button]:
    return [
        Button(
            name,
            f"plan {'goal - ' if name.endswith('…') else ''}stance {who} {intent}",
            Tone.GO,
        )
        for intent, name in _STANCES.items()
    ]


def _goals(view: View, plan: Plan, column: str, then: str) -> Screen:
    """A name is one tap, and a hex two. `then` is the edit that it completes."""
    hexes = [hex for hex in sorted(view.board.terrain, key=place) if view.board.can_stand(hex)]
    text, scene, menus = "**Toward which hex?**", drawn(view, plan), []
    if chosen := [hex for hex in hexes if hex[0] == column]:
        choices = [Button(hex, f"plan {then} {hex}", Tone.GO) for hex in chosen]
        scene, back = hinted(scene, steps=chosen), Button("Back", f"plan goal - {then}")
    else:
        names = {
            Button(name_of(view, one), f"plan {then} {goal_word(view, one)}", Tone.GO): one
            for one in on_the_board(view)
        }
        aims = [name for name, one in names.items() if is_objective(view, one)]
        if others := [name for name in names if name not in aims][:_MOST_NAMES]:
            menus.append(Menu("Another name on the board", others))
        letters = dict.fromkeys(hex[0] for hex in hexes)
        columns = [Button(letter, f"plan goal {letter} {then}", Tone.MAIN) for letter in letters]
        text, back = "**Toward where?** Pick a name, or the column of a hex.", HOME
        choices = [*aims, *columns]
    return Screen(text, scene, alt_text(view, None), choices=choices, menus=menus, footer=[back])
