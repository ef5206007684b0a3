"""The buttons under the tracker."""

from functools import partial

from calthbot.present.trackers import Move
from ..rules import ending, initiative, iterations, joining, retreat
from ..rules.state import Battle, Game
from ..rules.terms import Action, Side, Stage
from .sheet import sheet

_ACTIONS: dict[str, tuple[str, Action, int | None]] = {
    "place": ("Place order", Action.PLACE, None),
    "stack": ("Execute from map", Action.STACK, None),
    "bury": ("Bury order", Action.BURY, None),
    "draw": ("Draw order", Action.DRAW, None),
    **{f"hand{cost}": (f"From hand: {cost}", Action.HAND, cost) for cost in range(4)},
}


def _acting(action: Action, cost: int | None) -> Move[Game]:
    return lambda game, scribe: initiative.act(game, scribe, sheet(), action, cost)


TAPS: dict[str, Move[Game]] = {
    **{word: _acting(action, cost) for word, (_, action, cost) in _ACTIONS.items()},
    **{f"first{side}": partial(joining.choose_first, first=side) for side in Side},
    **{f"wiped{side}": partial(ending.wipe_out, side=side) for side in Side},
    "coexistence": lambda game, scribe: joining.join_coexistence(game, scribe, sheet()),
    "pass": iterations.pass_iteration,
    "retreat": lambda game, scribe: retreat.retreat(game, scribe, sheet()),
    "unresisted": lambda game, scribe: iterations.resist(game, scribe, sheet(), 0, 0),
}


def offers(game: Game) -> dict[str, str]:
    struck = game.battle.struck if game.battle else None
    wiped = {f"wiped{struck}": f"{struck} wiped out"} if struck else {}
    if game.fighting:
        return _in_battle(game.fighting) | wiped
    changed = game.aftermath and game.aftermath.change
    coexistence = {"coexistence": "Coexistence battle"} if changed else {}
    return {word: label for word, (label, _, _) in _ACTIONS.items()} | coexistence | wiped


def _in_battle(battle: Battle) -> dict[str, str]:
    match battle.stage:
        case Stage.CHOOSING:
            return {f"first{side}": f"{side} first" for side in Side}
        case Stage.PLAYING if iterations.may_retreat(sheet(), battle):
            return {"pass": f"{battle.active} passes", "retreat": f"{battle.active} retreats"}
        case Stage.PLAYING:
            return {"pass": f"{battle.active} passes"}
        case Stage.RESISTING:
            return {"unresisted": "No shields"}
    return {}
