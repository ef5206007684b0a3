"""What commands and buttons share in starting a game."""

from contextlib import suppress
from dataclasses import replace

import discord

from calthbot.chat.postman import NETWORK
from calthbot.chat.replies import Reply, Visit, note
from calthbot.chat.staying import staying
from calthbot.core.people import SEATS
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.core.words import clip, listed, quoted
from calthbot.store import clubs, servers
from calthbot.store.servers import Server
from calthbot.table.ruleset import Invitation
from calthbot.table.session import Session

_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}


async def require_allowed(visit: Visit) -> Server:
    """That /setup lets a game start in this channel."""
    server = await servers.find(visit.database, visit.guild)
    if server.channels and (visit.parent or visit.channel) not in server.channels:
        places = listed((f"<#{id}>" for id in server.channels), "or")
        raise Refused(f"On this server, games are played in {places}.")
    return server


async def require_room(interaction: discord.Interaction, thread: bool | None = False) -> bool:
    """That a game may be played here. Returns whether it opens a thread; None asks /setup."""
    visit, channel = Visit.of(interaction), interaction.channel
    is_guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    if interaction.context.private_channel or (visit.guild and is_guest):
        raise Refused("I can only run a game on a server that I am in, or in a message to me.")
    if not visit.guild:
        return False
    server = await require_allowed(visit)
    can_branch = isinstance(channel, discord.TextChannel)
    if thread and not can_branch:
        raise Refused("A thread can only be opened from a text channel, so leave out `thread`.")
    thread = can_branch and (server.threads if thread is None else thread)
    _require_permissions(interaction, thread)
    return thread


def is_open_to(
    channel: discord.TextChannel, user: discord.abc.User, server: Server, thread: bool
) -> bool:
    """Whether this person may start a game in that channel, or in a new thread of it."""
    if (server.channels and channel.id not in server.channels) or not isinstance(
        user, discord.Member
    ):
        return False
    theirs = channel.permissions_for(user)
    may_write = theirs.send_messages_in_threads if thread else theirs.send_messages
    return may_write and not _missing(channel.permissions_for(channel.guild.me), thread, thread)


def _missing(held: discord.Permissions, opens_thread: bool, in_thread: bool) -> list[str]:
    needed = _NEEDED | ({"create_public_threads": "Create Public Threads"} if opens_thread else {})
    if in_thread:
        del needed["send_messages"]
        needed["send_messages_in_threads"] = "Send Messages in Threads"
    return [f"**{name}**" for flag, name in needed.items() if not getattr(held, flag)]


def _require_permissions(interaction: discord.Interaction, opens_thread: bool) -> None:
    in_thread = opens_thread or isinstance(interaction.channel, discord.Thread)
    if missing := _missing(interaction.app_permissions, opens_thread, in_thread):
        raise Refused(
            f"I cannot run a game here without {listed(missing)}. "
            "Someone who manages this channel can grant that under Edit Channel > Permissions."
        )


def rival(member: discord.Member | None, computer: str | None) -> int | None:
    """Who is named for a seat."""
    if member and computer:
        raise Refused("Name a person or the computer, not both.")
    if member and member.bot:
        raise Refused(
            "A bot cannot be named as the opponent. To play the computer, use `computer:`."
        )
    if member:
        require_playable(member)
    return SEATS[computer] if computer else member.id if member else None


def require_playable(person: discord.Member | discord.User) -> None:
    if person.bot:
        raise Refused("A bot cannot be the opponent. Choose a person, or the computer.")
    if not isinstance(person, discord.Member):
        raise Refused(f"{person.mention} is not a member of this server.")
    if (rights := person.resolved_permissions) and not rights.view_channel:
        raise Refused(f"{person.mention} cannot see this channel. Play in one that you share.")


async def invite(interaction: discord.Interaction, wish: Invitation, thread: bool | None) -> Reply:
    channel, opens_thread = interaction.channel, await require_room(interaction, thread)
    parent = channel if opens_thread and isinstance(channel, discord.TextChannel) else None
    return await begin(interaction, wish, parent)


async def begin(
    interaction: discord.Interaction, wish: Invitation, parent: discord.TextChannel | None
) -> Reply:
    """Once it is known that it may be: in a new thread of `parent`, or else where it asks."""
    visit = Visit.of(interaction)
    if parent:
        name = clip(f"{wish.title} · {interaction.user.display_name}", 100)
        if await clubs.find(visit.database, visit.guild):
            name = await visit.desk.club.namer.first_name(parent.guild, wish)
        wish = replace(wish, channel_id=await _open_thread(interaction, parent, name))
    table = await visit.hall.invite(wish)
    text = "The game has begun" if table.is_live else "Your challenge is made"
    where = "" if wish.channel_id == interaction.channel_id else f" in <#{wish.channel_id}>"
    return begun(visit, table, Reply(Screen(f"✅ {text}{where}."), elsewhere=wish.channel_id))


def begun(visit: Visit, table: Session, receipt: Reply) -> Reply:
    """With nobody else to wait for, the first panel opens by itself."""
    is_alone = table.is_live and not table.is_social
    return staying(visit, None, table, receipt) if is_alone else receipt


async def new_thread(parent: discord.TextChannel, name: str) -> discord.Thread:
    return await parent.create_thread(
        name=name, type=discord.ChannelType.public_thread, auto_archive_duration=10080
    )


async def _open_thread(
    interaction: discord.Interaction, parent: discord.TextChannel, name: str
) -> int:
    try:
        thread = await new_thread(parent, name)
    except discord.HTTPException as error:
        raise Refused(
            f"Discord would not open a thread ({quoted(error.text)}). `thread:False` plays here."
        ) from None
    except NETWORK:
        raise Refused("Discord was too slow to open a thread. `thread:False` plays here.") from None
    with suppress(*NETWORK):
        await thread.add_user(interaction.user)
    return thread.id


async def join(visit: Visit, game: int | None = None, computer: str | None = None) -> Reply:
    """With `computer`, the empty seats go to that level."""
    seat = SEATS[computer] if computer else None
    return seated(visit, await visit.hall.join(visit.channel, game, visit.user, seat))


def seated(visit: Visit, table: Session) -> Reply:
    sides = listed(table.name_of(side) for side in table.sides_of(visit.user))
    return begun(visit, table, note(f"✅ You command the {sides}."))
