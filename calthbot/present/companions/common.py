"""What the bot needs to know of a companion, and the screens that all of them share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from calthbot.companions.scribe import Scribe
from calthbot.present.names import clip
from calthbot.present.notices import mention
from calthbot.present.pages import paged
from calthbot.present.report import ALT_TEXT_LIMIT
from calthbot.present.screen import Button, Screen, Tone
from calthbot.store.sittings import Entry, Sitting
from render.scene import Fact, Gauge, Heading, Track, Tracker

S = TypeVar("S")

ROUTE = "aide"
TITLES = {"hulk": "Space Hulk", "heresy": "Horus Heresy", "wh40k": "Warhammer 40,000"}

Move = Callable[[S, Scribe], S]
"""Gives the next state, or raises Foul."""


def _none(state: Any) -> Mapping[str, str]:
    return {}


@dataclass(frozen=True)
class Companion(Generic[S]):
    name: str
    """Its command, and its key in TITLES. It is stored."""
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

    @property
    def title(self) -> str:
        return TITLES[self.name]


def tracker_screen(companion: Companion[S], sitting: Sitting, state: S, text: str) -> Screen:
    card, here = companion.tracker(state), f"{ROUTE} {companion.name}"
    seats = " · ".join(
        f"{side}: {mention(user) if user else 'free'}"
        for side, user in zip(companion.sides, sitting.players, strict=True)
    )
    offers = companion.offers(state) if sitting.live else {}
    shared = {
        "join": Button("Join", f"{here} join", Tone.MAIN) if None in sitting.players else None,
        "secrets": Button("My secrets", f"{here} secrets") if companion.secrets else None,
        "undo": Button("Undo", f"{here} undo"),
    }
    return Screen(
        text,
        card,
        _alt_text(card),
        f"-# {seats}",
        choices=[Button(label, f"{here} tap {word}", Tone.GO) for word, label in offers.items()],
        footer=[
            *filter(None, shared.values() if sitting.live else ()),
            Button("Log", f"{here} log"),
        ],
    )


def log_screen(companion: Companion[S], entries: Sequence[Entry], page: int | None) -> Screen:
    lines = [(line, entry.undone) for entry in entries for line in entry.text.splitlines()]
    return paged(companion.title, lines, page, f"{ROUTE} {companion.name} log")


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
