"""Standing orders: secret settings that answer for a player, so that the game need not wait."""

from dataclasses import dataclass

from ..rules import actions, options, sight
from ..rules.answers import Answer, ClearJam, No, Pick, Shoot, Yes
from ..rules.game import View
from ..rules.mission import GENESTEALERS
from ..rules.position import Piece, Ref, Stand
from ..rules.procedure import Decision, Question
from ..rules.squares import Square, towards
from . import odds


@dataclass(frozen=True, slots=True)
class StandingOrders:
    """Stored for each seat, so a new field needs a default."""

    clear_jams: bool = True
    shoot_within: int = 3
    """Marines with no stand spend command points on what comes this near. 0 is never."""
    keep: int = 0
    """Command points that are kept back from shooting, for jams."""
    asks: tuple[Question, ...] = ()
    """The questions that are put to the player."""


def answer(view: View, decision: Decision, orders: StandingOrders) -> Answer:
    """To any question but ACT. The view is that of the seat that is asked."""
    who, picks = decision.who, [one.id for one in decision.options if isinstance(one, Pick)]
    if decision.question is Question.REACT:
        return _reaction(view, decision, orders)
    assert who
    match decision.question:
        case Question.REROLL:
            return Yes() if decision.reroll and decision.reroll.helps else No()
        case Question.PLACE:
            return Pick(max(picks, key=lambda square: _worth(view, decision.seats[0], square)))
        case Question.FACE:
            return Pick(towards(who.square, _way_to_marines(view, who.square)))
        case Question.LOOK_OUT:
            pieces = view.position.pieces
            return Pick(min(picks, key=lambda id: _value(view, pieces[id])))
        case Question.ARM:
            return Pick(picks[who.square in _second_places(view)])
        case _:
            return Yes()


def _reaction(view: View, decision: Decision, orders: StandingOrders) -> Answer:
    seat, enemy = decision.seats[0], decision.about
    assert enemy
    if decision.who:
        return _best(view, actions.free_shots(view, view.position.pieces[decision.who.id]))
    if (left := view.command_left(seat)) <= 0:
        return No()
    watchers = [marine for marine in sight.watchers(view, enemy.square) if marine.seat == seat]
    for marine in watchers if orders.clear_jams else ():
        is_watching = marine.stand is Stand.OVERWATCH
        if is_watching and isinstance(actions.price(view, seat, ClearJam(marine.id)), int):
            return ClearJam(marine.id)
    shots = [
        shot
        for marine in watchers
        if marine.stand is Stand.NONE
        and view.deck.within(marine.square, enemy.square, orders.shoot_within)
        for shot in _shots_at(view, marine, enemy)
        if isinstance(cost := actions.price(view, seat, shot), int) and cost <= left - orders.keep
    ]
    return _best(view, shots)


def _shots_at(view: View, marine: Piece, enemy: Ref) -> list[Shoot]:
    """An area weapon is too dangerous, and too short of shots, to fire unasked."""
    at_it = (shot for shot in options.shots(view, marine) if shot.target == enemy.square)
    return [shot for shot in at_it if view.now(enemy) and not view.weapon(shot.weapon).area]


def _best(view: View, shots: list[Shoot]) -> Answer:
    at_models = [shot for shot in shots if shot.target in view.at]
    if not at_models:
        return No()
    return max(at_models, key=lambda shot: sum(odds.shot(view, shot).values()))


def _distance(view: View, square: Square) -> int:
    walks = view.deck.walks(square)
    return min((walks.get(marine.square, len(walks)) for marine in view.marines()), default=0)


def _worth(view: View, seat: str, square: Square) -> tuple[int, ...]:
    """The Genestealers want it near and unseen, and the Marines far off and under their guns."""
    is_seen, distance = bool(sight.watchers(view, square)), _distance(view, square)
    return (not is_seen, -distance) if seat == GENESTEALERS else (distance, is_seen)


def _way_to_marines(view: View, square: Square) -> Square:
    """The neighbour that is nearest to one, a straight neighbour before a diagonal."""
    return min(view.deck.beside[square], key=lambda other: _distance(view, other), default=square)


def _value(view: View, marine: Piece) -> int:
    return (
        len(marine.weapons)
        + view.fighter(marine).front.parries
        - (view.fighter(marine).save or 0) * 2
    )


def _second_places(view: View) -> set[Square]:
    """A platform's second Hybrid takes the other gun."""
    return {square for one in view.mission.objectives for square in one.platform[1:2]}
