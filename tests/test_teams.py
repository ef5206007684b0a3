"""A club's game of seven seats, and a second game behind the shared commands, on the example."""

import asyncio
import json

import pytest

from calthbot.app import GAMES, create_bot
from calthbot.chat.settings import Settings
from calthbot.cli import main, options
from calthbot.core.files import ContentError
from calthbot.core.people import SEATS
from calthbot.core.refusals import Stale
from calthbot.store import erasure
from calthbot.store.timings import Stretch
from tests.chat.club import Phone, labels, menus, text
from tests.example import hunt
from tests.limits import walk

DAY = 24 * 3600
MOVED_ON = "The game has moved on"
PACK = 'game = "hunt"\n[scenario]\nid = "hunt-pair"\nname = "A Brace"\nhounds = 2\n'


def with_the_hunt(**settings):
    return create_bot(Settings(painters=0, **settings), [*GAMES, hunt.HuntGame])


@pytest.fixture
def simcord_bot(monkeypatch):
    async def think(self, thinker, level, rival):
        return thinker(level)

    monkeypatch.setattr("calthbot.table.opponent.Opponent._think", think)
    monkeypatch.setattr("calthbot.chat.easel.png", lambda picture: repr(picture).encode())
    return with_the_hunt()


async def restart(club):
    with club.env.time_context():
        await club.env.bot.put_away()
    await club.env.restart_bot(with_the_hunt())


async def take(club, who, *seats, under=None):
    return await Phone(club, who).pick(under or club.post, *seats)


async def seats_panel(club, who):
    return await club.press(who, await club.say(who, "board"), "Seats")


async def panel(club, who):
    return await club.press(who, await club.say(who, "board"), "Take turn")


async def players(club):
    return (await club.table()).saved.players


async def three_people(club, **options):
    """Alice has the Scout, Bob the other Hounds, and Carol the Fox."""
    await club.say(club.alice, "game new", scenario="hunt-big", **options)
    await take(club, club.bob, "All the Hounds that are left")
    await take(club, club.carol, "Fox")


async def rest(club, who):
    while (table := await club.table()).is_turn_of(who.id):
        await club.hall.move(table.saved, who.id, (table.sides_of(who.id)[0], "rest"))
    await club.env.bot.desk.postman.deliver(club.channel.id)


async def test_seats_are_claimed_given_back_and_left_to_the_computer(club):
    alice, bob, carol = club.alice, club.bob, club.carol
    await club.say(alice, "game new", scenario="great hunt")
    challenge = club.post
    assert f"**Hounds**\n- Scout · {alice.mention}\n- Tracker · *free*" in text(challenge)
    assert labels(challenge) == ["Join", "Start", "Give back", "Withdraw"]
    assert "on one team" in text(await take(club, bob, "Beagle", "Fox"))
    assert "Take a seat first" in text(
        await club.press(bob, await club.press(bob, club.post, "Start"), "Start with recruits")
    )
    earlier = await club.press(carol, club.post, "Give back")
    assert "Tracker and Beagle" in text(await take(club, bob, "Tracker", "Beagle"))
    assert "took none" in text(await take(club, carol, "Beagle", "Basset", under=earlier))
    assert not club.post.attachments and club.pinged() == []
    assert "can call this challenge off" in text(await club.press(bob, club.post, "Withdraw"))
    await restart(club)
    await take(club, bob, "Beagle", under=await club.press(bob, club.post, "Give back"))
    assert await players(club) == {"scout": alice.id, "tracker": bob.id}

    starting = await club.press(bob, club.post, "Start")
    assert labels(starting) == ["Start with recruits", "Start with veterans", "Back"]
    posts = len(club.posts())
    await club.press(bob, starting, "Start with recruits")
    table = await club.table()
    assert list(table.saved.players.values()) == [alice.id, bob.id, *[SEATS["recruit"]] * 5]
    assert table.awaited == ("scout", "tracker") and table.saved.event_count == 4 * hunt.STEPS
    assert len(club.posts()) == posts + 2 and club.pinged() == []


async def test_people_join_part_way_and_never_change_teams(club):
    alice, bob, carol = club.alice, club.bob, club.carol
    await club.say(alice, "game new", scenario="hunt-big", clock=DAY)
    await take(club, bob, "Tracker", "Beagle", "Basset", "Lurcher")
    await club.press(bob, await club.press(bob, club.post, "Start"), "Start with recruits")
    since = (await club.table()).timing.since
    await club.env.advance_time(60)
    assert "`/game join` offers" in text(await club.press(carol, club.post, "Take turn"))
    await take(club, carol, "Whippet", under=await club.say(carol, "game join"))
    assert (await players(club))["whippet"] == carol.id and club.pinged() == []

    offer = await take(club, carol, "Whippet", under=await seats_panel(club, carol))
    assert "Done" in text(await club.press(carol, offer, "Computer: veteran"))
    assert (await club.table()).timing.since == since
    await restart(club)
    refusal = f"{carol.mention} has played for the Hounds"
    assert refusal in text(await take(club, carol, "Fox", under=await seats_panel(club, carol)))
    assert refusal in text(await club.say(alice, "game handover", to=carol, side="fox"))
    assert "seats handed over (1)" in text(await club.say(carol, "privacy"))

    dave = club.moderator()
    await take(club, dave, "Fox", under=await seats_panel(club, dave))
    assert "plays for the other team" in text(await club.say(alice, "game handover", to=dave))
    await take(club, carol, "Whippet", under=await seats_panel(club, carol))
    assert list((await players(club)).values())[-2:] == [carol.id, dave.id]
    await erasure.erase_person(club.hall.database, carol.id)
    assert not await club.hall.database.read("SELECT * FROM former_players")


async def test_someone_alone_against_the_computer_chooses_whether_to_have_a_rival(club):
    alice, bob = club.alice, club.bob
    await club.say(alice, "game new", scenario="hunt-big", computer="recruit")
    assert "alone" in text(await take(club, bob, "Fox", under=await seats_panel(club, bob)))
    await club.say(alice, "game handover", to=bob, side="fox")
    await club.press(bob, club.post, "Agree")
    assert (await players(club))["fox"] == bob.id


async def test_a_team_mates_move_spoils_only_the_buttons_whose_meaning_it_changes(club):
    alice, bob = club.alice, club.bob
    await three_people(club)
    first, second, third = [await panel(club, alice) for _ in range(3)]
    await club.press(bob, await panel(club, bob), "Walk")
    await restart(club)
    redrawn = await club.press(alice, first, "Dash (+0)")
    assert MOVED_ON in text(redrawn) and "Dash (+1)" in labels(redrawn)
    assert "Scout: walk, on 1" in text(await club.press(alice, second, "Walk"))
    assert MOVED_ON in text(await club.press(alice, third, "Walk"))

    before_an_undo = await panel(club, alice)
    await club.press(bob, await club.press(bob, await panel(club, bob), "Walk"), "Undo")
    assert MOVED_ON in text(await club.press(alice, before_an_undo, "Walk"))

    last_turns = await panel(club, alice)
    for who in (alice, bob, club.carol):
        await rest(club, who)
    await club.press(bob, await panel(club, bob), "Sniff")
    assert MOVED_ON in text(await club.press(alice, last_turns, "Walk"))
    assert (await club.table()).position.spaces["scout"] == 1


def test_a_gap_in_the_revisions_as_after_a_restore_spoils_every_older_button():
    stretch = Stretch().extended(6, [2])
    assert stretch.has_only_mates(1, 5, 6) and not stretch.has_only_mates(1, 4, 6)
    assert not stretch.has_only_mates(1, 5, 1006)
    assert not stretch.extended(1007, [2]).has_only_mates(1, 6, 1007)


async def test_a_double_press_moves_once_even_behind_a_team_mates_move(club):
    await three_people(club)
    seen = (await club.table()).saved
    await club.hall.move(seen, club.bob.id, ("tracker", "sniff"))
    press = [club.hall.move(seen, club.alice.id, ("scout", "walk")) for _ in range(2)]
    done, doubled = await asyncio.gather(*press, return_exceptions=True)
    assert done[0].position.spaces["scout"] == 1 and isinstance(doubled, Stale)


async def test_the_computer_covers_for_an_absent_team_mate_for_one_turn(club):
    alice, bob, carol = club.alice, club.bob, club.carol
    await three_people(club, clock=DAY)
    assert labels(await seats_panel(club, carol)) == []
    await rest(club, bob)
    cover = "Computer plays Scout this turn"
    assert cover not in labels(await seats_panel(club, alice))
    posts = len(club.posts())
    await club.press(bob, await club.press(bob, club.post, "Seats"), cover)
    assert len(club.posts()) == posts + 1 and club.pinged() == [carol.id]
    assert "for this turn only" in text(club.post) and "Scout: walk, on 1" in text(club.post)
    await rest(club, carol)
    assert sorted(club.pinged()) == [alice.id, bob.id]
    assert (await club.table()).movers["scout"] == alice.id

    await club.press(alice, await panel(club, alice), "Sniff")
    assert "a moment ago" in text(await club.press(bob, await seats_panel(club, bob), cover))


async def test_a_nudge_tells_team_mates_who_have_finished_that_they_need_not_wait(club):
    await three_people(club)
    await club.env.advance_time(DAY + 3600)
    assert "began waiting" in text(club.post) and "have the computer play" not in text(club.post)
    await rest(club, club.bob)
    await club.env.advance_time(2 * DAY)
    assert "have the computer play" in text(club.post)


async def test_a_recap_has_every_turn_that_the_computer_covered(club):
    alice, bob = club.alice, club.bob
    await three_people(club)
    for _ in range(2):
        await club.press(bob, await seats_panel(club, bob), "Computer plays Scout")
        await rest(club, bob)
        await rest(club, club.carol)
    recap = text(await club.say(alice, "recap"))
    assert "Scout: walk, on 1" in recap and "Scout: walk, on 2" in recap


async def test_a_cover_outlasts_a_restart_and_ends_when_its_owner_moves(club, monkeypatch):
    alice, bob = club.alice, club.bob
    await three_people(club)
    with monkeypatch.context() as patch:
        patch.setattr("calthbot.table.opponent.Opponent._move", never)
        await club.press(bob, await seats_panel(club, bob), "Computer plays Scout")
        assert (await club.table()).timing.awaited == (bob.id,)
        await club.press(alice, await panel(club, alice), "Sniff")
        assert sorted((await club.table()).timing.awaited) == [alice.id, bob.id]
        await club.env.advance_time(600)
        await club.press(bob, await seats_panel(club, bob), "Computer plays Scout")
    await restart(club)
    assert "scout" not in (await club.table()).awaited


async def never(self, table):
    return False


async def test_people_move_while_the_computer_thinks_and_its_answer_still_counts(club, monkeypatch):
    alice, opponent = club.alice, club.env.bot.desk.opponent
    await club.say(alice, "game new", scenario="hunt-big")
    with monkeypatch.context() as patch:
        patch.setattr("calthbot.table.opponent.Opponent._move", never)
        await club.press(alice, await club.press(alice, club.post, "Start"), "Start with recruits")
    thinking, go, thoughts = asyncio.Event(), asyncio.Event(), []

    async def slowly(thinker, level, rival):
        thoughts.append(level)
        thinking.set()
        await go.wait()
        return thinker(level)

    monkeypatch.setattr(opponent, "_think", slowly)
    turn = asyncio.create_task(opponent.play_on(club.channel.id))
    await thinking.wait()
    await club.hall.move((await club.table()).saved, alice.id, ("scout", "walk"))
    assert await opponent.play_on(club.channel.id, until=alice.id) and not turn.done()
    go.set()
    await turn
    assert (await club.table()).awaited == ("scout",) and len(thoughts) == 5 * hunt.STEPS


async def test_the_panel_comes_back_before_the_computer_plays_its_seats_of_the_team(club):
    alice = club.alice
    await club.say(alice, "game new", scenario="hunt-big")
    await club.press(alice, await club.press(alice, club.post, "Start"), "Start with recruits")
    await rest(club, alice)
    await club.env.bot.desk.opponent.play_on(club.channel.id, until=alice.id)
    assert (await club.table()).awaited == hunt.HOUNDS
    sent = len(club.env.http_requests)
    await club.say(alice, "do", orders="walk")
    bodies = [str(request.json) for request in club.env.http_requests[sent:]]
    shown = next(n for n, body in enumerate(bodies) if "Dash (+" in body)
    assert "Whippet: walk, on 2" not in "".join(bodies[: shown + 1])
    assert "Whippet: walk, on 2" in "".join(bodies[shown:])


async def test_a_run_of_steps_is_one_post_with_all_its_pictures(club):
    alice = club.alice
    await club.say(alice, "game new", scenario="hunt-1", opponent=club.bob)
    await club.press(club.bob, club.post, "Accept")
    posts, shown = len(club.posts()), await panel(club, alice)
    for _ in range(hunt.STEPS):
        shown = await club.press(alice, shown, "Sniff")
    assert len(club.posts()) == posts + 1 and club.pinged() == [club.bob.id]
    assert text(club.post).count("sniff") == hunt.STEPS and "Seats" not in labels(club.post)
    pictures = {club.env.backend.cdn.get(one.url) for one in club.post.attachments}
    board = await club.say(alice, "board")
    assert len(pictures) == [part["type"] for part in walk(board.components)].count(12) == 3


async def test_some_things_are_never_undone_even_against_the_computer(club):
    alice, bob = club.alice, club.bob
    await club.say(alice, "game new", scenario="hunt-big", computer="recruit")
    assert "Undo" not in labels(await club.press(alice, await panel(club, alice), "Sniff"))
    assert "never taken back" in text(await club.say(alice, "undo"))

    await club.say(alice, "game handover", to=bob, side="tracker")
    await club.press(bob, club.post, "Agree")
    for who in (alice, bob):
        await club.press(who, await panel(club, who), "Walk")
    await club.env.advance_time(5)
    assert "A team-mate has moved since" in text(await club.say(alice, "undo"))
    assert "Taken back" in text(await club.say(bob, "undo"))


async def test_game_new_takes_any_games_scenario_and_side(club):
    alice, bob = club.alice, club.bob
    assert await club.suggest(alice, "game new", "scenario", "hunt") == ["hunt-1", "hunt-big"]
    assert (await club.suggest(alice, "game new", "scenario"))[-2:] == ["hunt-1", "hunt-big"]
    assert await club.suggest(alice, "game new", "scenario", side="foxes") == ["hunt-1", "hunt-big"]
    for said, given in {
        "Choose hunt-1 or hunt-big": {"scenario": "hunt-9"},
        "the Hounds or the Foxes": {"scenario": "hunt-1", "side": "ultramarines"},
        "the Ultramarines or the Word Bearers": {"scenario": "2", "side": "foxes"},
        "takes no `round_limit`": {"scenario": "hunt-1", "dice": "real"},
        "plays as recruit or veteran": {"scenario": "hunt-1", "computer": "captain"},
        "between two people": {"scenario": "hunt-1", "computer": "recruit", "clock": DAY},
    }.items():
        assert said in text(await club.say(alice, "game new", **given))
    await club.say(alice, "game new", side="foxes")
    assert (await club.table()).title == "The Chase"
    await club.say(alice, "game new", scenario="hunt-big", side="foxes", opponent=bob, pace="live")
    assert await players(club) == dict.fromkeys(hunt.HOUNDS, bob.id) | {"fox": alice.id}
    assert labels(club.post) == ["Accept", "Decline"] and not menus(club.post)
    assert (await club.table()).timing.pace == "live"


async def test_rules_hints_and_orders_are_those_of_the_channels_game(club):
    alice, own = club.alice, "A dash is a run"
    assert own in text(await club.say(alice, "rules", topic="dash"))
    assert own not in text(await club.say(alice, "rules", topic="run"))
    await club.say(alice, "game new", scenario="hunt-1", computer="recruit")
    assert own in text(await club.say(alice, "rules", topic="run"))
    assert "Pinned" in text(await club.say(alice, "rules", topic="pinned"))
    assert (await club.suggest(alice, "rules", "topic"))[:2] == ["Dash", "Run"]
    assert text(await club.say(alice, "hint")) == "Try a sniff."
    assert "A Hound rests" in text(await club.say(alice, "orders"))
    without_calth = {one.qualified_name for one in with_the_hunt(games="hunt").tree.walk_commands()}
    assert {"game new", "rules", "hint", "orders"} <= without_calth


async def test_a_pack_that_names_a_game_adds_to_that_game(club):
    dave = club.moderator()

    async def add(pack, name="brace.toml"):
        return text(await club.say(dave, "pack add", file=(name, pack.encode())))

    assert "give 1 to 6" in await add(PACK.replace("= 2", "= 9"))
    assert "hunt, or leave it out" in await add(PACK.replace('"hunt"', '"hnut"'))
    assert "Adds A Brace" in await add(PACK) and "is updated" in await add(PACK)
    assert "another hunt has it" in await add(PACK, "again.toml")
    assert "**brace**" in text(await club.say(dave, "pack list"))
    await club.say(dave, "game new", scenario="A Brace")
    assert list((await club.table()).seats) == ["scout", "tracker", "fox"]
    assert PACK.encode() in club.download(await club.say(dave, "pack remove", name="brace"))
    assert "hunt-pair" not in await club.suggest(dave, "game new", "scenario", "hunt")


def test_a_hosts_folder_holds_packs_for_any_game(tmp_path):
    (tmp_path / "brace.toml").write_text(PACK)
    assert [pack.text for pack in with_the_hunt(packs=tmp_path)._packs] == [PACK]
    with pytest.raises(ContentError, match=r"brace\.toml: game: it cannot be `hunt` here"):
        create_bot(Settings(packs=tmp_path))


def test_the_command_line_hands_a_file_or_a_scenario_to_its_game(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(options, "TOOLS", (*options.TOOLS, hunt.HuntTools()))
    (tmp_path / "brace.toml").write_text(PACK)
    (tmp_path / "bad.toml").write_text(PACK.replace("= 2", "= 9"))
    (tmp_path / "other.toml").write_text('game = "chess"')

    def run(line):
        main(line.split())
        return capsys.readouterr().out

    assert run("check brace.toml") == "Valid: A Brace.\n" and "hexes" in run("check 1")
    assert json.loads(run("sight hunt-1 3 --looking back --occupied 1")) == [0, 2]
    run("draw hunt-big -o hunt.png")
    assert (tmp_path / "hunt.png").read_bytes().startswith(b"\x89PNG")
    for what in ("--scenario hunt-1 --foxes veteran", "--pack brace.toml"):
        assert json.loads(run(f"selfplay {what}")) == {"wins": {"hounds": 1}}
    for line, said in {
        "check bad.toml": "give 1 to 6",
        "check other.toml": "other.toml: game: `chess` is not calth, hulk or hunt",
        "sight 1 A1 --looking back": "--looking is for hunt, not calth",
        "selfplay --scenario hunt-1 --ultramarines recruit": "is for calth, not hunt",
    }.items():
        with pytest.raises(SystemExit):
            run(line)
        assert said in capsys.readouterr().err


async def test_someone_who_deletes_their_data_leaves_their_seats_to_the_computer(club):
    await three_people(club)
    await rest(club, club.alice)
    for who in (club.bob, club.alice):
        warning = await club.press(who, await club.say(who, "privacy"), "Delete my data")
        await club.press(who, warning, "Delete it all")
        await club.env.advance_time(60)
        table = await club.table()
        assert table.is_turn_of(club.carol.id) is table.is_live is (who is club.bob)
        assert "Nothing" in text(await club.say(who, "privacy"))
