"""/do: typed orders, for whichever game is in the channel."""

from functools import partial

from discord.app_commands import Range, autocomplete, command, describe

from calthbot.chat.commands.places import Commands, at_home
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.game import Game
from calthbot.chat.replies import Reply, Visit, answered
from calthbot.core.typed import Suggestions, Typed
from calthbot.table.session import Session


async def _played_here(visit: Visit) -> tuple[Game, Session]:
    table = await visit.hall.look(visit.channel)
    table.own_sides(visit.user)
    table.require_live()
    return await visit.desk.game_of(table.saved.id), table


async def _suggestions(visit: Visit, _: Typed, text: str) -> Suggestions:
    game, table = await _played_here(visit)
    return await visit.hall.rehearse(
        visit.user, partial(game.suggest_orders, table, visit.user, text)
    )


@command(description="Type your orders in one line, or answer the question in front of you")
@at_home
@describe(orders="Pick from the list, or type, such as: C4 run E5; E5 shoot F6")
@autocomplete(orders=suggesting(_suggestions))
@answered
async def do(visit: Visit, orders: Range[str, 1, 1500]) -> Reply:
    async with visit.desk.once(visit.channel, visit.user, f"do {orders}"):
        game, table = await _played_here(visit)
        return await game.take_orders(visit, table, orders)


SHARED: Commands = (do,)
