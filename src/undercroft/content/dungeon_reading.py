"""Read a pack's dungeon tables. `dungeon_checks` says whether what they name exists."""

from collections.abc import Mapping
from typing import Any, Final

from undercroft.content.dungeon_tables import Arena, LootTables, RoomSpec, Traps, Weights, World
from undercroft.content.faults import TableError, unknowns
from undercroft.content.layer import overlay
from undercroft.content.pack import Pack

AREAS: Final = "dungeon/areas.toml"
ARENAS: Final = "dungeon/arenas.toml"
LOOT: Final = "dungeon/loot.toml"
ROOMS: Final = "dungeon/rooms.toml"
TRAPS: Final = "dungeon/traps.toml"

#: Loot tables may name one another, this deep.
DEEPEST_TABLE: Final = 16
MOST_TURNS: Final = 100
#: In `fixed_floors`, this takes back a built-in entry.
REGULAR: Final = "regular"


class DungeonTables:
    def __init__(self, pack: Pack) -> None:
        self.tiles = pack.tiles("dungeon")
        self.kinds = pack.kinds("dungeon")
        tables = pack.tables(AREAS)
        written = tables.get("areas")
        world = pack.shaped(AREAS, World, tables | {"areas": _in_full(written)} if written else tables)
        fixed_floors = {depth: name for depth, name in world.fixed_floors.items() if name != REGULAR}
        self.world = world.__replace__(fixed_floors=fixed_floors)
        #: Those left out of the run too.
        self.area_names = tuple(written or ())
        self.traps = pack.shaped(TRAPS, Traps)
        self.loot = pack.shaped(LOOT, LootTables)
        self.arenas = pack.shaped(ARENAS, dict[str, Arena])
        self.rooms = pack.shaped(ROOMS, dict[str, RoomSpec])
        for name, row in pack.layer.tables.get(ROOMS, {}).items():
            if self.rooms[name].queue and isinstance(row.get("weight"), int):
                self.rooms[name] = self.rooms[name].__replace__(turns=min(row["weight"], MOST_TURNS))
        if any(area.like for area in world.areas.values()):
            self.rooms = {name: self.spread(spec) for name, spec in self.rooms.items()}

    def spread(self, spec: RoomSpec) -> RoomSpec:
        """A room's row, with what it says of an area said also of those that are like it."""
        heirs = {name: area.like for name, area in self.world.areas.items() if area.like}

        def widened(weights: Weights) -> Weights:
            return {heir: weights[like] for heir, like in heirs.items() if like in weights} | weights

        return spec.__replace__(
            weight=spec.weight if isinstance(spec.weight, int) else widened(spec.weight),
            stairs=widened(spec.stairs),
            areas=tuple(widened(dict.fromkeys(spec.areas, 1))),
        )

    def kinds_of(self, *categories: str) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind.category in categories]

    def item_names(self) -> list[str]:
        """All that stands for an item: its kind, or a table that gives one."""
        return [*self.kinds_of("item"), *self.loot.tables, *sorted(self.loot.tiered)]


def _in_full(areas: Any) -> Any:
    """The areas that have depths, each with the keys of the one that it is like. A quest is not inherited."""
    if not (isinstance(areas, Mapping) and all(isinstance(row, Mapping) for row in areas.values())):
        return areas
    models = {name: row for name, row in areas.items() if "like" not in row}
    full, faults = {}, []
    for name, row in areas.items():
        if isinstance(like := row.get("like"), str):
            faults += unknowns(AREAS, ("areas", name, "like"), "area", [like], models)
            row = overlay(
                {k: v for k, v in models.get(like, {}).items() if k not in ("depths", "quest")}, row
            )
        if row.get("depths") != ():
            full[name] = row
    if faults:
        raise TableError(*faults)
    return full
