"""What a game tells the walk and its proof: what bars the way, and what gets the walker past it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Final, NamedTuple

from undercroft.model.frozen import EMPTY


class Barrier(IntEnum):
    """Those of every game, which gives its locks and hazards any other bytes. Walks store the numbers."""

    WALL = 0
    NONE = 1
    TRAP = 2
    HIDDEN_DOOR = 3
    #: It would open when the boss died. The walk has no combat, so it opens at a touch.
    GATE = 4
    ROCK = 5
    CHASM = 10
    #: A lock that is an entity, and names its own key.
    LOCK = 14


#: Those that take nothing but turns to pass.
FREE: Final = (Barrier.NONE, Barrier.TRAP, Barrier.HIDDEN_DOOR, Barrier.GATE, Barrier.ROCK)


class Remedy(NamedTuple):
    """The kind of item that is spent to pass a barrier."""

    item: str
    #: What a level's `guarded_rooms` call the barrier, and what is said when it stops the walker.
    name: str
    message: str = ""
    #: The tile that is left, if it changes.
    leaves: str = ""


def in_words(name: str) -> str:
    return name.replace("_", " ")


@dataclass(frozen=True, kw_only=True, eq=False)
class Mechanics:
    #: By barrier. A key opens one cell, and works only on the floor where it was found.
    locks: Mapping[int, Remedy]
    #: A proof opens every door with this lock, in any order. The others are the player's choice.
    main_lock: int
    #: By barrier, in the order in which a walker beside several uses them. A potion clears a whole patch.
    hazards: Mapping[int, Remedy] = EMPTY
    #: The barrier of a tile by its name; and by a flag, if it is neither passable nor a chasm.
    tile_barriers: Mapping[str, int]
    flag_barriers: Mapping[str, int] = EMPTY
    #: The event of taking the stairs on each tile that has any: "down", "up" or "branch".
    stairways: Mapping[str, str] = EMPTY
    #: What a tile becomes when it is stepped on, and what a gate leaves behind, if not a door.
    trodden: Mapping[str, str] = EMPTY
    opened: Mapping[str, str] = EMPTY
    #: The kind of entity that makes a gate of a door with the main lock.
    gate_mark: str = ""
    #: The kinds of entity that put a named lock on their cell, and that let it be entered in one direction.
    lock_mark: str = ""
    one_way_mark: str = ""
    #: The key of each kind of heap that has one, and the kind of item that pays a price.
    chest_keys: Mapping[str, str] = EMPTY
    money: str = "money"
    #: Entities whose kinds end so are containers, and are gone once their heaps are taken.
    containers: tuple[str, ...] = ()
    in_words: Callable[[str], str] = in_words

    @cached_property
    def remedies(self) -> Mapping[int, Remedy]:
        return {**self.locks, **self.hazards}

    @cached_property
    def main_key(self) -> str:
        return self.locks[self.main_lock].item

    @cached_property
    def optional_locks(self) -> Mapping[int, str]:
        """The key of each."""
        return {lock: remedy.item for lock, remedy in self.locks.items() if lock != self.main_lock}

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset((*(remedy.item for remedy in self.locks.values()), *self.chest_keys.values()))

    @cached_property
    def potions(self) -> frozenset[str]:
        return frozenset(remedy.item for remedy in self.hazards.values())
