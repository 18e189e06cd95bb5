"""Read a pack's dungeon tables. `checks.py` says whether what they name exists."""

from collections.abc import Mapping
from typing import Any, Final

from undercroft.games.dungeon.pack.rows import (
    AreaTables,
    Arena,
    DungeonArea,
    DungeonFeature,
    LootTables,
    RoomSpec,
    ShapedRoom,
    Traps,
    Weights,
)
from undercroft.model.errors import UndercroftError
from undercroft.model.room_graph import RoomGraph, room_graph
from undercroft.packs.diagnostics import PackError, at_key
from undercroft.packs.features import Exclusions, declared
from undercroft.packs.layer import overlay
from undercroft.packs.pack import Pack
from undercroft.packs.table_checks import KeyChecks, lineage_in

AREAS: Final = "dungeon/areas.toml"
ARENAS: Final = "dungeon/arenas.toml"
FEATURES: Final = "dungeon/features.toml"
GRAPHS: Final = "dungeon/graphs.toml"
LOOT: Final = "dungeon/loot.toml"
ROOMS: Final = "dungeon/rooms.toml"
TRAPS: Final = "dungeon/traps.toml"

#: Loot tables may name one another, this deep.
DEEPEST_TABLE: Final = 16
MOST_TURNS: Final = 100
#: In `fixed_floors`, this takes back a built-in entry.
REGULAR: Final = "regular"
EVERY_AREA: Final = "every_area"


class DungeonTables:
    def __init__(self, pack: Pack) -> None:
        self.tiles = pack.tiles("dungeon")
        self.kinds = pack.kinds("dungeon")
        tables = pack.tables(AREAS)
        self.is_blank = pack.layer.blank
        tables.pop(EVERY_AREA, None)
        written = tables.get("areas")
        world = pack.shaped(
            AREAS, AreaTables, tables | {"areas": _in_full(written, _usual_area(pack))} if written else tables
        )
        self.features = pack.shaped(
            FEATURES,
            dict[str, DungeonFeature],
            declared(pack.tables(FEATURES), pack.styles["dungeon"].features),
        )
        self.exclusions = Exclusions({name: it.excludes for name, it in self.features.items()})
        fixed_floors = {depth: name for depth, name in world.fixed_floors.items() if name != REGULAR}
        self.world = world.__replace__(fixed_floors=fixed_floors)
        #: Those left out of the run too.
        self.area_names = tuple(written or ())
        likes = _likes(written or {})
        #: For each area of the run that is like another: that one, the one that it is like, and so on.
        self._models = {name: lineage_in(likes, name)[1:] for name, area in world.areas.items() if area.like}
        self.traps = pack.shaped(TRAPS, Traps)
        loot = {**pack.builtin_tables(LOOT), **pack.layer.tables.get(LOOT, {})} if self.is_blank else None
        self.loot = pack.shaped(LOOT, LootTables, loot)
        self.arenas = pack.shaped(ARENAS, dict[str, Arena])
        self.graphs = {name: _graph(name, table) for name, table in pack.tables(GRAPHS).items()}
        self.shaped_rooms = _shaped_rooms(pack) if self.is_blank else {}
        self.rooms = {name: self._spec(row) for name, row in self.shaped_rooms.items()}
        self.rooms |= {} if self.is_blank else pack.shaped(ROOMS, dict[str, RoomSpec])
        for name, row in pack.layer.tables.get(ROOMS, {}).items():
            if self.rooms[name].queue and isinstance(row.get("weight"), int):
                self.rooms[name] = self.rooms[name].__replace__(turns=min(row["weight"], MOST_TURNS))
        if self._models:
            self.rooms = {name: self.spread(spec) for name, spec in self.rooms.items()}

    def _spec(self, row: ShapedRoom) -> RoomSpec:
        spec = RoomSpec(sides=row.sides, weight=row.weight, areas=row.areas, depths=row.depths)
        if row.shape != "plain":
            return spec.__replace__(role="connection")
        return spec.__replace__(stairs=dict.fromkeys(self.area_names, row.stairs), merges="never")

    def spread(self, spec: RoomSpec) -> RoomSpec:
        """A room's row, with what it says of an area said also of those that are like it."""

        def widened(weights: Weights) -> Weights:
            pairs = [(heir, like) for heir, models in self._models.items() for like in reversed(models)]
            return {heir: weights[like] for heir, like in pairs if like in weights} | weights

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


def _shaped_rooms(pack: Pack) -> dict[str, ShapedRoom]:
    """No floor can do without a corridor."""
    rooms = pack.shaped(ROOMS, dict[str, ShapedRoom])
    if all(row.shape == "plain" for row in rooms.values()):
        rooms.setdefault("passage", ShapedRoom("tunnel", (3, 10)))
    return rooms


def _graph(name: str, table: object) -> RoomGraph:
    try:
        return room_graph(table)
    except UndercroftError as error:
        raise PackError(at_key(GRAPHS, (name,), str(error))) from None


def _usual_area(pack: Pack) -> Mapping[str, Any]:
    """It lies under a replaced file too: a pack that was written before it counts on what it gives."""
    own = pack.layer.tables.get(AREAS, {}).get(EVERY_AREA, {})
    if own != {}:
        from undercroft.packs.schema_errors import schema_errors

        # Any of its keys may be left to the areas themselves.
        errors = schema_errors(AREAS, own, DungeonArea, (EVERY_AREA,))
        if misfits := [it for it in errors if not (it.is_gap and len(it.keys) == 2)]:
            raise PackError(*misfits)
    return overlay(pack.builtin_tables(AREAS)[EVERY_AREA], own)


def _in_full(areas: Any, usual: Mapping[str, Any]) -> Any:
    """The areas that have depths, each with the keys of the one that it is like. A quest is not inherited."""
    if not (isinstance(areas, Mapping) and all(isinstance(row, Mapping) for row in areas.values())):
        return areas
    likes = _likes(areas)
    checks = KeyChecks([], AREAS, "areas")
    checks.know_likes(likes)
    if checks.problems:
        raise PackError(*checks.problems)
    full = {}
    for name, own in areas.items():
        row: dict[str, Any] = {}
        for model in reversed(lineage_in(likes, name)[1:]):
            given = {key: value for key, value in areas[model].items() if key not in ("depths", "quest")}
            row = overlay(_yielding(row, given), given)
        if (row := overlay(_yielding(row, own), own)).get("depths") != ():
            # Only quotas are merged: a default that was merged into a table of weights would stay among them.
            full[name] = {**_yielding(usual, row), **row}
            if isinstance(row.get("quotas"), dict):
                full[name]["quotas"] = overlay(usual.get("quotas", {}), row["quotas"])
    return full


def _yielding(model: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """`graph` and `locks` are one choice, so an area that makes it inherits neither."""
    chosen = ("graph", "locks") if "graph" in own or "locks" in own else ()
    return {key: value for key, value in model.items() if key not in chosen}


def _likes(areas: Mapping[str, Mapping[str, Any]]) -> dict[str, str]:
    return {name: like if isinstance(like := row.get("like"), str) else "" for name, row in areas.items()}
