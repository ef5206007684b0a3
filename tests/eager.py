"""A simple player that goes for the objective, so that tests reach real endings."""

from calthbot.games.calth.players.forecast import forecast
from calthbot.games.calth.rules import orders
from calthbot.games.calth.rules.answers import Advance
from calthbot.games.calth.rules.board import Terrain, steps_to
from calthbot.games.calth.rules.deployment import steps_to_goal, suggestion
from calthbot.games.calth.rules.procedure import Question
from calthbot.games.calth.rules.scenario import Trigger
from calthbot.games.calth.rules.terms import Action


def idle(view, decision, rng):
    if decision.question is Question.SET_UP:
        return suggestion(view)
    if decision.question is Question.ACTIVATE:
        return orders.least_order(view, orders.ready_units(view, decision.side)[0])
    return decision.options[0]


def eager(view, decision, rng):
    if decision.question is not Question.ACTIVATE:
        return idle(view, decision, rng)
    scored = [
        (score + rng.random() / 10, order)
        for unit in orders.ready_units(view, decision.side)
        for score, order in _scored(view, unit)
    ]
    return max(scored, key=lambda pair: pair[0])[1]


def _scored(view, unit):
    yield 0, orders.least_order(view, unit)
    yield from ((50, order) for order in orders.orders_for(view, unit, Action.SPECIAL))
    vital = view.scenario.vital
    is_hero = any(model.profile in vital for model in unit.models)
    distance = _distances(view, unit, is_hero)
    for action in (Action.ADVANCE, Action.RUN):
        for order in orders.orders_for(view, unit, action):
            to = order.to if isinstance(order, Advance) else order.path[-1]
            gain = 99 if to is None else distance.get(unit.hex, 50) - distance.get(to, 50)
            yield gain * (1.5 if is_hero else 0.45) - 0.2 * (gain == 0), order
    for action in (Action.SHOOT, Action.ASSAULT):
        for order in orders.orders_for(view, unit, action):
            attack = orders.attack_of(view, order)
            wanted = any(model.profile in vital for model in attack.defenders)
            yield forecast(view, attack).mean * (3 if wanted else 0.7), order


def _distances(view, unit, is_hero):
    closed, board = view.position.closed, view.board
    if any(door.behind for door in board.doors.values()):
        taken = view.position.units.keys() - {unit.hex}
        inside = [h for d in board.doors.values() for h in d.behind if h not in taken]
        deep = [h for h in inside if h[0] == "K"] or inside
        return steps_to(board, closed, tuple(deep))
    if is_hero and any(rule.beside is Terrain.ABYSS for rule in view.scenario.rules):
        edge = [hex for hex in board.terrain if view.is_beside(hex, Terrain.ABYSS)]
        if unit.side is not view.scenario.vengeance.side:
            return steps_to(board, closed, tuple(filter(board.can_stand, edge)))
    rules = [r for r in view.scenario.rules if r.when is Trigger.CASUALTY and r.winner is unit.side]
    quarry = [u.hex for u in view.units() for m in u.models for r in rules if m.profile == r.model]
    if is_hero or not quarry:
        distance = dict(steps_to_goal(view, unit.side))
        if not is_hero and any(m.profile in view.scenario.vital for m in _friends(view, unit)):
            return {hex: abs(steps - 3) for hex, steps in distance.items()}
        return distance
    return steps_to(board, closed, tuple(quarry))


def _friends(view, unit):
    return [model for friend in view.units(unit.side) for model in friend.models]
