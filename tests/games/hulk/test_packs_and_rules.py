"""A pack's mission, /rules and /help, through the real bot."""

import pytest

from calthbot.app import create_bot
from calthbot.chat.settings import Settings
from calthbot.core.files import ContentError
from tests.chat.club import menus, text
from .content.sample import MISSION, edited


async def test_a_pack_adds_a_mission_whose_game_outlives_it(club):
    dave = club.moderator()

    async def add(pack, name="mission.toml"):
        return await club.say(dave, "pack add", file=(name, pack.encode()))

    assert "squads.1.squares: C2 is a wall" in text(await add(edited("C1 B1", "C1 C2")))
    added = await add(MISSION)
    assert "Adds The Boarding (`boarding`)" in text(added) and club.image(added)
    assert "is updated" in text(await add(edited("= 8", "= 9"), "mission (1).toml"))
    assert "**The Boarding**" in text(await club.say(dave, "pack list"))
    (offers,) = menus(await club.say(dave, "play"))
    assert "The Boarding" in [option["label"] for option in offers["options"]]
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
