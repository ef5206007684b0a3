"""Units as people describe them: "2 boltgun, sergeant with power fist"."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from calthbot.content import library
from calthbot.present.names import kit_name, quoted
from calthbot.present.refusals import Refused
from calthbot.present.typed import nearness, plain
from calthbot.rules.armoury import GearKind, Kit, Profile
from calthbot.rules.position import Model
from calthbot.rules.scenario import Content
from calthbot.rules.terms import Side

MOST_MODELS = 6
"""Two full units, for Concentrated Fire."""

_RANK_AND_FILE = "veteran"
_NICKNAMES = {
    "veteran": ("marine", "vet", "legionary"),
    "sergeant": ("sgt", "sarge"),
    "terminator": ("termie", "cataphractii"),
    "aethon": ("aethon", "captain"),
    "sedd": ("sedd", "kurtha", "chaplain"),
    "gharax": ("gharax", "dreadnought", "contemptor", "bull"),
    "boltgun": ("bolter",),
    "meltagun": ("melta",),
    "plasma-gun": ("plasma",),
    "missile-launcher": ("missile",),
    "paired-claws": ("claws", "lightning claws", "paired lightning claws"),
    "grenade-harness": ("harness",),
    "vexilla": ("legion vexilla", "banner"),
}
_FILLERS = ("with", "and", "a", "an", "w", "x")
_MISSPELT = 80


def house_content() -> Content:
    """The built-in weapons and models."""
    return next(iter(library.scenarios().values())).content


def read_unit(content: Content, text: str) -> tuple[Model, ...]:
    models: list[Model] = []
    for part in filter(plain, re.split(r"[,;]|(?:\band\b|[+&])(?=\s*\d)", text)):
        counted = re.match(r"\s*(\d+)\s*[x×]?", part, re.IGNORECASE)
        number = int(counted[1]) if counted else 1
        if not 1 <= number <= MOST_MODELS - len(models):
            raise Refused(f"Describe from 1 to {MOST_MODELS} models a side.")
        models += [_model(content, part[counted.end() :] if counted else part)] * number
    if not models:
        raise Refused("Describe a unit, such as `2 boltgun, missile launcher` or `terminator`.")
    if len(models) > 1 and any(content.profiles[model.profile].locations for model in models):
        raise Refused("Sor Gharax fills a hex, so describe him on his own.")
    return tuple(models)


def describe(content: Content, models: Sequence[Model]) -> str:
    """Says all that `read_unit` understood, in a form that it reads back."""
    kinds = Counter((model.profile, model.gear) for model in models)
    names = []
    for (id, gear), number in kinds.items():
        profile = content.profiles[id]
        name = f"{number} {profile.name}s" if number > 1 else profile.name
        unusual = tuple(item for item in gear if item not in profile.gear)
        told = unusual if set(_armed(content, profile, unusual)) == set(gear) else gear
        names.append(f"{name} with {kit_name(content, told)}" if told else name)
    return ", ".join(names)


def vocabulary(content: Content) -> list[str]:
    return [thing.name for things in (content.profiles, content.gear) for thing in things.values()]


@lru_cache(maxsize=8)
def _names(content: Content) -> dict[str, str]:
    names = {plain(p.name): id for id, p in content.profiles.items()}
    names |= {plain(gear.name): id for id, gear in content.gear.items()}
    for id, words in _NICKNAMES.items():
        names |= dict.fromkeys(words, id)
    return {f"{name}s": id for name, id in names.items()} | names


def _model(content: Content, text: str) -> Model:
    words, named = [word for word in plain(text).split() if word not in _FILLERS], []
    if not words:
        raise Refused("A number needs a model or a weapon after it, such as `2 boltgun`.")
    while words:
        id, length = _first_name(content, words)
        named.append(id)
        words = words[length:]
    profiles = list(dict.fromkeys(id for id in named if id in content.profiles))
    gear = tuple(id for id in named if id in content.gear)
    if profiles[1:]:
        raise Refused(f"{quoted(text)} names two kinds of model. Put a comma between them.")
    profile = content.profiles[profiles[0] if profiles else _bearer(content, gear)]
    kinds = [content.gear[id].kind for id in gear]
    if not profile.locations and any(
        kinds.count(kind) > 1 for kind in (GearKind.RANGED, GearKind.MELEE)
    ):
        raise Refused(
            f"{quoted(text)} gives one model two such weapons. Put a comma between models."
        )
    return Model("", Side.ULTRAMARINES, "", profile.id, _armed(content, profile, gear))


def _first_name(content: Content, words: list[str]) -> tuple[str, int]:
    """The longest name that the words begin with, exactly or else nearly."""
    names = _names(content)
    phrases = {" ".join(words[:n]): n for n in range(min(3, len(words)), 0, -1)}
    squeezed = {name.replace(" ", ""): id for name, id in names.items()}
    for phrase, length in phrases.items():
        if id := squeezed.get(phrase.replace(" ", "")):
            return id, length
    near = [
        (nearness(p, name, whole=True), n, id)
        for p, n in phrases.items()
        for name, id in names.items()
    ]
    score, length, id = max(near)
    if score < _MISSPELT:
        raise Refused(
            f"{quoted(words[0])} is not a model or a weapon. Pick from the list as you type."
        )
    return id, length


def _kits(content: Content, profile: str) -> list[Kit]:
    """The whole sets of gear that the squads offer a model of this profile."""
    return [
        kit
        for squad in content.squads.values()
        for slot in squad.slots
        if squad.models[slot.model - 1] == profile
        and sum(other.model == slot.model for other in squad.slots) == 1
        for kit in slot.options
    ]


def _bearer(content: Content, gear: Kit) -> str:
    """Gear alone is a Veteran's, unless only a heavier trooper carries it."""
    offered = {
        id for slot in content.squads["tactical"].slots for kit in slot.options for id in kit
    }
    for profile in content.profiles.values():
        fits = any(set(gear) <= set(kit) for kit in _kits(content, profile.id))
        if fits and not profile.character and not set(gear) <= offered:
            return profile.id
    return _RANK_AND_FILE


def _armed(content: Content, profile: Profile, gear: Kit) -> Kit:
    """A squad's own kit if one has this gear, or else the usual gear with these swapped in."""
    if not gear:
        return profile.gear
    if kit := next((kit for kit in _kits(content, profile.id) if set(gear) <= set(kit)), None):
        return kit
    kinds = {content.gear[id].kind for id in gear}
    return (*(id for id in profile.gear if content.gear[id].kind not in kinds), *gear)
