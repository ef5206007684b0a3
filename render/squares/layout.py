"""Which views a picture has, and how to set them out so that squares are large on a phone."""

from bisect import bisect_left
from dataclasses import dataclass

from render.squares.scene import Inset, Rect, Scene
from render.squares.stamps import margin
from render.squares.survey import Storey, storeys

WIDTH = 1120
"""The most. A phone shows about a third of it."""
RULER, TITLE = 44, 54
_TALLEST, _TALLEST_OVER_INSETS = 2600, 1000
_SIZES = (*range(104, 48, -8), *range(52, 7, -2))
"""Few large ones, so that crops share their parts."""
_LEAST_CROP, _LEAST_INSET = (10, 7), (7, 6)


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


def blocks(scene: Scene) -> list[Block]:
    """The map or its crop, and then the insets. Without any insets, the map is always drawn."""
    levels = storeys(scene.deck)
    insets = [pane for inset in scene.insets for pane in _inset_panes(levels, inset)]
    if not insets:
        return [_arranged(_map_panes(levels, scene.crop), _TALLEST)]
    if not scene.overview:
        return [_arranged(insets, _TALLEST)]
    overview = _arranged(_map_panes(levels, scene.crop), _TALLEST_OVER_INSETS)
    return [overview, _arranged(insets, _TALLEST - overview.height)]


def _map_panes(levels: tuple[Storey, ...], crop: Rect | None) -> list[Pane]:
    """A crop with no floor in it is ignored."""
    cropped = _cropped(levels, crop, _LEAST_CROP) if crop else []
    views = cropped or [(level, level.extent) for level in levels]
    return [Pane(level, view, level.name) for level, view in views]


def _inset_panes(levels: tuple[Storey, ...], inset: Inset) -> list[Pane]:
    views = _cropped(levels, inset.bounds, _LEAST_INSET)
    return [Pane(level, view, inset.title, inset.squad) for level, view in views]


def _cropped(
    levels: tuple[Storey, ...], wanted: Rect, least: tuple[int, int]
) -> list[tuple[Storey, Rect]]:
    """Of each level that has floor in it."""
    views = []
    for level in levels:
        if any(square in wanted for square in level.floor):
            left, right = _grown(wanted.columns, level.extent.columns, least[0])
            top, bottom = _grown(wanted.rows, level.extent.rows, least[1])
            views.append((level, Rect(left, top, right, bottom)))
    return views


def _grown(wanted: range, room: range, least: int) -> tuple[int, int]:
    """The first and last of at least `least` lines around those wanted, kept inside `room`."""
    first, last = max(wanted[0], room[0]), min(wanted[-1], room[-1])
    count = min(len(room), max(least, last - first + 1))
    start = max(room[0], min((first + last + 1 - count) // 2, room.stop - count))
    return start, start + count - 1


def _arranged(panes: list[Pane], tallest: int) -> Block:
    """The largest squares that fit, with as few panes to a row as that allows."""
    ways = [
        tuple(tuple(panes[first : first + across]) for first in range(0, len(panes), across))
        for across in range(1, len(panes) + 1)
    ]
    return max((_largest(rows, tallest) for rows in ways), key=lambda block: block.size)


def _largest(rows: tuple[tuple[Pane, ...], ...], tallest: int) -> Block:
    """With the smallest squares if none fit."""

    def fits(size: int) -> bool:
        block = Block(rows, size)
        return block.width <= WIDTH and block.height <= tallest

    return Block(rows, _SIZES[bisect_left(_SIZES, True, hi=len(_SIZES) - 1, key=fits)])
