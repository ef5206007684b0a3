"""Released names of `calthbot.chat` whose arguments have changed."""

from collections.abc import Callable, Sequence
from typing import Any

from calthbot import app
from calthbot.chat import services, starting
from calthbot.chat.commands import (
    advice,
    club,
    days,
    dice,
    doing,
    home,
    looking,
    managing,
    server,
    tournament,
)
from calthbot.chat.game import Game
from calthbot.chat.gate import Gate
from calthbot.chat.replies import Reply
from calthbot.chat.settings import Settings
from calthbot.dice.stream import Entropy
from calthbot.games.calth.commands import computer, looking as own, refereeing
from calthbot.games.calth.commands.game import CalthGame
from calthbot.games.calth.table import panels
from calthbot.games.heresy import commands as heresy
from calthbot.games.hulk.referee import commands as hulk
from calthbot.games.wh40k import commands as wh40k
from calthbot.released.adapters import TITLES, LikeItsBase
from calthbot.table.opponent import Opponent
from calthbot.table.timekeeper import Timekeeper
from calthbot.table.tray import Tray
from calthbot.table.workers import Workers

AIDES = (hulk.AIDE, heresy.AIDE, wh40k.AIDE)
setup = server.setup_command(TITLES)
COMPUTER_COMMANDS: Sequence[Any] = (computer.tutorial, advice.hint)
DAYS_COMMANDS = (own.plan, advice.orders, *days.SHARED)
DICE_COMMANDS = (*dice.SHARED, *refereeing.COMMANDS)
LOOKING_COMMANDS = (*looking.SHARED, own.hand, own.unit, own.sight, own.arm, advice.rules)
SERVER_COMMANDS = (setup,)
COMMANDS = (
    home.play,
    *doing.SHARED,
    *advice.SHARED,
    managing.game,
    *looking.SHARED,
    *dice.SHARED,
    *days.SHARED,
    club.club,
    tournament.group,
    setup,
    *CalthGame.commands,
)


def games(settings: Settings) -> list[Game]:
    return [game(settings) for game in app.GAMES]


class Desk(services.Desk, metaclass=LikeItsBase):
    def __init__(
        self,
        hall: Any,
        postman: Any,
        clock: Callable[[], float],
        settings: Settings,
        packs: Sequence[Any] = (),
    ) -> None:
        every = games(settings.model_copy(update={"packs": None}))
        opponent = Opponent(hall, settings.search_nodes, postman.deliver)
        tray, gate = Tray(hall.database, clock, Entropy()), Gate(settings.presses_a_minute)
        super().__init__(hall, postman, opponent, Timekeeper(hall), tray, Workers(2), gate, every)
        postman.arrived_late = self.timekeeper.heard_late
        self.game(CalthGame).packs = list(packs)
        for game in every:
            game.start(hall.database, self.workers)


async def challenge(interaction: Any, wish: Any, thread: bool | None) -> Reply:
    return await starting.invite(interaction, wish.invitation(), thread)


def panel(table: Any, user: int, route: list[str] | None = None) -> Reply:
    return Reply.at(table, panels.panel(table, user, route))


def secrets(table: Any, user: int) -> Reply:
    return Reply.at(table, panels.cards(table, user))


def arming(table: Any, user: int, word: str) -> Reply:
    return Reply.at(table, panels.arming(table, user, word))


def record(table: Any) -> Reply:
    return Reply(panels.record(table))
