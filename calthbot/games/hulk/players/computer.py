"""The computer as a player. It is given one seat's view, and nothing else."""

import random

from ..rules import command
from ..rules.answers import Answer, EndTurn, Muster, Redraw
from ..rules.figures import singly
from ..rules.game import View
from ..rules.mission import GENESTEALERS, Sheet
from ..rules.position import Phase
from ..rules.procedure import Decision, Question
from . import goals, random_player, stalking, standing
from .errands import Order, Orders, Script
from .groups import Advance, Arrange, Conjure, Fusillade, Hunt, Stalk
from .standing import StandingOrders
from .tempers import RECRUIT, VETERAN

RANDOM = "random"
LEVELS = (RANDOM, RECRUIT, VETERAN)
_END = Script((EndTurn(),))


def think(view: View, decision: Decision, seat: str, level: str, seed: int | str) -> Orders:
    """The seat's whole turn, or the answer to a question. `random` takes one action at a time."""
    if level not in LEVELS:
        raise ValueError(f"There is no level {level!r}. The levels are {', '.join(LEVELS)}.")
    if level == RANDOM:
        return Orders.of(seat, random_player.choose(view, decision, seat, random.Random(seed)))
    if decision.question is not Question.ACT:
        return Orders.of(seat, standing.answer(view, decision, StandingOrders()))
    turn = _genestealers(view, level) if seat == GENESTEALERS else _marines(view, seat, level)
    return Orders(seat, tuple(turn))


def _genestealers(view: View, level: str) -> list[Order]:
    if view.position.phase is not Phase.GENESTEALERS:
        return [Arrange()]
    leaders = tuple(one.id for one in stalking.ready(view) if stalking.is_caster(view, one))
    powers: list[Order] = [Fusillade(leaders), Conjure()] if leaders else []
    return [Arrange(), *powers, Hunt(level), Fusillade(roams=True), Stalk(level), _END, Arrange()]


def _marines(view: View, seat: str, level: str) -> list[Order]:
    if (first := _preparation(view, seat)) is not None:
        return [Script((first,))]
    orders: list[Order] = []
    for squad, objective in goals.share_out(view).items():
        if ids := tuple(one.id for one in view.pieces(seat) if one.squad == squad):
            orders.append(Advance(objective.square, ids, level))
    if not command.redraw_fault(view, seat) and view.command(seat).drawn <= view.rules.most_cp / 2:
        orders.insert(0, Script((Redraw(),)))
    return [*orders, _END]


def _preparation(view: View, seat: str) -> Answer | None:
    """A change to a stronger sheet, while that is allowed."""
    for squad in view.mission.squads:
        free = [
            id for id in squad.sheets if not command.muster_fault(view, seat, Muster(squad.id, id))
        ]
        if not free:
            continue
        now = view.position.sheets[squad.id]
        best = max((now, *free), key=lambda id: _strength(view, view.mission.sheets[id]))
        if best != now:
            return Muster(squad.id, best)
    return None


def _strength(view: View, sheet: Sheet) -> float:
    """A rough count of its dice, bonuses, guns and abilities."""
    total = 0.0
    for model in singly(sheet.models):
        fighter = view.figures.fighters[model.kind]
        blows, weapons = fighter.front, model.weapons or fighter.weapons
        total += blows.dice + blows.bonus + blows.parries
        total += sum(view.weapon(id).dice for id in weapons)
    return total
