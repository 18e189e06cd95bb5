"""The table of file formats, and reading and saving through it. Each is imported when it is used."""

import os
import re
from collections.abc import Callable, Sequence
from itertools import chain, repeat
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Final, TypedDict, Unpack

from msgspec.structs import replace

from undercroft.formats.faults import NoMappingError, held_warnings, warn, warnings_from, within
from undercroft.formats.files import as_path, is_stream, read_bytes, write_together
from undercroft.model.conventions import FileFormat
from undercroft.model.errors import UndercroftError, printable, quote, unknown
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.limits import MAX_FILE_BYTES, MAX_LEVELS
from undercroft.model.proof import Proof, drawable
from undercroft.model.style import Styles
from undercroft.model.validation import checked, usable

if TYPE_CHECKING:
    from undercroft.formats.mapped.mapping import MapMapping
    from undercroft.formats.user_tileset.reading import UserTileset
    from undercroft.render.picture import Painter

_OWN: Final = "undercroft.formats.level_json"
_TILED: Final = "undercroft.formats.tiled"
_LDTK: Final = "undercroft.formats.ldtk"
_MAPPED: Final = "undercroft.formats.mapped"
_TEXT: Final = FileFormat("text", ".txt", holds_several=True, map_reader=f"{_MAPPED}.grids:read_text")
#: These two are only ever read, and only with a mapping.
_CSV: Final = FileFormat("csv", ".csv", map_reader=f"{_MAPPED}.grids:read_csv")
_JSON_GRID: Final = FileFormat("grid", ".json", map_reader=f"{_MAPPED}.grids:read_json")
_PNG: Final = FileFormat("png", ".png", holds_several=True)
_PAGE: Final = FileFormat("html", ".html", holds_several=True)
_JSON: Final = FileFormat("json", ".json", f"{_OWN}:read", f"{_OWN}:write", holds_several=True)
_MAPS: Final = (
    *(
        FileFormat(
            name,
            f".{name}",
            f"{_TILED}.reading:read",
            f"{_TILED}.writing:write_{name}",
            has_tileset=True,
            map_reader=f"{_MAPPED}.from_tiled:read",
        )
        for name in ("tmx", "tmj")
    ),
    FileFormat(
        "ldtk",
        ".ldtk",
        f"{_LDTK}.reading:read",
        f"{_LDTK}.writing:write",
        holds_several=True,
        has_tileset=True,
        map_reader=f"{_MAPPED}.from_ldtk:read",
    ),
)
#: Every export of ours has this field, whatever an editor has done to its letters' case.
_EXPORTED: Final = re.compile(rb'"json_undercroft"', re.IGNORECASE)
_OUR_NAMES: Final = re.compile(rb'"(terrain|entrance|style)"', re.IGNORECASE)
_ROWS: Final = re.compile(rb'(?:\xef\xbb\xbf)?\s*\[\s*["\[]')

#: The formats that can be drawn in a user's tileset.
_TAKE_TILESET: Final = ("tmx", "tmj", "png", "html")

#: Tiled and LDtk can both save as `.json`. These keys give their files away.
_JSON_DIALECTS: Final = {
    "tmj": re.compile(rb'(?<!\\)"tilesets"\s*:\s*\['),
    "ldtk": re.compile(rb'(?<!\\)"jsonVersion"\s*:\s*"'),
}


class Look(TypedDict, total=False):
    """How to draw the pictures and the page. Formats that can be read back heed only `tileset`."""

    #: One for each level, whose route is drawn.
    proofs: Sequence[Proof | None] | None
    dark: bool
    scale: int | None
    #: The TOML file of a user's tileset.
    tileset: str | os.PathLike[str] | None


class Registry:
    """The formats that serve any style, and those that these styles offer."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        offered = [each for style in styles.values() for each in style.conventions.formats]
        self.formats = {each.name: each for each in (_TEXT, _PNG, _PAGE, _JSON, *offered, *_MAPS)}
        #: Those of the formats that can be read.
        self.level_extensions = tuple(each.extension for each in self.formats.values() if each.reader)

    def format_of(self, path: Path, name: str | None = None) -> FileFormat:
        """The format to write a file in: the one with this name, or else the one that its extension names."""
        implied = self._implied_by(path)
        if name is None:
            if implied is None:
                endings = " ".join(each.extension for each in self.formats.values())
                raise UndercroftError(f"{_strange_name(path)} End its name with one of: {endings}")
            return implied
        if name not in self.formats:
            raise unknown("format", name, self.formats)
        chosen = self.formats[name]
        if implied and not _can_hold(implied, chosen):
            raise UndercroftError(
                f"{printable(str(path))} is a name for the {implied.name} format, not for {name}. "
                f"End it with {chosen.extension}, or leave the format out."
            )
        return chosen

    def read(
        self,
        path: str | os.PathLike[str],
        mapping: "MapMapping | None" = None,
        left_out: Callable[[str], None] = warn,
    ) -> list[Level]:
        """Every level in a file. `left_out` is told of any in a project that lacks its start or goal."""
        file = as_path(path)
        data = read_bytes(file)
        chosen = self.format_in(file, data)
        with within(file), warnings_from(file):
            if mapping is not None and chosen.map_reader:
                from undercroft.formats.mapped.reading import levels_of

                sources = resolve_name(chosen.map_reader)(data, file)
                return levels_of(sources, mapping, file, self._styles, left_out)
            if _is_foreign(chosen, data):
                return self._read_unmapped(chosen, data, file)
            if not chosen.reader:
                raise UndercroftError(f"A {chosen.extension} file is only a picture of a level. {self._fix}")
            if mapping is not None:
                warn("The file says what its tiles are, so the mapping is not used.")
            levels: list[Level] = resolve_name(chosen.reader)(data, file, self._styles)
        return levels

    def is_foreign(self, path: Path) -> bool:
        """Whether it is a map that we did not write. A pipe is not looked into, since that would empty it."""
        if is_stream(path):
            return bool((self._implied_by(path) or _CSV).map_reader)
        data = read_bytes(path)
        return _is_foreign(self.format_in(path, data), data)

    def level_files(self, folder: Path) -> list[Path]:
        """Those in it or under it that hold levels, without hidden ones, tilesets and other JSON."""
        found = []
        for parent, folders, names in os.walk(folder):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            files = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
            found += [file for file in files if file.name.lower().endswith(self.level_extensions)]
        return [file for file in found if not is_stream(file) and _may_hold_levels(file)]

    @property
    def _fix(self) -> str:
        return f"A .txt or a .csv needs a mapping. Load one of: {' '.join(self.level_extensions)}"

    def format_in(self, file: Path, data: bytes) -> FileFormat:
        from undercroft.formats.replay.lines import starts_as_replay

        if starts_as_replay(data):
            name = printable(str(file))
            raise UndercroftError(f"{name}: It is a replay, not a level. Run: undercroft replay {name}")
        chosen = _CSV if file.name.lower().endswith(_CSV.extension) else self._implied_by(file)
        if chosen is None:
            raise UndercroftError(f"{_strange_name(file)} {self._fix}")
        if chosen.name == "json" and Level.format.encode() not in data[:100]:
            dialects = [name for name, mark in _JSON_DIALECTS.items() if mark.search(data)]
            return self.formats[dialects[-1]] if dialects else _JSON_GRID if _ROWS.match(data) else chosen
        return chosen

    def _read_unmapped(self, chosen: FileFormat, data: bytes, file: Path) -> list[Level]:
        """A map may be drawn by hand with our names. Any other gets one error, and no warnings."""
        aside = "A .txt file that Undercroft wrote is only a picture of a level." * (chosen is _TEXT)
        if chosen.reader:
            try:
                with held_warnings() as held:
                    levels: list[Level] = resolve_name(chosen.reader)(data, file, self._styles)
            except UndercroftError as error:
                if _OUR_NAMES.search(data):
                    aside = f"A map that is drawn with our own names needs none. As such a map: {error}"
            else:
                for message in held:
                    warn(message)
                return levels
        from undercroft.formats.mapped.survey import survey

        raise NoMappingError(survey(resolve_name(chosen.map_reader)(data, file), self._styles, aside))

    def save(
        self,
        levels: Sequence[Level],
        path: str | os.PathLike[str],
        format: str | None = None,
        **look: Unpack[Look],
    ) -> None:
        """Write levels to one file, and its tileset image if the format has one."""
        write_together(self.prepare(levels, as_path(path), format, **look))

    def prepare(
        self, levels: Sequence[Level], file: Path, format: str | None, **look: Unpack[Look]
    ) -> dict[Path, bytes]:
        """What `save` would write to each file."""
        chosen = self.format_of(file, format)
        with within(f"Cannot write {file}"):
            if chosen.has_tileset and is_stream(file):
                raise _needs_a_file(chosen)
            files = self._files(levels, file, chosen, look)
            for image in files.keys() - {file}:
                if os.path.islink(image):  # noqa: PTH114 - unlike Path.is_symlink, it never raises
                    raise UndercroftError(
                        f"{printable(image.name)} is a link, and could lead anywhere. Remove it."
                    )
        return files

    def encode(self, levels: Sequence[Level], format: str, **look: Unpack[Look]) -> bytes:
        """The bytes that `save` would write, for a format that is one file."""
        chosen = self.format_of(Path(), format)
        if chosen.has_tileset:
            raise _needs_a_file(chosen)
        [data] = self._files(levels, Path("level" + chosen.extension), chosen, look).values()
        return data

    def _implied_by(self, path: Path) -> FileFormat | None:
        return next(
            (each for each in self.formats.values() if path.name.lower().endswith(each.extension)), None
        )

    def _files(
        self, levels: Sequence[Level], path: Path, chosen: FileFormat, look: Look
    ) -> dict[Path, bytes]:
        most = MAX_LEVELS if chosen.holds_several else 1
        if not 1 <= len(levels) <= most:
            raise UndercroftError(
                f"There are {len(levels):,} levels, and a {chosen.extension} file holds at most {most:,}. "
                "Save each to its own file."
            )
        levels = [checked(usable(level)) for level in levels]
        art = self._user_tileset(levels[0], path, chosen, look)
        if chosen is _PAGE:
            from undercroft.formats.page.writing import Shown, page_bytes

            shown = list(map(Shown, levels, look.get("proofs") or repeat(None)))
            return {path: page_bytes(shown, self._styles, _painter(art))}
        if proofs := look.get("proofs"):
            styles = chain((level.style for level in levels), repeat(levels[-1].style))
            look = {**look, "proofs": list(map(drawable, proofs, styles))}
        if chosen.name == "png":
            from undercroft.render.picture import png_bytes

            data = png_bytes(
                levels,
                self._styles.__getitem__,
                proofs=look.get("proofs"),
                dark=look.get("dark", False),
                scale=look.get("scale"),
                painter=_painter(art),
            )
            return {path: data}
        if chosen.name == "text":
            from undercroft.render.text import text_map

            proofs = look.get("proofs") or [None] * len(levels)
            maps = (
                text_map(level, self._styles[level.style], route=proof.route if proof else ())
                for level, proof in zip(levels, proofs, strict=True)
            )
            return {path: ("\n\n".join(maps) + "\n").encode()}
        files: dict[Path, bytes] = resolve_name(chosen.writer)(
            levels, path, self._styles, *([art] if art else [])
        )
        if len(files[path]) > MAX_FILE_BYTES:
            raise UndercroftError(
                f"It would be over {MAX_FILE_BYTES:,} bytes, too large to read back. "
                "Save fewer levels in a file."
            )
        return files

    def _user_tileset(self, level: Level, path: Path, chosen: FileFormat, look: Look) -> "UserTileset | None":
        if look.get("tileset") is None:
            return None
        from undercroft.formats.user_tileset.reading import load_tileset

        if chosen.name not in _TAKE_TILESET:
            raise UndercroftError(
                f"The {chosen.name} format cannot use a tileset. Choose from: {', '.join(_TAKE_TILESET)}."
            )
        if look.get("dark"):
            raise UndercroftError("Darkness is drawn only in the built-in art. Leave out it or the tileset.")
        art = load_tileset(look["tileset"])
        if os.path.realpath(path) in map(os.path.realpath, (art.path, *art.sheet.files)):
            raise UndercroftError("It is a part of the tileset. Name another file.")
        art.warn_of_typos(level, self._styles)
        return art

    def read_named(self, path: Path) -> Level:
        return only_level(self.read(path), path)


def only_level(levels: Sequence[Level], path: Path) -> Level:
    """The one level in a file. If it was drawn by hand and has no name, it takes the file's."""
    level, *others = levels
    if others:
        raise UndercroftError(
            f"{printable(str(path))} holds {len(levels)} levels. Split it with `undercroft convert`, "
            "or play one with --depth."
        )
    if level.seed is not None or "name" in level.properties:
        return level
    return replace(level, properties=FrozenDict(level.properties, name=printable(path.stem.upper())))


def numbered(path: Path, levels: Sequence[Level]) -> list[Path]:
    """A name for each of several levels, such as `cave-01.tmx`: by depth, unless two share one."""
    depths = [level.depth for level in levels]
    numbers = depths if len(set(depths)) == len(depths) else range(1, len(depths) + 1)
    return [path.with_name(f"{path.stem}-{number:02}{path.suffix}") for number in numbers]


def _may_hold_levels(file: Path) -> bool:
    if file.suffix.lower() != _JSON.extension:
        return True
    try:
        data = read_bytes(file)
    except UndercroftError:
        # Reading it will say what is wrong.
        return True
    return Level.format.encode() in data or any(mark.search(data) for mark in _JSON_DIALECTS.values())


def _is_foreign(chosen: FileFormat, data: bytes) -> bool:
    return bool(chosen.map_reader) and not _EXPORTED.search(data.replace(b"\0", b""))


def _painter(art: "UserTileset | None") -> "Painter | None":
    if art is None:
        return None
    from undercroft.formats.user_tileset.drawing import painter_of

    return painter_of(art)


def _can_hold(implied: FileFormat, chosen: FileFormat) -> bool:
    """Whether a file that is named for one format can truthfully be in another."""
    if implied.name == "text":
        return chosen.name != "png"
    return chosen == implied or (implied.name == "json" and chosen.name in _JSON_DIALECTS)


def _strange_name(path: Path) -> str:
    found = f"the unknown extension {quote(path.suffix)}" if path.suffix else "no extension"
    return f"{printable(str(path))} has {found}."


def _needs_a_file(chosen: FileFormat) -> UndercroftError:
    return UndercroftError(
        f"The {chosen.name} format needs a tileset image beside it. Name a file, such as map.{chosen.name}."
    )
