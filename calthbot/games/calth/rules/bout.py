"""One attack without a game around it, for refereeing a real table.

The two units stand in a bare corridor, and the game's own procedures do the rest.
"""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

from .assault import fight, last_stand
from .attack import resolve_attack
from .board import Board, Terrain
from .deck import Boost
from .declare import can_switch_mode, melee_attack, ranged_attack, shot_fault
from .game import Game, View
from .hexes import MAX_SIZE, Hex, hex_at
from .play import Step
from .position import Model, Phase, Position, Unit
from .procedure import Procedure
from .scenario import Content
from .strike import Attack, Cover
from .terms import POINTS_A_ROUND, Side

FARTHEST = MAX_SIZE - 1
USUAL_RANGE = 3
ATTACKER, DEFENDER = Side
ORIGIN: Hex = hex_at(0, 0)

_CORRIDOR = Board(
    {hex_at(column, row): Terrain.OPEN for column in (0, 1) for row in range(MAX_SIZE)},
    frozenset(),
    {},
    (),
    {},
)


@dataclass(frozen=True, slots=True)
class Bout:
    attackers: tuple[Model, ...]
    defenders: tuple[Model, ...]
    melee: bool = False
    range: int = USUAL_RANGE
    cover: Cover = Cover()
    dice: int = 0
    """More or fewer Attack dice, for a card."""
    secondary: bool = True
    """Combi-weapons fire their second mode where it reaches."""

    @property
    def target(self) -> Hex:
        return hex_at(0, 1 if self.melee else self.range)


@lru_cache(maxsize=8)
def arena(content: Content) -> Content:
    """The same weapons and models, without a map or special rules."""
    bare = replace(content.scenario, rules=(), sight_limit=None, ward=None, vengeance=None)
    return replace(content, board=_CORRIDOR, scenario=bare)


def staged(content: Content, bout: Bout) -> View:
    def unit(side: Side, hex: Hex, models: tuple[Model, ...]) -> Unit:
        placed = (replace(m, id=f"{hex}.{n}", side=side) for n, m in enumerate(models))
        return Unit(side, hex, tuple(placed), POINTS_A_ROUND)

    units = [unit(ATTACKER, ORIGIN, bout.attackers), unit(DEFENDER, bout.target, bout.defenders)]
    if not bout.melee:
        # Only the players can see whether a flamer has a second target, so it is given one.
        units.append(unit(DEFENDER, hex_at(1, bout.range - 1), bout.defenders[:1]))
    position = Position(ATTACKER, ATTACKER, Phase.ACTION, 1, units={u.hex: u for u in units})
    return View(arena(content), position, None)


def with_damage(content: Content, bout: Bout, damage: tuple[str, ...]) -> Bout:
    """Each model has those of the damaged locations that are its own."""

    def marked(model: Model) -> Model:
        own = [location.id for location in content.profiles[model.profile].locations]
        return replace(model, damage=tuple(id for id in damage if id in own))

    attackers, defenders = (tuple(map(marked, unit)) for unit in (bout.attackers, bout.defenders))
    return replace(bout, attackers=attackers, defenders=defenders)


def wrecked(content: Content, bout: Bout) -> list[Model]:
    """Those who have all the damage that removes them."""
    models = (*bout.attackers, *bout.defenders)
    return [m for m in models if 0 < content.profiles[m.profile].falls_at <= len(m.damage)]


def is_possible(game: Game, bout: Bout) -> bool:
    return bout.melee or not shot_fault(game, game.position.units[ORIGIN], bout.target)


def attack_in(game: Game, bout: Bout) -> Attack:
    unit, boost = game.position.units[ORIGIN], Boost(dice=bout.dice)
    if bout.melee:
        return melee_attack(game, unit, game.position.units[bout.target], boost=boost)
    secondary = can_switch_mode(game, [unit], bout.target) if bout.secondary else []
    return replace(ranged_attack(game, [unit], bout.target, secondary, boost), cover=bout.cover)


def procedure(bout: Bout, cornered: int = 0) -> Step:
    """The attack; or with `cornered`, a Last Stand by that many of the defenders."""
    return partial(_stand, bout, cornered) if cornered else partial(_attack, bout)


def _attack(bout: Bout, game: Game) -> Procedure[None]:
    units = game.position.units
    if bout.melee:
        yield from fight(game, units[ORIGIN], units[bout.target], attack_in(game, bout))
    else:
        yield from resolve_attack(game, attack_in(game, bout))


def _stand(bout: Bout, cornered: int, game: Game) -> Procedure[None]:
    unit = game.position.units[bout.target]
    unit.models = unit.models[:cornered]
    yield from last_stand(game, unit)
