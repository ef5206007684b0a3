"""All that /rules knows of Space Hulk, from the figures that a game is played by."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from calthbot.core.words import count, listed, sentence
from ...content import glossary
from ...content.glossary import Topic
from ...rules import dice, turns
from ...rules.figures import Figures, Trait, singly
from ...rules.game import View
from ...rules.mission import Content, Edition, Sheet
from . import briefing, names, sheets

_TRAITS = {
    Trait.DORMANT: "Dormant",
    Trait.STORM_SHIELD: "Storm Shield",
    Trait.MIGHTY_BLOW: "Mighty Blow",
    Trait.TOUGH: "Tough",
    Trait.HARD_TO_KILL: "Hard to Kill",
    Trait.INSPIRATION: "Inspiration",
    Trait.FEEL_NO_PAIN: "Feel No Pain",
    Trait.LOOK_OUT_SIR: "Look Out Sir",
}
"""Those that have a name to look up."""
_FLAMER = "heavy-flamer"
_SHORT = {_FLAMER: ("flamer",), "cyclone": ("cyclone",), "assault-cannon": ("cannon",)}
"""These mean the weapon, and not the Marine who is named for it."""


def topics(missions: Sequence[Content], here: Content | None) -> list[Topic]:
    """The game `here` keeps the mission and the figures that it began with, and comes first."""
    book = (here or missions[0]).figures
    edition = here.scenario.edition if here else None
    others = [one for one in missions if not here or one.scenario.id != here.scenario.id]
    return [
        *([_mission(here, "mission", "briefing", "this game")] if here else []),
        *glossary.topics(book),
        *_hive(book),
        *map(_mission, others),
        *_fighters(book, here),
        *_weapons(book, edition),
        *_abilities(book),
    ]


def _opening(content: Content) -> View:
    return View(content, turns.opening(content), None)


def _mission(content: Content, *also: str) -> Topic:
    mission = content.scenario
    _, _, story = briefing.briefing(_opening(content)).partition("\n")
    squads = [_squad(content.figures, sheet) for sheet in mission.sheets.values()]
    named = [one.name for one in mission.objectives]
    return Topic(mission.name, "\n".join([story, *squads]), (*also, mission.id, *named))


def _squad(book: Figures, sheet: Sheet) -> str:
    numbers = Counter(book.fighters[model.kind].name for model in singly(sheet.models))
    models = listed(name if n == 1 else count(n, name) for name, n in numbers.items())
    return f"- **{sheet.name}:** {models}"


def _hive(book: Figures) -> Iterator[Topic]:
    yield Topic("The Hive's objectives", sheets.hive(book), ("Totem", "Plasma Regulator", "arrays"))
    yield Topic("The Hive's blips", sheets.blip_pool(book), ("pool",))
    forces = (force.name for force in book.mission.forces)
    yield Topic("Psychic forces", sheets.forces(book), ("psychic", *forces))


def _on_the_board(book: Figures, id: str, edition: Edition | None) -> Figures:
    """As that edition has them, or else the one that the fighter or weapon is from. A fighter's
    note is for a real table."""
    is_chaos = edition is Edition.CHAOS or sheets.is_chaos(book, id)
    fighters = {}
    for kind in book.fighters:
        fighter = dice.fighter_in(book, kind, is_chaos)
        save = fighter.save if edition in (None, Edition.HIVE) else None
        fighters[kind] = replace(fighter, note="", save=save)
    weapons = {gun: dice.weapon_in(book, gun, is_chaos) for gun in book.weapons}
    return replace(book, fighters=fighters, weapons=weapons)


def _fighters(book: Figures, here: Content | None) -> Iterator[Topic]:
    """Each by the name that the game here gives it."""
    edition, view = (here.scenario.edition, _opening(here)) if here else (None, None)
    for id, fighter in book.fighters.items():
        if fighter.moves:
            text = sheets.fighter(_on_the_board(book, id, edition), id)
            name, also = (
                names.kind(view, id) if view else fighter.name,
                (fighter.name, *fighter.also),
            )
            yield Topic(name, text.removeprefix(f"**{fighter.name}** · "), also)


def _weapons(book: Figures, edition: Edition | None) -> Iterator[Topic]:
    flames = next(topic.text for topic in glossary.topics(book) if topic.name == "Flames")
    for id, weapon in book.weapons.items():
        name, text = sentence(weapon.name), sheets.weapon(_on_the_board(book, id, edition), id)
        text += f"\n{flames}" * (id == _FLAMER and edition is not Edition.CHAOS)
        yield Topic(name, text.removeprefix(f"**{name}:** "), _SHORT.get(id, ()))


def _abilities(book: Figures) -> Iterator[Topic]:
    for trait, name in _TRAITS.items():
        who = listed(one.name for one in book.fighters.values() if trait in one.traits)
        yield Topic(name, f"{sheets.TRAITS[trait]}\n-# {who}")
    for id, power in book.powers.items():
        casters = (one for one in book.fighters.values() if id in one.powers)
        costs = listed(f"{one.powers[id]} AP for the {one.name}" for one in casters)
        yield Topic(power.name, f"{power.text}\n-# {costs}")
