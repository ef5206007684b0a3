"""Opening a club, and keeping its results and ratings in step."""

import asyncio
from dataclasses import replace

from calthbot.club.ratings import Ladder
from calthbot.core.refusals import Refused
from calthbot.store import clubs, results, tournaments
from calthbot.store.database import Database
from calthbot.store.results import Result
from calthbot.store.transaction import Transaction


async def open_club(connection: Transaction, guild: int, now: float) -> None:
    """Unless it is open. Earlier games join its records, unrated."""
    if await clubs.season(connection, guild) is None:
        await clubs.set_open(connection, guild, True, now)
        await results.add_earlier(connection, guild, await clubs.season(connection, guild) or 1)


async def require_no_tournament(database: Database, guild: int) -> None:
    if await tournaments.active(database, guild):
        raise Refused("A tournament is under way. Let it finish or cancel it, and then close.")


async def close_club(database: Database, guild: int, now: float) -> None:
    """Its results are kept, in case it is opened again."""
    async with database.transaction() as connection:
        await clubs.set_open(connection, guild, False, now)
        await require_no_tournament(database, guild)


async def begin_season(database: Database, guild: int, number: int) -> None:
    async with database.transaction() as connection:
        if await clubs.season(connection, guild) != number - 1:
            raise Refused(f"Season {number} has begun already.")
        await clubs.set_season(connection, guild, number)


async def record(connection: Transaction, result: Result) -> Result:
    """In the club's present season. Returns it as stored, with its ratings."""
    result = replace(result, season=await clubs.season(connection, result.guild_id) or 1)
    if result.counts:
        earlier = await results.counted(connection, result, [part.user for part in result.parts])
        result = Ladder(earlier).rate(result)
    return replace(result, id=await results.add(connection, result))


async def set_void(database: Database, guild: int, id: int, is_void: bool) -> Result:
    async with database.transaction() as connection:
        if (result := await results.to_change(connection, guild, id)) is None:
            raise Refused("This server has no such result.")
        return await amend(connection, replace(result, is_void=is_void))


async def amend(connection: Transaction, result: Result) -> Result:
    """Every later rating of its season is worked out again, as if it had always been so."""
    others = [] if result.unrated else await results.counted(connection, result)
    earlier = [one for one in others if one.id < result.id]
    later = [one for one in others if one.id > result.id]
    changed = await asyncio.to_thread(lambda: list(map(Ladder(earlier).rate, [result, *later])))
    await results.amend(connection, changed)
    return changed[0]
