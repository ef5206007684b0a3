"""The position in words: for screen readers, and for looking at one hex."""

from calthbot.core.screen import ALT_TEXT_LIMIT
from calthbot.core.words import clip, count, listed, sentence
from ...rules.board import Terrain, ZoneKind
from ...rules.declare import cover_from, shot_fault
from ...rules.game import View, distinct
from ...rules.hexes import Hex, beside, hex_at, place
from ...rules.position import Phase, Unit
from ...rules.procedure import Question
from ...rules.terms import Side
from . import clock
from .card_news import lasting_lines
from .names import CREST, SIDE, kit_name, models_name, title
from .narration import cover_text
from .reference import gear_text, location_text, packs_line, stats

_TASKS = {
    Question.SET_UP: "set up",
    Question.ACTIVATE: "act",
    Question.STARTING_CARD: "choose starting cards",
    Question.CRITICAL: "choose a Critical Effect",
    Question.PUSH_LUCK: "decide whether to re-roll",
    Question.AIM: "choose what to hit",
    Question.SPREAD: "choose the flamer's next target",
    Question.FOLLOW_UP: "decide whether to follow up",
    Question.WARD: "decide on the Mystic Ward",
    Question.ARRIVING_MODEL: "choose who teleports",
    Question.ARRIVAL: "place a Terminator",
    Question.DICE: "enter the dice",
    Question.DAMAGE_CARD: "name the Damage Card",
    Question.DISCARD: "name the card that they discard",
    Question.TARGET_MODEL: "choose who takes the hits",
    Question.RETREAT: "choose where to Retreat",
    Question.CASUALTY: "choose the casualty",
    Question.STRIKE_BACK: "decide whether to strike back",
    Question.ATTACK_REROLL: "decide on a re-roll",
    Question.DEFENCE_REROLL: "decide on a re-roll",
    Question.LAST_STAND_REROLL: "decide on a re-roll",
    Question.REACTION: "say if a reaction is played",
}


def task(question: Question) -> str:
    """Completes "the Ultramarines are to ..."."""
    return _TASKS.get(question, "decide")


def unit_state(view: View, unit: Unit) -> str:
    states = [f"{unit.points} TP"] if view.position.phase is Phase.ACTION else []
    states += ["Inactive"] if view.is_inactive(unit) else []
    states += ["Pinned"] if view.is_pinned(unit) else []
    return ", ".join(states)


def alt_text(view: View, waiting: Side | None) -> str:
    turn = f", {SIDE[waiting]} to act" if waiting else ""
    parts = [f"{view.scenario.name}. {clock.round_name(view)}{turn}. {clock.clock(view)}."]
    for side in Side:
        units = ", ".join(f"{len(unit.models)} in {unit.hex}" for unit in view.units(side))
        parts.append(f"{SIDE[side]} models: {units or 'none on the board'}.")
    return clip(" ".join(parts), ALT_TEXT_LIMIT)


def position_text(view: View) -> str:
    """All that the picture shows."""
    position, content = view.position, view.content
    lines = [f"## {title(view.scenario)}", f"{clock.round_name(view)}. {clock.clock(view)}."]
    lines += filter(None, [packs_line(content)])
    for side in Side:
        cards = position.cards[side]
        lines.append(
            f"\n{CREST[side]} **{SIDE[side]}**: hand {len(cards.hand)}, deck {cards.deck}."
        )
        lines.append(f"To win: {clock.aim(view, side)}.")
        for unit in view.units(side):
            damage = [f"{at.name} damaged" for model in unit.models for at in view.damage(model)]
            state = ", ".join(filter(None, [unit_state(view, unit), *damage]))
            names = models_name(content, unit.models)
            lines.append(f"- **{unit.hex}** {names}" + (f" ({state})" if state else ""))
        if reserves := [model for model in position.reserves if model.side is side]:
            lines.append(f"Not on the board: {models_name(content, reserves)}.")
    return "\n".join([*lines, *lasting_lines(view), "", *_map_text(view)])


def hex_text(view: View, hex: Hex) -> str:
    """What stands in a hex, what it can do, and what the ground there means."""
    lines = [f"## {hex}", *_ground_text(view, hex)]
    unit = view.position.units.get(hex)
    if unit is None:
        return "\n".join([*lines, "Nobody is here."])
    state = unit_state(view, unit)
    lines.insert(1, f"{CREST[unit.side]} **{SIDE[unit.side]}**" + (f" · {state}" if state else ""))
    for model in distinct(unit.models):
        profile = view.profile(model)
        same = sum((m.profile, m.gear) == (model.profile, model.gear) for m in unit.models)
        name = count(same, profile.name) if same > 1 else profile.name
        lines.append(
            f"**{name}** with {kit_name(view.content, model.gear) or 'no weapon'}\n-# "
            f"{stats(profile)}"
        )
        for at in view.damage(model):
            lines.append(f"- 🔧 **{at.name}** is damaged. {location_text(view.content, at)}")
    lines += lasting_lines(view, unit)
    carried = {gear.id: gear for model in unit.models for gear in view.gear(model)}
    lines += [f"- **{sentence(g.name)}:** {gear_text(view.content, g)}" for g in carried.values()]
    seen = [
        f"{foe.hex} ({cover_text(cover_from(view, hex, foe.hex)) or 'Clear'})"
        for foe in view.units(unit.side.enemy)
        if not shot_fault(view, unit, foe.hex)
    ]
    return "\n".join([*lines, f"In its sights: {listed(seen) or 'nobody'}."])


def _ground_text(view: View, hex: Hex) -> list[str]:
    board, closed = view.board, view.position.closed
    lines = {
        None: ["A wall: it stops movement and sight."],
        Terrain.OPEN: [],
        Terrain.RUBBLE: ["Rubble: it ends a Run, and gives +1 Defence die against shooting."],
        Terrain.ABYSS: ["The Abyss: nobody can enter it."],
    }[board.terrain.get(hex)]
    lines += [
        f"Barricade facing {facing}: +2 Defence dice against shots across it."
        for inside, facing in sorted(board.barricades)
        if inside == hex
    ]
    for door in board.doors.values():
        if hex in door.behind or hex in beside(door.edge):
            where = "Behind" if hex in door.behind else "Next to"
            state = "sealed" if door.edge in closed else "open"
            lines.append(f"{where} the {door.name} door, which is {state}.")
    edges = [edge for edge in board.obstructions if edge in closed and hex in beside(edge)]
    lines += [f"Obstruction on the edge {edge}." for edge in edges]
    zones = [zone for zone in board.zones.values() if zone.kind is not ZoneKind.DEPLOYMENT]
    lines += [f"{zone.name}." for zone in zones if hex in zone.hexes]
    markers = [view.content.markers[id] for id, at in view.position.markers.items() if at == hex]
    return lines + [f"{marker.name}: {marker.text}" for marker in markers]


def _map_text(view: View) -> list[str]:
    board, position = view.board, view.position
    last_column, last_row = (max(axis) for axis in zip(*map(place, board.terrain), strict=True))
    grid = [hex_at(c, r) for c in range(last_column + 1) for r in range(last_row + 1)]
    facts = {
        "Walls": [hex for hex in grid if hex not in board.terrain],
        "Rubble": [hex for hex in grid if board.terrain.get(hex) is Terrain.RUBBLE],
        "Abyss": [hex for hex in grid if board.terrain.get(hex) is Terrain.ABYSS],
        "Barricades": [f"{inside} facing {facing}" for inside, facing in sorted(board.barricades)],
        "Obstructions": [edge for edge in board.obstructions if edge in position.closed],
    }
    for door in board.doors.values():
        state = "sealed" if door.edge in position.closed else "open"
        shelter = [f"with {listed(door.behind)} behind it"] if door.behind else []
        facts[f"{door.name} door"] = [door.edge, state, *shelter]
    for zone in board.zones.values():
        if zone.kind is not ZoneKind.DEPLOYMENT or position.phase is Phase.SETUP:
            facts[zone.name] = list(zone.hexes)
    facts |= {view.content.markers[id].name: [hex] for id, hex in position.markers.items()}
    size = f"**Map:** A1 to {grid[-1]}. Columns B, D, F and so on sit half a hex lower."
    return [size, *(f"- {name}: {', '.join(items)}" for name, items in facts.items() if items)]
