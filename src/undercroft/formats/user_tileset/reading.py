"""The TOML file that names a Tiled tileset, and says which of its terrains and tiles draws what."""

import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from undercroft.formats.decoding import shaped
from undercroft.formats.faults import warn, within
from undercroft.formats.files import as_path, read_beside
from undercroft.formats.user_tileset.sheet import Sheet
from undercroft.model.encodings import plain_text
from undercroft.model.errors import UndercroftError, printable, quote, unknown
from undercroft.model.level import Level
from undercroft.model.parts import CATEGORIES, Entity
from undercroft.model.style import Styles
from undercroft.model.tiles import Tile
from undercroft.packs.parsing import bounded_toml

MAX_TOML_BYTES: Final = 2**16
MAX_LAYERS: Final = 8
#: The key for whatever no other key draws.
DEFAULT: Final = "default"


class Terrain(NamedTuple):
    #: Which of the sheet's terrain sets it is in, from 0, and which of that set's colours it is, from 1.
    group: int
    colour: int
    #: The tile for a cell that is joined to no other.
    alone: int | None = None


class OneOf(NamedTuple):
    tiles: tuple[int, ...]


Brush: TypeAlias = Terrain | OneOf


class _Written(Struct, forbid_unknown_fields=True):
    tileset: str
    corners: Literal["between", "inside"] = "between"
    tiles: dict[str, Any] = {}
    entities: dict[str, Any] = {}


class _Table(Struct, forbid_unknown_fields=True):
    one_of: list[int] = []
    terrain: str = ""
    alone: int | None = None


class UserTileset:
    """A sheet, and by key the brushes of each layer from the bottom up. None leaves a layer empty."""

    def __init__(self, data: bytes, path: Path) -> None:
        written = _written(data)
        self.path, self.corners = path, written.corners
        with within(f"the tileset {quote(written.tileset)}"):
            self.sheet = Sheet(path.parent / as_path(written.tileset.replace("\\", "/")))
        self._names = self._named_brushes()
        self._tiles: dict[str, tuple[Brush | None, ...]] = {}
        self._entities: dict[str, OneOf | None] = {}
        for key, value in written.tiles.items():
            with within(f"[tiles] {quote(key)}"):
                layers = value if isinstance(value, list) else [value]
                if len(layers) > MAX_LAYERS:
                    raise UndercroftError(
                        f"It has over {MAX_LAYERS} layers. For a choice, write {{ one_of = [1, 2] }}."
                    )
                self._tiles[key] = tuple(map(self._brush, layers))
        for key, value in written.entities.items():
            with within(f"[entities] {quote(key)}"):
                if isinstance(value, list) or isinstance(brush := self._brush(value), Terrain):
                    raise UndercroftError(
                        "An entity is one tile. Give its id, its class, or { one_of = [1, 2] }."
                    )
                self._entities[key] = brush

    def layers_of(self, tile: Tile, level: Level) -> tuple[Brush | None, ...] | None:
        """By its name, or what it acts as, or the first of the file's keys that is one of its flags."""
        flags = [key for key in self._tiles if key in tile.flags]
        keys = (tile.name, _behaviour(tile.name, level), *flags, DEFAULT)
        return next((self._tiles[key] for key in keys if key in self._tiles), None)

    def tiles_of(self, entity: Entity, level: Level) -> tuple[int, ...] | None:
        """Those that may draw it; or None if the file does not say."""
        variants = [
            f"{entity.kind}[{name}={str(value).lower() if isinstance(value, bool) else value}]"
            for name, value in sorted(entity.properties.items())
        ]
        for key in (*variants, entity.kind, _behaviour(entity.kind, level), entity.category, DEFAULT):
            if key in self._entities:
                brush = self._entities[key]
                return brush.tiles if brush else ()
        return None

    def warn_of_typos(self, level: Level, styles: Styles) -> None:
        """A file may serve several styles and a pack, so only a near miss of a known name is suspect."""
        if level.pack_tiles or level.definitions or "pack" in level.options:
            return
        tiles = [name for style in styles.values() for name in (*style.tiles.by_name, *style.tiles.flags)]
        kinds = [*CATEGORIES, *(name for style in styles.values() for name in style.kinds)]
        self._warn_of_near(self._tiles, tiles)
        self._warn_of_near((key.partition("[")[0] for key in self._entities), kinds)

    def _warn_of_near(self, keys: Iterable[str], known: list[str]) -> None:
        names = sorted({*known, DEFAULT})
        for key in sorted(set(keys) - set(names)):
            if near := get_close_matches(key.lower()[:60], names, 1, 0.8):
                warn(f"{self.path}: {quote(key)} draws nothing. Did you mean {near[0]!r}?")

    def _named_brushes(self) -> dict[str, list[Brush]]:
        """Tiles by their class, and terrains as "colour" and as "set/colour"."""
        classes: dict[str, list[int]] = {}
        for number, tile in sorted(self.sheet.described.items()):
            classes.setdefault(tile.type or tile.class_, []).append(number)
        terrains: dict[str, list[Brush]] = {}
        for group, each in enumerate(self.sheet.terrain_sets):
            for number, colour in enumerate(each.colors, 1):
                for name in (colour.name, f"{each.name}/{colour.name}"):
                    terrains.setdefault(name, []).append(Terrain(group, number))
        names: dict[str, list[Brush]] = {name: [OneOf(tuple(tiles))] for name, tiles in classes.items()}
        return {name: brushes for name, brushes in (names | terrains).items() if name}

    def _brush(self, value: object) -> Brush | None:
        if value is False:
            return None
        if isinstance(value, str):
            return self._named(value)
        if type(value) is int:
            return self._one_of([value])
        table = shaped(value, _Table) if isinstance(value, dict) else _Table()
        if table.one_of and not table.terrain and table.alone is None:
            return self._one_of(table.one_of)
        if table.terrain and not table.one_of and isinstance(brush := self._named(table.terrain), Terrain):
            if table.alone is not None:
                self._one_of([table.alone])
            return brush._replace(alone=table.alone)
        raise UndercroftError(
            f"{quote(value)} cannot draw. Give a terrain's name, a tile's id or class, false for nothing, "
            '{ one_of = [1, 2] } or { terrain = "Rock", alone = 3 }.'
        )

    def _one_of(self, numbers: Iterable[int]) -> OneOf:
        brush = OneOf(tuple(numbers))
        for number in brush.tiles:
            self.sheet.check(number)
        return brush

    def _named(self, name: str) -> Brush:
        if not self._names:
            raise UndercroftError(
                f"The tileset has no terrains and no classes, so {quote(name)} names nothing. "
                "Give a tile's id without quotes, or add a terrain set in Tiled 1.5 or later."
            )
        if name not in self._names:
            raise unknown("terrain or class", name, self._names)
        brush, *others = self._names[name]
        if others:
            raise UndercroftError(f'Several terrains are named {quote(name)}. Write it as "set/terrain".')
        if isinstance(brush, OneOf):
            return self._one_of(brush.tiles)
        if not any(brush.colour in tile.wangid for tile in self.sheet.terrain_sets[brush.group].wangtiles):
            raise UndercroftError(f"No tile has the terrain {quote(name)}. Mark some in Tiled.")
        return brush


def load_tileset(path: object) -> UserTileset:
    file = as_path(path)
    if file.suffix.lower() in (".tsx", ".tsj"):
        raise UndercroftError(
            f"Give a TOML file that says what draws what, with the line: tileset = {quote(file.name)}"
        )
    data = read_beside(file, file.name or ".", MAX_TOML_BYTES)
    with within(file):
        return UserTileset(data, file)


def _written(data: bytes) -> _Written:
    try:
        return shaped(bounded_toml(plain_text(data)), _Written)
    except tomllib.TOMLDecodeError as problem:
        cause = printable(str(problem))[:200]
        raise UndercroftError(f'It is not TOML: {cause}. Write lines such as solid = "Rock".') from None


def _behaviour(name: str, level: Level) -> str:
    return level.definitions[name].behaviour if name in level.definitions else name
