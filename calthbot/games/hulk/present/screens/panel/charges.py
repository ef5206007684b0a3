"""Which Marines the Genestealers can reach now, and with what odds."""

from collections.abc import Sequence
from dataclasses import dataclass

from calthbot.core.screen import Button, Tone
from calthbot.core.words import percent
from ....players import danger, odds, stalking
from ....players.odds import Fight
from ....players.routes import Route
from ....rules.game import View
from ....rules.position import Piece
from ...wording import names


@dataclass(frozen=True, slots=True)
class Rush:
    target: Piece
    pieces: list[Piece]
    """Those that could get to him if the rest made way, in the order that they would go."""
    first: Fight
    """The first one's chances: to kill in one assault, and to die in it or on the way."""


def possible(view: View) -> list[Rush]:
    """Those that an order to all would make, the best first."""
    rushes = []
    for marine in view.marines():
        fit = [one for one in stalking.ready(view) if stalking.is_fit_to_charge(view, one, marine)]
        rushes.append(at(view, marine, fit))
    return sorted(filter(None, rushes), key=lambda one: (-one.first.kills, -len(one.pieces)))


def at(view: View, marine: Piece, pieces: Sequence[Piece]) -> Rush | None:
    """None unless one of them has a clear way to him."""
    queue = stalking.nearest_first(view, pieces, marine.square)
    fights = ((piece, _fight(view, piece, marine)) for piece in queue)
    leader, first = next((one for one in fights if one[1]), (None, None))
    if first is None:
        return None
    near = {one.who.id for one in danger.threats(view, marine) if not one.shoots}
    able = [p for p in queue if p is leader or (p.id in near and not p.acted)]
    return Rush(marine, able, first)


def button(view: View, rush: Rush, who: str) -> Button:
    chances = f"kills {percent(rush.first.kills)}, dies {percent(rush.first.dies)}"
    label = f"Charge {names.piece(view, rush.target)} · {chances}"
    return Button(label, f"order charge {rush.target.id} {who}", Tone.GO)


def _fight(view: View, piece: Piece, marine: Piece) -> Fight | None:
    """By the way that a charge takes. A blip's is that of the model that takes its square."""
    if not (script := stalking.charge(view, piece, marine)):
        return None
    if piece.is_blip:
        view = View(view.content, view.position.copy(), view.viewer)
        return _fight(view, view.put(stalking.first_model(view, piece)), marine)
    way = Route(piece.square, piece.facing, 0, 0, tuple(script[:-1]))
    arrives = 1 - odds.gauntlet(view, piece, way.actions)
    there = danger.after(view, piece, way)
    fight = odds.duel(there, there.position.pieces[piece.id], marine)
    return Fight(arrives * fight.kills, 1 - arrives * (1 - fight.dies))
