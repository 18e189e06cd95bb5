"""Built-in art and packs' sprites, as Pillow images."""

import io
from array import array
from functools import cache, lru_cache
from pathlib import Path
from typing import Final

from PIL import Image, ImageColor
from PIL.PngImagePlugin import PngImageFile

from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.packs.pack import read_tables, read_texts
from undercroft.render.sprite_text import Rows, read_sprites

#: The palette, and the art of the interface.
ART: Final = Path(__file__).parent / "art"
#: The longest side of a pack's sprite, in pixels.
LARGEST_SPRITE: Final = 256


class Sprites:
    """The sprites under a folder, by name. The images are shared: copy one before drawing on it."""

    def __init__(self, folder: Path) -> None:
        palette = read_tables(ART / "palette.toml")
        self.rows = read_sprites(read_texts(folder), palette)
        self.palette = {key: ImageColor.getcolor(colour, "RGBA") for key, colour in palette.items()}
        self._pixels = {key: bytes(colour) for key, colour in self.palette.items()}
        self._images: dict[str, Image.Image] = {}

    def __contains__(self, name: str) -> bool:
        return name in self.rows

    def __getitem__(self, name: str) -> Image.Image:
        if name not in self._images:
            self._images[name] = self.draw(self.rows[name])
        return self._images[name]

    def draw(self, rows: Rows) -> Image.Image:
        """An image of any rows of palette characters."""
        data = b"".join([self._pixels[key] for row in rows for key in row])
        return Image.frombytes("RGBA", (len(rows[0]), len(rows)), data)


@cache
def builtin_sprites(folder: Path) -> Sprites:
    """Art that belongs to no game, such as `ART / "interface"`, read once."""
    return Sprites(folder)


@lru_cache(maxsize=512)
def pack_sprite(png: bytes) -> Image.Image | None:
    """The image in a `Definition`. Nothing if there is none, or it is damaged or far too large."""
    try:
        # Not `Image.open`, which would warn about a huge size before we could refuse it.
        with PngImageFile(io.BytesIO(png)) as image:
            return _as_rgba(image) if max(image.size) <= LARGEST_SPRITE else None
    except (OSError, SyntaxError, ValueError):
        return None


def pack_tile(level: Level, name: str) -> Image.Image | None:
    """The sprite that a level carries for one of its tiles, if any, as a new image that fills a cell."""
    image = pack_sprite(level.definitions[name].sprite) if name in level.definitions else None
    return image and image.resize((TILE, TILE), Image.Resampling.NEAREST)


def cut_out(whole: Image.Image, rows: tuple[int, ...]) -> Image.Image:
    """The part of a cell's picture that is within a shape."""
    image = Image.new("RGBA", whole.size)
    image.paste(whole, mask=shape_mask(rows))
    return image


@lru_cache(maxsize=256)
def shape_mask(rows: tuple[int, ...]) -> Image.Image:
    return Image.frombytes(
        "L", (TILE, TILE), bytes(255 * (row >> x & 1) for row in rows for x in range(TILE))
    )


def _as_rgba(image: Image.Image) -> Image.Image:
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    # Pillow would clip 16-bit grey to 8 bits, where it must be scaled.
    clear, greys = image.info.get("transparency"), array("i", image.convert("I").tobytes())
    data = bytes(part for grey in greys for part in (grey >> 8, 0 if grey == clear else 255))
    return Image.frombytes("LA", image.size, data).convert("RGBA")
