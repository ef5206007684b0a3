"""The features that say how near a side is to its objective."""

import math
from collections import defaultdict

from ...rules.game import Game
from ...rules.hexes import Hex, beside
from ...rules.specials import is_spent
from ...rules.terms import HEX_CAPACITY, POINTS_A_ROUND, Side
from ..mission import effort, mission
from .armies import LONG, Army, Features, Piece
from .chart import FAR, Chart, chart_of, ring_of

OBJECTIVES = ("race", "dash", "stand", "vigil")
"""Each is a feature of a side that has that objective. So are the names that begin with it."""

_ARRIVES = (0.6, 0.8, 0.9)
"""How likely a unit is to reach a vault with no, one, or more activations to spare."""


def errands(game: Game, chart: Chart, ours: Army, theirs: Army, rounds: int) -> None:
    found, aims, board = ours.found, mission(game.content, ours.side), game.board
    obstructions = game.position.closed.intersection(board.obstructions)
    unlocked = chart_of(game.content, obstructions)
    for rule in aims.posts:
        if not is_spent(game, rule):
            rings = unlocked.rings(unlocked.mask(board.zones[rule.zone].hexes), theirs.mask)
            need = ring_of(rings, ours.mask)
            found[f"{rule.do} is near"] = 1 / (1 + need)
            found[f"{rule.do} is far"] = need / FAR
            found[f"{rule.do} points"] = sum(p.points for p in ours.pieces if p.bit & rings[0])
    for foe in theirs.pieces:
        if foe.kind.leader:
            steps, total = effort(board, obstructions, (foe.hex,)), 0.0
            for piece in ours.pieces:
                far = min(steps.get(piece.hex, FAR), 1.5 * FAR)
                found["closing on their leader"] += piece.kind.value / (2 + far)
                total += far
            found["steps to their leader"] = total / max(1, len(ours.pieces))
    if not ((hero := ours.hero) and (quest := aims.quest)):
        return
    ground = chart_of(game.content, frozenset()) if hero.kind.is_relentless else unlocked
    goals, steps = ground.mask(quest.goals), effort(board, frozenset(), quest.goals)
    distance, free = steps.get(hero.hex, 2 * FAR), ring_of(ground.rings(goals), hero.bit)
    need = ring_of(ground.rings(goals, theirs.mask), hero.bit)
    is_barred, need = need >= FAR, min(need, free + 3) * (1 + hero.kind.is_lame) + quest.at_once
    spare = hero.points + POINTS_A_ROUND * rounds - need
    name = "vigil" if quest.only_at_the_end else "dash" if quest.at_once else "stand"
    facts = {
        "": 1,
        "distance": distance,
        "need": need,
        "nearness": 1 / (1 + need),
        "barred": is_barred,
        "spare": math.tanh(spare / 3),
        "too late": spare < 0,
        "this round": hero.points >= need,
        "next round": hero.points + POINTS_A_ROUND * bool(rounds) >= need,
        "there": not distance,
        "there, to move": not distance and hero.points > 0 and found["to move"],
        "contact": (chart.beside[hero.hex] & theirs.mask).bit_count(),
        "friends ahead": sum(steps.get(p.hex, FAR) < distance for p in ours.pieces),
        "friends there": (goals & ours.mask & ~hero.bit).bit_count(),
        "in his way": any(
            p.bit & chart.beside[hero.hex] and steps.get(p.hex, FAR) < distance for p in ours.pieces
        ),
        "foes there": sum(p.kind.value for p in theirs.pieces if p.bit & goals),
        "foes ahead": sum(p.kind.value for p in theirs.pieces if steps.get(p.hex, FAR) < distance),
        "foes near it": sum(p.kind.value / (1 + steps.get(p.hex, FAR)) for p in theirs.pieces),
    }
    if not quest.only_at_the_end:
        facts |= _gauntlet(hero, theirs, need, spare, bool(found["to move"]))
        facts |= _interception(unlocked, hero, ours, theirs, quest.goals, need)
    found.update({f"{name} {fact}".strip(): number for fact, number in facts.items()})


def _gauntlet(hero: Piece, theirs: Army, need: int, spare: int, is_next: bool) -> dict[str, float]:
    """The enemy acts only between the hero's activations, so only its best few blows count."""
    left = hero.kind.leader or math.inf
    now: list[float] = []
    later: list[float] = []
    for mortal, after_a_run, drain, points in theirs.aims:
        first, second = min(mortal / left, 1), min(after_a_run / left, 1)
        later += first, second
        if hero.points == need:
            first = 1 - (1 - first) * (1 - drain)
        now += (first, max(first, second))[:points]
    now.sort(reverse=True)
    later.sort(reverse=True)
    is_due, short = hero.points >= need, need - hero.points
    borne = now[: max(0, need - is_next)] if is_due else now + later[:short]
    through = math.prod([1 - chance for chance in borne]) * (spare >= 0)
    return {
        "gets through": through,
        "gets through, soon": through / (1 + max(0, short)) ** 2,
        "gets through, now": -math.log(1.02 - through) * is_due,
        "gets through, next round": through * (0 < short <= POINTS_A_ROUND),
        "no time to lose": spare == 0,
    }


def _interception(
    chart: Chart, hero: Piece, ours: Army, theirs: Army, goals: tuple[Hex, ...], need: int
) -> dict[str, float]:
    """Whether the enemy can Pin the hero, take his goal first, or shoot him once he is there."""
    ready = sum([piece.bit for piece in theirs.pieces if piece.points])
    contact = chart.beside[hero.hex] & theirs.mask
    near = chart.rings(chart.beside[hero.hex] & ~theirs.mask, ours.mask, 1)[-1]
    can_pin = bool(near & ready) and not contact and not hero.kind.is_relentless
    goal = chart.mask(goals)
    way = ring_of(chart.rings(goal, ours.mask, LONG), theirs.mask)
    fire = 0.0
    for foe in theirs.pieces if len(goals) == 1 else ():
        if foe.hex != goals[0] and (line := chart.line(foe.hex, goals[0])):
            fire += foe.kind.shot(chart, hero.kind, line).mortal
    return {
        "can be pinned": can_pin,
        "can be pinned, at once": can_pin and theirs.found["to move"],
        "pinned there": contact.bit_count() * bool(hero.bit & goal),
        "can be beaten to it": way < need,
        "their nearness": 1 / (1 + way),
        "fire on the goal": fire,
    }


def race(game: Game, chart: Chart, *armies: Army) -> None:
    """Who is in a vault, and who would get there if the nearest went first."""
    position, scenario = game.position, game.scenario
    occupied, arrivals, housed = armies[0].mask | armies[1].mask, [], 0
    doors = [door for door in game.board.doors.values() if door.behind]
    vaults = [chart.mask(door.behind) for door in doors]
    empty = [(vault & ~occupied).bit_count() for vault in vaults]
    room: dict[tuple[int, Side], int] = defaultdict(int)
    for number, (door, vault) in enumerate(zip(doors, vaults, strict=True)):
        housed |= vault
        closes = scenario.sealing_round(door.name) or scenario.last_round or position.round + LONG
        doorway = vault & chart.mask(beside(door.edge))
        for ours, theirs in (armies, armies[::-1]):
            found, is_sealed = ours.found, door.edge in position.closed
            for piece in ours.pieces:
                if piece.bit & vault:
                    found["sealed in" if is_sealed else "inside"] += piece.kind.size
                    found["units inside"] += 1
                    found["in a doorway"] += bool(
                        piece.bit & doorway and not is_sealed and empty[number]
                    )
                    room[number, ours.side] += piece.kind.room
                    if piece.bit & doorway and not piece.points and closes == position.round:
                        empty[number] = 0
            rings = [] if is_sealed else chart.rings(vault, theirs.mask)
            for piece in ours.pieces if rings else ():
                need = ring_of(rings, piece.bit)
                spare = piece.points + POINTS_A_ROUND * (closes - position.round) - need
                if spare >= 0 and need < FAR:
                    when = need - piece.points - 0.5 * found["to move"]
                    arrivals.append((when, closes, piece.bit, number, need, spare, piece, ours))
    counted = housed
    for _, _, bit, number, need, spare, piece, army in sorted(arrivals, key=lambda one: one[:4]):
        found, size = army.found, piece.kind.size
        if not bit & counted:
            found["in reach"] += size
            found["way to go"] += size * need
            found["time for the nearest vault"] += size * min(spare, 3)
            counted |= bit
        if not bit & housed and (empty[number] or room[number, army.side]):
            space = room[number, army.side] + HEX_CAPACITY * bool(empty[number])
            empty[number], room[number, army.side] = max(0, empty[number] - 1), max(0, space - size)
            found["arriving"] += min(size, space) * _ARRIVES[min(spare, 2)]
            found["units arriving"] += _ARRIVES[min(spare, 2)]
            found["arriving soon"] += min(size, space) / (1 + need)
            found["time to arrive"] += min(size, space) * math.log(2 + spare)
            housed |= bit
    totals = [a.found["sealed in"] + a.found["inside"] + a.found["arriving"] for a in armies]
    for army, lead in zip(armies, (totals[0] - totals[1], totals[1] - totals[0]), strict=True):
        army.found["race"], army.found["race lead"] = 1, math.tanh(lead / 2)
        army.found["race value"] = army.found["value"]
        army.found["race lead, by a nose"] = math.tanh(1.5 * lead)
        army.found["race tie-break"] = math.exp(-(lead**2)) * (
            army.found["units inside"] + army.found["units arriving"]
        )


def deadline(ours: Features, theirs: Features, hero: Piece | None) -> None:
    """What the time that is left makes of the other features, which a small network would miss."""
    rounds = LONG * ours["rounds left"]
    if "race" in ours:
        banked = ours["sealed in"] + ours["inside"] - theirs["sealed in"] - theirs["inside"]
        ours["race lead, late"] = ours["race lead"] / (1 + rounds)
        ours["lead inside, late"] = math.tanh(2 * banked) / (1 + rounds) ** 2
    for name in ("vigil", "dash", "stand"):
        if hero and name in ours:
            short = max(0.0, ours[f"{name} need"] - hero.points)
            tries = max(0.0, 1 + rounds - math.ceil(short / POINTS_A_ROUND))
            hurry = 1 / (1 + (theirs["points"] + POINTS_A_ROUND * theirs["units"] * rounds) / 4)
            spared = (1 - theirs["kill now"]) * (1 - theirs["kill later"])
            ours[f"{name} tries"], ours[f"{name} hurry"] = 1 - 0.6**tries, hurry
            ours[f"{name} prospect"] = (1 - 0.6**tries) * spared / (1 + short / 4)
            ours[f"{name} all but done"] = bool(tries) * spared * hurry
            company = hero.kind.size - 1 + 2 * ours[f"{name} friends there"]
            ours[f"{name} tries, in company"] = 1 - 0.6 ** (tries * (1 + company / 3))
            ours[f"{name} out of time"] = (not tries) / (1 + rounds)
