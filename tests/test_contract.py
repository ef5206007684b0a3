"""What the host gives to any game, shown on ours and on the three-seat example, over restarts."""

import json
from dataclasses import replace

import pytest

from calthbot.app import GAMES, create_bot
from calthbot.chat.client import now
from calthbot.core.people import SEATS, mention
from calthbot.core.refusals import Refused
from calthbot.dice.stream import commitment
from calthbot.games.calth.table.challenge import Challenge
from calthbot.games.calth.table.ruleset import RULES
from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.store.bundles import Bundle
from calthbot.games.hulk.table.ruleset import RULES as HULK
from calthbot.table import archive, selfplay
from calthbot.table.ruleset import Invitation, Unverified
from tests.battle import UM, WB, position
from tests.chat.club import labels, text
from tests.example import race
from tests.games.hulk.board.kit import CORRIDOR
from tests.games.hulk.table.playing import board, stage

HOUR, DAY = 3600, 24 * 3600
RECRUIT = SEATS["recruit"]
RULESETS = [RULES, HULK, race.RULES]


def both_games():
    return create_bot(games=[*GAMES, race.RaceGame])


@pytest.fixture
def simcord_bot(monkeypatch):
    monkeypatch.setattr("calthbot.table.ledger.new_secret", lambda: bytes([1]) * 32)
    return both_games()


class Played:
    """A game in the club. The `team` moves first, against the `rival`."""

    def __init__(self, club):
        self.club, self.stranger = club, club.guild.add_member(club.env.create_user("erin"))

    async def restart(self):
        with self.club.env.time_context():
            await self.club.env.bot.put_away()
        await self.club.env.restart_bot(both_games())

    async def say(self, who, command, **options):
        """A few seconds on, so that it is not taken for a double tap."""
        await self.club.env.advance_time(5)
        return text(await self.club.say(who, command, **options))

    async def snapshot(self):
        return (await self.club.table()).seen()

    def pings(self):
        """Everyone pinged since this was last asked, as often as they were."""
        sends, self.counted = self.club.sends()[self.counted :], len(self.club.sends())
        return sorted(int(u) for send in sends for u in send["allowed_mentions"].get("users", []))

    counted = 0


class PlayedCalth(Played):
    ruleset, name = RULES, "The Wrath of Veridia"
    quiet_word, loud_word, seat = "Holds", "Shoots", WB

    def __init__(self, club):
        super().__init__(club)
        self.team, self.rival = [club.bob], club.alice
        self.units = ["A1", "A8"]

    async def challenge(self):
        await self.say(self.team[0], "game new", side=WB.value)

    async def start(self, clock=0):
        forces = {"G2": "3 boltgun", "A8": "boltgun"}, {"G4": "3 boltgun", "A1": "boltgun"}
        await self.club.stage(position(*forces, scenario=1, turn=WB), clock=clock)

    async def move_quietly(self, who):
        return await self.say(who, "hold", unit="A8" if who is self.rival else "A1")

    async def roll(self, who):
        return await self.say(who, "shoot", unit="G4", target="G2")

    @staticmethod
    def between_computers():
        return Challenge(1, 2, RECRUIT, RECRUIT, UM, 1).invitation()


class PlayedHulk(Played):
    ruleset, name = HULK, "Test"
    quiet_word, loud_word, seat = "moves", "fires", "marines"

    def __init__(self, club):
        super().__init__(club)
        self.team, self.rival = [club.bob], club.alice

    async def challenge(self):
        await self.say(self.team[0], "game new", scenario="hulk-1")

    async def start(self, clock=0):
        line = board(CORRIDOR, "terminator A1 east", "purestrain S1 west", "purestrain T1 west")
        await stage(self.club, line, {"marines": self.team[0], "genestealers": self.rival}, clock)

    async def move_quietly(self, who):
        return await self.say(who, "do", orders="end" if who is self.rival else "1 B1; end")

    async def roll(self, who):
        return await self.say(who, "do", orders="1 shoot S1")

    @staticmethod
    def between_computers():
        bundle = Bundle.of(shipped()["hulk-1"])
        return Invitation(
            HULK, bundle, 1, 2, RECRUIT, dict.fromkeys(HULK.seats_in(bundle), RECRUIT)
        )


class PlayedRace(Played):
    ruleset, name = race.RULES, race.NAME
    quiet_word, loud_word, seat = "walks", "dashes", "scout"

    def __init__(self, club):
        super().__init__(club)
        self.team, self.rival = [club.bob, club.carol], club.alice

    async def challenge(self, clock=0):
        await self.say(self.team[0], "race", hours=clock // HOUR)

    async def seat_everyone(self, clock=0):
        await self.challenge(clock)
        for who in (self.team[1], self.rival):
            await self.say(who, "game join")

    async def start(self, clock=0):
        await self.seat_everyone(clock)
        for who, lucky in zip([*self.team, self.rival], "456", strict=True):
            await self.choose(who, lucky)

    async def choose(self, who, label):
        panel = await self.club.press(who, await self.club.say(who, "board"), "Take turn")
        return text(await self.club.press(who, panel, label))

    async def move_quietly(self, who):
        return await self.choose(who, "Walk")

    async def roll(self, who):
        return await self.choose(who, "Dash")

    @staticmethod
    def between_computers():
        return Invitation(
            race.RULES, race.CONTENT, 1, 2, RECRUIT, dict.fromkeys(race.SEATS, RECRUIT)
        )


each_game = pytest.mark.parametrize(
    "kind", [PlayedCalth, PlayedHulk, PlayedRace], ids=["calth", "hulk", "race"]
)


@pytest.fixture
def game(kind, club):
    return kind(club)


@pytest.fixture
def teams(club):
    """The example alone, for what needs team-mates."""
    return PlayedRace(club)


def ids(*people):
    return sorted(person.id for person in people)


async def until(club, hour):
    """The next time that it is this hour in UTC."""
    await club.env.advance_time((hour * HOUR - now()) % DAY + 1)


@each_game
async def test_seats_are_joined_and_handed_over_and_the_computer_plays_its_own(game, club):
    first, *others = everyone = [*game.team, game.rival]
    await game.challenge()
    for who in others:
        assert "has not begun" in await game.say(first, "undo")
        await game.restart()
        assert "You command the" in text(await club.press(who, club.post, "Join"))
    table = await club.table()
    assert table.is_live and sorted(table.saved.players.values()) == ids(*everyone)
    assert commitment(table.saved.secret) in text(club.post)
    assert "not playing" in await game.say(game.stranger, "undo")

    await game.say(first, "game handover", to=game.stranger)
    assert "That is for" in await game.say(game.rival, "game agree")
    await game.restart()
    await club.press(game.stranger, club.post, "Agree")
    assert (await club.table()).saved.players[game.seat] == game.stranger.id

    await game.say(game.stranger, "game handover", computer="veteran")
    await game.say(game.rival, "game agree")
    await game.restart()
    table = await club.table()
    assert table.saved.players[game.seat] == SEATS["veteran"]
    assert table.saved.event_count > 0 and table.is_live and game.seat not in table.awaited


@each_game
async def test_only_calth_lets_someone_who_has_left_one_team_sit_on_another(game, club):
    await game.start()
    await game.say(game.team[0], "game handover", to=game.stranger)
    await game.say(game.stranger, "game agree")
    said = await game.say(game.rival, "game handover", to=game.team[0])
    assert ("Proposed" if game.ruleset is RULES else "cannot sit on another team") in said


@each_game
async def test_a_move_is_committed_posted_after_a_failure_and_taken_back(game, club):
    await game.start()
    mover, start = game.team[0], await game.snapshot()
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    assert "will be sent again" in await game.move_quietly(mover)
    moved = await game.snapshot()
    assert moved != start and game.quiet_word not in text(club.post)
    await game.restart()
    await club.env.advance_time(60)
    assert await game.snapshot() == moved
    assert [post.id for post in club.posts() if game.quiet_word in text(post)] == [club.post.id]
    assert club.image(club.post).startswith(b"\x89PNG")

    assert "Taken back" in await game.say(mover, "undo")
    assert await game.snapshot() == start

    await game.roll(mover)
    rolled = (await club.table()).saved.counter
    assert "Proposed" in await game.say(mover, "undo") and club.pinged() == [game.rival.id]
    await game.restart()
    for who in game.team:
        assert "🚫" in text(await club.press(who, club.post, "Agree"))
    assert await game.snapshot() != start
    await club.press(game.rival, club.post, "Agree")
    assert await game.snapshot() == start and (await club.table()).saved.counter == rolled > 0


@each_game
async def test_a_game_is_listed_retold_verified_counted_and_forgotten(game, club):
    await game.start()
    mover = game.team[0]
    await game.roll(mover)
    await game.restart()
    assert game.loud_word in await game.say(game.rival, "recap")
    assert game.loud_word in await game.say(game.stranger, "log")
    for who in (*game.team, game.rival):
        listed, is_awaited = await game.say(who, "games"), (await club.table()).is_turn_of(who.id)
        assert game.name in listed and ("### Waiting for you" in listed) == is_awaited
    early = club.download(await club.say(game.stranger, "game export"))
    with pytest.raises(Unverified, match="not over"):
        archive.check(early, RULESETS)

    await game.say(mover, "game resign", confirm=True)
    assert sorted(club.pinged()) == ids(*game.team[1:], game.rival)
    await game.restart()
    film = club.image(await club.press(game.stranger, club.post, "Replay"))
    assert film.startswith(b"GIF")
    has_review = game.ruleset is RULES
    assert ("Review" in labels(club.post)) is has_review
    told = await game.say(game.stranger, "game review")
    assert ("Review of" if has_review else "This game has no review") in told
    reply = await club.say(game.stranger, "game export")
    assert f"{game.ruleset.key}-game-1.json" in text(reply)
    export = club.download(reply)
    found = archive.check(export, RULESETS, commitment(bytes([1]) * 32))
    assert found.rolls > 0 and found.results == (await club.table()).saved.counter
    forged = json.loads(export)
    forged["dice"][0]["value"] += 1
    with pytest.raises(Unverified, match="not what the secret gives"):
        archive.check(json.dumps(forged).encode(), RULESETS)

    records = await game.say(game.stranger, "records")
    assert all(f"{who.mention}: **0 won**, 1 lost" in records for who in game.team)
    own = await game.say(game.stranger, "records", player=game.rival)
    assert own.startswith(f"### {game.rival.mention}: **1 won**, 0 lost")

    kept = await club.say(mover, "privacy")
    assert "games (1)" in text(kept)
    await club.press(mover, await club.press(mover, kept, "Delete my data"), "Delete it all")
    await game.restart()
    assert "Nothing" in await game.say(mover, "privacy")
    assert str(mover.id).encode() not in club.download(await club.say(game.rival, "game export"))


@each_game
async def test_a_clock_warns_the_team_and_its_rival_claims_the_default_or_the_win(game, club):
    await game.start(clock=DAY)
    game.pings()
    assert "time runs out" in await game.say(game.rival, "game claim")
    await club.env.advance_time(19 * HOUR)
    assert "your time runs out" in text(club.post) and game.pings() == ids(*game.team)
    await game.restart()
    await club.env.advance_time(5 * HOUR + 60)
    assert "run out of time" in text(club.post) and club.pinged() == [game.rival.id]
    assert "nothing to claim" in await game.say(game.team[-1], "game claim")
    await club.press(game.rival, club.post, "Play the default")
    assert (await club.table()).is_turn_of(game.rival.id)
    assert "Proposed" in await game.say(game.team[-1], "undo")

    await club.env.advance_time(DAY + 60)
    await game.restart()
    assert "won on time" in await game.say(game.team[-1], "game claim", what="win")
    table = await club.table()
    assert table.saved.result == table.team_of(game.seat)


@each_game
async def test_each_awaited_person_has_one_ping_in_their_own_waking_hours(game, club):
    await game.start()
    await until(club, 23)
    for hour, who in enumerate(game.team, 6):
        await game.move_quietly(who)
        await game.say(who, "reminders", quiet=f"22:00-0{hour}:00")
    game.pings()
    await game.move_quietly(game.rival)
    await game.restart()
    await until(club, 5)
    assert game.pings() == []
    for hour, who in enumerate(game.team, 6):
        await until(club, hour)
        assert game.pings() == [who.id] and "it is your move" in text(club.post)
    await until(club, 5)
    assert game.pings() == []
    await until(club, 6)
    assert game.pings() == [game.team[0].id] and "⏰" in text(club.post)


@each_game
@pytest.mark.shipped_maps
def test_the_computer_plays_a_whole_game_against_itself(kind):
    def played():
        moves = list(selfplay.play_out(kind.between_computers(), bytes(32), 24))
        return moves[-1][0], [event for _, progress in moves for event in progress.events]

    (table, events), (_, again) = played(), played()
    assert table.is_over and table.result in table.ruleset.seats.values() and events == again


async def test_two_games_run_side_by_side_and_calths_commands_keep_to_calth(teams, club):
    await teams.start()
    start, first = await teams.snapshot(), club.channel
    for command, options in (
        ("hold", {"unit": "A1"}),
        ("deploy", {}),
        ("hand", {}),
        ("plan", {"steps": "A1 hold"}),
        ("dice", {"faces": "undo"}),
        ("game adjust", {"changes": "round 2"}),
    ):
        said = await teams.say(club.bob, command, **options)
        assert said == "🚫 That is not for this channel's game, which is The Race.", command
    assert await teams.say(club.bob, "hint") == "🚫 The Race has no hints."
    assert await club.suggest(club.bob, "hold", "unit") == []
    assert "Pinned" in await teams.say(club.bob, "rules", topic="pinned")
    assert "holds one at a time" in await teams.say(club.bob, "game new")

    club.channel = club.guild.create_text_channel("second")
    calth = PlayedCalth(club)
    await calth.start()
    await calth.restart()
    assert "Plan" in labels(await club.press(club.bob, club.post, "Take turn"))
    await calth.move_quietly(club.bob)
    listed = await teams.say(club.bob, "games")
    assert listed.index("The Race") < listed.index("Not waiting") < listed.index(calth.name)
    club.channel = first
    assert await teams.snapshot() == start
    assert "The Scout walks to 1." in await teams.move_quietly(club.bob)
    assert "race" not in [command.name for command in create_bot().tree.get_commands()]


async def test_team_mates_act_in_either_order_under_one_clock_that_nothing_winds(teams, club):
    scout, tracker = teams.team
    await teams.start(clock=DAY)
    deadline = (await club.table()).timing.deadline
    teams.pings()
    for who, mate in ((tracker, scout), (scout, tracker)):
        await teams.move_quietly(who)
        assert (await club.table()).timing.awaited == (mate.id,)
        await club.env.advance_time(HOUR)
        assert "Taken back" in await teams.say(who, "undo")
        timing = (await club.table()).timing
        assert sorted(timing.awaited) == ids(scout, tracker) and timing.deadline == deadline
    assert teams.pings() == []
    await teams.say(scout, "game handover", to=tracker)
    await teams.say(tracker, "game agree")
    timing = (await club.table()).timing
    assert timing.awaited == (tracker.id,) and timing.deadline == deadline


async def test_team_mates_are_pinged_and_nudged_by_their_own_settings(teams, club):
    scout, tracker = teams.team
    await teams.say(scout, "reminders", quiet="22:00-07:00")
    await until(club, 23)
    await teams.seat_everyone()
    assert teams.pings() == [tracker.id]
    await teams.choose(scout, "1")
    await until(club, 12)
    assert teams.pings() == []

    await teams.say(scout, "undo")
    for who in teams.team:
        await teams.say(who, "reminders", nudge=0)
    await club.env.advance_time(2 * DAY)
    assert teams.pings() == []
    await teams.say(scout, "reminders", nudge=24)
    await club.env.advance_time(HOUR)
    assert teams.pings() == [scout.id]


async def test_a_team_has_one_vote_which_either_of_its_people_may_cast(teams, club):
    scout, tracker = teams.team
    await teams.say(tracker, "reminders", quiet="22:00-07:00")
    await until(club, 23)
    await teams.seat_everyone()
    await teams.choose(tracker, "1")
    teams.pings()
    either = f"{scout.mention} or {tracker.mention}"
    assert f"{either} must agree" in await teams.say(teams.rival, "game pause", days=1)
    assert f"{either}, do you agree?" in text(club.post) and teams.pings() == [scout.id]
    assert "a proposal to answer" in await teams.say(tracker, "games")
    await teams.restart()
    await until(club, 7)
    assert teams.pings() == [tracker.id]
    await club.press(tracker, club.post, "Agree")
    assert "No clock or reminders until" in text(club.post)

    await teams.say(scout, "game draw")
    assert f"That is for {teams.rival.mention}" in await teams.say(tracker, "game agree")
    await teams.say(teams.rival, "game agree", answer=False)
    await teams.say(teams.rival, "game handover", computer="recruit")
    await teams.say(tracker, "game agree")
    assert (await club.table()).saved.players["fox"] == RECRUIT


async def test_nobody_is_seated_unasked_or_on_both_teams_of_other_peoples_game(teams, club):
    scout, tracker = teams.team
    named = {"scout": scout.id, "tracker": tracker.id, "fox": teams.rival.id}
    wish = Invitation(race.RULES, race.CONTENT, club.guild.id, club.channel.id, scout.id, named)
    for players in (named, {"scout": scout.id, "fox": tracker.id}):
        with pytest.raises(Refused, match="one other person"):
            await club.hall.invite(replace(wish, players=players))
    await teams.challenge()
    await teams.say(tracker, "game join")
    assert "seat already" in await teams.say(tracker, "game join")
    await teams.say(scout, "game resume")
    assert teams.pings() == [] and "An open challenge" in text(club.post)

    await teams.say(teams.rival, "game join")
    await teams.say(teams.rival, "game resign", confirm=True)
    said = [await teams.say(who, "game rematch") for who in (teams.rival, scout, tracker)]
    assert "has begun" in said[-1] and (await club.table()).saved.players["fox"] == tracker.id


async def test_team_mates_against_the_computer_have_no_clock_and_keep_their_secrets(teams, club):
    scout, tracker = teams.team
    await teams.say(scout, "race", hours=1, computer=True)
    await teams.say(tracker, "game join")
    await teams.choose(scout, "3")
    await teams.choose(tracker, "5")
    await teams.restart()
    assert "The Fox picks" in text(club.post) and sorted(club.pinged()) == ids(scout, tracker)
    await club.env.advance_time(2 * HOUR)
    assert "The Fox picks" in text(club.post) and "due" not in text(club.post)

    assert "lucky number is 3" in text(await club.walk(scout))
    export = json.loads(club.download(await club.say(scout, "game export")))
    assert export["position"]["lucky"] == {}
    assert [event["secret"] for event in export["events"]] == [None] * 3
    await teams.say(tracker, "game handover", computer="recruit")
    assert f"to {mention(RECRUIT)}" in "".join(map(text, club.posts()))


async def test_do_takes_a_buttons_label_in_a_game_that_reads_no_orders_of_its_own(teams, club):
    await teams.start()
    scout = teams.team[0]
    assert await club.suggest(scout, "do", "orders") == ["Walk", "Dash"]
    assert "Choose Walk or Dash" in await teams.say(scout, "do", orders="fly")
    assert "not your turn" in await teams.say(teams.rival, "do", orders="walk")
    assert "The Scout walks to 1" in await teams.say(scout, "do", orders="walk")
