"""The companion, and the buttons under its tracker."""

from collections.abc import Callable
from functools import partial

from calthbot.core.scribe import Scribe
from calthbot.present.trackers import Companion, Move
from ..rules import clock, hiding, reserves, rolls, scoring
from ..rules.battle import Battle, State
from ..rules.terms import PLAYERS, Phase
from .shelf import book, opened
from .tracker import tracker

Ruling = Callable[[Battle, Scribe], Battle]

_MOST_TAPPED = 30
"""A tally that can go higher is typed, unless it is scored as the battle goes."""


def move(ruling: Ruling) -> Move[State]:
    return lambda state, scribe: ruling(opened(state), scribe).state


def offers(state: State) -> dict[str, str]:
    battle = opened(state)
    if state.phase is Phase.OVER:
        return {}
    found = _onward(battle)
    if reserves.due(battle):
        found["arrivals"] = "Roll reinforcements"
    if not hiding.reveal_fault(battle):
        found["reveal"] = "Break cover" if state.zone else "Reveal the markers"
    if battle.mission.hideout and not hiding.search_fault(battle):
        found |= {f"search.{zone}": f"Search {zone}" for zone in battle.mission.hideout.zones}
    for tally in scoring.open_tallies(battle):
        if tally.most <= _MOST_TAPPED or not (tally.at or tally.vp):
            more = " +1" if tally.most > 1 and not tally.per_round else ""
            found[f"score.{tally.id}"] = tally.name + more
    for rule in clock.cues(battle):
        if rule.roll and not rule.automatic:
            found[f"roll.{rule.key}"] = f"🎲 {rule.name}"
    return found


def _onward(battle: Battle) -> dict[str, str]:
    match battle.state.phase:
        case Phase.DEPLOYMENT if battle.state.roll_off_due:
            return {"next": "Deployed: roll off for first turn"}
        case Phase.DEPLOYMENT if not battle.state.order:
            return {f"first.{side}": f"{side.label} goes first" for side in PLAYERS}
        case Phase.DEPLOYMENT:
            return {"next": "Start the battle"}
        case Phase.ROUND_END:
            return {"next": f"Close round {battle.state.round}"}
        case Phase.RECKONING:
            return {"next": "Declare the result"}
        case Phase.MOVEMENT if reserves.must_roll(battle):
            return {"next": "End Movement phase"}
    ahead = clock.next_stop(battle)
    if not battle.active:
        return {"next": f"Next: {battle.state.order[0].label}’s turn"}
    if battle.state.phase is Phase.TURN_END:
        after = f"{ahead.active.label}’s turn" if ahead.active else ahead.state.phase.label
        return {"next": f"Next: {after}"}
    if ahead.active is not battle.active or ahead.state.phase is Phase.TURN_END:
        return {"next": "End turn"}
    skip = {} if reserves.must_roll(battle) else {"turn": "End turn"}
    return {"next": f"Next: {ahead.state.phase.label}"} | skip


def _taps() -> dict[str, Move[State]]:
    rulings: dict[str, Ruling] = {
        "next": clock.advance,
        "turn": clock.end_turn,
        "arrivals": reserves.roll_arrivals,
        "reveal": hiding.reveal,
    }
    for side in PLAYERS:
        rulings[f"first.{side}"] = partial(clock.choose_first, side=side)
    for mission in book().missions.values():
        for tally in mission.tallies:
            rulings[f"score.{tally.id}"] = partial(scoring.score, id=tally.id)
        for zone in mission.hideout.zones if mission.hideout else ():
            rulings[f"search.{zone}"] = partial(hiding.search, zone=zone)
    for chapter in (*book().missions.values(), *book().theatres.values()):
        for rule in chapter.rules:
            if rule.roll:
                rulings[f"roll.{rule.key}"] = partial(rolls.roll_rule, key=rule.key)
    return {word: move(ruling) for word, ruling in rulings.items()}


COMPANION = Companion(
    "wh40k",
    ("Attacker", "Defender"),
    State,
    tracker,
    lambda state, seat: hiding.secrets(opened(state), seat),
    _taps(),
    offers,
    title="Warhammer 40,000",
    is_over=lambda state: state.phase is Phase.OVER,
)
