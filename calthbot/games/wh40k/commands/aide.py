"""The command group."""

from calthbot.chat.companion import Aide
from ..present.companion import COMPANION

AIDE = Aide(COMPANION, "Warhammer 40,000 on a real table: dice, missions and theatres of war")
