"""A whole game looked back on: its log, and its replay."""

from collections.abc import Sequence
from itertools import groupby

from calthbot.content.library import Bundle
from calthbot.present.names import title
from calthbot.present.narration import narrate
from calthbot.present.pages import paged
from calthbot.present.scene import board_scene, gif
from calthbot.present.screen import Screen
from calthbot.rules.events import Event, StandingOrder
from calthbot.rules.game import View
from calthbot.rules.position import Position

MOST_FRAMES = 150

Frame = tuple[Position, list[Event]]
"""A position as a spectator sees it, and what led to it."""


def log_screen(view: View, entries: Sequence[tuple[Event, bool]], page: int | None) -> Screen:
    """Each entry is a public event, and whether it was undone."""
    lines = [
        (line, undone)
        for undone, run in groupby(entries, lambda entry: entry[1])
        for line in narrate(
            view, [event for event, _ in run if not isinstance(event, StandingOrder)]
        )
    ]
    return paged(title(view.scenario), lines, page, "log")


def replay(bundle: Bundle, frames: Sequence[Frame]) -> bytes:
    """A long game shows several actions to a frame."""
    size = -(-len(frames) // MOST_FRAMES)
    runs = [frames[start : start + size] for start in range(0, len(frames), size)]
    return gif(
        [
            board_scene(
                View(bundle.content, run[-1][0], None),
                None,
                [event for _, events in run for event in events],
            )
            for run in runs
        ]
    )
