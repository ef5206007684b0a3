"""The language in short, for `/do help`. docs/hulk-orders.md has the same rows."""

from calthbot.core.screen import Screen
from calthbot.present.public_posts import TAKE_TURN
from ...rules.mission import GENESTEALERS, MARINES, Edition, team_of
from ..desk import Desk

_HIVE, _CHAOS, _CULT = Edition.HIVE, Edition.CHAOS, GENESTEALERS
ROWS: tuple[tuple[str, str, str, Edition | None], ...] = (
    ("`1 E2 north`, `1 to market`, `1 forward 2`", "Go by the cheapest way", "", None),
    ("`1 move towards east hold`", "Go as near to it as its AP allow", "", None),
    ("`1 face west`, `1 face C3`, `1 turn left`", "Turn", "", None),
    ("`1 open F3`, `1 E2 open door`, `1 climb`", "Work a door, or take a ladder", "", None),
    (
        "`1 shoot 1`, `1 shoot 1 twice`, `1 shoot again`, `1 shoot 1 until dead`",
        "Shoot",
        MARINES,
        None,
    ),
    ("`flamer burn C3`, `3 shoot D2 with cyclone`", "Fire another weapon", MARINES, None),
    ("`1 assault 2`, `1 assault 2 until dead`", "Go to the target and assault", "", None),
    ("`1 overwatch`, `2 guard`, `all overwatch`", "Take a stand", MARINES, None),
    ("`1 clear jam`, `2 reload`", "See to a gun", MARINES, None),
    ("`2 use array`, `2 seal entry 1`, `2 leave`", "Do the mission's work", MARINES, None),
    ("`1 F2 overwatch cp`", "Allow command points for that order", MARINES, None),
    ("`1, 2 advance on E2`, `all advance on nest`", "Advance and cover", MARINES, None),
    ("`redraw`", "Draw command points again", MARINES, None),
    ("`lower 1 sheet storm shields`", "Change a squad's sheet", MARINES, _HIVE),
    ("`lower 1 advance on the west Regulator`", "Give a squad one order", MARINES, _HIVE),
    ("`lower 1 end`, `end all`", "End one squad's turn, or all of yours", MARINES, _HIVE),
    ("`sheet ancient`", "Change your force", MARINES, _CHAOS),
    ("`1 volley cannon 1, bolters 2`, `2 morph reaper`", "Volley, or morph", MARINES, _CHAOS),
    ("`place`, `place 5 at entry 2`", "Place all new blips, or one", _CULT, None),
    ("`blip 3 convert`", "Turn a blip into models", _CULT, None),
    (
        "`charge 3`, `charge nearest`, `1, 2 charge sergeant`",
        "Assault one Marine in turn",
        _CULT,
        None,
    ),
    (
        "`gather`, `gather H5`, `2-4 gather nest`",
        "Mass unseen near the Marines, or a place",
        _CULT,
        None,
    ),
    ("`2 shoot 1`, `all shoot`", "Fire one of the Cult's guns, or all", _CULT, None),
    ("`magus arc 1 2 3`, `magus miasma B2`, `magus summon`", "Use a power", _CULT, _HIVE),
    ("`jinx G8`, `miasma G7`, `switch C1`, `teleport 1 A4`", "Use a force", _CULT, _HIVE),
    ("`control marine 1 D3`", "Use Control", _CULT, _HIVE),
    ("`skip`, `auto`", "Skip a force, or leave them all to the bot", _CULT, _HIVE),
    ("`yes`, `no`, `pass`, `D4`, `north`, `auto`", "Answer a question", "", None),
    ("`always shoot within 4`, `never clear jams`, `keep 1 cp`", "Plan reactions", MARINES, None),
    ("`ask me about turning`, `never ask`", "Choose what you are asked", "", None),
    ("`end`", "End your turn", "", None),
)
"""Examples, what they do, and the team and the edition that have a use for them, if not all."""

_INTRODUCTION = (
    "## Typed orders\nName a piece by its number, its kind or its square, and then what it does. "
    "An enemy is named in the same ways. Put `;` between orders. If any part is illegal, "
    "nothing is played."
)


def screen(desk: Desk) -> Screen:
    team, edition = team_of(desk.seats[0]), desk.view.mission.edition
    rows = [
        f"- {does}: {examples}"
        for examples, does, whose, where in ROWS
        if whose in ("", team) and where in (None, edition)
    ]
    return Screen("\n".join([_INTRODUCTION, *rows]), footer=[TAKE_TURN] if desk.awaited else [])
