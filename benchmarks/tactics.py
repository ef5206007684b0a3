"""Simple ways to play, as a person might describe them. They look no move ahead.

A script is a list of tactics. Each turn it gives the first order that any of them offers, or Holds.
"""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from calthbot.games.calth.players import blows
from calthbot.games.calth.players.mission import Bearings, Errand, effort
from calthbot.games.calth.players.recruit import Idea, exposure, ideas, minor_answer
from calthbot.games.calth.players.selfplay import Level
from calthbot.games.calth.rules import answers as an, orders
from calthbot.games.calth.rules.answers import Answer, Order
from calthbot.games.calth.rules.board import steps_to
from calthbot.games.calth.rules.game import View, has
from calthbot.games.calth.rules.hexes import Hex, beside
from calthbot.games.calth.rules.position import Unit
from calthbot.games.calth.rules.procedure import Decision, Question
from calthbot.games.calth.rules.scenario import Effect
from calthbot.games.calth.rules.sight import Sight
from calthbot.games.calth.rules.terms import Action

Offers = Iterable[tuple[float, Order | an.PlayCard]]
"""Orders and their merit. Only a positive merit is an offer."""
Tactic = Callable[[Bearings, Unit], Offers]
Test = Callable[[Bearings, Unit], bool]

_FAR = 40


def script(*tactics: Tactic) -> Level:
    def answer(view: View, decision: Decision, rng: random.Random) -> Answer:
        if decision.question is not Question.ACTIVATE:
            return minor_answer(view, decision, rng)
        bearings, ready = Bearings(view, decision.side), orders.ready_units(view, decision.side)
        for tactic in (win, *tactics):
            offers = [offer for unit in ready for offer in tactic(bearings, unit) if offer[0] > 0]
            if offers:
                return max(offers, key=lambda offer: offer[0] + rng.random() / 50)[1]
        return orders.least_order(view, min(ready, key=lambda unit: leader(bearings, unit)))

    return answer


# Who


def only(who: Test, tactic: Tactic) -> Tactic:
    return lambda bearings, unit: tactic(bearings, unit) if who(bearings, unit) else ()


def anyone(bearings: Bearings, unit: Unit) -> bool:
    return True


def leader(bearings: Bearings, unit: Unit) -> bool:
    """Either side's: it holds a model whose death ends the game."""
    return any(has(unit, profile) for profile in bearings.game.scenario.vital)


def troops(bearings: Bearings, unit: Unit) -> bool:
    return not leader(bearings, unit)


def posted(bearings: Bearings, unit: Unit) -> bool:
    return bearings.errand(unit) in (Errand.POST, Errand.BLOCK)


def blocking(bearings: Bearings, unit: Unit) -> bool:
    return bearings.errand(unit) is Errand.BLOCK


# What


def win(bearings: Bearings, unit: Unit) -> Offers:
    game = bearings.game
    if not orders.action_fault(game, unit, Action.ADVANCE) and orders.exit_rule(game, unit):
        yield 1, an.Advance(unit.hex, None)
    winning = {rule.name for rule in game.scenario.rules if rule.do is Effect.WIN}
    for order in orders.orders_for(game, unit, Action.SPECIAL):
        if isinstance(order, an.Special) and order.rule in winning:
            yield 1, order


def special(bearings: Bearings, unit: Unit) -> Offers:
    return ((1, order) for order in orders.orders_for(bearings.game, unit, Action.SPECIAL))


def march(bearings: Bearings, unit: Unit) -> Offers:
    """To the objective, a vault or a post. With none, to the enemy."""
    left = unit.points - 1
    return _moves(bearings, unit, lambda hex: bearings.standing(unit, hex, left))


def sneak(bearings: Bearings, unit: Unit) -> Offers:
    """March by the hexes that are under the least fire."""

    def value(hex: Hex) -> float:
        return bearings.standing(unit, hex, unit.points - 1) - exposure(bearings, unit, hex) / 3

    return _moves(bearings, unit, value)


def hide(bearings: Bearings, unit: Unit) -> Offers:
    """Where the fewest hexes can see it. A leader who must stand somewhere hides there."""
    game, quest = bearings.game, bearings.mission.quest
    reachable = steps_to(game.board, game.position.closed, (unit.hex,))
    places = quest.goals if quest and quest.only_at_the_end else tuple(reachable)
    empty = View(game.content, game.position.copy(), None)
    empty.position.units = {}
    floor = [hex for hex in game.board.terrain if game.board.can_stand(hex)]

    def watchers(hex: Hex) -> int:
        return sum(empty.sight(other, hex) is not Sight.NONE for other in floor if other != hex)

    free = [hex for hex in places if hex == unit.hex or hex not in game.position.units]
    return _towards(bearings, unit, sorted(free, key=lambda hex: (watchers(hex), hex))[:1])


def plug(bearings: Bearings, unit: Unit) -> Offers:
    """Into a vault's doorway, or on to the enemy's objective or as near to it as can be."""
    game, quest = bearings.game, bearings.theirs.quest
    doors = [door for door in game.board.doors.values() if door.edge not in game.position.closed]
    doorways = [hex for door in doors for hex in beside(door.edge) if hex in door.behind]
    if quest:
        distance = effort(game.board, frozenset(), quest.goals)
        reachable = steps_to(game.board, game.position.closed, (unit.hex,))
        doorways = sorted(reachable, key=lambda hex: (distance.get(hex, _FAR), hex))
    free = [hex for hex in doorways if hex == unit.hex or hex not in game.position.units]
    return _towards(bearings, unit, free[:1] if quest else free)


def shoot(whom: Test) -> Tactic:
    def tactic(bearings: Bearings, unit: Unit) -> Offers:
        game = bearings.game
        if not orders.action_fault(game, unit, Action.SHOOT):
            for foe in bearings.foes:
                if whom(bearings, foe):
                    harm, _, drain = blows.shot(game, unit, foe)
                    slows = drain * leader(bearings, foe) * bool(foe.points)
                    yield harm + slows, an.Shoot(unit.hex, foe.hex)

    return tactic


def assault(whom: Test) -> Tactic:
    """If it should do more harm than it takes."""

    def tactic(bearings: Bearings, unit: Unit) -> Offers:
        game = bearings.game
        for order in orders.orders_for(game, unit, Action.ASSAULT):
            assert isinstance(order, an.Assault)
            if whom(bearings, foe := game.position.units[order.target]):
                yield (
                    blows.melee(game, unit, foe).harm - blows.melee(game, foe, unit).harm / 2,
                    order,
                )

    return tactic


def attack(whom: Test = anyone, least: float = 0.1) -> Tactic:
    """A shot or an Assault, with any card, that the recruit rates above `least`."""

    def tactic(bearings: Bearings, unit: Unit) -> Offers:
        for idea in _ideas(bearings):
            order = idea.answer
            if isinstance(order, an.Shoot | an.Assault) and order.unit == unit.hex:
                foe = bearings.game.position.units.get(order.target)
                if foe and whom(bearings, foe):
                    yield idea.score - least, order

    return tactic


def card(bearings: Bearings, unit: Unit) -> Offers:
    """Between actions, when the recruit would play one."""
    best = _ideas(bearings)[0].answer
    return [(1, best)] if isinstance(best, an.PlayCard) else []


def breach(bearings: Bearings, unit: Unit) -> Offers:
    """Shoot an Obstruction that is in the way."""
    game = bearings.game
    for order in orders.orders_for(game, unit, Action.SHOOT):
        if isinstance(order, an.Shoot) and order.target in bearings.obstructions:
            falls = blows.blow(game, orders.attack_of(game, order)).harm
            yield falls * bearings.shortcut(order.target) - 0.1, order


def close_on(whom: Test) -> Tactic:
    return lambda bearings, unit: _towards(
        bearings, unit, [foe.hex for foe in bearings.foes if whom(bearings, foe)]
    )


@lru_cache(maxsize=1)
def _ideas(bearings: Bearings) -> list[Idea]:
    return ideas(bearings.game, bearings.side)


def _towards(bearings: Bearings, unit: Unit, goals: Sequence[Hex]) -> Offers:
    distance = effort(bearings.game.board, bearings.obstructions, tuple(goals))
    return _moves(bearings, unit, lambda hex: -distance.get(hex, _FAR))


def _moves(bearings: Bearings, unit: Unit, value: Callable[[Hex], float]) -> Offers:
    game, here = bearings.game, value(unit.hex)
    runs = orders.orders_for(game, unit, Action.RUN)
    for order in runs or orders.orders_for(game, unit, Action.ADVANCE):
        match order:
            case an.Run(path=(*_, to)) | an.Advance(to=str(to)):
                yield value(to) - here, order
