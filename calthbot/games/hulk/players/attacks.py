"""What a piece could attack from where it stands, and what each attack is worth."""

from collections.abc import Iterator
from typing import NamedTuple

from ..rules import actions, assault, guns, options, shooting
from ..rules.answers import Assault, Shoot
from ..rules.figures import Column, Trait
from ..rules.game import Game
from ..rules.mission import Aim
from ..rules.position import Piece, Ref
from . import goals, odds

MARINE, DECISIVE = 5.0, 100.0
"""In Purestrains: a Marine, and an objective that one shot meets."""
_HYBRID, _LEADER, _DAMAGE, _ROUND = 0.6, 3.0, 0.8, 0.15


class Blow(NamedTuple):
    action: Shoot | Assault
    cost: int
    worth: float
    """In Purestrains, less what it would cost its own side."""

    @property
    def rate(self) -> float:
        return self.worth / max(1, self.cost)


def worth(game: Game, target: Piece | Ref) -> float:
    """In Purestrains. A door is worth nothing, and an objective is counted by the point."""
    piece = game.position.pieces.get(target.id)
    if piece is None:
        return _DAMAGE if target.square in game.fixtures else 0.0
    if piece.is_marine or piece.is_blip:
        return MARINE if piece.is_marine else _usual_blip(game)
    if game.has(piece, Trait.NAMED):
        return _LEADER
    return _model(game, piece.kind)


def _model(game: Game, kind: str) -> float:
    return _HYBRID if game.figures.fighters[kind].column is Column.HYBRID else 1.0


def _usual_blip(game: Game) -> float:
    """The average of the mission's stack, which is no secret."""
    kinds = game.mission.blips.values()
    total = sum(one.start * m.count * _model(game, m.kind) for one in kinds for m in one.models)
    return total / (sum(one.start for one in kinds) or 1) or 1.0


def blows(game: Game, piece: Piece) -> list[Blow]:
    """Those that are allowed and do more good than harm, the best for its cost first."""
    found = []
    for action in _candidates(game, piece):
        cost = actions.price(game, piece.seat, action)
        if isinstance(cost, int) and (gain := _gain(game, piece, action)) > 0:
            found.append(Blow(action, cost, gain))
    return sorted(found, key=lambda blow: -blow.rate)


def _candidates(game: Game, piece: Piece) -> Iterator[Shoot | Assault]:
    """One square stands for all that would catch the same section."""
    yield from (Assault(piece.id, s) for s in assault.within_reach(game, piece) if s in game.solid)
    aimed_at = set()
    for shot in options.shots(game, piece):
        if not game.weapon(shot.weapon).area:
            yield shot
            continue
        area = shot.weapon, game.deck.section[shot.target][0]
        is_new = area not in aimed_at and shot.target not in game.position.closed
        if is_new and isinstance(actions.price(game, piece.seat, shot), int):
            aimed_at.add(area)
            yield shot


def _gain(game: Game, piece: Piece, action: Shoot | Assault) -> float:
    if isinstance(action, Assault):
        target, fight = assault.target_of(game, piece, action.target), odds.fight(game, action)
        assert target
        return fight.kills * worth(game, target) - fight.dies * worth(game, piece)
    if _burns_objective(game, action):
        return DECISIVE
    gain = 0.0
    for target, chance in odds.shot(game, action).items():
        sign = -1 if shooting.is_friendly(game, piece, target.square) else 1
        is_near = piece.is_marine and game.deck.within(piece.square, target.square, 3)
        gain += sign * chance * worth(game, target) * (1.2 if is_near else 1)
    return gain - _round_price(game, piece, action.weapon)


def _burns_objective(game: Game, shot: Shoot) -> bool:
    if not game.weapon(shot.weapon).flame:
        return False
    left = [one.square for one in game.objectives(Aim.BURN) if not game.is_met(one)]
    return bool(left) and not set(left).isdisjoint(shooting.blast(game, shot.target))


def _round_price(game: Game, piece: Piece, id: str) -> float:
    """A flamer keeps a shot for each objective that has yet to burn."""
    left, weapon = guns.ammunition(game, piece, id), game.weapon(id)
    if left is None:
        return 0.0
    if weapon.flame and left <= goals.burns_left(game):
        return DECISIVE
    return _ROUND * (3 if weapon.area else 1)


def deadliness(game: Game, id: str) -> float:
    """The chance that a shot kills a Purestrain, midway between first and sustained."""
    target = Ref("", "purestrain", "")
    bonus = game.rules.sustained if game.weapon(id).sustained else 0
    return (odds.kill(game, id, target) + odds.kill(game, id, target, bonus)) / 2
