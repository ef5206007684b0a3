"""Carrying out the set-up, and the sensible default for each step of it."""

from collections.abc import Mapping, Sequence

from . import forces, setup
from .answers import Deploy, Divide, Equip, Hurry, Moves, SetUp
from .board import Terrain, steps_to
from .events import Divided, Equipped
from .game import Game
from .hexes import Hex, place
from .movement import place_models
from .position import Model, Phase
from .procedure import Decision, Procedure, Question
from .scenario import Method
from .terms import HEX_CAPACITY, Side

UNREACHABLE = 99


def set_up(game: Game) -> Procedure[None]:
    """One placement, one division or one change of weapons."""
    position, stage = game.position, setup.stage(game)
    answer: SetUp
    if stage.method is Method.FIXED or position.turn in position.hurried:
        answer = suggestion(game)
    else:
        answer = yield Decision(position.turn, Question.SET_UP)
    match answer:
        case Equip():
            _equip(game, answer)
        case Hurry():
            position.hurried |= {position.turn}
        case Divide():
            position.groups += answer.groups
            game.emit(Divided(stage.side, tuple(setup.groups(game)[-len(answer.groups) :])))
            _next_stage(game)
        case Deploy():
            _deploy(game, answer.moves)


def steps_to_goal(game: Game, side: Side) -> Mapping[Hex, int]:
    """How far each hex is from what the side is after, as if every door were open."""
    zones = game.board.zones
    goals = tuple(hex for zone in game.scenario.aims[side].zones for hex in zones[zone].hexes)
    doors = game.board.doors.values()
    shelters = tuple(h for d in doors if d.edge not in game.position.closed for h in d.behind)
    return steps_to(game.board, frozenset(), goals or shelters)


def suggestion(game: Game, chosen: Moves = ()) -> Deploy | Divide:
    """The default for the rest of this step, after the placements already `chosen`."""
    stage = setup.stage(game)
    if stage.method is Method.DIVIDE:
        return _even_division(game, stage.count or 1)
    if stage.method is Method.ALTERNATE:
        return _next_group(game)
    distance = steps_to_goal(game, stage.side)
    zone = game.board.zones[stage.zone].hexes
    nearest_first = sorted(zone, key=lambda hex: (distance.get(hex, UNREACHABLE), place(hex)))
    rest = [model for model in setup.waiting(game) if model.id not in dict(chosen)]
    if stage.count:
        rest = rest[::-1][: setup.left_to_place(game) - len(chosen)]
    bulk = game.bulk(rest)
    moves = chosen
    for unit in _deal_into_units(game, rest, -(-bulk // HEX_CAPACITY)):
        taken = {hex for _, hex in moves} | set(game.position.units)
        home = next((hex for hex in nearest_first if hex not in taken), None)
        for model in unit:
            tries = (Deploy((*moves, (model.id, h))) for h in (home, *nearest_first) if h)
            moves = next(one for one in tries if not setup.fault(game, stage.side, one)).moves
    return Deploy(moves)


def _deal_into_units(game: Game, models: Sequence[Model], count: int) -> list[list[Model]]:
    """Deal models out like cards, so that each special weapon has plain boltguns to shield it."""
    units: list[list[Model]] = [[] for _ in range(count)]
    for model in sorted(models, key=lambda model: -game.profile(model).bulk):
        lightest = min(units, key=game.bulk)
        if game.bulk([*lightest, model]) > HEX_CAPACITY:
            units.append(lightest := [])
        lightest.append(model)
    return units


def _even_division(game: Game, count: int) -> Divide:
    units = _deal_into_units(game, setup.waiting(game), count)
    return Divide(tuple(tuple(model.id for model in unit) for unit in units))


def _next_group(game: Game) -> Deploy:
    """Own units first, off the rubble and near the objective; then the enemy's, far from it."""
    side = game.position.turn
    group = min(setup.groups(game), key=lambda group: group[0].side is not side)
    distance = steps_to_goal(game, group[0].side)

    def drawbacks(hex: Hex) -> int:
        hazard = 4 * (game.board.terrain[hex] is Terrain.RUBBLE)
        return distance.get(hex, UNREACHABLE) + hazard + game.is_beside(hex, Terrain.RUBBLE)

    hex = (min if group[0].side is side else max)(setup.open_hexes(game), key=drawbacks)
    return Deploy(tuple((model.id, hex) for model in group))


def _equip(game: Game, answer: Equip) -> None:
    position = game.position
    force = next(force for force in game.scenario.forces if force.id == answer.force)
    loadout = position.loadouts[force.id] = position.loadouts[force.id] | dict(answer.choices)
    armed = {model.id: model for model in forces.muster(game.content, force, loadout)}
    position.reserves = tuple(armed.get(model.id, model) for model in position.reserves)
    game.emit(Equipped(force.side, force.id))


def _deploy(game: Game, moves: Moves) -> None:
    position, stage = game.position, setup.stage(game)
    goes = dict(moves)
    for hex in sorted(set(goes.values()), key=place):
        place_models(game, [m for m in position.reserves if goes.get(m.id) == hex], hex)
    position.placed += len(moves)
    if stage.inactive:
        position.inactive |= set(goes)
    if stage.method is Method.ALTERNATE:
        position.groups = tuple(group for group in position.groups if group[0] not in goes)
        if position.groups:
            position.turn = position.turn.enemy
        else:
            _next_stage(game)
    elif not setup.left_to_place(game):
        _next_stage(game)


def _next_stage(game: Game) -> None:
    position = game.position
    position.stage, position.placed, position.hurried = position.stage + 1, 0, frozenset()
    if position.stage < len(game.scenario.setup):
        position.turn = setup.stage(game).side
    else:
        position.phase = Phase.DEAL
