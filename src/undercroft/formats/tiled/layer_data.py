"""A tile layer's gids, from each of the encodings that Tiled offers."""

import base64
import struct
import sys
import zlib
from collections.abc import Sequence
from contextlib import suppress

from undercroft.formats.tiled.shapes import Chunk, MapLayer
from undercroft.model.errors import UndercroftError, quote, unknown


def gids_of(layer: MapLayer, chunk: Chunk) -> Sequence[int]:
    """Row after row, flags included. No more is unpacked than the chunk's size calls for."""
    cells = chunk.width * chunk.height
    gids: Sequence[int]
    if not isinstance(chunk.data, str):
        gids = chunk.data
    elif layer.encoding == "csv":
        gids = _from_csv(chunk.data, cells)
    elif layer.encoding == "base64":
        data = _unpacked(_from_base64(chunk.data), layer.compression, 4 * (cells + 1))
        gids = struct.unpack_from(f"<{len(data) // 4}I", data)
    else:
        raise unknown("encoding", layer.encoding, ("csv", "base64"))
    if len(gids) != cells:
        raise UndercroftError(
            f"It is {chunk.width} x {chunk.height}, but holds {'more' if len(gids) > cells else len(gids)} "
            f"tiles where that needs {cells}. Save the map again from Tiled."
        )
    return gids


def _from_csv(text: str, cells: int) -> list[int]:
    words = text.replace(",", " ").split(maxsplit=cells + 1)[: cells + 1]
    for word in set(words):
        if not (word.isascii() and word.isdigit() and len(word) <= 10):
            raise UndercroftError(f"{quote(word)} is not a tile's number. Save the map again from Tiled.")
    return list(map(int, words))


def _from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(text)
    except ValueError:
        raise UndercroftError("Its data is not base64. Save the map again from Tiled.") from None


def _unpacked(data: bytes, compression: str, most: int) -> bytes:
    if not compression:
        return data[:most]
    if compression == "zstd":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
        with suppress(zstd.ZstdError):
            return zstd.ZstdDecompressor().decompress(data, most)
    elif compression in ("zlib", "gzip"):
        with suppress(zlib.error):
            # Adding 32 takes either header.
            return zlib.decompressobj(zlib.MAX_WBITS + 32).decompress(data, most)
    else:
        raise unknown("compression", compression, ("zlib", "gzip", "zstd"))
    raise UndercroftError(f"Its {compression} data is damaged. Save the map again from Tiled.")
