"""Resolving Attacks: the four steps, with re-rolls and Critical Effects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from calthbot.dice.faces import MISSES, Face, Faces, hits
from .answers import Answer, No, Reroll, Trigger
from .armoury import Critical
from .casualties import change_points, damage_location, is_saved, remove_casualties
from .deck import Boost
from .declare import announced, critical_offers
from .events import Breached, Cause, CriticalTriggered, Defended, Rerolled
from .game import Game, distinct
from .hexes import Hex
from .movement import breach
from .position import Model, Unit
from .procedure import Decision, Procedure, Purpose, Question, ask, draw, pick, picks, roll
from .strike import NO_EFFECT, Arm, Attack, added_dice, location_armour, stamina
from .terms import HITS_TO_BREACH


@dataclass(slots=True)
class Dice:
    """A roll in progress. A die is re-rolled once, so `fresh` are those that still may be."""

    fresh: list[Face]
    settled: list[Face]

    @property
    def faces(self) -> Faces:
        return (*self.fresh, *self.settled)


@dataclass(frozen=True, slots=True)
class Result:
    casualties: int
    triggered: Arm | None


def resolve_attack(game: Game, attack: Attack, done: Sequence[Hex] = ()) -> Procedure[Result]:
    """`done` are the targets of this activation's shots so far."""
    dice = yield from make_attack_roll(game, attack)
    arm = yield from choose_critical(game, attack, dice, done)
    effect = arm.gear.critical if arm and arm.gear.critical else NO_EFFECT
    added = (yield from trigger_critical(game, attack, arm, effect, dice)) if arm else ()
    pool = hits(dice.faces)
    if attack.defenders:
        casualties = yield from allocate_damage(game, attack, pool, effect)
    else:
        casualties = 0
        if pool >= HITS_TO_BREACH:
            breach(game, attack.target)
        else:
            game.emit(Breached(attack.target, fell=False))
    if arm and not (
        _overheats(effect, added)
        and (yield from is_saved(game, game.position.units[arm.hex], arm.model))
    ):
        pay_for_critical(game, arm, effect, dice.faces, added)
    return Result(casualties, arm)


def make_attack_roll(game: Game, attack: Attack) -> Procedure[Dice]:
    faces = yield from _attack_dice(attack, attack.dice, Purpose.ATTACK)
    game.emit(announced(game, attack, faces))
    dice = Dice(list(faces), [])
    # These re-rolls come before the Critical Effect is chosen (ruling 15).
    eligible = [face for face in faces if face in rerollable(attack.boost)]
    question = Decision(attack.side, Question.ATTACK_REROLL, attack=attack)
    yield from offer_reroll(game, question, dice, eligible)
    return dice


def _attack_dice(attack: Attack, number: int, purpose: Purpose) -> Procedure[Faces]:
    only_blanks = rerollable(attack.boost) == {Face.BLANK}
    return roll(number, attack.side, purpose, blanks_matter=only_blanks)


def rerollable(boost: Boost) -> frozenset[Face]:
    if boost.reroll_any:
        return frozenset(Face)
    if boost.reroll_misses:
        return MISSES
    return frozenset({Face.BLANK} if boost.reroll_blanks else ())


def offer_reroll(
    game: Game, question: Decision, dice: Dice, eligible: Sequence[Face], most: int | None = None
) -> Procedure[bool]:
    """Offer to re-roll some of `eligible`, the least useful dice first."""
    defending = question.question in (Question.DEFENCE_REROLL, Question.LAST_STAND_REROLL)
    # Nobody gains by re-rolling a Shield in defence or a Critical in attack. A plain Hit may be
    # worth re-rolling, for the chance of a Critical.
    worst_first = (
        (Face.BLANK, Face.HIT, Face.CRITICAL) if defending else (Face.BLANK, Face.SHIELD, Face.HIT)
    )
    worth = [face for kind in worst_first for face in eligible if face is kind][:most]
    options: list[Answer] = [Reroll(tuple(worth[:count])) for count in range(len(worth), 0, -1)]
    answer = yield from ask(replace(question, options=(*options, No()), faces=dice.faces))
    if not isinstance(answer, Reroll):
        return False
    purpose = Purpose.DEFENCE_REROLL if defending else Purpose.ATTACK_REROLL
    new = yield from roll(len(answer.faces), question.side, purpose)
    for face in answer.faces:
        dice.fresh.remove(face)
    dice.settled += new
    game.emit(Rerolled(question.side, question.question, answer.faces, new))
    return True


def choose_critical(
    game: Game, attack: Attack, dice: Dice, done: Sequence[Hex]
) -> Procedure[Arm | None]:
    """Optional, one per attack, from a weapon that took part (ruling 14)."""
    if Face.CRITICAL not in dice.faces and not attack.boost.sure_critical:
        return None
    offers: dict[Answer, Arm] = {
        Trigger(arm.model.id, arm.gear.id): arm for arm in critical_offers(game, attack, done)
    }
    answer = yield from ask(
        Decision(
            attack.side,
            Question.CRITICAL,
            (*offers, No()),
            attack=attack,
            faces=dice.faces,
            fresh=tuple(dice.fresh),
        )
    )
    return offers.get(answer)


def trigger_critical(
    game: Game, attack: Attack, arm: Arm, effect: Critical, dice: Dice
) -> Procedure[Faces]:
    """Apply what the effect does to the Attack Roll, and return the added dice as they ended."""
    criticals = dice.faces.count(Face.CRITICAL)
    more = added_dice(effect, criticals, len(attack.defenders))
    faces = yield from _attack_dice(attack, more, Purpose.ADDED)
    game.emit(CriticalTriggered(attack.side, arm.gear.id, faces))
    # Added dice are part of the Attack Roll, and share its re-rolls (ruling 15).
    added, risk = Dice(list(faces), []), effect if effect.overheats_on else None
    question = Decision(attack.side, Question.ATTACK_REROLL, attack=attack, first=risk)
    misses = [face for face in faces if face in rerollable(attack.boost) & MISSES]
    yield from offer_reroll(game, question, added, misses)
    dice.fresh += added.fresh
    dice.settled += added.settled
    if foe := game.position.units.get(attack.target):
        change_points(game, foe, -effect.drain)
    if effect.rerolls:
        question = Decision(attack.side, Question.ATTACK_REROLL, attack=attack)
        yield from offer_reroll(game, question, dice, list(dice.fresh), effect.rerolls)
    question = Decision(attack.side, Question.PUSH_LUCK, attack=attack, first=effect)
    while effect.rerolls_at_will:
        dice.fresh, dice.settled = list(dice.faces), []
        misses = [face for face in dice.fresh if face in MISSES]
        if not (yield from offer_reroll(game, question, dice, misses)):
            break
    return added.faces


def _overheats(effect: Critical, added: Faces) -> bool:
    return 0 < effect.overheats_on <= added.count(Face.CRITICAL)


def pay_for_critical(game: Game, arm: Arm, effect: Critical, faces: Faces, added: Faces) -> None:
    """Plasma overheats, and the assault cannon breaks, after the attack (rulings 19 and 20)."""
    unit = game.position.units[arm.hex]
    if _overheats(effect, added):
        remove_casualties(game, unit, [arm.model.id], Cause.OVERHEAT)
    elif effect.breaks_on and faces.count(Face.CRITICAL) >= effect.breaks_on:
        for location in game.profile(arm.model).locations:
            if arm.gear.id in location.destroys:
                damage_location(game, unit, arm.model.id, location.id, Cause.OVERHEAT)


def allocate_damage(game: Game, attack: Attack, pool: int, effect: Critical) -> Procedure[int]:
    """Steps 2 to 4, until a target model survives or the pool is empty. Returns casualties."""
    foe = game.position.units[attack.target]
    attacker = game.position.units.get(attack.origins[0]) if attack.origins else None
    strength = len(foe.models)
    first: Critical | None = effect
    while pool > 0 and foe.models:
        model = yield from select_target_model(attack, foe, pool, first)
        location, armour, toughness = yield from select_location(game, attack, model, pool, first)
        needed = stamina(toughness, first)
        faces = yield from make_defence_roll(game, attack, armour, pool, needed, first)
        left = pool - faces.count(Face.SHIELD)
        game.emit(Defended(foe.hex, model, location, faces, pool, wounded=left >= needed))
        if left < needed:
            break
        is_fatal = not location or len(model.damage) + 1 >= game.profile(model).falls_at
        if is_fatal and (yield from is_saved(game, foe, model, attacker)):
            break
        pool, first = left - needed, None
        if location:
            damage_location(game, foe, model.id, location, Cause.ATTACK)
        else:
            remove_casualties(game, foe, [model.id], Cause.ATTACK)
    return strength - len(foe.models)


def select_target_model(
    attack: Attack, foe: Unit, pool: int, first: Critical | None
) -> Procedure[Model]:
    side, question = (
        (attack.side, Question.AIM) if attack.boost.aimed else (foe.side, Question.TARGET_MODEL)
    )
    options = picks([model.id for model in distinct(foe.models)])
    id = yield from pick(
        Decision(side, question, options, hex=foe.hex, attack=attack, pool=pool, first=first)
    )
    return next(model for model in foe.models if model.id == id)


def select_location(
    game: Game, attack: Attack, model: Model, pool: int, first: Critical | None
) -> Procedure[tuple[str, int, int]]:
    """Where the model is struck, with the Armour and Stamina there (ruling 28)."""
    profile = game.profile(model)
    whole = {place.id: place for place in profile.locations if place.id not in model.damage}
    if not whole:
        return "", profile.armour, profile.stamina
    if attack.boost.aimed:
        aim = Decision(attack.side, Question.AIM, picks(list(whole)), attack.target, model.id)
        id = yield from pick(replace(aim, attack=attack, pool=pool, first=first))
    else:
        id = yield from draw(list(whole), attack.side)
    return id, location_armour(profile, model.damage, whole[id]), whole[id].stamina


def make_defence_roll(
    game: Game, attack: Attack, armour: int, pool: int, needed: int, first: Critical | None
) -> Procedure[Faces]:
    faces = yield from roll(attack.defence_dice(armour, first), attack.side.enemy, Purpose.DEFENCE)
    dice = Dice(list(faces), [])
    if attack.boost.reroll_defence:
        question = Decision(attack.side.enemy, Question.DEFENCE_REROLL, pool=pool, needed=needed)
        yield from offer_reroll(game, replace(question, attack=attack), dice, list(dice.fresh))
    return dice.faces
