"""The command group."""

import discord

from calthbot.chat.companions.common import Aide
from calthbot.chat.desk import Reply
from calthbot.chat.layout import Address
from calthbot.chat.replies import Place, Plan
from calthbot.companions.wh40k.battle import State
from calthbot.present.companions.common import Move, tracker_screen
from calthbot.present.companions.wh40k.companion import COMPANION
from calthbot.table.sittings import Keeper


class _Aide(Aide[State]):
    async def confide(self, interaction: discord.Interaction, move: Move[State]) -> None:
        """A move answered privately: anyone who can see a reply can open its command's options."""

        async def plan(keeper: Keeper[State]) -> Plan:
            draft = keeper.move(await keeper.find(), move)

            async def work() -> Reply:
                sitting = await keeper.commit(draft)
                assert sitting
                text = f"{draft.text}\n{draft.whisper}"
                screen = tracker_screen(self.companion, sitting, keeper.state(sitting), text)
                return Reply(screen, Address(sitting.id, sitting.revision))

            return Plan(Place.PRIVATE, work)

        await self._respond(interaction, plan)


AIDE = _Aide(COMPANION, "Warhammer 40,000 on a real table: dice, missions and theatres of war")
