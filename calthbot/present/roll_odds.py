"""The exact odds of a roll, in words and as a chart."""

from dataclasses import replace
from itertools import accumulate

from calthbot.core.screen import Screen
from calthbot.core.words import clip, listed, percent, quoted
from calthbot.dice.distribution import Distribution
from calthbot.dice.expression import Expression
from calthbot.present.rolls import notes, reading
from render.scene import Chart, Series

_MOST_BARS, _MOST_ROWS = 40, 140
_ROOM = 2300
"""For the list of results."""
_TAIL = 0.0005


def roll_screen(text: str, expression: Expression, odds: Distribution) -> Screen:
    results, chances = list(odds.chances), list(odds.chances.values())
    at_least = list(accumulate(reversed(chances)))[::-1]
    usual = [
        k
        for k in range(len(results))
        if at_least[k] > _TAIL and at_least[k] - chances[k] < 1 - _TAIL
    ]
    top = max(chances)
    likeliest = [str(r) for r, chance in odds.chances.items() if chance > top - 1e-15]
    peak = f" Likeliest {listed(likeliest, 'or')} ({percent(top)})."
    lines = [
        f"**Odds for** {quoted(text, 500)}",
        f"Average **{odds.mean:,.2f}**.{peak if len(likeliest) <= 2 else ''}",
        _at_least(dict(zip(results, at_least, strict=True)), usual, bool(odds.cut_offs)),
    ]
    if expression.target and expression.target.on_total:
        lines[1:] = [f"**{percent(odds.chances.get(1, 0))}** to succeed."]
    once = replace(expression, repeats=1)
    opening = "Exact, for each roll of" if expression.repeats > 1 else "Exact, for"
    chart = _histogram(expression, {results[k]: chances[k] for k in usual}, reading(once))
    return Screen(
        "\n".join(lines),
        chart,
        "A bar chart of the chance of each result.",
        notes(once, opening, *odds.cut_offs),
    )


def _at_least(chances: dict[int, float], usual: list[int], is_endless: bool) -> str:
    """Every result. If they cannot all fit, the rarest go first, and it says what is left out."""
    results = list(chances)
    most = min(_MOST_ROWS, _ROOM // (max(len(str(results[k])) for k in (0, -1)) + 12))
    rows, step = results, 1
    if is_endless or len(results) > most:
        step = -(-len(usual) // most)
        rows = [results[k] for k in usual[::step]]
    text = "At least: " + " · ".join(f"**{r}** {percent(min(1, chances[r]))}" for r in rows)
    if step > 1:
        return f"{text}\n-# There are too many results for one message, so this is one in {step}."
    rare = f"\n-# Other results come up less than once in {1 / (2 * _TAIL):,.0f} rolls."
    return text + rare * (rows != results)


def _histogram(expression: Expression, chances: dict[int, float], title: str) -> Chart:
    low, high = min(chances), max(chances)
    width = -(-(high - low + 1) // _MOST_BARS)
    if len(chances) <= _MOST_BARS and width > 1:
        labels, bars, width = list(chances), list(chances.values()), 1
    else:
        labels = list(range(low, high + 1, width))
        bars = [0.0] * len(labels)
        for result, chance in chances.items():
            bars[(result - low) // width] += chance
    axis = "Successes" if expression.target else "Result"
    axis += f", in steps of {width}" if width > 1 else ""
    return Chart(clip(title, 70), axis, tuple(map(str, labels)), (Series("", tuple(bars)),))
