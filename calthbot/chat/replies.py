"""The path of every interaction: acknowledge, do the work, answer privately, then post."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import discord

from calthbot.chat.desk import Desk, HasDesk, Reply
from calthbot.chat.layout import files_for, view_for
from calthbot.chat.postman import NETWORK
from calthbot.present.refusals import Refused
from calthbot.present.screen import Screen

log = logging.getLogger(__name__)

_SORRY = (
    "⚠️ Something went wrong on our side. A move is saved whole or not at all: "
    "`/board` shows where the game stands."
)


@dataclass(frozen=True, slots=True)
class Visit:
    """Who is asking, and where."""

    desk: Desk
    channel: int
    user: int

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Visit":
        assert isinstance(interaction.client, HasDesk)
        return cls(interaction.client.desk, interaction.channel_id or 0, interaction.user.id)


Work = Callable[[Visit], Awaitable[Reply]]


def note(text: str) -> Reply:
    return Reply(Screen(text))


async def respond(interaction: discord.Interaction, work: Work) -> None:
    """A press on a private panel redraws that panel. Anything else gets a new private message."""
    in_panel = interaction.message is not None and interaction.message.flags.ephemeral
    try:
        await interaction.response.defer(ephemeral=True, thinking=not in_panel)
    except discord.HTTPException as error:
        # The person has been shown that it failed, so it must not quietly take effect.
        log.warning("An interaction could not be acknowledged, and was dropped: %s", error)
        return
    visit = Visit.of(interaction)
    try:
        reply = await work(visit)
    except Refused as refusal:
        reply = note(f"🚫 {refusal}")
    except Exception:
        log.exception("An interaction failed")
        reply = note(_SORRY)
    try:
        await _show(interaction, reply)
    finally:
        trouble = await visit.desk.postman.deliver(visit.channel)
    if trouble:
        await _show(interaction, replace(reply, screen=reply.screen.headed(f"⚠️ {trouble}")))


async def apologise(interaction: discord.Interaction, error: Exception) -> None:
    text = _SORRY
    if isinstance(error, discord.app_commands.TransformerError):
        text = "🚫 That person is not a member of this server. Pick someone from the list."
    else:
        log.error("A command failed", exc_info=error)
    with suppress(discord.HTTPException):
        if interaction.response.is_done():
            await _show(interaction, note(text))
        else:
            await interaction.response.send_message(text, ephemeral=True)


async def _show(interaction: discord.Interaction, reply: Reply) -> None:
    try:
        view, files = view_for(reply.screen, reply.address), await files_for(reply.screen)
    except Exception:
        log.exception("A reply could not be drawn")
        view, files = view_for(Screen(_SORRY), reply.address), []
    try:
        await interaction.edit_original_response(
            view=view, attachments=files, allowed_mentions=discord.AllowedMentions.none()
        )
    except NETWORK as error:
        log.warning("A private reply could not be shown: %s", error)
