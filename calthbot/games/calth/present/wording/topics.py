"""All that /rules knows: the reference, the legend, and every name that a scenario shows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from calthbot.core.typed import plain
from calthbot.core.words import clip, count, listed, sentence
from ...content import library
from ...content.library import Bundle
from ...content.shelf import Shelf
from ...rules.armoury import GearKind
from ...rules.board import Door, Zone, ZoneKind
from ...rules.position import Model
from ...rules.scenario import Content, Effect, Note, Rule, Scenario, Trigger
from ...rules.terms import Side
from .names import CREST, SIDE, force_name, model_name, notable_gear, title
from .reference import WHEN, Entry, entries

_LONGEST = 3400
_ENDINGS = (Effect.WIN, Effect.DRAW, Effect.SCORE)
_ZONES = {
    ZoneKind.DEPLOYMENT: "Models set up here",
    ZoneKind.OBJECTIVE: "The gold hexes",
    ZoneKind.NODE: "The teal hexes, where models arrive",
}


def label(entry: Entry) -> str:
    return entry.name if entry.kind in entry.name else f"{entry.name} ({entry.kind})"


def kind_of(scenario: Scenario) -> str:
    """Of the entries that are about it alone."""
    return f"Scenario {scenario.number}" if scenario.number else "Tutorial"


@lru_cache(maxsize=16)
def topics(shelf: Shelf, game: Bundle | None = None) -> tuple[Entry, ...]:
    """A `game` keeps the content that it began with, so its own entries replace the shelf's."""
    if game is None:
        return _on(shelf)
    own, kind = _on(Shelf({game.content.scenario.number: game})), kind_of(game.content.scenario)
    known = set(map(label, own))
    others = (e for e in topics(shelf) if label(e) not in known and not is_about(e, kind))
    return (*sorted(own, key=lambda entry: not is_about(entry, kind)), *others)


def is_about(entry: Entry, kind: str) -> bool:
    return entry.kind == kind or entry.name.startswith(f"{kind}:")


def _on(shelf: Shelf) -> tuple[Entry, ...]:
    contents = [bundle.content for bundle in shelf.scenarios.values()]
    found = [
        replace(entry, kind="Tutorial") if entry.kind == "Scenario 0" else entry
        for entry in entries(shelf)
    ]
    found += [*_decks(shelf.content), *_marks(), *_parts(shelf.content)]
    for content in contents:
        found += [*_places(content), *_other_names(content)]
    merged: dict[str, Entry] = {}
    for entry in found:
        first = merged.setdefault(label(entry), entry)
        merged[label(entry)] = replace(first, also=tuple(dict.fromkeys(first.also + entry.also)))
    order = {kind_of(content.scenario): k for k, content in enumerate(contents, 1)}
    return tuple(sorted(merged.values(), key=lambda entry: order.get(entry.kind, 0)))


def _marks() -> Iterator[Entry]:
    rules = {topic.name: f"\n**{topic.name}.** {topic.text}" for topic in library.glossary().topics}
    for mark in library.legend().marks:
        yield Entry("Mark", mark.name, mark.text + (mark.rule and rules[mark.rule]), mark.also)


def _decks(content: Content) -> Iterator[Entry]:
    for side in Side:
        cards = [card for card in content.cards.values() if card.side is side]
        lines = [f"{CREST[side]} {count(len(cards), 'card')}, of which a scenario deals some."]
        lines += [
            f"- *{when}:* {listed(names)}"
            for timing, when in WHEN.items()
            if (names := [card.name for card in cards if card.when is timing])
        ]
        also = (SIDE[side], f"{SIDE[side]} cards", f"{SIDE[side]} hand")
        yield Entry("Cards", f"{SIDE[side]} deck", clip("\n".join(lines), _LONGEST), also)


def _parts(content: Content) -> Iterator[Entry]:
    """More words for entries of the reference, as are those of `_other_names`."""
    for squad in content.squads.values():
        for slot in squad.slots:
            for kit in slot.options:
                model = Model("", Side.ULTRAMARINES, "", squad.models[slot.model - 1], kit)
                if gear := notable_gear(content, model):
                    kind = "Wargear" if gear.kind is GearKind.WARGEAR else "Weapon"
                    yield Entry(kind, sentence(gear.name), "", (model_name(content, model),))
        if squad.models[1:]:
            yield Entry("Squad", squad.name, "", (*squad.presets, *(s.name for s in squad.slots)))
    for profile in content.profiles.values():
        own = [squad for squad in content.squads.values() if squad.models == (profile.id,)]
        words = [name for s in own for name in (s.name, *s.presets, *(t.name for t in s.slots))]
        yield Entry("Model", profile.name, "", (*words, *(at.short for at in profile.locations)))


def _other_names(content: Content) -> Iterator[Entry]:
    """A rule's name and a side's aim lead to the note that tells of them."""
    scenario, kind = content.scenario, kind_of(content.scenario)
    victory = next((note for note in scenario.notes if note.name == "Victory"), None)
    words: list[tuple[Note | None, str]] = [(victory, aim.text) for aim in scenario.aims.values()]
    words += [(None, scenario.name)]
    words += [(None, force.name) for force in scenario.forces if force.name]
    for rule in scenario.rules:
        note = _note_on(scenario, rule) or (victory if rule.do in _ENDINGS else None)
        words += [(note, rule.name)]
        words += [(note, "safe")] if rule.do is Effect.HAZARD else []
        words += [(note, "special action")] if rule.when is Trigger.SPECIAL else []
    for note, word in words:
        if note:
            yield Entry(kind, note.name, "", (word,))
        else:
            yield Entry("Scenario", title(scenario), "", (word,))


def _note_on(scenario: Scenario, rule: Rule) -> Note | None:
    """The one of the same name, or else the one that shares most words with it."""
    named = next((note for note in scenario.notes if plain(note.name) == plain(rule.name)), None)
    if named or rule.do in _ENDINGS:
        return named
    words = {word[:6] for word in plain(rule.name).split() if len(word) > 3}

    def shared(note: Note) -> int:
        return sum((word in plain(note.name)) + (word in plain(note.text)) for word in words)

    return max(filter(shared, scenario.notes), key=shared, default=None)


def _places(content: Content) -> Iterator[Entry]:
    board, scenario, kind = content.board, content.scenario, kind_of(content.scenario)
    for id, zone in board.zones.items():
        text = _with_notes(scenario, _zone_text(content, id, zone), [zone.name, zone.label])
        yield Entry(kind, zone.name, text, (zone.label,) if zone.label else ())
    for door in board.doors.values():
        name = f"{door.name} door"
        text = _with_notes(scenario, _door_text(scenario, door), [name, *_openers(scenario, door)])
        yield Entry(kind, name, text, (door.name,))
    if vaults := [f"{d.name}: {listed(d.behind)}" for d in board.doors.values() if d.behind]:
        text = (
            f"The green hexes with a wheel, behind a door. {'. '.join(vaults)}. A model there is "
            "**inside** while the door is open, and **safe** once it has sealed."
        )
        text = _with_notes(scenario, text, ["Victory"] if scenario.is_scored else [])
        yield Entry(kind, "Vault", text, ("safe", "inside", "shelter", "behind a door"))


def _zone_text(content: Content, id: str, zone: Zone) -> str:
    here = {force for stage in content.scenario.setup if stage.zone == id for force in stage.forces}
    forces = [
        f"{CREST[force.side]} {force_name(content, force)}"
        for force in content.scenario.forces
        if force.id in here and zone.kind is ZoneKind.DEPLOYMENT
    ]
    return f"{_ZONES[zone.kind]}: {listed(zone.hexes)}. {listed(forces)}".strip()


def _door_text(scenario: Scenario, door: Door) -> str:
    due = scenario.sealing_round(door.name)
    facts = [f"On the edge {door.edge}, and {'sealed' if door.sealed else 'open'} at the start."]
    facts += [f"It seals after round {due}."] if due else []
    facts += [f"Behind it: {listed(door.behind)}."] if door.behind else []
    return " ".join(facts)


def _openers(scenario: Scenario, door: Door) -> list[str]:
    """The notes on the rules that open it."""
    rules = [r for r in scenario.rules if r.door == door.name and r.do is not Effect.SEAL]
    return [note.name for rule in rules if (note := _note_on(scenario, rule))]


def _with_notes(scenario: Scenario, text: str, names: Iterable[str]) -> str:
    """With the scenario's notes that have any of these names in them."""
    wanted = [plain(name) for name in names if plain(name)]
    notes = [
        f"- **{note.name}.** {note.text}"
        for note in scenario.notes
        if (words := plain(f"{note.name} {note.text}")) and any(name in words for name in wanted)
    ]
    return clip("\n".join([text, *notes]), _LONGEST)
