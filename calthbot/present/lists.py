"""Lists of games, and of who has won them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

from calthbot.core.people import mention
from calthbot.core.words import clip, count, listed
from calthbot.present.notices import clock_text, moment
from calthbot.store.games import Status
from calthbot.store.listings import Listing, Score
from calthbot.store.sittings import Sitting

_ROOM, _MOST_SCORES = 3600, 25


def own_games_text(
    games: Sequence[Listing],
    user: int,
    now: float,
    remarks: Mapping[int, str],
    titles: str,
    refereed: Sequence[tuple[str, Sitting]] = (),
) -> str:
    """`remarks` are the games' own, by number. Each of `refereed` comes with its title."""
    if not games and not refereed:
        return f"You have no game{titles and f' of {titles}'} under way. `/play` starts one."
    lines, mine = [], None
    for game in games:
        if mine is not game.waits_for(user):
            mine = game.waits_for(user)
            lines.append("### Waiting for you" if mine else "### Not waiting for you")
        lines.append(" · ".join(filter(None, [_line(game, user, now), remarks.get(game.id)])))
    if refereed:
        lines.append("### On your own table")
        lines += (_refereed_line(title, sitting, user) for title, sitting in refereed)
    return _fitted(lines)


def digest_text(games: Sequence[Listing], user: int, now: float) -> str:
    """Its first line is all that a notification may show."""
    names = clip(listed(dict.fromkeys(game.scenario for game in games)), 150)
    lines = [f"Your move in {count(len(games), 'game')}: {names}."]
    lines += (_line(game, user, now) for game in games)
    return f"{_fitted(lines)}\n-# `/reminders digest:off` stops these."


def server_text(games: Sequence[Listing], now: float) -> str:
    lines = [f"### {count(len(games), 'game')} on this server, the quietest first"]
    return _fitted([*lines, *(_line(game, None, now) for game in games)])


def records_text(scores: Sequence[Score], player: int | None, total: Score | None = None) -> str:
    """With `player`, the scores are their opponents' against them. A game against a team is in
    several of those, and once in `total`."""
    if not scores and player:
        return f"{mention(player)} has not finished a game against another person here yet."
    if not scores:
        return "No game between two people has been finished here yet."
    if player is None:
        tallies = [_tally(s.won, s.lost, s.drawn) for s in scores]
        rows = [
            f"**#{tallies.index(tally) + 1}** {mention(score.user)}: {tally}"
            for score, tally in zip(scores[:_MOST_SCORES], tallies, strict=False)
        ]
        return "\n".join(["### Records on this server", *rows])
    games = (
        [(total.won, total.lost, total.drawn)]
        if total
        else [(s.lost, s.won, s.drawn) for s in scores]
    )
    won, lost, drawn = map(sum, zip(*games, strict=True))
    rows = [f"- Against {mention(s.user)}: {_tally(s.lost, s.won, s.drawn)}" for s in scores]
    return "\n".join([f"### {mention(player)}: {_tally(won, lost, drawn)}", *rows[:_MOST_SCORES]])


def _tally(won: int, lost: int, drawn: int) -> str:
    return f"**{won} won**, {lost} lost, {drawn} drawn"


def _line(game: Listing, user: int | None, now: float) -> str:
    place = link(f"#{game.id} {game.scenario}", game.guild_id, game.channel_id, game.message_id)
    facts = [place + _company(game.players.values(), user)]
    if game.left_out:
        return f"- {facts[0]} · on hold, since this bot's host has left its game out"
    if game.status is Status.OPEN:
        facts.append("a challenge")
    elif game.timing.waiting_for:
        timing = game.timing.shown_at(now)
        facts.append(f"last move {moment(timing.since)}{clock_text(timing)}")
    if user in game.voters:
        facts.append("a proposal to answer")
    if game.stranded:
        facts.append("⚠️ I cannot post there: `/game move` brings it to another channel")
    return f"- {' · '.join(facts)}"


def _refereed_line(title: str, sitting: Sitting, user: int) -> str:
    place = link(title, sitting.guild_id, sitting.channel_id)
    free = " · a seat is free" if None in sitting.players else ""
    return f"- {place}{_company(filter(None, sitting.players), user)}{free}"


def link(label: str, guild: int, channel: int, message: int | None = None) -> str:
    ids = filter(None, (guild or "@me", channel, message))
    return f"[{label}](https://discord.com/channels/{'/'.join(map(str, ids))})"


def _company(players: Iterable[int], user: int | None) -> str:
    others = dict.fromkeys(mention(player) for player in players if player != user)
    return f" with {' and '.join(others)}" if others else ""


def _fitted(lines: list[str]) -> str:
    kept = lines[: sum(end <= _ROOM for end in accumulate(len(line) + 1 for line in lines))]
    left = len(lines) - len(kept)
    return "\n".join([*kept, *([f"-# And {left} more."] if left else [])])
