"""A mission's story, forces and aims."""

from collections import Counter

from calthbot.core.words import count, listed
from ...rules.figures import singly
from ...rules.game import View
from ...rules.mission import GENESTEALERS, MARINES, Aim, Mission, Objective, Squad
from . import names

CREST = {MARINES: "🔵", GENESTEALERS: "🟣"}
_WORK = {
    Aim.BURN: "burn {name} at {square}",
    Aim.CONSOLE: "work {name} at {square}",
    Aim.REGULATOR: "destroy {name} at {square}",
    Aim.TOTEM: "destroy {name} at {square}",
    Aim.EXIT: "get {marines} out at {square}",
}


def task(objective: Objective) -> str:
    marines = count(objective.needs, "Marine")
    return _WORK[objective.aim].format(
        name=names.in_a_sentence(objective.name), square=objective.square, marines=marines
    )


def aim(view: View, team: str) -> str:
    if team == GENESTEALERS:
        return f"Stop them, or hold out for {count(view.last_turn, 'turn')}."
    tasks = listed(task(one) for one in view.mission.objectives if one.required)
    return f"Within {count(view.last_turn, 'turn')}, {tasks}."


def force(view: View, seat: str) -> str:
    mission = view.mission
    if seat == GENESTEALERS:
        if view.is_hive:
            return "A blip against each squad, every turn"
        first = count(len(mission.first_blips), "blip")
        return f"{first} at first, and {mission.blips_a_turn} more a turn"
    if seat == MARINES and mission.marine_seats != (MARINES,):
        return count(len(mission.squads), "squad")
    kinds = Counter(names.kind(view, marine.kind) for marine in view.pieces(seat))
    return listed(name if number == 1 else count(number, name) for name, number in kinds.items())


def about_squad(mission: Mission, squad: Squad) -> str:
    """As it begins, for someone who is choosing a seat."""
    if not (squad.sheets and squad.squares):
        return squad.name
    sheet, start = mission.sheets[squad.sheets[0]], squad.squares[0]
    choice = ", or another sheet" if squad.sheets[1:] else ""
    return f"{sheet.name}{choice}. {count(len(singly(sheet.models)), 'Marine')}, from {start}"


def side(view: View, team: str, who: str = "") -> str:
    held = f", {who}" if who else ""
    name = names.team(view.mission, team)
    return f"{CREST[team]} **{name}**{held}: {force(view, team)}\n-# {aim(view, team)}"


def briefing(view: View) -> str:
    mission = view.mission
    lines = [f"## 🚀 {mission.name}", mission.briefing]
    for team in CREST:
        name = names.team(mission, team)
        lines.append(f"{CREST[team]} **{name}:** {aim(view, team)}")
        lines += [f"-# {mission.advice[team]}"] if team in mission.advice else []
    return "\n".join(filter(None, lines))
