"""A battle as it is stored, and as it reads beside the book."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from calthbot.core.scribe import Foul
from .book import Book, Conditions, Mission, Rule, Stratagem, Theatre, Timed
from .terms import Phase, Side

_COMPARISONS = {
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True, slots=True)
class Waiting:
    """A unit off the battlefield. Its name is safe to show."""

    name: str
    side: Side
    destroyed: bool = False
    troops: bool = False


@dataclass(frozen=True, slots=True)
class Deed:
    """Something that can be done only so often."""

    what: str
    round: int
    side: Side | None = None


@dataclass(frozen=True, slots=True)
class State:
    mission: str
    theatres: tuple[str, ...]
    order: tuple[Side, ...]
    cp: Mapping[Side, int]
    income: bool = True
    round: int = 0
    turn: int = 0
    phase: Phase = Phase.DEPLOYMENT
    tallies: Mapping[str, int] = field(default_factory=dict)
    deeds: tuple[Deed, ...] = ()
    rolled: Mapping[str, str] = field(default_factory=dict)
    waiting: tuple[Waiting, ...] = ()
    markers: tuple[str, ...] = ()
    """Secret to the Defender."""
    zone: str = ""
    """Secret to the Attacker."""
    revealed: bool = False
    result: str = ""
    roll_off_due: bool = False
    """For the first turn, once the armies are deployed."""


@dataclass(frozen=True, slots=True)
class Battle:
    book: Book
    state: State

    def but(self, **changes: Any) -> "Battle":
        return Battle(self.book, replace(self.state, **changes))

    @property
    def mission(self) -> Mission:
        return self.book.missions[self.state.mission]

    @property
    def theatres(self) -> list[Theatre]:
        return [self.book.theatres[id] for id in self.state.theatres]

    @property
    def rules(self) -> list[Rule]:
        return [rule for chapter in (self.mission, *self.theatres) for rule in chapter.rules]

    @property
    def stratagems(self) -> list[Stratagem]:
        own = [one for chapter in (self.mission, *self.theatres) for one in chapter.stratagems]
        return [*own, *self.book.basics.stratagems]

    @property
    def active(self) -> Side | None:
        return self.state.order[self.state.turn] if self.state.phase.in_turn else None

    @property
    def last_round(self) -> int:
        core = self.book.core
        return self.mission.rounds or core.certain_rounds.value + len(core.battle_continues.values)

    @property
    def hidden(self) -> bool:
        return bool(self.state.zone or self.state.markers) and not self.state.revealed

    def count(self, tally: str) -> int:
        return self.state.tallies.get(tally, 0)

    def vp(self, side: Side) -> int:
        return sum(t.vp * self.count(t.id) for t in self.mission.tallies if t.side is side)

    def holds(self, conditions: Conditions) -> bool:
        """Each compares numbers, tallies, `round`, `hidden`, `attacker_vp` and `defender_vp`.

        A tally's id followed by `_now` is whether it was recorded in this round.
        """
        if not conditions:
            return True
        known = {tally.id: self.count(tally.id) for tally in self.mission.tallies}
        known |= {f"{id}_now": int(self.done_this_round(id)) for id in known}
        known |= {f"{side}_vp": self.vp(side) for side in Side}
        known |= {"round": self.state.round, "hidden": int(self.hidden)}

        def value(term: str) -> float:
            name, _, divisor = term.partition("/")
            return (int(name) if name.isdecimal() else known[name]) / int(divisor or 1)

        return all(
            _COMPARISONS[sign](value(left), value(right))
            for left, sign, right in map(str.split, conditions)
        )

    def in_season(self, timed: Timed) -> bool:
        return timed.rounds[0] <= self.state.round <= timed.rounds[1] and self.holds(timed.needs)

    def noting(self, what: str, side: Side | None = None) -> "Battle":
        if self.done_this_round(what, side):
            return self
        return self.but(deeds=(*self.state.deeds, Deed(what, self.state.round, side)))

    def done_this_round(self, what: str, side: Side | None = None) -> bool:
        return Deed(what, self.state.round, side) in self.state.deeds

    def ever_done(self, what: str, side: Side | None = None) -> bool:
        return any(deed.what == what and side in (None, deed.side) for deed in self.state.deeds)

    def require_unfinished(self) -> None:
        if self.state.phase is Phase.OVER:
            raise Foul("The battle is over. Undo takes back the last entry.")

    def require_side(self, side: Side) -> None:
        if side not in self.mission.sides:
            raise Foul(f"{self.mission.name} has no {side.label}.")

    def mistimed(self, timed: Timed) -> str:
        """Why it is out of season, if it is."""
        first, last = timed.rounds
        if self.state.round < first:
            return f"{timed.name} is not possible before round {first}."
        if self.state.round > last:
            return f"{timed.name} is not possible after round {last}."
        if not self.holds(timed.needs):
            return f"{timed.name} is ruled out by what the tracker shows."
        return ""

    def only_at(self, timed: Timed) -> str:
        phases = " or ".join(phase.label for phase in timed.at)
        return f"{timed.name} belongs to: {phases}. The tracker is at: {self.state.phase.label}."
