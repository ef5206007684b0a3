"""/rules, /hint and /orders, which each game answers in its own way."""

from discord.app_commands import autocomplete, command, describe

from calthbot.chat import rulebooks
from calthbot.chat.commands.places import Commands, anywhere, at_home
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.replies import Reply, Visit, answered
from calthbot.core.typed import Suggestions, Typed


async def _topics(visit: Visit, typed: Typed, text: str) -> Suggestions:
    return await rulebooks.suggestions(visit, text)


@command(description="Look up any rule, weapon, model, card or scenario, or a mark on the board")
@anywhere
@describe(topic="What to look up")
@autocomplete(topic=suggesting(_topics))
@answered
async def rules(visit: Visit, topic: str) -> Reply:
    return await rulebooks.look_up(visit, topic)


@command(description="Suggest an order, and say why")
@at_home
@describe(allow="Against a person, hints need both players to allow them")
@answered
async def hint(visit: Visit, allow: bool | None = None) -> Reply:
    table = await visit.hall.look(visit.channel)
    reply = await (await visit.desk.game_of(table.saved.id)).hint(visit, table, allow)
    if allow is None:
        await visit.hall.ledger.note_hint(table)
    return reply


@command(description="Choose, in secret, how questions in mid-action are answered for you")
@at_home
@answered
async def orders(visit: Visit) -> Reply:
    game = await rulebooks.played_here(visit) or visit.desk.hosted[0]
    return await game.standing_orders(visit)


SHARED: Commands = (rules, hint, orders)
