"""The look of a cave: its tiles, layer by layer, and its entities as they stand at the start."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Final

from PIL import Image

from undercroft.games.caves.draw.art import CaveArt, SpriteLookup, pose_of
from undercroft.games.caves.draw.ground import ground_tile, shadow_tile
from undercroft.games.caves.draw.pieces import (
    DEEPEST,
    RIPPLES,
    SHAFT_DEPTH,
    SHAFT_PERIOD,
    Cut,
    lava_glow,
    liquid_tile,
    piece,
    scatter,
    water_depths,
)
from undercroft.games.caves.draw.tile_art import NOTHING, TileArt, tile_art
from undercroft.games.caves.draw.wall import BackWall
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Entity, Point
from undercroft.packs.kinds import Kind
from undercroft.render.blit import Blit
from undercroft.render.scenery import Scenery, SceneryLayer

LAYERS: Final = (
    SceneryLayer("wall"),
    SceneryLayer("shadow"),
    SceneryLayer("backdrop"),
    SceneryLayer("terrain"),
    SceneryLayer("trim"),
    SceneryLayer("liquid", in_front=True),
)

#: One floor cell in this many has a plant.
PLANT_RARITY: Final = 5
#: And one cell of open water in this many has bubbles.
DRIFT_RARITY: Final = 17

# Places in a 3 x 3 block.
ABOVE, LEFT, HERE, RIGHT, BELOW = 1, 3, 4, 5, 7


class CaveScenery(Scenery):
    """With `reveal`, what is buried is shown too."""

    layers = LAYERS

    def __init__(self, level: Level, art: CaveArt, *, reveal: bool = False) -> None:
        self.sprites = SpriteLookup(level, art)
        self._art = art
        self._level = level
        self._reveal = reveal
        self.look = art.look_of(level)
        self._wall = BackWall(level, art, self.look)
        self._tiles = {
            number: tile_art(level, tile, art, self.look) for number, tile in level.tileset.by_id.items()
        }
        self._monuments = _monuments(level, art.kinds)
        self._depths = _depths(level, self._tiles)

    def tiles_at(self, cells: Sequence[int], x: int, y: int) -> Sequence[Image.Image | None]:
        block = self._block(cells, x, y)
        return (
            self._wall.tile_at(x, y),
            shadow_tile(sum(1 << place for place, tile in enumerate(block) if tile.fills and place != HERE)),
            None if block[HERE].fills else self._backdrop(block, x, y),
            self._terrain(block, x, y),
            _trim(self._art, block, x, y),
            _liquid(self._art, block, x, y),
        )

    def wave_at(self, cells: Sequence[int], x: int, y: int) -> Sequence[Image.Image]:
        block = self._block(cells, x, y)
        if not _is_surface(block):
            return ()
        return [liquid_tile(self._art, block[HERE].liquid, x % 2, y % 2, ripple) for ripple in range(RIPPLES)]

    def tile_image(self, number: int) -> Image.Image | None:
        """A tile with nothing round it, as when it is pushed or falls."""
        block = [NOTHING] * 9
        block[HERE] = self._tiles.get(number, NOTHING)
        return self._terrain(block, -1, -1)

    def tiles_amid_their_like(self, number: int) -> list[Image.Image]:
        """The layers of a tile with more of the same all round it, and no wall behind."""
        block = [self._tiles.get(number, NOTHING)] * 9
        depths = water_depths(self._art, False, SHAFT_DEPTH, 0, "") if block[HERE].liquid == "water" else None
        layers = (
            depths,
            self._terrain(block, -1, -1),
            _trim(self._art, block, 0, 0),
            _liquid(self._art, block, 0, 0),
        )
        return [layer for layer in layers if layer]

    def is_in_moai(self, x: int, y: int) -> bool:
        return (x, y) in self._monuments and self._monuments[x, y][0] == "moai"

    def figure(self, entity: Entity) -> Blit | None:
        kind = self.sprites.acts_as(entity.kind)
        properties = entity.properties
        # Ice is clear, so what is frozen in it shows.
        if properties.get("buried") and not self._reveal and kind != "frozen_caveman":
            return None
        if self.sprites.is_unseen(entity.kind):
            glow = self.sprites.glow_of(kind, properties)
            return Blit(glow, 0, 0) if glow else None
        pose = "hang" if kind in self._art.showing.hanging else "sleep" if properties.get("asleep") else ""
        # Creatures face the middle of the level.
        left = entity.category in ("monster", "npc") and entity.x * 2 > self._level.width
        image = self.sprites.image(entity.kind, pose_of(kind, pose, properties), left=left)
        known = self._art.kinds.get(kind)
        across, down = known.size if known else (1, 1)
        dx, spare = (across * TILE - image.width) // 2, down * TILE - image.height
        # A built-in sprite's outline lies on that of the rock which it touches.
        overlap = 0 if self.sprites.has_own_sprite(entity.kind) else 1
        if kind in self._art.showing.hanging:
            return Blit(image, dx, -overlap)
        if kind in self._art.showing.floating or properties.get("buried"):
            return Blit(image, dx, spare // 2)
        return Blit(image, dx, spare + overlap)

    def as_seen(self, image: Image.Image) -> Image.Image:
        # It builds a world, which a picture in full light does without.
        from undercroft.games.caves.draw.light import as_seen

        return as_seen(image, self._level, self._art.style.pack)

    def _block(self, cells: Sequence[int], x: int, y: int) -> list[TileArt]:
        """The level's edge goes on for ever, so that no outline is drawn round it."""
        width, height = self._level.width, self._level.height
        columns = (max(x - 1, 0), x, min(x + 1, width - 1))
        rows = (max(y - 1, 0), y, min(y + 1, height - 1))
        return [self._tiles.get(cells[row * width + column], NOTHING) for row in rows for column in columns]

    def _backdrop(self, block: list[TileArt], x: int, y: int) -> Image.Image | None:
        """Plants, the depths of water, and doors, whose arches reach into the cells round them."""
        if block[HERE].liquid == "water":
            return self._water(block, x, y)
        cuts = [
            (tile.door, TILE // 2 - (place % 3 - 1) * TILE, TILE - (place // 3 - 1) * TILE)
            for place, tile in enumerate(block)
            if tile.door
        ]
        plants = self.look.plants
        bare_floor = block[HERE].name == "air" and block[BELOW].family == "ground" and block[BELOW].material
        if not cuts and plants and bare_floor and scatter(x, y, 1) % PLANT_RARITY == 0:
            cuts.append((plants[scatter(x, y, 2) % len(plants)], 0, 0))
        return piece(self._art, *cuts) if cuts else None

    def _water(self, block: list[TileArt], x: int, y: int) -> Image.Image:
        showing, surface = self._art.showing, _is_surface(block)
        depth, ornament = self._depths.get((x, y), 0), ""
        if depth and block[BELOW].material and scatter(x, y, 1) % 3:
            ornament = showing.water_plants[scatter(x, y, 2) % len(showing.water_plants)]
        elif depth and scatter(x, y, 1) % DRIFT_RARITY == 0:
            ornament = showing.water_drift
        return water_depths(self._art, surface, depth, x % SHAFT_PERIOD * (depth < SHAFT_DEPTH), ornament)

    def _terrain(self, block: list[TileArt], x: int, y: int) -> Image.Image | None:
        here = block[HERE]
        monument = self._monuments.get((x, y))
        # The Moai's face covers its hollow too.
        if monument and monument[0] in (here.name, "moai"):
            return piece(self._art, monument)
        if here.own:
            return here.own
        if here.material:
            open_cells = sum(1 << place for place, tile in enumerate(block) if tile.family != here.family)
            return ground_tile(self._art, here.material, open_cells, x, y)
        if not here.sprite:
            return None
        if here.name == "altar" and block[LEFT].name == "altar":
            return piece(self._art, ("altar_right", 0, 0))
        # Leaves and branches are drawn growing from a trunk on their left.
        mirrored = here.name in ("leaves", "branch") and block[RIGHT].solid and not block[LEFT].solid
        return piece(self._art, (here.sprite, 0, 0), mirrored=mirrored)


def _trim(art: CaveArt, block: list[TileArt], x: int, y: int) -> Image.Image | None:
    """Gold, and the halves of the caps and fringes that fall in this cell."""
    above, here, below = block[ABOVE], block[HERE], block[BELOW]
    along, half = x % 4 * TILE, TILE // 2
    cuts: list[Cut] = [(here.vein, 0, 0)] if here.vein else []
    for upper, lower, down in ((above, here, half), (here, below, -half)):
        if lower.material and lower.material.cap and not upper.fills and upper.liquid != "lava":
            cuts.append((art.showing.bed_cap if upper.liquid else lower.material.cap, along, down))
        if upper.material and upper.material.fringe and not lower.solid and not lower.liquid:
            cuts.append((upper.material.fringe, along, down))
    if here.vein and len(cuts) == 1:
        return piece(art, *cuts, mirrored=scatter(x, y) % 2 == 0)
    return piece(art, *cuts) if cuts else None


def _is_surface(block: list[TileArt]) -> bool:
    here, above = block[HERE], block[ABOVE]
    return bool(here.liquid) and not (here.own_liquid or above.liquid or above.fills)


def _liquid(art: CaveArt, block: list[TileArt], x: int, y: int) -> Image.Image | None:
    here = block[HERE]
    if here.liquid:
        ripple = 0 if _is_surface(block) else None
        return here.own_liquid or liquid_tile(art, here.liquid, x % 2, y % 2, ripple)
    return lava_glow() if block[BELOW].liquid == "lava" and not here.fills else None


def _depths(level: Level, tiles: Mapping[int, TileArt]) -> dict[Point, int]:
    """How far each cell of water lies under the top of its pool, as the level began."""
    water = {number for number, tile in tiles.items() if tile.liquid == "water"}
    wet = [(at % level.width, at // level.width) for at, tile in enumerate(level.cells) if tile in water]
    unseen, depths = set(wet), {}
    for start in wet:
        edge = [start]
        while edge:
            x, y = cell = edge.pop()
            if cell in unseen:
                unseen.remove(cell)
                depths[cell] = min(y - start[1], DEEPEST)
                edge += (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
    return depths


def _monuments(level: Level, kinds: Mapping[str, Kind]) -> dict[Point, Cut]:
    """The part of a Moai or a statue that falls in each of its cells."""
    return {
        (entity.x + dx, entity.y + dy): (entity.kind, dx * TILE, dy * TILE)
        for entity in level.entities
        if entity.kind in ("moai", "statue")
        for dx, dy in product(*map(range, kinds[entity.kind].size))
    }
