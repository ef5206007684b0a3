"""Pings that wait for the end of someone's quiet hours or holiday.

The ping for a turn, and its nudges and warning, are in `waits`.
"""

from dataclasses import replace

from calthbot.core.people import FORGOTTEN
from calthbot.present.notices import held_text
from calthbot.present.public_posts import Occasion, Post
from calthbot.store import people
from calthbot.store.database import Database
from calthbot.store.games import Status
from calthbot.store.timings import Held, Lateness, News, Pace, Timing
from calthbot.table.hours import awake_from, is_awake
from calthbot.table.session import Session

_AT_THE_TABLE = 3600
"""At the live pace, whoever moved this recently has no quiet hours."""
_NEWS = {
    Occasion.CHALLENGE: News.CHALLENGE,
    Occasion.OPENING: News.TURN,
    Occasion.ACTION: News.TURN,
    Occasion.PROPOSAL: News.PROPOSAL,
    Occasion.MOTION: News.PROPOSAL,
    Occasion.REFUSAL: News.REFUSAL,
    Occasion.TIME_UP: News.TIME_UP,
    Occasion.GONE: News.MOVED,
}


async def hold_back(
    database: Database, table: Session, post: Post, channel: int = 0, timed: int | None = None
) -> Post:
    """The post to send now. Pings that must wait, other than `timed`'s, go into the timing."""
    news = _NEWS.get(post.occasion) if table.saved.is_unfinished else News.ENDING
    if news is None:
        return post
    now, pinged = table.clock(), []
    for user in post.pinged:
        timing, held = table.timing, Held(user, news, channel)
        playing = timing.pace is Pace.LIVE and now - timing.seen.get(user, 0) < _AT_THE_TABLE
        waits = (
            user != timed and not playing and not is_awake(await people.find(database, user), now)
        )
        others = tuple(one for one in timing.held if one != held)
        table.timing = replace(timing, held=(*others, held) if waits else others)
        pinged += [] if waits else [user]
    return post.pinging(pinged)


async def due_times(database: Database, timing: Timing, now: float) -> dict[Held, float]:
    return {held: awake_from(await people.find(database, held.user), now) for held in timing.held}


def late_post(table: Session, held: Held) -> Post | None:
    """The ping that was held back, unless the game has moved past it."""
    timing, proposal, user = table.timing, table.open_proposal, held.user
    seated = bool(table.sides_of(user)) and user != FORGOTTEN
    still_news = {
        News.CHALLENGE: seated and table.saved.status is Status.OPEN,
        News.TURN: user in timing.awaited,
        News.PROPOSAL: proposal is not None and user in table.voters(proposal),
        News.REFUSAL: seated and table.is_live,
        News.TIME_UP: seated and timing.lateness is Lateness.OVERDUE and user not in timing.awaited,
        News.MOVED: seated and table.saved.is_unfinished and held.channel != table.saved.channel_id,
        News.ENDING: seated,
    }
    if not still_news[held.news]:
        return None
    name = proposal.motion.name if proposal else ""
    text = held_text(held, table.saved, table.shown_timing, name)
    return replace(table.post(Occasion.CALL), notice=text, news=held.news).pinging([user])
