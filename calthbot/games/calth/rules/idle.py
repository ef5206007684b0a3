"""Why a card in hand can do nothing in this position."""

from . import orders
from .answers import Assault, Order, Run, Shoot
from .cards import ways
from .deck import Card, Deed, Do, Window
from .game import Game
from .hitches import Hitch, Lack
from .needs import closest, hitch, nearest_hitch, unfit
from .position import Phase, Unit
from .terms import Action, Side


def idle_cards(view: Game, side: Side) -> dict[str, Hitch]:
    """Judged as though it were the side's turn. What a plain card could do is not known."""
    if view.position.phase is not Phase.ACTION:
        return {}
    game = view.view_for(side)
    game.position.bonuses = ()
    cards = [card for card in game.hand(side) if not card.is_plain]
    ready = orders.ready_units(game, side)
    legal = {
        when: [order for unit in ready for order in orders.orders_for(game, unit, Action(when))]
        for when in {card.when for card in cards if card.when.is_own_action}
    }
    hitches = (
        _with_an_action(game, card, legal[card.when]) if card.when in legal else _alone(game, card)
        for card in cards
    )
    return {card.id: found for card, found in zip(cards, hitches, strict=True) if found}


def _alone(game: Game, card: Card) -> Hitch | None:
    if card.when is Window.TURN:
        return to_no_end(game, card) or _on_a_turn(game, card)
    if card.when.is_between_rounds:
        by_hand = card.when is Window.ROUND_START and orders.is_first_turn(game, card.side)
        return Hitch(Lack.LAST_ROUND) if _is_last_round(game) and not by_hand else None
    # Where the enemy will stand cannot be known, so a reaction is judged on its own units alone.
    lacks = ((unfit(game, card, unit), unit.hex) for unit in game.units(card.side))
    return closest(game, (Hitch(lack, hex) if lack else None for lack, hex in lacks))


def _on_a_turn(game: Game, card: Card) -> Hitch | None:
    if card.choose and (found := nearest_hitch(game, card, None, None)):
        return found
    is_futile = card.does(Do.ACT) and all(
        orders.is_futile(game, way) for way in ways(game, card, None, None)
    )
    return Hitch(Lack.CANNOT_ACT) if is_futile else None


def _with_an_action(game: Game, card: Card, legal: list[Order]) -> Hitch | None:
    hitches = []
    for order in legal:
        assert isinstance(order, Run | Shoot | Assault)
        unit = game.position.units[order.unit]
        foe = None if isinstance(order, Run) else game.position.units.get(order.target)
        paid = Unit(unit.side, unit.hex, unit.models, unit.points - orders.cost(game))
        found = hitch(game, card, paid, foe)
        if not found and any(play.card == card.id for play in orders.card_plays(game, order)):
            return None
        if foe or isinstance(order, Run):
            otherwise = Lack.NO_PARTNER if card.choose else Lack.NO_CHARGE
            hitches.append(found or Hitch(otherwise, unit.hex))
    return closest(game, hitches) if hitches else Hitch(Lack.NO_ORDER)


def to_no_end(game: Game, card: Card) -> Hitch | None:
    """It may be played, but none of its deeds would change anything."""
    lacks = [_lack_of(game, card, deed) for deed in card.then]
    return Hitch(lacks[0]) if lacks and lacks[0] and all(lacks) else None


def _lack_of(game: Game, card: Card, deed: Deed) -> Lack | None:
    cards = game.position.cards
    match deed.do:
        case Do.DRAW if not cards[card.side].deck:
            return Lack.EMPTY_DECK
        case Do.DISCARD if not cards[card.side.enemy].hand:
            return Lack.EMPTY_HAND
        case Do.INITIATIVE if _is_last_round(game):
            return Lack.LAST_ROUND
    return None


def _is_last_round(game: Game) -> bool:
    return game.position.round in (game.scenario.last_round, game.position.round_limit)
