"""Command points, and spending them."""

from calthbot.core.scribe import Foul, Scribe
from . import rolls, scoring
from .battle import Battle
from .book import Effect, Stratagem, Whose
from .terms import Phase, Side

MOST_POINTS = 99


def cost(battle: Battle, stratagem: Stratagem, side: Side, chosen: int | None = None) -> int:
    cp = stratagem.cp[0] if chosen is None else chosen
    for theatre in battle.theatres:
        cp = theatre.costs.get(stratagem.name, cp)
    extra = battle.mission.surcharge
    if extra and extra.side is side and battle.state.round >= extra.from_round:
        cp += extra.cp
    return cp


def fault(battle: Battle, stratagem: Stratagem, side: Side) -> str:
    """Within a turn the phase is not checked, since the tracker skips the quiet ones."""
    name, phase = stratagem.name, battle.state.phase
    if stratagem.side not in (None, side):
        return f"{name} is not one of the {side.label}’s stratagems."
    for theatre in battle.theatres:
        if name in theatre.bans:
            return f"{name} cannot be used in this theatre, {theatre.name}."
    if stratagem.once and battle.ever_done(stratagem.key, side):
        return f"The {side.label} has used {name}, which is once a battle."
    if stratagem.effect and battle.done_this_round(stratagem.effect):
        return f"{name} is already in effect."
    during_turns = any(at.in_turn for at in stratagem.at)
    if stratagem.at and not (phase.in_turn if during_turns else phase in stratagem.at):
        return battle.only_at(stratagem)
    wanted = Whose.OWN if battle.active is side else Whose.ENEMY
    if during_turns and stratagem.whose not in (wanted, Whose.EITHER):
        whose = "own" if stratagem.whose is Whose.OWN else "opponent’s"
        return f"The {side.label} uses {name} in their {whose} turn, which this is not."
    if stratagem.scores and (why := scoring.clash(battle, battle.mission.tally(stratagem.scores))):
        return why
    return battle.mistimed(stratagem)


def timely(battle: Battle, phases: tuple[Phase, ...]) -> list[tuple[Side, Stratagem]]:
    """Those of the mission and theatre that belong to these phases, and can be paid for."""
    return [
        (side, stratagem)
        for side in battle.mission.sides
        for stratagem in battle.stratagems
        if set(stratagem.at) & set(phases)
        and not fault(battle, stratagem, side)
        and cost(battle, stratagem, side) <= battle.state.cp[side]
    ]


def side_of(battle: Battle, scribe: Scribe, named: Side | None) -> Side:
    """Whom a command is about: the side named, or the asker's, or failing that the one to play."""
    if named:
        battle.require_side(named)
        return named
    own = [side for side in battle.mission.sides if side.seat in scribe.seats]
    if len(scribe.seats) > 1:
        raise Foul("You hold both seats, so give `side`.")
    return battle.active if battle.active and battle.active in own else own[0]


def use(
    battle: Battle, scribe: Scribe, key: str, side: Side | None = None, chosen: int | None = None
) -> Battle:
    battle.require_unfinished()
    stratagem = next(one for one in battle.stratagems if one.key == key)
    side = side_of(battle, scribe, side or stratagem.side)
    scribe.require(side.seat)
    if why := fault(battle, stratagem, side):
        raise Foul(why)
    if chosen is not None and chosen not in stratagem.cp:
        costs = " or ".join(map(str, sorted(stratagem.cp)))
        raise Foul(f"{stratagem.name} is listed at {costs} CP, not {chosen}.")
    cp, held = cost(battle, stratagem, side, chosen), battle.state.cp[side]
    if cp > held:
        raise Foul(f"{stratagem.name} costs {cp} CP, and the {side.label} has {held}.")
    left = held - cp + (stratagem.effect is Effect.GAIN_POINT)
    battle = battle.but(cp={**battle.state.cp, side: left}).noting(key, side)
    scribe.say(f"⭐ The {side.label} uses **{stratagem.name}** for {cp} CP, and has {left}.")
    scribe.say(rolls.filled(stratagem.text, scribe))
    if stratagem.roll and stratagem.roll.each:
        scribe.say(f"-# `/wh40k roll` rolls it, with a `number` for each {stratagem.roll.each}.")
    elif stratagem.roll:
        scribe.say("🎲 " + "\n".join(rolls.throw(stratagem.roll, scribe)))
    if stratagem.effect is Effect.FIRST_TURN:
        battle = battle.but(order=(side, *(s for s in battle.state.order if s is not side)))
    if stratagem.effect not in (None, Effect.GAIN_POINT):
        battle = battle.noting(str(stratagem.effect))
    if stratagem.scores:
        battle = scoring.add(battle, scribe, stratagem.scores)
        # Scored at the start of a round, it leaves that round's own entry open.
        if battle.state.phase is not Phase.ROUND_START:
            battle = battle.noting(stratagem.scores)
    return battle


def adjust(battle: Battle, scribe: Scribe, change: int, side: Side | None = None) -> Battle:
    battle.require_unfinished()
    side = side_of(battle, scribe, side)
    held = battle.state.cp[side]
    if not change:
        raise Foul("A change of 0 does nothing.")
    if not 0 <= held + change <= MOST_POINTS:
        raise Foul(f"The {side.label} has {held} CP, which stays between 0 and {MOST_POINTS}.")
    scribe.say(f"⭐ The {side.label} has {held + change} CP ({change:+}).")
    return battle.but(cp={**battle.state.cp, side: held + change})
