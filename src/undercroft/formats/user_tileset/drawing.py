"""A level laid out in a user's tileset: layers of its tiles, a tile for each entity, and their picture."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import product
from typing import Final

from PIL import Image

from undercroft.formats.faults import listed
from undercroft.formats.maps.artwork import ArtLayer
from undercroft.formats.maps.drawing import ART_PREFIX
from undercroft.formats.user_tileset.autotiling import Autotiler, Choice
from undercroft.formats.user_tileset.reading import DEFAULT, Brush, OneOf, Terrain, UserTileset
from undercroft.model.errors import UndercroftError, printable, quote
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Entity, Point
from undercroft.model.style import Style
from undercroft.render.blit import Blit, paste
from undercroft.render.picture import BACKGROUND, Painter, scenery_of

#: Tiles that lie between cells number one more across and down than a layer of Tiled's can hold. The last
#: column and row go on layers of their own. These are the ends of their names, by whether they are those.
_STRIPS: Final = {(0, 0): "", (1, 0): "_right", (0, 1): "_bottom", (1, 1): "_corner"}


def layers_of(level: Level, art: UserTileset) -> list[ArtLayer]:
    """From back to front."""
    tiles = [level.tileset.by_id[number] for number in sorted(set(level.cells))]
    found = {tile.id: art.layers_of(tile, level) for tile in tiles}
    if missing := [quote(tile.name) for tile in tiles if found[tile.id] is None]:
        raise UndercroftError(
            f"{printable(str(art.path))} does not say what draws {listed(missing)}. "
            f"Under [tiles], give a line for each, for a flag such as solid, or for {DEFAULT}."
        )
    stacks = {number: stack for number, stack in found.items() if stack}
    layers: list[ArtLayer] = []
    for height in range(max(map(len, stacks.values()), default=0)):
        brushes = {
            number: brush
            for number, stack in stacks.items()
            if height < len(stack) and (brush := stack[height])
        }
        layers += _Layer(level, art, height + 1, brushes).parts()
    return [layer for layer in layers if layer.tiles]


def tile_of(entity: Entity, level: Level, art: UserTileset) -> int | None:
    """None if the file gives it no tile."""
    tiles = art.tiles_of(entity, level)
    return _pick(_choice(tiles, art), level, 0, entity.x, entity.y) if tiles else None


def painter_of(art: UserTileset) -> Painter:
    return Painter(art.sheet.cell, lambda level, style: _picture(level, style, art))


class _Layer:
    """What the brushes at one height of their stacks draw. `brushes` is by tile id."""

    def __init__(self, level: Level, art: UserTileset, number: int, brushes: dict[int, Brush]) -> None:
        self._level, self._art, self._number, self._brushes = level, art, number, brushes
        self._name = f"{ART_PREFIX}{number}"

    def parts(self) -> Iterator[ArtLayer]:
        """Tiles that lie between cells are under those that lie on them."""
        level, on_cells = self._level, {}
        choices = {
            key: _choice(brush.tiles, self._art)
            for key, brush in self._brushes.items()
            if isinstance(brush, OneOf)
        }
        for index, key in enumerate(level.cells):
            if key in choices:
                on_cells[index] = self._pick(choices[key], *divmod(index, level.width)[::-1])
        terrains = {key: brush for key, brush in self._brushes.items() if isinstance(brush, Terrain)}
        for group in sorted({brush.group for brush in terrains.values()}):
            own = {key: brush for key, brush in terrains.items() if brush.group == group}
            colours = {key: brush.colour for key, brush in own.items()}
            tiler = self._autotiler(group, colours)
            if self._art.sheet.terrain_sets[group].type == "corner" and self._art.corners == "between":
                yield from self._between(tiler, colours, f"{self._name}_terrain_{group + 1}")
            else:
                on_cells |= self._inside(tiler, colours, own)
        yield ArtLayer(self._name, False, on_cells)

    def _autotiler(self, group: int, colours: dict[int, int]) -> Autotiler:
        """A colour that also draws something open, as a floor does under a statue, is not solid."""
        is_solid = self._level.tileset.table("solid") if "solid" in self._level.tileset.flags else bytes(256)
        used = set(colours.values())
        solid = used - {colour for key, colour in colours.items() if not is_solid[key]}
        return Autotiler(self._art.sheet, self._art.sheet.terrain_sets[group], used, solid)

    def _between(self, tiler: Autotiler, colours: dict[int, int], name: str) -> Iterator[ArtLayer]:
        """Half a cell up and left, so that a cell is a corner of four tiles and one alone can be drawn."""
        width, height = self._level.width, self._level.height
        strips: dict[Point, dict[int, int]] = {strip: {} for strip in _STRIPS}
        for y, x in product(range(height + 1), range(width + 1)):
            corners = ((x, y - 1), (x, y), (x - 1, y), (x - 1, y - 1))
            if choice := tiler.between([colours.get(self._at(*corner), 0) for corner in corners]):
                right, bottom = int(x == width), int(y == height)
                strips[right, bottom][(y - bottom) * width + x - right] = self._pick(choice, x, y)
        across, down = self._art.sheet.cell
        for (right, bottom), tiles in strips.items():
            offset = right * across - across // 2, bottom * down - down // 2
            yield ArtLayer(name + _STRIPS[right, bottom], False, tiles, offset)

    def _inside(self, tiler: Autotiler, colours: dict[int, int], own: dict[int, Terrain]) -> dict[int, int]:
        tiles = {}
        for index, key in enumerate(self._level.cells):
            if key in own:
                y, x = divmod(index, self._level.width)
                offsets = product((-1, 0, 1), repeat=2)
                block = {(dx, dy): colours.get(self._at(x + dx, y + dy), 0) for dx, dy in offsets}
                tiles[index] = self._pick(tiler.inside(block, own[key].alone), x, y)
        return tiles

    def _at(self, x: int, y: int) -> int:
        """The level's edge goes on beyond it."""
        level = self._level
        return level.cells[min(max(y, 0), level.height - 1) * level.width + min(max(x, 0), level.width - 1)]

    def _pick(self, choice: Choice, x: int, y: int) -> int:
        return _pick(choice, self._level, self._number, x, y)


def _choice(tiles: Sequence[int], art: UserTileset) -> Choice:
    return tuple((tile, art.sheet.weight(tile)) for tile in tiles)


def _pick(choice: Choice, level: Level, layer: int, x: int, y: int) -> int:
    """By the place alone, so that an edit elsewhere changes nothing here. Odds of 0 are a last resort."""
    if len(choice) > 1 and (total := sum(weight for _, weight in choice)):
        place = f"{level.seed} {level.depth} {level.branch} {layer} {x} {y}"
        roll = int.from_bytes(blake2b(place.encode(), digest_size=16).digest()) % total
        for tile, weight in choice:
            if (roll := roll - weight) < 0:
                return tile
    return choice[0][0]


def _picture(level: Level, style: Style, art: UserTileset) -> Image.Image:
    across, down = art.sheet.cell
    shift = art.sheet.tileset.tileoffset

    def placed(tile: int, x: int, y: int) -> Blit:
        """As in Tiled, a tile of any size stands on the bottom left corner of its cell."""
        image = art.sheet.picture(tile)
        return Blit(image, x * across + int(shift.x), (y + 1) * down - image.height + int(shift.y))

    screen = Image.new("RGB", (level.width * across, level.height * down), BACKGROUND)
    for layer in layers_of(level, art):
        cells = (
            (tile, index % level.width, index // level.width) for index, tile in sorted(layer.tiles.items())
        )
        paste(screen, (placed(*cell).moved(*layer.offset) for cell in cells))
    scenery = scenery_of(level, style)
    for entity in scenery.stacked(level.entities):
        if (tile := tile_of(entity, level, art)) is not None:
            # An object's cell is at its top left, whatever its size.
            blit = placed(tile, entity.x, entity.y)
            paste(screen, [blit.moved(0, blit.image.height - down)])
        elif art.tiles_of(entity, level) is None and (figure := scenery.figure(entity)):
            size = max(figure.image.width * across // TILE, 1), max(figure.image.height * down // TILE, 1)
            x, y = (entity.x * TILE + figure.x) * across // TILE, (entity.y * TILE + figure.y) * down // TILE
            paste(screen, [Blit(figure.image.resize(size, Image.Resampling.NEAREST), x, y)])
    return screen.convert("RGBA")
