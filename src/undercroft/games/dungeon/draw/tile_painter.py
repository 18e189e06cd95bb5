"""A region's tiles, painted from recipes as they are first needed."""

from collections.abc import Iterable
from typing import Final

from PIL import Image, ImageOps

from undercroft.games.dungeon.draw.stitching import EAST, NORTH, SOUTH, WEST, Piece, Pieces
from undercroft.model.parts import TILE
from undercroft.render.sprite_text import Rows, recoloured
from undercroft.render.sprites import Sprites

FORMS: Final = ("", "_alt", "_rare")
CLEAR: Final = "."
#: In a border's art, this colour lets the floor through.
FLOOR_SHOWS: Final = "7"
CLOCKWISE: Final = (NORTH, EAST, SOUTH, WEST)


class TilePainter:
    def __init__(self, region: str, sprites: Sprites, swaps: Iterable[str]) -> None:
        self._region, self._sprites, self._swaps = region, sprites, list(swaps)
        self._painted: dict[Pieces, Image.Image | None] = {}

    def __getitem__(self, recipe: Pieces) -> Image.Image | None:
        """Always the same image for the same recipe; nothing if it would be blank."""
        if recipe not in self._painted:
            tile = Image.new("RGBA", (TILE, TILE))
            for piece in recipe:
                tile.alpha_composite(self._paint(piece))
            self._painted[recipe] = tile if tile.getbbox() else None
        return self._painted[recipe]

    def _paint(self, piece: Piece) -> Image.Image:
        rows = self._rows(piece.sprite, piece.form)
        if piece.borders:
            rows = self._bordered(rows, piece)
        image = self._sprites.draw(rows)
        bottom = image.height - TILE * piece.upper
        image = image.crop((0, bottom - TILE, TILE, bottom))
        return ImageOps.mirror(image) if piece.mirrored else image

    def _rows(self, sprite: str, form: int = 0) -> Rows:
        """The nearest form that is drawn. Some pieces, such as a torch's glow, are blank in most regions."""
        names = [sprite + suffix for suffix in FORMS[form::-1]]
        for name in names:
            if (own := f"{self._region}_{name}") in self._sprites:
                return self._sprites.rows[own]
        for name in names:
            if name in self._sprites:
                return recoloured(self._sprites.rows[name], self._swaps)
        return (CLEAR * TILE,) * TILE

    def _bordered(self, rows: Rows, piece: Piece) -> Rows:
        floor = self._rows("floor")
        side, corner = self._rows(f"{piece.sprite}_side"), self._rows(f"{piece.sprite}_corner")
        sides, corners = [], []
        for index, direction in enumerate(CLOCKWISE):
            if piece.borders & direction:
                sides.append(side)
                if piece.borders & CLOCKWISE[index - 1]:
                    corners.append(corner)
            side, corner = _turned(side), _turned(corner)
        for border in sides + corners:
            rows = tuple("".join(map(_lay, *lines)) for lines in zip(border, rows, floor, strict=True))
        return rows


def _turned(rows: Rows) -> Rows:
    """A quarter turn clockwise."""
    return tuple("".join(column) for column in zip(*reversed(rows), strict=True))


def _lay(border: str, under: str, floor: str) -> str:
    return under if border == CLEAR else floor if border == FLOOR_SHOWS else border
