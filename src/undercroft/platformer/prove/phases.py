"""The form in which the upper bound knows a hero's moves: phases of flight, and the links between them."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping
from enum import IntEnum
from typing import Any, Final, NamedTuple

from undercroft.platformer.prove.allowance import AllowanceSpentError

MOST_PHASES: Final = 40_000


class Where(IntEnum):
    """The masks that `ContactMasks` makes. The first two have the numbers that `flights` expects."""

    FITS = 0
    GOAL = 1
    #: Alive, wet or dry. Then those of a flight that goes on: out of water, and also clear of spikes.
    ALIVE = 2
    FLYING = 3
    FLYING_UNSPIKED = 4
    LANDING = 5
    LANDING_UNSPIKED = 6
    #: Whatever stops a fall of any length.
    CAUGHT = 7
    UNDER_CEILING = 8
    WALL_TO_LEFT = 9
    WALL_TO_RIGHT = 10
    #: Where a step at top speed could end at a solid.
    NEAR_LEFT = 11
    NEAR_RIGHT = 12
    #: The walls again, to the very pixel: no lag widens these.
    AT_LEFT_WALL = 13
    AT_RIGHT_WALL = 14


class Start(IntEnum):
    """The kinds of place from which a flight begins."""

    MID_AIR = 0
    #: Any rest. The others are for what only some rests allow.
    REST = 1
    FLOOR = 2
    SPRING = 3
    LEDGE = 4
    RUNG = 5
    WATER = 6
    #: A sticky cell, a shaped one, or beside what moves.
    LOOSE = 7


class Link(NamedTuple):
    """Having moved down by `least` to `most` pixels, and being in a mask, he is in a new phase or at rest."""

    then: Hashable | None
    where: Where
    least: int
    most: int


class Phase(NamedTuple):
    """One step: he moves right by `leftmost` to `rightmost` pixels, and then as any of the links says."""

    leftmost: int
    rightmost: int
    links: Iterable[Link]


class Moves:
    """All the phases that he can get to from the starts, numbered and packed for `flights`.

    Phases are named by anything that sorts. Those that sort first are moved first, so they should come first
    in a flight: then sets of positions merge before they travel far.
    """

    def __init__(self, starts: Mapping[Start, Iterable[Any]], phase_of: Callable[[Any], Phase]) -> None:
        found: dict[Any, Phase] = {}
        waiting = [name for names in starts.values() for name in names]
        while waiting:
            if (name := waiting.pop()) not in found:
                if len(found) == MOST_PHASES:
                    raise AllowanceSpentError
                phase = found[name] = phase_of(name)
                waiting += [link.then for link in phase.links if link.then is not None]
        numbers = {name: number for number, name in enumerate([*sorted(found), None])}
        self.count = len(found)
        self.starts = {start: [numbers[name] for name in starts.get(start, ())] for start in Start}
        self.phases, self.links = array("i"), array("i")
        first = 0
        for name in sorted(found):
            leftmost, rightmost, given = found[name]
            links = [(numbers[then], where, least, most) for then, where, least, most in given]
            for link in links:
                self.links.extend(link)
            highest, lowest = min([0, *(link[2] for link in links)]), max([0, *(link[3] for link in links)])
            self.phases.extend((leftmost, rightmost, highest, lowest, first, first + len(links)))
            first += len(links)
        self.masks = frozenset(self.links[1::4]) | {Where.FITS, Where.GOAL}
