"""What a game hands the generator: tiles, kinds, layouts, a legend and rolls, and its own ways with them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from msgspec import Struct

from undercroft.core.rng import Rng
from undercroft.model.tiles import TILE_IDS, TileSet
from undercroft.packs.chances import Links
from undercroft.packs.diagnostics import PackError, RoomError, at_key, one
from undercroft.packs.kinds import Kind
from undercroft.packs.roll_chain import RollChain, evenly
from undercroft.platformer.generate.draft import LevelDraft
from undercroft.platformer.generate.rooms import Room
from undercroft.platformer.generate.rows import Layout, LegendEntry, LegendRow, Roll
from undercroft.platformer.generate.spots import PLAIN_SPOTS, Spot, put

T = TypeVar("T")


class Pool(Struct, frozen=True):
    layouts: tuple[Layout, ...]
    weights: tuple[int, ...]
    #: Whether any of them has an `at_most`.
    limited: bool


class Spawn(Struct, frozen=True):
    """A roll that this sort of level makes."""

    name: str
    roll: Roll
    chain: RollChain
    levels: tuple[int, int]
    #: Everything that the chain can give.
    kinds: frozenset[str]


class GameContent:
    """What a game's levels share. Its tiles include air, as 0, `bedrock`, `entrance` and `exit`."""

    def __init__(
        self,
        tiles: TileSet,
        kinds: Mapping[str, Kind],
        layouts: Iterable[Layout],
        lists: Mapping[str, Sequence[str]],
    ) -> None:
        self.tiles = tiles
        self.kinds = kinds
        self.lists = lists
        self.list_chains = {name: evenly(members) for name, members in lists.items()}
        self.layouts: dict[tuple[str, str], list[Layout]] = {}
        for layout in layouts:
            for theme in layout.area:
                for kind in layout.kind:
                    self.layouts.setdefault((theme, kind), []).append(layout)
        #: For a natural rock or one of its veins, the rock's id. For any other tile, 0.
        self.natural = bytes(TILE_IDS)


class LevelContent:
    """What one sort of level is made from. A game overrides the class's tables and the last five methods.

    `themes` are where its layouts come from, the most particular first, and `tags` its features and events.
    Among `materials`, `plain` is the ground that is put under an entrance.
    """

    spots: ClassVar[Mapping[str, Spot]] = PLAIN_SPOTS
    #: A layout of the second kind serves as one of the first too.
    also_serves: ClassVar[Mapping[str, str]] = {"drop": "open_drop"}
    #: The kinds of entity that make their cell sticky.
    sticky_kinds: ClassVar[tuple[str, ...]] = ()
    #: The tiles of a ladder's rungs and of its top, if the game has ladders for a trail to use.
    ladder: ClassVar[tuple[str, ...]] = ()
    #: The tile that holds from above only, if it has one.
    platform: ClassVar[str] = ""
    #: The tiles that a trail goes a long way round rather than dig through.
    monuments: ClassVar[tuple[str, ...]] = ()
    #: The file to blame for a faulty material.
    materials_file: ClassVar[str] = "terrain.toml"

    def __init__(
        self,
        shared: GameContent,
        *,
        depth: int,
        area_name: str,
        themes: tuple[str, ...],
        tags: frozenset[str],
        materials: Mapping[str, Links],
        legend: Mapping[str, LegendRow],
        rolls: Mapping[str, Roll],
    ) -> None:
        self._worked_out: dict[object, Any] = {}
        self.shared = shared
        self.depth = depth
        self.area_name = area_name
        self.themes = themes
        self.tags = tags
        self._meanings: dict[str, Any] = {name: tile.id for name, tile in shared.tiles.by_name.items()}
        self._materials = materials
        self.plain = self.tile_chain(Links("plain"))
        self._legend = self._bind_legend(legend)
        self._own_legends: dict[str, dict[str, LegendEntry]] = {}
        self._pools: dict[str, Pool] = {}
        self.spawns = tuple(
            Spawn(name, roll, self.entity_chain(roll.chain), roll.levels.at(depth), self._kinds(roll.chain))
            for name, roll in rolls.items()
            if tags.issuperset(roll.when)
            and tags.isdisjoint(roll.unless)
            and roll.depths[0] <= depth <= roll.depths[1]
        )

    def worked_out(self, work: "Callable[[LevelContent], T]") -> T:
        """What `work` makes of this content, once."""
        if work not in self._worked_out:
            self._worked_out[work] = work(self)
        result: T = self._worked_out[work]
        return result

    def entity_chain(self, links: Links) -> RollChain:
        return links.bind(self.depth, self.shared.list_chains)

    def _kinds(self, links: Links) -> frozenset[str]:
        return frozenset(kind for name in links.names for kind in self.shared.lists.get(name, (name,)))

    def legend(self, layout: Layout) -> dict[str, LegendEntry]:
        if not layout.legend:
            return self._legend
        if layout.name not in self._own_legends:
            self._own_legends[layout.name] = self._legend | self._bind_legend(layout.legend)
        return self._own_legends[layout.name]

    def pool(self, kind: str) -> Pool:
        """The layouts of a kind, from the most particular theme that has any."""
        if kind not in self._pools:
            layouts = next(filter(None, (self._usable(theme, kind) for theme in self.themes)), None)
            if not layouts:
                raise RoomError(
                    f"Level {self.depth} needs {one(kind)} layout, and the pack has none that it can use. "
                    f"Add a room with 'area: {self.area_name}' and 'kind: {kind}'.",
                    rooms=(),
                    reason=f"no {kind} in {self.area_name}",
                )
            layouts = [layout for layout in layouts if layout.exclusive] or layouts
            limited = any(layout.at_most is not None for layout in layouts)
            self._pools[kind] = Pool(tuple(layouts), tuple(layout.weight for layout in layouts), limited)
        return self._pools[kind]

    def _usable(self, theme: str, kind: str) -> list[Layout]:
        drawn = self.shared.layouts
        layouts = (*drawn.get((theme, kind), ()), *drawn.get((theme, self.also_serves.get(kind, "")), ()))
        return [
            layout
            for layout in {layout.name: layout for layout in layouts}.values()
            if layout.weight
            and self.suits(layout)
            and layout.depths[0] <= self.depth <= layout.depths[1]
            and self.tags.issuperset(layout.when)
        ]

    def _bind_legend(self, legend: Mapping[str, LegendRow]) -> dict[str, LegendEntry]:
        return {
            glyph: LegendEntry(
                self.tile_chain(mark.tile) if mark.tile else None,
                self.entity_chain(mark.entity) if mark.entity else None,
                self.tile_chain(mark.otherwise) if mark.otherwise else None,
                mark.properties,
                mark.role,
            )
            for glyph, mark in legend.items()
        }

    def tile_chain(self, links: Links, within: tuple[str, ...] = ()) -> RollChain:
        for name in links.names:
            if name in self._meanings:
                continue
            keys = (self.area_name, "materials", name)
            if name in within:
                raise PackError(at_key(self.materials_file, keys, "it is made of itself. End it in a tile."))
            if name not in self._materials:
                raise PackError(
                    at_key(self.materials_file, keys, "a room uses it, but this area lacks it. Add it.")
                )
            self._meanings[name] = self.tile_chain(self._materials[name], (*within, name))
        return links.bind(self.depth, self._meanings)

    def suits(self, layout: Layout, /) -> bool:
        """Whether a layout of the right theme, kind and depth can be used."""
        return True

    def finish_room(self, draft: LevelDraft, room: Room, rng: Rng, /) -> None:
        """Change a room that has just been painted."""

    def place(self, draft: LevelDraft, name: str, cell: int, roll: Roll, rng: Rng, /) -> bool:
        """Put what a roll gave on its spot. False if there is no room for it after all."""
        return put(draft, name, cell, roll, self.spots[roll.spot]) is not None

    def whole_obstacles(self, draft: LevelDraft, cells: set[int], /) -> set[int]:
        """These cells of obstacles, and any others that must be removed with them."""
        return cells

    def before_removal(self, draft: LevelDraft, cell: int, /) -> None:
        """An obstacle's tile is about to be taken out of the player's way."""
