"""What the generator asks of each tile, as tables of 256 that floods and `bytes.translate` take."""

from collections.abc import Callable

from undercroft.model.tiles import TILE_IDS, Tile, TileSet


class TileTables:
    def __init__(self, tiles: TileSet) -> None:
        def where(test: Callable[[Tile], bool]) -> bytes:
            return bytes(number in tiles.by_id and test(tiles.by_id[number]) for number in range(TILE_IDS))

        self.ids = {name: tile.id for name, tile in tiles.by_name.items()}
        self.passable = tiles.table("passable")
        self.solid = tiles.table("solid")
        #: A visible trap is avoided where possible, but is no obstacle.
        self.walkable = where(lambda tile: "passable" in tile.flags or tile.name == "trap")
        self.searchable = where(lambda tile: bool(self.walkable[tile.id]) or tile.name == "hidden_door")
        self.unobstructed = where(lambda tile: "solid" not in tile.flags)
        #: Where a mob or an item may be put.
        self.ground = where(lambda tile: "passable" in tile.flags and "solid" not in tile.flags)
        #: What blocks sight for good. High grass stops doing so once it is trampled.
        self.screening = where(lambda tile: "opaque" in tile.flags and not self.ground[tile.id])
