"""The art of one style, as Pillow images."""

from collections.abc import Mapping
from functools import cache

from PIL import Image, ImageColor

from undercroft.content.pack import builtin_pack
from undercroft.content.sprite_text import Rows, read_sprites


class Sprites:
    """Sprites by name. The images are shared: copy one before drawing on it."""

    def __init__(self, rows: Mapping[str, Rows], palette: Mapping[str, str]) -> None:
        self.rows = rows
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
def builtin_sprites(folder: str) -> Sprites:
    """The sprites under one folder of the built-in art: "dungeon", "caves" or "interface"."""
    pack = builtin_pack()
    palette = pack.tables("art/palette.toml")
    return Sprites(read_sprites(pack.texts(f"art/{folder}"), palette), palette)
