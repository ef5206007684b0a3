"""Where a squad is going, and what each step of the way is worth to it."""

from collections.abc import Sequence

from ..rules.game import Game
from ..rules.mission import FIXTURES, Aim
from ..rules.position import Piece
from ..rules.squares import FACINGS, Square
from . import goals, ways
from .routes import Pose
from .tempers import Temper

_ALL, _FEWEST = 4.0, 3
"""The weight of progress, and the fewest that it is shared by."""
_MOST_HASTE = 6.0


class Course:
    def __init__(self, game: Game, column: Sequence[Piece], square: Square, temper: Temper) -> None:
        self.objective = goals.near(game, square)
        squads = {marine.squad for marine in column}
        self.mates = [marine for marine in game.marines() if marine.squad in squads]
        """Those who have acted too."""
        there = goals.poses(game, square)
        self._fields = {marine.id: ways.march(game, marine, there) for marine in self.mates}
        self._room = dict.fromkeys(self._fields, 0)
        ranked = sorted(
            self.mates, key=lambda marine: self.distance(marine, (marine.square, marine.facing))
        )
        if self.objective is None:
            self._room = {marine.id: (rank + 1) // 2 for rank, marine in enumerate(ranked)}
        self._key = next((one for one in ranked if goals.is_vital(game, one)), ranked[0])
        self._more = temper.key * (1 + goals.is_vital(game, self._key))
        self.turns = self._work(game) / temper.pace
        """About how many it needs."""
        pressure = self.turns / (game.last_turn - game.position.turn + 1)
        self.haste = min(_MOST_HASTE, max(1.0, pressure**3))

    def distance(self, marine: Piece, pose: Pose) -> int:
        """With no work to do there, facing is no matter, and the rear need only be near."""
        field = self._fields[marine.id]
        if self.objective:
            return field.get(pose, ways.FAR)
        nearest = min(field.get((pose[0], facing), ways.FAR) for facing in FACINGS)
        return max(nearest, self._room[marine.id])

    def weight(self, marine: Piece) -> float:
        """Of an action point of his progress."""
        return self.haste * (
            _ALL / max(_FEWEST, len(self.mates)) + self._more * (marine.id == self._key.id)
        )

    def _work(self, game: Game) -> int:
        work, objective = (
            self.distance(self._key, (self._key.square, self._key.facing)),
            self.objective,
        )
        if objective and objective.aim in FIXTURES - {Aim.CONSOLE}:
            work += (game.needs(objective) - game.position.progress.get(objective.id, 0)) // 2
        return work
