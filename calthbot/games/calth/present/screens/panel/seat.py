"""What every screen of the panel starts from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from calthbot.core.screen import Button, Tone
from calthbot.games.calth.players.standing import Orders
from calthbot.games.calth.present.reading.routes import do
from calthbot.games.calth.present.screens.choices import Option
from calthbot.games.calth.present.screens.scene import board_scene
from calthbot.games.calth.present.wording.report import alt_text
from calthbot.games.calth.rules.events import Event
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.procedure import Decision
from calthbot.games.calth.rules.terms import Side
from render.scene import Scene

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

    @property
    def side(self) -> Side:
        return self.decision.side

    @property
    def alt(self) -> str:
        return alt_text(self.view, self.side)

    def scene(self) -> Scene:
        return board_scene(self.view, self.side, self.events)

    def buttons(self, options: Iterable[Option], tone: Tone = Tone.GO) -> list[Button]:
        """Green buttons are the ones that make a move."""
        return [Button(option.label, do(self.view, option.answer), tone) for option in options]


def details(options: Iterable[Option]) -> list[str]:
    return [f"**{o.label.split(' · ')[0]}** {o.detail}" for o in options if o.detail]
