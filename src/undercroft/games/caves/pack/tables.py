"""Read and check a pack's cave tables."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Final, TypeVar

from undercroft.games.caves.pack.rows import EVENTS, CaveArea, Notice, RockRow, ShopRow, Slot, TerrainRow
from undercroft.games.caves.pack.spots import SPOTS
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.traps import TILES_OF_TRAP
from undercroft.packs.areas import like_problems, lineage_in, span_problems
from undercroft.packs.chances import Chance, Links
from undercroft.packs.diagnostics import (
    BACKWARDS,
    NAME,
    Diagnostic,
    Keys,
    PackError,
    complaint,
    complaints_in,
    unknown_names,
)
from undercroft.packs.pack import Pack, builtin_pack
from undercroft.platformer.generate.rows import LegendRow, Roll

T = TypeVar("T")

#: What a roll or a room can depend on.
TAGS: Final = (*CAVES.features, *EVENTS)
#: The terrain that lies under every other.
EVERYWHERE: Final = "all"


class CaveTables:
    """All that a pack says about caves, rooms apart. Every name in it is known to mean something."""

    def __init__(self, pack: Pack) -> None:
        self._problems: list[Diagnostic] = []
        self.tiles = pack.tiles("caves")
        self.kinds = pack.kinds("caves")
        self.areas = _rows(pack, "areas", CaveArea)
        if pack.layer.hides("caves/areas.toml"):
            # The other tables and the rooms name the built-in areas, so those stay, out of the run.
            for name, area in _rows(builtin_pack(CAVES), "areas", CaveArea).items():
                self.areas.setdefault(name, area.__replace__(depths=()))
        self._likes = {name: area.like for name, area in self.areas.items()}
        self.terrains = _rows(pack, "terrain", TerrainRow)
        self.slots = _rows(pack, "slots", Slot)
        self.rocks = _rows(pack, "rocks", RockRow)
        self.rolls = _rows(pack, "spawns", Roll)
        self.shops = _rows(pack, "shops", ShopRow)
        self.notices = _rows(pack, "messages", Notice)
        self.lists = _rows(pack, "loot", tuple[str, ...])
        #: The area of each level, from level 1.
        self.area_at = self._lay_out_areas()
        #: For each level, the chance of each feature or event that it can have.
        self.odds = self._spread_odds(_rows(pack, "features", dict[str, str | tuple[str, ...]]))
        self.themes = (*self.areas, *CAVES.features)
        materials = [name for terrain in self.terrains.values() for name in terrain.materials]
        self.tile_names = dict.fromkeys([*self.tiles.by_name, *materials])
        self.entity_names = dict.fromkeys([*self.kinds, *self.lists])
        self._check_terrains()
        self._check_contents()
        self._check_rolls()
        if self._problems:
            raise PackError(*self._problems)

    def lineage(self, area: str) -> tuple[str, ...]:
        """The area, then the one that it is like, and so on."""
        return lineage_in(self._likes, area)

    def _lay_out_areas(self) -> dict[int, str]:
        self._problems += like_problems("caves/areas.toml", (), self._likes)
        for name in self.areas:
            if name in (*CAVES.features, EVERYWHERE) or not NAME.fullmatch(name):
                self._note("areas", (name,), "an area needs a lower_snake_case name that no feature has.")
        spans = {name: (area.depths[0], area.depths[-1]) for name, area in self.areas.items() if area.depths}
        self._problems += span_problems("caves/areas.toml", (), spans)
        area_at = {depth: name for name, (first, last) in spans.items() for depth in range(first, last + 1)}
        return dict(sorted(area_at.items()))

    def _spread_odds(
        self, rows: Mapping[str, dict[str, str | tuple[str, ...]]]
    ) -> dict[int, dict[str, Chance]]:
        odds: dict[int, dict[str, Chance]] = {depth: {} for depth in self.area_at}
        for tag, by_area in rows.items():
            self._know("features", (tag,), "feature", [tag], TAGS)
            chances = {}
            for area, written in by_area.items():
                self._know("features", (tag, area), "area", [area], self.areas)
                texts = [written] if isinstance(written, str) else list(written) or ["never"]
                try:
                    chances[area] = [None if text == "never" else Chance(text) for text in texts]
                except ValueError as error:
                    self._add("features", (tag, area), complaints_in(error, ", or never."))
            for depth, area in self.area_at.items():
                series = next((chances[name] for name in self.lineage(area) if name in chances), [None])
                chance = series[min(depth - self.areas[area].depths[0], len(series) - 1)]
                if chance and self.areas[area].plan == "path":
                    odds[depth][tag] = chance
        return odds

    def _check_terrains(self) -> None:
        letters = {slot.letter: name for name, slot in self.slots.items()}
        for name, slot in self.slots.items():
            if letters[slot.letter] != name:
                self._note(
                    "slots", (name, "letter"), f"{letters[slot.letter]} has this letter. Pick another."
                )
        for theme, terrain in self.terrains.items():
            self._know("terrain", (theme,), "area or feature", [theme], (EVERYWHERE, *self.themes))
            for name, links in terrain.materials.items():
                keys: Keys = (theme, "materials", name)
                if name in self.tiles.by_name:
                    self._note("terrain", keys, "a tile has this name. Give the material another.")
                self._know("terrain", keys, "tile", links.names, self.tile_names)
            for glyph, mark in terrain.legend.items():
                keys = (theme, "legend", glyph)
                if len(glyph) != 1 or glyph in letters:
                    self._note("terrain", keys, "a legend's key is one character that is no slot's letter.")
                usual = self.terrains.get(EVERYWHERE, TerrainRow()).legend.get(glyph, LegendRow())
                if (usual.role == "door") != (mark.role == "door"):
                    self._note("terrain", keys, "a character is a door everywhere or nowhere. Pick another.")
                self._add("terrain", keys, self.mark_problems(mark))

    def mark_problems(self, mark: LegendRow) -> Iterator[Diagnostic]:
        """What is wrong with a legend's entry."""
        for name in _names(mark.entity):
            if name in TILES_OF_TRAP:
                yield complaint(f"{name!r} is placed by its tile. Draw that, and the entity follows.", name)
        yield from unknown_names("tile", _names(mark.tile) + _names(mark.otherwise), self.tile_names)
        yield from unknown_names("entity kind", _names(mark.entity), self.entity_names)

    def _check_contents(self) -> None:
        for name, members in self.lists.items():
            if name in self.kinds:
                self._note("loot", (name,), "an entity kind has this name. Give the list another.")
            self._know("loot", (name,), "entity kind", members, self.kinds)
        for name, rock in self.rocks.items():
            self._know("rocks", (name,), "tile", (name, *_names(rock.veins)), self.tiles.by_name)
            self._know("rocks", (name, "buried"), "entity kind", _names(rock.buried), self.entity_names)
        for name, shop in self.shops.items():
            self._know("shops", (name, "stock"), "entity kind", _names(shop.stock), self.entity_names)
            self._know("shops", (name, "fallback"), "entity kind", [shop.fallback], self.kinds)
        for name in self.notices:
            self._know("messages", (name,), "feature", [name], TAGS)

    def _check_rolls(self) -> None:
        placeable = self.tiles.by_name | self.entity_names
        for name, roll in self.rolls.items():
            self._know("spawns", (name, "areas"), "area", roll.areas, self.areas)
            self._know("spawns", (name, "spot"), "spot", [roll.spot], SPOTS)
            if roll.depths[0] > roll.depths[1]:
                self._note("spawns", (name, "depths"), BACKWARDS)
            self._know("spawns", (name, "when"), "feature", roll.when, TAGS)
            self._know("spawns", (name, "unless"), "feature", roll.unless, TAGS)
            self._know("spawns", (name, "chain"), "entity kind or tile", roll.chain.names, placeable)

    def _know(self, file: str, keys: Keys, what: str, names: Iterable[str], known: Collection[str]) -> None:
        self._add(file, keys, unknown_names(what, names, known))

    def _note(self, file: str, keys: Keys, text: str) -> None:
        self._add(file, keys, [complaint(text)])

    def _add(self, file: str, keys: Keys, complaints: Iterable[Diagnostic]) -> None:
        self._problems += [each.under(f"caves/{file}.toml", keys) for each in complaints]


def _rows(pack: Pack, file: str, shape: type[T]) -> dict[str, T]:
    return pack.shaped(f"caves/{file}.toml", dict[str, shape])  # type: ignore[valid-type]


def _names(links: Links | None) -> tuple[str, ...]:
    return links.names if links else ()
