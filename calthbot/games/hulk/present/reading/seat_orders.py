"""What a seat does with no action points: placing, sheets, a redraw, forces and ending its turn."""

from collections.abc import Sequence

from calthbot.core.refusals import Refused
from calthbot.core.words import listed
from ...players.errands import Errand, Order, Script
from ...players.groups import Arrange
from ...rules import blips
from ...rules.answers import EndTurn, Muster, Place, Redraw, Wield
from ...rules.mission import GENESTEALERS, Squad
from ...rules.position import Force, Phase, Piece
from ...rules.squares import Square
from ..wording import names
from . import pieces, places
from .line import Line
from .vocabulary import ALL, DOORS, WEAK
from .words import name_of


def place_some(line: Line) -> None:
    """After "place": some blips and where, or only where for the first, or neither."""
    words, view = line.words, line.view
    if not (waiting := blips.unplaced(view)):
        raise Refused("No blip is waiting to be placed. **Take turn** shows what is next.")
    if words.take((*ALL, "rest")) or (words.peek().text == "blip" and words.peek().is_plural):
        words.take(("blip",))
        if not words.goes_on:
            return arrange(line)
        chosen = waiting
    elif not words.goes_on or line.next_verb:
        return arrange(line)
    elif words.peek().text == "blip" and not words.peek(1).is_number:
        chosen, words.at = waiting[:1], words.at + 1
    else:
        chosen = pieces.several(words, view, waiting)
    if not chosen and words.peek().is_number:
        raise Refused(
            f"No blip with the number {words.peek()} is waiting. Place {pieces.some(view, waiting)}"
            f", as in `place {waiting[0].number} {spelled_place(line, waiting[0])}`."
        )
    start = words.at
    for blip in chosen or waiting[:1]:
        words.at = start
        place(line, blip)
    return None


def spelled_place(line: Line, blip: Piece) -> str:
    at = blips.places(line.view, blip)[0]
    return f"at entry {at}" if line.view.entry(at) else f"at {at}"


def place(line: Line, blip: Piece) -> None:
    words, view = line.words, line.view
    if blip not in blips.unplaced(view):
        raise Refused(f"{names.piece(view, blip)} is not waiting to be placed. Move it instead.")
    words.take(("to",))
    entry = places.entry(words, view) if words.goes_on else None
    if entry or (words.goes_on and words.peek().is_number):
        at = entry.id if entry else words.pop().text
    elif words.goes_on and (spot := places.spot(words, view)):
        free = [square for square in spot.squares if not blips.fault(view, Place(blip.id, square))]
        entries = [one.id for one in view.mission.entries if (one.square,) == spot.squares]
        at = (free or entries or [spot.middle])[0]
    else:
        example = f"`place {blip.number} {spelled_place(line, blip)}`"
        raise Refused(f"Where should {names.piece(view, blip)} go? Say, for one, {example}.")
    line.trial.say(blip.seat, Place(blip.id, at))


def arrange(line: Line) -> None:
    """It needs no dice, so it is worked out now, and the rest of the line can build on it."""
    trial, orders = line.trial, list[Order]([Arrange()])
    if not blips.unplaced(line.view) and not trial.is_forces:
        raise Refused("`auto` places new blips, uses psychic forces or answers a question.")
    trial.require_free(GENESTEALERS)
    while orders and trial.is_open:
        order = orders.pop(0)
        if isinstance(order, Script):
            for answer in order.answers:
                trial.say(GENESTEALERS, answer)
        elif isinstance(order, Errand):
            orders[:0] = order.parts(line.view, GENESTEALERS)


def sheet(line: Line, squads: Sequence[Squad]) -> None:
    words, sheets = line.words, line.view.mission.sheets
    squads = [squad for squad in squads if squad.sheets[1:]]
    if not squads:
        raise Refused("There is no other sheet to change to. Play on with the one that you have.")
    if squads[1:]:
        raise Refused(f"For which squad? Name it first, as in `{squads[0].name.lower()} sheet`.")
    words.take(("to",))
    own = squads[0].sheets
    found = words.named(((name_of(sheets[id].name), id) for id in own), WEAK)
    if len(found) != 1:
        choices = listed((sheets[id].name for id in found or own), "or")
        raise Refused(f"Which sheet? Choose {choices}.")
    line.trial.say(squads[0].seat, Muster(squads[0].id, found[0]))


def redraw(line: Line, seats: Sequence[str]) -> None:
    for seat in seats:
        line.trial.say(seat, Redraw())
        line.trial.busy[seat] = "See the new draw before you act: end the line at `redraw`."


def end(line: Line, seats: Sequence[str]) -> None:
    """While psychic forces wait, it gives them all up."""
    trial, view = line.trial, line.view
    if not trial.is_open and trial.desk.view.position.phase in (Phase.DEPLOY, Phase.FORCES):
        return
    for seat in seats:
        for _ in range(len(view.position.stirrings) if trial.is_forces else 1):
            trial.say(seat, EndTurn())
        trial.busy[seat] = "Nothing can follow `end`. Put it last."


def skip(line: Line) -> None:
    if not line.trial.is_forces:
        raise Refused("There is nothing to pass on. `end` ends your turn.")
    line.trial.say(GENESTEALERS, EndTurn())


def square(line: Line, what: str) -> Square:
    line.words.take(("to",))
    if not line.words.goes_on or not (spot := places.spot(line.words, line.view)):
        raise Refused(f"Where? Name a square, as in `{what} F4`.")
    return spot.middle


def wield(line: Line, force: Force) -> None:
    """Miasma, Jinx, or Switch on one door or several."""
    _require_forces(line)
    line.words.phrase(DOORS)
    while True:
        line.trial.say(GENESTEALERS, Wield(force, square(line, force)))
        if force is not Force.SWITCH or not (line.has_more and line.words.peek().is_square):
            return


def teleport(line: Line, piece: Piece | None = None) -> None:
    _require_forces(line)
    piece = piece or pieces.one(line.words, line.view, line.view.pieces(GENESTEALERS))
    if piece is None:
        raise Refused("Teleport whom? Name the piece and the square, as in `teleport 7 F4`.")
    to = square(line, f"teleport {piece.number}")
    line.trial.say(GENESTEALERS, Wield(Force.TELEPORT, to, piece.id))


def _require_forces(line: Line) -> None:
    if not line.trial.is_forces:
        raise Refused(
            "No psychic force is waiting: they come after the Cult's turn in the Hive. For a "
            "model's own power, name it first, as in `magus miasma F4`."
        )
