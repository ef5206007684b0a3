"""The bot."""

import asyncio
import gc

import discord
from discord import app_commands

from calthbot.chat import controls
from calthbot.chat.alarm import Alarm
from calthbot.chat.caretaker import Caretaker
from calthbot.chat.commands import COMMANDS
from calthbot.chat.companions import AIDES
from calthbot.chat.desk import Desk, HasDesk
from calthbot.chat.easel import Easel
from calthbot.chat.postman import Postman
from calthbot.chat.replies import apologise
from calthbot.chat.settings import Settings
from calthbot.chat.timer import Timer
from calthbot.store.database import Database, StorageTrouble
from calthbot.table.hall import Hall
from calthbot.table.shelves import read_folder

_LAST_SECONDS = 7
"""Docker kills a container ten seconds after asking it to stop."""
_AFTER_A_STALL = 30


def now() -> float:
    """The one clock. SimCord can move this, and not `time.time`."""
    return discord.utils.utcnow().timestamp()


class CalthBot(HasDesk):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            shard_count=None if settings.shards == "auto" else settings.shards,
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
        self._warming: asyncio.Task[None] | None = None
        self._shards_down: set[int] = set()

    async def setup_hook(self) -> None:
        self._database = await Database.open(self.settings.database, self.settings.backup_folder)
        postman = Postman(self, self._database, now, Easel(self.settings.painters))
        self.desk = Desk(Hall(self._database, now), postman, now, self.settings, self._packs)
        self.alarm = Alarm(self, self._database, self.desk.timekeeper, postman, now)
        self.desk.hall.ledger.wake = self.alarm.timer.set_by
        self.caretaker = Caretaker(self._database, self.settings, now)
        self.add_dynamic_items(controls.RouteButton, controls.RouteMenu)
        await self.tree.sync()
        _settle_memory()
        self.desk.postman.rounds.start()
        self.caretaker.timer.start()
        if not self._shards_down:
            await self.alarm.start()
        self._computer = Timer(self.desk.opponent.resume, now)
        self.desk.opponent.stalled = lambda: self._computer.set_by(now() + _AFTER_A_STALL)
        self._computer.start()
        self._warming = asyncio.create_task(postman.easel.warm_up())

    def expect_gateway(self) -> None:
        """Nobody's clock runs until it has connected, which may be long after the login."""
        self._shards_down.add(0)

    async def is_well(self) -> bool:
        """Connected, and able to save."""
        if not (self._database and self.is_ready()) or self._shards_down:
            return False
        try:
            await self.alarm.check()
        except StorageTrouble:
            return False
        return True

    async def on_ready(self) -> None:
        await self.caretaker.note_servers({guild.id for guild in self.guilds})

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.caretaker.note_server(guild.id, present=True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.caretaker.note_server(guild.id, present=False)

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
        """Finish what is under way and close the database. The connection to Discord stays."""
        database, self._database = self._database, None
        if database:
            await self.desk.gate.drain(_LAST_SECONDS)
            self.desk.postman.rounds.stop()
            self.caretaker.timer.stop()
            self._computer.stop()
            if self._warming:
                self._warming.cancel()
            await self.alarm.stop()
            await self.desk.opponent.close()
            await self.desk.workers.close()
            await self.desk.postman.easel.close()
            await database.close()

    async def close(self) -> None:
        await self.put_away()
        await super().close()


def create_bot(settings: Settings | None = None) -> CalthBot:
    """The client, not yet connected. Without `settings` it is configured from the environment."""
    # The bot uses no voice, so discord.py's warnings about voice libraries are noise.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    return CalthBot(settings or Settings())


def _settle_memory() -> None:
    """Most of what is loaded by now lives for ever, and collections need not look at it again."""
    if not gc.get_freeze_count():
        gc.collect()
        gc.freeze()
        gc.set_threshold(10_000, 5, 5)


async def _on_command_error(
    interaction: discord.Interaction, error: app_commands.AppCommandError
) -> None:
    await apologise(interaction, error)
