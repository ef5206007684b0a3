"""Who carries what, going by the squads: the sense behind reading a typed list of models."""

from collections import Counter
from functools import lru_cache

from calthbot.core.words import count
from ...rules.armoury import GearKind, Kit, Profile, Slot
from ...rules.scenario import Content

_RANK_AND_FILE = "veteran"
_KINDS = {
    GearKind.RANGED: ("gun", "guns"),
    GearKind.MELEE: ("melee weapon", "melee weapons"),
    GearKind.WARGEAR: ("piece of wargear", "pieces of wargear"),
}


def bearer(content: Content, gear: Kit) -> Profile:
    """Gear alone is a Veteran's, unless only a heavier trooper carries it."""
    offered = {
        id for slot in content.squads["tactical"].slots for kit in slot.options for id in kit
    }
    for profile in content.profiles.values():
        fits = any(set(gear) <= set(kit) for kit in _kits(content, profile))
        if fits and not profile.character and not set(gear) <= offered:
            return profile
    return content.profiles[_RANK_AND_FILE]


def armed(content: Content, profile: Profile, gear: Kit) -> Kit:
    """A squad's own kit if one has this gear, or else the usual gear with these swapped in."""
    if not gear:
        return profile.gear
    if kit := next((kit for kit in _kits(content, profile) if set(gear) <= set(kit)), None):
        return kit
    kinds = {content.gear[id].kind for id in gear}
    return (*(id for id in profile.gear if content.gear[id].kind not in kinds), *gear)


def is_usual(content: Content, profile: Profile, gear: Kit) -> bool:
    """Some squad has such a model."""
    return set(gear) <= set(profile.gear) or any(
        _offers(slots, gear) for _, slots in _choosers(content).get(profile.id, ())
    )


def are_too_many(content: Content, profile: Profile, gear: Kit, number: int) -> bool:
    """A squad has such a model, but never `number` of them."""
    choosers = _choosers(content).get(profile.id, ())
    squads = Counter(squad for squad, slots in choosers if _offers(slots, gear))
    return not set(gear) <= set(profile.gear) and 0 < max(squads.values(), default=0) < number


def overload(content: Content, profile: Profile, gear: Kit) -> str:
    """Why one model cannot carry all this, if it cannot. Completes "gives one model ..."."""
    if twice := [id for id, times in Counter(gear).items() if times > 1]:
        return f"the {content.gear[twice[0]].name} more than once"
    for kind, noun in _KINDS.items():
        given, *usual = (
            tuple(id for id in kit if content.gear[id].kind is kind)
            for kit in (gear, profile.gear, *_kits(content, profile))
        )
        if len(given) > (most := max(1, *map(len, usual))):
            return f"{count(len(given), *noun)}, and it can carry {most}"
    return ""


def _offers(slots: list[Slot], gear: Kit) -> bool:
    chosen = (max((set(kit) & set(gear) for kit in slot.options), key=len) for slot in slots)
    return set(gear) <= set().union(*chosen)


def _kits(content: Content, profile: Profile) -> list[Kit]:
    """The whole sets of gear that the squads offer a model of this profile."""
    choosers = _choosers(content).get(profile.id, ())
    return [kit for _, slots in choosers if not slots[1:] for kit in slots[0].options]


@lru_cache(maxsize=8)
def _choosers(content: Content) -> dict[str, list[tuple[str, list[Slot]]]]:
    """By profile, each model that has a choice of gear: its squad, and its slots."""
    found: dict[str, list[tuple[str, list[Slot]]]] = {}
    for squad in content.squads.values():
        for number in dict.fromkeys(slot.model for slot in squad.slots):
            slots = [slot for slot in squad.slots if slot.model == number]
            found.setdefault(squad.models[number - 1], []).append((squad.id, slots))
    return found
