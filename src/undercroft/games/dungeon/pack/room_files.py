"""Read dungeon rooms from their text pictures. A picture includes the walls, where `+` allows a door."""

from collections.abc import Iterator, Mapping
from typing import Any, Final

from msgspec import Struct

from undercroft.games.dungeon.pack.rows import HEAPS, RESERVED_HEAPS, RoomSpec
from undercroft.games.dungeon.pack.tables import MOST_TURNS, DungeonTables
from undercroft.model.frozen import FrozenDict
from undercroft.packs.chances import Links
from undercroft.packs.diagnostics import NAME, Diagnostic, complaint, unknown_names
from undercroft.packs.pack import Pack
from undercroft.packs.room_files import Lines, RoomReader, Settings, layouts_in, usual_width

DOOR: Final = "+"
STAIRS: Final = {"<": "entrance", ">": "exit"}
SIDES: Final = range(3, 41)

#: What the area's own odds decide.
ANY_MONSTER: Final = "any_monster"
ANY_ITEM: Final = "any_item"
ANY_TRAP: Final = "any_trap"
FOR_SALE: Final = "for_sale"
TRAP_TILES: Final = ("trap", "hidden_trap")

_QUEUES: Final[dict[str, Any]] = {"standard": "", "special": "consumables", "secret": "secrets"}
_SCATTERED: Final[tuple[Any, ...]] = ("water", "grass", "traps")
_DOORS: Final = ("plain", "gap", "hidden", "locked", "crystal", "barricade")
_POTIONS: Final = ("potion_levitation", "potion_liquid_flame", "potion_frost")
#: Tiles that only the generator may place.
_RESERVED: Final = ("entrance", "paved_entrance", "exit", "locked_exit", "unlocked_exit", "branch_stairs")
#: Beside this, an area's built-in standard rooms weigh about 50, and its rooms with stairs 10.
_USUAL_WEIGHT: Final = 10


class PictureMark(Struct, frozen=True):
    """What a character of a picture stands for."""

    #: Floor, if nothing comes up.
    tile: Links | None = None
    #: Kinds of any category, and loot tables.
    entity: Links | None = None
    #: What an item lies in.
    heap: Links | None = None


class Picture(Struct, frozen=True):
    name: str
    spec: RoomSpec
    rows: tuple[str, ...]
    #: Every character in the rows.
    legend: Mapping[str, PictureMark]
    turn: bool
    mirror: bool
    path: str
    #: The line of the file that each row is on, from 1.
    lines: tuple[int, ...]


def picture_files(pack: Pack) -> "list[PictureFile]":
    tables = pack.prepared(DungeonTables)
    return [PictureFile(path, text, tables) for path, text in pack.own_texts("dungeon/rooms")]


def read_pictures(pack: Pack) -> tuple[Picture, ...]:
    return layouts_in(picture_files(pack))


def wall_cells(rows: tuple[str, ...]) -> list[tuple[int, int]]:
    right, bottom = len(rows[0]) - 1, len(rows) - 1
    return [
        (x, y) for y in range(bottom + 1) for x in range(right + 1) if x in (0, right) or y in (0, bottom)
    ]


def door_marks(rows: tuple[str, ...]) -> list[tuple[int, int]]:
    return [(x, y) for x, y in wall_cells(rows) if rows[y][x] == DOOR]


class PictureFile(RoomReader[Picture]):
    legend_keys = ("tile", "entity", "heap")
    keys = (
        *("role", "area", "weight", "depths", "at_most", "turn", "mirror", "scatter", "door", "potion"),
        *legend_keys,
    )
    yes_no_keys = ("turn", "mirror")
    choices = FrozenDict(role=tuple(_QUEUES), door=_DOORS, potion=_POTIONS)

    def __init__(self, path: str, text: str, tables: DungeonTables) -> None:
        self.tables = tables
        tiles = tables.tiles.by_name.items()
        self._tiles = {name: tile for name, tile in tiles if name not in _RESERVED and NAME.fullmatch(name)}
        self._glyphs = {tile.glyph: name for name, tile in self._tiles.items()}
        self._glyphs |= dict.fromkeys(STAIRS, "floor")
        self.listed_names = {"area": ("area", tables.area_names), "scatter": ("thing to scatter", _SCATTERED)}
        super().__init__(path, text)

    def mark_problems(self, key: str, glyph: str, links: Links) -> Iterator[Diagnostic]:
        if glyph == DOOR or glyph in STAIRS:
            what = "a door" if glyph == DOOR else "the stairs"
            yield complaint(f"{glyph!r} marks {what}. Pick another character.")
        if key == "tile":
            yield from unknown_names("tile", links.names, self._tiles)
        elif key == "heap":
            yield from unknown_names(
                "heap", links.names, [h for h in HEAPS if h not in RESERVED_HEAPS or h == FOR_SALE]
            )
        else:
            known = [*self.tables.kinds, *self.tables.item_names(), ANY_MONSTER, ANY_ITEM, ANY_TRAP]
            yield from unknown_names("entity kind or loot table", links.names, known)

    def read_layout(self, name: str, line: int, settings: Settings, picture: Lines) -> Picture | None:
        if name in self.tables.shaped_rooms:
            self.report(line, 4, f"a room in dungeon/rooms.toml is called {name!r}. Rename one.")
        elif name in self.tables.rooms:
            fix = f"Rename it. To drop the built-in one, put {name}.weight = 0 in dungeon/rooms.toml."
            self.report(line, 4, f"a built-in room is called {name!r}. {fix}")
        own = settings.get("legend", {})
        legible = self.check_characters(picture, self._glyphs | own, "statue")
        width, height = usual_width(picture), len(picture)
        if not self.check_widths(picture, width, "the others", "floor"):
            return None
        if width not in SIDES or height not in SIDES:
            fix = f"Draw one of {SIDES[0]} to {SIDES[-1]} tiles a side, walls included."
            self.report(line, 1, f"{name} is {width} x {height}. {fix}")
            return None
        lines, rows = zip(*picture, strict=True)
        legend = {
            glyph: PictureMark(**own[glyph]) if glyph in own else PictureMark(Links(self._glyphs[glyph]))
            for glyph in dict.fromkeys("".join(rows))
            if glyph in own or glyph in self._glyphs
        }
        self._check_walls(name, picture, legend, settings.get("role", "standard"))
        stairs = self._find_stairs(lines, rows, settings.get("role", "standard"))
        if not legible or None in settings.values():
            return None
        spec = self._spec(line, settings, (min(width, height), max(width, height)), stairs)
        turn, mirror = settings.get("turn", False), settings.get("mirror", False)
        return Picture(name, spec, rows, legend, turn, mirror, self.path, lines)

    def _check_walls(self, name: str, picture: Lines, legend: dict[str, PictureMark], role: str) -> None:
        lines, rows = zip(*picture, strict=True)
        right, bottom = len(rows[0]) - 1, len(rows) - 1
        walls, blamed = set(), set()
        for x, y in wall_cells(rows):
            glyph, sides = rows[y][x], (x == 0, x == right, y == 0, y == bottom)
            if glyph == DOOR and sum(sides) == 2:
                self.report(lines[y], x + 1, "a door cannot be in a corner. Move it along the wall.")
            elif glyph == DOOR:
                walls.add(sides)
            elif glyph in legend and glyph not in blamed and not self._is_wall(legend[glyph]):
                blamed.add(glyph)
                text = f"{glyph!r} is on the room's edge, which is its wall. Draw '#', or '+' for a door."
                self.report(lines[y], x + 1, text)
        if not walls:
            self.report(lines[0], 1, f"{name} has no door. Put '+' in its walls wherever one may be.")
        elif len(walls) == 1 and role == "standard":
            fix = "Put '+' in a second wall, or make it a dead end with: role: special"
            self.report(lines[0], 1, f"the way may lead through {name}, but its doors are in one wall. {fix}")

    def _is_wall(self, mark: PictureMark) -> bool:
        if mark.entity or not mark.tile:
            return False
        wins, out_of = mark.tile.chances[-1].at(1)
        tiles = [self._tiles[name] for name in mark.tile.names]
        return wins >= out_of and all(
            "solid" in tile.flags
            and {"passable", "flammable"}.isdisjoint(tile.flags)
            and not tile.name.endswith(("door", "gate"))
            for tile in tiles
        )

    def _find_stairs(self, lines: tuple[int, ...], rows: tuple[str, ...], role: str | None) -> Any:
        found = [(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph in STAIRS]
        for x, y in found[1:]:
            self.report(lines[y], x + 1, "a room holds one flight of stairs. Draw these in another room.")
        for x, y in found[:1]:
            if role in ("special", "secret"):
                self.report(lines[y], x + 1, f"a {role} room cannot hold the stairs. Make it a standard one.")
            return STAIRS[rows[y][x]]
        return ""

    def _spec(self, line: int, settings: Settings, sides: tuple[int, int], stairs: Any) -> RoomSpec:
        role, door = settings.get("role", "standard"), settings.get("door", "")
        weight: int = settings.get("weight", _USUAL_WEIGHT if role == "standard" else 1)
        if role == "standard" and door not in ("", "plain"):
            self.report(line, 1, f"a {door} door could bar the way. Remove it, or add: role: special")
        if role != "standard" and weight > MOST_TURNS:
            self.report(line, 1, f"a {role} room's weight is its turns in a queue. Write 0 to {MOST_TURNS}.")
        potion = settings.get("potion", "potion_liquid_flame" if door == "barricade" else "")
        if door == "barricade" and potion != "potion_liquid_flame":
            fix = "Remove `potion`, or the barricade."
            self.report(line, 1, f"a barricade takes the room's one potion. {fix}")
        if potion and potion not in self.tables.kinds:
            self.report(line, 1, f"this room needs {potion}. List it under [item] in dungeon/kinds.toml.")
        spec = RoomSpec(
            role=role,
            sides=sides,
            weight=0 if stairs or role != "standard" else weight,
            depths=settings.get("depths", RoomSpec().depths),
            areas=settings.get("area", ()),
            limit=settings.get("at_most"),
            stairs=dict.fromkeys(self.tables.area_names if stairs else (), weight),
            only_stairs=stairs,
            merges="never",
            bare=tuple(thing for thing in _SCATTERED if thing not in settings.get("scatter", ())),
            door=door,
            queue=_QUEUES[role],
            turns=weight,
            family="potion" if potion else "crystal" if door == "crystal" else "",
            potion=potion,
            crystal_keys=int(door == "crystal"),
        )
        return self.tables.spread(spec)
