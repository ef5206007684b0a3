"""What has changed its arguments or left its class, called as the release's own code called it."""

import json
import random
from dataclasses import replace
from types import SimpleNamespace

import discord
import pytest
from calthbot.chat.companions import AIDES
from calthbot.content.shelf import Pack
from calthbot.players import intents
from calthbot.players.autopilot import default_answer
from calthbot.players.habits import WAYS
from calthbot.present.companions import common
from calthbot.present.descriptions import house_content, read_unit
from calthbot.present.posts import Occasion, Post, post_screen
from calthbot.present.referee import Notebook
from calthbot.present.refusals import Refused
from calthbot.rules import events as ev
from calthbot.rules.answers import Advance, Hold, Shoot
from calthbot.rules.bout import Bout
from calthbot.rules.position import Ending
from calthbot.rules.procedure import Question
from calthbot.table.progress import Change, play_on
from calthbot.table.refereeing import Match, Referee
from calthbot.table.table import Table
from discord import app_commands, ui

from calthbot.chat import CalthBot, create_bot, desk, layout, starting
from calthbot.chat.commands import COMMANDS, days, dice, looking, server
from calthbot.chat.replies import Visit, respond
from calthbot.chat.settings import Settings
from calthbot.dice import stream
from calthbot.present import lists, posts, reminders
from calthbot.store import codec, listings, outbox, people, proposals, sittings, slips
from calthbot.store.database import Database
from calthbot.store.games import Status
from calthbot.store.history import Before
from calthbot.store.timings import Pace, Timing
from calthbot.table import archive, endings, mail, undo
from calthbot.table.consent import Kind
from calthbot.table.hall import Challenge, Hall
from calthbot.table.opponent import Opponent
from calthbot.table.tray import Overtaken, State, Tray
from tests.battle import UM, WB, position
from tests.chat.club import Phone, text
from tests.evening import ALICE, BOB, CHANNEL, GUILD, HOUR, apart
from tests.packs import SEVENTH


@pytest.fixture
async def hall(evening):
    """Bob is to act, with units in A1 and B2."""
    await evening.stage(apart())
    return evening.hall


@pytest.fixture
def tray(evening):
    return Tray(evening.hall.database, lambda: 0, random.Random(1))


async def letters(hall):
    found = []
    while row := await outbox.first(hall.database, CHANNEL):
        found.append(await mail.open_letter(hall.database, row))
        await outbox.sent(hall.database, row, None)
    return found


def labels(buttons):
    return [button.label for button in buttons]


async def test_a_database_opened_without_kinds_holds_calth(tmp_path):
    hall = Hall(await Database.open(tmp_path / "old.db"), lambda: 0)
    try:
        with pytest.raises(Refused, match="No campaign"):
            await hall.look_at_campaign(CHANNEL)
        made = await hall.challenge(Challenge(GUILD, CHANNEL, ALICE, ALICE, UM, None))
        table = await hall.look_at_campaign(CHANNEL)
        assert isinstance(table, Table) and table.saved.id == made.saved.id
        assert table.saved.players == {UM: ALICE, WB: ALICE}
        assert desk.record(table).screen.text.endswith("Now playing Scenario 1.")
    finally:
        await hall.database.close()


async def test_a_move_is_committed_with_a_change_and_can_be_undone(hall, evening):
    async with hall.at(CHANNEL, None) as table:
        change = Change.move(table, BOB)
        table.play.answer(WB, Advance("A1", "A2"))
        events = await hall.ledger.commit(table, change)
    assert [type(event) for event in events] == [ev.Moved]
    assert undo.reveals_nothing(table, iter(events), WB)
    assert not undo.reveals_nothing(table, [ev.TimedOut(UM)], WB)
    assert await hall.recap(await hall.look(CHANNEL), BOB) == events
    ((content, post),) = await letters(hall)
    assert isinstance(post, Post) and (post.ping, post.waiting) == (ALICE, UM)
    assert "A2" in post_screen(content, post).text
    assert await evening.propose(BOB, Kind.UNDO) is None
    assert "A1" in (await hall.look(CHANNEL)).view().position.units


async def test_an_imposed_move_is_marked_and_carries_its_notice(hall):
    async with hall.at(CHANNEL, None) as table:
        change = Change.move(table, ALICE, imposed=True)
        change = replace(change, record=None, in_person=None, absent=WB, notice="Too slow.")
        table.play.answer(WB, default_answer(table.view(WB), table.play.decision, table.orders[WB]))
        await hall.ledger.commit(table, change)
    turn, is_free = await undo.last_action(hall, table, BOB)
    assert isinstance(turn.before, Before) and turn.before.imposed and not is_free
    assert [post.notice for _, post in await letters(hall)] == ["Too slow."]


async def test_play_on_rolls_the_dice_and_gives_events_and_turns(evening):
    await evening.stage(position({"A3": "boltgun"}, {"A1": "boltgun"}, scenario=1, turn=WB))
    table, luck = await evening.table(), stream.Stream(bytes(32), 0)
    change = Change.move(table, BOB)
    table.play.answer(WB, Shoot("A1", "A3"))
    events, (turn,) = play_on(table, change, luck)
    assert events and events == table.play.game.events and turn.side is WB
    assert turn.before.timing.turn_seconds is None and turn.before.timing.waiting_for is None
    assert stream.verify(bytes(32), stream.commitment(bytes(32)), luck.results) and luck.results
    assert not stream.verify(bytes(32), stream.commitment(bytes(32)), luck.results[1:])


async def test_a_resignation_is_committed_as_an_aside_and_its_export_verifies(hall):
    async with hall.at(CHANNEL, None) as table:
        change = Change.aside(table, BOB, "Enough.")
        table.play.resign(WB)
        await hall.ledger.commit(table, change, abandon=False)
    saved = await hall.find(CHANNEL)
    assert (saved.status, saved.result) == (Status.OVER, UM)
    export = await archive.export(hall.database, table)
    assert archive.verify(export).hash == stream.commitment(saved.secret)
    with pytest.raises(archive.Unverified, match="SHA-256"):
        archive.verify(export, "00")


@pytest.mark.parametrize(
    ("ending", "status", "result"),
    [(Ending.AGREED, Status.OVER, "draw"), (Ending.CLOSED, Status.ABANDONED, None)],
)
async def test_a_game_is_ended_with_no_winner(hall, ending, status, result):
    async with hall.at(CHANNEL, None) as table:
        await endings.end(hall, table, BOB, ending, "That is all.")
    table = await hall.look(CHANNEL)
    assert (table.saved.status, table.saved.result) == (status, result)
    assert table.view().position.outcome.ending is ending
    assert [post.notice for _, post in await letters(hall)] == ["That is all."]


async def test_a_repair_is_announced(hall):
    async with hall.at(CHANNEL, None) as table:
        await hall.ledger.repair(table)
    assert [post.occasion for _, post in await letters(hall)] == [Occasion.REPAIRED]


async def test_a_new_table_is_like_the_old_with_its_own_secret_and_can_be_stored(hall):
    like = replace(await hall.find(CHANNEL), channel_id=9)
    table = hall.ledger.new_table(like, like.bundle, True, False, Timing(Pace.LIVE, HOUR))
    assert (table.saved.id, table.saved.revision) == (0, 0) and table.saved.secret != like.secret
    assert codec.load(like.bundle.content, table.saved.snapshot)[0].game.position.real_dice
    async with hall.database.transaction() as connection:
        await hall.ledger.create(connection, table, ALICE)
    stored = await hall.look(9)
    assert (stored.question, stored.saved.players) == (Question.SET_UP, like.players)
    assert (stored.timing.pace, stored.timing.turn_seconds) == (Pace.LIVE, HOUR)


async def test_usual_habits_are_those_of_the_person_that_make_sense(hall):
    (topic, ways), (other, _), *_ = WAYS.items()
    way = list(ways)[-1]
    async with hall.database.transaction() as connection:
        await people.put(connection, BOB, people.Person(habits={topic: way, other: "dance"}))
    assert await hall.ledger.usual_habits(BOB) == {topic: way}


async def test_a_hint_is_a_legal_order(hall):
    opponent, table = Opponent(hall, 4, None), await hall.look(CHANNEL)
    try:
        idea = await opponent.hint(table, BOB)
    finally:
        await opponent.close()
    assert table.play.fault(WB, idea.answer) is None


def test_a_post_and_a_checkpoint_take_their_fields_in_order():
    battle = apart()
    post = Post(Occasion.NOTICE, battle.state, {UM: ALICE, WB: BOB}, WB, Question.ACTIVATE, BOB)
    assert (post.waiting, post.ping, post.events) == (WB, BOB, ())
    screen = post_screen(battle.game.content, replace(post, notice="Hello."))
    assert screen.text.startswith("Hello.") and f"<@{BOB}>" in screen.text + screen.caption
    assert labels(posts.STAND_IN.footer) == ["Take turn", "Plan", "Hand", "Recap"]
    before = Before(battle.state, {UM: {"card": "first"}}, (WB,), None, True)
    assert (before.armed, before.ward, before.imposed) == ({UM: {"card": "first"}}, (WB,), True)
    for thing, kind in ((post, Post), (before, Before)):
        assert codec.from_data(kind, codec.to_data(thing)) == thing
    with pytest.raises(TypeError, match="position"):
        Post(Occasion.NOTICE)


def test_a_subclass_of_a_post_makes_its_own_kind():
    class Mine(Post):
        pass

    assert type(Mine(Occasion.NOTICE, None)) is Mine and issubclass(Mine, Post)
    assert not isinstance(Post(Occasion.NOTICE, None), Mine)


async def test_the_list_of_games_marks_a_stopped_plan(hall, evening):
    (game,) = found = await listings.of_person(hall.database, BOB)
    assert "plan has stopped" in lists.games_text(found, BOB, evening.now, [game.id])
    assert "plan has stopped" not in lists.games_text(found, BOB, evening.now)
    assert lists.games_text([], BOB, 0).startswith("You have no game of Calth under way.")


async def test_a_roll_is_kept_found_and_revised_once(tray):
    roll, again = tray.roll("3d6", False), tray.roll("2d8", False)
    slip = await tray.keep(ALICE, CHANNEL, roll)
    assert await tray.find(slip.id, CHANNEL) == (slip, roll) and isinstance(roll, State)
    revised = await tray.revise(slip, again)
    assert await tray.find(slip.id, CHANNEL) == (revised, again)
    with pytest.raises(Overtaken):
        await tray.revise(slip, roll)
    with pytest.raises(Refused, match="expired"):
        await tray.find(slip.id, CHANNEL + 1)


async def test_a_referees_notebook_is_kept_for_the_person(tray):
    content = house_content()
    bout = Bout(read_unit(content, "3 terminators"), read_unit(content, "gharax"), False)
    judge = Referee(content, Match(bout), await tray.notebook(ALICE), tray.luck)
    judge.begin()
    assert judge.notebook.damage
    slip = await tray.keep(ALICE, CHANNEL, judge.match, judge.notebook)
    assert await tray.find(slip.id, CHANNEL) == (slip, judge.match)
    assert (await tray.notebook(ALICE)).damage == judge.notebook.damage
    await tray.revise(slip, judge.match, Notebook(("Veteran",), ("legs",)))
    assert await tray.notebook(ALICE) == Notebook(("Veteran",), ("legs",))
    assert json.loads(await slips.notebook(tray.database, ALICE))["damage"] == ["legs"]
    assert await tray.notebook(BOB) == Notebook()


async def test_a_proposal_is_found_and_a_plan_rehearsed(hall, evening):
    await evening.plan(BOB, "A1 advance A2; B2 hold")
    table = await hall.look(CHANNEL)
    rehearsal = intents.rehearse(table.view(WB), WB, table.orders[WB].plan.steps)
    assert [order for _, order in rehearsal] == [Advance("A1", "A2"), Hold("B2")]
    assert await proposals.find(hall.database, table.saved.id) is None
    await evening.propose(BOB, Kind.DRAW)
    assert (await proposals.find(hall.database, table.saved.id)).proposer == BOB


def test_zones_are_listed_by_name():
    assert "Europe/London" in reminders.zones().values()


async def test_a_desk_is_built_from_a_hall_and_plays(evening):
    class Postman:
        deliver = None

    await evening.stage(apart(hand="shroud-of-smoke"))
    hall, postman, pack = evening.hall, Postman(), Pack.read(SEVENTH.encode(), "pack.toml")
    mine = desk.Desk(hall, postman, lambda: evening.now, Settings(), [pack])
    assert postman.arrived_late == mine.timekeeper.heard_late
    assert 7 in (await mine.shelves.shelf(GUILD)).scenarios
    assert 7 in (await Visit(mine, GUILD, CHANNEL, BOB).shelf()).scenarios
    table = await hall.look(CHANNEL)
    panel = desk.panel(table, BOB)
    assert panel.address == layout.Address(table.saved.id, table.saved.revision)
    assert [label[:2] for label in labels(panel.screen.extras)] == ["A1", "B2"]
    assert "Hold" in str(labels(desk.panel(table, BOB, ["unit", "A1"]).screen.choices))
    assert "Shroud of Smoke" in desk.secrets(table, BOB).screen.text
    assert "Shroud of Smoke" not in desk.secrets(table, ALICE).screen.text
    assert labels(desk.arming(table, BOB, "shroud-of-smoke").screen.footer) == ["Back"]
    assert desk.arming(table, ALICE, "shroud-of-smoke") == desk.secrets(table, ALICE)
    reply = await mine.move(table, BOB, Advance("A1", "A2"))
    assert reply.screen.text.startswith("✅") and "Undo" in labels(reply.screen.footer)
    for _ in range(2):
        recap = (await mine.recap(await hall.look(CHANNEL), BOB)).screen.text
        assert recap.startswith("**From your last turn on**") and "A2" in recap
    await mine.opponent.close()
    await mine.workers.close()


def test_the_lists_of_commands_make_the_whole_bot():
    bot = create_bot()
    listed = (*COMMANDS, *(aide.group for aide in AIDES))
    assert sorted(c.name for c in listed) == sorted(c.name for c in bot.tree.get_commands())
    assert (server.setup,) == server.COMMANDS
    assert [len(module.COMMANDS) for module in (days, dice, looking)] == [7, 5, 9]
    assert {aide.companion.name: aide.companion.title for aide in AIDES} == common.TITLES
    assert server.setup.to_dict(bot.tree) == bot.tree.get_command("setup").to_dict(bot.tree)


class TestABotMadeFromSettingsAlone:
    @pytest.fixture
    def simcord_bot(self):
        @app_commands.command(description="Play yourself")
        async def solo(interaction: discord.Interaction):
            me = interaction.user.id
            wish = Challenge(interaction.guild_id, interaction.channel_id, me, me, UM, 1)
            await respond(interaction, lambda visit: starting.challenge(interaction, wish, None))

        bot = CalthBot(Settings())
        bot.tree.add_command(solo)
        return bot

    async def test_it_has_every_game_and_takes_a_command_of_ones_own(self, club):
        assert text(await club.say(club.alice, "solo")).split("\n")[0] == "✅ The game has begun."
        assert set((await club.table()).saved.players.values()) == {club.alice.id}
        assert isinstance(club.env.bot.desk, desk.Desk)
        await Phone(club, club.alice).say("hulk new")
        ((id,),) = await club.hall.database.read("SELECT id FROM sittings")
        entries = await sittings.log(club.hall.database, id)
        assert entries[0].text in common.log_screen(AIDES[0].companion, entries, None).text


def test_a_message_loses_its_controls_and_keeps_its_text():
    view = ui.LayoutView()
    view.add_item(ui.TextDisplay("Hello"))
    view.add_item(ui.ActionRow(ui.Button(label="Go", custom_id="go")))
    message = SimpleNamespace(
        components=list(map(discord.components._component_factory, view.to_components()))
    )
    assert [part.content for part in layout.without_controls(message).children] == ["Hello"]
