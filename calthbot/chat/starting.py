"""What commands and buttons share in starting a game."""

import discord

from calthbot.chat.desk import Reply
from calthbot.chat.replies import Visit, note
from calthbot.content.library import TUTORIAL
from calthbot.players.computer import SEATS
from calthbot.present.names import SIDE, listed
from calthbot.present.refusals import Refused
from calthbot.present.tutorial import LEARNER
from calthbot.table.hall import Challenge

_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}


def require_permissions(interaction: discord.Interaction) -> None:
    needed = dict(_NEEDED)
    if isinstance(interaction.channel, discord.Thread):
        del needed["send_messages"]
        needed["send_messages_in_threads"] = "Send Messages in Threads"
    held = interaction.app_permissions
    if missing := [f"**{name}**" for flag, name in needed.items() if not getattr(held, flag)]:
        raise Refused(
            f"I cannot run a game here without {listed(missing)}. "
            "Someone who manages this channel can grant that under Edit Channel > Permissions."
        )


async def join(visit: Visit, game: int | None = None, computer: str | None = None) -> Reply:
    """With `computer`, the challenger gives the empty seat to that level."""
    seat = SEATS[computer] if computer else None
    table = await visit.desk.hall.join(visit.channel, game, visit.user, seat)
    sides = listed(SIDE[side] for side in table.sides_of(visit.user))
    return note(f"✅ You command the {sides}.")


async def tutorial(visit: Visit) -> Reply:
    wish = Challenge(visit.guild, visit.channel, visit.user, SEATS["recruit"], LEARNER, TUTORIAL)
    await visit.desk.hall.challenge(wish)
    return note("✅ The tutorial has begun. Press **Take turn** on the post below.")
