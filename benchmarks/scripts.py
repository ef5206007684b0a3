"""Whether one idea is enough to win a scenario, and whether its briefing's advice is sound.

`python -m benchmarks.strength ideas` and `advice` play these scripts.
"""

import random

from benchmarks.tactics import (
    Tactic,
    assault,
    attack,
    blocking,
    breach,
    card,
    close_on,
    hide,
    leader,
    march,
    only,
    plug,
    posted,
    script,
    shoot,
    sneak,
    special,
    troops,
)
from calthbot.games.calth.players.mission import mission
from calthbot.games.calth.players.selfplay import Level
from calthbot.games.calth.rules.answers import Answer
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.procedure import Decision
from calthbot.games.calth.rules.scenario import Content
from calthbot.games.calth.rules.terms import Side

UM, WB = Side

IDEAS = {
    "rush": script(only(leader, march), march),
    "leader alone": script(only(leader, march)),
    "hide": script(only(leader, hide), hide),
    "plug": script(plug),
    "hold": script(),
    "shoot the leader": script(shoot(leader), assault(leader), close_on(leader)),
}


def _advice(*tactics: Tactic) -> Level:
    """Whatever the briefing says, a unit with nothing better to do marches, or else attacks."""
    return script(card, *tactics, march, attack())


_ESCORT = _advice(only(leader, sneak), attack())
ADVICE = {
    (1, UM): _advice(attack(least=0.4)),
    (1, WB): _advice(attack(least=0.4)),
    (2, UM): _ESCORT,
    (2, WB): _advice(attack(leader), only(blocking, march), attack(least=0.5)),
    (3, UM): _advice(attack(least=1), special, only(posted, march), attack()),
    (3, WB): _advice(attack(least=1.5), only(troops, attack(least=0.6)), only(leader, march)),
    (4, UM): _ESCORT,
    (4, WB): _advice(
        attack(leader, 1), attack(least=1.2), only(blocking, march), attack(least=0.6)
    ),
    (5, UM): _advice(attack(leader), attack(least=0.5)),
    (5, WB): _advice(only(troops, attack()), only(leader, sneak), attack()),
    (6, UM): _advice(attack(leader, 1), breach, attack(least=0.6)),
    (6, WB): script(
        card, only(leader, hide), only(troops, attack()), only(troops, march), attack()
    ),
}


def applies(idea: str, content: Content, side: Side) -> bool:
    """An idea about a leader needs there to be one."""
    if idea == "leader alone":
        return bool(mission(content, side).quest)
    return idea != "shoot the leader" or bool(mission(content, side).quarry)


def one_idea(name: str, view: View, decision: Decision, rng: random.Random) -> Answer:
    return IDEAS[name](view, decision, rng)


def advised(view: View, decision: Decision, rng: random.Random) -> Answer:
    return ADVICE[view.scenario.number, decision.side](view, decision, rng)
