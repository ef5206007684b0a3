"""Adjusting a game: one player proposes, and the other agrees."""

import json
from contextlib import suppress
from dataclasses import replace

from calthbot.present.posts import Occasion
from calthbot.present.refusals import Refused, explain
from calthbot.rules import adjusting
from calthbot.rules.answers import Adjust, Fix
from calthbot.rules.events import Adjusted
from calthbot.rules.victory import GameOver
from calthbot.store import codec, proposals
from calthbot.store.games import SavedGame
from calthbot.table import mail
from calthbot.table.hall import NO_HANDS, Hall, Stale
from calthbot.table.ledger import Change
from calthbot.table.table import Table


async def propose(hall: Hall, seen: SavedGame, user: int, adjust: Adjust) -> bool:
    """Returns whether it was made at once, as it is without another person to ask."""
    async with hall.at(seen.channel_id, seen.id) as table:
        if table.saved.revision != seen.revision:
            raise Stale
        table.require_live()
        sides, decision = table.own_sides(user), table.play.decision
        assert decision
        if fault := table.play.fault(decision.side, adjust):
            raise Refused(explain(table.view(), decision.side, fault, adjust))
        if table.has_computer and any(
            e.on and e.fix in (Fix.DICE, Fix.CARDS) for e in adjust.edits
        ):
            raise Refused(NO_HANDS)
        if len(sides) > 1 or table.has_computer:
            await _make(hall, table, user, adjust)
            return True
        preview = table.view()
        with suppress(GameOver):
            for edit in adjust.edits:
                adjusting.make(preview, edit)
        post = replace(
            table.post(Occasion.PROPOSAL),
            position=preview.position,
            waiting=preview.position.turn,
            events=tuple(event for event in preview.events if isinstance(event, Adjusted)),
            ping=table.saved.players[sides[0].enemy],
        )
        async with hall.database.transaction() as connection:
            stored = codec.dumps(codec.tagged(adjust))
            number = await proposals.put(connection, seen.id, seen.revision, user, stored)
            await mail.enqueue(connection, table.saved, replace(post, proposal=number))
        return False


async def answer(
    hall: Hall, channel_id: int, game_id: int | None, user: int, number: int | None, agreed: bool
) -> None:
    """Either player may refuse. A proposal lapses as soon as the game moves on."""
    async with hall.at(channel_id, game_id) as table:
        table.own_sides(user)
        proposal = await proposals.find(hall.database, table.saved.id)
        if (
            not proposal
            or proposal.revision != table.saved.revision
            or number not in (None, proposal.id)
        ):
            raise Refused("No such adjustment is waiting. One lapses when the game moves on.")
        if agreed and user == proposal.proposer:
            raise Refused("It is your own proposal: your opponent must agree to it.")
        if agreed:
            await _make(hall, table, user, codec.untagged(json.loads(proposal.answer)))
            return
        async with hall.database.transaction() as connection:
            await proposals.drop(connection, table.saved.id)
            await mail.enqueue(connection, table.saved, table.post(Occasion.REFUSAL, user))


async def _make(hall: Hall, table: Table, user: int, adjust: Adjust) -> None:
    # Counted as a finished step, so that it is posted even if hands must now be named.
    change = replace(Change.at(table, user), record=None, begins_turn=False)
    assert table.waiting
    table.play.answer(table.waiting, adjust)
    await hall.ledger.commit(table, change)
