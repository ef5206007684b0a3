"""/club."""

import re
from collections.abc import Awaitable, Callable, Mapping
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, autocomplete, choices, describe

from calthbot.chat.club import games, offers, records, routes
from calthbot.chat.club.guest import Guest
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.replies import Reply, Visit, answered
from calthbot.core.refusals import Refused
from calthbot.core.typed import Suggestions, Typed, head, narrowed, one_of
from calthbot.core.words import quoted
from calthbot.store.clubs import Wanted
from calthbot.store.timings import Pace

P = ParamSpec("P")

_BETWEEN = re.compile(r"(?i)[,/&]|\b(?:or|and)\b")
_ANY = re.compile(r"(?i),\s*any\b(?: scenario)?")

club = app_commands.guild_only(
    app_commands.Group(name="club", description="Find an opponent, follow the games, see ratings")
)


def at_the_club(work: Callable[Concatenate[Visit, P], Awaitable[Reply]]) -> Any:
    """As `answered`, and a refusal has a way back to the club."""

    @wraps(work)
    async def guarded(visit: Visit, /, *args: P.args, **options: P.kwargs) -> Reply:
        return await routes.or_back(visit, work(visit, *args, **options))

    return answered(guarded)


@club.command(description="Who wants a game, what is being played, results and standings")
@at_the_club
async def show(visit: Visit) -> Reply:
    return await games.front(await Guest.of(visit))


async def _wanted(visit: Visit, typed: Typed, text: str) -> Suggestions:
    return narrowed({one.title: word for word, one in (await games.choices(visit)).items()}, text)


@club.command(description="Leave a request for a game, for anyone to take up")
@describe(
    game="What you would play: one, or several with commas (default: anything)",
    pace="Default: over days",
)
@autocomplete(game=suggesting(_wanted))
@choices(pace=[Choice(name="Over days", value="days"), Choice(name="Live, now", value="live")])
@at_the_club
async def request(
    visit: Visit, game: Range[str, 1, 100] | None = None, pace: str = "days"
) -> Reply:
    guest, known = await Guest.of(visit), await games.choices(visit)
    wanted = _asked_for(visit, known, game) if game else [w for w in known.values() if not w.key]
    return await games.ask(guest, wanted, Pace(pace))


def _asked_for(visit: Visit, known: Mapping[str, Wanted], text: str) -> list[Wanted]:
    """One thing or several, such as `calth or space hulk`."""
    titles = {one.title: known[f"{one.name}:"] for one in visit.desk.hosted}
    titles |= {one.title: one for one in known.values()}
    parts = [text] if text in titles else _BETWEEN.split(_ANY.sub("", text))
    found = (
        known.get(part)
        or known.get(f"{offers.game_called(visit, part)}:")
        or one_of(part, titles, "something that can be played here")
        for part in [part.strip() for part in parts if part.strip()] or [text]
    )
    return list(dict.fromkeys(found))


@club.command(description="The ratings on this server")
@describe(season="Default: this one")
@at_the_club
async def standings(visit: Visit, season: Range[int, 1, 9999] | None = None) -> Reply:
    return await records.standings(await Guest.of(visit), season=season)


@club.command(description="Someone's rating, results, luck and reply time")
@describe(player="Default: you")
@at_the_club
async def profile(visit: Visit, player: discord.User | None = None) -> Reply:
    return await records.profile(await Guest.of(visit), player.id if player else visit.user)


@club.command(description="With Manage Server: open the club, place its board, or close it")
@describe(channel="Open the club, and keep its board in this channel")
@at_the_club
async def setup(visit: Visit, channel: discord.TextChannel | None = None) -> Reply:
    if channel:
        return await records.open_club(visit, channel.id)
    return records.manage(await Guest.of(visit))


async def _results(visit: Visit, typed: Typed, text: str) -> Suggestions:
    found = await (await Guest.of(visit)).survey.results(25)
    return narrowed({f"{one.label} · {one.scenario}": one.label for one in found}, text)


@club.command(description="With Manage Server: take a result out of the ratings and records")
@describe(game="Its number, such as 12, or T5 for a game on a real table")
@autocomplete(game=suggesting(_results))
@at_the_club
async def void(visit: Visit, game: Range[str, 1, 100]) -> Reply:
    guest, label = await Guest.of(visit), head(game).upper().lstrip("# ")
    visit.require_manager()
    if not ((number := label.removeprefix("T")).isdecimal() and len(number) < 18):
        raise Refused(f"{quoted(game)} is not a game's number.")
    id, game_id = (None, int(number)) if number == label else (int(number), None)
    return await records.set_void(guest, (await records.find_result(guest, id, game_id)).id, True)


@club.command(description="With Manage Server: begin a new season, with fresh ratings")
@at_the_club
async def season(visit: Visit) -> Reply:
    guest = await Guest.of(visit)
    return await records.begin_season(guest, guest.club.season + 1, is_sure=False)
