"""Taking the computer's turns."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakValueDictionary

from calthbot._released import Released
from calthbot.core.people import level_of, mention
from calthbot.core.refusals import Refused
from calthbot.store import games
from calthbot.store.database import StorageTrouble
from calthbot.table.hall import Hall
from calthbot.table.session import Session
from calthbot.table.workers import Workers

log = logging.getLogger(__name__)

_AT_ONCE = max(1, min(4, (os.cpu_count() or 2) - 1))
_FINISHER = "recruit"
"""With nobody to oppose it, a search would only keep people waiting for the result."""
_MOST_FOR_A_PERSON = 200
"""Moves, at one request."""


def require_unopposed(table: Session, user: int) -> None:
    table.require_live()
    table.own_sides(user)
    if not table.is_unopposed:
        raise Refused("The computer finishes a game only when the other side can no longer act.")
    if not table.is_turn_of(user):
        raise Refused("Only the player whose turn it is can have the game finished.")
    table.require_no_hands()


class Opponent:
    """Holds no game's lock while it thinks. Each rival has one move at a time in its queue."""

    hint = Released()

    def __init__(
        self,
        hall: Hall,
        nodes: int,
        post: Callable[[int], Awaitable[object]],
        stalled: Callable[[], None] = lambda: None,
    ) -> None:
        """`stalled` is told when a move could not be made or saved, so that `resume` is called."""
        self._hall, self.nodes, self._post, self.stalled = hall, nodes, post, stalled
        self._workers = Workers(_AT_ONCE)
        self._playing: set[asyncio.Task[object]] | None = set()
        self._thinking = asyncio.Semaphore(_AT_ONCE)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._rivals: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def play_on(self, channel_id: int, until: int | None = None) -> bool:
        """Move for as long as the channel's game is waiting for the computer. Returns True if it
        stopped short, because the game is waiting for the person `until` as well."""
        if self._playing is None:
            return False
        playing, task = self._playing, asyncio.current_task()
        assert task
        playing.add(task)
        try:
            return await self._play_on(channel_id, until)
        except StorageTrouble:
            self.stalled()
            return False
        finally:
            playing.discard(task)

    async def _play_on(self, channel_id: int, until: int | None) -> bool:
        lock = self._locks.setdefault(channel_id, asyncio.Lock())
        while True:
            # Someone who can move must not queue behind a move that is being thought about.
            if until and lock.locked() and await self._is_beside(channel_id, until):
                return True
            async with lock:
                if (table := await self._waiting(channel_id)) is None:
                    return False
                if until in table.awaited_people:
                    return True
                if not await self._move(table):
                    return False

    async def _waiting(self, channel_id: int) -> Session | None:
        """The channel's game, if it is waiting for the computer."""
        if not await games.computer_channels(self._hall.database, channel_id):
            return None
        table = await self._hall.look(channel_id)
        return table if table.awaited_computer else None

    async def _is_beside(self, channel_id: int, user: int) -> bool:
        table = await self._waiting(channel_id)
        return table is not None and user in table.awaited_people

    async def _move(self, table: Session) -> bool:
        """Returns whether to go on. An answer outlasts a team-mate's move, if it is still legal."""
        seat = table.awaited_computer or 0
        level = _FINISHER if table.is_unopposed else level_of(seat) or ""
        rival = max(table.saved.players.values())
        try:
            answer = await self._think(table.thinker(seat, self.nodes), level, rival)
        except Refused as trouble:
            log.warning("The computer could not move, and will try again: %s", trouble)
            self.stalled()
            return False
        try:
            async with self._rivals.setdefault(rival, asyncio.Lock()):  # It may need a thread.
                await self._hall.move(table.saved, seat, answer)
        except Refused:
            if await games.by_id(self._hall.database, table.saved.id) != table.saved:
                return True  # It was changed, moved or deleted while the computer thought.
            log.error("The computer chose an illegal move in game %s", table.saved.id)
            return False
        await self._post(table.saved.channel_id)
        return True

    async def finish_for(self, channel_id: int, game_id: int, user: int) -> Session:
        """Plays a person's side. If that is cut short, what was played is posted and they go on."""
        async with self._locks.setdefault(channel_id, asyncio.Lock()):
            table = await self._hall.look(channel_id, game_id)
            require_unopposed(table, user)
            notice = f"The computer plays on for {mention(user)}, at their request."
            for left in reversed(range(_MOST_FOR_A_PERSON)):
                answer = await self._think(table.thinker(user, self.nodes), _FINISHER, user)
                await self._hall.move(table.saved, user, answer, notice, more_to_come=bool(left))
                before, table = table, await self._hall.look(channel_id, game_id)
                notice *= table.saved.posted_count == before.saved.posted_count
                if not (table.is_turn_of(user) and table.is_unopposed):
                    break
            return table

    async def resume(self) -> None:
        """After a restart, finish the turns that were under way."""
        channels = await games.computer_channels(self._hall.database)
        for result in await asyncio.gather(*map(self.play_on, channels), return_exceptions=True):
            if isinstance(result, Exception):
                log.error("The computer could not resume a game", exc_info=result)

    async def is_well(self) -> bool:
        return await self._workers.is_well()

    async def close(self) -> None:
        """A move that is cut short is made after the next start."""
        playing, self._playing = self._playing or set(), None
        for task in playing:
            task.cancel()
        await self._workers.close()

    async def _think(self, thinker: Callable[[str], Any], level: str, rival: int) -> Any:
        async with self._rivals.setdefault(rival, asyncio.Lock()), self._thinking:
            try:
                return await self._workers.run(thinker, level)
            except Refused as trouble:
                log.warning("The computer's search failed, so it plays as a recruit: %s", trouble)
                return await self._workers.run(thinker, "recruit")
