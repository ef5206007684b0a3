"""What a release has promised: its commands, flags and public names, and a database that it wrote.

`python -m tests.release NAME` records them under `tests/releases/`. A record is never rewritten.
"""

import argparse
import asyncio
import json
import lzma
import random
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from unittest.mock import AsyncMock, patch

from benchmarks import crowd
from benchmarks.standin import StandIn
from benchmarks.users import GUILD, parts
from calthbot.app import create_bot
from calthbot.chat.settings import Settings
from calthbot.cli.options import parser
from calthbot.games.calth.commands.game import CalthGame
from calthbot.games.calth.content.shelf import Pack
from calthbot.table import commit
from tests.packs import SEVENTH
from tests.released.public_names import public_names

FOLDER = Path(__file__).parent / "releases"
ALICE, BOB = 300_000_000_000_000_001, 300_000_000_000_000_002
CHANNELS = {
    name: 10**17 + n
    for n, name in enumerate(("attack", "campaign", "plan", "pack", "over", "table"))
}
UNSENT, LEFT_BEHIND, PROPOSED = range(10**17 + 100, 10**17 + 103)
"""Channels whose posts are still in the outbox. The last has a proposal waiting for Bob."""


class Patient(StandIn):
    """Presses again only once the last press has been answered and posted."""

    def __init__(self, database):
        settings = Settings(
            _env_file=None, database=database, backup_hours=0, painters=0, presses_a_minute=10**6
        )
        super().__init__(create_bot(settings))

    async def _interact(self, *arguments):
        exchange = await super()._interact(*arguments)
        while self.bot.desk.gate._inside:  # noqa: ASYNC110
            await asyncio.sleep(0.002)
        return exchange


def interface():
    """Each command and option, with what callers rely on."""
    found, bot = {}, create_bot(Settings(_env_file=None))
    for command in bot.tree.walk_commands():
        options = command.to_dict(bot.tree)["options"] if not hasattr(command, "commands") else []
        found[f"/{command.qualified_name}"] = {
            option["name"]: {
                "type": option["type"],
                "required": option["required"],
                "choices": [c["value"] for c in option.get("choices", ())],
                "least": option.get("min_value"),
                "most": option.get("max_value", option.get("max_length")),
            }
            for option in options
        }
    (commands,) = [a for a in parser()._actions if isinstance(a, argparse._SubParsersAction)]
    for name, command in commands.choices.items():
        found[f"calthbot {name}"] = {
            flag: {
                "type": action.nargs,
                "required": action.required,
                "choices": list(action.choices or ()),
            }
            for action in command._actions
            for flag in action.option_strings or [action.dest]
        }
    return found | {"settings": {name: {"required": False} for name in Settings.model_fields}}


async def views(discord):
    """What each player is shown of each game."""
    shown = {}
    for name, channel in CHANNELS.items():
        if name != "table":
            game = (await discord.bot.desk.hall.look(channel)).play.game
            units = {
                unit.hex: [unit.points, *(model.id for model in unit.models)]
                for unit in game.units()
            }
            hands = {side: list(cards.hand) for side, cards in game.position.cards.items()}
            shown[name] = {
                "scenario": game.scenario.name,
                "round": game.position.round,
                "units": units,
                "hands": hands,
            }
    return shown


async def play(discord):
    hall, rng, buttons = discord.bot.desk.hall, random.Random(1), {}

    async def to_act(channel):
        table = await hall.look(channel)
        return table, table.saved.players[table.waiting]

    async def begin(name, command="game new", **options):
        channel = CHANNELS[name]
        await discord.say(ALICE, channel, command, **options)
        await discord.say(BOB, channel, "game join")
        while (await to_act(channel))[0].question == "set-up":
            await discord.say((await to_act(channel))[1], channel, "deploy")
        return channel

    async def act(channel):
        table, user = await to_act(channel)
        panel = await discord.press(user, channel, f"calth:b:{table.saved.id}:0:turn")
        while not crowd.is_move(button := crowd.next_button(panel, rng)):
            panel = await discord.press(user, channel, button["custom_id"], panel.components)
            assert panel.buttons, (button, panel.text)
        return user, button["custom_id"]

    async def step(channel):
        user, custom_id = await act(channel)
        await discord.press(user, channel, custom_id)

    channel = await begin("attack", pace="live", clock=86400)
    while (await to_act(channel))[0].question != "target-model":
        await step(channel)
    await begin("campaign", "campaign new")
    await discord.say(BOB, CHANNELS["campaign"], "game resign", confirm=True)
    channel = await begin("plan")
    await discord.say(ALICE, channel, "plan", steps="B6 run D6; all hold and fire")
    await discord.say(
        ALICE, channel, "reminders", zone="London", quiet="22:00-7:00", holiday="3", digest="8:00"
    )
    await discord.bot.desk.game(CalthGame).shelves.add(
        GUILD, True, Pack.read(SEVENTH.encode(), "pack.toml"), True
    )
    await begin("pack", scenario="7")
    await discord.say(BOB, CHANNELS["pack"], "arm", card="Dark Bargain: +1 armour")
    channel = await begin("over", packs=False)
    for _ in range(14):
        await step(channel)
    await discord.say(BOB, channel, "game resign", confirm=True)
    for name in ("attack", "campaign", "plan", "pack"):
        buttons[name] = await act(CHANNELS[name])
    for command, options in (
        ("hulk new", {}),
        ("heresy new", {}),
        ("wh40k new", {"mission": "Extraction"}),
        ("roll", {"dice": "3d6"}),
        ("attack", {"attacker": "boltgun", "defender": "terminator"}),
    ):
        reply = await discord.say(ALICE, CHANNELS["table"], command, **options)
        if command.endswith("new"):
            reply = await discord.say(ALICE, CHANNELS["table"], command.replace("new", "join"))
        if command == "wh40k new":
            await discord.say(ALICE, CHANNELS["table"], "wh40k hide", zone="B")
        if command.endswith("new"):
            reply = await discord.say(ALICE, CHANNELS["table"], command.replace("new", "status"))
        buttons[f"/{command}"] = (
            ALICE,
            next(p["custom_id"] for p in parts(reply.components) if "custom_id" in p),
        )
    return buttons


async def leave_unsent(discord, ahead):
    """A post of every kind, as if the bot had died before sending any. `ahead` moves the clock."""
    desk = discord.bot.desk

    async def say(user, command, channel=UNSENT, **options):
        reply = await discord.say(user, channel, command, **options)
        assert reply.text.startswith("✅"), (command, reply.text)
        ahead(5)

    async def begin(channel, **options):
        await say(ALICE, "game new", channel, packs=False, **options)
        await say(BOB, "game join", channel)
        await say(BOB, "deploy", channel)
        await say(ALICE, "deploy", channel)
        return (await desk.hall.find(channel)).id

    with patch.object(desk.postman, "deliver", AsyncMock(return_value=None)):
        await say(ALICE, "game new")
        await say(ALICE, "game resign")
        game = await begin(LEFT_BEHIND, clock=120)
        await say(ALICE, "game move", game=str(game))
        await say(ALICE, "game adjust", changes="round 2")
        await say(BOB, "game agree", answer=False)
        await say(BOB, "game draw")
        await say(ALICE, "game pace", pace="live")
        for _ in range(2):
            ahead(100)
            await desk.timekeeper.call(game, UNSENT)
        async with desk.hall.at(UNSENT, game) as table:
            await commit.repair(desk.hall.ledger, table)
        await say(BOB, "game resign", confirm=True)
        game = await begin(PROPOSED)
        await say(ALICE, "game pause", PROPOSED)
        await say(BOB, "game agree", PROPOSED)
        await say(ALICE, "game adjust", PROPOSED, changes="round 3")
    read = desk.hall.database.read
    ((proposal,),) = await read("SELECT id FROM proposals WHERE game_id = ?", game)
    posts = await read("SELECT channel_id, json_extract(post, '$.occasion') FROM outbox")
    return {"posts": list(map(list, posts)), "agree": f"calth:b:{game}:0:agree {proposal}"}


def write(path, entries):
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items()]
    with path.open("x", encoding="utf-8") as file:
        file.write("{\n" + ",\n".join(lines) + "\n}\n")


async def record(name):
    skipped = []
    with tempfile.TemporaryDirectory() as folder:
        discord = Patient(Path(folder) / "games.db")
        with patch("calthbot.chat.client.now", lambda: time.time() + sum(skipped)):
            await discord.start()
        try:
            promised = {"buttons": await play(discord), "games": await views(discord)}
            promised["unsent"] = await leave_unsent(discord, skipped.append)
            promised["at"] = int(time.time())
        finally:
            await discord.stop()
        with closing(sqlite3.connect(Path(folder) / "games.db")) as connection:
            connection.executescript("PRAGMA journal_mode = DELETE; VACUUM")
        FOLDER.mkdir(exist_ok=True)
        with (FOLDER / f"{name}.db.xz").open("xb") as file:
            file.write(lzma.compress((Path(folder) / "games.db").read_bytes()))
    write(FOLDER / f"{name}.json", promised | interface())
    write(FOLDER / f"{name}.names", public_names())


if __name__ == "__main__":
    asyncio.run(record(sys.argv[1]))
