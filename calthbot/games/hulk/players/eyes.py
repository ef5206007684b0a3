"""What a model would see from a pose, kept in a form that is quick to ask of many layouts."""

from functools import lru_cache

from ..rules.deck import Deck, Line
from ..rules.game import Game
from ..rules.position import Piece
from ..rules.squares import Facing, Square, ahead_of, in_arc

Squares = frozenset[Square]


class Eye:
    def __init__(self, lines: dict[Square, Line]) -> None:
        self.arc = frozenset(lines)
        """What it sees if only walls are in the way."""
        self._shadows: dict[Square, set[Square]] = {}
        self._pinches: dict[tuple[Square, Square], set[Square]] = {}
        for target, line in lines.items():
            for square in line.through:
                self._shadows.setdefault(square, set()).add(target)
            for pair in line.corners:
                self._pinches.setdefault(pair, set()).add(target)
        self._matters = frozenset(self._shadows).union(*self._pinches)

    def sees(self, blockers: Squares) -> Squares:
        if not (near := self._matters & blockers):
            return self.arc
        hidden = [self._shadows.get(square, ()) for square in near]
        if len(near) > 1:
            hidden += [past for pair, past in self._pinches.items() if near.issuperset(pair)]
        return self.arc.difference(*hidden)


def eye_of(game: Game, piece: Piece, square: Square, facing: Facing) -> Eye:
    """A Dreadnought's has the arcs of its two front squares."""
    return _eye(game.deck, game.footprint(piece, square), facing)


@lru_cache(maxsize=4096)
def _eye(deck: Deck, own: tuple[Square, ...], facing: Facing) -> Eye:
    lines = {
        target: line
        for square in own
        if ahead_of(square, facing) not in own
        for target, line in deck.lines(square).items()
        if in_arc(square, facing, target)
    }
    if len(own) == 1 and own[0] in deck.ladders:
        lines[deck.ladders[own[0]]] = Line((), ())
    return Eye(lines)
