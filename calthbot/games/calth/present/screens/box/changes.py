"""What a form or a button changes in the pack, and a pack's mistakes told without its keys."""

import re
from collections.abc import Sequence

from calthbot.core.form import Form
from calthbot.core.refusals import Refused
from calthbot.core.source import Source
from calthbot.core.words import count, listed, sentence, slug
from ....content.entered import Change, new_id
from ....content.shelf import Shelf, built_in
from ....content.tidy import Tables
from ....content.vocabulary import MOST_CARDS_A_SIDE
from ....rules.deck import Window
from ....rules.terms import Side
from ...wording.names import SIDE
from . import cards, effects, models
from .fields import Editor
from .subjects import NEW, TIMED, Subject

_EDITORS = {
    "profiles": models.profile_editors,
    "locations": models.location_editors,
    "squads": models.squad_editors,
    "gear": models.gear_editors,
    "cards": cards.card_editors,
    "markers": cards.marker_editors,
}


def editors(shelf: Shelf, subject: Subject) -> dict[str, Editor]:
    return _EDITORS[subject.table](shelf.shared, subject.entry)


def entering(shelf: Shelf, subject: Subject, entry: Tables) -> tuple[Change, Subject]:
    """Also gives the subject to show afterwards. Unchanged, it still counts as entered."""
    is_printed = entry.get("source") == Source.RULEBOOK and entry == subject.entry
    entry = entry if is_printed else entry | {"source": Source.PACK.value}
    table, id = subject.table, subject.key
    if table == "locations":
        return _locations(shelf, subject, [entry]), subject
    if id == NEW:
        id = new_id(entry["name"], shelf.shared[table], built_in().shared[table])
    shown = Subject(subject.group, id, entry)
    if table == "cards":
        _require_room(shelf, id, entry)
        if effects.awaits_effect(entry):
            shown = Subject(subject.group, f"{id}{TIMED}{entry['when']}", entry)
            entry = entry | {"when": Window.ANY.value}
    whole = {key: value for key, value in entry.items() if key != "rulebook"}
    return {(table, id): {"replace": True} | whole}, shown


def removing(shelf: Shelf, subject: Subject) -> Change:
    if subject.table == "locations":
        return _locations(shelf, subject, [])
    _require_spare(shelf, subject.key)
    return {("cards", subject.key): {"remove": True}}


def _locations(shelf: Shelf, subject: Subject, instead: list[Tables]) -> Change:
    owner = subject.id.partition(".")[0]
    profile = shelf.shared["profiles"][owner]
    kept = [
        one
        for at in profile["locations"]
        for one in (instead if at["id"] == subject.entry["id"] else [at])
    ]
    if len(kept) < profile["falls_at"]:
        raise Refused(
            f"{profile['name']} is destroyed at {profile['falls_at']} damaged locations, so it "
            "needs that many. Lower that under **Models** first."
        )
    return {("profiles", owner): {"replace": True} | profile | {"locations": kept}}


def _require_room(shelf: Shelf, id: str, card: Tables) -> None:
    every = shelf.shared["cards"]
    deck = [one for key, one in every.items() if one["side"] == card["side"] and key != id]
    whose = SIDE[Side(card["side"])]
    if any(
        (slug(one["name"]) or one["name"]) == (slug(card["name"]) or card["name"]) for one in deck
    ):
        raise Refused(f"**Name:** the {whose} have a card of this name. Change that one instead.")
    if len(deck) >= MOST_CARDS_A_SIDE:
        raise Refused(f"**Deck:** the {whose} have {len(deck)} cards, the most. Remove one first.")
    if id in every and every[id]["side"] != card["side"]:
        _require_spare(shelf, id)


def _require_spare(shelf: Shelf, id: str) -> None:
    """That every scenario can still be dealt once this card has left its deck."""
    every = shelf.shared["cards"]
    name, side = every[id]["name"], Side(every[id]["side"])
    deals = {n: bundle.content.scenario.deal[side] for n, bundle in shelf.scenarios.items()}
    if naming := [f"Scenario {n}" for n, deal in deals.items() if id in deal.named]:
        raise Refused(
            f"**{name}** is dealt by name in {listed(naming)}, so it must stay in its deck. Put "
            "your own card's words in it instead."
        )
    size = sum(card["side"] == side for card in every.values())
    for n, deal in deals.items():
        if len(deal.named) + deal.random + deal.chosen + deal.deck >= size:
            raise Refused(
                f"Scenario {n} deals all {count(size, 'card')} of the {SIDE[side]}. Add one of "
                "yours first, or put its words in this one."
            )


def told(shelf: Shelf, problems: Sequence[str], form: Form | None = None) -> list[str]:
    """Each under its field's label, or else under the name of what it is in."""
    labels = {field.key: field.label for field in form.fields} if form else {}
    lines = []
    for problem in problems:
        where, _, what = problem.partition(": ")
        table, id, *keys = [*where.split("."), ""]
        heading = sentence(shelf.shared.get(table, {}).get(id, {}).get("name", ""))
        zones = {}
        if table == "scenarios" and id.isdecimal():
            heading = f"Scenario {id}"
            zones = shelf.written.get(int(id), {}).get("map", {}).get("zones", {})
        else:
            heading = next((labels[key] for key in reversed(keys) if key in labels), heading)
        lines.append(f"**{heading}:** {in_words(what, zones)}" if heading else sentence(problem))
    return list(dict.fromkeys(lines))


def in_words(problem: str, zones: Tables) -> str:
    """With names for ids, and without the advice that is about a file."""
    names = {id: zone.get("name") or id for id, zone in zones.items()}
    text = re.sub(r"'([\w-]+)'", lambda id: names.get(id[1], id[0]), problem)
    for side, name in SIDE.items():
        text = text.replace(f"the {side}", f"the {name}")
    first, *advice = re.split(r"(?<=\.) ", text)
    return " ".join([first, *(one for one in advice if "`" not in one)])
