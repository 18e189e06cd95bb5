"""A mapping as users write it, in a dict or in TOML, and checked."""

import os
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from undercroft.formats.decoding import toml_of
from undercroft.formats.faults import within
from undercroft.formats.files import as_path, read_bytes
from undercroft.model.errors import UndercroftError, quote, unknown
from undercroft.model.limits import MAX_MAPPED_NAMES, MAX_NAME, MAX_TOML_BYTES
from undercroft.model.parts import Point

TERRAIN_KEYS: Final = ("solid", "platform", "climbable", "liquid", "deadly")
NAME_KEYS: Final = (*TERRAIN_KEYS, "empty", "pickups", "unmodelled")
EDGES: Final = ("left", "right", "top", "bottom")
_RANGE: Final = re.compile(r"(.*:|)([0-9]{1,9})-([0-9]{1,9})")

Place: TypeAlias = str | Point


class Lock(NamedTuple):
    door: str
    key: str
    #: Whether the key is used up. None leaves it to the engine's default.
    spends: bool | None = None


class MapMapping(Struct, frozen=True, kw_only=True):
    solid: tuple[str, ...] = ()
    platform: tuple[str, ...] = ()
    climbable: tuple[str, ...] = ()
    liquid: tuple[str, ...] = ()
    deadly: tuple[str, ...] = ()
    empty: tuple[str, ...] = ()
    pickups: tuple[str, ...] = ()
    unmodelled: tuple[str, ...] = ()
    start: tuple[Place, ...] = ()
    goal: tuple[Place, ...] = ()
    others: str = ""
    style: str = ""
    wrap: bool = False
    diagonals: bool | None = None
    locks: tuple[Lock, ...] = ()
    #: The levels of a project to read. With none, all are.
    levels: tuple[str, ...] = ()
    #: Whether the map or level is no level to be played, such as a title screen.
    skip: bool = False
    #: By the pattern of a file's or a level's name, the fields that are different there.
    maps: dict[str, dict[str, Any]] = {}

    def for_map(self, path: Path | None, level: str = "") -> "MapMapping":
        parts = Path(os.path.abspath(path)).parts if path else ()  # noqa: PTH100 - links keep their names
        names = ["/".join(parts[start:]) for start in range(len(parts))]
        if level:
            names += [level, *(f"{name}:{level}" for name in names)]
        mapping = self
        for pattern, fields in self.maps.items():
            if any(name == pattern or fnmatchcase(name, pattern) for name in names):
                mapping = replace(mapping, **fields)
        return mapping

    def uses(self) -> Iterator[tuple[str, str]]:
        """Each name, after the key that it is under. A lock's are under `lock` and `key`."""
        for key in NAME_KEYS:
            yield from ((key, name) for name in getattr(self, key))
        yield from (("start", name) for name in self.start if isinstance(name, str))
        yield from (("goal", name) for name in self.goal if isinstance(name, str) and name not in EDGES)
        for lock in self.locks:
            yield from (("lock", lock.door), ("key", lock.key))


def spelled_out(name: str) -> list[str]:
    """The name, and each number in it if it is a range such as `3-7` or `cave:3-7`."""
    if not (match := _RANGE.fullmatch(name)):
        return [name]
    numbers = range(int(match[2]), int(match[3]) + 1)
    return [name, *(f"{match[1]}{number}" for number in numbers[: MAX_MAPPED_NAMES + 1])]


def mapping_of(given: object) -> MapMapping:
    """From a dict, or from a TOML file that has the keys at its top or in a table `[mapping]`."""
    if isinstance(given, MapMapping):
        return given
    if isinstance(given, Mapping):
        with within("The mapping"):
            return mapping_from(given)
    if not isinstance(given, str | os.PathLike):
        raise UndercroftError(f"The mapping is {quote(given)}. Give a dict, or the path of a TOML file.")
    path = as_path(given)
    data = read_bytes(path, MAX_TOML_BYTES)
    with within(path):
        table = toml_of(data)
        return mapping_from(table.get("mapping", table))


def mapping_from(table: object) -> MapMapping:
    fields = dict(_table("[mapping]", table))
    maps = {}
    for pattern, changes in _table("maps", fields.pop("maps", {})).items():
        with within(f"maps.{quote(pattern)}"):
            maps[_name(pattern)] = _fields(_table("It", changes))
    mapping, total = MapMapping(**_fields(fields), maps=maps), 0
    for each in (mapping, *(MapMapping(**changes) for changes in maps.values())):
        for _, name in each.uses():
            total += len(spelled_out(name))
            if total > MAX_MAPPED_NAMES:
                raise UndercroftError(f"It has over {MAX_MAPPED_NAMES:,} names. Name layers or classes.")
    return mapping


def _fields(table: Mapping[Any, Any]) -> dict[str, Any]:
    readers = {
        **dict.fromkeys((*NAME_KEYS, "levels"), _names),
        **dict.fromkeys(("start", "goal"), _places),
        **dict.fromkeys(("wrap", "diagonals", "skip"), _switch),
        "others": _others,
        "style": _name,
        "locks": _locks,
    }
    fields = {}
    for key, value in table.items():
        if key not in readers:
            raise unknown("key", key, readers)
        if value is not None:
            with within(key):
                fields[key] = readers[key](value)
    return fields


def _table(what: str, value: object) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise UndercroftError(f"{what} is {quote(value)}. It must be a table of keys and values.")
    return value


def _plain(value: Any) -> Any:
    """NumPy's arrays and numbers as Python's."""
    return value.tolist() if type(value).__module__ == "numpy" and hasattr(value, "tolist") else value


def _name(value: object) -> str:
    value = _plain(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and abs(value) < 2**64:
        return str(int(value))
    if isinstance(value, str) and 0 < len(value) <= 2 * MAX_NAME:
        return value
    raise UndercroftError(f"{quote(value)} is not a name. Give some text or a whole number.")


def _names(value: object) -> tuple[str, ...]:
    value = _plain(value)
    if isinstance(value, range):
        value = list(value[: MAX_MAPPED_NAMES + 1])
    if isinstance(value, set | frozenset):
        return tuple(sorted(map(_name, value)))
    return tuple(map(_name, value if isinstance(value, list | tuple) else [value]))


def _places(value: object) -> tuple[Place, ...]:
    value = _plain(value)
    if not isinstance(value, list | tuple):
        return (_name(value),)
    if value and all(isinstance(_plain(each), int | float) for each in value):
        return (_point(value),)
    return tuple(_point(each) if isinstance(each, list | tuple) else _name(each) for each in value)


def _point(value: list[Any] | tuple[Any, ...]) -> Point:
    if len(value) != 2 or not all(type(_plain(each)) is int for each in value):
        raise UndercroftError(f"{quote(value)} is not a cell. Write [column, row] in whole numbers from 0.")
    return int(value[0]), int(value[1])


def _switch(value: object) -> bool:
    if not isinstance(value := _plain(value), bool):
        raise UndercroftError(f"{quote(value)} is neither true nor false. Give one of those.")
    return value


def _others(value: object) -> str:
    if not (isinstance(value, str) and value == "empty"):
        raise UndercroftError(f'It is {quote(value)}. Write "empty", or leave it out.')
    return value


def _locks(value: object) -> tuple[Lock, ...]:
    if not isinstance(value, Mapping):
        raise UndercroftError(f'It is {quote(value)}. Give each door its key: {{"red_door" = "red_key"}}.')
    locks = []
    for door, key in value.items():
        fields = dict(key) if isinstance(key, Mapping) else {"key": key}
        if strangers := [name for name in fields if name not in ("key", "spends")]:
            raise unknown("key", strangers[0], ("key", "spends"))
        spends = _switch(fields["spends"]) if "spends" in fields else None
        locks.append(Lock(_name(door), _name(fields.get("key")), spends))
    return tuple(locks)
