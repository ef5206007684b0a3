"""The dice tray: rolls and referee's panels that belong to no game."""

import json
from dataclasses import dataclass, replace

from calthbot.core.refusals import Refused
from calthbot.dice import throwing
from calthbot.dice.expression import DiceError
from calthbot.dice.notation import read
from calthbot.dice.stream import Luck
from calthbot.dice.throwing import Spot
from calthbot.games.calth.present.screens.referee import Notebook
from calthbot.games.calth.store import damage
from calthbot.games.calth.table.refereeing import Match
from calthbot.present import rolls
from calthbot.present.rolls import Roll
from calthbot.store import codec, slips
from calthbot.store.database import Database
from calthbot.store.slips import Slip
from calthbot.store.transaction import Conflict, Transaction
from calthbot.table.ledger import Clock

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
                await self._write(connection, owner, channel_id, notebook)
            return await slips.add(connection, owner, channel_id, _text(state), self.clock())

    async def revise(self, slip: Slip, state: State, notebook: Notebook | None = None) -> Slip:
        try:
            async with self.database.transaction() as connection:
                if notebook:
                    await self._write(connection, slip.owner, slip.channel_id, notebook)
                return await slips.revise(connection, slip, _text(state), self.clock())
        except Conflict:
            raise Overtaken from None

    async def notebook(self, user: int, channel_id: int | None = None) -> Notebook:
        """The person's units, and the damage on the channel's table.

        Damage that is stored for a person goes to the first table without any where they use it.
        """
        own, table = await damage.find(self.database, user, channel_id)
        return replace(_notebook(own), damage=_notebook(table or own).damage)

    async def _write(
        self, connection: Transaction, user: int, channel_id: int, notebook: Notebook
    ) -> None:
        own, table = await damage.find_for_update(connection, user, channel_id)
        kept = _notebook(own).damage
        if notebook.is_for_the_table:
            # Another panel may have added damage since this one read it. None at all is a reset.
            there = _notebook(table).damage if table and notebook.damage else ()
            both = Notebook(damage=tuple(dict.fromkeys([*there, *notebook.damage])))
            await damage.put(connection, channel_id, _text(both), self.clock())
            kept = kept if table else ()
        await slips.set_notebook(connection, user, _text(Notebook(notebook.recent, kept)))


def _notebook(text: str) -> Notebook:
    return codec.from_data(Notebook, json.loads(text))


def _text(state: State | Notebook) -> str:
    return codec.to_text(state, format=codec.FORMAT)
