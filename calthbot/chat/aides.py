"""The companions' command groups. `common` has what they share."""

from typing import Any

from calthbot.chat.companion import Aide
from calthbot.games.heresy import commands as heresy
from calthbot.games.hulk.referee import commands as hulk
from calthbot.games.wh40k import commands as wh40k

AIDES: tuple[Aide[Any], ...] = (hulk.AIDE, heresy.AIDE, wh40k.AIDE)
