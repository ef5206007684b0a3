"""Reading a game's history back out: for its replay, and as an export that can be verified."""

import asyncio
import json
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from calthbot.dice.stream import Result, commitment, value_at
from calthbot.present.pages import MOST_FRAMES
from calthbot.store import codec, history
from calthbot.store.database import Database
from calthbot.store.formats import FIRST_KIND
from calthbot.table.ruleset import Ruleset, Unverified
from calthbot.table.session import Session

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Verified:
    hash: str
    results: int
    undone: int
    rolls: int | None
    """How many of the rolls shown were found in the log. None if real dice were used."""


async def log_entries(database: Database, table: Session) -> list[tuple[Any, bool]]:
    entries = await history.entries(database, table.saved.id)
    return [(table.ruleset.public(event), undone) for _, event, undone in entries]


async def recap_entries(
    database: Database, table: Session, user: int, unread: bool = False
) -> tuple[list[tuple[Any, bool]], bool]:
    """Each event and whether it was undone, from the last turn that they took in person; for a
    spectator, from each seat's. With `unread`, from their last recap if that is later, and then the
    second result is true."""
    id, end, takes_sides = table.saved.id, table.saved.event_count, len(table.teams_of(user)) == 1
    seats = table.sides_of(user) if takes_sides else table.seats
    visit = min([await history.last_visit(database, id, seat) for seat in seats])
    read = await history.recapped(database, id, user) if unread and takes_sides else 0
    start = await history.before_undone(database, id, max(visit, min(read, end)))
    entries = await history.entries(database, id, start)
    return [(table.ruleset.public(e), undone) for n, e, undone in entries if n < end], read > visit


async def frames(database: Database, table: Session) -> list[tuple[Any, list[Any]]]:
    """Positions as a spectator saw them, and what led to each. A long game skips some."""
    id, ruleset = table.saved.id, table.ruleset
    entries = await history.entries(database, id)
    turns = await history.turns(database, id, MOST_FRAMES - 1)
    stops = {turn.first_event: turn.before for turn in turns}
    ends = [*stops, table.saved.event_count]
    runs: list[list[Any]] = [[] for _ in ends]
    for number, event, undone in entries:
        if not undone and number < ends[-1]:
            runs[bisect_right(ends, number)].append(ruleset.public(event))
    return [
        (table.seen(checkpoint), events)
        for checkpoint, events in zip([*stops.values(), None], runs, strict=True)
        if not events or any(map(ruleset.is_news, events))
    ]


async def frame(database: Database, table: Session, number: int) -> tuple[Any, list[Any]] | None:
    """As `frames`, for one action, counted from 1. None if there is no such action."""
    id, last = table.saved.id, table.saved.event_count
    found = await history.turn_and_next(database, id, number)
    if not found:
        return None
    after = found[1] if found[1:] else None
    entries = await history.entries(
        database, id, found[0].first_event, after.first_event if after else last
    )
    events = [table.ruleset.public(event) for _, event, undone in entries if not undone]
    return table.seen(after.before if after else None), events


async def export(database: Database, table: Session) -> bytes:
    """Until the game is over: no secret, no card that was drawn, and no log, which names them."""
    saved, over = table.saved, not table.saved.is_unfinished
    entries = await history.entries(database, saved.id)
    events = (
        codec.tagged(event if over else table.ruleset.public(event)) | {"undone": undone}
        for _, event, undone in entries
    )
    data = {
        "format": FORMAT,
        "game": saved.id,
        "scenario": saved.bundle.name,
        "kind": saved.kind,
        **table.export(),
        "players": {side: str(user) for side, user in saved.players.items()},
        "status": saved.status,
        "result": saved.result,
        "hash": commitment(saved.secret),
        "position": codec.to_data(table.seen()),
        "events": await asyncio.to_thread(lambda: list(events)),
    }
    if over:
        undone_dice = await history.undone_dice(database, saved.id)
        data["secret"] = saved.secret.hex()
        dice = (
            codec.to_data(result) | {"undone": result.counter in undone_dice}
            for result in await history.dice_log(database, saved.id)
        )
        data["dice"] = await asyncio.to_thread(lambda: list(dice))
    return await as_file(data)


async def as_file(data: object) -> bytes:
    """JSON, made in pieces: a thread that made it in one call would still hold the interpreter."""
    pieces = json.JSONEncoder(indent=1, ensure_ascii=False).iterencode(data)
    return (await asyncio.to_thread("".join, pieces)).encode()


def check(text: bytes, rulesets: Sequence[Ruleset], posted: str | None = None) -> Verified:
    """Checks the secret against the hash, the log against the secret, and the rolls shown against
    the log. It runs no rules."""
    try:
        data = json.loads(text)
        if data["format"] > FORMAT:
            raise Unverified("It was exported by a newer calthbot. Upgrade to check it.")
        if "secret" not in data and "hash" in data:
            raise Unverified("The game was not over, so its secret is not in this export.")
        secret, promised = bytes.fromhex(data["secret"]), posted or data["hash"]
        log = [codec.from_data(Result, entry) for entry in data["dice"]]
        (ruleset,) = [one for one in rulesets if one.key == data.get("kind", FIRST_KIND)]
        events = [codec.from_tagged(ruleset.events, event) for event in data["events"]]
        undone = sum(bool(entry["undone"]) for entry in data["dice"])
        promised = promised.strip().lower()
        _check_log(secret, promised, log, events)
        return Verified(promised, len(log), undone, ruleset.match_rolls(data, events, log))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unverified("It is not a file that `/game export` wrote, or it is damaged.") from None


def _check_log(secret: bytes, promised: str, log: Sequence[Result], events: Sequence[Any]) -> None:
    if not events:
        raise Unverified("It holds no events.")
    if commitment(secret) != promised:
        raise Unverified(f"The secret's SHA-256 is {commitment(secret)}, and not {promised}.")
    for counter, result in enumerate(log):
        if result.counter != counter:
            raise Unverified(f"Result {counter} is missing from the log.")
        if not 0 < result.sides < 2**32 or result.value != value_at(secret, counter, result.sides):
            raise Unverified(f"Result {counter} is not what the secret gives.")
