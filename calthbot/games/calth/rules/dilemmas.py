"""Which answers took a choice, and which are what anybody would have said."""

from calthbot.dice.faces import MISSES, Face
from .answers import Answer, Pick, Reroll, Retreat, Trigger, Yes
from .game import Game
from .procedure import Decision, Question
from .strike import stamina


def is_obvious(game: Game, decision: Decision, answer: Answer) -> bool:
    """Judged on public facts alone, since the result is posted."""
    options, rerolls = decision.options, isinstance(answer, Reroll)
    match decision.question:
        case Question.STRIKE_BACK:
            return isinstance(answer, Yes)
        case Question.ATTACK_REROLL if rerolls:
            return decision.first is None
        case Question.ATTACK_REROLL:
            return not any(isinstance(o, Reroll) and MISSES.intersection(o.faces) for o in options)
        case Question.DEFENCE_REROLL:
            return rerolls or decision.pool - decision.faces.count(Face.SHIELD) < decision.needed
        case Question.LAST_STAND_REROLL:
            return rerolls
        case Question.CRITICAL:
            effects = [
                game.content.gear[o.gear].critical for o in options if isinstance(o, Trigger)
            ]
            is_safe = not any(effect and effect.risky for effect in effects)
            return is_safe and not (effects[1:] and isinstance(answer, Trigger))
        case Question.SPREAD:
            return sum(isinstance(option, Pick) for option in options) == 1
        case Question.TARGET_MODEL | Question.AIM if not decision.model:
            profiles = map(game.profile, game.position.units[decision.hex or ""].models)
            return all(decision.pool < stamina(one.stamina, decision.first) for one in profiles)
        case Question.RETREAT:
            return (
                len({_outcome(game, decision, o) for o in options if isinstance(o, Retreat)}) == 1
            )
    return False


def _outcome(game: Game, decision: Decision, retreat: Retreat) -> tuple[object, ...]:
    """Where each kind of model ends up."""
    goes, models = dict(retreat.moves), game.position.units[decision.hex or ""].models
    return tuple(sorted((m.profile, m.gear, goes.get(m.id, "")) for m in models))
