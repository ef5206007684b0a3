"""What a tournament's controls do, for its players and its organiser."""

from collections.abc import Sequence

from calthbot.chat.club import founding
from calthbot.chat.club.guest import Guest, NoClub
from calthbot.chat.replies import Reply, Visit
from calthbot.club import rounds
from calthbot.club.director import NO_SUCH
from calthbot.club.screens import tournaments as screens
from calthbot.core.people import mention
from calthbot.core.refusals import LeftOut, Refused
from calthbot.store import tournaments
from calthbot.store.tournaments import Entry, Fixture, Outcome, Stage, Tournament

MOST_LISTED = 15


async def listing(visit: Visit) -> Reply:
    try:
        found = await (await Guest.of(visit)).survey.tournaments(MOST_LISTED)
    except NoClub:
        found = []
    return Reply(screens.listing(found, founding.may_create(visit)))


async def find(guest: Guest, id: int) -> Tournament:
    visit = guest.visit
    found = await tournaments.find(visit.database, id)
    if found is None or found.guild_id != visit.guild:
        raise Refused(NO_SUCH)
    if not (visit.manager or await guest.survey.shows_tournament(found)):
        raise Refused(NO_SUCH)
    if found.terms.kind not in visit.database.kinds:
        raise LeftOut
    return found


def organises(visit: Visit, tournament: Tournament) -> bool:
    return visit.manager or visit.user == tournament.organiser


def require_organiser(visit: Visit, tournament: Tournament) -> None:
    if not organises(visit, tournament):
        who = mention(tournament.organiser)
        raise Refused(f"That is for the organiser, {who}, or someone with Manage Server.")


async def follow(guest: Guest, tournament: Tournament, words: Sequence[str]) -> Reply:
    visit, director, id = guest.visit, guest.visit.desk.club.director, tournament.id
    match words:
        case ["enter"]:
            await _require_can_play(guest, tournament, visit.user)
            return _front(visit, await director.enter(id, visit.user), "✅ You are in.")
        case ["leave", *sure]:
            return await _withdraw(visit, tournament, visit.user, bool(sure), "leave")
        case ["standings", page] if tournament.round:
            return Reply(await screens.standings_page(tournament, int(page), guest.naming))
        case ["round", number, page]:
            return Reply(await screens.round_page(tournament, int(number), int(page), guest.naming))
        case ["player", *user] if tournament.round:
            return await _player(guest, tournament, int(user[0]) if user else visit.user)
        case ["game", number, *more]:
            return await _fixture(guest, tournament, int(number), more)
        case ["invite" | "remove" | "start" | "move" | "cancel", *_]:
            require_organiser(visit, tournament)
            return await _organise(guest, tournament, words)
    screen = screens.front(tournament, visit.user, organises(visit, tournament))
    if await _is_homeless(guest, tournament):
        exists = bool(guest.member.guild.get_channel(tournament.channel_id))
        screen = screens.homeless(screen, tournament, exists, organises(visit, tournament))
    return Reply(screen)


async def _is_homeless(guest: Guest, tournament: Tournament) -> bool:
    home = await guest.visit.desk.club.places.home(guest.member.guild, [tournament.channel_id])
    return tournament.is_unfinished and not (home and home.id == tournament.channel_id)


async def _organise(guest: Guest, tournament: Tournament, words: Sequence[str]) -> Reply:
    visit, director, id = guest.visit, guest.visit.desk.club.director, tournament.id
    match words:
        case ["invite", user] if int(user) == visit.user:
            return await follow(guest, tournament, ["enter"])
        case ["invite", user]:
            await _require_can_play(guest, tournament, int(user))
            news = f"✅ {mention(int(user))} is invited, and is in once they accept."
            return _front(visit, await director.invite(id, int(user)), news)
        case ["remove", user, *sure]:
            return await _withdraw(visit, tournament, int(user), bool(sure), "remove", user)
        case ["start"]:
            news = "✅ It has begun, and runs by itself from here."
            return _front(visit, await director.start(id), news)
        case ["move"]:
            rounds.require_unfinished(tournament)
            moved = await director.note_channel(id, await founding.home_here(visit))
            return _front(visit, moved, f"✅ It goes on in <#{moved.channel_id}>.")
        case ["cancel", "sure"]:
            return _front(visit, await director.cancel(id), "✅ Cancelled.")
    rounds.require_unfinished(tournament)
    return Reply(screens.confirm_cancelling(tournament))


def _front(visit: Visit, tournament: Tournament, news: str = "") -> Reply:
    return Reply(screens.front(tournament, visit.user, organises(visit, tournament))).headed(news)


async def _require_can_play(guest: Guest, tournament: Tournament, user: int) -> None:
    guild = guest.member.guild
    places, channel = guest.visit.desk.club.places, guild.get_channel(tournament.channel_id)
    member = guest.member if user == guest.member.id else await places.member(guild, user)
    if member is None or member.bot:
        raise Refused(f"{mention(user)} is not a person on this server.")
    if channel and not channel.permissions_for(member).send_messages_in_threads:
        raise Refused(f"{mention(user)} cannot write in the threads of {channel.mention}.")


async def _withdraw(
    visit: Visit, tournament: Tournament, user: int, is_sure: bool, *route: str
) -> Reply:
    is_playing = tournament.stage is Stage.RUNNING and tournament.entry_of(user) is Entry.IN
    if is_playing and not is_sure:
        return Reply(screens.confirm_withdrawal(tournament, user, *route))
    changed = await visit.desk.club.director.withdraw(tournament.id, user)
    who = "You are" if user == visit.user else f"{mention(user)} is"
    return _front(visit, changed, f"✅ {who} out of it.")


async def _player(guest: Guest, tournament: Tournament, user: int) -> Reply:
    if (place := tournament.place_of(user)) is None:
        raise Refused(f"{mention(user)} is not in this tournament.")
    return Reply(await screens.player_page(tournament, place, guest.naming))


async def _fixture(
    guest: Guest, tournament: Tournament, number: int, words: Sequence[str]
) -> Reply:
    visit, director, id, news = guest.visit, guest.visit.desk.club.director, tournament.id, ""
    match words:
        case ["report", outcome] if outcome != Outcome.NEITHER:
            tournament = await director.report(id, number, visit.user, Outcome(outcome))
            news = _reported(tournament.fixtures[number])
        case ["dispute"]:
            tournament = await director.dispute(id, number, visit.user)
            news = "✅ It does not count."
        case ["correct", outcome]:
            require_organiser(visit, tournament)
            tournament, news = await director.correct(id, number, Outcome(outcome)), "✅ It is set."
    rounds.playable(tournament, number)
    screen = await screens.fixture_page(
        tournament, number, visit.user, organises(visit, tournament), guest.naming
    )
    return Reply(screen).headed(news)


def _reported(fixture: Fixture) -> str:
    if fixture.outcome:
        return "✅ Confirmed."
    if fixture.claim:
        return "✅ Now your opponent must confirm it."
    return "⚠️ Your opponent reported otherwise, so neither report counts. The organiser is told."
