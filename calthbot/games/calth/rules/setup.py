"""Set-up: what may be armed, grouped and placed, and by whom."""

from collections import defaultdict
from collections.abc import Sequence

from . import forces
from .answers import Deploy, Divide, Equip, Hurry, Moves, SetUp
from .game import Game
from .hexes import Hex, place
from .position import Model, Position
from .refusals import Fault, Why
from .scenario import Content, Force, Method, Stage
from .terms import HEX_CAPACITY, Side


def new_position(
    content: Content,
    round_limit: int | None = None,
    real_dice: bool = False,
    real_cards: bool = False,
) -> Position:
    scenario = content.scenario
    loadouts = {force.id: forces.preset(content, force, force.preset) for force in scenario.forces}
    models = [m for f in scenario.forces for m in forces.muster(content, f, loadouts[f.id])]
    return Position(
        turn=scenario.setup[0].side,
        initiative=scenario.initiative,
        round_limit=round_limit,
        reserves=tuple(models),
        closed=content.board.closed_at_start(),
        loadouts=loadouts,
        real_dice=real_dice,
        real_cards=real_cards,
    )


def stage(game: Game) -> Stage:
    return game.scenario.setup[game.position.stage]


def waiting(game: Game) -> list[Model]:
    """The models that this stage may place or group."""
    return [model for model in game.position.reserves if model.force in stage(game).forces]


def left_to_place(game: Game) -> int:
    count = stage(game).count
    return count - game.position.placed if count else len(waiting(game))


def groups(game: Game) -> list[tuple[Model, ...]]:
    """The units that an alternating set-up has still to place."""
    models = {model.id: model for model in game.position.reserves}
    return [tuple(models[id] for id in group) for group in game.position.groups]


def equippable(game: Game, side: Side) -> list[Force]:
    """A squad can be re-armed until one of its models is placed or grouped."""
    content, position = game.content, game.position
    grouped = {id for group in position.groups for id in group}
    loose = [model.force for model in position.reserves if model.id not in grouped]
    return [
        force
        for force in game.scenario.forces
        if force.side is side
        and forces.slots(content, force)
        and loose.count(force.id) == len(forces.numbers(content, force))
    ]


def open_hexes(game: Game) -> list[Hex]:
    """Where an alternating set-up may put a unit, relaxing the spacing if it must (ruling 37)."""
    rule, units = stage(game), game.position.units
    barred = game.board.zones[rule.zone].hexes if rule.zone else ()
    free = [h for h in game.board.terrain if game.board.can_stand(h) and h not in barred]
    for spacing in range(rule.spacing, -1, -1):
        if spaced := [h for h in free if not any(game.within(u, h, spacing) for u in units)]:
            return sorted(spaced, key=place)
    return []


def hexes_for(game: Game, moves: Moves, model: Model) -> list[Hex]:
    """Where one more model may be set up, given the placements chosen so far."""
    zone = game.board.zones[stage(game).zone].hexes
    taken = {*game.position.units, *(hex for _, hex in moves)}
    # Empty hexes with the same room are all alike, so one answers for the rest.
    kinds = {hex: hex if hex in taken else game.room(hex) for hex in zone}
    samples = {kind: hex for hex, kind in kinds.items()}
    fits = {kind: not _zone_fault(game, (*moves, (model.id, h))) for kind, h in samples.items()}
    return [hex for hex in zone if fits[kinds[hex]]]


def groups_for(game: Game, chosen: Sequence[int]) -> list[int]:
    """Which units, from 0, the next model of a division may join, given those `chosen` so far."""
    rule = stage(game)
    bulks = [game.profile(model).bulk for model in waiting(game)]
    later = bulks[len(chosen) + 1 :]
    legal = []
    for group in range(min(max(chosen, default=-1) + 2, rule.count or 1)):
        loads = [0] * (rule.count or 1)
        for bulk, number in zip(bulks, [*chosen, group], strict=False):
            loads[number] += bulk
        short = sum(max(0, rule.least_bulk - load) for load in loads)
        rooms = [HEX_CAPACITY - load for load in loads]
        if min(rooms) >= 0 and sum(later) >= short and fit(later, rooms):
            legal.append(group)
    return legal


def fault(game: Game, side: Side, answer: SetUp) -> Fault | None:
    match answer, stage(game).method:
        case Equip(), _:
            return _equip_fault(game, side, answer)
        case Deploy(), Method.ZONE | Method.FIXED:
            return _zone_fault(game, answer.moves)
        case Divide(), Method.DIVIDE:
            return _division_fault(game, answer)
        case Deploy(), Method.ALTERNATE:
            return _alternate_fault(game, answer.moves)
        case Hurry(), Method.ALTERNATE:
            return None
    return Fault(Why.OTHER_QUESTION)


def fit(bulks: Sequence[int], rooms: Sequence[int]) -> bool:
    """Whether models fit into hexes. Largest first into the tightest room is exact at this size."""
    left = list(rooms)
    for bulk in sorted(bulks, reverse=True):
        tightest = min((room for room in left if room >= bulk), default=None)
        if tightest is None:
            return False
        left[left.index(tightest)] -= bulk
    return True


def _equip_fault(game: Game, side: Side, answer: Equip) -> Fault | None:
    force = next((force for force in equippable(game, side) if force.id == answer.force), None)
    if force:
        options = {slot.id: slot.options for slot in forces.slots(game.content, force)}
        if all(kit in options.get(slot, ()) for slot, kit in answer.choices):
            return None
    return Fault(Why.CANNOT_EQUIP, answer.force)


def _zone_fault(game: Game, moves: Moves) -> Fault | None:
    side, units = stage(game).side, game.position.units
    zone = game.board.zones[stage(game).zone].hexes
    rooms = {h: game.room(h) if h not in units or units[h].side is side else 0 for h in zone}
    rest = {model.id: game.profile(model).bulk for model in waiting(game)}
    if not moves:
        return Fault(Why.NOBODY_MOVES)
    if len(moves) > left_to_place(game):
        return Fault(Why.TOO_MANY)
    for id, hex in moves:
        if id not in rest:
            return Fault(Why.NO_SUCH_MODEL, id)
        if hex not in rooms:
            return Fault(Why.OUTSIDE_ZONE, hex)
        rooms[hex] -= rest.pop(id)
        if rooms[hex] < 0:
            return Fault(Why.OVER_CAPACITY, hex)
    still_needed = sorted(rest.values())[: left_to_place(game) - len(moves)]
    return (
        None if fit(still_needed, list(rooms.values())) else Fault(Why.NO_ROOM_LEFT, moves[-1][1])
    )


def _division_fault(game: Game, answer: Divide) -> Fault | None:
    rule = stage(game)
    bulk = {model.id: game.profile(model).bulk for model in waiting(game)}
    named = sorted(id for group in answer.groups for id in group)
    if (
        named == sorted(bulk)
        and len(answer.groups) == rule.count
        and all(
            rule.least_bulk <= sum(bulk[id] for id in group) <= HEX_CAPACITY
            for group in answer.groups
        )
    ):
        return None
    return Fault(Why.BAD_DIVISION)


def _alternate_fault(game: Game, moves: Moves) -> Fault | None:
    by_hex = defaultdict(list)
    for id, hex in moves:
        by_hex[hex].append(id)
    if len(by_hex) != 1:
        return Fault(Why.NOT_A_GROUP)
    ((hex, ids),) = by_hex.items()
    if sorted(ids) not in [sorted(group) for group in game.position.groups]:
        return Fault(Why.NOT_A_GROUP)
    if not game.board.can_stand(hex):
        return Fault(Why.IMPASSABLE, hex)
    return None if hex in open_hexes(game) else Fault(Why.TOO_CLOSE, hex)
