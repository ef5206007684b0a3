"""Many games in mid-play, and people who play them by pressing buttons."""

import random
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.standin import StandIn
from benchmarks.timing import turns
from benchmarks.users import GUILD, Exchange, Json
from calthbot.app import create_bot
from calthbot.chat.settings import Settings
from calthbot.dice.stream import new_secret
from calthbot.games.calth.content.library import Bundle
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.store.snapshots import save
from calthbot.store import games
from calthbot.store.database import Database
from calthbot.store.games import SavedGame, Status

_FIRST_CHANNEL, _FIRST_USER = 10**17, 2 * 10**17
_GO = 3


@dataclass(frozen=True, slots=True)
class Opening:
    bundle: Bundle
    snapshot: str
    to_act: Side


@dataclass(slots=True)
class Place:
    """A game as its players know it."""

    id: int
    channel: int
    players: dict[Side, int]
    to_act: int | None


def stand_in(database: Path, delay: float = 0, **settings: object) -> StandIn:
    given = {"database": database, "backup_hours": 0, "_env_file": None} | settings
    return StandIn(create_bot(Settings(**given)), delay)  # type: ignore[arg-type]


def openings(bundle: Bundle, seed: object, rounds: int = 3) -> list[Opening]:
    """Each turn of the first rounds of one game."""
    found = []
    for play in turns(bundle, seed):
        if play.game.position.round > rounds or not play.acting:
            break
        found.append(Opening(bundle, save(play), play.acting))
    return found


async def seat(
    database: Database,
    starts: Sequence[Opening],
    rivals: Sequence[int] = (),
    first: int = 0,
    status: Status = Status.LIVE,
) -> list[Place]:
    """A game from each opening. The first few are against these seats of the computer's."""
    places = []
    async with database.transaction() as connection:
        for number, start in enumerate(starts):
            channel, user = _FIRST_CHANNEL + first + number, _FIRST_USER + 2 * (first + number)
            rival = rivals[number] if number < len(rivals) else user + 1
            players = {start.to_act: user, start.to_act.enemy: rival}
            game = SavedGame(
                GUILD,
                channel,
                status,
                start.bundle,
                user,
                players,
                None,
                None,
                new_secret(),
                start.snapshot,
                0,
                0,
            )
            id = await games.insert(connection, replace(game, updated_at=time.time()))
            places.append(Place(id, channel, players, user))
    return places


def take_turn(place: Place) -> str:
    return f"calth:b:{place.id}:0:turn"


def next_button(panel: Exchange, rng: random.Random) -> Json:
    """Half the time another unit, and then one of the orders on its screen."""
    units = [b for b in panel.buttons if route_of(b).startswith("unit ")]
    moves = [b for b in panel.buttons if is_move(b)]
    if units and (not moves or rng.random() < 0.5):
        return rng.choice(units)
    green = [button for button in moves if button["style"] == _GO]
    return rng.choice(green or moves or panel.buttons)


def route_of(button: Json) -> str:
    return str(button["custom_id"].split(":", 4)[4])


def is_move(button: Json) -> bool:
    return route_of(button).startswith("do ")


def revision_of(button: Json) -> int:
    return int(button["custom_id"].split(":")[3])


Press = Callable[[str, Sequence[Json]], Awaitable[Exchange]]


async def act(
    place: Place, press: Press, rng: random.Random, moved: Callable[[Json], None] = lambda _: None
) -> Exchange:
    """Take turn, and press on until the action is over or something is refused."""
    panel = await press(take_turn(place), ())
    while panel.buttons and not panel.text.startswith(("✅", "🚫", "⏳", "⚠️")):
        button = next_button(panel, rng)
        panel = await press(button["custom_id"], panel.components)
        if is_move(button) and not panel.text.startswith(("🚫", "⏳", "⚠️")):
            moved(button)
    return panel
