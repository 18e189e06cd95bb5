"""Whether a user's dungeon tables make sense: each name means something, and each table gives something."""

from collections.abc import Collection, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, Final

from undercroft.games.dungeon.pack.rows import (
    Arena,
    DepthRow,
    DungeonArea,
    DungeonFeature,
    Extras,
    FloorRow,
    Quota,
)
from undercroft.games.dungeon.pack.tables import (
    AREAS,
    ARENAS,
    DEEPEST_TABLE,
    EVERY_AREA,
    FEATURES,
    LOOT,
    REGULAR,
    ROOMS,
    TRAPS,
    DungeonTables,
)
from undercroft.games.dungeon.style import DUNGEON
from undercroft.model.errors import quote
from undercroft.packs.diagnostics import Diagnostic, Keys
from undercroft.packs.features import check_features
from undercroft.packs.pack import Pack, builtin_pack
from undercroft.packs.room_files import usual_width
from undercroft.packs.table_checks import KeyChecks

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
        areas, traps, loot, arenas, rooms = (
            KeyChecks(self.problems, file) for file in (AREAS, TRAPS, LOOT, ARENAS, ROOMS)
        )
        self._check_world(areas)
        for key in tables.traps.__struct_fields__:
            traps[key].know("trap", sorted(getattr(tables.traps, key)), self._traps)
        self._check_loot(loot)
        self._check_nesting(loot["tables"])
        for name, arena in tables.arenas.items():
            self._check_arena(arenas[name], name, arena)
        for name, row in pack.layer.tables.get(ROOMS, {}).items():
            if tables.is_blank:
                self._check_shaped_room(rooms[name], name)
            else:
                self._check_room(rooms[name], name, row, name in pictures)
        self._check_features(KeyChecks(self.problems, FEATURES), pack.tables(FEATURES))
        self.problems = list(dict.fromkeys(_where_written(pack, problem) for problem in self.problems))

    def _check_features(self, at: KeyChecks, written: Collection[str]) -> None:
        features = self._tables.features
        feelings = [name for name in DUNGEON.features if name in self._tables.world.feelings]
        check_features(at, features, feelings, self._tables.area_names)
        for name in written:
            if name in features:
                self._check_extras(at[name], features[name])
            elif name in DUNGEON.features:
                at[name].note("a built-in feeling has this name. Rename it, or weigh it in areas.toml.")
            else:
                at[name].note('add its odds: chance = "1/3".')

    def _check_extras(self, at: KeyChecks, extras: Extras | DepthRow | DungeonFeature) -> None:
        at["rooms"].know("room", extras.rooms, self._rooms)
        at["items"].know("item or table", extras.items, self._items)

    def _check_shaped_room(self, at: KeyChecks, name: str) -> None:
        row = self._tables.shaped_rooms[name]
        at.well_named(name)
        at["sides"].ordered(row.sides)
        at["depths"].ordered(row.depths)
        at["areas"].know("area", row.areas, self._tables.area_names)

    def _check_world(self, at: KeyChecks) -> None:
        world = self._tables.world
        at["areas"].cover_levels({name: area.depths for name, area in world.areas.items()})
        at["feelings"].draws(world.feelings)
        floors = [*self._tables.arenas, *(() if self._tables.is_blank else CODED_FLOORS), REGULAR]
        for depth, name in world.fixed_floors.items():
            at["fixed_floors", str(depth)].know("floor", [name], floors)
        if world.first_floor:
            at["first_floor", "traps"].know_keys("trap", world.first_floor.traps, self._traps)
        for card, forms in world.mobs.forms.items():
            at["mobs", "forms", card].draws(forms, "monster", self._monsters)
        at["mobs", "rare"].know_keys("monster", world.mobs.rare, self._cards)
        for card, rare in world.mobs.rare.items():
            at["mobs", "rare", card].know("monster", [rare], self._monsters)
        if world.mine and self._tables.is_blank:
            at["mine"].note("the mine is the built-in game's. Remove the table.")
        elif world.mine:
            at["mine", "depths"].ordered(world.mine.depths)
            at["mine", "dark_gold"].ordered(world.mine.dark_gold)
        at["money"].know("item", filter(None, [world.money]), self._tables.kinds_of("item"))
        at["keys"].know("item", world.keys, self._tables.kinds_of("item"))
        for key in sorted(world.carried().intersection(world.keys)):
            at["keys"].note(f"he may bring {key!r} from another floor. Name another key.", key)
        if len(set(world.keys)) < len(world.keys):
            at["keys"].note("a key is listed twice. Remove one.")
        for name, area in world.areas.items():
            at["areas", name].well_named(name)
            self._check_area(at["areas", name], area)
            self._check_floor(at["areas", name], area)
        self._check_floor(at, world)
        last = max((area.depths[1] for area in world.areas.values()), default=0)
        for depth, row in world.floors.items():
            self._check_floor(here := at["floors", str(depth)], row)
            self._check_extras(here, row)
            here["goal"].know("item", filter(None, [row.goal]), self._tables.kinds_of("item"))
            if row.goal and depth < last:
                here["goal"].note("a floor with a goal has no stairs down. Give it to the last floor.")
            if row.graph and row.rooms:
                here["rooms"].note("a graph has only its own rooms. Give one of them this `kind`.")
            if depth > last:
                here.note(f"the dungeon ends at depth {last}. Remove this, or add depths to an area.")
            elif depth in world.fixed_floors and (row.graph or row.locks or row.rooms or row.items):
                here.note(f'this depth is a fixed floor. Add {depth} = "{REGULAR}" to [fixed_floors].')

    def _check_floor(self, at: KeyChecks, row: FloorRow) -> None:
        at["graph"].know("graph", filter(None, [row.graph]), self._tables.graphs)
        if row.graph and row.locks:
            at["locks"].note("a graph has locks of its own. Drop `locks` or `graph`.")

    def _check_area(self, at: KeyChecks, area: DungeonArea) -> None:
        solids = [name for name, tile in self._tables.tiles.by_name.items() if "solid" in tile.flags]
        at["prop"].know("solid tile", [area.prop], solids)
        for key in ("budget", "specials", "tiers"):
            at[key].draws(getattr(area, key))
        for index, deck in enumerate(area.mobs):
            at["mobs", index].know_keys("monster", deck, self._cards)
        at["extra_mob"].know("monster", filter(None, [area.extra_mob]), self._cards)
        if area.quest:
            at["quest", "giver"].know("character", [area.quest.giver], self._monsters)
            at["quest", "rooms"].know("room", area.quest.rooms, self._rooms)
            at["quest", "depths"].ordered(area.quest.depths)
        self._check_extras(at["each_floor"], area.each_floor)
        at["quotas"].know_keys("item or table", area.quotas, self._items)
        for name, quota in area.quotas.items():
            if isinstance(quota, Quota) and quota.halved_by:
                at["quotas", name, "halved_by"].know("challenge", [quota.halved_by], DUNGEON.challenges)
        at["supplies"].know("item or table", area.supplies, self._items)
        at["late_rooms"].know("room", area.late_rooms, self._rooms)
        at["goal_items"].know("item", area.goal_items, self._tables.kinds_of("item"))
        at["mob_count"].ordered(area.mob_count or (0, 0))
        if area.shop:
            at["shop"].know("room", ["shop"], self._rooms)
        if not (area.trap_carpets or self._tables.is_blank):
            at["trap_carpets"].note("the built-in rooms draw from this. Name a trap.")
        at["trap_count"].ordered(area.trap_count)
        at["trap_carpets"].know("trap", area.trap_carpets, self._traps)
        if area.traps or area.trap_count[1] or not self._tables.is_blank:
            at["traps"].draws(area.traps, "trap", self._traps)

    def _check_loot(self, at: KeyChecks) -> None:
        loot, kinds = self._tables.loot, self._tables.kinds
        at["drop_count"].draws(loot.drop_count)
        at["heaps"].draws(loot.heaps)
        is_blank = self._tables.is_blank
        for index, deck in enumerate(loot.categories):
            if deck or any(loot.drop_count) or not is_blank:
                at["categories", index].draws(deck, "item or table", self._items)
        if not (loot.bags or is_blank):
            at["bags"].note("the built-in shop draws from this. Name an item.")
        at["wares"].know("item or table", loot.wares, self._items)
        at["bags"].know("item or table", loot.bags, self._items)
        at["once_a_run"].know_keys("item or table", loot.once_a_run, self._items)
        for name, depths in loot.once_a_run.items():
            at["once_a_run", name].ordered(depths)
        groups = dict.fromkeys(kind.group for kind in kinds.values() if kind.group)
        at["quality"].know_keys("item group", loot.quality, groups)
        for group, quality in loot.quality.items():
            at["quality", group, "levels"].draws(dict(enumerate(quality.levels)))
        for name, table in loot.tables.items():
            if name in kinds and not kinds[name].replaceable and name not in self._builtin.loot.tables:
                at["tables", name].note("an entity kind has this name. Give the table another.")
            if name == "plant":
                at["tables", name].draws(table, "prop", self._tables.kinds_of("prop"))
            else:
                at["tables", name].draws(table, "item", self._items)
        tiers = [f"{name}_{tier}" for name in sorted(loot.tiered) for tier in range(2, 6)]
        needed = [] if is_blank else [*self._builtin.loot.tables, *sorted(self._builtin.loot.tiered)]
        for name in dict.fromkeys([*needed, *tiers]):
            if name not in loot.tables and name not in loot.tiered:
                at["tables", name].note("the generator draws from this table. Add it.")

    def _check_nesting(self, at: KeyChecks) -> None:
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
                    at[name].note(f"tables may nest {DEEPEST_TABLE} deep. Flatten these.")
        except CycleError as error:
            circle = error.args[1][::-1]
            text = f"these tables lead round in a circle: {' > '.join(circle)}. Break it."
            at[circle[0], circle[1]].note(text)

    def _check_arena(self, at: KeyChecks, name: str, arena: Arena) -> None:
        tiles, marks = self._tables.tiles, at["marks"]
        for glyph, mark in arena.marks.items():
            if len(glyph) != 1 or glyph in "<{>":
                marks[glyph].note("a mark is one character that does not stand for stairs. Pick another.")
            marks[glyph, "tile"].know("tile", [mark.tile], tiles.by_name)
            marks[glyph, "entity"].know("entity kind", filter(None, [mark.entity]), self._tables.kinds)
        _check_picture(at["picture"], name, arena, [tile.glyph for tile in tiles.by_id.values()])
        if name in _NEEDED_MARKS:
            rows, usual = arena.picture.split(), self._builtin.arenas[name].picture.split()
            if len(rows) < len(usual) or len(rows[0]) < len(usual[0]):
                size = f"{len(usual[0])} x {len(usual)}"
                at["picture"].note(f"this floor's code needs {size} tiles. Give it another name.")

    def _check_room(self, at: KeyChecks, name: str, row: Mapping[str, Any], is_picture: bool) -> None:
        usual, spec = self._builtin.rooms.get(name), self._tables.rooms[name]
        if usual is None:
            if is_picture:
                at.note("this room is a picture. Set its keys above the picture instead.")
            else:
                at.know("built-in room", [name], self._builtin.rooms)
            return
        written = builtin_pack(DUNGEON).tables(ROOMS)[name]
        changed = [key for key in row if key not in written or getattr(spec, key) != getattr(usual, key)]
        is_drawn = bool(usual.weight or usual.queue)
        for key in changed:
            if key not in TUNABLE:
                at[key].note(f"the room's painter relies on this. Change only {', '.join(TUNABLE)}.")
            elif not is_drawn:
                at[key].note("the run places this room by its own rules. Remove the key.")
            elif key == "stairs" and not usual.stairs:
                at[key].note("this room has no place for stairs. Remove the key.")
            elif key == "limit" and usual.role == "connection":
                at[key].note("corridors come as they are needed. Set its weight instead.")
            elif key == "weight" and usual.queue and not isinstance(spec.weight, int):
                at[key].note("this room waits in a queue for the whole run. Write one number.")
        at["depths"].ordered(spec.depths)
        for key in ("weight", "stairs"):
            if isinstance(row.get(key), Mapping):
                at[key].know_keys("area", row[key], self._tables.area_names)


def _where_written(pack: Pack, problem: Diagnostic) -> Diagnostic:
    """A fault that areas have from the user's `every_area` is reported there."""
    if problem.path != AREAS or problem.keys[:1] != ("areas",):
        return problem
    own, keys = pack.layer.tables.get(AREAS, {}), problem.keys[2:]
    rows = own.get(EVERY_AREA), own.get("areas", {}).get(problem.keys[1]) if keys else None
    in_usual, in_area = (_has(row, keys[: 2 if keys[:1] == ("quotas",) else 1]) for row in rows)
    return problem._replace(keys=(EVERY_AREA, *keys)) if keys and in_usual and not in_area else problem


def _has(table: object, keys: Keys) -> bool:
    return not keys or (isinstance(table, Mapping) and keys[0] in table and _has(table[keys[0]], keys[1:]))


def _check_picture(at: KeyChecks, name: str, arena: Arena, glyphs: list[str]) -> None:
    rows = list(enumerate(arena.picture.split(), 1))
    width = usual_width(rows)
    for number, row in rows:
        if len(row) != width:
            text = f"row {number}, {quote(row)}, is {len(row)} wide, and the others are {width}. Even them."
            at.note(text, row)
    for glyph in dict.fromkeys("".join(row for _, row in rows)):
        if glyph not in glyphs and glyph not in arena.marks:
            text = f"unknown character {glyph!r}. Use one of {''.join(glyphs)} or add it to the marks."
            at.note(text, glyph)
    if (entrances := arena.picture.count("<") + arena.picture.count("{")) != 1:
        at.note(f"the floor has {entrances} entrances. Draw one, as <.")
    if not 3 <= min(width, len(rows)) <= max(width, len(rows)) <= 100:
        at.note(f"the floor is {width} x {len(rows)}. Draw one of 3 to 100 tiles a side.")
    for glyph in _NEEDED_MARKS.get(name, ""):
        if glyph not in arena.picture or glyph not in arena.marks:
            at.note(f"this floor's code needs the mark {glyph!r}. Draw it, or give the floor another name.")
