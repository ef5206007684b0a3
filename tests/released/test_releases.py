"""What was written against a release, or stored by one, still works."""

import json
import lzma
import random
import time

import pytest

from benchmarks import crowd
from benchmarks.crowd import Place
from calthbot.app import rulesets
from calthbot.table import archive
from tests.release import ALICE, BOB, CHANNELS, FOLDER, PROPOSED, Patient, interface, views
from tests.released.public_names import broken, takes

releases = pytest.mark.parametrize("release", [path.stem for path in sorted(FOLDER.glob("*.json"))])


def promised(release):
    return json.loads((FOLDER / f"{release}.json").read_text("utf-8"))


@releases
def test_every_command_option_flag_and_setting_is_still_taken(release):
    now, then = interface(), promised(release)
    for key in ("buttons", "games", "at", "unsent"):
        then.pop(key, None)
    assert len(then) > 100
    for command, options in then.items():
        assert not [
            n
            for n, new in now[command].items()
            if new["required"] and not options.get(n, {}).get("required")
        ], command
        for name, old in options.items():
            new = now[command][name]
            assert new.get("type") == old.get("type"), (command, name)
            if new.get("choices"):
                assert old["choices"] and set(old["choices"]) <= set(new["choices"]), (
                    command,
                    name,
                )
            assert new.get("least") is None or new["least"] <= old["least"], (command, name)
            assert new.get("most") is None or new["most"] >= old["most"], (command, name)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.names")), ids=lambda path: path.stem)
def test_every_public_name_is_still_there_and_takes_the_same_arguments(path):
    names = json.loads(path.read_text("utf-8"))
    assert len(names) > 2000
    assert not {name: how for name, then in names.items() if (how := broken(name, then))}


def test_what_counts_as_the_same_arguments():
    then = ["a", "b=", ":c"]
    assert takes(then, ["a=", "b=", "d=", "c"]) and takes(then, [*then, "**more"])
    for now in (
        ["a", "b", ":c"],
        ["b=", "a", ":c"],
        ["a", "b="],
        [*then, ":d"],
        ["a", ":b=", ":c"],
    ):
        assert not takes(then, now), now
    assert broken("calthbot.chat:create_robot", None) == "is gone"
    assert broken("calthbot.chat:CalthBot.nothing", None) == "is gone"


def opened(release, tmp_path, monkeypatch):
    (tmp_path / "games.db").write_bytes(lzma.decompress((FOLDER / f"{release}.db.xz").read_bytes()))
    discord, then = Patient(tmp_path / "games.db"), promised(release)
    # A day later, whenever this runs, since rolls and holidays expire.
    since = time.time() - then["at"] - 86400
    monkeypatch.setattr("calthbot.chat.client.now", lambda: time.time() - since)
    return discord, then


@pytest.mark.parametrize("release", [path.stem for path in sorted(FOLDER.glob("*.names"))])
async def test_its_pending_posts_are_sent_and_its_proposal_can_be_agreed(
    release, tmp_path, monkeypatch, caplog
):
    discord, then = opened(release, tmp_path, monkeypatch)
    pending, sent = then["unsent"]["posts"], []
    assert len({occasion for _, occasion in pending}) == 12
    discord.on_post = lambda channel, body: sent.append((channel, str(body)))
    await discord.start()
    try:
        for channel in {channel for channel, _ in pending}:
            await discord.bot.desk.postman.deliver(channel)
            assert [at for at, _ in sent].count(channel) >= [c for c, _ in pending].count(channel)
        assert not [body for _, body in sent if "could not be shown" in body]
        assert "Agreed" in (await discord.press(BOB, PROPOSED, then["unsent"]["agree"])).text
        assert (await discord.bot.desk.hall.look(PROPOSED)).view().position.round == 3
    finally:
        await discord.stop()
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@releases
async def test_its_database_opens_whole_and_its_buttons_still_play(release, tmp_path, monkeypatch):
    discord, then = opened(release, tmp_path, monkeypatch)
    await discord.start()
    hall = discord.bot.desk.hall
    try:
        assert await views(discord) == then["games"]
        assert (await hall.look(CHANNELS["attack"])).question == "target-model"
        assert "1. B6: Run to D6" in (await discord.say(ALICE, CHANNELS["plan"], "plan")).text
        assert "armed for +1 Armour" in str(
            (await discord.say(BOB, CHANNELS["pack"], "hand")).buttons
        )
        assert "The Apothecary" in (await discord.say(BOB, CHANNELS["pack"], "pack list")).text
        assert "not in use" not in (await discord.say(BOB, CHANNELS["pack"], "pack list")).text
        assert (
            "Scenario 1: 🔵"
            in (await discord.say(BOB, CHANNELS["campaign"], "campaign record")).text
        )
        assert "Europe/London" in (await discord.say(ALICE, 1, "reminders")).text
        assert "B" in (await discord.say(ALICE, CHANNELS["table"], "wh40k secrets")).text
        over = await hall.look(CHANNELS["over"])
        assert archive.check(await archive.export(hall.database, over), rulesets()).rolls
        assert len(await archive.frames(hall.database, over)) > 5
        assert "Turning points" in (await discord.say(BOB, CHANNELS["over"], "game review")).text
        for name, (user, custom_id) in then["buttons"].items():
            reply = await discord.press(user, CHANNELS.get(name, CHANNELS["table"]), custom_id)
            assert not reply.text.startswith(("🚫", "⚠️")), (name, reply.text)
        for name in ("attack", "campaign", "plan", "pack"):
            table = await hall.look(CHANNELS[name])
            user = table.saved.players[table.waiting]

            async def press(custom_id, under, user=user, channel=CHANNELS[name]):
                return await discord.press(user, channel, custom_id, under)

            await crowd.act(Place(table.saved.id, 0, {}, user), press, random.Random(1))
            assert (await hall.find(CHANNELS[name])).revision > table.saved.revision
    finally:
        await discord.stop()
