"""What a game's folder gives to the bot."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from discord.app_commands import Command, Group

from calthbot.chat import playing
from calthbot.chat.forms import Asking
from calthbot.chat.layout import Address
from calthbot.chat.replies import Reply, Response, Visit
from calthbot.chat.settings import Settings
from calthbot.store.database import Database
from calthbot.store.slips import Slip
from calthbot.table.ruleset import Ruleset
from calthbot.table.workers import Workers

Responder = Callable[[Visit], Awaitable[Response]]


class Game:
    ruleset: Ruleset | None = None
    """None for a companion, which referees a real table and has no game hosted."""
    commands: Sequence[Command[Any, ..., None] | Group] = ()
    switch: tuple[str, str] | None = None
    """The option of `/setup` that turns it off, and its title."""

    def __init__(self, settings: Settings) -> None:
        """Before the login, so that a mistake in its settings costs none."""

    def start(self, database: Database, workers: Workers) -> None:
        """Once the database is open."""

    async def follow(self, address: Address, words: list[str], visit: Visit) -> Reply:
        """A control of one of its games, that is not one of the host's own."""
        return await playing.follow(address, words, visit)

    async def form(self, address: Address, words: list[str], visit: Visit) -> Asking | None:
        """Claims the route `form WORDS`. It is asked as the form opens and again as it comes back,
        so it checks who is asking, is quick, and changes nothing."""
        return None

    def in_public(self, address: Address, words: list[str]) -> Responder | None:
        """Claims a control that belongs to no hosted game, and whose reply may be public."""
        return None

    async def follow_slip(
        self, slip: Slip, revision: int, words: list[str], visit: Visit
    ) -> Response | None:
        """A control under something that it has kept in the dice tray."""
        return None
