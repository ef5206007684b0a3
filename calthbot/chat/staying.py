"""The panel stays with a player: after their move it comes back, below the posts, with the news."""

from dataclasses import replace
from functools import partial

from calthbot.chat.replies import Reply, Visit
from calthbot.core.screen import Screen
from calthbot.present.panels import STALLED, THINKING, UNDO
from calthbot.present.public_posts import AFTERWARDS, TAKE_TURN, Occasion
from calthbot.store import history
from calthbot.table import undo
from calthbot.table.session import Session


def staying(
    visit: Visit, seen: Session | None, table: Session, receipt: Reply, is_told: bool = False
) -> Reply:
    """The reply to whatever led from `seen` to `table`. With no `seen`, the game has just begun.

    The receipt's first line heads the panel that comes back. `is_told` means that this line says
    all that has happened so far.
    """
    saved = table.saved
    thinks = bool(table.awaited_computer) and visit.user not in table.awaited_people
    is_posted = seen is None or saved.posted_count != seen.saved.posted_count
    goes_on = is_posted and (table.is_over or _is_wanted(table, visit.user))
    if saved.channel_id != visit.channel or not (thinks or goes_on):
        return receipt
    first = saved.event_count if is_told or seen is None else seen.saved.posted_count
    tick = receipt.screen.text.partition("\n")[0]
    meanwhile = Screen(f"{tick}\n{THINKING}" if thinks else tick)
    return replace(receipt, screen=meanwhile, sequel=partial(_come_back, visit, table, tick, first))


async def _come_back(visit: Visit, left: Session, tick: str, first: int) -> Reply:
    """`first` is the number of the first event that is news."""
    hall, user, last = visit.hall, visit.user, left.saved.event_count - 1
    table = await hall.look(visit.channel, left.saved.id)
    entries = await history.entries(visit.database, table.saved.id, min(first, last))
    if any(undone for number, _, undone in entries if number == last):
        return Reply(Screen(tick))  # They took it back meanwhile, and that brought its own panel.
    news = [
        table.ruleset.public(event)
        for number, event, undone in entries
        if first <= number < table.saved.event_count and not undone
    ]
    said = tick.removeprefix("✅")
    if news and any(line.endswith(said) for line in table.narrate(news[:1])):
        del news[0]  # A move that ended the round: the rest is news, but the tick has told this.
    if table.is_over:
        reply = await _ending(visit, table)
    elif _is_wanted(table, user):
        panel = await table.unhurried(table.panel_after, user, news)
        reply = Reply.at(table, await _with_undo(visit, table, panel))
    elif table.awaited_computer:
        return Reply.at(table, await _with_undo(visit, table, Screen(f"{tick}\n{STALLED}")))
    else:
        return Reply(Screen(tick))
    return replace(reply.headed(tick), at_the_foot=True)


async def _ending(visit: Visit, table: Session) -> Reply:
    """It is short, so that the last post, which tells it in full, stays in view above it."""
    told = table.ruleset.telling(table.saved.bundle, table.post(Occasion.ACTION), False)
    has_won = [table.result] == table.teams_of(visit.user)
    text = f"**{'🏆 You have won' if has_won else 'The game is over'}.** {told.verdict}."
    text = f"{text} {told.reason}".strip()
    following = await visit.hall.look(visit.channel)
    if following.saved.id == table.saved.id or not _is_wanted(following, visit.user):
        return Reply.at(table, Screen(text, footer=[*told.afterwards, *AFTERWARDS]))
    text = f"{text}\nNext is **{following.title}**."
    return Reply.at(following, Screen(text, footer=[TAKE_TURN]))


async def _with_undo(visit: Visit, table: Session, screen: Screen) -> Screen:
    if UNDO in screen.footer or table.is_mid_action:
        return screen
    may = await undo.is_theirs_to_take(visit.hall, table, visit.user)
    return replace(screen, footer=[*screen.footer, UNDO]) if may else screen


def _is_wanted(table: Session, user: int) -> bool:
    """At a real table either phone may enter a turn, but each is brought back only for its own."""
    return user in table.awaited_people or (table.is_mid_action and table.is_turn_of(user))
