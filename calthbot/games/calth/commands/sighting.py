"""/sight and its buttons, which anyone may use at any time."""

import asyncio
from dataclasses import replace
from functools import partial

from calthbot.chat.replies import Reply, Visit
from calthbot.core.screen import Button, Tone
from ..present.reading.typed import hex_from
from ..present.screens import dangers, lookup
from .reaching import look

ROUTES = ("danger", "seen", "sight")


async def follow(visit: Visit, words: list[str], game: int | None = None) -> Reply:
    """In a thread, since each of these looks along a line to every hex."""
    table = await look(visit, game)
    view, hexes = table.view(), [hex_from(word) for word in words[1:]]
    match words[0], hexes:
        case "sight", [hex]:
            draw = partial(lookup.sight_screen, view, hex)
        case "seen", [hex, *unit]:
            draw = partial(dangers.seen_screen, view, hex, *unit[:1])
        case _:
            draw = partial(dangers.danger_screen, view, table.sides_of(visit.user), *hexes[:1])
    screen = await asyncio.to_thread(draw)
    if table.is_live and table.is_turn_of(visit.user):
        screen = replace(screen, footer=[Button("Back to my turn", "turn", Tone.MAIN)])
    return Reply.at(table, screen)
