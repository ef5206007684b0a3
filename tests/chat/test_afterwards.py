"""The summary, log, replay and export, and `calthbot verify`."""

import io
import json
import re

import pytest
from PIL import Image

from calthbot.cli import main
from calthbot.table import archive
from tests.chat.club import labels, text


async def play_by_plans(club):
    """Both sides close and assault, every round, until the doors seal."""
    while player := club.to_act():
        for planner in (club.alice, club.bob):
            await club.env.advance_time(5)
            plan = await club.say(planner, "plan", steps="all close and assault")
            if planner is player:
                own = plan
        if "Run it now" in labels(own):
            await club.press(player, own, "Run it now")
        else:
            await club.say(
                player, "choose", option=(await club.suggest(player, "choose", "option"))[0]
            )


async def test_a_finished_game_is_summed_up_replayed_exported_and_verified(
    club, tmp_path, capsys, monkeypatch
):
    await club.start()
    promise = re.search(r"`([0-9a-f]{64})`", text(club.posts()[1]))[1]
    game = (await club.table()).play.game
    early = club.download(await club.say(club.carol, "game export"))
    hidden = [
        (await club.table()).saved.secret.hex(),
        *(id for cards in game.position.cards.values() for id in cards.hand),
    ]
    assert not [secret for secret in hidden if secret.encode() in early] and b'"dice"' not in early
    await play_by_plans(club)
    await club.restart()
    last = club.post
    fallen = (await club.table()).play.game.position.fallen
    assert sum(map(int, re.findall(r"lost (\d+) model", text(last)))) == len(fallen) > 3
    assert len(re.findall(r"Luck: \d+ Hits from \d+ dice, \*\*[+-]\d", text(last))) == 2

    film = club.image(await club.press(club.carol, last, "Replay"))
    assert len(film) < 10 * 2**20 and Image.open(io.BytesIO(film)).n_frames > 20
    whole = await archive.frames(club.hall.database, await club.table())
    monkeypatch.setattr(archive, "MOST_FRAMES", 8)
    short = await archive.frames(club.hall.database, await club.table())
    assert 4 < len(short) <= 8 and short[-1][0] == whole[-1][0]
    assert [e for _, some in short for e in some] == [e for _, some in whole for e in some]

    log = await club.press(club.carol, last, "Log")
    assert "The last door has sealed" in text(log)
    assert "Set up" in text(
        await club.press(club.carol, log, "First" if "First" in labels(log) else "Earlier")
    )

    record = json.loads(club.download(await club.say(club.carol, "game export")))
    path = tmp_path / "game.json"

    def check(data, *flags):
        path.write_text(json.dumps(data))
        main(["verify", str(path), *flags])

    def refusal(data, *flags):
        with pytest.raises(SystemExit):
            check(data, *flags)
        return capsys.readouterr().err

    check(record, "--hash", promise)
    assert f"all {len(record['dice'])} results" in capsys.readouterr().out
    assert "SHA-256 is" in refusal(record, "--hash", "0" * 64)
    assert "was not over" in refusal(json.loads(early))
    assert "not a file that" in refusal([1])
    dice = record["dice"]
    assert "Result 7 is missing" in refusal(record | {"dice": dice[:7] + dice[8:]})
    bent = dice[20] | {"value": (dice[20]["value"] + 1) % dice[20]["sides"]}
    assert "Result 20 is not" in refusal(record | {"dice": [*dice[:20], bent, *dice[21:]]})
    attack = next(event for event in record["events"] if event["is"] == "Attacked")
    attack["faces"] = ["crit"] * len(attack["faces"])
    assert "not the next ones in the log" in refusal(record)


async def test_the_last_game_is_looked_back_on_until_someone_moves_in_the_rematch(club):
    await club.start(deploy=False)
    await club.say(club.bob, "game resign", confirm=True)
    last = club.post
    for player in (club.alice, club.bob):
        await club.press(player, last, "Rematch")
        for command in ("log", "recap"):
            told = text(await club.say(club.alice, command))
            assert "the last game, #1" in told and "The Word Bearers resigned" in told
    assert json.loads(club.download(await club.say(club.bob, "game export")))["game"] == 1
    assert "the last game, #1" in text(await club.say(club.bob, "game replay"))
    await club.say(club.alice, "deploy")
    assert "resigned" not in text(await club.say(club.alice, "log"))
    club.channel = club.guild.create_text_channel("other")
    assert "resigned" in text(await club.say(club.alice, "log", game=1))
    refusal = text(await club.say(club.carol, "log", game=1))
    assert "not playing" in refusal and club.alice.mention not in refusal
