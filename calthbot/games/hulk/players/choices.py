"""What one Marine could do with his activation, and what each way would gain, danger aside."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ..rules import guns, shooting
from ..rules.answers import Door, Step, Turn
from ..rules.figures import Deed, Weapon
from ..rules.game import Game
from ..rules.position import Piece, Stand
from ..rules.squares import Square, ahead_of
from . import attacks, goals, ways
from .course import Course
from .eyes import Squares, eye_of
from .peril import Outlook, Peril
from .routes import Route, routes
from .tempers import Temper

_MOST_COMMAND = 4
"""That one Marine walks with."""
_RETREAT = 4
"""The most progress that he gives up, to turn round or to step aside."""
_SEALING, _DAMAGE, _FLAME, _ROUND = 6.0, 6.0, 6.0, 1.0
"""The worth of a sealed entry, a point of damage to an objective, and each kind of ammunition."""
_ON_THE_MOVE = 0.7
"""Of an aimed shot, since it is never sustained."""
_STRIKES = 0.5
"""The damage that each of his dice does to an objective in close assault."""


class Choice(NamedTuple):
    route: Route
    door: Square
    stand: Stand
    target: Square
    blast: str
    command: int
    """The command points that it takes."""
    progress: float
    """In action points."""
    gain: float
    outlook: Outlook


class Choices:
    """For a Marine in a game where those before him have moved."""

    def __init__(
        self,
        game: Game,
        marine: Piece,
        command: int,
        outlook: Outlook,
        *,
        peril: Peril,
        course: Course,
        temper: Temper,
    ) -> None:
        self.game, self.marine, self.outlook = game, marine, outlook
        self.peril, self.course, self.temper = peril, course, temper
        self.most = marine.ap + command
        self.spends = self.most if temper.spends else marine.ap
        self.slain = dict(outlook.slain)
        self.enemies = frozenset(s for s, piece in game.at.items() if not piece.is_marine)
        self.things = frozenset(square for square in game.fixtures if game.target_at(square))
        self.blockers = game.opaque.difference(game.footprint(marine), self.enemies)
        self.ready = {
            id: game.weapon(id)
            for id in guns.weapons(game, marine)
            if not guns.fault(game, marine, id)
        }
        self._areas: dict[tuple[Square, Squares], tuple[Square, ...]] = {}

    def __iter__(self) -> Iterator[Choice]:
        marine, course = self.marine, self.course
        now = course.distance(marine, (marine.square, marine.facing))
        for route in routes(
            self.game, marine, min(self.spends, marine.ap + _MOST_COMMAND)
        ).values():
            progress = now - course.distance(marine, (route.square, route.facing))
            if route.exposure or progress < -_RETREAT:
                continue
            opened = frozenset(one.square for one in route.actions if isinstance(one, Door))
            outlook = self.outlook._replace(closed=self.outlook.closed - opened)
            gain = progress * course.weight(marine) - route.cost / 100
            walk = Choice(route, "", Stand.NONE, "", "", 0, progress, gain, outlook)
            if route.square in self._sealable and route.cost < marine.ap:
                lost = len(self.game.waiting_at(self._sealable[route.square]))
                gain += _SEALING + 2 * lost * self.temper.kill
                yield from self._endings(walk._replace(gain=gain), route.cost + 1)
            else:
                yield from self._endings(walk, route.cost)
            for door, cost in ways.doors_ahead(self.game, marine, route):
                if route.cost + cost <= self.spends:
                    yield from self._endings(self._opening(walk, door, cost), route.cost + cost)

    def _opening(self, walk: Choice, door: Square, cost: int) -> Choice:
        """A door that is on the way would have to be opened later."""
        marine, route = self.marine, walk.route
        here, there = (
            self.course.distance(marine, (s, route.facing)) for s in (route.square, door)
        )
        saved = (cost - 0.5) * self.course.weight(marine) if there < here else -0.1
        outlook = walk.outlook._replace(closed=walk.outlook.closed - {door})
        return walk._replace(door=door, gain=walk.gain + saved, outlook=outlook)

    @cached_property
    def _sealable(self) -> dict[Square, str]:
        entries, sealed = self.game.mission.entries, self.game.position.sealed
        return {one.square: one.id for one in entries if one.sealable and one.id not in sealed}

    @cached_property
    def _stands(self) -> dict[Stand, int]:
        moves, stands = self.game.moves(self.marine), {}
        cost = moves.cost(Deed.STAND) or moves.cost(Deed.OVERWATCH)
        if cost and guns.overwatch_weapon(self.game, self.marine) in self.ready:
            stands[Stand.OVERWATCH] = cost
        if cost := moves.cost(Deed.STAND):
            stands[Stand.GUARD] = cost
        return stands | {Stand.NONE: 0}

    def _endings(self, walk: Choice, walked: int) -> Iterator[Choice]:
        """Each way to spend what the walk leaves."""
        marine, route = self.marine, walk.route
        blockers = self.blockers - (self.outlook.closed - walk.outlook.closed)
        eye = eye_of(self.game, marine, route.square, route.facing)
        seen = eye.sees(blockers)
        enemies, things = self._nearest_first(route, seen & self.enemies), seen & self.things
        if things and enemies:
            things &= eye.sees(blockers | self.enemies)
        threats = self.peril.threats(route.square, walk.outlook)
        free = _ON_THE_MOVE * self._free_shots(route, blockers) if enemies or things else 0
        for stand, cost in self._stands.items():
            spent = walked + cost
            if spent > self.most or (stand is Stand.GUARD and sum(threats.values()) < 0.2):
                continue
            left, command = max(0, marine.ap - spent), max(0, spent - marine.ap)
            if command and not marine.ap and not threats:
                continue
            stood = walk._replace(stand=stand, command=command)
            spare = max(0, self.spends - spent - left)
            for extra in sorted({0, min(2, spare), spare}) if enemies or things else ():
                paid = stood._replace(command=command + extra)
                if enemies and self._punch:
                    yield self._shooting(paid, enemies, free + left + extra)
                for thing in sorted(things):
                    yield self._battering(paid, thing, free, left + extra)
            if not (enemies and self._punch):
                yield stood
        for id, weapon in self.ready.items():
            if weapon.area and walked + weapon.ap <= self.spends and (enemies or threats or things):
                paid = walk._replace(blast=id, command=max(0, walked + weapon.ap - marine.ap))
                yield from self._blasts(paid, weapon, blockers | self.enemies)

    def _nearest_first(self, route: Route, squares: Squares) -> list[Square]:
        walks = self.game.deck.walks(route.square)
        return sorted(squares, key=lambda square: (walks.get(square, ways.FAR), square))

    # Aimed fire

    @cached_property
    def _punch(self) -> float:
        """The chance that an action point of his best aimed fire kills."""
        aimed = ((id, weapon) for id, weapon in self.ready.items() if not weapon.area)
        return max((attacks.deadliness(self.game, id) / gun.ap for id, gun in aimed), default=0)

    def _free_shots(self, route: Route, blockers: Squares) -> int:
        game, marine = self.game, self.marine
        if not any(guns.fires_on_the_move(game, marine, id) for id in self.ready):
            return 0
        square, shots = marine.square, 0
        for move in route.actions:
            if isinstance(move, Step | Turn):
                square = move.to if isinstance(move, Step) else square
                seen = eye_of(game, marine, square, move.facing).sees(blockers)
                shots += not (seen.isdisjoint(self.enemies) and seen.isdisjoint(self.things))
        return shots

    def _shooting(self, choice: Choice, enemies: list[Square], shots: float) -> Choice:
        """At the nearest, and then at those behind it."""
        kills, surest = shots * self._punch, 1 - (1 - self._punch) ** shots
        slain, total = dict(self.slain), 0.0
        for square in enemies:
            enemy = self.game.at[square]
            worth, dead = attacks.worth(self.game, enemy), slain.get(enemy.id, 0.0)
            if (share := min(kills / worth, surest * (1 - dead))) > 0:
                slain[enemy.id] = round(dead + share, 2)
                kills, total = kills - share * worth, total + share * worth
        outlook = choice.outlook._replace(slain=tuple(slain.items()))
        gain = choice.gain + total * self.temper.kill
        return choice._replace(target=enemies[0], gain=gain, outlook=outlook)

    def _battering(self, choice: Choice, thing: Square, free: float, paid: int) -> Choice:
        route, rate = choice.route, self._punch
        if any(
            ahead_of(s, route.facing) == thing
            for s in self.game.footprint(self.marine, route.square)
        ):
            rate = max(rate, _STRIKES * self.game.fighter(self.marine).front.dice)
        gain = choice.gain + self._damage(thing, free * self._punch + paid * rate)
        return choice._replace(target=thing, gain=gain)

    def _damage(self, thing: Square, points: float) -> float:
        fixture = self.game.fixtures[thing]
        is_meant = fixture == self.course.objective
        return points * _DAMAGE * (self.course.haste if is_meant else 0.5)

    # Whole sections

    def _blasts(self, choice: Choice, weapon: Weapon, blockers: Squares) -> Iterator[Choice]:
        game, route = self.game, choice.route
        left = guns.ammunition(game, self.marine, choice.blast)
        if weapon.flame and left is not None and left <= goals.burns_left(game):
            return
        price = 0.0 if left is None else self._flame_price(left) if weapon.flame else _ROUND
        own, reach = game.footprint(self.marine, route.square), shooting.reach(game, weapon)
        seen = eye_of(game, self.marine, route.square, route.facing).sees(blockers)
        passed = set(game.position.closed).union(game.position.flames)
        for square in self._nearest_first(route, seen):
            if square in passed or not game.deck.within(route.square, square, reach):
                continue
            area = self._area(square, choice.outlook.closed)
            passed.update(area)
            inside = [game.at[s] for s in area if s in game.at and game.at[s].id != self.marine.id]
            if any(s in area for s in own) or any(piece.is_marine for piece in inside):
                continue
            if inside or weapon.flame or self.things.intersection(area):
                aimed = choice._replace(target=square, gain=choice.gain - price)
                yield self._blasting(aimed, weapon, area, inside)

    def _flame_price(self, left: int) -> float:
        """They must last the whole way."""
        spare = left - goals.burns_left(self.game)
        return _FLAME * max(0.5, self.course.turns / spare)

    def _area(self, square: Square, closed: Squares) -> tuple[Square, ...]:
        if (square, closed) not in self._areas:
            self._areas[square, closed] = shooting.blast(self.game, square, closed)
        return self._areas[square, closed]

    def _blasting(
        self, choice: Choice, weapon: Weapon, area: tuple[Square, ...], caught: list[Piece]
    ) -> Choice:
        chance, slain = attacks.deadliness(self.game, choice.blast), dict(self.slain)
        gain = choice.gain + sum(self._damage(s, chance) for s in area if s in self.things)
        for enemy in caught:
            share = chance * (1 - slain.get(enemy.id, 0.0))
            slain[enemy.id] = round(slain.get(enemy.id, 0.0) + share, 2)
            gain += share * attacks.worth(self.game, enemy) * self.temper.kill
        closed, flames, _ = choice.outlook
        if weapon.flame:
            flames = flames.union(area) - closed
        return choice._replace(gain=gain, outlook=Outlook(closed, flames, tuple(slain.items())))
