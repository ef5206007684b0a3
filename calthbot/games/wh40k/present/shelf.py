"""The book, as read from `data/companions/`."""

from functools import cache

from calthbot.core.data import figures
from ..rules.battle import Battle, State
from ..rules.book import Basics, Book, Mission, Theatre


@cache
def book() -> Book:
    return Book(
        figures(Basics, "wh40k"),
        figures(dict[str, Mission], "wh40k-missions"),
        figures(dict[str, Theatre], "wh40k-theatres"),
    )


def opened(state: State) -> Battle:
    return Battle(book(), state)
