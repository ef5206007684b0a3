"""The companions' command groups. `common` has what they share."""

from typing import Any

from calthbot.chat.companions import heresy, hulk, wh40k
from calthbot.chat.companions.common import Aide

AIDES: tuple[Aide[Any], ...] = (hulk.AIDE, heresy.AIDE, wh40k.AIDE)
