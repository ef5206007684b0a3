"""The picture that names a ship's symbols."""

from math import ceil, floor
from textwrap import wrap

from PIL.Image import Image

from render import colours as common
from render.encoding import png
from render.pen import Pen
from render.squares.board import Board
from render.squares.picture import MOST_BYTES
from render.squares.scene import Legend, Rect, Sample
from render.squares.stamps import PALETTE
from render.squares.survey import storeys
from render.type import Fonts

_COLUMNS, _CELL = 3, (372, 108)
_TILE = 100
_TYPE, _LETTERS_TO_A_LINE = 35, 16


def draw(legend: Legend, fonts: Fonts) -> bytes:
    """Read down each column in turn."""
    (width, height), rows = _CELL, -(-len(legend.samples) // _COLUMNS)
    sheet = PALETTE.blank((_COLUMNS * width, rows * height + 8))
    for number, sample in enumerate(legend.samples):
        column, row = divmod(number, rows)
        x, y = 8 + column * width, 8 + row * height
        sheet.paste(_tile(sample, fonts), (x, y))
        sheet.paste(_name(sample.name, width - _TILE - 8, fonts), (x + _TILE, y))
    return png(sheet, MOST_BYTES)


def _tile(sample: Sample, fonts: Fonts) -> Image:
    (storey,), (x, y) = storeys(sample.scene.deck), sample.middle
    view = Rect(floor(x), floor(y), ceil(x), ceil(y))
    board = Board(sample.scene, storey, view, round(_TILE / sample.across), fonts)
    left, top = (pixel - _TILE // 2 for pixel in board.canvas.pixel(sample.middle))
    return board.paint().crop((left, top, left + _TILE, top + _TILE))


def _name(name: str, width: int, fonts: Fonts) -> Image:
    pen, lines = Pen((0, 0, width, _TILE), common.INK, scale=2), wrap(name, _LETTERS_TO_A_LINE)
    for number, line in enumerate(lines):
        y = _TILE / 2 + (_TYPE + 3) * (number - (len(lines) - 1) / 2)
        pen.text((12, y), line, fonts.plain, _TYPE, common.PAPER, "lm", width - 16)
    return PALETTE.indexed(pen.finish())
