"""Forces: the models each side brings, and how they are armed."""

from collections.abc import Mapping

from .armoury import Kit, Slot
from .position import Model
from .scenario import Content, Force


def numbers(content: Content, force: Force) -> range:
    """Which of the squad's models, from 1, a depleted squad still has."""
    first = 1 if force.leader else 2
    size = force.size or len(content.squads[force.squad].models) - first + 1
    return range(first, first + size)


def slots(content: Content, force: Force) -> list[Slot]:
    present = numbers(content, force)
    return [slot for slot in content.squads[force.squad].slots if slot.model in present]


def preset(content: Content, force: Force, name: str) -> dict[str, Kit]:
    chosen = content.squads[force.squad].presets.get(name, {})
    return {slot.id: chosen.get(slot.id, slot.options[0]) for slot in slots(content, force)}


def muster(content: Content, force: Force, loadout: Mapping[str, Kit]) -> list[Model]:
    squad = content.squads[force.squad]
    models = []
    for number in numbers(content, force):
        profile = content.profiles[squad.models[number - 1]]
        own = [loadout[slot.id] for slot in squad.slots if slot.model == number]
        gear = tuple(id for kit in own for id in kit) if own else profile.gear
        models.append(Model(f"{force.id}{number}", force.side, force.id, profile.id, gear))
    return models
