"""The companion itself: its buttons, and the moves that are chosen from a list."""

from collections.abc import Callable
from functools import partial

from calthbot.core.scribe import Foul, Scribe
from calthbot.present.trackers import Companion, Move
from ...rules.figures import Figures
from ..rules import (
    ammunition,
    assault,
    dreadnoughts,
    mission,
    obliterators,
    psychic,
    roster,
    shooting,
    turns,
    wounds,
)
from ..rules.game import MARINES, Game, Shot, Who
from .reading import hulk, secrets
from .tracker import foe, tracker

Rule = Callable[[Game, Figures, Scribe], Game]
Act = Callable[[Game, Figures, Scribe, Who], Game]

_RETINUE = ("dw-flamer", "dw-fist", "dw-claw", "dw-axe", "dw-swords")
_BYSTANDERS = ("terminator", "platform-hybrid", "hybrid", "purestrain")


def move(rule: Rule) -> Move[Game]:
    return lambda game, scribe: rule(game, hulk(), scribe)


def _clear_jam(game: Game, figures: Figures, scribe: Scribe) -> Game:
    if (who := _jammed(game)) is None:
        raise Foul("Nothing is jammed.")
    return ammunition.clear_jam(game, figures, scribe, who)


def _jammed(game: Game) -> Who | None:
    return next((model.who for model in reversed(game.models) if model.jammed), None)


def _events() -> dict[str, Rule]:
    rules = hulk().mission
    events: dict[str, Rule] = {"Enter a communication room": mission.enter_communication_room}
    for n in range(1, rules.arrays + 1):
        events[f"Disrupt array {n}"] = partial(mission.disrupt_array, number=n)
    for n in range(1, rules.regulators + 1):
        near = f"Come within 2 squares of Regulator room {n}"
        events[near] = partial(mission.approach_regulator, number=n)
        events[f"Enter Regulator room {n}"] = partial(mission.enter_regulator_room, number=n)
    for squad in rules.squads:
        events[f"Squad {squad} is wiped out"] = partial(mission.wipe_out, squad=squad)
    return events


EVENTS = _events()
ACTS: dict[str, Act] = {
    "Clear a jam": ammunition.clear_jam,
    "Reload": ammunition.reload,
    "Look Out Sir: take Frost's wound": wounds.look_out_sir,
    "Caught in a Regulator's blast": mission.caught_in_blast,
    **{power.name: partial(psychic.cast, id=id) for id, power in hulk().powers.items()},
    "Activate an Obliterator": obliterators.activate,
    "Caught in a cannon's burst": wounds.caught_in_burst,
    "Move within flames": shooting.move_in_flames,
}

_TAPS: dict[str, Rule] = {
    "next": turns.end_turn,
    "fire": shooting.again,
    "fight": assault.again,
    "clear": _clear_jam,
    "cease": dreadnoughts.end_volley,
    **{f"shield-{kind}": partial(wounds.look_out_sir, who=Who(kind)) for kind in _RETINUE},
    **{f"blast-{kind}": partial(mission.caught_in_blast, who=Who(kind)) for kind in _BYSTANDERS},
    **{f"burst-{kind}": partial(wounds.caught_in_burst, who=Who(kind)) for kind in _BYSTANDERS},
}


def offers(game: Game) -> dict[str, str]:
    if game.winner is not None:
        return {}
    figures, found = hulk(), dict[str, str]()
    if game.reprieve:
        living = [k for k in _RETINUE if not roster.absence(game, figures, Who(k))]
        found |= {f"shield-{k}": f"{figures.fighters[k].name} takes it" for k in living}
    if (shot := game.next_shot) and _can_repeat(game, shot):
        found["fire"] = "Fire again (sustained)" if shot.sustained else "Fire again"
    if game.next_fight:
        found["fight"] = "Fight again"
    if who := _jammed(game):
        found["clear"] = f"Clear jam: {roster.name(figures, who)}"
    if game.blast:
        found |= {f"blast-{k}": f"Blast hits {figures.fighters[k].name}" for k in _BYSTANDERS}
    if game.burst:
        found |= {f"burst-{k}": f"Roll for {figures.fighters[k].name}" for k in _BYSTANDERS}
    if game.volley:
        found["cease"] = "End volley"
    return found | {"next": f"End {'Marine' if game.side == MARINES else foe(game)} turn"}


def _can_repeat(game: Game, shot: Shot) -> bool:
    return not ammunition.trouble(hulk(), game.model(shot.who), shot.weapon)


HULK = Companion(
    "hulk",
    ("Marine", "Cult or Chaos"),
    Game,
    tracker,
    secrets,
    {word: move(rule) for word, rule in _TAPS.items()},
    offers,
    title="Space Hulk",
    is_over=lambda game: game.winner is not None,
)
