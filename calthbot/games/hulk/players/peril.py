"""A quick estimate of what the Genestealers' next turn would cost some Marines."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..rules import dice, guns
from ..rules.deck import Line
from ..rules.dice import Angle, Verdict
from ..rules.game import Game
from ..rules.mission import GENESTEALERS
from ..rules.position import Force, Piece, Stand
from ..rules.squares import Facing, Square, quarter_turns
from . import attacks, goals, odds, ways

_REACH = (1.0,) * 6 + (0.4, 0.15, 0.1, 0.08, 0.06)
"""How much an enemy counts, by the action points that it needs to get beside a Marine."""
_PAST_A_MARINE = 0.2
"""The share of attackers who get past one who is in their way."""
_PAST_ANY_FIRE = 0.05
"""Guns jam."""
_UNREADY = 0.3
"""How much of overwatch's worth command points give to a Marine who has no stand."""
_VITAL = 3.0
_AROUND = 7
"""Marines this many steps from the one who is to move are counted with him."""


class Post(NamedTuple):
    """A Marine as he would stand."""

    marine: Piece
    squares: tuple[Square, ...]
    facing: Facing
    stand: Stand
    lines: Mapping[Square, Line]


class Source(NamedTuple):
    """An enemy, or an entry's next arrivals."""

    id: str
    square: Square
    strength: float
    """In Purestrains."""
    delay: int
    """The action points that it needs to be on that square."""


class Approach(NamedTuple):
    source: str
    strength: float
    lane: ways.Lane


class Peril:
    """About one place on the board."""

    def __init__(self, game: Game, centre: Square) -> None:
        self.game = game
        walks = game.deck.walks(centre)
        self.marines = [one for one in game.marines() if walks.get(one.square, ways.FAR) <= _AROUND]
        furthest = len(_REACH) + _AROUND
        self.sources = [s for s in _sources(game) if walks.get(s.square, ways.FAR) <= furthest]
        fog = (one.square for one in game.position.markers if one.force is Force.MIASMA)
        self.screens = frozenset(game.position.closed).union(
            game.position.flames, game.fixtures, fog
        )
        """What blocks sight, other than pieces."""
        self._fire = {one.id: _fire(game, one) for one in self.marines}
        self._worth = {one.id: _VITAL if goals.is_vital(game, one) else 1.0 for one in self.marines}
        self._approaches: dict[Square, list[Approach]] = {}
        self._falls: dict[tuple[str, Facing, Facing | None, Stand], float] = {}

    def post(self, marine: Piece, square: Square, facing: Facing, stand: Stand) -> Post:
        lines = ways.field_of_view(self.game, marine, square, facing)
        return Post(marine, self.game.footprint(marine, square), facing, stand, lines)

    def others(self, marine: Piece) -> list[Post]:
        """As they stand. One who has yet to act could go on overwatch."""
        return [
            self.post(one, one.square, one.facing, Stand.OVERWATCH if one.ap > 1 else one.stand)
            for one in self.marines
            if one.id != marine.id
        ]

    def is_pressing(self) -> bool:
        """Something could assault one of them in its next turn."""
        return any(
            len(one.lane.path) < 6 and one.strength >= 0.5
            for marine in self.marines
            for one in self.approaches(marine.square)
        )

    def losses(
        self,
        posts: Sequence[Post],
        spared: Mapping[str, float],
        flames: frozenset[Square] = frozenset(),
    ) -> float:
        """In Marines. `spared` has the chance that an enemy outlives this turn, if it may not."""
        bodies = frozenset(square for post in posts for square in post.squares)
        gauntlet = _Gauntlet(self._gunners(posts), bodies, self.screens | bodies | flames, flames)
        total = 0.0
        for post in posts:
            threats: dict[str, float] = {}
            for square in post.squares:
                for source, strength, lane in self.approaches(square):
                    threat = strength * gauntlet.passes(lane.path) * self._fall(post, lane.side)
                    if threat > threats.get(source, 0.0):
                        threats[source] = threat
            hazard = sum(threat * spared.get(source, 1.0) for source, threat in threats.items())
            total += self._worth[post.marine.id] * hazard / (1 + hazard / 2)
        return total

    def approaches(self, square: Square) -> list[Approach]:
        if square not in self._approaches:
            self._approaches[square] = list(self._find_approaches(square))
        return self._approaches[square]

    def _find_approaches(self, square: Square) -> Iterator[Approach]:
        deck, position = self.game.deck, self.game.position
        walks, closed = deck.walks(square), frozenset(position.closed)
        for source in self.sources:
            if walks.get(source.square, ways.FAR) + source.delay > len(_REACH):
                continue
            for lane in ways.lanes(deck, source.square, square):
                path = (source.square, *lane.path) if source.delay else lane.path
                cost = len(path) + len(closed.intersection(path))
                if cost < len(_REACH) and not any(one in path for one in position.flames):
                    strength = source.strength * _REACH[cost]
                    yield Approach(source.id, strength, ways.Lane(path, lane.side))

    def _gunners(self, posts: Sequence[Post]) -> list[tuple[Mapping[Square, Line], float]]:
        """What each covers, and the chance that he misses."""
        share = {Stand.OVERWATCH: 1.0, Stand.NONE: _UNREADY, Stand.GUARD: 0.0}
        kills = ((post.lines, self._fire[post.marine.id] * share[post.stand]) for post in posts)
        return [(lines, 1 - kill) for lines, kill in kills if kill]

    def _fall(self, post: Post, side: Facing | None) -> float:
        key = post.marine.id, post.facing, side, post.stand
        if key not in self._falls:
            turns = quarter_turns(post.facing, side) if side else 0
            angle = (Angle.FRONT, Angle.SIDE, Angle.REAR)[turns]
            self._falls[key] = falls(self.game, "purestrain", post.marine, angle, post.stand)
        return self._falls[key]


class _Gauntlet:
    """The Marines' guns and bodies, as an attacker meets them."""

    def __init__(
        self,
        gunners: Sequence[tuple[Mapping[Square, Line], float]],
        bodies: frozenset[Square],
        blockers: frozenset[Square],
        flames: frozenset[Square],
    ) -> None:
        self.gunners, self.blockers = gunners, blockers
        self.lives = dict.fromkeys(flames, 0.0)
        self.bodies = bodies

    def passes(self, path: Sequence[Square]) -> float:
        lives, past, known = 1.0, 1.0, self.lives
        for square in path:
            if square in self.bodies:
                past *= _PAST_A_MARINE
            else:
                lives *= known[square] if square in known else self._step(square)
        return lives and past * (_PAST_ANY_FIRE + (1 - _PAST_ANY_FIRE) * lives)

    def _step(self, square: Square) -> float:
        lives = 1.0
        for lines, misses in self.gunners:
            if square in lines and lines[square].is_clear(self.blockers):
                lives *= misses
        self.lives[square] = lives
        return lives


def falls(game: Game, kind: str, marine: Piece, angle: Angle, stand: Stand) -> float:
    """The chance that two assaults by a model of that kind kill him."""
    ours, theirs = dice.fighter_in(game.figures, kind, game.is_chaos), game.fighter(marine)
    ends = odds.verdicts(
        dice.stance(game.rules, ours, theirs, angle, True, False),
        dice.stance(game.rules, theirs, ours, angle, False, False),
        angle,
        stand is Stand.GUARD,
    )
    return ends[Verdict.WON] * (1 + ends[Verdict.DRAWN] + ends[Verdict.BEATEN_OFF])


def _fire(game: Game, marine: Piece) -> float:
    id = guns.overwatch_weapon(game, marine)
    return attacks.deadliness(game, id) if id and not guns.fault(game, marine, id) else 0.0


def _sources(game: Game) -> Iterator[Source]:
    for piece in game.position.pieces.values():
        is_awake = piece.seat == GENESTEALERS and not game.is_dormant(piece)
        if is_awake and (square := ways.foothold(game, piece)):
            yield Source(piece.id, square, attacks.worth(game, piece), not piece.square)
    entries = [one for one in game.mission.entries if one.id not in game.position.sealed]
    arrivals = len(game.mission.squads) if game.is_hive else game.mission.blips_a_turn
    for entry in entries if arrivals else ():
        yield Source(entry.id, entry.square, min(1.0, arrivals / len(entries)), 1)
