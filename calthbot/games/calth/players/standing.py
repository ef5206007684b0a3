"""Standing orders: how a side answers when its player is not asked."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from calthbot.dice.faces import MISSES, Face
from calthbot.dice.stream import Luck
from ..rules.answers import Answer, Effects, No, Pick, Reroll, Trigger, Yes
from ..rules.declare import spread_targets
from ..rules.game import Game
from ..rules.hitches import Miss
from ..rules.play import Play
from ..rules.position import Model
from ..rules.procedure import Decision, Question
from ..rules.shooting import flames
from ..rules.strike import NO_EFFECT, Arm
from ..rules.terms import Side
from .forecast import forecast, forecast_roll, is_safe, weakest
from .habits import Topic, Way, topic_of
from .plans import Plan
from .reactions import Cue as Cue, armed_play
from .retreats import best_retreats
from .worth import is_vital, target_model, worth

_PREFERRED = (Way.CHEAPEST, Way.TOUGHEST, Way.KEEP_GUNS)
_CUES: dict[Way | None, Cue] = {Way.ALWAYS: Cue.FIRST, Way.DEADLY: Cue.DEADLY}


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
    habits: dict[Topic, Way] = field(default_factory=dict)
    plan: Plan = Plan()
    effects: dict[str, Effects] = field(default_factory=dict)
    """What each armed plain card does."""
    missed: tuple[Miss, ...] = ()
    """Why armed cards were not played, since this player's last action."""


_ASKED_WHEN_LIVE = (Question.TARGET_MODEL, Question.RETREAT, Question.CASUALTY)
_ASKED_IN_OWN_ACTION = (Question.PUSH_LUCK, Question.AIM, Question.SPREAD, Question.FOLLOW_UP)


def carry_on(
    play: Play, luck: Luck, orders: dict[Side, Orders], live: Collection[Side] = ()
) -> Decision | None:
    """Roll and follow standing orders until a person must decide, or the game is over.

    The `live` sides are at hand during the other side's action.
    """
    while decision := play.roll_on(luck):
        side, own = decision.side, orders.get(decision.side, Orders())
        topic = topic_of(decision, play.acting)
        # At a real table both players are present, so each makes their own choices.
        way = own.habits.get(topic) if topic and not play.game.position.on_a_table else None
        away = side is play.acting and is_planned(play)
        if is_asked(
            play.game, decision, None if away else play.acting, way, side in live and not away
        ):
            break
        view = play.game.view_for(side)
        if decision.question is Question.REACTION:
            answer, misses = _reaction(view, decision, own, way)
            play.game.missed += [(len(play.game.events), miss) for miss in misses]
        else:
            answer = standing_answer(view, decision, own, way)
        play.answer(side, answer, automatic=True)
    return decision


def is_planned(play: Play) -> bool:
    """Whether the order for this step was given in its player's absence."""
    return any(given.automatic for given in play.record.answers[:1])


def is_asked(
    game: Game,
    decision: Decision,
    acting: Side | None,
    way: Way | None = None,
    live: bool = False,
) -> bool:
    """Whether the game waits for the player. This rests on public facts and their settings alone.

    The `acting` player is at hand, but is asked a defender's questions only if they are `live`.
    """
    question, position = decision.question, game.position
    if topic_of(decision, acting) is None:
        return True
    if way:
        return way is Way.ASK
    if question is Question.REACTION:
        return position.real_cards
    live = live or position.on_a_table
    present = live or decision.side is acting
    if question is Question.WARD:
        return live or position.initiative is decision.side
    if question is Question.CRITICAL:
        return present and is_real_choice(game, decision)
    return live if question in _ASKED_WHEN_LIVE else present and question in _ASKED_IN_OWN_ACTION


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


def standing_answer(
    view: Game, decision: Decision, orders: Orders, way: Way | None = None
) -> Answer:
    match decision.question:
        case Question.TARGET_MODEL | Question.CASUALTY if way in _PREFERRED:
            return _preferred(view, decision, way)
        case Question.TARGET_MODEL | Question.AIM:
            return _target(view, decision)
        case Question.CASUALTY:
            return _preferred(view, decision, Way.CHEAPEST)
        case Question.CRITICAL:
            return _critical(view, decision, cautious=way is Way.SAFE)
        case _ if way is Way.NEVER:
            return No()
        case Question.ATTACK_REROLL:
            misses = [o for o in decision.options if isinstance(o, Reroll) and {*o.faces} <= MISSES]
            return misses[0] if misses else No()
        case Question.DEFENCE_REROLL:
            return _defence_reroll(decision)
        case Question.LAST_STAND_REROLL | Question.STRIKE_BACK:
            return decision.options[0]
        case Question.SPREAD:
            return _spread(view, decision)
        case Question.RETREAT:
            return best_retreats(view, decision, way)[0]
        case Question.REACTION:
            return _reaction(view, decision, orders, way)[0]
        case Question.WARD:
            return Yes() if orders.ward or way is Way.ALWAYS else No()
        case Question.PUSH_LUCK | Question.FOLLOW_UP:
            return decision.options[0] if way is Way.ALWAYS else No()
    raise ValueError(f"No standing order answers {decision.question}")


def _preferred(view: Game, decision: Decision, way: Way | None) -> Answer:
    """Whatever the preference, a model that the mission depends on goes last."""

    def loss(model: Model) -> tuple[bool, int, int]:
        profile = view.profile(model)
        first = {
            Way.TOUGHEST: -profile.armour - profile.stamina,
            Way.KEEP_GUNS: max((gear.shoot for gear in view.gear(model)), default=0),
        }
        return is_vital(view, model), first.get(way or Way.BEST, 0), worth(view, model)

    return Pick(min(_models(view, decision), key=loss).id)


def _models(view: Game, decision: Decision) -> list[Model]:
    unit = view.position.units[decision.hex or ""]
    return [model for model in unit.models if Pick(model.id) in decision.options]


def _target(view: Game, decision: Decision) -> Answer:
    assert decision.attack
    if decision.model:
        model = view.position.units[decision.attack.target].models[0]
        return Pick(weakest(view.profile(model), model.damage).id)
    return Pick(target_model(view, decision.attack, _models(view, decision), decision.first).id)


def _critical(view: Game, decision: Decision, cautious: bool) -> Answer:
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
        if is_safe(view, arm)
        and (effect := arm.gear.critical)
        and (effect.spreads or not futile)
        and not (cautious and effect.risky)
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


def _reaction(
    view: Game, decision: Decision, orders: Orders, way: Way | None
) -> tuple[Answer, list[Miss]]:
    """A plain card is played only if it is armed, since its effects must be picked."""
    every = _CUES.get(way) or orders.every
    cues = {card.id: every for card in view.hand(decision.side) if every and not card.is_plain}
    play, misses = armed_play(view, decision, cues | orders.armed)
    if play and view.content.cards[play.card].is_plain:
        play = replace(play, effects=orders.effects.get(play.card))
    return play or No(), misses
