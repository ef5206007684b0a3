"""The /game commands for a game that is under way, or over."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, describe

from calthbot.chat import agreeing, remembering, starting
from calthbot.chat.commands.games import PACES, POSTINGS, POSTS, Level, game
from calthbot.chat.commands.suggest import suggesting
from calthbot.chat.layout import Address
from calthbot.chat.replies import Reply, Visit, answered, note, respond
from calthbot.core.refusals import NoGame, Refused
from calthbot.core.screen import Button, Screen, Tone
from calthbot.core.typed import Suggestions, Typed, head, narrowed
from calthbot.core.words import listed, quoted
from calthbot.store import listings
from calthbot.store.games import SavedGame
from calthbot.store.timings import Pace, Posting
from calthbot.table import seating
from calthbot.table.consent import Kind, Motion
from calthbot.table.ruleset import Ruleset
from calthbot.table.session import Session

__all__ = ["game"]

_WHICH = "Its number in /games (default: the game in this channel)"


async def _games(visit: Visit, typed: Typed, text: str) -> Suggestions:
    found = await listings.of_server(visit.database, visit.guild)
    own = [
        one
        for one in found
        if visit.moderates(one.channel_id) or visit.user in one.players.values()
    ]
    return narrowed(
        {f"#{g.id} · {g.scenario}{' · stranded' * g.stranded}": str(g.id) for g in own}, text
    )


async def _named(visit: Visit, text: str | None) -> SavedGame:
    """An unfinished game of this server, for one of its players or a moderator."""
    hall, number = visit.hall, head(text or "").lstrip("# ")
    if text and not (number.isdecimal() and len(number) < 18):
        raise Refused(f"{quoted(text)} is not a game's number. `/games` lists yours.")
    saved = await (hall.locate(visit.guild, int(number)) if text else hall.find(visit.channel))
    if not saved.is_unfinished:
        raise NoGame("That game is over.")
    if visit.user not in saved.players.values() and not visit.moderates(saved.channel_id):
        raise Refused(
            "Only its players or a moderator can do that to a game. From another channel, a "
            "moderator needs Manage Server."
        )
    return saved


async def _table(visit: Visit) -> Session:
    return await visit.hall.look(visit.channel)


@game.command(description="Agree to the proposal that is waiting: an undo, a draw, an adjustment")
@describe(answer="False refuses it")
async def agree(interaction: discord.Interaction, answer: bool = True) -> None:
    await respond(interaction, lambda visit: agreeing.answer(visit, None, None, answer))


async def _propose(interaction: discord.Interaction, motion: Motion) -> None:
    async def work(visit: Visit) -> Reply:
        return await agreeing.propose(visit, (await _table(visit)).saved, motion)

    await respond(interaction, work)


@game.command(description="Offer a draw")
async def draw(interaction: discord.Interaction) -> None:
    await _propose(interaction, Motion(Kind.DRAW))


@game.command(description="Ask to stop the clock and reminders for a while")
@describe(days="For how long (default 7). 0 asks to end a pause")
async def pause(interaction: discord.Interaction, days: Range[int, 0, 60] = 7) -> None:
    await _propose(interaction, Motion(Kind.PAUSE, days=days))


@game.command(
    description="Change between playing live and playing over days, or how often it posts"
)
@describe(pace="The new pace", posts=POSTS)
@app_commands.choices(pace=PACES, posts=POSTINGS)
@answered
async def pace(visit: Visit, pace: str | None = None, posts: str | None = None) -> Reply:
    if not (pace or posts):
        raise Refused("Say what to change: `pace`, `posts`, or both.")
    wanted = Pace(pace) if pace else None, Posting(posts) if posts else None
    await seating.set_pace(visit.hall, visit.channel, visit.user, *wanted)
    return note("✅ The pace is changed." if pace else "✅ The posts are changed.")


@game.command(description="Your opponent has run out of time: win, or have a default order played")
@describe(what="Do it without asking again")
@answered
async def claim(visit: Visit, what: Literal["win", "default order"] | None = None) -> Reply:
    table = await _table(visit)
    if what is None:
        return agreeing.offer_claims(table, visit.user)
    return await agreeing.claim(visit, table.saved.id, win=what == "win")


@game.command(description="End an abandoned game without a result")
@describe(game=_WHICH, confirm="Do it without asking again")
@autocomplete(game=suggesting(_games))
@answered
async def close(visit: Visit, game: str | None = None, confirm: bool = False) -> Reply:
    saved = await _named(visit, game)
    if confirm:
        return await agreeing.close(visit, saved)
    text = (
        f"Close game #{saved.id} in <#{saved.channel_id}> without a result?\n-# Unless you are "
        "a moderator, or it has waited a week for your opponent, they are asked first."
    )
    return Reply(
        Screen(text, choices=[Button("Close the game", "close", Tone.DANGER)]),
        Address(saved.id),
    )


@game.command(description="Give a seat to someone else, or to the computer")
@describe(to="Who takes it", computer="The computer takes it", side="Which seat (default: yours)")
@answered
async def handover(
    visit: Visit,
    to: discord.Member | None = None,
    computer: Level | None = None,
    side: str | None = None,
) -> Reply:
    table, heir = await _table(visit), starting.rival(to, computer)
    if heir is None:
        raise Refused("Say who takes the seat, with `to:` or `computer:`.")
    if not side and visit.moderator and not table.sides_of(visit.user):
        raise Refused("Say which seat, with `side:`.")
    if side and side not in table.seats:
        raise Refused(f"This game's seats are {listed(map(table.name_of, table.seats))}.")
    seat = table.ruleset.seat(side) if side else table.own_sides(visit.user)[0]
    return await agreeing.propose(visit, table.saved, Motion(Kind.HANDOVER, side=seat, heir=heir))


@game.command(description="Post a game's board again, and reopen its thread")
@describe(game=_WHICH)
@autocomplete(game=suggesting(_games))
@answered
async def resume(visit: Visit, game: str | None = None) -> Reply:
    saved = await _named(visit, game)
    await visit.hall.repost(saved.channel_id, visit.user)
    return Reply(
        Screen(f"✅ The game goes on in <#{saved.channel_id}>."), elsewhere=saved.channel_id
    )


@game.command(description="Bring a game from another channel or thread to this one")
@describe(game="Its number in /games")
@autocomplete(game=suggesting(_games))
async def move(interaction: discord.Interaction, game: str) -> None:
    async def work(visit: Visit) -> Reply:
        saved = await _named(visit, game)
        await starting.require_room(interaction)
        await seating.move_to(visit.hall, saved, visit.channel, visit.user)
        return Reply(Screen("✅ The game goes on here."), elsewhere=saved.channel_id)

    await respond(interaction, work)


@game.command(description="Play this channel's last game again, with the sides swapped")
async def rematch(interaction: discord.Interaction) -> None:
    await respond(interaction, lambda visit: agreeing.rematch(visit, None))


@game.command(description="Watch this channel's game as an animation")
@describe(game=remembering.EARLIER)
@answered
async def replay(visit: Visit, game: Range[int, 1, 10**15] | None = None) -> Reply:
    return await remembering.about(visit, game, partial(remembering.replay, visit))


@game.command(description="A finished game's turning points, and how much of it was the dice")
@describe(game=remembering.EARLIER)
@answered
async def review(visit: Visit, game: Range[int, 1, 10**15] | None = None) -> Reply:
    return await remembering.about(visit, game, partial(remembering.review, visit))


@game.command(description="Download a game's record, with its dice once it is over")
@describe(game=remembering.EARLIER)
@answered
async def export(visit: Visit, game: Range[int, 1, 10**15] | None = None) -> Reply:
    return await remembering.about(visit, game, partial(remembering.export, visit))


def offer_seats(rulesets: Iterable[Ruleset]) -> None:
    """Gives `/game handover` its choices."""
    seats = {str(seat): ruleset.name_of(seat) for ruleset in rulesets for seat in ruleset.seats}
    choices = [app_commands.Choice(name=name, value=seat) for seat, name in seats.items()]
    app_commands.choices(side=choices)(handover)
