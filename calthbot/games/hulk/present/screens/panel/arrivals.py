"""Placing new blips: at entries, or in the Hive's rooms before the first turn."""

from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import count
from ....rules import blips
from ....rules.game import View
from ....rules.mission import Entry
from ....rules.position import Phase, Piece
from ...wording import names
from . import guide, labels, likely, marks
from .sitting import BACK, MOST_OPTIONS, Sitting, lines


def main(sitting: Sitting, id: str = "") -> Screen:
    """For that blip, or the first."""
    view = sitting.view
    waiting = {piece.id: piece for piece in blips.unplaced(view)}
    blip = waiting[id or next(iter(waiting))]
    is_deploying = view.position.phase is Phase.DEPLOY
    others = [
        Button(names.piece(view, one), f"blip {one.id}", note=labels.carried(view, one))
        for one in waiting.values()
        if one is not blip
    ]
    return sitting.screen(
        lines(
            sitting.title(count(len(waiting), "new blip")),
            f"{names.piece(view, blip)} holds {labels.carried(view, blip)}. "
            + ("In which room does it start?" if is_deploying else "Where does it arrive?"),
            guide.for_arrival(view),
        ),
        sitting.picture(),
        choices=[
            Button("Place them all for me" if others else "Place it for me", "arrange", Tone.GO),
            *([] if is_deploying else _entries(view, blip)),
        ],
        menus=[
            *([Menu("Choose a room…", _rooms(view, blip))] if is_deploying else []),
            *([Menu("Place another first…", others[:MOST_OPTIONS])] if others else []),
        ],
    )


def room(sitting: Sitting, id: str, corner: str) -> Screen:
    """`corner` is any of the room's squares."""
    view = sitting.view
    blip, area = view.position.pieces[id], view.deck.room[corner]
    squares = [square for square in blips.places(view, blip) if square in area.squares]
    return sitting.screen(
        f"**{names.piece(view, blip)}** holds {labels.carried(view, blip)}. On which square?",
        sitting.picture(area.squares, targets=marks.named(squares)),
        choices=[Button(square, f"place {id} {square}", Tone.GO) for square in squares],
        footer=[BACK],
    )


def _entries(view: View, blip: Piece) -> list[Button]:
    marines, open_ = likely.goals(view, blip), blips.places(view, blip)

    def steps(entry: Entry) -> int:
        return likely.distance(view, entry.square, marines)

    return [
        Button(
            f"Entry {entry.id} · {steps(entry)} away"
            + (", waits" if blips.is_watched(view, entry) else ""),
            f"place {blip.id} {entry.id}",
            Tone.MAIN,
        )
        for entry in sorted(
            view.mission.entries, key=lambda one: (blips.is_watched(view, one), steps(one))
        )
        if entry.id in open_
    ]


def _rooms(view: View, blip: Piece) -> list[Button]:
    open_ = set(blips.places(view, blip))
    rooms = [one for one in view.mission.map.rooms if not open_.isdisjoint(one.squares)]
    return [
        Button(
            one.name or f"The room at {one.squares[0]}",
            f"room {blip.id} {one.squares[0]}",
            note=f"{one.squares[0]} to {one.squares[-1]}",
        )
        for one in rooms[:MOST_OPTIONS]
    ]
