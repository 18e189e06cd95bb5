"""A pack's content, made ready for one sort of level: its layouts, inks, rocks and rolls."""

from collections.abc import Mapping
from typing import Any, Final

from msgspec import Struct

from undercroft.games.caves.pack.room_files import Layout, read_layouts
from undercroft.games.caves.pack.rows import Mark, Roll
from undercroft.games.caves.pack.tables import EVERYWHERE, CaveTables
from undercroft.games.caves.style import CAVES
from undercroft.model.errors import UndercroftError
from undercroft.model.parts import Properties
from undercroft.model.tiles import TILE_IDS
from undercroft.packs.chances import ALWAYS, Links
from undercroft.packs.diagnostics import Fault, TableError, one
from undercroft.packs.pack import Pack
from undercroft.packs.roll_chain import RollChain, evenly

#: A layout of the second kind serves as one of the first too.
ALSO_SERVES: Final = {"drop": "open_drop", "lake": "open_lake", "bottom_side": "side"}
_TERRAIN: Final = "caves/terrain.toml"


class Ink(Struct, frozen=True):
    """A character of the legend, with its names turned into dice. Tiles come up as their ids."""

    tile: RollChain | None
    entity: RollChain | None
    otherwise: RollChain | None
    properties: Properties
    role: str


class Pool(Struct, frozen=True):
    layouts: tuple[Layout, ...]
    weights: tuple[int, ...]
    #: Whether any of them has an `at_most`.
    limited: bool


class Spawn(Struct, frozen=True):
    """A roll that this sort of level makes."""

    name: str
    roll: Roll
    dice: RollChain
    levels: tuple[int, int]
    #: Everything that the dice can give.
    kinds: frozenset[str]


class Workshop:
    """All of a pack's cave content. It hands out kits, and keeps them."""

    def __init__(self, pack: Pack, layouts: tuple[Layout, ...] | None = None) -> None:
        """`layouts` are for a pack with faulty room files, whose other rooms are still to be tried."""
        self.tables = tables = pack.prepared(CaveTables)
        #: Whether a user's pack had a hand in it.
        self.is_own = bool(pack.record)
        self.lists = {name: evenly(members) for name, members in tables.lists.items()}
        self.layouts: dict[tuple[str, str], list[Layout]] = {}
        for layout in pack.prepared(read_layouts) if layouts is None else layouts:
            for theme in layout.area:
                for kind in layout.kind:
                    self.layouts.setdefault((theme, kind), []).append(layout)
        natural = bytearray(TILE_IDS)
        for name, rock in tables.rocks.items():
            for tile in (name, *(rock.veins.names if rock.veins else ())):
                natural[tables.tiles.id(tile)] = tables.tiles.id(name)
        #: For a natural rock or one of its veins, the rock's id. For any other tile, 0.
        self.natural = bytes(natural)
        self._kits: dict[tuple[int, frozenset[str]], Kit] = {}

    def kit(self, depth: int, tags: frozenset[str]) -> "Kit":
        if (depth, tags) not in self._kits:
            self._kits[depth, tags] = Kit(self, depth, tags)
        return self._kits[depth, tags]


class Kit:
    """What a level of this depth, with these features and events, is made from."""

    def __init__(self, workshop: Workshop, depth: int, tags: frozenset[str]) -> None:
        self.workshop = workshop
        self.tables = tables = workshop.tables
        self.depth = depth
        self.tags = tags
        self.area_name = tables.area_at[depth]
        self.area = tables.areas[self.area_name]
        lineage = tables.lineage(self.area_name)
        #: Where its layouts and terrain come from, the most particular first.
        self.themes = (*(feature for feature in CAVES.features if feature in tags), *lineage)
        self._meanings: dict[str, Any] = {name: tile.id for name, tile in tables.tiles.by_name.items()}
        self._materials: dict[str, Links] = {}
        legend: dict[str, Mark] = {}
        side_rooms = ALWAYS
        for theme in (EVERYWHERE, *reversed(self.themes)):
            if terrain := tables.terrains.get(theme):
                self._materials |= terrain.materials
                legend |= terrain.legend
                side_rooms = terrain.side_rooms or side_rooms
        self.side_rooms = side_rooms.at(depth)
        self.solid = self._tile_dice(Links("solid"))
        self.plain = self._tile_dice(Links("plain"))
        self._inks = self._mix_inks(legend)
        self._own_inks: dict[str, dict[str, Ink]] = {}
        self._pools: dict[str, Pool] = {}
        #: By tile id, the dice for its veins and for what is buried in it.
        self.rocks: list[tuple[RollChain | None, RollChain | None] | None] = [None] * TILE_IDS
        for name, rock in tables.rocks.items():
            veins = self._tile_dice(rock.veins) if rock.veins else None
            self.rocks[tables.tiles.id(name)] = veins, self.entity_dice(rock.buried) if rock.buried else None
        self.spawns = tuple(
            Spawn(name, roll, self.entity_dice(roll.chain), roll.levels.at(depth), self._outcomes(roll.chain))
            for name, roll in tables.rolls.items()
            if any(area in roll.areas for area in lineage)
            and tags.issuperset(roll.when)
            and tags.isdisjoint(roll.unless)
            and roll.depths[0] <= depth <= roll.depths[1]
        )

    def entity_dice(self, links: Links) -> RollChain:
        return links.bind(self.depth, self.workshop.lists)

    def _outcomes(self, links: Links) -> frozenset[str]:
        return frozenset(kind for name in links.names for kind in self.tables.lists.get(name, (name,)))

    def inks(self, layout: Layout) -> dict[str, Ink]:
        if not layout.legend:
            return self._inks
        if layout.name not in self._own_inks:
            self._own_inks[layout.name] = self._inks | self._mix_inks(layout.legend)
        return self._own_inks[layout.name]

    def pool(self, kind: str) -> Pool:
        """The layouts of a kind, from the most particular theme that has any."""
        if kind not in self._pools:
            layouts = next(filter(None, (self._usable(theme, kind) for theme in self.themes)), None)
            if not layouts:
                raise UndercroftError(
                    f"Level {self.depth} needs {one(kind)} layout, and the pack has none that it can use. "
                    f"Add a room with 'area: {self.area_name}' and 'kind: {kind}'."
                )
            layouts = [layout for layout in layouts if layout.exclusive] or layouts
            limited = any(layout.at_most is not None for layout in layouts)
            self._pools[kind] = Pool(tuple(layouts), tuple(layout.weight for layout in layouts), limited)
        return self._pools[kind]

    def _usable(self, theme: str, kind: str) -> list[Layout]:
        drawn = self.workshop.layouts
        layouts = (*drawn.get((theme, kind), ()), *drawn.get((theme, ALSO_SERVES.get(kind, "")), ()))
        return [
            layout
            for layout in {layout.name: layout for layout in layouts}.values()
            if layout.weight
            and layout.depths[0] <= self.depth <= layout.depths[1]
            and self.tags.issuperset(layout.when)
        ]

    def _mix_inks(self, legend: Mapping[str, Mark]) -> dict[str, Ink]:
        return {
            glyph: Ink(
                self._tile_dice(mark.tile) if mark.tile else None,
                self.entity_dice(mark.entity) if mark.entity else None,
                self._tile_dice(mark.otherwise) if mark.otherwise else None,
                mark.properties,
                mark.role,
            )
            for glyph, mark in legend.items()
        }

    def _tile_dice(self, links: Links, within: tuple[str, ...] = ()) -> RollChain:
        for name in links.names:
            if name in self._meanings:
                continue
            keys = (self.area_name, "materials", name)
            if name in within:
                raise TableError(Fault(_TERRAIN, keys, "it is made of itself. End it in a tile."))
            if name not in self._materials:
                raise TableError(Fault(_TERRAIN, keys, "a room uses it, but this area lacks it. Add it."))
            self._meanings[name] = self._tile_dice(self._materials[name], (*within, name))
        return links.bind(self.depth, self._meanings)
