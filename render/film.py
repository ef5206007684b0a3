"""Scenes as an animated GIF, at half size."""

import io
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from PIL import Image

from render.palette import COMMON, Palette
from render.picture import paint
from render.scene import Scene
from render.type import Fonts

S = TypeVar("S")

MOST_BYTES = 9 * 2**20
_WIDEST = 720
_FRAME_MS, _LAST_FRAME_MS = 900, 5000


def animate(scenes: Sequence[Scene], fonts: Fonts) -> bytes:
    return filmed(scenes, paint, COMMON, fonts)


def filmed(
    scenes: Sequence[S], painter: Callable[[S, Fonts], Image.Image], palette: Palette, fonts: Fonts
) -> bytes:
    """If it would pass MOST_BYTES, every other frame is dropped until it does not."""
    width, height = painter(scenes[-1], fonts).size
    scale = min(0.5, _WIDEST / width)

    def frames() -> Iterator[Image.Image]:
        """With one palette and no dithering, a frame stores only what has changed."""
        for scene in scenes:
            sheet = palette.blank((width, height))
            sheet.paste(painter(scene, fonts))
            size = round(width * scale), round(height * scale)
            yield palette.indexed(sheet.convert("RGB").resize(size, Image.Resampling.BOX))

    rest, film = frames(), io.BytesIO()
    durations = [_FRAME_MS] * (len(scenes) - 1) + [_LAST_FRAME_MS]
    next(rest).save(film, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    if film.tell() > MOST_BYTES and len(scenes) > 1:
        return filmed(scenes[::-2][::-1], painter, palette, fonts)
    return film.getvalue()
