"""The options of `generate`, checked once so that the generators can trust them."""

import operator
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from numbers import Real
from typing import Any, Final, Literal, TypeAlias

from msgspec import Struct, structs

from undercroft.model.errors import UndercroftError, quote, unknown

#: A dungeon's budget of standard rooms, or a cave's columns and rows of rooms.
Size: TypeAlias = int | tuple[int, int]
#: The way that the path through a side-view level runs.
Direction: TypeAlias = Literal["down", "right", "up"]
#: From 0 to 1. A pair is for a run's first level and its last, and the rest lie evenly between.
Difficulty: TypeAlias = float | tuple[float, float]
Names: TypeAlias = str | Iterable[str]

#: In a list of names or classes. It stops an endless iterator.
MOST_ITEMS: Final = 100_000


class Options(Struct, frozen=True, kw_only=True):
    """Names are known to the style, and in its order. Its generator checks the range of the rest.

    A new option is a field here, a case in `packs.recipe`, an argument of `generate` and `generate_run`, and
    a flag in `cli.options`. Searches, data sets and environments pass it on unread.
    """

    branch: int = 0
    force: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()
    challenges: tuple[str, ...] = ()
    #: Of the same class as the style's own `history`, which is the default.
    history: Any = None
    size: Size | None = None
    direction: Direction | None = None
    difficulty: Difficulty | None = None
    #: A `Hero`.
    hero: Any = None
    rooms: tuple[Any, ...] = ()
    builder: Any = None
    painter: Any = None
    diagonals: bool = True
    locks: int = 0
    #: A `RoomGraph`.
    graph: Any = None

    def record(self) -> dict[str, Any]:
        """What a level keeps of these: all that is not the default."""
        return {
            name: kept
            for name, default in _RECORDED
            if (value := getattr(self, name)) != default and (kept := _recorded(value)) != {}
        }


def _recorded(value: Any) -> Any:
    if hasattr(value, "record"):
        return value.record()
    if not isinstance(value, Struct):
        return value
    given = {field.name: (getattr(value, field.name), field.default) for field in structs.fields(value)}
    return {name: figure for name, (figure, default) in given.items() if figure != default}


#: The keyword options of `generate`.
OPTION_NAMES: Final = (*Options.__struct_fields__, "pack")
#: Those that are a user's own classes. They have no flag, and the generator that takes them records them.
CLASSES: Final = ("rooms", "builder", "painter")
#: With their defaults. A level has a field for its branch.
_RECORDED: Final = [
    (name, getattr(Options(), name)) for name in Options.__struct_fields__ if name not in ("branch", *CLASSES)
]


def whole_number(what: str, value: Any) -> int:
    try:
        if not isinstance(value, bool):
            return operator.index(value)
    except TypeError:
        pass
    raise UndercroftError(f"The {what} {quote(value)} is not a whole number. Give one such as 1.")


def number_between(what: str, value: Any, least: int, most: int) -> int:
    number = whole_number(what, value)
    if not least <= number <= most:
        raise UndercroftError(f"The {what} cannot be {quote(value)}. Give one from {least} to {most:,}.")
    return number


def switch(what: str, value: object) -> bool:
    """Whatever has one truth value will do. An array has several, or none."""
    if getattr(value, "ndim", 0) == 0:
        with suppress(TypeError, ValueError):
            return bool(value)
    raise UndercroftError(f"{what} is {quote(value)}. Give True or False.")


def one_or_several(given: object) -> list[Any]:
    """The items of a collection, or else the thing itself. Text is one thing, and None is nothing."""
    if given is None:
        return []
    if not isinstance(given, Iterable) or isinstance(given, str) or getattr(given, "ndim", 1) == 0:
        return [given]
    items = list(islice(given, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise UndercroftError(f"{quote(given)} holds more than {MOST_ITEMS:,} things. Give a shorter list.")
    return items


def known_names(what: str, names: Names | None, known: tuple[str, ...]) -> tuple[str, ...]:
    """The names once each and in the order of `known`, so that equal requests give equal levels."""
    if names is None or (type(names) is tuple and not names):
        return ()
    asked = one_or_several(names)
    for name in asked:
        if not isinstance(name, str) or name not in known:
            raise unknown(what, name, known)
    return tuple([name for name in known if name in asked]) if asked else ()


def checked_size(size: object) -> Size | None:
    if size is None:
        return None
    if isinstance(size, tuple | list) and len(size) == 2:
        return whole_number("size", size[0]), whole_number("size", size[1])
    return whole_number("size", size)


def checked_difficulty(given: object) -> Difficulty | None:
    if given is None:
        return None
    ends: list[Any] = list(given) if isinstance(given, tuple | list) and len(given) == 2 else [given]
    if not all(map(_is_share, ends)):
        raise UndercroftError(
            f"The difficulty cannot be {quote(given)}. Give one from 0 to 1, or a pair such as (0.1, 0.9)."
        )
    # Rounded, so that equal requests give equal levels.
    first, last = abs(round(float(ends[0]), 3)), abs(round(float(ends[-1]), 3))
    return first if first == last else (first, last)


def _is_share(value: Any) -> bool:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return is_number and bool(0 <= value <= 1)
