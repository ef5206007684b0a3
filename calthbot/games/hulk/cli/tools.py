"""Space Hulk, as the command line is given it."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Mapping

from calthbot.core.words import slug
from calthbot.table.tools import Tools
from ..content.missions import shipped
from ..content.vocabulary import KIND
from ..players.computer import LEVELS
from ..rules.squares import Facing
from . import loading, maps, selfplay


class HulkTools(Tools):
    key = KIND

    def add_options(self, commands: Mapping[str, ArgumentParser]) -> list[Action]:
        facing = commands["sight"].add_argument(
            "--facing",
            type=str.lower,
            choices=[one.value for one in Facing],
            help="on a Space Hulk map (default: north)",
        )
        games, who = commands["selfplay"], "in Space Hulk (default: random)"
        sides = (
            games.add_argument(f"--{team}", choices=LEVELS, help=who) for team in selfplay.TEAMS
        )
        return [facing, *sides]

    def has_scenario(self, text: str) -> bool:
        """It also takes a slip such as hulk-9, so that the error lists its missions."""
        return slug(text).split("-")[0] == KIND or bool(loading.named(text, shipped().values()))

    def draw(self, options: Namespace) -> None:
        maps.draw(options)

    def check(self, options: Namespace) -> None:
        maps.check(options)

    def sight(self, options: Namespace) -> None:
        maps.sight(options)

    def selfplay(self, options: Namespace) -> None:
        selfplay.selfplay(options)
