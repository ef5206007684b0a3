"""Posts on their way through the outbox."""

import json
from dataclasses import replace

from calthbot.games.calth.present.screens.posts import Post
from calthbot.games.calth.rules.scenario import Content
from calthbot.store import codec, games, outbox
from calthbot.store.database import Database
from calthbot.store.games import SavedGame
from calthbot.store.transaction import Transaction


async def enqueue(connection: Transaction, game: SavedGame, post: Post) -> None:
    text = codec.to_text(post, format=codec.FORMAT, events=list(map(codec.tagged, post.events)))
    await outbox.add(connection, game.id, game.channel_id, text)


async def open_letter(database: Database, row: outbox.Waiting) -> tuple[Content, Post]:
    data = json.loads(row.post)
    events = tuple(codec.untagged(event) for event in data.pop("events"))
    bundle = await games.bundle(database, row.content)
    return bundle.content, replace(codec.from_data(Post, data), events=events)
