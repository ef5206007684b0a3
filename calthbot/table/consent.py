"""What one person proposes and another agrees to: an adjustment, an undo, a draw, and so on."""

from contextlib import suppress
from dataclasses import replace

from calthbot.core.people import level_of, mention
from calthbot.core.refusals import Refused
from calthbot.core.words import count
from calthbot.games.calth.present.screens.posts import Occasion, Post
from calthbot.games.calth.present.wording.names import SIDE
from calthbot.games.calth.present.wording.refusals import explain
from calthbot.games.calth.rules import adjusting
from calthbot.games.calth.rules.answers import Adjust, Fix
from calthbot.games.calth.rules.events import Adjusted
from calthbot.games.calth.rules.position import Ending
from calthbot.games.calth.rules.victory import GameOver
from calthbot.games.calth.table.progress import Change
from calthbot.present.notices import moment
from calthbot.store import codec, proposals
from calthbot.store.games import SavedGame
from calthbot.table import endings, seating, undo, waits
from calthbot.table.hall import NO_HANDS, Hall, Stale
from calthbot.table.motions import Kind, Motion, Proposed
from calthbot.table.table import Table

__all__ = ["Kind", "Motion", "answer", "propose"]

_OF_ONE_POSITION = (Kind.ADJUST, Kind.UNDO, Kind.DRAW)


async def propose(
    hall: Hall, seen: SavedGame, user: int, motion: Motion, moderator: bool = False
) -> int | None:
    """Returns who must agree, or None if nobody need and it is done."""
    async with hall.at(seen.channel_id, seen.id) as table:
        if motion.kind in _OF_ONE_POSITION and table.saved.revision != seen.revision:
            raise Stale
        table.require_begun()
        asked = await _whose_consent(hall, table, user, motion, moderator)
        old = table.open_proposal
        if asked and old and old.is_met_by(user, motion):
            await _carry(hall, table, old.proposer, user, motion, agreed=True)
            return None
        if asked is None:
            await _carry(hall, table, user, user, motion, agreed=False)
            return None
        undone = await undo.what_goes(hall, table, user) if motion.kind is Kind.UNDO else ""
        post = _proposal(table, user, motion, undone)
        if old:
            dropped = f"-# This takes the place of the {old.motion.name} that was proposed."
            post = replace(post, notice=f"{post.notice}\n{dropped}".strip())
        async with hall.database.transaction() as connection:
            stored = codec.to_text(motion, asked=asked)
            number = await proposals.put(connection, seen.id, table.saved.revision, user, stored)
            table.proposal = Proposed(number, table.saved.revision, user, asked, motion)
            post = replace(post, ping=asked, asked=asked, proposal=number)
            await hall.ledger.announce(connection, table, post)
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
        motion = proposal.motion
        if agreed and user == proposal.proposer:
            raise Refused("It is your own proposal: your opponent must agree to it.")
        if agreed and user != proposal.asked:
            raise Refused(f"That is for {mention(proposal.asked)} to agree to.")
        if agreed:
            await _carry(hall, table, proposal.proposer, user, motion, agreed=True)
            return
        notice = f"The {motion.kind} is off, and the game stands as it was."
        table.proposal, ping = None, None if user == proposal.proposer else proposal.proposer
        async with hall.database.transaction() as connection:
            post = replace(table.post(Occasion.REFUSAL), notice=notice, ping=ping)
            await hall.ledger.announce(connection, table, post)


async def _whose_consent(
    hall: Hall, table: Table, user: int, motion: Motion, moderator: bool
) -> int | None:
    now, deserter = table.clock(), await endings.deserter(hall, table)
    if motion.kind is Kind.HANDOVER:
        assert motion.side
        return seating.who_agrees(table, user, motion.side, motion.heir, moderator, deserter)
    if motion.kind is Kind.CLOSE and moderator:
        return None
    side = table.own_sides(user)[0]
    opponent = table.saved.players[side.enemy] if table.is_social else None
    match motion.kind:
        case Kind.ADJUST if motion.adjust:
            _check(table, motion.adjust)
        case Kind.UNDO if (await undo.last_action(hall, table, user))[1]:
            return None
        case Kind.DRAW if table.has_computer:
            raise Refused("The computer plays on. `/game close` ends the game without a result.")
        case Kind.PAUSE if not table.is_social:
            raise Refused(
                "This game has no clock or reminders, so it waits for as long as you like."
            )
        case Kind.PAUSE if not motion.days and table.timing.paused_until <= now:
            raise Refused("This game is not paused.")
        case Kind.CLOSE if deserter is side.enemy:
            return None
    return opponent


def _check(table: Table, adjust: Adjust) -> None:
    decision = table.play.decision
    assert decision
    if fault := table.play.fault(decision.side, adjust):
        raise Refused(explain(table.view(), decision.side, fault, adjust))
    if table.has_computer and any(e.on and e.fix in (Fix.DICE, Fix.CARDS) for e in adjust.edits):
        raise Refused(NO_HANDS)


def _proposal(table: Table, user: int, motion: Motion, undone: str) -> Post:
    if motion.adjust:
        preview = table.view()
        with suppress(GameOver):
            for edit in motion.adjust.edits:
                adjusting.make(preview, edit)
        return replace(
            table.post(Occasion.PROPOSAL),
            position=preview.position,
            waiting=preview.position.turn,
            events=tuple(event for event in preview.events if isinstance(event, Adjusted)),
        )
    seat = SIDE[motion.side] if motion.side else ""
    wish = {
        Kind.UNDO: f"asks to take back {undone}\nAny dice would be rolled afresh",
        Kind.DRAW: "offers a draw",
        Kind.PAUSE: f"asks to pause the clock and reminders for {count(motion.days, 'day')}"
        if motion.days
        else "asks to end the pause",
        Kind.CLOSE: "asks to close the game without a result",
        Kind.HANDOVER: f"offers the {seat}' seat to {mention(motion.heir)}",
    }[motion.kind]
    return replace(table.post(Occasion.MOTION), notice=f"{mention(user)} {wish}.")


async def _carry(
    hall: Hall, table: Table, proposer: int, actor: int, motion: Motion, agreed: bool
) -> None:
    if agreed:
        table.proposal = None
    match motion.kind:
        case Kind.ADJUST if motion.adjust and table.waiting:
            change = Change.aside(table, actor)
            table.play.answer(table.waiting, motion.adjust)
            await hall.ledger.commit(table, change)
        case Kind.UNDO:
            turn, free = await undo.last_action(hall, table, proposer)
            await undo.take_back(hall, table, actor, turn, agreed=not free)
        case Kind.DRAW:
            await endings.end(hall, table, actor, Ending.AGREED)
        case Kind.CLOSE:
            notice = "" if agreed else f"{mention(actor)} has closed the game."
            await endings.end(hall, table, actor, Ending.CLOSED, notice)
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
