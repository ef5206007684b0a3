"""Packs that name their game with a `game` key. Calth's have none, and it keeps its own."""

import asyncio
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import cast
from weakref import WeakValueDictionary

from calthbot.core import files
from calthbot.core.files import MOST_PACKS, NO_ROOM, ContentError
from calthbot.core.refusals import Refused
from calthbot.core.words import inert, listed, quoted
from calthbot.store import pack_rows
from calthbot.store.database import Database
from calthbot.store.formats import FIRST_KIND
from calthbot.store.pack_rows import StoredPack
from calthbot.table.ruleset import Report, Ruleset
from calthbot.table.workers import Workers

EXAMINING_SECONDS = 60


def ruleset_for(kind: str, rulesets: Iterable[Ruleset]) -> Ruleset:
    known = {one.key: one for one in rulesets if one.key != FIRST_KIND}
    if kind not in known:
        use = f"Write {listed(known, 'or')}, or leave it" if known else "Leave it"
        raise ContentError(f"game: it cannot be {quoted(kind)} here. {use} out for Calth.")
    return known[kind]


def read_folder(folder: Path | None, rulesets: Sequence[Ruleset]) -> list[StoredPack]:
    """The host's. Raises ContentError unless all of them work."""
    found: list[StoredPack] = []
    for path in files.pack_paths(folder) if folder else ():
        with files.naming(path):
            text = files.decode(files.read_bytes(path))
            if kind := files.game_named_in(text):
                ruleset_for(kind, rulesets).examine(text, _texts(found, kind))
                found.append(StoredPack(kind, path.name, inert(path.stem), text))
    return found


class Packs:
    """An owner is a server, or in direct messages a person."""

    def __init__(self, database: Database, workers: Workers, hosts: Sequence[StoredPack]) -> None:
        self._database, self._workers, self.hosts = database, workers, hosts
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def texts(self, owner: int, kind: str) -> list[str]:
        """Those that apply to a game: the host's, and then the owner's in the order added."""
        return _texts([*self.hosts, *await self.own(owner)], kind)

    async def own(self, owner: int) -> list[StoredPack]:
        return [one for one in await pack_rows.of(self._database, owner) if one.kind != FIRST_KIND]

    async def add(
        self, owner: int, of_server: bool, pack: StoredPack, install: bool, asker: int
    ) -> tuple[Report, bool]:
        """Returns what it adds, and whether it takes the place of one with the same key."""
        ruleset = ruleset_for(pack.kind, cast(Iterable[Ruleset], self._database.kinds.values()))
        async with self._locks.setdefault(owner, asyncio.Lock()):
            own = await self.own(owner)
            others = [one for one in own if one.key != pack.key]
            if install and len(others) >= MOST_PACKS:
                raise Refused(NO_ROOM)
            beside = _texts([*self.hosts, *others], pack.kind)
            report = await self._workers.run(
                ruleset.examine, pack.text, beside, seconds=EXAMINING_SECONDS, asker=asker
            )
            if install:
                async with self._database.transaction() as connection:
                    await pack_rows.put(connection, owner, of_server, pack)
            return report, len(others) < len(own)

    async def remove(self, owner: int, pack: StoredPack) -> None:
        async with self._database.transaction() as connection:
            await pack_rows.remove(connection, owner, pack.key)


def _texts(packs: Iterable[StoredPack], kind: str) -> list[str]:
    return [pack.text for pack in packs if pack.kind == kind]
