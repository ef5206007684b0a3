"""/rules, /hint and /orders, which each game answers in its own way."""

from discord.app_commands import autocomplete, command, describe

from calthbot.chat.commands.places import Commands, anywhere, at_home
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.game import Game
from calthbot.chat.replies import Reply, Visit, answered
from calthbot.core.typed import Suggestions, Typed, likeliest
from calthbot.store import games


async def _played_here(visit: Visit) -> Game | None:
    saved = await games.latest(visit.database, visit.channel)
    hosted = {one.ruleset.key: one for one in visit.desk.hosted if one.ruleset}
    return hosted.get(saved.kind) if saved else None


async def _rulebooks(visit: Visit, text: str) -> list[tuple[Game, Suggestions]]:
    """Each game with its topics that fit. The channel's own comes first if it has any, and
    otherwise the game with the nearest."""
    here = await _played_here(visit)
    found = {one: await one.topics(visit, text) for one in visit.desk.hosted}
    nearest = likeliest(text, [(one, map(_name, topics.values())) for one, topics in found.items()])
    order = sorted(found, key=lambda one: (not found[one], one is not here, one is not nearest))
    return [(one, found[one]) for one in order]


def _name(topic: str) -> str:
    """Without what follows it in brackets, as in "Run (action)"."""
    return topic.partition(" (")[0]


async def _topics(visit: Visit, typed: Typed, text: str) -> Suggestions:
    books = await _rulebooks(visit, text)
    return {label: topic for _, topics in books for label, topic in topics.items()}


@command(description="Look up any rule, weapon, model, card or scenario, or a mark on the board")
@anywhere
@describe(topic="What to look up")
@autocomplete(topic=suggesting(_topics))
@answered
async def rules(visit: Visit, topic: str) -> Reply:
    (game, _), *_ = await _rulebooks(visit, topic)
    return await game.look_up(visit, topic)


@command(description="Suggest an order, and say why")
@at_home
@describe(allow="Against a person, hints need both players to allow them")
@answered
async def hint(visit: Visit, allow: bool | None = None) -> Reply:
    table = await visit.hall.look(visit.channel)
    return await (await visit.desk.game_of(table.saved.id)).hint(visit, table, allow)


@command(description="Choose, in secret, how questions in mid-action are answered for you")
@at_home
@answered
async def orders(visit: Visit) -> Reply:
    return await (await _played_here(visit) or visit.desk.hosted[0]).standing_orders(visit)


SHARED: Commands = (rules, hint, orders)
