"""Putting a ship's picture together, and encoding it."""

from collections.abc import Sequence

from PIL.Image import Image

from render.encoding import png
from render.film import filmed
from render.picture import framed
from render.squares import edges
from render.squares.board import Board
from render.squares.layout import RULER, TITLE, Block, Pane, block_for
from render.squares.scene import Scene
from render.squares.stamps import PALETTE
from render.type import Fonts

MOST_BYTES = 250_000
_LEAST_WIDTH = 1000
"""What the header needs."""


def draw(scene: Scene, fonts: Fonts) -> bytes:
    """The scene as a palette PNG. Safe to call from several threads."""
    return png(paint(scene, fonts), MOST_BYTES)


def animate(scenes: Sequence[Scene], fonts: Fonts) -> bytes:
    """A GIF at half size. Every frame is as large as the last."""
    return filmed(scenes, paint, PALETTE, fonts)


def paint(scene: Scene, fonts: Fonts) -> Image:
    block = block_for(scene)
    width = max(_LEAST_WIDTH, block.width)
    sheet, y = PALETTE.blank((width, block.height)), 0
    for row in block.rows:
        x = (width - block.row_width(row)) // 2
        for pane in row:
            board = Board(scene, pane.storey, pane.view, block.size, fonts).paint()
            _mount(sheet, board, (x, y), pane, block, fonts)
            x += block.pane_width(pane)
        y += block.row_height(row)
    return framed(sheet, scene.header, scene.tracks, scene.captions, fonts)


def _mount(
    sheet: Image, board: Image, corner: tuple[int, int], pane: Pane, block: Block, fonts: Fonts
) -> None:
    """Paste a pane's board with its title and coordinates."""
    x, y = corner[0] + RULER, corner[1] + RULER
    if pane.title:
        sheet.paste(edges.title(pane.title, pane.squad, board.width, fonts), (x, corner[1]))
        y += TITLE
    letters = edges.ruler(pane.view.columns, True, block.size, fonts)
    numbers = edges.ruler(pane.view.rows, False, block.size, fonts)
    sheet.paste(board, (x, y))
    sheet.paste(letters, (x, y - RULER))
    sheet.paste(numbers, (x - RULER, y))
    if block.roomy:
        sheet.paste(letters, (x, y + board.height))
        sheet.paste(numbers, (x + board.width, y))
