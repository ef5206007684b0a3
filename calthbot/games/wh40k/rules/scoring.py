"""A mission's tallies, and its victory conditions."""

from calthbot.core.scribe import Foul, Scribe
from .amounts import handful
from .battle import Battle, Deed
from .book import Effect, Tally, Volley
from .terms import PLAYERS, Phase, Side


def fault(battle: Battle, tally: Tally) -> str:
    """Why it cannot be added to now, if it cannot."""
    state = battle.state
    if tally.automatic:
        return f"I keep {tally.name} myself."
    if tally.at and state.phase not in tally.at:
        return battle.only_at(tally)
    if not tally.at and state.phase in (Phase.DEPLOYMENT, Phase.OVER):
        return f"{tally.name} is recorded during the battle."
    if tally.turn and tally.turn is not battle.active:
        return f"{tally.name} belongs to the {tally.turn.label}’s turn."
    if tally.required and battle.count(tally.id) and state.phase is Phase.RECKONING:
        return f"{tally.name} is already recorded."
    if battle.count(tally.id) >= tally.most:
        return f"{tally.name} is already {'recorded' if tally.most == 1 else tally.most}."
    return battle.mistimed(tally) or clash(battle, tally)


def clash(battle: Battle, tally: Tally) -> str:
    for other in battle.mission.tallies:
        if other is tally or (tally.group and other.group == tally.group):
            if tally.per_round and battle.done_this_round(other.id):
                return f"{other.name} is already recorded for round {battle.state.round}."
            if not tally.per_round and other is not tally and battle.count(other.id):
                return f"{other.name} is already recorded, which rules that out."
    return ""


def open_tallies(battle: Battle) -> list[Tally]:
    return [tally for tally in battle.mission.tallies if not fault(battle, tally)]


def last_chance(battle: Battle, tally: Tally, round: int | None = None) -> Battle | None:
    """The battle with its clock put back to the tally's last moment, if one has gone by."""
    state, (first, last) = battle.state, tally.rounds
    if tally.automatic or not (tally.at or tally.turn):
        return None
    moments = [
        battle.but(round=number, turn=turn, phase=phase)
        for number in range(first, min(last, state.round) + 1)
        for phase in tally.at or (Phase.TURN_END,)
        for turn in range(len(state.order) if phase.in_turn else 1)
        if round in (None, number)
        and (phase is Phase.DEPLOYMENT) == (number == 0)
        and (phase is not Phase.RECKONING or number == state.round)
    ]
    past = [m for m in moments if tally.turn in (None, m.active) and _time(m) < _time(battle)]
    return max(past, key=_time, default=None)


def score(
    battle: Battle, scribe: Scribe, id: str, amount: int = 1, round: int | None = None
) -> Battle:
    """What was missed can be entered later, and a negative amount corrects a mistake. Either
    reopens a result, unless the battle ended on the spot."""
    if _decided(battle):
        battle.require_unfinished()
    tally = next((tally for tally in battle.mission.tallies if tally.id == id), None)
    if tally is None:
        raise Foul(f"{battle.mission.name} has no such tally.")
    if not amount:
        raise Foul("An amount of 0 changes nothing.")
    if tally.automatic:
        raise Foul(fault(battle, tally))
    if tally.per_round and amount > 1:
        raise Foul(f"{tally.name} goes up by 1 a round at most.")
    if tally.halved:
        amount = (abs(amount) + 1) // 2 * (1 if amount > 0 else -1)
    over = battle.state.phase is Phase.OVER
    battle = battle.but(phase=Phase.RECKONING) if over else battle
    then = _when(battle, tally, round) if amount > 0 else battle
    if not 0 <= battle.count(id) + amount <= tally.most:
        raise Foul(f"{tally.name} is {battle.count(id)}, and stays between 0 and {tally.most}.")
    if tally.per_round:
        deeds = (
            then.noting(id).state.deeds
            if amount > 0
            else _forgetting(battle, tally, -amount, round)
        )
        battle = battle.but(deeds=deeds)
    battle = add(battle, scribe, id, amount)
    if then.state.round and _time(then) < _time(battle):
        scribe.say(f"-# Entered late, for round {then.state.round}.")
    return declare(battle, scribe) if over else ended_if_decided(battle, scribe)


def _when(battle: Battle, tally: Tally, round: int | None) -> Battle:
    """The moment that an entry belongs to. Only the latest is assumed, since an entry for an
    earlier one is more likely the same point entered twice."""
    state = battle.state
    timeless = not (tally.at or tally.turn)
    due = (
        (not tally.at or state.phase in tally.at)
        and tally.turn in (None, battle.active)
        and tally.rounds[0] <= state.round <= tally.rounds[1]
    )
    now = timeless or (due and round in (None, state.round))
    then = battle if now else last_chance(battle, tally, round)
    if then is None and round is not None:
        raise Foul(f"There has been no chance to score {tally.name} in round {round}.")
    then = then or battle
    if why := fault(then, tally):
        taken = tally.per_round and why == clash(then, tally)
        hint = " If an earlier round was missed, give its `round`." * (taken and round is None)
        raise Foul(why + hint)
    return then


def _forgetting(battle: Battle, tally: Tally, number: int, round: int | None) -> tuple[Deed, ...]:
    """The deeds without the tally's latest entries, so that those rounds can be scored again."""
    own = [d for d in battle.state.deeds if d.what == tally.id and round in (None, d.round)]
    if round is not None and len(own) < number:
        raise Foul(f"{tally.name} is {len(own)} for round {round}.")
    gone = sorted(own, key=lambda deed: deed.round)[-number:]
    return tuple(deed for deed in battle.state.deeds if deed not in gone)


def _time(battle: Battle) -> tuple[int, int, int]:
    state, phases = battle.state, list(Phase)
    after_turns = phases.index(state.phase) > phases.index(Phase.TURN_END)
    return state.round, len(Side) if after_turns else state.turn, phases.index(state.phase)


def _decided(battle: Battle) -> bool:
    return any(battle.holds((condition,)) for condition in battle.mission.ends)


def add(battle: Battle, scribe: Scribe, id: str, amount: int = 1) -> Battle:
    tally, total = battle.mission.tally(id), battle.count(id) + amount
    battle = battle.but(tallies={**battle.state.tallies, id: total})
    value = f": {total} ({amount:+})" if tally.most > 1 else "" if total else ": taken back"
    points = f" The {tally.side.label} has {battle.vp(tally.side)} VP." if tally.side else ""
    scribe.say(f"📌 **{tally.name}**{value}.{points if tally.vp else ''}")
    return battle


def fire_volley(battle: Battle, scribe: Scribe, volley: Volley) -> Battle:
    guns = battle.mission.tally(volley.guns).most - battle.count(volley.guns)
    need = volley.need + battle.done_this_round(Effect.HINDER_VOLLEY)
    dice = scribe.dice(guns * volley.dice)
    told = handful(dice)
    if battle.done_this_round(Effect.REROLL_VOLLEY):
        if again := scribe.dice(sum(die < need for die in dice)):
            told += f", re-rolls {handful(again)}"
        dice += again
    scribe.say(f"🎲 The guns fire, needing {need}+: {told}")
    return add(battle, scribe, volley.scores, sum(die >= need for die in dice))


def ended_if_decided(battle: Battle, scribe: Scribe) -> Battle:
    if _decided(battle) and battle.state.phase is not Phase.RECKONING:
        scribe.say("That ends the battle at once.")
        return reckon(battle, scribe)
    return battle


def reckon(battle: Battle, scribe: Scribe) -> Battle:
    """The fighting is over. The result waits for anything that is counted at the end."""
    battle = battle.but(phase=Phase.RECKONING)
    last = [tally for tally in open_tallies(battle) if Phase.RECKONING in tally.at]
    if not last:
        return declare(battle, scribe)
    scribe.say("### Final scoring\nRecord whichever apply, and then declare the result.")
    scribe.say("\n".join(f"- {tally.name}" for tally in last))
    return battle


def declare(battle: Battle, scribe: Scribe) -> Battle:
    mission = battle.mission
    for tally in mission.tallies:
        if tally.required and not battle.count(tally.id):
            raise Foul(f"The result may depend on {tally.name}. Record that first.")
    verdicts = mission.verdicts or battle.book.basics.by_points
    result = next(verdict.result for verdict in verdicts if battle.holds(verdict.when))
    scribe.say(f"### 🏆 {result}")
    if not mission.verdicts:
        scribe.say(" · ".join(f"{side.label} {battle.vp(side)} VP" for side in PLAYERS))
    return battle.but(phase=Phase.OVER, result=result)
