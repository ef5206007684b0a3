"""Reading what the players type, and suggesting it."""

import re
from collections.abc import Mapping

from calthbot.core.refusals import Refused
from calthbot.core.typed import Suggestions, Typed, one_of
from calthbot.core.words import quoted
from ..rules import rolls, scoring, stratagems
from ..rules.amounts import Amount
from ..rules.battle import Battle, State
from ..rules.book import Chapter, Rule
from .shelf import book, opened

_LONGEST_NAME = 32


def mission(text: str) -> str:
    return one_of(text, _ids(book().missions), "a mission")


def theatre(text: str) -> str:
    return one_of(text, _ids(book().theatres), "a theatre of war")


def chapter(text: str) -> Chapter:
    return one_of(text, {one.name: one for one in _chapters()}, "a mission or a theatre of war")


def tally(battle: Battle, text: str) -> str:
    return one_of(text, {t.name: t.id for t in battle.mission.tallies}, "a tally of this mission")


def stratagem(battle: Battle, text: str) -> str:
    return one_of(text, {s.name: s.key for s in battle.stratagems}, "a stratagem of this battle")


def roll(battle: Battle, text: str) -> str:
    return one_of(text, {r.name: r.key for r in rolls.rollable(battle)}, "a roll of this battle")


def units(text: str) -> list[str]:
    names = [quoted(name, _LONGEST_NAME) for name in re.split("[,;]", text) if name.strip()]
    if not names:
        raise Refused("Name at least one unit. Put commas between several.")
    return names


def amount(text: str, what: str) -> Amount:
    found, reducible = Amount.read(text), what == "damage"
    if found and (reducible or found.plus >= 0):
        return found
    forms = "`2`, `D6`, `2D3`, `D3+3` or `D6-1`" if reducible else "`2`, `D6`, `2D3` or `D3+3`"
    raise Refused(f"{quoted(text)} cannot be `{what}`. Type it like {forms}.")


def missions(state: State | None, seats: tuple[int, ...], typed: Typed) -> Suggestions:
    return {f"{one.name} · {one.book}": one.name for one in book().missions.values()}


def theatres(state: State | None, seats: tuple[int, ...], typed: Typed) -> Suggestions:
    return {f"{one.name} · {one.book}": one.name for one in book().theatres.values()}


def chapters(state: State | None, seats: tuple[int, ...], typed: Typed) -> Suggestions:
    current = [opened(state).mission, *opened(state).theatres] if state else []
    return {one.name: one.name for one in (*current, *_chapters())}


def tallies(state: State | None, seats: tuple[int, ...], typed: Typed) -> Suggestions:
    if state is None:
        return {}
    battle = opened(state)
    recorded = [t for t in battle.mission.tallies if battle.count(t.id) and not t.automatic]
    missed = [t for t in battle.mission.tallies if scoring.last_chance(battle, t)]
    return {
        f"{t.name} · now {battle.count(t.id)}": t.name
        for t in (*scoring.open_tallies(battle), *missed, *recorded)
    }


def own_stratagems(state: State | None, seats: tuple[int, ...], typed: Typed) -> Suggestions:
    """Those that can be used now come first."""
    if state is None:
        return {}
    battle = opened(state)
    sides = [side for side in battle.mission.sides if side.seat in seats]
    own = [(s, side) for s in battle.stratagems for side in sides if s.side in (None, side)]
    labels: dict[str, str] = {}
    for one, side in sorted(own, key=lambda pair: bool(stratagems.fault(battle, *pair))):
        cost = stratagems.cost(battle, one, side)
        labels.setdefault(one.name, f"{one.name} · {cost} CP · {rolls.unrolled(one.text)}")
    return {label: name for name, label in labels.items()}


def battle_rolls(state: State | None, seats: tuple[int, ...], typed: Typed) -> Suggestions:
    return {
        f"{one.name} · {rolls.unrolled(one.text)}": one.name
        for one in (rolls.rollable(opened(state)) if state else ())
        if not isinstance(one, Rule) or one.agreeable or not one.automatic
    }


def _chapters() -> list[Chapter]:
    return [*book().missions.values(), *book().theatres.values()]


def _ids(chapters: Mapping[str, Chapter]) -> dict[str, str]:
    return {one.name: id for id, one in chapters.items()}
