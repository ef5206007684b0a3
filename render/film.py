"""Scenes as an animated GIF, at half size."""

import io
from collections.abc import Iterator, Sequence

from PIL import Image

from render import colours
from render.picture import paint
from render.scene import Scene
from render.type import Fonts

MOST_BYTES = 9 * 2**20
_WIDEST = 720
_FRAME_MS, _LAST_FRAME_MS = 900, 5000


def animate(scenes: Sequence[Scene], fonts: Fonts) -> bytes:
    """If it would pass MOST_BYTES, every other frame is dropped until it does not."""
    samples = [paint(scenes[k * (len(scenes) - 1) // 3], fonts).reduce(2) for k in range(4)]
    size = samples[0].width, max(sample.height for sample in samples)
    scale = min(1, _WIDEST / size[0])
    strip = Image.new("RGB", (size[0] * len(samples), size[1]), colours.INK)
    for number, sample in enumerate(samples):
        strip.paste(sample, (number * size[0], 0))
    # With one palette and no dithering, a frame stores only what has changed.
    palette = strip.quantize(255, Image.Quantize.FASTOCTREE)

    def frames() -> Iterator[Image.Image]:
        for scene in scenes:
            sheet = Image.new("RGB", size, colours.INK)
            sheet.paste(paint(scene, fonts).reduce(2))
            if scale < 1:
                sheet = sheet.resize((_WIDEST, round(size[1] * scale)), Image.Resampling.BOX)
            yield sheet.quantize(palette=palette, dither=Image.Dither.NONE)

    rest, film = frames(), io.BytesIO()
    durations = [_FRAME_MS] * (len(scenes) - 1) + [_LAST_FRAME_MS]
    next(rest).save(film, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    if film.tell() > MOST_BYTES and len(scenes) > 1:
        return animate(scenes[::-2][::-1], fonts)
    return film.getvalue()
