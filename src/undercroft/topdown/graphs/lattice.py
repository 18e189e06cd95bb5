"""A slot for each room, such that straight lines between linked rooms do not cross."""

from math import isqrt
from typing import Final

from undercroft.core.grid import Point
from undercroft.core.headings import STEPS
from undercroft.core.rng import Rng
from undercroft.topdown.graphs.annealer import Annealer
from undercroft.topdown.graphs.planarity import Edge, faces_of

#: Tries that start from the overall shape, and then from a drawing with no crossing.
FREE_TRIES: Final = 6
PLANAR_TRIES: Final = 6
RELAXATIONS: Final = 300


def slots_for(count: int, edges: list[Edge], rng: Rng) -> list[Point]:
    """If it finds none without a crossing, the best that it found: corridors may yet go round."""
    side = 2 * isqrt(count) + 6
    annealer = Annealer(count, edges, side, rng)
    sweeps = 100 + 6 * count
    found: list[tuple[int, list[Point]]] = []
    for _ in range(FREE_TRIES):
        annealer.start(
            [(side // 2 + rng.between(-2, 2), side // 2 + rng.between(-2, 2)) for _ in range(count)]
        )
        annealer.cool(sweeps, 100 + 4 * count, 20, 100, 0)
        annealer.cool(sweeps, 40, 5, 20, 150)
        for _ in range(3):
            if not annealer.crossings():
                return annealer.places()
            annealer.cool(sweeps, 90, 5, 0, 400)
        found.append((annealer.crossings(), annealer.places()))
    faces = faces_of(count, edges) or []
    for tries in range(PLANAR_TRIES if faces else 0):
        side = min((3 + tries) * (isqrt(count) + 2), 100)
        annealer = Annealer(count, edges, side, rng)
        annealer.start(_barycentric(count, faces, tries, side))
        annealer.cool(3 * sweeps, 150, 5, 0, 5000)
        if not annealer.crossings():
            return annealer.places()
        found.append((annealer.crossings(), annealer.places()))
    return min(found)[1]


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
