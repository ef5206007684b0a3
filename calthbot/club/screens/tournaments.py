"""A tournament's screens."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from calthbot.club import rounds, standings
from calthbot.club.screens import ratings, routes, wording
from calthbot.club.screens.wording import Naming
from calthbot.core.people import mention
from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import clip, count, listed, sentence
from calthbot.present.home import CLUB
from calthbot.present.notices import duration, moment
from calthbot.store.tournaments import Entry, Fixture, Format, How, Outcome, Stage, Tournament
from render.cards import Rank, Standings

FORMATS = {Format.SWISS: "Swiss", Format.ROUND_ROBIN: "Round robin"}
_A_PAGE, _MOST_NAMED = 20, 40
_HOWS = {
    How.TIME: "on time",
    How.TABLE: "on a real table",
    How.FORFEIT: "by forfeit",
    How.CLOSED: "closed",
    How.DEADLINE: "at the round's deadline",
    How.CORRECTED: "set by the organiser",
}


def title(tournament: Tournament) -> str:
    return f"**{tournament.terms.name}**"


def status(tournament: Tournament) -> str:
    return {
        Stage.SIGN_UP: f"sign-up, {len(tournament.playing)} in",
        Stage.RUNNING: f"round {tournament.round} of {tournament.rounds}",
    }.get(tournament.stage, tournament.stage)


def line(tournament: Tournament) -> str:
    facts = [title(tournament), FORMATS[tournament.terms.format], status(tournament)]
    if tournament.stage is Stage.OVER:
        facts[-1] = won_by(tournament)
    return f"- {' · '.join(facts)}"


def winner(tournament: Tournament) -> int | None:
    """None if nobody scored, except by a bye."""
    rows = standings.table(tournament)
    has_scores = any(row.points > row.byes for row in rows)
    return tournament.entrants[rows[0].place].user if has_scores else None


def won_by(tournament: Tournament) -> str:
    user = winner(tournament)
    return "over, with no winner" if user is None else f"won by {mention(user)}"


def tie_text(tournament: Tournament) -> str:
    """A line that says how the lead was decided, unless that was by points."""
    first, second = standings.table(tournament)[:2]
    how = standings.decider(first, second, tournament.terms.format)
    if how == standings.POINTS or winner(tournament) is None:
        return ""
    rival = mention(tournament.entrants[second.place].user)
    return f"\n-# Level on points with {rival}, and ahead on {how}."


def way_in(tournament: Tournament, label: str = "") -> Button:
    return Button(label or clip(tournament.terms.name, 38), routes.tournament(tournament.id))


def button(tournament: Tournament, label: str, *words: object, tone: Tone = Tone.PLAIN) -> Button:
    return Button(label, routes.tournament(tournament.id, *words), tone)


def listing(tournaments: Sequence[Tournament], may_create: bool) -> Screen:
    none = "None yet." + " Holding one needs Manage Server or Manage Events." * (not may_create)
    new = Button("New tournament…", routes.form("tournament"), Tone.GO)
    return Screen(
        "\n".join(["## Tournaments", *(list(map(line, tournaments)) or [none])]),
        choices=list(map(way_in, tournaments)),
        footer=[*([new] * may_create), CLUB],
    )


def terms_text(tournament: Tournament) -> str:
    terms = tournament.terms
    length = tournament.rounds or terms.rounds * (terms.format is Format.SWISS)
    match = (
        "two games a match, with sides swapped" if terms.legs > 1 else "taking turns at each side"
    )
    pace = f"{duration(terms.turn_seconds)} a turn, and running out of time loses the game"
    lines = [
        f"{FORMATS[terms.format]}, {count(length, 'round') + ', ' if length else ''}{match}",
        clip(listed((one.name for one in terms.scenarios), "and then"), 400),
        pace if terms.turn_seconds else "Played on real tables: both players confirm each result",
    ]
    if terms.round_days:
        lines.append(f"A round lasts {count(terms.round_days, 'day')} at most")
    if tournament.stage is Stage.SIGN_UP:
        organiser = mention(tournament.organiser)
        lines.append(
            f"Starts {moment(terms.starts_at) if terms.starts_at else f'when {organiser} says'}"
        )
        lines += ["By invitation"] * terms.by_invitation
    return "\n".join(f"- {one}" for one in lines)


def front(tournament: Tournament, viewer: int, organises: bool) -> Screen:
    head = f"## {tournament.terms.name} · {status(tournament)}\n{terms_text(tournament)}"
    if tournament.stage is Stage.SIGN_UP:
        screen = _signing_up(tournament, viewer, organises)
    else:
        screen = _under_way(tournament, viewer)
    if organises and tournament.is_unfinished:
        remove = Menu("Withdraw a player…", (), people=routes.tournament(tournament.id, "remove"))
        cancel = button(tournament, "Cancel the tournament", "cancel")
        menus = [*screen.menus, remove] if tournament.entrants else screen.menus
        screen = replace(screen, menus=menus, extras=[*screen.extras, cancel])
    return replace(screen.headed(head), footer=[routes.TOURNAMENTS, CLUB])


def homeless(screen: Screen, tournament: Tournament, exists: bool, organises: bool) -> Screen:
    """Its front, when its channel is shut to the bot or no longer `exists`."""
    why = (
        f"I may not open threads and post in <#{tournament.channel_id}>. Someone who manages the "
        "server can change that channel's permissions, or `/setup`"
        if exists
        else "its channel was deleted"
    )
    move = [button(tournament, "Go on in this channel", "move", tone=Tone.GO)] * organises
    return replace(screen, extras=[*move, *screen.extras]).headed(
        f"⚠️ It is waiting, because {why}. The organiser can move it, with `/tournament show` in "
        "another channel."
    )


def _signing_up(tournament: Tournament, viewer: int, organises: bool) -> Screen:
    lines = []
    for entry, heading in ((Entry.IN, "In"), (Entry.INVITED, "Invited, and yet to answer")):
        if users := [one.user for one in tournament.entrants if one.entry is entry]:
            more = f" and {len(users) - _MOST_NAMED} more" * (len(users) > _MOST_NAMED)
            lines.append(f"**{heading}:** {', '.join(map(mention, users[:_MOST_NAMED]))}{more}")
    own = tournament.entry_of(viewer)
    may_enter = own or not tournament.terms.by_invitation or viewer == tournament.organiser
    choices = [button(tournament, "Sign up", "enter", tone=Tone.GO)] if may_enter else []
    if own is Entry.INVITED:
        choices = answers(tournament)
    elif own is Entry.IN:
        choices = [button(tournament, "Withdraw", "leave")]
    screen = Screen("\n".join(lines) or "Nobody has signed up yet.", choices=choices)
    if not organises:
        return screen
    limits = Button("Rounds and deadline…", routes.form("limits", tournament.id))
    return replace(
        screen,
        menus=[Menu("Invite a player…", (), people=routes.tournament(tournament.id, "invite"))],
        extras=[button(tournament, "Start now", "start", tone=Tone.MAIN), limits],
    )


def answers(tournament: Tournament) -> list[Button]:
    """To an invitation."""
    return [
        button(tournament, "Accept", "enter", tone=Tone.GO),
        button(tournament, "Decline", "leave"),
    ]


def _under_way(tournament: Tournament, viewer: int) -> Screen:
    if not tournament.round:
        return Screen("")
    own, text = tournament.entry_of(viewer), ""
    if tournament.stage is Stage.OVER:
        text = f"🏆 {sentence(won_by(tournament))}.{tie_text(tournament)}"
    elif tournament.stage is Stage.RUNNING:
        ends = f" It ends {moment(tournament.round_ends)}." if tournament.round_ends else ""
        left = len(rounds.unsettled(tournament))
        text = (
            f"This round has {count(left, 'game')} left.{ends}" if left else "This round is over."
        )
    is_playing = own is Entry.IN and tournament.is_unfinished
    return Screen(
        text,
        choices=[
            *([button(tournament, "My games", "player", tone=Tone.MAIN)] if own else []),
            button(tournament, "Standings", "standings", 0),
            button(tournament, "Pairings", "round", tournament.round, 0),
            *([button(tournament, "Withdraw", "leave")] * is_playing),
        ],
        menus=[Menu("A player's games…", (), people=routes.tournament(tournament.id, "player"))],
    )


async def table(tournament: Tournament, status: str, page: int, naming: Naming) -> Screen:
    """The picture, with the same in mentions as its caption."""
    everyone, size = standings.table(tournament), ratings.A_PAGE
    shown = list(enumerate(everyone, 1))[page * size : (page + 1) * size]
    entrants = [tournament.entrants[row.place] for _, row in shown]
    names, is_swiss = (
        await naming(one.user for one in entrants),
        tournament.terms.format is Format.SWISS,
    )
    rows, lines = [], []
    for (place, row), entrant in zip(shown, entrants, strict=True):
        points, out = wording.points(row.points), "out" * (entrant.entry is Entry.OUT)
        tie_break = f"{row.buchholz if is_swiss else row.sonneborn:g}"
        cells = points, f"{row.won}–{row.drawn}–{row.lost}", tie_break
        rows.append(Rank(str(place), names[entrant.user], cells, out))
        lines.append(f"{place}. {mention(entrant.user)} **{points}**{out and ' · withdrew'}")
    titles = tournament.terms.name, f"Tournament {tournament.id}"
    columns = "Points", "W–D–L", "Buchholz" if is_swiss else "S–B"
    picture = Standings(titles, status, columns, tuple(rows))
    has_more = len(everyone) > (page + 1) * size
    return Screen(
        "",
        picture,
        ratings.alt(picture),
        "\n".join(lines),
        choices=routes.pager(page, has_more, "tournament", tournament.id, "standings"),
    )


async def standings_page(tournament: Tournament, page: int, naming: Naming) -> Screen:
    screen = await table(tournament, status(tournament), page, naming)
    return replace(screen, text=f"## {tournament.terms.name}", footer=[way_in(tournament, "Back")])


def verdict(tournament: Tournament, fixture: Fixture, outcome: Outcome | None) -> str:
    """Who meets whom, or with an `outcome` who won."""
    first, *others = map(mention, tournament.users(fixture))
    if not others:
        return f"{first} has a bye{', and scores a win' * (outcome is Outcome.FIRST)}"
    return {
        None: f"{first} v {others[0]}",
        Outcome.FIRST: f"{first} beat {others[0]}",
        Outcome.SECOND: f"{others[0]} beat {first}",
        Outcome.DRAW: f"{first} drew with {others[0]}",
        Outcome.NEITHER: f"{first} v {others[0]}: neither scores",
    }[outcome]


def fixture_text(tournament: Tournament, fixture: Fixture) -> str:
    text = verdict(tournament, fixture, fixture.outcome)
    if fixture.how in _HOWS:
        return f"{text} ({_HOWS[fixture.how]})"
    return f"{text} · <#{fixture.channel}>" if fixture.channel and not fixture.outcome else text


async def _fixtures(
    tournament: Tournament, fixtures: Mapping[int, Fixture], heading: str, naming: Naming
) -> Screen:
    names = await naming(user for one in fixtures.values() for user in tournament.users(one))
    lines = [
        f"- `{n + 1}` Round {one.round}: {fixture_text(tournament, one)}"
        for n, one in fixtures.items()
    ]
    options = [
        Button(
            f"Game {n + 1}, in round {one.round}",
            routes.tournament(tournament.id, "game", n),
            note=" v ".join(names[user][0] for user in tournament.users(one)),
        )
        for n, one in fixtures.items()
        if one.second is not None
    ]
    return Screen(
        "\n".join([f"## {tournament.terms.name} · {heading}", *lines]),
        menus=[Menu("Open a game, to report or correct it…", options)] if options else [],
        footer=[way_in(tournament, "Back")],
    )


async def round_page(tournament: Tournament, round: int, page: int, naming: Naming) -> Screen:
    found = [(n, one) for n, one in enumerate(tournament.fixtures) if one.round == round]
    shown = dict(found[page * _A_PAGE : (page + 1) * _A_PAGE])
    screen = await _fixtures(tournament, shown, "pairings", naming)
    has_more = len(found) > (page + 1) * _A_PAGE
    others = [n for n in range(1, tournament.round + 1) if n != round]
    menu = Menu("Another round…", [button(tournament, f"Round {n}", "round", n, 0) for n in others])
    return replace(
        screen,
        choices=routes.pager(page, has_more, "tournament", tournament.id, "round", round),
        menus=[*screen.menus, *([menu] if others else [])],
    )


async def player_page(tournament: Tournament, place: int, naming: Naming) -> Screen:
    """Their latest games."""
    found = [(n, one) for n, one in enumerate(tournament.fixtures) if place in one.players]
    heading = mention(tournament.entrants[place].user)
    return await _fixtures(tournament, dict(found[-25:]), heading, naming)


def sides_text(tournament: Tournament, fixture: Fixture) -> str:
    sides = tournament.terms.scenario(fixture.round).sides
    first, second = map(mention, tournament.users(fixture))
    return f"{first} has the {sides[0]}, and {second} the {sides[1]}"


async def fixture_page(
    tournament: Tournament, number: int, viewer: int, organises: bool, naming: Naming
) -> Screen:
    fixture, users = tournament.fixtures[number], tournament.users(tournament.fixtures[number])
    scenario = tournament.terms.scenario(fixture.round)
    lines = [
        f"## {tournament.terms.name} · round {fixture.round}",
        fixture_text(tournament, fixture),
        f"-# {scenario.name}. {sides_text(tournament, fixture)}.",
    ]
    choices, menus = [], []
    if fixture.claim:
        lines.append(claim_text(tournament, fixture))
    if viewer in users and not fixture.outcome and tournament.is_unfinished:
        lines.append("**Played it on a real table?** The result counts once you both say the same.")
        won, lost = (Outcome.FIRST, Outcome.SECOND)[:: 1 if viewer == users[0] else -1]
        reports = {"I won": won, "I lost": lost, "We drew": Outcome.DRAW}
        choices = [button(tournament, k, "game", number, "report", o) for k, o in reports.items()]
    if organises and tournament.stage is not Stage.CANCELLED:
        names = await naming(users)
        wins = (
            f"{names[u][0]} won, with the {s}" for u, s in zip(users, scenario.sides, strict=True)
        )
        labels = *wins, "A draw", "Neither scores"
        options = [
            button(tournament, label, "game", number, "correct", outcome)
            for label, outcome in zip(labels, Outcome, strict=True)
        ]
        menus = [Menu("As organiser, set the result…", options)]
    return Screen(
        "\n".join(lines), choices=choices, menus=menus, footer=[way_in(tournament, "Back")]
    )


def claim_text(tournament: Tournament, fixture: Fixture) -> str:
    who = mention(tournament.entrants[fixture.claimant or 0].user)
    return f"{who} says that {verdict(tournament, fixture, fixture.claim)}."


def confirm_withdrawal(tournament: Tournament, user: int, *words: object) -> Screen:
    return Screen(
        f"Withdraw {mention(user)} from {title(tournament)}? **This cannot be undone.** Finished "
        "games stand, and the opponent wins any that is under way.",
        choices=[button(tournament, "Withdraw", *words, "sure", tone=Tone.DANGER)],
        footer=[way_in(tournament, "Back")],
    )


def confirm_cancelling(tournament: Tournament) -> Screen:
    return Screen(
        f"Cancel {title(tournament)}? **This cannot be undone.** Its games go on as ordinary ones.",
        choices=[button(tournament, "Cancel it", "cancel", "sure", tone=Tone.DANGER)],
        footer=[way_in(tournament, "Back")],
    )


def thread_name(tournament: Tournament, fixture: Fixture, names: Sequence[str]) -> str:
    first, second = (wording.team_name([name]) for name in names)
    verdicts: dict[Outcome | None, str] = {
        Outcome.FIRST: f"{first} won",
        Outcome.SECOND: f"{second} won",
        Outcome.DRAW: "drawn",
        Outcome.NEITHER: "no result",
    }
    leg = f".{fixture.leg}" * (tournament.terms.legs > 1)
    event = f"Round {fixture.round}{leg}, {tournament.terms.name}"
    return wording.thread_name([[first], [second]], verdicts.get(fixture.outcome, ""), event)
