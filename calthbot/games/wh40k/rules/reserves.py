"""Reserves and Sustained Assault."""

from collections.abc import Sequence

from calthbot.core.scribe import Foul, Scribe
from calthbot.core.words import count
from .battle import Battle, Waiting
from .book import Arrival
from .terms import Phase, Side

MOST_WAITING = 20
_ROLLED = "arrivals"
_NEVER, _AT_WILL = 0, 1


def hold(battle: Battle, scribe: Scribe, side: Side, names: Sequence[str]) -> Battle:
    if not _arrival(battle, side):
        raise Foul(f"{battle.mission.name} gives the {side.label} no Reserves.")
    scribe.say(f"⏳ In Reserve for the {side.label}, {_listed(names)}.")
    return _waiting(battle, side, [Waiting(name, side) for name in names])


def destroyed(
    battle: Battle, scribe: Scribe, names: Sequence[str], troops: bool, side: Side | None = None
) -> Battle:
    if side not in (None, Side.ATTACKER):
        raise Foul("Only the Attacker’s units come back by Sustained Assault.")
    if not battle.mission.sustained_assault:
        raise Foul(f"{battle.mission.name} does not use Sustained Assault.")
    scribe.say(f"⏳ Destroyed, and waiting for Sustained Assault, {_listed(names)}.")
    units = [Waiting(name, Side.ATTACKER, True, troops) for name in names]
    return _waiting(battle, Side.ATTACKER, units)


def arrived(battle: Battle, scribe: Scribe, side: Side, names: Sequence[str]) -> Battle:
    """For units that come without a roll, or by a stratagem."""
    battle.require_unfinished()
    left = list(battle.state.waiting)
    for name in names:
        same = [u for u in left if u.side is side and u.name.casefold() == name.casefold()]
        if not same:
            raise Foul(f"The {side.label} has no {name} waiting. The tracker lists who is.")
        left.remove(same[0])
    scribe.say(f"🛬 No longer waiting for the {side.label}: {', '.join(names)}.")
    return battle.but(waiting=tuple(left))


def due(battle: Battle) -> list[Waiting]:
    """The units still to be rolled for in this Movement phase."""
    side = battle.active
    if battle.state.phase is not Phase.MOVEMENT or battle.done_this_round(_ROLLED, side):
        return []
    return [u for u in battle.state.waiting if u.side is side and _need(battle, u) > _AT_WILL]


def reminders(battle: Battle) -> list[str]:
    side, mission, lines = battle.active, battle.mission, []
    arrival = _arrival(battle, side) if side else None
    if arrival and (need := _reserve_roll(battle, arrival)) == _AT_WILL:
        lines.append(f"- **Reserves:** may arrive at the end of this phase, {arrival.where}.")
    elif arrival and need and any(u.side is side and not u.destroyed for u in battle.state.waiting):
        lines.append(f"- **Reserves:** each arrives on {need}+ at the end of this phase.")
    if side is Side.ATTACKER and mission.sustained_assault:
        lines.append(
            "- **Sustained Assault:** list destroyed units with `/wh40k reserve`, and I roll for "
            "them at the end of this phase."
        )
    return lines


def roll_arrivals(battle: Battle, scribe: Scribe) -> Battle:
    if not (units := due(battle)):
        raise Foul("No unit is due to be rolled for. That happens once in its Movement phase.")
    left, places = list(battle.state.waiting), {}
    scribe.say(f"🎲 **The {units[0].side.label}’s reinforcements**")
    for unit in units:
        need, die = _need(battle, unit), scribe.die()
        kind = "Sustained Assault" if unit.destroyed else "Reserve"
        scribe.say(
            f"- {unit.name}, {kind} on {need}+: `{die}` {'**arrives**' if die >= need else 'waits'}"
        )
        if die >= need:
            left.remove(unit)
            arrival = None if unit.destroyed else _arrival(battle, unit.side)
            places[kind] = arrival.where if arrival else battle.mission.sustained_assault
    for kind, where in places.items():
        scribe.say(f"-# {kind}: set up {where}.")
    return battle.but(waiting=tuple(left)).noting(_ROLLED, battle.active)


def must_roll(battle: Battle) -> bool:
    """Whether this turn's Movement phase has yet to end with a roll for reinforcements."""
    if battle.state.phase is Phase.COMMAND:
        battle = battle.but(phase=Phase.MOVEMENT)
    if not (units := due(battle)):
        return False
    arrival = _arrival(battle, units[0].side)
    return not (arrival and arrival.optional)


def close_movement(battle: Battle, scribe: Scribe) -> Battle:
    """Makes any rolls that the player must make and has not."""
    return roll_arrivals(battle, scribe) if due(battle) and must_roll(battle) else battle


def _listed(names: Sequence[str]) -> str:
    return f"{count(len(names), 'unit')}: {', '.join(names)}"


def _waiting(battle: Battle, side: Side, units: list[Waiting]) -> Battle:
    battle.require_unfinished()
    waiting = (*battle.state.waiting, *units)
    if sum(unit.side is side for unit in waiting) > MOST_WAITING:
        raise Foul(f"I can keep {MOST_WAITING} waiting units a side.")
    return battle.but(waiting=waiting)


def _arrival(battle: Battle, side: Side) -> Arrival | None:
    return next((arrival for arrival in battle.mission.reserves if arrival.side is side), None)


def _reserve_roll(battle: Battle, arrival: Arrival) -> int:
    if arrival.barred and battle.holds(arrival.barred):
        return _NEVER
    by_round = arrival.rolls or battle.book.core.reserve_rolls.values
    return by_round[min(battle.state.round, len(by_round)) - 1]


def _need(battle: Battle, unit: Waiting) -> int:
    core, arrival = battle.book.core, _arrival(battle, unit.side)
    if unit.destroyed:
        return core.sustained_assault.value - unit.troops * core.sustained_troops.value
    return _reserve_roll(battle, arrival) if arrival else _NEVER
