"""The typeface, which the caller supplies so that nothing depends on system fonts."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont


@dataclass(frozen=True, slots=True)
class Fonts:
    bold: Path
    plain: Path


@lru_cache(maxsize=128)
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def fitted(path: Path, text: str, size: float, width: float | None) -> ImageFont.FreeTypeFont:
    """The font at `size` pixels, or smaller if the text would be wider than `width`."""
    font = _font(path, round(size))
    if width and (length := font.getlength(text)) > width:
        return _font(path, max(1, int(size * width / length)))
    return font


def can_write(path: Path, text: str) -> bool:
    """Whether it is not blank, and the font has every letter of it."""
    missing = _shape(path, "\uffff")
    letters = text.replace("\u200b", "").strip()
    return bool(letters) and all(_shape(path, letter) != missing for letter in letters)


@lru_cache(maxsize=1024)
def _shape(path: Path, letter: str) -> bytes:
    return bytes(_font(path, 24).getmask(letter))
