"""Methods that released classes had, for the `Released()` lines in today's."""

from dataclasses import replace
from typing import Any

from calthbot.chat import playing, remembering, replies
from calthbot.dice.stream import new_secret
from calthbot.games.calth.commands.reaching import WithPacks, shelf_of
from calthbot.games.calth.commands.starting import campaign_here
from calthbot.games.calth.players.computer import advise
from calthbot.games.calth.table import notebooks
from calthbot.games.calth.table.ruleset import RULES
from calthbot.games.calth.table.session import usual_habits
from calthbot.present.public_posts import Occasion
from calthbot.released.adapters import read_slip
from calthbot.store import people, slips
from calthbot.store.timings import Timing
from calthbot.table import archive, commit
from calthbot.table.tray import as_text


class Visit:
    async def shelf(self: Any) -> Any:
        return await shelf_of(self)


class Desk:
    @property
    def shelves(self: Any) -> Any:
        return self.game(WithPacks).shelves

    async def move(self: Any, seen: Any, user: int, answer: Any) -> Any:
        return await playing.move(_visit(self, seen, user), seen, answer)

    async def recap(self: Any, table: Any, user: int) -> Any:
        return await remembering.recap(_visit(self, table, user), table, again=True)


class Hall:
    async def challenge(self: Any, wish: Any) -> Any:
        return await self.invite(wish.invitation())

    async def look_at_campaign(self: Any, channel_id: int) -> Any:
        return await self.look(channel_id, await campaign_here(self.database, channel_id))

    async def recap(self: Any, table: Any, user: int) -> Any:
        entries, _ = await archive.recap_entries(self.database, table, user)
        return [event for event, undone in entries if not undone]


class Ledger:
    async def commit(
        self: Any, table: Any, change: Any, occasion: Any = Occasion.ACTION, abandon: bool = False
    ) -> Any:
        table.mark = change.mark
        return await commit.commit(self, table, change.cause, occasion, abandon)

    async def repair(self: Any, table: Any) -> None:
        await commit.repair(self, table)

    def new_table(
        self: Any, like: Any, bundle: Any, real_dice: bool, real_cards: bool, timing: Any
    ) -> Any:
        now = self.clock()
        saved = replace(like, bundle=bundle, secret=new_secret(), created_at=now, updated_at=now)
        saved = replace(
            saved, id=0, counter=0, revision=0, event_count=0, posted_count=0, result=None
        )
        fresh = Timing(
            timing.pace, timing.turn_seconds, since=now, paused_until=timing.paused_until
        )
        table = RULES.begin(saved, (real_dice, real_cards), fresh, self.clock)
        table.saved = replace(saved, snapshot=table.save())
        return table

    async def usual_habits(self: Any, user: int) -> Any:
        return usual_habits(await people.find(self.database, user))


class Opponent:
    async def hint(self: Any, table: Any, user: int) -> Any:
        return await self._workers.run(advise, table.problem(user, self.nodes))


class Tray:
    async def find(self: Any, id: int, channel_id: int) -> Any:
        slip = await self.slip(id, channel_id)
        return slip, read_slip(slip)

    async def keep(self: Any, owner: int, channel_id: int, state: Any, notebook: Any = None) -> Any:
        return await self.add(owner, channel_id, state, _noting(owner, notebook))

    async def revise(self: Any, slip: Any, state: Any, notebook: Any = None) -> Any:
        return await self.change(slip, state, _noting(slip.owner, notebook))

    async def notebook(self: Any, user: int) -> Any:
        return await notebooks.find(self.database, user)


def _noting(user: int, notebook: Any) -> Any:
    """Damage stays with the person, since `Tray.notebook` is told no channel."""
    text = notebook and as_text(replace(notebook, is_for_the_table=False))
    return text and (lambda connection: slips.set_notebook(connection, user, text))


def _visit(desk: Any, table: Any, user: int) -> replies.Visit:
    return replies.Visit(desk, table.saved.guild_id, table.saved.channel_id, user)
