"""A tournament's table, with its ties broken. Pure."""

from dataclasses import dataclass

from calthbot.store.tournaments import Fixture, Format, How, Outcome, Tournament

POINTS = "points"
_SCORES = {
    Outcome.FIRST: (1.0, 0.0),
    Outcome.SECOND: (0.0, 1.0),
    Outcome.DRAW: (0.5, 0.5),
    Outcome.NEITHER: (0.0, 0.0),
}


@dataclass(slots=True)
class Standing:
    place: int
    """Among the entrants, which is their seeding."""
    points: float = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    buchholz: float = 0
    """Their opponents' points."""
    sonneborn: float = 0
    """The points of those whom they beat, and half of those with whom they drew."""
    head_to_head: float = 0
    """Their points against those who have as many as they do."""


def scored(fixture: Fixture) -> list[tuple[int, int | None, float]]:
    """Each of its players, their opponent and their points. A round robin's bye scores nothing."""
    if fixture.outcome is None or (fixture.how is How.BYE and fixture.outcome is Outcome.NEITHER):
        return []
    opponents = fixture.second, fixture.first
    return list(zip(fixture.players, opponents, _SCORES[fixture.outcome], strict=False))


def table(tournament: Tournament) -> list[Standing]:
    """The leader first. A bye counts once the rest of its round has been played."""
    rows = [Standing(place) for place in range(len(tournament.entrants))]
    unfinished = {one.round for one in tournament.fixtures if one.outcome is None}
    counted = (f for f in tournament.fixtures if f.how is not How.BYE or f.round not in unfinished)
    games = [game for fixture in counted for game in scored(fixture)]
    for player, opponent, points in games:
        row = rows[player]
        row.points += points
        row.won += points == 1
        row.drawn += points == 0.5
        row.lost += points == 0
        row.byes += opponent is None
    for player, opponent, points in games:
        if opponent is None:
            continue
        row, theirs = rows[player], rows[opponent].points
        row.buchholz += theirs
        row.sonneborn += points * theirs
        row.head_to_head += points * (theirs == row.points)
    format = tournament.terms.format
    return sorted(rows, key=lambda row: tuple(_merit(row, format).values()), reverse=True)


def decider(higher: Standing, lower: Standing, format: Format) -> str:
    """What puts one above the other."""
    theirs = _merit(lower, format)
    return next(name for name, value in _merit(higher, format).items() if value != theirs[name])


def _merit(row: Standing, format: Format) -> dict[str, float]:
    """What it is ranked by, in order."""
    met = {"the games between them": row.head_to_head}
    beaten = {"the scores of those they beat (Sonneborn–Berger)": row.sonneborn}
    field = {"their opponents' scores (Buchholz)": row.buchholz}
    ties = field | beaten | met if format is Format.SWISS else met | beaten
    return {POINTS: row.points, **ties, "wins": row.won - row.byes, "seeding": -row.place}
