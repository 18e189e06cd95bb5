"""The look of one dungeon floor."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from PIL import Image

from undercroft.core.rng import Rng
from undercroft.games.dungeon.draw import stitching
from undercroft.games.dungeon.draw.art import DungeonArt
from undercroft.games.dungeon.draw.stitching import Block, Piece
from undercroft.games.dungeon.draw.tile_looks import CHASM, WALL, region_of, terrain_of
from undercroft.games.dungeon.rules import NAMED_KEYS
from undercroft.model.frozen import EMPTY
from undercroft.model.level import Level
from undercroft.model.parts import Definition, Entity, Point
from undercroft.render.blit import Blit
from undercroft.render.scenery import Scenery, SceneryLayer
from undercroft.render.sprites import pack_tile
from undercroft.topdown.doors import DIRECTIONS

#: Tiles that take a pack's sprite of another, since in the built-in art they would stand out from it.
LOOKALIKES: Final = {"hidden_door": "wall", "decorated_wall": "wall", "hidden_trap": "floor"}
#: Heaps that show themselves and not what they hold.
CONTAINERS: Final = ("chest", "locked_chest", "crystal_chest", "skeleton", "tomb", "remains")
#: Heaps that are shown by something else: a monster, a wall or a fire.
UNSEEN: Final = ("mimic", "vein", "altar")
#: Traps that lie on spent tiles until a fight wakes them, and show all the same.
DORMANT: Final = ("wire_trap",)
#: By depth, the boss in whose place a floor of generator 1 has a nameless mark.
MARKED_BOSSES: Final = {10: "tengu", 15: "dm300", 20: "dwarf_king", 25: "yog_dzewa"}
_DOORS: Final = ("lock", "one_way_door")


def look_of(entity: Entity, definitions: Mapping[str, Definition] = EMPTY) -> str:
    """A lock looks like its key, or the key that a pack's acts as; a one-way door shows its direction."""
    if entity.kind not in _DOORS or entity.kind in definitions:
        return entity.kind
    if entity.kind == "one_way_door":
        direction = entity.properties.get("direction")
        return f"one_way_door_{direction}" if direction in DIRECTIONS else entity.kind
    key = str(entity.properties.get("key"))
    key = definitions[key].behaviour or key if key in definitions else key
    return f"{key}_lock" if key in NAMED_KEYS else entity.kind


class DungeonScenery(Scenery):
    """Tiles and figures for a floor. With `reveal`, hidden doors and traps are shown and marked."""

    layers = (*map(SceneryLayer, ("ground", "shade", "fixtures")), SceneryLayer("overhangs", in_front=True))

    def __init__(self, level: Level, art: DungeonArt, reveal: bool = False) -> None:
        self._level, self._art = level, art
        self._reveal = reveal
        self._terrain = terrain_of(level, art.looks[region_of(level)])
        self._tiles = art.painters[region_of(level)]
        self._pack_tiles = self._own_tiles()
        self._figures: dict[tuple[str, bool, bool], Blit] = {}
        self._locks: dict[str, Blit] = {}
        rng = Rng(0).fork(level.seed or "").fork(f"variance {level.depth} {level.branch}")
        # One row too many, because each cell also shows the top of what is to its south.
        self._forms = [stitching.form_of(rng.below(100)) for _ in range(level.width * (level.height + 1))]

    def tiles_at(self, cells: Sequence[int], x: int, y: int) -> Sequence[Image.Image | None]:
        width, tiles = self._level.width, self._tiles
        index = y * width + x
        block, form = self._block(cells, x, y), self._forms[index]
        fixture = stitching.fixture(block, form)
        mark = (Piece(block.here.mark),) if self._reveal and block.here.mark else ()
        own = self._pack_tiles.get(cells[index])
        # A pack's sprite fills one cell, so nothing of the built-in art may stand above it.
        south = cells[index + width] if y + 1 < self._level.height else cells[index]
        hides_top = south in self._pack_tiles
        return (
            tiles[stitching.ground(block, form, x, y)],
            tiles[stitching.shade(block)],
            own or tiles[fixture + mark],
            None if hides_top else tiles[stitching.overhang(block, self._forms[index + width])],
        )

    def figure(self, entity: Entity) -> Blit | None:
        heap = entity.properties.get("heap")
        if heap in UNSEEN or entity.properties.get("buried"):
            return None
        if heap in CONTAINERS:
            return self.sprite(f"heap_{heap}")
        is_trap = entity.category == "trap"
        if is_trap and not self._trap_shows(entity):
            return None
        definitions = self._level.definitions
        name = look_of(entity, definitions)
        if entity.kind == "lock" and "lock" not in definitions and "key" in entity.properties:
            key = str(entity.properties["key"])
            if name == "lock" or (key in definitions and definitions[key].sprite):
                return self._lock_for(key)
        elif name == "boss_mark" and name not in definitions:
            name = MARKED_BOSSES.get(self._level.depth, name)
        return self._figure(name, flat=is_trap, for_sale=heap == "for_sale")

    @staticmethod
    def stacked(entities: Iterable[Entity]) -> list[Entity]:
        """Of a heap, only the most telling item is kept."""
        shown = []
        heaps: dict[Point, list[Entity]] = {}
        for entity in entities:
            if "heap" in entity.properties:
                heaps.setdefault((entity.x, entity.y), []).append(entity)
            else:
                shown.append(entity)
        return Scenery.stacked(shown + [max(heap, key=_prominence) for heap in heaps.values()])

    def sprite(self, name: str) -> Blit:
        """Any kind's figure, hidden or not; also "hero", "hero_step" and "cursor"."""
        return self._figure(name, flat=name.endswith("_trap"), for_sale=False)

    def _figure(self, name: str, *, flat: bool, for_sale: bool) -> Blit:
        key = name, flat, for_sale
        if key not in self._figures:
            self._figures[key] = self._art.figure(name, self._level.definitions, flat, for_sale)
        return self._figures[key]

    def _lock_for(self, key: str) -> Blit:
        if key not in self._locks:
            self._locks[key] = self._art.lock_like(self.sprite(key).image)
        return self._locks[key]

    def _trap_shows(self, trap: Entity) -> bool:
        level = self._level
        on_map = 0 <= trap.x < level.width and 0 <= trap.y < level.height
        tile = level.tile_at(trap.x, trap.y).name if on_map else ""
        hidden = trap.properties.get("hidden", tile == "hidden_trap")
        spent = tile == "spent_trap" and trap.kind not in DORMANT
        return not spent and (self._reveal or not hidden)

    def _block(self, cells: Sequence[int], x: int, y: int) -> Block:
        width, height, terrain = self._level.width, self._level.height, self._terrain
        # A chasm that reaches the edge of the map goes on for ever. Anything else ends in rock.
        beyond = CHASM if terrain[cells[y * width + x]].ground == "chasm" else WALL
        return Block._make(
            [
                terrain[cells[row * width + column]] if 0 <= row < height and 0 <= column < width else beyond
                for row in (y - 1, y, y + 1)
                for column in (x - 1, x, x + 1)
            ]
        )

    def _own_tiles(self) -> dict[int, Image.Image]:
        """By id, the tiles that a pack gives a sprite, and those that have the look of such a tile."""
        level, definitions, images = self._level, self._level.definitions, {}
        for tile in level.tileset.by_id.values() if definitions else ():
            terrain = self._terrain[tile.id]
            like = (definitions[tile.name].behaviour if tile.name in definitions else "") or tile.name
            is_vein = like == "decorated_wall" and level.branch == 1
            twin = "wall" if terrain is WALL else "" if is_vein else LOOKALIKES.get(like, "")
            if image := pack_tile(level, tile.name) or pack_tile(level, like) or pack_tile(level, twin):
                images[tile.id] = image
                if terrain.wall == "decorated_wall":  # Nothing spills from an ornament that is not shown.
                    self._terrain[tile.id] = WALL
                if self._reveal and terrain.mark and (mark := self._tiles[Piece(terrain.mark),]):
                    image.alpha_composite(mark)
        return images


def _prominence(item: Entity) -> tuple[bool, bool]:
    """A chest before what lies round it, and a key before other loot."""
    return item.properties["heap"] != "loose", item.kind.endswith("_key")
