"""What is wrong with a floor besides its verdict: items and rooms out of reach, and play that strands him."""

from contextlib import suppress
from itertools import islice
from typing import Final

from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point
from undercroft.model.proof import Proof
from undercroft.model.report import PICKUPS, Certainty, DeadEnd, Report, Unreachable
from undercroft.topdown.barriers import find_all, table_of, table_without
from undercroft.topdown.doors import entries_of
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.mechanics import FREE, Barrier, Mechanics
from undercroft.topdown.path_search import PathSearch
from undercroft.topdown.prove.budget import Budget, OutOfBudgetError
from undercroft.topdown.prove.door_prover import at_entrance, orders_from, strandings
from undercroft.topdown.prove.failure import cells_of
from undercroft.topdown.prove.goals import Goal, landings
from undercroft.topdown.prove.play_orders import PlayOrders
from undercroft.topdown.prove.region_graph import models_differ
from undercroft.topdown.prove.tour import Tour

MOST_DEAD_ENDS: Final = 20


def check_floor(level: Level, mechanics: Mechanics, proof: Proof) -> Report:
    """A floor that cannot be won at all has no dead ends. A ware counts as had by whoever gets to it."""
    state = FloorState(level, mechanics)
    certain: Certainty = "unknown" if level.rules.unmodelled else "impossible"
    dead_ends: list[DeadEnd] = []
    rooms: list[Point] = []
    is_complete = False
    with suppress(OutOfBudgetError):
        orders = orders_from(at_entrance(state), _budget(state), generous=True, careless=True)
        if is_whole := orders.exhaust():
            rooms = _lost_rooms(state, orders.graph.cells(orders.reached))
        for region, how, tour in strandings(orders, _budget(state)):
            # One that the model has and the real walk does not get to is no finding.
            is_whole = is_whole and tour is not None
            if tour:
                x, y = state.point(tour.walker.index)
                cells = tuple(sorted(cells_of(state, region), key=lambda cell: cell[::-1]))
                dead_ends.append(
                    DeadEnd(x=x, y=y, cells=cells, status=certain, inputs=tuple(tour.moves), cause=how)
                )
            if len(dead_ends) == MOST_DEAD_ENDS:
                break
        else:
            is_complete = is_whole
    return Report(
        proof=proof,
        start=level.entrance,
        unreachable=tuple(
            Unreachable(
                x=item.x, y=item.y, kind=item.kind, status=certain if status == "impossible" else status
            )
            for item, status in _lost_items(state)
        ),
        unreachable_rooms=tuple(Unreachable(x=x, y=y, kind="room", status=certain) for x, y in rooms),
        dead_ends=tuple(dead_ends),
        unmodelled=level.rules.unmodelled,
        complete=is_complete,
    )


def _lost_rooms(state: FloorState, reached: bytearray) -> list[Point]:
    """A cell of each. If none are listed, a room is floor behind a door: a sealed patch is scenery."""
    level, width = state.level, state.width
    is_free = state.barriers.translate(table_of(FREE))
    if level.rooms:
        fallen, lost = landings(level), []
        for room in level.rooms:
            left, right = max(room.x + 1, 0), max(0, min(room.x + room.width - 1, width))
            rows = range(max(room.y + 1, 0), min(room.y + room.height - 1, level.height))
            spans = [(y * width + left, y * width + right) for y in rows]
            if all(reached.find(1, *span) < 0 for span in spans):
                floor = (state.point(cell) for span in spans if (cell := is_free.find(1, *span)) >= 0)
                lost += [(x, y) for x, y in islice(floor, 1) if not fallen[y] >> x & 1]
        return lost
    if state.index(level.entrance) in state.goals:
        return []
    barriers, nothing = state.barriers.copy(), bytes(len(reached))
    for cell in state.goals:
        barriers[cell] = Barrier.WALL
    entries = entries_of(level, {})
    unlocked = PathSearch(barriers, width, entries)
    unlocked.extend(state.index(level.entrance), table_without(Barrier.WALL, Barrier.CHASM), nothing)
    patches, lost = PathSearch(barriers, width, entries), []
    for cell in find_all(unlocked.reached(), 1):
        if is_free[cell] and not reached[cell] and not patches.reaches(cell):
            patches.extend(cell, table_of(FREE), nothing)
            lost.append(state.point(cell))
    return lost


def _budget(state: FloorState) -> Budget:
    return Budget.of_floor(len(state.cells))


def _lost_items(state: FloorState) -> list[tuple[Entity, Certainty]]:
    fallen = landings(state.level)
    items = {
        number: (entity, state.index((entity.x, entity.y)))
        for number, entity in enumerate(state.level.entities)
        if entity.category in PICKUPS and not fallen[entity.y] >> entity.x & 1
    }
    statuses: dict[int, Certainty] = dict.fromkeys(items, "unknown")

    def split(orders: PlayOrders) -> tuple[list[int], list[int]]:
        had = {
            each for each in statuses if orders.gets(items[each][1], takes=items[each][0].category == "item")
        }
        return list(had), [each for each in statuses if each not in had]

    with suppress(OutOfBudgetError):
        frugal = orders_from(at_entrance(state), _budget(state), generous=False)
        is_exhausted = frugal.exhaust()
        for each in split(frugal)[0]:
            del statuses[each]
        generous = frugal
        if statuses and (models_differ(state) or not is_exhausted):
            generous = orders_from(at_entrance(state), budget := _budget(state), generous=True)
            if not generous.exhaust():
                budget.left = _budget(state).left
                generous.assume_utmost()
        hopeful, lost = split(generous)
        statuses.update(dict.fromkeys(lost, "impossible"))
        budget = _budget(state)
        for each in sorted(hopeful):
            entity, cell = items[each]
            takes = entity.category == "item" and not state.price(cell)
            tour = Tour(state, budget)
            if tour.visit([Goal(cell, entity.kind, takes)]) is None and cell in tour.cells:
                del statuses[each]
    return [(items[each][0], status) for each, status in statuses.items()]
