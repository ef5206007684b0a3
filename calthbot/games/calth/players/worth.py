"""What a model is worth to its side, and so which should take the hits."""

from collections.abc import Sequence

from ..rules.armoury import Critical
from ..rules.game import Game
from ..rules.position import Model
from ..rules.strike import Attack

_VITAL = 1000
_KNACK = 2
"""What a Sergeant's Initiative die or a piece of wargear counts for, in dice."""


def is_vital(game: Game, model: Model) -> bool:
    """Whether the mission depends on it: by name, or as the last of a side that must survive."""
    if model.profile in game.scenario.vital:
        return True
    must_survive = model.side in game.scenario.must_survive
    return must_survive and sum(len(unit.models) for unit in game.units(model.side)) == 1


def worth(game: Game, model: Model) -> int:
    """Roughly, the dice that the side loses with this model."""
    profile = game.profile(model)
    value = profile.assault + profile.armour + profile.stamina + _KNACK * profile.initiative_dice
    for gear in game.gear(model):
        shoot = game.content.gear[gear.modes[1]].shoot if gear.modes else gear.shoot
        value += shoot + gear.assault + _KNACK * bool(gear.rerolls or gear.melee_dice_per_target)
    return value + _VITAL * is_vital(game, model)


def target_model(
    game: Game, attack: Attack, models: Sequence[Model], first: Critical | None
) -> Model:
    """The defender's standing order, or for an aimed attack the attacker's best pick."""
    if attack.boost.aimed:
        return max(models, key=lambda model: worth(game, model))

    def loss(model: Model) -> tuple[bool, int, int]:
        armour = attack.armour(game.profile(model).armour, first)
        return is_vital(game, model), -armour, worth(game, model)

    return min(models, key=loss)
