"""The shapes of what a pack gives the generator: room layouts, their legends, and rolls."""

from collections.abc import Mapping
from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Struct

from undercroft.model.frozen import EMPTY
from undercroft.model.parts import Properties, Scalar
from undercroft.packs.chances import ALWAYS, Chance, Links
from undercroft.packs.roll_chain import RollChain

DEEPEST: Final = 99

Depth: TypeAlias = Annotated[int, Meta(ge=1, le=DEEPEST)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=1_000_000)]
Span: TypeAlias = Annotated[int, Meta(ge=1, le=10)]


class Row(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One named table in a file."""


class LegendRow(Row, frozen=True, kw_only=True):
    """What a character of a room's picture stands for."""

    #: Tiles or materials. Air, if nothing comes up.
    tile: Links | None = None
    #: Entity kinds or lists of them. One that lands in a solid is buried there.
    entity: Links | None = None
    #: The tile instead, when no entity comes up.
    otherwise: Links | None = None
    properties: dict[str, Scalar] = {}
    #: "door" for the entrance or the exit. A game may have other roles.
    role: str = ""


class Roll(Row, frozen=True, kw_only=True):
    """A chain that is run for every free spot of one sort."""

    areas: tuple[str, ...]
    spot: str
    chain: Links
    #: Features or events that the level must have, and those that it must not.
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    depths: tuple[Depth, Depth] = (1, DEEPEST)
    #: The chance that a level makes the roll at all.
    levels: Chance = ALWAYS
    #: The roll stops once the level holds this many of the chain's kinds.
    at_most: Count | None = None
    #: Keeps the first so many spots, up to one picked among them, which alone is rolled for.
    among_first: Annotated[int, Meta(ge=1, le=1000)] | None = None
    #: The open cells that it needs, across and up or down, if more than the entity covers.
    clear: tuple[Span, Span] | None = None
    spares_start: bool = False
    properties: dict[str, Scalar] = {}


class Layout(Struct, frozen=True, kw_only=True):
    """A room's picture or a chunk's, and when it is used."""

    name: str
    #: Areas, or features, whose layouts of a kind stand in for the area's.
    area: tuple[str, ...]
    kind: tuple[str, ...]
    weight: int = 1
    depths: tuple[int, int] = (1, DEEPEST)
    at_most: int | None = None
    #: Features that the level must have.
    when: tuple[str, ...] = ()
    #: Shuts out the layouts of its area and kind that are not exclusive too.
    exclusive: bool = False
    legend: Mapping[str, LegendRow] = EMPTY
    rows: tuple[str, ...]
    #: Column, row and kind of each chunk that goes in it.
    slots: tuple[tuple[int, int, str], ...] = ()
    path: str
    #: The line of the file that each row is on, from 1.
    lines: tuple[int, ...]


class LegendEntry(Struct, frozen=True):
    """A character of the legend, with its names turned into chains. Tiles come up as their ids."""

    tile: RollChain | None
    entity: RollChain | None
    otherwise: RollChain | None
    properties: Properties
    role: str
