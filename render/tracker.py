"""A companion's tracker card, legible at a phone's width."""

from PIL import Image

from render import colours, frame
from render.cache import indexed_once
from render.encoding import png
from render.palette import blank
from render.pen import Pen
from render.picture import stack
from render.scene import Fact, Gauge, Heading, Track, Tracker
from render.type import Fonts, fitted

_WIDTH, _EDGE, _LEFT, _TEXT = 1100, 18, 340, 35
_MOST_PIPS = 16


def draw_tracker(card: Tracker, fonts: Fonts) -> bytes:
    rows = [[frame.title_bar(_WIDTH, card.title, card.status, 0, 0, fonts)]]
    if card.banners:
        rows.append([frame.banner(_WIDTH // 2, banner, fonts) for banner in card.banners])
    for row in card.rows:
        if isinstance(row, Track):
            rows.append([frame.track(_WIDTH, row, fonts)])
        else:
            rows.append([_row(row, fonts)])
    rows.append([blank((_WIDTH, 16))])
    return png(stack(rows, _WIDTH))


@indexed_once
def _row(row: Heading | Fact | Gauge, fonts: Fonts) -> Image.Image:
    lines = _wrapped(row.text, fonts) if isinstance(row, Fact) else [""]
    pen = Pen((0, 0, _WIDTH, 20 + 44 * len(lines)), colours.INK, scale=2)
    if isinstance(row, Heading):
        pen.text(
            (_EDGE, 34), row.text.upper(), fonts.bold, 34, colours.GOLD, "lm", _WIDTH - 2 * _EDGE
        )
        pen.line([(_EDGE, 60), (_WIDTH - _EDGE, 60)], colours.PANEL_EDGE, 3)
        return pen.finish()
    pen.text((_EDGE, 35), row.name, fonts.bold, _TEXT, colours.PAPER, "lm", _LEFT - 2 * _EDGE - 10)
    if isinstance(row, Gauge):
        _gauge(pen, row, fonts)
    else:
        for number, line in enumerate(lines):
            ink = colours.ALERT if row.urgent else colours.PAPER
            pen.text(
                (_LEFT - 10, 35 + 44 * number), line, fonts.plain, _TEXT, ink, "lm", _WIDTH - _LEFT
            )
    return pen.finish()


def _gauge(pen: Pen, gauge: Gauge, fonts: Fonts) -> None:
    left, right = _LEFT - 10, _WIDTH - _EDGE - 130
    fill = colours.LIVERY[gauge.team].main if gauge.team else colours.GOLD
    pen.text(
        (_WIDTH - _EDGE, 35),
        f"{gauge.value} / {gauge.most}",
        fonts.bold,
        _TEXT,
        colours.PAPER,
        "rm",
        120,
    )
    if gauge.most > _MOST_PIPS:
        pen.box((left, 18), (right, 54), colours.PANEL, 8, colours.PANEL_EDGE)
        if gauge.value > 0:
            reach = max(16, (right - left) * min(1, gauge.value / gauge.most))
            pen.box((left, 18), (left + reach, 54), fill, 8)
        return
    step = min(80, (right - left + 6) / max(1, gauge.most))
    for number in range(gauge.most):
        corners = (left + step * number, 18), (left + step * (number + 1) - 6, 54)
        if number < gauge.value:
            pen.box(*corners, fill, 7)
        else:
            pen.box(*corners, colours.PANEL, 7, colours.PANEL_EDGE)


def _wrapped(text: str, fonts: Fonts) -> list[str]:
    font, lines = fitted(fonts.plain, "", _TEXT, None), [""]
    for word in text.split():
        if lines[-1] and font.getlength(f"{lines[-1]} {word}") > _WIDTH - _LEFT - _EDGE:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    return lines
