"""Where each of the club's controls leads. `club.screens.routes` lists them."""

from collections.abc import Awaitable

from calthbot.chat.club import competing, founding, games, records
from calthbot.chat.club.guest import Guest, NoClub
from calthbot.chat.forms import Asking
from calthbot.chat.replies import Reply, Visit
from calthbot.club.screens import board
from calthbot.core.refusals import Refused
from calthbot.core.screen import Screen
from calthbot.present.home import CLUB, HOME


async def follow(words: list[str], visit: Visit) -> Reply:
    return await or_back(visit, _follow(words, visit))


async def or_back(visit: Visit, work: Awaitable[Reply]) -> Reply:
    """A refusal takes the place of the screen that was pressed, so it needs a way back."""
    try:
        return await work
    except NoClub:
        return Reply(board.no_club(visit.manager))
    except Refused as refusal:
        return Reply(Screen(f"🚫 {refusal}", footer=[CLUB, HOME] if visit.guild else [HOME]))


async def _follow(words: list[str], visit: Visit) -> Reply:
    match words:
        case ["manage", "open"]:
            return await records.open_club(visit, None)
        case ["manage", "here"]:
            return await records.open_club(visit, visit.parent or visit.channel)
        case ["tournaments"]:
            return await competing.listing(visit)
    guest = await Guest.of(visit)
    match words:
        case ["games", page]:
            return await games.page(guest, int(page))
        case ["watch", game]:
            return await games.watch(guest, int(game))
        case ["join", game, *chosen]:
            return await games.join(guest, int(game), chosen)
        case ["take", request, *chosen]:
            return await games.take(guest, int(request), chosen)
        case ["drop", request]:
            return await games.drop(guest, int(request))
        case ["standings"]:
            return await records.standings(guest)
        case ["standings", kind, season, page]:
            return await records.standings(guest, kind, int(season), int(page))
        case ["profile"]:
            return await records.profile(guest, visit.user)
        case ["profile", kind, user]:
            return await records.profile(guest, int(user), kind)
        case ["results", page]:
            return await records.results_page(guest, int(page))
        case ["result", id]:
            return await records.result(guest, int(id))
        case ["result", id, "void" | "restore" as how]:
            return await records.set_void(guest, int(id), how == "void")
        case ["manage", "no-board"]:
            return await records.open_club(visit, 0)
        case ["manage", "close", *sure]:
            return await records.close_club(guest, bool(sure))
        case ["manage", "season", number, *sure]:
            return await records.begin_season(guest, int(number), bool(sure))
        case ["manage"]:
            return records.manage(guest)
        case ["tournament", id, *more]:
            return await competing.follow(guest, await competing.find(guest, int(id)), more)
    return await games.front(guest)


async def form(words: list[str], visit: Visit) -> Asking | None:
    match words:
        case ["request"]:
            return await games.request_form(await Guest.of(visit))
        case ["tournament"]:
            return await founding.form(visit)
        case ["limits", id]:
            tournament = await competing.find(await Guest.of(visit), int(id))
            competing.require_organiser(visit, tournament)
            return founding.limits_form(visit, tournament)
    return None
