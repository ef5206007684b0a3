"""The club's public posts. Each is worded as it is sent, and not sent if it is no longer news."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from calthbot.club.screens import tournaments as screens
from calthbot.club.screens.tournaments import button, title, way_in
from calthbot.club.screens.wording import Naming
from calthbot.core.people import mention, mentions
from calthbot.core.screen import Screen, Tone
from calthbot.present.notices import moment
from calthbot.store.games import SavedGame
from calthbot.store.notices import Notice, Topic
from calthbot.store.tournaments import Entry, Stage, Tournament

_MOST_PAIRINGS = 20


@dataclass(frozen=True, slots=True)
class Announcement:
    channel: int
    screen: Screen
    wanted: Sequence[int] = ()
    """Who should be pinged. The first line names them."""
    late_ping: str = ""
    """What follows someone's name, if their ping has to wait for the end of their quiet hours."""

    def held_for(self, user: int) -> "Announcement":
        screen = Screen(f"{mention(user)}, {self.late_ping}", choices=self.screen.choices)
        return replace(self, screen=screen, wanted=[user] * (user in self.wanted))


def taken_up(game: SavedGame, awaited: Sequence[int]) -> Announcement | None:
    """Whoever is `awaited` has their ping from the game itself."""
    if not game.is_unfinished:
        return None
    asker = game.challenger
    takers = mentions(user for user in game.players.values() if user != asker)
    news = f"{takers} has taken up your request, and {game.bundle.name} has begun."
    wanted = [asker] * (asker not in awaited)
    return Announcement(game.channel_id, Screen(f"{mention(asker)}, {news}"), wanted, news)


async def of_tournament(
    notice: Notice, tournament: Tournament, awaited: Sequence[int], naming: Naming
) -> Announcement | None:
    """`awaited` is for a fixture's game, as in `taken_up`."""
    screen: Screen | None
    match notice.topic:
        case Topic.INVITATION:
            return _invitation(tournament, notice.subject)
        case Topic.FIXTURE:
            return _greeting(tournament, notice.subject, awaited)
        case Topic.LAST_DAY:
            return _last_day(tournament, notice.subject)
        case Topic.CLAIM | Topic.DISPUTE | Topic.SETTLED:
            return _of_a_result(tournament, notice.subject, notice.topic)
        case Topic.SIGN_UP:
            screen = _sign_up(tournament)
        case Topic.ROUND:
            screen = await _round(tournament, notice.subject, naming)
        case Topic.FINAL:
            screen = await _with_standings(
                tournament, _final(tournament), "Final standings", naming
            )
        case Topic.CORRECTION:
            screen = await _correction(tournament, notice.subject, naming)
        case Topic.WITHDRAWAL | Topic.ABSENCE:
            who = mention(tournament.entrants[notice.subject].user)
            why = ", after losing two matches running on time" * (notice.topic is Topic.ABSENCE)
            screen = Screen(f"{title(tournament)} goes on without {who}{why}.")
        case _:
            why = ", since fewer than two players entered" * (len(tournament.playing) < 2)
            screen = Screen(f"{title(tournament)} is cancelled{why}.")
    return Announcement(tournament.channel_id, screen) if screen else None


def _sign_up(tournament: Tournament) -> Screen | None:
    if tournament.stage is not Stage.SIGN_UP:
        return None
    enter = [button(tournament, "Sign up", "enter", tone=Tone.GO)]
    return Screen(
        f"🏆 A tournament: {title(tournament)}\n{screens.terms_text(tournament)}",
        choices=[*([] if tournament.terms.by_invitation else enter), way_in(tournament, "Details")],
    )


def _invitation(tournament: Tournament, user: int) -> Announcement | None:
    if tournament.stage is not Stage.SIGN_UP or tournament.entry_of(user) is not Entry.INVITED:
        return None
    news = f"you are invited to play in {title(tournament)}, by {mention(tournament.organiser)}."
    choices = [*screens.answers(tournament), way_in(tournament, "Details")]
    screen = Screen(f"{mention(user)}, {news}", choices=choices)
    return Announcement(tournament.channel_id, screen, [user], news)


def _greeting(tournament: Tournament, number: int, awaited: Sequence[int]) -> Announcement | None:
    fixture, terms = tournament.fixtures[number], tournament.terms
    if fixture.outcome or not fixture.channel:
        return None
    event, users = f"round {fixture.round} of {title(tournament)}", tournament.users(fixture)
    lines = [
        f"{mentions(users)}, you meet in {event}.",
        f"{screens.sides_text(tournament, fixture)}.",
        "-# Running out of time loses the game."
        if terms.turn_seconds
        else f"Play **{terms.scenario(fixture.round).name}** on a real table, and report it here.",
    ]
    if tournament.round_ends:
        lines.append(f"-# The round ends {moment(tournament.round_ends)}.")
    label = "We played on a real table" if terms.turn_seconds else "Report the result"
    choices = [button(tournament, label, "game", number), way_in(tournament, "The tournament")]
    wanted = [user for user in users if user not in awaited]
    screen = Screen("\n".join(lines), choices=choices)
    return Announcement(fixture.channel, screen, wanted, f"your game in {event} is here.")


def _last_day(tournament: Tournament, number: int) -> Announcement | None:
    fixture = tournament.fixtures[number]
    if fixture.outcome or not (fixture.channel and tournament.round_ends):
        return None
    users = tournament.users(fixture)
    cost = (
        "A game that is still under way is then drawn"
        if fixture.is_live
        else "Neither of you scores unless you have both confirmed a result by then"
    )
    ends = moment(tournament.round_ends)
    news = f"round {fixture.round} of {title(tournament)} ends {ends}. {cost}."
    choices = [] if fixture.is_live else [button(tournament, "Report the result", "game", number)]
    screen = Screen(f"{mentions(users)}, {news}", choices=choices)
    return Announcement(fixture.channel, screen, users, news)


def _of_a_result(tournament: Tournament, number: int, topic: Topic) -> Announcement | None:
    fixture = tournament.fixtures[number]
    channel, again = fixture.channel or tournament.channel_id, ("game", number)
    if topic is Topic.SETTLED:
        text = f"Round {fixture.round}: {screens.fixture_text(tournament, fixture)}."
        return Announcement(channel, Screen(text, choices=[way_in(tournament)]))
    if topic is Topic.DISPUTE:
        news = (
            f"{mentions(tournament.users(fixture))} have not agreed on their result. They can "
            "report it again, or you can set it."
        )
        choices = [button(tournament, "Report or set the result", *again)]
        screen = Screen(f"{mention(tournament.organiser)}, {news}", choices=choices)
        post = Announcement(channel, screen, [tournament.organiser], news)
        return None if fixture.outcome or fixture.claim else post
    if fixture.claim is None:
        return None
    (other,) = (tournament.entrants[p].user for p in fixture.players if p != fixture.claimant)
    news = f"is this right? {screens.claim_text(tournament, fixture)} ({title(tournament)})"
    choices = [
        button(tournament, "Confirm", *again, "report", fixture.claim, tone=Tone.GO),
        button(tournament, "That is not right", *again, "dispute"),
    ]
    return Announcement(
        channel, Screen(f"{mention(other)}, {news}", choices=choices), [other], news
    )


async def _round(tournament: Tournament, round: int, naming: Naming) -> Screen:
    scenario = tournament.terms.scenario(round).name
    matches = [one for one in tournament.fixtures if one.round == round and one.leg == 1]
    lines = [
        f"{title(tournament)} · round {round} of {tournament.rounds} · {scenario}",
        *(f"- {screens.fixture_text(tournament, replace(one, channel=0))}" for one in matches),
    ]
    if more := len(lines[1 + _MOST_PAIRINGS :]):
        lines[1 + _MOST_PAIRINGS :] = [f"-# And {more} more, under **Pairings**."]
    choices = [
        button(tournament, "My games", "player", tone=Tone.MAIN),
        button(tournament, "Pairings", "round", round, 0),
    ]
    if round == 1:
        return Screen("\n".join(lines), choices=[*choices, way_in(tournament, "Details")])
    before = replace(tournament, fixtures=[one for one in tournament.fixtures if one.round < round])
    screen = await _with_standings(before, "\n".join(lines), f"After round {round - 1}", naming)
    return replace(screen, choices=[*choices, *screen.choices])


def _final(tournament: Tournament) -> str:
    if (user := screens.winner(tournament)) is None:
        return f"{title(tournament)} is over. No game was scored, so it has no winner."
    return f"🏆 {mention(user)} wins {title(tournament)}!{screens.tie_text(tournament)}"


async def _correction(tournament: Tournament, number: int, naming: Naming) -> Screen:
    fixture = tournament.fixtures[number]
    news = (
        f"{title(tournament)} · round {fixture.round}: {screens.fixture_text(tournament, fixture)}."
    )
    if tournament.stage is Stage.OVER:
        news += f"\n{_final(tournament)}"
    return await _with_standings(tournament, news, "Corrected standings", naming)


async def _with_standings(tournament: Tournament, text: str, status: str, naming: Naming) -> Screen:
    table = await screens.table(tournament, status, 0, naming)
    choices = [button(tournament, "Standings", "standings", 0), way_in(tournament, "Details")]
    return Screen(text, table.picture, table.alt, choices=choices)
