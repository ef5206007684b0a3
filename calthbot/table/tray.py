"""The dice tray: rolls and referee's panels that belong to no game."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from calthbot._released import Released
from calthbot.core.refusals import Refused
from calthbot.dice import throwing
from calthbot.dice.expression import DiceError
from calthbot.dice.notation import read
from calthbot.dice.stream import Luck
from calthbot.dice.throwing import Spot
from calthbot.present import rolls
from calthbot.present.rolls import Roll
from calthbot.store import codec, slips
from calthbot.store.database import Database
from calthbot.store.slips import Slip
from calthbot.store.transaction import Conflict, Transaction
from calthbot.table.ruleset import Clock

Also = Callable[[Transaction], Awaitable[None]]
"""More to write in the same transaction."""


class Overtaken(Refused):
    def __init__(self) -> None:
        super().__init__("Another press came first, so this one did nothing.")


@dataclass(frozen=True, slots=True)
class Tray:
    database: Database
    clock: Clock
    luck: Luck
    find, keep, revise, notebook = Released(), Released(), Released(), Released()

    def roll(
        self, text: str, private: bool, again: Roll | None = None, chosen: tuple[Spot, ...] = ()
    ) -> Roll:
        """A new roll, or `again` with the chosen dice re-rolled."""
        try:
            expression = read(text)
            if again:
                thrown = throwing.reroll(expression, again.thrown, set(chosen), self.luck)
            else:
                thrown = throwing.throw(expression, self.luck)
            for handfuls in thrown:
                throwing.result(expression, handfuls)
        except DiceError as error:
            raise rolls.refusal(text, error) from None
        return Roll(text, thrown, private, rerolled=again is not None)

    async def slip(self, id: int, channel_id: int) -> Slip:
        slip = await slips.find(self.database, id)
        if slip is None or slip.channel_id != channel_id:
            raise Refused("These buttons have expired. `/roll` or `/attack` makes new ones.")
        return slip

    async def add(
        self, owner: int, channel_id: int, state: object, also: Also | None = None
    ) -> Slip:
        async with self.database.transaction() as connection:
            if also:
                await also(connection)
            return await slips.add(connection, owner, channel_id, as_text(state), self.clock())

    async def change(self, slip: Slip, state: object, also: Also | None = None) -> Slip:
        try:
            async with self.database.transaction() as connection:
                if also:
                    await also(connection)
                return await slips.revise(connection, slip, as_text(state), self.clock())
        except Conflict:
            raise Overtaken from None


def roll_on(slip: Slip) -> Roll | None:
    """None if it is a game's own slip."""
    data = json.loads(slip.state)
    return codec.from_data(Roll, data) if "thrown" in data else None


def as_text(state: object) -> str:
    return codec.to_text(state, format=codec.FORMAT)
