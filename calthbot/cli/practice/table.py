"""What people do at the practice table. SimCord takes one call at a time, so all of it queues."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import simcord
from simcord.components import walk_components
from simcord.enums import ComponentType, OptionType

from calthbot.chat.client import CalthBot
from calthbot.cli.practice import typed
from calthbot.cli.practice.bookmark import Bookmark
from calthbot.cli.practice.simulation import Json, PatientEnv, Simulation
from calthbot.cli.practice.suggestions import Suggestion, suggest
from calthbot.core.refusals import Refused

_TICK_SECONDS, _LONGEST_CALL = 1, 180
_ENTITY_MENUS = (ComponentType.USER_SELECT, ComponentType.CHANNEL_SELECT)
_GONE = "That message has changed since it was shown, so nothing was done."


@dataclass(frozen=True, slots=True)
class Place:
    """Who is sitting where."""

    seat: simcord.MemberActor
    channel: simcord.ChannelHandle

    @property
    def actor(self) -> Any:
        return self.seat if self.channel.guild else self.seat.user

    @property
    def where(self) -> tuple[simcord.ChannelHandle, ...]:
        """A member's command names its channel, and one in direct messages does not."""
        return (self.channel,) if self.channel.guild else ()


class Table:
    def __init__(self, env: simcord.Env, bookmark: Bookmark) -> None:
        self._env, self._bookmark = env, bookmark
        self._queue = asyncio.Lock()
        self._forms: dict[tuple[int, int], simcord.InteractionResult] = {}
        """The form that each seat last opened in each channel."""
        self.watchers: set[asyncio.Event] = set()
        """Each is set whenever a message may have changed."""
        self.simulation = Simulation(env, bookmark.threads, self._wake_watchers)

    def place(self, seat: str, channel: str) -> Place:
        """By their ids. An unknown one means the first."""
        seats = self.simulation.seats
        sitter = next((one for one in seats if str(one.id) == seat), seats[0])
        channels = self.simulation.channels(sitter)
        return Place(sitter, next((c for c in channels if str(c.id) == channel), channels[0]))

    def view(self, place: Place) -> Json:
        """Does not queue, so a reply is seen while the press that caused it is still settling."""
        simulation = self.simulation
        post = simulation.last_post(place.channel.id)
        wanted = post.ping_user_ids if post else []
        return {
            "seat": str(place.seat.id),
            "channel": str(place.channel.id),
            "seats": [
                {"id": str(seat.id), "name": seat.name, "wanted": seat.id in wanted}
                for seat in simulation.seats
            ],
            "channels": [
                {
                    "id": str(channel.id),
                    "name": channel.name,
                    "thread": channel.is_thread,
                    "latest": str(last.id) if (last := simulation.last_post(channel.id)) else None,
                }
                for channel in simulation.channels(place.seat)
            ],
            "messages": simulation.messages(place.seat.id, place.channel.id),
        }

    async def keep_time(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            async with self._turn():
                self.simulation.drop_replaced_files()

    async def greet(self, place: Place) -> None:
        """Nobody sits down to an empty channel."""
        async with self._turn():
            if not self.simulation.messages(place.seat.id, place.channel.id):
                await place.actor.slash(*place.where, "play")

    async def run(self, place: Place, line: str, upload: typed.Upload | None = None) -> Json | None:
        """Like the other actions, returns the form that the bot opened, if any."""
        name, values = typed.read(line, self._commands(place), self._entities(place), upload)
        async with self._turn():
            return self._outcome(place, await place.actor.slash(*place.where, name, **values))

    async def suggest(self, place: Place, line: str) -> list[Suggestion]:
        async def ask(command: str, option: str, text: str, filled: Json) -> Any:
            async with self._turn():
                return await place.actor.autocomplete(*place.where, command, option, text, **filled)

        return await suggest(line, self._commands(place), self._entities(place), ask)

    async def press(
        self, place: Place, message: int, control: str, values: Sequence[str] | None = None
    ) -> Json | None:
        """A button, or with `values` a menu."""
        async with self._turn():
            try:
                shown = self.simulation.message(place.channel.id, message)
                part = _controls(shown.components)[control]
            except (simcord.BackendError, KeyError):
                raise Refused(_GONE) from None
            if values is None:
                return self._outcome(place, await place.actor.click(shown, custom_id=control))
            chosen = self._chosen(place, part, values)
            return self._outcome(place, await place.actor.select(shown, chosen, custom_id=control))

    async def submit(self, place: Place, form: str, values: Mapping[str, Any]) -> Json | None:
        async with self._turn():
            shown = self._forms.get((place.seat.id, place.channel.id))
            if not (shown and shown.modal and shown.modal["custom_id"] == form):
                raise Refused(
                    "This form is no longer open. Copy what you typed, and open it again."
                )
            parts = _controls([part.get("component", part) for part in shown.modal["components"]])
            filled = {id: self._chosen(place, parts.get(id, {}), one) for id, one in values.items()}
            return self._outcome(place, await place.actor.submit_modal(shown, filled))

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        async with self._queue:
            try:
                await self._env.advance_time(self.simulation.lag())
                yield
            except simcord.SetupError as error:
                raise Refused(f"{error}.") from None
            finally:
                if (threads := self.simulation.threads()) != self._bookmark.threads:
                    self._bookmark.threads = threads
                    self._bookmark.save()

    def _outcome(self, place: Place, result: simcord.InteractionResult) -> Json | None:
        if not result.acknowledged:
            raise Refused("The bot did not answer. The terminal that runs it may say why.")
        if result.modal:
            self._forms[place.seat.id, place.channel.id] = result
        return result.modal

    def _commands(self, place: Place) -> list[typed.Command]:
        return self.simulation.commands(place.seat.id, place.channel.id)

    def _entities(self, place: Place) -> typed.Entities:
        channels = self.simulation.channels(place.seat)
        return {
            OptionType.USER: {f"@{seat.name}": seat for seat in self.simulation.seats},
            OptionType.CHANNEL: {f"#{one.name}": one for one in channels if one.guild},
        }

    def _chosen(self, place: Place, control: Json, value: Any) -> Any:
        """SimCord wants people and channels themselves, where the page sends their ids."""
        if control.get("type") not in _ENTITY_MENUS:
            return value
        known = (one for kind in self._entities(place).values() for one in kind.values())
        return [one for one in known if str(one.id) in value]

    def _wake_watchers(self) -> None:
        for watcher in self.watchers:
            watcher.set()


def _controls(components: list[Json]) -> dict[str, Json]:
    return {part["custom_id"]: part for part in walk_components(components) if "custom_id" in part}


async def warm_up(bot: CalthBot) -> None:
    """The table has no painters to do this in the background, where it would slow a press."""
    for ruleset in filter(None, (game.ruleset for game in bot.desk.hosted)):
        for picture in ruleset.first_pictures():
            await bot.desk.postman.easel.draw(picture)


@asynccontextmanager
async def opened(bot: CalthBot, bookmark: Bookmark) -> AsyncIterator[Table]:
    """Starts the bot. Its messages went with the last run, so each game's board is put up again."""
    env = PatientEnv(bot, check_errors=False, settle_timeout=_LONGEST_CALL)
    table = Table(env, bookmark)
    await env.start()
    try:
        with env.time_context():
            postman = bot.desk.postman
            postman.practice = True
            for channel in table.simulation.channels():
                await postman.forget(channel.id)
                await bot.desk.hall.repost(channel.id)
                await postman.deliver(channel.id)
            yield table
    finally:
        await env.shutdown()
