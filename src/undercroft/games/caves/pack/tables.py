"""Read and check a pack's cave tables."""

from collections.abc import Iterator, Mapping
from typing import Final, TypeAlias, TypeVar

from undercroft.games.caves.pack.rows import (
    EVENTS,
    ROOM_SIZE,
    CaveArea,
    Notice,
    RockRow,
    ShopRow,
    Slot,
    TerrainRow,
)
from undercroft.games.caves.pack.sizes import size_fault
from undercroft.games.caves.pack.spots import SPOTS
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.traps import TILES_OF_TRAP
from undercroft.model.errors import UndercroftError
from undercroft.model.hero import Hero, hero_from_keys
from undercroft.packs.chances import Chance, Links
from undercroft.packs.diagnostics import NAME, Diagnostic, PackError, complaint, complaints_in, unknown_names
from undercroft.packs.features import Exclusions, Feature, check_features, declared
from undercroft.packs.pack import Pack, builtin_pack
from undercroft.packs.table_checks import KeyChecks, lineage_in
from undercroft.platformer.generate.rows import LegendRow, Roll

T = TypeVar("T")
#: One chance for a whole area, or one for each of its levels.
_Odds: TypeAlias = str | tuple[str, ...]

#: What a roll or a room can depend on.
TAGS: Final = (*CAVES.features, *EVENTS)
#: The terrain that lies under every other.
EVERYWHERE: Final = "all"
_EXCLUDES: Final = "excludes"
_SHAPE: Final = ("room_size", "size", "direction")


class CaveTables:
    """All that a pack says about caves, rooms apart. Every name in it is known to mean something."""

    def __init__(self, pack: Pack) -> None:
        self._problems: list[Diagnostic] = []
        self.is_blank = pack.layer.blank
        self.tiles = pack.tiles("caves")
        self.kinds = pack.kinds("caves")
        self.areas = _rows(pack, "areas", CaveArea)
        if "caves/areas.toml" in pack.layer.replaces:
            # The other tables and the rooms name the built-in areas, so those stay, out of the run.
            for name, area in _rows(builtin_pack(CAVES), "areas", CaveArea).items():
                self.areas.setdefault(name, area.__replace__(depths=()))
        self._likes = {name: area.like for name, area in self.areas.items()}
        self._inherit_shapes(pack.tables("caves/areas.toml"))
        self.terrains = _rows(pack, "terrain", TerrainRow)
        self.slots = _rows(pack, "slots", Slot)
        self.rocks = _rows(pack, "rocks", RockRow)
        self.rolls = _rows(pack, "spawns", Roll)
        self.shops = _rows(pack, "shops", ShopRow)
        self.notices = _rows(pack, "messages", Notice)
        self.lists = _rows(pack, "loot", tuple[str, ...])
        #: Whom the pack's levels are for, unless the options say.
        self.hero = self._read_hero(pack)
        #: The area of each level, from level 1.
        self.area_at = self._lay_out_areas()
        #: For each level, the chance of each feature or event that it can have.
        self.odds = self._spread_odds(self._read_features(pack))
        self.themes = (*self.areas, *(tag for tag in self.tags if tag not in EVENTS))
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

    def _inherit_shapes(self, written: Mapping[str, Mapping[str, object]]) -> None:
        """The rooms that an area takes from another are of no use without their size."""
        own = dict(self.areas)
        for name, area in own.items():
            for model in () if area.plan == "lair" else reversed(self.lineage(name)):
                shape = {key: getattr(own[model], key) for key in _SHAPE if key in written.get(model, ())}
                self.areas[name] = self.areas[name].__replace__(**shape)

    def _read_hero(self, pack: Pack) -> Hero | None:
        keys = pack.tables("caves/hero.toml")
        try:
            return hero_from_keys(keys.get("hero", keys)) if keys else None
        except UndercroftError as error:
            self._checks("hero").note(str(error))
            return None

    def _read_features(self, pack: Pack) -> Mapping[str, dict[str, _Odds]]:
        """Keep the pack's own, and give the odds of the built-in ones."""
        file, written = "caves/features.toml", pack.tables("caves/features.toml")
        self.own_features = pack.shaped(file, dict[str, Feature], declared(written, TAGS))
        #: What a roll, a room or a message can depend on.
        self.tags = (*(() if self.is_blank else TAGS), *self.own_features)
        builtin = () if self.is_blank else CAVES.features
        check_features(self._checks("features"), self.own_features, builtin, (*self.areas, EVERYWHERE))
        # The built-in features' rooms rely on their exclusions, so these hold even if the file is replaced.
        fixed = {name: row[_EXCLUDES] for name, row in pack.builtin_tables(file).items() if _EXCLUDES in row}
        self.exclusions = Exclusions(fixed | {name: it.excludes for name, it in self.own_features.items()})
        rest = {
            name: self._odds_in(name, row, fixed.get(name))
            for name, row in written.items()
            if name not in self.own_features
        }
        for name in rest if self.is_blank else ():
            fix = (
                "a built-in feature has this name. Rename it."
                if name in TAGS
                else 'add its odds: chance = "1/3".'
            )
            self._checks("features", name).note(fix)
        return {} if self.is_blank else pack.shaped(file, dict[str, dict[str, _Odds]], rest)

    def _odds_in(self, name: str, row: object, excludes: object) -> object:
        """A built-in feature's row, less its exclusions."""
        if not isinstance(row, Mapping) or _EXCLUDES not in row:
            return row
        if row[_EXCLUDES] != excludes and name in TAGS and not self.is_blank:
            text = "a built-in feature's exclusions are fixed. Give `excludes` to a feature of your own."
            self._checks("features", name, _EXCLUDES).note(text)
        return {area: odds for area, odds in row.items() if area != _EXCLUDES}

    def possible(self, depth: int) -> set[str]:
        """The features and events that a level can have."""
        area = self.area_at[depth]
        return {*self.odds[depth], *(name for name, it in self.own_features.items() if it.suits(area, depth))}

    def _lay_out_areas(self) -> dict[int, str]:
        file = self._checks("areas")
        file.know_likes(self._likes)
        for name in self.areas:
            if name in (*CAVES.features, EVERYWHERE) or not NAME.fullmatch(name):
                file[name].note("an area needs a lower_snake_case name that no feature has.")
            area = self.areas[name]
            file[name, "quotas"].know_keys(
                "entity kind", area.quotas, self.kinds.keys() - set(TILES_OF_TRAP) - {"web"}
            )
            if area.plan == "lair" and self.is_blank:
                file[name, "plan"].note("the lair is the built-in game's. Remove the key.")
            if area.plan == "lair" and area.room_size != ROOM_SIZE:
                file[name, "room_size"].note(
                    "the lair's arena is built round rooms of 10 x 8. Remove the key."
                )
            if fault := size_fault(area.size, area.direction, area.room_size):
                file[name, "size"].note(fault[0].lower() + fault[1:])
        spans = {name: (area.depths[0], area.depths[-1]) for name, area in self.areas.items() if area.depths}
        file.cover_levels(spans)
        for name, area in self.areas.items():
            self._check_goal(file[name, "goal"], area, max((last for _, last in spans.values()), default=0))
        area_at = {depth: name for name, (first, last) in spans.items() for depth in range(first, last + 1)}
        return dict(sorted(area_at.items()))

    def _check_goal(self, at: KeyChecks, area: CaveArea, last: int) -> None:
        prizes = [name for name, kind in self.kinds.items() if kind.category in ("item", "treasure")]
        at.know("item or treasure", filter(None, [area.goal]), prizes)
        if area.goal and area.plan == "lair":
            at.note("the lair ends at its final door. Remove the key.")
        elif area.goal and area.depths[-1:] != (last,):
            at.note("a level with a goal has no exit. Give it to the last area.")

    def _spread_odds(self, rows: Mapping[str, dict[str, _Odds]]) -> dict[int, dict[str, Chance]]:
        odds: dict[int, dict[str, Chance]] = {depth: {} for depth in self.area_at}
        for tag, by_area in rows.items():
            at = self._checks("features", tag)
            at.know("feature", [tag], TAGS)
            at.know_keys("area", by_area, self.areas)
            chances = {}
            for area, written in by_area.items():
                texts = [written] if isinstance(written, str) else list(written) or ["never"]
                try:
                    chances[area] = [None if text == "never" else Chance(text) for text in texts]
                except ValueError as error:
                    at[area].add(complaints_in(error, ", or never."))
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
                text = f"{letters[slot.letter]} has this letter. Pick another."
                self._checks("slots", name, "letter").note(text)
        self._checks("terrain").know_keys("area or feature", self.terrains, (EVERYWHERE, *self.themes))
        for theme, terrain in self.terrains.items():
            self._check_border(self._checks("terrain", theme, "border"), terrain.border)
            for name, links in terrain.materials.items():
                at = self._checks("terrain", theme, "materials", name)
                if name in self.tiles.by_name:
                    at.note("a tile has this name. Give the material another.")
                at.know("tile", links.names, self.tile_names)
            for glyph, mark in terrain.legend.items():
                at = self._checks("terrain", theme, "legend", glyph)
                if len(glyph) != 1 or glyph in letters:
                    at.note("a legend's key is one character that is no slot's letter.")
                usual = self.terrains.get(EVERYWHERE, TerrainRow()).legend.get(glyph, LegendRow())
                if (usual.role == "door") != (mark.role == "door"):
                    at.note("a character is a door everywhere or nowhere. Pick another.")
                at.add(self.mark_problems(mark))

    def _check_border(self, at: KeyChecks, name: str) -> None:
        """It is laid after the way through has been checked."""
        tiles = self.tiles.by_name
        at.know("tile", filter(None, [name]), tiles)
        if name in tiles and set(tiles[name].flags) != set(tiles["bedrock"].flags):
            at.note('a border acts as bedrock does. Give the tile like = "bedrock", and no flags.')

    def mark_problems(self, mark: LegendRow) -> Iterator[Diagnostic]:
        """What is wrong with a legend's entry."""
        for name in _names(mark.entity):
            if name in TILES_OF_TRAP:
                yield complaint(f"{name!r} is placed by its tile. Draw that, and the entity follows.", name)
        yield from unknown_names("tile", _names(mark.tile) + _names(mark.otherwise), self.tile_names)
        yield from unknown_names("entity kind", _names(mark.entity), self.entity_names)

    def _check_contents(self) -> None:
        loot, rocks, shops = map(self._checks, ("loot", "rocks", "shops"))
        for name, members in self.lists.items():
            if name in self.kinds:
                loot[name].note("an entity kind has this name. Give the list another.")
            loot[name].know("entity kind", members, self.kinds)
        for name, rock in self.rocks.items():
            rocks[name].know("tile", (name, *_names(rock.veins)), self.tiles.by_name)
            rocks[name, "buried"].know("entity kind", _names(rock.buried), self.entity_names)
        for name, shop in self.shops.items():
            shops[name, "stock"].know("entity kind", _names(shop.stock), self.entity_names)
            shops[name, "fallback"].know("entity kind", [shop.fallback], self.kinds)
        self._checks("messages").know_keys("feature", self.notices, self.tags)

    def _check_rolls(self) -> None:
        placeable = self.tiles.by_name | self.entity_names
        for name, roll in self.rolls.items():
            at = self._checks("spawns", name)
            at["areas"].know("area", roll.areas, self.areas)
            at["spot"].know("spot", [roll.spot], SPOTS)
            at["depths"].ordered(roll.depths)
            at["when"].know("feature", roll.when, self.tags)
            at["unless"].know("feature", roll.unless, self.tags)
            at["chain"].know("entity kind or tile", roll.chain.names, placeable)

    def _checks(self, file: str, *keys: str) -> KeyChecks:
        return KeyChecks(self._problems, f"caves/{file}.toml", *keys)


def _rows(pack: Pack, file: str, shape: type[T]) -> dict[str, T]:
    return pack.shaped(f"caves/{file}.toml", dict[str, shape])  # type: ignore[valid-type]


def _names(links: Links | None) -> tuple[str, ...]:
    return links.names if links else ()
