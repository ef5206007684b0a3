"""A long log or a review, a page or an action at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import fitted

_PAGE, RECAP_LIMIT, _MOST_JUMPS = 3400, 3000, 24
MOST_FRAMES = 150
"""In a replay."""
REVIEW = Button("Review", "review")
_BAR = 10


def struck(line: str) -> str:
    return "\n".join(f"-# ~~{part.lstrip('-# ')}~~" for part in line.splitlines())


def paged(title: str, lines: Iterable[tuple[str, bool]], page: int | None, route: str) -> Screen:
    """Each line says whether it was undone, and is then struck out. By default, the last page."""
    # Filled from the end, so that the page which opens is a full one.
    pages = [""]
    for line, undone in reversed(list(lines)):
        if pages[0] and len(pages[0]) + len(line) > _PAGE:
            pages.insert(0, "")
        pages[0] = f"{struck(line) if undone else line}\n{pages[0]}"
    last = len(pages)
    at = max(1, min(page or last, last))
    turns = {1: "First", last: "Last", at - 1: "Earlier", at + 1: "Later"}
    buttons = [
        Button(turns[n], f"{route} {n}") for n in sorted(turns) if 1 <= n <= last and n != at
    ]
    head = f"**{title}** · page {at} of {last}"
    return Screen(f"{head}\n{pages[at - 1] or 'Nothing has happened yet.'}", footer=buttons)


def step_through(number: int) -> Button:
    return Button("Step through", f"action {number}")


def stepping(board: Screen, number: int, last: int) -> Screen:
    """One action's board, with the ways to the others. Its words go below it, so that the board
    stays in one place from step to step."""
    steps = {number - 1: ("◀ Earlier", Tone.PLAIN), number + 1: ("Later ▶", Tone.MAIN)}
    buttons = [
        Button(label, f"action {n}", tone) for n, (label, tone) in steps.items() if 1 <= n <= last
    ]
    stops = dict.fromkeys([*range(1, last, -(-last // _MOST_JUMPS)), last])
    jumps = Menu("Jump to an action", [Button(f"Action {n}", f"action {n}") for n in stops])
    heading = f"**Action {number} of {last}**"
    return Screen(heading, board.picture, board.alt, board.text, buttons, [jumps] * (last > 2))


def reviewing(done: float) -> Screen:
    bar = ("▰" * round(_BAR * done)).ljust(_BAR, "▱")
    return Screen(f"⏳ **Reviewing the game**, order by order.\n{bar} {done:.0%}")


def review_page(pages: Sequence[Screen], number: int) -> Screen:
    """Page 0 is the chart, and the rest are the turning points."""
    number = min(number, len(pages) - 1)
    buttons = [
        Button(
            f"Turning point {n}" if n else "Chart",
            f"{REVIEW.route} {n}",
            Tone.MAIN if n == number + 1 else Tone.PLAIN,
        )
        for n in range(len(pages))
        if n != number
    ]
    return replace(pages[number], choices=buttons)


def told(
    narrate: Callable[[list[Any]], Iterable[str]], entries: Iterable[tuple[Any, bool]]
) -> list[tuple[str, bool]]:
    """Events and whether each was undone, as lines and the same."""
    runs = groupby(entries, lambda entry: entry[1])
    return [(line, undone) for undone, run in runs for line in narrate([e for e, _ in run])]


def recap(lines: Iterable[tuple[str, bool]], limit: int = RECAP_LIMIT) -> str:
    return fitted([struck(line) if undone else line for line, undone in lines], limit)
