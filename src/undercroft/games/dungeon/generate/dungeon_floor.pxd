cimport cython

from undercroft.games.dungeon.generate.loot cimport LootItem, Loot
from undercroft.topdown.floor cimport Floor


cdef class DungeonFloor(Floor):
    cdef readonly object content, plan
    cdef readonly int depth
    cdef readonly str feeling, prop
    cdef readonly Loot loot

    @cython.locals(made=LootItem)
    cpdef drop(self, item, cell, str heap=*)
    cpdef trap(self, str kind, cell, bint hidden=*, bint spent=*)
    cpdef str mob_kind(self, str card)
