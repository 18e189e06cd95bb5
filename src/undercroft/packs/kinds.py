"""Entity kinds, as a pack declares them in `<style>/kinds.toml`: a table for each category."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, convert

from undercroft.model.frozen import EMPTY, FrozenDict
from undercroft.model.parts import Entity, Scalar

Category: TypeAlias = Literal["monster", "npc", "item", "treasure", "container", "trap", "light", "prop"]
Cells: TypeAlias = Annotated[int, Meta(ge=1, le=10)]


class Kind(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    category: str
    #: The built-in kind that a pack's own acts as.
    behaviour: str = ""
    #: The family that it is drawn and dealt with.
    group: str = ""
    #: What it is worth, or costs before a shop's mark-up.
    value: int = 0
    #: The cells that it covers, across and down. One may stand on a single cell, yet need the room.
    size: tuple[int, int] = (1, 1)
    #: What every entity of the kind starts with.
    properties: Mapping[str, Scalar] = EMPTY
    #: A pack may have a kind, tile or table of this name, as those written before it was built in do.
    replaceable: bool = False

    def at(self, x: int, y: int, **properties: Scalar) -> Entity:
        merged = FrozenDict(self.properties, **properties) if properties else self.properties
        return Entity(self.name, self.category, x, y, merged)


class KindRow(Struct, frozen=True, forbid_unknown_fields=True):
    """A user's kind, or changes to a built-in one. What it leaves out comes from its model."""

    behaviour: str = ""
    group: str | None = None
    value: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None
    size: tuple[Cells, Cells] | None = None
    properties: dict[str, Scalar] = {}
    #: As in a copy of the built-in file: the row changes that kind, and does not take its name for another.
    replaceable: bool = False


KindRows: TypeAlias = dict[Category, dict[str, KindRow]]


def read_kinds(tables: Mapping[str, Any]) -> Mapping[str, Kind]:
    kinds = {}
    for category, rows in tables.items():
        for name, row in rows.items():
            kind = convert({**row, "name": name, "category": category}, Kind)
            kinds[name] = kind.__replace__(properties=FrozenDict(kind.properties))
    return FrozenDict(kinds)


def extended_kinds(
    builtin: Mapping[str, Kind], rows: Iterable[tuple[str, str, KindRow]], valued: Collection[str]
) -> Mapping[str, Kind]:
    """A game knows only built-in values, so an entity of a `valued` category carries its own."""
    kinds = dict(builtin)
    for category, name, row in rows:
        model = builtin.get(name)
        if model is None or (model.replaceable and not row.replaceable):
            model = builtin.get(row.behaviour) or Kind(name=name, category=category)
        value = model.value if row.value is None else row.value
        worth = {"value": value} if category in valued and value != model.value else {}
        kinds[name] = Kind(
            name=name,
            category=category,
            behaviour=row.behaviour,
            group=model.group if row.group is None else row.group,
            value=value,
            size=row.size or model.size,
            properties=FrozenDict({**model.properties, **worth, **row.properties}),
        )
    return FrozenDict(kinds)
