"""One line as it is read: the words that are left, and the position that they are read against."""

from collections.abc import Sequence
from dataclasses import dataclass

from calthbot.core.refusals import Refused
from calthbot.core.words import listed
from ...rules.game import View
from ...rules.position import Piece
from ..wording import names
from . import pieces
from .rehearsal import Rehearsal
from .vocabulary import ALL, FACINGS, VERBS, WEAK, Verb
from .words import COMMA, Words, name_of


@dataclass(slots=True)
class Line:
    words: Words
    trial: Rehearsal
    first_leg: int = 0
    """Where the latest order begins among the rehearsal's legs."""

    def fork(self) -> "Line":
        """To look ahead with."""
        return Line(self.words.fork(), self.trial)

    @property
    def view(self) -> View:
        return self.trial.view

    @property
    def own(self) -> list[Piece]:
        """Those that the person could order. Control moves any model."""
        every, seats = pieces.everyone(self.view), self.trial.desk.seats
        return [piece for piece in every if piece.seat in seats or self.trial.is_forces]

    @property
    def enemies(self) -> list[Piece]:
        is_marine = self.trial.desk.seats[0] in self.view.mission.marine_seats
        return [piece for piece in pieces.everyone(self.view) if piece.is_marine != is_marine]

    @property
    def next_verb(self) -> Verb | None:
        return self.words.fork().phrase(VERBS)

    @property
    def has_more(self) -> bool:
        """The next words could belong to this deed: they do not begin another piece's order."""
        if not self.words.goes_on or self.words.peek().text in ALL:
            return False
        if COMMA not in self.words.peek().gap:
            return True
        ahead = self.words.fork()
        if not pieces.several(ahead, self.view, self.own) or ahead.peek().is_apart:
            return True
        word = ahead.peek()
        return not (word.is_square or ahead.phrase(VERBS | FACINGS))

    def weapon(self, among: Sequence[str]) -> str:
        """The one that the next words name, if any."""
        words, start = self.words, self.words.at
        known = {name_of(names.weapon(self.view, id)): id for id in among}
        found = words.named(known.items(), WEAK)
        if words.since(start) in known:
            return known[words.since(start)]
        if found[1:]:
            raise Refused(f"{words.quote(start)} could be {self.arms(found)}. Say which.")
        return found[0] if found else ""

    def arms(self, weapons: Sequence[str]) -> str:
        return listed((f"`{names.weapon(self.view, id).lower()}`" for id in weapons), "or")
