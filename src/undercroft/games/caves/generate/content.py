"""A pack's cave content, made ready for the generator."""

from typing import ClassVar

from undercroft.games.caves.generate import nature, placing
from undercroft.games.caves.pack.room_files import read_layouts
from undercroft.games.caves.pack.spots import SPOTS
from undercroft.games.caves.pack.tables import EVERYWHERE, CaveTables
from undercroft.games.caves.style import CAVES
from undercroft.model.tiles import TILE_IDS
from undercroft.packs.chances import ALWAYS, Links
from undercroft.packs.pack import Pack
from undercroft.platformer.generate.content import GameContent, LevelContent
from undercroft.platformer.generate.rows import Layout, LegendRow


class CaveContent(GameContent):
    """All of a pack's cave content. It hands out that of each sort of level, and keeps it."""

    def __init__(self, pack: Pack, layouts: tuple[Layout, ...] | None = None) -> None:
        """`layouts` are for a pack with faulty room files, whose other rooms are still to be tried."""
        self.tables = tables = pack.prepared(CaveTables)
        drawn = pack.prepared(read_layouts) if layouts is None else layouts
        super().__init__(tables.tiles, tables.kinds, drawn, tables.lists)
        self.named = {layout.name: layout for layout in drawn}
        #: Whether a user's pack had a hand in it.
        self.is_own = bool(pack.record)
        natural = bytearray(TILE_IDS)
        for name, rock in tables.rocks.items():
            for tile in (name, *(rock.veins.names if rock.veins else ())):
                natural[tables.tiles.id(tile)] = tables.tiles.id(name)
        self.natural = bytes(natural)
        self._levels: dict[tuple[int, frozenset[str]], CaveLevelContent] = {}

    def for_level(self, depth: int, tags: frozenset[str]) -> "CaveLevelContent":
        if (depth, tags) not in self._levels:
            self._levels[depth, tags] = CaveLevelContent(self, depth, tags)
        return self._levels[depth, tags]


class CaveLevelContent(LevelContent):
    """What a cave of this depth, with these features and events, is made from."""

    shared: CaveContent
    spots = SPOTS
    also_serves: ClassVar = {"drop": "open_drop", "lake": "open_lake", "bottom_side": "side"}
    sticky_kinds = ("web",)
    ladder = ("ladder", "ladder_top")
    platform = "branch"
    monuments = (
        *("tree_trunk", "tree_top", "altar", "hull", "statue"),
        *("trap_floor", "trap_ceiling", "trap_door"),
    )
    materials_file = "caves/terrain.toml"
    finish_room = staticmethod(nature.finish_room)
    place = staticmethod(placing.place)
    whole_obstacles = staticmethod(placing.whole_traps)
    before_removal = staticmethod(placing.lower_onto_grave)

    def __init__(self, shared: CaveContent, depth: int, tags: frozenset[str]) -> None:
        self.tables = tables = shared.tables
        area_name = tables.area_at[depth]
        self.area = tables.areas[area_name]
        self.room_size = self.area.room_size
        lineage = tables.lineage(area_name)
        features = (*tables.own_features, *CAVES.features)
        themes = (*(feature for feature in features if feature in tags), *lineage)
        materials: dict[str, Links] = {}
        legend: dict[str, LegendRow] = {}
        side_rooms, self.border = ALWAYS, ""
        for theme in (EVERYWHERE, *reversed(themes)):
            if terrain := tables.terrains.get(theme):
                materials |= terrain.materials
                legend |= terrain.legend
                side_rooms = terrain.side_rooms or side_rooms
                self.border = terrain.border or self.border
        rolls = {name: roll for name, roll in tables.rolls.items() if any(it in roll.areas for it in lineage)}
        super().__init__(
            shared,
            depth=depth,
            area_name=area_name,
            themes=themes,
            tags=tags,
            materials=materials,
            legend=legend,
            rolls=rolls,
        )
        forcing = (self.area.rooms, *(it.rooms for name, it in tables.own_features.items() if name in tags))
        # A name is missing only while a faulty pack is checked, which reports it.
        self.forced_rooms = [shared.named[it] for rooms in forcing for it in rooms if it in shared.named]
        self.side_rooms = side_rooms.at(depth)
        self.solid = self.tile_chain(Links("solid"))
        self.rocks: nature.Rocks = [None] * TILE_IDS
        for name, rock in tables.rocks.items():
            veins = self.tile_chain(rock.veins) if rock.veins else None
            self.rocks[tables.tiles.id(name)] = veins, self.entity_chain(rock.buried) if rock.buried else None

    def suits(self, layout: Layout, /) -> bool:
        return (
            layout.kind[0] in self.tables.slots or (len(layout.rows[0]), len(layout.rows)) == self.room_size
        )
