"""The danger map, and who can see a hex. Both are drawn from what anybody may know."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.refusals import Refused
from calthbot.core.screen import ALT_TEXT_LIMIT, Button, Menu, Screen
from calthbot.core.words import clip, percent
from render.scene import Hint, HintKind
from ...players.danger import risk_map
from ...rules import movement
from ...rules.game import View
from ...rules.hexes import Hex, place
from ...rules.position import Phase, Unit
from ...rules.sight import Sight
from ...rules.terms import Side
from ..wording.names import CREST, models_name
from .choices import unit_label
from .lookup import require_standing_room, seen_by, sight_marks, watchers
from .risks import danger_button, risk_hint
from .scene import board_scene, hinted

_MOST_OPTIONS = 25


def danger_screen(view: View, sides: Sequence[Side], hex: Hex = "") -> Screen:
    """For the unit in `hex`, or else for the one of these sides that is likeliest to move."""
    if view.position.phase is not Phase.ACTION:
        raise Refused(
            "The danger map needs a round in progress. `/sight hex:` shows what a hex can see."
        )
    own = [unit for unit in view.units() if unit.side in sides] or view.units()
    unit = view.position.units.get(hex) or max(
        own, key=lambda one: (one.side is view.position.turn, one.points), default=None
    )
    if unit is None:
        raise Refused("Nobody is on the board. `/sight hex:` shows what a hex can see.")
    risks = risk_map(view, unit)
    marks = [risk_hint(at, risk) for at, risk in risks.items() if risk]
    scene = hinted(board_scene(view, None), chosen=[unit.hex])
    name = f"{CREST[unit.side]} {unit.hex} ({models_name(view.content, unit.models)})"
    text = (
        f"**Danger map for {name}**\nEach diamond is its risk, in percent, if it spent its last "
        "tactical point in that hex. A free hex with no diamond has no risk."
    )
    alt = "Risk in each hex: " + (
        ", ".join(f"{at} {percent(risk)}" for at, risk in risks.items() if risk) or "none"
    )
    return Screen(
        text,
        replace(scene, hints=(*scene.hints, *marks)),
        clip(alt, ALT_TEXT_LIMIT),
        "-# The worst one attack from where the enemy stand, this round or next. `/rules risk`",
        menus=_menus(view, unit),
    )


def seen_screen(view: View, hex: Hex, unit: Hex = "") -> Screen:
    """Every hex with a shot at this one. `unit` is the one that might go there."""
    require_standing_room(view, hex)
    lines = {
        origin: view.sight(origin, hex)
        for origin in sorted(view.board.terrain, key=place)
        if origin != hex and view.board.can_stand(origin)
    }
    marks, alt = sight_marks(view, hex, lines)
    side = view.position.units[unit].side if unit in view.position.units else None
    marks += [Hint(place(one.hex), HintKind.THREAT) for one in watchers(view, hex, side)]
    scene = hinted(board_scene(view, None), chosen=[hex])
    text = (
        f"**Who can see {hex}.** Green hexes have a Clear shot at it, and striped amber ones an "
        "Obscured shot. The number is the range."
    )
    if all(line is Sight.NONE for line in lines.values()):
        text = f"**{hex}** cannot be seen from any hex."
    return Screen(
        f"{text}\n{seen_by(view, hex, side)}",
        replace(scene, hints=(*marks, *scene.hints)),
        alt,
        extras=[Button(f"What {hex} can see", f"sight {hex}"), danger_button(unit)],
    )


def _menus(view: View, unit: Unit) -> list[Menu]:
    near = {unit.hex, *(path[-1] for path in movement.run_paths(view, unit))}
    hexes = [Button(hex, f"seen {hex} {unit.hex}") for hex in sorted(near, key=place)]
    others = [one for one in view.units() if one is not unit]
    others.sort(key=lambda one: one.side is not unit.side)
    units = [
        Button(f"{CREST[one.side]} {unit_label(view, one)}", f"danger {one.hex}")
        for one in others[:_MOST_OPTIONS]
    ]
    return [Menu("Who can see…", hexes), *([Menu("Another unit's map…", units)] if units else [])]
