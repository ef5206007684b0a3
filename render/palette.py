"""One palette for every board, so that a board is put together without being converted whole."""

from dataclasses import astuple, dataclass, is_dataclass
from functools import cached_property
from types import ModuleType

from PIL import Image, ImageColor

from render import colours

Colour = tuple[int, ...]


@dataclass(frozen=True)
class Palette:
    """The colours that a module names, and their blends with `edges`, up to `size` in all.

    `edges` are what most other colours are smoothed against. A palette begins with the whole of its
    `base`, so a part drawn in that one can be pasted in as it is.
    """

    module: ModuleType
    edges: tuple[str, ...]
    size: int
    base: "Palette | None" = None

    def indexed(self, image: Image.Image) -> Image.Image:
        return image.quantize(palette=self._sample, dither=Image.Dither.NONE)

    def blank(self, size: tuple[int, int]) -> Image.Image:
        """Filled with ink, which is the first colour."""
        image = Image.new("P", size)
        image.putpalette(self._sample.getpalette() or ())
        return image

    @cached_property
    def _colours(self) -> list[Colour]:
        """Every named colour, and then each time the blend that is farthest from all so far."""
        values = [value for name, value in vars(self.module).items() if name.isupper()]
        named = [ImageColor.getrgb(text) for text in _texts([colours.INK, *values])]
        inherited = self.base._colours if self.base else []
        chosen = list(dict.fromkeys([*inherited, *map(_snapped, named)]))
        blends = {
            _blend(one, edge, quarters)
            for one in named
            for edge in map(ImageColor.getrgb, self.edges)
            for quarters in (1, 2, 3)
        }
        gaps = {blend: min(_gap(blend, one) for one in chosen) for blend in sorted(blends)}
        while len(chosen) < self.size:
            chosen.append(max(gaps, key=gaps.__getitem__))
            gaps = {blend: min(gap, _gap(blend, chosen[-1])) for blend, gap in gaps.items()}
        return chosen

    @cached_property
    def _sample(self) -> Image.Image:
        image = Image.new("P", (1, 1))
        image.putpalette([part for colour in self._colours for part in colour])
        # Pillow builds its look-up table at first use, which two threads must not do at once.
        Image.new("RGB", (1, 1)).quantize(palette=image, dither=Image.Dither.NONE)
        return image


COMMON = Palette(
    colours, (colours.INK, colours.PAPER, colours.LABEL, colours.GOLD, colours.FLOOR.face), 160
)
"""For hex boards, cards and every frame."""
indexed, blank = COMMON.indexed, COMMON.blank


def _texts(value: object) -> list[str]:
    if is_dataclass(value) and not isinstance(value, type):
        value = astuple(value)
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, tuple | list):
        return [text for part in value for text in _texts(part)]
    return [value] if isinstance(value, str) and value.startswith("#") else []


def _blend(one: Colour, other: Colour, quarters: int) -> Colour:
    pairs = zip(one, other, strict=True)
    return _snapped(tuple((a * quarters + b * (4 - quarters)) // 4 for a, b in pairs))


def _snapped(colour: Colour) -> Colour:
    """Pillow looks colours up by their top six bits, so only these come back as themselves."""
    return tuple(min(252, (part + 2) // 4 * 4) for part in colour)


def _gap(one: Colour, other: Colour) -> int:
    return 2 * (one[0] - other[0]) ** 2 + 4 * (one[1] - other[1]) ** 2 + (one[2] - other[2]) ** 2
