"""Packs in words and pictures: what one changes, what is still ours, and files to start from."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from calthbot.core.pictures import png
from calthbot.core.screen import Attachment, Screen
from calthbot.core.words import clip, count, listed, slug
from ...content import writing
from ...content.faces import board_of
from ...content.merging import EFFECT
from ...content.shelf import Pack, Shelf
from ...content.vocabulary import SHARED
from ...rules.game import View
from ...rules.scenario import Content
from ...rules.setup import new_position
from ...rules.terms import Side
from ..wording.names import SIDE, title
from .box.subjects import GROUPS, in_group
from .scene import board_scene, map_scene, sheet_scene

MOST_MAPS = 9
SHEET = "sheet"
NO_CHANGE = "Changes nothing"
_ROOM, _FEW = 3400, 4
_NOUNS = {
    "gear": "gear",
    "profiles": "model",
    "squads": "squad",
    "cards": "card",
    "markers": "marker",
}


def changes(before: Shelf, after: Shelf) -> list[str]:
    lines = []
    for number, written in after.written.items():
        name = title(after.scenarios[number].content.scenario)
        if (old := before.written.get(number)) is None:
            lines.append(f"Adds {name}")
        elif keys := [key for key, _, _ in _differences(old, written)]:
            lines.append(f"Changes {name}: {listed(dict.fromkeys(k.split('.')[0] for k in keys))}")
    for kind, noun in _NOUNS.items():
        old, new = before.shared[kind], after.shared[kind]
        for verb, names in (
            ("Adds", [new[id]["name"] for id in new if id not in old]),
            ("Removes", [old[id]["name"] for id in old if id not in new]),
        ):
            if names:
                what = noun if kind == "gear" else count(len(names), noun)
                lines.append(f"{verb} {what}: {clip(', '.join(names), 400)}")
        for id in (id for id in new if id in old and new[id] != old[id]):
            told = [_difference(*one) for one in _differences(old[id], new[id])]
            told = _card_changes(old[id], new[id], told) if kind == "cards" else told
            lines.append(
                f"Changes {old[id]['name']}: {clip(', '.join(told), 200)}"
                if told
                else f"Confirms {new[id]['name']}"
            )
    if faces := [id for id, face in after.faces.items() if before.faces.get(id) != face]:
        lines.append(f"Defines {count(len(faces), 'board')}: {', '.join(faces)}")
    return lines or [NO_CHANGE]


def new_maps(before: Shelf, after: Shelf) -> list[int]:
    return [
        n for n, new in after.written.items() if before.written.get(n, {}).get("map") != new["map"]
    ]


def pictures(before: Shelf, after: Shelf) -> tuple[list[Attachment], int]:
    """The new maps and then the new board faces, and how many more there are than fit."""
    maps = {
        f"scenario-{n}.png": partial(opening_board, after.scenarios[n].content)
        for n in new_maps(before, after)
    }
    maps |= {
        f"board-{id}.png": partial(_face_picture, face)
        for id, face in after.faces.items()
        if before.faces.get(id) != face
    }
    drawn = [Attachment(name, draw()) for name, draw in list(maps.items())[:MOST_MAPS]]
    return drawn, len(maps) - len(drawn)


def _face_picture(face: Any) -> bytes:
    return png(map_scene(board_of(face)))


def opening_board(content: Content) -> bytes:
    return png(board_scene(View(content, new_position(content), None), None))


def report_screen(headline: str, lines: Sequence[str], maps: Sequence[Attachment]) -> Screen:
    return _list_screen(headline, lines, "changes.txt", maps)


def problems_screen(name: str, problems: Sequence[str]) -> Screen:
    headline = f"🚫 **{name}** has {count(len(problems), 'mistake')}, so nothing was changed."
    return _list_screen(headline, problems, "mistakes.txt")


def list_text(
    hosts: Sequence[Pack], own: Sequence[Pack], idle: dict[str, str], shelf: Shelf
) -> str:
    if not hosts and not own:
        return (
            "No pack is installed here. `/pack edit` enters your box by form. Or `/pack export` "
            "gives a file to start from, and `/pack add` adds it."
        )
    lines = ["### Packs, in the order that they apply"]
    lines += [f"- **{pack.name}**, from the bot's host" for pack in hosts]
    for pack in own:
        lines.append(
            f"- **{pack.name}**"
            + (f" ⚠️ not in use: {clip(idle[pack.name], 200)}" if pack.name in idle else "")
        )
    names = ", ".join(
        f"{n} {bundle.content.scenario.name}" for n, bundle in shelf.scenarios.items()
    )
    return "\n".join([*lines, f"-# Scenarios: {names}"])


def status_text(shelf: Shelf) -> str:
    lines = ["### Still `house`: our stand-ins, and not from the box"]
    for group, label in GROUPS.items():
        every = in_group(shelf, group)
        ours = [one.name for one in every if one.is_ours]
        which = f" ({clip(', '.join(ours), 200)})" if len(ours) <= _FEW else ""
        lines.append(f"- **{label}:** {len(ours)} of {len(every)}{which if ours else ' ✅'}")
    return "\n".join(lines)


def exports(shelf: Shelf, packs: Sequence[Pack]) -> dict[str, str]:
    """What can be exported: a label, and the word for it."""
    found = {"Profiles and squads": "profiles", "Weapons": "weapons"}
    found |= {f"{SIDE[side]} deck": f"deck {side}" for side in Side}
    found |= {"Blank hex sheet": SHEET, "JSON Schema, for editors": "schema"}
    found |= {f"Pack: {pack.name}": f"pack {pack.name}" for pack in packs}
    return found | {title(b.content.scenario): f"scenario {n}" for n, b in shelf.scenarios.items()}


def export(shelf: Shelf, packs: Sequence[Pack], what: str) -> Attachment:
    kind, _, which = what.partition(" ")
    shared: dict[str, Any] = shelf.shared
    match kind:
        case "sheet":
            return Attachment("hex-sheet.png", png(sheet_scene()))
        case "schema":
            return Attachment("pack.schema.json", schema_text().encode())
        case "pack":
            text = next(pack.text for pack in packs if pack.name == which)
            note = f"# The pack {which}, as it was added.\n"
            return Attachment(
                f"{slug(which) or 'pack'}.toml", (note + text.removeprefix(note)).encode()
            )
        case "scenario":
            written = dict(shelf.written[int(which)])
            tables = {"map": written.pop("map"), "scenario": written}
        case "deck":
            own = {
                k: {id: e for id, e in shared[k].items() if e["side"] == which}
                for k in ("cards", "markers")
            }
            tables = {"pack": {"replace_decks": [which]}, **own}
        case _:
            kinds = ("gear",) if kind == "weapons" else ("profiles", "squads")
            tables = {one: shared[one] for one in SHARED if one in kinds}
    return Attachment(f"{slug(what)}.toml", writing.pack_text(f"Our {what}", tables).encode())


def schema_text() -> str:
    return json.dumps(writing.json_schema(), indent=1, ensure_ascii=False) + "\n"


def _list_screen(
    headline: str, lines: Sequence[str], name: str, maps: Sequence[Attachment] = ()
) -> Screen:
    """What does not fit in the message goes whole in a file."""
    shown = [
        f"- {line}"
        for k, line in enumerate(lines)
        if sum(len(one) + 3 for one in lines[: k + 1]) < _ROOM
    ]
    text, file = "\n".join([headline, *shown]), None
    if len(shown) < len(lines):
        text += f"\n-# The file has all {len(lines)}."
        file = Attachment(name, "\n".join(lines).encode())
    return Screen(text, alt="A map or a board face, with no models on it.", gallery=maps, file=file)


def _differences(old: Any, new: Any, key: str = "") -> Iterator[tuple[str, Any, Any]]:
    if key in ("locations", "slots"):
        old, new = ({entry["id"]: entry for entry in entries or ()} for entries in (old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        for name in (name for name in old | new if name != "source"):
            yield from _differences(old.get(name), new.get(name), f"{key}.{name}".lstrip("."))
    elif old != new:
        yield key, old, new


def _difference(key: str, old: Any, new: Any) -> str:
    name = key.removeprefix("locations.").removeprefix("slots.").replace(".", " ").replace("_", " ")
    if type(new) is int:
        return f"{name} {old or 0} → {new}"
    return f"no {name}" if new is None else f"new {name}"


def _card_changes(old: Any, new: Any, told: list[str]) -> list[str]:
    effects = [{key: card.get(key) for key in EFFECT if card.get(key)} for card in (old, new)]
    if effects[0] and not effects[1]:
        return ["now a plain card, whose player picks its effects"]
    if effects[0] and effects[0] == effects[1] and old["text"] != new["text"]:
        return [*told, "⚠️ but its effect is the same as before"]
    return told
