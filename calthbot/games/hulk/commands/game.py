"""Space Hulk on a board, as the bot is given it."""

import asyncio
from collections.abc import Sequence

from calthbot.chat import playing
from calthbot.chat.game import Game
from calthbot.chat.layout import Address
from calthbot.chat.replies import Reply, Visit
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.typed import Suggestions
from calthbot.present.home import Offer
from calthbot.table.ruleset import Invitation
from calthbot.table.session import Session
from ..present.screens import offers
from ..present.screens.guide import help_screen
from ..store.bundles import Bundle
from ..table.ruleset import RULES, opening_view
from ..table.session import Hulk
from . import doing, habits, looking


class HulkGame(Game):
    name, title, ruleset = offers.NAME, RULES.title, RULES
    entries = offers.ENTRIES

    def guide(self) -> Screen:
        return help_screen()

    async def offers(self, visit: Visit) -> Sequence[Offer]:
        views = map(opening_view, (await looking.missions(visit)).values())
        return await asyncio.to_thread(lambda: list(map(offers.offer, views)))

    async def scenarios(self, visit: Visit) -> Suggestions:
        missions = await looking.missions(visit)
        return {f"{id} · {content.scenario.name}": id for id, content in missions.items()}

    async def invitation(self, visit: Visit, key: str, team: str, rival: int | None) -> Invitation:
        if (content := (await looking.missions(visit)).get(key)) is None:
            raise Refused("That mission came from a pack that is no longer installed.")
        bundle = Bundle.of(content)
        players = RULES.sides(bundle, visit.user, team, rival)
        return Invitation(RULES, bundle, visit.guild, visit.channel, visit.user, players)

    async def topics(self, visit: Visit, text: str) -> Suggestions:
        return await asyncio.to_thread((await looking.book(visit)).suggestions, text)

    async def look_up(self, visit: Visit, topic: str) -> Reply:
        return Reply(await asyncio.to_thread((await looking.book(visit)).screen, topic))

    async def follow(self, address: Address, words: list[str], visit: Visit) -> Reply:
        if words[:1] == [habits.ROUTE]:
            return await habits.follow(visit, address.game, words)
        try:
            return await playing.follow(address, words, visit)
        except Refused as refusal:
            table = await visit.hall.look(visit.channel, address.game)
            if not table.is_turn_of(visit.user):
                raise
            # A refusal must not cost them the panel.
            return await table.unhurried(playing.current, table, visit.user, f"🚫 {refusal}")

    async def take_orders(self, visit: Visit, table: Session, text: str) -> Reply:
        return await doing.take_orders(visit, Hulk.of(table), text)

    def suggest_orders(self, table: Session, user: int, text: str) -> Suggestions:
        return doing.suggest_orders(Hulk.of(table), user, text)

    async def standing_orders(self, visit: Visit) -> Reply:
        return await habits.follow(visit, None, [habits.ROUTE])
