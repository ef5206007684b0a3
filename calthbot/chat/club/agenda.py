"""One timer for a job that is done for many things, each when it is due."""

import logging
from collections.abc import Awaitable, Callable
from math import inf

import discord

from calthbot.chat.postman import NETWORK
from calthbot.chat.timer import Timer, paced
from calthbot.store.database import StorageTrouble

log = logging.getLogger(__name__)

MINUTE, HOUR = 60, 3600
ROUTINE = HOUR
"""Between looks for what Discord may not have announced."""


class Agenda:
    """The job is given a key, and returns when it should be done again for that key, or None."""

    def __init__(
        self,
        job: Callable[[int], Awaitable[float | None]],
        clock: Callable[[], float],
        rest: float = 0,
    ) -> None:
        """For one key, `rest` seconds pass between the end of the job and its next start, unless
        the job itself asks to be done sooner."""
        self._job, self._clock, self._rest = job, clock, rest
        self._due: dict[int, float] = {}
        self._resting: dict[int, float] = {}
        self.timer = Timer(self._run, clock)

    def add(self, key: int, at: float = 0) -> None:
        at = max(at, self._resting.get(key, 0))
        self._due[key] = min(at, self._due.get(key, inf))
        self.timer.set_by(at)

    def retry(self, key: int) -> None:
        """What made the job fail may have been put right."""
        if key in self._resting:
            self._resting[key] = min(self._resting[key], self._clock() + self._rest)
        self.add(key)

    async def _run(self) -> float | None:
        now = self._clock()
        async for key in paced([key for key, at in self._due.items() if at <= now]):
            del self._due[key]
            self._resting.pop(key, None)
            again = await self._do(key)
            self._resting.setdefault(key, min(self._clock() + self._rest, again or inf))
            # It may have been asked for again meanwhile, and that must wait out the rest too.
            for at in (again, self._due.pop(key, None)):
                if at is not None:
                    self.add(key, at)
        self._resting = {key: at for key, at in self._resting.items() if at > self._clock()}
        return min(self._due.values(), default=None)

    async def _do(self, key: int) -> float | None:
        try:
            return await self._job(key)
        except (StorageTrouble, *NETWORK) as error:
            log.warning("A club's job for %s failed, and will be tried again: %s", key, error)
            wait = _patience(error)
        except Exception:
            log.exception("A club's job for %s failed, and will be tried again", key)
            wait = HOUR
        self._resting[key] = self._clock() + wait
        return self._resting[key]


def is_refusal(error: BaseException) -> bool:
    """Asking again would get the same answer, and Discord bans an address that keeps asking."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404, 413)


def _patience(error: BaseException) -> float:
    if isinstance(error, discord.RateLimited):
        return max(error.retry_after, MINUTE)
    return HOUR if is_refusal(error) else MINUTE
