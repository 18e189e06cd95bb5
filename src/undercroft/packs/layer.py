"""A user's own files, as they were when the pack was loaded."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final

from msgspec import Struct

from undercroft.model.frozen import EMPTY, FrozenDict
from undercroft.packs.diagnostics import Keys

#: In a table or a list, and rooms in a style. So many weights still add up to less than 2^31.
MAX_ITEMS: Final = 2_000


class PackLayer(Struct, frozen=True, kw_only=True):
    """Files are known by their place in the folder, such as "<style>/kinds.toml"."""

    #: The folder's path, for messages alone.
    folder: str = ""
    name: str = ""
    digest: str = ""
    #: The built-in files and folders to leave out.
    replaces: tuple[str, ...] = ()
    #: It inherits nothing, and lies on each style's bare tables alone.
    blank: bool = False
    #: Every table and room file, with plain line ends.
    texts: Mapping[str, str] = EMPTY
    tables: Mapping[str, Mapping[str, Any]] = EMPTY
    sprites: Mapping[str, bytes] = EMPTY

    def path(self, file: str) -> str:
        return str(Path(self.folder, file))

    def touches(self, style: str) -> bool:
        return any(file.startswith(f"{style}/") for file in (*self.texts, *self.sprites, *self.replaces))

    def hides(self, file: str) -> bool:
        return self.blank or any(file == part or file.startswith(f"{part}/") for part in self.replaces)

    def without(self, file: str, keys: Keys) -> "PackLayer":
        """This layer less a faulty key, or less the nearest table that holds it, or less the whole file."""
        tables = dict(self.tables)
        if keys and keys[0] in tables.get(file, ()):
            return self.__replace__(tables=FrozenDict(tables | {file: _without(tables[file], keys)}))
        tables.pop(file, None)
        kept = tuple(part for part in self.replaces if part != file)
        return self.__replace__(tables=FrozenDict(tables), replaces=kept)


def _without(table: Mapping[Any, Any], keys: Keys) -> Mapping[str, Any]:
    rest = dict(table)
    inner = rest.pop(keys[0])
    if keys[1:] and isinstance(inner, Mapping) and keys[1] in inner:
        return FrozenDict({**table, keys[0]: _without(inner, keys[1:])})
    return FrozenDict(rest)


def overlay(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key. Any other value, a list too, takes the place of the old one."""
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = overlay(merged[key], value) if both_tables else value
    return merged
