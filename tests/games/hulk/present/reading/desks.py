"""Positions to type at, and orders in a short form."""

import random
from dataclasses import fields

from calthbot.games.hulk.content.missions import shipped
from calthbot.games.hulk.players.conduct import Conduct
from calthbot.games.hulk.players.errands import Script
from calthbot.games.hulk.players.standing import StandingOrders
from calthbot.games.hulk.present.desk import Desk
from calthbot.games.hulk.present.reading import read
from calthbot.games.hulk.rules.figures import Model
from calthbot.games.hulk.rules.mission import (
    GENESTEALERS,
    MARINES,
    Aim,
    Entry,
    Objective,
    Sheet,
    Squad,
    team_of,
)
from calthbot.games.hulk.rules.play import Play
from calthbot.games.hulk.rules.position import BLIP, Force, Phase, Piece, Stirring
from tests.games.hulk.board.kit import CHAOS, HALL, HIVE, NORTH, WEST, Dice, Table, board, chart

SHIP = chart(
    """
    . . . # # # # # # # # . .
    . . . . . . . . . . . . .
    . . . # # + # # # # # . #
    # # # # . . . # # # # . #
    # # # # . . . . . . . . .
    """,
    sections=("E4-G5", "L1-M2"),
    rooms={"West Hold": "A1-C3", "East Hold": "L1-M2", "Nest": "E4-G5"},
    ladders=[("A3", "H5")],
)
PIECES = (
    "sergeant C2 east",
    "terminator B1 east",
    "flamer-marine B2 east",
    "purestrain J2 west",
    "purestrain L1 south",
    "blip:2 G4",
    "blip:1 2",
)
EXIT = (Objective("out", "The way out", Aim.EXIT, "G1"),)
MISSION = {
    "entries": (Entry("1", "A1", WEST, sealable=True), Entry("2", "M5", WEST)),
    "objectives": (Objective("nest", "The nest", Aim.BURN, "F5"),),
}


def marines(**keys):
    return board(SHIP, *PIECES, cp=2, **MISSION, **keys)


def genestealers(**keys):
    return marines(turn=GENESTEALERS, **keys)


def cult():
    pieces = ("magus D7", "hybrid:cult-rifle A7", "terminator C3", "captain D3", "sergeant E3")
    return board(HALL, *pieces, edition=HIVE, state={"sprung": ("core",)}, objectives=EXIT)


def ambush():
    return board(HALL, "purestrain A4 east", "terminator E4", "sergeant C4", objectives=EXIT)


def choice():
    """The Cult may use any psychic force, twice if it is counted."""
    state = {"phase": Phase.FORCES, "stirrings": (Stirring("All", Force.CHOICE, 2),)}
    hall = chart("..+..+.\n" + HALL, zones={"All": "A1-G8"})
    return board(hall, "purestrain A8", "terminator D4", edition=HIVE, state=state, objectives=EXIT)


def chaos():
    guns = "heavy-bolters:assault-cannon:heavy-flamer"
    pieces = (f"dreadnought:{guns} C6", "obliterator G7", "purestrain C1", "purestrain D2")
    return board(HALL, *pieces, edition=CHAOS, objectives=EXIT)


def hive():
    squads = [Squad(f"lower-{n}", f"Lower {n}", f"lower-{n}", (), NORTH, ()) for n in (1, 2)]
    objectives = (
        Objective("west", "The west Regulator", Aim.REGULATOR, "A1"),
        Objective("east", "The east Regulator", Aim.REGULATOR, "G1"),
        Objective("array", "The west array", Aim.CONSOLE, "G5"),
    )
    hall = chart(HALL, rooms={"Market": "A4-B5"}, ladders=[("A6", "F2")])
    pieces = ("sergeant A7 north lower-1", "cannon-marine G7 north lower-2")
    pieces += ("cyclone-marine D7 north lower-2", "purestrain D2")
    return board(hall, *pieces, edition=HIVE, squads=tuple(squads), objectives=objectives)


def forces():
    names = ("The Forge", "The Ancient", "Storm Shields")
    sheets = {name: Sheet(name, (Model("obliterator"),)) for name in names}
    squads = (Squad(MARINES, "Lower 1", MARINES, ("A7",), NORTH, names),)
    state = {"sheets": {MARINES: names[0]}}
    return board(HALL, "obliterator A7", edition=CHAOS, sheets=sheets, squads=squads, state=state)


def worn():
    """A jam, a cannon that has been fired, and the way out."""
    table = board(HALL, "sergeant A7", "cannon-marine G1", "purestrain D1", objectives=EXIT)
    return table.set("m1", jammed=True).set("m2", fired={"assault-cannon": 3})


def arrivals():
    table = genestealers(state={"sealed": ("1",)})
    table.game.put(Piece("g5", BLIP, GENESTEALERS, holds="1", ap=6))
    return Table(table.game.content, table.position)


def two_squads():
    pieces = (f"sergeant A7 {NORTH} red", f"sergeant G7 {NORTH} blue", "purestrain D1")
    return board(HALL, *pieces, seats=("red", "blue"), cp=1, objectives=EXIT)


def opened(mission, seed=1):
    play = Play(shipped()[mission])
    play.roll_on(random.Random(seed))
    return play


def desk_at(play, seats=None):
    """Of someone who holds the whole team that is asked, unless `seats` are given."""
    team = team_of(play.decision.seats[0])
    seats = seats or tuple(seat for seat in play.game.mission.seats if team_of(seat) == team)
    decision = play.decision if team_of(seats[0]) == team else None
    return Desk(play.game.view_for(seats[0]), decision, seats, StandingOrders())


def played(table, text, *dice):
    orders = read(desk_at(table.play), text)
    conduct = Conduct(orders.seat, list(orders.orders))
    conduct.run(table.play, Dice(*dice), {})
    return conduct


def in_short(orders):
    """Such as "Step m1 D2 east, Overwatch m1"."""
    every = (one for o in orders.orders for one in (o.answers if isinstance(o, Script) else [o]))
    return ", ".join(" ".join([type(one).__name__, *_words(_given(one))]) for one in every)


def _given(one):
    values = ((getattr(one, field.name), field.default) for field in fields(one))
    return [value for value, default in values if value != default]


def _words(values):
    for value in values:
        yield from _words(value) if isinstance(value, tuple) else filter(None, [str(value)])
