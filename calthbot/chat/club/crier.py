"""Sending the club's notices: in order, at least once, and with no ping in quiet hours."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from calthbot.chat.club.agenda import Agenda, is_refusal
from calthbot.chat.club.places import Places
from calthbot.chat.easel import Easel
from calthbot.chat.layout import Address, classic
from calthbot.chat.postman import NETWORK
from calthbot.club.screens import notices as words
from calthbot.club.screens.notices import Announcement
from calthbot.core.people import FORGOTTEN
from calthbot.store import games, notices, people, timings, tournaments
from calthbot.store.games import SavedGame
from calthbot.store.notices import Notice, Topic
from calthbot.table import hours
from calthbot.table.hall import Hall

log = logging.getLogger(__name__)


class Crier:
    def __init__(self, places: Places, hall: Hall, easel: Easel) -> None:
        self._places, self._database, self._easel = places, hall.database, easel
        self._clock = hall.ledger.clock
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.agenda = Agenda(self._send_due, self._clock)

    async def _send_due(self, guild_id: int) -> float | None:
        """Returns when the next falls due."""
        if (guild := self._places.guild(guild_id)) is None:
            return None
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            waiting, now = await notices.of_server(self._database, guild_id), self._clock()
            for notice in waiting:
                if notice.due_at <= now:
                    await self._deliver(guild, notice)
            return min((one.due_at for one in waiting if one.due_at > now), default=None)

    async def send_now(self, guild_id: int) -> None:
        """Before a new game's first post, so that the board is its thread's latest."""
        with suppress(*NETWORK):
            await self._send_due(guild_id)

    async def _deliver(self, guild: discord.Guild, notice: Notice) -> None:
        """Whoever is asleep is named and not pinged, and gets a notice of their own for later."""
        post, now, waking = await self._worded(guild, notice), self._clock(), {}
        if post:
            post = post.held_for(notice.held_for) if notice.held_for else post
            for user in set(post.wanted) - {FORGOTTEN}:
                waking[user] = hours.awake_from(await people.find(self._database, user), now)
            awake = [user for user, at in waking.items() if at <= now]
            if awake or not notice.held_for:
                await self._send(notice, post, awake)
        async with self._database.transaction(synced=False) as connection:
            await notices.remove(connection, notice)
            for user, at in waking.items():
                if at > now:
                    await notices.add(connection, replace(notice, held_for=user, due_at=at))

    async def _worded(self, guild: discord.Guild, notice: Notice) -> Announcement | None:
        database = self._database
        if notice.topic is Topic.TAKEN_UP:
            game = await games.by_id(database, notice.subject)
            return words.taken_up(game, _awaited(game)) if game else None
        tournament = await tournaments.find(database, notice.tournament)
        if tournament is None:
            return None
        awaited: tuple[int, ...] = ()
        if notice.topic is Topic.FIXTURE:
            awaited = _awaited(
                await games.by_id(database, tournament.fixtures[notice.subject].game)
            )
        return await words.of_tournament(notice, tournament, awaited, self._places.naming(guild))

    async def _send(self, notice: Notice, post: Announcement, pinged: list[int]) -> None:
        """One that Discord refuses is dropped, so that it holds up no other."""
        try:
            await self._places.client.get_partial_messageable(post.channel).send(
                **classic(post.screen, Address()),
                files=await self._easel.files_for(post.screen),
                nonce=f"c{post.channel % 10**10}-{notice.id}",
                allowed_mentions=discord.AllowedMentions(
                    everyone=False, roles=False, users=list(map(discord.Object, pinged))
                ),
            )
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            log.warning("Discord refused a club's notice for %s: %s", post.channel, error)


def _awaited(game: SavedGame | None) -> tuple[int, ...]:
    return timings.from_text(game.asides.timing).awaited if game else ()
