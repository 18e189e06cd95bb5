"""Read and check a pack's cave tables."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Final, NoReturn, TypeVar

from msgspec import ValidationError, convert, structs

from undercroft.content.cave_rows import EVENTS, SPOTS, Area, Mark, Notice, Rock, Roll, Shop, Slot, Terrain
from undercroft.content.chances import Chance, Links
from undercroft.content.pack import Pack
from undercroft.model.errors import UndercroftError, printable, quote, suggestion
from undercroft.model.styles import CAVES

T = TypeVar("T")

#: What a roll or a room can depend on.
TAGS: Final = (*CAVES.features, *EVENTS)
#: The terrain that lies under every other.
EVERYWHERE: Final = "all"
#: The kinds of entity that come with a trap's tile, and so are never put in a picture by themselves.
TILE_TRAPS: Final = ("spikes", "spring_trap", "arrow_trap", "spear_trap", "smash_trap")

_ROW_SHAPES: Final = {shape.__name__: shape for shape in (Area, Notice, Rock, Roll, Shop, Slot, Terrain)}


class TableError(UndercroftError):
    """A fault in a table, with the file and keys that lead to it."""

    def __init__(self, file: str, keys: tuple[str, ...], problem: str) -> None:
        super().__init__(file, keys, problem)
        self.file, self.keys, self.problem = file, keys, problem

    def __str__(self) -> str:
        return printable(f"{self.file}, {'.'.join(self.keys)}: {self.problem}")


class CaveTables:
    """All that a pack says about caves, rooms apart. Every name in it is known to mean something."""

    def __init__(self, pack: Pack) -> None:
        self.tiles = pack.tiles("caves")
        self.kinds = pack.kinds("caves")
        self.areas = _rows(pack, "areas", Area)
        self.terrains = _rows(pack, "terrain", Terrain)
        self.slots = _rows(pack, "slots", Slot)
        self.rocks = _rows(pack, "rocks", Rock)
        self.rolls = _rows(pack, "spawns", Roll)
        self.shops = _rows(pack, "shops", Shop)
        self.notices = _rows(pack, "messages", Notice)
        self.lists = _rows(pack, "loot", tuple[str, ...])
        #: The area of each level, from level 1.
        self.area_at = self._lay_out_areas()
        #: For each level, the chance of each feature or event that it can have.
        self.odds = self._spread_odds(_rows(pack, "features", dict[str, str | list[str]]))
        self.themes = (*self.areas, *CAVES.features)
        materials = [name for terrain in self.terrains.values() for name in terrain.materials]
        self.tile_names = dict.fromkeys([*self.tiles.by_name, *materials])
        self.entity_names = dict.fromkeys([*self.kinds, *self.lists])
        self._check_terrains()
        self._check_contents()
        self._check_rolls()

    def lineage(self, area: str) -> tuple[str, ...]:
        """The area, and then the one that it is like."""
        like = self.areas[area].like
        return (area, like) if like else (area,)

    def _lay_out_areas(self) -> dict[int, str]:
        area_at: dict[int, str] = {}
        for name, area in self.areas.items():
            originals = [other for other, row in self.areas.items() if not row.like]
            _require_known("areas", (name, "like"), "area", filter(None, [area.like]), originals)
            if name in (*CAVES.features, EVERYWHERE) or not re.fullmatch("[a-z][a-z0-9_]*", name):
                _fail("areas", (name,), "an area needs a lower_snake_case name that no feature has.")
            if area.depths and area.depths[0] > area.depths[-1]:
                _fail("areas", (name, "depths"), "the first level is after the last. Swap them.")
            for depth in range(area.depths[0], area.depths[-1] + 1) if area.depths else ():
                if depth in area_at:
                    _fail("areas", (name, "depths"), f"level {depth} is in {area_at[depth]} too. Move one.")
                area_at[depth] = name
        for depth in range(1, max(area_at, default=1) + 1):
            if depth not in area_at:
                after = area_at.get(depth - 1) or next(iter(self.areas))
                _fail("areas", (after, "depths"), f"no area has level {depth}. Leave no gap.")
        return dict(sorted(area_at.items()))

    def _spread_odds(self, rows: Mapping[str, dict[str, str | list[str]]]) -> dict[int, dict[str, Chance]]:
        odds: dict[int, dict[str, Chance]] = {depth: {} for depth in self.area_at}
        for tag, by_area in rows.items():
            _require_known("features", (tag,), "feature", [tag], TAGS)
            chances = {}
            for area, written in by_area.items():
                _require_known("features", (tag, area), "area", [area], self.areas)
                texts = [written] if isinstance(written, str) else written or ["never"]
                try:
                    chances[area] = [None if text == "never" else Chance(text) for text in texts]
                except ValueError as error:
                    _fail("features", (tag, area), f"{error}, or never.")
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
                _fail("slots", (name, "letter"), f"{letters[slot.letter]} has this letter. Pick another.")
        for theme, terrain in self.terrains.items():
            _require_known("terrain", (theme,), "area or feature", [theme], (EVERYWHERE, *self.themes))
            for name, links in terrain.materials.items():
                keys = (theme, "materials", name)
                if name in self.tiles.by_name:
                    _fail("terrain", keys, "a tile has this name. Give the material another.")
                _require_known("terrain", keys, "tile", links.names, self.tile_names)
            for glyph, mark in terrain.legend.items():
                keys = (theme, "legend", glyph)
                if len(glyph) != 1 or glyph in letters:
                    _fail("terrain", keys, "a legend's key is one character that is no slot's letter.")
                usual = self.terrains[EVERYWHERE].legend.get(glyph, mark)
                if (usual.role == "door") != (mark.role == "door"):
                    _fail("terrain", keys, "a character is a door everywhere or nowhere. Pick another.")
                if problem := self.mark_problem(mark):
                    _fail("terrain", keys, problem)

    def mark_problem(self, mark: Mark) -> str:
        """What is wrong with a legend's entry, if anything."""
        for name in _names(mark.entity):
            if name in TILE_TRAPS:
                return f"a {name} is placed by its tile. Draw that, and the entity follows."
        return _first_unknown(
            "tile", _names(mark.tile) + _names(mark.otherwise), self.tile_names
        ) or _first_unknown("entity kind", _names(mark.entity), self.entity_names)

    def _check_contents(self) -> None:
        for name, members in self.lists.items():
            if name in self.kinds:
                _fail("loot", (name,), "an entity kind has this name. Give the list another.")
            _require_known("loot", (name,), "entity kind", members, self.kinds)
        for name, rock in self.rocks.items():
            _require_known("rocks", (name,), "tile", (name, *_names(rock.veins)), self.tiles.by_name)
            _require_known("rocks", (name, "buried"), "entity kind", _names(rock.buried), self.entity_names)
        for name, shop in self.shops.items():
            _require_known("shops", (name, "stock"), "entity kind", _names(shop.stock), self.entity_names)
            _require_known("shops", (name, "fallback"), "entity kind", [shop.fallback], self.kinds)
        for name in self.notices:
            _require_known("messages", (name,), "feature", [name], TAGS)

    def _check_rolls(self) -> None:
        placeable = self.tiles.by_name | self.entity_names
        for name, roll in self.rolls.items():
            _require_known("spawns", (name, "areas"), "area", roll.areas, self.areas)
            _require_known("spawns", (name, "spot"), "spot", [roll.spot], SPOTS)
            _require_known("spawns", (name, "when"), "feature", roll.when, TAGS)
            _require_known("spawns", (name, "unless"), "feature", roll.unless, TAGS)
            _require_known("spawns", (name, "chain"), "entity kind or tile", roll.chain.names, placeable)


def _rows(pack: Pack, file: str, shape: type[T]) -> dict[str, T]:
    rows = {}
    for name, row in pack.tables(f"caves/{file}.toml").items():
        try:
            rows[name] = convert(row, shape, dec_hook=_parse_odds)
        except ValidationError as error:
            problem, _, place = str(error).partition(" - at `")
            keys = (name, *re.findall(r"\.(\w+)", place))
            if field := re.search("unknown field `(.*)`", problem, re.DOTALL):
                holder = Mark if "legend" in keys[1:] else _ROW_SHAPES[shape.__name__]
                known = [entry.name for entry in structs.fields(holder)]
                _fail(file, (*keys, field[1]), _first_unknown("key", [field[1]], known))
            _fail(file, keys, f"{problem}.")
    return rows


def _parse_odds(shape: type[Any], text: object) -> Any:
    if not isinstance(text, str):
        raise ValueError(f'{quote(text)} is not text. Write odds in quotes, such as "1/5"')
    return shape(text)


def _names(links: Links | None) -> tuple[str, ...]:
    return links.names if links else ()


def _first_unknown(what: str, names: Iterable[str], known: Collection[str]) -> str:
    for name in names:
        if name not in known:
            return f"unknown {what} {quote(name)}. {suggestion(name, known)}"
    return ""


def _require_known(
    file: str, keys: tuple[str, ...], what: str, names: Iterable[str], known: Collection[str]
) -> None:
    if problem := _first_unknown(what, names, known):
        _fail(file, keys, problem)


def _fail(file: str, keys: tuple[str, ...], problem: str) -> NoReturn:
    raise TableError(f"caves/{file}.toml", keys, problem) from None
