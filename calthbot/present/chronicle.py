"""A whole game looked back on: its log, and its replay."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from calthbot.content.library import Bundle
from calthbot.present.names import CREST, title
from calthbot.present.narration import headline, narrate
from calthbot.present.pages import paged
from calthbot.present.scene import TEAM, board_scene, gif
from calthbot.present.screen import Screen
from calthbot.rules.events import Event, StandingOrder
from calthbot.rules.game import View
from calthbot.rules.position import Position
from calthbot.rules.terms import Side
from render.scene import Caption, Scene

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
    return gif([_frame(View(bundle.content, run[-1][0], None), run) for run in runs])


def _frame(view: View, run: Sequence[Frame]) -> Scene:
    """What happened takes the place of the last line under the map."""
    events = [event for _, some in run for event in some]
    scene = board_scene(view, None, events)
    line = next(iter(narrate(view, events)), "")
    side = next((side for side in Side if line.startswith(CREST[side])), None)
    if side is None or view.position.outcome:
        return scene
    words = headline(line.removeprefix(CREST[side])).replace("*", "").replace("🃏", "").strip()
    return replace(scene, captions=(*scene.captions[:-1], Caption(words, TEAM[side])))
