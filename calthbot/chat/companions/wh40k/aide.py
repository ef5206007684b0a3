"""The command group."""

from calthbot.chat.companions.common import Aide
from calthbot.present.companions.wh40k.companion import COMPANION

AIDE = Aide(COMPANION, "Warhammer 40,000 on a real table: dice, missions and theatres of war")
