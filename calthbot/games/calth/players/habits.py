"""What a player can give standing orders about. The values are stored."""

from enum import StrEnum

from ..rules.procedure import Decision, Question
from ..rules.terms import Side


class Topic(StrEnum):
    TARGET = "target"
    CASUALTY = "casualty"
    STRIKE_BACK = "strike-back"
    COUNTER = "counter"
    """The choices inside a strike-back or an Overwatch shot."""
    RETREAT = "retreat"
    SAVES = "saves"
    REACTION = "reaction"
    WARD = "ward"
    CRITICAL = "critical"
    REROLL = "reroll"
    AIM = "aim"
    FOLLOW_UP = "follow-up"


class Way(StrEnum):
    BEST = "best"
    """The usual standing order, even where the player would otherwise be asked."""
    ASK = "ask"
    CHEAPEST = "cheapest"
    TOUGHEST = "toughest"
    KEEP_GUNS = "keep-guns"
    ALWAYS = "always"
    NEVER = "never"
    SAFE = "safe"
    DEADLY = "deadly"
    COVER = "cover"
    OBJECTIVE = "objective"
    AWAY = "away"


WAYS = {
    Topic.TARGET: (Way.BEST, Way.CHEAPEST, Way.TOUGHEST, Way.ASK),
    Topic.CASUALTY: (Way.BEST, Way.KEEP_GUNS, Way.ASK),
    Topic.STRIKE_BACK: (Way.NEVER, Way.ASK),
    Topic.COUNTER: (Way.BEST, Way.SAFE, Way.ASK),
    Topic.RETREAT: (Way.BEST, Way.COVER, Way.OBJECTIVE, Way.AWAY, Way.ASK),
    Topic.SAVES: (Way.NEVER, Way.ASK),
    Topic.REACTION: (Way.DEADLY, Way.ALWAYS, Way.ASK),
    Topic.WARD: (Way.BEST, Way.ALWAYS, Way.ASK),
    Topic.CRITICAL: (Way.BEST, Way.SAFE, Way.ASK),
    Topic.REROLL: (Way.BEST, Way.ALWAYS, Way.NEVER, Way.ASK),
    Topic.AIM: (Way.BEST, Way.ASK),
    Topic.FOLLOW_UP: (Way.ALWAYS, Way.NEVER, Way.ASK),
}
OWN_ACTION = (Topic.CRITICAL, Topic.REROLL, Topic.AIM, Topic.FOLLOW_UP)
ASK_EVERYTHING = dict.fromkeys(Topic, Way.ASK)
ASK_NOTHING = {topic: Way.BEST for topic in Topic if Way.BEST in WAYS[topic]} | {
    Topic.FOLLOW_UP: Way.NEVER
}

_TOPICS = {
    Question.TARGET_MODEL: Topic.TARGET,
    Question.CASUALTY: Topic.CASUALTY,
    Question.STRIKE_BACK: Topic.STRIKE_BACK,
    Question.RETREAT: Topic.RETREAT,
    Question.DEFENCE_REROLL: Topic.SAVES,
    Question.LAST_STAND_REROLL: Topic.SAVES,
    Question.REACTION: Topic.REACTION,
    Question.WARD: Topic.WARD,
    Question.CRITICAL: Topic.CRITICAL,
    Question.ATTACK_REROLL: Topic.REROLL,
    Question.PUSH_LUCK: Topic.REROLL,
    Question.AIM: Topic.AIM,
    Question.SPREAD: Topic.AIM,
    Question.FOLLOW_UP: Topic.FOLLOW_UP,
}


def topic_of(decision: Decision, acting: Side | None) -> Topic | None:
    """None for a question that only the player can answer."""
    topic = _TOPICS.get(decision.question)
    return Topic.COUNTER if topic in OWN_ACTION and decision.side is not acting else topic
