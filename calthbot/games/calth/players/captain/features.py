"""What the captain sees in a position: the same named numbers for each side.

They name no scenario, and read no hand. A change here or in `objectives` needs
`benchmarks/train.py` to be run again.
"""

import math

from ...rules.game import Game
from ...rules.scenario import Effect
from ...rules.terms import POINTS_A_ROUND, Side
from .armies import LONG, Aim, Army, Features, Piece
from .chart import FAR, Chart, chart_of
from .kinds import kinds_of
from .objectives import deadline, errands, race


def features(game: Game) -> dict[Side, Features]:
    """For a position in which somebody is to activate a unit."""
    position = game.position
    chart, kinds = chart_of(game.content, position.closed), kinds_of(game.content)
    armies = {side: Army(side) for side in Side}
    for hex, unit in position.units.items():
        army, bit = armies[unit.side], chart.bit[hex]
        is_awake = not (position.inactive and game.is_inactive(unit))
        army.pieces.append(Piece(hex, bit, kinds.of(unit.models), unit.points, is_awake))
        army.mask |= bit
    last = game.scenario.last_round
    rounds = last - position.round if last else LONG
    first, second = armies.values()
    for ours, theirs in ((first, second), (second, first)):
        _strength(game, chart, ours, rounds)
        _threats(game, chart, ours, theirs, rounds)
    for ours, theirs in ((first, second), (second, first)):
        errands(game, chart, ours, theirs, rounds)
    if game.scenario.is_scored:
        race(game, chart, first, second)
    deadline(first.found, second.found, first.hero)
    deadline(second.found, first.found, second.hero)
    return {side: army.found for side, army in armies.items()}


def _strength(game: Game, chart: Chart, army: Army, rounds: int) -> None:
    found, position, side = army.found, game.position, army.side
    found["rounds left"], found["last round"] = min(rounds, LONG) / LONG, not rounds
    found["to move"] = position.turn is side
    found["cards"] = len(position.cards[side].hand)
    found["initiative"] = position.initiative_dice.get(side, 0) * bool(rounds)
    found["reserves"] = sum(model.side is side for model in position.reserves)
    found["ward"] = game.scenario.ward is side and position.ward_round == position.round
    found["lasting"] = sum(game.content.cards[one.card].side is side for one in position.lasting)
    rallied = 0
    for id, hex in position.markers.items():
        if game.content.markers[id].side is side:
            rallied |= chart.bit[hex] | chart.beside[hex]
    hazards = 0
    if rounds and any(rule.do is Effect.HAZARD for rule in game.scenario.rules):
        hazards = chart.rubble | chart.around(chart.rubble)
    value = points = armed = 0.0
    for hex, bit, kind, left, is_awake in army.pieces:
        value, points, armed = value + kind.value, points + left, armed + kind.value * left
        found["initiative"] += kind.initiative * bool(rounds)
        if not is_awake:
            found["asleep"] += kind.value
        if bit & rallied:
            found["rallied"] += 1
        if bit & hazards and not left:
            lone = "leader " * (kind.leader > 0 and kind.size == 1)
            found[f"{lone}hazard"] += 3 if bit & chart.rubble else 1
        if kind.leader:
            found["leader"], found["leader's points"] = kind.leader, left
            found["bodyguards"], found["leader is lame"] = kind.size - 1, kind.is_lame
            found["leader at the brink"] = bool(bit & chart.brink)
            found["leader's neighbours"] = (chart.beside[hex] & army.mask).bit_count()
    found["value"], found["value, by ratio"] = value, math.log(1 + value)
    found["units"], found["points"], found["points by value"] = len(army.pieces), points, armed
    found["has points"] = bool(points)


def _threats(game: Game, chart: Chart, ours: Army, theirs: Army, rounds: int) -> None:
    """What each unit could do from where it stands, or after one Run: this round and next."""
    found, occupied = ours.found, ours.mask | theirs.mask
    later, spared_now, spared_later = bool(rounds), 1.0, 1.0
    now_harm = later_harm = run_harm = later_run_harm = sharpest = deadliest = closeness = 0.0
    incoming = [0.0] * len(theirs.pieces)
    for hex, _, kind, points, is_awake in ours.pieces:
        if not (is_awake or later):
            continue
        pairs, in_contact = chart.pairs[hex], chart.beside[hex] & theirs.mask
        can_shoot = not in_contact or kind.is_relentless
        harm = mortal = drain = slows = next_harm = next_mortal = 0.0
        nearest, victim = FAR, 0
        for number, foe in enumerate(theirs.pieces):
            distance, line, screens, screened, ahead = pairs.get(foe.hex) or chart.pair(
                hex, foe.hex
            )
            nearest = min(nearest, distance)
            if line and can_shoot:
                line = screened if screens & occupied and screened else line
                blow = kind.shots.get((foe.kind, line.key)) or kind.shot(chart, foe.kind, line)
                if blow.harm > harm:
                    harm, victim = blow.harm, number
                if foe.kind.leader:
                    mortal = max(mortal, blow.mortal)
                    found["fire on their leader"] += blow.harm * (points + later)
                if foe.kind.is_hero:
                    slows = blow.drain
                if foe.points and blow.drain:
                    drain = max(drain, blow.drain if foe.kind.is_hero else blow.drain / 4)
            if distance <= 4:
                blow = kind.melees.get(foe.kind) or kind.melee(chart, foe.kind)
                if distance == 1 or (distance == 2 and not in_contact):
                    if blow.harm > harm:
                        harm, victim = blow.harm, number
                    mortal = max(mortal, blow.mortal)
                    if foe.kind.leader and foe.bit & chart.brink:
                        found["their leader could fall"] += blow.harm * (points + later)
                elif not in_contact:
                    next_harm, next_mortal = (
                        max(next_harm, blow.harm),
                        max(next_mortal, blow.mortal),
                    )
            if ahead and can_shoot:
                blow = kind.shots.get((foe.kind, ahead.key)) or kind.shot(chart, foe.kind, ahead)
                next_harm, next_mortal = max(next_harm, blow.harm), max(next_mortal, blow.mortal)
        next_harm, next_mortal = max(harm, next_harm), max(mortal, next_mortal)
        if next_mortal or slows:
            ours.aims.append(Aim(mortal, next_mortal, slows, points))
        closeness += kind.value / (1 + nearest)
        if in_contact:
            found["pinned"] += kind.value
        if points:
            now_harm += harm * points
            sharpest, deadliest = max(sharpest, harm), max(deadliest, mortal)
            found["drain"] += drain * points
            spared_now *= min((1 - mortal) ** points, 1 - next_mortal * (points > 1))
            run_harm += (next_harm - harm) * (points > 1)
        if harm:
            incoming[victim] += harm * (points + later)
        if later:
            later_harm, later_run_harm = later_harm + harm, later_run_harm + next_harm - harm
            spared_later *= min((1 - mortal) ** POINTS_A_ROUND, 1 - next_mortal)
    found["threat now"], found["threat later"] = now_harm, later_harm
    found["threat after a run"], found["threat after a run, later"] = run_harm, later_run_harm
    found["kill now"], found["kill later"] = 1 - spared_now, 1 - spared_later
    when = "next" if found["to move"] else "reply"
    found[f"{when} blow"], found[f"{when} blow on their leader"] = sharpest, deadliest
    found["closeness"] = closeness
    found["under the gun"] = sum(map(min, incoming, [foe.kind.value for foe in theirs.pieces]))
