"""A Tiled tileset as something to draw with: its tiles' pictures, their odds and its terrains."""

from pathlib import Path
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct
from PIL import Image

from undercroft.formats.decoding import shaped
from undercroft.formats.files import read_beside
from undercroft.formats.tiled.parsing import parse
from undercroft.formats.tiled.shapes import Count, Tileset, TilesetTile
from undercroft.model import limits
from undercroft.model.errors import UndercroftError, quote
from undercroft.render.collage import ImageFiles

#: Pixels across or down in a cell.
MAX_CELL: Final = 256
#: In all of a tileset's terrain sets together.
MAX_TERRAIN_TILES: Final = 4096
#: Probabilities are taken to this many parts in one.
_PARTS: Final = 10_000

Probability = Annotated[float, Meta(ge=0, le=1e6)]


class TerrainColour(Struct):
    name: str = ""
    probability: Probability = 1


class TerrainTile(Struct):
    tileid: Count
    #: A colour, or 0 for none, at each of eight places clockwise from the top edge.
    wangid: Annotated[tuple[Count, ...], Meta(min_length=8, max_length=8)]


class TerrainSet(Struct):
    name: str = ""
    type: Literal["corner", "edge", "mixed"] = "mixed"
    colors: list[TerrainColour] = []
    wangtiles: list[TerrainTile] = []


class _Tile(TilesetTile):
    probability: Probability = 1


class _Terrains(Struct):
    """What only drawing needs of a tileset, and so cannot keep a map from being read."""

    wangsets: list[TerrainSet] = []
    tiles: list[_Tile] = []


class Sheet:
    """The tileset in a .tsx or .tsj file. Tiles are known by the ids that Tiled shows."""

    def __init__(self, path: Path) -> None:
        tree = parse(read_beside(path, path.name, limits.MAX_TILESET_BYTES))
        if not isinstance(tree, dict) or "tilewidth" not in tree or "width" in tree:
            raise UndercroftError("This is not a Tiled tileset. Name a .tsx or .tsj file.")
        self.path, self.tileset, extras = path, shaped(tree, Tileset), shaped(tree, _Terrains)
        self.cell = int(self.tileset.tilewidth), int(self.tileset.tileheight)
        if not 1 <= min(self.cell) <= max(self.cell) <= MAX_CELL:
            raise UndercroftError(f"Its tiles must be from 1 to {MAX_CELL} pixels a side. Resize them.")
        if min(self.tileset.margin, self.tileset.spacing) < 0:
            raise UndercroftError("Its margin or spacing is negative. Correct it in Tiled.")
        self.terrain_sets = extras.wangsets
        self.described = {tile.id: tile for tile in extras.tiles}
        self._files = ImageFiles(path)
        self._pictures: dict[int, Image.Image] = {}
        self._columns, self._rows = self._grid() if self.tileset.image else (0, 0)
        self._check_terrains()

    @property
    def files(self) -> list[Path]:
        """Its own, and its images'."""
        images = [self.tileset.image, *(tile.image for tile in self.described.values())]
        return [self.path, *(self.path.parent / image for image in images if image)]

    def check(self, number: int) -> None:
        count = self._columns * self._rows
        if not (0 <= number < count or (number in self.described and self.described[number].image)):
            held = f"Its ids run from 0 to {count - 1}." if count else "Take an id that Tiled shows."
            raise UndercroftError(f"The tileset has no tile {quote(number)}. {held}")

    def weight(self, number: int, factor: float = 1) -> int:
        """A tile's probability, as a whole number that is 0 only if it is."""
        odds = factor * (self.described[number].probability if number in self.described else 1)
        return max(round(odds * _PARTS), 1) if odds else 0

    def picture(self, number: int) -> Image.Image:
        if number not in self._pictures:
            self._pictures[number] = self._cut(number)
        return self._pictures[number]

    def _cut(self, number: int) -> Image.Image:
        tile = self.described.get(number)
        if tile and tile.image:
            whole = self._files.image(tile.image)
            x, y, width, height = tile.x, tile.y, tile.width or whole.width, tile.height or whole.height
            if not (0 <= x < x + width <= whole.width and 0 <= y < y + height <= whole.height):
                raise UndercroftError(f"The tile {number} lies outside its image. Correct it in Tiled.")
        else:
            whole = self._files.image(self.tileset.image, self.tileset.transparentcolor)
            (width, height), (row, column) = self.cell, divmod(number, self._columns)
            x = self.tileset.margin + column * (width + self.tileset.spacing)
            y = self.tileset.margin + row * (height + self.tileset.spacing)
        return whole.crop((int(x), int(y), int(x + width), int(y + height)))

    def _grid(self) -> tuple[int, int]:
        """As Tiled does, it trusts the image and not the file's counts."""
        whole = self._files.image(self.tileset.image, self.tileset.transparentcolor)
        margin, spacing = int(self.tileset.margin), int(self.tileset.spacing)
        columns, rows = (
            max((side - margin + spacing) // (cell + spacing), 0)
            for side, cell in zip(whole.size, self.cell, strict=True)
        )
        return columns, rows

    def _check_terrains(self) -> None:
        if sum(len(each.wangtiles) for each in self.terrain_sets) > MAX_TERRAIN_TILES:
            raise UndercroftError(f"Its terrains have over {MAX_TERRAIN_TILES:,} tiles. Split the tileset.")
        for each in self.terrain_sets:
            for tile in each.wangtiles:
                self.check(tile.tileid)
                if max(tile.wangid) > len(each.colors):
                    raise UndercroftError(
                        f"The tile {tile.tileid} has a terrain that the set {quote(each.name)} lacks. "
                        "Save the tileset again from Tiled."
                    )
