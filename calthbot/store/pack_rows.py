"""The packs that a server or a person has added, for every kind of game."""

from dataclasses import dataclass, field

from calthbot.store.database import Database
from calthbot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class StoredPack:
    kind: str
    key: str
    """Unique among its owner's packs."""
    name: str
    text: str = field(repr=False)


async def of(database: Database, owner: int) -> list[StoredPack]:
    sql = "SELECT kind, key, name, text FROM packs WHERE owner = ? ORDER BY id"
    return [StoredPack(*row) for row in await database.read(sql, owner)]


async def put(connection: Transaction, owner: int, of_server: bool, pack: StoredPack) -> None:
    """An update keeps its place in the order."""
    await connection.execute(
        "INSERT INTO packs (owner, of_server, kind, key, name, text) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET name = excluded.name, text = excluded.text",
        (owner, of_server, pack.kind, pack.key, pack.name, pack.text),
    )


async def remove(connection: Transaction, owner: int, key: str) -> None:
    await connection.execute("DELETE FROM packs WHERE owner = ? AND key = ?", (owner, key))
