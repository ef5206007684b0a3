"""One Marine's part in an advance: what he does next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..rules import actions, guns, shooting
from ..rules.answers import (
    Action,
    ClearJam,
    Guard,
    Morph,
    Overwatch,
    Reload,
    Seal,
    Shoot,
    Step,
    Turn,
    Volley,
)
from ..rules.figures import Deed, Trait
from ..rules.game import Game
from ..rules.mission import Aim, Objective
from ..rules.position import Piece, Stand
from ..rules.squares import FACINGS, Square
from . import attacks, goals, ways
from .attacks import Blow
from .peril import Peril, Post
from .routes import Pose, Route, routes
from .tempers import Temper

_PACE = 3.0
"""The action points of progress that a squad can count on in a turn."""
_LEAD = 7
"""How far a Marine goes beyond the next, before he has moved."""
_MOST_COMMAND = 3
_SHARE_PRICE, _RESERVE_PRICE = 0.3, 2.0
_SEALING = 4.0
_WELL_COVERED = 4
"""Overwatch on this many squares is as good as on more."""


class Plan(NamedTuple):
    worth: float
    route: Route
    shots: int
    """The action points for attacks at the route's end."""
    stand: Stand


@dataclass
class March:
    game: Game
    marine: Piece
    square: Square
    """Where the squad is going."""
    behind: Sequence[Piece]
    """Those who have yet to act after him, the nearest first."""
    temper: Temper

    def next(self) -> Sequence[Action]:
        """Nothing once he has finished."""
        if self.marine.stand is not Stand.NONE:
            return ()
        return self._at_once() or self._work() or self._upkeep() or self._manoeuvre()

    @cached_property
    def objective(self) -> Objective | None:
        return goals.near(self.game, self.square)

    @cached_property
    def peril(self) -> Peril:
        return Peril(self.game, self.marine.square)

    @cached_property
    def blows(self) -> list[Blow]:
        return attacks.blows(self.game, self.marine)

    @cached_property
    def command(self) -> int:
        return self.game.command_left(self.marine.seat)

    def _affords(self, action: Action, most: int) -> bool:
        cost = actions.price(self.game, self.marine.seat, action)
        return isinstance(cost, int) and cost <= most

    def _at_once(self) -> Sequence[Action]:
        """A shot that meets an objective, or one that costs nothing."""
        now = (b for b in self.blows if b.worth >= attacks.DECISIVE or not b.cost)
        return [blow.action for blow in now][:1]

    def _work(self) -> Sequence[Action]:
        if self.objective is None:
            return ()
        return goals.work(self.game, self.marine, self.objective, self.marine.ap + self.command)

    # Guns

    def _upkeep(self) -> Sequence[Action]:
        game, marine = self.game, self.marine
        chores: list[Action] = [ClearJam(marine.id), Seal(marine.id)]
        if (gun := self._better_gun()) is not None:
            chores.append(Morph(marine.id, gun))
        left = [guns.ammunition(game, marine, id) for id in marine.fired]
        if 0 in left or (1 in left and not self.peril.is_pressing()):
            chores.append(Reload(marine.id))
        for chore in chores:
            if self._affords(chore, marine.ap):
                return (chore,)
        return self._volley() or self._blast()

    def _better_gun(self) -> str | None:
        """For an Obliterator who needs a flame, must change, or may change for nothing."""
        game, marine = self.game, self.marine
        every = guns.morphs(game, marine)
        flames = [id for id in every if game.weapon(id).flame]
        is_stuck = marine.must_morph and not set(flames).isdisjoint(marine.weapons)
        if flames and not is_stuck and self._is_near_a_burning():
            return flames[0]
        if not marine.must_morph and (game.position.turn > 1 or marine.acted):
            return None

        def merit(id: str) -> float:
            weapon = game.weapon(id)
            return attacks.deadliness(game, id) / weapon.ap * (1 + weapon.overwatch / 2)

        allowed = [id for id in every if not marine.must_morph or id not in marine.weapons]
        return max(allowed, key=merit, default=None)

    def _is_near_a_burning(self) -> bool:
        if self.objective is None or self.objective.aim is not Aim.BURN:
            return False
        return ways.steps(self.game.deck, self.marine.square, self.objective.square) <= 2 * _LEAD

    def _volley(self) -> Sequence[Action]:
        """When two or more of a Dreadnought's guns have targets."""
        game, marine = self.game, self.marine
        if not game.has(marine, Trait.DREADNOUGHT):
            return ()
        best: dict[str, str] = {}
        for blow in self.blows:
            if isinstance(blow.action, Shoot) and blow.cost <= min(marine.ap, 2):
                best.setdefault(game.figures.gun(blow.action.weapon), blow.action.weapon)
        return (Volley(marine.id, tuple(best.values())),) if len(best) > 1 else ()

    def _blast(self) -> Sequence[Action]:
        """At a whole section, for its kills and for the flames that hold the rest off."""
        most = self.marine.ap + (self.command if self.temper.spends else 0)
        gains = {
            shot: self._blast_gain(shot, blow)
            for blow in self.blows
            if isinstance(shot := blow.action, Shoot)
            and self.game.weapon(shot.weapon).area
            and blow.cost <= most
        }
        best = max(gains, key=gains.__getitem__, default=None)
        return (best,) if best and gains[best] > 0 else ()

    def _blast_gain(self, shot: Shoot, blow: Blow) -> float:
        game, marine, temper = self.game, self.marine, self.temper
        area = frozenset(shooting.blast(game, shot.target))
        misses = 1 - attacks.deadliness(game, shot.weapon)
        spared = {game.at[square].id: misses for square in area if square in game.at}
        flames = area if game.weapon(shot.weapon).flame else frozenset()
        own = self.peril.post(marine, marine.square, marine.facing, Stand.NONE)
        posts = [own, *self.peril.others(marine)]
        saved = self.peril.losses(posts, {}) - self.peril.losses(posts, spared, flames)
        return blow.worth * temper.kill + saved * temper.life - blow.cost * temper.command

    # Moving

    def _manoeuvre(self) -> Sequence[Action]:
        marine = self.marine
        if not marine.ap and not (self.command and marine.acted):
            return ()
        plan = max(self.plans(), key=lambda plan: plan.worth)
        stand = Overwatch(marine.id) if plan.stand is Stand.OVERWATCH else Guard(marine.id)
        last = () if plan.stand is Stand.NONE else (stand,)
        if moves := plan.route.actions:
            if self.blows or self._target(plan.route):
                # Each move may earn a free shot, whose dice may change his mind.
                return moves[: 1 + [isinstance(one, Step | Turn) for one in moves].index(True)]
            return moves if plan.shots else (*moves, *last)
        return [blow.action for blow in self.blows if blow.cost <= plan.shots][:1] or last

    def plans(self) -> Iterator[Plan]:
        marine = self.marine
        most = marine.ap + min(self.command, _MOST_COMMAND)
        walk = min(most, marine.ap + 2) if self.temper.spends else marine.ap
        for route in routes(self.game, marine, walk).values():
            if not route.exposure:
                yield from self._endings(route, most)

    def _endings(self, route: Route, most: int) -> Iterator[Plan]:
        """Each way to spend what the route leaves."""
        marine, target = self.marine, self._target(route)
        progress = self._progress(route)
        for stand, cost in self._stands.items():
            spent = route.cost + cost
            left = max(0, marine.ap - spent)
            extra = bool(target) and self.temper.spends and spent + left < most
            for shots in range(left, left + 1 + extra) if spent <= most else ():
                worth = progress - self._command_price(spent + shots - marine.ap)
                worth += self._outlook(route, stand, target, shots)
                yield Plan(worth, route, shots if target else 0, stand)

    @cached_property
    def _stands(self) -> dict[Stand, int]:
        """Those that he could take, with their costs. Of two as good, the first is taken."""
        game, marine = self.game, self.marine
        moves, gun = game.moves(marine), guns.overwatch_weapon(game, marine)
        stands = {}
        cost = moves.cost(Deed.STAND) or moves.cost(Deed.OVERWATCH)
        if cost and gun and not guns.fault(game, marine, gun):
            stands[Stand.OVERWATCH] = cost
        if (cost := moves.cost(Deed.STAND)) and self._is_pressed:
            stands[Stand.GUARD] = cost
        return stands | {Stand.NONE: 0}

    @cached_property
    def _is_pressed(self) -> bool:
        return self.peril.is_pressing()

    def _command_price(self, points: int) -> float:
        """His share is cheap, and what is kept for the enemy's turn is dear."""
        if points <= 0:
            return 0.0
        spare = max(0, self.command - (self.temper.reserve if self._is_pressed else 0))
        share = min(points, (spare + len(self.behind) // 2) // (len(self.behind) + 1))
        dearer = (points - share) * self.temper.command + max(0, points - spare) * _RESERVE_PRICE
        return (share * _SHARE_PRICE + dearer) * (self._haste if self.temper.spends else 1)

    @cached_property
    def _field(self) -> dict[Pose, int]:
        return ways.march(self.game, self.marine, goals.poses(self.game, self.square))

    @cached_property
    def _has_arrived(self) -> bool:
        """Somebody is there, and no work is left: which way a Marine faces is then no progress."""
        there = (self.game.at.get(square) for square, _ in goals.poses(self.game, self.square))
        return self.objective is None and any(one and one.is_marine for one in there)

    def distance(self, pose: Pose) -> int:
        facings = FACINGS if self._has_arrived else pose[1:]
        return min(self._field.get((pose[0], facing), ways.FAR) for facing in facings)

    @cached_property
    def _haste(self) -> float:
        """How much an action point of progress is worth. It grows as time runs short."""
        game, marine = self.game, self.marine
        turns = game.last_turn - game.position.turn + 1
        pressure = self.distance((marine.square, marine.facing)) / (turns * _PACE)
        return min(3.0, max(1.0, pressure**2)) * (1 + self.temper.queue * len(self.behind))

    def _progress(self, route: Route) -> float:
        distance = self.distance((route.square, route.facing))
        for follower in self.behind[:1]:
            distance = max(distance, self.distance((follower.square, follower.facing)) - _LEAD)
        seals = route.square in self._sealable and route.cost < self.marine.ap
        return _SEALING * seals - distance * self._haste - route.cost / 100

    @cached_property
    def _sealable(self) -> set[Square]:
        entries, sealed = self.game.mission.entries, self.game.position.sealed
        return {one.square for one in entries if one.sealable and one.id not in sealed}

    @cached_property
    def _targets(self) -> list[Square]:
        """What he would shoot at if he saw it, the nearest first."""
        game, walks = self.game, self.game.deck.walks(self.marine.square)
        enemies = [square for square, piece in game.at.items() if not piece.is_marine]
        things = [square for square in game.fixtures if game.target_at(square)]
        return sorted(enemies, key=lambda square: (walks.get(square, ways.FAR), square)) + things

    @cached_property
    def _blockers(self) -> frozenset[Square]:
        return self.game.opaque.difference(self.game.footprint(self.marine))

    def _target(self, route: Route) -> Square:
        """What he would shoot at from its end, if anything."""
        if not self._punch:
            return ""
        lines = ways.field_of_view(self.game, self.marine, route.square, route.facing)
        seen = (s for s in self._targets if s in lines and lines[s].is_clear(self._blockers))
        return next(seen, "")

    @cached_property
    def _punch(self) -> float:
        """The chance that an action point of his best aimed fire kills."""
        game, marine = self.game, self.marine
        ready = [id for id in guns.weapons(game, marine) if not guns.fault(game, marine, id)]
        aimed = [id for id in ready if not game.weapon(id).area]
        return max((attacks.deadliness(game, id) / game.weapon(id).ap for id in aimed), default=0)

    @cached_property
    def _others(self) -> list[Post]:
        return self.peril.others(self.marine)

    def _outlook(self, route: Route, stand: Stand, target: Square, shots: int) -> float:
        """What he would kill and cover there, less what the squad would lose."""
        game, temper = self.game, self.temper
        post = self.peril.post(self.marine, route.square, route.facing, stand)
        worth, spared = 0.0, {}
        if victim := game.target_at(target) if target else None:
            shots += bool(route.actions and Stand.OVERWATCH in self._stands)
            if target in game.fixtures:
                worth = shots * self._punch * temper.kill * attacks.worth(game, victim)
            else:
                spared[victim.id] = (1 - self._punch) ** shots
                worth = (1 - spared[victim.id]) * temper.kill
        if stand is Stand.OVERWATCH:
            worth += temper.cover * self._coverage(post)
        return worth - temper.life * self.peril.losses([post, *self._others], spared)

    def _coverage(self, post: Post) -> float:
        """From 0 to 1: how much he would see that no other gun covers."""
        fresh = 0
        for square, line in post.lines.items():
            if square not in self._covered and line.is_clear(self._screens):
                fresh += 1
                if fresh == _WELL_COVERED:
                    break
        return fresh / _WELL_COVERED

    @cached_property
    def _screens(self) -> frozenset[Square]:
        return self.peril.screens.union(*(post.squares for post in self._others))

    @cached_property
    def _covered(self) -> set[Square]:
        """The others' squares, what their overwatch sees, and the ground that they will cross."""
        covered = {square for post in self._others for square in post.squares}
        for post in self._others:
            if post.marine.stand is Stand.OVERWATCH:
                covered.update(s for s, line in post.lines.items() if line.is_clear(self._screens))
        return covered


def in_order(game: Game, marines: Sequence[Piece], square: Square) -> list[Piece]:
    """Whoever has begun, and then from the front of the column to its rear."""
    there = goals.poses(game, square)

    def place(marine: Piece) -> tuple[bool, int]:
        field = ways.march(game, marine, there)
        distance = min(field.get((marine.square, facing), ways.FAR) for facing in FACINGS)
        return game.command(marine.seat).active != marine.id, distance

    return sorted(marines, key=place)
