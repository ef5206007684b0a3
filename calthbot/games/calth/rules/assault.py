"""Assault, Retreat and the Desperate Last Stand."""

from dataclasses import replace

from calthbot.dice.faces import Face
from .answers import Retreat
from .attack import Dice, offer_reroll, resolve_attack
from .board import Terrain
from .cards import react
from .casualties import change_points, is_saved, remove_casualties
from .deck import Boost, Window
from .declare import has_vexilla, melee_attack
from .events import Beaten, Cause, Gait, LastStand, StoodFast
from .game import Game
from .hexes import Hex
from .movement import move_models, move_unit, spreads
from .position import Unit
from .procedure import YES_OR_NO, Decision, Procedure, Purpose, Question, agrees, ask, roll
from .specials import action_ended
from .strike import Attack, Strike


def assault(game: Game, attacker: Unit, target: Unit, boost: Boost) -> Procedure[None]:
    attack = melee_attack(game, attacker, target, boost=boost)
    reaction = yield from react(game, Window.ASSAULTED, target, attacker, attack)
    attack = replace(attack, boost=attack.boost + reaction)
    if (yield from fight(game, attacker, target, attack)):
        yield from retreat(game, target)
    yield from follow_up(game, attacker, attack.target)


def fight(game: Game, attacker: Unit, target: Unit, attack: Attack) -> Procedure[bool]:
    """Both Melee Attacks. Returns whether the target must Retreat."""
    slain = (yield from resolve_attack(game, attack)).casualties
    lost = 0
    if target.models:
        lost = yield from strike_back(game, target, attacker, attack)
    if not target.models or not is_beaten(attack, slain, lost):
        return False
    # A Retreat is an action, and Inactive models make none (ruling 31).
    stands = attack.boost.stand or game.is_inactive(target)
    game.emit((StoodFast if stands else Beaten)(target.side, target.hex))
    return not stands


def is_beaten(attack: Attack, slain: int, lost: int) -> bool:
    """Only a defender who lost strictly more models (ruling 24), unless a card says otherwise."""
    return slain > lost or (attack.boost.rout and slain == lost)


def counter_attack(game: Game, target: Unit, attacker: Unit, attack: Attack) -> Attack:
    boost = Boost(dice=attack.boost.counter)
    return melee_attack(game, target, attacker, Strike.STRIKE_BACK, boost)


def strike_back(game: Game, target: Unit, attacker: Unit, attack: Attack) -> Procedure[int]:
    """Free, even at no tactical points, and with Critical Effects (ruling 23)."""
    if not (yield from agrees(Decision(target.side, Question.STRIKE_BACK, YES_OR_NO, target.hex))):
        return 0
    result = yield from resolve_attack(game, counter_attack(game, target, attacker, attack))
    return result.casualties


def retreats(game: Game, unit: Unit) -> list[Retreat]:
    """As many models as can leave must, and none may end next to an enemy (ruling 25)."""
    safe = [hex for hex in game.adjacent(unit.hex) if not game.enemies_beside(hex, unit.side)]
    ways = list(spreads(game, unit, safe))
    most = max(len(moves) for moves in ways)
    return [Retreat(moves) for moves in ways if len(moves) == most]


def retreat(game: Game, unit: Unit) -> Procedure[None]:
    if game.is_beside(unit.hex, Terrain.ABYSS):
        remove_casualties(game, unit, [model.id for model in unit.models], Cause.ABYSS)
        return
    options = tuple(retreats(game, unit))
    answer = yield from ask(Decision(unit.side, Question.RETREAT, options, hex=unit.hex))
    assert isinstance(answer, Retreat)
    arrived = move_models(game, unit, answer.moves, Gait.RETREAT)
    if unit.models:
        yield from last_stand(game, unit)
    yield from action_ended(game, [*arrived, unit])


def last_stand(game: Game, unit: Unit) -> Procedure[None]:
    """One die a model: only a Shield saves it, and the survivors are spent (ruling 26)."""
    may_reroll = has_vexilla(game, unit)
    failed = []
    for model in unit.models:
        dice = Dice(list((yield from roll(1, unit.side, Purpose.LAST_STAND))), [])
        if may_reroll:
            question = Decision(unit.side, Question.LAST_STAND_REROLL, hex=unit.hex, model=model.id)
            yield from offer_reroll(game, question, dice, list(dice.fresh))
        game.emit(LastStand(unit.hex, model, dice.faces[0]))
        if dice.faces[0] is not Face.SHIELD and not (yield from is_saved(game, unit, model)):
            failed.append(model.id)
    remove_casualties(game, unit, failed, Cause.LAST_STAND)
    if unit.models:
        change_points(game, unit, -unit.points)


def follow_up(game: Game, attacker: Unit, hex: Hex) -> Procedure[None]:
    """Optional, by the whole unit, into an empty hex (ruling 27)."""
    if not attacker.models or hex in game.position.units:
        return
    model = attacker.models[0].id
    if (yield from agrees(Decision(attacker.side, Question.FOLLOW_UP, YES_OR_NO, hex, model))):
        move_unit(game, attacker, [hex], Gait.FOLLOW_UP)
