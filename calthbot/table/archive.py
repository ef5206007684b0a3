"""Reading a game's history back out: for its replay, and as an export that can be verified."""

import asyncio
import json
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from calthbot.dice.faces import DIE, Face, Faces
from calthbot.dice.stream import Result, commitment, value_at
from calthbot.games.calth.present.screens.chronicle import MOST_FRAMES, Frame
from calthbot.games.calth.rules import events as ev
from calthbot.games.calth.rules.answers import Fix
from calthbot.games.calth.rules.game import Game
from calthbot.games.calth.rules.position import Ending
from calthbot.games.calth.rules.procedure import Question
from calthbot.store import codec, history
from calthbot.store.database import Database
from calthbot.table.table import Table

FORMAT = 1
_MOST_UNSHOWN = 20
_CUT_SHORT = (Ending.RESIGNED, Ending.TIME, Ending.AGREED, Ending.CLOSED)


class Unverified(Exception):
    """The message says what does not hold."""


@dataclass(frozen=True, slots=True)
class Verified:
    hash: str
    results: int
    undone: int
    rolls: int | None
    """How many of the rolls shown were found in the log. None if real dice were used."""


async def log_entries(database: Database, table: Table) -> list[tuple[ev.Event, bool]]:
    entries = await history.entries(database, table.saved.id)
    return [(ev.as_seen_by(None, event), undone) for _, event, undone in entries]


async def frames(database: Database, table: Table) -> list[Frame]:
    """A long game has several actions to a frame."""
    id, game = table.saved.id, table.play.game
    entries = await history.entries(database, id)
    turns = await history.turns(database, id, MOST_FRAMES - 1)
    stops = {turn.first_event: turn.before.position for turn in turns}
    ends, positions = [*stops, table.saved.event_count], [*stops.values(), game.position]
    runs: list[list[ev.Event]] = [[] for _ in ends]
    for number, event, undone in entries:
        if not undone and number < ends[-1]:
            runs[bisect_right(ends, number)].append(ev.as_seen_by(None, event))
    return [
        (Game(game.content, position).view_for(None).position, events)
        for position, events in zip(positions, runs, strict=True)
        if not events or not all(isinstance(event, ev.Equipped) for event in events)
    ]


async def export(database: Database, table: Table) -> bytes:
    """Until the game is over: no secret, no card that was drawn, and no log, which names them."""
    saved, over = table.saved, not table.saved.is_unfinished
    entries = await history.entries(database, saved.id)
    events = (
        codec.tagged(event if over else ev.as_seen_by(None, event)) | {"undone": undone}
        for _, event, undone in entries
    )
    data = {
        "format": FORMAT,
        "game": saved.id,
        "scenario": table.play.game.scenario.name,
        "packs": table.play.game.content.packs,
        "players": {side: str(user) for side, user in saved.players.items()},
        "status": saved.status,
        "result": saved.result,
        "hash": commitment(saved.secret),
        "position": codec.to_data(table.view().position),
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


def verify(text: bytes, posted: str | None = None) -> Verified:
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
        events = [codec.untagged(event) for event in data["events"]]
        real = data["position"]["real_dice"]
        cut_short = (data["position"].get("outcome") or {}).get("ending") in _CUT_SHORT
        undone = sum(bool(entry["undone"]) for entry in data["dice"])
        promised = promised.strip().lower()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unverified("It is not a file that `/game export` wrote, or it is damaged.") from None
    if not events:
        raise Unverified("It holds no events.")
    if commitment(secret) != promised:
        raise Unverified(f"The secret's SHA-256 is {commitment(secret)}, and not {promised}.")
    for counter, result in enumerate(log):
        if result.counter != counter:
            raise Unverified(f"Result {counter} is missing from the log.")
        if not 0 < result.sides < 2**32 or result.value != value_at(secret, counter, result.sides):
            raise Unverified(f"Result {counter} is not what the secret gives.")
    real = real or any(isinstance(e, ev.Adjusted) and e.edit.fix is Fix.DICE for e in events)
    return Verified(promised, len(log), undone, None if real else _match(events, log, cut_short))


def _match(events: Sequence[ev.Event], log: Sequence[Result], cut_short: bool) -> int:
    """Each roll is the next results in the log, but for those that card draws took.

    A game that was `cut_short` may have ended between a roll and the event that shows it.
    """
    thrown = [DIE[result.value] if result.sides == len(DIE) else None for result in log]
    places, rolls = {0}, 0
    for number, faces, draws in _rolls(events):
        starts = {place + skipped for place in places for skipped in range(draws + 1)}
        size, wanted = len(faces), Counter(faces)
        places = {at + size for at in starts if Counter(thrown[at : at + size]) == wanted}
        if not places:
            raise Unverified(f"Event {number} shows dice that are not the next ones in the log.")
        rolls += bool(faces)
    if len(log) - max(places) > _MOST_UNSHOWN * (cut_short and rolls > 0):
        raise Unverified(f"Results from {max(places)} on are in the log, but no event shows them.")
    return rolls


def _rolls(events: Sequence[ev.Event]) -> Iterator[tuple[int, Faces, int]]:
    """Each roll in the order thrown, and how many other results may have come before it."""
    draws, again = 0, None
    for number, event in enumerate(events):
        shown: list[Faces] = []
        match event:
            case ev.Drew():
                draws += 1
            case ev.TakenBack():
                # It may have come between a Defence roll and the question about its re-roll.
                draws, again = draws + _MOST_UNSHOWN, None
            case ev.Rerolled(question=Question.DEFENCE_REROLL | Question.LAST_STAND_REROLL):
                again = event
            case (
                ev.Attacked(faces=faces)
                | ev.RuleUsed(faces=faces)
                | ev.CriticalTriggered(added=faces)
                | ev.Rerolled(new=faces)
            ):
                shown = [faces]
            case ev.InitiativeTaken():
                shown = [faces for attempt in event.rolls for faces in attempt]
            case ev.Defended() | ev.LastStand():
                final = event.faces if isinstance(event, ev.Defended) else (event.face,)
                draws += isinstance(event, ev.Defended) and bool(event.location)
                shown, again = [_first(final, again), again.new] if again else [final], None
        for faces in filter(None, shown):
            yield number, faces, draws
            draws = 0
    yield len(events), (), draws


def _first(final: Faces, again: ev.Rerolled) -> Faces:
    before: Counter[Face] = Counter(final) - Counter(again.new) + Counter(again.old)
    return tuple(before.elements())
