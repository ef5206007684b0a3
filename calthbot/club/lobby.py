"""Requests for a game, and beginning a game that both sides have agreed to."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.core.refusals import Refused
from calthbot.store import clubs, notices
from calthbot.store.clubs import Request, Wanted
from calthbot.store.games import Status
from calthbot.store.notices import Notice, Topic
from calthbot.store.timings import Pace
from calthbot.store.transaction import Conflict, Transaction
from calthbot.table.hall import Hall, new_game
from calthbot.table.ruleset import Invitation
from calthbot.table.session import Session

LIFE = {Pace.LIVE: 2 * 3600, Pace.DAYS: 7 * 24 * 3600}
"""Seconds for which a request stands, or an open challenge is listed."""
GONE = "That request has been taken up, withdrawn or has lapsed."


async def ask(hall: Hall, guild: int, user: int, pace: Pace, wanted: Sequence[Wanted]) -> Request:
    now = hall.ledger.clock()
    request = Request(0, guild, user, pace, tuple(wanted), now + LIFE[pace])
    async with hall.database.transaction() as connection:
        await clubs.drop_lapsed(connection, now)
        return replace(request, id=await clubs.put_request(connection, request))


async def find(hall: Hall, guild: int, id: int) -> Request:
    for request in await clubs.requests(hall.database, guild, hall.ledger.clock()):
        if request.id == id:
            return request
    raise Refused(GONE)


async def withdraw(hall: Hall, request: Request) -> None:
    try:
        async with hall.database.transaction() as connection:
            await clubs.take_request(connection, request)
    except Conflict:
        raise Refused(GONE) from None


async def take_up(hall: Hall, request: Request, wish: Invitation, taker: int) -> Session:
    """`wish` is in the name of whoever made the request."""
    try:
        async with hall.database.transaction() as connection:
            await clubs.take_request(connection, request)
            table = await begin_agreed(hall, connection, replace(wish, pace=request.pace), taker)
            await notices.add(connection, Notice(wish.guild_id, Topic.TAKEN_UP, 0, table.saved.id))
    except Conflict:
        raise Refused(GONE) from None
    return table


async def begin_agreed(
    hall: Hall, connection: Transaction, wish: Invitation, actor: int | None = None
) -> Session:
    """With no challenge to accept first. Raises Conflict if its channel has a game."""
    table = new_game(wish, hall.ledger.clock)
    table.saved = replace(table.saved, status=Status.LIVE)
    await hall.ledger.create(connection, table, actor)
    return table
