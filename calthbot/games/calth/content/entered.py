"""The pack that `/pack edit` writes: an ordinary one, changed an entry at a time."""

from collections.abc import Mapping

from calthbot.core.problems import Problems
from calthbot.core.reader import LONGEST_ID
from calthbot.core.words import slug
from ..rules.terms import Side
from . import merging, vocabulary, writing
from .shelf import Pack, Shelf
from .tidy import Tables

NAME = "From our box"
KEY = slug(NAME)

Change = Mapping[tuple[str, str | int], Tables | None]
"""By table and id, what the pack is to say. None leaves that entry to the packs beneath."""


def tables_of(pack: Pack | None) -> Tables:
    """With every scenario under `scenarios`, however the file was last edited by hand."""
    tables = pack.tables()[0] if pack else {}
    tables.pop("format", None)
    single = tables.pop("scenario", {}) | ({"map": tables.pop("map")} if "map" in tables else {})
    if "number" in single:
        tables.setdefault("scenarios", {})[single["number"]] = single
    return tables


def revised(pack: Pack | None, change: Change, beneath: Shelf) -> Pack | None:
    """None once it says nothing."""
    tables, theirs = tables_of(pack), beneath.shared["cards"]
    header = tables.pop("pack", {})
    cards = tables.setdefault("cards", {})
    emptied = header.pop("replace_decks", ())
    for id in (id for id, card in theirs.items() if card["side"] in emptied):
        cards[id] = cards[id] | {"replace": True} if id in cards else {"remove": True}
    for (table, key), entry in change.items():
        if entry is None or (entry.get("remove") and key not in theirs):
            tables.get(table, {}).pop(key, None)
        else:
            tables.setdefault(table, {})[key] = entry
    # Two full decks and a line for each card taken away are more than a pack may list.
    if len(cards) > vocabulary.key(vocabulary.PackFile, "cards").items:
        tables["cards"] = merging.merge_shared(beneath.shared, tables, Problems())["cards"]
        header["replace_decks"] = [side.value for side in Side]
    if not (said := {table: entries for table, entries in tables.items() if entries}):
        return None
    return Pack(NAME, writing.pack_text(NAME, {"pack": header | {"name": NAME}} | said))


def new_id(name: str, *taken: Tables) -> str:
    """One that names nothing yet, since a pack finds an entry by its name as well as its id."""
    stem = slug(name)[: LONGEST_ID - 4].strip("-") or "own"
    ids = (stem, *(f"{stem}-{number}" for number in range(2, 1000)))
    return next(id for id in ids if not any(merging.find(id, entries) for entries in taken))
