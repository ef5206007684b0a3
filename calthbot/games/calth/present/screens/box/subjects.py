"""What `/pack edit` can be about, and the order in which it leads through them."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from calthbot.core.form import FORM
from calthbot.core.refusals import Refused
from calthbot.core.source import Source
from calthbot.core.words import sentence
from ....content.shelf import Shelf
from ....content.tidy import Tables
from ....rules.deck import Window
from ....rules.terms import Side
from ...wording.names import SIDE

ROUTE, NEW = "pack", "+"
"""The first word of every route here, and the id of an entry that is not there yet."""
TIMED = "@"
"""Joins a card's id to a timing that it cannot be stored with until it has an effect."""
GROUPS = {
    "profiles": "Models",
    "locations": "Damage locations",
    "squads": "Squad options",
    "gear": "Weapons",
    **{side.value: f"{name} cards" for side, name in SIDE.items()},
    "markers": "Markers",
    "maps": "Maps",
}


@dataclass(frozen=True, slots=True)
class Subject:
    group: str
    id: str
    """A damage location's is its model's and its own, as "gharax.core"."""
    entry: Tables

    @property
    def table(self) -> str:
        """Where a pack has it."""
        return "cards" if self.group in set(Side) else self.group

    @property
    def key(self) -> str:
        """Its id there."""
        return self.id.partition(TIMED)[0]

    @property
    def name(self) -> str:
        return sentence(self.entry.get("name", ""))

    @property
    def is_ours(self) -> bool:
        return self.entry.get("source") == Source.HOUSE

    @property
    def stamp(self) -> str:
        """Goes in a button that must not act on anything but what was shown."""
        return f"{zlib.crc32(repr(self.entry).encode()):x}"

    def route(self, verb: str = "show", *more: str) -> str:
        return " ".join([ROUTE, verb, self.group, self.id, *more])

    def form_route(self, editor: str) -> str:
        return f"{FORM} {ROUTE} {self.group} {self.id} {editor}"


def in_group(shelf: Shelf, group: str) -> list[Subject]:
    shared = shelf.shared
    if group == "maps":
        found = {
            str(n): one["map"] | {"name": f"Scenario {n}"}
            for n, one in sorted(shelf.written.items())
        }
    elif group == "locations":
        found = {
            f"{id}.{at['id']}": at
            for id, one in shared["profiles"].items()
            for at in one.get("locations", ())
        }
    elif group == "squads":
        found = {id: squad for id, squad in shared["squads"].items() if squad.get("slots")}
    elif group in set(Side):
        found = {id: card for id, card in shared["cards"].items() if card["side"] == group}
    else:
        found = shared.get(group, {})
    return [Subject(group, id, entry) for id, entry in found.items()]


def find(shelf: Shelf, group: str, id: str) -> Subject:
    if id == NEW:
        return Subject(group, id, {"side": group} if group in set(Side) else {})
    if group == "squads" and id in shelf.shared[group]:
        return Subject(group, id, shelf.shared[group][id])
    # A card may have changed decks.
    for subject in _in_order(shelf, *(Side if group in set(Side) else [group])):
        if subject.id == id:
            return subject
        if id.startswith(subject.id + TIMED):
            if subject.entry["when"] != Window.ANY:
                return subject
            return Subject(subject.group, id, subject.entry | {"when": id.partition(TIMED)[2]})
    raise Refused("That is no longer there.")


def next_ours(shelf: Shelf, after: Subject | None = None) -> Subject | None:
    """The next value that is still our stand-in, going round."""
    every = list(_in_order(shelf, *GROUPS))
    places = [(one.group, one.id) for one in every]
    if after and (after.group, after.key) in places:
        at = places.index((after.group, after.key))
        every = every[at + 1 :] + every[:at]
    return next((one for one in every if one.is_ours), None)


def _in_order(shelf: Shelf, *groups: str) -> Iterator[Subject]:
    return (subject for group in groups for subject in in_group(shelf, str(group)))
