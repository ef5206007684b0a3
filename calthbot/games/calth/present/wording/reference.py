"""Weapons, models, cards and scenarios described from the data that the engine plays by."""

from dataclasses import dataclass
from functools import lru_cache

from calthbot.core.source import Source
from calthbot.core.words import clip, count, dice_count, listed, sentence
from ...content import library
from ...content.shelf import Shelf
from ...rules import forces
from ...rules.armoury import Critical, Gear, GearKind, Location, Profile, Squad
from ...rules.deck import Card, Window
from ...rules.scenario import Content
from ...rules.terms import Side
from .names import CREST, SIDE, force_name, kit_name, title

WHEN = {
    Window.TURN: "On your turn, before you activate",
    Window.RUN: "With a Run",
    Window.SHOOT: "With a Shoot",
    Window.ASSAULT: "With an Assault",
    Window.SHOT_AT: "Reaction, when your unit is shot at",
    Window.ASSAULTED: "Reaction, when your unit is Assaulted",
    Window.ENEMY_MOVED: "Reaction, when an enemy ends an Advance or Run",
    Window.CASUALTY: "Reaction, when one of your models would be removed",
    Window.INITIATIVE: "Before the Initiative roll",
    Window.ROUND_START: "As a round starts",
    Window.ANY: "Whenever it says: you pick its effects",
}
_SOURCE = {
    Source.RULEBOOK: "From the rulebook.",
    Source.HOUSE: "House values: our own, not official.",
    Source.PACK: "From a pack.",
}
_ALSO = {"Victory": ("how to win", "win", "objective"), "boltgun": ("bolter",)}
_BRIEFING_LIMIT = 3400


@dataclass(frozen=True, slots=True)
class Entry:
    kind: str
    name: str
    text: str
    also: tuple[str, ...] = ()
    """Other words that people look it up by."""


def critical_text(effect: Critical, brief: bool = False) -> str:
    parts = {
        f"the target loses {effect.drain} TP": effect.drain,
        f"roll {effect.dice} more dice": effect.dice,
        f"roll {effect.dice_per_target} more die for each model targeted": effect.dice_per_target,
        f"roll {effect.dice_per_critical} more die for each Critical": effect.dice_per_critical,
        f"re-roll up to {dice_count(effect.rerolls)}": effect.rerolls,
        "re-roll misses as often as you dare": effect.rerolls_at_will,
        "the first target model has Armour 0": effect.pierce,
        "the first target model has half its Armour": effect.halve_armour,
        f"the first target model has Stamina {effect.stamina}": effect.stamina,
        "the flames go on to an enemy next to the target": effect.spreads,
    }
    limits = {
        f"only within {effect.within} hexes": effect.within,
        f"{effect.overheats_on} Criticals among them kill the bearer": effect.overheats_on,
        f"ending with {effect.breaks_on} or more Criticals wrecks the weapon": effect.breaks_on,
    }
    return "; ".join(
        text for text, applies in (parts if brief else parts | limits).items() if applies
    )


def gear_text(content: Content, gear: Gear) -> str:
    modes = listed((f"a {content.gear[id].name}" for id in gear.modes or ()), "or")
    parts = {
        f"Fires as {modes}, chosen for each shot": gear.modes,
        f"Shoot {gear.shoot}": gear.shoot,
        f"Assault +{gear.assault}": gear.assault or gear.kind is GearKind.MELEE,
        f"Reaches {gear.reach} hexes": gear.reach,
        "Any range": gear.shoot and not gear.reach,
        f"In melee, +{gear.melee_dice_per_target} die for each model in the target": (
            gear.melee_dice_per_target
        ),
        "Its unit may re-roll Melee Attack Rolls and Last Stands": gear.rerolls,
        f"Critical: {critical_text(gear.critical) if gear.critical else ''}": gear.critical,
    }
    return " ".join(f"{text}." for text, applies in parts.items() if applies)


def stats(profile: Profile) -> str:
    defence = f"Armour {profile.armour} · Stamina {profile.stamina}"
    defence = "Armour and Stamina by location" if profile.locations else defence
    return f"Assault {profile.assault} · {defence} · Bulk {profile.bulk}"


def location_text(content: Content, location: Location) -> str:
    lost = listed(content.gear[id].name for id in location.destroys)
    effects = {
        f"every location has {location.armour_loss} less Armour": location.armour_loss,
        f"he shoots with {location.shoot_loss} fewer dice": location.shoot_loss,
        f"he fights with {location.assault_loss} fewer dice": location.assault_loss,
        "he cannot Run": location.stops_running,
        f"he cannot use the {lost}": lost,
    }
    effect = listed(text for text, applies in effects.items() if applies)
    after = f" Once damaged, {effect}." if effect else ""
    return f"Armour {location.armour}, Stamina {location.stamina}.{after}"


def card_text(card: Card) -> str:
    return f"**{card.name}** · *{WHEN[card.when]}*\n{card.text}"


def scenario_rules(content: Content) -> str:
    return "\n".join(f"- **{note.name}.** {note.text}" for note in content.scenario.notes)


def briefing(content: Content) -> str:
    scenario = content.scenario
    advice = scenario.advice and f"\n**Advice.** {scenario.advice}"
    parts = [
        f"## {title(scenario)}",
        packs_line(content),
        _story(content),
        scenario_rules(content),
        advice,
    ]
    return clip("\n".join(filter(None, parts)), _BRIEFING_LIMIT)


def packs_line(content: Content) -> str:
    noun = "packs" if content.packs[1:] else "pack"
    return f"-# With the {noun} {listed(content.packs)}." if content.packs else ""


def _story(content: Content) -> str:
    return content.scenario.briefing and f"*{content.scenario.briefing}*"


def force_list(content: Content, side: Side) -> str:
    return listed(
        f"{force_name(content, force)} ({size})" if size > 1 else force_name(content, force)
        for force in content.scenario.forces
        if force.side is side and (size := len(forces.numbers(content, force)))
    )


@lru_cache(maxsize=16)
def entries(shelf: Shelf) -> tuple[Entry, ...]:
    """Everything that /rules can look up."""
    contents = [bundle.content for bundle in shelf.scenarios.values()]
    content, glossary = contents[0], library.glossary()
    found = [Entry("Rule", topic.name, topic.text, topic.also) for topic in glossary.topics]
    found += [Entry("Scenario", title(c.scenario), _scenario_entry(c)) for c in contents]
    found += [
        Entry(f"Scenario {c.scenario.number}", note.name, note.text, _ALSO.get(note.name, ()))
        for c in contents
        for note in c.scenario.notes
    ]
    for gear in content.gear.values():
        kind = "Wargear" if gear.kind is GearKind.WARGEAR else "Weapon"
        found.append(
            Entry(
                kind,
                sentence(gear.name),
                _sourced(gear_text(content, gear), gear.source),
                _ALSO.get(gear.id, ()),
            )
        )
    found += [
        Entry("Model", p.name, _profile_entry(content, p), tuple(at.name for at in p.locations))
        for p in content.profiles.values()
    ]
    squads = [squad for squad in content.squads.values() if squad.models[1:]]
    found += [Entry("Squad", squad.name, _squad_entry(content, squad)) for squad in squads]
    for card in content.cards.values():
        text = f"{SIDE[card.side]} · *{WHEN[card.when]}*\n{card.text}"
        found.append(Entry("Card", card.name, _sourced(text, card.source)))
    found += [
        Entry("Marker", m.name, _sourced(m.text, m.source))
        for m in content.markers.values()
        if m.id not in content.cards
    ]
    for number, ruling in enumerate(glossary.rulings, 1):
        note = "\n-# ★ marks a house rule." if "★" in ruling.text else ""
        found.append(Entry("Ruling", f"Ruling {number}", ruling.text + note))
    return tuple(found)


def _sourced(text: str, source: Source) -> str:
    return f"{text}\n-# {_SOURCE[source]}"


def _scenario_entry(content: Content) -> str:
    sides = "\n".join(f"{CREST[side]} {force_list(content, side)}" for side in Side)
    source = packs_line(content) or "-# The map is our own."
    return "\n".join(filter(None, [_story(content), sides, scenario_rules(content), source]))


def _profile_entry(content: Content, profile: Profile) -> str:
    lines = [stats(profile), f"Usually carries: {kit_name(content, profile.gear) or 'nothing'}."]
    if profile.initiative_dice:
        lines.append(f"Adds {dice_count(profile.initiative_dice)} to the Initiative roll.")
    if profile.relentless:
        lines.append("Never Pinned, and removes an Obstruction by walking through it.")
    if profile.locations:
        lines.append(
            f"Each attack draws his target locations. He falls at {profile.falls_at} damaged."
        )
    for location in profile.locations:
        mark = " (rulebook)" if location.source is Source.RULEBOOK else ""
        lines.append(f"- **{location.name}**{mark}: {location_text(content, location)}")
    printed = listed(value.capitalize() for value in profile.rulebook)
    note = f" The rulebook gives only {printed}." if printed else ""
    return _sourced("\n".join(lines), profile.source) + note


def _squad_entry(content: Content, squad: Squad) -> str:
    lines = [f"{count(len(squad.models), 'model')}. Presets: {listed(squad.presets) or 'none'}."]
    for slot in squad.slots:
        lines.append(f"- **{slot.name}:** {' / '.join(kit_name(content, k) for k in slot.options)}")
    return _sourced("\n".join(lines), squad.source)
