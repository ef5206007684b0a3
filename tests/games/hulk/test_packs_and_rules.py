"""A pack's mission, /rules and /help, through the real bot."""

import re

import pytest

from calthbot.app import create_bot
from calthbot.chat.settings import Settings
from calthbot.core.files import ContentError
from calthbot.games.hulk.content.missions import load_pack
from calthbot.games.hulk.players import matches
from tests.chat.club import labels, menus, text
from tests.chat.test_home import play, tap
from tests.test_docs import doc
from .content.sample import MISSION, edited


async def test_a_pack_adds_a_mission_whose_game_outlives_it(club):
    dave = club.moderator()

    async def add(pack, name="mission.toml"):
        return await club.say(dave, "pack add", file=(name, pack.encode()))

    assert "squads.1.squares: C2 is a wall" in text(await add(edited("C1 B1", "C1 C2")))
    added = await add(MISSION)
    assert "Adds The Boarding (`boarding`)" in text(added) and club.image(added)
    assert "is updated" in text(await add(edited("= 8", "= 9"), "mission (1).toml"))
    installed = text(await club.say(dave, "pack list"))
    assert "**The Boarding**" in installed and installed.endswith(", boarding The Boarding")
    (offers,) = menus(await club.say(dave, "play"))
    assert "Space Hulk: The Boarding" in [option["label"] for option in offers["options"]]
    await club.say(dave, "game new", scenario="boarding", opponent=club.bob)
    await club.say(dave, "pack remove", name="The Boarding")
    assert "boarding" not in await club.suggest(dave, "game new", "scenario", "board")
    await club.say(club.bob, "game join")
    assert "Take turn" in str(club.post.components)
    assert "Within 9 turns" in text(await club.say(dave, "rules", topic="mission"))


def test_the_hosts_folder_takes_a_mission_and_names_one_that_is_wrong(tmp_path):
    (tmp_path / "a.toml").write_text(MISSION)
    assert [pack.text for pack in create_bot(Settings(packs=tmp_path))._packs] == [MISSION]
    (tmp_path / "b.toml").write_text(MISSION)
    with pytest.raises(ContentError, match=r"b\.toml: id: The Boarding has this id"):
        create_bot(Settings(packs=tmp_path))


def test_the_documented_mission_is_played_to_its_end():
    content = load_pack(re.search(r"```toml\n(.*?)```", doc("missions.md"), re.S)[1], [])
    assert matches.play(content, "recruit", "recruit", "1").game.position.outcome


async def test_play_names_each_missions_game_and_sides(club):
    (offers,) = menus(await play(club, club.alice))
    notes = {option["label"]: option["description"] for option in offers["options"]}
    assert sum(label.startswith("Space Hulk: ") for label in notes) == 5
    assert notes["Space Hulk: First Contact"].startswith("Start here")
    assert notes["Space Hulk: Hive Gemn-Thios"].startswith("Up to 7 players")
    sides = await play(club, club.alice, "Space Hulk: False Gods", "Computer: veteran")
    assert labels(sides) == ["Play the Chaos Marines", "Play the Cult", "Back"]


async def test_help_and_rules_lead_to_space_hulk_and_put_it_first_in_its_channel(club):
    alice = club.alice

    async def title(command, **options):
        return text(await club.say(alice, command, **options)).partition("\n")[0]

    assert await title("help") == "## How to play Betrayal at Calth"
    assert await title("rules", topic="blip") == "## Blips (Space Hulk)"
    assert "Space Hulk" not in await title("rules", topic="door")
    shooting = await club.say(alice, "rules", topic="shooting")
    assert "## Shoot (Rule)" in text(await tap(club, alice, shooting, "Betrayal at Calth: Shoot"))
    card = await club.say(alice, "rules", topic="overwatch")
    assert text(card).startswith("## Overwatch (Card)")
    assert "within 12 squares" in text(await tap(club, alice, card, "Space Hulk: Overwatch"))
    found = await club.fill(alice, await play(club, alice, "📖"), "Look something up", topic="cp")
    assert text(found).startswith("## Command points")

    guide = await play(club, alice, "📖", "Space Hulk: how to play")
    assert club.image(guide) and labels(guide)[1:] == ["Play First Contact", "Betrayal at Calth"]
    jams = await tap(club, alice, guide, "Jams")
    assert text(jams).startswith("## Jams")
    await tap(club, alice, jams, "How to play", "Play First Contact")
    assert "First Contact" in text(club.post)
    assert await title("help") == "## How to play Space Hulk"
    assert await title("rules", topic="overwatch") == "## Overwatch (Space Hulk)"
    assert "Pinned" in await title("rules", topic="pinned")
    assert club.image(await club.say(alice, "rules", topic="symbols"))
