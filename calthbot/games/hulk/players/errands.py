"""Orders of several actions. One that a question interrupts is stored, by class and field names."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from ..rules import actions
from ..rules.answers import Action, Answer, Assault, Shoot
from ..rules.game import View


@dataclass(frozen=True, slots=True)
class Script:
    """Answers in turn. It stops at one that is refused."""

    answers: tuple[Answer, ...]
    bold: bool = False
    """Otherwise it also stops when something new is seen, or a die changes matters."""
    binding: bool = False
    """It is part of a typed line, all the rest of which is given up if it uncovers anything, or
    if it is a move that stops short while its piece lives."""


@dataclass(frozen=True, slots=True)
class AsSeat:
    """The orders after it are for another seat that the same person holds."""

    seat: str


class Errand(ABC):
    """An order that is worked out a part at a time, as the dice fall."""

    __slots__ = ()
    kinds: ClassVar[dict[str, type]] = {}

    def __init_subclass__(cls) -> None:
        Errand.kinds[cls.__name__] = cls

    @abstractmethod
    def parts(self, view: View, seat: str) -> Sequence["Order"]:
        """What to do next, ending with an errand for whatever is left. Nothing once it is done.

        What is left must be less than before, unless a part before it has spent action points.
        """


Order = Script | Errand | AsSeat


@dataclass(frozen=True, slots=True)
class Orders:
    """One move by a person or the computer, which is undone as one.

    If the game is asking anything but ACT, it is a script of the one answer.
    """

    seat: str
    orders: tuple[Order, ...]

    @classmethod
    def of(cls, seat: str, *answers: Answer) -> "Orders":
        return cls(seat, (Script(answers),))

    @classmethod
    def joined(cls, given: Iterable[tuple[str, Order]]) -> "Orders":
        """From each order's seat, where one person holds several."""
        (first, order), *rest = given
        last, orders = first, [order]
        for seat, order in rest:
            orders += [order] if seat == last else [AsSeat(seat), order]
            last = seat
        return cls(first, tuple(orders))

    @property
    def seats(self) -> set[str]:
        return {self.seat, *(order.seat for order in self.orders if isinstance(order, AsSeat))}


@dataclass(frozen=True, slots=True)
class Attack(Errand):
    """Again and again, until the target falls or the piece's own action points run out."""

    piece: str
    target: str
    """A square."""
    weapon: str = ""
    """Empty for close assault."""

    def action(self) -> Action:
        if self.weapon:
            return Shoot(self.piece, self.weapon, self.target)
        return Assault(self.piece, self.target)

    def parts(self, view: View, seat: str) -> Sequence[Order]:
        cost = actions.price(view, seat, self.action())
        if not isinstance(cost, int) or cost > view.position.pieces[self.piece].ap:
            return ()
        return (Script((self.action(),)), self) if view.target_at(self.target) else ()
