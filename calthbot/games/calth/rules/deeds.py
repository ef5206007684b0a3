"""What Command Cards do once the action they were played on is over."""

from . import lasting
from .attack import resolve_attack
from .cards import discard, draw_card
from .casualties import change_points, give_up_one
from .deck import Deed, Do
from .declare import blast, can_switch_mode, ranged_attack
from .events import Cause, MarkerChanged
from .game import Aftermath, Game
from .needs import actors, can_fire, victims
from .position import Bonus, Unit
from .procedure import Procedure
from .shooting import shoot
from .strike import Attack
from .terms import Action


def settle_cards(game: Game) -> Procedure[None]:
    """In the order played. A deed is skipped if the unit it needs is gone."""
    while game.aftermath:
        played = game.aftermath.pop(0)
        for deed in played.card.then:
            yield from _carry_out(game, played, deed)


def snap_shot(game: Game, unit: Unit, foe: Unit) -> Attack:
    """A shot in the other player's action. Combi-weapons use their secondary mode if it reaches."""
    return ranged_attack(game, [unit], foe.hex, can_switch_mode(game, [unit], foe.hex))


def free_actions(deed: Deed, able: list[Unit]) -> Bonus:
    side, actions = able[0].side, tuple(dict.fromkeys((*deed.actions, Action.HOLD)))
    if not deed.units:
        return Bonus(side, able[0].models[0].id, actions)
    among = tuple(model.id for unit in able for model in unit.models)
    return Bonus(side, "", actions, among=among, units=deed.units)


def _carry_out(game: Game, played: Aftermath, deed: Deed) -> Procedure[None]:
    position, side = game.position, played.card.side
    unit, foe = game.survivors_of(played.unit), game.survivors_of(played.foe)
    match deed.do:
        case Do.INITIATIVE:
            position.initiative_dice[side] = position.initiative_dice.get(side, 0) + deed.amount
        case Do.DRAW:
            for _ in range(deed.amount or 1):
                yield from draw_card(game, side)
        case Do.POINTS if unit:
            change_points(game, unit, deed.amount)
        case Do.FOE_POINTS if foe:
            change_points(game, foe, deed.amount)
        case Do.DISCARD:
            for _ in range(deed.amount or 1):
                yield from discard(game, side.enemy)
        case Do.LASTING:
            lasting.begin(game, played.card, deed, unit, foe)
        case Do.ACT if able := actors(game, played.card, deed, unit):
            position.bonuses += (free_actions(deed, able),)
        case Do.SHOOT if (
            unit and foe and unit.points >= deed.amount and can_fire(game, unit, foe.hex)
        ):
            change_points(game, unit, -deed.amount)
            yield from shoot(game, snap_shot(game, unit, foe))
        case Do.BLAST if foe:
            yield from resolve_attack(game, blast(game, foe, deed.amount))
        case Do.SACRIFICE if unit and victims(game, unit.models):
            yield from give_up_one(game, unit, victims(game, unit.models), Cause.SACRIFICE)
        case Do.MARKER if unit:
            position.markers[deed.marker] = unit.hex
            game.emit(MarkerChanged(deed.marker, unit.hex, placed=True))
