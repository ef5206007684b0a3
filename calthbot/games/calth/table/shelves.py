"""Which packs apply where: the host's, and then a server's or a person's own."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakValueDictionary

from cachetools import LRUCache

from calthbot.core.files import (
    MOST_PACKS,
    NO_ROOM,
    ContentError,
    game_named_in,
    naming,
    pack_paths,
    read_bytes,
)
from calthbot.core.refusals import Refused
from calthbot.core.words import clip
from calthbot.store.database import Database
from calthbot.table.packs import EXAMINING_SECONDS
from calthbot.table.ruleset import Report
from calthbot.table.workers import Workers
from ..content import entered
from ..content.library import Bundle
from ..content.shelf import Pack, Shelf, built_in
from ..content.tidy import Tables
from ..players.trial import trouble
from ..present.screens import packs as words
from ..store import packs


@dataclass(frozen=True, slots=True)
class Stack:
    shelf: Shelf
    own: tuple[Pack, ...] = ()
    idle: dict[str, str] = field(default_factory=dict)
    """Packs that the host's own have since broken, each with its first mistake."""
    entered: Tables = field(default_factory=dict)
    """What the pack that `/pack edit` writes says."""


def read_folder(folder: Path | None) -> list[Pack]:
    """The host's packs, in order of file name. Raises ContentError unless all of them work."""
    if folder is None:
        return []
    found: list[Pack] = []
    shelf = built_in()
    for path in pack_paths(folder):
        with naming(path):
            pack = Pack.read(read_bytes(path), path.name)
            if game_named_in(pack.text):
                continue
            if pack.key in (earlier.key for earlier in found):
                raise ContentError(f"an earlier file is also the pack {pack.name}.")
            shelf = tried(shelf, pack)
            found.append(pack)
    return found


def tried(before: Shelf, pack: Pack) -> Shelf:
    """With the pack, once each scenario that it bears on has been played a little."""
    after = before.plus(pack)
    _try_out({n: b for n, b in after.scenarios.items() if pack.name in b.content.packs})
    return after


def _try_out(scenarios: Mapping[int, Bundle]) -> None:
    if problems := [
        f"scenarios.{n}: {what}" for n, one in scenarios.items() if (what := trouble(one.content))
    ]:
        raise ContentError(*problems)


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
    if drafts := pack.tables()[0].get("drafts"):
        notes.append(f"Keeps unfinished maps, for scenarios {', '.join(map(str, drafts))}")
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
    mine = next((pack for pack in own if pack.key == entered.KEY), None)
    return Stack(shelf, tuple(own), idle, entered.tables_of(mine))


def revise(
    hosts: Sequence[Pack], own: Sequence[Pack], change: entered.Change
) -> tuple[Pack | None, str]:
    """The pack that `/pack edit` writes, changed and put last, so that what is entered is what is
    played. Also says what else that changes. Raises ContentError."""
    plain = _stacked(built_in(), hosts).shelf
    old = next((pack for pack in own if pack.key == entered.KEY), None)
    now, others = _stacked(plain, own), _stacked(plain, [pack for pack in own if pack != old])
    if broken := next((name for name in others.idle if name not in now.idle), None):
        raise Refused(
            f"The pack **{broken}** is built on **{entered.NAME}**, which forms therefore cannot "
            "change. Remove it first, or change the file that `/pack export` gives."
        )
    pack = entered.revised(old, change, others.shelf)
    if pack is None:
        return None, ""
    after = others.shelf.plus(pack)
    _try_out({n: b for n, b in after.scenarios.items() if b != now.shelf.scenarios.get(n)})
    if old is None or old == own[-1] or not (won := _regained(others.shelf, old, now.shelf)):
        return pack, ""
    return pack, f"**{pack.name}** is now the last pack, so its other values win too. {won}."


def _regained(others: Shelf, mine: Pack, now: Shelf) -> str:
    with suppress(ContentError):
        lines = words.changes(now, others.plus(mine))
        return clip(". ".join(line for line in lines if line != words.NO_CHANGE), 600)
    return ""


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
                raise Refused(NO_ROOM)
            later = [one for one in stack.own[at + 1 :] if one.name not in stack.idle]
            earlier = (*self.hosts, *stack.own[:at])
            old = stack.own[at] if at < len(keys) else None
            report = await self._workers.run(
                examine, earlier, old, pack, later, seconds=EXAMINING_SECONDS, asker=asker
            )
            if install:
                async with self._database.transaction() as connection:
                    await packs.put(connection, owner, of_server, pack)
            return report, old is not None

    async def enter(
        self, owner: int, of_server: bool, seen: Stack, change: entered.Change, asker: int
    ) -> str:
        """Makes a change that was worked out from `seen`. Returns anything more to tell."""
        async with self._locks.setdefault(owner, asyncio.Lock()):
            own = (await self.stack(owner)).own
            if own != seen.own:
                raise Refused("Someone changed the packs here at the same moment. Try again.")
            old = next((one for one in own if one.key == entered.KEY), None)
            if old is None and len(own) >= MOST_PACKS:
                raise Refused(NO_ROOM)
            pack, remark = await self._workers.run(
                revise, self.hosts, own, change, seconds=EXAMINING_SECONDS, asker=asker
            )
            async with self._database.transaction() as connection:
                if old:
                    await packs.remove(connection, owner, old)
                if pack:
                    await packs.put(connection, owner, of_server, pack)
            return remark

    async def remove(self, owner: int, pack: Pack) -> None:
        async with self._locks.setdefault(owner, asyncio.Lock()):
            stack = await self.stack(owner)
            left = [one for one in stack.own if one.key != pack.key]
            idle = (await asyncio.to_thread(_stacked, self._plain.shelf, left)).idle
            if broken := next((name for name in idle if name not in stack.idle), None):
                raise Refused(f"**{broken}** needs it ({idle[broken]}) Remove that one first.")
            async with self._database.transaction() as connection:
                await packs.remove(connection, owner, pack)
