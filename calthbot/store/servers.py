"""What a server's moderators have chosen, and whether it has been greeted."""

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
    greeted: bool = False


async def find(database: Database, guild: int) -> Server:
    rows = await database.read("SELECT state FROM servers WHERE guild_id = ?", guild)
    return codec.from_data(Server, json.loads(rows[0][0])) if rows else Server()


async def is_known(database: Database, guild: int) -> bool:
    """Whether it has been seen to join, or has set anything up or played."""
    columns = {"servers": "guild_id", "games": "guild_id", "sittings": "guild_id", "packs": "owner"}
    sql = " OR ".join(f"EXISTS (SELECT 1 FROM {t} WHERE {c} = ?1)" for t, c in columns.items())
    return bool((await database.read(f"SELECT {sql}", guild))[0][0])


async def put(connection: Transaction, guild: int, server: Server) -> None:
    state = codec.to_text(server)
    await connection.execute("REPLACE INTO servers VALUES (?, ?)", (guild, state))
