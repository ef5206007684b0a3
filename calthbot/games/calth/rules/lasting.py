"""Effects of cards that last until the round ends. They are public."""

from collections.abc import Iterator, Sequence

from .deck import Boost, Card, Combat, Deed, Whom
from .events import EffectBegan
from .game import Game
from .position import Lasting, Model, Unit
from .strike import Attack, Strike
from .terms import Side

_COMBAT = {Strike.SHOT: Combat.SHOTS, Strike.MELEE: Combat.MELEE, Strike.STRIKE_BACK: Combat.MELEE}


def begin(game: Game, card: Card, deed: Deed, unit: Unit | None, foe: Unit | None) -> None:
    """Nothing begins on a unit that is gone."""
    bearer = None
    if deed.on in (Whom.FRIEND, Whom.ENEMY):
        bearer = unit if deed.on is Whom.FRIEND else foe
        if bearer is None:
            return
    models = tuple(model.id for model in bearer.models) if bearer else ()
    effect = Lasting(card.id, card.then.index(deed), models)
    game.position.lasting += (effect,)
    game.emit(EffectBegan(card.id, side_under(game, effect), bearer.hex if bearer else None))


def deed_of(game: Game, effect: Lasting) -> Deed:
    return game.content.cards[effect.card].then[effect.deed]


def side_under(game: Game, effect: Lasting) -> Side:
    side, on = game.content.cards[effect.card].side, deed_of(game, effect).on
    return side if on and on.is_friendly else side.enemy


def is_on(game: Game, effect: Lasting, models: Sequence[Model]) -> bool:
    """It follows its models when their unit splits, and spreads to a unit that they join."""
    if effect.models:
        return any(model.id in effect.models for model in models)
    return bool(models) and models[0].side is side_under(game, effect)


def boosts(game: Game, attack: Attack, attackers: Sequence[Model]) -> Iterator[Boost]:
    for effect in game.position.lasting:
        deed = deed_of(game, effect)
        if deed.only in (None, _COMBAT.get(attack.strike)):
            if is_on(game, effect, attackers):
                yield deed.attacking
            if is_on(game, effect, attack.defenders):
                yield deed.defending


def bearing_on(game: Game, unit: Unit, foe: Unit) -> tuple[Lasting, ...]:
    """Those that could change the odds between the two."""
    return tuple(
        effect
        for effect in game.position.lasting
        if is_on(game, effect, unit.models) or is_on(game, effect, foe.models)
    )
