"""A mission's tallies, and its victory conditions."""

from calthbot.companions.scribe import Foul, Scribe
from calthbot.companions.wh40k.amounts import handful
from calthbot.companions.wh40k.battle import Battle
from calthbot.companions.wh40k.book import Effect, Tally, Volley
from calthbot.companions.wh40k.terms import PLAYERS, Phase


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
                return f"{other.name} is already recorded for this round."
            if not tally.per_round and other is not tally and battle.count(other.id):
                return f"{other.name} is already recorded, which rules that out."
    return ""


def open_tallies(battle: Battle) -> list[Tally]:
    return [tally for tally in battle.mission.tallies if not fault(battle, tally)]


def score(battle: Battle, scribe: Scribe, id: str, amount: int = 1) -> Battle:
    """A negative amount corrects a mistake, at any time."""
    battle.require_unfinished()
    tally = next((tally for tally in battle.mission.tallies if tally.id == id), None)
    if tally is None:
        raise Foul(f"{battle.mission.name} has no such tally.")
    if not amount:
        raise Foul("An amount of 0 changes nothing.")
    if (amount > 0 or tally.automatic) and (why := fault(battle, tally)):
        raise Foul(why)
    if tally.per_round and amount > 1:
        raise Foul(f"{tally.name} goes up by 1 a round at most.")
    if tally.halved:
        amount = (abs(amount) + 1) // 2 * (1 if amount > 0 else -1)
    if not 0 <= battle.count(id) + amount <= tally.most:
        raise Foul(f"{tally.name} is {battle.count(id)}, and stays between 0 and {tally.most}.")
    if amount < 0:
        now = (id, battle.state.round)
        battle = battle.but(deeds=tuple(d for d in battle.state.deeds if (d.what, d.round) != now))
    elif tally.per_round:
        battle = battle.noting(id)
    return ended_if_decided(add(battle, scribe, id, amount), scribe)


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
    decided = any(battle.holds((condition,)) for condition in battle.mission.ends)
    if decided and battle.state.phase is not Phase.RECKONING:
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
