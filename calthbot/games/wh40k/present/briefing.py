"""A mission or a theatre of war on one page."""

from calthbot.core.screen import Screen
from calthbot.core.words import listed
from ..rules.battle import State
from ..rules.book import Chapter, Mission, Rule, Stratagem
from ..rules.rolls import unrolled
from . import typed
from .shelf import book, opened


def briefing(state: State | None, about: str | None) -> Screen:
    if about:
        return Screen(page(typed.chapter(about)))
    if state:
        return Screen(page(opened(state).mission))
    shelves = {"Missions": book().missions.values(), "Theatres of war": book().theatres.values()}
    lines = [f"**{kind}:** {', '.join(c.name for c in found)}" for kind, found in shelves.items()]
    return Screen("\n".join([*lines, "-# Give `about` to read one."]))


def page(chapter: Chapter) -> str:
    lines = [f"## {chapter.name}", f"-# {chapter.book}"]
    if isinstance(chapter, Mission):
        lines += _mission(chapter)
    if chapter.rules:
        lines += ["### Rules", *map(_rule, chapter.rules)]
    if chapter.stratagems:
        lines += ["### Stratagems", *map(_stratagem, chapter.stratagems)]
    return "\n".join([*lines, *(f"-# House: {ruling}" for ruling in chapter.house)])


def _mission(mission: Mission) -> list[str]:
    order = ", then ".join(side.label for side in mission.order) or "A roll-off’s winner chooses"
    length = f"{mission.rounds} rounds" if mission.rounds else "Random Battle Length"
    facts = {
        "Armies": mission.armies,
        "Deployment": mission.deployment,
        "Theatre": book().theatres[mission.theatre].name if mission.theatre else "",
        "Turns": f"{order}. {length}.",
        **{f"{one.side.label}’s Reserves": f"Set up {one.where}." for one in mission.reserves},
        "Sustained Assault": mission.sustained_assault and f"Set up {mission.sustained_assault}.",
        **{f"{side.label}’s aim": f"{goal}." for side, goal in mission.goals.items()},
    }
    return [f"- **{name}:** {text}" for name, text in facts.items() if text]


def _rule(rule: Rule) -> str:
    text = rule.text
    if rule.automatic and text.endswith(":"):
        text = f"{text[:-1]}. I roll it."
    return f"- **{rule.name}** ({_when(rule)}): {text}"


def _stratagem(stratagem: Stratagem) -> str:
    side = f"{stratagem.side.label}, " if stratagem.side else ""
    cost = "/".join(map(str, stratagem.cp))
    once = ", once" * stratagem.once
    return (
        f"- **{stratagem.name}** ({side}{cost} CP{once}, {_when(stratagem)}): "
        f"{unrolled(stratagem.text)}"
    )


def _when(timed: Rule | Stratagem) -> str:
    phases = listed((phase.label.removesuffix(" phase") for phase in timed.at), "or")
    first, last = timed.rounds
    rounds = f", round {first}" if first == last else f", rounds {first}–{last}" if first else ""
    return (phases or "any phase") + rounds
