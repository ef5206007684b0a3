"""A message with controls, before it is laid out for Discord.

A control's route is words separated by spaces. Posted buttons outlive releases, so a route keeps
its meaning for ever: `routes` lists them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from calthbot.core.pictures import Picture


class Tone(Enum):
    PLAIN = auto()
    MAIN = auto()
    GO = auto()
    DANGER = auto()


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    route: str
    tone: Tone = Tone.PLAIN
    note: str = ""
    """Shown under it, in a menu."""


@dataclass(frozen=True, slots=True)
class Menu:
    """Choosing an option follows its route. A menu never rolls dice."""

    placeholder: str
    options: Sequence[Button]
    current: str = ""
    many: bool = False
    """Several options may be chosen, and their routes are followed as one."""
    chosen: Sequence[str] = ()
    people: str = ""
    """With this route it lists the server's members, and the chosen one's id is added to it."""


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Inset:
    """One more picture, such as a part of a large board."""

    picture: Picture
    alt: str


@dataclass(frozen=True, slots=True)
class Screen:
    text: str
    picture: Picture | Attachment | None = None
    alt: str = ""
    caption: str = ""
    """Goes between the picture and the controls."""
    choices: Sequence[Button] = ()
    """Split into pages if there are too many."""
    menus: Sequence[Menu] = ()
    extras: Sequence[Button] = ()
    footer: Sequence[Button] = ()
    route: str = ""
    """Leads back to this screen, for turning its pages."""
    page: int = 0
    file: Attachment | None = None
    """Offered as a download."""
    gallery: Sequence[Attachment] = ()
    """Several pictures, in place of one."""
    insets: Sequence[Inset] = ()
    """Follow `picture`. Discord takes ten files in a message, so only the first nine are shown."""

    def headed(self, notice: str) -> "Screen":
        return replace(self, text=f"{notice}\n{self.text}".strip())


ALT_TEXT_LIMIT = 1024
