"""The `veteran` level's set-up: it tries placements, and keeps the one that appraises best."""

import random
import time
from math import inf

from ..rules import setup
from ..rules.answers import Deploy, Divide, Moves
from ..rules.deployment import suggestion
from ..rules.game import View
from ..rules.movement import place_models
from ..rules.position import Phase
from ..rules.scenario import Method
from ..rules.terms import POINTS_A_ROUND, Side
from .appraisal import appraise

_MOST_TRIES = 300


def best_set_up(
    view: View, side: Side, rng: random.Random, budget: int, until: float = inf
) -> Deploy | Divide:
    """Starts from the default, and climbs by changing one unit's place at a time."""
    default = suggestion(view)
    if isinstance(default, Divide):
        return default
    best, score = default.moves, _appraised(view, side, default.moves)
    for _ in range(min(2 * budget, _MOST_TRIES)):
        if time.monotonic() > until:
            break
        moves = varied(view, best, rng)
        if (
            not setup.fault(view, side, Deploy(moves))
            and (new := _appraised(view, side, moves)) > score
        ):
            best, score = moves, new
    return Deploy(best)


def deployed(view: View, side: Side, moves: Moves) -> View:
    trial = view.view_for(side)
    models = {model.id: model for model in trial.position.reserves}
    for id, hex in moves:
        place_models(trial, [models[id]], hex)
    return trial


def varied(view: View, moves: Moves, rng: random.Random) -> Moves:
    stage = setup.stage(view)
    if stage.method is Method.ALTERNATE:
        hex = rng.choice(setup.open_hexes(view))
        return tuple((model.id, hex) for model in rng.choice(setup.groups(view)))
    one, other = rng.choice(moves)[1], rng.choice(view.board.zones[stage.zone].hexes)
    return tuple((id, {one: other, other: one}.get(hex, hex)) for id, hex in moves)


def _appraised(view: View, side: Side, moves: Moves) -> float:
    """As round 1 would open, with the models that are yet to be placed left out."""
    trial = deployed(view, side, moves)
    position = trial.position
    position.phase, position.round, position.turn = Phase.ACTION, 1, position.initiative
    for unit in position.units.values():
        unit.points = POINTS_A_ROUND
    return appraise(trial, side)
