"""Words for what happens around a game: its pace, clock and reminders."""

from dataclasses import replace
from enum import StrEnum

from calthbot.core.people import mention, mentions
from calthbot.core.words import count
from calthbot.store.games import SavedGame
from calthbot.store.timings import Held, News, Timing

CLOCKS = (120, 300, 900, 3600, 12 * 3600, 86400, 2 * 86400, 3 * 86400, 7 * 86400)
"""The times a turn that can be chosen, in seconds."""


class Call(StrEnum):
    PING = "ping"
    NUDGE = "nudge"
    WARNING = "warning"
    TIME_UP = "time-up"


def moment(at: float, style: str = "R") -> str:
    """Discord shows it in each reader's own time: R is relative, and f a date and time."""
    return f"<t:{int(at)}:{style}>"


def duration(seconds: int) -> str:
    units = (("day", 86400), ("hour", 3600), ("minute", 60))
    name, size = next((unit for unit in units if seconds % unit[1] == 0), units[-1])
    return count(seconds // size, name)


def clock_text(timing: Timing) -> str:
    """Follows the line that says whose turn it is. `timing` is as `shown_at` gives it."""
    if timing.paused_until:
        return f" · paused until {moment(timing.paused_until, 'f')}"
    return f" · due {moment(timing.deadline)}" if timing.deadline else ""


def moved_text(game: SavedGame, told: int | None) -> str:
    text = f"This game has moved to <#{game.channel_id}>."
    way_back = f" {mention(told)}, `/game move game:{game.id}` brings it to a channel you prefer."
    return text + way_back if told else text


def held_text(held: Held, game: SavedGame, timing: Timing, proposed: str) -> str:
    """A ping that comes after its post."""
    who = mention(held.user)
    return {
        News.CHALLENGE: f"{who}, a challenge from {mention(game.challenger)} is waiting for you.",
        News.TURN: call_text(Call.PING, replace(timing, waiting_for=held.user), held.user),
        News.PROPOSAL: f"{who}, the proposed {proposed} needs your answer.",
        News.REFUSAL: f"{who}, your proposal was refused.",
        News.TIME_UP: call_text(Call.TIME_UP, timing, held.user),
        News.MOVED: moved_text(game, held.user),
        News.ENDING: f"It ended {moment(game.updated_at)}.",
    }[held.news]


def call_text(call: Call, timing: Timing, opponent: int) -> str:
    who = mention(timing.waiting_for) if call is Call.PING else mentions(timing.awaited or [None])
    match call:
        case Call.PING:
            return f"{who}, it is your move.{clock_text(timing).replace(' · ', ' It is ')}"
        case Call.NUDGE:
            return (
                f"⏰ {who}, this game began waiting for you {moment(timing.since)}.\n"
                "-# `/reminders` changes how often you hear from me."
            )
        case Call.WARNING:
            return f"⏳ {who}, your time runs out {moment(timing.deadline or 0)}."
    has = "have" if timing.others else "has"
    return (
        f"⌛ {who} {has} run out of time. Until they move, {mention(opponent)} may have the "
        "default order played, or claim the win: here, or with `/game claim`."
    )
