"""The command group."""

from calthbot.chat.companion import Aide
from calthbot.games.wh40k.present.companion import COMPANION

AIDE = Aide(COMPANION, "Warhammer 40,000 on a real table: dice, missions and theatres of war")
