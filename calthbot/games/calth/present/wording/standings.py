"""The lines that close a post: the score, and who can still get to an objective in time."""

from collections.abc import Iterator

from calthbot.core.words import count
from ...players.mission import Quest, mission
from ...players.reach import Reach, activations, reach, runs_to
from ...rules.board import Door
from ...rules.game import View, has
from ...rules.position import Phase, Unit
from ...rules.scenario import Effect
from ...rules.terms import Side
from ...rules.victory import sheltered
from . import clock
from .names import CREST

_MOST_DOORS, _MOST_NAMED = 3, 6


def standings(view: View) -> list[str]:
    position = view.position
    if not position.round or position.outcome:
        return []
    races = [*_doors(view), *_quests(view)] if position.phase is Phase.ACTION else []
    return [_score(view), *(f"-# {line}" for line in races)]


def _score(view: View) -> str:
    scored = view.scenario.is_scored
    sides = (f"{CREST[side]} {_safe(view, side) if scored else _left(view, side)}" for side in Side)
    return f"**{'Score' if scored else 'Models left'}:** {' · '.join(sides)}"


def _safe(view: View, side: Side) -> str:
    safe = sheltered(view, side).models
    inside = sheltered(view, side, sealed_only=False).models - safe
    return f"{safe} safe" + f", {inside} inside" * bool(inside)


def _left(view: View, side: Side) -> str:
    to_come = sum(model.side is side for model in view.position.reserves)
    standing = sum(len(unit.models) for unit in view.units(side))
    return f"{standing}" + f", and {to_come} to come" * bool(to_come)


def _doors(view: View) -> list[str]:
    """For the units that are in no vault. Doors with the same answer share a line."""
    vaults = [door for door in view.board.doors.values() if door.behind]
    outside = [unit for unit in view.units() if not view.board.is_vault(unit.hex)]
    if not (view.scenario.is_scored and outside):
        return []
    due = {door: view.scenario.sealing_round(door.name) or 0 for door in vaults}
    ahead = [door for door in sorted(due, key=due.__getitem__) if due[door] >= view.position.round]
    alike: dict[str, list[str]] = {}
    for door in [door for door in ahead if door.edge not in view.position.closed][:_MOST_DOORS]:
        who = _racers(view, door, due[door], outside)
        alike.setdefault(who, []).append(f"{door.name} (round {due[door]})")
    lines = [f"{', '.join(doors)}: {who}" for who, doors in alike.items()]
    key = " (? needs a card or a friend)" * any("?" in who for who in alike)
    return [f"Can still Run to a vault{key}:", *lines] if lines else []


def _racers(view: View, door: Door, seals: int, units: list[Unit]) -> str:
    by_side = {
        side: _who({u.hex: reach(view, u, door.behind, seals) for u in own})
        for side in Side
        if (own := [unit for unit in units if unit.side is side])
    }
    if list(by_side.values()) == ["all"] * len(Side):
        return "all"
    if set(by_side.values()) == {"none"}:
        return "none"
    return " · ".join(f"{CREST[side]} {who}" for side, who in by_side.items())


def _who(found: dict[str, Reach]) -> str:
    sure = [hex for hex, how in found.items() if how is Reach.BY_RUNNING]
    maybe = [f"{hex}?" for hex, how in found.items() if how is Reach.WITH_HELP]
    if len(sure) == len(found):
        return "all"
    if len(sure) + len(maybe) > _MOST_NAMED:
        return count(len(sure), "unit") + f", {len(maybe)} more?" * bool(maybe)
    return " ".join([*sure, *maybe]) or "none"


def _quests(view: View) -> Iterator[str]:
    for side in Side:
        if quest := mission(view.content, side).quest:
            heroes = [unit for unit in view.units(side) if has(unit, quest.profile)]
            yield from (line for hero in heroes[:1] if (line := _quest(view, quest, hero)))


def _quest(view: View, quest: Quest, hero: Unit) -> str:
    """How far the model has to go, and the time that it has."""
    runs, last = runs_to(view, hero, quest.goals), clock.last_round(view)
    if runs is None:
        return ""
    who = f"{CREST[hero.side]} {view.content.profiles[quest.profile].name}"
    goal, needed = _goal(view, quest), runs + quest.at_once
    if not needed:
        return f"{who} is at {goal}."
    line = f"{who} needs {needed} TP to {'win at' if quest.at_once else 'reach'} {goal}"
    if last is None:
        return f"{line}."
    verdict = {
        Reach.BY_RUNNING: "",
        Reach.WITH_HELP: ": it will take help",
        Reach.NOT_BY_RUNNING: ": too few to Run there",
    }[reach(view, hero, quest.goals, last, then=quest.at_once)]
    return f"{line}, and has up to {activations(view, hero, last)} left{verdict}."


def _goal(view: View, quest: Quest) -> str:
    rules = [r for r in view.scenario.rules if r.do is Effect.WIN and r.model == quest.profile]
    zones = (view.board.zones[rule.zone].label for rule in rules if rule.zone)
    edges = (f"edge of the {rule.beside.title()}" for rule in rules if rule.beside)
    return f"the {next(filter(None, [*zones, *edges]), 'objective')}"
