"""The order that was given, read back from its events: a game's history stores no answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..rules import answers as an, events as ev, orders
from ..rules.activation import acting_side
from ..rules.answers import Order, PlayCard
from ..rules.declare import combi_modes
from ..rules.game import Game
from ..rules.strike import Strike
from ..rules.terms import Action

Events = Sequence[ev.Event]


def retrace(game: Game, events: Events) -> tuple[Order | PlayCard, Events] | None:
    """The first order or card among the events that the side to act may give, and what follows."""
    side, card = acting_side(game), None
    for at, event in enumerate(events):
        if isinstance(event, ev.CardPlayed) and event.side is side:
            card = PlayCard(event.card, event.hex, event.effects)
            if not (orders.fault(game, side, card) or _goes_with_an_order(game, card, events[at:])):
                return card, events[at + 1 :]
        for order in _readings(game, events[at:], card):
            if not orders.fault(game, side, order):
                return _as_fired(game, order, event), events[at + 1 :]
    return None


def _goes_with_an_order(game: Game, card: PlayCard, events: Events) -> bool:
    """A plain card may be played either way. Alone, only an action that it grants can follow."""
    grants = card.effects and card.effects.act
    return not grants and any(
        getattr(order, "card", None) and not orders.fault(game, acting_side(game), order)
        for at in range(len(events))
        for order in _readings(game, events[at:], card)
    )


def _readings(game: Game, events: Events, card: PlayCard | None) -> Iterator[Order]:
    """The orders that could have begun with the first event."""
    match event := events[0]:
        case ev.Moved(gait=ev.Gait.ADVANCE):
            yield an.Advance(event.path[0], event.path[-1])
        case ev.Moved(gait=ev.Gait.RUN):
            yield an.Run(event.path[0], event.path[1:], card)
        case ev.Moved(gait=ev.Gait.CONSOLIDATE):
            moves = (
                (model.id, one.path[-1])
                for one in events
                if isinstance(one, ev.Moved)
                and (one.gait, one.path[0]) == (event.gait, event.path[0])
                for model in one.models
            )
            yield an.Consolidate(event.path[0], tuple(moves))
        case ev.Moved(gait=ev.Gait.CHARGE):
            for blow in [one for one in events if isinstance(one, ev.Attacked)][:1]:
                yield an.Assault(event.path[0], blow.target, event.path[-1], card)
        case ev.Attacked(strike=Strike.MELEE):
            yield an.Assault(event.origins[0], event.target, None, card)
        case ev.Attacked(strike=Strike.SHOT):
            yield from (an.Shoot(origin, event.target, card) for origin in event.origins)
        case ev.Held() | ev.Declined():
            yield an.Hold(event.hex)
        case ev.RuleUsed() | ev.DoorChanged() | ev.Placed() | ev.Ended():
            yield from _by_the_scenario(game, event)


def _by_the_scenario(
    game: Game, event: ev.RuleUsed | ev.DoorChanged | ev.Placed | ev.Ended
) -> Iterator[Order]:
    """A special action or an exit has no event of its own, and is known by what it did."""
    door = event.door if isinstance(event, ev.DoorChanged) else None
    name = event.outcome.rule if isinstance(event, ev.Ended) else getattr(event, "rule", None)
    hex = event.hex if isinstance(event, ev.RuleUsed) else None
    for unit in sorted(game.units(acting_side(game)), key=lambda unit: unit.hex != hex):
        if (way_out := orders.exit_rule(game, unit)) and way_out.name == name:
            yield from orders.orders_for(game, unit, Action.ADVANCE)
        for rule in orders.special_rules(game, unit):
            if rule.name == name or rule.door == door:
                yield an.Special(unit.hex, rule.name)


def _as_fired(game: Game, order: Order, event: ev.Event) -> Order:
    """With the modes that its combi-weapons fired in. Older games do not say."""
    if not (isinstance(order, an.Shoot) and isinstance(event, ev.Attacked) and event.modes):
        return order
    for shot in orders.in_each_mode(game, order, orders.firing_units(game, order)):
        if combi_modes(game, orders.attack_of(game, shot)) == event.modes:
            return replace(order, secondary=shot.secondary)
    return order
