"""Which views a picture has, and how to set them out so that squares are large on a phone."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from render.squares.scene import Crop, Rect, Scene
from render.squares.stamps import margin
from render.squares.survey import Storey, storeys

WIDTH = 1120
"""The most. A phone shows about a third of it."""
RULER, TITLE = 44, 54
_TALLEST = 2600
_SIZES = (*range(104, 48, -8), *range(52, 7, -2))
_CROP_SIZES = (88, 72, 56, *range(48, 7, -8))
"""Few, so that crops share their parts."""
_LEAST_CROP_ROWS = 7


@dataclass(frozen=True, slots=True)
class Pane:
    storey: Storey
    view: Rect
    title: str
    squad: int | None = None


@dataclass(frozen=True, slots=True)
class Block:
    """Rows of panes that share a size of square."""

    rows: tuple[tuple[Pane, ...], ...]
    size: int

    @property
    def roomy(self) -> bool:
        """With one pane to a row there are coordinates on all four edges, and otherwise on two."""
        return len(self.rows[0]) == 1

    def pane_width(self, pane: Pane) -> int:
        return self._span(len(pane.view.columns))

    def row_width(self, row: tuple[Pane, ...]) -> int:
        return sum(map(self.pane_width, row))

    def row_height(self, row: tuple[Pane, ...]) -> int:
        return max(self._span(len(pane.view.rows)) + TITLE * bool(pane.title) for pane in row)

    @property
    def width(self) -> int:
        return max(map(self.row_width, self.rows))

    @property
    def height(self) -> int:
        return sum(map(self.row_height, self.rows))

    def _span(self, squares: int) -> int:
        return squares * self.size + 2 * margin(self.size) + RULER + (RULER if self.roomy else 10)


def block_for(scene: Scene) -> Block:
    """The map, or its crop. A crop that is on no level is ignored."""
    levels = storeys(scene.deck)
    if panes := _cropped(levels, scene.crop) if scene.crop else []:
        block = _largest(tuple((pane,) for pane in panes), _CROP_SIZES)
        return replace(block, rows=tuple((_widened(pane, block.size),) for pane in panes))
    return _arranged([Pane(level, level.extent, level.name) for level in levels])


def _cropped(levels: tuple[Storey, ...], crop: Crop) -> list[Pane]:
    panes = []
    shown = [level for level in levels if not level.floor.isdisjoint(crop.squares)]
    for level in shown:
        wanted = Rect.around(level.floor.intersection(crop.squares), crop.margin)
        left, right = _grown(wanted.columns, level.extent.columns, 1)
        top, bottom = _grown(wanted.rows, level.extent.rows, _LEAST_CROP_ROWS)
        title = f"{crop.title} · {level.name}" if crop.title and shown[1:] else crop.title
        panes.append(Pane(level, Rect(left, top, right, bottom), title or level.name, crop.squad))
    return panes


def _widened(pane: Pane, size: int) -> Pane:
    fitting = (WIDTH - 2 * margin(size) - 2 * RULER) // size
    left, right = _grown(pane.view.columns, pane.storey.extent.columns, fitting)
    return replace(pane, view=replace(pane.view, left=left, right=right))


def _grown(wanted: range, room: range, least: int) -> tuple[int, int]:
    """The first and last of at least `least` lines around those wanted, kept inside `room`."""
    first, last = max(wanted[0], room[0]), min(wanted[-1], room[-1])
    count = min(len(room), max(least, last - first + 1))
    start = max(room[0], min((first + last + 1 - count) // 2, room.stop - count))
    return start, start + count - 1


def _arranged(panes: list[Pane]) -> Block:
    """The largest squares that fit, with as few panes to a row as that allows."""
    ways = [
        tuple(tuple(panes[first : first + across]) for first in range(0, len(panes), across))
        for across in range(1, len(panes) + 1)
    ]
    return max((_largest(rows, _SIZES) for rows in ways), key=lambda block: block.size)


def _largest(rows: tuple[tuple[Pane, ...], ...], sizes: tuple[int, ...]) -> Block:
    """With the smallest squares if none fit."""

    def fits(size: int) -> bool:
        block = Block(rows, size)
        return block.width <= WIDTH and block.height <= _TALLEST

    return Block(rows, sizes[bisect_left(sizes, True, hi=len(sizes) - 1, key=fits)])
