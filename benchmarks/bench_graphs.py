"""Floors from room graphs and missions, with the proof that each gets before it is returned."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from math import inf
from random import Random
from typing import Any

import undercroft as uc
from benchmarks.room_graphs import FAMILIES, as_graph
from benchmarks.yardstick import Result, cpu_seconds, loop_seconds

#: Rooms, loops, and how many graphs of each family.
SAMPLES = ((20, 4, 40), (65, 15, 10))
DEPTHS = [depth for depth in range(1, 25) if depth % 5]


def loops_for(options: list[dict[str, Any]]) -> list[float]:
    """In order of cost. A floor that is refused takes for ever."""
    costs = []
    for seed, each in enumerate(options):
        costs.append(inf)
        with suppress(uc.UndercroftError):
            work = partial(uc.generate, "dungeon", seed, DEPTHS[seed % len(DEPTHS)], **each)
            costs[-1] = cpu_seconds(work) / loop_seconds()
    return sorted(costs)


def results(name: str, costs: list[float]) -> Iterator[Result]:
    yield Result(f"{name}: median", 1000 * costs[len(costs) // 2], "thousandths of a loop")
    yield Result(
        f"{name}: nine in ten within", 1000 * costs[len(costs) * 9 // 10 - 1], "thousandths of a loop"
    )
    yield Result(f"{name}: refused", costs.count(inf), f"of {len(costs)}")


def measure() -> Iterator[Result]:
    yield from results("Four-way floors", loops_for([{"diagonals": False}] * 200))
    yield from results("Missions of 3 locks", loops_for([{"locks": 3}] * 200))
    for rooms, loops, count in SAMPLES:
        for family in FAMILIES:
            graphs = [{"graph": as_graph(family(Random(seed), rooms, loops))} for seed in range(count)]
            yield from results(f"{rooms} rooms, {family.__name__.replace('_', ' ')}", loops_for(graphs))
