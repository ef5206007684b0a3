"""Who sits where in a game whose teams have several seats, and the controls that change it.

Their routes are `seats`, and after it: `take SEAT`, `take all:TEAM`, `return SEAT`, `cover SEAT`,
`offer SEAT`, `offer SEAT HEIR` and `start`.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from calthbot.core.people import Seat, mention
from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import listed

ROUTE, WHOLE_TEAM = "seats", "all:"
SEATS_BUTTON = Button("Seats", ROUTE)
START = Button("Start", f"{ROUTE} start", Tone.MAIN)
GIVE_BACK = Button("Give back", ROUTE)
INVITATION = (
    "An open challenge: take any free seats of one team.\n"
    "-# **Start** gives those that are left to the computer. People can still take them later."
)
COVER_HINT = "-# Under **Seats**, a team-mate can have the computer play for you this turn."
_BACK = Button("Back", ROUTE)


@dataclass(frozen=True, slots=True)
class Chair:
    """A seat, as people are shown it."""

    seat: str
    name: str
    team: str
    team_name: str
    note: str = ""


def text(
    roster: Sequence[Chair], players: Mapping[Seat, int], covered: Collection[Seat] = ()
) -> str:
    """One short line for each seat, under its team's name."""

    def holder(chair: Chair) -> str:
        who = mention(players[chair.seat]) if chair.seat in players else "*free*"
        return f"{who} (the computer, this turn)" if chair.seat in covered else who

    lines = []
    for team, chairs in _by_team(roster):
        if len(chairs) == 1:
            lines.append(f"**{team}** · {holder(chairs[0])}")
        else:
            lines += [f"**{team}**", *(f"- {one.name} · {holder(one)}" for one in chairs)]
    return "\n".join(lines)


def taking(free: Sequence[Chair]) -> list[Menu]:
    options = []
    for team, chairs in _by_team(free):
        options += _options("take", chairs)
        if len(chairs) > 1:
            route = f"{ROUTE} take {WHOLE_TEAM}{chairs[0].team}"
            options.append(Button(f"All the {team} that are left", route))
    return _menu("Take seats…", options)


def returning(own: Sequence[Chair]) -> list[Menu]:
    return _menu("Give seats back…", _options("return", own))


def covering(awaited: Sequence[Chair]) -> list[Button]:
    return [
        Button(f"Computer plays {one.name} this turn", f"{ROUTE} cover {one.seat}")
        for one in awaited
    ]


def offering(chairs: Sequence[Chair]) -> list[Menu]:
    return _menu("Hand a seat over…", _options("offer", chairs), many=False)


def heir_screen(chair: Chair, levels: Sequence[str]) -> Screen:
    route = f"{ROUTE} offer {chair.seat}"
    return Screen(
        f"Who is to have the **{chair.name}** for the rest of the game?",
        menus=[Menu("A person, who must agree…", (), people=route)],
        extras=[Button(f"Computer: {level}", f"{route} {level}") for level in levels],
        footer=[_BACK],
    )


def start_screen(free: Sequence[Chair], levels: Sequence[str]) -> Screen:
    return Screen(
        f"Start now? The computer takes the {listed(one.name for one in free)}.",
        choices=[Button(f"Start with {level}s", f"computer {level}", Tone.GO) for level in levels],
        footer=[_BACK],
    )


def _by_team(chairs: Sequence[Chair]) -> list[tuple[str, list[Chair]]]:
    return [(team, list(own)) for team, own in groupby(chairs, lambda one: one.team_name)]


def _options(verb: str, chairs: Sequence[Chair]) -> list[Button]:
    return [
        Button(one.name, f"{ROUTE} {verb} {one.seat}", note=one.note or one.team_name)
        for one in chairs
    ]


def _menu(placeholder: str, options: Sequence[Button], many: bool = True) -> list[Menu]:
    return [Menu(placeholder, options, many=many)] if options else []
