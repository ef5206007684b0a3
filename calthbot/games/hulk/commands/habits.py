"""Standing orders. A change makes no new revision, so nobody else can tell."""

from calthbot.chat.replies import Reply, Visit
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from ..players.standing import StandingOrders
from ..table.session import Hulk

ROUTE = "habits"


async def follow(visit: Visit, game: int | None, route: list[str]) -> Reply:
    """It works from any old panel."""
    async with visit.hall.at(visit.channel, game) as loaded:
        table = Hulk.of(loaded)
        table.require_live()
        try:
            chosen = table.follow(visit.user, route)
        except (ValueError, LookupError):
            raise Refused("That control no longer fits. `/orders` makes new ones.") from None
        if isinstance(chosen, StandingOrders):
            return await keep(visit, table, chosen)
    assert isinstance(chosen, Screen)
    return Reply.at(table, chosen)


async def keep(visit: Visit, table: Hulk, chosen: StandingOrders) -> Reply:
    """The caller holds the game's lock."""
    table.habits |= dict.fromkeys(table.desk(visit.user).seats, chosen)
    async with visit.hall.database.transaction() as connection:
        await visit.hall.ledger.store_orders(connection, table)
    screen = table.follow(visit.user, [ROUTE])
    assert isinstance(screen, Screen)
    return Reply.at(table, screen)
