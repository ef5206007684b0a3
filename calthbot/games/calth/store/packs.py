"""Calth's packs that a server or a person has added."""

from calthbot.store import pack_rows as stored
from calthbot.store.database import Database
from calthbot.store.formats import FIRST_KIND
from calthbot.store.transaction import Transaction
from ..content.shelf import Pack


async def of(database: Database, owner: int) -> list[Pack]:
    found = await stored.of(database, owner)
    return [Pack(one.name, one.text) for one in found if one.kind == FIRST_KIND]


async def put(connection: Transaction, owner: int, of_server: bool, pack: Pack) -> None:
    row = stored.StoredPack(FIRST_KIND, pack.key, pack.name, pack.text)
    await stored.put(connection, owner, of_server, row)


async def remove(connection: Transaction, owner: int, pack: Pack) -> None:
    await stored.remove(connection, owner, pack.key)
