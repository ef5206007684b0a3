"""What the club can have played, asked of the games as `/play` asks."""

from collections.abc import Sequence
from dataclasses import dataclass

from calthbot.chat.game import Game
from calthbot.chat.replies import Visit
from calthbot.core.refusals import LeftOut
from calthbot.present.home import Offer
from calthbot.table.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class Hosted:
    """A game that is played on a board."""

    game: Game
    ruleset: Ruleset

    @property
    def teams(self) -> list[str]:
        return list(dict.fromkeys(self.ruleset.seats.values()))


def hosted(visit: Visit) -> list[Hosted]:
    return [Hosted(game, game.ruleset) for game in visit.desk.games if game.ruleset]


def named(visit: Visit, name: str) -> Hosted:
    for one in hosted(visit):
        if one.game.name == name:
            return one
    raise LeftOut


def game_called(visit: Visit, text: str) -> str | None:
    """The name of the game that has just this title, long or short."""
    for one in hosted(visit):
        titles = one.game.name, one.game.title, one.ruleset.key, one.ruleset.title
        if " ".join(text.casefold().split()) in map(str.casefold, titles):
            return one.game.name
    return None


async def everything(visit: Visit) -> Sequence[Offer]:
    return [offer for one in hosted(visit) for offer in await one.game.offers(visit)]
