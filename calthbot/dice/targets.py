"""Whether a target number is for each die or for the total."""

import math
from dataclasses import replace

from calthbot.dice.expression import Bracket, Chain, DiceError, Kind, Node, Pool, Target, operate


def aimed(target: Target, body: Node, each_die: bool = False) -> Target:
    """Dice are counted, with plain numbers added to each, unless only the total makes sense."""
    if isinstance(body, Bracket) and not each_die:
        return replace(target, on_total=True)
    pools, modifier = _dice_and_modifier(body)
    counting = replace(target, modifier=modifier)
    if each_die:
        return counting
    scores = [_scores(pool) for pool in pools]
    dice = [_dice_kept(pool) for pool in pools]
    is_pair = sum(fewest for fewest, _ in dice) == sum(most for _, most in dice) == 2
    if is_pair and target.number > max(high for _, high in scores):
        return replace(target, on_total=True)
    on_a_die = set().union(*(_verdicts(counting, *span) for span in scores))
    if len(on_a_die) == 1 and is_in_doubt(target, body):
        return replace(target, on_total=True)
    return counting


def is_in_doubt(target: Target, body: Node) -> bool:
    """Whether the total could both meet the target and miss it."""
    return len(_verdicts(replace(target, modifier=0), *bounds(body))) == 2


def bounds(node: Node) -> tuple[float, float]:
    """No total is lower than the first, or higher than the second, which may be infinite."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Bracket):
        return bounds(node.inside)
    if isinstance(node, Pool):
        (fewest, most), (low, high) = _dice_kept(node), _scores(node)
        is_capped = any(keep.code in ("kh", "kl") for keep in node.keeps)
        return fewest * low, math.inf if node.explode and not is_capped else most * high
    return _sum_bounds(node) if node.is_sum else _product_bounds(node)


def _sum_bounds(chain: Chain) -> tuple[float, float]:
    spans = [
        sorted(end if sign == "+" else -end for end in bounds(part)) for sign, part in chain.parts
    ]
    return sum(low for low, _ in spans), sum(high for _, high in spans)


def _product_bounds(chain: Chain) -> tuple[float, float]:
    ends = [1, 1]
    for sign, part in chain.parts:
        low, high = bounds(part)
        if math.isinf(high - low) or (sign == "/" and low <= 0 <= high):
            return -math.inf, math.inf
        corners = [operate(sign, end, int(other)) for end in ends for other in (low, high)]
        ends = [min(corners), max(corners)]
    return ends[0], ends[1]


def _dice_and_modifier(body: Node) -> tuple[list[Pool], int]:
    pools, modifier = [], 0
    for sign, part in body.parts if isinstance(body, Chain) and body.is_sum else (("+", body),):
        if isinstance(part, int):
            modifier = operate(sign, modifier, part)
        elif not isinstance(part, Pool) or sign == "-":
            raise DiceError(
                "successes are counted on dice with numbers added or taken away. To test the "
                "total instead, put it all in brackets",
                "(2d6*2)>=9",
            )
        elif part.kind is Kind.CALTH:
            raise DiceError(
                "Calth dice already count Hits. To test their total, put them in brackets",
                "(6c)>=3",
            )
        else:
            pools.append(part)
    return pools, modifier


def _scores(pool: Pool) -> tuple[float, float]:
    """The least and the most that one die can score."""
    if pool.kind is Kind.CALTH:
        return 0, 1
    low, high = pool.lasting()
    return low, math.inf if pool.compounds else high


def _dice_kept(pool: Pool) -> tuple[int, int]:
    """The fewest and the most, before any explode."""
    fewest = int(bounds(pool.rolled_count)[0]) if pool.rolled_count else pool.count
    return len(pool.kept(fewest)), len(pool.kept(pool.count))


def _verdicts(target: Target, low: float, high: float) -> set[bool]:
    """Whether values from `low` to `high` pass, fail or do both. It changes only at the target."""
    edge = target.number - target.modifier
    return {target.met_by(int(min(max(value, low), high))) for value in (edge - 1, edge, edge + 1)}
