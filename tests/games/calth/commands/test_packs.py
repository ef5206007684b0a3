"""Packs, from the upload to the end of a game."""

import random

from calthbot.games.calth.rules.terms import Side
from tests.chat.club import labels, text
from tests.games.calth.commands.test_whole_games import next_press
from tests.packs import FIVE_LINES, SEVENTH


async def add(club, pack, who=None, command="pack add", name="pack.toml"):
    return await club.say(who or club.moderator(), command, file=(name, pack.encode()))


async def test_the_documented_pack_is_uploaded_and_played_to_its_end_even_once_removed(club):
    moderator = club.moderator()
    added = await add(club, SEVENTH, moderator, name="apothecary.txt")
    assert "**The Apothecary** is added" in text(added) and club.image(added).startswith(b"\x89PNG")
    for change in ("Adds Scenario 7", "Adds 1 model: Apothecary", "Adds 2 cards: Stimulants, Dark"):
        assert change in text(added)
    assert (await club.suggest(club.alice, "game new", "scenario"))[6] == "7"
    await club.start("7")
    assert all("With the pack The Apothecary" in text(post) for post in club.posts()[:2])
    assert "You play **Stimulants**" in text(await club.walk(club.alice, "🃏 Stimulants", "A"))
    removed = await club.say(moderator, "pack remove", name="the apothecary")
    assert club.download(removed).decode().endswith(SEVENTH)
    await club.restart()
    assert "7" not in await club.suggest(club.alice, "game new", "scenario")
    rng = random.Random(1)
    while player := club.to_act():
        posted, panel = len(club.posts()), await club.walk(player)
        while len(club.posts()) == posted:
            panel = await club.press_id(player, panel, next_press(panel, rng)["custom_id"])
            assert "🚫" not in text(panel)
    assert sum("play **Stimulants**" in text(post) for post in club.posts()) == 1
    assert "🏆" in text(club.post) and (await club.table()).view().scenario.number == 7
    await club.press(club.alice, club.post, "Rematch")
    assert "The Gene-seed Run" in text(club.post)


async def test_preview_installs_nothing_and_only_a_manager_adds_or_removes(club):
    assert "Nothing was installed" in text(await add(club, FIVE_LINES, club.carol, "pack preview"))
    assert "Manage Server" in text(await add(club, FIVE_LINES, club.carol))
    assert "No pack is installed" in text(await club.say(club.carol, "pack list"))
    await add(club, FIVE_LINES)
    assert "Manage Server" in text(await club.say(club.carol, "pack remove", name="Our box"))
    updated = await add(club, FIVE_LINES.replace("Our box", "OUR BOX").replace("6", "7"))
    assert "is updated" in text(updated) and "armour 6 → 7" in text(updated)
    assert text(await club.say(club.carol, "pack list")).count("\n- ") == 1
    broken = await add(club, FIVE_LINES + "stamina = 1\nbluk = 1\ngear = 'lasgun'")
    assert "has 2 mistakes, so nothing was changed" in text(broken)
    assert "Armour 7 · Stamina 2" in text(await club.say(club.carol, "rules", topic="terminator"))
    assert "over 256 kB" in text(await add(club, "#" * 300_000))


async def test_many_mistakes_come_as_a_file_and_packs_that_lean_on_each_other_stay_whole(club):
    many = "[profiles.veteran]\n" + "".join(f"key{n} = 1\n" for n in range(90))
    assert club.download(await add(club, many)).count(b"\n") == 89
    await add(club, SEVENTH)
    await add(club, "[profiles.veteran]\ngear = ['boltgun', 'narthecium']", name="Medics.toml")
    moderator = club.moderator()
    assert "**Medics** needs it" in text(
        await club.say(moderator, "pack remove", name="The Apothecary")
    )
    assert "Medics would break" in text(
        await add(club, FIVE_LINES.replace("Our box", "The Apothecary"))
    )


async def test_a_pack_belongs_to_its_server_or_to_one_persons_messages(club):
    await add(club, FIVE_LINES)
    assert "**Models:** 5 of 6" in text(await club.say(club.alice, "pack status"))

    async def odds(slash):
        result = await slash("odds attack", attacker="3 boltgun", defender="terminator")
        return text(result.response)

    here = await odds(lambda *words, **options: club.alice.slash(club.channel, *words, **options))
    alice, bob = club.alice.user, club.bob.user
    assert await odds(alice.slash) == await odds(bob.slash) != here
    await alice.slash("pack add", file=("mine.toml", FIVE_LINES.encode()))
    assert await odds(alice.slash) == here != await odds(bob.slash)
    await alice.slash("game new", computer="recruit")
    assert any("With the pack Our box" in text(post) for post in club.posts(alice.dm_channel))
    await alice.slash("deploy")
    assert "Ultramarines to act" in text(club.posts(alice.dm_channel)[-1])
    await club.say(club.alice, "game new", packs=False)
    assert "With the pack" not in text(club.post)


async def test_a_host_folder_applies_everywhere_and_a_campaign_keeps_what_it_began_with(
    club, tmp_path, monkeypatch
):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs" / "dark.toml").write_text("[scenarios.2]\nname = 'In the Dark'")
    monkeypatch.setenv("CALTHBOT_PACKS", str(tmp_path / "packs"))
    await club.restart()
    assert "**dark**, from the bot's host" in text(await club.say(club.carol, "pack list"))
    await club.say(club.alice, "campaign new", opponent=club.alice)
    monkeypatch.delenv("CALTHBOT_PACKS")
    await club.restart()
    await club.say(club.alice, "game resign", confirm=True)
    assert "Scenario 2: In the Dark\n-# With the pack dark" in text(club.post)


async def test_exports_are_files_and_the_sheet_is_a_picture(club):
    offered = await club.suggest(club.carol, "pack export", "what")
    assert {"profiles", "deck ultramarines", "scenario 6", "sheet"} <= set(offered)
    deck = club.download(await club.say(club.carol, "pack export", what="word bearers deck"))
    assert "Changes nothing" in text(await add(club, deck.decode()))
    assert club.image(await club.say(club.carol, "pack export", what="sheet")).startswith(
        b"\x89PNG"
    )
    assert "is not something that can" in text(
        await club.say(club.carol, "pack export", what="zzz")
    )


async def face_to_face(club):
    """Bob, to act, holds the plain card, and can see Alice's unit."""
    await add(club, SEVENTH.replace('["G1", "H1", "H2"]', '["C3", "D3"]'))
    await club.start("7")
    await club.say(club.alice, "hold", unit="A2")
    return (await club.suggest(club.bob, "shoot", "target", unit="D3"))[0]


async def test_a_plain_card_is_hidden_and_then_played_with_the_effects_picked(club):
    target = await face_to_face(club)
    assert "Dark Bargain" in text(await club.say(club.bob, "hand"))
    assert not any("Dark Bargain" in text(post) for post in club.posts())
    panel = await club.walk(club.bob, "D3", "🃏 Shoot…")
    usual = int(text(panel).split(" dice")[0].split()[-1])
    panel = await club.press(club.bob, panel, "🃏 With Dark Bargain")
    panel = await club.pick(club.bob, panel, "Attack dice: +3")
    panel = await club.pick(club.bob, panel, "Target's Armour: -1")
    for label in ("☐ Draw", "☐ Marker", "☐ Free action"):
        panel = await club.press(club.bob, panel, label)
    assert f"{usual + 3} dice" in text(panel)
    deck = (await club.table()).view().position.cards[Side.WORD_BEARERS].deck
    await club.press(club.bob, await club.say(club.bob, "orders"), "Never ask")
    panel = await club.press(club.bob, panel, target)
    await club.restart()
    position = (await club.table()).view().position
    assert position.markers == {"dark-bargain": "D3"} and position.bonuses
    assert position.cards[Side.WORD_BEARERS].deck == deck - 1
    await club.walk(club.bob, "Decline")
    picked = "+3 Attack dice, -1 Armour for the target, a free action, a marker, a draw."
    assert f"Their player picked: {picked}" in text(club.post)


async def test_a_plain_card_is_typed_armed_or_asked_about(club):
    await face_to_face(club)
    for card, cause in (
        ("dark bargain: +2 dice", "need a roll"),
        ("dark bargain: marker", "name it with `on:`"),
        ("dark bargain: win the game", "not a list of effects"),
        ("dark bargain: +9 dice", "not a list of effects"),
    ):
        assert cause in text(await club.say(club.bob, "card", card=card))
    armed = await club.say(club.bob, "arm", card="Dark Bargain: 2 fewer dice, +1 armour")
    assert "Dark Bargain: armed for -2 Attack dice, +1 Armour for the target" in labels(armed)
    picker = await club.press(
        club.bob, await club.press(club.bob, armed, "Dark Bargain"), "☐ Re-roll"
    )
    await club.pick(club.bob, picker, "Arm it at the first chance")
    await club.say(club.bob, "hold", unit="D3")
    await club.press(club.alice, await club.say(club.alice, "orders"), "Never ask")
    unit = (await club.suggest(club.alice, "shoot", "unit"))[0]
    target = (await club.suggest(club.alice, "shoot", "target", unit=unit))[0]
    await club.say(club.alice, "shoot", unit=unit, target=target)
    assert "picked: -2 Attack dice, +1 Armour for the target, a re-roll" in text(club.post)

    await club.say(club.alice, "undo")
    await club.say(club.bob, "game agree")
    await club.pick(club.bob, await club.say(club.bob, "orders"), "Reaction cards: ask me")
    await club.env.advance_time(5)
    await club.say(club.alice, "shoot", unit=unit, target=target)
    picker = await club.pick(club.bob, await club.walk(club.bob, "Dark Bargain"), "Attack dice: -6")
    await club.press(club.bob, picker, "Play it")
    assert "picked: -6 Attack dice." in text(club.post)
