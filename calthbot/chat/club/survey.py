"""Gathering what one audience may see of a club: everyone, or one member."""

from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Self, TypeVar

import discord

from calthbot.chat.club.places import Places
from calthbot.club import lobby, ratings
from calthbot.club.screens import board
from calthbot.club.screens.board import Item, Overview
from calthbot.store import clubs, listings, results, tournaments
from calthbot.store.clubs import Club, Request
from calthbot.store.games import Status
from calthbot.store.listings import Listing
from calthbot.store.results import Result
from calthbot.store.timings import Pace
from calthbot.store.tournaments import Tournament
from calthbot.table.hall import Hall
from calthbot.table.ruleset import ruleset_of

T = TypeVar("T")

_HIDDEN_RESULTS = 50
"""How many more results are read than are wanted, in case some are from hidden channels."""


@dataclass(frozen=True, slots=True)
class Survey:
    hall: Hall
    club: Club
    sees: Callable[[int, Collection[int]], Awaitable[bool]]
    """Given a channel, and who plays there."""
    viewer: int | None = None

    @classmethod
    def for_everyone(cls, hall: Hall, club: Club, places: Places, guild: discord.Guild) -> Self:
        return cls(hall, club, lambda id, _: places.is_public(guild, id, club.channel_id))

    @classmethod
    def for_member(cls, hall: Hall, club: Club, places: Places, member: discord.Member) -> Self:
        return cls(hall, club, partial(places.is_seen_by, member), member.id)

    async def overview(self) -> Overview:
        """Those who wait and those who play each get half the list, if they can fill it."""
        everything, size = await self._items(), board.A_PAGE
        waiting = await _first(size + 1, filter(board.wants_a_player, everything), self._shows)
        playing = (item for item in everything if not board.wants_a_player(item))
        live = await _first(size + 1, playing, self._shows)
        items = [*waiting[: max(size // 2, size - len(live))], *live][:size]
        database, club, standings = self.hall.database, self.club, {}
        for kind in database.kinds:
            rated = await results.ratings(database, club.guild_id, kind, club.season)
            standings[ruleset_of(database, kind).title] = ratings.ranked(rated)[: board.MOST_RATED]
        return Overview(
            club.season,
            items,
            len(waiting) + len(live) > size,
            await self.results(board.MOST_RESULTS),
            standings,
            await self.tournaments(board.MOST_TOURNAMENTS),
        )

    async def games(self, most: int) -> list[Item]:
        return await _first(most, await self._items(), self._shows)

    async def results(self, most: int) -> list[Result]:
        latest = await results.latest(
            self.hall.database, self.club.guild_id, most + _HIDDEN_RESULTS
        )
        return await _first(most, latest, self.shows_result)

    async def tournaments(self, most: int) -> list[Tournament]:
        found = await tournaments.of_server(self.hall.database, self.club.guild_id, most)
        return await _first(most, found, self.shows_tournament)

    async def shows_tournament(self, one: Tournament) -> bool:
        is_theirs = self.viewer is not None and one.names(self.viewer)
        return is_theirs or await self.sees(one.channel_id, ())

    async def shows_result(self, result: Result) -> bool:
        return await self.sees(result.channel_id, [part.user for part in result.parts])

    async def _shows(self, item: Item) -> bool:
        return isinstance(item, Request) or await self.sees(item.channel_id, item.players.values())

    async def _items(self) -> list[Item]:
        """Requests, open challenges, games between people and then the rest, each newest first."""
        database, guild, now = self.hall.database, self.club.guild_id, self.hall.ledger.clock()
        games = [
            game for game in await listings.of_server(database, guild) if _is_listed(game, now)
        ]
        games.sort(key=lambda game: (game.status is Status.LIVE, game.is_solo, -game.id))
        return [*await clubs.requests(database, guild, now), *games]


def _is_listed(game: Listing, now: float) -> bool:
    is_fresh = now < game.timing.since + lobby.LIFE[Pace.DAYS]
    return not game.left_out and (game.status is Status.LIVE or (game.has_room and is_fresh))


async def _first(most: int, things: Iterable[T], passes: Callable[[T], Awaitable[bool]]) -> list[T]:
    """It looks no further than it must, since an archived thread costs a request."""
    found: list[T] = []
    for thing in things:
        if len(found) == most:
            break
        if await passes(thing):
            found.append(thing)
    return found
