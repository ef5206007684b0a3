"""A long log, a page at a time."""

from collections.abc import Iterable

from calthbot.core.screen import Button, Screen

_PAGE = 3400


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
