"""The two levels that are laid out the same way every time, whatever the size asked for."""

from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.generate.content import CaveLevelContent
from undercroft.games.caves.pack.rows import ROOM_SIZE
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.packs.diagnostics import PackError, at_key
from undercroft.platformer.generate.draft import FIXTURE, LevelDraft
from undercroft.platformer.generate.mending import clear_doorway
from undercroft.platformer.generate.rooms import Floorplan, assign_roles, room_grid, room_row

#: Columns and rows of the Black Market's rooms.
MARKET_PATH: Final = ((0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (3, 3))
MARKET_STALLS: Final = ((1, 0), (2, 0), (1, 1), (2, 1), (1, 2))

#: Rows of tiles in Olmec's Lair.
LAIR_HEIGHT: Final = 55
LAIR_GROUND: Final = 35
LAIR_BASTIONS: Final = 37
LAIR_LAVA: Final = range(48, 54)
#: The columns of what stands on the arena's ground.
WORSHIPPERS: Final = {12: "caveman", 13: "caveman", 14: "caveman", 16: "hawkman"}
BOSS_COLUMN, DOOR_COLUMN = 19, 40


def market_plan(content: CaveLevelContent, rng: Rng) -> Floorplan:
    grid = room_grid(4, 4, content.room_size)
    path = [grid[row][column] for column, row in MARKET_PATH]
    assign_roles(path)
    grid[0][3].become("drop", "drop")
    grid[1][3].become("drop", "open_drop")
    kinds = _shops_with_room(content, "shop")
    usual = kinds[0]
    rng.shuffle(kinds)
    for index, (column, row) in enumerate(MARKET_STALLS):
        stall = grid[row][column]
        stall.become("shop", "market_shop")
        last = index == len(MARKET_STALLS) - 1
        stall.reserved_for = usual if last and rng.one_in(5) else kinds[index % len(kinds)]
    for room, kind in ((grid[2][2], "dice_house"), (grid[2][3], "ankh_shop")):
        room.become("shop", kind)
        room.reserved_for = _shops_with_room(content, kind)[0]
    grid[2][2].mirrored = True
    return Floorplan(grid, path)


def _shops_with_room(content: CaveLevelContent, room: str) -> list[str]:
    names = [name for name, shop in content.tables.shops.items() if shop.room == room]
    if not names:
        text = f'the Black Market needs a shop with room = "{room}". Add one.'
        raise PackError(at_key("caves/shops.toml", (), text))
    return [name for name in names if content.tables.shops[name].weight] or names


def lair_plan() -> Floorplan:
    grid = [room_row(4, row[0].y, ROOM_SIZE, "gallery") for row in room_grid(4, 3, ROOM_SIZE)]
    return Floorplan([*grid, room_row(4, LAIR_BASTIONS, ROOM_SIZE, "bastion")], [])


def lay_arena(cave: LevelDraft, content: CaveLevelContent, rng: Rng) -> None:
    """Everything in Olmec's Lair that lies outside its rooms."""
    for x in range(1, cave.width - 1):
        # The top row has no masonry, which could work loose under the fight.
        cave.cells[cave.cell(x, LAIR_GROUND)] = content.plain.roll(rng) or 0
        cave.cells[cave.cell(x, LAIR_GROUND + 1)] = content.solid.roll(rng) or 0
        for y in LAIR_LAVA:
            cave.cells[cave.cell(x, y)] = CAVE_TILES.id("lava")
    cave.note_box(0, LAIR_GROUND - 1, cave.width, 2, FIXTURE)
    cave.entrance = clear_doorway(cave, content, cave.cell(1, LAIR_GROUND - 1), rng)
    cave.exit = clear_doorway(cave, content, cave.cell(DOOR_COLUMN, LAIR_GROUND - 1), rng)
    cave.cells[cave.entrance] = CAVE_TILES.id("entrance")
    for x, name in (WORSHIPPERS | {BOSS_COLUMN: "olmec", cave.point(cave.exit)[0]: "final_door"}).items():
        cell = cave.cell(x, LAIR_GROUND - cave.kinds[name].size[1])
        cave.fix(name, cell, {"worships": True} if x in WORSHIPPERS else {})
