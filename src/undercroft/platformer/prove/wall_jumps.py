"""The upper bound's check on flights from a wall jump, for a `Hero` who is slow to turn.

Their phases steer freely and heed the terrain. His `Carry` heeds his speed and not the terrain. A real flight
keeps to both, so what such a flight leads to counts only once it is in the zone of some wall jump.
"""

from collections import defaultdict
from itertools import groupby
from typing import Final, NamedTuple

from undercroft.platformer.prove.allowance import Allowance
from undercroft.platformer.prove.carry import Carry, Zone
from undercroft.platformer.prove.contact_masks import ContactMasks
from undercroft.platformer.prove.flights import Flights
from undercroft.platformer.prove.phases import Event, Moves, Outlet, Where
from undercroft.platformer.prove.pixel_rows import Pixels

#: The kinds of zone, in the order of `Zones`.
JUMPING, PASSING, OUTWARD = range(3)
#: Of the allowance: what it costs to move a set of positions across a span.
SPAN_WORK: Final = 4
#: In bytes: what it takes to keep a set of positions, besides its bits.
ROW_BYTES: Final = 100
#: By the way that a wall jump sends him.
_WALLS: Final = {1: Where.WALL_TO_LEFT, -1: Where.WALL_TO_RIGHT}
_SOLIDS_AHEAD: Final = {1: Where.STOPPED_RIGHT, -1: Where.STOPPED_LEFT}


class _Flight(NamedTuple):
    """What the flights that share their zones have in common."""

    sent: int
    air_jumps_made: int
    dashed: bool


class WallJumps:
    """It holds what comes to the outlets of `flights` until a zone has it. Zones grow with each wall jump."""

    def __init__(
        self, masks: ContactMasks, moves: Moves, carry: Carry, flights: Flights, allowance: Allowance
    ) -> None:
        self._masks, self._moves, self._carry = masks, moves, carry
        self._flights, self._allowance = flights, allowance
        self._air_jumps = len(carry.off_wall) - 1
        #: By outlet and y: all that has come there, and the part that is in no zone so far.
        self._come: defaultdict[Outlet, dict[int, int]] = defaultdict(dict)
        self._held: defaultdict[Outlet, dict[int, int]] = defaultdict(dict)
        #: By the way that he is sent, and y: where he has passed a solid that would stop him.
        self._stops: dict[int, dict[int, int]] = {way: {} for way in _WALLS}
        #: All the zones of a kind together.
        self._zones: dict[tuple[int, _Flight], Pixels] = {}
        #: For stops or for wall jumps, by y: the places from which zones have been laid.
        self._laid: defaultdict[tuple[bool, _Flight], dict[int, int]] = defaultdict(dict)
        #: By y: where he passes.
        self.passed: dict[int, int] = {}
        self._row_bytes = ROW_BYTES + masks.frame.width // 7

    def follow(self) -> bool:
        """Launch the jumps and dashes that have come to count, and say whether more may follow."""
        grown = False
        self._collect()
        for outlet, (_, phase) in self._moves.outlets.items():
            if outlet.then is None:
                continue
            flight = _Flight(outlet.sent, outlet.air_jumps_made, outlet.dashed)
            zone = self._zone(JUMPING if outlet.away else PASSING, flight) if outlet.sent else None
            starts = self._release(outlet, zone)
            for y, xs in starts.items():
                self._flights.launch(phase, y, xs)
                grown = True
            if starts and outlet.away:
                self._lay(starts, flight._replace(sent=outlet.away), is_stop=False)
        for (kind, flight), zone in list(self._zones.items()):
            if kind == OUTWARD:
                stops = self._stops[flight.sent]
                grown |= self._lay({y: xs & zone[y] for y, xs in stops.items()}, flight, is_stop=True)
        return grown

    def finish(self) -> tuple[list[tuple[int, int]], bool]:
        """The rests that have come to count, and whether he has touched the goal."""
        rests: list[tuple[int, int]] = []
        touches_goal = False
        for (kind, flight), zone in self._zones.items():
            if kind == PASSING and flight.air_jumps_made == self._air_jumps:
                rests += self._release(Outlet(Event.RESTS, flight.sent), zone).items()
                for y, xs in self._release(Outlet(Event.PASSES, flight.sent), zone).items():
                    self._keep(self.passed, y, xs)
                    touches_goal |= bool(xs & self._masks.touches_goal[y])
        return rests, touches_goal

    def _collect(self) -> None:
        """The model lags, so the real places are any that are near its own."""
        masks = self._masks
        for outlet, (number, _) in self._moves.outlets.items():
            come, held = self._come[outlet], self._held[outlet]
            for y, near in self._flights.take(number):
                self._allowance.spend(1)
                xs = masks.frame.spread(near, masks.lag, masks.lag) & ~come.get(y, 0)
                xs &= masks.exact(_WALLS[outlet.away])[y] if outlet.away else masks.fits[y]
                if xs:
                    # What is held is a part of this, and has room kept with it.
                    self._keep(come, y, xs, copies=2)
                    held[y] = held.get(y, 0) | xs
                if outlet.event == Event.PASSES and (xs := xs & masks.exact(_SOLIDS_AHEAD[outlet.sent])[y]):
                    self._keep(self._stops[outlet.sent], y, xs)

    def _zone(self, kind: int, flight: _Flight) -> Pixels:
        return self._zones.get((kind, flight), self._masks.frame.empty)

    def _release(self, outlet: Outlet, zone: Pixels | None) -> dict[int, int]:
        """Take out what is held at an outlet and lies in a zone. With no zone, all of it."""
        held = self._held[outlet]
        self._allowance.spend(len(held))
        freed = {y: part for y, xs in held.items() if (part := xs if zone is None else xs & zone[y])}
        for y, xs in freed.items():
            if rest := held.pop(y) ^ xs:
                held[y] = rest
        return freed

    def _lay(self, starts: dict[int, int], flight: _Flight, is_stop: bool) -> bool:
        """Add the zones of wall jumps, or of stops, and say whether there were any new ones."""
        by_jumps = self._carry.after_stop if is_stop else self._carry.off_wall
        laid, above, grown = self._laid[is_stop, flight], 0, False
        self._allowance.spend(len(starts) + len(laid))
        for y in sorted(starts.keys() | laid.keys()):
            # The zones of a place have all of those of any place under it.
            above |= laid.get(y, 0)
            if not (xs := starts.get(y, 0) & ~above):
                continue
            above, grown = above | xs, True
            for more in range(self._air_jumps - flight.air_jumps_made + 1):
                later = flight._replace(air_jumps_made=flight.air_jumps_made + more)
                self._keep(self._laid[is_stop, later], y, xs)
                for kind, zone in enumerate(by_jumps[more]):
                    if zone is not None:
                        self._add_zone(kind, later, zone, y, xs)
        return grown

    def _add_zone(self, kind: int, flight: _Flight, zone: Zone, y: int, starts: int) -> None:
        frame, top = self._masks.frame, y - zone.peak
        if (kind, flight) not in self._zones:
            self._flights.set_aside(frame.height * self._row_bytes)
        spans = zone.spans[max(0, -top) : frame.height - top] or zone.spans[-1:]
        top, rows = max(0, top), list[int]()
        for (near, far), run in groupby(spans):
            self._allowance.spend(SPAN_WORK)
            xs = frame.moved(starts, near, far) if flight.sent > 0 else frame.moved(starts, -far, -near)
            rows += [xs for _ in run]
        rows += rows[-1:] * (frame.height - top - len(rows))
        self._allowance.spend(len(rows))
        pixels = self._zone(kind, flight)
        self._zones[kind, flight] = [*pixels[:top], *map(int.__or__, pixels[top:], rows)]

    def _keep(self, rows: dict[int, int], y: int, xs: int, copies: int = 1) -> None:
        if y not in rows:
            self._flights.set_aside(copies * self._row_bytes)
        rows[y] = rows.get(y, 0) | xs
