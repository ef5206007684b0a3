"""One cache for all drawn parts, bounded by the bytes that their pixels take."""

from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL.Image import Image

P = ParamSpec("P")

LIMIT = 96 * 2**20
_BYTES_A_PIXEL = 4


def _weight(image: Image) -> int:
    return image.width * image.height * _BYTES_A_PIXEL


parts: LRUCache[object, Image] = LRUCache(LIMIT, getsizeof=_weight)
_lock = Lock()


def drawn_once(painter: Callable[P, Image]) -> Callable[P, Image]:
    """Callers share the result, so they must not draw on it."""
    return cached(parts, key=partial(hashkey, painter), lock=_lock)(painter)
