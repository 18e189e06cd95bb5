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
    def of(self, prospect: LazyLevel) -> int:
        return prospect.outlook.depth


class Area(Value, frozen=True):
    def of(self, prospect: LazyLevel) -> str:
        return prospect.outlook.area


class Measure(Value, frozen=True):
    name: str

    def of(self, prospect: LazyLevel) -> float | None:
        if prospect.built is None:
            return None
        # A measure that the level lacks is neither more than, less than nor equal to any number.
        measured = MEASURES[self.name](prospect.built)
        return nan if measured is None else measured


class RoomCount(Value, frozen=True):
    name: str

    def of(self, prospect: LazyLevel) -> int | None:
        return prospect.count_rooms(self.name)


class TileCount(Value, frozen=True):
    id: int

    def of(self, prospect: LazyLevel) -> int | None:
        return prospect.built.level.cells.count(self.id) if prospect.built else None


class Property(Value, frozen=True):
    name: str
    default: Scalar

    def of(self, entity: Entity) -> Scalar:
        value = entity.properties.get(self.name, self.default)
        # One pack's kinds may use a name for text and for a number, which cannot be compared.
        return value if isinstance(value, str) == isinstance(self.default, str) else self.default
