"""What each side is after, read from the scenario's rules, and what a hex is worth to a unit.

Values are in Veterans: losing one plain Veteran is about -1.
"""

import heapq
import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from ..rules.board import Board, Door, Terrain, adjacent, steps_to
from ..rules.game import Game, has
from ..rules.hexes import Edge, Hex, edge, place
from ..rules.position import Unit
from ..rules.scenario import Content, Effect, Rule, Trigger
from ..rules.specials import is_spent
from ..rules.terms import POINTS_A_ROUND, Side

_FAR = 40
_NO_CLOCK = 99
_FIGHTING_RANGE = 3
_TAKEN = 0.5
"""What a vault is still worth when others will fill it first."""


class Errand(Enum):
    """Why a unit wants to be where it is going."""

    WIN = auto()
    SHELTER = auto()
    POST = auto()
    BLOCK = auto()
    HUNT = auto()


@dataclass(frozen=True, slots=True)
class Quest:
    """A model that wins by reaching some hexes: at once, or by standing there as a round starts."""

    profile: str
    goals: tuple[Hex, ...]
    at_once: bool
    only_at_the_end: bool
    likes_company: bool = False
    """Each friend who is there too adds dice to its roll."""


@dataclass(frozen=True, slots=True)
class Mission:
    quest: Quest | None
    quarry: frozenset[str]
    """The profiles whose death wins."""
    posts: tuple[Rule, ...]
    """Rules that some unit should go and use, such as a control panel's."""


@lru_cache(maxsize=64)
def mission(content: Content, side: Side) -> Mission:
    board, rules, quest = content.board, content.scenario.rules, None
    winning = [rule for rule in rules if rule.do is Effect.WIN and rule.winner is side]
    for rule in winning:
        if rule.model and rule.when is not Trigger.CASUALTY and (rule.zone or rule.beside):
            beside = (
                hex
                for hex in filter(board.can_stand, board.terrain)
                if any(board.terrain[h] is rule.beside for h in adjacent(board, frozenset(), hex))
            )
            goals = board.zones[rule.zone].hexes if rule.zone else tuple(beside)
            at_once = rule.when in (Trigger.SPECIAL, Trigger.EXIT)
            is_last = rule.deck_empty or rule.round is not None
            company = bool(rule.zone and rule.test and rule.test.per_model)
            quest = Quest(rule.model, goals, at_once, is_last, company)
    quarry = frozenset(r.model for r in winning if r.when is Trigger.CASUALTY and r.model)
    useful = (Effect.TELEPORT, Effect.RELEASE, Effect.OPEN)
    posts = tuple(r for r in rules if r.side is side and r.zone and r.do in useful)
    return Mission(quest, quarry, posts)


@lru_cache(maxsize=512)
def effort(
    board: Board,
    obstructions: frozenset[Edge],
    goals: tuple[Hex, ...],
    foes: frozenset[Hex] = frozenset(),
    friends: frozenset[Hex] = frozenset(),
) -> Mapping[Hex, float]:
    """Hexes to the nearest goal through any door, with whatever is in the way counting extra."""
    found: dict[Hex, float] = {}
    frontier = [(0.0, goal) for goal in goals]
    heapq.heapify(frontier)
    while frontier:
        distance, here = heapq.heappop(frontier)
        if here in found:
            continue
        found[here] = distance
        for hex in filter(board.can_stand, adjacent(board, frozenset(), here)):
            extra = 0.5 * (board.terrain[here] is Terrain.RUBBLE) + 2 * (
                edge(hex, here) in obstructions
            )
            extra += 4 * (here in foes) + 1.5 * (here in friends)
            heapq.heappush(frontier, (distance + 1 + extra, hex))
    return found


def _likely(slack: float) -> float:
    """From 0 to 1, as activations to spare go from too few to plenty."""
    return 1 / (1 + math.exp(-max(-20, min(slack, 20))))


class Bearings:
    """One side's errands in one position."""

    def __init__(self, game: Game, side: Side) -> None:
        self.game, self.side = game, side
        position, content = game.position, game.content
        self.mission, self.theirs = mission(content, side), mission(content, side.enemy)
        self.units = [unit for unit in position.units.values() if unit.side is side]
        self.foes = [unit for unit in position.units.values() if unit.side is not side]
        self.obstructions = position.closed.intersection(game.board.obstructions)
        self._last = game.scenario.last_round or _NO_CLOCK
        self._hazards = [rule for rule in game.scenario.rules if rule.do is Effect.HAZARD]
        quest = self.mission.quest
        self.hero = next((u for u in self.units if quest and has(u, quest.profile)), None)
        self._doors = [d for d in game.board.doors.values() if d.behind and game.scenario.is_scored]
        self._posts: dict[str, tuple[Errand, tuple[Hex, ...]]] = {}
        self._queues: dict[str, list[tuple[float, Hex]]] = {}
        self._assign_posts()
        quarry = [u.hex for u in self.foes if any(has(u, p) for p in self.mission.quarry)]
        self._prey = tuple(sorted(quarry or [foe.hex for foe in self.foes], key=place))

    def errand(self, unit: Unit) -> Errand:
        if self.hero and self.mission.quest and has(unit, self.mission.quest.profile):
            return Errand.WIN
        if self._doors:
            return Errand.SHELTER
        return self._posts.get(unit.models[0].id, (Errand.HUNT,))[0]

    def standing(self, unit: Unit, hex: Hex, points: int) -> float:
        """What it is worth to have this unit in this hex, with this many tactical points left."""
        match self.errand(unit):
            case Errand.WIN:
                value = self._on_quest(unit, hex, points)
            case Errand.SHELTER:
                value = len(unit.models) * self._towards_shelter(unit, hex, points)
            case Errand.HUNT:
                distance = effort(self.game.board, self.obstructions, self._prey).get(hex, _FAR)
                value = -0.16 * max(distance, _FIGHTING_RANGE) - 0.03 * distance
            case _:
                goals = self._posts[unit.models[0].id][1]
                value = -0.45 * effort(self.game.board, self.obstructions, goals).get(hex, _FAR)
                value += hex in goals
        return value - self._in_the_way(unit, hex) - self._danger(unit, hex, points)

    def hindrance(self, foe: Unit) -> float:
        """How much more it matters to clear away this enemy, as a factor."""
        quest = self.mission.quest
        if any(has(foe, profile) for profile in self.mission.quarry):
            return 1.6
        if not (self.hero and quest) or quest.only_at_the_end:
            return 1
        distance = effort(self.game.board, frozenset(), quest.goals)
        ahead = distance.get(foe.hex, _FAR) < distance.get(self.hero.hex, _FAR)
        near = foe.hex in self.game.adjacent(self.hero.hex)
        return 1 + (foe.hex in quest.goals) + 0.6 * near + 0.2 * ahead

    def shortcut(self, obstruction: Edge) -> float:
        """What the side's units gain if this Obstruction falls."""
        board = self.game.board
        now, then = (
            effort(board, b, self._prey)
            for b in (self.obstructions, self.obstructions - {obstruction})
        )
        return sum(0.16 * (now.get(u.hex, _FAR) - then.get(u.hex, _FAR)) for u in self.units)

    def _activations(self, points: int, last_round: int) -> int:
        return points + POINTS_A_ROUND * (last_round - self.game.position.round)

    def _on_quest(self, unit: Unit, hex: Hex, points: int) -> float:
        quest = self.mission.quest
        assert quest
        blocks = frozenset() if self.game.is_relentless(unit.models) else self.obstructions
        distance = effort(self.game.board, blocks, quest.goals).get(hex, _FAR)
        slack = self._activations(points, self._last) - math.ceil(distance / 2) - quest.at_once
        if quest.only_at_the_end:
            return 8 * _likely(2 * slack + 1 + 4 * (distance == 0)) - 0.3 * distance
        return 7 * _likely(slack / 1.5 - 0.5) - 0.7 * distance + 1.5 * (distance == 0)

    def _towards_shelter(self, unit: Unit, hex: Hex, points: int) -> float:
        """For one model. Deeper in is better, since it leaves room for a friend."""
        position, board, best = self.game.position, self.game.board, 0.0
        for door in self._doors:
            depths = _depths(board, door)
            if hex in depths:
                return 2 + 0.2 * depths[hex]
            if door.edge in position.closed:
                continue
            inside = [position.units[h] for h in depths if h in position.units and h != unit.hex]
            threshold = min(depths, key=lambda h: depths[h])
            held = any(u.hex == threshold and u.side is not self.side for u in inside)
            if len(inside) == len(depths) and not held:
                continue
            distance = effort(board, frozenset(), (threshold,)).get(hex, _FAR)
            closes = self.game.scenario.sealing_round(door.name) or self._last
            slack = self._activations(points, closes) - math.ceil(distance / 2) - 2 * held
            worth = _likely(slack + 0.5) * (1.6 - 0.5 * held - 0.1 * min(distance, 12))
            is_taken = len(inside) + self._ahead(unit, door) >= len(depths)
            best = max(best, worth * (_TAKEN if is_taken else 1))
        return best

    def _ahead(self, unit: Unit, door: Door) -> int:
        """Friends who are nearer to this vault than the unit is, and to no other open one."""
        if (known := self._queues.get(door.name)) is None:
            board, closed = self.game.board, self.game.position.closed
            steps = {
                one.name: effort(board, frozenset(), one.behind)
                for one in self._doors
                if one.edge not in closed
            }
            known = self._queues[door.name] = [
                (far, friend.hex)
                for friend in self.units
                if 0 < (far := steps[door.name].get(friend.hex, _FAR)) < _FAR
                and far == min(to.get(friend.hex, _FAR) for to in steps.values())
            ]
        own = effort(self.game.board, frozenset(), door.behind).get(unit.hex, _FAR)
        return sum(friend < (own, unit.hex) for friend in known)

    def _in_the_way(self, unit: Unit, hex: Hex) -> float:
        """A friend on the goal, or just ahead of the hero, costs him activations."""
        quest, hero = self.mission.quest, self.hero
        if not (quest and hero) or quest.only_at_the_end or has(unit, quest.profile):
            return 0
        if hero.hex in quest.goals and quest.likes_company:
            return 0
        distance = effort(self.game.board, frozenset(), quest.goals)
        if distance.get(hex, _FAR) >= distance.get(hero.hex, _FAR):
            return 0
        return 3 * (distance[hex] <= 1) + 0.5 * (hex in self.game.adjacent(hero.hex))

    def _danger(self, unit: Unit, hex: Hex, points: int) -> float:
        """From hazards, for a unit that will still be here when the round ends."""
        if points or not self._hazards:
            return 0
        game = self.game
        on = sum(0.5 for rule in self._hazards if rule.on is game.board.terrain[hex])
        near = sum(
            0.17 for rule in self._hazards if rule.beside and game.is_beside(hex, rule.beside)
        )
        return (on + near) * (10 if unit is self.hero and len(unit.models) == 1 else 1)

    def _assign_posts(self) -> None:
        """The nearest unit takes each post, and the nearest left stands in the enemy hero's way.
        The rest join a hero who has arrived, if that helps him."""
        game, wanted = self.game, []
        for rule in self.mission.posts:
            if not is_spent(game, rule):
                wanted.append((Errand.POST, game.board.zones[rule.zone].hexes))
        free = [u for u in self.units if u is not self.hero and not game.is_inactive(u)]
        if free and (quest := self.theirs.quest) and not quest.only_at_the_end:
            distance = effort(game.board, frozenset(), quest.goals)
            reachable = steps_to(game.board, game.position.closed, (free[0].hex,))
            wanted.append(
                (Errand.BLOCK, (min(reachable, key=lambda h: (distance.get(h, _FAR), h)),))
            )
        for errand, goals in wanted:
            distance = effort(game.board, self.obstructions, goals)
            if unit := min(free, key=lambda u: (distance.get(u.hex, _FAR), u.hex), default=None):
                self._posts[unit.models[0].id] = errand, goals
                free.remove(unit)
        own = self.mission.quest
        if own and own.likes_company and self.hero and self.hero.hex in own.goals:
            self._posts |= {unit.models[0].id: (Errand.POST, own.goals) for unit in free}


@lru_cache(maxsize=256)
def _depths(board: Board, door: Door) -> dict[Hex, int]:
    inner = tuple(hex for hex in door.edge.split("/") if hex in door.behind) or door.behind[:1]
    steps = steps_to(board, frozenset({door.edge}), inner)
    return {hex: min(steps.get(hex, 0), 1) for hex in door.behind}
