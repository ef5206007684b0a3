"""A view as a render.Scene, and the picture of it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import prod

from calthbot.core.pictures import Key
from calthbot.core.words import count, sentence
from render import scene as art
from ...rules import events as ev
from ...rules.answers import Advance, Assault, Consolidate, Order, PlayCard, Run, Shoot
from ...rules.board import Board, Terrain, ZoneKind
from ...rules.game import View
from ...rules.hexes import Hex, beside, hex_at, place
from ...rules.position import Model, Phase
from ...rules.scenario import Content, Method
from ...rules.sight import glimpse
from ...rules.strike import Strike
from ...rules.terms import Side
from ..wording import clock
from ..wording.card_news import in_force
from ..wording.names import SIDE, model_name, notable_gear
from ..wording.story import Passage, passages

_MOST_TRAIL_HEXES, _MOST_NUMBERS = 800, 32
TEAM = {Side.ULTRAMARINES: art.Team.BLUE, Side.WORD_BEARERS: art.Team.RED}
_FLOOR = {
    Terrain.OPEN: art.Floor.OPEN,
    Terrain.RUBBLE: art.Floor.RUBBLE,
    Terrain.ABYSS: art.Floor.ABYSS,
}
_AREA = {ZoneKind.OBJECTIVE: art.AreaKind.OBJECTIVE, ZoneKind.NODE: art.AreaKind.NODE}


def map_scene(board: Board, sides: Mapping[str, Side] | None = None) -> art.Scene:
    """A map with no game on it. `sides` says whose each deployment zone is."""
    zones = tuple(
        (id, (sides or {}).get(id))
        for id, z in board.zones.items()
        if z.kind is ZoneKind.DEPLOYMENT
    )
    return art.Scene(_ground(board, zones), tuple(_gates(board, board.closed_at_start(), None)))


def sheet_scene(columns: int = 12, rows: int = 11) -> art.Scene:
    hexes = [hex_at(column, row) for column in range(columns) for row in range(rows)]
    return map_scene(Board(dict.fromkeys(hexes, Terrain.OPEN), frozenset(), {}, (), {}))


def board_scene(view: View, waiting: Side | None, events: Sequence[ev.Event] = ()) -> art.Scene:
    """The whole board, with `events` drawn on it."""
    position = view.position
    stages = view.scenario.setup[position.stage :] if position.phase is Phase.SETUP else ()
    zones = tuple((stage.zone, stage.side) for stage in stages if stage.method is Method.ZONE)
    losses = Counter(
        (e.hex, e.model.side) for e in events if isinstance(e, ev.Casualty) and e.hex is not None
    )
    markers = view.content.markers
    return art.Scene(
        ground=_ground(view.board, zones),
        gates=tuple(_gates(view.board, position.closed, view)),
        counters=tuple(_counters(view)),
        emblems=tuple(
            art.Emblem(place(hex), TEAM[markers[id].side], markers[id].glyph)
            for id, hex in position.markers.items()
        ),
        trails=tuple(dict.fromkeys(_trails(view, events))),
        losses=tuple(art.Loss(place(hex), TEAM[side], n) for (hex, side), n in losses.items()),
        header=_header(view, waiting),
        captions=(
            *(art.Caption(clock.aim(view, side), TEAM[side]) for side in Side),
            art.Caption(clock.clock(view)),
            *(art.Caption(text, TEAM[side]) for side, text in in_force(view)),
        ),
        tracks=tuple(_tracks(view)),
    )


def story_scene(view: View, waiting: Side | None, events: Sequence[ev.Event]) -> art.Scene:
    """As `board_scene`, with the numbers that `story` gives the actions."""
    scene = board_scene(view, waiting, events)
    numbers = [n for one in passages(view, events) if one.number for n in _numbers(one)]
    return replace(
        scene,
        trails=tuple(affordable(reversed(scene.trails)))[::-1],
        numbers=tuple(dict.fromkeys(numbers))[-_MOST_NUMBERS:],
    )


def _numbers(passage: Passage) -> Iterator[art.Number]:
    """On its first trail, on each unit that Holds, or else where its card or rule took effect."""
    trails: list[tuple[Side, Sequence[Hex]]] = []
    spots: list[tuple[Side, Sequence[Hex]]] = []
    for event in passage.events:
        match event:
            case ev.Moved():
                trails.append((event.side, event.path))
            case ev.Attacked():
                trails.append((event.side, (*event.origins[:1], event.target.partition("/")[0])))
            case ev.Held() | ev.Declined() | ev.CardPlayed() | ev.RuleUsed():
                spots += [(event.side, [event.hex])] if event.side and event.hex else []
    for side, hexes in trails[:1] or spots:
        yield art.Number(tuple(map(place, hexes)), str(passage.number), TEAM[side])


def hinted(
    scene: art.Scene,
    *,
    chosen: Sequence[Hex] = (),
    steps: Sequence[Hex] = (),
    strides: Sequence[Hex] = (),
    targets: Sequence[tuple[str, str]] = (),
    crop: bool = False,
) -> art.Scene:
    """Add marks: `targets` are hexes or edges, each with a note such as its odds."""
    hints = [
        *(art.Hint(place(hex), art.HintKind.STEP) for hex in steps),
        *(art.Hint(place(hex), art.HintKind.STRIDE) for hex in strides if hex not in steps),
        *(art.Hint(place(hex), art.HintKind.CHOSEN) for hex in chosen),
        *(art.Hint(place(t), art.HintKind.TARGET, note) for t, note in targets if "/" not in t),
    ]
    edges = [place(hex) for target, _ in targets if "/" in target for hex in beside(target)]
    focus = (*(hint.cell for hint in hints), *edges) if crop else ()
    return replace(scene, hints=tuple(hints), focus=focus)


def ways(
    order: Order | PlayCard, move: art.TrailKind
) -> list[tuple[tuple[Hex, ...], art.TrailKind]]:
    """The trails that show an order before it is played. A move's is of the kind `move`."""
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


def key(content: Content) -> Key:
    entries: dict[str, tuple[art.Figure, art.Team, str]] = {}
    for force in content.scenario.forces:
        squad = content.squads[force.squad]
        models = [Model("", force.side, "", id, ()) for id in squad.models]
        for slot in squad.slots:
            models += [replace(models[slot.model - 1], gear=kit) for kit in slot.options]
        for model in models:
            name = sentence(model_name(content, model))
            entries.setdefault(name, (_figure(content, model), TEAM[force.side], name))
    return Key(tuple(entries.values()))


@lru_cache(maxsize=128)
def _ground(board: Board, zones: tuple[tuple[str, Side | None], ...]) -> art.Ground:
    def cells(hexes: Sequence[Hex]) -> tuple[art.Cell, ...]:
        return tuple(place(hex) for hex in hexes)

    areas = [art.Area(cells(door.behind), art.AreaKind.SHELTER) for door in board.doors.values()]
    for id, side in zones:
        team = TEAM[side] if side else None
        areas.append(art.Area(cells(board.zones[id].hexes), art.AreaKind.DEPLOYMENT, team=team))
    for zone in board.zones.values():
        if zone.kind in _AREA:
            areas.append(art.Area(cells(zone.hexes), _AREA[zone.kind], zone.label))
    return art.Ground(
        tuple(art.Tile(place(hex), hex, _FLOOR[floor]) for hex, floor in board.terrain.items()),
        tuple((place(inside), place(facing)) for inside, facing in sorted(board.barricades)),
        tuple(areas),
    )


def _gates(board: Board, closed: frozenset[str], view: View | None) -> Iterator[art.Gate]:
    def cells(edge: str) -> tuple[art.Cell, art.Cell]:
        one, other = beside(edge)
        return place(one), place(other)

    for door in board.doors.values():
        due = view.scenario.sealing_round(door.name) if view else None
        if door.edge in closed:
            yield art.Gate(cells(door.edge), art.GateKind.SEALED, door.name, "sealed")
        else:
            note = f"seals rd {due}" if due else "open"
            urgent = view is not None and due == view.position.round
            yield art.Gate(cells(door.edge), art.GateKind.OPEN, door.name, note, urgent)
    for edge in board.obstructions:
        if edge in closed:
            yield art.Gate(cells(edge), art.GateKind.OBSTRUCTION)


@lru_cache(maxsize=2048)
def _figure(content: Content, model: Model) -> art.Figure:
    profile, gear = content.profiles[model.profile], notable_gear(content, model)
    glyph = gear.glyph if gear else profile.glyph
    return art.Figure(glyph, profile.bulk, profile.character, len(model.damage), profile.falls_at)


def _counters(view: View) -> Iterator[art.Counter]:
    playing = view.position.phase is Phase.ACTION
    for unit in view.units():
        yield art.Counter(
            place(unit.hex),
            unit.hex,
            TEAM[unit.side],
            tuple(_figure(view.content, model) for model in unit.models),
            unit.points if playing else None,
            pinned=playing and view.is_pinned(unit),
            asleep=view.is_inactive(unit),
        )


def affordable(trails: Iterable[art.Trail]) -> Iterator[art.Trail]:
    """A line takes as long to paint as the box around it is large, so long ones may be left out."""
    room = _MOST_TRAIL_HEXES
    for trail in dict.fromkeys(trails):
        area = prod(max(axis) - min(axis) + 1 for axis in zip(*trail.cells, strict=True))
        if area <= room:
            room -= area
            yield trail


def _trails(view: View, events: Sequence[ev.Event]) -> Iterator[art.Trail]:
    board, closed = view.board, view.position.closed
    for event in events:
        if isinstance(event, ev.Moved):
            kind = art.TrailKind.RETREAT if event.gait is ev.Gait.RETREAT else art.TrailKind.MOVE
            yield art.Trail(tuple(map(place, event.path)), kind, TEAM[event.side])
        elif isinstance(event, ev.Attacked) and event.strike is not Strike.STRIKE_BACK:
            kind = art.TrailKind.SHOT if event.strike is Strike.SHOT else art.TrailKind.MELEE
            hex, _, far_side = event.target.partition("/")
            for origin in event.origins:
                aim = _midway(hex, far_side) if far_side else glimpse(board, closed, origin, hex)
                yield art.Trail((place(origin), place(hex)), kind, TEAM[event.side], aim)


def _midway(hex: Hex, other: Hex) -> tuple[float, float]:
    (column, row), (to_column, to_row) = place(hex), place(other)
    return 0.75 * (to_column - column), to_row - row + (to_column % 2 - column % 2) / 2


def _header(view: View, waiting: Side | None) -> art.Header:
    position = view.position
    banners = []
    for side in Side:
        units, cards = view.units(side), position.cards[side]
        figures = [count(sum(len(unit.models) for unit in units), "model")]
        if position.phase is Phase.SETUP:
            figures.append(f"{sum(m.side is side for m in position.reserves)} to come")
        if position.phase is Phase.ACTION:
            figures.append(f"{sum(unit.points for unit in units)} TP")
        if position.round:
            figures += [f"hand {len(cards.hand)}", f"deck {cards.deck}"]
        won = position.outcome is not None and position.outcome.winner is side
        badge = "Victory" if won else "To act" if side is waiting else ""
        banners.append(art.Banner(TEAM[side], SIDE[side], " · ".join(figures), badge))
    rounds = clock.last_round(view) or 0
    status = "Game over" if position.outcome else "Round" if 0 < rounds <= 8 else ""
    status = status if position.round and status else clock.round_name(view)
    return art.Header(view.scenario.name, status, position.round, rounds, tuple(banners))


def _tracks(view: View) -> Iterator[art.Track]:
    standing = [model for unit in view.units() for model in unit.models]
    for model in (*standing, *view.position.fallen):
        profile = view.profile(model)
        if profile.locations:
            name = f"{profile.name}: {len(model.damage)} of {profile.falls_at} hits"
            yield art.Track(
                name, tuple((at.short, at.id in model.damage) for at in profile.locations)
            )
