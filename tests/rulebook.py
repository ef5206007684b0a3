"""docs/rules.md, written from the same data as /rules."""

from calthbot.core.words import sentence
from calthbot.games.calth.content import library
from calthbot.games.calth.present.wording import reference
from calthbot.games.calth.present.wording.names import SIDE, kit_name, listed, title
from calthbot.games.calth.rules.terms import Side

INTRODUCTION = """\
# Rules

*Betrayal at Calth* in our own words. Two players, the Ultramarines and the Word Bearers, take turns
to move and fight with small units on a hex map. The scenario says who has what, and how to win.
`/rules` looks up anything on this page.

<!-- Written from data/ by `make fixtures`. Edit the data, not this file. -->

[The game](#the-game) · [Weapons](#weapons) · [Models](#models) · [Cards](#cards) ·
[Scenarios](#scenarios) · [Rulings](#rulings)

Values marked `house` are our own, because the rulebook does not print them. They are not official.
"""


def table(heading, rows):
    return [f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows)]


def page():
    contents = [bundle.content for bundle in library.scenarios().values()]
    content, glossary = contents[0], library.glossary()
    blocks = [[INTRODUCTION.strip()], ["## The game"]]
    blocks += [[f"**{topic.name}.** {topic.text}"] for topic in glossary.topics]
    gear = [
        (sentence(g.name), reference.gear_text(content, g), g.source) for g in content.gear.values()
    ]
    blocks += [["## Weapons"], table(["Weapon or wargear", "Rules", "Source"], gear), ["## Models"]]
    profiles = [
        (p.name, reference.stats(p), kit_name(content, p.gear), f"{p.source}{printed(p)}")
        for p in content.profiles.values()
    ]
    blocks.append(table(["Model", "Profile", "Usually carries", "Source"], profiles))
    for profile in content.profiles.values():
        if profile.locations:
            blocks.append(
                [
                    f"{profile.name} is never Pinned, walks through Obstructions, and falls when "
                    f"{profile.falls_at} of these locations are damaged (all `house`)."
                ]
            )
            rows = [
                (at.name, reference.location_text(content, at), at.source)
                for at in profile.locations
            ]
            blocks.append(table(["Location", "Rules", "Source"], rows))
    for squad in content.squads.values():
        if squad.slots:
            rows = [
                (s.name, " / ".join(kit_name(content, k) for k in s.options)) for s in squad.slots
            ]
            blocks.append(table([f"{squad.name} (`{squad.source}`)", "Options"], rows))
    blocks.append(["## Cards"])
    for side in Side:
        cards = [card for card in content.cards.values() if card.side is side]
        rows = [(card.name, reference.WHEN[card.when], card.text, card.source) for card in cards]
        blocks.append(table([SIDE[side], "When", "Effect", "Source"], rows))
    blocks += [["## Scenarios"], ["The forces and rules are the rulebook's. The maps are `house`."]]
    for one in contents:
        forces = [f"- **{SIDE[side]}:** {reference.force_list(one, side)}." for side in Side]
        blocks += [[f"### {title(one.scenario)}"], [one.scenario.briefing]]
        blocks.append([*forces, reference.scenario_rules(one)])
    blocks += [
        ["## Rulings"],
        ["How we decide what the rulebook leaves open. ★ marks a house rule."],
    ]
    blocks.append([f"{n}. {ruling.text}" for n, ruling in enumerate(glossary.rulings, 1)])
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def printed(profile):
    values = listed(value.capitalize() for value in profile.rulebook)
    return f", but {values} from the rulebook" if values else ""
