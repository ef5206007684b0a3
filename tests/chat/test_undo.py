"""Undo, draws and rematches."""

from tests.battle import WB, position
from tests.chat.club import labels, text


def duel(**options):
    forces = {"G2": "3 boltgun", "A8": "boltgun"}, {"G4": "3 boltgun", "A1": "boltgun"}
    return position(*forces, scenario=1, turn=WB, **options)


async def where(club):
    return (await club.table()).play.game.position


async def test_a_move_that_revealed_nothing_is_taken_back_at_once_and_announced(club):
    await club.stage(duel())
    assert "nothing to undo" in text(await club.say(club.bob, "undo"))
    before, revision = await where(club), (await club.table()).saved.revision
    done = await club.say(club.bob, "advance", unit="A1", to="A2")
    await club.restart()
    assert "Taken back" in text(await club.press(club.bob, done, "Undo"))
    assert "take back their last action.**" in text(club.post) and club.to_act() is club.bob
    assert await where(club) == before and (await club.table()).saved.revision == revision + 2
    assert "~~🔻 **A1** Advances" in text(await club.say(club.carol, "log"))
    assert "~~🔻 **A1** Advances" in text(await club.say(club.alice, "recap"))


async def test_after_dice_it_takes_consent_and_the_stream_never_goes_back(club):
    await club.stage(duel(hand="hit-the-deck"))
    await club.say(club.alice, "arm", card="Hit the Deck")
    before = await where(club)
    assert "Undo" not in labels(await club.say(club.bob, "shoot", unit="G4", target="G2"))
    counter = (await club.table()).saved.counter
    assert "Proposed" in text(await club.say(club.bob, "undo"))
    assert club.pinged() == [club.alice.id] and await where(club) != before
    await club.press(club.alice, club.post, "Refuse")
    assert "The undo is off" in text(club.post) and club.pinged() == [club.bob.id]
    await club.env.advance_time(5)
    await club.say(club.bob, "undo")
    await club.restart()
    await club.press(club.alice, club.post, "Agree")
    assert "by agreement" in text(club.post) and await where(club) == before
    await club.say(club.bob, "shoot", unit="G4", target="G2")
    assert "Hit the Deck" in text(club.post), "the card is armed again"
    assert (await club.table()).saved.counter > counter > 0


async def test_passing_where_a_card_could_have_fired_counts_as_revealing(club):
    await club.stage(duel(hand="melta-bomb"))
    await club.say(club.bob, "advance", unit="G4", to="G5")
    assert "Proposed" in text(await club.say(club.bob, "undo"))


async def test_once_the_other_side_or_its_plan_has_acted_it_takes_consent(club):
    await club.stage(duel())
    before = await where(club)
    await club.say(club.alice, "plan", steps="A8 hold; A8 hold")
    await club.say(club.bob, "hold", unit="A1")
    assert "Proposed" in text(await club.say(club.bob, "undo"))
    await club.say(club.alice, "game agree")
    assert await where(club) == before
    plan = text(await club.say(club.alice, "plan"))
    assert "an action was taken back" in plan and "1. A8: Hold\n2. A8: Hold" in plan


async def test_against_the_computer_nobody_is_asked(club):
    await club.say(club.alice, "game new", computer="recruit")
    await club.say(club.alice, "deploy")
    before = await where(club)
    unit = (await club.suggest(club.alice, "hold", "unit"))[0]
    await club.say(club.alice, "hold", unit=unit)
    assert "Taken back" in text(await club.say(club.alice, "undo"))
    assert await where(club) == before


async def test_a_draw_is_agreed_or_lapses_and_a_rematch_swaps_the_sides(club):
    await club.start(pace="live")
    await club.say(club.alice, "game draw")
    await club.say(club.bob, "hold", unit="B3")
    assert "lapsed" in text(await club.say(club.bob, "game agree"))
    await club.say(club.alice, "game draw")
    await club.press(club.bob, club.post, "Agree")
    assert "agreed to a draw" in text(club.post)
    record = text(await club.say(club.carol, "records", player=club.bob))
    assert f"Against <@{club.alice.id}>: **0 won**, 0 lost, 1 drawn" in record
    await club.restart()
    last = club.post
    assert "not playing" in text(await club.press(club.carol, last, "Rematch"))
    await club.press(club.alice, last, "Rematch")
    assert "**Live:**" in text(club.post) and club.pinged() == [club.bob.id]
    assert "has begun" in text(await club.press(club.bob, last, "Rematch"))
    assert (await club.table()).saved.players[WB] == club.alice.id
