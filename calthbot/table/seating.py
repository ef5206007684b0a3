"""Changing who plays a game, where, and at what pace."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.people import Seat, Team, level_of, mention, mentions
from calthbot.core.refusals import Refused
from calthbot.core.words import listed, possessive
from calthbot.present.notices import moved_text
from calthbot.present.public_posts import Occasion, Post
from calthbot.store import former_players, games, outbox, people
from calthbot.store.aids import Aid
from calthbot.store.games import SavedGame
from calthbot.store.timings import Pace, Posting
from calthbot.store.transaction import Conflict
from calthbot.table import waits
from calthbot.table.commit import Cause, commit
from calthbot.table.hall import Hall
from calthbot.table.session import Session

_POSTS = {
    Posting.SHARED: "In this game, actions that nobody waited between share a post.",
    Posting.EACH: "In this game, every action has a post of its own.",
}
_REHOUSED = "This game's thread was deleted or locked, so it goes on here."


def who_agrees(
    table: Session, user: int, side: Seat, heir: int, moderator: bool, deserter: Seat | None
) -> int | None:
    """A person agrees to take a seat. The opponent agrees to face the computer alone."""
    players, team = table.saved.players, table.team_of(side)
    has_deserted = deserter is not None and side in table.awaited
    is_spare = table.has_teams and level_of(players[side]) and not level_of(heir)
    if not moderator and side not in table.own_sides(user) and not (has_deserted or is_spare):
        raise Refused(
            f"The {possessive(table.name_of(side))} seat is for {mention(players[side])} "
            "or a moderator to hand over, until the game has waited a week for it."
        )
    staying = table.people(tuple(seat for seat in players if seat != side))
    on_both = set(table.teams_of(heir)) - {team} and not (level_of(heir) and staying)
    if on_both and table.has_teams and not level_of(heir):
        raise Refused(f"{mention(heir)} plays for the other team, so cannot have this seat.")
    if heir == players[side] or on_both:
        raise Refused(f"That would give both seats to {mention(heir)}, or change nothing.")
    if not level_of(heir):
        return None if heir == user else heir
    if not staying:
        raise Refused("The computer has a seat already. `/game close` ends the game.")
    table.require_no_hands()
    table.ruleset.require_levels([heir])
    if set(table.people_of(team)) & set(staying):
        return None
    rivals = table.rivals(team)
    return None if user in rivals else next(iter(rivals), None)


async def require_own_team(hall: Hall, table: Session, user: int, team: Team) -> None:
    """That this person has not sat on another team of this game, and seen its secrets."""
    past = await former_players.teams_of(hall.database, table.saved.id, user)
    if past and team not in past:
        raise Refused(
            f"{mention(user)} has played for the {table.name_of(min(past))} in this game, "
            "so cannot sit on another team."
        )


async def hand_over(hall: Hall, table: Session, side: Seat, heir: int, actor: int | None) -> None:
    await pass_seats(hall, table, [side], heir, actor)


async def pass_seats(
    hall: Hall, table: Session, seats: Sequence[Seat], heir: int, actor: int | None
) -> None:
    """Seats of one team. What a seat holds goes with it. Its player's settings do not."""
    players, team = table.saved.players, table.team_of(seats[0])
    await require_own_team(hall, table, heir, team)
    await _note_leavers(hall, table, seats)
    name, holders = listed(map(table.name_of, seats)), [players[seat] for seat in seats]
    passes = "pass" if name.endswith("s") or len(seats) > 1 else "passes"
    notice = f"🤝 The {name} {passes} from {mentions(holders)} to {mention(heir)}."
    aid = None if heir in table.people() else Aid.COMPUTER if level_of(heir) else Aid.SUBSTITUTE
    runs_on = _clock_runs_on(table, seats, heir)
    reseated = (heir, *holders, *(table.movers[seat] for seat in seats))
    covered = tuple(seat for seat in table.timing.covered if seat not in seats)
    table.timing = replace(table.timing, covered=covered)
    person = await people.find(hall.database, heir)
    for seat in seats:
        table.saved = replace(table.saved, players=table.saved.players | {seat: heir})
        table.welcome(seat, person, afresh=True)
    cause = Cause(actor, table.awaited, notice, same_wait=runs_on, settles=True, aid=aid)
    await commit(hall.ledger, table, replace(cause, reseated=reseated))


def _clock_runs_on(table: Session, seats: Sequence[Seat], heir: int) -> bool:
    """A team must not be able to wind its clock, or its rival's, by passing seats about."""
    if heir in table.people() and table.timing.deadline is not None:
        return True
    still_awaited = [s for s in table.awaited if s not in seats]
    was_the_computers = all(level_of(table.saved.players[seat]) for seat in seats)
    return table.has_teams and bool(still_awaited or was_the_computers or level_of(heir))


async def _note_leavers(hall: Hall, table: Session, seats: Sequence[Seat]) -> None:
    """That they sat there is true whether or not the handover is then stored."""
    if table.ruleset.lets_people_change_teams:
        return
    async with hall.database.transaction() as connection:
        for user in table.people(tuple(seats)):
            await former_players.add(connection, table.saved.id, user, table.team_of(seats[0]))


async def set_pace(
    hall: Hall, channel_id: int, user: int, pace: Pace | None, posting: Posting | None = None
) -> None:
    async with hall.at(channel_id, None) as table:
        table.require_begun()
        table.own_sides(user)
        old = table.timing
        table.timing = new = replace(old, pace=pace or old.pace, posting=posting or old.posting)
        if new == old:
            raise Refused(
                "That is this game's pace already."
                if pace
                else f"Nothing changed. {_POSTS[new.posting]}"
            )
        news = []
        if new.pace is not old.pace:
            news.append(f"{mention(user)} has changed the pace. {table.change_pace()}")
        if new.posting is not old.posting:
            news.append(f"{mention(user)} has changed the posts. {_POSTS[new.posting]}")
        cause = Cause(user, table.awaited, "\n".join(news), same_wait=True)
        await commit(hall.ledger, table, cause)


async def move_to(hall: Hall, seen: SavedGame, channel_id: int, user: int | None) -> None:
    """Bring a game from another channel of its server, whatever has become of that channel.

    With no `user`, the bot does so because that channel is lost.
    """
    taken = Refused("This channel has a game already. Try another, or a new thread.")
    there = await games.latest(hall.database, channel_id)
    if there and there.is_unfinished:
        raise taken
    async with hall.at(seen.channel_id, seen.id) as table:
        table.require_live()
        old = table.saved
        stranded = not user or await outbox.is_held_up(hall.database, seen.channel_id)
        table.saved = replace(old, channel_id=channel_id)
        hall.ledger.revise(table, old.status)
        # The mover may have chosen a channel that the other cannot see.
        if stranded or user not in table.timing.awaited:
            table.timing = waits.wound(table.timing, hall.ledger.clock())
        occasion = Occasion.ACTION if table.is_live else Occasion.CHALLENGE
        post = table.post(occasion, user if table.is_live else old.challenger)
        try:
            async with hall.database.transaction() as connection:
                await games.update(connection, table.saved)
                await outbox.redirect(connection, old.id, channel_id)
                notice = f"{mention(user)} has moved this game here." if user else _REHOUSED
                await hall.ledger.announce(connection, table, replace(post, notice=notice))
                if user and not stranded:
                    gone = _word_left(table, user)
                    await hall.ledger.announce(connection, table, gone, old.channel_id)
        except Conflict:
            raise taken from None


def _word_left(table: Session, mover: int) -> Post:
    saved = table.saved
    others = [user for user in table.people() if user != mover]
    notice = moved_text(saved, next(iter(others), None))
    return replace(table.post(Occasion.GONE), notice=notice).pinging(others)
