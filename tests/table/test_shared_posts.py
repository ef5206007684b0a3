"""Actions that nobody waited between share a post, and no post is lost while it is held."""

from dataclasses import replace

import pytest

from calthbot.core.people import SEATS
from calthbot.core.refusals import Refused
from calthbot.games.calth.rules.answers import Hold, PlayCard
from calthbot.games.calth.store.snapshots import save
from calthbot.games.calth.table.challenge import Challenge
from calthbot.present.public_posts import announced
from calthbot.present.story import POST_LIMIT, length
from calthbot.store import games, outbox
from calthbot.store.codec import from_data
from calthbot.store.timings import Posting, Timing
from calthbot.table import endings, mail, seating
from calthbot.table.consent import Kind
from calthbot.table.opponent import Opponent
from tests.battle import UM, WB, position
from tests.evening import ALICE, BOB, CAROL, CHANNEL, GUILD, MINUTE, apart

RECRUIT = SEATS["recruit"]


async def due(evening):
    """What the postman would send now."""
    database, sent = evening.hall.database, []
    while row := await outbox.first(database, CHANNEL):
        if row.is_last and row.held_until > evening.now:
            break
        ruleset, bundle, post = await mail.read(database, row)
        sent.append(announced(post, ruleset.telling(bundle, post, False)))
        await outbox.sent(database, row, None)
    return sent


async def against_the_computer(evening, battle=None, posting=Posting.SHARED):
    battle = battle or position({"A8": "boltgun", "B7": "boltgun"}, {"A1": "boltgun"}, scenario=1)
    wish = Challenge(GUILD, CHANNEL, ALICE, RECRUIT, UM, 1).invitation()
    saved = (await evening.hall.invite(replace(wish, posting=posting))).saved
    async with evening.hall.database.transaction() as connection:
        await games.update(connection, replace(saved, snapshot=save(battle.play), revision=1))
    await evening.posts()


def computer(evening, sent):
    """It thinks in this process, and what is due after each of its moves goes into `sent`."""

    async def post(channel):
        sent.extend(await due(evening))

    async def think(thinker, level, rival):
        return thinker("recruit")

    opponent = Opponent(evening.hall, 1, post)
    opponent._think = think
    return opponent


async def test_an_action_and_the_computers_reply_share_a_post_across_a_restart(evening):
    await against_the_computer(evening)
    await evening.move(ALICE, Hold("A8"))
    assert not await due(evening)
    await evening.restart()
    await computer(evening, sent := []).play_on(CHANNEL)
    (post,) = sent
    assert (
        "`1` 🔵 **A8** Holds.\n`2` 🔻 **A1** " in post.text and "Ultramarines to act" in post.text
    )
    assert [number.text for number in post.picture.numbers] == ["1", "2"]


async def test_a_stalled_computer_only_delays_the_post_and_nothing_is_told_twice(evening):
    await against_the_computer(evening)
    await evening.move(ALICE, Hold("A8"))
    (at,) = (await outbox.due_times(evening.hall.database)).values()
    assert evening.now < at < evening.now + MINUTE
    evening.now = at
    sent = await due(evening)
    await computer(evening, sent).play_on(CHANNEL)
    assert ["**A8** Holds" in post.text for post in sent] == [True, False]
    assert "🔻 **A1** " in sent[1].text


@pytest.mark.parametrize("then", ["take back their last", "resigned", "pass from"])
async def test_a_held_post_goes_before_an_undo_a_resignation_or_a_handover(evening, then):
    await against_the_computer(evening)
    await evening.move(ALICE, Hold("A8"))
    table = await evening.table()
    if then == "resigned":
        await evening.hall.resign(CHANNEL, table.saved.id, ALICE)
    elif then == "pass from":
        await seating.hand_over(evening.hall, table, WB, CAROL, ALICE)
    else:
        await evening.propose(ALICE, Kind.UNDO)
    held, after = await due(evening)
    assert "**A8** Holds" in held.text and then in after.text and "Holds" not in after.text


async def test_a_card_shares_its_actions_post_and_goes_alone_if_none_follows(evening):
    for waited, posts in ((MINUTE, 1), (5 * MINUTE, 2)):
        await evening.stage(apart(hand="blood-offering dark-portents"))
        await evening.move(BOB, PlayCard("dark-portents"))
        evening.now += waited
        sent = await due(evening)
        await evening.move(BOB, Hold("A1"))
        sent += await due(evening)
        told = "".join(post.text for post in sent)
        assert len(sent) == posts and told.count("Dark Portents") == told.count("Holds") == 1
        await evening.hall.resign(CHANNEL, None, BOB)


async def test_a_game_may_have_a_post_for_every_action_and_its_rematch_keeps_that(evening):
    await against_the_computer(evening, posting=Posting.EACH)
    await evening.move(ALICE, Hold("A8"))
    sent = await due(evening)
    await computer(evening, sent).play_on(CHANNEL)
    assert len(sent) == 2 and "`1`" not in sent[1].text
    with pytest.raises(Refused, match="Nothing changed"):
        await seating.set_pace(evening.hall, CHANNEL, ALICE, None, Posting.EACH)
    await evening.hall.resign(CHANNEL, None, ALICE)
    again = await endings.rematch(evening.hall, CHANNEL, None, ALICE)
    assert (await evening.table()).timing.posting is again.timing.posting is Posting.EACH
    assert from_data(Timing, {"pace": "live"}).posting is Posting.SHARED, "as a release stored it"


async def test_plans_are_posted_action_by_action_once_the_game_is_changed_to_that(evening):
    await evening.stage(apart())
    await seating.set_pace(evening.hall, CHANNEL, ALICE, None, Posting.EACH)
    assert "every action has a post" in (await due(evening))[0].text
    await evening.plan(ALICE, "A8 hold; B7 hold")
    await evening.plan(BOB, "A1 hold; B2 hold")
    await evening.run_plan(BOB)
    sent = await due(evening)
    assert [post.text.count("Holds") for post in sent] == [1] * 4
    assert [bool(post.footer) for post in sent] == [False] * 3 + [True]


@pytest.mark.parametrize("posting", Posting)
async def test_after_a_wipe_out_the_computer_plays_out_the_rest_in_one_post(evening, posting):
    left = {"A1": "3 boltgun", "B2": "2 boltgun", "C2": "flamer"}
    await against_the_computer(evening, position({}, left, scenario=1, turn=WB), posting)
    await computer(evening, sent := []).play_on(CHANNEL)
    (post,) = sent
    assert "The Word Bearers win" in post.text and "Holds: " in post.text
    assert length(f"{post.text}\n{post.caption}") <= POST_LIMIT


async def test_only_a_person_who_is_left_alone_can_have_the_game_finished(evening):
    await evening.stage(apart())
    opponent, id = computer(evening, []), (await evening.table()).saved.id
    with pytest.raises(Refused, match="can no longer act"):
        await opponent.finish_for(CHANNEL, id, BOB)
    await evening.hall.resign(CHANNEL, None, BOB)
    await evening.stage(position({}, {"A1": "boltgun"}, scenario=1, turn=WB))
    for other, why in ((ALICE, "whose turn it is"), (CAROL, "not playing")):
        with pytest.raises(Refused, match=why):
            await opponent.finish_for(CHANNEL, id + 1, other)
    assert (await opponent.finish_for(CHANNEL, id + 1, BOB)).result is WB
    (post,) = await due(evening)
    assert post.text.count(f"plays on for <@{BOB}>") == 1 and post.text.startswith(f"<@{ALICE}>")
