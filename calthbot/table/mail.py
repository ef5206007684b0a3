"""Posts on their way through the outbox."""

import json
from dataclasses import dataclass, replace

from aiosqlite import Connection

from calthbot.present.posts import Post
from calthbot.rules.scenario import Content
from calthbot.store import codec, games, outbox
from calthbot.store.database import Database
from calthbot.store.games import SavedGame


@dataclass(frozen=True, slots=True)
class Letter:
    row: outbox.Waiting
    content: Content
    post: Post


async def enqueue(connection: Connection, game: SavedGame, post: Post) -> None:
    data = codec.to_data(post, without={"events"})
    data["events"] = [codec.tagged(event) for event in post.events]
    await outbox.add(connection, game.id, game.channel_id, codec.dumps(data))


async def next_letter(database: Database, channel_id: int) -> Letter | None:
    row = await outbox.first(database, channel_id)
    if row is None:
        return None
    data = json.loads(row.post)
    events = tuple(codec.untagged(event) for event in data.pop("events"))
    bundle = await games.bundle(database, row.content)
    return Letter(row, bundle.content, replace(codec.from_data(Post, data), events=events))
