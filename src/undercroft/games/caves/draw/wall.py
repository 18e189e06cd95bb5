"""The back wall: a texture, with posts and murals placed where the level first had room for them."""

from functools import cache
from itertools import groupby, product
from typing import Final

import numpy as np
from PIL import Image, ImageColor

from undercroft.games.caves.draw.art import AreaLook, CaveArt
from undercroft.games.caves.draw.ground import texture
from undercroft.games.caves.draw.pieces import Cut, scatter
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point

Shades = tuple[str, ...]

POST_HEIGHTS: Final = range(2, 8)
POST_SPACING: Final = 5
#: How much of a post's or a hall's own colour shows through the gloom.
POST_STRENGTH, HALL_STRENGTH = 0.26, 0.6
#: There is at most one mural in each square of this many cells.
MURAL_SPACING: Final = 7


class BackWall:
    def __init__(self, level: Level, art: CaveArt, look: AreaLook) -> None:
        self._art = art
        self._usual = (look.wall, look.shades)
        self._indoors = _indoors(level, art)
        self._posts = _posts(level, look)
        hall = _hall(level, art, look)
        self._posts |= hall
        # What lies under the floor stays in the gloom, or it would pass for a ledge.
        self._hall = frozenset((x, y) for x, y in hall if y <= level.entrance[1])
        self._murals = _murals(level, look, self._posts)

    def tile_at(self, x: int, y: int) -> Image.Image:
        own = self._indoors.get((x, y))
        name, shades = own or self._usual
        period = len(texture(self._art, name)) // TILE
        mural, post = (None, None) if own else (self._murals.get((x, y)), self._posts.get((x, y)))
        strength = HALL_STRENGTH if (x, y) in self._hall else POST_STRENGTH
        return _wall_tile(self._art, name, shades, x % period, y % period, mural, post, strength)


def _indoors(level: Level, art: CaveArt) -> dict[Point, tuple[str, Shades]]:
    """A room's own wall reaches from its roof to its floor, which in a ship are the hull."""
    walls: dict[Point, tuple[str, Shades]] = {}
    hull, solid = level.tileset.table_of("hull"), level.tileset.table("solid")
    for room in level.rooms:
        if wall := art.showing.room_walls.get(room.role):
            shell = hull if room.role == "alien_ship" else solid
            for x in range(max(room.x, 0), min(room.x + room.width, level.width)):
                rows = range(max(room.y, 0), min(room.y + room.height, level.height))
                if built := [y for y in rows if shell[level.cells[y * level.width + x]]]:
                    walls |= {(x, y): wall for y in range(built[0], built[-1] + 1)}
    return walls


def _posts(level: Level, look: AreaLook) -> dict[Point, Cut]:
    """Posts reach from a floor to a ceiling. The sprite has a top, a middle and a foot."""
    solid, posts = level.tileset.table("solid"), {}
    air = level.tileset.id("air")
    for x in range(2, level.width, POST_SPACING):
        column, bottom = level.cells[x :: level.width], 0
        for tile, run in groupby(column):
            top, bottom = bottom, bottom + len(list(run))
            fits = tile == air and bottom - top in POST_HEIGHTS and top > 0 and bottom < level.height
            if fits and solid[column[top - 1]] and solid[column[bottom]] and scatter(x, top) % 4:
                for y in range(top, bottom):
                    posts[x, y] = (look.post, 0, TILE * ((y > top) + (y == bottom - 1)))
    return posts


def _hall(level: Level, art: CaveArt, look: AreaLook) -> dict[Point, Cut]:
    if not look.hall:
        return {}
    across, down = (side // TILE for side in art[look.hall].size)
    top = level.entrance[1] + 1 - down
    # Its top row comes again under its foot, so that it stands on something once the floor has gone.
    cells = product(range(level.width), range(down + 1))
    return {(x, top + row): (look.hall, (x - 3) % across * TILE, row % down * TILE) for x, row in cells}


def _murals(level: Level, look: AreaLook, posts: dict[Point, Cut]) -> dict[Point, Cut]:
    murals: dict[Point, Cut] = {}
    if not look.murals:
        return murals
    air = level.tileset.id("air")
    lefts, tops = (range(0, side - MURAL_SPACING, MURAL_SPACING) for side in (level.width, level.height))
    for left, top in product(lefts, tops):
        x, y = (
            start + scatter(left, top, salt) % (MURAL_SPACING - 1) for salt, start in enumerate((left, top))
        )
        name = look.murals[scatter(x, y) % len(look.murals)]
        cuts = {(x + dx, y + dy): (name, dx * TILE, dy * TILE) for dx in (0, 1) for dy in (0, 1)}
        if all(level.tile_at(*cell).id == air and cell not in posts for cell in cuts):
            murals |= cuts
    return murals


@cache
def _wall_tile(
    art: CaveArt,
    name: str,
    shades: Shades,
    column: int,
    row: int,
    mural: Cut | None,
    post: Cut | None,
    strength: float,
) -> Image.Image:
    grain = texture(art, name)[row * TILE : (row + 1) * TILE, column * TILE : (column + 1) * TILE]
    if mural:
        carving, x, y = mural
        relief = texture(art, carving)[y : y + TILE, x : x + TILE]
        grain = np.where(relief < 0, grain, relief)
    colours = np.array([ImageColor.getcolor(shade, "RGBA") for shade in shades], np.uint8)
    tile = Image.fromarray(colours[grain])
    if post:
        sprite, x, y = post
        part = art[sprite].crop((x, y, x + TILE, y + TILE))
        gloom = Image.new("RGBA", part.size, shades[1])
        tile.paste(Image.blend(gloom, part, strength), mask=part)
    return tile
