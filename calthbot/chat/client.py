"""The bot."""

import asyncio

import discord
from discord import app_commands

from calthbot.chat import controls
from calthbot.chat.alarm import Alarm
from calthbot.chat.commands import COMMANDS
from calthbot.chat.companions import AIDES
from calthbot.chat.desk import Desk, HasDesk
from calthbot.chat.postman import Postman
from calthbot.chat.replies import apologise
from calthbot.chat.settings import Settings
from calthbot.store.database import Database
from calthbot.table.hall import Hall
from calthbot.table.shelves import read_folder


def now() -> float:
    """The one clock. SimCord can move this, and not `time.time`."""
    return discord.utils.utcnow().timestamp()


class CalthBot(HasDesk):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            shard_count=settings.shards,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.settings = settings
        self._packs = read_folder(settings.packs)
        self.tree = app_commands.CommandTree(
            self, allowed_installs=app_commands.AppInstallationType(guild=True, user=False)
        )
        self.tree.error(_on_command_error)
        for command in (*COMMANDS, *(aide.group for aide in AIDES)):
            self.tree.add_command(command)
        self._database: Database | None = None
        self._resuming: asyncio.Task[None] | None = None
        self._shards_down: set[int] = set()

    async def setup_hook(self) -> None:
        self._database = await Database.open(self.settings.database)
        postman = Postman(self, self._database, now)
        self.desk = Desk(
            Hall(self._database, now), postman, now, self.settings.search_nodes, self._packs
        )
        self.alarm = Alarm(self, self._database, self.desk.timekeeper, postman, now)
        self.desk.hall.ledger.wake = self.alarm.timer.set_by
        self.add_dynamic_items(controls.RouteButton, controls.RouteMenu)
        await self.tree.sync()
        self.desk.postman.rounds.start()
        await self.alarm.start()
        self._resuming = asyncio.create_task(self.desk.opponent.resume())

    async def on_shard_disconnect(self, shard_id: int) -> None:
        """While nobody can reach the bot, nobody's clock runs."""
        self._shards_down.add(shard_id)
        if self._database:
            await self.alarm.stop()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        if self._database and not self._shards_down:
            await self.alarm.start()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def put_away(self) -> None:
        """Stop posting and close the database, leaving the connection to Discord alone."""
        database, self._database = self._database, None
        if database:
            self.desk.postman.rounds.stop()
            if self._resuming:
                self._resuming.cancel()
            await self.alarm.stop()
            await self.desk.opponent.close()
            await self.desk.workers.close()
            await database.close()

    async def close(self) -> None:
        await super().close()
        await self.put_away()


def create_bot(settings: Settings | None = None) -> CalthBot:
    """The client, not yet connected. Without `settings` it is configured from the environment."""
    # The bot uses no voice, so discord.py's warnings about voice libraries are noise.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    return CalthBot(settings or Settings())


async def _on_command_error(
    interaction: discord.Interaction, error: app_commands.AppCommandError
) -> None:
    await apologise(interaction, error)
