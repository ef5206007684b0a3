"""Rounds, turns and phases. The clock stops only where there is something to say or decide."""

from calthbot.core.scribe import Foul, Scribe
from . import hiding, reserves, rolls, scoring, stratagems
from .battle import Battle, State
from .book import Book, Effect, Rule
from .checks import roll_off
from .terms import PLAYERS, Phase, Side

_ALWAYS = (Phase.DEPLOYMENT, Phase.MOVEMENT, Phase.ROUND_END)


def begin(
    book: Book,
    scribe: Scribe,
    mission_id: str,
    theatre: str | None = None,
    cp: int | None = None,
    income: bool = True,
) -> Battle:
    mission = book.missions[mission_id]
    theatres = tuple(dict.fromkeys(id for id in (mission.theatre, theatre) if id))
    points = dict.fromkeys(mission.sides, book.core.command_points.value if cp is None else cp)
    battle = Battle(book, State(mission_id, theatres, mission.order, points, income))
    scribe.say(f"## {' · '.join(chapter.name for chapter in (mission, *battle.theatres))}")
    scribe.say(f"- **Armies:** {mission.armies}\n- **Deployment:** {mission.deployment}")
    if mission.order:
        scribe.say(f"- **Turn order:** {', then '.join(side.label for side in mission.order)}.")
    else:
        scribe.say("- **First turn:** once both armies are deployed, a roll-off’s winner chooses.")
        battle = battle.but(roll_off_due=True)
    return _announce(battle, scribe)


def choose_first(battle: Battle, scribe: Scribe, side: Side) -> Battle:
    if battle.state.order:
        raise Foul(f"The first turn is already the {battle.state.order[0].label}’s.")
    battle.require_side(side)
    scribe.say(f"The **{side.label}** takes the first turn.")
    order = (side, *(s for s in PLAYERS if s is not side))
    return advance(battle.but(order=order, roll_off_due=False), scribe)


def cues(battle: Battle) -> list[Rule]:
    return [
        rule
        for rule in battle.rules
        if battle.state.phase in rule.at
        and rule.turn in (None, battle.active)
        and battle.in_season(rule)
    ]


def next_stop(battle: Battle) -> Battle:
    """Where `advance` would go from within a round, without rolling anything."""
    battle = _step(battle)
    return battle if _stops(battle) else next_stop(battle)


def advance(battle: Battle, scribe: Scribe) -> Battle:
    battle.require_unfinished()
    match battle.state.phase:
        case Phase.RECKONING:
            return scoring.declare(battle, scribe)
        case Phase.DEPLOYMENT if battle.state.roll_off_due:
            scribe.say(
                f"🎲 **First turn roll-off:** {roll_off(scribe)[1]}, and chooses who starts."
            )
            return battle.but(roll_off_due=False)
        case Phase.DEPLOYMENT:
            if not battle.state.order:
                raise Foul("The winner of the roll-off must first choose who goes first.")
            hiding.require_ready(battle)
        case Phase.MOVEMENT if reserves.must_roll(battle):
            return _end_movement(battle, scribe)
        case Phase.ROUND_END:
            battle = _close_round(battle, scribe)
            if battle.state.phase is not Phase.ROUND_END:
                return battle
    battle = _enter(_step(battle), scribe)
    return battle if _stops(battle) else advance(battle, scribe)


def end_turn(battle: Battle, scribe: Scribe) -> Battle:
    """Passes over the turn's remaining reminders, but stops for reinforcements and for scoring."""
    battle.require_unfinished()
    if not battle.state.phase.in_turn:
        raise Foul(f"No turn is under way. The tracker is at: {battle.state.phase.label}.")
    if battle.state.phase is Phase.TURN_END:
        return advance(battle, scribe)
    if reserves.must_roll(battle):
        return _end_movement(battle.but(phase=Phase.MOVEMENT), scribe)
    return advance(battle.but(phase=Phase.MORALE), scribe)


def end_battle(battle: Battle, scribe: Scribe) -> Battle:
    """For an army wiped out, or an evening run out."""
    battle.require_unfinished()
    if battle.state.phase in (Phase.DEPLOYMENT, Phase.RECKONING):
        raise Foul(f"There is no fighting to stop. The tracker is at: {battle.state.phase.label}.")
    scribe.say(f"The battle is called in round {battle.state.round}.")
    if battle.state.phase is Phase.ROUND_END:
        battle = _score_round(battle, scribe)
        if battle.state.phase is not Phase.ROUND_END:
            return battle
        timely = [t.name for t in scoring.open_tallies(battle) if t.at == (Phase.ROUND_END,)]
        if timely:
            scribe.say(f"-# `/wh40k score` still takes this round’s: {' · '.join(timely)}")
    return scoring.reckon(battle, scribe)


def _end_movement(battle: Battle, scribe: Scribe) -> Battle:
    """What arrives fights in this turn, so the clock stops even if the next phase is quiet."""
    battle = _step(reserves.close_movement(battle, scribe))
    if _stops(battle):
        return _enter(battle, scribe)
    scribe.say("The Movement phase is over, and the turn goes on.")
    return battle


def _step(battle: Battle) -> Battle:
    state = battle.state
    if state.phase in (Phase.DEPLOYMENT, Phase.ROUND_END):
        return battle.but(round=state.round + 1, turn=0, phase=Phase.ROUND_START)
    if state.phase is Phase.TURN_END and state.turn + 1 < len(state.order):
        return battle.but(turn=state.turn + 1, phase=Phase.COMMAND)
    return battle.but(phase=state.phase.following)


def _stops(battle: Battle) -> bool:
    phase = battle.state.phase
    return (
        phase in _ALWAYS
        or any(not rule.automatic for rule in cues(battle))
        or (not phase.in_turn and bool(stratagems.timely(battle, (phase,))))
    )


def _enter(battle: Battle, scribe: Scribe) -> Battle:
    state, side = battle.state, battle.active
    if state.phase is Phase.COMMAND and side:
        income = battle.book.core.command_income.value * state.income
        battle = battle.but(cp={**state.cp, side: state.cp[side] + income})
        gained = f" · +{income} CP" if income else ""
        scribe.say(f"### Round {state.round} · {side.label}’s turn{gained}")
    if not (_stops(battle) or cues(battle)):
        return battle
    if side:
        scribe.say(f"**{side.label}: {state.phase.label}**")
    else:
        scribe.say(f"### {state.phase.label.replace('the round', f'round {state.round}')}")
    return _announce(battle, scribe)


def _announce(battle: Battle, scribe: Scribe) -> Battle:
    for rule in cues(battle):
        if rule.automatic:
            battle = rolls.roll_automatic(battle, scribe, rule)
        else:
            scribe.say(f"- **{rule.name}:** {rule.text}")
    if battle.state.phase is Phase.MOVEMENT:
        for line in reserves.reminders(battle):
            scribe.say(line)
    ready = stratagems.timely(battle, _phases_covered(battle)) if _stops(battle) else []
    for side in battle.mission.sides:
        own = [f"{s.name} {stratagems.cost(battle, s, side)} CP" for by, s in ready if by is side]
        if own:
            scribe.say(f"-# {side.label} could use: {' · '.join(own)}")
    return battle


def _phases_covered(battle: Battle) -> tuple[Phase, ...]:
    """This phase, and the quiet ones of the turn that are skipped around it."""
    phases = [battle.state.phase]
    if phases == [Phase.MOVEMENT] and not _stops(battle.but(phase=Phase.COMMAND)):
        phases.append(Phase.COMMAND)
    while battle.state.phase.in_turn and battle.state.phase is not Phase.TURN_END:
        if _stops(battle := _step(battle)):
            break
        phases.append(battle.state.phase)
    return tuple(phases)


def _score_round(battle: Battle, scribe: Scribe) -> Battle:
    mission = battle.mission
    if mission.hideout and battle.hidden:
        battle = scoring.add(battle, scribe, mission.hideout.while_hidden)
    if mission.volley:
        battle = scoring.fire_volley(battle, scribe, mission.volley)
    return scoring.ended_if_decided(battle, scribe)


def _close_round(battle: Battle, scribe: Scribe) -> Battle:
    battle = _score_round(battle, scribe)
    if battle.state.phase is Phase.ROUND_END and not _goes_on(battle, scribe):
        return scoring.reckon(battle, scribe)
    return battle


def _goes_on(battle: Battle, scribe: Scribe) -> bool:
    mission, core, state = battle.mission, battle.book.core, battle.state
    if state.round == battle.last_round:
        scribe.say(f"The battle ends with round {state.round}.")
        return False
    overtime = state.round - core.certain_rounds.value
    if mission.rounds or overtime < 0:
        return True
    if battle.done_this_round(Effect.PROLONG):
        scribe.say("The battle goes on without a roll.")
        return True
    roller = (mission.rollers or state.order)[overtime]
    need, die = core.battle_continues.values[overtime], scribe.die()
    scribe.say(
        f"🎲 **Random Battle Length:** the {roller.label} needs {need}+ and rolls `{die}`. "
        f"The battle **{'goes on' if die >= need else 'ends'}**."
    )
    return die >= need
