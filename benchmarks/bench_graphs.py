"""Floors from room graphs and missions, with the proof that each gets before it is returned."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from random import Random
from time import process_time
from typing import Any

import undercroft as uc
from benchmarks.room_graphs import FAMILIES, as_graph, share_walls
from benchmarks.yardstick import Result, loop_seconds

#: Rooms, loops, and how many graphs of each family.
SAMPLES = ((20, 4, 40), (65, 15, 30))
DEPTHS = [depth for depth in range(1, 25) if depth % 5]


def results(name: str, options: list[dict[str, Any]]) -> Iterator[Result]:
    """A floor that is refused takes for ever."""
    costs: list[float] = []
    shared: list[bool] = []
    unit = loop_seconds() / 1000
    for seed, each in enumerate(options):
        costs.append(inf)
        with suppress(uc.UndercroftError):
            start = process_time()
            level = uc.generate("dungeon", seed, DEPTHS[seed % len(DEPTHS)], **each)
            costs[-1] = (process_time() - start) / unit
            shared += share_walls(level)
    costs.sort()
    yield Result(f"{name}: median", costs[len(costs) // 2], "thousandths of a loop")
    yield Result(f"{name}: nine in ten within", costs[len(costs) * 9 // 10 - 1], "thousandths of a loop")
    yield Result(f"{name}: slowest", costs[-1], "thousandths of a loop")
    yield Result(f"{name}: refused", costs.count(inf), f"of {len(costs)}")
    yield Result(f"{name}: linked rooms that share a wall", 100 * sum(shared) / len(shared), "%")


def measure() -> Iterator[Result]:
    yield from results("Four-way floors", [{"diagonals": False}] * 200)
    yield from results("Missions of 3 locks", [{"locks": 3}] * 200)
    for rooms, loops, count in SAMPLES:
        for family in FAMILIES:
            graphs = [{"graph": as_graph(family(Random(seed), rooms, loops))} for seed in range(count)]
            yield from results(f"{rooms} rooms, {family.__name__.replace('_', ' ')}", graphs)
