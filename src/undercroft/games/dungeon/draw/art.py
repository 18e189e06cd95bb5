"""All that floors are drawn from: the tiles of each region, and the sprites of entities."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Final

from msgspec import convert
from PIL import Image, ImageOps

from undercroft.games.dungeon.draw.stitching import EAST, NORTH, ROCK, SOUTH, WEST, Piece, Pieces
from undercroft.games.dungeon.draw.tile_looks import REGIONS, TileLook
from undercroft.model.parts import TILE, Definition
from undercroft.model.style import Style
from undercroft.packs.pack import read_tables
from undercroft.render.blit import Blit
from undercroft.render.sprite_text import Rows, recoloured
from undercroft.render.sprites import Sprites, pack_sprite

#: How far up its cell a thing stands, so that a wall to the south hides no more than its feet.
LIFT: Final = 3
#: These cover their cell instead of standing on it.
FLAT: Final = frozenset({"cursor", "ritual_mark", "boss_mark", "boss_gate", "toxic_gas"})
#: For each colour of the plain lock's body: the grey that a key's colour moves towards, and by what percent.
LOCK_SHADES: Final = {"N": (0, 35), "O": (0, 0), "P": (255, 35)}
#: What a colour with no hue counts for, where the most vivid counts 255 more.
GREY_WEIGHT: Final = 24

FORMS: Final = ("", "_alt", "_rare")
CLEAR: Final = "."
#: In a border's art, this colour lets the floor through.
FLOOR_SHOWS: Final = "7"
CLOCKWISE: Final = (NORTH, EAST, SOUTH, WEST)


class DungeonArt:
    """The style holds the one that there is, as its `art`."""

    def __init__(self, style: Style, folder: Path) -> None:
        self.style = style
        self.figures, self.terrain = Sprites(folder / "figures"), Sprites(folder / "terrain")
        looks, swaps = read_tables(folder / "terrain.toml"), read_tables(folder / "regions.toml")
        self.painters = {name: TilePainter(name, self.terrain, swaps[name]) for name in REGIONS}
        #: By region, and then by the tile's name.
        self.looks = {
            name: convert(looks["tiles"] | looks.get(name, {}), dict[str, TileLook]) for name in REGIONS
        }

    def __reduce__(self) -> tuple[object, ...]:
        """A copied environment shares it."""
        return getattr, (self.style, "art")

    def figure(self, name: str, definitions: Mapping[str, Definition], flat: bool, for_sale: bool) -> Blit:
        """A pack's own sprite; or that of the kind that it acts as, or of its class; or a question mark."""
        definition = definitions.get(name, Definition())
        image = pack_sprite(definition.sprite)
        if image is None:
            choices = name, definition.behaviour, name.partition("_")[0], "unknown"
            name = next(choice for choice in choices if choice in self.figures)
            image = self.figures[name]
        if for_sale:
            image, tag = image.copy(), self.figures["price_tag"]
            image.paste(tag, (image.width - tag.width, image.height - tag.height), tag)
        lift = 0 if flat or name in FLAT else LIFT
        return Blit(image, (TILE - image.width) // 2, TILE - image.height - lift)

    def lock_like(self, key: Image.Image) -> Blit:
        """A lock in the colour of a key that has none drawn for it."""
        plain, colour = self.figure("lock", {}, flat=False, for_sale=False), _chief_colour(key)
        image = plain.image.copy()
        for y, row in enumerate(self.figures.rows["lock"]):
            for x, shade in enumerate(row):
                if shade in LOCK_SHADES:
                    towards, percent = LOCK_SHADES[shade]
                    image.putpixel((x, y), tuple(part + (towards - part) * percent // 100 for part in colour))
        return plain._replace(image=image)


def _chief_colour(image: Image.Image) -> tuple[int, ...]:
    """The one that catches the eye: a vivid one counts for more than a grey, and an outline for little."""
    pixels = image.tobytes()
    weights = Counter[tuple[int, ...]]()
    for red, green, blue, alpha in zip(*(pixels[part::4] for part in range(4)), strict=True):
        most, least = max(red, green, blue), min(red, green, blue)
        weights[red, green, blue] += alpha * most * (most - least + GREY_WEIGHT)
    return max(weights, key=weights.__getitem__)


class TilePainter:
    def __init__(self, region: str, sprites: Sprites, swaps: Mapping[str, str]) -> None:
        self._region, self._sprites = region, sprites
        self._rock_swaps = [swaps[ROCK]]
        self._swaps = [swap for name, swap in swaps.items() if name != ROCK]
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
        if piece.part:
            left, top = (along * TILE for along in piece.part)
            rows = tuple(row[left : left + TILE] for row in rows[top : top + TILE])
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
                return recoloured(self._sprites.rows[name], self._rock_swaps if name == ROCK else self._swaps)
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
