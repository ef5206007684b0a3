"""Keeping a companion's game in a channel: its seats, its state, its log and undo.

Each change is first drafted, which may refuse and stores nothing, and then committed.
"""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from calthbot.core.people import mention
from calthbot.core.refusals import NoGame, Refused
from calthbot.core.scribe import Foul, Scribe
from calthbot.core.words import clip
from calthbot.present.trackers import Companion, Move
from calthbot.store import codec, servers, sittings
from calthbot.store.sittings import SEAT_KINDS, Kind, Sitting
from calthbot.store.transaction import Conflict
from calthbot.table.tray import Overtaken, Tray

log = logging.getLogger(__name__)

S = TypeVar("S")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Draft:
    sitting: Sitting | None
    """None for a roll that belongs to no game."""
    text: str
    whisper: str = ""
    before: str | None = None
    undoes: int | None = None
    kind: Kind = Kind.MOVE


@dataclass(frozen=True)
class Keeper(Generic[S]):
    """One person's dealings with one companion in one channel."""

    tray: Tray
    companion: Companion[S]
    guild: int
    channel: int
    user: int

    async def require_on(self) -> None:
        if self.companion.name in (await servers.find(self.tray.database, self.guild)).off:
            raise Refused(
                f"The {self.companion.title} companion is switched off on this server. Someone "
                "with Manage Server can switch it on in `/setup`."
            )

    async def latest(self) -> Sitting | None:
        return await sittings.latest(self.tray.database, self.channel, self.companion.name)

    async def find(self, live: bool = True) -> Sitting:
        sitting = await self.latest()
        if sitting is None or (live and not sitting.live):
            raise NoGame(
                f"No {self.companion.title} game is under way here. "
                f"`/{self.companion.name} new` starts one.",
                self.companion.name,
            )
        return sitting

    def state(self, sitting: Sitting) -> S:
        try:
            return codec.from_data(self.companion.state, json.loads(sitting.state)["state"])
        except (ValueError, LookupError, TypeError) as error:
            # The error's own text may quote a secret.
            log.error("Companion game %s cannot be loaded: %s", sitting.id, type(error).__name__)
            raise Refused(
                f"This game cannot be read. `/{self.companion.name} end` closes it."
            ) from None

    def seats(self, sitting: Sitting) -> tuple[int, ...]:
        if seats := sitting.seats_of(self.user):
            return seats
        way_in = (
            f"`/{self.companion.name} join` takes the free seat."
            if None in sitting.players
            else "Start your own in another channel or thread."
        )
        raise Refused(f"You are not playing in this game. {way_in}")

    async def begin(self, side: int, opponent: int | None, start: Callable[[Scribe], S]) -> Draft:
        if (old := await self.latest()) and old.live:
            raise Refused(
                f"A {self.companion.title} game is under way here. `/{self.companion.name} end` "
                "closes it, or start yours in another channel or thread."
            )
        players = (opponent, self.user) if side else (self.user, opponent)
        sitting = Sitting(self.guild, self.channel, self.companion.name, players, "")
        state, draft = self._run(sitting, start)
        return replace(draft, sitting=replace(sitting, state=_stored(state)))

    def move(self, sitting: Sitting, move: Move[S]) -> Draft:
        self.seats(sitting)
        state, draft = self._run(sitting, lambda scribe: move(self.state(sitting), scribe))
        text = draft.text or f"{mention(self.user)} has done something in secret."
        return Draft(replace(sitting, state=_stored(state)), text, draft.whisper, sitting.state)

    async def roll(self, roll: Callable[[Scribe], object]) -> Draft:
        """It needs no game, and changes none. A player's roll goes in their game's log."""
        sitting = await self.latest()
        playing = sitting if sitting and sitting.live and sitting.seats_of(self.user) else None
        draft = self._run(playing, roll)[1]
        return replace(draft, before=playing.state if playing else None, kind=Kind.ROLL)

    def join(self, sitting: Sitting) -> Draft:
        if None not in sitting.players:
            raise Refused("Both seats are taken.")
        side = sitting.players.index(None)
        text = f"{mention(self.user)} takes the {self.companion.sides[side]} seat"
        joined = _seated(sitting, side, self.user)
        if not sitting.seats_of(self.user):
            return Draft(joined, f"{text}.")
        text += " as well, and holds both.\n-# **Give up a seat** makes room for an opponent."
        return Draft(joined, text, before=sitting.state, kind=SEAT_KINDS[side])

    def require_both_seats(self, sitting: Sitting) -> None:
        if len(self.seats(sitting)) < len(sitting.players):
            raise Refused("Only someone who holds both seats can give one up.")

    def leave(self, sitting: Sitting, side: int) -> Draft:
        self.require_both_seats(sitting)
        name, secrets = self.companion.sides[side], self.companion.secrets
        text = f"{mention(self.user)} gives up the {name} seat, which is free to join."
        if secrets and secrets(self.state(sitting), side):
            text += "\n-# They were able to see that side's secrets."
        return Draft(_seated(sitting, side, None), text)

    async def undo(self, sitting: Sitting, seen: int | None = None) -> Draft:
        """Either player may, since both are at the table. It is always said.

        A button gives the revision that it has `seen`, and leaves the rolls made since then alone.
        """
        self.seats(sitting)
        until = sitting.revision if seen is None else seen
        last = await sittings.last_undoable(self.tray.database, sitting, until)
        if last is None or last.before is None:
            raise Refused("There is nothing to undo.")
        if last.kind in SEAT_KINDS:
            return replace(self.leave(sitting, SEAT_KINDS.index(last.kind)), undoes=last.revision)
        what = clip(last.text.splitlines()[0].lstrip("-# "), 300)
        text = f"↩️ {mention(self.user)} takes back: {what}"
        return Draft(replace(sitting, state=last.before), text, undoes=last.revision)

    def end(self, sitting: Sitting, moderator: bool) -> Draft:
        if not moderator:
            self.seats(sitting)
        return Draft(replace(sitting, live=False), f"{mention(self.user)} has closed the game.")

    async def commit(self, draft: Draft) -> Sitting | None:
        if draft.sitting is None:
            return None
        try:
            async with self.tray.database.transaction() as connection:
                if draft.undoes:
                    await sittings.strike_out(connection, draft.sitting.id, draft.undoes)
                return await sittings.save(
                    connection,
                    draft.sitting,
                    draft.text,
                    draft.before,
                    self.tray.clock(),
                    draft.kind,
                )
        except Conflict:
            raise Overtaken from None

    def _run(self, sitting: Sitting | None, rule: Callable[[Scribe], T]) -> tuple[T, Draft]:
        seats = sitting.seats_of(self.user) if sitting else ()
        free = sitting.seats_of(None) if sitting else ()
        scribe = Scribe(self.tray.luck, seats, self.companion.sides, free=free)
        try:
            result = rule(scribe)
        except Foul as foul:
            raise Refused(str(foul)) from None
        return result, Draft(sitting, "\n".join(scribe.lines), "\n".join(scribe.whispers))


def _seated(sitting: Sitting, side: int, user: int | None) -> Sitting:
    first, second = sitting.players
    return replace(sitting, players=(first, user) if side else (user, second))


def _stored(state: object) -> str:
    return codec.dumps({"format": codec.FORMAT, "state": codec.to_data(state)})
