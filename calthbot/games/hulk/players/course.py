"""Where a squad is going, and what each step of the way is worth to it."""

from collections.abc import Sequence

from ..rules.figures import Trait
from ..rules.game import Game
from ..rules.mission import FIXTURES, Aim
from ..rules.position import Piece
from ..rules.squares import FACINGS, Square
from . import goals, ways
from .routes import Pose

_ALL, _FEWEST = 4.0, 3
"""The weight of progress, and the fewest that it is shared by."""
_KEY = 0.8
"""The more that one has whose way they follow."""
_PACE, _MOST_HASTE = 3.2, 6.0
"""The progress that a squad counts on in a turn. It hurries if that would be too late."""
_BRISK, _MOST_IMPATIENCE = 3.5, 2.0
"""The progress in a turn that keeps it patient."""
_A_POINT = 1
"""A point of damage to an objective takes a squad as long as this much progress."""
_LOST = 6
"""A Marine further than this from the trail finds his own way."""


class Course:
    def __init__(self, game: Game, column: Sequence[Piece], square: Square) -> None:
        self.game, self.objective = game, goals.near(game, square)
        squads = {marine.squad for marine in column}
        self.mates = [marine for marine in game.marines() if marine.squad in squads]
        """Those who have acted too."""
        there = goals.poses(game, square)
        self._fields = {marine.id: ways.march(game, marine, there) for marine in self.mates}
        ranked = sorted(self.mates, key=lambda marine: self.left(marine, marine.square))
        self._ranks = {marine.id: rank for rank, marine in enumerate(ranked)}
        self._key = min(ranked, key=self._standing)
        """The squad goes his way."""
        self._trail, self._astray = self._find_trail(), dict[Square, int]()
        self.turns = self._work() / _PACE
        """About how many it needs."""
        pressure = self.turns / (game.last_turn - game.position.turn + 1)
        self.haste = max(min(_MOST_HASTE, pressure**3), self._impatience())

    def distance(self, marine: Piece, pose: Pose) -> int:
        """With no work to do there, facing is no matter, and the rear need only be near."""
        if self.objective:
            left = self._fields[marine.id].get(pose, ways.FAR)
        else:
            left = max(self.left(marine, pose[0]), (self._ranks[marine.id] + 1) // 2)
        return left + self._off_trail(pose[0])

    def weight(self, marine: Piece) -> float:
        """Of an action point of his progress."""
        more = _KEY * (marine.id == self._key.id)
        return self.haste * (_ALL / max(_FEWEST, len(self.mates)) + more)

    def left(self, marine: Piece, square: Square) -> int:
        field = self._fields[marine.id]
        return min(field.get((square, facing), ways.FAR) for facing in FACINGS)

    def _standing(self, marine: Piece) -> tuple[bool, bool, int]:
        """The one who must get there, or who needs a wide way, or who is in the middle."""
        game = self.game
        apart = sum(ways.steps(game.deck, mate.square, marine.square) for mate in self.mates)
        return not goals.is_vital(game, marine), not game.has(marine, Trait.DREADNOUGHT), apart

    def _find_trail(self) -> list[Square]:
        key, trail = self._key, [self._key.square]
        while onward := self.game.deck.onward(trail[-1]):
            nearest = min(onward, key=lambda square: self.left(key, square))
            if self.left(key, nearest) >= self.left(key, trail[-1]):
                break
            trail.append(nearest)
        return trail

    def _off_trail(self, square: Square) -> int:
        if square not in self._astray:
            walks = self.game.deck.walks(square)
            gap = min(_LOST, *(walks.get(one, ways.FAR) for one in self._trail))
            self._astray[square] = max(0, gap - 1)
        return self._astray[square]

    def _impatience(self) -> float:
        """Waiting only lets the enemy gather, so a squad that falls behind takes more risks."""
        game, key = self.game, self._key
        starts = [s for one in game.mission.squads if one.id == key.squad for s in one.squares]
        starts = [start for start in starts if self.left(key, start) < ways.FAR]
        if self.objective is None or not starts:
            return 1.0
        gained = max(self.left(key, start) for start in starts) - self.left(key, key.square)
        lag = game.position.turn - 1 - gained / _BRISK
        return min(_MOST_IMPATIENCE, 1 + max(0.0, lag))

    def _work(self) -> int:
        game, objective = self.game, self.objective
        work = self.left(self._key, self._key.square)
        if objective and objective.aim in FIXTURES - {Aim.CONSOLE}:
            work += _A_POINT * (game.needs(objective) - game.position.progress.get(objective.id, 0))
        return work
