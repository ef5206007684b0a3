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


async def enqueue(connection: Transaction, game: SavedGame, post: Post) -> None:
    text = codec.to_text(post, format=codec.FORMAT, events=list(map(codec.tagged, post.events)))
    await outbox.add(connection, game.id, game.channel_id, text)


async def read(database: Database, row: outbox.Waiting) -> tuple[Ruleset, Any, Post]:
    """The post, with its game's ruleset and content."""
    ruleset, data = ruleset_of(database, row.kind), json.loads(row.post)
    events = tuple(codec.from_tagged(ruleset.events, event) for event in data.pop("events"))
    post = replace(codec.from_data(ruleset.post, data), events=events)
    return ruleset, await games.bundle(database, row.content, row.kind), post
