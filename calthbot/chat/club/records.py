"""Standings, profiles and results, and what a manager does with a club."""

import asyncio

from calthbot.chat.club import offers
from calthbot.chat.club.guest import Guest, member_of
from calthbot.chat.postman import NETWORK
from calthbot.chat.replies import Reply, Visit
from calthbot.club import ladders, profiles, ratings
from calthbot.club.screens import board, ratings as screens
from calthbot.core.refusals import LeftOut, Refused
from calthbot.store import results, tournaments
from calthbot.store.results import Rated, Result
from calthbot.table.ruleset import Ruleset


def _rulesets(visit: Visit) -> list[Ruleset]:
    return [one.ruleset for one in offers.hosted(visit)]


def _ruleset(visit: Visit, kind: str) -> Ruleset:
    for ruleset in _rulesets(visit):
        if ruleset.key == kind:
            return ruleset
    raise LeftOut


async def _ladder(visit: Visit, kind: str, season: int) -> list[Rated]:
    return ratings.ranked(await results.ratings(visit.database, visit.guild, kind, season))


async def standings(
    guest: Guest, kind: str | None = None, season: int | None = None, page: int = 0
) -> Reply:
    """Without a `kind`, of the game that has the most rated players."""
    visit, present = guest.visit, guest.club.season
    if (season := season or present) > present:
        raise Refused(f"There is no season {season} yet. This is season {present}.")
    kinds = [kind] if kind else [ruleset.key for ruleset in _rulesets(visit)]
    found = {one: await _ladder(visit, one, season) for one in kinds}
    kind = max(found, key=lambda one: len(found[one]))
    shown = _rulesets(visit), _ruleset(visit, kind), (season, present)
    return Reply(await screens.standings(*shown, found[kind], page, guest.naming))


async def profile(guest: Guest, user: int, kind: str | None = None) -> Reply:
    """Without a `kind`, in the game that they finished last."""
    visit, season = guest.visit, guest.club.season
    theirs = await results.of_person(visit.database, visit.guild, user)
    played = (one.kind for one in reversed(theirs) if one.kind in visit.database.kinds)
    ruleset = _ruleset(visit, kind or next(played, _rulesets(visit)[0].key))
    theirs = [one for one in theirs if one.kind == ruleset.key]
    made = await asyncio.to_thread(profiles.profile, user, theirs, season)
    names, ladder = await guest.naming([user]), await _ladder(visit, ruleset.key, season)
    return Reply(
        screens.profile(_rulesets(visit), ruleset, season, user, names[user], made, ladder)
    )


async def results_page(guest: Guest, page: int) -> Reply:
    start, end = page * board.A_PAGE, (page + 1) * board.A_PAGE
    found = await guest.survey.results(end + 1)
    return Reply(board.results_page(found[start:end], page, len(found) > end))


async def find_result(guest: Guest, id: int | None = None, game: int | None = None) -> Result:
    visit = guest.visit
    found = await results.find(visit.database, visit.guild, id, game)
    if found is None or not (visit.manager or await guest.survey.shows_result(found)):
        raise Refused(
            "This server has no such result. **Results**, under `/club show`, lists them."
        )
    return found


async def result(guest: Guest, id: int) -> Reply:
    return Reply(board.result_screen(await find_result(guest, id), guest.visit.manager))


async def set_void(guest: Guest, id: int, is_void: bool) -> Reply:
    visit = guest.visit
    visit.require_manager()
    changed = await ladders.set_void(visit.database, visit.guild, id, is_void)
    news = (
        f"✅ It {'is void' if is_void else 'counts again'}, and the ratings are worked out afresh."
    )
    if not changed.game_id or await tournaments.of_game(visit.database, changed.game_id):
        news += " Its tournament's score is unchanged: `/tournament correct` changes that."
    return Reply(board.result_screen(changed, is_manager=True)).headed(news)


async def open_club(visit: Visit, board_channel: int | None) -> Reply:
    """With a channel the board is posted there, and with 0 it is taken down."""
    guild, steward = member_of(visit).guild, visit.desk.club
    visit.require_manager()
    if board_channel and (trouble := steward.board.trouble(guild, board_channel)):
        raise Refused(trouble)
    async with visit.database.transaction() as connection:
        await ladders.open_club(connection, visit.guild, visit.hall.ledger.clock())
    steward.opened(visit.guild)
    news = "✅ The club is open."
    try:
        if board_channel is not None:
            await steward.board.place(guild, board_channel)
    except NETWORK:
        news += " Discord did not take the board, so I will try again shortly."
    return manage(await Guest.of(visit)).headed(news)


def manage(guest: Guest) -> Reply:
    visit, channel = guest.visit, guest.club.channel_id
    visit.require_manager()
    trouble = visit.desk.club.board.trouble(guest.member.guild, channel) if channel else ""
    return Reply(board.managing(guest.club, visit.parent or visit.channel, trouble))


async def close_club(guest: Guest, is_sure: bool) -> Reply:
    visit = guest.visit
    visit.require_manager()
    await ladders.require_no_tournament(visit.database, visit.guild)
    if not is_sure:
        return Reply(board.confirm_closing())
    await visit.desk.club.board.place(guest.member.guild, 0)
    await ladders.close_club(visit.database, visit.guild, visit.hall.ledger.clock())
    return Reply(board.no_club(is_manager=True)).headed("✅ The club is closed.")


async def begin_season(guest: Guest, number: int, is_sure: bool) -> Reply:
    visit = guest.visit
    visit.require_manager()
    if not is_sure:
        return Reply(board.confirm_season(number))
    await ladders.begin_season(visit.database, visit.guild, number)
    return manage(await Guest.of(visit)).headed(f"✅ Season {number} has begun.")
