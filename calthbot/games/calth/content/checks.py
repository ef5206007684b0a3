"""Whether weapons, models, squads and cards make sense, once each is well formed."""

from collections.abc import Iterator, Mapping
from itertools import product

from calthbot.core.problems import suggestion
from calthbot.core.words import count
from ..rules.armoury import Gear, GearKind, Kit, Profile, Squad
from ..rules.deck import Card, Marker
from ..rules.terms import HEX_CAPACITY, Side
from . import card_checks
from .vocabulary import MOST_CARDS_A_SIDE, MOST_DICE_A_MODEL

Found = Iterator[tuple[str, str]]
"""Each mistake's key, and what to do about it."""

_MOST_CARRIED = 5


def shared(
    gear: Mapping[str, Gear],
    profiles: Mapping[str, Profile],
    squads: Mapping[str, Squad],
    cards: Mapping[str, Card],
    markers: Mapping[str, Marker],
) -> Found:
    """Whatever they name and do not have has been reported already, and is passed over."""
    for one in gear.values():
        modes = [gear[id] for id in one.modes or () if id in gear]
        if any(mode.modes or mode.kind is not GearKind.RANGED for mode in modes):
            yield f"gear.{one.id}.modes", "name two plain ranged weapons."
        if one.kind is GearKind.RANGED and not (one.shoot or one.modes):
            yield f"gear.{one.id}.shoot", "a ranged weapon needs its dice, such as `shoot = 2`."
    for profile in profiles.values():
        yield from _profile(profile, f"profiles.{profile.id}")
        yield from _carried(profile, profile.gear, gear, f"profiles.{profile.id}.gear")
    for squad in squads.values():
        yield from _squad(squad, profiles, gear, f"squads.{squad.id}")
    for card in cards.values():
        yield from card_checks.mistakes(card, markers, f"cards.{card.id}")
    for side in Side:
        names = [card.name.casefold() for card in cards.values() if card.side is side]
        if len(names) > MOST_CARDS_A_SIDE:
            yield (
                "cards",
                (
                    f"the {side} have {len(names)} cards, and {MOST_CARDS_A_SIDE} is the most. To "
                    f'replace their deck, put `replace_decks = ["{side}"]` under [pack].'
                ),
            )


def _profile(profile: Profile, where: str) -> Found:
    if not profile.locations:
        if not profile.stamina:
            yield f"{where}.stamina", "this key is missing."
        return
    if not 1 <= profile.falls_at <= len(profile.locations):
        yield f"{where}.falls_at", f"write 1 to {len(profile.locations)}, its number of locations."
    if profile.bulk != HEX_CAPACITY:
        yield f"{where}.bulk", f"a model with locations fills its hex, so write {HEX_CAPACITY}."
    if len(profile.locations) > 8:
        yield f"{where}.locations", "at most 8 fit here. Take some away with `remove = true`."


def _carried(profile: Profile, kit: Kit, gear: Mapping[str, Gear], where: str) -> Found:
    held = [gear[id] for id in kit if id in gear]
    shoot = sum(
        max(gear[id].shoot for id in (one.id, *(one.modes or ())) if id in gear) for one in held
    )
    assault = profile.assault + sum(
        one.assault + HEX_CAPACITY * one.melee_dice_per_target for one in held
    )
    if len(kit) > _MOST_CARRIED:
        yield where, f"a model carries at most {_MOST_CARRIED} things."
    elif (dice := max(shoot, assault)) > MOST_DICE_A_MODEL:
        yield (
            where,
            (
                f"a {profile.name} could roll {dice} dice, and {MOST_DICE_A_MODEL} is the most "
                f"for one model."
            ),
        )


def _squad(
    squad: Squad, profiles: Mapping[str, Profile], gear: Mapping[str, Gear], where: str
) -> Found:
    slots = {slot.id: slot for slot in squad.slots}
    if not squad.models:
        yield f"{where}.models", "name at least one profile."
    if len(slots) > 8 or len(squad.presets) > 10:
        yield (
            where,
            "a squad has at most 8 slots and 10 presets. Start afresh with `replace = true`.",
        )
    for slot in squad.slots:
        if slot.model > len(squad.models):
            yield (
                f"{where}.slots.{slot.id}.model",
                f"the squad has only {count(len(squad.models), 'model')}.",
            )
        if not slot.options or len(set(slot.options)) < len(slot.options):
            yield f"{where}.slots.{slot.id}.options", "give at least one, and none twice."
    for number, id in enumerate(squad.models, 1):
        own = [slot.options for slot in squad.slots if slot.model == number]
        if len(own) > 3:
            yield f"{where}.slots", f"model {number} has more than 3 slots."
        elif own and id in profiles:
            kits = (sum(choice, ()) for choice in product(*own))
            worst = (p for kit in kits for p in _carried(profiles[id], kit, gear, f"{where}.slots"))
            yield from filter(None, [next(worst, None)])
    for name, kits_by_slot in squad.presets.items():
        for id, kit in kits_by_slot.items():
            if id not in slots:
                yield f"{where}.presets.{name}", f"{id!r} is not a slot.{suggestion(id, slots)}"
            elif kit not in slots[id].options:
                yield (
                    f"{where}.presets.{name}.{id}",
                    "this is not among that slot's `options`. Change one or the other.",
                )
