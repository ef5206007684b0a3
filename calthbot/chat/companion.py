"""A companion's command group, with the commands and buttons that every companion has."""

import unicodedata
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Range, describe

from calthbot.chat import starting
from calthbot.chat.commands.suggest import Callback, suggesting
from calthbot.chat.layout import Address
from calthbot.chat.replies import Place, Reply, Response, Visit, respond_with
from calthbot.core.refusals import Refused
from calthbot.core.screen import Button, Screen, Tone
from calthbot.core.scribe import Foul, Scribe
from calthbot.core.typed import Suggestions, Typed, narrowed
from calthbot.present import trackers
from calthbot.present.home import ended
from calthbot.present.trackers import Companion, Move
from calthbot.store import sittings
from calthbot.store.sittings import Kind, Sitting
from calthbot.table.sittings import Draft, Keeper

S = TypeVar("S")

_SHORT_LOG = 300
"""More entries than this are split into pages by the worker."""
_LONGEST = 400
"""For text with no limit of its own, which is compared with every name that it might be."""


@dataclass(frozen=True)
class Opening(Generic[S]):
    """A way to start a game from /play, with every option at its default."""

    label: str
    start: Callable[[Scribe], S]


class Aide(Generic[S]):
    """A companion adds its own commands to `group`, and answers them with one of the first five
    methods. Read typed arguments inside the callable, so that a refusal is answered privately."""

    def __init__(self, companion: Companion[S], description: str) -> None:
        self.companion = companion
        self.group = app_commands.Group(
            name=companion.name, description=description, guild_only=True
        )
        self.openings: Callable[[], Mapping[str, Opening[S]]] = dict
        """Each under a word that keeps its meaning for ever."""
        self._add_shared_commands()

    async def begin(
        self,
        interaction: discord.Interaction,
        side: int,
        opponent: discord.Member | None,
        start: Callable[[Scribe], S],
    ) -> None:
        """Start a game, with the asker on `side`."""

        async def plan(keeper: Keeper[S]) -> Response:
            await starting.require_room(interaction)
            return self._public(
                keeper, await keeper.begin(side, starting.rival(opponent, None), start)
            )

        await self._respond(interaction, plan)

    async def move(self, interaction: discord.Interaction, move: Move[S]) -> None:
        """Change the channel's game, and post its tracker."""

        async def plan(keeper: Keeper[S]) -> Response:
            return self._public(keeper, await _typed_move(interaction, keeper, move))

        await self._respond(interaction, plan)

    async def confide(self, interaction: discord.Interaction, move: Move[S]) -> None:
        """A move answered privately: anyone who can see a reply can open its command's options."""

        async def plan(keeper: Keeper[S]) -> Response:
            draft = replace(await _typed_move(interaction, keeper, move), kind=Kind.SECRET)
            told = replace(draft, text=f"{draft.text}\n{draft.whisper}", whisper="")
            return Response(Place.PRIVATE, self._public(keeper, draft, shown=told).work)

        await self._respond(interaction, plan)

    async def roll(
        self, interaction: discord.Interaction, roll: Callable[[Scribe], object]
    ) -> None:
        """Roll in public, with or without a game."""

        async def plan(keeper: Keeper[S]) -> Response:
            return self._public(keeper, await keeper.roll(roll), tracker=False)

        await self._respond(interaction, plan)

    async def look_up(
        self, interaction: discord.Interaction, show: Callable[[Visit, S | None], Awaitable[Screen]]
    ) -> None:
        """Answer privately and change nothing. `show` is given the live game, if there is one."""

        async def plan(keeper: Keeper[S]) -> Response:
            async def work() -> Reply:
                try:
                    return Reply(await show(Visit.of(interaction), await _live_state(keeper)))
                except Foul as foul:
                    raise Refused(str(foul)) from None

            return Response(Place.PRIVATE, work)

        await self._respond(interaction, plan)

    def suggest(self, find: Callable[[S | None, tuple[int, ...], Typed], Suggestions]) -> Callback:
        """Autocomplete, from the live game, the asker's seats and the other options so far."""

        async def found(visit: Visit, typed: Typed, text: str) -> Suggestions:
            if any(map(_is_too_long, (text, *typed.values()))):
                return {}
            keeper = self._keeper(visit)
            sitting = await keeper.latest()
            seats = sitting.seats_of(visit.user) if sitting and sitting.live else ()
            return narrowed(find(await _live_state(keeper), seats, typed), text)

        return suggesting(found)

    async def follow(self, address: Address | None, words: list[str], visit: Visit) -> Response:
        """A shared command, or with an `address` a button."""
        keeper, companion = self._keeper(visit), self.companion
        if words[:1] != ["end"]:
            await keeper.require_on()
        sitting = await keeper.find(live=words[:1] not in (["log"], ["status"]))
        if address and address.game != sitting.id:
            raise Refused("That button belongs to an earlier game.")
        if address and await _is_stale(keeper, address, words):
            raise Refused(
                "The game has moved on since then, so that did nothing. "
                f"`/{companion.name} status` shows it with fresh buttons."
            )
        match words:
            case ["status"]:
                screen = trackers.tracker_screen(companion, sitting, keeper.state(sitting), "")
            case ["log", *page] if (number := "".join(["0", *page])).isdecimal():
                place = Place.SAME_MESSAGE if address and page else Place.PRIVATE
                return Response(
                    place, partial(_log, visit, companion, sitting, int(number) or None)
                )
            case ["secrets"] if companion.secrets:
                state = keeper.state(sitting)
                lines = [
                    line
                    for side in keeper.seats(sitting)
                    for line in companion.secrets(state, side)
                ]
                screen = Screen("\n".join(lines) or "Your side has no secrets just now.")
            case ["end"]:
                keeper.end(sitting, visit.moderator)
                button = Button(
                    "Close the game", f"{trackers.ROUTE} {companion.name} end now", Tone.DANGER
                )
                screen = Screen(
                    "Close this game? Its log can be read until the next begins.", choices=[button]
                )
            case ["end", "now"]:
                return self._public(keeper, keeper.end(sitting, visit.moderator), tracker=False)
            case ["join"] if address and sitting.seats_of(visit.user) and None in sitting.players:
                screen = trackers.both_seats_screen(companion, sitting)
            case ["join"] | ["join", "both"]:
                keeper.state(sitting)
                return self._public(keeper, keeper.join(sitting))
            case ["leave"]:
                keeper.require_both_seats(sitting)
                screen = trackers.leaving_screen(companion)
            case ["leave", "0" | "1" as side]:
                return self._public(keeper, keeper.leave(sitting, int(side)))
            case ["undo"] if address:
                return self._public(keeper, await keeper.undo(sitting, address.revision))
            case ["undo"]:
                async with _once(visit, sitting, "undo"):
                    return self._public(keeper, await keeper.undo(sitting))
            case ["tap", word] if word in companion.taps:
                return self._public(keeper, keeper.move(sitting, companion.taps[word]))
            case _:
                raise Refused("That control no longer fits. Use the latest message's buttons.")
        return Response(Place.PRIVATE, _ready(screen, sitting))

    def _add_shared_commands(self) -> None:
        async def shared(interaction: discord.Interaction, *words: str) -> None:
            await respond_with(interaction, lambda visit: self.follow(None, list(words), visit))

        def add(name: str, description: str) -> None:
            async def callback(interaction: discord.Interaction) -> None:
                await shared(interaction, name)

            self.group.command(name=name, description=description)(callback)

        add("join", "Take the free seat. One person may hold both")
        add("status", "Show the tracker, just to you")
        add("undo", "Take back the last entry, for a slip")
        if self.companion.secrets:
            add("secrets", "Show what only your side knows")

        @self.group.command(description="Everything entered and rolled so far")
        @describe(page="Default: the last")
        async def log(
            interaction: discord.Interaction, page: Range[int, 1, 999] | None = None
        ) -> None:
            await shared(interaction, "log", str(page or 0))

        @self.group.command(description="Close this channel's game")
        @describe(confirm="Do it without asking again")
        async def end(interaction: discord.Interaction, confirm: bool = False) -> None:
            await shared(interaction, "end", *["now"] * confirm)

    def _keeper(self, visit: Visit) -> Keeper[S]:
        return Keeper(visit.desk.tray, self.companion, visit.guild, visit.channel, visit.user)

    async def _respond(
        self, interaction: discord.Interaction, plan: Callable[[Keeper[S]], Awaitable[Response]]
    ) -> None:
        async def checked(visit: Visit) -> Response:
            keeper = self._keeper(visit)
            await keeper.require_on()
            _require_short_options(interaction)
            return await plan(keeper)

        await respond_with(interaction, checked)

    def _public(
        self, keeper: Keeper[S], draft: Draft, tracker: bool = True, shown: Draft | None = None
    ) -> Response:
        told = shown or draft

        async def work() -> Reply:
            sitting, reply = await keeper.commit(draft), Reply(Screen(told.text))
            if sitting and not sitting.live:
                reply = Reply(ended(told.text, self.companion.name))
            elif sitting and tracker:
                screen = trackers.tracker_screen(
                    self.companion, sitting, keeper.state(sitting), told.text
                )
                reply = Reply(screen, Address(sitting.id, sitting.revision))
            return replace(reply, whisper=told.whisper)

        return Response(Place.PUBLIC, work)


def _require_short_options(interaction: discord.Interaction) -> None:
    command = interaction.command
    for option in command.parameters if isinstance(command, app_commands.Command) else ():
        value = getattr(interaction.namespace, option.name)
        if isinstance(value, str) and option.max_value is None and _is_too_long(value):
            raise Refused(f"`{option.name}` is too long. It takes up to {_LONGEST} characters.")


def _is_too_long(text: str) -> bool:
    """As it is compared, where one character may become eighteen."""
    return len(unicodedata.normalize("NFKD", text)) > _LONGEST


async def _typed_move(interaction: discord.Interaction, keeper: Keeper[S], move: Move[S]) -> Draft:
    sitting = await keeper.find()
    assert interaction.command
    typed = f"{interaction.command.qualified_name} {sorted(interaction.namespace)}"
    async with _once(Visit.of(interaction), sitting, typed):
        return keeper.move(sitting, move)


def _once(visit: Visit, sitting: Sitting, command: str) -> AbstractAsyncContextManager[None]:
    """A command is a double only if nothing has been entered since the first."""
    now, next = (f"{sitting.id} {sitting.revision + step} {command}" for step in (0, 1))
    return visit.desk.once(visit.channel, visit.user, now, echo=next)


async def _is_stale(keeper: Keeper[S], address: Address, words: list[str]) -> bool:
    """Buttons that change the game work until another tracker takes their place."""
    return words[:1] in (["tap"], ["undo"]) and await sittings.has_newer_tracker(
        keeper.tray.database, address.game, address.revision
    )


async def _log(
    visit: Visit, companion: Companion[Any], sitting: Sitting, page: int | None
) -> Reply:
    texts = await sittings.texts(visit.database, sitting.id, trackers.MOST_LOGGED)
    if len(texts) > _SHORT_LOG:
        screen = await visit.desk.workers.run(
            trackers.log_page, companion.name, companion.title, texts, page, asker=visit.user
        )
    else:
        screen = trackers.log_page(companion.name, companion.title, texts, page)
    return Reply(screen, Address(sitting.id, sitting.revision))


async def _live_state(keeper: Keeper[S]) -> S | None:
    sitting = await keeper.latest()
    return keeper.state(sitting) if sitting and sitting.live else None


def _ready(screen: Screen, sitting: Sitting) -> Callable[[], Awaitable[Reply]]:
    async def work() -> Reply:
        return Reply(screen, Address(sitting.id, sitting.revision))

    return work
