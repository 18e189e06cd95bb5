"""The pictures that go with an exported map, gathered into tileset images."""

import io
from hashlib import blake2b
from pathlib import Path
from typing import Final, NamedTuple

from msgspec.structs import replace
from PIL import Image

from undercroft.formats.maps.drawing import ART_PREFIX, art_checksum
from undercroft.formats.maps.fixtures import bare_tile
from undercroft.model.errors import unescaped
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Entity, Point
from undercroft.model.style import Style
from undercroft.render.blit import Blit
from undercroft.render.font import text_image
from undercroft.render.picture import BACKGROUND, scenery_of

COLUMNS: Final = 16
#: The width of the dark line round a sprite.
OUTLINE: Final = 1


class Atlas:
    """A tileset image of equal cells, numbered from 0."""

    def __init__(self, width: int = TILE, height: int = TILE) -> None:
        self.width, self.height = width, height
        self.images: list[Image.Image] = []
        self._numbers: dict[tuple[str, tuple[int, int], bytes], int] = {}

    def add(self, image: Image.Image, meaning: str = "") -> int:
        """Equal pictures with the same meaning share a cell."""
        number = self._numbers.setdefault((meaning, image.size, image.tobytes()), len(self.images))
        if number == len(self.images):
            self.images.append(image)
        return number

    def end_row(self) -> None:
        """Start a new row, so that an editor's palette shows its sections apart."""
        self.images += [_blank()] * (-len(self.images) % self.columns)

    @property
    def columns(self) -> int:
        return max(COLUMNS * TILE // self.width, 1)

    @property
    def rows(self) -> int:
        return -(-len(self.images) // self.columns)

    @property
    def size(self) -> tuple[int, int]:
        return self.columns * self.width, self.rows * self.height

    def corner(self, number: int) -> tuple[int, int]:
        return number % self.columns * self.width, number // self.columns * self.height

    def png(self, cell: Point = (TILE, TILE)) -> bytes:
        """`cell` is the size to which a level's cell is stretched."""
        sheet = Image.new("RGBA", self.size)
        for number, image in enumerate(self.images):
            sheet.paste(image, self.corner(number))
        file = io.BytesIO()
        sheet.resize(stretched(self.size, cell), Image.Resampling.NEAREST).save(file, "PNG")
        return file.getvalue()


class ArtLayer(NamedTuple):
    name: str
    in_front: bool
    #: The atlas's cell for each of the level's that is not empty, by its index.
    tiles: dict[int, int]
    #: In pixels.
    offset: Point = (0, 0)


def stretched(size: Point, cell: Point) -> Point:
    """A size in our own pixels, in those of a map whose cells are this large."""
    return size[0] * cell[0] // TILE, size[1] * cell[1] // TILE


def image_beside(path: Path, name: str = "tiles") -> Path:
    """`cave.tmx` has `cave.tmx.tiles.png`. Its name comes from the map's file alone, never from the level."""
    plain = path.name
    if not unescaped(plain).isprintable():
        # A map cannot spell such a name. The digest keeps apart those that differ only in what is lost.
        digest = blake2b(plain.encode(errors="surrogatepass"), digest_size=4).hexdigest()
        plain = "".join(letter if letter.isprintable() else "_" for letter in plain) + f".{digest}"
    return path.with_name(f"{plain}.{name}.png")


def art_layers(level: Level, style: Style, atlas: Atlas) -> list[ArtLayer]:
    """The stitched display layers, from back to front."""
    scenery = scenery_of(level, style)
    layers = [ArtLayer(ART_PREFIX + layer.name, layer.in_front, {}) for layer in scenery.layers]
    # Each image is held here, so that no other can take over its id.
    seen: dict[int, tuple[Image.Image, int]] = {}
    for index in range(len(level.cells)):
        images = scenery.tiles_at(level.cells, index % level.width, index // level.width)
        for layer, image in zip(layers, images, strict=True):
            if image is not None:
                if id(image) not in seen:
                    seen[id(image)] = image, atlas.add(image)
                layer.tiles[index] = seen[id(image)][1]
    return layers


def checksum_of(layers: list[ArtLayer]) -> int:
    return sum(art_checksum(tile) for layer in layers for tile in layer.tiles.values())


def swatches(level: Level, style: Style) -> dict[str, Image.Image]:
    """A picture of each tile that the level could hold. A secret or a look-alike shows its glyph."""
    bare = bytes([level.tileset.id(bare_tile(style))]) * 4
    empty = replace(level, entrance=(0, 0), exit=None, entities=(), rooms=(), links=())
    scenery = scenery_of(replace(empty, width=3, height=3, cells=bare * 2 + bare[:1]), style)
    pictures: dict[str, Image.Image] = {}
    for tile in level.tileset.by_id.values():
        picture = Image.new("RGBA", (TILE, TILE), BACKGROUND)
        # What comes in expanses is drawn without its edges, which would make a painted layer hard to read.
        is_expanse = tile.name == "wall" or "liquid" in tile.flags or "pit" in tile.flags
        around = bytes([tile.id]) * 4 if is_expanse else bare
        for image in scenery.tiles_at(around + bytes([tile.id]) + around, 1, 1):
            if image is not None:
                picture.alpha_composite(image)
        if "secret" in tile.flags or picture in pictures.values():
            picture.alpha_composite(text_image(tile.glyph, "#ffffff"), (4, 4))
        pictures[tile.name] = picture
    return pictures


def sprites(level: Level, style: Style) -> list[Image.Image]:
    """Each entity's picture, to be drawn from the top left of its cell. A hidden one's is clear."""
    scenery = scenery_of(level, style)
    return [_from_cell_corner(scenery.figure(entity)) for entity in level.entities]


def icons(level: Level, style: Style) -> dict[str, Image.Image]:
    """A picture, one cell in size, of each kind that is built in or in the level and that can be seen."""
    scenery = scenery_of(level, style)
    examples = {name: kind.at(0, 0) for name, kind in style.kinds.items()}
    examples |= {each.kind: Entity(each.kind, each.category, 0, 0) for each in level.entities}
    pictures = {}
    for name, entity in examples.items():
        picture = _from_cell_corner(scenery.figure(entity))
        if picture.getbbox():
            picture.thumbnail((TILE, TILE), Image.Resampling.NEAREST)
            pictures[name] = picture.crop((0, 0, TILE, TILE))
    return pictures


def _blank() -> Image.Image:
    return Image.new("RGBA", (TILE, TILE))


def _from_cell_corner(figure: Blit | None) -> Image.Image:
    """The figure on a canvas of whole cells, nudged onto it if it overhangs."""
    box = figure.image.getbbox() if figure else None
    if figure is None or box is None:
        return _blank()
    image = figure.image.crop(box)
    x, width = _fitted(figure.x + box[0], image.width)
    y, height = _fitted(figure.y + box[1], image.height)
    canvas = Image.new("RGBA", (width, height))
    canvas.paste(image, (x, y))
    return canvas


def _fitted(start: int, length: int) -> tuple[int, int]:
    """A start and a canvas's length. An outline is cut off sooner than be given a cell to itself."""
    room = max(-(-(length - 2 * OUTLINE) // TILE), 1) * TILE
    least, most = sorted((0, room - length))
    return min(max(start, least), most), room
