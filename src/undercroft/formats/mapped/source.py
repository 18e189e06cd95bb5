"""A map of any format as a list of named shapes, before a mapping gives them meanings."""

from collections.abc import Iterator, Mapping
from typing import Any, Final, NamedTuple, TypeAlias

from msgspec import Struct

from undercroft.formats.flags import TRUTHS
from undercroft.model.limits import MAX_SIDE
from undercroft.model.parts import Point

#: In cells from the map's top left. A box is its left, top, right and bottom.
Spot: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]

#: Longer text in a property is prose, and no name.
_LONGEST_VALUE: Final = 40


class Name(NamedTuple):
    """A mapping writes it as `kind:text`, or as the text alone if it `is_bare`."""

    kind: str
    text: str
    is_bare: bool = True

    def spellings(self) -> tuple[str, ...]:
        full = f"{self.kind}:{self.text}"
        return (self.text, full) if self.is_bare else (full,)


Rank: TypeAlias = tuple[Name, ...]


class Outline(NamedTuple):
    points: tuple[Spot, ...]
    #: Otherwise it is a line.
    is_filled: bool = True

    @property
    def is_upright(self) -> bool:
        """Whether it is a rectangle along the grid, a straight line along it, or a point."""
        xs, ys = map(set, zip(*self.points, strict=True))
        return max(len(xs), len(ys)) <= 2 and len(set(self.points)) == len(xs) * len(ys)


def rectangle(left: float, top: float, right: float, bottom: float) -> Outline:
    return Outline(((left, top), (right, top), (right, bottom), (left, bottom)))


WHOLE_CELL: Final = rectangle(0, 0, 1, 1)


class Piece(Struct, kw_only=True):
    """An object, or all the tiles of a layer that are alike."""

    #: Its names, the most particular first.
    ranks: tuple[Rank, ...]
    #: The name by which a mapping would usually cover it.
    handle: Name
    #: There is a copy at each of these offsets.
    at: list[Point]
    #: As it is drawn, and its collision shapes if it has any.
    frame: Outline = WHOLE_CELL
    shapes: tuple[Outline, ...] = ()
    is_object: bool = False
    #: It is only a picture of something else, or the absence of anything, and so needs no name.
    is_optional: bool = False
    #: The names of the properties that are set on it or on its layers, and each text with its name.
    traits: tuple[str, ...] = ()

    @property
    def box(self) -> Box:
        return box_around((self.frame,))

    @property
    def reach(self) -> Box:
        """Its box, with any collision shapes that stick out of it."""
        return box_around((self.frame, *self.shapes))

    @property
    def feet(self) -> tuple[float, float]:
        """The middle of the lowest cell's worth of its box."""
        left, top, right, bottom = self.box
        return (left + right) / 2, bottom - min(bottom - top, 1) / 2

    @property
    def is_point(self) -> bool:
        return len(set(self.frame.points)) == 1

    def copies(self) -> Iterator["Piece"]:
        return (self.__replace__(at=[at]) for at in self.at)

    def names(self) -> Iterator[Name]:
        return (name for rank in self.ranks for name in rank)


class SourceMap(Struct, kw_only=True):
    width: int
    height: int
    #: From the bottom layer up.
    pieces: list[Piece]
    #: A level's name within its project.
    name: str = ""
    #: In pixels, if it has any.
    cell: tuple[int, int] | None = None
    #: The editor's coordinates of our first cell. An infinite map may reach left of 0, or above it.
    origin: Point = (0, 0)
    #: Where its left and top edges are, if an infinite map leaves room before them.
    corner: Point = (0, 0)
    #: Its layers, of which some may hold nothing.
    layers: tuple[Name, ...] = ()

    def with_headroom(self) -> "SourceMap":
        """An infinite map that is cut off at its highest tile gets a row in which to stand on that."""
        if not self.origin[1] or self.height >= MAX_SIDE:
            return self
        return self.__replace__(
            height=self.height + 1,
            origin=(self.origin[0], self.origin[1] - 1),
            corner=(self.corner[0], self.corner[1] + 1),
            pieces=[each.__replace__(at=[(x, y + 1) for x, y in each.at]) for each in self.pieces],
        )


def box_around(outlines: tuple[Outline, ...]) -> Box:
    xs, ys = zip(*(point for outline in outlines for point in outline.points), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def is_set(value: object) -> bool:
    """An editor's new property is text unless its type is changed."""
    return TRUTHS.get(value.lower(), value not in ("", "0")) if isinstance(value, str) else bool(value)


def property_names(fields: Mapping[str, Any]) -> Rank:
    """A true property by its name, and any plain one as `name=value`."""
    names = []
    for name, value in fields.items():
        if str(value) == "1" or TRUTHS.get(str(value).lower()):
            names.append(Name("property", name))
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, str | int) and 0 < len(str(each)) <= _LONGEST_VALUE:
                names.append(Name("property", f"{name}={str(each).lower() if type(each) is bool else each}"))
    return tuple(names)


def traits_of(fields: Mapping[str, Any]) -> tuple[str, ...]:
    given = {name: value for name, value in fields.items() if is_set(value)}
    return *given, *(f"{name}={value}" for name, value in given.items() if isinstance(value, str))


def named(kind: str, *texts: object) -> Rank:
    return tuple(Name(kind, text) for text in dict.fromkeys(texts) if text and isinstance(text, str))
