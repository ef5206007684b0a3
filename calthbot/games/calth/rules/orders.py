"""The legal orders. Each action's rule is one `fault` function; the lists are filtered by it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from . import movement
from .answers import (
    Advance,
    Answer,
    Assault,
    Consolidate,
    Hold,
    Order,
    PlayCard,
    Run,
    Shoot,
    Special,
)
from .cards import plays, plays_at_obstruction
from .conditions import rules_for
from .deck import Choice, Window
from .declare import (
    UNBOOSTED,
    can_switch_mode,
    is_obstruction,
    melee_attack,
    ranged_attack,
    shot_fault,
)
from .game import Game
from .hexes import edge, touching
from .needs import actors
from .plain import as_played, effects_fault
from .position import Bonus, Unit
from .refusals import Fault, Why
from .scenario import Rule, Trigger
from .specials import is_spent
from .strike import Attack
from .terms import Action, Side


def bonus(game: Game) -> Bonus | None:
    return game.position.bonuses[0] if game.position.bonuses else None


def cost(game: Game) -> int:
    pending = bonus(game)
    return 0 if pending and pending.free else 1


def ready_units(game: Game, side: Side) -> list[Unit]:
    """A free action is not offered to a unit that could only decline it."""
    ready = [unit for unit in game.units(side) if not unit_fault(game, side, unit.hex)]
    return ready if cost(game) else [unit for unit in ready if any(_actions(game, unit))]


def turn_cards(game: Game, side: Side) -> list[PlayCard]:
    """The cards that may be played instead of, and before, activating a unit."""
    if bonus(game):
        return []
    playable = plays(game, side, Window.TURN)
    if is_first_turn(game, side):
        playable += plays(game, side, Window.ROUND_START)
    return [play for play in playable if not is_futile(game, play)]


def is_first_turn(game: Game, side: Side) -> bool:
    """Whether the side may still play a round-start card, with no need to have armed it."""
    return game.position.round_starting and side is game.position.initiative


def is_futile(game: Game, play: PlayCard) -> bool:
    """A card that grants an action is not offered if no unit that it is for could make it."""
    card, unit = game.content.cards[play.card], game.position.units.get(play.chosen or "")
    granted = [
        (actor, action)
        for deed in card.then
        for actor in actors(game, card, deed, unit)
        for action in deed.actions
    ]
    return bool(granted) and not any(orders_for(game, *one) for one in granted)


def actions_for(game: Game, unit: Unit) -> list[Action]:
    return [action for action in Action if next(_orders(game, unit, action), None)]


def orders_for(game: Game, unit: Unit, action: Action) -> list[Order]:
    """Every legal order of one kind, without cards and with combi-weapons as boltguns."""
    return list(_orders(game, unit, action))


def least_order(game: Game, unit: Unit) -> Order:
    """A Hold or, for a unit that must act (ruling 35), the first order that it can make."""
    return next(_orders(game, unit, Action.HOLD), None) or next(_actions(game, unit))


def _actions(game: Game, unit: Unit) -> Iterator[Order]:
    return (o for one in Action if one is not Action.HOLD for o in _orders(game, unit, one))


def variants(game: Game, order: Order) -> list[Order]:
    """A legal order with each card and fire mode that it may take. The plain order is first."""
    if not isinstance(order, Run | Shoot | Assault):
        return [order]
    carded = [replace(order, card=play) for play in (None, *card_plays(game, order))]
    found: list[Order] = []
    for one in carded:
        found += (
            in_each_mode(game, one, firing_units(game, one)) if isinstance(one, Shoot) else [one]
        )
    return found


def in_each_mode(game: Game, order: Shoot, units: Sequence[Unit]) -> list[Shoot]:
    """The shot with each choice of fire modes for these units' combi-weapons."""
    combis = can_switch_mode(game, units, order.target)
    choices = (ids for count in range(len(combis) + 1) for ids in combinations(combis, count))
    return [replace(order, secondary=ids) for ids in choices]


def card_plays(game: Game, order: Run | Shoot | Assault) -> list[PlayCard]:
    unit = game.position.units[order.unit]
    foe = None if isinstance(order, Run) else game.position.units.get(order.target)
    paid = Unit(unit.side, unit.hex, unit.models, unit.points - cost(game))
    charging = isinstance(order, Assault) and order.via is not None
    if isinstance(order, Shoot) and foe is None:
        return plays_at_obstruction(game, paid, order.target)
    return plays(game, unit.side, Window(order.action), paid, foe, charging=charging)


def firing_units(game: Game, order: Shoot) -> list[Unit]:
    hexes = [order.unit]
    play = order.card
    if play and play.chosen and game.content.cards[play.card].choose is Choice.PARTNER:
        hexes.append(play.chosen)
    return [game.position.units[hex] for hex in hexes]


def attack_of(game: Game, order: Shoot | Assault) -> Attack:
    """The attack that a legal order makes, before any reaction to it."""
    play = order.card
    boost = as_played(game.content.cards[play.card], play.effects).boost if play else UNBOOSTED
    if isinstance(order, Shoot):
        return ranged_attack(game, firing_units(game, order), order.target, order.secondary, boost)
    unit = game.position.units[order.unit]
    charged = replace(unit, hex=order.via or unit.hex)
    return melee_attack(game, charged, game.position.units[order.target], boost=boost)


def special_rules(game: Game, unit: Unit) -> list[Rule]:
    """Pinned units make special actions only where the scenario allows it (ruling 4)."""
    return [
        rule
        for rule in rules_for(game, Trigger.SPECIAL, unit)
        if not is_spent(game, rule) and (rule.contested or not game.is_pinned(unit))
    ]


def exit_rule(game: Game, unit: Unit) -> Rule | None:
    return next(rules_for(game, Trigger.EXIT, unit), None)


def fault(game: Game, side: Side, answer: Order | PlayCard) -> Fault | None:
    """Why the side, on its turn, may not do this."""
    if isinstance(answer, PlayCard):
        return card_fault(game, side, answer, turn_cards(game, side), Window.TURN)
    if found := unit_fault(game, side, answer.unit):
        return found
    unit = game.position.units[answer.unit]
    if found := action_fault(game, unit, answer.action) or _order_fault(game, unit, answer):
        return found
    if not isinstance(answer, Run | Shoot | Assault):
        return None
    if answer.card and (
        found := card_fault(
            game, side, answer.card, card_plays(game, answer), Window(answer.action)
        )
    ):
        return found
    if isinstance(answer, Shoot) and answer.secondary:
        combis = can_switch_mode(game, firing_units(game, answer), answer.target)
        if not set(answer.secondary) <= set(combis):
            return Fault(Why.NO_SUCH_MODE, answer.unit)
    return None


def unit_fault(game: Game, side: Side, hex: str) -> Fault | None:
    unit = game.position.units.get(hex)
    if unit is None:
        return Fault(Why.NO_UNIT, hex)
    if unit.side is not side:
        return Fault(Why.ENEMY_UNIT, hex)
    if (pending := bonus(game)) and not pending.is_for(unit):
        return Fault(Why.BONUS_FIRST, hex)
    if game.is_inactive(unit):
        return Fault(Why.INACTIVE, hex)
    if unit.points < cost(game):
        return Fault(Why.NO_POINTS, hex)
    return None


def action_fault(game: Game, unit: Unit, action: Action) -> Fault | None:
    if (pending := bonus(game)) and action not in pending.actions:
        return Fault(Why.BONUS_FIRST, unit.hex)
    if action is Action.HOLD and pending and not pending.free and any(_actions(game, unit)):
        return Fault(Why.MUST_ACT, unit.hex)
    if action in (Action.RUN, Action.SHOOT) and game.is_pinned(unit):
        return Fault(Why.PINNED, unit.hex, action)
    if action is Action.RUN and any(d.stops_running for m in unit.models for d in game.damage(m)):
        return Fault(Why.CANNOT_RUN, unit.hex)
    return None


def _order_fault(game: Game, unit: Unit, order: Order) -> Fault | None:
    match order:
        case Advance(to=None):
            return None if exit_rule(game, unit) else Fault(Why.NO_EXIT, unit.hex)
        case Advance(to=str(to)):
            return movement.step_fault(game, unit, to)
        case Run():
            return movement.run_fault(game, unit, order.path)
        case Consolidate(moves=()):
            return Fault(Why.NOBODY_MOVES, unit.hex)
        case Consolidate():
            return movement.spread_fault(game, unit, order.moves)
        case Shoot():
            return shot_fault(game, unit, order.target)
        case Assault():
            return _assault_fault(game, unit, order)
        case Special() if all(rule.name != order.rule for rule in special_rules(game, unit)):
            return Fault(Why.NO_SPECIAL, unit.hex)
    return None


def _assault_fault(game: Game, unit: Unit, order: Assault) -> Fault | None:
    """Only a unit that is not next to an enemy may move first (ruling 22)."""
    foe = game.position.units.get(order.target)
    if foe is None or foe.side is unit.side:
        return Fault(Why.NO_TARGET, order.target)
    if order.via:
        if contact := game.enemies_beside(unit.hex, unit.side):
            return Fault(Why.ALREADY_IN_CONTACT, unit.hex, contact[0].hex)
        if found := movement.step_fault(game, unit, order.via):
            return found
    origin = order.via or unit.hex
    if foe.hex in game.adjacent(origin):
        return None
    if foe.hex in touching(origin):
        return Fault(Why.EDGE_CLOSED, edge(origin, foe.hex))
    return Fault(Why.NOT_ADJACENT, foe.hex, origin)


def card_fault(
    game: Game, side: Side, play: PlayCard, legal: Sequence[Answer], when: Window
) -> Fault | None:
    if replace(play, effects=None) in legal:
        return effects_fault(game.content.cards[play.card], play, when)
    if all(card.id != play.card for card in game.hand(side)):
        return Fault(Why.CARD_NOT_HELD, play.card)
    ways = [one for one in legal if isinstance(one, PlayCard) and one.card == play.card]
    others = " ".join(one.chosen for one in ways if one.chosen)
    return (
        Fault(Why.CARD_CHOICE, play.card, others) if others else Fault(Why.CARD_NOT_NOW, play.card)
    )


def _orders(game: Game, unit: Unit, action: Action) -> Iterator[Order]:
    if not action_fault(game, unit, action):
        yield from (o for o in _candidates(game, unit, action) if not _order_fault(game, unit, o))


def _candidates(game: Game, unit: Unit, action: Action) -> Iterator[Order]:
    here = unit.hex
    match action:
        case Action.ADVANCE:
            # Any Advance from an exit wins, so there is only one worth listing.
            ends = [None] if exit_rule(game, unit) else touching(here)
            yield from (Advance(here, to) for to in ends)
        case Action.RUN:
            yield from (Run(here, path) for path in movement.run_paths(game, unit))
        case Action.CONSOLIDATE:
            open_to = {h for m in unit.models for h in movement.spread_options(game, unit, (), m)}
            allowed = [hex for hex in touching(here) if hex in open_to]
            yield from (Consolidate(here, moves) for moves in movement.spreads(game, unit, allowed))
        case Action.SHOOT:
            yield from (Shoot(here, foe.hex) for foe in game.units(unit.side.enemy))
            yield from (Shoot(here, e) for e in game.board.obstructions if is_obstruction(game, e))
        case Action.ASSAULT:
            for via in (None, *movement.steps(game, unit)):
                for foe in game.enemies_beside(via or here, unit.side):
                    yield Assault(here, foe.hex, via)
        case Action.SPECIAL:
            yield from (Special(here, rule.name) for rule in special_rules(game, unit))
        case Action.HOLD:
            yield Hold(here)
