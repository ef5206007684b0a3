"""Space Hulk's shipped missions in play."""

from collections.abc import Iterator

from calthbot.core.people import SEATS
from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.rules.events import Event
from calthbot.games.hulk.rules.game import Game
from calthbot.games.hulk.store.bundles import Bundle
from calthbot.games.hulk.table.ruleset import RULES
from calthbot.games.hulk.table.session import Hulk
from calthbot.table.ruleset import Invitation
from calthbot.table.selfplay import play_out


def moves(mission: str, seed: int = 0) -> Iterator[tuple[Game, list[Event]]]:
    """A game between recruits, with the position after each of their moves and what it did."""
    content = shipped()[mission]
    players = dict.fromkeys(content.scenario.seats, SEATS["recruit"])
    wish = Invitation(RULES, Bundle.of(content), 0, 0, 0, players)
    for table, progress in play_out(wish, bytes([seed]) * 32, 0):
        assert isinstance(table, Hulk)
        yield Game(content, table.play.game.position.copy()), list(progress.events)
