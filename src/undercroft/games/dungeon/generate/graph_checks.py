"""Refusing a graph that no floor can have, with the rooms at fault."""

from typing import NamedTuple

from undercroft.games.dungeon.generate.floors.kind import RunSetup
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.model.errors import UndercroftError, counted, quote, unknown
from undercroft.model.level import Level
from undercroft.model.parts import Point
from undercroft.model.room_graph import RoomGraph, rooms_in_words
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.graphs.planarity import tangle_in
from undercroft.topdown.prove.budget import Budget
from undercroft.topdown.prove.door_prover import at_entrance, orders_from


class Fault(NamedTuple):
    text: str
    advice: str


def check_graph(graph: RoomGraph, setup: RunSetup) -> None:
    """What can be told before any floor is made."""
    content, catalogue = setup.content, setup.catalogue
    kinds = [
        kind
        for kind, spec in catalogue.specs.items()
        if spec.role != "connection" and not kind.startswith("mine_")
    ]
    things = [*content.kinds, *content.tables, *content.loot.tiered, *graph.key_kinds()]
    for name, room in graph.rooms.items():
        if room.kind and room.kind not in kinds:
            raise UndercroftError(f"The room {quote(name)}: {unknown('kind of room', room.kind, kinds)}")
        links = sum(name in (link.start, link.end) for link in graph.links)
        if room.kind and (most := catalogue.most_doors(room.kind)) < links:
            raise UndercroftError(
                f"The room {quote(name)} has {links} links, but its kind {quote(room.kind)} has space for "
                f"{counted(most, 'door')}. Choose another kind, or draw it more doors."
            )
        for held in room.holds:
            if held not in things or held in (MECHANICS.lock_mark, MECHANICS.one_way_mark):
                raise UndercroftError(f"The room {quote(name)}: {unknown('thing to hold', held, things)}")
    for link in graph.links:
        key, ends = link.passage.key, rooms_in_words([link.start, link.end])
        if key in content.kinds and content.kinds[key].category != "item":
            raise UndercroftError(f"The key between {ends} is {quote(key)}, which is no item. Name another.")
        if key in content.world.carried():
            raise UndercroftError(
                f"The key between {ends} is {quote(key)}, which he may bring from another floor. Change it."
            )
        is_held = any(
            key in room.holds or key in catalogue.entities_of(room.kind) for room in graph.rooms.values()
        )
        if key and not is_held:
            raise UndercroftError(
                f"The lock between {ends} needs {quote(key)}, which no room holds. "
                "Add it to a room's `holds`."
            )
    if tangle := tangle_in(len(graph.rooms), graph.edges()):
        names = rooms_in_words([[*graph.rooms][room] for room in tangle])
        raise UndercroftError(
            f"The graph is not planar: the ways between {names} cannot be drawn without crossing. "
            "Remove a link on one of them, or add a room where two cross."
        )


def fault_of(level: Level, ways: list[list[Point]]) -> Fault | None:
    """What is wrong with a floor's doors and keys, if anything. `ways` are those of its links."""
    state = FloorState(level, MECHANICS)
    orders = orders_from(at_entrance(state), Budget.of_floor(len(state.cells)), generous=True, careless=True)
    is_exhausted = orders.exhaust()
    orders.graph.budget = Budget.of_floor(len(state.cells))

    def rooms_in(regions: int) -> list[str]:
        cells = orders.graph.cells(regions)
        return [
            room.name
            for room in level.rooms
            if any(
                1 in cells[y * level.width + room.x + 1 : y * level.width + room.x + room.width - 1]
                for y in range(room.y + 1, room.y + room.height - 1)
            )
        ]

    reached = rooms_in(orders.reached)
    if is_exhausted and (lost := [room.name for room in level.rooms if room.name not in reached]):
        return Fault(
            f"no order of play gets to {rooms_in_words(lost)}", "Move a key to before its lock, or add one."
        )
    for end in orders.stranded():
        verb, cell = end.actions[0]
        door = orders.one_way_into(end) if verb == "enter" else cell
        last = [link for link, way in zip(level.links, ways, strict=True) if state.index(way[-1]) == door]
        how = "passes the one-way door" if verb == "enter" else "spends a key on the lock"
        where = "".join(
            f" from {quote(level.rooms[a].name)} to {quote(level.rooms[b].name)}" for a, b in last[:1]
        )
        return Fault(
            f"a player who {how}{where} can be stranded in {rooms_in_words(rooms_in(end.area))}",
            "Add a way back, or a key. He may have left behind any key that he did not need to get there.",
        )
    if not is_exhausted:
        return Fault(
            "it has too many orders of play to try them all", "Use fewer spent keys or one-way doors."
        )
    return None
