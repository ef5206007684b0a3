"""The computer as a player. It is given one seat's view, and nothing else."""

import random

from ..rules import command
from ..rules.answers import EndTurn, Muster, Redraw
from ..rules.game import View
from ..rules.mission import GENESTEALERS, Aim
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
    if muster := _muster(view, seat, random.Random(seed)):
        return Orders.of(seat, muster)
    turn = _genestealers(view, level) if seat == GENESTEALERS else _marines(view, seat, level)
    return Orders(seat, tuple(turn))


def _genestealers(view: View, level: str) -> list[Order]:
    if view.position.phase is not Phase.GENESTEALERS:
        return [Arrange()]
    leaders = tuple(one.id for one in stalking.ready(view) if stalking.is_caster(view, one))
    powers: list[Order] = [Fusillade(leaders), Conjure()] if leaders else []
    return [Arrange(), *powers, Hunt(level), Fusillade(roams=True), Stalk(level), _END, Arrange()]


def _marines(view: View, seat: str, level: str) -> list[Order]:
    orders: list[Order] = []
    # Those with work to do have the first call on command points.
    for squad, objective in sorted(
        goals.share_out(view).items(), key=lambda t: t[1].aim is Aim.EXIT
    ):
        if ids := tuple(one.id for one in view.pieces(seat) if one.squad == squad):
            orders.append(Advance(objective.square, ids, level))
    if not command.redraw_fault(view, seat) and view.command(seat).drawn <= view.rules.most_cp / 2:
        orders.insert(0, Script((Redraw(),)))
    return [*orders, _END]


def _muster(view: View, seat: str, rng: random.Random) -> Muster | None:
    """A squad that has its first sheet may take any other that is free, while that is allowed."""
    for squad in view.mission.squads:
        offers = (Muster(squad.id, sheet) for sheet in squad.sheets)
        free = [offer for offer in offers if not command.muster_fault(view, seat, offer)]
        is_unchosen = free and view.position.sheets[squad.id] == squad.sheets[0]
        if is_unchosen and (muster := rng.choice([None, *free])):
            return muster
    return None
