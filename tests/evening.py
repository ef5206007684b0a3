"""Two people's game on a real database, below Discord, with a clock that the test moves."""

from dataclasses import replace
from functools import partial

from calthbot.app import rulesets
from calthbot.games.calth.present.screens.plans import edits
from calthbot.games.calth.store.snapshots import save
from calthbot.games.calth.table import secrets
from calthbot.games.calth.table.challenge import Challenge
from calthbot.present.public_posts import composed
from calthbot.store import games, outbox
from calthbot.store.database import Database
from calthbot.table import consent, mail
from calthbot.table.consent import Motion
from calthbot.table.hall import Hall
from calthbot.table.timekeeper import Timekeeper
from tests.battle import UM, WB, position

ALICE, BOB, CAROL = 7001, 7002, 7003
GUILD, CHANNEL = 1, 2
MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
MIDNIGHT = 20_000 * DAY


def apart(**options):
    forces = {"A8": "boltgun", "B7": "boltgun"}, {"A1": "boltgun", "B2": "boltgun"}
    return position(*forces, scenario=1, turn=WB, **options)


class Evening:
    """Alice has the Ultramarines and Bob the Word Bearers. It begins at 23:00 UTC."""

    def __init__(self, path):
        self.path, self.now, self.hall = path, MIDNIGHT - HOUR, None

    async def restart(self):
        if self.hall:
            await self.hall.database.close()
        self.hall = Hall(await Database.open(self.path, kinds=rulesets()), lambda: self.now)
        self.keeper = Timekeeper(self.hall)

    async def table(self):
        return await self.hall.look(CHANNEL)

    async def challenge(self, **options):
        await self.hall.invite(Challenge(GUILD, CHANNEL, ALICE, BOB, UM, 1, **options).invitation())

    async def stage(self, battle, **options):
        """Start a game from a position of `tests.battle`, which has the Word Bearers to act."""
        await self.challenge(**options)
        saved = (await self.hall.join(CHANNEL, None, BOB)).saved
        staged = replace(saved, snapshot=save(battle.play), revision=saved.revision + 1)
        async with self.hall.database.transaction() as connection:
            await games.update(connection, staged)
        await self.posts()

    async def move(self, user, answer):
        await self.hall.move(await self.hall.find(CHANNEL), user, answer)

    async def plan(self, user, steps):
        saved = await self.hall.find(CHANNEL)
        await secrets.set_plan(self.hall, saved, user, partial(edits.typed, steps))

    async def run_plan(self, user):
        saved = await self.hall.find(CHANNEL)
        await secrets.run_plan(self.hall, saved, user, saved.revision)

    async def propose(self, user, kind, **terms):
        saved = await self.hall.find(CHANNEL)
        return await consent.propose(self.hall, saved, user, Motion(kind, **terms))

    async def answer(self, user, agreed=True):
        await consent.answer(self.hall, CHANNEL, None, user, None, agreed)

    async def wait(self, seconds):
        """The timekeeper is woken only when it has asked to be."""
        end = self.now + seconds
        while True:
            for game, channel in await self.keeper.due():
                await self.keeper.call(game, channel)
            if self.now == end:
                return
            self.now = min(end, max(self.now + 1, await self.keeper.next_look() or end))

    async def posts(self, channel=CHANNEL):
        """Who is pinged by each post since this was last asked, and how it reads."""
        found = []
        while row := await outbox.first(self.hall.database, channel):
            ruleset, bundle, post = await mail.read(self.hall.database, row)
            found.append((post.ping, composed(post, ruleset.telling(bundle, post, False))))
            await outbox.sent(self.hall.database, row, None)
        return found
