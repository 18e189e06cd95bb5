"""The table of file formats, and reading and saving through it. Each is imported when it is used."""

import os
import re
from collections.abc import Sequence
from itertools import chain, repeat
from pathlib import Path
from pkgutil import resolve_name
from typing import Final, TypedDict, Unpack

from msgspec.structs import replace

from undercroft.formats.faults import warnings_from, within
from undercroft.formats.files import as_path, is_stream, read_bytes, write_together
from undercroft.model.conventions import FileFormat
from undercroft.model.errors import UndercroftError, printable, quote, unknown
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.limits import MAX_FILE_BYTES, MAX_LEVELS
from undercroft.model.proof import Proof, drawable
from undercroft.model.style import Styles
from undercroft.model.validation import checked, usable

_OWN: Final = "undercroft.formats.level_json"
_TILED: Final = "undercroft.formats.tiled"
_LDTK: Final = "undercroft.formats.ldtk"
_TEXT: Final = FileFormat("text", ".txt", holds_several=True)
_PNG: Final = FileFormat("png", ".png", holds_several=True)
_JSON: Final = FileFormat("json", ".json", f"{_OWN}:read", f"{_OWN}:write", holds_several=True)
_MAPS: Final = (
    FileFormat("tmx", ".tmx", f"{_TILED}.reading:read", f"{_TILED}.writing:write_tmx", has_tileset=True),
    FileFormat("tmj", ".tmj", f"{_TILED}.reading:read", f"{_TILED}.writing:write_tmj", has_tileset=True),
    FileFormat(
        "ldtk",
        ".ldtk",
        f"{_LDTK}.reading:read",
        f"{_LDTK}.writing:write",
        holds_several=True,
        has_tileset=True,
    ),
)

#: Tiled and LDtk can both save as `.json`. These keys give their files away.
_JSON_DIALECTS: Final = {
    "tmj": re.compile(rb'(?<!\\)"tilesets"\s*:\s*\['),
    "ldtk": re.compile(rb'(?<!\\)"jsonVersion"\s*:\s*"'),
}


class Look(TypedDict, total=False):
    """How to draw the two pictures. Formats that can be read back take no notice."""

    #: One for each level, whose route is drawn.
    proofs: Sequence[Proof | None] | None
    dark: bool
    scale: int | None


class Registry:
    """The formats that serve any style, and those that these styles offer."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        offered = [each for style in styles.values() for each in style.conventions.formats]
        self.formats = {each.name: each for each in (_TEXT, _PNG, _JSON, *offered, *_MAPS)}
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

    def read(self, path: str | os.PathLike[str]) -> list[Level]:
        """Every level in a file."""
        from undercroft.formats.replay.lines import starts_as_replay

        file = as_path(path)
        data = read_bytes(file)
        if starts_as_replay(data):
            name = printable(str(file))
            raise UndercroftError(f"{name}: It is a replay, not a level. Run: undercroft replay {name}")
        chosen, fix = self._implied_by(file), f"Load one of: {' '.join(self.level_extensions)}"
        if chosen is None:
            raise UndercroftError(f"{_strange_name(file)} {fix}")
        if chosen.name == "json" and Level.format.encode() not in data[:100]:
            dialects = [name for name, mark in _JSON_DIALECTS.items() if mark.search(data)]
            chosen = self.formats[dialects[-1]] if dialects else chosen
        with within(file), warnings_from(file):
            if not chosen.reader:
                raise UndercroftError(f"A {chosen.extension} file is only a picture of a level. {fix}")
            levels: list[Level] = resolve_name(chosen.reader)(data, file, self._styles)
        return levels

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
        if proofs := look.get("proofs"):
            styles = chain((level.style for level in levels), repeat(levels[-1].style))
            look = {**look, "proofs": list(map(drawable, proofs, styles))}
        if chosen.name == "png":
            from undercroft.render.picture import png_bytes

            return {path: png_bytes(levels, self._styles.__getitem__, **look)}
        if chosen.name == "text":
            from undercroft.render.text import text_map

            proofs = look.get("proofs") or [None] * len(levels)
            maps = (
                text_map(level, self._styles[level.style], route=proof.route if proof else ())
                for level, proof in zip(levels, proofs, strict=True)
            )
            return {path: ("\n\n".join(maps) + "\n").encode()}
        files: dict[Path, bytes] = resolve_name(chosen.writer)(levels, path, self._styles)
        if len(files[path]) > MAX_FILE_BYTES:
            raise UndercroftError(
                f"It would be over {MAX_FILE_BYTES:,} bytes, too large to read back. "
                "Save fewer levels in a file."
            )
        return files

    def read_named(self, path: Path) -> Level:
        """The one level in a file. If it was drawn by hand and has no name, it takes the file's."""
        level, *others = self.read(path)
        if others:
            raise UndercroftError(
                f"{printable(str(path))} holds {len(others) + 1} levels. Split it with `undercroft convert`."
            )
        if level.seed is not None or "name" in level.properties:
            return level
        return replace(level, properties=FrozenDict(level.properties, name=printable(path.stem.upper())))


def numbered(path: Path, levels: Sequence[Level]) -> list[Path]:
    """A name for each of several levels, such as `cave-01.tmx`: by depth, unless two share one."""
    depths = [level.depth for level in levels]
    numbers = depths if len(set(depths)) == len(depths) else range(1, len(depths) + 1)
    return [path.with_name(f"{path.stem}-{number:02}{path.suffix}") for number in numbers]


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
