"""What a suggestion says of its last order: the cost, and the exact odds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from calthbot.core.words import percent
from ...players import odds
from ...rules.answers import Action, Assault, Shoot
from ...rules.game import Game
from ..screens.panel import chances
from .line import Line
from .rehearsal import Leg, Rehearsal, actor


def note(line: Line) -> str:
    """Nothing unless it is for one piece."""
    legs = line.trial.legs[line.first_leg :]
    if len(set(map(actor, legs))) != 1 or not actor(legs[0]):
        return ""
    return " · ".join([_cost(legs), *_chances(line.trial, legs)])


def _cost(legs: Sequence[Leg]) -> str:
    cp = sum(leg.cp for leg in legs)
    ap = sum(leg.cost for leg in legs) - cp
    return " + ".join([f"{ap} AP"] * bool(ap) + [f"{cp} CP"] * bool(cp)) or "free"


def _chances(trial: Rehearsal, legs: Sequence[Leg]) -> Iterator[str]:
    """None are given beyond a reveal, since they would depend on what is revealed."""
    if any(leg.reveals for leg in trial.legs):
        yield "stops at what it uncovers"
        return
    id, last = actor(legs[0]), legs[-1].answers[0]
    deeds = [answer for leg in legs for answer in leg.answers if isinstance(answer, Action)]
    start = Game(trial.view.content, legs[0].before)
    if risk := odds.gauntlet(start, start.position.pieces[id], deeds):
        yield f"☠ {percent(risk)} on the way"
    if not isinstance(last, Shoot | Assault):
        return
    can = trial.activation(id, legs[-1].before)
    move, times = can.then(can.stay, last), len(legs[-1].answers)
    assert move
    is_whole = trial.is_foreseeable and (times == 1 or can.repeated(move))
    move = replace(move, times=times) if is_whole else move
    if isinstance(last, Assault):
        told = chances.of_fight(move)
    elif last.also or move.there.weapon(last.weapon).area:
        told = chances.of_several(move)
    else:
        told = percent(*chances.shot(move).values())
    yield told if is_whole else f"first try {told}"
