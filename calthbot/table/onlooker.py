"""What stands around the games, as the host knows it. The club fills this in."""

from calthbot.store.transaction import Transaction
from calthbot.table.session import Ending, Progress, Session


class Onlooker:
    async def ended(
        self, connection: Transaction, table: Session, ending: Ending | None, last: Progress
    ) -> str:
        """In the transaction that ends the game, which also stores its `last` events. `ending` is
        None if its own rules ended it. Returns a footnote for the last post."""
        return ""

    async def is_strict(self, game_id: int) -> bool:
        """Whether it is a tournament's game: running out of time loses it without anyone's claim,
        and no seat changes hands."""
        return False
