"""A game on a real table: real dice, real cards, and agreed corrections."""

import random
from dataclasses import replace

from calthbot.dice.faces import Face
from calthbot.games.calth.present.screens.panel import screen_for
from calthbot.games.calth.rules.answers import Rolled, Shoot
from calthbot.games.calth.rules.procedure import Question
from tests.battle import UM, WB, position
from tests.chat.club import labels, text
from tests.eager import eager, idle
from tests.games.calth.commands.test_whole_games import play_by_typing

REAL_DICE = {"real_dice": True}


async def test_dice_are_entered_by_taps_or_typed_on_either_phone_across_a_restart(club):
    defenders = {"G4": "flamer, boltgun", "A1": "boltgun"}
    await club.stage(position({"G2": "3 boltgun"}, defenders, scenario=1, state=REAL_DICE))
    posted = len(club.posts())
    panel = await club.walk(club.alice, "Shoot G4")
    assert "roll 6 dice to attack" in text(panel)
    assert "has 6 dice, and that is 3" in text(await club.say(club.bob, "dice", faces="hhc"))
    assert "not playing" in text(await club.say(club.carol, "dice", faces="hhhhhh"))
    panel = await club.press(club.alice, await club.press(club.alice, panel, "1 💥"), "2 🎯")
    assert "who is the target model" in text(panel)
    await club.restart()
    panel = await club.press(club.alice, panel, "Flamer")
    assert "Word Bearers: roll 2 dice to defend" in text(panel)
    await club.say(club.bob, "dice", faces="1 shield, 1 blank")
    assert len(club.posts()) == posted + 1
    assert "Flamer against 3 Hits: 🛡️⬜ ☠️ **slain**" in text(club.post)
    assert (await club.table()).saved.counter == 0


async def test_a_defender_at_the_table_chooses_the_retreat(club):
    await club.stage(
        position({"G2": "2 boltgun"}, {"G3": "2 boltgun"}, scenario=1, state=REAL_DICE)
    )
    panel = await club.walk(club.alice, "Assault G3", "0 💥", "2 🎯", "0 🛡️", "⬜ blank")
    assert "Where does G3 Retreat" in text(panel)
    panel = await club.press(club.alice, panel, "Veteran G4")
    await club.press(club.alice, panel, "Stay")
    assert "Veteran to **G4**" in text(club.post)


async def test_the_shared_phone_never_shows_the_other_hand(club):
    hand = "would-you-fire warpfire"
    await club.stage(
        position({"G2": "boltgun"}, {"G4": "boltgun"}, scenario=1, hand=hand, state=REAL_DICE)
    )
    done = await club.walk(club.alice, "Shoot G4", "0 💥", "2 🎯", "2 🛡️")
    assert "✅" in text(done) and "Would You Fire" not in text(done)


async def test_real_cards_are_named_as_they_are_played_and_the_decks_are_counted(club):
    await club.start("3", cards="real")
    assert "You hold real cards" in text(await club.say(club.alice, "hand"))
    start = (await club.table()).view().unit_of("wg1").hex
    await club.say(club.bob, "game adjust", changes=f"move {start} H2; turn blue")
    assert "Sor Gharax to **H2**" in text(club.post)
    await club.press(club.alice, club.post, "Agree")
    asked = await club.say(club.alice, "shoot", unit="J2", target="H2", card="bolter drill")
    assert "Word Bearers play a reaction" in text(asked)
    panel = await club.press(club.alice, asked, "No card")
    while not text(panel).startswith("✅"):
        choice = (
            "Legs" if "Damage Card" in text(panel) and "Legs" in labels(panel) else labels(panel)[0]
        )
        panel = await club.press(club.alice, panel, choice)
    assert "Sor Gharax's Legs against" in text(club.post)
    cards = (await club.table()).view().position.cards[UM]
    assert (len(cards.hand), cards.played, cards.deck) == (2, ("bolter-drill",), 5)


async def test_an_adjustment_needs_the_opponents_consent_and_lapses_when_the_game_moves(club):
    await club.start()
    before = (await club.table()).saved
    await club.say(club.alice, "game adjust", changes="move B6 D6")
    first = club.post
    assert club.pinged() == [club.bob.id] and (await club.table()).saved == before
    assert "your own proposal" in text(await club.press(club.alice, first, "Agree"))
    assert "not playing" in text(await club.press(club.carol, first, "Agree"))
    await club.press(club.bob, first, "Refuse")
    assert "is off" in text(club.post) and "No such" in text(await club.say(club.bob, "game agree"))
    await club.say(club.alice, "game adjust", changes="remove B3")
    await club.say(club.bob, "hold", unit="C2")
    assert "lapsed" in text(await club.say(club.bob, "game agree"))
    assert (await club.table()).view().position.fallen == ()


async def test_a_bad_adjustment_names_the_part_and_changes_nothing(club):
    await club.start(deploy=False)
    assert "Finish the set-up" in text(await club.say(club.bob, "game adjust", changes="round 2"))
    for _ in range(2):
        await club.say(club.to_act(), "deploy")
    posted = len(club.posts())
    for changes, cause in (
        ("move B6 D6; move C8 D6", "In `move C8 D6`: That is too many for D6"),
        ("move sergeant B6 B1", "both sides"),
        ("move B6 D5", "D5 is a wall"),
        ("tp E5 1", "no unit in E5"),
        ("tp B6 99", "from 0 to 9"),
        ("round 7", "from 1 to 6"),
        ("hand red 40", "The hand must be"),
        ("add blue flamer E5", "is not one of these models"),
        ("seal Quartus", "Choose Primus"),
        ("played warpfire", "Only a real card"),
        ("teleport B6", "not a kind of change"),
        ("move B6", "Write it like this"),
    ):
        assert cause in text(await club.say(club.bob, "game adjust", changes=changes)), changes
    assert len(club.posts()) == posted
    assert await club.suggest(club.bob, "game adjust", "changes", "round 2; se") == [
        "round 2; seal"
    ]


async def test_a_game_on_a_table_is_entered_part_way_corrected_and_finished_by_chat(club):
    await club.start(dice="real", cards="real")
    changes = (
        "round 4; move C2 to K1; remove 2 veterans B3; move sergeant B3 I5; add red veteran I5;"
        "move C8 J7; tp all 1; tp J7 2; played Warpfire; turn blue"
    )
    await club.say(club.alice, "game adjust", changes=changes)
    await club.say(club.bob, "game agree")
    assert "📝 🔻 2 Veterans removed from **B3**" in text(await club.say(club.carol, "recap"))
    state = (await club.table()).view().position
    assert (state.round, state.turn, state.closed) == (4, UM, {"J2/K2"})
    assert [(len(cards.hand), cards.deck) for cards in state.cards.values()] == [(5, 2), (4, 2)]
    assert [(len(state.units[hex].models), state.units[hex].points) for hex in ("I5", "J7")] == [
        (2, 1),
        (3, 2),
    ]
    await club.say(club.bob, "game adjust", changes="hand blue 1; hand red 1; dice bot; cards bot")
    await club.say(club.alice, "game agree")
    assert (await club.table()).question is Question.STARTING_CARD
    await club.walk(club.alice, "Melta Bomb")
    assert "Warpfire" not in labels(await club.walk(club.bob))
    await club.walk(club.bob, "Dark Portents")
    assert "Melta Bomb" in text(await club.say(club.alice, "hand"))
    assert "Melta Bomb" not in str([text(post) for post in club.posts()])
    outcome = await play_by_typing(club, {UM: eager, WB: idle}, random.Random(1))
    assert outcome.ending == "score"


async def test_a_restart_names_the_side_whose_choice_it_is(club):
    defenders = {"G4": "flamer, boltgun"}
    await club.stage(position({"G2": "3 boltgun"}, defenders, scenario=1, state=REAL_DICE))
    panel = await club.walk(club.alice, "Shoot G4", "0 💥", "3 🎯")
    assert "🔻 The Word Bearers choose.\n**3 Hits left: who is" in text(panel)
    await club.restart()
    await club.hall.repost(club.channel.id)
    board = await club.say(club.carol, "board")
    line = (
        f"🔻 **Word Bearers to choose who takes the hits** · <@{club.bob.id}> or <@{club.alice.id}>"
    )
    assert line in text(board) and line in text(club.post)


async def test_one_phone_enters_both_sides_activations_and_never_sees_the_other_hand(club):
    forces = {"G2": "boltgun"}, {"G5": "boltgun"}
    await club.stage(position(*forces, scenario=1, hand="bolter-drill melta-bomb", state=REAL_DICE))
    assert "Bolter Drill" in text(await club.walk(club.alice))
    panel = await club.walk(club.bob)
    assert "The Ultramarines choose" in text(panel)
    assert "Bolter Drill" not in text(panel) and "Melta" not in str(panel.components)
    refusal = await club.say(club.bob, "shoot", unit="G2", target="G5", card="bolter drill")
    assert "is not a card in your hand" in text(refusal)
    assert "not playing" in text(await club.say(club.carol, "hold", unit="G2"))
    for player in (club.alice, club.bob):
        await club.say(player, "hint", allow=True)
    assert "only for your own" in text(await club.say(club.bob, "hint"))
    done = await club.say(club.bob, "advance", unit="G2", to="G3")
    assert "G3" in (await club.table()).view().position.units
    await club.press(club.bob, done, "Undo")
    table = await club.table()
    assert "G2" in table.view().position.units
    assert (table.waiting, table.timing.waiting_for) == (UM, club.alice.id)


async def test_a_roll_is_taken_back_during_its_action_or_just_after(club):
    forces = {"G2": "2 boltgun"}, {"G4": "2 boltgun"}
    await club.stage(position(*forces, scenario=1, state=REAL_DICE))
    assert "no roll to take back" in text(await club.say(club.bob, "dice", faces="undo"))
    panel = await club.walk(club.alice, "Shoot G4", "0 💥", "4 🎯", "Take back the last roll")
    assert "roll 4 dice to attack" in text(panel) and "Take back" not in str(labels(panel))
    assert "takes back the Ultramarines' roll: 🎯🎯🎯🎯" in text(club.post)
    await club.say(club.alice, "dice", faces="hhbb")
    done = await club.say(club.alice, "dice", faces="bb")
    assert len((await club.table()).view().position.fallen) == 1
    await club.restart()
    assert "Word Bearers: roll 2 dice" in text(await club.press(club.alice, done, "Take back"))
    await club.say(club.bob, "dice", faces="ss")
    table = await club.table()
    state = table.view().position
    assert (state.fallen, state.turn, state.units["G2"].points) == ((), WB, 1)
    recap = text(await club.say(club.carol, "recap"))
    stands = "".join(line for line in recap.splitlines() if "~~" not in line)
    assert stands.count("Shoots") == 1 and "🛡️🛡️ survives" in stands and "slain" not in stands
    await club.say(club.alice, "undo")
    await club.say(club.bob, "game agree")
    assert (await club.table()).view().position.units["G2"].points == 2


async def test_taking_back_a_roll_draws_no_new_damage_card(club):
    await club.stage(position({"G2": "2 boltgun"}, {"G4": "gharax"}, scenario=1, state=REAL_DICE))
    await club.say(club.alice, "shoot", unit="G2", target="G4")
    await club.say(club.alice, "dice", faces="hhbb")
    drawn = (await club.table()).play.record.draws
    await club.say(club.bob, "dice", faces="undo")
    await club.say(club.alice, "dice", faces="hhhb")
    table = await club.table()
    assert (table.play.record.draws, table.saved.counter) == (drawn, 1)


async def test_a_roll_stands_once_the_bot_has_dealt_cards_after_it(club):
    forces, points = ({"G2": "boltgun"}, {"G5": "boltgun"}), {"G2": 1, "G5": 0}
    await club.stage(position(*forces, scenario=1, points=points, state=REAL_DICE))
    await club.say(club.alice, "hold", unit="G2")
    await club.say(club.alice, "dice", faces="bbb")
    assert "Ultramarines: roll 3" in text(await club.say(club.bob, "dice", faces="undo"))
    await club.say(club.alice, "dice", faces="hhb")
    await club.say(club.bob, "dice", faces="hbb")
    assert "so it stands" in text(await club.say(club.alice, "dice", faces="undo"))
    recap = text(await club.say(club.carol, "recap"))
    assert recap.count("### Round 2") == 1 and "Holds" in recap


async def test_a_card_for_a_flamers_next_shot_is_offered_on_its_owners_phone_alone(club):
    forces = {"D1": "flamer", "H2": "boltgun"}, {"E3": "boltgun", "F2": "boltgun"}
    battle = position(*forces, hand="concentrated-fire", state=REAL_DICE)
    battle.play.answer(UM, Shoot("D1", "E3"))
    while (decision := battle.play.decision).question is not Question.SPREAD:
        faces = decision.roll and (Face.CRITICAL,) + (Face.BLANK,) * (decision.roll.dice - 1)
        battle.play.answer(decision.side, Rolled(faces) if faces else decision.options[0])
    await club.start(deploy=False)
    table = replace(await club.table(), play=battle.play)
    mine, theirs = (screen_for(table.seat(player.id)) for player in (club.alice, club.bob))
    assert "Concentrated Fire" in str(mine) and "oncentrated" not in str(theirs)
    assert theirs.choices == mine.choices


async def test_a_refusal_at_a_table_names_the_side_whose_choice_it_is(club):
    defenders = {"G4": "flamer, boltgun"}
    await club.stage(position({"G2": "3 boltgun"}, defenders, scenario=1, state=REAL_DICE))
    await club.walk(club.alice, "Shoot G4", "0 💥", "3 🎯")
    pending = "the Word Bearers are to choose who takes the hits"
    assert pending in text(await club.say(club.alice, "dice", faces="oops"))
    for player in (club.alice, club.bob):
        await club.say(player, "hint", allow=True)
    assert pending in text(await club.say(club.alice, "hint"))
