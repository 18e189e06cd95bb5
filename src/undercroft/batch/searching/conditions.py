"""The tree of an expression, tested in three-valued logic: true, false, or None for "build it and see".

Each node reads a `LazyLevel`, or between an item's brackets an `Entity`.
"""

import operator
from abc import abstractmethod
from collections.abc import Callable, Mapping
from itertools import chain, product
from math import nan
from typing import Any, Final, TypeAlias

from msgspec import Struct

from undercroft.batch.measures import MEASURES, TAKEABLE
from undercroft.batch.searching.allotment import Claim
from undercroft.batch.searching.lazy_level import LazyLevel
from undercroft.model.level import Level
from undercroft.model.parts import Entity, Scalar

COMPARISONS: Final[Mapping[str, Callable[[Any, Any], bool]]] = {
    "==": operator.eq,
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

Ways: TypeAlias = list[tuple[Claim, ...]]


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


class Score(Value, frozen=True):
    def of(self, lazy: LazyLevel) -> float | None:
        return lazy.built.difficulty if lazy.built else None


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


class Condition(Struct, frozen=True):
    @abstractmethod
    def test(self, subject: Any) -> bool | None: ...

    def ways(self, lazy: LazyLevel) -> Ways:
        """Each way in which it holds on a built level, as the items that it then needs for itself."""
        return [()] if self.test(lazy) else []

    def claims(self) -> int:
        """How many item requirements are in it."""
        return 0


class Comparison(Condition, frozen=True):
    left: Value
    sign: str
    right: Value

    def test(self, subject: object) -> bool | None:
        if (left := self.left.of(subject)) is None or (right := self.right.of(subject)) is None:
            return None
        return COMPARISONS[self.sign](left, right)


class Feature(Condition, frozen=True):
    name: str

    def test(self, lazy: LazyLevel) -> bool | None:
        return lazy.has_feature(self.name)


class Predicate(Condition, frozen=True):
    function: Callable[[Level], object]

    def test(self, lazy: LazyLevel) -> bool | None:
        return bool(self.function(lazy.built.level)) if lazy.built else None


class Entities(Value, frozen=True):
    """Those of some kinds whose properties fit. As a value, how many there are."""

    kinds: frozenset[str]
    fit: Condition | None = None

    def of(self, lazy: LazyLevel) -> int | None:
        if lazy.built:
            return len(self.find(lazy.built.level))
        return 0 if lazy.is_sure_to_lack(self.kinds) else None

    def find(self, level: Level) -> list[int]:
        return [
            index
            for index, entity in enumerate(level.entities)
            if entity.kind in self.kinds and (self.fit is None or self.fit.test(entity))
        ]


class Has(Condition, frozen=True):
    entities: Entities
    #: Whether any of its kinds is an item.
    takes_item: bool

    def test(self, lazy: LazyLevel) -> bool | None:
        count = self.entities.of(lazy)
        return None if count is None else count > 0

    def ways(self, lazy: LazyLevel) -> Ways:
        level = lazy.build().level
        found = self.entities.find(level)
        if any(level.entities[index].category not in TAKEABLE for index in found):
            return [()]
        return [(tuple((level.depth, index) for index in found),)] if found else []

    def claims(self) -> int:
        return int(self.takes_item)


class Not(Condition, frozen=True):
    part: Condition

    def test(self, subject: object) -> bool | None:
        verdict = self.part.test(subject)
        return None if verdict is None else not verdict


class _Joined(Condition, frozen=True):
    parts: tuple[Condition, ...]

    def _unless(self, decisive: bool, subject: object) -> bool | None:
        """One part with the decisive verdict settles it, whatever is unknown of the others."""
        overall: bool | None = not decisive
        for part in self.parts:
            verdict = part.test(subject)
            if verdict is decisive:
                return decisive
            if verdict is None:
                overall = None
        return overall

    def claims(self) -> int:
        return sum(part.claims() for part in self.parts)


class And(_Joined, frozen=True):
    def test(self, subject: object) -> bool | None:
        return self._unless(False, subject)

    def ways(self, lazy: LazyLevel) -> Ways:
        choices = product(*(part.ways(lazy) for part in self.parts))
        return list(dict.fromkeys(tuple(chain(*choice)) for choice in choices))


class Or(_Joined, frozen=True):
    def test(self, subject: object) -> bool | None:
        return self._unless(True, subject)

    def ways(self, lazy: LazyLevel) -> Ways:
        ways = dict.fromkeys(way for part in self.parts for way in part.ways(lazy))
        return [()] if () in ways else list(ways)
