"""Standing orders: how a side answers when its player is not asked."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from calthbot.dice.faces import MISSES, Face
from calthbot.dice.stream import Luck
from calthbot.players.forecast import forecast, forecast_roll, is_safe, weakest
from calthbot.players.worth import target_model, worth
from calthbot.rules.answers import Answer, No, Pick, PlayCard, Reroll, Retreat, Trigger, Yes
from calthbot.rules.board import Terrain
from calthbot.rules.conditions import fits
from calthbot.rules.declare import cover_from, spread_targets
from calthbot.rules.deeds import snap_shot
from calthbot.rules.deployment import UNREACHABLE, steps_to_goal
from calthbot.rules.game import Game
from calthbot.rules.hexes import Hex
from calthbot.rules.play import Play
from calthbot.rules.position import Model, Unit
from calthbot.rules.procedure import Decision, Question
from calthbot.rules.scenario import Effect
from calthbot.rules.shooting import flames
from calthbot.rules.strike import NO_EFFECT, Arm
from calthbot.rules.terms import Side


class Cue(StrEnum):
    """When an armed reaction card plays itself."""

    FIRST = "first"
    DEADLY = "deadly"
    LEADER = "leader"


_LIKELY = 0.5


@dataclass(frozen=True, slots=True)
class Orders:
    """One seat's secret settings."""

    armed: dict[str, Cue] = field(default_factory=dict)
    every: Cue | None = None
    """The cue for every card not in `armed`."""
    hints: bool = False
    """This player agrees to /hint."""
    ward: bool = False
    """Declare the Mystic Ward next round, if not there to be asked."""


_ALWAYS_ASKED = (
    Question.SET_UP,
    Question.ACTIVATE,
    Question.STARTING_CARD,
    Question.ARRIVING_MODEL,
    Question.ARRIVAL,
    Question.DICE,
    Question.DAMAGE_CARD,
)
_ASKED_AT_A_TABLE = (Question.TARGET_MODEL, Question.RETREAT, Question.CASUALTY, Question.WARD)
_ASKED_IN_OWN_ACTION = (Question.PUSH_LUCK, Question.AIM, Question.SPREAD, Question.FOLLOW_UP)


def carry_on(play: Play, luck: Luck, orders: dict[Side, Orders]) -> Decision | None:
    """Roll and follow standing orders until a person must decide, or the game is over."""
    while (decision := play.roll_on(luck)) and not is_asked(play.game, decision, play.acting):
        view = play.game.view_for(decision.side)
        answer = standing_answer(view, decision, orders.get(decision.side, Orders()))
        play.answer(decision.side, answer, automatic=True)
    return decision


def is_asked(game: Game, decision: Decision, acting: Side | None) -> bool:
    """Whether the game waits for the player. This rests on public facts alone."""
    question, position = decision.question, game.position
    # At a real table both players are present, so each makes their own choices.
    own_action = decision.side is acting or position.on_a_table
    if position.on_a_table and question in _ASKED_AT_A_TABLE:
        return True
    if question is Question.REACTION:
        return position.real_cards
    if question is Question.WARD:
        return game.position.initiative is decision.side
    if question is Question.CRITICAL and own_action:
        return is_real_choice(game, decision)
    return question in _ALWAYS_ASKED or (own_action and question in _ASKED_IN_OWN_ACTION)


def is_real_choice(game: Game, decision: Decision) -> bool:
    """Whether a Critical question has several effects on offer, or a risky one, that matter."""
    effects = [arm.gear.critical for arm in offered(decision).values()]
    if _kills_all_anyway(game, decision) and not any(e and e.spreads for e in effects):
        return False
    return len(effects) > 1 or any(effect and effect.risky for effect in effects)


def _kills_all_anyway(game: Game, decision: Decision) -> bool:
    attack = decision.attack
    assert attack
    losses = forecast_roll(game, attack, decision.faces, decision.fresh, NO_EFFECT).losses
    whole = attack.defenders and game.profile(attack.defenders[0]).locations
    return not whole and losses[-1] > 1 - 1e-12


def offered(decision: Decision) -> dict[Trigger, Arm]:
    """The weapon behind each option of a Critical question."""
    assert decision.attack
    arms = {Trigger(arm.model.id, arm.gear.id): arm for arm in decision.attack.arms}
    return {option: arms[option] for option in decision.options if isinstance(option, Trigger)}


def standing_answer(view: Game, decision: Decision, orders: Orders) -> Answer:
    match decision.question:
        case Question.TARGET_MODEL | Question.AIM:
            return _target(view, decision)
        case Question.CASUALTY:
            return Pick(min(_models(view, decision), key=lambda model: worth(view, model)).id)
        case Question.CRITICAL:
            return _critical(view, decision)
        case Question.ATTACK_REROLL:
            misses = [o for o in decision.options if isinstance(o, Reroll) and {*o.faces} <= MISSES]
            return misses[0] if misses else No()
        case Question.DEFENCE_REROLL:
            return _defence_reroll(decision)
        case Question.LAST_STAND_REROLL:
            return decision.options[0]
        case Question.STRIKE_BACK:
            return Yes()
        case Question.SPREAD:
            return _spread(view, decision)
        case Question.RETREAT:
            return best_retreats(view, decision)[0]
        case Question.REACTION:
            return _reaction(view, decision, orders)
        case Question.WARD:
            return Yes() if orders.ward else No()
        case Question.PUSH_LUCK | Question.FOLLOW_UP:
            return No()
    raise ValueError(f"No standing order answers {decision.question}")


def _models(view: Game, decision: Decision) -> list[Model]:
    unit = view.position.units[decision.hex or ""]
    return [model for model in unit.models if Pick(model.id) in decision.options]


def _target(view: Game, decision: Decision) -> Answer:
    assert decision.attack
    if decision.model:
        model = view.position.units[decision.attack.target].models[0]
        return Pick(weakest(view.profile(model), model.damage).id)
    return Pick(target_model(view, decision.attack, _models(view, decision), decision.first).id)


def _critical(view: Game, decision: Decision) -> Answer:
    """The most expected casualties; of equals, the one without risk."""
    attack = decision.attack
    assert attack
    futile = _kills_all_anyway(view, decision)

    def merit(arm: Arm) -> tuple[float, bool]:
        effect = arm.gear.critical
        assert effect
        mean = forecast_roll(view, attack, decision.faces, decision.fresh, effect).mean
        if effect.spreads:
            targets = spread_targets(view, arm, attack.target)
            mean += max(forecast(view, flames(view, attack, arm.hex, to)).mean for to in targets)
        return round(mean, 9), not effect.risky

    worthwhile = {
        option: arm
        for option, arm in offered(decision).items()
        if is_safe(view, arm) and arm.gear.critical and (arm.gear.critical.spreads or not futile)
    }
    return max(worthwhile, key=lambda option: merit(worthwhile[option])) if worthwhile else No()


def _defence_reroll(decision: Decision) -> Answer:
    """Every die that is not a Shield, unless the model is already safe."""
    left = decision.pool - decision.faces.count(Face.SHIELD)
    return decision.options[0] if left >= decision.needed else No()


def _spread(view: Game, decision: Decision) -> Answer:
    attack, origin = decision.attack, decision.hex
    assert attack and origin
    targets = [option for option in decision.options if isinstance(option, Pick)]
    return max(targets, key=lambda to: forecast(view, flames(view, attack, origin, to.id)).mean)


def best_retreats(view: Game, decision: Decision) -> list[Retreat]:
    retreats = [option for option in decision.options if isinstance(option, Retreat)]
    return sorted(retreats, key=lambda retreat: _drawbacks(view, decision, retreat))


def _drawbacks(view: Game, decision: Decision, retreat: Retreat) -> tuple[int, ...]:
    """Leave the least behind, keep together, avoid hazards, then prefer cover and the objective."""
    unit = view.position.units[decision.hex or ""]
    goes = dict(retreat.moves)
    distance = steps_to_goal(view, unit.side)
    return (
        sum(worth(view, model) for model in unit.models if model.id not in goes),
        len(set(goes.values())),
        sum(_hazards(view, replace(unit, hex=hex)) for hex in goes.values()),
        -sum(_cover(view, unit.side, hex) for hex in goes.values()),
        sum(distance.get(hex, UNREACHABLE) for hex in goes.values()),
    )


def _hazards(view: Game, unit: Unit) -> int:
    rules = [rule for rule in view.scenario.rules if rule.do is Effect.HAZARD]
    return view.is_beside(unit.hex, Terrain.ABYSS) + sum(fits(view, rule, unit) for rule in rules)


def _cover(view: Game, side: Side, hex: Hex) -> int:
    """The least that rubble and barricades give against any enemy."""
    covers = [replace(cover_from(view, e.hex, hex), obscured=False) for e in view.units(side.enemy)]
    return min((cover.dice for cover in covers), default=0)


def _reaction(view: Game, decision: Decision, orders: Orders) -> Answer:
    """The first armed card whose cue has come; of the ways to play it, the deadliest."""
    units = view.position.units
    best: tuple[float, Answer] = (-1.0, No())
    for play in decision.options:
        if not isinstance(play, PlayCard) or not (cue := orders.armed.get(play.card, orders.every)):
            continue
        attack = decision.attack
        if attack is None:
            attack = snap_shot(view, units[play.chosen or ""], units[decision.hex or ""])
        odds = forecast(view, attack)
        if cue is Cue.DEADLY and odds.any < _LIKELY:
            continue
        if cue is Cue.LEADER and not any(view.profile(m).leader for m in attack.defenders):
            continue
        if odds.mean > best[0]:
            best = (odds.mean, play)
    return best[1]
