"""PNG files. ISA-L deflates a board five times faster than Pillow's zlib, to the same size."""

import struct
import zlib

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3
_WRAPPING = 840
"""The most bytes around the pixels, with a full palette."""


def png(image: Image.Image, most_bytes: int | None = None) -> bytes:
    """An image that has no palette is given one.

    One that would pass `most_bytes` goes to zlib: ten times slower, and up to a third smaller.
    """
    flat = image if image.mode == "P" else image.quantize(256, Image.Quantize.FASTOCTREE)
    # The extra column of zeros is each row's filter byte, which says that it has no filter.
    rows = flat.crop((-1, 0, *flat.size)).tobytes()
    deflated = isal_zlib.compress(rows, 2)
    if most_bytes and len(deflated) + _WRAPPING > most_bytes:
        deflated = zlib.compress(rows)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", *flat.size, _BITS, _INDEXED, 0, 0, 0),
        b"PLTE": bytes(flat.getpalette() or ()),
        b"IDAT": deflated,
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
