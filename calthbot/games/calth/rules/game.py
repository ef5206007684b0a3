"""A position with its content: the questions that every rule asks of the board."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace

from . import board as boards
from .armoury import Gear, Location, Profile
from .board import Terrain
from .deck import Card
from .events import Event
from .hexes import Hex, place
from .hitches import Miss
from .position import HIDDEN, Model, Position, Unit
from .scenario import Content
from .sight import Sight, sight
from .strike import damaged
from .terms import HEX_CAPACITY, Side


@dataclass(frozen=True, slots=True)
class Aftermath:
    """A played card whose deeds are still to come. Models stand for units, which may move."""

    card: Card
    unit: tuple[Model, ...]
    foe: tuple[Model, ...]


class Game:
    __slots__ = (
        "aftermath",
        "board",
        "content",
        "events",
        "missed",
        "position",
        "scenario",
        "wary",
    )

    def __init__(self, content: Content, position: Position) -> None:
        self.content = content
        self.scenario = content.scenario
        self.board = content.board
        self.position = position
        self.events: list[Event] = []
        self.aftermath: list[Aftermath] = []
        self.missed: list[tuple[int, Miss]] = []
        """Each with how many events came before it. These are secrets, so they are not events."""
        self.wary = False
        """Each chance for a reaction is put as a question, whether or not the card is held."""

    def emit(self, event: Event) -> None:
        self.events.append(event)

    # Models

    def profile(self, model: Model) -> Profile:
        return self.content.profiles[model.profile]

    def damage(self, model: Model) -> list[Location]:
        return damaged(self.profile(model), model.damage) if model.damage else []

    def gear(self, model: Model) -> list[Gear]:
        """What the model carries, less what damage has destroyed."""
        lost = {id for location in self.damage(model) for id in location.destroys}
        return [self.content.gear[id] for id in model.gear if id not in lost]

    def bulk(self, models: Iterable[Model]) -> int:
        return sum(self.profile(model).bulk for model in models)

    def reserve(self, id: str) -> Model | None:
        return next((model for model in self.position.reserves if model.id == id), None)

    def standing(self, profile: str) -> bool:
        return any(has(unit, profile) for unit in self.position.units.values())

    # Units

    def units(self, side: Side | None = None) -> list[Unit]:
        """In board order, so that nothing depends on the order in which they arrived."""
        units = self.position.units
        return [units[h] for h in sorted(units, key=place) if side in (None, units[h].side)]

    def unit_of(self, model: str) -> Unit | None:
        units = self.position.units.values()
        return next((unit for unit in units if any(m.id == model for m in unit.models)), None)

    def survivors_of(self, models: Iterable[Model]) -> Unit | None:
        """The unit that the first of these models still standing is now in."""
        return next(filter(None, (self.unit_of(model.id) for model in models)), None)

    def room(self, hex: Hex) -> int:
        unit = self.position.units.get(hex)
        return HEX_CAPACITY - (self.bulk(unit.models) if unit else 0)

    def is_inactive(self, unit: Unit) -> bool:
        return any(model.id in self.position.inactive for model in unit.models)

    def is_relentless(self, models: Iterable[Model]) -> bool:
        return all(self.profile(model).relentless for model in models)

    def enemies_beside(self, hex: Hex, side: Side) -> list[Unit]:
        units = self.position.units
        return [units[h] for h in self.adjacent(hex) if h in units and units[h].side is not side]

    def is_pinned(self, unit: Unit) -> bool:
        return bool(self.enemies_beside(unit.hex, unit.side)) and not self.is_relentless(
            unit.models
        )

    # Hexes

    def adjacent(self, hex: Hex) -> tuple[Hex, ...]:
        return boards.adjacent(self.board, self.position.closed, hex)

    def is_beside(self, hex: Hex, terrain: Terrain) -> bool:
        return any(self.board.terrain[other] is terrain for other in self.adjacent(hex))

    def range(self, origin: Hex, target: Hex) -> int | None:
        return boards.ranges(self.board, self.position.closed, origin).get(target)

    def within(self, origin: Hex, target: Hex, limit: int | None) -> bool:
        if limit is None:
            return True
        distance = self.range(origin, target)
        return distance is not None and distance <= limit

    def sight(self, origin: Hex, target: Hex) -> Sight:
        if not self.within(origin, target, self.scenario.sight_limit):
            return Sight.NONE
        return sight(self.board, self.position.closed, self.position.units, origin, target)

    # Cards

    def unseen(self, side: Side) -> list[str]:
        """The cards that a draw can give."""
        cards = self.position.cards[side]
        return sorted(
            card.id
            for card in self.content.cards.values()
            if card.side is side and card.id not in cards.hand and card.id not in cards.gone
        )

    def hand(self, side: Side) -> list[Card]:
        """With real cards, any card not yet played might be in a hand that is not empty."""
        held = self.position.cards[side].hand
        ids = self.unseen(side) if held and self.position.real_cards else held
        return [self.content.cards[id] for id in ids if id != HIDDEN]

    def view_for(self, viewer: Side | None) -> "View":
        """What one side knows, or with None what anybody may know."""
        position = self.position.copy()
        for side, cards in position.cards.items():
            if side is not viewer:
                position.cards[side] = replace(cards, hand=(HIDDEN,) * len(cards.hand))
        return View(self.content, position, viewer)


class View(Game):
    """A game without the secrets that `viewer` may not know. All display starts from one."""

    __slots__ = ("viewer",)

    def __init__(self, content: Content, position: Position, viewer: Side | None) -> None:
        super().__init__(content, position)
        self.viewer = viewer


def imagine(view: View, rng: random.Random) -> Position:
    """A playable position that fits the view, with the hidden hands invented."""
    position = view.position.copy()
    for side, cards in position.cards.items():
        if HIDDEN in cards.hand:
            known = [id for id in view.scenario.deal[side].named if id not in cards.gone]
            known = known[: len(cards.hand)]
            rest = [id for id in view.unseen(side) if id not in known]
            hand = known + rng.sample(rest, len(cards.hand) - len(known))
            position.cards[side] = replace(cards, hand=tuple(hand))
    return position


def has(unit: Unit, profile: str) -> bool:
    return any(model.profile == profile for model in unit.models)


def distinct(models: Iterable[Model]) -> list[Model]:
    """One of each kind: choosing between identical models is no choice."""
    kinds: dict[object, Model] = {}
    for model in models:
        kinds.setdefault((model.profile, model.gear, model.damage), model)
    return list(kinds.values())
