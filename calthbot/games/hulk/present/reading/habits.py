"""Standing orders, which can be typed at any time. Each comes to a route of their panel."""

from dataclasses import replace

from calthbot.core.refusals import Refused
from calthbot.core.words import listed
from ...players.standing import StandingOrders
from ...rules.procedure import Question
from ..desk import Desk
from ..screens.panel import habits
from ..screens.panel.sitting import Sitting
from .vocabulary import HABITS, TOPICS, Habit
from .words import Words

_SPENDING = ("always clear jams", "never clear jams", "always shoot within 4", "never shoot")


def begin(words: Words) -> bool:
    """By itself, "keep" answers a question."""
    if words.peek().text == "keep":
        return words.peek(1).is_number
    return words.peek().text in ("always", "never") or bool(words.fork().phrase(HABITS))


def read(desk: Desk, words: Words) -> StandingOrders:
    while words:
        words.join()
        route = _route(desk, words)
        try:
            desk = replace(desk, habits=habits.edited(Sitting(desk), route))
        except ValueError:
            raise Refused(
                f"A standing order cannot have {route[-1]} there. `/orders` has the choices."
            ) from None
    return desk.habits


def examples(desk: Desk) -> list[str]:
    asks = [f"ask me about {_topic(question)}" for question in habits.topics(Sitting(desk))]
    return [*(() if Sitting(desk).is_brood else (*_SPENDING, "keep 1 cp")), *asks, "never ask"]


def _route(desk: Desk, words: Words) -> list[str]:
    word, habit = words.peek(), words.phrase(HABITS)
    if habit is None:
        raise Refused(
            f"{word} begins no standing order, and those take a line of their own. Say "
            f"{listed((f'`{one}`' for one in examples(desk)), 'or')}."
        )
    if habit in (Habit.ASK, Habit.NEVER_ASK):
        return ["ask", *_asks(desk, words, habit is Habit.ASK)]
    if Sitting(desk).is_brood:
        raise Refused("Only Marines have command points. `/orders` has your standing orders.")
    route: list[str] = habit.value.split()
    if not route[1:]:
        if not words.goes_on or not words.peek().is_number:
            raise Refused("Give a number, as in `always shoot within 4` or `keep 1 cp`.")
        route.append(words.pop().text)
        words.take(("square", "cp"))
    return route


def _asks(desk: Desk, words: Words, is_wanted: bool) -> list[Question]:
    """All that they are asked from now on."""
    own, named = habits.topics(Sitting(desk)), list[Question]()
    words.take(("about",))
    while words.goes_on and (question := words.phrase(TOPICS)):
        named.append(question)
    if words.take(("everything",)) or not (named or is_wanted):
        named = list(own)
    if not named or any(question not in own for question in named):
        choices = listed((f"`{_topic(question)}`" for question in own), "or")
        raise Refused(f"Ask you about what? Choose {choices}.")
    kept = [question for question in desk.habits.asks if question not in named]
    return kept + named * is_wanted


def _topic(question: Question) -> str:
    return next(" ".join(name) for name in TOPICS if TOPICS[name] is question)
