"""Special rooms whose prize is guarded by a hazard, which a potion elsewhere on the floor solves."""

from undercroft.core.grid import Point, Rect
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import room_kind
from undercroft.topdown.rooms.room import Room
from undercroft.topdown.rooms.view import from_door


def _prize_chest(floor: DungeonFloor, cell: Point, sixths_pending: int) -> None:
    claimed = floor.loot.claim() if floor.rng.chance(sixths_pending, 6) else None
    floor.set(cell, "pedestal")
    floor.drop(claimed or floor.loot.good_gear(), cell, "chest")


def _stores(floor: DungeonFloor, area: Rect) -> None:
    count = floor.rng.between(3, 4)
    if floor.rng.one_in(2):
        floor.drop("honeypot", floor.free_cell(area))
        count -= 1
    for _ in range(count):
        claimed = floor.loot.claim() if floor.rng.chance(2, 3) else None
        floor.drop(claimed or "sundry", floor.free_cell(area))


@room_kind("pool")
def pool(room: Room, floor: DungeonFloor) -> None:
    view = from_door(room)
    floor.fill(room.inset(1), "water")
    floor.fill(view.rows(1, 1), "paving")
    _prize_chest(floor, view.at(view.middle, view.far - 1), 2)
    for _ in range(3):
        floor.spawn(floor.mob_kind("piranha"), floor.free_cell(room.inset(1), "water"))


@room_kind("sentry")
def sentry(room: Room, floor: DungeonFloor) -> None:
    """A turret watches the paving. The way to the chest goes round a line of statues."""
    view = from_door(room)
    floor.fill(view.rows(2, view.far - 1), "paving")
    door_on_left = view.across(room.doors[0]) <= view.middle
    near_side, far_side = (1, view.last - 1) if door_on_left else (view.last - 1, 1)
    screen_end = far_side + (-2 if door_on_left else 2)
    floor.line(view.at(near_side, view.far - 2), view.at(screen_end, view.far - 2), "paved_statue")
    _prize_chest(floor, view.at(near_side, view.far - 1), 3)
    turret = view.at(far_side, view.far // 2)
    floor.set(turret, "pedestal")
    floor.spawn("sentry", turret)


@room_kind("storage")
def storage(room: Room, floor: DungeonFloor) -> None:
    floor.fill(room.inset(1), "paving")
    _stores(floor, room.inset(1))


@room_kind("toxic_gas")
def toxic_gas(room: Room, floor: DungeonFloor) -> None:
    view = from_door(room)
    floor.set(room.center, "statue")
    beyond = view.rows(view.far // 2 + 1, view.far - 1)
    floor.drop(floor.loot.gold(2), floor.free_cell(beyond), "skeleton")
    for _ in range(2):
        floor.drop("gold", floor.free_cell(beyond), "chest")
    for _ in range(min(room.width, room.height) - 2):
        vent = floor.free_cell(view.rows(2, view.far - 1), "floor")
        floor.trap("gas_vent_trap", vent, spent=True)
        floor.spawn("toxic_gas", vent)


@room_kind("magical_fire")
def magical_fire(room: Room, floor: DungeonFloor) -> None:
    view = from_door(room)
    line = floor.rng.between(3, view.far - 3)
    floor.fill(view.rows(line, line), "magical_fire")
    behind = view.rows(line + 1, view.far - 1)
    floor.fill(behind, "paving")
    _stores(floor, behind)


@room_kind("traps")
def traps(room: Room, floor: DungeonFloor) -> None:
    """A chasm, or a carpet of one kind of trap, before a chest."""
    view = from_door(room)
    before = view.rows(1, view.far - 2)
    if floor.rng.one_in(4):
        floor.fill(before, "chasm")
    else:
        kind = floor.rng.pick(floor.plan.region.area.trap_carpets)
        for cell in before.cells():
            floor.trap(kind, cell)
    _prize_chest(floor, view.at(view.middle, view.far - 1), 4)
