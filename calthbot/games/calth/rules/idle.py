"""Why a card in hand can do nothing in this position."""

from . import orders
from .answers import Assault, Run, Shoot
from .cards import plays
from .deck import Card, Deed, Do, Window
from .game import Game
from .hitches import Hitch, Lack
from .needs import closest, hitch, nearest_hitch, unfit
from .position import Phase, Unit
from .terms import Action


def why_idle(view: Game, card: Card) -> Hitch | None:
    """Judged as though it were its player's turn. What a plain card could do is not known."""
    if view.position.phase is not Phase.ACTION or card.is_plain:
        return None
    game = view.view_for(card.side)
    game.position.bonuses = ()
    if card.when.is_own_action:
        return _with_an_action(game, card)
    if card.when is Window.TURN:
        return _to_no_end(game, card) or _on_a_turn(game, card)
    if card.when.is_between_rounds:
        can_yet = any(play.card == card.id for play in orders.turn_cards(game, card.side))
        return Hitch(Lack.LAST_ROUND) if _is_last_round(game) and not can_yet else None
    # Where the enemy will stand cannot be known, so a reaction is judged on its own units alone.
    lacks = ((unfit(game, card, unit), unit.hex) for unit in game.units(card.side))
    return closest(game, (Hitch(lack, hex) if lack else None for lack, hex in lacks))


def _on_a_turn(game: Game, card: Card) -> Hitch | None:
    ways = [play for play in plays(game, card.side, Window.TURN) if play.card == card.id]
    if not ways:
        return nearest_hitch(game, card, None, None)
    return Hitch(Lack.CANNOT_ACT) if all(orders.is_futile(game, way) for way in ways) else None


def _with_an_action(game: Game, card: Card) -> Hitch | None:
    hitches = []
    for unit in orders.ready_units(game, card.side):
        for order in orders.orders_for(game, unit, Action(card.when)):
            assert isinstance(order, Run | Shoot | Assault)
            if any(play.card == card.id for play in orders.card_plays(game, order)):
                return None
            foe = None if isinstance(order, Run) else game.position.units.get(order.target)
            if foe or isinstance(order, Run):
                paid = Unit(unit.side, unit.hex, unit.models, unit.points - orders.cost(game))
                otherwise = Lack.NO_PARTNER if card.choose else Lack.NO_CHARGE
                hitches.append(hitch(game, card, paid, foe) or Hitch(otherwise, unit.hex))
    return closest(game, hitches) if hitches else Hitch(Lack.NO_ORDER)


def _to_no_end(game: Game, card: Card) -> Hitch | None:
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
