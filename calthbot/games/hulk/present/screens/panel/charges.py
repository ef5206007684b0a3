"""Which Marines the Genestealers can reach now, and with what odds."""

from collections.abc import Sequence
from dataclasses import dataclass

from calthbot.core.screen import Button, Tone
from calthbot.core.words import percent
from ....players import danger, odds, stalking
from ....players.groups import Charge
from ....players.odds import Fight
from ....players.routes import Route
from ....rules.answers import Action, Assault, Convert
from ....rules.game import View
from ....rules.mission import GENESTEALERS
from ....rules.position import Piece
from ...wording import names
from .sitting import first_script

_LONGEST = 45
"""A phone has no room for the odds after a long name."""


@dataclass(frozen=True, slots=True)
class Rush:
    target: Piece
    leader: Piece
    first: Fight
    """The leader's chances: to kill in one assault, and to die in it or on the way."""


def possible(view: View) -> list[Rush]:
    """Those that an order to all would make, the best first."""
    rushes = (at(view, marine) for marine in view.marines())
    return sorted(filter(None, rushes), key=lambda one: (-one.first.kills, one.first.dies))


def at(view: View, marine: Piece, pieces: Sequence[Piece] = ()) -> Rush | None:
    """How a charge by those, or by all, would begin. A blip's odds are its first model's."""
    order = Charge(marine.id, tuple(piece.id for piece in pieces))
    script = first_script(view, GENESTEALERS, order)
    if script is None or not isinstance(last := script.answers[-1], Assault | Convert):
        return None
    leader = view.position.pieces[last.piece]
    if leader.is_blip:
        view = View(view.content, view.position.copy(), view.viewer)
        rush = at(view, marine, [view.put(stalking.first_model(view, leader))])
        return Rush(marine, leader, rush.first) if rush else None
    steps = tuple(one for one in script.answers[:-1] if isinstance(one, Action))
    way = Route(leader.square, leader.facing, 0, 0, steps)
    return Rush(marine, leader, _fight(view, leader, way, marine))


def chargers(view: View, rush: Rush) -> list[Piece]:
    """Those that could get to him if the rest made way, in the order that they would go."""
    near = {one.who.id for one in danger.threats(view, rush.target) if not one.shoots}
    queue = stalking.nearest_first(view, stalking.ready(view), rush.target.square)
    return [one for one in queue if one.id == rush.leader.id or (one.id in near and not one.acted)]


def button(view: View, rush: Rush, who: str) -> Button:
    chances = f"kills {percent(rush.first.kills)}, dies {percent(rush.first.dies)}"
    label = f"Charge {names.piece(view, rush.target)} · {chances}"
    if len(label) > _LONGEST:
        label = f"Charge #{rush.target.number} · {chances}"
    return Button(label, f"order charge {rush.target.id} {who}", Tone.GO)


def _fight(view: View, piece: Piece, way: Route, marine: Piece) -> Fight:
    arrives = 1 - odds.gauntlet(view, piece, way.actions)
    there = danger.after(view, piece, way)
    fight = odds.duel(there, there.position.pieces[piece.id], marine)
    return Fight(arrives * fight.kills, 1 - arrives * (1 - fight.dies))
