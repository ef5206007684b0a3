"""Laying a pack's tables over those that came before it."""

from copy import deepcopy
from typing import Any

from calthbot.core.problems import Problems, look_alike
from calthbot.core.source import Source
from calthbot.core.words import slug
from ..rules.terms import Side
from .tidy import Tables
from .vocabulary import SHARED

_BY_ID = ("locations", "slots")
EFFECT = ("boost", "then", "choose", "needs")
_A_WHOLE_SCENARIO = {"name", "forces", "setup", "rules"}


def merge_shared(before: Tables, pack: Tables, problems: Problems) -> Tables:
    after = deepcopy(before)
    emptied = pack.get("pack", {}).get("replace_decks", ())
    after["cards"] = {
        id: card for id, card in after["cards"].items() if card["side"] not in emptied
    }
    for kind in SHARED:
        for typed, entry in pack.get(kind, {}).items():
            id = find(typed, before[kind]) or typed
            if entry.get("remove") and id not in before[kind]:
                problems.unknown(f"{kind}.{typed}", typed, "there to remove", before[kind])
            elif entry.get("remove"):
                after[kind].pop(id, None)
            elif not _is_slip(id, entry, before[kind], f"{kind}.{id}", problems):
                old = after[kind].get(id)
                old = _without_effect(old, entry) if old and kind == "cards" else old
                merged = _entry(old, entry, f"{kind}.{id}", problems)
                after[kind][id] = _credited(
                    _completed(kind, id, merged), entry, before[kind].get(id)
                )
    return after


def merge_scenario(before: Tables | None, given: Tables, where: str, problems: Problems) -> Tables:
    """A scenario that is written out whole keeps only the map, and only if it brings none."""
    own = {key: value for key, value in given.items() if key != "map"}
    old = {key: value for key, value in (before or {}).items() if key != "map"}
    merged = _entry(None if own.keys() >= _A_WHOLE_SCENARIO else old, own, where, problems)
    merged = {"briefing": "", "advice": "", "initiative": Side.ULTRAMARINES.value} | merged
    for side in Side:
        merged.setdefault("deal", {}).setdefault(side.value, {"random": 1}).setdefault("deck", 5)
        merged.setdefault("aims", {}).setdefault(side.value, {}).setdefault(
            "text", "See the briefing"
        )
    merged = _credited(merged, own, old) if own.keys() - {"number"} or not old else merged
    old_map, new_map = (before or {}).get("map"), given.get("map")
    if new_map is None:
        return merged | ({"map": old_map} if old_map else {})
    fresh = "grid" in new_map or "boards" in new_map
    return merged | {
        "map": _credited(
            _entry(None if fresh else old_map, new_map, where, problems), new_map, old_map
        )
    }


def find(typed: str, entries: Tables) -> str | None:
    """The id of the entry that has this id or this name."""
    if typed in entries:
        return typed
    wanted = slug(typed)
    names = ((id, slug(str(entry.get("name", id)))) for id, entry in entries.items())
    return next((id for id, name in names if wanted and wanted in (name, slug(id))), None)


def _entry(old: Tables | None, new: Tables, where: str, problems: Problems) -> Tables:
    merged = deepcopy(old) if old and not new.get("replace") else {}
    for key, value in new.items():
        if key in _BY_ID and isinstance(value, list):
            merged[key] = _by_id(merged.get(key, []), value, f"{where}.{key}", problems)
        elif key == "presets":
            presets = merged.setdefault(key, {})
            for name, kits in value.items():
                presets.setdefault(find(name, presets) or name, {}).update(deepcopy(kits))
        elif isinstance(value, dict):
            merged[key] = _entry(merged.get(key), value, f"{where}.{key}", problems)
        elif key not in ("replace", "remove"):
            merged[key] = deepcopy(value)
    return merged


def _by_id(old: list[Tables], new: list[Tables], where: str, problems: Problems) -> list[Tables]:
    entries = {entry["id"]: entry for entry in old}
    for number, entry in enumerate(new, 1):
        typed = entry.get("id") or slug(entry.get("name", ""))[:24]
        id = find(typed, entries) or typed
        if not id:
            problems.add(f"{where}.{number}", "give it an `id` or a `name`.")
        elif entry.get("remove") and id not in entries:
            problems.unknown(f"{where}.{number}", typed, "there to remove", entries)
        elif entry.get("remove"):
            del entries[id]
        elif not _is_slip(id, entry, entries, f"{where}.{number}", problems):
            merged = (
                {"name": _named(id)} | _entry(entries.get(id), entry, where, problems) | {"id": id}
            )
            if where.endswith("locations"):
                merged = _credited(
                    {"short": merged["name"].split()[0][:10]} | merged, entry, entries.get(id)
                )
            entries[id] = merged
    return list(entries.values())


def _is_slip(id: str, entry: Tables, known: Tables, where: str, problems: Problems) -> bool:
    """A mistyped id would quietly add an entry, and leave the one that was meant as it was."""
    if id in known or "name" in entry or not (meant := look_alike(id, known)):
        return False
    problems.add(where, f"did you mean {meant!r}? If this is a new one, give it a `name`.")
    return True


def _without_effect(card: Tables, given: Tables) -> Tables:
    """New words with no effect make a plain card: our stand-in's effect would not be theirs."""
    is_reworded = given.get("text", card["text"]) != card["text"]
    if card["source"] != Source.HOUSE or not is_reworded or given.keys() & EFFECT:
        return card
    return {key: value for key, value in card.items() if key not in (*EFFECT, "when")}


def _completed(kind: str, id: str, entry: Tables) -> Tables:
    """With the keys that a new entry may leave out."""
    usual: dict[str, Tables] = {
        "gear": {
            "kind": "ranged"
            if entry.get("shoot") or entry.get("modes")
            else "melee"
            if entry.get("assault")
            else "wargear"
        },
        "profiles": {"bulk": 1, "gear": [], "glyph": "helmet"},
        "cards": {"when": "any"} | ({"text": ""} if entry.keys() & EFFECT else {}),
        "markers": {"glyph": "banner", "within": 0, "text": ""},
    }
    defaults = {"name": _named(id)} | usual.get(kind, {})
    return entry | {key: value for key, value in defaults.items() if key not in entry}


def _credited(merged: Tables, given: Tables, old: Tables | None) -> Tables:
    """What a pack mentions is its own, unless it repeats an entry unchanged, or newly says
    `rulebook`."""

    def values(entry: Tables | None) -> dict[str, Any]:
        # Each location has a source of its own.
        return {k: v for k, v in (entry or {}).items() if k not in ("source", "locations")}

    source = given.get("source", Source.PACK.value)
    if old and source in (Source.HOUSE, old.get("source")) and values(merged) != values(old):
        source = Source.PACK.value
    return merged | {"source": source}


def _named(id: str) -> str:
    return id.replace("-", " ").title()
