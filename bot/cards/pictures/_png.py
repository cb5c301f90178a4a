"""Palette PNGs, put together from bands that are compressed apart and so can be cached.

Compressing is most of a picture's cost, and Pillow's writer can only do the whole at once.
"""

import struct
import zlib
from typing import NamedTuple

from PIL import Image

from bot.cards.pictures._paint import INDEX, WIDTH

_ADLER_BASE = 65521
_ZLIB_HEADER = b"\x78\x01"
_LAST_BLOCK = b"\x03\x00"


class Band(NamedTuple):
    """Full-width rows of a picture."""

    height: int
    deflated: bytes
    adler: int


def band(image: Image.Image) -> Band:
    # Cropping past the edge starts each row with a zero, which is PNG's "no filter".
    rows = image.crop((-1, 0, WIDTH, image.height)).tobytes()
    packer = zlib.compressobj(1, wbits=-15)
    deflated = packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH)
    return Band(image.height, deflated, zlib.adler32(rows))


def png(*bands: Band) -> bytes:
    header = struct.pack(">IIBBBBB", WIDTH, sum(each.height for each in bands), 8, 3, 0, 0, 0)
    pixels = _ZLIB_HEADER + b"".join(each.deflated for each in bands) + _LAST_BLOCK + _adler(bands)
    chunks = (_chunk(b"IHDR", header), _PALETTE, _chunk(b"IDAT", pixels), _chunk(b"IEND", b""))
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def _adler(bands: tuple[Band, ...]) -> bytes:
    """The checksum of the whole from those of its parts: Python lacks `adler32_combine`."""
    low, high = 1, 0
    for each in bands:
        high += (each.adler >> 16) + (low - 1) * each.height * (WIDTH + 1)
        low += (each.adler & 0xFFFF) - 1
    return struct.pack(">HH", high % _ADLER_BASE, low % _ADLER_BASE)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


_PALETTE = _chunk(b"PLTE", bytes(channel for colour in INDEX for channel in colour[:3]))
_PALETTE += _chunk(b"tRNS", bytes(colour.alpha for colour in INDEX))
