"""The bot as `calthbot run` starts it, on the stand-in transport, with people playing on it.

It says on standard output what it is about to press, what was acknowledged, and what was posted.
"""

import asyncio
import json
import random
import sys
from pathlib import Path

from benchmarks import crowd
from benchmarks.crowd import Place
from calthbot.chat.connect import serve


def tell(*words):
    sys.stdout.write(json.dumps(words) + "\n")
    sys.stdout.flush()


async def play(discord, channel, rng):
    while (table := await discord.bot.desk.hall.look(channel)).waiting:
        saved = table.saved
        user = saved.players[table.waiting]

        async def press(custom_id, under, user=user):
            if ":do " in custom_id:
                tell("pressing", channel, user, custom_id)
            return await discord.press(user, channel, custom_id, under)

        def moved(button):
            tell("acknowledged", channel, crowd.revision_of(button))

        last = await crowd.act(Place(saved.id, channel, saved.players, user), press, rng, moved)
        if last.text.startswith(("⚠️", "⏳", "🚫")):
            tell("answered", channel, last.text)
            return


async def main(database, orders):
    discord = crowd.stand_in(Path(database), delay=orders["delay"], presses_a_minute=10**6)
    discord.on_post = lambda channel, body: tell(
        "posted", channel, body["nonce"], bool(body.get("attachments"))
    )

    async def connect():
        # Someone who got no answer presses the same button again.
        for channel, user, custom_id in orders["again"]:
            tell("pressing", channel, user, custom_id)
            reply = await discord.press(user, channel, custom_id)
            if not reply.text.startswith("🚫"):
                tell("acknowledged", channel, int(custom_id.split(":")[3]))
        tell("ready")
        rng = random.Random(orders["seed"])
        playing = [asyncio.create_task(play(discord, c, rng)) for c in orders["channels"]]
        await asyncio.Event().wait()
        return playing

    discord.bot.connect = connect
    await serve(discord.bot, lambda line: tell("said", line))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], json.loads(sys.argv[2])))
