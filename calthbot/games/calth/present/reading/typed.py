"""Reading what people type: forgiving about spelling, and never guessing between two meanings."""

import re
from collections.abc import Sequence

from calthbot.core.refusals import Refused
from calthbot.core.typed import head, one_of, plain
from calthbot.core.words import quoted
from ...content.maps import read_hex
from ...rules.hexes import Edge, Hex, edge
from ...rules.position import Model
from ...rules.scenario import Content
from ..wording.names import model_name, models_name, notable_gear

NICKNAMES = {
    "veteran": ("marine", "vet", "legionary", "tactical", "tac"),
    "sergeant": ("sgt", "sarge"),
    "terminator": ("termie", "cataphractii"),
    "aethon": ("aethon", "captain"),
    "sedd": ("sedd", "kurtha", "chaplain"),
    "gharax": ("gharax", "dreadnought", "dread", "contemptor", "bull"),
    "boltgun": ("bolter",),
    "meltagun": ("melta",),
    "plasma-gun": ("plasma",),
    "missile-launcher": ("missile",),
    "paired-claws": ("claws", "lightning claws", "paired lightning claws"),
    "grenade-harness": ("harness",),
    "vexilla": ("legion vexilla", "banner"),
}
"""By the id of a profile or a piece of gear."""
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def maybe_hex(text: str) -> Hex | None:
    squeezed = plain(head(text)).replace(" ", "")
    backwards = re.fullmatch(r"(\d+)([a-z])", squeezed)
    return read_hex(backwards[2] + backwards[1] if backwards else squeezed)


def hex_from(text: str) -> Hex:
    if hex := maybe_hex(text):
        return hex
    raise Refused(f"{quoted(text)} is not a hex. Type a column and a row, such as `C4`.")


def target_from(text: str) -> Hex | Edge:
    """A hex, or an Obstruction named by the two hexes beside it."""
    one, slash, other = head(text).lower().removeprefix("obstruction").partition("/")
    return edge(hex_from(one), hex_from(other)) if slash else hex_from(text)


def models_from(text: str, content: Content, among: Sequence[Model]) -> list[Model]:
    """Read a list such as "sergeant, 2 veterans". "all" is everyone."""
    if not text.strip(" ,.:;-") or plain(text) == "all":
        return list(among)
    left, chosen, kinds = list(among), [], _kinds(content, among)
    for part in filter(str.strip, re.split(r"[,;+&]|\band\b", text, flags=re.IGNORECASE)):
        amount, name = ("", plain(part)) if plain(part) in map(plain, kinds) else _counted(part)
        kind = one_of(name, kinds, "one of these models")
        own = [other for other in kinds if kinds[other] == kind]
        own += [content.profiles[m.profile].name for m in among if model_name(content, m) == kind]
        if (set(name.split()) - set(plain(" ".join(own)).split())) & set(map(plain, kinds)):
            raise Refused(f"{quoted(part)} names two kinds of model. Put a comma between them.")
        same = [model for model in left if model_name(content, model) == kind]
        if not amount and same[1:] and name.endswith("s") and not kind.endswith("s"):
            raise Refused(f"How many {quoted(name)}? Put a number or `all` first.")
        number = len(same) if amount == "all" else int(amount or 1)
        if not 0 < number <= len(same):
            there = models_name(content, left) or "nobody"
            raise Refused(f"{quoted(part)} is more than there are. That leaves {there}.")
        chosen += same[:number]
        left = [model for model in left if model not in chosen]
    return chosen


def in_full(text: str, content: Content) -> str:
    """With digits for numbers in words, and profiles' names for their nicknames."""
    names = {
        f"{word}{s}": f"{profile.name}{s}"
        for id, profile in content.profiles.items()
        for word in NICKNAMES.get(id, ())
        for s in ("", "s")
        if plain(profile.name) not in plain(text)
    }
    words = plain(head(text)).split()
    return " ".join(str(NUMBERS.get(word) or names.get(word, word)) for word in words)


def _counted(part: str) -> tuple[str, str]:
    """How many, as digits or "all" or nothing, and of what."""
    words = " ".join(str(NUMBERS.get(word, word)) for word in plain(part).split())
    words = re.sub(r"^(an?) ", "1 ", re.sub(r"^both ", "2 ", re.sub(r"\bthe ", "", words)))
    if found := re.fullmatch(r"(\d{1,2}|all\b) ?x? ?(\D.*)", words):
        return found[1], found[2]
    if found := re.fullmatch(r"(.+) x ?(\d{1,2})", words):
        return found[2], found[1]
    return "", words or part


def _kinds(content: Content, models: Sequence[Model]) -> dict[str, str]:
    """A model goes by its name and nicknames, and a plain one by its gun too."""
    kinds = {(name := model_name(content, model)): name for model in models}
    for model in models:
        profile, name = content.profiles[model.profile], model_name(content, model)
        if gear := notable_gear(content, model):
            others = [gear.name, *NICKNAMES.get(gear.id, ())]
        else:
            others = list(NICKNAMES.get(profile.id, ()))
            for id in () if profile.leader else model.gear[:1]:
                others += [content.gear[id].name, *NICKNAMES.get(id, ())]
        kinds |= {other: name for other in others if other not in kinds}
    return kinds | {f"{name}s": kind for name, kind in kinds.items()}
