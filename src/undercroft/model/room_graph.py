"""The rooms and links that a floor is to have, as a user writes them."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from msgspec import Struct, to_builtins

from undercroft.model.errors import UndercroftError, quote, unknown
from undercroft.model.frozen import FrozenDict

MOST_ROOMS: Final = 200
MOST_LINKS: Final = 400
#: Of one room: its links, and the things that it holds.
MOST_DOORS: Final = 16
MOST_HELD: Final = 16
LONGEST_NAME: Final = 64
#: In an error.
ROOMS_NAMED: Final = 12


class Passage(Struct, frozen=True, omit_defaults=True):
    #: The kind of item that opens it, and whether that is used up.
    key: str = ""
    spends: bool = False
    #: It leads only from its link's first room to the second.
    one_way: bool = False


class Link(Struct, frozen=True):
    start: str
    end: str
    passage: Passage = Passage()


class GraphRoom(Struct, frozen=True, omit_defaults=True):
    kind: str = ""
    holds: tuple[str, ...] = ()


class RoomGraph(Struct, frozen=True):
    entrance: str
    exit: str
    links: tuple[Link, ...]
    #: Every room, in the order that the floor has them.
    rooms: Mapping[str, GraphRoom]

    def record(self) -> dict[str, Any]:
        """As `room_graph` takes it."""
        links = [[link.start, link.end, *filter(None, [to_builtins(link.passage)])] for link in self.links]
        rooms = {name: row for name, room in self.rooms.items() if (row := to_builtins(room))}
        return {"entrance": self.entrance, "exit": self.exit, "links": links, "rooms": rooms}

    def key_kinds(self) -> list[str]:
        return list(dict.fromkeys(link.passage.key for link in self.links if link.passage.key))

    def edges(self) -> list[tuple[int, int]]:
        numbers = {name: number for number, name in enumerate(self.rooms)}
        return [(numbers[link.start], numbers[link.end]) for link in self.links]


def rooms_in_words(names: Sequence[str]) -> str:
    *others, last = map(quote, names[:ROOMS_NAMED])
    if len(names) > ROOMS_NAMED:
        others, last = [*others, last], f"{len(names) - ROOMS_NAMED} more"
    return f"the rooms {', '.join(others)} and {last}" if others else f"the room {last}"


def room_graph(given: object) -> RoomGraph:
    """The graph in some plain data, with every room within reach of the entrance if all were unlocked."""
    table = _table("The graph", given, ("entrance", "exit", "links", "rooms"))
    for key in ("entrance", "exit", "links"):
        if key not in table:
            raise UndercroftError(f"The graph has no `{key}`. It needs an entrance, an exit and links.")
    links = tuple(map(_link, _list("The graph's links", table["links"], MOST_LINKS)))
    rooms = dict.fromkeys((name for link in links for name in (link.start, link.end)), GraphRoom())
    ends = _name("The graph's entrance", table["entrance"]), _name("The graph's exit", table["exit"])
    if ends[0] == ends[1]:
        raise UndercroftError(f"The graph's entrance and exit are both {quote(ends[0])}. Give each a room.")
    if len(rooms) > MOST_ROOMS:
        raise UndercroftError(f"The graph has {len(rooms)} rooms. The most allowed is {MOST_ROOMS}.")
    rows = {_name("A room", name): row for name, row in _table("`rooms`", table.get("rooms", {})).items()}
    for name in (*ends, *rows):
        if name not in rooms:
            raise UndercroftError(
                f"No link of the graph leads to the room {quote(name)}. Link it, or correct its name."
            )
    rooms |= {name: _room(name, row) for name, row in rows.items()}
    graph = RoomGraph(*ends, links, FrozenDict(rooms))
    _check_links(graph)
    return graph


def _link(given: object) -> Link:
    if not (isinstance(given, list | tuple) and len(given) in (2, 3)):
        raise UndercroftError(
            f"The link {quote(given)} is not a pair of rooms. "
            'Write ["hall", "crypt"], and perhaps a table after them.'
        )
    start, end = (_name("A room of a link", name) for name in given[:2])
    what = f"The link from {quote(start)} to {quote(end)}"
    if start == end:
        raise UndercroftError(f"{what} leads nowhere. Remove it.")
    row = _table(what, given[2] if given[2:] else {}, Passage.__struct_fields__)
    spends, one_way = row.get("spends", False), row.get("one_way", False)
    if not (isinstance(spends, bool) and isinstance(one_way, bool)):
        raise UndercroftError(f"{what} must have true or false for `spends` and `one_way`.")
    if spends and "key" not in row:
        raise UndercroftError(f"{what} `spends` a key, but names none. Add its `key`.")
    return Link(
        start, end, Passage(_name(f"{what}: its key", row["key"]) if "key" in row else "", spends, one_way)
    )


def _room(name: str, given: object) -> GraphRoom:
    what = f"The room {quote(name)}"
    row = _table(what, given, GraphRoom.__struct_fields__)
    holds = (
        [held]
        if isinstance(held := row.get("holds", ()), str)
        else _list(f"{what}: `holds`", held, MOST_HELD)
    )
    kind = _name(f"{what}: its kind", row["kind"]) if "kind" in row else ""
    return GraphRoom(kind, tuple(_name(f"{what}: a thing that it holds", each) for each in holds))


def _check_links(graph: RoomGraph) -> None:
    ahead: dict[str, list[str]] = {name: [] for name in graph.rooms}
    doors, seen = dict.fromkeys(graph.rooms, 0), set()
    for link in graph.links:
        ends = (link.start, link.end) if link.passage.one_way else tuple(sorted((link.start, link.end)))
        if (ends, link.passage) in seen:
            raise UndercroftError(
                f"The graph links {rooms_in_words(ends)} twice in the same way. Remove one link."
            )
        seen.add((ends, link.passage))
        ahead[link.start].append(link.end)
        ahead[link.end] += [] if link.passage.one_way else [link.start]
        for name in ends:
            doors[name] += 1
    if crowded := [name for name, count in doors.items() if count > MOST_DOORS]:
        raise UndercroftError(
            f"More than {MOST_DOORS} links meet in {rooms_in_words(crowded)}. Add a room to share them."
        )
    reached = [graph.entrance]
    for name in reached:
        reached += [other for other in dict.fromkeys(ahead[name]) if other not in reached]
    if lost := [name for name in graph.rooms if name not in reached]:
        raise UndercroftError(
            f"No way leads from the entrance {quote(graph.entrance)} to {rooms_in_words(lost)}. Add a link."
        )


def _table(what: str, given: object, keys: Sequence[str] = ()) -> Mapping[Any, Any]:
    if not isinstance(given, Mapping):
        raise UndercroftError(f"{what} must have a table here, not {quote(given)}.")
    if len(given) > MOST_ROOMS:
        raise UndercroftError(f"{what} has {len(given):,} entries. The most allowed is {MOST_ROOMS}.")
    for key in given if keys else ():
        if not (isinstance(key, str) and key in keys):
            raise UndercroftError(f"{what}: {unknown('key', key, keys)}")
    return given


def _list(what: str, given: object, most: int) -> Sequence[Any]:
    if not isinstance(given, list | tuple):
        raise UndercroftError(f"{what} must be a list, not {quote(given)}.")
    if len(given) > most:
        raise UndercroftError(f"{what} number {len(given):,}. The most allowed is {most}.")
    return given


def _name(what: str, given: object) -> str:
    name = str(given) if type(given) is int and abs(given) < 10**18 else given
    if not (isinstance(name, str) and 0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise UndercroftError(
            f"{what} is {quote(given)}. Give a name of 1 to {LONGEST_NAME} printable characters."
        )
    return str(name)
