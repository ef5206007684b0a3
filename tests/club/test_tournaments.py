"""Tournaments through the real bot."""

import discord
import pytest

from calthbot.club import pairing, standings
from calthbot.store.tournaments import Entry, How, Outcome, Stage
from tests.chat.club import labels, text
from tests.club.server import DAY, HIDDEN, HOUR, MINUTE, SHOWN


async def play_out(server, fixture, loser):
    await server.move(fixture.channel, 6)
    await server.resign(fixture.channel, loser)


@pytest.mark.parametrize(("format", "length"), [("swiss", 4), ("round-robin", 9)])
async def test_a_nine_player_season_runs_by_itself(server, weeks, format, length):
    """The earlier in this list wins. Ivan drops out in round 2, and Heidi runs out of time once."""
    names = ("erin", "frank", "grace", "judy", "heidi", "ivan")
    players = [server.alice, server.bob, server.carol, *map(server.member, names)]
    heidi, ivan = players[-2:]
    await server.open()
    await server.hold(players, format=format, clock=7 * DAY)
    began, has_slept = server.env.now(), False
    while (season := await server.tournament()).stage is Stage.RUNNING:
        fixtures = await server.open_fixtures()
        await server.wait(3 * DAY)
        if season.round == 2:
            asked = await server.say(ivan, "tournament withdraw")
            await server.press(ivan, asked, "Withdraw")
        late = next((f for f, *pair in fixtures if heidi in pair and ivan not in pair), None)
        late = None if has_slept else late
        for fixture, *pair in fixtures:
            if fixture is not late and (season.round < 2 or ivan not in pair):
                await play_out(server, fixture, max(pair, key=players.index))
        if season.round in (1, 3):
            await server.restart()
        if late:
            while not (await server.hall.look(late.channel)).is_turn_of(heidi.id):
                await server.move(late.channel)
            has_slept = True
        await server.wait(7 * DAY + HOUR if late else MINUTE)
        assert (await server.tournament()).round == min(season.round + 1, length)
    assert season.stage is Stage.OVER and (server.env.now() - began).days >= 14
    hows = [fixture.how for fixture in season.fixtures]
    assert hows.count(How.TIME) == 1 and How.BYE in hows and None not in hows
    assert season.entry_of(ivan.id) is Entry.OUT
    pairs = [(fixture.first, fixture.second) for fixture in season.fixtures]
    assert len(set(map(frozenset, pairs))) == len(pairs)
    assert max(map(abs, pairing.side_balance(pairs).values())) <= (format == "swiss")
    table = [season.entrants[row.place].user for row in standings.table(season)]
    assert table[0] == server.alice.id and len(table) == 9
    assert format == "swiss" or table[:7] == [who.id for who in players[:7]]
    posts = [post for post in server.posts() if "**Cup**" in text(post)]
    assert sum(f" of {length} ·" in text(post) for post in posts) == length
    assert sum(bool(post.attachments) for post in posts) == length
    assert f"{server.alice.mention} wins **Cup**" in text(posts[-1])
    games = [fixture for fixture in season.fixtures if fixture.game]
    assert len(server.channel.threads) == len(games)
    assert all(" won · R" in thread.name for thread in server.channel.threads)
    assert len(await server.database.read("SELECT 1 FROM results")) == len(games)
    assert f"won by {server.alice.mention}" in text(await server.board())


async def test_a_calth_match_is_two_games_with_sides_swapped_and_scenarios_in_turn(server):
    players = [server.alice, server.bob, server.carol]
    await server.hold(players, scenario="2, wrath of veridia", games=2, format="round-robin")
    for number in (2, 1):
        (one, first, second), (other, *swapped) = await server.open_fixtures()
        assert swapped == [second, first]
        for fixture, blue in ((one, first), (other, second)):
            table = await server.hall.look(fixture.channel)
            assert table.saved.players["ultramarines"] == blue.id
            assert table.title.startswith(f"Scenario {number}") and table.timing.deadline
            thread = server.place(fixture.channel)
            greeting, opening = server.posts(thread)
            assert "you meet in round" in text(greeting) and "Take turn" in labels(opening)
            await server.say(first, "game resign", thread, confirm=True)
        assert number == 1 or len(server.pings(first)) == 2
        await server.wait()


async def test_at_the_live_pace_a_second_game_waits_for_the_first(server):
    await server.hold([server.alice, server.bob], games=2, clock=5 * MINUTE)
    ((fixture, first, second),) = await server.open_fixtures()
    await server.wait(6 * MINUTE)
    ((_, *swapped),) = await server.open_fixtures()
    assert swapped == [second, first]
    assert "claim" not in "".join(map(text, server.posts(server.place(fixture.channel))))


async def test_it_is_set_up_by_buttons_and_each_player_must_consent(server):
    alice, bob, carol, dave = server.alice, server.bob, server.carol, server.dave
    assert "Manage Server or Manage Events" in text(
        await server.say(bob, "tournament new", name="x")
    )
    screen = await server.say(dave, "play")
    for label in ("⚙️ Settings", "🏆 Club", "Tournaments"):
        screen = await server.press(dave, screen, label)
    mixed = await server.fill(dave, screen, "New", name="Cup", what=["calth:1", "race:1"])
    assert "all of one game" in text(mixed)
    screen = await server.fill(dave, mixed, "Open the form", what=["race:1"], entry=["invite"])
    wrong = await server.fill(dave, screen, "Rounds and", rounds="lots")
    assert "from 1 to 12" in text(wrong)
    screen = await server.fill(dave, wrong, "Open the form", rounds="1", days="10")
    for who in (alice, bob):
        screen = await server.choose_person(dave, screen, "Invite", who)
    await server.say(dave, "tournament invite", player=carol)
    assert "two players" in text(await server.say(dave, "tournament start"))
    await server.wait()
    invitation = server.with_button("Accept")
    assert len(server.pings(carol)) == 1
    assert "by invitation" in text(await server.press(server.member("erin"), invitation, "Accept"))
    await server.press(carol, invitation, "Decline")
    assert "said no" in text(await server.say(dave, "tournament invite", player=carol))
    await server.press(alice, invitation, "Accept")
    await server.say(bob, "tournament join")
    assert "for the organiser" in text(await server.say(bob, "tournament start"))
    assert "round 1 of 1" in text(await server.press(dave, screen, "Start now"))
    assert {one.user for one in (await server.tournament()).entrants} == {alice.id, bob.id}
    assert "sign-up is closed" in text(await server.press(carol, invitation, "Accept"))


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"scenario": "the campaign"}, "not a scenario for a tournament"),
        ({"format": "round-robin", "rounds": 3}, "leave out `rounds`"),
        ({"name": "\u200b"}, "a name that can be read"),
        ({"scenario": ","}, "one or more scenarios"),
    ],
)
async def test_bad_terms_are_refused(server, options, why):
    assert why in text(await server.say(server.dave, "tournament new", **{"name": "Cup"} | options))
    assert not await server.database.read("SELECT 1 FROM clubs")


async def test_it_starts_by_itself_or_is_called_off_for_want_of_players(server):
    for name in ("Cup", "Plate"):
        await server.say(server.dave, "tournament new", name=name, scenario="The Race", starts=2)
    assert "say which" in text(await server.say(server.alice, "tournament join"))
    for who in (server.alice, server.bob):
        await server.say(who, "tournament join", tournament="cup")
    await server.restart()
    await server.wait(2 * HOUR + 5)
    assert len(await server.open_fixtures()) == 1
    assert any("**Plate** is cancelled, since fewer" in text(post) for post in server.posts())


async def test_a_game_on_a_real_table_counts_when_both_players_confirm_it(server):
    await server.hold([server.alice, server.bob], clock=0)
    ((fixture, first, second),) = await server.open_fixtures()
    thread = server.place(fixture.channel)
    assert not await server.database.read("SELECT 1 FROM games")
    report = await server.press(first, server.posts(thread)[0], "Report the result")
    await server.press(first, report, "I won")
    await server.wait()
    asked = server.with_button("Confirm", thread)
    assert "two players" in text(await server.press(server.carol, asked, "Confirm"))
    await server.press(first, asked, "Confirm")
    await server.press(second, asked, "That is not right")
    await server.wait()
    assert "not agreed" in text(server.posts(thread)[-1]) and not await server.ratings()
    await server.say(second, "tournament report", thread, result="won")
    await server.wait()
    await server.press(first, server.with_button("Confirm", thread), "Confirm")
    await server.wait()
    assert await server.ratings() == {second.id: 1605, first.id: 1395}
    assert f"{second.mention} wins" in text(server.posts()[-1])
    assert thread.name == f"{first.name} v {second.name} · {second.name} won · Round 1, Cup"
    assert "result already" in text(await server.press(second, asked, "Confirm"))


async def test_a_confirmed_result_closes_the_game_that_the_bot_began(server):
    await server.hold([server.alice, server.bob])
    ((fixture, first, second),) = await server.open_fixtures()
    for who in (first, second):
        await server.say(who, "tournament report", result="drew")
    await server.wait()
    assert not (await server.hall.look(fixture.channel)).is_live
    assert [tuple(r) for r in await server.database.read("SELECT winner FROM results")] == [
        ("draw",)
    ]


@pytest.mark.parametrize(("clock", "outcome"), [(0, Outcome.NEITHER), (7 * DAY, Outcome.DRAW)])
async def test_a_rounds_deadline_settles_what_is_left(server, weeks, clock, outcome):
    await server.hold([server.alice, server.bob], clock=clock, days=1)
    await server.say(server.alice, "tournament report", result="won")
    await server.wait(DAY + MINUTE)
    season = await server.tournament()
    assert season.fixtures[0].outcome is outcome and not season.is_active
    assert ("ahead on seeding" if clock else "has no winner") in text(server.posts()[-1])
    assert not await server.database.read("SELECT 1 FROM games WHERE status = 'live'")


async def test_a_corrected_result_changes_the_standings_ratings_and_thread(server):
    dave = server.dave
    await server.hold([server.alice, server.bob])
    ((fixture, first, second),) = await server.open_fixtures()
    await play_out(server, fixture, second)
    await server.wait()
    assert "for the organiser" in text(await server.say(second, "tournament correct", player=first))
    game = await server.pick(
        dave, await server.say(dave, "tournament correct", player=first), "Game"
    )
    game = await server.pick(dave, game, f"{second.name} won, with the Foxes")
    await server.wait()
    assert await server.ratings() == {second.id: 1605, first.id: 1395}
    assert f"{second.mention} wins" in text(server.posts()[-1])
    assert server.posts()[-1].attachments and f"{second.name} won" in server.channel.threads[0].name
    assert f"{second.mention}: **1 won**" in text(await server.say(dave, "records"))
    await server.pick(dave, game, "Neither scores")
    assert not await server.ratings()


@pytest.mark.parametrize("fault", ["thread", "thread while down", "channel", "real table"])
async def test_a_game_goes_on_when_its_place_is_deleted(server, fault):
    lounge = server.guild.create_text_channel("lounge")
    await server.hold([server.alice, server.bob], clock=0 if fault == "real table" else DAY)
    ((before, first, _),) = await server.open_fixtures()
    if fault == "thread while down":
        await server.env.bot.put_away()
    await server.delete(server.place(before.channel) if fault != "channel" else server.channel)
    if fault == "thread while down":
        await server.restart()
    await server.wait(10)
    ((after, *_),) = await server.open_fixtures()
    (thread,) = (lounge if fault == "channel" else server.channel).threads
    assert after.game == before.game and after.channel == thread.id != before.channel
    assert labels(server.posts(thread)[-1])[0] in ("Take turn", "Report the result")
    assert first.name in thread.name


async def test_it_waits_out_a_discord_that_will_not_open_threads(server):
    server.env.inject_error("POST", "/channels/*/threads", status=503, times=2)
    await server.hold([server.alice, server.bob])
    assert not await server.open_fixtures()
    await server.wait(3 * MINUTE)
    assert len(await server.open_fixtures()) == len(server.channel.threads) == 1


async def test_it_says_when_it_is_shut_out_and_goes_on_when_let_in_even_past_a_name_filter(server):
    await server.say(server.dave, "tournament new", name="Cup", scenario="The Race")
    for who in (server.alice, server.bob):
        await server.say(who, "tournament join")
    channel = server.env.bot.get_channel(server.channel.id)
    await channel.set_permissions(channel.guild.me, create_public_threads=False)
    await server.say(server.dave, "tournament start")
    await server.wait()
    assert "It is waiting" in text(await server.say(server.bob, "tournament show"))
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=200000, times=1)
    await channel.set_permissions(channel.guild.me, overwrite=None)
    await server.wait()
    assert len(await server.open_fixtures()) == 1 and server.channel.threads[0].name == "A game"


async def test_someone_who_loses_twice_running_on_time_is_withdrawn(server, weeks):
    erin = server.member("erin")
    await server.hold([server.alice, server.bob, server.carol, erin], format="round-robin")
    for _ in range(2):
        for fixture, *pair in await server.open_fixtures():
            if erin not in pair:
                await server.resign(fixture.channel, pair[0])
            elif pair[1] is erin:
                await server.move(fixture.channel, 2)
        await server.wait(2 * DAY + HOUR)
    season = await server.tournament()
    assert season.entry_of(erin.id) is Entry.OUT and len(await server.open_fixtures()) == 1
    assert any(f"without {erin.mention}, after losing" in text(post) for post in server.posts())


async def test_a_closed_game_scores_nothing_and_a_cancelled_tournaments_games_go_on(server, weeks):
    dave = server.dave
    await server.hold([server.alice, server.bob, server.carol, server.member("erin")], clock=DAY)
    (closed, *_), (left, *_) = await server.open_fixtures()
    await server.say(dave, "game close", server.place(closed.channel), confirm=True)
    assert (await server.tournament()).fixtures[0].outcome is Outcome.NEITHER
    assert "under way" in text(
        await server.press(dave, await server.say(dave, "club setup"), "Close")
    )
    await server.press(dave, await server.say(dave, "tournament cancel"), "Cancel it")
    await server.wait(2 * DAY)
    assert (await server.hall.look(left.channel)).is_live
    assert any("/game claim" in text(post) for post in server.posts(server.place(left.channel)))


async def test_nobody_else_can_be_given_a_tournaments_seat(server):
    await server.hold([server.alice, server.bob])
    ((fixture, first, _),) = await server.open_fixtures()
    refusal = await server.say(
        first, "game handover", server.place(fixture.channel), to=server.carol
    )
    assert "stay with those who were paired" in text(refusal)


async def test_pings_wait_for_the_end_of_quiet_hours(server):
    players, hour = [server.alice, server.bob], server.env.now().hour
    for who in players:
        await server.say(who, "reminders", quiet=f"{hour}:00-{(hour + 3) % 24}:00")
    await server.hold(players)
    await server.wait(2 * HOUR)
    assert await server.open_fixtures() and not any(map(server.pings, players))
    await server.wait(HOUR + MINUTE)
    assert [len(server.pings(who)) for who in players] == [1, 1]


async def test_names_stay_text(server, painted):
    kenji = server.member("kenji", nick="健二 **@everyone**")
    await server.hold([server.alice, kenji], name="# **@everyone** <@1> [x](https://a.b)")
    ((fixture, *_),) = await server.open_fixtures()
    await server.resign(fixture.channel, server.alice)
    await server.wait()
    assert server.club.image(server.posts()[-1]).startswith(b"\x89PNG")
    said = "".join(text(post) for post in server.posts() if post.components)
    assert not [bad for bad in ("@everyone", "<@1>", "](", "://", "****", "健二") if bad in said]
    assert (
        f"{kenji.mention} wins" in said and "健二 **@everyone**" in server.channel.threads[0].name
    )


async def test_a_tournament_in_a_hidden_channel_is_hidden(server):
    guild = server.guild
    role = guild.create_role("events", permissions=discord.Permissions(manage_events=True))
    erin = server.member("erin", roles=[role])
    rights = {guild.default_role: HIDDEN, erin: SHOWN, guild.roles["TestBot"]: SHOWN}
    den = guild.create_text_channel("den", overwrites=rights)
    await server.open()
    assert "Sign-up is open" in text(await server.say(erin, "tournament new", den, name="Secret"))
    assert "Secret" not in text(await server.board())
    assert "no such" in text(await server.say(server.bob, "tournament join", tournament="#1"))
    assert "cannot write" in text(
        await server.say(erin, "tournament invite", den, player=server.bob)
    )


async def test_a_private_tournament_does_not_move_into_view_when_its_channel_is_deleted(server):
    lounge = server.guild.create_text_channel("lounge")
    await server.hold([server.alice, server.bob])
    channel = server.env.bot.get_channel(server.channel.id)
    await channel.set_permissions(channel.guild.me, view_channel=True)
    await channel.set_permissions(channel.guild.default_role, view_channel=False)
    await server.wait()
    await server.delete(server.channel)
    await server.wait(10)
    assert not server.posts(lounge)
    assert "Cup" not in text(await server.say(server.carol, "tournament show", lounge))
    waiting = await server.say(server.dave, "tournament show", lounge)
    assert "its channel was deleted" in text(waiting)
    await server.press(server.dave, waiting, "Go on in this channel")
    await server.wait(10)
    assert "Take turn" in labels(server.posts(lounge.threads[0])[-1])


async def test_differing_reports_call_the_organiser_and_the_last_day_calls_the_players(
    server, weeks
):
    players = [server.alice, server.bob]
    await server.hold(players, clock=0, days=2)
    await server.say(server.alice, "tournament report", result="won")
    assert "reported otherwise" in text(
        await server.say(server.bob, "tournament report", result="won")
    )
    await server.wait(DAY - MINUTE)
    assert "not agreed" in server.pings(server.dave)[0]
    assert [len(server.pings(who)) for who in players] == [1, 1]
    await server.wait(2 * MINUTE)
    assert all("Neither of you scores unless" in server.pings(who)[1] for who in players)


async def test_each_is_found_by_its_whole_name_which_no_other_in_the_channel_has(server):
    for name in ("Cup", "Cup 2", "2026"):
        made = await server.say(server.dave, "tournament new", name=name, scenario="2 1")
        assert "Flood the Vaults and then The Wrath" in text(made)
    for name in ("Cup", "2026"):
        assert f"## {name} ·" in text(
            await server.say(server.bob, "tournament join", tournament=name)
        )
    assert "another name" in text(await server.say(server.dave, "tournament new", name="cup"))
