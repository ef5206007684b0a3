"""Who meets whom in a round, and on which side. Pure."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations

import rustworkx

Pair = tuple[int, int | None]
"""Who has the first side, and who has the second. With no second, it is a bye."""
_Edge = tuple[int, int]
"""Two players, the lower number first."""

_BYE = -1
"""Stands in as an opponent, so that a second bye is a repeated meeting like any other."""
_REPEAT, _UNEVEN, _A_POINT_APART = 10**18, 10**13, 10**7
"""What a pairing costs. Each is more than a whole round can cost in those after it."""
_TRIES = 40


def round_robin_rounds(players: int) -> int:
    return players - 1 + players % 2


def round_robin(players: int, round: int) -> list[Pair]:
    """Berger's tables, in which sides alternate as nearly as they can. Rounds count from 1."""
    circle = round_robin_rounds(players)
    pivot = (round - 1) * (circle + 1) // 2 % circle
    pairs: list[Pair] = []
    for step in range(1, (circle + 1) // 2):
        pairs.append(((pivot + step) % circle, (pivot - step) % circle))
    if circle == players:
        return [*pairs, (pivot, None)]
    return [(pivot, circle) if round % 2 else (circle, pivot), *pairs]


def swiss(scores: Mapping[int, float], earlier: Sequence[Pair], rounds_after: int) -> list[Pair]:
    """`scores` are those of the players still in, by seed, where 0 is the strongest.

    In this order: nobody meets twice or has two byes, now or by force in the `rounds_after`; sides
    stay even; opponents are close in score, and the bye goes low; and among equals the top half
    meets the bottom half.
    """
    order = sorted(scores, key=lambda player: (-scores[player], player))
    leans = side_balance(earlier)
    met = Counter(_edge(first, _BYE if second is None else second) for first, second in earlier)
    costs = {
        edge: _REPEAT * met[edge] + cost for edge, cost in _costs(order, scores, leans).items()
    }
    last_sides = {player: side for pair in earlier for side, player in enumerate(pair)}
    meetings = _best_with_room(costs, rounds_after)
    pairs = [_sided(edge, leans, last_sides) for edge in meetings]
    if rounds_after:
        pairs = _sided_for_next(pairs, earlier, set(costs) - set(met) - set(meetings))
    # The leaders come first, and the bye last.
    rank = {player: place for place, player in enumerate(order)}
    return sorted(pairs, key=lambda p: len(order) if p[1] is None else min(rank[p[0]], rank[p[1]]))


def side_balance(pairs: Sequence[Pair]) -> Counter[int]:
    """How many more games each has had on the first side than on the second."""
    leans: Counter[int] = Counter()
    for first, second in pairs:
        if second is not None:
            leans[first] += 1
            leans[second] -= 1
    return leans


def _edge(one: int, other: int) -> _Edge:
    return min(one, other), max(one, other)


def _costs(order: list[int], scores: Mapping[int, float], leans: Counter[int]) -> dict[_Edge, int]:
    level_with, costs = Counter(scores.values()), {}
    for (high, one), (low, other) in combinations(enumerate(order), 2):
        # Two who lean the same way cannot both be brought back.
        clash = min(abs(leans[one]), abs(leans[other])) if leans[one] * leans[other] > 0 else 0
        gap = round(2 * (scores[one] - scores[other]))
        apart = 1 if gap else level_with[scores[one]] // 2
        costs[_edge(one, other)] = (
            _UNEVEN * clash**4 + _A_POINT_APART * gap**2 + (low - high - apart) ** 2
        )
    for place, player in enumerate(reversed(order) if len(order) % 2 else ()):
        gap = round(2 * (scores[player] - scores[order[-1]]))
        costs[_BYE, player] = _A_POINT_APART * gap**2 + place * len(order)
    return costs


def _cheapest(costs: Mapping[_Edge, int]) -> list[_Edge]:
    """As many of these meetings as can be held at once, at the least cost."""
    players = sorted(set(chain.from_iterable(costs)))
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    node = dict(zip(players, graph.add_nodes_from(players), strict=True))
    most = max(costs.values(), default=0) + 1
    graph.add_edges_from([(node[a], node[b], most - cost) for (a, b), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted(_edge(graph[a], graph[b]) for a, b in matched)


def _best_with_room(costs: Mapping[_Edge, int], rounds_after: int) -> list[_Edge]:
    """In a small field the cheapest round can leave, say, two sets of three who have each met all
    of the other set. So the next cheapest are tried, until one leaves room for the later rounds."""
    best = _cheapest(costs)
    unmet = {edge for edge, cost in costs.items() if cost < _REPEAT}
    if not unmet.issuperset(best) or _has_room(unmet - set(best), len(best), rounds_after):
        return best
    others = [_cheapest({e: costs[e] for e in unmet if e != banned}) for banned in best]
    others += (found[0] for found in _schedules(unmet, len(best), rounds_after + 1))
    for matching in sorted(others, key=lambda matching: sum(costs[edge] for edge in matching)):
        if len(matching) == len(best) and _has_room(unmet - set(matching), len(best), rounds_after):
            return matching
    return best


def _has_room(unmet: set[_Edge], tables: int, rounds: int) -> bool:
    choices = Counter(chain.from_iterable(unmet))
    fewest = min(choices.values()) if len(choices) == 2 * tables else 0
    # By Dirac's theorem, a round can be paired while everyone may still meet half the field.
    if not rounds or fewest - (rounds - 1) >= tables:
        return True
    return fewest >= rounds and any(_schedules(unmet, tables, rounds))


def _schedules(unmet: set[_Edge], tables: int, rounds: int) -> Iterator[list[list[_Edge]]]:
    """Ways to fill that many rounds with no repeat, as far as a few tries at random find them."""
    chance = random.Random(0)
    for _ in range(_TRIES):
        left, schedule = sorted(unmet), list[list[_Edge]]()
        while len(schedule) < rounds:
            matching = _cheapest({edge: chance.randrange(1000) for edge in left})
            if len(matching) < tables:
                break
            left = [edge for edge in left if edge not in matching]
            schedule.append(matching)
        else:
            yield schedule


def _sided(edge: _Edge, leans: Counter[int], last_sides: Mapping[int | None, int]) -> Pair:
    """The first side goes to whoever has had it less, or else had the second side last."""
    if edge[0] == _BYE:
        return edge[1], None
    first, second = sorted(edge, key=lambda p: (leans[p], -last_sides.get(p, p % 2), p))
    return first, second


def _sided_for_next(pairs: list[Pair], earlier: Sequence[Pair], unmet: set[_Edge]) -> list[Pair]:
    """Two who lean alike can take either side. They swap if that lets the next round be even."""
    before, chance, tried = side_balance(earlier), random.Random(0), pairs
    for _ in range(_TRIES):
        leans = side_balance([*earlier, *tried])
        opposed = {edge: 0 for edge in unmet if leans[edge[0]] * leans[edge[1]] <= 0}
        if len(_cheapest(opposed)) == len(pairs):
            return tried
        tried = [
            (b, a) if b is not None and before[a] == before[b] and chance.random() < 0.5 else (a, b)
            for a, b in pairs
        ]
    return pairs
