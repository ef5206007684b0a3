"""Units, markers, barricades and doors, as sprites centred on their origin."""

from collections.abc import Sequence

from PIL.Image import Image

from render import colours
from render.cache import sprite_once
from render.glyphs import glyph
from render.grid import Point, R, polar, side, turned
from render.pen import Pen
from render.scene import Figure, GateKind, Team
from render.terrain import NAME_HEIGHT, NAME_SIZE
from render.type import Fonts, fitted

_SPOTS: dict[tuple[int, ...], list[tuple[float, float, float]]] = {
    (1,): [(0, 16, 31)],
    (2,): [(0, 18, 38)],
    (3,): [(0, 18, 46)],
    (1, 1): [(-29, 12, 28), (29, 12, 28)],
    (2, 1): [(-23, 14, 35), (37, 10, 25)],
    (1, 1, 1): [(-38, 2, 25), (38, 2, 25), (0, 34, 25)],
}
"""Where the models stand and how large they are, by their Bulk."""


def base(pen: Pen, team: Team, at: Point, radius: float, colour: str) -> None:
    """Ultramarines stand on discs and Word Bearers on pointed shields."""
    if team is Team.BLUE:
        pen.disc(at, radius, colour)
        return
    half = [(0, -0.86), (0.94, -1.0), (0.94, 0.42), (0, 1.14)]
    shield = [*half, *((-x, y) for x, y in reversed(half))]
    pen.polygon([(at[0] + x * radius, at[1] + y * radius) for x, y in shield], colour)


def model(pen: Pen, team: Team, figure: Figure, at: Point, radius: float, spent: bool) -> None:
    livery = colours.LIVERY[team]
    face = livery.spent if spent else livery.main
    ink = colours.GOLD if figure.renowned else colours.PAPER
    base(pen, team, at, radius + 2, colours.INK)
    if figure.bulk > 1 or figure.renowned:
        base(pen, team, at, radius - 0.5, ink)
        radius -= 3.5
    base(pen, team, at, radius - 0.5, face)
    glyph(pen, figure.glyph, (at[0], at[1] - 0.5), radius * 0.72, ink, face)


@sprite_once
def models(team: Team, figures: tuple[Figure, ...], spent: bool) -> Image:
    pen = Pen.around_origin(R + 4)
    ordered = sorted(figures, key=lambda figure: -figure.bulk)
    spots = _SPOTS[tuple(figure.bulk for figure in ordered)]
    for figure, (x, y, radius) in zip(ordered, spots, strict=True):
        model(pen, team, figure, (x, y), radius, spent)
        for k in range(figure.most_wounds):
            at = polar((x, y), radius, 90 + 26 * ((figure.most_wounds - 1) / 2 - k))
            pen.disc(at, 10, colours.INK)
            pen.disc(at, 7, colours.ALERT if k < figure.wounds else colours.PAPER)
    return pen.finish()


@sprite_once
def tab(team: Team, name: str, points: int | None, pinned: bool, fonts: Fonts) -> Image:
    """The hex's name and the unit's tactical points, one pip each."""
    pen = Pen((-R, -R, R, R))
    name_width = fitted(fonts.bold, name, NAME_SIZE, None).getlength(name)
    pips = 0 if points is None else 2 if points <= 2 else 1
    number = str(points) if points and points > 2 else ""
    half = (name_width + 21 * pips + 18 * len(number) + (3 if pips else 0)) / 2
    y = NAME_HEIGHT - 4
    spent = points == 0
    fill = colours.STEEL if spent else colours.LIVERY[team].dark
    corner = 10 if team is Team.BLUE else 1
    if pinned:
        pen.box((-half - 11, y - 22), (half + 11, y + 21), colours.ALERT, corner + 3)
    pen.box((-half - 7, y - 18), (half + 7, y + 17), fill, corner)
    pen.text((-half, y - 1), name, fonts.bold, NAME_SIZE, colours.PAPER, "lm")
    x = -half + name_width + 14
    for k in range(pips):
        if points and k < points:
            pen.disc((x + 21 * k, y), 9, colours.GOLD)
        else:
            pen.disc((x + 21 * k, y), 3.5, colours.MUTED)
    pen.text((half, y - 1), number, fonts.bold, NAME_SIZE, colours.GOLD, "rm")
    return pen.finish()


@sprite_once
def badge(name: str, fill: str, ink: str, radius: int = 16) -> Image:
    pen = Pen.around_origin(radius + 4)
    pen.disc((0, 0), radius + 2.5, colours.INK)
    pen.disc((0, 0), radius, fill)
    glyph(pen, name, (0, 0), radius * 0.74, ink, fill)
    return pen.finish()


@sprite_once
def barricade(facing: int) -> Image:
    """A wall just inside its hex, with its buttresses on the sheltered side."""
    pen = Pen.around_origin(R + 4)
    a, b = side((0, 0), facing)
    # Along x is the edge, and positive y points into the hex.
    for x in (17, 36, 55):
        buttress = [(x - 7, 10), (x + 7, 10), (x, 21)]
        pen.polygon(turned(buttress, a, b), colours.STEEL, colours.INK)
    wall = turned([(1, 0), (71, 0), (65, 11), (7, 11)], a, b)
    pen.polygon(wall, colours.STEEL_LIGHT, colours.INK, 3.5)
    for x in (25, 47):
        pen.line(turned([(x, 0), (x, 11)], a, b), colours.INK, 3)
    return pen.finish()


@sprite_once
def gate(kind: GateKind, along: Point) -> Image:
    """A door or Obstruction on an edge that runs in the direction `along`."""
    pen = Pen.around_origin(R)

    def slab(points: Sequence[Point], fill: str, rim: str | None = None) -> None:
        pen.polygon(turned(points, (0, 0), along), fill, rim, 3)

    if kind is GateKind.OBSTRUCTION:
        for lean in (9, -9):
            beam = [(-40, -lean - 6), (40, lean - 6), (40, lean + 6), (-40, -lean + 6)]
            slab(beam, colours.TIMBER, colours.INK)
        for x in (-22, 0, 22):
            slab(
                [(x - 4, -17), (x + 4, -17), (x + 4, 17), (x - 4, 17)],
                colours.TIMBER_LIGHT,
                colours.INK,
            )
        return pen.finish()
    if kind is GateKind.SEALED:
        slab([(-36, -11), (36, -11), (36, 11), (-36, 11)], colours.GOLD, colours.INK)
        for x in range(-33, 30, 17):
            slab([(x, 11), (x + 8, -11), (x + 16, -11), (x + 8, 11)], colours.INK)
    else:
        start, end = turned([(-26, 0), (26, 0)], (0, 0), along)
        pen.dashes(start, end, colours.GO, 7, 14)
    lamp = colours.LIVERY[Team.RED].main if kind is GateKind.SEALED else colours.LAMP
    for x in (-38, 38):
        slab([(x - 9, -14), (x + 9, -14), (x + 9, 14), (x - 9, 14)], colours.GOLD, colours.INK)
        (at,) = turned([(x, 0)], (0, 0), along)
        pen.disc(at, 8, colours.INK)
        pen.disc(at, 5.5, lamp)
    return pen.finish()


@sprite_once
def signpost(name: str, note: str, urgent: bool, fonts: Fonts, on_floor: bool = False) -> Image:
    """A door's name, for the hex beside it."""
    pen, halo = Pen.around_origin(R), colours.INK if on_floor else None
    at = 0, -17 if note else 0
    pen.text(at, name.upper(), fonts.bold, 30, colours.PAPER, width=1.7 * R, halo=halo)
    colour = colours.ALERT if urgent else colours.GOLD
    pen.text((0, 15), note, fonts.bold, 30, colour, width=1.4 * R, halo=halo)
    return pen.finish()
