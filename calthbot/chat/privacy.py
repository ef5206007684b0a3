"""Showing a person what is kept about them, and deleting it."""

import asyncio
from contextlib import suppress

from calthbot.chat import agreeing
from calthbot.chat.replies import Reply, Visit
from calthbot.core.refusals import NoGame
from calthbot.core.screen import Attachment, Button, Screen, Tone
from calthbot.present.home import HOME, back
from calthbot.store import erasure, listings
from calthbot.store.games import SavedGame
from calthbot.table import claiming
from calthbot.table.archive import as_file
from calthbot.table.ledger import Unreadable

_NOTICE = """\
### What I keep about you
{counts}. I never keep names or chat.
Rolls and refused forms go after 90 days, and a server's data 30 days after I leave it. The rest \
stays until you delete it. Whoever hosts this bot can read it, and it is shared with nobody \
else."""
_WARNING = """\
Delete all that I keep about you? **This cannot be undone.**
- Your unfinished games are closed without a result. If you have team-mates, the computer \
takes your seats instead.
- Games with other people keep their moves, with "a former player" in your place.
- Your settings, rolls, own packs and games against the computer are deleted.{club}
-# Messages already in Discord stay. The host's backups expire by themselves, usually in a week."""
_OF_A_CLUB = """
- You leave your tournaments, and your requests and profile go. In standings, "a former player" \
keeps your place."""


async def show(visit: Visit) -> Reply:
    database = visit.database
    kept = await erasure.about(database, visit.user)
    sizes = {name: len(rows) for name, rows in kept.items()}
    sizes["rolls"] = await erasure.count_rolls(database, visit.user) - sizes["refused forms"]
    counts = ", ".join(f"{name} ({size})" for name, size in sizes.items() if size)
    text = _NOTICE.format(counts=f"These, with your user id: {counts}" if counts else "Nothing")
    if not counts:
        return Reply(Screen(text, footer=[back("settings")]))
    if (shown := len(kept["rolls"])) < sizes["rolls"]:
        text += f"\n-# The file has room for your latest {shown} rolls. Deleting takes them all."
    file = Attachment("my-data.json", await as_file(kept))
    delete = Button("Delete my data", "forget", Tone.DANGER)
    return Reply(Screen(text, file=file, footer=[delete, back("settings")]))


def confirm(in_a_club: bool = False) -> Reply:
    choices = [Button("Delete it all", "forget me", Tone.DANGER), Button("Keep it", "privacy")]
    return Reply(Screen(_WARNING.format(club=_OF_A_CLUB * in_a_club), choices=choices))


async def forget(visit: Visit) -> Reply:
    hall = visit.hall
    posts = []
    await visit.desk.club.director.withdraw_everywhere(visit.user)
    for game in await listings.of_person(hall.database, visit.user):
        with suppress(NoGame):  # A tournament may just have ended it.
            await _leave(visit, await hall.locate(game.guild_id, game.id))
        posts.append(visit.desk.postman.dispatch(game.channel_id))
    await asyncio.gather(*posts)
    await erasure.erase_person(hall.database, visit.user)
    return Reply(Screen("✅ Deleted.", footer=[HOME]))


async def _leave(visit: Visit, game: SavedGame) -> None:
    with suppress(Unreadable):
        if await claiming.leave_to_team(visit.hall, game.channel_id, game.id, visit.user):
            visit.desk.opponent.stalled()  # So that it soon looks for turns to play.
            return
    await agreeing.close(visit, game, unasked=True)
