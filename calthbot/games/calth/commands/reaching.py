"""How Calth's commands reach this channel's game and this server's packs."""

from collections.abc import Callable

from calthbot.chat.commands.suggest import Callback, suggesting
from calthbot.chat.game import Game
from calthbot.chat.replies import Visit
from calthbot.chat.settings import Settings
from calthbot.core.typed import Suggestions, Typed, narrowed
from calthbot.store.database import Database
from calthbot.table.workers import Workers
from ..content.shelf import Shelf
from ..present.screens.panel import Seat
from ..rules.procedure import Question
from ..table.session import Calth
from ..table.shelves import Shelves, read_folder

Asked = Question | tuple[Question, ...] | None
"""One question, any of several, or with None any that lists its answers."""


class WithPacks(Game):
    def __init__(self, settings: Settings) -> None:
        self.packs = read_folder(settings.packs)

    def start(self, database: Database, workers: Workers) -> None:
        self.shelves = Shelves(database, workers, self.packs)


def shelves(visit: Visit) -> Shelves:
    return visit.desk.game(WithPacks).shelves


async def shelf_of(visit: Visit) -> Shelf:
    return await shelves(visit).shelf(visit.owner)


async def look(visit: Visit, game: int | None = None) -> Calth:
    return Calth.of(await visit.hall.look(visit.channel, game))


def from_table(find: Callable[[Calth, int], Suggestions]) -> Callback:
    async def at_table(visit: Visit, typed: Typed, text: str) -> Suggestions:
        return narrowed(find(await look(visit), visit.user), text)

    return suggesting(at_table)


def building(find: Callable[[Seat, Typed, str], Suggestions], question: Asked) -> Callback:
    """For the player who is being asked `question`."""

    async def at_seat(visit: Visit, typed: Typed, text: str) -> Suggestions:
        seat = (await look(visit)).seat(visit.user)
        return find(seat, typed, text) if is_asked(seat, question) else {}

    return suggesting(at_seat)


def from_seat(
    find: Callable[[Seat, Typed], Suggestions], question: Asked = Question.ACTIVATE
) -> Callback:
    return building(lambda seat, typed, text: narrowed(find(seat, typed), text), question)


def is_asked(seat: Seat, question: Asked) -> bool:
    if isinstance(question, tuple):
        return seat.decision.question in question
    return seat.decision.question is question if question else bool(seat.decision.options)
