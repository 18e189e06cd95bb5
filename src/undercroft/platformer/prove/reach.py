"""Everywhere that the upper bound's model gets to from one place, on ground that stays as it is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Final

from undercroft.model.parts import TILE
from undercroft.platformer.physics import SLOPE_STEP
from undercroft.platformer.prove.allowance import Allowance, AllowanceSpentError
from undercroft.platformer.prove.contact_masks import ContactMasks
from undercroft.platformer.prove.flights import Flights, PackedMasks
from undercroft.platformer.prove.phases import Moves, Start
from undercroft.platformer.prove.pixel_rows import fill
from undercroft.platformer.prove.wall_jumps import WallJumps

#: What a rest costs of the allowance.
REST_WORK: Final = 4
#: From deep water these add nothing to swimming. A spring or a pull up a ledge may carry him farther.
_SWIMMABLE: Final = frozenset({Start.FLOOR, Start.RUNG, Start.WATER})


class Reach:
    """It stops once he wins, unless it is `thorough`. Here y counts from the top of the masks.

    `escapes` are rests from which he is taken to win.
    """

    def __init__(
        self,
        masks: ContactMasks,
        packed: PackedMasks,
        moves: Moves,
        allowance: Allowance,
        thorough: bool = False,
        escapes: Mapping[int, int] | None = None,
    ) -> None:
        self.gets_out = False
        #: By y: the x positions at which he can be at rest, or in a hold.
        self.rests: defaultdict[int, int] = defaultdict(int)
        #: The same, in the order in which they were found.
        self.found: list[tuple[int, int]] = []
        self._masks, self._moves, self._allowance = masks, moves, allowance
        self._thorough, self._escapes = thorough, escapes or {}
        self._starts = [(start, mask) for start, mask in masks.starts.items() if any(mask)]
        self._flights = Flights(packed, moves.phases, moves.links, len(moves.outlets), allowance, thorough)
        self._wall_jumps = moves.carry and WallJumps(masks, moves, moves.carry, self._flights, allowance)

    def launch(self, phases: Iterable[int], y: int, xs: int) -> None:
        if xs:
            for phase in phases:
                self._flights.launch(phase, y, xs)

    def rest(self, y: int, xs: int) -> None:
        """He is here, and so also all along this floor and all through this hold."""
        masks, places = self._masks, [(y, xs)]
        spread, stride = masks.frame.spread, masks.stride
        while places:
            y, xs = places.pop()
            if not (xs := xs & ~self.rests[y]):
                continue
            footing, holds = masks.footing[y], masks.holds[y]
            while True:
                self._allowance.spend(REST_WORK)
                xs = fill(xs, footing | holds)
                if not (more := (spread(xs, stride, stride) & footing | spread(xs, 1, 1) & holds) & ~xs):
                    break
                xs |= more
            self.rests[y] |= xs
            self.found.append((y, xs))
            self.gets_out |= bool(xs & (masks.wins[y] | self._escapes.get(y, 0)))
            if held := xs & holds:
                places += [(near, held & masks.holds[near]) for near in (y - 1, y + 1)]
            if sloping := xs & masks.by_slopes[y]:
                sloping = spread(sloping, masks.slope_reach, masks.slope_reach)
                for near in range(max(0, y - SLOPE_STEP), y + SLOPE_STEP + 1):
                    places.append((near, sloping & masks.floor[near]))
            self.leave(y, xs)

    def leave(self, y: int, xs: int) -> None:
        """Launch every flight that can begin at these rests."""
        masks = self._masks
        shallow = xs & ~masks.deep[y]
        self.launch(self._moves.starts[Start.REST], y, shallow)
        for start, mask in self._starts:
            self.launch(self._moves.starts[start], y, (shallow if start in _SWIMMABLE else xs) & mask[y])

    def fly(self) -> list[tuple[int, int]]:
        """Follow the flights that have been launched. Returns where they can end, as y and x positions."""
        masks, flights = self._masks, self._flights
        landed = flights.fly()
        rests: list[tuple[int, int]] = []
        if self._wall_jumps:
            while (self._thorough or not flights.touches_goal) and self._wall_jumps.follow():
                landed += flights.fly()
            rests, touches_goal = self._wall_jumps.finish()
            self.gets_out |= touches_goal
        self.gets_out |= flights.touches_goal
        if masks.frame.top and flights.top < TILE:
            # The sky was meant to be higher than he can go.
            raise AllowanceSpentError
        spread, lag = masks.frame.spread, masks.lag
        rests += [(y, spread(xs, lag, lag)) for y, xs in landed]
        return [(y, xs & (masks.floor[y] | masks.holds[y])) for y, xs in rests]

    def run(self) -> None:
        """Follow all that he can do from where he has been put."""
        while (self._thorough or not self.gets_out) and (landed := self.fly()):
            for y, xs in landed:
                self.rest(y, xs)

    def positions(self) -> Iterator[tuple[int, int]]:
        """Everywhere that he can be, once a thorough run is over. It can be asked once."""
        masks = self._masks
        yield from self.rests.items()
        yield from self._wall_jumps.passed.items() if self._wall_jumps else ()
        for y, xs in self._flights.newly_passed():
            yield y, masks.frame.spread(xs, masks.lag, masks.lag) & masks.fits[y]
