"""One palette for every board, so that a board is put together without being converted whole."""

from dataclasses import astuple, is_dataclass
from functools import cache

from PIL import Image, ImageColor

from render import colours

Colour = tuple[int, ...]

_EDGES = (colours.INK, colours.PAPER, colours.LABEL, colours.GOLD, colours.FLOOR.face)
"""What most other colours are smoothed against."""
_SIZE = 160


def indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


def blank(size: tuple[int, int]) -> Image.Image:
    """Filled with ink, which is the first colour."""
    image = Image.new("P", size)
    image.putpalette(_palette().getpalette() or ())
    return image


@cache
def _palette() -> Image.Image:
    """Every named colour, and then each time the blend that is farthest from all so far."""
    named = [ImageColor.getrgb(text) for text in _texts([colours.INK, *vars(colours).values()])]
    chosen = list(dict.fromkeys(map(_snapped, named)))
    blends = {
        _snapped(tuple((a * share + b * (4 - share)) // 4 for a, b in zip(one, edge, strict=True)))
        for one in named
        for edge in map(ImageColor.getrgb, _EDGES)
        for share in (1, 2, 3)
    }
    gaps = {blend: min(_gap(blend, one) for one in chosen) for blend in sorted(blends)}
    while len(chosen) < _SIZE:
        chosen.append(max(gaps, key=gaps.__getitem__))
        gaps = {blend: min(gap, _gap(blend, chosen[-1])) for blend, gap in gaps.items()}
    image = Image.new("P", (1, 1))
    image.putpalette([part for colour in chosen for part in colour])
    # Pillow builds its look-up table at first use, which must not happen in two threads at once.
    Image.new("RGB", (1, 1)).quantize(palette=image, dither=Image.Dither.NONE)
    return image


def _texts(value: object) -> list[str]:
    if is_dataclass(value) and not isinstance(value, type):
        value = astuple(value)
    if isinstance(value, dict) and value is colours.LIVERY:
        value = list(value.values())
    if isinstance(value, tuple | list):
        return [text for part in value for text in _texts(part)]
    return [value] if isinstance(value, str) and value.startswith("#") else []


def _snapped(colour: Colour) -> Colour:
    """Pillow looks colours up by their top six bits, so only these come back as themselves."""
    return tuple(min(252, (part + 2) // 4 * 4) for part in colour)


def _gap(one: Colour, other: Colour) -> int:
    return 2 * (one[0] - other[0]) ** 2 + 4 * (one[1] - other[1]) ** 2 + (one[2] - other[2]) ** 2
