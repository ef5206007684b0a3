"""Declaring an attack: who can strike whom, with how many dice, against what cover."""

from collections.abc import Sequence
from dataclasses import replace

from calthbot.dice.faces import Faces
from . import lasting
from .armoury import Critical, Gear, GearKind
from .board import Terrain
from .deck import Boost
from .events import Attacked
from .game import Game, has
from .hexes import Edge, Hex, beside
from .position import Model, Unit
from .refusals import Fault, Why
from .sight import Sight, crosses_barricade, sight, sight_of_edge
from .strike import Arm, Attack, Cover, Strike

UNBOOSTED = Boost()
MOST_SHOTS = 20
"""In one chain of flames. A pack could otherwise make a chain that never ends."""
_ANY_DISTANCE = 999


def is_obstruction(game: Game, target: Hex | Edge) -> bool:
    return target in game.board.obstructions and target in game.position.closed


def sight_to(game: Game, origin: Hex, target: Hex | Edge) -> Sight:
    if is_obstruction(game, target):
        return sight_of_edge(game.board, game.position.closed, game.position.units, origin, target)
    return game.sight(origin, target)


def range_to(game: Game, origin: Hex, target: Hex | Edge) -> int:
    """An Obstruction is as far away as the nearer hex that it borders."""
    hexes = beside(target) if is_obstruction(game, target) else (target,)
    distances = [d for hex in hexes if (d := game.range(origin, hex)) is not None]
    return min(distances, default=_ANY_DISTANCE)


def guns(game: Game, model: Model, secondary: Sequence[str] = ()) -> list[Gear]:
    """The model's ranged weapons, a combi-weapon as the mode it is firing."""
    return [
        game.content.gear[gear.modes[model.id in secondary]] if gear.modes else gear
        for gear in game.gear(model)
        if gear.kind is GearKind.RANGED
    ]


def arms_in_reach(
    game: Game, unit: Unit, target: Hex | Edge, secondary: Sequence[str] = ()
) -> list[Arm]:
    distance = range_to(game, unit.hex, target)
    return [
        Arm(model, gun, unit.hex, distance)
        for model in unit.models
        for gun in guns(game, model, secondary)
        if gun.reach is None or distance <= gun.reach
    ]


def can_switch_mode(game: Game, units: Sequence[Unit], target: Hex | Edge) -> list[str]:
    """The models whose combi-weapon's secondary mode reaches the target."""
    return [
        model.id
        for unit in units
        for model in unit.models
        for gear in game.gear(model)
        if gear.modes
        and any(
            arm.model is model and arm.gear.id == gear.modes[1]
            for arm in arms_in_reach(game, unit, target, [model.id])
        )
    ]


def shot_fault(game: Game, unit: Unit, target: Hex | Edge) -> Fault | None:
    """Whether the unit has this target in its sights. Pinning is `orders`' concern."""
    foe = game.position.units.get(target)
    if not is_obstruction(game, target) and (foe is None or foe.side is unit.side):
        return Fault(Why.NO_TARGET, target)
    if sight_to(game, unit.hex, target) is Sight.NONE:
        dark = foe and Sight.NONE is not sight(
            game.board, game.position.closed, (), unit.hex, target
        )
        return Fault(Why.TOO_DARK if dark else Why.NO_SIGHT, target, unit.hex)
    if not arms_in_reach(game, unit, target):
        return Fault(Why.OUT_OF_REACH, target, unit.hex)
    return None


def cover_from(game: Game, origin: Hex, target: Hex | Edge) -> Cover:
    return Cover(
        obscured=sight_to(game, origin, target) is Sight.OBSCURED,
        barricade=target in game.board.terrain and crosses_barricade(game.board, origin, target),
        rubble=game.board.terrain.get(target) is Terrain.RUBBLE,
    )


def ranged_attack(
    game: Game,
    units: Sequence[Unit],
    target: Hex | Edge,
    secondary: Sequence[str] = (),
    boost: Boost = UNBOOSTED,
) -> Attack:
    """Every weapon in range fires (ruling 13)."""
    arms = [arm for unit in units for arm in arms_in_reach(game, unit, target, secondary)]
    return shot_with(game, arms, target, boost)


def shot_with(
    game: Game, arms: Sequence[Arm], target: Hex | Edge, boost: Boost = UNBOOSTED
) -> Attack:
    side = arms[0].model.side
    origins = tuple(dict.fromkeys(arm.hex for arm in arms))
    firing = dict.fromkeys(arm.model for arm in arms)
    dice = sum(arm.gear.shoot for arm in arms)
    dice -= sum(hit.shoot_loss for model in firing for hit in game.damage(model))
    foe = game.position.units.get(target)
    # With two units firing, the first one's line sets the cover (ruling 21).
    cover = cover_from(game, origins[0], target)
    defenders = foe.models if foe else ()
    attack = Attack(side, Strike.SHOT, origins, target, defenders, tuple(arms), dice, cover, boost)
    return _in_context(game, attack, list(firing))


def melee_attack(
    game: Game, unit: Unit, foe: Unit, strike: Strike = Strike.MELEE, boost: Boost = UNBOOSTED
) -> Attack:
    dice, arms = 0, []
    for model in unit.models:
        dice += game.profile(model).assault - sum(hit.assault_loss for hit in game.damage(model))
        for gear in game.gear(model):
            dice += gear.assault + gear.melee_dice_per_target * len(foe.models)
            if gear.kind is GearKind.MELEE:
                arms.append(Arm(model, gear, unit.hex, 1))
    if has_vexilla(game, unit):
        boost += Boost(reroll_any=True)
    grudge = game.scenario.vengeance
    if grudge and grudge.side is unit.side and has(foe, grudge.against):
        boost += Boost(reroll_blanks=True, reroll_misses=has(unit, grudge.champion))
    attack = Attack(unit.side, strike, (unit.hex,), foe.hex, foe.models, tuple(arms), dice)
    return _in_context(game, replace(attack, boost=boost), unit.models)


def blast(game: Game, foe: Unit, dice: int) -> Attack:
    """A card's own attack: no weapons, so no Critical Effects, and no cover."""
    return _in_context(
        game, Attack(foe.side.enemy, Strike.BLAST, (), foe.hex, foe.models, (), dice)
    )


def announced(game: Game, attack: Attack, faces: Faces = ()) -> Attacked:
    who = attack.side, attack.strike, attack.origins, attack.target
    return Attacked(*who, faces, attack.cover, combi_modes(game, attack))


def combi_modes(game: Game, attack: Attack) -> tuple[tuple[str, str], ...]:
    """Each combi-weapon in the attack, and the weapon that it fires as."""
    return tuple(
        (gear.id, arm.gear.id)
        for arm in attack.arms
        for gear in game.gear(arm.model)
        if arm.gear.id in (gear.modes or ())
    )


def has_vexilla(game: Game, unit: Unit) -> bool:
    return any(gear.rerolls for model in unit.models for gear in game.gear(model))


def spread_targets(game: Game, arm: Arm, struck: Hex, done: Sequence[Hex] = ()) -> list[Hex]:
    """Where a flamer's fire can go next, after the shots at `done` (ruling 18)."""
    if len(done) >= MOST_SHOTS:
        return []
    return [
        foe.hex
        for foe in game.enemies_beside(struck, arm.model.side)
        if game.within(arm.hex, foe.hex, arm.gear.reach)
        and game.sight(arm.hex, foe.hex) is not Sight.NONE
    ]


def critical_offers(game: Game, attack: Attack, done: Sequence[Hex] = ()) -> list[Arm]:
    """One weapon for each different Critical Effect that could do anything in this attack."""
    offers: dict[object, Arm] = {}
    for arm in attack.arms if attack.allows_criticals else ():
        effect = arm.gear.critical
        if effect and _matters(game, attack, arm, effect, done):
            who = arm.model.id if effect.risky else arm.hex if effect.spreads else None
            offers.setdefault((replace(effect, within=None), who), arm)
    return list(offers.values())


def _matters(game: Game, attack: Attack, arm: Arm, effect: Critical, done: Sequence[Hex]) -> bool:
    if effect.within is not None and arm.range > effect.within:
        return False
    if effect.dice or effect.dice_per_critical or effect.rerolls or effect.rerolls_at_will:
        return True
    foe = game.position.units.get(attack.target)
    if foe is None:
        return False
    return bool(
        (effect.drain and foe.points)
        or (effect.spreads and spread_targets(game, arm, foe.hex, done))
        or ((effect.pierce or effect.halve_armour) and not attack.boost.pierce)
        or effect.dice_per_target
        or effect.stamina
    )


def _in_context(game: Game, attack: Attack, attackers: Sequence[Model] = ()) -> Attack:
    """Add what lasting effects, markers and the Mystic Ward bring."""
    boost = attack.boost
    if game.position.lasting:
        boost = sum(lasting.boosts(game, attack, attackers), boost)
    for id, hex in game.position.markers.items():
        marker = game.content.markers[id]
        if marker.side is attack.side:
            if any(game.within(hex, origin, marker.within) for origin in attack.origins):
                boost += marker.attacking
        elif attack.defenders and game.within(hex, attack.target, marker.within):
            boost += marker.defending
    if game.position.ward_round == game.position.round and game.scenario.ward is not attack.side:
        boost += Boost(reroll_defence=True)
    return attack if boost is attack.boost else replace(attack, boost=boost)
