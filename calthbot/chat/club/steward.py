"""The club's parts in a running bot, and what wakes them."""

import discord

from calthbot.chat.club.board import Board
from calthbot.chat.club.crier import Crier
from calthbot.chat.club.naming import Namer
from calthbot.chat.club.places import Places
from calthbot.chat.club.runner import Runner
from calthbot.chat.services import Desk
from calthbot.club.recorder import Recorder
from calthbot.store import clubs, tournaments


class Steward:
    def __init__(self, client: discord.Client, desk: Desk) -> None:
        hall = desk.hall
        self._database, clock = hall.database, hall.ledger.clock
        self.places = Places(client, hall.database, clock)
        self.board = Board(self.places, hall)
        self.namer = Namer(self.places, hall.database, clock)
        self.crier = Crier(self.places, hall, desk.postman.easel)
        self._runner = Runner(desk, self.places, self.namer, self.crier)
        self.director = self._runner.director
        self._of_servers = [part.agenda for part in (self.crier, self.board, self.namer)]
        self._clubs: set[int] = set()
        """The servers that have opened one. A change on any other wakes nothing."""
        hall.ledger.onlooker = Recorder(self.director)
        hall.database.on_change = self.changed

    async def start(self) -> None:
        self._clubs = set(await clubs.open_ones(self._database))
        for agenda in (self._runner.agenda, *self._of_servers):
            agenda.timer.start()
        for guild in self._clubs:
            await self.look_again(guild)

    def stop(self) -> None:
        for agenda in (self._runner.agenda, *self._of_servers):
            agenda.timer.stop()

    def opened(self, guild: int) -> None:
        self._clubs.add(guild)
        self.changed(guild)

    def changed(self, guild: int) -> None:
        for agenda in self._of_servers if guild in self._clubs else ():
            agenda.add(guild)

    async def look_again(self, guild: int, channel: int = 0) -> None:
        """Discord has described the server, or its roles or that channel have changed."""
        if guild in self._clubs:
            self.places.forget(channel)
            for agenda in self._of_servers:
                agenda.retry(guild)
            for id in await tournaments.active(self._database, guild):
                self._runner.agenda.retry(id)
