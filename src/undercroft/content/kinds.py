"""Entity kinds, as a pack declares them in `<style>/kinds.toml`: a table for each category."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, convert

from undercroft.model.frozen import EMPTY, FrozenDict
from undercroft.model.parts import Entity, Scalar


class Kind(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    category: str
    #: The family that it is drawn and dealt with, such as "potion" or "weapon".
    group: str = ""
    #: What it is worth, or costs before a shop's mark-up.
    value: int = 0
    #: The cells that it covers, across and down. A large dungeon mob stands on one, but needs the room.
    size: tuple[int, int] = (1, 1)
    #: What every entity of the kind starts with.
    properties: Mapping[str, Scalar] = EMPTY

    def at(self, x: int, y: int, **properties: Scalar) -> Entity:
        merged = FrozenDict(self.properties, **properties) if properties else self.properties
        return Entity(self.name, self.category, x, y, merged)


def read_kinds(tables: Mapping[str, Any]) -> Mapping[str, Kind]:
    kinds = {}
    for category, rows in tables.items():
        for name, row in rows.items():
            kind = convert({**row, "name": name, "category": category}, Kind)
            kinds[name] = kind.__replace__(properties=FrozenDict(kind.properties))
    return FrozenDict(kinds)
