"""Choosing seats where a team has several: taking them, giving them back, and covering one."""

from collections.abc import Collection
from dataclasses import replace

from calthbot.core.people import Seat, level_of, mention
from calthbot.core.refusals import Refused
from calthbot.core.words import listed
from calthbot.store.aids import Aid
from calthbot.table import seating
from calthbot.table.commit import Cause, commit
from calthbot.table.hall import Hall, open_challenge
from calthbot.table.seats import COVER
from calthbot.table.session import Session

_AT_THE_TABLE = 300
"""Whoever moved this many seconds ago is not absent."""


def free_seats(table: Session) -> list[Seat]:
    """Before the start the empty ones, and after it the computer's."""
    if not table.is_live:
        return table.empty_seats
    return [seat for seat, user in table.saved.players.items() if level_of(user)]


def coverable(table: Session, user: int) -> list[Seat]:
    """The seats of this person's team-mates that the game is waiting for."""
    movers, teams = table.movers, table.teams_of(user)
    theirs = (seat for seat in table.awaited if table.team_of(seat) in teams)
    return [seat for seat in theirs if movers[seat] != user and not level_of(movers[seat])]


async def take(
    hall: Hall,
    channel_id: int,
    game_id: int,
    user: int,
    seats: Collection[str],
    teams: Collection[str] = (),
) -> Session:
    """These seats, and all that are free in these teams. Either all are taken, or none."""
    async with hall.at(channel_id, game_id) as table:
        table.require_live()
        free = free_seats(table) if table.has_teams else []
        wanted = [seat for seat in free if seat in seats or table.team_of(seat) in teams]
        if not wanted or set(seats) - set(wanted):
            raise Refused("Someone else has that seat now, so you took none.")
        team, *others = {*map(table.team_of, wanted), *table.teams_of(user)}
        if others:
            raise Refused("All your seats must be on one team, so you took none.")
        if table.is_live:
            _require_welcome(table, team)
            await seating.pass_seats(hall, table, wanted, user, user)
        else:
            players = table.saved.players | dict.fromkeys(wanted, user)
            await hall.reseat(table, players, user, _news(table, user, "takes", wanted))
        return table


async def give_back(
    hall: Hall, channel_id: int, game_id: int, user: int, seats: Collection[str]
) -> Session:
    async with hall.at(channel_id, game_id) as table:
        players = open_challenge(table).players
        own = [seat for seat in table.sides_of(user) if seat in seats]
        if not (own and table.has_teams and table.empty_seats):
            raise Refused("You have no such seat to give back.")
        left = {seat: holder for seat, holder in players.items() if seat not in own}
        await hall.reseat(table, left, user, _news(table, user, "gives back", own))
        return table


async def cover(hall: Hall, channel_id: int, game_id: int, user: int, seat: str) -> Session:
    """The computer plays a team-mate's seat until this turn ends, or they move."""
    async with hall.at(channel_id, game_id) as table:
        table.require_begun()
        table.own_sides(user)
        if seat not in coverable(table, user):
            raise Refused("The game is not waiting for a team-mate of yours in that seat.")
        table.require_no_hands()
        owner, timing = table.saved.players[seat], table.timing
        if table.clock() < timing.seen.get(owner, 0) + _AT_THE_TABLE:
            raise Refused(f"{mention(owner)} was playing a moment ago. Give them five minutes.")
        table.timing = replace(timing, covered=(*timing.covered, seat))
        notice = (
            f"🤖 {mention(user)} has asked the computer to play the {table.name_of(seat)} "
            f"for {mention(owner)}, for this turn only."
        )
        cause = Cause(user, table.awaited, notice, same_wait=True, aid=Aid.COMPUTER)
        await commit(hall.ledger, table, replace(cause, reseated=(COVER, owner)))
        return table


async def leave_to_team(hall: Hall, channel_id: int, game_id: int, user: int) -> bool:
    """If team-mates can play on without them, the computer takes their seats."""
    async with hall.at(channel_id, game_id) as table:
        teams = table.teams_of(user) if table.is_live else []
        if len(teams) != 1 or table.people_of(teams[0]) == [user]:
            return False
        await seating.pass_seats(hall, table, table.sides_of(user), COVER, user)
        return True


def _require_welcome(table: Session, team: str) -> None:
    """Someone who plays alone against the computer does not get a rival unasked."""
    if not table.is_social and not table.people_of(team):
        raise Refused(
            f"{mention(table.people()[0])} is playing alone against the computer. They can offer "
            "you that seat, under **Seats**."
        )


def _news(table: Session, user: int, verb: str, seats: list[Seat]) -> str:
    return f"{mention(user)} {verb} the {listed(map(table.name_of, seats))}."
