"""What the bot needs to know of a companion, and the screens that all of them share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from calthbot.core.people import mention
from calthbot.core.screen import ALT_TEXT_LIMIT, Button, Screen, Tone
from calthbot.core.scribe import Scribe
from calthbot.core.words import clip
from calthbot.present.home import ended
from calthbot.present.pages import paged
from calthbot.store.sittings import Sitting
from render.scene import Fact, Gauge, Heading, Track, Tracker

S = TypeVar("S")

ROUTE = "aide"
MOST_LOGGED = 2000
"""The entries that a log shows. An evening makes a few hundred."""

Move = Callable[[S, Scribe], S]
"""Gives the next state, or raises Foul."""


def _none(state: Any) -> Mapping[str, str]:
    return {}


@dataclass(frozen=True)
class Companion(Generic[S]):
    name: str
    """Its command. It is stored."""
    sides: tuple[str, str]
    state: type[S]
    """A dataclass, stored as JSON. Later releases may only add fields with defaults."""
    tracker: Callable[[S], Tracker]
    """Public, so it shows no secret."""
    secrets: Callable[[S, int], Sequence[str]] | None = None
    """What one side alone may see."""
    taps: Mapping[str, Move[S]] = field(default_factory=dict)
    """Moves that a button can make, each under a word that keeps its meaning for ever."""
    offers: Callable[[S], Mapping[str, str]] = _none
    """Which taps to offer now, with their labels."""
    title: str = ""
    is_over: Callable[[S], bool] = lambda state: False


def tracker_screen(companion: Companion[S], sitting: Sitting, state: S, text: str) -> Screen:
    card, here = companion.tracker(state), f"{ROUTE} {companion.name}"
    seats = " · ".join(
        f"{side}: {mention(user) if user else 'free'}"
        for side, user in zip(companion.sides, sitting.players, strict=True)
    )
    offers = companion.offers(state) if sitting.live else {}
    first, second = sitting.players
    shared = {
        "join": Button("Join", f"{here} join", Tone.MAIN) if None in sitting.players else None,
        "leave": Button("Give up a seat", f"{here} leave") if first and first == second else None,
        "secrets": Button("My secrets", f"{here} secrets") if companion.secrets else None,
        "undo": Button("Undo", f"{here} undo"),
    }
    choices = [Button(label, f"{here} tap {word}", Tone.GO) for word, label in offers.items()]
    if not sitting.live:
        choices += ended(text, companion.name).choices
    elif companion.is_over(state):
        choices.append(Button("Close, for another game", f"{here} end", Tone.MAIN))
    return Screen(
        text,
        card,
        _alt_text(card),
        f"-# {seats}",
        choices=choices,
        footer=[
            *filter(None, shared.values() if sitting.live else ()),
            Button("Log", f"{here} log"),
        ],
    )


def both_seats_screen(companion: Companion[S], sitting: Sitting) -> Screen:
    free = sitting.players.index(None)
    secrets = ", and shows you its secrets" if companion.secrets else ""
    return Screen(
        f"You already hold the {companion.sides[1 - free]} seat, and **Join** is for your "
        f"opponent. Taking the {companion.sides[free]} seat too leaves them none{secrets}.",
        choices=[Button("Take both seats", f"{ROUTE} {companion.name} join both", Tone.DANGER)],
    )


def leaving_screen(companion: Companion[S]) -> Screen:
    buttons = [
        Button(f"Give up {name}", f"{ROUTE} {companion.name} leave {side}")
        for side, name in enumerate(companion.sides)
    ]
    return Screen("You hold both seats. Which one is for your opponent?", choices=buttons)


def log_page(name: str, title: str, texts: Sequence[tuple[str, bool]], page: int | None) -> Screen:
    """It takes only plain values, so that a worker can do it."""
    title += f", the last {MOST_LOGGED:,} entries" * (len(texts) == MOST_LOGGED)
    lines = [(line, undone) for text, undone in texts for line in text.splitlines()]
    return paged(title, lines, page, f"{ROUTE} {name} log")


def _alt_text(card: Tracker) -> str:
    parts = [card.title, card.status, *(f"{b.name}: {b.figures} {b.badge}" for b in card.banners)]
    for row in card.rows:
        match row:
            case Heading():
                parts.append(row.text)
            case Fact():
                parts.append(f"{row.name}: {row.text}")
            case Gauge():
                parts.append(f"{row.name}: {row.value} of {row.most}")
            case Track():
                marked = ", ".join(name for name, crossed in row.boxes if crossed)
                parts.append(f"{row.name}: {marked or 'none'} marked")
    return clip(". ".join(filter(None, parts)), ALT_TEXT_LIMIT)
