"""`/do` in Space Hulk."""

from functools import partial

from calthbot.chat import playing
from calthbot.chat.replies import Reply, Visit
from calthbot.core.screen import Screen
from calthbot.core.typed import Suggestions
from ..players.standing import StandingOrders
from ..present import reading
from ..table.session import Hulk
from . import habits


async def take_orders(visit: Visit, table: Hulk, text: str) -> Reply:
    read = partial(reading.read, table.desk(visit.user), text)
    found = await visit.hall.rehearse(visit.user, read)
    if isinstance(found, Screen):
        return Reply.at(table, found)
    if isinstance(found, StandingOrders):
        async with visit.hall.at(visit.channel, table.saved.id) as locked:
            return (await habits.keep(visit, Hulk.of(locked), found)).headed("✅ Changed.")
    return await playing.move(visit, table, found)


def suggest_orders(table: Hulk, user: int, text: str) -> Suggestions:
    return reading.suggest(table.desk(user), text)
