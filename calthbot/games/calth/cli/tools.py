"""Calth, as the command line is given it."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Mapping

from calthbot.store.formats import FIRST_KIND
from calthbot.table.tools import Tools
from ..players.selfplay import LEVELS
from ..rules.terms import Side
from . import maps, selfplay


class CalthTools(Tools):
    key = FIRST_KIND

    def add_options(self, commands: Mapping[str, ArgumentParser]) -> list[Action]:
        games, draw = commands["selfplay"], commands["draw"]
        return [
            *(games.add_argument(f"--{s}", choices=list(LEVELS), default="random") for s in Side),
            draw.add_argument("--board", metavar="ID", help="a board face of the pack instead"),
        ]

    def has_scenario(self, text: str) -> bool:
        """As the first game, it also gets whatever no other game has."""
        return text.isdecimal()

    def draw(self, options: Namespace) -> None:
        maps.draw(options)

    def check(self, options: Namespace) -> None:
        maps.check(options)

    def sight(self, options: Namespace) -> None:
        maps.sight(options)

    def selfplay(self, options: Namespace) -> None:
        selfplay.selfplay(options)
