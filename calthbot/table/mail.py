"""Posts on their way through the outbox."""

import json
from dataclasses import replace
from typing import Any

from calthbot.present.public_posts import Post
from calthbot.store import codec, games, outbox
from calthbot.store.database import Database
from calthbot.store.games import SavedGame
from calthbot.store.transaction import Transaction
from calthbot.table.ruleset import Ruleset, ruleset_of

_ABOUT_TO_GO = 2
"""A post whose hold ends this soon is left alone, or it could be sent as it is being joined."""


async def enqueue(
    connection: Transaction, game: SavedGame, post: Post, held_until: float = 0
) -> None:
    text = codec.to_text(post, format=codec.FORMAT, events=list(map(codec.tagged, post.events)))
    await outbox.add(connection, game.id, game.channel_id, text, held_until)


async def read(database: Database, row: outbox.Waiting) -> tuple[Ruleset, Any, Post]:
    """The post, with its game's ruleset and content."""
    ruleset = ruleset_of(database, row.kind)
    return ruleset, await games.bundle(database, row.content, row.kind), _post(ruleset, row.post)


async def take_held(
    database: Database, connection: Transaction, game: SavedGame, now: float
) -> Post | None:
    """Takes the game's held post out of the outbox, to be put back with more in it."""
    found = await outbox.held(database, game.id, game.channel_id, now + _ABOUT_TO_GO)
    if found is None:
        return None
    await outbox.remove(connection, found[0])
    return _post(ruleset_of(database, game.kind), found[1])


def _post(ruleset: Ruleset, text: str) -> Post:
    data = json.loads(text)
    events = tuple(codec.from_tagged(ruleset.events, event) for event in data.pop("events"))
    post: Post = replace(codec.from_data(ruleset.post, data), events=events)
    return post
