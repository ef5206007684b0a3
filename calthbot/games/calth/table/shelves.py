"""Which packs apply where: the host's, and then a server's or a person's own."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakValueDictionary

from cachetools import LRUCache

from calthbot.core.refusals import Refused
from calthbot.core.screen import Attachment
from calthbot.store.database import Database
from calthbot.table.workers import Workers
from ..content.files import ContentError, read_bytes
from ..content.shelf import Pack, Shelf, built_in
from ..content.vocabulary import MOST_PACKS
from ..players.trial import trouble
from ..present.screens import packs as words
from ..store import packs

_EXAMINING_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Stack:
    shelf: Shelf
    own: tuple[Pack, ...] = ()
    idle: dict[str, str] = field(default_factory=dict)
    """Packs that the host's own have since broken, each with its first mistake."""


@dataclass(frozen=True, slots=True)
class Report:
    changes: list[str]
    maps: list[Attachment]


def read_folder(folder: Path | None) -> list[Pack]:
    """The host's packs, in order of file name. Raises ContentError unless all of them work."""
    if folder is None:
        return []
    if not folder.is_dir():
        raise ContentError(f"CALTHBOT_PACKS: {folder} is not a folder.")
    found: list[Pack] = []
    shelf = built_in()
    for path in sorted(
        p
        for p in folder.iterdir()
        if p.suffix.lower() in (".toml", ".txt") and not p.name.lower().startswith((".", "readme"))
    ):
        try:
            found.append(Pack.read(read_bytes(path), path.name))
            if found[-1].key in (pack.key for pack in found[:-1]):
                raise ContentError(f"an earlier file is also the pack {found[-1].name}.")
            shelf = tried(shelf, found[-1])
        except ContentError as error:
            raise ContentError(*(f"{path}: {problem}" for problem in error.problems)) from None
    return found


def tried(before: Shelf, pack: Pack) -> Shelf:
    """With the pack, once each scenario that it bears on has been played a little."""
    after = before.plus(pack)
    touched = {n: b.content for n, b in after.scenarios.items() if pack.name in b.content.packs}
    if problems := [
        f"scenarios.{n}: {what}" for n, content in touched.items() if (what := trouble(content))
    ]:
        raise ContentError(*problems)
    return after


def examine(earlier: Sequence[Pack], old: Pack | None, pack: Pack, later: Sequence[Pack]) -> Report:
    """What will be different in play once `pack` has the place of `old`. Raises ContentError."""
    base = _stacked(built_in(), earlier).shelf
    after = tried(base, pack)
    for other in later:
        try:
            after = tried(after, other)
        except ContentError as error:
            raise ContentError(
                *(f"the pack {other.name} would break: {p}" for p in error.problems)
            ) from None
    before = _stacked(base, [old, *later]).shelf if old else base
    maps, undrawn = words.pictures(before, after)
    notes = [f"About it: {pack.about}"] if pack.about else []
    notes += words.changes(before, after)
    if later:
        notes.append(f"Later packs win where they differ: {', '.join(p.name for p in later)}")
    if undrawn:
        notes.append(f"{undrawn} more did not fit among the pictures: `calthbot draw` draws any")
    return Report(notes, maps)


def _stacked(shelf: Shelf, own: Sequence[Pack]) -> Stack:
    idle = {}
    for pack in own:
        try:
            shelf = shelf.plus(pack)
        except ContentError as error:
            idle[pack.name] = error.problems[0]
    return Stack(shelf, tuple(own), idle)


class Shelves:
    def __init__(self, database: Database, workers: Workers, hosts: Sequence[Pack] = ()) -> None:
        self._database, self._workers, self.hosts = database, workers, tuple(hosts)
        self._plain = _stacked(built_in(), hosts)
        self._stacks: LRUCache[int, Stack] = LRUCache(32)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def shelf(self, owner: int) -> Shelf:
        return (await self.stack(owner)).shelf

    async def stack(self, owner: int) -> Stack:
        own = tuple(await packs.of(self._database, owner))
        if not own:
            return Stack(self._plain.shelf)
        stack = self._stacks.get(owner)
        if stack is None or stack.own != own:
            stack = self._stacks[owner] = await asyncio.to_thread(_stacked, self._plain.shelf, own)
        return stack

    async def add(
        self, owner: int, of_server: bool, pack: Pack, install: bool, asker: int = 0
    ) -> tuple[Report, bool]:
        """Returns what it changes, and whether it takes the place of one of the same name."""
        async with self._locks.setdefault(owner, asyncio.Lock()):
            stack = await self.stack(owner)
            keys = [one.key for one in stack.own]
            at = keys.index(pack.key) if pack.key in keys else len(keys)
            if install and at >= MOST_PACKS:
                raise Refused(f"{MOST_PACKS} packs is the most. `/pack remove` makes room.")
            later = [one for one in stack.own[at + 1 :] if one.name not in stack.idle]
            earlier = (*self.hosts, *stack.own[:at])
            old = stack.own[at] if at < len(keys) else None
            report = await self._workers.run(
                examine, earlier, old, pack, later, seconds=_EXAMINING_SECONDS, asker=asker
            )
            if install:
                async with self._database.transaction() as connection:
                    await packs.put(connection, owner, of_server, pack)
            return report, old is not None

    async def remove(self, owner: int, pack: Pack) -> None:
        async with self._locks.setdefault(owner, asyncio.Lock()):
            stack = await self.stack(owner)
            left = [one for one in stack.own if one.key != pack.key]
            idle = (await asyncio.to_thread(_stacked, self._plain.shelf, left)).idle
            if broken := next((name for name in idle if name not in stack.idle), None):
                raise Refused(f"**{broken}** needs it ({idle[broken]}) Remove that one first.")
            async with self._database.transaction() as connection:
                await packs.remove(connection, owner, pack)
