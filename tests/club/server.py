"""A server on SimCord that has Calth, Space Hulk, the example game, a manager and a club."""

import discord
from simcord.builders import ChannelHandle

from calthbot.app import create_bot
from calthbot.club import ratings
from calthbot.games.calth.commands.game import CalthGame
from calthbot.games.calth.players.autopilot import default_answer
from calthbot.games.hulk.commands.game import HulkGame
from calthbot.games.hulk.table.session import Hulk
from calthbot.store import results, tournaments
from tests.chat.club import buttons, text, walk
from tests.example import race

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
HIDDEN = discord.PermissionOverwrite(view_channel=False)
SHOWN = discord.PermissionOverwrite(view_channel=True)


def board_games():
    return create_bot(games=[CalthGame, HulkGame, race.RaceGame])


class Server:
    def __init__(self, club):
        self.club, self.env, self.guild, self.channel = club, club.env, club.guild, club.channel
        self.alice, self.bob, self.carol = club.alice, club.bob, club.carol
        self.members = {who.id: who for who in (self.alice, self.bob, self.carol)}
        self.dave = club.moderator()
        self.press, self.pick, self.fill = club.press, club.pick, club.fill

    hall = property(lambda self: self.club.hall)
    database = property(lambda self: self.hall.database)

    def below_discord(self):
        """For calling the bot directly. SimCord only keeps time for timers that the bot has set."""
        return self.env._bot_scope()

    def member(self, name, **options):
        who = self.guild.add_member(self.env.create_user(name), **options)
        return self.members.setdefault(who.id, who)

    async def say(self, who, command, /, where=None, **options):
        result = await who.slash(where or self.channel, command, **options)
        return self.club._private(result)

    async def choose_person(self, who, message, placeholder, person):
        (menu,) = [p for p in walk(message.components) if placeholder in p.get("placeholder", "")]
        result = await who.select(message, [person], custom_id=menu["custom_id"])
        return self.club._private(result, message)

    async def open(self):
        return await self.say(self.dave, "club setup", channel=self.channel)

    async def wait(self, seconds=5):
        await self.env.advance_time(seconds)

    async def restart(self):
        with self.env.time_context():
            await self.env.bot.put_away()
        await self.env.restart_bot(board_games())

    def place(self, id):
        return ChannelHandle(self.env, self.guild, self.env.backend.channels[id])

    def posts(self, channel=None):
        return self.club.posts(channel)

    def boards(self, channel=None):
        return [post for post in self.posts(channel) if "The club · season" in text(post)]

    async def board(self):
        """Once it has had time to catch up."""
        await self.wait(MINUTE + 5)
        (board,) = self.boards()
        return board

    def board_edits(self):
        requests = (r for r in self.env.http_requests if r.method == "PATCH")
        return [r for r in requests if "/channels/" in r.path and "The club" in str(r.json)]

    def pings(self, who):
        """The text of each post that has pinged them."""
        sends = self.club.sends()
        return [
            s["content"]
            for s in sends
            if str(who.id) in map(str, s["allowed_mentions"].get("users", ()))
        ]

    def with_button(self, label, channel=None):
        """The latest post that has it."""
        return [p for p in self.posts(channel) if label in [b["label"] for b in buttons(p)]][-1]

    async def delete(self, channel):
        """As a moderator would."""
        with self.env.time_context():
            self.env.backend.delete_channel(channel.id)
        await self.env.settle()

    async def race(self, hounds, fox, where=None):
        """Begins one in which `hounds` are one person or two, and returns its channel's id."""
        scout, tracker = hounds if isinstance(hounds, tuple) else (hounds, hounds)
        where = where or self.guild.create_text_channel("track")
        players = {"scout": scout.id, "tracker": tracker.id}
        with self.below_discord():
            wish = race.Invitation(
                race.RULES, race.CONTENT, self.guild.id, where.id, scout.id, {"scout": scout.id}
            )
            await self.hall.invite(wish)
            await self.hall.join(where.id, None, players["tracker"])
            await self.hall.join(where.id, None, fox.id)
        return where.id

    async def move(self, channel, moves=1):
        """The plainest moves, made below Discord. Their posts are dropped, as costly to draw."""
        with self.below_discord():
            for _ in range(moves):
                table = await self.hall.look(channel)
                seat = table.waiting
                if isinstance(table, race.Race):
                    answer = table.answers(seat)[0]
                elif isinstance(table, Hulk):
                    answer = table.thinker(table.saved.players[seat], 0)("recruit")
                else:
                    answer = default_answer(
                        table.view(seat), table.play.decision, table.orders[seat]
                    )
                await self.hall.move(table.saved, table.saved.players[seat], answer)
            await self.drop_posts(channel)

    async def drop_posts(self, channel):
        async with self.database.transaction(synced=False) as connection:
            await connection.execute("DELETE FROM outbox WHERE channel_id = ?", (channel,))

    async def resign(self, channel, who):
        with self.below_discord():
            await self.hall.resign(channel, (await self.hall.find(channel)).id, who.id)
            await self.drop_posts(channel)

    async def beat(self, winner, loser, where=None):
        """A rated race."""
        channel = await self.race(winner, loser, where)
        await self.move(channel, 6)
        await self.resign(channel, loser)
        return (await self.hall.find(channel)).id

    async def ratings(self, kind="race", season=1):
        rated = await results.ratings(self.database, self.guild.id, kind, season)
        return {one.user: ratings.points(one.mu) for one in rated}

    async def tournament(self, id=1):
        return await tournaments.find(self.database, id)

    async def hold(self, players, **options):
        """A tournament of the example game, begun."""
        options = {"name": "Cup", "scenario": "The Race"} | options
        front = await self.say(self.dave, "tournament new", **options)
        await self.wait()
        poster = self.with_button("Sign up")
        for who in players:
            assert "You are in" in text(await self.press(who, poster, "Sign up"))
        assert "It has begun" in text(await self.press(self.dave, front, "Start now"))
        await self.wait()

    async def open_fixtures(self, id=1):
        """Each with its two players."""
        found = await self.tournament(id)
        waiting = [one for one in found.fixtures if one.outcome is None and one.channel]
        return [(one, *(self.members[user] for user in found.users(one))) for one in waiting]
