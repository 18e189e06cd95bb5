"""What is wrong with a floor besides its verdict: items that cannot be had, and play that strands him."""

from contextlib import suppress
from typing import Final, Literal, NamedTuple

from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.mechanics import Mechanics
from undercroft.topdown.moves import Move
from undercroft.topdown.prove.budget import Budget, OutOfBudgetError
from undercroft.topdown.prove.door_prover import at_entrance, orders_from, strandings
from undercroft.topdown.prove.failure import cells_of
from undercroft.topdown.prove.goals import Goal, landings
from undercroft.topdown.prove.play_orders import PlayOrders
from undercroft.topdown.prove.region_graph import models_differ
from undercroft.topdown.prove.tour import Tour

MOST_DEAD_ENDS: Final = 20

Status = Literal["impossible", "unknown"]


class LostItem(NamedTuple):
    entity: Entity
    status: Status


class DeadEnd(NamedTuple):
    #: Where he can still walk.
    cells: frozenset[Point]
    status: Status
    #: The moves that strand him, and the cells that they pass. Empty unless it is `impossible`.
    inputs: tuple[Move, ...]
    route: tuple[Point, ...]
    reason: str


class Findings(NamedTuple):
    unreachable: list[LostItem]
    dead_ends: list[DeadEnd]
    #: Whether every order of play was tried. If not, there may be other dead ends.
    is_complete: bool


def find_faults(level: Level, mechanics: Mechanics) -> Findings:
    """A floor that cannot be won at all has no dead ends. A ware counts as had by whoever gets to it."""
    state = FloorState(level, mechanics)
    dead_ends, is_complete = [], False
    with suppress(OutOfBudgetError):
        orders = orders_from(at_entrance(state), _budget(state), generous=True, careless=True)
        is_exhausted = orders.exhaust()
        for region, how, tour in strandings(orders, _budget(state)):
            played = (tuple(tour.moves), tuple(state.points(tour.cells))) if tour else ((), ())
            reason = f"the level {'cannot' if tour else 'may not'} be finished {how}"
            dead_ends.append(
                DeadEnd(cells_of(state, region), "impossible" if tour else "unknown", *played, reason)
            )
            if len(dead_ends) == MOST_DEAD_ENDS:
                break
        else:
            is_complete = is_exhausted
    return Findings(_lost_items(state), dead_ends, is_complete)


def _budget(state: FloorState) -> Budget:
    return Budget.of_floor(len(state.cells))


def _lost_items(state: FloorState) -> list[LostItem]:
    fallen = landings(state.level)
    items = {
        number: (entity, state.index((entity.x, entity.y)))
        for number, entity in enumerate(state.level.entities)
        if entity.category in ("item", "treasure") and not fallen[entity.y] >> entity.x & 1
    }
    statuses: dict[int, Status] = dict.fromkeys(items, "unknown")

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
    return [LostItem(items[each][0], status) for each, status in statuses.items()]
