"""The form in which the upper bound knows a hero's moves: phases of flight, and the links between them."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping
from enum import IntEnum
from typing import Any, Final, NamedTuple

from undercroft.platformer.prove.allowance import AllowanceSpentError
from undercroft.platformer.prove.carry import Carry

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
    #: Where any solid is beside him, even if he could not jump off it.
    STOPPED_LEFT = 11
    STOPPED_RIGHT = 12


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


class Event(IntEnum):
    """What he does at an outlet."""

    PASSES = 0
    RESTS = 1
    DASHES = 2
    JUMPS_OFF_WALL = 3


class Outlet(NamedTuple):
    """A link may lead here instead of to a phase. Then `WallJumps` says whether it counts."""

    event: Event
    #: The way that a wall jump sent him on this flight, or 0 if it is from none.
    sent: int
    air_jumps_made: int = 0
    dashed: bool = False
    #: The phase that follows, and the way that it sends him if it is a wall jump.
    then: Hashable | None = None
    away: int = 0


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
    #: If so, only its links say where he has been, and whether he has touched the goal.
    in_doubt: bool = False


class Moves:
    """All the phases that he can get to from the starts, numbered and packed for `flights`.

    Phases are named by anything that sorts. Those that sort first are moved first, so they should come first
    in a flight: then sets of positions merge before they travel far.
    """

    def __init__(
        self,
        starts: Mapping[Start, Iterable[Any]],
        phase_of: Callable[[Any], Phase],
        carry: Carry | None = None,
    ) -> None:
        found: dict[Any, Phase] = {}
        outlets: dict[Outlet, None] = {}
        waiting = [name for names in starts.values() for name in names]
        while waiting:
            if isinstance(name := waiting.pop(), Outlet):
                outlets[name], name = None, name.then
            if name is not None and name not in found:
                if len(found) == MOST_PHASES:
                    raise AllowanceSpentError
                phase = found[name] = phase_of(name)
                waiting += [link.then for link in phase.links]
        numbers = {name: number for number, name in enumerate([*sorted(found), None, *outlets])}
        self.carry = carry
        #: The phases that he may be in when nothing is known of his flight.
        self.certain = [numbers[name] for name in sorted(found) if not found[name].in_doubt]
        self.starts = {start: [numbers[name] for name in starts.get(start, ())] for start in Start}
        #: By outlet: its own number, and that of the phase that follows it.
        self.outlets = {outlet: (numbers[outlet], numbers[outlet.then]) for outlet in outlets}
        self.phases, self.links = array("i"), array("i")
        first = 0
        for name in sorted(found):
            leftmost, rightmost, given, in_doubt = found[name]
            links = [(numbers[then], where, least, most) for then, where, least, most in given]
            for link in links:
                self.links.extend(link)
            highest, lowest = min([0, *(link[2] for link in links)]), max([0, *(link[3] for link in links)])
            self.phases.extend((leftmost, rightmost, highest, lowest, first, first + len(links), in_doubt))
            first += len(links)
        self.masks = frozenset(self.links[1::4]) | {Where.FITS, Where.GOAL}
