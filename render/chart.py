"""A small bar chart of probabilities, legible at a phone's width."""

from render import colours
from render.encoding import png
from render.pen import Pen
from render.scene import Chart
from render.type import Fonts, fitted

_WIDTH, _PLOT = 1100, 400
_LEFT, _RIGHT = 112, _WIDTH - 28
_INKS = (colours.GOLD, "#5aa2ff", "#ff6f61", "#54d6a0", "#c79bff", colours.PAPER)
_STEPS = (0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25)
_TEXT = 34


def draw_chart(chart: Chart, fonts: Fonts) -> bytes:
    named = [series for series in chart.series if series.name]
    top = 124 + 46 * len(named)
    floor = top + _PLOT
    pen = Pen((0, 0, _WIDTH, floor + 112), colours.PANEL, scale=2)
    pen.text((28, 46), chart.title, fonts.bold, 44, colours.PAPER, "lm", _WIDTH - 56)
    for number, series in enumerate(named):
        y = 102 + 46 * number
        pen.box((28, y - 14), (56, y + 14), _INKS[number % len(_INKS)], 5)
        pen.text((72, y), series.name, fonts.plain, _TEXT, colours.PAPER, "lm", _WIDTH - 100)
    tallest = max(chance for series in chart.series for chance in series.chances)
    step = next(step for step in _STEPS if tallest <= 4 * step + 1e-9 or step == _STEPS[-1])
    for line in range(5):
        y = floor - _PLOT * line // 4
        pen.line([(_LEFT, y), (_RIGHT, y)], colours.PANEL_EDGE, 2)
        pen.text(
            (_LEFT - 12, y), f"{100 * step * line:g}%", fonts.plain, 30, colours.MUTED, "rm", 92
        )
    _bars(pen, chart, fonts, floor, _PLOT / (4 * step))
    pen.text(((_LEFT + _RIGHT) / 2, floor + 82), chart.axis, fonts.plain, _TEXT, colours.MUTED)
    return png(pen.finish())


def _bars(pen: Pen, chart: Chart, fonts: Fonts, floor: int, scale: float) -> None:
    slot = (_RIGHT - _LEFT) / len(chart.labels)
    width = min(slot * 0.84 / len(chart.series), 150)
    widest = max(fitted(fonts.bold, text, _TEXT, None).getlength(text) for text in chart.labels)
    every = int((widest + 14) // slot) + 1
    for place, label in enumerate(chart.labels):
        middle = _LEFT + slot * (place + 0.5)
        if place % every == 0 and middle + widest / 2 < _WIDTH:
            pen.text((middle, floor + 32), label, fonts.bold, _TEXT, colours.PAPER)
        for number, series in enumerate(chart.series):
            chance = series.chances[place] if place < len(series.chances) else 0
            left = middle + width * (number - len(chart.series) / 2)
            height = max(chance * scale, 3)
            if chance:
                ink = _INKS[number % len(_INKS)]
                pen.box((left + 1, floor - height), (left + width - 1, floor), ink, 0)
            if chance and width >= 52:
                share = f"{chance:.0%}" if chance >= 0.005 else "<1%"
                at = (left + width / 2, floor - height - 20)
                pen.text(
                    at, share, fonts.bold, 31, colours.PAPER, width=width + 4, halo=colours.PANEL
                )
