"""The computer against itself, in any game, with no database."""

from collections.abc import Iterator
from dataclasses import replace

from calthbot.core.people import level_of
from calthbot.dice.stream import Stream
from calthbot.table.hall import new_game
from calthbot.table.ruleset import Invitation
from calthbot.table.session import Progress, Session


def play_out(wish: Invitation, secret: bytes, nodes: int) -> Iterator[tuple[Session, Progress]]:
    """Each seat of `wish` holds a level. Yields after every move, until the game is over."""
    table, luck = new_game(wish, lambda: 0), Stream(secret, 0)
    table.deal(luck)
    while not table.is_over:
        user = table.saved.players[table.waiting]
        table.apply(user, table.thinker(user, nodes)(level_of(user) or ""))
        yield table, table.advance(luck)
        table.saved = replace(table.saved, revision=table.saved.revision + 1)
