"""The bot."""

import asyncio
import gc
from collections.abc import Sequence
from contextlib import AsyncExitStack
from functools import partial

import discord
from discord import app_commands
from discord.abc import GuildChannel

from calthbot._released import released
from calthbot.chat import controls, forms, hello
from calthbot.chat.alarm import Alarm
from calthbot.chat.caretaker import Caretaker
from calthbot.chat.club.steward import Steward
from calthbot.chat.commands import commands_for
from calthbot.chat.easel import Easel
from calthbot.chat.game import Game, chosen
from calthbot.chat.gate import Gate
from calthbot.chat.gateway import Tenacious
from calthbot.chat.postman import Postman
from calthbot.chat.registering import register
from calthbot.chat.replies import apologise
from calthbot.chat.services import Desk, HasDesk
from calthbot.chat.settings import Settings
from calthbot.chat.timer import Timer
from calthbot.dice.stream import Entropy
from calthbot.store.database import Database, StorageTrouble
from calthbot.table.hall import Hall
from calthbot.table.opponent import Opponent
from calthbot.table.packs import read_folder
from calthbot.table.timekeeper import Timekeeper
from calthbot.table.tray import Tray
from calthbot.table.workers import Workers

_TO_ANSWER, _TO_POST = 6, 2
"""Docker kills a container ten seconds after asking it to stop."""
_AFTER_A_STALL = 30


def now() -> float:
    """The one clock. SimCord can move this, and not `time.time`."""
    return discord.utils.utcnow().timestamp()


class CalthBot(HasDesk, Tenacious):
    def __init__(self, settings: Settings, games: Sequence[Game] | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            shard_count=None if settings.shards == "auto" else settings.shards,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.settings = settings
        every = released("chat_adapters").games(settings) if games is None else games
        self._games = chosen(every, settings)
        self._packs = read_folder(settings.packs, [game.ruleset for game in every if game.ruleset])
        self.tree = app_commands.CommandTree(
            self, allowed_installs=app_commands.AppInstallationType(guild=True, user=False)
        )
        self.tree.error(_on_command_error)
        for command in commands_for(self._games, [g for g in every if g not in self._games]):
            self.tree.add_command(command)
        self._database: Database | None = None
        self._started = AsyncExitStack()
        self._shards_down: set[int] = set()

    async def setup_hook(self) -> None:
        """Whatever it starts, `put_away` stops, however far it got."""
        started = self._started
        settings, rulesets = self.settings, [game.ruleset for game in self._games if game.ruleset]
        database = await Database.open(settings.database, settings.backup_folder, rulesets)
        started.push_async_callback(database.close)
        # The parts wake each other's timers, so each is handed a function that does that.
        computer: Timer = Timer(lambda: self.desk.opponent.resume(), now)
        hall = Hall(database, now, wake=lambda at: self.alarm.timer.set_by(at))
        timekeeper = Timekeeper(hall, posted_elsewhere=lambda: postman.rounds.set_by(now()))
        postman: Postman = Postman(
            self, database, now, Easel(settings.painters), timekeeper.heard_late
        )
        opponent = Opponent(
            hall,
            settings.search_nodes,
            partial(postman.deliver, insist=False),
            stalled=lambda: computer.set_by(now() + _AFTER_A_STALL),
        )
        tray, gate = Tray(database, now, Entropy()), Gate(settings.presses_a_minute)
        desk = self.desk = Desk(
            hall, postman, opponent, timekeeper, tray, Workers(2), gate, self._games, self._packs
        )
        desk.club = Steward(self, desk)
        self.alarm = Alarm(self, database, timekeeper, postman, now)
        self.caretaker = Caretaker(database, settings, now)
        for game in self._games:
            game.start(database, desk.workers)
        started.push_async_callback(postman.easel.close)
        started.push_async_callback(postman.close, _TO_POST)
        for stop in (desk.workers.close, desk.reviews.close, desk.opponent.close, self.alarm.stop):
            started.push_async_callback(stop)
        self._database = database
        self.add_dynamic_items(controls.RouteButton, controls.RouteMenu, controls.PeopleMenu)
        await register(self.tree)
        _settle_memory()
        postman.rounds.start()
        for timer in (self.caretaker.timer, computer):
            timer.start()
            started.callback(timer.stop)
        started.callback(desk.club.stop)
        await desk.club.start()
        if not self._shards_down:
            await self.alarm.start()
        pictures = (picture for ruleset in rulesets for picture in ruleset.first_pictures())
        started.callback(asyncio.create_task(postman.easel.warm_up(pictures)).cancel)
        started.push_async_callback(desk.gate.drain, _TO_ANSWER)

    def expect_gateway(self) -> None:
        """Nobody's clock runs until it has connected, which may be long after the login."""
        self._shards_down.add(0)

    async def is_well(self) -> bool:
        """Connected, able to save, and with workers that work."""
        if not (self._database and self.is_ready()) or self._shards_down:
            return False
        try:
            await self.alarm.check()
        except StorageTrouble:
            return False
        staff = (self.desk.postman.easel, self.desk.workers, self.desk.opponent)
        return all(await asyncio.gather(*(workers.is_well() for workers in staff)))

    @property
    def _titles(self) -> list[str]:
        return [game.title for game in self.desk.hosted]

    async def on_ready(self) -> None:
        await self.caretaker.note_servers({guild.id for guild in self.guilds})
        for guild in self.guilds:
            await hello.greet_if_new(self.desk.hall.database, guild, self._titles)
            await self._tell_club(guild.id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await forms.receive(interaction, controls.find_form)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.caretaker.note_server(guild.id, present=True)
        await hello.greet(self.desk.hall.database, guild, self._titles)
        await self._tell_club(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self._tell_club(guild.id)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        await self._tell_club(after.guild.id)

    async def on_guild_channel_update(self, before: GuildChannel, after: GuildChannel) -> None:
        await self._tell_club(after.guild.id)

    async def on_guild_channel_delete(self, channel: GuildChannel) -> None:
        await self._tell_club(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._tell_club(thread.guild_id, thread.thread_id)

    async def _tell_club(self, guild: int, channel: int = 0) -> None:
        if self._database:
            await self.desk.club.look_again(guild, channel)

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
        self._database = None
        await self._started.aclose()

    async def close(self) -> None:
        await self.put_away()
        await super().close()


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
