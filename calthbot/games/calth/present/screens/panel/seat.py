"""What every screen of the panel starts from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from calthbot.core.screen import Button, Tone
from render.scene import Scene
from ....players.standing import Orders
from ....rules.events import Event
from ....rules.game import View
from ....rules.procedure import Decision
from ....rules.terms import Side
from ...reading.routes import do
from ...wording.report import alt_text
from ..choices import Option
from ..scene import story_scene

MOST_DETAILS = 12


@dataclass(frozen=True, slots=True)
class Seat:
    """A side that the game is waiting for, and all that it may know."""

    view: View
    decision: Decision
    orders: Orders
    events: Sequence[Event] = ()
    """What has happened so far in this step."""
    has_entered: bool = False
    """There is a roll of real dice that can be taken back."""
    news: Sequence[Event] = ()
    """What came before this step and is new to the player, to be drawn too."""
    first: str | None = None
    """The hex of the unit to open on, if not the likeliest."""

    @property
    def side(self) -> Side:
        return self.decision.side

    @property
    def side_to_name(self) -> Side | None:
        """At a real table, the person looking may be the other player."""
        return self.side if self.view.position.on_a_table else None

    @property
    def alt(self) -> str:
        return alt_text(self.view, self.side)

    def scene(self) -> Scene:
        return story_scene(self.view, self.side, [*self.news, *self.events])

    def buttons(self, options: Iterable[Option], tone: Tone = Tone.GO) -> list[Button]:
        """Green buttons are the ones that make a move."""
        return [Button(option.label, do(self.view, option.answer), tone) for option in options]


def details(options: Iterable[Option]) -> list[str]:
    return [f"**{o.label.split(' · ')[0]}** {o.detail}" for o in options if o.detail]
