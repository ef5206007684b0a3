"""Caches of drawn parts, bounded by the bytes that their pixels take."""

from collections.abc import Callable
from functools import partial, wraps
from threading import Condition, Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL.Image import Image

from render.palette import indexed

P = ParamSpec("P")

LIMIT, MAPS_LIMIT = 32 * 2**20, 40 * 2**20
_OVERHEAD = 2000


def _weight(image: Image) -> int:
    depth = (1 if image.mode == "P" else 4) + ("mask" in image.info)
    return image.width * image.height * depth + _OVERHEAD


parts: LRUCache[object, Image] = LRUCache(LIMIT, getsizeof=_weight)
maps: LRUCache[object, Image] = LRUCache(MAPS_LIMIT, getsizeof=_weight)
_lock, _drawing_a_map = Lock(), Condition()


def drawn_once(painter: Callable[P, Image]) -> Callable[P, Image]:
    """Callers share the result, so they must not draw on it."""
    return cached(parts, key=partial(hashkey, painter), lock=_lock)(painter)


def map_once(painter: Callable[P, Image]) -> Callable[P, Image]:
    """Apart from the sprites, whose numbers would push out what takes longest to draw."""
    return cached(maps, condition=_drawing_a_map)(painter)


def indexed_once(painter: Callable[P, Image]) -> Callable[P, Image]:
    """For a part with nothing behind it, which is kept in the board's palette."""

    @wraps(painter)
    def in_palette(*arguments: P.args, **options: P.kwargs) -> Image:
        return indexed(painter(*arguments, **options))

    return drawn_once(in_palette)


def sprite_once(painter: Callable[P, Image]) -> Callable[P, Image]:
    """Trimmed to its ink. `info` has where that began, and the size that it was drawn at."""

    @wraps(painter)
    def trimmed(*arguments: P.args, **options: P.kwargs) -> Image:
        whole = painter(*arguments, **options)
        box = whole.getbbox() or (0, 0, 1, 1)
        sprite = whole.crop(box)
        sprite.info |= {"corner": box[:2], "size": whole.size}
        return sprite

    return drawn_once(trimmed)
