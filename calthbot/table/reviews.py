"""Working out finished games' reviews, a part at a time, in a process of their own."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache

from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.store import history
from calthbot.store.database import Database
from calthbot.table.session import Session, Study
from calthbot.table.workers import Workers

_MOST_AT_ONCE, _MOST_KEPT = 4, 64
_SECONDS = 60
"""For one part."""


@dataclass
class _Review:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    done: list[Any] = field(default_factory=list)
    """Kept after a failure, so that asking again carries on from there."""
    pages: Sequence[Screen] = ()


class Reviews:
    """They take turns at one process, so however many are asked for, they use one core at most."""

    def __init__(self) -> None:
        self._workers = Workers(1)
        self._kept: LRUCache[tuple[int, int, bytes], _Review] = LRUCache(_MOST_KEPT)
        self._askers: set[int] = set()
        self._is_closed = False

    async def pages(
        self,
        database: Database,
        table: Session,
        nodes: int,
        asker: int,
        progress: Callable[[float], Awaitable[object]],
    ) -> Sequence[Screen]:
        """`progress` is told the share that is done, unless the review is ready."""
        saved = table.saved
        if saved.is_unfinished:
            raise Refused(
                "A game can be reviewed only once it is over. For an earlier one, give its "
                "number as `game:`."
            )
        review = self._kept.setdefault((saved.id, saved.revision, saved.secret), _Review())
        if review.pages:
            return review.pages
        if asker in self._askers:
            raise Refused("I am still working on the review that you asked for.")
        if len(self._askers) >= _MOST_AT_ONCE:
            raise Refused("I am busy reviewing other games. Try again in a minute.")
        self._askers.add(asker)
        try:
            actions = await history.actions(database, saved.id)
            study = await asyncio.to_thread(table.study, actions, nodes)
            while not review.pages:
                await progress(len(review.done) / len(study.parts))
                # Two people who ask for one game share the work, and both see it go on.
                async with review.lock:
                    await self._work_on(review, study)
            return review.pages
        finally:
            self._askers.remove(asker)

    async def close(self) -> None:
        self._is_closed = True
        await self._workers.close()

    async def _work_on(self, review: _Review, study: Study) -> None:
        if not review.pages and len(review.done) < len(study.parts):
            review.done.append(await self._run(study.parts[len(review.done)]))
        if len(review.done) == len(study.parts):
            review.pages, review.done = await self._run(study.pages, review.done), []

    async def _run(self, job: Callable[..., Any], *arguments: Any) -> Any:
        if self._is_closed:
            raise Refused("I am restarting. Try again in a minute.")
        return await self._workers.run(job, *arguments, seconds=_SECONDS)
