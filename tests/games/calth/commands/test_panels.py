"""What a player sees and does on the private panels."""

from types import SimpleNamespace

from calthbot.dice.faces import DIE, Face
from calthbot.games.calth.players.standing import carry_on
from calthbot.games.calth.rules.answers import Shoot
from tests.battle import UM, WB, position
from tests.chat.club import labels, menus, text


async def test_deploying_hex_by_hex_can_be_taken_back_and_is_posted_once(club):
    await club.start(deploy=False)
    posted = len(club.posts())
    panel = await club.walk(club.bob, "Hex by hex", "A1", "C2", "Back", "A1", "A1")
    assert "A1" not in labels(panel), "the hex is full"
    panel = await club.press(club.bob, panel, "Place the rest")
    assert len(club.posts()) == posted
    await club.press(club.bob, panel, "Deploy like this")
    assert "**A1** Sergeant, flamer, heavy bolter" in text(club.post)
    assert (len(club.posts()), club.pinged()) == (posted + 1, [club.alice.id])


async def test_the_briefing_can_be_read_from_the_set_up_panel(club):
    await club.start(deploy=False)
    opening, posted = text(club.post), len(club.posts())
    panel = await club.walk(club.bob, "Briefing")
    assert "**Advice.**" in text(panel) and text(panel) in opening
    assert "Deploy like this" in labels(await club.press(club.bob, panel, "Back"))
    assert len(club.posts()) == posted


async def test_deploying_and_arming_by_command(club):
    await club.start(deploy=False)
    await club.say(club.bob, "loadout", choice="armour hunters")
    await club.say(club.bob, "loadout", choice="special weapon plasma")
    assert "plasma gun" in await club.suggest(club.bob, "deploy", "models", "plas")
    assert "outside the Word Bearers" in text(
        await club.say(club.bob, "deploy", hex="E5", models="sergeant")
    )
    await club.say(club.bob, "deploy", hex="c2", models="plasma, missile, boltgun")
    assert "**C2** plasma gun, missile launcher, Veteran" in text(club.post)
    assert "C2" not in await club.suggest(club.bob, "deploy", "hex")
    assert "weapons are fixed" in text(await club.say(club.bob, "loadout", choice="battle line"))
    await club.say(club.bob, "deploy")
    assert club.to_act() is club.alice


async def test_weapons_are_chosen_quietly_with_presets_and_menus(club):
    await club.start(deploy=False)
    posted = len(club.posts())
    panel = await club.walk(club.bob, "Weapons", "Armour hunters")
    assert "✓ Armour hunters" in labels(panel)
    panel = await club.pick(club.bob, panel, "Heavy weapon: heavy bolter")
    assert len(club.posts()) == posted
    await club.press(club.bob, await club.press(club.bob, panel, "Done"), "Deploy like this")
    assert "meltagun" in text(club.post) and "heavy bolter" in text(club.post)


async def test_a_shot_is_one_tap_and_ends_on_a_button_with_the_target_and_the_odds(club):
    await club.stage(position({"G2": "boltgun", "A8": "boltgun"}, {"G4": "boltgun"}, scenario=1))
    panel = await club.walk(
        club.alice,
    )
    assert labels(panel)[0] == "Shoot G4 · 11% to kill"  # 1/4 for two Hits, 4/9 for no Shield
    assert (await club.table()).saved.counter == 0
    await club.press(club.alice, panel, "Shoot G4")
    assert "**G2** Shoots **G4**" in text(club.post)


async def test_the_panel_offers_each_playable_card_with_its_text(club):
    friends = {"G2": "boltgun", "E5": "boltgun"}
    await club.stage(
        position(
            friends,
            {"G4": "terminator"},
            scenario=1,
            hand="concentrated-fire a-step-ahead melta-bomb second-wind",
        )
    )
    panel = await club.walk(club.alice, "All units")
    assert "Roll 4 more dice" in text(panel) and "Second Wind" not in text(panel)
    panel = await club.press(club.alice, await club.press(club.alice, panel, "G2"), "🃏 Shoot…")
    assert "adds its guns" in text(panel) and "Melta Bomb" not in text(panel)
    panel = await club.press(club.alice, panel, "🃏 With Concentrated Fire")
    await club.press(club.alice, panel, "G4 with E5")
    assert "**G2** and **E5** Shoot **G4**" in text(club.post)


async def test_a_reaction_is_offered_armed_in_secret_and_used_up(club):
    await club.stage(
        position(
            {"G2": "3 boltgun"}, {"G4": "terminator"}, scenario=1, turn=WB, hand="would-you-fire"
        )
    )
    done = await club.say(club.bob, "hold", unit="G4")
    assert "Not armed" in text(done)
    shot, before, posted = (
        await club.walk(club.alice),
        (await club.table()).saved,
        len(club.posts()),
    )
    hand = await club.press(club.bob, done, "Arm a reaction")
    hand = await club.pick(club.bob, hand, "Would You Fire Upon Your Brothers: at the first")
    assert [option["default"] for option in menus(hand)[0]["options"]] == [
        False,
        True,
        False,
        False,
    ]
    assert ((await club.table()).saved, len(club.posts())) == (before, posted)
    await club.restart()
    await club.press(club.alice, shot, "Shoot G4")
    assert "play **Would You Fire" in text(club.post)
    assert (await club.table()).orders[WB].armed == {}


async def test_the_ward_can_be_planned_for_a_round_in_which_its_player_is_not_asked(club):
    await club.start("4", deploy=False)
    assert "**will** be declared" in text(await club.say(club.bob, "arm", card="ward"))
    assert "🚫" in text(await club.say(club.alice, "arm", card="ward"))
    while "to set up" in text(club.post):
        await club.walk(club.to_act(), "Deploy like this")
    assert "**Mystic Ward:**" in text(club.post) and club.to_act() is club.alice


async def test_alternating_set_up_by_buttons_with_the_quick_option(club):
    await club.start("5", deploy=False)
    await club.walk(club.bob, "Use these units")
    await club.walk(club.alice, "Use these units")
    await club.walk(club.alice, "🔻", "L", "L10")
    assert "🔻 Set up: **L10**" in text(club.post)
    await club.walk(club.bob, "Quick")
    await club.walk(club.alice, "Quick")
    assert "Round 1" in text(club.post) and "Seismic Turmoil" in text(club.post)


async def test_a_recap_tells_and_draws_what_happened_since_your_turn(club):
    await club.stage(
        position(
            {"A8": "boltgun"},
            {"A1": "boltgun", "C1": "boltgun"},
            scenario=1,
            turn=WB,
            points={"A8": 1},
        )
    )
    await club.say(club.bob, "hold", unit="A1")
    await club.say(club.alice, "advance", unit="A8", to="A9")
    await club.say(club.bob, "run", unit="C1", to="D2")
    await club.say(club.bob, "advance", unit="A1", to="A2")
    recap = await club.press(club.alice, club.post, "Recap")
    assert all(word in text(recap) for word in ("**A9**", "**D2**", "**A2**"))
    assert "Holds" not in text(recap) and club.image(recap) != club.image(club.post)


async def test_looking_things_up(club):
    await club.stage(
        position({"F4": "sergeant, 2 boltgun"}, {"F5": "gharax"}, scenario=1, damage=("legs",))
    )
    words = text(await club.say(club.carol, "board", text=True))
    for fact in (
        "**F4** Sergeant, 2 Veterans (2 TP, Pinned)",
        "Legs damaged",
        "Primus door: J2/K2, open",
        "Rubble: C5",
    ):
        assert fact in words
    hex = text(await club.say(club.carol, "unit", hex="f4"))
    for fact in ("Barricade facing E5", "**2 Veterans** with boltgun", "In its sights: F5 (Clear)"):
        assert fact in hex
    assert "Shoot 3. Any range. Critical: roll 4 more dice" in text(
        await club.say(club.carol, "rules", topic="plasma gn")
    )
    assert "House values" in text(await club.say(club.carol, "rules", topic="terminator"))
    assert "The move before an Assault" in text(
        await club.say(club.carol, "rules", topic="ruling 22")
    )
    assert (await club.suggest(club.carol, "rules", "topic", "pined"))[0] == "Pinned (Rule)"
    guide = await club.say(club.carol, "help")
    assert club.image(guide)
    for command in club.env.bot.tree.get_commands():
        assert f"`/{command.name}" in text(guide) or command.name == "help"


async def test_a_card_and_its_free_action_are_one_flow_and_one_post(club):
    await club.stage(
        position({"A8": "boltgun"}, {"D3": "boltgun"}, scenario=1, turn=WB, hand="through-the-veil")
    )
    posted = len(club.posts())
    await club.walk(club.bob, "🃏 Through the Veil", "D3", "D4")
    assert len(club.posts()) == posted + 1
    assert "Through the Veil" in text(club.post) and "Advances to **D4**" in text(club.post)


async def test_the_tick_confirms_my_own_order_and_not_the_reaction_to_it(club):
    foes = {"G3": "sedd"}
    await club.stage(position({"G2": "aethon"}, foes, scenario=1, hand="dying-curse"))
    await club.say(club.bob, "arm", card="Dying Curse")
    done = await club.say(club.alice, "assault", unit="G2", target="G3")
    assert text(done).startswith("✅ **G2** Assaults **G3**.")
    assert text(club.post).index("Assaults") < text(club.post).index("Dying Curse")


async def test_the_tick_confirms_the_last_starting_card_and_not_the_round_that_begins(club):
    await club.start("6")
    while "Round 1" not in text(club.post):
        player = club.to_act()
        panel = await club.walk(player)
        while not text(panel).startswith("✅"):
            name = labels(panel)[0]
            panel = await club.press(player, panel, name)
    assert text(panel).startswith(f"✅ You take **{name}** into your hand.")


async def test_concentrated_fire_joins_a_flamers_next_shot_from_the_panel(club):
    friends, foes = {"G2": "flamer", "F2": "combi-melta"}, {"G4": "boltgun", "H3": "3 boltgun"}
    game = position(friends, foes, scenario=1, hand="concentrated-fire")
    game.play.answer(UM, Shoot("G2", "G4"))
    faces = iter(DIE.index(face) for face in (Face.CRITICAL, *[Face.BLANK] * 5))
    carry_on(game.play, SimpleNamespace(randrange=lambda _: next(faces)), {})
    await club.stage(game)
    assert await club.suggest(club.alice, "choose", "option") == [
        "H3",
        "H3 with F2",
        "H3 with F2 and its meltagun",
    ]
    panel = await club.walk(club.alice)
    assert [label.split(" · ")[0] for label in labels(panel)] == ["H3", "🃏 With Concentrated Fire"]
    panel = await club.walk(club.alice, "🃏 With", "Back", "🃏 With", "H3 with F2 and its meltagun")
    while not text(panel).startswith("✅"):
        panel = await club.press(club.alice, panel, labels(panel)[0])
    assert "**G2** and **F2** Shoot **H3** (combi-melta as meltagun" in text(club.post)


async def test_units_that_have_arrived_hold_out_the_round_in_one_tap(club):
    hold_out = "Hold and fire all round"
    mine = {"K1": "boltgun", "K9": "boltgun", "A9": "flamer"}
    await club.stage(position(mine, {"A1": "flamer"}, scenario=1, points={"A9": 1, "A1": 1}))
    assert hold_out not in labels(await club.walk(club.alice, "K1")), "A9 is still outside"
    await club.say(club.alice, "hold", unit="A9")
    await club.say(club.bob, "hold", unit="A1")
    panel, posted = await club.walk(club.alice), len(club.posts())
    older = await club.walk(club.alice)
    await club.press(club.alice, panel, hold_out)
    assert (await club.table()).view().position.round == 2
    assert len(club.posts()) == posted + 1 and "Holds: **K1** ×2, **K9** ×2" in text(club.post)
    revision = (await club.table()).saved.revision
    again = await club.press(club.alice, older, hold_out)
    assert "did nothing" in text(again) and (await club.table()).saved.revision == revision
