"""The book, as read from `data/companions/`."""

from functools import cache

from calthbot.companions.wh40k.battle import Battle, State
from calthbot.companions.wh40k.book import Basics, Book, Mission, Theatre
from calthbot.content.figures import figures


@cache
def book() -> Book:
    return Book(
        figures(Basics, "wh40k"),
        figures(dict[str, Mission], "wh40k-missions"),
        figures(dict[str, Theatre], "wh40k-theatres"),
    )


def opened(state: State) -> Battle:
    return Battle(book(), state)
