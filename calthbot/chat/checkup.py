"""What `calthbot doctor` asks Discord. It opens no session, so it is safe beside a running bot."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator

import discord
from discord.gateway import DiscordWebSocket

from calthbot.chat.connect import BadToken, clean_token, invite_link
from calthbot.chat.easel import Easel
from calthbot.chat.gateway import Tenacious
from calthbot.chat.layout import Address, classic
from calthbot.chat.postman import NETWORK
from calthbot.chat.registering import one_line
from calthbot.chat.settings import Settings
from calthbot.core.pictures import Picture
from calthbot.core.screen import Button, Screen
from calthbot.core.words import count, listed
from calthbot.present.findings import Finding, fine, note, problem

_SERVERS_A_SHARD, _HELLO_SECONDS = 2500, 10
_IN_THE_PORTAL = "in the Developer Portal"
_CAUSES = {
    10003: "there is no such channel. Turn on Developer Mode, under Settings > Advanced, and use "
    "Copy Channel ID",
    50001: "the bot cannot see it. Invite the bot to that server, and give it View Channel there",
    50008: "it is not a text channel or a thread",
    50013: "the bot lacks a permission there. It needs Send Messages (in a thread, Send Messages "
    "in Threads), Embed Links and Attach Files",
    50083: "the thread is archived",
    160005: "the thread is locked",
    200000: "the server's AutoMod blocked it",
}


async def check_discord(
    settings: Settings, channel: int | None, tell: Callable[[Finding], None], board: Picture
) -> None:
    if not settings.has_token:
        tell(problem("DISCORD_TOKEN is not set. docs/hosting.md says how to get one."))
        return
    try:
        async with Tenacious(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        ) as client:
            await client.login(clean_token(settings))
            tell(fine(f"The token is that of {client.user}."))
            assert client.application
            for finding in _application(client.application):
                tell(finding)
            async for finding in _reach(client, client.application, settings):
                tell(finding)
            tell(
                await _try_channel(client, channel, board)
                if channel
                else note("Add --channel ID to try posting a board.")
            )
    except BadToken as error:
        tell(problem(str(error)))
    except discord.LoginFailure:
        tell(problem(f"{BadToken()} It is not the Client Secret or the Public Key."))
    except (*NETWORK, discord.GatewayNotFound) as error:
        tell(problem(f"Discord could not be reached: {one_line(error)}"))


def _application(application: discord.AppInfo) -> Iterator[Finding]:
    if application.interactions_endpoint_url:
        yield problem(
            "No command will reach the bot. Clear Interactions Endpoint URL, under General "
            f"Information {_IN_THE_PORTAL}."
        )
    if application.bot_require_code_grant:
        yield problem(
            "The invite link will not work. Turn off Requires OAuth2 Code Grant, under Bot "
            f"{_IN_THE_PORTAL}."
        )
    if application.bot_public:
        yield note("Public Bot is on, so anyone with the link can add it to a server.")
    if not application.privacy_policy_url:
        yield note(f"There is no Privacy Policy URL {_IN_THE_PORTAL}. See docs/hosting.md.")
    if application.user_integration_config is None:
        yield note("User Install is off, so the dice commands work only where the bot is.")


async def _reach(
    client: discord.Client, application: discord.AppInfo, settings: Settings
) -> AsyncIterator[Finding]:
    link = invite_link(application.id)
    if servers := [guild.name async for guild in client.fetch_guilds(limit=5)]:
        size = max(application.approximate_guild_count, len(servers))
        yield fine(f"It is in {count(size, 'server')}, with {listed(servers)}. Invite: {link}")
        if settings.shards != "auto" and size >= settings.shards * _SERVERS_A_SHARD:
            yield problem("That many servers need more shards. Set CALTHBOT_SHARDS=auto.")
    else:
        yield problem(f"It is in no server. Invite it: {link}")
    if not await client.http.get_global_commands(application.id):
        yield note("The slash commands are not registered yet. `calthbot run` does that.")
    *_, logins = await client.http.get_bot_gateway()
    if logins["remaining"] < logins["total"] // 2:
        yield problem(
            f"Only {logins['remaining']} of today's {logins['total']} logins are left, and at none "
            "Discord resets the token. Find out why the bot keeps restarting."
        )
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            socket = await client.http.ws_connect(str(DiscordWebSocket.DEFAULT_GATEWAY))
            await socket.receive_str()
            await socket.close()
    except (*NETWORK, TypeError) as error:
        yield problem(f"The gateway does not answer, so allow WebSockets out: {one_line(error)}")
    else:
        yield fine("The gateway answers.")


async def _try_channel(client: discord.Client, channel: int, board: Picture) -> Finding:
    screen = Screen(
        "`calthbot doctor` is trying this channel. This post will remove itself.",
        board,
        "An empty board.",
        footer=[Button("How to play", "help")],
    )
    post = classic(screen, Address())
    # A long post has an embed, which Discord drops without a word if it is not allowed.
    post.update(embed=discord.Embed(description="Test"), suppress_embeds=False)
    files, doing = await Easel(0).files_for(screen), "posted"
    try:
        message = await client.get_partial_messageable(channel).send(**post, files=files)
        doing = "edited"
        await message.edit(view=None, allowed_mentions=client.allowed_mentions)
        doing = "removed"
        await message.delete()
    except discord.HTTPException as error:
        cause = _CAUSES.get(error.code) or one_line(error)
        return problem(f"A board could not be {doing} in channel {channel}: {cause}.")
    shown = {"Attach Files": message.attachments, "Embed Links": message.embeds}
    if missing := [permission for permission, parts in shown.items() if not parts]:
        return problem(f"Part of the post was left out. Give the bot {listed(missing)} there.")
    return fine(f"A board was posted, edited and removed in channel {channel}.")
