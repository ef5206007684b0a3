"""What every screen of the panel starts from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from calthbot.core.refusals import Refused
from calthbot.core.screen import Button, Screen
from render.squares.scene import Crop, Scene
from ....players.errands import Errand, Order, Script
from ....rules import actions
from ....rules.events import Event
from ....rules.game import View
from ....rules.mission import GENESTEALERS
from ....rules.position import Piece
from ....rules.procedure import Question
from ....rules.squares import Square
from ...desk import Desk
from ...wording import names
from .. import scene

MOST_OPTIONS = 25
BACK = Button("Back", "next")


@dataclass(frozen=True, slots=True)
class Sitting:
    desk: Desk
    news: Sequence[Event] = ()

    @property
    def view(self) -> View:
        return self.desk.view

    @property
    def question(self) -> Question | None:
        """None unless it is theirs to answer."""
        return self.desk.decision.question if self.desk.decision and self.desk.awaited else None

    @property
    def is_brood(self) -> bool:
        return GENESTEALERS in self.desk.seats

    def seat_for(self, piece: Piece) -> str:
        """The seat that would order it about."""
        if self.is_brood and actions.is_controlling(self.view, GENESTEALERS):
            return GENESTEALERS
        return self.awaited(piece.seat)

    def awaited(self, seat: str) -> str:
        if seat not in self.desk.seats:
            raise LookupError(seat)
        if seat not in self.desk.awaited:
            raise Refused(f"{names.seat(self.view.mission, seat)} can do no more in this turn.")
        return seat

    def title(self, name: str, *more: str) -> str:
        turn = f"turn {self.view.position.turn} of {self.view.last_turn}"
        return " · ".join((f"**{name}**", turn, *more))

    def picture(self, around: Sequence[Square] = (), margin: int = 2, **marks: Any) -> Scene:
        """Cropped to those squares, if there are any."""
        crop = Crop(tuple(map(scene.xy, around)), margin) if around else None
        return replace(scene.plain(self.view, self.news), crop=crop, **marks)

    def screen(self, text: str, picture: Scene, **parts: Any) -> Screen:
        return Screen(text, picture, scene.in_words(self.view), **parts)


def first_script(view: View, seat: str, *orders: Order) -> Script | None:
    """What those orders would do first. No button offers orders that have nothing."""
    for order in orders:
        if isinstance(order, Errand):
            if script := first_script(view, seat, *order.parts(view, seat)):
                return script
        elif isinstance(order, Script):
            return order
    return None


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)
