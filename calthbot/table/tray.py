"""The dice tray: rolls and referee's panels that belong to no game."""

import json
from dataclasses import dataclass

from calthbot.dice import throwing
from calthbot.dice.expression import DiceError
from calthbot.dice.notation import read
from calthbot.dice.stream import Luck
from calthbot.dice.throwing import Spot
from calthbot.present import rolls
from calthbot.present.referee import Notebook
from calthbot.present.refusals import Refused
from calthbot.present.rolls import Roll
from calthbot.store import codec, slips
from calthbot.store.database import Database
from calthbot.store.slips import Slip
from calthbot.store.transaction import Conflict
from calthbot.table.ledger import Clock
from calthbot.table.refereeing import Match

State = Roll | Match


class Overtaken(Refused):
    def __init__(self) -> None:
        super().__init__("Another press came first, so this one did nothing.")


@dataclass(frozen=True, slots=True)
class Tray:
    database: Database
    clock: Clock
    luck: Luck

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

    async def find(self, id: int, channel_id: int) -> tuple[Slip, State]:
        slip = await slips.find(self.database, id)
        if slip is None or slip.channel_id != channel_id:
            raise Refused("These buttons have expired. `/roll` or `/attack` makes new ones.")
        data = json.loads(slip.state)
        return slip, codec.from_data(Roll, data) if "thrown" in data else codec.from_data(
            Match, data
        )

    async def keep(
        self, owner: int, channel_id: int, state: State, notebook: Notebook | None = None
    ) -> Slip:
        async with self.database.transaction() as connection:
            if notebook:
                await slips.set_notebook(connection, owner, _text(notebook))
            return await slips.add(connection, owner, channel_id, _text(state), self.clock())

    async def revise(self, slip: Slip, state: State, notebook: Notebook | None = None) -> Slip:
        try:
            async with self.database.transaction() as connection:
                if notebook:
                    await slips.set_notebook(connection, slip.owner, _text(notebook))
                return await slips.revise(connection, slip, _text(state), self.clock())
        except Conflict:
            raise Overtaken from None

    async def notebook(self, user: int) -> Notebook:
        return codec.from_data(Notebook, json.loads(await slips.notebook(self.database, user)))


def _text(state: State | Notebook) -> str:
    return codec.to_text(state, format=codec.FORMAT)
