"""A Tiled map as it stands, as any version of Tiled saves it, before any meaning is given to it."""

from collections.abc import Iterator
from typing import Final

from undercroft.formats.decoding import json_of, shaped, text_of
from undercroft.formats.tiled.layer_data import gids_of
from undercroft.formats.tiled.shapes import Map, MapLayer
from undercroft.formats.tiled.xml_form import from_xml
from undercroft.model import limits
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.validation import check_size

#: The bits of a gid under those that flip and turn it.
GID_BITS: Final = 2**28 - 1


def parse(data: bytes) -> object:
    """A map, tileset or template in either spelling, whatever its file is called."""
    text = text_of(data)
    return from_xml(text) if text.lstrip().startswith("<") else json_of(text)


def map_of(data: bytes) -> Map:
    tree = parse(data)
    if not (isinstance(tree, dict) and "tilewidth" in tree and "width" in tree):
        raise UndercroftError("This is not a Tiled map. Is it the right file?")
    document = shaped(tree, Map)
    if document.orientation != "orthogonal":
        raise UndercroftError(f"The map is {quote(document.orientation)}. Make its orientation orthogonal.")
    if not document.infinite:
        check_size(document.width, document.height)
    return document


def flattened(layers: list[MapLayer], depth: int = 0) -> Iterator[MapLayer]:
    """The layers out of their groups, each with its groups' offsets, parallax and visibility."""
    if depth > limits.MAX_NESTING:
        raise UndercroftError(f"Groups nest more than {limits.MAX_NESTING} deep. Flatten them.")
    for layer in layers:
        yield layer
        for child in layer.layers:
            child.offsetx += layer.offsetx
            child.offsety += layer.offsety
            child.parallaxx *= layer.parallaxx
            child.parallaxy *= layer.parallaxy
            child.visible &= layer.visible
        yield from flattened(layer.layers, depth + 1)


def cells_of(document: Map, layer: MapLayer) -> Iterator[tuple[int, int, int]]:
    """The place in the layer, and the gid with its flips, of each cell that is not empty."""
    if not document.infinite and (layer.width, layer.height) != (document.width, document.height):
        raise UndercroftError(
            f"It is {layer.width} x {layer.height}, but the map is {document.width} x {document.height}. "
            "Resize the map in Tiled."
        )
    for chunk in layer.chunks if document.infinite and (layer.chunks or not _has_data(layer)) else [layer]:
        for index, gid in enumerate(gids_of(layer, chunk)):
            if gid & GID_BITS:
                yield chunk.x + index % chunk.width, chunk.y + index // chunk.width, gid


def _has_data(layer: MapLayer) -> bool:
    return bool(layer.data.strip() if isinstance(layer.data, str) else layer.data)
