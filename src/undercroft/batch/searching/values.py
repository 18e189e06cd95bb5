"""What an expression compares. Each reads a `LazyLevel`, or between an item's brackets an `Entity`."""

from abc import abstractmethod
from math import nan
from typing import Any

from msgspec import Struct

from undercroft.batch.measures import MEASURES
from undercroft.batch.searching.lazy_level import LazyLevel
from undercroft.model.parts import Entity, Scalar


class Value(Struct, frozen=True):
    @abstractmethod
    def of(self, subject: Any) -> Scalar | None:
        """None until it is known."""


class Constant(Value, frozen=True):
    value: Scalar

    def of(self, subject: object) -> Scalar:
        return self.value


class Depth(Value, frozen=True):
    def of(self, lazy: LazyLevel) -> int:
        return lazy.facts.depth


class AreaName(Value, frozen=True):
    def of(self, lazy: LazyLevel) -> str:
        return lazy.facts.area


class Measure(Value, frozen=True):
    name: str

    def of(self, lazy: LazyLevel) -> float | None:
        if lazy.built is None:
            return None
        # A measure that the level lacks is neither more than, less than nor equal to any number.
        measured = MEASURES[self.name](lazy.built)
        return nan if measured is None else measured


class RoomCount(Value, frozen=True):
    name: str

    def of(self, lazy: LazyLevel) -> int | None:
        return lazy.count_rooms(self.name)


class TileCount(Value, frozen=True):
    id: int

    def of(self, lazy: LazyLevel) -> int | None:
        return lazy.built.level.cells.count(self.id) if lazy.built else None


class Property(Value, frozen=True):
    name: str
    default: Scalar

    def of(self, entity: Entity) -> Scalar:
        value = entity.properties.get(self.name, self.default)
        # One pack's kinds may use a name for text and for a number, which cannot be compared.
        return value if isinstance(value, str) == isinstance(self.default, str) else self.default
