"""From cells' indices to the points that a proof holds, of which there may be millions."""

from collections.abc import Iterable, Sequence
from itertools import compress

from undercroft.model.parts import Point
from undercroft.topdown.site import Site


def cells_of(site: Site, marks: bytearray) -> frozenset[Point]:
    return frozenset(_points_of(site, compress(range(len(marks)), marks)))


def route_of(site: Site, cells: Sequence[int]) -> tuple[Point, ...]:
    """A cell that is passed again takes no more memory."""
    distinct = dict.fromkeys(cells)
    points = dict(zip(distinct, _points_of(site, distinct), strict=True))
    return tuple(map(points.__getitem__, cells))


def _points_of(site: Site, cells: Iterable[int]) -> Iterable[Point]:
    """They share their numbers, which halves the memory of a million."""
    width, numbers = site.width, list(range(max(site.width, site.level.height)))
    return ((numbers[cell % width], numbers[cell // width]) for cell in cells)
