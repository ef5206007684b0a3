"""What playing a card is worth, in Veterans. Reads no hand."""

from ..rules import lasting, orders
from ..rules.answers import PlayCard
from ..rules.deck import Card, Deed, Do, Whom, Window
from ..rules.declare import blast, range_to
from ..rules.game import Game, has
from ..rules.needs import actors
from ..rules.position import Unit
from ..rules.terms import POINTS_A_ROUND, Action
from . import blows
from .mission import Bearings, Errand, mission

POINT, HERO_POINT = 0.45, 1.6
"""What one tactical point is worth."""
CARD = 0.3
"""What a card must add to be played now and not kept."""
_ENEMY_CARD = 0.4
_CHOSEN, _AVOIDED = 0.7, 0.3
"""The share of its tactical points that a unit spends on an attack made better, or made worse."""
_CHARGE = 2
_NEAREST = 3
"""How many targets are weighed for each unit. All of them would be slow in a large battle."""


def is_hurrying(game: Game, unit: Unit) -> bool:
    quest = mission(game.content, unit.side).quest
    return bool(quest and not quest.only_at_the_end and has(unit, quest.profile))


def point_value(bearings: Bearings, foe: Unit) -> float:
    """What it is worth to take one of this enemy's tactical points."""
    return 0 if not foe.points else HERO_POINT if is_hurrying(bearings.game, foe) else POINT


def play_worth(bearings: Bearings, play: PlayCard) -> float:
    """For a card that goes with no action."""
    chosen = bearings.game.position.units.get(play.chosen or "")
    own = chosen is not None and chosen.side is bearings.side
    card = bearings.game.content.cards[play.card]
    return deeds_worth(bearings, card, chosen if own else None, None if own else chosen)


def deeds_worth(bearings: Bearings, card: Card, unit: Unit | None, foe: Unit | None) -> float:
    game, gain = bearings.game, 0.0
    for deed in card.then:
        match deed.do:
            case Do.POINTS:
                gain += deed.amount * _point(bearings, unit) * 1.5
            case Do.FOE_POINTS if foe:
                gain -= deed.amount * point_value(bearings, foe)
            case Do.ACT if deed.units:
                each = [_action(bearings, deed, one) for one in actors(game, card, deed, unit)]
                gain += sum(sorted(each, reverse=True)[: deed.units])
            case Do.ACT if unit:
                hurried = (
                    bearings.errand(unit) is not Errand.HUNT and Action.ADVANCE in deed.actions
                )
                gain += _point(bearings, unit) * (0.8 if hurried else 0.3)
            case Do.BLAST if foe:
                gain += blows.blow(game, blast(game, foe, deed.amount)).harm
            case Do.SACRIFICE if unit:
                gain -= min(blows.value(game, model) for model in unit.models) + 0.5 * (
                    unit is bearings.hero
                )
            case Do.MARKER if unit:
                fight = any(game.within(unit.hex, other.hex, 4) for other in bearings.foes)
                gain += 0.2 * fight * sum(game.within(unit.hex, u.hex, 1) for u in bearings.units)
            case Do.INITIATIVE:
                gain += 0.35
            case Do.DISCARD:
                held = len(game.position.cards[card.side.enemy].hand)
                gain += _ENEMY_CARD * min(deed.amount or 1, held)
            case Do.LASTING:
                gain += _lasting(game, card, deed, unit, foe)
    return gain


def _point(bearings: Bearings, unit: Unit | None) -> float:
    return HERO_POINT if unit and bearings.errand(unit) is Errand.WIN else POINT


def _action(bearings: Bearings, deed: Deed, unit: Unit) -> float:
    """The best that the unit could make of a free action."""
    game, gains = bearings.game, [0.0]
    able = [action for action in deed.actions if not orders.action_fault(game, unit, action)]
    if Action.SHOOT in able:
        gains += [blows.shot(game, unit, foe).harm for foe in bearings.foes]
    if Action.ASSAULT in able:
        near = [foe for foe in bearings.foes if game.within(unit.hex, foe.hex, _CHARGE)]
        gains += [blows.melee(game, unit, f).harm - blows.melee(game, f, unit).harm for f in near]
    if Action.ADVANCE in able or Action.RUN in able:
        gains.append(
            _point(bearings, unit) * (0.3 if bearings.errand(unit) is Errand.HUNT else 0.8)
        )
    return max(gains)


def _lasting(game: Game, card: Card, deed: Deed, unit: Unit | None, foe: Unit | None) -> float:
    """How it changes the attacks that can still be made this round, from where the units stand."""
    after = game.view_for(None)
    lasting.begin(after, card, deed, unit, foe)
    bearer = {Whom.FRIEND: unit, Whom.ENEMY: foe}.get(deed.on or Whom.FRIENDS)
    gain = 0.0
    for attacker in game.units():
        points = POINTS_A_ROUND if card.when is Window.INITIATIVE else attacker.points
        targets = [
            (range_to(game, attacker.hex, target.hex), target)
            for target in game.units(attacker.side.enemy)
            if points and bearer in (None, attacker, target)
        ]
        changes = [
            _harm(after, attacker, target) - _harm(game, attacker, target)
            for _, target in sorted(targets, key=lambda pair: pair[0])[:_NEAREST]
        ]
        change = max(changes, key=abs, default=0.0)
        change *= points * (_CHOSEN if change > 0 else _AVOIDED)
        gain += change if attacker.side is card.side else -change
    return gain


def _harm(game: Game, unit: Unit, foe: Unit) -> float:
    shot = 0.0 if game.is_pinned(unit) else blows.shot(game, unit, foe).harm
    can_charge = game.within(unit.hex, foe.hex, _CHARGE)
    return max(shot, blows.melee(game, unit, foe).harm if can_charge else 0.0)
