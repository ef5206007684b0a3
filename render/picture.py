"""Putting a scene together from cached parts, and encoding it."""

from collections.abc import Sequence

from PIL import Image

from render import colours, counters, frame, marks, numbers
from render.encoding import png
from render.grid import APOTHEM, Box, Point, R, between, bounds, centre, neighbours, side
from render.palette import blank, indexed
from render.pen import Pen
from render.scene import (
    Caption,
    Cell,
    Figure,
    Gate,
    Header,
    HintKind,
    Scene,
    Team,
    Track,
    Trail,
    TrailKind,
)
from render.terrain import extent, terrain
from render.type import Fonts

_LEAST_CROP = (7 * R * 3 // 2 + R, 9 * APOTHEM)


def draw(scene: Scene, fonts: Fonts) -> bytes:
    """The scene as a palette PNG. Safe to call from several threads."""
    return png(paint(scene, fonts))


def paint(scene: Scene, fonts: Fonts) -> Image.Image:
    board = _Board(scene, fonts).paint()
    if scene.focus:
        return board
    return framed(board, scene.header, scene.tracks, scene.captions, fonts)


def framed(
    board: Image.Image,
    header: Header | None,
    tracks: tuple[Track, ...],
    captions: tuple[Caption, ...],
    fonts: Fonts,
) -> Image.Image:
    """The header over a board and the rest under it, in the board's own palette."""
    width = board.width
    rows: list[list[Image.Image]] = []
    if header:
        title = frame.title_bar(
            width, header.title, header.status, header.round, header.rounds, fonts
        )
        rows += [[title], [frame.banner(width // 2, side, fonts) for side in header.banners]]
    rows.append([board])
    rows += [[frame.track(width, track, fonts)] for track in tracks]
    if captions:
        rows.append([frame.captions(width, captions, fonts)])
    sheet = stack([row for row in rows if row], width)
    sheet.putpalette(board.getpalette() or ())
    return sheet


def draw_key(entries: Sequence[tuple[Figure, Team, str]], fonts: Fonts) -> bytes:
    """Each kind of model beside its name, in two columns."""
    rows = -(-len(entries) // 2)
    pen = Pen((0, 0, 1100, 88 * rows + 24), colours.PANEL, scale=2)
    for number, (figure, team, name) in enumerate(entries):
        x, y = 60 + 520 * (number // rows), 56 + 88 * (number % rows)
        counters.model(pen, team, figure, (x, y), 30 if figure.bulk == 1 else 36, spent=False)
        pen.text((x + 56, y), name, fonts.plain, 38, colours.PAPER, "lm", 440)
    return png(pen.finish())


class _Board:
    def __init__(self, scene: Scene, fonts: Fonts) -> None:
        self.scene, self.fonts = scene, fonts
        self.left, self.top, self.right, self.bottom = extent(scene.ground)
        whole = terrain(scene.ground, fonts)
        box = _crop(scene) if scene.focus else (0, 0, *whole.size)
        self.image, self.origin = whole.crop(box), (self.left + box[0], self.top + box[1])
        self.occupied = {counter.cell for counter in scene.counters}

    def paint(self) -> Image.Image:
        scene, fonts = self.scene, self.fonts
        for gate in scene.gates:
            self._signpost(gate)
        for hint in scene.hints:
            if hint.kind is not HintKind.TARGET and hint.kind not in marks.WARNINGS:
                self._on(hint.cell, marks.hint(hint.kind, hint.note, fonts))
        for trail in scene.trails:
            if trail.kind is not TrailKind.MELEE:
                self._trail(trail)
        for counter in scene.counters:
            spent = counter.points == 0
            self._on(counter.cell, counters.models(counter.team, counter.figures, spent))
        for inside, facing in scene.ground.barricades:
            self._on(inside, counters.barricade(neighbours(inside).index(facing)))
        for gate in scene.gates:
            a, b = side(gate.cells[0], neighbours(gate.cells[0]).index(gate.cells[1]))
            self._at(between(a, b), counters.gate(gate.kind, (b[0] - a[0], b[1] - a[1])))
        for trail in scene.trails:
            if trail.kind is TrailKind.MELEE:
                self._trail(trail)
            elif trail.kind is TrailKind.SHOT:
                self._at(marks.shot_end(_points(trail), bool(trail.aim)), marks.impact())
        for hint in scene.hints:
            if hint.kind is HintKind.TARGET:
                self._on(hint.cell, marks.hint(hint.kind, hint.note, fonts))
        self._labels()
        return self.image

    def _labels(self) -> None:
        """Last, so that nothing covers them."""
        scene = self.scene
        for counter in scene.counters:
            tab = counters.tab(
                counter.team, counter.name, counter.points, counter.pinned, self.fonts
            )
            self._on(counter.cell, tab)
            corner = (-38, 42) if len(counter.figures) > 1 else (-30, 38)
            if counter.asleep:
                self._on(counter.cell, counters.badge("sleep", colours.PAPER, colours.INK), *corner)
            elif counter.pinned:
                self._on(
                    counter.cell, counters.badge("swords", colours.ALERT, colours.INK), *corner
                )
        for emblem in scene.emblems:
            dark = colours.LIVERY[emblem.team].dark
            if emblem.cell in self.occupied:
                self._on(emblem.cell, counters.badge(emblem.glyph, colours.GOLD, dark, 19), 44, 42)
            else:
                self._on(emblem.cell, counters.badge(emblem.glyph, colours.GOLD, dark, 30), 0, 16)
        for hint in scene.hints:
            if hint.kind in marks.WARNINGS:
                crowded = hint.cell in self.occupied | {emblem.cell for emblem in scene.emblems}
                self._on(hint.cell, marks.warning(hint.kind, hint.note, crowded, self.fonts))
        for loss in scene.losses:
            dx, dy = (36, 44) if loss.cell in self.occupied else (0, 34)
            self._on(loss.cell, marks.loss(loss.team, loss.count, self.fonts), dx, dy)
        for pin in scene.pins:
            low = 46 if pin.cell in self.occupied else 30
            self._on(pin.cell, marks.pin(pin.text, self.fonts), 0, low)
        for number, point in numbers.placed(scene):
            self._at(point, numbers.badge(number.text, number.team, self.fonts))

    def _signpost(self, gate: Gate) -> None:
        """On the rock next to the door, where no unit can cover it. With none, on the floor."""
        if not gate.name:
            return
        floor = {tile.cell for tile in self.scene.ground.tiles}
        one, other = gate.cells
        flanks = [cell for cell in neighbours(one) if cell in neighbours(other)]
        flanks.sort(key=lambda cell: centre(cell)[1])
        for cell in flanks:
            x, y = centre(cell)
            inside = self.left + R <= x <= self.right - R and self.top + 36 < y < self.bottom - 36
            if inside and cell not in floor:
                self._on(cell, counters.signpost(gate.name, gate.note, gate.urgent, self.fonts))
                return
        cell = next((c for c in (other, one, *flanks) if c in floor - self.occupied), other)
        self._on(
            cell, counters.signpost(gate.name, gate.note, gate.urgent, self.fonts, True), 0, 16
        )

    def _trail(self, trail: Trail) -> None:
        points = _points(trail)
        # Drawn from its own start, so that the same trail elsewhere is already cached.
        x, y = points[0]
        shape = tuple((px - x, py - y) for px, py in points)
        left, top, _, _ = marks.trail_box(shape)
        self._paste(marks.trail(shape, trail.kind, trail.team, bool(trail.aim)), x + left, y + top)

    def _on(self, cell: Cell, sprite: Image.Image, dx: int = 0, dy: int = 0) -> None:
        x, y = centre(cell)
        self._at((x + dx, y + dy), sprite)

    def _at(self, point: Point, sprite: Image.Image) -> None:
        width, height = sprite.info["size"]
        self._paste(sprite, point[0] - width / 2, point[1] - height / 2)

    def _paste(self, sprite: Image.Image, x: float, y: float) -> None:
        """Only what lies under the sprite leaves the palette, to be blended with it."""
        dx, dy = sprite.info["corner"]
        left, top = round(x) + dx - self.origin[0], round(y) + dy - self.origin[1]
        box = left, top, left + sprite.width, top + sprite.height
        if box[2] > 0 and box[3] > 0 and box[0] < self.image.width and box[1] < self.image.height:
            patch = self.image.crop(box).convert("RGB")
            patch.paste(sprite, mask=sprite)
            self.image.paste(indexed(patch), box)


def _points(trail: Trail) -> list[Point]:
    points: list[Point] = [centre(cell) for cell in trail.cells]
    if trail.aim:
        points[-1] = points[-1][0] + trail.aim[0] * R, points[-1][1] + trail.aim[1] * APOTHEM
    return points


def _crop(scene: Scene) -> Box:
    """The box around the focus, grown to a useful size and kept on the map."""
    whole, wanted = extent(scene.ground), bounds(scene.focus, 40)
    spans = []
    for axis in (0, 1):
        room = whole[axis + 2] - whole[axis]
        size = min(room, max(wanted[axis + 2] - wanted[axis], _LEAST_CROP[axis]))
        start = (wanted[axis] + wanted[axis + 2] - size) // 2 - whole[axis]
        start = max(0, min(start, room - size))
        spans.append((start, start + size))
    (left, right), (top, bottom) = spans
    return left, top, right, bottom


def stack(rows: list[list[Image.Image]], width: int) -> Image.Image:
    sheet = blank((width, sum(row[0].height for row in rows)))
    y = 0
    for row in rows:
        for number, part in enumerate(row):
            sheet.paste(part, (number * part.width, y))
        y += row[0].height
    return sheet
