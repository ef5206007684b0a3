"""Taking the computer's turns, and asking it for hints."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from calthbot.core.people import level_of
from calthbot.core.refusals import Refused
from calthbot.games.calth.players import computer
from calthbot.games.calth.players.computer import Problem
from calthbot.games.calth.players.recruit import Idea
from calthbot.games.calth.rules.answers import Answer
from calthbot.store import games
from calthbot.store.database import StorageTrouble
from calthbot.table.hall import Hall
from calthbot.table.table import Table
from calthbot.table.workers import Workers

log = logging.getLogger(__name__)

_AT_ONCE = max(1, min(4, (os.cpu_count() or 2) - 1))


class Opponent:
    """Holds no game's lock while it thinks. Each rival has one move at a time in its queue."""

    def __init__(
        self,
        hall: Hall,
        nodes: int,
        post: Callable[[int], Awaitable[object]],
        advisers: Workers | None = None,
    ) -> None:
        """`advisers` work out hints, so that no move waits for one."""
        self._hall, self._nodes, self._post = hall, nodes, post
        self._workers = Workers(_AT_ONCE)
        self._advisers = advisers or self._workers
        self._playing: set[asyncio.Task[object]] | None = set()
        self.stalled: Callable[[], None] = lambda: None
        """Told when a move could not be made or saved, so that `resume` is called later."""
        self._thinking = asyncio.Semaphore(_AT_ONCE)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._rivals: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def play_on(self, channel_id: int) -> None:
        """Move for as long as the channel's game is waiting for the computer."""
        if self._playing is None:
            return
        playing, task = self._playing, asyncio.current_task()
        assert task
        playing.add(task)
        try:
            await self._play_on(channel_id)
        except StorageTrouble:
            self.stalled()
        finally:
            playing.discard(task)

    async def _play_on(self, channel_id: int) -> None:
        async with self._locks.setdefault(channel_id, asyncio.Lock()):
            while await games.computer_channels(self._hall.database, channel_id):
                table = await self._hall.look(channel_id)
                seat = table.saved.players[table.waiting] if table.waiting else 0
                if (level := level_of(seat)) is None:
                    return
                rival = max(table.saved.players.values())
                try:
                    answer = await self._think(self._problem(table, seat), level, rival)
                except Refused as trouble:
                    log.warning("The computer could not move, and will try again: %s", trouble)
                    self.stalled()
                    return
                try:
                    await self._hall.move(table.saved, seat, answer)
                except Refused:
                    if await games.by_id(self._hall.database, table.saved.id) != table.saved:
                        continue  # It was undone, moved or deleted while the computer thought.
                    log.error("The computer chose an illegal move in game %s", table.saved.id)
                    return
                await self._post(channel_id)

    async def resume(self) -> None:
        """After a restart, finish the turns that were under way."""
        channels = await games.computer_channels(self._hall.database)
        for result in await asyncio.gather(*map(self.play_on, channels), return_exceptions=True):
            if isinstance(result, Exception):
                log.error("The computer could not resume a game", exc_info=result)

    async def hint(self, table: Table, user: int) -> Idea:
        return await self._advisers.run(computer.advise, self._problem(table, user), asker=user)

    async def is_well(self) -> bool:
        return await self._workers.is_well()

    async def close(self) -> None:
        """A move that is cut short is made after the next start."""
        playing, self._playing = self._playing or set(), None
        for task in playing:
            task.cancel()
        await self._workers.close()

    def _problem(self, table: Table, user: int) -> Problem:
        seat, saved = table.seat(user), table.saved
        seed = f"{saved.id} {saved.revision}"
        return Problem(saved.bundle, seat.view.position, seat.decision, seed, self._nodes)

    async def _think(self, problem: Problem, level: str, rival: int) -> Answer:
        async with self._rivals.setdefault(rival, asyncio.Lock()), self._thinking:
            try:
                return await self._workers.run(computer.think, problem, level)
            except Refused as trouble:
                log.warning("The computer's search failed, so it plays as a recruit: %s", trouble)
                return await self._workers.run(computer.think, problem, "recruit")
