"""The club board, its private pages, and a manager's screens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from calthbot.club import ratings
from calthbot.club.screens import routes, tournaments, wording
from calthbot.club.screens.routes import to
from calthbot.core.people import Seat, Team, mention, mentions
from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import clip, listed
from calthbot.present.home import CLUB, HOME
from calthbot.present.lists import link
from calthbot.present.notices import moment
from calthbot.store import clubs
from calthbot.store.clubs import Club, Request
from calthbot.store.games import Status
from calthbot.store.listings import Listing
from calthbot.store.results import Rated, Result, person
from calthbot.store.tournaments import Tournament

A_PAGE, MOST_RESULTS, MOST_RATED, MOST_TOURNAMENTS = 10, 5, 5, 3
_FEW_OFFERS, _IN_A_MENU = 4, 25
_NOTHING = "Nobody is playing or waiting just now. **Ask for a game** leaves a request."

Item = Request | Listing


@dataclass(frozen=True, slots=True)
class Overview:
    """What one audience may see of a club."""

    season: int
    items: Sequence[Item]
    """Those that want a player come first."""
    has_more: bool
    results: Sequence[Result]
    standings: Mapping[str, Sequence[Rated]]
    """By each game's title."""
    tournaments: Sequence[Tournament]


def wants_a_player(item: Item) -> bool:
    return isinstance(item, Request) or item.status is Status.OPEN


def board(seen: Overview, viewer: int | None = None) -> Screen:
    """For everyone it shows nothing that a move changes, so that moves cost no edits."""
    screen = _listed(seen.items, viewer)
    more = "\n-# There are more: **All games** lists them." * seen.has_more
    events = [tournaments.line(one) for one in seen.tournaments]
    lines = [
        *_section("Tournaments", events),
        *_section("Recent results", [f"- {wording.result_line(one)}" for one in seen.results]),
    ]
    for title, rated in seen.standings.items():
        rows = (
            f"{place}. {mention(person(one.user))} **{ratings.shown(one)}**"
            for place, one in enumerate(rated, 1)
        )
        lines += _section(f"Standings: {title}", list(rows))
    return replace(
        screen,
        text=f"## 🏆 The club · season {seen.season}\n{screen.text}{more}",
        caption="\n".join(lines),
        extras=[routes.ASK, *map(tournaments.way_in, seen.tournaments)],
        footer=[
            routes.ALL_GAMES,
            routes.STANDINGS,
            routes.PROFILE,
            routes.TOURNAMENTS,
            routes.RESULTS,
        ],
    )


def games_page(items: Sequence[Item], page: int, has_more: bool, viewer: int) -> Screen:
    screen = _listed(items, viewer).headed(f"## Games · page {page + 1}")
    return replace(screen, extras=routes.pager(page, has_more, "games"), footer=[routes.ASK, CLUB])


def _section(heading: str, lines: Sequence[str]) -> list[str]:
    return [f"### {heading}", *lines] if lines else []


def _listed(items: Sequence[Item], viewer: int | None) -> Screen:
    waiting = [item for item in items if wants_a_player(item)]
    live = [item for item in items if isinstance(item, Listing) and not wants_a_player(item)]
    lines = [
        *_section("Looking for a game", [_waiting_line(item) for item in waiting]),
        *_section("Live games", [_live_line(game, viewer) for game in live]),
    ]
    watch = [Button(f"#{game.id} {game.scenario}", to("watch", game.id)) for game in live]
    return Screen(
        "\n".join(lines) or _NOTHING,
        choices=[_way_in(item, viewer) for item in waiting],
        menus=[Menu("Watch a game…", watch)] if watch else [],
    )


def _way_in(item: Item, viewer: int | None) -> Button:
    if isinstance(item, Listing):
        return Button(f"Join #{item.id}", to("join", item.id), Tone.MAIN)
    if item.user == viewer:
        return Button(f"Withdraw R{item.id}", to("drop", item.id))
    return Button(f"Take up R{item.id}", to("take", item.id), Tone.MAIN)


def _waiting_line(item: Item) -> str:
    if isinstance(item, Request):
        return f"- **R{item.id}** {mention(item.user)} · {request_text(item)}"
    who = wording.side(list(dict.fromkeys([item.challenger, *item.players.values()])))
    return f"- {_link(item)} {who} · {wording.PACES[item.timing.pace]}"


def request_text(request: Request) -> str:
    what = clip(listed((one.title for one in request.wanted), "or"), 100)
    return f"{what} · {wording.PACES[request.pace]} · lapses {moment(request.lapses_at)}"


def _live_line(game: Listing, viewer: int | None) -> str:
    sides = clubs.sides([(game.teams[seat], user) for seat, user in game.players.items()])
    line = f"- {_link(game)} {' v '.join(map(wording.side, sides.values()))}"
    is_timed = viewer and game.timing.waiting_for
    return f"{line} · moved {moment(game.timing.since)}" if is_timed else line


def _link(game: Listing) -> str:
    label = f"#{game.id} {clip(game.scenario, wording.LONGEST_SCENARIO)}"
    return link(label, game.guild_id, game.channel_id)


def watching(picture: Screen, title: str, id: int, channel: int, awaited: Sequence[int]) -> Screen:
    """`picture` is the board as any spectator sees it."""
    waits = f" · waiting for {mentions(awaited)}" if awaited else ""
    return Screen(
        f"**#{id} {title}** in <#{channel}>{waits}",
        picture.picture,
        picture.alt,
        footer=[Button("Look again", to("watch", id), Tone.MAIN), routes.ALL_GAMES, CLUB],
    )


def which_seat(id: int, seats: Mapping[Seat, str], teams: Mapping[Team, str]) -> Screen:
    """Of a game with teams: the free seats and their teams, with their names."""
    options = [Button(name, to("join", id, "seat", seat)) for seat, name in seats.items()]
    return Screen(
        f"### Join #{id}\nTake all that is free on one side, or a single seat.",
        choices=[
            Button(f"Play the {n}", to("join", id, "team", t), Tone.GO) for t, n in teams.items()
        ],
        menus=[Menu("One seat…", options)],
        footer=[CLUB],
    )


def which_offer(
    request: Request, offers: Sequence[clubs.Wanted], titles: Mapping[str, str]
) -> Screen:
    """`titles` are the games', by their names. More than a few offers go in a menu for each."""
    options: dict[str, list[Button]] = {}
    for one in offers:
        button = Button(one.title, to("take", request.id, one.game, one.key), Tone.GO)
        options.setdefault(titles[one.game], []).append(button)
    menus = [
        Menu(f"{title}{', continued' * bool(first)}…", own[first : first + _IN_A_MENU])
        for title, own in options.items()
        for first in range(0, len(own), _IN_A_MENU)
    ]
    is_short = len(offers) <= _FEW_OFFERS
    return Screen(
        f"### Play {mention(request.user)}, {wording.PACES[request.pace]}\n"
        "Choose what to play. The game begins at once in a new thread, with sides drawn by lot.",
        choices=[button for own in options.values() for button in own] if is_short else [],
        menus=[] if is_short else menus,
        footer=[CLUB],
    )


def own_request(request: Request) -> Screen:
    return Screen(
        f"**Your request:** {request_text(request)}\nYou are pinged when someone takes it up.\n"
        "-# You have one at each pace, so a new one replaces the last.",
        choices=[_way_in(request, request.user)],
        footer=[CLUB],
    )


def results_page(results: Sequence[Result], page: int, has_more: bool) -> Screen:
    lines = [f"- {wording.result_line(one)} · {moment(one.at)}" for one in results]
    options = [Button(f"{one.label} {one.scenario}", to("result", one.id)) for one in results]
    return Screen(
        "\n".join([f"## Results · page {page + 1}", *(lines or ["None yet."])]),
        menus=[Menu("Look at one…", options)] if options else [],
        extras=routes.pager(page, has_more, "results"),
        footer=[CLUB],
    )


def result_screen(result: Result, is_manager: bool) -> Screen:
    void = Button("Void it", to("result", result.id, "void"), Tone.DANGER)
    restore = Button("Count it again", to("result", result.id, "restore"), Tone.MAIN)
    return Screen(
        f"{wording.result_line(result)} · {moment(result.at, 'f')}\n{wording.footnote(result)}",
        choices=[restore if result.is_void else void] * is_manager,
        footer=[routes.RESULTS, CLUB],
    )


def no_club(is_manager: bool) -> Screen:
    text = (
        "## 🏆 A club\nA club gives this server a board of its games that keeps itself up to date, "
        "requests for a game, ratings, profiles and tournaments."
    )
    footer = [routes.TOURNAMENTS, HOME]
    if not is_manager:
        return Screen(
            f"{text}\nNone is open. Someone with Manage Server can open one.", footer=footer
        )
    return Screen(
        text,
        choices=[
            Button("Open it, with the board here", to("manage", "here"), Tone.GO),
            Button("Open it with no board", to("manage", "open")),
        ],
        footer=footer,
    )


def managing(club: Club, here: int, trouble: str) -> Screen:
    where = f"is in <#{club.channel_id}>" if club.channel_id else "is not posted"
    lines = [
        f"## Manage the club\n- **The board** {where}. {trouble}".strip(),
        f"- **Season {club.season}** is under way. **Results** has a button to void each result.",
    ]
    lines += ["-# Pin the board, or give it a channel of its own."] * bool(club.channel_id)
    label = "Post the board afresh" if club.channel_id == here else "Put the board here"
    choices = [
        Button(label, to("manage", "here"), Tone.PLAIN if club.channel_id else Tone.MAIN),
        *([Button("Take the board down", to("manage", "no-board"))] * bool(club.channel_id)),
        Button("New season", to("manage", "season", club.season + 1)),
        Button("Close the club", to("manage", "close")),
    ]
    return Screen("\n".join(lines), choices=choices, footer=[routes.RESULTS, CLUB])


def confirm_season(number: int) -> Screen:
    return Screen(
        f"Begin season {number}? **Everyone's rating starts afresh.** Season {number - 1}'s "
        "standings are kept, and games under way count in the new season.",
        choices=[
            Button(f"Begin season {number}", to("manage", "season", number, "sure"), Tone.DANGER)
        ],
        footer=[Button("Back", routes.MANAGE.route)],
    )


def confirm_closing() -> Screen:
    return Screen(
        "Close the club? The board and the requests go, and games are no longer rated. Results and "
        "ratings are kept, in case you open it again.",
        choices=[Button("Close it", to("manage", "close", "sure"), Tone.DANGER)],
        footer=[Button("Back", routes.MANAGE.route)],
    )
