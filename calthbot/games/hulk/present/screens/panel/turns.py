"""The course of a turn: who is next, what changing pieces gives up, and ending it."""

from collections.abc import Sequence

from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.words import count
from ....players import danger
from ....players.errands import Orders, Script
from ....players.ways import foothold
from ....rules import actions, command
from ....rules.answers import EndTurn, Overwatch
from ....rules.game import View
from ....rules.position import Piece, Stand
from ...wording import names
from . import codes, labels, likely
from .sitting import BACK, MOST_OPTIONS, Sitting, lines

_ROW, _MOST_EXTRAS = 5, 10
_UNCOVERED = "Uncovered, with no overwatch or guard towards an enemy in reach"


def ready(view: View, pieces: Sequence[Piece]) -> list[Piece]:
    """Those with AP to use, the nearest to its goal first, so that none waits behind another."""
    able = [piece for piece in pieces if piece.ap and piece.stand is Stand.NONE]
    return sorted(
        able, key=lambda p: likely.distance(view, foothold(view, p), likely.goals(view, p))
    )


def underway(view: View, seat: str) -> Piece | None:
    """The piece that has just acted, if it has AP left, a volley or a free shot at a model, or is a
    Marine in danger whom CP could put on overwatch."""
    now, pieces = view.command(seat), view.position.pieces
    mover = pieces.get(now.mover)
    if mover and any(shot.target in view.at for shot in actions.free_shots(view, mover)):
        return mover
    active = pieces.get(now.active)
    if active and (any(active.volley.values()) or ready(view, [active])):
        return active
    if active and active.is_marine and active.stand is Stand.NONE:
        can_watch = isinstance(actions.price(view, seat, Overwatch(active.id)), int)
        return active if can_watch and _is_uncovered(view, active) else None
    return None


def switching(sitting: Sitting, piece: Piece) -> str:
    """What acting with this piece would cost the last one."""
    view = sitting.view
    last = view.position.pieces.get(view.command(piece.seat).active)
    if last is None or last.id == piece.id or not ready(view, [last]) or not piece.ap:
        return ""
    return f"⚠ Acting now gives up the {last.ap} AP that {names.piece(view, last)} has left."


def choose(piece: Piece) -> Button:
    """By its number, and blue while it has AP to use."""
    tone = Tone.MAIN if piece.ap and piece.stand is Stand.NONE else Tone.PLAIN
    return Button(f"#{piece.number}", f"piece {piece.id}", tone)


def others(sitting: Sitting, piece: Piece) -> list[Button]:
    """The next few Genestealers, or the Marines with AP and then those who could use CP. The last
    button leads to them all."""
    view = sitting.view
    if actions.is_controlling(view, sitting.desk.seats[0]):
        return []
    rest = [other for other in view.pieces(piece.seat) if other.id != piece.id]
    shown = ready(view, rest)[: (_MOST_EXTRAS if piece.is_marine else _ROW) - 1]
    if piece.is_marine:
        spent = [one for one in rest if one not in shown and one.squad == piece.squad]
        shown += [one for one in spent if can_act(view, one)][: -(len(shown) + 1) % _ROW]
    group = ("Squad…", f"squad {piece.squad}") if piece.is_marine else ("Brood…", "brood")
    return [*map(choose, sorted(shown, key=lambda other: other.number)), Button(*group)]


def can_act(view: View, marine: Piece) -> bool:
    return bool(
        marine.ap or view.command_left(marine.seat) or underway(view, marine.seat) == marine
    )


def roster(view: View, pieces: Sequence[Piece], placeholder: str) -> list[Menu]:
    """A menu to choose one from, whose last option leads to the rest."""
    options = [entry(view, piece, f"piece {piece.id}") for piece in pieces[:MOST_OPTIONS]]
    if pieces[MOST_OPTIONS:]:
        options[-1] = Button("Another…", "pieces")
    return [Menu(placeholder, options)] if options else []


def entry(view: View, piece: Piece, route: str) -> Button:
    label = f"{names.piece(view, piece)} · {labels.state(view, piece)}"
    return Button(label, route, note=labels.carried(view, piece))


def footer(sitting: Sitting, seat: str) -> list[Button]:
    """Under a piece's moves."""
    if actions.is_controlling(sitting.view, seat):
        return [BACK]
    return [*redraw(sitting, seat), end(sitting, [seat])]


def redraw(sitting: Sitting, seat: str) -> list[Button]:
    view = sitting.view
    if not view.has_command(seat) or command.redraw_fault(view, seat):
        return []
    if view.command(seat).drawn == view.rules.most_cp:
        return []  # It could only be worse.
    return [Button("Redraw CP", f"redraw {seat}")]


def end(sitting: Sitting, seats: Sequence[str], is_settled: bool = False) -> Button:
    """It is green once nothing is left to do, and asks first only if a seat has done nothing.

    If `is_settled`, no group order has a use for the AP that are left.
    """
    view, which = sitting.view, codes.ALL if seats[1:] else seats[0]
    pieces = [piece for seat in seats for piece in view.pieces(seat)]
    idle = [piece for piece in ready(view, pieces) if piece.is_marine or not piece.acted]
    label = "End squad's turn" if sitting.desk.awaited[1:] else "End turn"
    label, route = (
        "End for all my squads" if seats[1:] else label,
        f"end {view.position.turn} {which}",
    )
    if not is_settled and any(view.command(piece.seat).fresh for piece in idle):
        return Button(f"{label}…", f"ending {which}")
    if idle:
        left = "unmoved" if sitting.is_brood else "with AP"
        return Button(f"{label} · {len(idle)} {left}", route, Tone.GO if is_settled else Tone.PLAIN)
    bare = _uncovered(view, pieces)
    return Button(f"{label} · ⚠ {len(bare)} uncovered" if bare else label, route, Tone.GO)


def loose_ends(view: View, pieces: Sequence[Piece]) -> str:
    """Who has been left with AP, and who could be assaulted where he has no stand ready."""
    idle, bare = ready(view, pieces), _uncovered(view, pieces)
    has_begun = any(piece.acted for piece in pieces)
    return lines(
        f"AP left: {labels.some(view, idle)}." if idle and has_begun else "",
        f"⚠ {_UNCOVERED}: {labels.some(view, bare)}." if bare else "",
    )


def _uncovered(view: View, pieces: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.is_marine and _is_uncovered(view, piece)]


def _is_uncovered(view: View, marine: Piece) -> bool:
    sides = {one.side for one in danger.threats(view, marine) if not one.shoots}
    return bool(sides - ({marine.facing} if marine.stand is not Stand.NONE else set()))


def _seats(sitting: Sitting, which: str) -> list[str]:
    return list(sitting.desk.awaited) if which == codes.ALL else [sitting.awaited(which)]


def ending(sitting: Sitting, which: str) -> Screen:
    view, seats = sitting.view, _seats(sitting, which)
    pieces = [piece for seat in seats for piece in view.pieces(seat)]
    idle = count(len(ready(view, pieces)), "piece")
    return Screen(
        lines(f"**End the turn, with {idle} yet to act?**", loose_ends(view, pieces)),
        footer=[Button("End it", f"end {view.position.turn} {which}", Tone.GO), BACK],
    )


def ended(sitting: Sitting, which: str) -> Orders:
    return Orders.joined((seat, Script((EndTurn(),))) for seat in _seats(sitting, which))
