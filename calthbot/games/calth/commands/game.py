"""Calth, as the bot is given it."""

from calthbot.chat.layout import Address
from calthbot.chat.replies import Reply, Response, Visit
from calthbot.store.slips import Slip
from ..table.ruleset import RULES
from . import computer, controls, looking, orders, packs, refereeing, starting
from .reaching import WithPacks


class CalthGame(WithPacks):
    ruleset = RULES
    commands = (
        starting.campaign,
        packs.pack,
        *orders.COMMANDS,
        *looking.COMMANDS,
        *refereeing.COMMANDS,
        *computer.COMMANDS,
    )

    async def follow(self, address: Address, words: list[str], visit: Visit) -> Reply:
        return await controls.follow(address, words, visit)

    async def follow_slip(
        self, slip: Slip, revision: int, words: list[str], visit: Visit
    ) -> Response:
        return await refereeing.follow_match(visit, slip, revision, words)
