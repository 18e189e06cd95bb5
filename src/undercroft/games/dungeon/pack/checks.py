"""Whether a user's dungeon tables make sense: each name means something, and each table gives something."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, Final

from undercroft.games.dungeon.pack.rows import Arena, DungeonArea
from undercroft.games.dungeon.pack.tables import (
    AREAS,
    ARENAS,
    DEEPEST_TABLE,
    LOOT,
    REGULAR,
    ROOMS,
    TRAPS,
    DungeonTables,
)
from undercroft.games.dungeon.style import DUNGEON
from undercroft.model.errors import quote
from undercroft.packs.areas import span_problems
from undercroft.packs.diagnostics import (
    BACKWARDS,
    NAME,
    Diagnostic,
    Keys,
    at_key,
    complaint,
    misnamed,
    unknown_names,
)
from undercroft.packs.pack import Pack, builtin_pack
from undercroft.packs.room_files import usual_width

#: The fixed floors that are made by code alone.
CODED_FLOORS: Final = ("goo_lair", "shrine")
#: What a pack may change of a built-in room. Its painter relies on the rest.
TUNABLE: Final = ("weight", "depths", "limit", "stairs")
_ROOMS_OF_OTHER_FLOORS: Final = ("goo_", "mine_")
#: The characters that the code of a drawn floor looks for.
_NEEDED_MARKS: Final = {"cell_block": "k", "pylon_cave": "p", "throne_room": "i"}


class DungeonChecks:
    def __init__(self, pack: Pack, pictures: Collection[str]) -> None:
        """`pictures` are the names of the pack's own rooms."""
        self.problems: list[Diagnostic] = []
        self._tables = tables = pack.prepared(DungeonTables)
        self._builtin = builtin_pack(DUNGEON).prepared(DungeonTables)
        self._monsters = tables.kinds_of("monster", "npc")
        self._cards = [*self._monsters, *tables.world.mobs.forms]
        self._traps = tables.kinds_of("trap")
        self._items = tables.item_names()
        self._rooms = [
            name
            for name, spec in tables.rooms.items()
            if spec.role != "connection" and not name.startswith(_ROOMS_OF_OTHER_FLOORS)
        ] + [*pictures]
        self._file = AREAS
        self._check_world()
        for name, area in tables.world.areas.items():
            self._check_area(("areas", name), area)
        self._file = TRAPS
        for key in tables.traps.__struct_fields__:
            self._know((key,), "trap", sorted(getattr(tables.traps, key)), self._traps)
        self._file = LOOT
        self._check_loot()
        self._check_nesting()
        self._file = ARENAS
        for name, arena in tables.arenas.items():
            self._check_arena(name, arena)
        self._file = ROOMS
        for name, row in pack.layer.tables.get(ROOMS, {}).items():
            self._check_room(name, row, name in pictures)

    def _check_world(self) -> None:
        world = self._tables.world
        spans = {name: area.depths for name, area in world.areas.items()}
        self.problems += span_problems(AREAS, ("areas",), spans)
        self._draws(("feelings",), world.feelings)
        for depth, name in world.fixed_floors.items():
            floors = [*self._tables.arenas, *CODED_FLOORS, REGULAR]
            self._know(("fixed_floors", str(depth)), "floor", [name], floors)
        self._know_keys(("first_floor", "traps"), "trap", world.first_floor.traps, self._traps)
        for card, forms in world.mobs.forms.items():
            self._draws(("mobs", "forms", card), forms)
            self._know_keys(("mobs", "forms", card), "monster", forms, self._monsters)
        self._know_keys(("mobs", "rare"), "monster", world.mobs.rare, self._cards)
        for card, rare in world.mobs.rare.items():
            self._know(("mobs", "rare", card), "monster", [rare], self._monsters)
        self._ordered(("mine", "depths"), world.mine.depths)
        self._ordered(("mine", "dark_gold"), world.mine.dark_gold)

    def _check_area(self, at: Keys, area: DungeonArea) -> None:
        if not NAME.fullmatch(str(at[-1])):
            self.problems.append(misnamed(str(at[-1]), AREAS, at))
        solids = [name for name, tile in self._tables.tiles.by_name.items() if "solid" in tile.flags]
        self._know((*at, "prop"), "solid tile", [area.prop], solids)
        for key in ("budget", "specials", "tiers"):
            self._draws((*at, key), getattr(area, key))
        for index, deck in enumerate(area.mobs):
            self._know_keys((*at, "mobs", index), "monster", deck, self._cards)
        self._know((*at, "extra_mob"), "monster", filter(None, [area.extra_mob]), self._cards)
        if area.quest:
            self._know((*at, "quest", "giver"), "character", [area.quest.giver], self._monsters)
            self._know((*at, "quest", "rooms"), "room", area.quest.rooms, self._rooms)
            self._ordered((*at, "quest", "depths"), area.quest.depths)
        self._know((*at, "each_floor", "rooms"), "room", area.each_floor.rooms, self._rooms)
        self._know((*at, "each_floor", "items"), "item or table", area.each_floor.items, self._items)
        self._ordered((*at, "trap_count"), area.trap_count)
        self._know((*at, "trap_carpets"), "trap", area.trap_carpets, self._traps)
        self._draws((*at, "traps"), area.traps)
        self._know_keys((*at, "traps"), "trap", area.traps, self._traps)

    def _check_loot(self) -> None:
        loot, kinds = self._tables.loot, self._tables.kinds
        self._draws(("drop_count",), loot.drop_count)
        self._draws(("heaps",), loot.heaps)
        for index, deck in enumerate(loot.categories):
            self._draws(("categories", index), deck)
            self._know_keys(("categories", index), "item or table", deck, self._items)
        self._know(("wares",), "item or table", loot.wares, self._items)
        self._know(("bags",), "item or table", loot.bags, self._items)
        self._know_keys(("once_a_run",), "item or table", loot.once_a_run, self._items)
        for name, depths in loot.once_a_run.items():
            self._ordered(("once_a_run", name), depths)
        groups = dict.fromkeys(kind.group for kind in kinds.values() if kind.group)
        self._know_keys(("quality",), "item group", loot.quality, groups)
        for group, quality in loot.quality.items():
            self._draws(("quality", group, "levels"), dict(enumerate(quality.levels)))
        for name, table in loot.tables.items():
            if name in kinds and name not in self._builtin.loot.tables:
                self._note(("tables", name), "an entity kind has this name. Give the table another.")
            self._draws(("tables", name), table)
            what, known = (
                ("prop", self._tables.kinds_of("prop")) if name == "plant" else ("item", self._items)
            )
            self._know_keys(("tables", name), what, table, known)
        tiers = [f"{name}_{tier}" for name in sorted(loot.tiered) for tier in range(2, 6)]
        for name in dict.fromkeys([*self._builtin.loot.tables, *sorted(self._builtin.loot.tiered), *tiers]):
            if name not in loot.tables and name not in loot.tiered:
                self._note(("tables", name), "the generator draws from this table. Add it.")

    def _check_nesting(self) -> None:
        loot = self._tables.loot
        leads_to = {
            name: [to for to, weight in table.items() if weight] for name, table in loot.tables.items()
        }
        leads_to |= {name: [f"{name}_{tier}" for tier in range(2, 6)] for name in sorted(loot.tiered)}
        # A ring stands in for an artifact that cannot be had.
        leads_to["artifact"] = [*leads_to.get("artifact", ()), "ring"]
        depth_of: dict[str, int] = {}
        try:
            for name in TopologicalSorter(leads_to).static_order():
                depth_of[name] = max([depth_of[inner] + 1 for inner in leads_to.get(name, ())], default=0)
                if depth_of[name] == DEEPEST_TABLE + 1:
                    self._note(("tables", name), f"tables may nest {DEEPEST_TABLE} deep. Flatten these.")
        except CycleError as error:
            circle = error.args[1][::-1]
            text = f"these tables lead round in a circle: {' > '.join(circle)}. Break it."
            self._note(("tables", *circle[:2]), text)

    def _check_arena(self, name: str, arena: Arena) -> None:
        tiles = self._tables.tiles
        for glyph, mark in arena.marks.items():
            at = (name, "marks", glyph)
            if len(glyph) != 1 or glyph in "<{>":
                self._note(at, "a mark is one character that does not stand for stairs. Pick another.")
            self._know((*at, "tile"), "tile", [mark.tile], tiles.by_name)
            self._know((*at, "entity"), "entity kind", filter(None, [mark.entity]), self._tables.kinds)
        for problem in _picture_problems(name, arena, [tile.glyph for tile in tiles.by_id.values()]):
            self.problems.append(problem.under(ARENAS, (name, "picture")))
        if name in _NEEDED_MARKS:
            rows, usual = arena.picture.split(), self._builtin.arenas[name].picture.split()
            if len(rows) < len(usual) or len(rows[0]) < len(usual[0]):
                size = f"{len(usual[0])} x {len(usual)}"
                self._note((name, "picture"), f"this floor's code needs {size} tiles. Give it another name.")

    def _check_room(self, name: str, row: Mapping[str, Any], is_picture: bool) -> None:
        usual, spec = self._builtin.rooms.get(name), self._tables.rooms[name]
        if usual is None:
            if is_picture:
                self._note((name,), "this room is a picture. Set its keys above the picture instead.")
            else:
                self._know((name,), "built-in room", [name], self._builtin.rooms)
            return
        written = builtin_pack(DUNGEON).tables(ROOMS)[name]
        changed = [key for key in row if key not in written or getattr(spec, key) != getattr(usual, key)]
        is_drawn = bool(usual.weight or usual.queue)
        for key in changed:
            if key not in TUNABLE:
                self._note(
                    (name, key), f"the room's painter relies on this. Change only {', '.join(TUNABLE)}."
                )
            elif not is_drawn:
                self._note((name, key), "the run places this room by its own rules. Remove the key.")
            elif key == "stairs" and not usual.stairs:
                self._note((name, key), "this room has no place for stairs. Remove the key.")
            elif key == "limit" and usual.role == "connection":
                self._note((name, key), "corridors come as they are needed. Set its weight instead.")
            elif key == "weight" and usual.queue and not isinstance(spec.weight, int):
                self._note((name, key), "this room waits in a queue for the whole run. Write one number.")
        self._ordered((name, "depths"), spec.depths)
        for key in ("weight", "stairs"):
            if isinstance(row.get(key), Mapping):
                self._know_keys((name, key), "area", row[key], self._tables.area_names)

    def _know(self, keys: Keys, what: str, names: Iterable[str], known: Collection[str]) -> None:
        self.problems += unknown_names(what, names, known, self._file, keys)

    def _know_keys(self, keys: Keys, what: str, table: Iterable[str], known: Collection[str]) -> None:
        for name in table:
            self._know((*keys, name), what, [name], known)

    def _draws(self, keys: Keys, weights: Mapping[Any, int]) -> None:
        if not any(weights.values()):
            self._note(keys, "nothing can be drawn from this table. Give an entry a weight above 0.")

    def _ordered(self, keys: Keys, ends: tuple[int, int]) -> None:
        if ends[0] > ends[1]:
            self._note(keys, BACKWARDS)

    def _note(self, keys: Keys, text: str) -> None:
        self.problems.append(at_key(self._file, keys, text))


def _picture_problems(name: str, arena: Arena, glyphs: list[str]) -> Iterator[Diagnostic]:
    rows = list(enumerate(arena.picture.split(), 1))
    width = usual_width(rows)
    for number, row in rows:
        if len(row) != width:
            text = f"row {number}, {quote(row)}, is {len(row)} wide, and the others are {width}. Even them."
            yield complaint(text, row)
    for glyph in dict.fromkeys("".join(row for _, row in rows)):
        if glyph not in glyphs and glyph not in arena.marks:
            text = f"unknown character {glyph!r}. Use one of {''.join(glyphs)} or add it to the marks."
            yield complaint(text, glyph)
    if (entrances := arena.picture.count("<") + arena.picture.count("{")) != 1:
        yield complaint(f"the floor has {entrances} entrances. Draw one, as <.")
    if not 3 <= min(width, len(rows)) <= max(width, len(rows)) <= 100:
        yield complaint(f"the floor is {width} x {len(rows)}. Draw one of 3 to 100 tiles a side.")
    for glyph in _NEEDED_MARKS.get(name, ""):
        if glyph not in arena.picture or glyph not in arena.marks:
            text = f"this floor's code needs the mark {glyph!r}. Draw it, or give the floor another name."
            yield complaint(text)
