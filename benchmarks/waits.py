"""How often a game stops to wait for the other person, and what planning costs in strength.

A wait is the game needing a different person from the one who last touched it.
"""

import argparse
import multiprocessing
import random
from collections import Counter
from dataclasses import dataclass, field, replace
from statistics import mean

from benchmarks.planner import write_plan
from calthbot.games.calth.content import library
from calthbot.games.calth.players import autopilot, recruit
from calthbot.games.calth.players.habits import ASK_EVERYTHING
from calthbot.games.calth.players.matches import interval
from calthbot.games.calth.players.plans import Plan
from calthbot.games.calth.players.selfplay import new_game
from calthbot.games.calth.players.standing import carry_on
from calthbot.games.calth.rules.answers import Order
from calthbot.games.calth.rules.orders import bonus
from calthbot.games.calth.rules.terms import Side

MODES = ("ask everything", "standing orders", "plans")
_WATCHFUL_FOR = 2
"""The planner sets tripwires until it has been waited for more than this often in the round."""


@dataclass
class Result:
    winner: Side | None = None
    waits: Counter[int] = field(default_factory=Counter)
    """By round. The set-up is round 0."""
    rounds: int = 0


def game(scenario: int, modes: dict[Side, str], seed: str) -> Result:
    play, result = new_game(library.scenarios()[scenario].content), Result()
    play.be_wary()
    luck, rng = random.Random(f"dice {seed}"), random.Random(f"players {seed}")
    asking = replace(recruit.ORDERS, habits=ASK_EVERYTHING)
    orders = {side: asking if modes[side] == MODES[0] else recruit.ORDERS for side in Side}
    present: Side | None = None
    visits: Counter[tuple[Side, int]] = Counter()
    while decision := play.roll_on(luck):
        side, round = decision.side, play.game.position.round
        if side is not present:
            present = side
            result.waits[round] += 1
            visits[side, round] += 1
        orders[side] = replace(orders[side], plan=Plan(), ward=round > 0)
        answer = recruit.recruit_answer(play.game.view_for(side), decision, rng)
        play.answer(side, answer)
        pending = carry_on(play, luck, orders)
        # A plan is written on leaving the table, before the other side's plan has answered.
        done = pending and (pending.side is not side or isinstance(answer, Order))
        same_round = play.game.position.round == round > 0
        if modes[side] == MODES[2] and done and same_round and not bonus(play.game):
            view = play.game.view_for(side)
            if any(unit.points for unit in view.units(side)):
                plan = write_plan(view, side, visits[side, round] <= _WATCHFUL_FOR, rng)
                orders[side] = replace(orders[side], plan=plan)
        for _ in autopilot.follow_plans(play, luck, orders):
            pass
    position = play.game.position
    assert position.outcome
    result.winner, result.rounds = position.outcome.winner, position.round
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, help="for each cell of the first table")
    parser.add_argument("--decided", type=int, default=400)
    options = parser.parse_args()
    with multiprocessing.get_context("spawn").Pool() as pool:
        print("Waits a game: mean (most). With plans, waits a round: mean (most).")
        print(f"| Scenario | {' | '.join(MODES)} | plans, a round | rounds over six |")
        for number in library.scenarios():
            cells = []
            for mode in MODES:
                modes = dict.fromkeys(Side, mode)
                jobs = [(number, modes, f"count {n}") for n in range(options.games)]
                results = pool.starmap(game, jobs)
                totals = [result.waits.total() for result in results]
                cells.append(f"{mean(totals):.1f} ({max(totals)})")
            each = [r.waits[round] for r in results for round in range(1, r.rounds + 1)]
            over = f"{sum(waits > 6 for waits in each)} of {len(each)}"
            cells += [f"{mean(each):.1f} ({max(each)})", over]
            print(f"| {number} | {' | '.join(cells)} |", flush=True)
        wins: Counter[int] = Counter()
        decided: Counter[int] = Counter()
        batch = 0
        while decided.total() < options.decided:
            batch += 1
            sides = [(number, side) for number in library.scenarios() for side in Side]
            jobs = [(n, {s: MODES[2], s.enemy: MODES[1]}, f"match {batch}") for n, s in sides]
            for (number, side), result in zip(sides, pool.starmap(game, jobs), strict=True):
                decided[number] += result.winner is not None
                wins[number] += result.winner is side
    low, high = interval(wins.total(), decided.total())
    shares = ", ".join(f"{wins[number] / decided[number]:.0%}" for number in decided)
    print(
        f"The planner won {wins.total()} of {decided.total()} decided games: "
        f"{wins.total() / decided.total():.0%} ({low:.0%} to {high:.0%}). By scenario: {shares}"
    )


if __name__ == "__main__":
    main()
