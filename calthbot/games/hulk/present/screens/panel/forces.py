"""The Hive's random psychic forces, which the Cult uses at the end of its turn."""

from collections.abc import Sequence

from calthbot.core.screen import Button, Screen, Tone
from ....rules import options, psychic
from ....rules.answers import Wield
from ....rules.game import View
from ....rules.mission import GENESTEALERS
from ....rules.position import Force, Stirring
from ....rules.squares import Square
from ...wording import names
from . import likely, marks
from .sitting import BACK, Sitting


def main(sitting: Sitting, force: Force | None = None, id: str = "") -> Screen:
    """`force` is what a Player's choice is used as, and `id` is who is to be teleported."""
    view, waiting = sitting.view, sitting.view.position.stirrings
    stirring = psychic.stirring_as(view, force) if force else waiting[0]
    if stirring is None:
        raise ValueError(f"{force} is not waiting")
    figures = view.figures.mission.forces[list(Force).index(stirring.force)]
    zone = next(zone for zone in view.mission.map.zones if zone.name == stirring.zone)
    choices, squares = _choices(view, stirring, id)
    text = figures.text.replace("{d3}", str(stirring.left))
    return sitting.screen(
        f"**{figures.name} in {stirring.zone}**\n{text}",
        sitting.picture([*zone.squares, *squares], margin=0, targets=marks.named(squares[:20])),
        caption="" if choices else "There is nothing here to use it on.",
        choices=choices,
        footer=[
            Button("Use them all for me" if waiting[1:] else "Use it for me", "arrange", Tone.GO),
            Button("Give up the rest" if stirring.used else "Give it up", "forgo"),
            *([BACK] if force else []),
        ],
    )


def _choices(view: View, stirring: Stirring, id: str) -> tuple[list[Button], Sequence[Square]]:
    """And the squares that they name, the nearest to a Marine first."""
    force = stirring.force
    if force is Force.CHOICE:
        named = zip(Force, view.figures.mission.forces, strict=True)
        return [Button(one.name, f"force {f}") for f, one in named if f is not force], []
    if force is Force.CONTROL:
        pieces = (*view.marines(), *view.pieces(GENESTEALERS))
        able = (one for one in pieces if isinstance(psychic.control_points(view, one), int))
        return [
            Button(names.piece(view, one), f"piece {one.id}")
            for one in able
            if not view.is_dormant(one)
        ], []
    wields = [one for one in _legal(view) if one.force is force]
    if force is Force.TELEPORT and not id:
        pieces = tuple(view.position.pieces[one] for one in dict.fromkeys(w.piece for w in wields))
        return [Button(names.piece(view, one), f"force {force} {one.id}") for one in pieces], []
    marines = [marine.square for marine in view.marines()]
    squares = [wield.square for wield in wields if wield.piece == id]
    squares.sort(key=lambda square: likely.distance(view, square, marines))
    return [
        Button(_verb(view, force, square), f"wield {force} {square} {id}".strip(), Tone.GO)
        for square in squares
    ], squares


def _legal(view: View) -> list[Wield]:
    wields = (one for one in options.orders(view, GENESTEALERS) if isinstance(one, Wield))
    return [wield for wield in wields if not psychic.fault(view, wield)]


def _verb(view: View, force: Force, square: Square) -> str:
    if force is not Force.SWITCH:
        return square
    return f"{'Open' if square in view.position.closed else 'Close'} {square}"
