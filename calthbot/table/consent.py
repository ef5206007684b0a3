"""What one person proposes and another agrees to: an adjustment, an undo, a draw, and so on."""

from dataclasses import replace

from calthbot.core.people import level_of, mention, mentions
from calthbot.core.refusals import Refused
from calthbot.core.words import count, possessive
from calthbot.present.notices import moment
from calthbot.present.public_posts import Occasion, Post
from calthbot.store import codec, proposals
from calthbot.store.aids import Aid
from calthbot.store.games import SavedGame
from calthbot.table import endings, seating, undo, waits
from calthbot.table.commit import Cause, commit, end
from calthbot.table.hall import Hall
from calthbot.table.motions import Kind, Motion, Proposed
from calthbot.table.session import Ending, Session

__all__ = ["Kind", "Motion", "answer", "propose"]

_OF_ONE_POSITION = (Kind.ADJUST, Kind.UNDO, Kind.DRAW)


async def propose(
    hall: Hall, seen: SavedGame, user: int, motion: Motion, moderator: bool = False
) -> int | None:
    """Returns who must agree, or None if nobody need and it is done."""
    async with hall.at(seen.channel_id, seen.id) as table:
        if motion.kind in _OF_ONE_POSITION:
            table.require_revision(seen.revision)
        table.require_begun()
        asked = await _whose_consent(hall, table, user, motion, moderator)
        old = table.open_proposal
        # To propose the same thing back is to agree. Each player's undo is a different thing.
        is_echo = old and old.motion == motion and motion.kind is not Kind.UNDO
        if asked and old and is_echo and user in table.voters(old):
            return await _vote(hall, table, old, user)
        if asked is None:
            await _carry(hall, table, user, user, motion, agreed=False)
            return None
        dropped = (
            f"-# This takes the place of the {old.motion.name} that was proposed." if old else ""
        )
        await _ask(hall, table, Proposed(0, table.saved.revision, user, asked, motion), dropped)
        return asked


async def answer(
    hall: Hall, channel_id: int, game_id: int | None, user: int, number: int | None, agreed: bool
) -> None:
    """Its proposer may withdraw it by refusing."""
    async with hall.at(channel_id, game_id) as table:
        proposal = table.open_proposal
        if proposal is None or number not in (None, proposal.id):
            raise Refused("No such proposal is waiting. It may have lapsed when the game moved on.")
        if user not in (proposal.asked, proposal.proposer):
            table.own_sides(user)
        if agreed and user == proposal.proposer:
            raise Refused("It is your own proposal: your opponent must agree to it.")
        if agreed and user not in table.voters(proposal):
            raise Refused(f"That is for {mentions(table.voters(proposal), 'or')} to agree to.")
        if agreed:
            await _vote(hall, table, proposal, user)
            return
        notice = f"The {proposal.motion.kind} is off, and the game stands as it was."
        table.proposal, told = None, [] if user == proposal.proposer else [proposal.proposer]
        async with hall.database.transaction() as connection:
            post = replace(table.post(Occasion.REFUSAL), notice=notice).pinging(told)
            await hall.ledger.announce(connection, table, post)


async def _vote(hall: Hall, table: Session, proposal: Proposed, user: int) -> int | None:
    """Returns who must agree next, or None if it is carried."""
    proposal = replace(proposal, agreed=(*proposal.agreed, *table.teams_of(user)))
    if left := [voter for voter in table.voters(proposal) if voter != user]:
        await _ask(hall, table, replace(proposal, asked=left[0]), f"{mention(user)} agrees.")
        return left[0]
    await _carry(hall, table, proposal.proposer, user, proposal.motion, agreed=True)
    return None


async def _ask(hall: Hall, table: Session, proposal: Proposed, footnote: str) -> None:
    post = await _proposal(hall, table, proposal.proposer, proposal.motion)
    voters = table.voters(proposal)
    stored = codec.to_text(
        proposal.motion, asked=proposal.asked, agreed=proposal.agreed, voters=voters
    )
    async with hall.database.transaction() as connection:
        number = await proposals.put(
            connection, table.saved.id, table.saved.revision, proposal.proposer, stored
        )
        table.proposal = replace(proposal, id=number, revision=table.saved.revision)
        notice = f"{post.notice}\n{footnote}".strip()
        post = replace(post, notice=notice, asked=proposal.asked, proposal=number, voters=voters)
        await hall.ledger.announce(connection, table, post.pinging(voters))


async def _whose_consent(
    hall: Hall, table: Session, user: int, motion: Motion, moderator: bool
) -> int | None:
    now, deserter = table.clock(), await endings.deserter(hall, table)
    if motion.kind is Kind.HANDOVER:
        assert motion.side
        if await hall.ledger.onlooker.is_strict(table.saved.id):
            raise Refused(
                "This is a tournament's game, so its seats stay with those who were paired."
            )
        asked = seating.who_agrees(table, user, motion.side, motion.heir, moderator, deserter)
        await seating.require_own_team(hall, table, motion.heir, table.team_of(motion.side))
        return asked
    if motion.kind is Kind.CLOSE and moderator:
        return None
    teams = [table.team_of(seat) for seat in table.own_sides(user)]
    opponent = next(iter(table.rivals(*teams)), None)
    match motion.kind:
        case Kind.ADJUST if motion.adjust:
            table.preview(motion.adjust, table.post(Occasion.PROPOSAL))
        case Kind.UNDO if (await undo.last_action(hall, table, user))[1]:
            return None
        case Kind.DRAW if table.has_computer and not opponent:
            raise Refused("The computer plays on. `/game close` ends the game without a result.")
        case Kind.PAUSE if not table.is_social:
            raise Refused(
                "This game has no clock or reminders, so it waits for as long as you like."
            )
        case Kind.PAUSE if not motion.days and table.timing.paused_until <= now:
            raise Refused("This game is not paused.")
        case Kind.CLOSE if deserter and table.team_of(deserter) not in teams:
            return None
    return opponent


async def _proposal(hall: Hall, table: Session, user: int, motion: Motion) -> Post:
    if motion.adjust:
        notice = f"**An adjustment is proposed** by {mention(user)}."
        return table.preview(motion.adjust, replace(table.post(Occasion.PROPOSAL), notice=notice))
    undone = await undo.what_goes(hall, table, user) if motion.kind is Kind.UNDO else ""
    seat = possessive(table.name_of(motion.side)) if motion.side else ""
    wish = {
        Kind.UNDO: f"asks to take back {undone}\nAny dice would be rolled afresh",
        Kind.DRAW: "offers a draw",
        Kind.PAUSE: f"asks to pause the clock and reminders for {count(motion.days, 'day')}"
        if motion.days
        else "asks to end the pause",
        Kind.CLOSE: "asks to close the game without a result",
        Kind.HANDOVER: f"offers the {seat} seat to {mention(motion.heir)}",
    }[motion.kind]
    return replace(table.post(Occasion.MOTION), notice=f"{mention(user)} {wish}.")


async def _carry(
    hall: Hall, table: Session, proposer: int, actor: int, motion: Motion, agreed: bool
) -> None:
    if agreed:
        table.proposal = None
    match motion.kind:
        case Kind.ADJUST if motion.adjust and table.waiting:
            cause = Cause(actor, table.awaited, aid=Aid.ADJUSTMENT)
            table.adjust(motion.adjust)
            await commit(hall.ledger, table, cause)
        case Kind.UNDO:
            turn, free = await undo.last_action(hall, table, proposer)
            await undo.take_back(hall, table, actor, turn, agreed=not free)
        case Kind.DRAW:
            await end(hall.ledger, table, actor, Ending.AGREED)
        case Kind.CLOSE:
            notice = "" if agreed else f"{mention(actor)} has closed the game."
            await end(hall.ledger, table, actor, Ending.CLOSED, notice=notice)
        case Kind.HANDOVER if motion.side:
            present = None if level_of(motion.heir) else actor
            await seating.hand_over(hall, table, motion.side, motion.heir, present)
        case Kind.PAUSE:
            now = hall.ledger.clock()
            until = now + motion.days * waits.DAY
            table.timing = waits.paused(table.timing, until, now)
            notice = (
                f"⏸️ No clock or reminders until {moment(until, 'f')}. You can still move."
                if motion.days
                else "▶️ The pause is over."
            )
            async with hall.database.transaction() as connection:
                await hall.ledger.announce(connection, table, table.notice(notice))
