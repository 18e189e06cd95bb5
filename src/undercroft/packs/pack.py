"""A pack: the built-in tables and rooms, with a user's laid over them."""

import os
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from msgspec import ValidationError

from undercroft.model.errors import UndercroftError, printable
from undercroft.model.frozen import EMPTY, FrozenDict, freeze
from undercroft.model.level import Level
from undercroft.model.parts import Definition
from undercroft.model.style import Style
from undercroft.model.tiles import FIRST_PACK_TILE, TileSet
from undercroft.packs.chances import converted
from undercroft.packs.diagnostics import NAME, Diagnostic, PackError
from undercroft.packs.kinds import Kind, KindRow, KindRows, extended_kinds
from undercroft.packs.layer import PackLayer, overlay
from undercroft.packs.rules import PackRules
from undercroft.packs.tiles import TileRows, new_tiles

T = TypeVar("T")


class Pack:
    """The content that levels are made from. Get one from `load_pack`.

    It is a snapshot: it holds the user's files, takes them along when pickled, and never reads them again.
    """

    def __init__(self, styles: Iterable[Style], layer: PackLayer) -> None:
        self.styles = {style.name: style for style in styles}
        self.layer = layer
        #: The manifest's name, and sixteen hexadecimal digits that change with the pack's content.
        self.name, self.digest = layer.name, layer.digest
        #: What a level's `options` say of the pack. Nothing, for the built-in one.
        self.record: Mapping[str, Any] = (
            freeze({"pack": {"name": layer.name, "digest": layer.digest}}) if layer.digest else EMPTY
        )
        self._prepared: dict[object, Any] = {}

    def __reduce__(self) -> tuple[object, ...]:
        styles = tuple(self.styles.values())
        return (pack_of, (styles, self.layer)) if self.record else (builtin_pack, styles)

    def __repr__(self) -> str:
        return f"<Pack {self.name!r} {self.digest}>" if self.record else "<Pack, built in>"

    def builtin_path(self, file: str) -> Path | None:
        """Where the built-in file or folder of this name is, if there is one."""
        style, _, rest = file.partition("/")
        data = self.styles[style].data if style in self.styles else None
        data = data.with_name("bare") if data and self.layer.blank else data
        return data / rest if data and (data / rest).exists() else None

    def builtin_tables(self, file: str) -> Mapping[str, Any]:
        path = self.builtin_path(file)
        return read_tables(path) if path else EMPTY

    def tables(self, file: str) -> dict[str, Any]:
        """The data of a TOML file such as "<style>/kinds.toml". It is shared: do not change it."""
        builtin = {} if file in self.layer.replaces else self.builtin_tables(file)
        return overlay(builtin, self.layer.tables.get(file, EMPTY))

    def shaped(self, file: str, shape: type[T], data: Mapping[str, Any] | None = None) -> T:
        """A file's tables, or this data from it, as typed rows. A `PackError` names each misfit."""
        data = self.tables(file) if data is None else data
        try:
            return converted(data, shape)
        except ValidationError:
            from undercroft.packs.schema_errors import schema_errors

            raise PackError(*schema_errors(file, data, shape)) from None

    def texts(self, subfolder: str) -> list[tuple[str, str]]:
        """The path and text of each `.txt` file under a folder such as "<style>/rooms", the user's last."""
        folder = self.builtin_path(subfolder)
        texts = read_texts(folder) if folder else []
        if folder and self.layer.replaces:
            files = [f"{subfolder}/{Path(path).relative_to(folder).as_posix()}" for path, _ in texts]
            texts = [text for file, text in zip(files, texts, strict=True) if not self.layer.hides(file)]
        return texts + self.own_texts(subfolder)

    def own_texts(self, subfolder: str) -> list[tuple[str, str]]:
        texts = sorted(self.layer.texts.items())
        return [(self.layer.path(file), text) for file, text in texts if file.startswith(f"{subfolder}/")]

    def own_kinds(self, style: str) -> list[tuple[str, str, KindRow]]:
        """The category, name and row of each kind that the user writes."""
        file = f"{style}/kinds.toml"
        tables = self.shaped(file, KindRows, self.layer.tables.get(file, EMPTY))
        return [(category, name, row) for category, rows in tables.items() for name, row in rows.items()]

    def own_tiles(self, style: str) -> TileRows:
        return self.shaped(f"{style}/tiles.toml", TileRows)

    def rules(self, style: str) -> PackRules:
        return rules_of(self.styles[style])

    def prepared(self, read: "Callable[[Pack], T]") -> T:
        """What `read` makes of this pack, worked out once."""
        if read not in self._prepared:
            self._prepared[read] = read(self)
        result: T = self._prepared[read]
        return result

    def kinds(self, style: str) -> Mapping[str, Kind]:
        file, builtin = f"{style}/kinds.toml", self.styles[style].kinds
        if (file in self.layer.tables or self.layer.blank) and file not in self._prepared:
            rules, own = self.rules(style), self.own_kinds(style)
            kinds = extended_kinds(builtin, own, rules.valued_categories)
            if self.layer.blank:
                # The reserved kinds come only with a tile, a door or a chest that the pack itself draws.
                kept = {*rules.reserved_kinds, *(name for _, name, _ in own)}
                kinds = FrozenDict({name: kind for name, kind in kinds.items() if name in kept})
            self._prepared[file] = kinds
        found: Mapping[str, Kind] = self._prepared.get(file, builtin)
        return found

    def features(self, style: str) -> tuple[str, ...]:
        """Those that its levels can have."""
        return (
            self.rules(style).features(self, self.styles[style].features)
            if self.record
            else self.styles[style].features
        )

    def inherited_kinds(self, style: str) -> Mapping[str, Kind]:
        """The built-in kinds, but for those whose names it has taken for its own."""
        own = {name for _, name, row in self.own_kinds(style) if not row.replaceable}.union(
            self.own_tiles(style)
        )
        kinds = self.styles[style].kinds
        return {name: kind for name, kind in kinds.items() if not (kind.replaceable and name in own)}

    def tiles(self, style: str) -> TileSet:
        file, builtin = f"{style}/tiles.toml", self.styles[style].tiles
        if file in self.layer.tables and file not in self._prepared:
            self._prepared[file] = builtin.extended(new_tiles(builtin, self.own_tiles(style)))
        found: TileSet = self._prepared.get(file, builtin)
        return found

    def sprites(self, style: str) -> dict[str, bytes]:
        """The user's PNG files, by the name of what they show."""
        files = self.layer.sprites.items()
        return {Path(file).stem: png for file, png in files if file.startswith(f"{style}/")}

    def complete(self, level: Level) -> Level:
        """The level with the definitions of this pack's own tiles and kinds, so that it stands alone."""
        if not self.record or level.style not in self.styles:
            return level
        own, repainted = self.prepared(_definitions)[level.style]
        by_id = self.tiles(level.style).by_id
        tiles = tuple([by_id[number] for number in sorted(set(level.cells)) if number >= FIRST_PACK_TILE])
        used = {tile.name for tile in tiles} | {entity.kind for entity in level.entities}
        for entity in level.entities:
            if "holds" in entity.properties:
                used.update(NAME.findall(str(entity.properties["holds"])))
        definitions = repainted | {name: made for name, made in own.items() if name in used}
        level = level.__replace__(pack_tiles=tiles, definitions=FrozenDict(definitions))
        return self.rules(level.style).complete(self, level)

    def locate(self, problem: Diagnostic) -> Diagnostic:
        """A problem at its line in the user's file, or in the built-in one if the user has none."""
        if problem.line:
            return problem
        from undercroft.packs.toml_places import TomlPlaces

        file = problem.path
        path, text = self.layer.path(file), self.layer.texts.get(file)
        if text is None and not self.layer.hides(file) and (builtin := self.builtin_path(file)):
            path, text = str(builtin), builtin.read_text("utf-8")
        if (TomlPlaces, path) not in self._prepared:
            self._prepared[TomlPlaces, path] = TomlPlaces(text or "")
        line, column = self._prepared[TomlPlaces, path].find(problem.keys, problem.word)
        return Diagnostic(path, line, column, problem.with_keys())

    def blamed(self, depth: int) -> AbstractContextManager[None]:
        """While a level is made from a user's tables, a breakdown is theirs to mend and is reported so."""
        return self._blaming(depth) if self.record else nullcontext()

    @contextmanager
    def _blaming(self, depth: int) -> Iterator[None]:
        try:
            yield
        except PackError as error:
            raise PackError(*map(self.locate, error.problems)) from None
        except (ArithmeticError, LookupError, RecursionError, StopIteration, ValueError) as error:
            tables = ", ".join(self.layer.tables) or "rooms"
            text = (
                f"The pack in {self.layer.folder} asks for something at depth {depth} that the generator "
                f"cannot build ({error!r:.200}). Undo the latest change to its {tables}."
            )
            raise UndercroftError(printable(text)) from error


def _definitions(pack: Pack) -> dict[str, tuple[dict[str, Definition], dict[str, Definition]]]:
    """By style: the pack's own tiles and kinds, and the built-in ones that it gives new art.

    Every level carries all of the latter, since play brings in what the level does not start with.
    """
    styles = {}
    for style in pack.styles:
        sprites = pack.sprites(style)
        builtin = pack.inherited_kinds(style)
        models = {name: row.like for name, row in pack.own_tiles(style).items()}
        models |= {name: kind.behaviour for name, kind in pack.kinds(style).items() if name not in builtin}
        own = {
            name: Definition(behaviour=like, sprite=sprites.pop(name, b"")) for name, like in models.items()
        }
        styles[style] = own, {name: Definition(sprite=png) for name, png in sprites.items()}
    return styles


def rules_of(style: Style) -> PackRules:
    return style.pack_rules or PackRules()


@cache
def read_tables(path: Path) -> Mapping[str, Any]:
    """A built-in TOML file. The data is shared: do not change it."""
    return tomllib.loads(path.read_text("utf-8"))


def read_texts(folder: Path) -> list[tuple[str, str]]:
    """The path and text of each `.txt` file under a built-in folder."""
    paths = sorted(folder.rglob("*.txt"), key=Path.as_posix)
    return [(os.fspath(path), path.read_text("utf-8")) for path in paths]


@cache
def builtin_pack(style: Style) -> Pack:
    return Pack([style], PackLayer())


@lru_cache(maxsize=8)
def pack_of(styles: tuple[Style, ...], layer: PackLayer) -> Pack:
    """The same object for the same files, so that a worker that is sent a pack often prepares it once."""
    return Pack(styles, layer)
