"""What a game's folder gives to the bot."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from types import MappingProxyType
from typing import Any

import discord
from discord.app_commands import Command, Group

from calthbot.chat import playing
from calthbot.chat.forms import Asking
from calthbot.chat.layout import Address
from calthbot.chat.replies import Reply, Response, Visit
from calthbot.chat.settings import Settings
from calthbot.core.failure import NEEDS_FIXING, Failure
from calthbot.core.people import Team
from calthbot.core.refusals import Refused
from calthbot.core.screen import Button, Screen
from calthbot.core.typed import Suggestions, narrowed, one_of
from calthbot.core.words import listed, quoted
from calthbot.present.home import Entries, Offer
from calthbot.store.database import Database
from calthbot.store.slips import Slip
from calthbot.store.timings import Pace, Posting
from calthbot.table.ruleset import Invitation, Ruleset, require_rivals
from calthbot.table.session import Session
from calthbot.table.workers import Workers

Responder = Callable[[Visit], Awaitable[Response]]


@dataclass(frozen=True, slots=True)
class Request:
    """The options of `/game new`."""

    scenario: str | None
    """As it was typed."""
    rival: int | None
    side: str | None
    pace: Pace
    turn_seconds: int | None
    posting: Posting
    packs: bool
    round_limit: int | None
    real_dice: bool
    real_cards: bool

    def team_in(self, ruleset: Ruleset) -> Team:
        teams = list(dict.fromkeys(ruleset.seats.values()))
        if self.side and self.side not in teams:
            names = listed(map(ruleset.name_of, teams), "or the")
            raise Refused(f"That scenario is for {ruleset.title}, where you play the {names}.")
        return ruleset.team(self.side) if self.side else teams[0]


class Game:
    name: str = ""
    """One word, by which a host's settings and /play's routes know it."""
    title: str = ""
    entries: Entries = MappingProxyType({})
    """Its buttons on /play. `home.own_route` makes a route that leads to `follow_home`."""
    ruleset: Ruleset | None = None
    """None for a companion, which referees a real table and has no game hosted."""
    commands: Sequence[Command[Any, ..., None] | Group] = ()
    subcommands: Sequence[Command[Any, ..., None]] = ()
    """Those that it has added to the host's groups, such as /game."""
    switch: tuple[str, str] | None = None
    """The option of `/setup` that turns it off, and its title."""

    def __init__(self, settings: Settings) -> None:
        """Before the login, so that a mistake in its settings costs none."""

    def start(self, database: Database, workers: Workers) -> None:
        """Once the database is open."""

    def guide(self) -> Screen | None:
        """How it is played, for /help. Its footer takes the place of the home screen's buttons."""
        return None

    async def offers(self, visit: Visit) -> Sequence[Offer]:
        """What /play offers as a new game."""
        return ()

    async def invitation(self, visit: Visit, key: str, team: Team, rival: int | None) -> Invitation:
        """For the offer with that key. The asker has `team`, and without a `rival` it is open."""
        raise NotImplementedError

    async def scenarios(self, visit: Visit) -> Suggestions:
        """What `/game new scenario:` takes, as "KEY · NAME" and the key."""
        return {f"{offer.key} · {offer.title}": offer.key for offer in await self.offers(visit)}

    async def requested(self, visit: Visit, request: Request) -> Invitation:
        """For `/game new`. A game overrides it to take the options that this refuses."""
        assert self.ruleset
        if request.round_limit or request.real_dice or request.real_cards or not request.packs:
            raise Refused(f"{self.title} takes no `round_limit`, `dice`, `cards` or `packs`.")
        require_rivals(request.turn_seconds, visit.user, request.rival)
        known = names_in(await self.scenarios(visit))
        typed = request.scenario or next(iter(known))
        # An id is exact, though it may also be the beginning of another.
        key = known.get(typed) or one_of(typed, known, f"a scenario of {self.title}")
        wish = await self.invitation(visit, key, request.team_in(self.ruleset), request.rival)
        return replace(
            wish, pace=request.pace, turn_seconds=request.turn_seconds, posting=request.posting
        )

    async def topics(self, visit: Visit, text: str) -> Suggestions:
        """What `/rules` has that fits the text, the best first. With no text, all of it."""
        return {}

    async def look_up(self, visit: Visit, topic: str) -> Reply:
        """`/rules`."""
        raise Refused(f"Nothing in the rules of {self.title} matches {quoted(topic)}.")

    async def hint(self, visit: Visit, table: Session, allow: bool | None) -> Reply:
        """`/hint`, in one of its games."""
        raise Refused(f"{self.title} has no hints.")

    async def standing_orders(self, visit: Visit) -> Reply:
        """`/orders`, in the channel of one of its games, or anywhere if it is the first game."""
        raise Refused(f"{self.title} has no standing orders.")

    async def follow_home(self, interaction: discord.Interaction, words: list[str]) -> None:
        """Answers a press on one of its own routes on /play."""
        raise NotImplementedError

    async def follow(self, address: Address, words: list[str], visit: Visit) -> Reply:
        """A control of one of its games, that is not one of the host's own."""
        return await playing.follow(address, words, visit)

    async def form(self, address: Address, words: list[str], visit: Visit) -> Asking | None:
        """Claims the route `form WORDS`. It is asked as the form opens and again as it comes back,
        so it checks who is asking, is quick, and changes nothing."""
        return None

    async def take_orders(self, visit: Visit, table: Session, text: str) -> Reply:
        """A player's line for `/do`. Unless a game reads more, it names a button of their panel."""
        button = one_of(text, _offered(table, visit.user), "an order that you can give now")
        address = Address(table.saved.id, table.saved.revision)
        return await self.follow(address, button.route.split(), visit)

    def suggest_orders(self, table: Session, user: int, text: str) -> Suggestions:
        """Ways to finish that line. It runs in a thread."""
        return narrowed({label: label for label in _offered(table, user)}, text)

    def in_public(self, address: Address, words: list[str]) -> Responder | None:
        """Claims a control that belongs to no hosted game, and whose reply may be public."""
        return None

    async def follow_slip(
        self, slip: Slip, revision: int, words: list[str], visit: Visit
    ) -> Response | None:
        """A control under something that it has kept in the dice tray."""
        return None


def names_in(scenarios: Suggestions) -> dict[str, str]:
    """Each scenario's key, by that key and by its name."""
    names = {label.partition("·")[2].strip(): key for label, key in scenarios.items()}
    return {key: key for key in scenarios.values()} | names


def chosen(games: Sequence[Game], settings: Settings) -> list[Game]:
    """Those that the host's settings name, or all if they name none."""
    wanted = re.findall(r"\w+", settings.games.lower())
    names = list(dict.fromkeys(game.name for game in games))
    if unknown := [name for name in wanted if name not in names]:
        like = "".join(f" Did you mean {n}?" for n in get_close_matches(unknown[0], names, 1))
        raise Failure(
            f'CALTHBOT_GAMES: no game is called "{unknown[0]}".{like} The names are '
            f"{listed(names)}. Put commas between them, or leave it empty for all.",
            NEEDS_FIXING,
        )
    return [game for game in games if game.name in wanted or not wanted]


def _offered(table: Session, user: int) -> dict[str, Button]:
    if not table.is_turn_of(user):
        raise Refused("It is not your turn, so that did nothing. You will be pinged when it is.")
    return {button.label: button for button in playing.panel(table, user).screen.choices}
