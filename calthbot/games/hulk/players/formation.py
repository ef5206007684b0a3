"""Plans a squad's turn as a whole: a beam search that adds one Marine's part at a time."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import inf
from typing import NamedTuple

from ..rules import guns
from ..rules.game import Game
from ..rules.position import Piece, Stand
from ..rules.squares import Facing, Square
from . import attacks, goals, ways
from .choices import Choice, Choices
from .course import Course
from .eyes import Squares, eye_of
from .marching import Intent
from .peril import Outlook, Peril, Post
from .tempers import Temper

_AROUND = 6
"""Other Marines this many steps from the squad are counted with it."""
_LAST_CHANCE = 0.1
"""How much a life counts in the mission's last turn."""
_VITAL = 2.5
"""In Marines, one without whom the mission is lost."""
_ESCORT, _ROOMY = 8.0, 5
"""The worth of a gun ahead of him, on a square with fewer neighbours than that."""
_GAP, _CLOSE = 0.5, 2
"""The cost of each square between a Marine and the rest, beyond so many."""
_QUEUE, _STRIDE = 0.7, 4
"""What a Marine's progress promises for each who is behind him, and the most that counts."""
_COMMAND = 3.0
"""The worth of a command point that another Marine could still use."""
_WELL_COVERED = 4
"""Overwatch on this many squares is as good as on more."""
_UNREADY = 0.2
"""How much of overwatch's fire a Marine with no stand gives, by command points."""
_JAMS = (1.35, 1.2, 1.1, 1.05, 1.02)
"""How much likelier losses are, by the command points that are left for the enemy's turn."""


class _Draft(NamedTuple):
    """A plan for the first few of a column."""

    game: Game
    """As they would leave it."""
    outlook: Outlook
    posts: tuple[Post, ...]
    placed: tuple[Square, ...]
    """Where those of the squad who have acted stand."""
    command: int
    gain: float
    intents: tuple[Intent, ...] = ()


class _Trial(NamedTuple):
    promise: float
    gain: float
    draft: _Draft
    choice: Choice
    post: Post


def in_order(game: Game, marines: Sequence[Piece], square: Square) -> list[Piece]:
    """Whoever has begun, and then from the front of the column to its rear."""

    def place(marine: Piece) -> tuple[bool, int]:
        distance = min(ways.steps(game.deck, own, square) for own in game.footprint(marine))
        return game.command(marine.seat).active != marine.id, distance

    return sorted(marines, key=place)


def plan(game: Game, column: Sequence[Piece], square: Square, temper: Temper) -> tuple[Intent, ...]:
    """For Marines of one seat, who act in that order."""
    return _Planner(game, column, square, temper).run() if column else ()


class _Planner:
    def __init__(self, game: Game, column: Sequence[Piece], square: Square, temper: Temper) -> None:
        self.game, self.column, self.temper = game, column, temper
        self.peril, self.course = Peril(game), Course(game, column, square)
        self.others = [marine for marine in game.marines() if marine not in column]
        self.shares_command = any(
            one.seat == column[0].seat and one.ap and not one.acted for one in self.others
        )
        is_last_chance = game.position.turn == game.last_turn and temper.spends
        self.life = temper.life * (_LAST_CHANCE if is_last_chance else 1)
        self._fire: dict[str, float] = {}
        self._worth = {m.id: _VITAL if goals.is_vital(game, m) else 1.0 for m in self.course.mates}

    def run(self) -> tuple[Intent, ...]:
        drafts = [self._opening()]
        for n, marine in enumerate(self.column):
            behind = len(self.column) - n - 1
            trials = [trial for draft in drafts for trial in self._trials(draft, marine, behind)]
            best = nlargest(self._width(behind), trials, key=lambda t: t.promise)
            drafts = [self._extended(trial, marine) for trial in best]
        return drafts[0].intents

    def _width(self, behind: int) -> int:
        """How many plans are kept. After the last Marine, only the best matters."""
        return self.temper.width if behind else 1

    def _opening(self) -> _Draft:
        game, walks = self.game, [self.game.deck.walks(one.square) for one in self.column]
        posts = tuple(
            self._post(one, one.square, one.facing, one.stand)
            for one in self.others
            if any(walk.get(one.square, ways.FAR) <= _AROUND for walk in walks)
        )
        placed = tuple(one.square for one in self.course.mates if one in self.others)
        outlook = Outlook(frozenset(game.position.closed), frozenset(game.position.flames))
        return _Draft(game, outlook, posts, placed, game.command_left(self.column[0].seat), 0.0)

    def _post(self, marine: Piece, square: Square, facing: Facing, stand: Stand) -> Post:
        game = self.game
        if marine.id not in self._fire:
            gun = guns.overwatch_weapon(game, marine)
            can_fire = gun and not guns.fault(game, marine, gun)
            self._fire[marine.id] = attacks.deadliness(game, gun) if gun and can_fire else 0.0
        readiness = {Stand.OVERWATCH: 1.0, Stand.NONE: _UNREADY, Stand.GUARD: 0.0}[stand]
        return Post(
            game.footprint(marine, square),
            eye_of(game, marine, square, facing),
            1 - self._fire[marine.id] * readiness,
            self.peril.falls(marine, facing, stand),
            self._worth.get(marine.id, 0.0),
        )

    def _trials(self, draft: _Draft, marine: Piece, behind: int) -> Iterator[_Trial]:
        """The best for each square and blast, since plans that differ in less are too alike."""
        temper, peril, width = self.temper, self.peril, self._width(behind)
        choices = Choices(
            draft.game, marine, draft.command, draft.outlook,
            peril=peril, course=self.course, temper=temper,
        )  # fmt: skip
        bodies = frozenset(s for s, p in draft.game.at.items() if p.is_marine and p.id != marine.id)
        blockers = peril.screens(draft.outlook) | bodies
        covered = bodies.union(*(p.eye.sees(blockers) for p in draft.posts if p.misses < 0.8))
        best: dict[tuple[Square, Square], _Trial] = {}
        floor, cover = -inf, temper.cover * self.course.weight(marine)
        hopes = [(self._hope(draft, marine, choice, behind, cover), choice) for choice in choices]
        for (gain, bonus), choice in sorted(hopes, key=lambda hope: -sum(hope[0])):
            route, key = choice.route, (choice.route.square, choice.blast and choice.target)
            if gain + bonus <= floor:
                break
            if key in best and gain + bonus <= best[key].promise:
                continue
            post = self._post(marine, route.square, route.facing, choice.stand)
            if choice.stand is Stand.OVERWATCH:
                fresh = len(post.eye.sees(blockers) - covered)
                gain -= cover * max(0, 1 - fresh / _WELL_COVERED)
            posts, everyone = (*draft.posts, post), bodies.union(post.squares)
            losses = peril.losses(posts, everyone, peril.screens(choice.outlook), choice.outlook)
            jams = _JAMS[min(draft.command - choice.command, len(_JAMS) - 1)]
            promise = gain + bonus - losses * jams * self.life
            if key not in best or promise > best[key].promise:
                best[key] = _Trial(promise, gain, draft, choice, post)
                kept = nlargest(width, (t.promise for t in best.values()))
                floor = kept[-1] if len(kept) == width else -inf
        yield from best.values()

    def _hope(
        self, draft: _Draft, marine: Piece, choice: Choice, behind: int, cover: float
    ) -> tuple[float, float]:
        """The plan's gain with a fine field of fire, and what it promises for those to come."""
        haste = self.course.haste
        walks = self.game.deck.walks(choice.route.square)
        gap = min((walks.get(square, _CLOSE) for square in draft.placed), default=0)
        gain = draft.gain + choice.gain - _GAP * max(0, gap - _CLOSE) - choice.command / 10
        gain += cover * (choice.stand is Stand.OVERWATCH)
        if self._worth[marine.id] > 1 and self._is_in_the_way(draft, marine, choice.route.square):
            gain -= _ESCORT
        wanted = 1.0 if self.shares_command else min(1.0, behind / 2)
        bonus = wanted * _COMMAND * (draft.command - choice.command) if self.temper.spends else 0.0
        return gain, haste * (bonus + _QUEUE * behind * min(choice.progress, _STRIDE))

    def _is_in_the_way(self, draft: _Draft, marine: Piece, square: Square) -> bool:
        """Nobody is ahead of him, and nobody could get past."""
        course = self.course
        if len(self.game.deck.beside[square]) >= _ROOMY or len(course.mates) == 1:
            return False
        return all(course.left(marine, one) > course.left(marine, square) for one in draft.placed)

    def _extended(self, trial: _Trial, marine: Piece) -> _Draft:
        draft, choice, route = trial.draft, trial.choice, trial.choice.route
        game = Game(self.game.content, draft.game.position.copy())
        game.change(marine, square=route.square, facing=route.facing)
        game.alter(closed=_sorted(choice.outlook.closed), flames=_sorted(choice.outlook.flames))
        command = draft.command - choice.command
        intent = Intent(
            marine.id, route.square, route.facing, choice.stand,
            choice.door, choice.target, choice.blast, command,
        )  # fmt: skip
        return _Draft(
            game, choice.outlook, (*draft.posts, trial.post), (*draft.placed, route.square),
            command, trial.gain, (*draft.intents, intent),
        )  # fmt: skip


def _sorted(squares: Squares) -> tuple[Square, ...]:
    return tuple(sorted(squares))
