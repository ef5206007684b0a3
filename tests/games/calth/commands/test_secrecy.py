"""Two games that differ only in one player's secrets look the same to everyone else."""

import json
import re

import simcord

from calthbot.app import create_bot
from tests.battle import WB, position
from tests.chat.club import Club, text
from tests.limits import check_everything


def scrubbed(club, message):
    """Without what differs between any two runs: ids, links and times."""
    shown = json.dumps([text(message), message.components])
    urls = {*re.findall(r'"url": "(http[^"]+)"', shown), *(one.url for one in message.attachments)}
    files = [club.env.backend.cdn.get(url) for url in sorted(urls)]
    blur = re.compile(r'http[^")]+|\d{17,}|<t:\d+')
    return blur.sub("", shown), [f if f[:1] != b"{" else blur.sub("", f.decode()) for f in files]


async def watch(folder, monkeypatch, hand, prepare):
    """All that Bob and Carol can bring up, before Alice's secrets are played and after."""
    monkeypatch.setenv("CALTHBOT_DATABASE", str(folder / "games.db"))
    monkeypatch.setattr("calthbot.table.ledger.new_secret", lambda: bytes(32))
    async with simcord.run(create_bot()) as env:
        club, seen = Club(env), []
        forces = (
            {"G2": "terminator, boltgun", "A8": "boltgun"},
            {"G4": "3 boltgun", "A1": "boltgun"},
        )
        await club.stage(position(*forces, scenario=1, turn=WB, hand=hand))
        await prepare(club)

        async def look():
            for who in (club.bob, club.carol):
                for command in (
                    "board",
                    "hand",
                    "recap",
                    "log",
                    "plan",
                    "orders",
                    "games",
                    "sight",
                    "game export",
                ):
                    seen.append(scrubbed(club, await club.say(who, command)))
                seen.append(await club.suggest(who, "shoot", "target", unit="G4"))

        await look()
        seen.append(scrubbed(club, await club.walk(club.bob, "G4")))
        for action in ("Run…", "Advance…"):
            seen.append(scrubbed(club, await club.walk(club.bob, "G4", action)))
        seen.append(scrubbed(club, await club.say(club.carol, "sight", hex="G4")))
        hexes = {"attacker": "G4", "defender": "G2", "assault": True, "private": True}
        seen.append(scrubbed(club, await club.say(club.carol, "odds attack", **hexes)))
        seen.append(scrubbed(club, await club.say(club.bob, "advance", unit="G4", to="G3")))
        await look()
        seen.append(scrubbed(club, await club.say(club.bob, "undo")))
        seen += [scrubbed(club, post) for post in club.posts()]
        seen.append([len(body["allowed_mentions"].get("users", [])) for body in club.sends()])
        await club.say(club.alice, "game agree")
        await club.say(club.bob, "shoot", unit="G4", target="G2")
        afterwards = text(await club.say(club.carol, "log"))
        await env.bot.put_away()
        check_everything(env)
    return seen, afterwards


async def test_a_hand_a_plan_and_an_armed_card_cannot_be_told_until_played(tmp_path, monkeypatch):
    async def nothing(club):
        pass

    async def scheme(club):
        await club.say(club.alice, "arm", card="Hit the Deck")
        for habit in ("Who takes hits: the cheapest model", "Strike back: never"):
            await club.pick(club.alice, await club.say(club.alice, "orders"), habit)
        assert "2 steps" in text(await club.say(club.alice, "plan", steps="G2 shoot G4; A8 hold"))

    plain, plain_log = await watch(tmp_path / "a", monkeypatch, "melta-bomb double-time", nothing)
    sly, sly_log = await watch(tmp_path / "b", monkeypatch, "hit-the-deck overwatch", scheme)
    assert len(plain) > 40 and sum(bool(one and one[-1]) for one in plain) > 10
    for one, other in zip(plain, sly, strict=True):
        assert one == other
    assert "Hit the Deck" in sly_log and "Hit the Deck" not in plain_log
