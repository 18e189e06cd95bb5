"""The doors that a level states as entities: locks with named keys, and doors that are passed one way."""

from typing import Final, NamedTuple

from undercroft.model.errors import UndercroftError, quote
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point
from undercroft.topdown.mechanics import Mechanics
from undercroft.topdown.path_search import entry_bit, plain_entries

DIRECTIONS: Final[FrozenDict[str, Point]] = FrozenDict(north=(0, -1), east=(1, 0), south=(0, 1), west=(-1, 0))


class Lock(NamedTuple):
    #: The kind of item that opens it. With none, nothing does.
    key: str
    spends: bool = False


def locks_of(level: Level, mechanics: Mechanics) -> dict[int, Lock]:
    """By cell."""
    locks: dict[int, Lock] = {}
    for entity in level.entities:
        if entity.kind == mechanics.lock_mark and not _is_ornament(level, entity, "key"):
            key, spends = entity.properties.get("key", ""), entity.properties.get("spends", False)
            if not isinstance(key, str) or spends not in (False, True):
                raise _fault(entity, "needs a `key` that is the kind of an item, and `spends` true or false")
            lock = Lock(key, bool(spends))
            if locks.setdefault(entity.y * level.width + entity.x, lock) != lock:
                raise _fault(entity, "shares its cell with another. Put them one behind the other")
    return locks


def one_ways_of(level: Level, mechanics: Mechanics) -> dict[int, str]:
    """By cell, the direction of the only step that enters it."""
    doors: dict[int, str] = {}
    for entity in level.entities:
        if entity.kind == mechanics.one_way_mark and not _is_ornament(level, entity, "direction"):
            direction = entity.properties.get("direction")
            if not (isinstance(direction, str) and direction in DIRECTIONS):
                raise _fault(
                    entity, f"has the `direction` {quote(direction)}. Give north, east, south or west"
                )
            if doors.setdefault(entity.y * level.width + entity.x, direction) != direction:
                raise _fault(entity, "shares its cell with one that leads another way. Remove one")
    return doors


def entries_of(level: Level, one_ways: dict[int, str]) -> bytes:
    """For each cell, a bit for each step that may enter it. Only with a goal has the outer ring any."""
    entries = plain_entries(level.width, level.height, level.rules.diagonals, bool(level.rules.goal))
    if not one_ways:
        return entries
    changed = bytearray(entries)
    for cell, direction in one_ways.items():
        changed[cell] &= entry_bit(*DIRECTIONS[direction])
    return bytes(changed)


def _is_ornament(level: Level, entity: Entity, needed: str) -> bool:
    """A pack may have a kind of its own by the same name."""
    return needed not in entity.properties and entity.kind in level.definitions


def _fault(entity: Entity, what: str) -> UndercroftError:
    return UndercroftError(f"The {entity.kind} at ({entity.x}, {entity.y}) {what}.")
