"""A quick estimate of what the Genestealers' next turn would cost some Marines."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import expm1, log1p, prod, sqrt
from typing import NamedTuple

from ..rules import dice
from ..rules.deck import Deck
from ..rules.dice import Angle, Verdict
from ..rules.game import Game
from ..rules.mission import GENESTEALERS
from ..rules.position import Piece, Stand
from ..rules.squares import FACINGS, Facing, Square, quarter_turns
from . import attacks, odds, ways
from .eyes import Eye, Squares

_REACH = (1.0,) * 6 + (0.1, 0.05, 0.03)
"""How much an enemy counts, by the action points that it needs to get beside a Marine."""
_BLIPS_REACH = (1.0,) * 6 + (0.5, 0.05, 0.03)
"""Its other models may be placed a step nearer."""
_LAST_STEPS = 4
"""Approaches that end with the same steps are counted as one."""
_PAST_A_MARINE, _PAST_THE_DEAD = 0.12, 0.5
"""The share of attackers who get past one who is in their way: as a rule, and if he falls."""
_PAST_ANY_FIRE = 0.03
"""Guns jam."""
_NEGLIGIBLE, _SUREST = 0.02, 0.95
_SPILL = 0.04
"""A crowd that has killed one Marine goes on to the next."""
_ANGLES = {
    (facing, side): list(Angle)[quarter_turns(facing, side or facing)]
    for facing in FACINGS
    for side in (*FACINGS, None)
}

Ending = tuple[Squares, Facing | None]
"""The last steps of a way to assault a square, and the side of it that they end on."""


class Post(NamedTuple):
    """A Marine as he would stand."""

    squares: tuple[Square, ...]
    eye: Eye
    misses: float
    """The chance, for each enemy action that he sees."""
    falls: dict[Facing | None, float]
    """By side, the chance that an attacker who arrives kills him."""
    worth: float


class Outlook(NamedTuple):
    """What the Marines' own turn may change, other than where they stand."""

    closed: Squares
    flames: Squares
    slain: tuple[tuple[str, float], ...] = ()
    """Enemies, and the chance that each is dead."""


class _Enemy(NamedTuple):
    id: str
    square: Square
    is_outside: bool
    strength: float
    reach: tuple[float, ...]


_Threats = tuple[dict[Ending, float], dict[str, list[tuple[Ending, float]]]]
"""To one square: in all, and from each enemy."""


class Peril:
    def __init__(self, game: Game) -> None:
        self.game = game
        awake = (one for one in game.pieces(GENESTEALERS) if not game.is_dormant(one))
        self._enemies = [
            _Enemy(one.id, square, not one.square, attacks.worth(game, one), _reach(one))
            for one in awake
            if (square := ways.foothold(game, one))
        ]
        self._fog = game.opaque.difference(game.at, game.position.closed, game.position.flames)
        self._near: dict[Square, list[_Enemy]] = {}
        self._threats: dict[tuple[Square, Squares, Squares], _Threats] = {}
        self._falls: dict[tuple[str, Facing, bool], dict[Facing | None, float]] = {}

    def screens(self, outlook: Outlook) -> Squares:
        """What blocks sight, other than pieces."""
        return self._fog | outlook.closed | outlook.flames

    def falls(self, marine: Piece, facing: Facing, stand: Stand) -> dict[Facing | None, float]:
        key = marine.kind, facing, stand is Stand.GUARD
        if key not in self._falls:
            by = {angle: falls(self.game, "purestrain", marine, angle, stand) for angle in Angle}
            self._falls[key] = {side: by[angle_of(facing, side)] for side in (*FACINGS, None)}
        return self._falls[key]

    def losses(
        self, posts: Sequence[Post], bodies: Squares, screens: Squares, outlook: Outlook
    ) -> float:
        """In Marines. `bodies` are all the squares that Marines fill."""
        total, guns, past = 0.0, None, dict[Square, float]()
        for post in posts:
            hazard = 0.0
            for square in post.squares if post.worth else ():
                for (steps, side), strength in self.threats(square, outlook).items():
                    if strength < _NEGLIGIBLE:
                        continue
                    if guns is None:
                        blockers = screens | bodies
                        guns = [(p.eye.sees(blockers), p.misses) for p in posts if p.misses < 1]
                    if not steps.isdisjoint(bodies):
                        strength *= prod(
                            sorted(past.get(s, _PAST_A_MARINE) for s in steps & bodies)
                        )
                        steps -= bodies
                    lives = 1.0
                    for seen, misses in guns:
                        lives *= misses ** len(steps & seen)
                    arrives = lives + _PAST_ANY_FIRE * (1 - lives)
                    hazard -= strength * log1p(-arrives * post.falls[side])
            if hazard:
                dies = -expm1(-hazard)
                past[post.squares[0]] = max(_PAST_A_MARINE / 2, dies * _PAST_THE_DEAD)
                total += post.worth * (dies + _SPILL * hazard)
        return total

    def threats(self, square: Square, outlook: Outlook) -> dict[Ending, float]:
        """In Purestrains."""
        if not self._is_near(square):
            return {}
        key = square, outlook.closed, outlook.flames
        if key not in self._threats:
            self._threats[key] = self._gather(*key)
        total, shares = self._threats[key]
        if outlook.slain:
            total = dict(total)
            for id, chance in outlook.slain:
                for ending, share in shares.get(id, ()):
                    total[ending] -= share * chance
        return total

    def _is_near(self, square: Square) -> bool:
        if square not in self._near:
            walks = self.game.deck.walks(square)
            self._near[square] = [
                one
                for one in self._enemies
                if walks.get(one.square, ways.FAR) + one.is_outside <= len(_REACH)
            ]
        return bool(self._near[square])

    def _gather(self, square: Square, closed: Squares, flames: Squares) -> _Threats:
        """An enemy with several ways in is shared between them, with more for its choice."""
        total, shares = dict[Ending, float](), {}
        for id, start, is_outside, strength, reach in self._near[square]:
            best, endings = 0.0, list[Ending]()
            for path, ending in _lanes(self.game.deck, start, is_outside, square):
                cost = len(path) + len(path & closed)
                if cost < len(reach) and reach[cost] >= best and path.isdisjoint(flames):
                    endings = [ending] if reach[cost] > best else [*endings, ending]
                    best = reach[cost]
            shares[id] = [(ending, strength * best / sqrt(len(endings))) for ending in endings]
            for ending, share in shares[id]:
                total[ending] = total.get(ending, 0.0) + share
        return total, shares


def _reach(enemy: Piece) -> tuple[float, ...]:
    return _BLIPS_REACH if enemy.is_blip and enemy.square else _REACH


@lru_cache(maxsize=16384)
def _lanes(
    deck: Deck, start: Square, is_outside: bool, square: Square
) -> tuple[tuple[Squares, Ending], ...]:
    def each() -> Iterator[tuple[Squares, Ending]]:
        for path, side in ways.lanes(deck, start, square):
            whole = (start, *path) if is_outside else path
            yield frozenset(whole), (frozenset(whole[-_LAST_STEPS:]), side)

    return tuple(each())


def falls(game: Game, kind: str, marine: Piece, angle: Angle, stand: Stand) -> float:
    """The chance that two assaults by a model of that kind kill him."""
    ours, theirs = dice.fighter_in(game.figures, kind, game.is_chaos), game.fighter(marine)
    ends = odds.verdicts(
        dice.stance(game.rules, ours, theirs, angle, True, False),
        dice.stance(game.rules, theirs, ours, angle, False, False),
        angle,
        stand is Stand.GUARD,
    )
    return min(_SUREST, ends[Verdict.WON] * (1 + ends[Verdict.DRAWN] + ends[Verdict.BEATEN_OFF]))


def angle_of(facing: Facing, side: Facing | None) -> Angle:
    return _ANGLES[facing, side]
