"""What a card needs of the units that it is played on, and which need is not met."""

from collections.abc import Iterable, Sequence
from itertools import product

from .deck import Card, Choice, Deed, Do, Whom, Window
from .declare import arms_in_reach, range_to, shot_fault
from .game import Game
from .hexes import Edge, Hex
from .hitches import Hitch, Lack
from .position import Model, Unit
from .sight import Sight


def can_fire(game: Game, unit: Unit, target: Hex | Edge) -> bool:
    """Whether a card may have the unit shoot at the target."""
    return not (game.is_pinned(unit) or game.is_inactive(unit) or shot_fault(game, unit, target))


def victims(game: Game, models: Sequence[Model]) -> list[Model]:
    """Named characters are never sacrificed."""
    return [model for model in models if not game.profile(model).character]


def actors(game: Game, card: Card, deed: Deed, unit: Unit | None) -> list[Unit]:
    """The units that an `act` is open to. After an action, several units are always others."""
    if not deed.units:
        return [unit] if unit else []
    return [
        friend
        for friend in game.units(card.side)
        if not game.is_inactive(friend)
        and not (friend is unit and card.when.is_own_action)
        and (deed.within is None or (unit and game.within(unit.hex, friend.hex, deed.within)))
    ]


def suits(game: Game, card: Card, unit: Unit | None, foe: Unit | None) -> bool:
    return hitch(game, card, unit, foe) is None


def hitch(game: Game, card: Card, unit: Unit | None, foe: Unit | None) -> Hitch | None:
    """The first need that is not met. `unit` is the player's own, `foe` the enemy one."""
    if unit is None:
        return None
    if foe is None and card.when is Window.CASUALTY and _is_aimed_at_a_foe(card):
        return Hitch(Lack.NO_FOE, unit.hex)
    lack = (_out_of_place(game, card, unit, foe) if foe else None) or unfit(game, card, unit, foe)
    return Hitch(lack, unit.hex, foe.hex if foe else "") if lack else None


def nearest_hitch(game: Game, card: Card, unit: Unit | None, foe: Unit | None) -> Hitch | None:
    """None if the card can be played. Else what stops it on the units that come closest."""
    chooses = card.choose in (Choice.FRIEND, Choice.ENEMY)
    units: Sequence[Unit | None] = game.units(card.side) if chooses else [unit]
    foes: Sequence[Unit | None] = (
        game.units(card.side.enemy) if card.choose is Choice.ENEMY else [foe]
    )
    return closest(game, (hitch(game, card, *pair) for pair in product(units, foes)))


def closest(game: Game, hitches: Iterable[Hitch | None]) -> Hitch | None:
    """None if any way has no hitch. Else the way that met most needs, at the shortest range."""
    found = []
    for one in hitches:
        if one is None:
            return None
        found.append(one)

    def progress(one: Hitch) -> tuple[int, int]:
        return list(Lack).index(one.lack), -range_to(game, one.unit, one.foe) if one.foe else 0

    return max(found, key=progress, default=Hitch(Lack.NO_UNIT))


def unfit(game: Game, card: Card, unit: Unit, foe: Unit | None = None) -> Lack | None:
    """The needs that do not depend on how far apart the two are."""
    needs, shoots = card.needs, foe is not None and card.does(Do.SHOOT)
    if game.is_inactive(unit) and (shoots or card.when in (Window.TURN, Window.ROUND_START)):
        return Lack.INACTIVE
    if (shoots or needs.pinned is False) and game.is_pinned(unit):
        return Lack.PINNED
    if needs.pinned and not game.is_pinned(unit):
        return Lack.NOT_PINNED
    if unit.points < needs.points:
        return Lack.FEW_POINTS
    if needs.spent and unit.points:
        return Lack.NOT_SPENT
    if card.does(Do.SACRIFICE) and not (victims(game, unit.models) and unit.models[1:]):
        return Lack.NO_VICTIM
    return Lack.FOE_POINTS if foe and foe.points < needs.foe_points else None


def _out_of_place(game: Game, card: Card, unit: Unit, foe: Unit) -> Lack | None:
    needs, shoots = card.needs, card.does(Do.SHOOT)
    if not game.within(unit.hex, foe.hex, needs.within):
        return Lack.TOO_FAR
    if needs.beyond and game.within(unit.hex, foe.hex, needs.beyond):
        return Lack.TOO_NEAR
    if (needs.sight or shoots) and game.sight(unit.hex, foe.hex) is Sight.NONE:
        return Lack.NO_SIGHT
    return Lack.OUT_OF_REACH if shoots and not arms_in_reach(game, unit, foe.hex) else None


def _is_aimed_at_a_foe(card: Card) -> bool:
    """Such a card cannot answer a casualty that no enemy unit's attack caused."""
    needs = card.needs
    on_foe = (d.do in (Do.FOE_POINTS, Do.SHOOT, Do.BLAST) or d.on is Whom.ENEMY for d in card.then)
    return bool(needs.within or needs.beyond or needs.sight or needs.foe_points or all(on_foe))
