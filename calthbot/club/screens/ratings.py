"""A season's standings, and a person's profile card."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from calthbot.club import ratings
from calthbot.club.profiles import Profile, Tally
from calthbot.club.screens import routes
from calthbot.club.screens.routes import to
from calthbot.club.screens.wording import Naming
from calthbot.core.people import mention
from calthbot.core.screen import ALT_TEXT_LIMIT, Button, Menu, Screen
from calthbot.core.words import clip, count
from calthbot.present.home import CLUB
from calthbot.store.results import Rated, person
from calthbot.table.ruleset import Ruleset
from render.cards import Names, ProfileCard, Rank, Record, Standings

A_PAGE, _MOST_SCENARIOS, _MOST_SEASONS = 16, 8, 25
_PROVISIONAL = f"-# A rating with ? is provisional: it rests on under {ratings.PROVISIONAL} games."


async def standings(
    rulesets: Sequence[Ruleset],
    ruleset: Ruleset,
    seasons: tuple[int, int],
    rated: Sequence[Rated],
    page: int,
    naming: Naming,
) -> Screen:
    """`seasons` are the one shown and the present one. `rated` are in order."""
    (season, present), key = seasons, ruleset.key
    shown = list(enumerate(rated, 1))[page * A_PAGE : (page + 1) * A_PAGE]
    names = await naming(person(one.user) for _, one in shown)
    rows = tuple(
        Rank(
            str(n),
            names[person(one.user)],
            (ratings.shown(one), f"{one.won}–{one.drawn}–{one.lost}"),
        )
        for n, one in shown
    )
    lines = [f"{n}. {mention(person(one.user))} **{ratings.shown(one)}**" for n, one in shown]
    picture = Standings((ruleset.title,), f"Season {season}", ("Rating", "W–D–L"), rows)
    earlier = [
        Button(f"Season {n}", to("standings", key, n, 0))
        for n in range(present, 0, -1)
        if n != season
    ]
    others = [Button(r.title, to("standings", r.key, season, 0)) for r in rulesets if r.key != key]
    return Screen(
        f"## {ruleset.title} · season {season}",
        picture if rows else None,
        alt(picture),
        "\n".join([*lines, _PROVISIONAL]) if rows else "No rated game has been finished.",
        choices=[
            *routes.pager(page, len(rated) > (page + 1) * A_PAGE, "standings", key, season),
            *others,
        ],
        menus=[
            *([Menu("Another season…", earlier[:_MOST_SEASONS])] if earlier else []),
            Menu("Someone's profile…", (), people=to("profile", key)),
        ],
        footer=[routes.PROFILE, CLUB],
    )


def alt(table: Standings) -> str:
    rows = (f"{row.place}. {row.names[0]} {row.cells[0]}" for row in table.rows)
    return clip(f"{table.titles[0]}, {table.status}: {'; '.join(rows)}", ALT_TEXT_LIMIT)


def profile(
    rulesets: Sequence[Ruleset],
    ruleset: Ruleset,
    season: int,
    user: int,
    names: Names,
    made: Profile,
    rated: Sequence[Rated],
) -> Screen:
    """`rated` is the season's whole ladder, in order."""
    figures = (_rating(user, rated), _luck(made), _reply_time(made))
    teams = dict.fromkeys(ruleset.seats.values())
    most_played = sorted(made.scenarios.items(), key=lambda item: -item[1].games)
    groups = {
        "By side": {ruleset.name_of(team): made.sides[team] for team in teams},
        "By scenario": dict(most_played[:_MOST_SCENARIOS]),
        "Against the computer": {level.title(): made.levels[level] for level in ruleset.levels},
    }
    times = [at for at, _ in made.history]
    card = ProfileCard(
        names,
        f"{ruleset.title} · season {season}",
        figures,
        (ratings.START, *(rating for _, rating in made.history)),
        (_date(times[0]), _date(times[-1])) if times else ("", ""),
        tuple((heading, _records(group)) for heading, group in groups.items() if group),
    )
    others = [Button(r.title, to("profile", r.key, user)) for r in rulesets if r is not ruleset]
    return Screen(
        f"## {mention(user)} · {ruleset.title}",
        card,
        _card_in_words(card),
        choices=others,
        menus=[Menu("Someone else's profile…", (), people=to("profile", ruleset.key))],
        footer=[routes.STANDINGS, CLUB],
    )


def _rating(user: int, rated: Sequence[Rated]) -> tuple[str, str, str]:
    for place, one in enumerate(rated, 1):
        if one.user == user:
            is_new = one.games < ratings.PROVISIONAL
            note = (
                f"provisional, {count(one.games, 'game')}"
                if is_new
                else f"#{place} of {len(rated)}"
            )
            return "Rating", ratings.shown(one), note
    return "Rating", "–", "no rated game yet"


def _luck(made: Profile) -> tuple[str, str, str]:
    if not made.expected:
        return "Luck", "–", "no dice counted"
    note = f"{made.rolled:.0f} scored, {made.expected:.0f} expected"
    return "Luck", f"{round(100 * (made.rolled / made.expected - 1)):+}%", note


def _reply_time(made: Profile) -> tuple[str, str, str]:
    if (seconds := made.reply_seconds) is None:
        return "Replies in", "–", "no moves timed"
    units = ((2 * 86400, 86400, "days"), (5400, 3600, "h"), (90, 60, "min"), (0, 1, "s"))
    size, unit = next((size, unit) for least, size, unit in units if max(seconds, 0) >= least)
    return "Replies in", f"{seconds / size:.0f} {unit}", "usually"


def _records(tallies: Mapping[str, Tally]) -> tuple[Record, ...]:
    return tuple(Record(name, one.won, one.drawn, one.lost) for name, one in tallies.items())


def _date(at: float) -> str:
    day = datetime.fromtimestamp(at, UTC)
    return f"{day.day} {day:%b %Y}"


def _card_in_words(card: ProfileCard) -> str:
    sentences = [f"{name}: {value}, {note}" for name, value, note in card.figures]
    for heading, records in card.records:
        tallies = (f"{one.name} {one.won}-{one.drawn}-{one.lost}" for one in records)
        sentences.append(f"{heading} (won-drawn-lost): {', '.join(tallies)}")
    return clip(". ".join(sentences), ALT_TEXT_LIMIT)
