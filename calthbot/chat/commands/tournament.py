"""/tournament. Each command but `new` does what one of a tournament's controls does."""

import re
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, autocomplete, choices, describe

from calthbot.chat.club import competing, founding
from calthbot.chat.club.guest import Guest
from calthbot.chat.commands.club import at_the_club
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.replies import Reply, Visit
from calthbot.club import rounds
from calthbot.club.screens import tournaments as screens
from calthbot.core.refusals import Refused
from calthbot.core.typed import Suggestions, Typed, head, narrowed, one_of
from calthbot.core.words import inert, quoted
from calthbot.store.tournaments import Format, Outcome, Tournament

group = app_commands.guild_only(
    app_commands.Group(name="tournament", description="A round robin or Swiss that runs by itself")
)
Which = Range[str, 1, 100] | None
_BETWEEN = re.compile(r",|(?<=\d)\s+(?=\d+(?:[\s,]|$))")
"""A comma, or the space in `1 2`."""
_WHICH = "Which one, if there are several"


async def _tournaments(visit: Visit, typed: Typed, text: str) -> Suggestions:
    found = await (await Guest.of(visit)).survey.tournaments(competing.MOST_LISTED)
    labels = {f"#{t.id} · {t.terms.name} · {screens.status(t)}": f"#{t.id}" for t in found}
    return narrowed(labels, text)


_suggested = autocomplete(tournament=suggesting(_tournaments))


async def _which(guest: Guest, text: str | None) -> Tournament:
    """Unless one is named: the one that is played in this thread or channel, or the only one."""
    visit, found = guest.visit, await guest.survey.tournaments(competing.MOST_LISTED)
    if text:
        name, number = inert(text).casefold(), head(text).removeprefix("#")
        exact = [one for one in found if name == one.terms.name.casefold()]
        if not exact and number.isdecimal() and len(number) < 18:
            return await competing.find(guest, int(number))
        found = exact or [one for one in found if name and name in one.terms.name.casefold()]
        if not found:
            raise Refused(f"No tournament here is called {quoted(text)}.")
    here = [one for one in found if any(f.channel == visit.channel for f in one.fixtures)]
    going = [one for one in found if one.is_unfinished]
    in_channel = [one for one in going if one.channel_id == (visit.parent or visit.channel)]
    likely = here or in_channel or going or found[:1]
    if not likely:
        raise Refused("This server has no tournament. `/tournament new` sets one up.")
    if likely[1:]:
        raise Refused("Several are under way, so say which with `tournament:`.")
    return await competing.find(guest, likely[0].id)


async def _press(visit: Visit, text: str | None, *words: object) -> Reply:
    guest = await Guest.of(visit)
    return await competing.follow(guest, await _which(guest, text), list(map(str, words)))


async def _scenarios(visit: Visit, typed: Typed, text: str) -> Suggestions:
    return narrowed({o.title: word for word, o in (await founding.playable(visit)).items()}, text)


@group.command(description="With Manage Server or Manage Events: hold a tournament in this channel")
@describe(
    name="What it is called",
    format="Default: Swiss",
    scenario="What is played. Several, with commas between, are taken in turn",
    games="Games in a match. With 2, the sides are swapped for the second",
    clock="Running out of time loses the game (default: 2 days a turn)",
    rounds="Of a Swiss (default: enough for the number of players)",
    days="The most that a round may last (default: no limit, or 7 on real tables)",
    invitation="Only those whom you invite may enter",
    starts="Hours until it starts by itself (default: when you start it)",
)
@autocomplete(scenario=suggesting(_scenarios))
@choices(format=[Choice(name=name, value=one.value) for one, name in screens.FORMATS.items()])
@choices(clock=[Choice(name=name, value=seconds) for name, seconds in founding.TURN_TIMES.items()])
@at_the_club
async def new(
    visit: Visit,
    name: Range[str, 1, founding.LONGEST_NAME],
    format: str = Format.SWISS.value,
    scenario: Range[str, 1, 400] | None = None,
    games: Literal[1, 2] = 1,
    clock: int = founding.USUAL_CLOCK,
    rounds: Range[int, 1, rounds.MOST_ROUNDS] | None = None,
    days: Range[int, 1, founding.LONGEST_ROUND] | None = None,
    invitation: bool = False,
    starts: Range[int, 1, 720] | None = None,
) -> Reply:
    known = await founding.playable(visit)
    exact = {offer.key: offer for offer in reversed(known.values())} | known
    titles = {offer.title: offer for offer in known.values()}
    typed = [one.strip() for one in _BETWEEN.split(scenario or next(iter(known))) if one.strip()]
    return await founding.create(
        visit,
        name,
        [exact.get(one) or one_of(one, titles, "a scenario for a tournament") for one in typed],
        format=Format(format),
        legs=games,
        turn_seconds=clock,
        rounds=rounds or 0,
        round_days=days or 0,
        by_invitation=invitation,
        starts_at=visit.hall.ledger.clock() + 3600 * starts if starts else None,
    )


@group.command(description="A tournament's players, pairings and standings")
@describe(tournament=_WHICH)
@_suggested
@at_the_club
async def show(visit: Visit, tournament: Which = None) -> Reply:
    try:
        return await _press(visit, tournament)
    except Refused:
        if tournament:
            raise
        return await competing.listing(visit)


@group.command(description="Sign up for a tournament, or accept an invitation")
@describe(tournament=_WHICH)
@_suggested
@at_the_club
async def join(visit: Visit, tournament: Which = None) -> Reply:
    return await _press(visit, tournament, "enter")


@group.command(description="Leave a tournament")
@describe(player="As organiser: withdraw this player instead", tournament=_WHICH)
@_suggested
@at_the_club
async def withdraw(
    visit: Visit, player: discord.User | None = None, tournament: Which = None
) -> Reply:
    if player and player.id != visit.user:
        return await _press(visit, tournament, "remove", player.id)
    return await _press(visit, tournament, "leave")


@group.command(description="As organiser: enter a player, who is in once they accept")
@describe(player="Whom to ask", tournament=_WHICH)
@_suggested
@at_the_club
async def invite(visit: Visit, player: discord.User, tournament: Which = None) -> Reply:
    return await _press(visit, tournament, "invite", player.id)


@group.command(description="As organiser: close the sign-up and begin")
@describe(tournament=_WHICH)
@_suggested
@at_the_club
async def start(visit: Visit, tournament: Which = None) -> Reply:
    return await _press(visit, tournament, "start")


@group.command(description="Your game was played on a real table. Your opponent must confirm this")
@describe(result="How it went for you", tournament=_WHICH)
@_suggested
@at_the_club
async def report(
    visit: Visit, result: Literal["won", "lost", "drew"], tournament: Which = None
) -> Reply:
    guest = await Guest.of(visit)
    found = await _which(guest, tournament)
    place = found.place_of(visit.user)
    own = {n: one for n, one in rounds.unsettled(found).items() if place in one.players}
    own = {n: one for n, one in own.items() if one.channel == visit.channel} or own
    if len(own) != 1:
        raise Refused(
            "Report each game in its own thread." if own else "You have no game to report."
        )
    ((number, fixture),) = own.items()
    outcome = Outcome.FIRST if (result == "won") == (fixture.first == place) else Outcome.SECOND
    outcome = Outcome.DRAW if result == "drew" else outcome
    return await competing.follow(guest, found, ["game", str(number), "report", outcome])


@group.command(description="As organiser: choose one of a player's games, and set its result")
@describe(player="Either player of that game", tournament=_WHICH)
@_suggested
@at_the_club
async def correct(visit: Visit, player: discord.User, tournament: Which = None) -> Reply:
    guest = await Guest.of(visit)
    found = await _which(guest, tournament)
    competing.require_organiser(visit, found)
    return await competing.follow(guest, found, ["player", str(player.id)])


@group.command(description="As organiser: call a tournament off")
@describe(tournament=_WHICH)
@_suggested
@at_the_club
async def cancel(visit: Visit, tournament: Which = None) -> Reply:
    return await _press(visit, tournament, "cancel")
