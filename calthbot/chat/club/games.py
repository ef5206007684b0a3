"""Finding an opponent and following games: what the board's controls do."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from calthbot.chat.club import offers
from calthbot.chat.club.guest import Guest
from calthbot.chat.forms import Asking
from calthbot.chat.postman import NETWORK
from calthbot.chat.replies import Reply, Visit
from calthbot.club import lobby
from calthbot.club.screens import board, routes
from calthbot.core.form import Field, Filled, Form
from calthbot.core.people import mention
from calthbot.core.refusals import Refused
from calthbot.core.screen import Button, Screen
from calthbot.core.words import listed
from calthbot.present.home import CLUB, HOME
from calthbot.store import games
from calthbot.store.clubs import Request, Wanted
from calthbot.store.timings import Pace
from calthbot.table import claiming
from calthbot.table.hall import open_challenge
from calthbot.table.ruleset import Invitation
from calthbot.table.session import Session

_IN_A_MENU = 25


async def front(guest: Guest) -> Reply:
    """The board, as this member may see it."""
    visit = guest.visit
    screen = board.board(await guest.survey.overview(), visit.user)
    return Reply(replace(screen, footer=[*screen.footer, *[routes.MANAGE] * visit.manager, HOME]))


async def page(guest: Guest, number: int) -> Reply:
    start, end = number * board.A_PAGE, (number + 1) * board.A_PAGE
    items = await guest.survey.games(end + 1)
    return Reply(board.games_page(items[start:end], number, len(items) > end, guest.visit.user))


async def _seen(guest: Guest, id: int) -> Session:
    visit = guest.visit
    saved = await games.by_id(visit.database, id)
    is_here = saved and saved.guild_id == visit.guild
    if not (
        saved and is_here and await guest.survey.sees(saved.channel_id, saved.players.values())
    ):
        raise Refused(f"There is no game #{id} in a channel that you can see.")
    return await visit.hall.look(saved.channel_id, id)


async def watch(guest: Guest, id: int) -> Reply:
    table = await _seen(guest, id)
    awaited = [table.saved.players[seat] for seat in table.awaited]
    return Reply(board.watching(table.board(), table.title, id, table.saved.channel_id, awaited))


async def join(guest: Guest, id: int, chosen: Sequence[str]) -> Reply:
    """In a game with teams, `chosen` is `seat SEAT` or `team TEAM`."""
    visit, table = guest.visit, await _seen(guest, id)
    channel, name_of = open_challenge(table).channel_id, table.name_of
    if table.sides_of(visit.user):
        raise Refused(f"You are in that game already. It is in <#{channel}>.")
    if chosen:
        seats, teams = (chosen[1:], ()) if chosen[0] == "seat" else ((), chosen[1:])
        table = await claiming.take(visit.hall, channel, id, visit.user, seats, teams)
    elif table.has_teams and table.empty_seats[1:]:
        free = {seat: name_of(seat) for seat in table.empty_seats}
        return Reply(board.which_seat(id, free, {t: name_of(t) for t in map(table.team_of, free)}))
    else:
        table = await visit.hall.join(channel, id, visit.user)
    return _seated(table, visit.user)


def _seated(table: Session, user: int) -> Reply:
    channel = table.saved.channel_id
    sides = listed(map(table.name_of, table.teams_of(user)))
    screen = Screen(f"✅ You play for the {sides}, in <#{channel}>.", footer=[CLUB])
    return Reply(screen, elsewhere=channel)


async def choices(visit: Visit) -> dict[str, Wanted]:
    """What a request can ask for, each by one word."""
    whole = [Wanted(one.name, "", f"{one.title}, any scenario") for one in visit.desk.hosted]
    single = [Wanted(one.game, one.key, one.title) for one in await offers.everything(visit)]
    return {f"{one.game}:{one.key}": one for one in (*whole, *single)}


async def ask(guest: Guest, wanted: Sequence[Wanted], pace: Pace) -> Reply:
    visit = guest.visit
    request = await lobby.ask(visit.hall, visit.guild, visit.user, pace, wanted)
    where = "on the board within a minute" if guest.club.channel_id else "under `/club show`"
    return Reply(board.own_request(request)).headed(f"✅ The club can see it {where}.")


async def request_form(guest: Guest) -> Asking:
    known = dict(list((await choices(guest.visit)).items())[:_IN_A_MENU])
    paces = [
        Button("Over days", Pace.DAYS, note="The request stands for a week"),
        Button("Live, now", Pace.LIVE, note="The request stands for two hours"),
    ]
    options = [Button(one.title, word) for word, one in known.items()]
    fields = [
        Field("what", "What would you play?", options[0].route, options=options, many=True),
        Field("pace", "At what pace?", Pace.DAYS, options=paces),
    ]

    async def submit(filled: Filled) -> Reply:
        wanted = [known[word] for word in filled["what"].split() if word in known]
        if not wanted:
            raise fields[0].refusal("choose something that is on offer.")
        return await ask(guest, wanted, Pace(filled["pace"]))

    return Asking(Form("Ask for a game", fields, CLUB.route), submit)


async def drop(guest: Guest, id: int) -> Reply:
    visit = guest.visit
    request = await lobby.find(visit.hall, visit.guild, id)
    if request.user != visit.user and not visit.manager:
        raise Refused(f"That request is for {mention(request.user)} to withdraw.")
    await lobby.withdraw(visit.hall, request)
    return (await front(guest)).headed("✅ The request is withdrawn.")


async def take(guest: Guest, id: int, chosen: Sequence[str]) -> Reply:
    """`chosen` is a game's name and an offer's key. Without it, the taker is asked."""
    visit = guest.visit
    # One at a time, so that two takers do not each open a thread.
    async with visit.desk.form_lock(visit.guild, f"request {id}"):
        request = await lobby.find(visit.hall, visit.guild, id)
        if request.user == visit.user:
            return Reply(board.own_request(request))
        fitting = await _fitting(visit, request)
        if offer := next((one for one in fitting if [one.game, one.key] == list(chosen)), None):
            return await _begin(guest, request, offer)
    titles = {game.name: game.title for game in visit.desk.hosted}
    return Reply(board.which_offer(request, fitting, titles))


async def _fitting(visit: Visit, request: Request) -> list[Wanted]:
    asked = {(one.game, one.key) for one in request.wanted}
    found = [
        Wanted(offer.game, offer.key, offer.title)
        for offer in await offers.everything(visit)
        if (offer.game, offer.key) in asked or ((offer.game, "") in asked and not offer.is_series)
    ]
    if not found:
        raise Refused("What that request asks for is no longer on offer here.")
    return found


async def _begin(guest: Guest, request: Request, offer: Wanted) -> Reply:
    visit = guest.visit
    hosted = offers.named(visit, offer.game)
    asker, team = replace(visit, user=request.user), secrets.choice(hosted.teams)
    wish = await hosted.game.invitation(asker, offer.key, team, visit.user)
    wish = replace(wish, channel_id=await _thread_for(guest, request, wish))
    table = await lobby.take_up(visit.hall, request, wish, visit.user)
    await visit.desk.club.crier.send_now(visit.guild)
    return _seated(table, visit.user)


async def _thread_for(guest: Guest, request: Request, wish: Invitation) -> int:
    visit, steward, guild = guest.visit, guest.visit.desk.club, guest.member.guild
    if (asker := await steward.places.member(guild, request.user)) is None:
        await lobby.withdraw(visit.hall, request)
        raise Refused(f"{mention(request.user)} has left this server.")
    preferred = guest.club.channel_id, visit.parent or visit.channel
    if (home := await steward.places.home(guild, preferred, [guest.member, asker])) is None:
        raise Refused(
            "There is no channel where I may open a thread that you can both write in. Someone who "
            "manages the server can give me Create Public Threads, or look at `/setup`."
        )
    try:
        thread = await steward.places.open_thread(home, await steward.namer.first_name(guild, wish))
    except NETWORK:
        raise Refused("Discord would not open a thread. Try again in a while.") from None
    if home.id == guest.club.channel_id:
        await steward.places.unannounce(home)  # Such lines would bury the board.
    return thread
