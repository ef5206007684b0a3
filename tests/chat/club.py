"""A server on SimCord with two players and a stranger, and the real bot."""

import random
import re
from dataclasses import replace
from types import SimpleNamespace

import discord
from simcord.results import ResponseMessage

from calthbot.app import create_bot
from calthbot.games.calth.rules.terms import Side
from calthbot.games.calth.store.snapshots import save
from calthbot.store import games
from tests.limits import walk


def text(message):
    below = [embed.description for embed in message.embeds]
    parts = [part["content"] for part in walk(message.components) if "content" in part]
    return "\n".join(filter(None, [message.content, *below, *parts]))


def buttons(message):
    return [part for part in walk(message.components) if part["type"] == 2]


def menus(message):
    return [part for part in walk(message.components) if part["type"] == 3]


def labels(message):
    return [button["label"] for button in buttons(message)]


def fields(opened):
    """What an open form holds, by each field's key."""
    assert opened.modal, text(opened.response)
    inputs = [label["component"] for label in opened.modal["components"]]
    return {
        one["custom_id"]: [option["value"] for option in one["options"] if option.get("default")]
        if "options" in one
        else one.get("value", "")
        for one in inputs
    }


class Club:
    """Alice plays the Ultramarines and Bob the Word Bearers. Carol watches."""

    def __init__(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("calth")
        names = ("alice", "bob", "carol")
        self.alice, self.bob, self.carol = (
            self.guild.add_member(env.create_user(n)) for n in names
        )
        self.players = {Side.ULTRAMARINES: self.alice, Side.WORD_BEARERS: self.bob}
        self.errors_expected = 0

    @property
    def hall(self):
        return self.env.bot.desk.hall

    async def table(self):
        return await self.hall.look(self.channel.id)

    def posts(self, channel=None):
        messages = self.env.backend.messages[(channel or self.channel).id].values()
        everything = (ResponseMessage(self.env, message) for message in messages)
        return [message for message in everything if not message.ephemeral]

    @property
    def post(self):
        return self.posts()[-1]

    def image(self, message):
        if message.content:
            (picture,) = message.attachments
            return self.env.backend.cdn.get(picture.url)
        (gallery,) = [part for part in walk(message.components) if part["type"] == 12]
        return self.env.backend.cdn.get(gallery["items"][0]["media"]["url"])

    def download(self, message):
        (file,) = [part for part in walk(message.components) if part["type"] == 13]
        return self.env.backend.cdn.get(file["file"]["url"])

    def moderator(self):
        rights = discord.Permissions(manage_guild=True, manage_messages=True)
        role = self.guild.create_role("moderator", permissions=rights)
        return self.guild.add_member(self.env.create_user("dave"), roles=[role])

    def sends(self):
        """The body of each public post that was attempted."""
        requests = self.env.http_requests
        return [r.json for r in requests if r.method == "POST" and r.path.endswith("/messages")]

    def pinged(self):
        return [int(user) for user in self.sends()[-1]["allowed_mentions"].get("users", [])]

    def to_act(self):
        """Whoever the latest post names, or None if it has no Take turn button."""
        if "Take turn" not in labels(self.post):
            return None
        user = int(re.findall(r"\*\* · <@(\d+)>", text(self.post))[-1])
        return next(player for player in self.players.values() if player.id == user)

    async def say(self, who, command, /, **options):
        return self._private(await who.slash(self.channel, command, **options))

    async def suggest(self, who, command, option, typed="", /, **filled):
        choices = await who.autocomplete(self.channel, command, option, typed, **filled)
        return [choice["value"] for choice in choices]

    async def press(self, who, message, label):
        matching = [button for button in buttons(message) if button["label"].startswith(label)]
        assert matching, f"no {label!r} among {labels(message)} under {text(message)!r}"
        return await self.press_id(who, message, matching[0]["custom_id"])

    async def press_id(self, who, message, custom_id):
        return self._private(await who.click(message, custom_id=custom_id), message)

    async def pick(self, who, message, label):
        for menu in menus(message):
            for option in menu["options"]:
                if option["label"].startswith(label):
                    result = await who.select(
                        message, [option["value"]], custom_id=menu["custom_id"]
                    )
                    return self._private(result, message)
        raise AssertionError(f"no menu has {label!r}")

    async def open_form(self, who, message, label):
        matching = [button for button in buttons(message) if button["label"].startswith(label)]
        assert matching, f"no {label!r} among {labels(message)} under {text(message)!r}"
        return await who.click(message, custom_id=matching[0]["custom_id"])

    async def submit(self, who, opened, /, **changes):
        return self._private(await who.submit_modal(opened, fields(opened) | changes))

    async def fill(self, who, message, label, /, **changes):
        """Open a form by its button, change some fields, and send it."""
        return await self.submit(who, await self.open_form(who, message, label), **changes)

    async def walk(self, who, *presses):
        """Press Take turn, and then each of these."""
        message = await self.press(who, self.post, "Take turn")
        for label in presses:
            message = await self.press(who, message, label)
        return message

    async def start(self, scenario="1", deploy=True, **options):
        await self.say(self.alice, "game new", scenario=scenario, opponent=self.bob, **options)
        await self.say(self.bob, "game join")
        while deploy and "to set up" in text(self.post):
            await self.env.advance_time(5)
            await self.say(self.to_act(), "deploy")

    async def stage(self, battle, scenario="1", **options):
        """Start a game, and swap in a position from `tests.battle`."""
        await self.start(scenario, deploy=False, **options)
        saved = (await self.table()).saved
        staged = replace(saved, snapshot=save(battle.play), revision=saved.revision + 1)
        async with self.hall.database.transaction() as connection:
            await games.update(connection, staged)

    def load_dice(self, *values):
        """The next results of the dice tray, counted from 0. After them it is seeded."""
        queue, rng = list(values), random.Random(1)
        luck = SimpleNamespace(
            randrange=lambda sides: queue.pop(0) if queue else rng.randrange(sides)
        )
        self.env.bot.desk.tray = replace(self.env.bot.desk.tray, luck=luck)

    async def restart(self):
        with self.env.time_context():
            await self.env.bot.put_away()
        await self.env.restart_bot(create_bot())

    def _private(self, result, pressed=None):
        assert result.acknowledged
        message = next(iter(result.followups), None) or result.response or pressed
        assert message.ephemeral and not result.followups[1:]
        assert not (result.followups and result.response), (
            "a panel that came back left its old self"
        )
        assert "went wrong" not in text(message) or self.errors_expected
        return message


class Phone:
    """One person's commands and presses, whose replies may be public."""

    def __init__(self, club, member, dm=False):
        self.club, self.dm = club, dm
        self.actor = member.user if dm else member

    async def say(self, command, /, **options):
        where = () if self.dm else (self.club.channel,)
        return self.reply(await self.actor.slash(*where, command, **options))

    async def press(self, message, label):
        id = next(b["custom_id"] for b in buttons(message) if b["label"].startswith(label))
        return self.reply(await self.actor.click(message, custom_id=id), message)

    async def pick(self, message, *wanted):
        for menu in menus(message):
            values = [o["value"] for o in menu["options"] if o["label"] in wanted]
            if values:
                return self.reply(
                    await self.actor.select(message, values, custom_id=menu["custom_id"]), message
                )
        raise AssertionError(f"no {wanted} in {menus(message)}")

    def reply(self, result, pressed=None):
        assert result.acknowledged
        message = next(iter(result.followups), None) or result.response or pressed
        assert "went wrong" not in text(message)
        assert message.ephemeral or "🚫" not in text(message)
        return message
