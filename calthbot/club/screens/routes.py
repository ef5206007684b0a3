"""Each of these routes follows the words `home club`, and keeps its meaning.

    (nothing) · games PAGE · watch GAME · join GAME [seat SEAT | team TEAM]
    take REQUEST [GAME OFFER] · drop REQUEST
    standings [KIND SEASON PAGE] · profile [KIND USER] · results PAGE · result ID [void | restore]
    manage · manage open | here | no-board | close [sure] | season NUMBER [sure]
    tournaments · tournament ID, and after that:
        enter · leave [sure] · invite USER · remove USER [sure] · start · move · cancel [sure]
        standings PAGE · round NUMBER PAGE · player [USER]
        game NUMBER [report OUTCOME | dispute | correct OUTCOME]

The forms are `form home club request`, `... tournament` and `... limits ID`.
"""

from calthbot.core.form import FORM
from calthbot.core.screen import Button, Tone
from calthbot.present.home import CLUB


def to(*words: object) -> str:
    return " ".join(map(str, (CLUB.route, *words)))


def form(*words: object) -> str:
    return f"{FORM} {to(*words)}"


def tournament(id: int, *words: object) -> str:
    return to("tournament", id, *words)


def pager(page: int, has_more: bool, *words: object) -> list[Button]:
    """Pages count from 0, and the page's number follows `words`."""
    earlier = [Button("◀ Previous", to(*words, page - 1))] if page else []
    return [*earlier, *([Button("Next ▶", to(*words, page + 1))] if has_more else [])]


ASK = Button("Ask for a game…", form("request"), Tone.GO)
ALL_GAMES = Button("All games", to("games", 0))
STANDINGS = Button("Standings", to("standings"))
PROFILE = Button("My profile", to("profile"))
RESULTS = Button("Results", to("results", 0))
TOURNAMENTS = Button("Tournaments", to("tournaments"))
MANAGE = Button("Manage the club", to("manage"))
