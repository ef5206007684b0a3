"""A whole game looked back on: its log, and its replay."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from calthbot.core.pictures import gif
from calthbot.core.screen import Screen
from calthbot.present.pages import MOST_FRAMES, RECAP_LIMIT, paged, struck, told
from calthbot.present.story import Paragraph, shortened
from render.scene import Caption, Scene
from ...content.library import Bundle
from ...rules.events import Casualty, Event, StandingOrder, TimedOut
from ...rules.game import View
from ...rules.position import Position
from ...rules.terms import Side
from ..wording.names import CREST, SIDE, title
from ..wording.narration import headline, narrate
from ..wording.story import notes, paragraph, passages
from .scene import TEAM, board_scene

Frame = tuple[Position, list[Event]]
"""A position as a spectator sees it, and what led to it."""


def log_screen(view: View, entries: Sequence[tuple[Event, bool]], page: int | None) -> Screen:
    """Each entry is a public event, and whether it was undone."""
    deeds = [entry for entry in entries if not isinstance(entry[0], StandingOrder)]
    return paged(title(view.scenario), told(partial(narrate, view), deeds), page, "log")


def recap_text(view: View, entries: Sequence[tuple[Event, bool]]) -> str:
    """What was undone is struck out, and is no part of the losses."""
    text = shortened(list(_paragraphs(view, entries)), RECAP_LIMIT)
    if not text:
        return ""
    lost = Counter(e.model.side for e, undone in entries if isinstance(e, Casualty) and not undone)
    fallen = Counter(model.side for model in view.position.fallen)
    losses = (f"{CREST[side]} {SIDE[side]} {lost[side]} ({fallen[side]} in all)" for side in Side)
    total = f"\n**Models lost:** {' · '.join(losses)}" if fallen else ""
    return text + total


def _paragraphs(view: View, entries: Sequence[tuple[Event, bool]]) -> Iterator[Paragraph]:
    """What stands is numbered as one story, as it is on the recap's board."""
    standing = [event for event, undone in entries if not undone]
    starts = {id(passage.events[0]): passage for passage in passages(view, standing)}
    for undone, run in groupby(entries, lambda entry: entry[1]):
        events = [event for event, _ in run]
        if undone:
            lines = [struck(line) for line in narrate(view, events)]
            yield Paragraph("\n".join(lines), "\n".join(lines[:1]))
        else:
            yield from (paragraph(view, starts[id(e)]) for e in events if id(e) in starts)
    yield from notes(view, standing)


def replay(bundle: Bundle, frames: Sequence[Frame]) -> bytes:
    """A long game shows several actions to a frame."""
    size = -(-len(frames) // MOST_FRAMES)
    runs = [frames[start : start + size] for start in range(0, len(frames), size)]
    return gif([_frame(View(bundle.content, run[-1][0], None), run) for run in runs])


def _frame(view: View, run: Sequence[Frame]) -> Scene:
    """What happened takes the place of the last line under the map."""
    events = [event for _, some in run for event in some if not isinstance(event, TimedOut)]
    scene = board_scene(view, None, events)
    line = next(iter(narrate(view, events)), "")
    side = next((side for side in Side if line.startswith(CREST[side])), None)
    if side is None or view.position.outcome:
        return scene
    words = headline(line.removeprefix(CREST[side])).replace("*", "").replace("🃏", "").strip()
    return replace(scene, captions=(*scene.captions[:-1], Caption(words, TEAM[side])))
