"""The set-up: weapons, units and where they stand."""

from dataclasses import replace

from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import count, listed, sentence
from render.scene import Scene
from ....players.staging import deployed
from ....rules import forces, setup
from ....rules.answers import Deploy, Divide, Equip, Hurry, Moves
from ....rules.deployment import suggestion
from ....rules.hexes import place
from ....rules.scenario import Method
from ....rules.terms import HEX_CAPACITY
from ...reading import routes
from ...reading.routes import STAY, do, drafted, spot
from ...wording.names import CREST, force_name, kit_name, model_name, models_name, the_model
from ...wording.reference import briefing, gear_text
from ..scene import board_scene, hinted
from .seat import Seat

_BACK = Button("Back", "units")
_BRIEFING = Button("Briefing", "briefing")
_FEW_HEXES = 15


def opening(seat: Seat) -> Screen:
    """It offers the briefing, which the other side's set-up may have pushed off the screen."""
    screen = _step(seat)
    return replace(screen, footer=[*screen.footer, _BRIEFING])


def briefing_again(seat: Seat) -> Screen:
    return Screen(briefing(seat.view.content), footer=[_BACK])


def _step(seat: Seat) -> Screen:
    view, stage = seat.view, setup.stage(seat.view)
    if stage.method is Method.ALTERNATE:
        return _alternation(seat)
    default = suggestion(view)
    squads = [
        Button(f"Weapons: {force_name(view.content, force)}", f"squad {force.id}")
        for force in setup.equippable(view, seat.side)
    ]
    if isinstance(default, Divide):
        text = (
            f"**Divide your force into {stage.count} units** of Bulk {stage.least_bulk} to "
            f"{HEX_CAPACITY}. Either player may then place each one. We suggest:"
        )
        choices = [Button("Use these units", do(view, default), Tone.GO)]
        choices.append(Button("Model by model", "divide", Tone.MAIN))
        return Screen(f"{text}\n{_division_text(seat, default)}", choices=choices, extras=squads)
    zone = view.board.zones[stage.zone].name
    return Screen(
        f"**Set up {count(setup.left_to_place(view), 'model')} in the {zone}.** We suggest:",
        _preview(seat, default.moves),
        seat.alt,
        caption=_placement_text(seat, default.moves),
        choices=[
            Button("Deploy like this", do(view, default), Tone.GO),
            Button("Hex by hex", "place", Tone.MAIN),
        ],
        extras=squads,
    )


def armoury(seat: Seat, force_id: str) -> Screen:
    view, content = seat.view, seat.view.content
    force = {force.id: force for force in setup.equippable(view, seat.side)}[force_id]
    loadout = view.position.loadouts[force.id]
    menus = []
    for slot in forces.slots(content, force):
        routes_to = {kit: do(view, Equip(force.id, ((slot.id, kit),))) for kit in slot.options}
        options = [Button(f"{slot.name}: {kit_name(content, k)}", r) for k, r in routes_to.items()]
        menus.append(Menu(slot.name, options, routes_to[loadout[slot.id]]))
    presets = {
        do(view, routes.preset_answer(view, force.id, name)): name
        for name in content.squads[force.squad].presets
    }
    current = do(view, Equip(force.id, tuple(loadout.items())))
    carried = {id: content.gear[id] for kit in loadout.values() for id in kit}
    lines = [
        f"- **{sentence(gear.name)}:** {gear_text(content, gear)}" for gear in carried.values()
    ]
    return Screen(
        "\n".join([f"**{force_name(content, force)}: choose its weapons.** It now has:", *lines]),
        choices=[Button(("✓ " if r == current else "") + name, r) for r, name in presets.items()],
        menus=menus,
        footer=[Button("Done", "units", Tone.MAIN)],
    )


def placement(seat: Seat, draft: str) -> Screen:
    """One model at a time. Nothing is final until the last screen."""
    view = seat.view
    waiting, needed = setup.waiting(view), setup.left_to_place(view)
    moves = drafted(waiting, draft)
    footer = [Button("Back", f"place {draft[:-2]}".strip()) if draft else _BACK]
    if len(moves) == needed:
        confirm = Button("Deploy like this", do(view, Deploy(moves)), Tone.GO)
        caption = _placement_text(seat, moves)
        return Screen(
            "**Like this?**", _preview(seat, moves), seat.alt, caption, [confirm], footer=footer
        )
    model, *later = waiting[len(draft) // 2 :]
    hexes, name = setup.hexes_for(view, moves, model), the_model(view.content, model)
    choices = [Button(hex, f"place {draft}{spot(hex)}", Tone.MAIN) for hex in hexes]
    if len(later) >= needed - len(moves):
        choices.append(Button("Not this one", f"place {draft}{STAY}"))
    if moves and needed - len(moves) > 1:
        rest = do(view, suggestion(view, moves)).split()[-1]
        footer.append(Button("Place the rest for me", f"place {rest}"))
    taken = {hex for _, hex in moves} | set(view.position.units)
    zone = view.board.zones[setup.stage(view).zone].hexes
    scene = hinted(_preview(seat, moves), steps=[hex for hex in hexes if hex not in taken])
    return Screen(
        f"Where does {name} stand? ({len(moves) + 1} of {needed})",
        replace(scene, focus=tuple(map(place, zone))),
        seat.alt,
        caption=f"-# Models in one hex are one unit. A hex holds Bulk {HEX_CAPACITY}.",
        choices=choices,
        footer=footer,
    )


def division(seat: Seat, draft: str) -> Screen:
    view = seat.view
    waiting, so_far = setup.waiting(view), routes.division(view, draft)
    footer = [Button("Back", f"divide {draft[:-1]}".strip()) if draft else _BACK]
    text = _division_text(seat, so_far)
    if len(draft) == len(waiting):
        confirm = Button("Use these units", do(view, so_far), Tone.GO)
        return Screen(f"**Like this?**\n{text}", choices=[confirm], footer=footer)
    name = the_model(view.content, waiting[len(draft)])
    return Screen(
        f"{text}\nWhich unit does {name} join? ({len(draft) + 1} of {len(waiting)})",
        choices=[
            Button(f"Unit {number + 1}", f"divide {draft}{number}", Tone.MAIN)
            for number in setup.groups_for(view, [int(digit) for digit in draft])
        ],
        footer=footer,
    )


def group_placement(seat: Seat, model: str, column: str) -> Screen:
    """Where there are many hexes, the column is chosen first."""
    view = seat.view
    group = {group[0].id: group for group in setup.groups(view)}[model]
    hexes = [hex for hex in setup.open_hexes(view) if hex.startswith(column)]
    text = f"Where does {CREST[group[0].side]} **{models_name(view.content, group)}** stand?"
    if len(hexes) > _FEW_HEXES and not column:
        text += " First the column."
        letters = dict.fromkeys(hex[0] for hex in hexes)
        choices = [Button(letter, f"group {model} {letter}", Tone.MAIN) for letter in letters]
    else:
        deploys = {hex: Deploy(tuple((one.id, hex) for one in group)) for hex in hexes}
        choices = [Button(hex, do(view, deploy), Tone.GO) for hex, deploy in deploys.items()]
    back = Button("Back", f"group {model}") if column else _BACK
    return Screen(text, hinted(seat.scene(), steps=hexes), seat.alt, choices=choices, footer=[back])


def _alternation(seat: Seat) -> Screen:
    view = seat.view
    labels = {
        f"{CREST[group[0].side]} {models_name(view.content, group)}": group[0].id
        for group in setup.groups(view)
    }
    return Screen(
        "**Place one unit, yours or theirs.** Which?",
        hinted(seat.scene(), steps=setup.open_hexes(view)),
        seat.alt,
        choices=[Button(label, f"group {id}", Tone.MAIN) for label, id in labels.items()],
        footer=[Button("Quick: make all my placements for me", do(view, Hurry()), Tone.GO)],
    )


def _preview(seat: Seat, moves: Moves) -> Scene:
    return board_scene(deployed(seat.view, seat.side, moves), seat.side)


def _placement_text(seat: Seat, moves: Moves) -> str:
    goes, waiting = dict(moves), setup.waiting(seat.view)
    units = {
        hex: [model for model in waiting if goes.get(model.id) == hex]
        for hex in sorted(set(goes.values()), key=place)
    }
    return " · ".join(f"**{h}** {models_name(seat.view.content, m)}" for h, m in units.items())


def _division_text(seat: Seat, divide: Divide) -> str:
    models = {model.id: model for model in setup.waiting(seat.view)}
    return "\n".join(
        f"{number}. {listed(model_name(seat.view.content, models[id]) for id in group)}"
        for number, group in enumerate(divide.groups, 1)
    )
