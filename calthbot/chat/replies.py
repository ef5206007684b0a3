"""The path of every interaction: acknowledge, do the work, answer privately, then post."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec

import discord

from calthbot._released import Released
from calthbot.chat.layout import Address, view_for
from calthbot.chat.postman import NETWORK
from calthbot.chat.services import Desk, HasDesk
from calthbot.core.refusals import LeftOut, NoGame, Refused
from calthbot.core.screen import Screen
from calthbot.present.home import HOME, ended
from calthbot.store.database import Database, StorageTrouble
from calthbot.table.hall import Hall
from calthbot.table.session import Session

log = logging.getLogger(__name__)

P = ParamSpec("P")

_SORRY = (
    "⚠️ Something went wrong on our side. A move is saved whole or not at all: "
    "`/board`, or a companion's `status`, shows where the game stands."
)
_POSTING_SECONDS = 5
"""After this a post carries on by itself, and its player is not told how it went."""
_NO_FILES = "-# Discord would not take the picture or file that goes with this."
_UNSHOWN = (
    "⚠️ Discord would not show my reply. Whatever you did has been done: `/board`, or a "
    "companion's `status`, shows where the game stands."
)
_UNSAVED = (
    "⚠️ I cannot save anything just now, so that did nothing. The game is as it was. Try again "
    "shortly, and if it goes on, tell whoever hosts the bot."
)


async def _unseen(screen: Screen) -> None:
    return


@dataclass(frozen=True, slots=True)
class Visit:
    """Who is asking, and where."""

    desk: Desk
    guild: int
    channel: int
    user: int
    rights: discord.Permissions = field(default_factory=discord.Permissions.none)
    parent: int | None = None
    """In a thread, its channel."""
    meanwhile: Callable[[Screen], Awaitable[object]] = field(default=_unseen, compare=False)
    """Shows this in the reply's place, while long work goes on."""
    member: discord.Member | None = field(default=None, compare=False)
    """On a server, the asker with their roles."""

    @property
    def owner(self) -> int:
        """Whose packs apply: the server's, or in direct messages the person's own."""
        return self.guild or self.user

    @property
    def manager(self) -> bool:
        return self.rights.manage_guild or self.rights.administrator

    @property
    def moderator(self) -> bool:
        """Of this channel."""
        return self.manager or self.rights.manage_messages

    def moderates(self, channel: int) -> bool:
        """Manage Messages may have been granted for this channel alone."""
        return self.moderator if channel == self.channel else self.manager

    @property
    def hall(self) -> Hall:
        return self.desk.hall

    @property
    def database(self) -> Database:
        return self.desk.hall.database

    shelf = Released()

    def require_manager(self) -> None:
        if not self.manager:
            raise Refused("That needs the Manage Server permission.")

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Visit":
        assert isinstance(interaction.client, HasDesk)
        channel = interaction.channel
        return cls(
            interaction.client.desk,
            interaction.guild_id or 0,
            interaction.channel_id or 0,
            interaction.user.id,
            interaction.permissions if interaction.guild_id else discord.Permissions.none(),
            channel.parent_id if isinstance(channel, discord.Thread) else None,
            member=interaction.user if isinstance(interaction.user, discord.Member) else None,
        )


@dataclass(frozen=True, slots=True)
class Reply:
    screen: Screen
    address: Address = Address()
    elsewhere: int | None = None
    """Another channel that may now have posts to send."""
    whisper: str = ""
    """Follows a public reply, for the asker alone."""
    sequel: "Callable[[], Awaitable[Reply]] | None" = None
    """Takes this reply's place, once the posts have gone and the computer has moved."""
    at_the_foot: bool = False
    """Of a sequel: it goes below the channel's newest post, where the asker is looking."""

    def headed(self, notice: str) -> "Reply":
        return replace(self, screen=self.screen.headed(notice))

    @classmethod
    def at(cls, table: Session, screen: Screen) -> "Reply":
        return cls(screen, Address(table.saved.id, table.saved.revision))


Work = Callable[[Visit], Awaitable[Reply]]


def note(text: str) -> Reply:
    return Reply(Screen(text))


async def respond(interaction: discord.Interaction, work: Work) -> None:
    """A press on a private panel redraws that panel. Anything else gets a new private message."""
    visit = Visit.of(interaction)
    if await turned_away(interaction, visit):
        return
    with visit.desk.gate.inside(visit.user):
        if (reply := await _answer(interaction, visit, work)) is None:
            return
        channels = list(dict.fromkeys(filter(None, (visit.channel, reply.elsewhere))))
        posts = [visit.desk.postman.dispatch(channel) for channel in channels]
        await _show(interaction, reply)
    with visit.desk.gate.posting():
        done = (await asyncio.wait(posts, timeout=_POSTING_SECONDS))[0] if posts else ()
        if trouble := next(filter(None, (post.result() for post in done)), None):
            await _show(interaction, reply.headed(f"⚠️ {trouble}"))
    # The computer's team-mate has their panel back before it plays its own seats.
    unplayed = await _play_on(visit, channels, until=visit.user if reply.sequel else None)
    # A sequel begins a turn, so a crowded or closing bot leaves that to the post's button.
    if reply.sequel and not visit.desk.gate.is_crowded and not interaction.is_expired():
        with visit.desk.gate.posting():
            await _show_sequel(interaction, reply.sequel, f"⚠️ {trouble}" if trouble else "")
    await _play_on(visit, unplayed)


async def _play_on(visit: Visit, channels: list[int], until: int | None = None) -> list[int]:
    """Returns the channels in which the computer stopped for that person, with more to play."""
    unplayed = []
    for channel in channels:
        with suppress(Refused):
            if await visit.desk.opponent.play_on(channel, until):
                unplayed.append(channel)
    return unplayed


async def _show_sequel(
    interaction: discord.Interaction, sequel: Callable[[], Awaitable[Reply]], warning: str
) -> None:
    try:
        reply = (await sequel()).headed(warning)
    except (Refused, StorageTrouble):
        return  # The game has moved or cannot be read, and the first reply is still true.
    if not (reply.at_the_foot and await _show_at_the_foot(interaction, reply)):
        await _show(interaction, reply)


async def _show_at_the_foot(interaction: discord.Interaction, reply: Reply) -> bool:
    """A message cannot be moved, so a new one is sent and then the old one is deleted."""
    view, files = await _drawn(interaction, reply)
    try:
        await interaction.followup.send(
            view=view, files=files, ephemeral=True, allowed_mentions=discord.AllowedMentions.none()
        )
    except NETWORK as error:
        log.warning("A panel could not be sent: %s", error)
        return False
    with suppress(*NETWORK):
        await interaction.delete_original_response()
    return True


def answered(
    work: Callable[Concatenate[Visit, P], Awaitable[Reply]],
) -> Callable[Concatenate[discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Makes a command's callback, which responds privately with what `work` returns."""

    @wraps(work)
    async def callback(
        interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs
    ) -> None:
        await respond(interaction, lambda visit: work(visit, *args, **options))

    return callback


async def _answer(interaction: discord.Interaction, visit: Visit, work: Work) -> Reply | None:
    try:
        await interaction.response.defer(ephemeral=True, thinking=not _is_in_panel(interaction))
    except NETWORK as error:
        # The person has been shown that it failed, so it must not quietly take effect.
        log.warning("An interaction could not be acknowledged, and was dropped: %s", error)
        return None
    try:
        return await work(replace(visit, meanwhile=partial(_show_meanwhile, interaction)))
    except Exception as error:
        return Reply(_apology_screen(error))


async def _show_meanwhile(interaction: discord.Interaction, screen: Screen) -> None:
    """Only words, and nothing is lost if Discord does not take them."""
    view, quiet = view_for(screen, Address()), discord.AllowedMentions.none()
    with suppress(*NETWORK):
        await interaction.edit_original_response(view=view, attachments=[], allowed_mentions=quiet)


async def turned_away(interaction: discord.Interaction, visit: Visit) -> bool:
    """With one request, and without touching the database or the panel that was pressed."""
    if refusal := visit.desk.gate.refusal(visit.user, _is_in_panel(interaction)):
        await apologise(interaction, _NotNow(refusal))
    return bool(refusal)


def _is_in_panel(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


class _NotNow(Exception):
    pass


def _apology_screen(error: Exception) -> Screen:
    text = _apology(error)
    if isinstance(error, NoGame):
        return ended(text, error.companion)
    return Screen(text, choices=[HOME] if isinstance(error, LeftOut) else ())


def _apology(error: Exception) -> str:
    if isinstance(error, _NotNow):
        return str(error)
    if isinstance(error, Refused):
        return f"🚫 {error}"
    if isinstance(error, discord.app_commands.TransformerError):
        return "🚫 That person is not a member of this server. Pick someone from the list."
    if isinstance(error, StorageTrouble):
        log.warning("The database cannot be used: %s", error)
        return _UNSAVED
    if isinstance(error, NETWORK):
        log.warning("Discord did not take a request: %s", error)
    else:
        log.error("An interaction failed", exc_info=error)
    return _SORRY


class Place(Enum):
    PRIVATE = auto()
    PUBLIC = auto()
    SAME_MESSAGE = auto()


@dataclass(frozen=True, slots=True)
class Response:
    """Where a reply goes, and the work that makes it."""

    place: Place
    work: Callable[[], Awaitable[Reply]]


async def respond_with(
    interaction: discord.Interaction, plan: Callable[[Visit], Awaitable[Response]]
) -> None:
    """For replies that may be public. A deferral fixes who sees one, so `plan` refuses first."""
    visit = Visit.of(interaction)
    if not await turned_away(interaction, visit):
        with visit.desk.gate.inside(visit.user):
            await _answer_with(interaction, visit, plan)


async def _answer_with(
    interaction: discord.Interaction, visit: Visit, plan: Callable[[Visit], Awaitable[Response]]
) -> None:
    try:
        planned = await plan(visit)
    except Exception as error:
        await apologise(interaction, error)
        return
    private, new = planned.place is Place.PRIVATE, planned.place is not Place.SAME_MESSAGE
    try:
        await interaction.response.defer(ephemeral=private, thinking=new)
        reply = await planned.work()
        # Until the public reply has been shown, a follow-up would take its place and be public.
        if await _show(interaction, reply) and reply.whisper:
            view, quiet = view_for(Screen(reply.whisper), Address()), discord.AllowedMentions.none()
            await interaction.followup.send(view=view, ephemeral=True, allowed_mentions=quiet)
    except Exception as error:
        await apologise(interaction, error, in_place=private)


async def apologise(
    interaction: discord.Interaction, error: Exception, in_place: bool = False
) -> None:
    """Say privately what went wrong. `in_place` is for when a private reply is already waiting."""
    screen = _apology_screen(error)
    view, quiet = view_for(screen, Address()), discord.AllowedMentions.none()
    with suppress(*NETWORK):
        if not interaction.response.is_done():
            await interaction.response.send_message(
                view=view, ephemeral=True, allowed_mentions=quiet
            )
            return
        if in_place:
            await _show(interaction, Reply(screen))
            return
        # A follow-up would take a public "thinking" message's place, and be public too.
        thinking = _is_thinking(interaction)
        if thinking and not await _show(interaction, note("…")):
            return
        await interaction.followup.send(view=view, ephemeral=True, allowed_mentions=quiet)
        if thinking:
            await interaction.delete_original_response()


async def _drawn(
    interaction: discord.Interaction, reply: Reply
) -> tuple[discord.ui.LayoutView, list[discord.File]]:
    try:
        files = await Visit.of(interaction).desk.postman.easel.files_for(reply.screen)
        return view_for(reply.screen, reply.address), files
    except Exception:
        log.exception("A reply could not be drawn")
        return view_for(Screen(_SORRY), reply.address), []


async def _show(interaction: discord.Interaction, reply: Reply) -> bool:
    """What Discord will not take is shown without its files, or else a plain line says so."""
    view, files = await _drawn(interaction, reply)
    quiet = discord.AllowedMentions.none()
    try:
        await interaction.edit_original_response(
            view=view, attachments=files, allowed_mentions=quiet
        )
        return True
    except NETWORK as error:
        log.warning("A reply could not be shown: %s", error)
        if isinstance(error, discord.HTTPException) and error.status in (401, 404):
            return False  # The interaction has expired.
    if files:
        screen = reply.screen
        text = "\n".join(filter(None, [_NO_FILES, screen.text, screen.alt]))
        bare = replace(screen, text=text, picture=None, file=None, gallery=(), insets=())
        return await _show(interaction, replace(reply, screen=bare))
    plain = view_for(Screen(_UNSHOWN), Address())
    with suppress(*NETWORK):
        if _is_thinking(interaction):
            await interaction.edit_original_response(view=plain, allowed_mentions=quiet)
        else:
            await interaction.followup.send(view=plain, ephemeral=True, allowed_mentions=quiet)
        return True
    return False


def _is_thinking(interaction: discord.Interaction) -> bool:
    """Its reply is a new message, and not a change to the one that was pressed."""
    return interaction.response.type is discord.InteractionResponseType.deferred_channel_message
