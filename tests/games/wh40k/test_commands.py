"""/wh40k, through the real bot."""

from tests.chat.club import Phone, labels, text

BOLTERS = {"attacks": "1", "skill": 3, "strength": 4, "toughness": 3, "save": 5}


def load(club, *faces):
    club.load_dice(*(face - 1 for face in faces))


def public(club):
    return str([post.components for post in club.posts()])


async def test_an_evening_of_underground_incursion_across_a_restart(club):
    alice, bob, carol = (Phone(club, who) for who in (club.alice, club.bob, club.carol))
    assert await club.suggest(club.alice, "wh40k new", "mission", "underg") == [
        "Underground Incursion"
    ]
    opening = await alice.say("wh40k new", mission="underground", theatre="cavern", cp=6)
    assert "Low Ceiling" in text(opening) and club.image(opening).startswith(b"\x89PNG")
    await bob.press(opening, "Join")
    posts = len(club.posts())
    markers = await bob.say("wh40k hide", units="Commander, Bullgryns, @everyone **Wyvern**")
    assert markers.ephemeral and len(club.posts()) == posts
    assert "Marker 3: `@\u200beveryone **Wyvern**`" in text(markers)
    await alice.say("wh40k reserve", units="Havocs, Helbrute")

    await club.restart()
    seen = [
        await alice.say("wh40k secrets"),
        await alice.say("wh40k status"),
        await alice.say("wh40k log"),
        await alice.say("wh40k reveal"),
        await alice.say("wh40k next"),
        await carol.say("wh40k secrets"),
    ]
    assert "3 markers" in str(seen[1].components) and "Only the Defender" in text(seen[3])
    assert "Bullgryns" not in str([message.components for message in seen]) + public(club)
    assert "Marker 2: `Bullgryns`" in text(await bob.say("wh40k secrets"))
    assert "Marker 2: `Bullgryns`" in text(await bob.press(club.post, "Reveal the markers"))

    turn = await alice.press(club.post, "Start the battle")
    assert "Round 1 · Attacker’s turn" in text(turn) and "Cave-in" in text(turn)
    load(club, 2, 5, 3)
    assert "Unit 2: **3** (D3)" in text(await alice.say("wh40k roll", rule="cave-in", number=4))
    await alice.press(club.post, "Next: Movement")
    shooting = await alice.press(club.post, "Next: Shooting")
    assert "Close Confines" in text(shooting)
    load(club, 3, 4, 2, 6, 3, 3, 1, 5, 2)
    volley = await alice.say("wh40k attack", **BOLTERS, weapons=2, kind="Rapid Fire, in half range")
    assert not volley.ephemeral and "1 model destroyed" in text(volley)
    assert "Defender’s turn" in text(await alice.press(shooting, "End turn"))
    assert "moved on" in text(await alice.press(shooting, "End turn"))

    offered = await club.suggest(club.bob, "wh40k stratagem", "name")
    assert "Determined Advance" in offered and "Foul Miasma" not in offered
    assert "and has 6" in text(await bob.say("wh40k stratagem", name="determined"))
    await bob.say("wh40k next", to="End of the turn")
    await bob.press(club.post, "Close round 1")
    await alice.press(club.post, "Next: Movement")
    load(club, 3, 2)
    arrivals = await alice.press(club.post, "Roll reinforcements")
    assert "`Havocs`, Reserve on 3+: `3` **arrives**" in text(arrivals)

    slain = await alice.press(arrivals, "Defender’s Warlord slain")
    assert "Major victory for the Attacker" in text(slain) and "End turn" not in labels(slain)
    assert "End turn" in labels(await bob.press(slain, "Undo"))
    called = await bob.say("wh40k next", to="End of the battle")
    assert "Major victory for the Defender" in text(called)
    assert "1 model destroyed" in text(await carol.say("wh40k log"))


async def test_the_agents_zone_is_private_until_it_is_searched_and_spoils_no_button(club):
    alice, bob = Phone(club, club.alice), Phone(club, club.bob)
    opening = await bob.say("wh40k new", mission="Extraction", side="Defender", opponent=club.alice)
    await bob.say("wh40k rolloff")
    hidden = await alice.say("wh40k hide", zone="B")
    assert hidden.ephemeral and "zone **B**" in text(hidden)
    await alice.press(opening, "Start the battle")
    await alice.say("wh40k next")
    await alice.press(club.post, "End turn")
    assert "**B**" not in public(club) + text(await bob.say("wh40k secrets"))
    assert "found" in text(await bob.say("wh40k search", zone="B"))


async def test_the_dice_and_the_briefings_need_no_game(club):
    phone = Phone(club, club.carol)
    for command, options, faces, expected in [
        ("psychic", {"charge": 7, "wounds": 4}, (6, 6, 2), "2 mortal wounds"),
        ("deny", {"total": 7}, (4, 4), "**denied**"),
        ("morale", {"leadership": 7, "lost": 4, "left": 2}, (5, 2), "2 models fled"),
        ("charge", {"need": 9, "modifier": 1}, (4, 4), "succeeds"),
        ("advance", {"move": 6}, (3,), '9" in all'),
        ("rolloff", {}, (2, 2, 1, 5), "**Defender** wins"),
        ("brief", {}, (), "Necron Tomb World"),
        ("brief", {"about": "skystrike"}, (), "(Defender, 3 CP"),
        ("attack", {**BOLTERS, "overwatch_on": 5}, (4,), "Hit on 5+"),
        ("attack", {**BOLTERS, "cover": "Dense", "aircraft": True}, (2,), "Hit on 3+"),
        ("odds", {**BOLTERS, "weapons": 27}, (), "**8.00** models"),
    ]:
        load(club, *faces)
        assert expected in text(await phone.say(f"wh40k {command}", **options))


async def test_bad_input_is_refused_privately_and_changes_nothing(club):
    phone = Phone(club, club.alice)
    assert "is not a mission" in text(await club.say(club.alice, "wh40k new", mission="qqq"))
    await phone.say("wh40k new", mission="Skystrike", opponent=club.bob)
    before = text(await phone.say("wh40k log"))
    for command, options, cause in [
        ("attack", {**BOLTERS, "damage": "lots"}, "`lots` cannot be `damage`"),
        ("odds", {**BOLTERS, "kind": "Blast"}, "Give `models`"),
        ("morale", {"leadership": 7, "lost": 1, "left": 9, "started": 5}, "cannot have 9 left"),
        ("charge", {"reroll": True}, "Give `need`"),
        ("score", {"what": "aircraft"}, "I keep Aircraft downed myself"),
        ("stratagem", {"name": "Intensify Fire"}, "Only the Defender"),
        ("cp", {"change": 1, "side": "Assassin"}, "has no Assassin"),
        ("roll", {"rule": "gusting"}, "cannot be rolled again"),
        ("reserve", {"units": " , "}, "at least one unit"),
        ("hide", {"units": "Guardians"}, "does not use Concealed"),
        ("hide", {}, "either `units` or `zone`"),
        ("brief", {"about": "daemon world"}, "could mean"),
    ]:
        assert cause in text(await club.say(club.alice, f"wh40k {command}", **options))
    assert text(await phone.say("wh40k log")) == before and len(club.posts()) == 1
