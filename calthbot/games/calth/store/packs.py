"""The packs that a server or a person has added."""

from calthbot.store.database import Database
from calthbot.store.transaction import Transaction
from ..content.shelf import Pack


async def of(database: Database, owner: int) -> list[Pack]:
    rows = await database.read("SELECT name, text FROM packs WHERE owner = ? ORDER BY id", owner)
    return [Pack(*row) for row in rows]


async def put(connection: Transaction, owner: int, of_server: bool, pack: Pack) -> None:
    """An update keeps its place in the order."""
    await connection.execute(
        "INSERT INTO packs (owner, of_server, key, name, text) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET name = excluded.name, text = excluded.text",
        (owner, of_server, pack.key, pack.name, pack.text),
    )


async def remove(connection: Transaction, owner: int, pack: Pack) -> None:
    await connection.execute("DELETE FROM packs WHERE owner = ? AND key = ?", (owner, pack.key))
