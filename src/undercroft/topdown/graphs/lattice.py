"""A slot for each room, such that straight lines between linked rooms do not cross."""

from math import isqrt
from typing import Final

from undercroft.core.grid import Point
from undercroft.core.headings import STEPS
from undercroft.core.rng import Rng
from undercroft.topdown.graphs.annealer import Annealer
from undercroft.topdown.graphs.planarity import Edge, core_of, distances_from, faces_of, neighbours_of

TRIES: Final = 4
#: The search ends when it has so many results with no crossing, or one with no link longer than this.
ENOUGH, SHORT = 2, 4
#: Of a graph that is all loops, the tries from this one on start from a drawing with no crossing.
PLANAR_FROM: Final = 1
RELAXATIONS: Final = 300
#: What a crossing costs while the shape settles, while it is being undone, and once there is none.
SETTLING, REPAIRING, FORBIDDEN = 150, 1_500, 100_000
#: After so many repairs in a row that undo no crossing, the rooms are spread out; and the try is given up.
SPREAD_AFTER, PATIENCE = 4, 12
#: The least and most rooms that a repair moves.
REPAIRED: Final = (4, 24)
#: Of the rounds that shorten links: for a result that is nearly good, and for any other.
GENTLE_HEATS, HEATS = (30, 15), (150, 100, 60, 40, 15)


def slots_for(count: int, edges: list[Edge], rng: Rng, enough: int = ENOUGH) -> list[Point]:
    """If it finds none without a crossing, the best that it found: corridors may yet go round."""
    search = _SlotSearch(count, edges, rng)
    found: list[tuple[int, int, list[Point]]] = []
    for number in range(TRIES):
        search.start(number)
        if not (crossings := search.untangle()):
            search.tighten()
        lengths = search.lengths()
        found.append((crossings, sum(length * length for length in lengths), search.annealer.places()))
        if not crossings and (max(lengths) <= SHORT or sum(not each[0] for each in found) == enough):
            break
    return min(found)[2]


class _SlotSearch:
    def __init__(self, count: int, edges: list[Edge], rng: Rng) -> None:
        self.edges, self.rng = edges, rng
        self.rooms, self.neighbours = list(range(count)), neighbours_of(count, edges)
        self.side, self.sweeps = 6 * isqrt(count) + 12, 100 + 4 * count
        self.annealer = Annealer(count, edges, self.side, rng)

    def lengths(self) -> list[int]:
        places = self.annealer.places()
        return [abs(places[a][0] - places[b][0]) + abs(places[a][1] - places[b][1]) for a, b in self.edges]

    def start(self, number: int) -> None:
        annealer, rooms, rng, middle = self.annealer, self.rooms, self.rng, self.side // 2
        core = core_of(len(rooms), self.edges)
        if number and 0 < len(core) < sum(map(len, self.neighbours)) // 2:
            self._start_from_core(core)
        elif number >= PLANAR_FROM and core and (faces := faces_of(len(rooms), self.edges)):
            annealer.start(_barycentric(len(rooms), faces, number, self.side))
        else:
            annealer.start([(middle + rng.between(-2, 2), middle + rng.between(-2, 2)) for _ in rooms])
            annealer.weigh(100, 0)
            annealer.cool(rooms, self.sweeps, 100 + 4 * len(rooms), 20)
            annealer.weigh(20, SETTLING)
            annealer.cool(rooms, self.sweeps, 40, 5)

    def _start_from_core(self, core: list[Edge]) -> None:
        """Lay out the loops alone, which is easier, and spread them so that the trees can grow between."""
        grown = sorted({room for edge in core for room in edge})
        slots = slots_for(
            len(grown), [(grown.index(one), grown.index(other)) for one, other in core], self.rng, 1
        )
        places = dict(zip(grown, self._spread(slots), strict=True))
        for room in grown:
            for other in self.neighbours[room]:
                if other not in places:
                    places[other] = places[room]
                    grown.append(other)
        self.annealer.start([places[room] for room in self.rooms], grown)
        self.annealer.weigh(0, REPAIRING)
        self.annealer.cool(grown[len(slots) :], 300, 150, 10)

    def _spread(self, places: list[Point]) -> list[Point]:
        """In the middle of the lattice, and twice as far apart if there is space. That makes no crossing."""
        axes, middle = list(zip(*places, strict=True)), self.side // 2
        scale = 2 if max(max(axis) - min(axis) for axis in axes) < middle - 1 else 1
        dx, dy = (middle - scale * (min(axis) + max(axis)) // 2 for axis in axes)
        return [(scale * x + dx, scale * y + dy) for x, y in places]

    def untangle(self) -> int:
        """Melt the rooms round one crossing at a time. Gives what is left of `Annealer.crossings`."""
        annealer, rng = self.annealer, self.rng
        crossings, idle, is_spread = annealer.crossings(), 0, False
        annealer.weigh(0, REPAIRING)
        while crossings and idle < PATIENCE:
            if idle == SPREAD_AFTER and not is_spread:
                annealer.start(self._spread(annealer.places()))
                is_spread = True
            before, nearest = annealer.places(), distances_from(self.neighbours, rng.pick(annealer.tangled()))
            annealer.cool(list(nearest)[: rng.between(*REPAIRED)], 150, 400, 10)
            now = annealer.crossings()
            idle = 0 if now < crossings else idle + 1
            if now > crossings:
                annealer.start(before)
            crossings = min(now, crossings)
        return crossings

    def tighten(self) -> None:
        annealer = self.annealer
        annealer.weigh(0, FORBIDDEN)
        annealer.draw_in()
        best = sum(self.lengths()), annealer.places()
        for heat in GENTLE_HEATS if max(self.lengths()) <= SHORT else HEATS:
            annealer.cool(self.rooms, self.sweeps // 2, heat, 2)
            annealer.draw_in()
            best = min(best, (sum(self.lengths()), annealer.places()))
        annealer.start(best[1])


def _barycentric(count: int, faces: list[list[int]], rank: int, side: int) -> list[Point]:
    """Tutte's drawing: one of the longest faces is a circle, and all else is at the middle of its faces."""
    outer = sorted(faces, key=len, reverse=True)[rank % 2]
    inner = [face for face in faces if face is not outer]
    places = [[0, 0] for _ in range(count)]
    for number, room in enumerate(outer):
        places[room] = [1000 * each for each in STEPS[360 * number // len(outer)]]
    around = {room: [number for number, face in enumerate(inner) if room in face] for room in range(count)}
    for _ in range(RELAXATIONS):
        middles = [
            [sum(places[room][axis] for room in face) // len(face) for axis in (0, 1)] for face in inner
        ]
        for room in around.keys() - outer:
            places[room] = [
                sum(middles[each][axis] for each in around[room]) // len(around[room]) for axis in (0, 1)
            ]
    return [
        ((x + 10**6) * (side - 1) // (2 * 10**6), (y + 10**6) * (side - 1) // (2 * 10**6)) for x, y in places
    ]
