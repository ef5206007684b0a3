"""/hulk, as two people at a table use it."""

import json

from tests.chat.club import labels, text


class Evening:
    def __init__(self, club):
        self.club = club

    async def say(self, who, command, dice="", /, **options):
        self.load(dice)
        return self.reply(await who.slash(self.club.channel, f"hulk {command}", **options))

    async def tap(self, who, label, dice=""):
        self.load(dice)
        return self.reply(await who.click(self.club.post, label=label))

    async def refused(self, who, command, /, **options):
        posts = len(self.club.posts())
        message = await self.say(who, command, **options)
        assert message.startswith("🚫") and len(self.club.posts()) == posts
        return message

    def load(self, dice):
        self.club.load_dice(*(int(face) - 1 for face in dice.split()))

    def reply(self, result):
        assert result.acknowledged and all(message.ephemeral for message in result.followups)
        self.whisper = "\n".join(map(text, result.followups))
        assert "went wrong" not in text(result.response)
        return text(result.response)


async def test_an_evening_in_the_hive_across_a_restart(club):
    table, marine, cult = Evening(club), club.alice, club.bob
    await table.say(marine, "new", "18 16 1 1 1 1", opponent=cult, sections=3)
    assert not table.whisper
    assert "Blip 2: 2 Aberrants" in await table.tap(cult, "My secrets")
    assert "no secrets" in await table.tap(marine, "My secrets")

    await table.say(marine, "mission", "1 1 1", event="Disrupt array 1")
    await table.tap(marine, "End Marine turn", "1 1 1 1 1 1")
    assert not table.whisper
    assert await club.suggest(marine, "hulk reveal", "blip") == []
    assert (await club.suggest(cult, "hulk reveal", "blip"))[:3] == ["1", "2", "3"]
    assert "Only the Cult" in await table.refused(marine, "reveal", blip="2")
    assert "**1 Purestrain**" in await table.say(cult, "reveal", blip="3")
    await table.say(marine, "shoot", "2 2", who="terminator", target="stealer", overwatch=True)

    await club.restart()
    await table.tap(marine, "Clear jam: Terminator")
    assert "a miss" in await table.tap(marine, "Fire again", "1 5")
    assert "Frost is slain" in await table.say(
        cult, "assault", "1  6 6 1  1  2", who="Purestrain", target="frost"
    )
    assert "who lives" in await table.tap(marine, "Deathwatch Axe takes it")
    await table.say(cult, "act", "1", action="Telepathic Summons", who="Magus")
    assert table.whisper == "Blip 3: 5 Hybrids with pistols"
    assert "Section 3: `2` **Jinx**" in await table.tap(cult, "End Cult turn", "1 1 6 2")

    cannon = {"who": "assault cannon marine 2"}
    await table.say(marine, "shoot", "5 5 6", target="Regulator 2", **cannon)
    assert "11 turns" in await table.tap(marine, "Fire again (sustained)", "4 1 1  5")
    assert "holds" in await table.tap(marine, "Blast hits Terminator", "6")
    await table.say(marine, "mission", event="Squad Lower 1 is wiped out")
    await table.tap(marine, "Undo")
    await table.say(marine, "shoot", "5 5 6", target="totem", **cannon)
    await table.tap(marine, "Fire again (sustained)", "4 4 4")
    assert "the Marines win" in await table.say(marine, "mission", event="Disrupt array 2")
    assert labels(club.post) == ["Close, for another game", "My secrets", "Undo", "Log"]

    seen = json.dumps([post.components for post in club.posts()]) + await table.say(marine, "log")
    assert "Totem damage: 6 of 6" in seen and "Blip 3 is" in seen
    assert not any(word in seen for word in ("Aberrant", "pistol", "Purestrains"))


async def test_a_chaos_battle_and_its_bad_input(club):
    table, marine, chaos = Evening(club), club.alice, club.bob
    assert "Forward" in await table.say(chaos, "rules", topic="abaddon")
    start = {"side": "Cult or Chaos", "opponent": marine, "battle": "Chaos with Abaddon"}
    await table.say(chaos, "new", **start)
    assert "**6 CP**" in await table.say(marine, "next", "4")
    assert "5 left" in await table.say(chaos, "cp")
    more = await club.suggest(chaos, "hulk volley", "weapons", "heavy bolters, ", who="Dreadnought")
    assert "heavy bolters, heavy flamer" in more
    await table.say(chaos, "volley", who="Dreadnought", weapons="heavy bolters, heavy flamer")
    await table.say(chaos, "book", entry="heavy bolters", dice=1, number=5)
    shot = await table.say(chaos, "shoot", "5 1", who="Dreadnought", target="Captain")
    assert "Captain is slain" in shot
    await table.tap(chaos, "End volley")
    assert "starts the game" in await table.say(chaos, "morph", weapon="reaper")
    assert (await club.suggest(chaos, "hulk shoot", "target", who="Abaddon"))[0] == "Terminator"

    for command, options, cause in [
        ("shoot", {"who": "@everyone **x**", "target": "Door"}, "`@\u200beveryone **x**` is not"),
        ("shoot", {"who": "Abaddon", "target": ", ,"}, "Name a target"),
        ("shoot", {"who": "Abaddon", "target": "99 Terminators"}, "at most 12"),
        ("shoot", {"who": "Abaddon", "target": "Door", "weapon": "melta gun"}, "has no melta gun"),
        ("assault", {"who": "Door", "target": "Abaddon"}, "not a model"),
        ("assault", {"who": "Sergeant", "target": "Totem"}, "has no Cult Totem"),
        ("assault", {"who": "Captain", "target": "Abaddon"}, "Captain has been slain"),
        ("shoot", {"who": "Flamer Marine", "target": "Purestrain 3"}, "3 models or one"),
        ("reveal", {"blip": "two"}, "not a blip's number"),
        ("mission", {"event": "Disrupt array 1"}, "this is a Chaos battle"),
        ("cp", {"spend": 8}, "has 5 CP left"),
    ]:
        assert cause in await table.refused(chaos, command, **options)
    assert "Only the Cult or Chaos player can end" in await table.refused(marine, "next")
    shot = await table.say(marine, "shoot", "2 2 2", who="Flamer Marine", target="Purestrain x3")
    assert shot.count("Purestrain is slain") == 3 and "5 ammo left" in shot
    assert "not playing" in await table.refused(club.carol, "next")
