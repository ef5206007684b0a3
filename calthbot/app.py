"""The bot with its games. To add one, add its line."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from calthbot.chat.client import CalthBot
from calthbot.chat.game import Game
from calthbot.chat.referee import Referee
from calthbot.chat.settings import Settings
from calthbot.games.calth.commands.game import CalthGame
from calthbot.games.calth.table import shelves
from calthbot.games.heresy import commands as heresy
from calthbot.games.hulk.commands.game import HulkGame
from calthbot.games.hulk.referee import commands as hulk
from calthbot.games.wh40k import commands as wh40k
from calthbot.table import packs
from calthbot.table.ruleset import Ruleset

GAMES: Sequence[Callable[[Settings], Game]] = (
    CalthGame,
    HulkGame,
    partial(Referee, hulk.AIDE),
    partial(Referee, heresy.AIDE),
    partial(Referee, wh40k.AIDE),
)


def create_bot(
    settings: Settings | None = None, games: Sequence[Callable[[Settings], Game]] = GAMES
) -> CalthBot:
    """The client, not yet connected. Without `settings` it is configured from the environment."""
    settings = settings or Settings()
    return CalthBot(settings, [game(settings) for game in games])


def rulesets() -> list[Ruleset]:
    return [ruleset for game in GAMES if (ruleset := getattr(game, "ruleset", None))]


def folder_packs(folder: Path | None) -> list[str]:
    """The names of a host's packs, for every game. Raises ContentError unless all of them work."""
    calths, others = shelves.read_folder(folder), packs.read_folder(folder, rulesets())
    return [*(pack.name for pack in calths), *(pack.name for pack in others)]
