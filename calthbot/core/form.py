"""A form that a person fills in, before it is laid out for Discord."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from calthbot.core.refusals import Refused
from calthbot.core.screen import Button

FORM = "form"
"""A control whose route starts with this word opens a form."""
MOST_FIELDS, LONGEST_VALUE = 5, 4000

Filled = Mapping[str, str]
"""By each field's key: what was typed, or the routes of the options chosen, separated by spaces."""


@dataclass(frozen=True, slots=True)
class Field:
    key: str
    label: str
    value: str = ""
    """What it holds as the form opens."""
    hint: str = ""
    """Shown under the label."""
    required: bool = True
    long: bool = False
    """Has room for several lines."""
    most: int = LONGEST_VALUE
    """Characters."""
    options: Sequence[Button] = ()
    """Makes it a menu. An option's route is one word."""
    many: bool = False

    def refusal(self, cause: str) -> Refused:
        return Refused(f"**{self.label}:** {cause}")

    def shown(self) -> str:
        chosen = [option.label for option in self.options if option.route in self.value.split()]
        return ", ".join(chosen) if self.options else self.value


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    fields: Sequence[Field]
    back: str = ""
    """The route of the screen that it was opened from."""

    @property
    def stamp(self) -> int:
        """Differs once what it opens with has changed."""
        return zlib.crc32(repr([(field.key, field.value) for field in self.fields]).encode())

    def __getitem__(self, key: str) -> Field:
        return next(field for field in self.fields if field.key == key)

    def holding(self, filled: Filled) -> "Form":
        fields = [replace(one, value=filled.get(one.key, one.value)) for one in self.fields]
        return replace(self, fields=fields)
