"""Losing models, limbs and tactical points."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.dice.faces import Face
from .cards import offer_card
from .conditions import rules_for
from .deck import Do, Window
from .events import Casualty, Cause, Damaged, PointsChanged, SaveTried
from .game import Game, distinct
from .position import Model, Unit
from .procedure import Decision, Procedure, Purpose, Question, pick, picks, roll
from .scenario import Trigger
from .victory import end_by


def remove_casualties(game: Game, unit: Unit, ids: Sequence[str], cause: Cause) -> None:
    """Remove models together, then see whether that ends the game."""
    lost = tuple(model for model in unit.models if model.id in ids)
    if not lost:
        return
    unit.models = tuple(model for model in unit.models if model.id not in ids)
    if not unit.models:
        del game.position.units[unit.hex]
    game.position.fallen += lost
    if unit.models:
        heir = unit.models[0].id
        bonuses = game.position.bonuses
        game.position.bonuses = tuple(
            replace(b, model=heir) if b.model in ids else b for b in bonuses
        )
    for model in lost:
        game.emit(Casualty(unit.hex, model, cause))
    for rule in rules_for(game, Trigger.CASUALTY, Unit(unit.side, unit.hex, lost)):
        end_by(game, rule)


def lose_in_reserve(game: Game, model: Model, cause: Cause) -> None:
    position = game.position
    position.reserves = tuple(other for other in position.reserves if other.id != model.id)
    position.fallen += (model,)
    game.emit(Casualty(None, model, cause))


def give_up_one(game: Game, unit: Unit, among: Sequence[Model], cause: Cause) -> Procedure[None]:
    """The unit's own player chooses the casualty."""
    options = picks([model.id for model in distinct(among)])
    id = yield from pick(Decision(unit.side, Question.CASUALTY, options, hex=unit.hex))
    model = next(model for model in among if model.id == id)
    if cause is Cause.SACRIFICE or not (yield from is_saved(game, unit, model)):
        remove_casualties(game, unit, [id], cause)


def is_saved(game: Game, unit: Unit, model: Model, foe: Unit | None = None) -> Procedure[bool]:
    """One card may answer a casualty. If its save rolls dice, any Shield will do."""
    card = yield from offer_card(game, unit.side, Window.CASUALTY, unit, foe, model.id)
    if card is None or not card.does(Do.SAVE):
        return False
    faces = yield from roll(card.save_dice, unit.side, Purpose.RULE, card.name)
    saved = not faces or Face.SHIELD in faces
    game.emit(SaveTried(unit.hex, model, faces, saved))
    return saved


def damage_location(game: Game, unit: Unit, id: str, location: str, cause: Cause) -> None:
    """Damage Effects apply at once, and enough of them remove the model (ruling 28)."""
    model = next(model for model in unit.models if model.id == id)
    hurt = replace(model, damage=(*model.damage, location))
    unit.models = tuple(hurt if other is model else other for other in unit.models)
    game.emit(Damaged(unit.hex, hurt, location, cause))
    if len(hurt.damage) >= game.profile(hurt).falls_at:
        remove_casualties(game, unit, [id], Cause.WRECKED)


def change_points(game: Game, unit: Unit, by: int) -> None:
    """A unit cannot lose tactical points that it does not have."""
    by = max(by, -unit.points)
    if by:
        unit.points += by
        game.emit(PointsChanged(unit.side, unit.hex, by))
