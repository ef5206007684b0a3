"""The running bot's parts, as its commands and controls reach them."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from calthbot._released import Released
from calthbot.chat.gate import Gate
from calthbot.chat.postman import Postman
from calthbot.core.refusals import LeftOut, Refused
from calthbot.store import games
from calthbot.store.pack_rows import StoredPack
from calthbot.table.hall import Hall
from calthbot.table.opponent import Opponent
from calthbot.table.packs import Packs
from calthbot.table.reviews import Reviews
from calthbot.table.timekeeper import Timekeeper
from calthbot.table.tray import Tray
from calthbot.table.workers import Workers

if TYPE_CHECKING:
    from calthbot.chat.club.steward import Steward
    from calthbot.chat.game import Game

G = TypeVar("G", bound="Game")

_DOUBLE_TAP = 3.0
"""The same command again within this many seconds is taken for a slip."""


@dataclass
class Desk:
    hall: Hall
    postman: Postman
    opponent: Opponent
    timekeeper: Timekeeper
    tray: Tray
    workers: Workers
    gate: Gate
    games: Sequence["Game"]
    hosts_packs: Sequence[StoredPack] = ()
    club: "Steward" = field(init=False)
    move, recap, shelves = Released(), Released(), Released()

    def __post_init__(self) -> None:
        self.reviews = Reviews()
        self.packs = Packs(self.hall.database, self.workers, self.hosts_packs)
        self._kinds: LRUCache[int, str | None] = LRUCache(8192)
        self._typed: LRUCache[tuple[int, int], tuple[str, float]] = LRUCache(4096)
        self._typing: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
        self._forms: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()

    def form_lock(self, owner: int, subject: str) -> asyncio.Lock:
        return self._forms.setdefault((owner, subject), asyncio.Lock())

    @asynccontextmanager
    async def once(
        self, channel: int, user: int, command: str, echo: str = ""
    ) -> AsyncIterator[None]:
        """A typed command carries no revision, so a doubled one is known by its timing. `echo` is
        how its double would read, if not the same."""
        async with self._typing.setdefault((channel, user), asyncio.Lock()):
            last, at = self._typed.pop((channel, user), ("", 0.0))
            if last == command and self.hall.ledger.clock() - at < _DOUBLE_TAP:
                raise Refused(
                    "You sent that same command a moment ago, and it was played. This one did "
                    "nothing. If you do want it twice, send it once more."
                )
            yield
            self._typed[channel, user] = echo or command, self.hall.ledger.clock()

    @property
    def hosted(self) -> list["Game"]:
        """The games that are played on a board here."""
        return [game for game in self.games if game.ruleset]

    def game(self, which: type[G]) -> G:
        return next(game for game in self.games if isinstance(game, which))

    async def game_of(self, id: int) -> "Game":
        """The one that answers a stored game's controls. Controls of no game go to the first."""
        kind = self._kinds[id] = self._kinds.get(id) or await games.kind_of(self.hall.database, id)
        hosted = {game.ruleset.key: game for game in self.games if game.ruleset}
        if (game := hosted.get(kind or next(iter(hosted), ""))) is None:
            raise LeftOut
        return game


class HasDesk(discord.AutoShardedClient):
    """The client, as its commands and controls know it."""

    desk: Desk
