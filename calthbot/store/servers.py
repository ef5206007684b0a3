"""What a server's moderators have chosen."""

import json
from dataclasses import dataclass

from calthbot.store import codec
from calthbot.store.database import Database
from calthbot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Server:
    threads: bool = False
    """A new game opens a thread unless it is told not to."""
    channels: tuple[int, ...] = ()
    """Where games may be started. With none, anywhere."""
    off: tuple[str, ...] = ()
    """The companions that are switched off."""


async def find(database: Database, guild: int) -> Server:
    rows = await database.read("SELECT state FROM servers WHERE guild_id = ?", guild)
    return codec.from_data(Server, json.loads(rows[0][0])) if rows else Server()


async def put(connection: Transaction, guild: int, server: Server) -> None:
    state = codec.to_text(server)
    await connection.execute("REPLACE INTO servers VALUES (?, ?)", (guild, state))
