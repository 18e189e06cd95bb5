"""The shape of each row in a pack's cave tables. The built-in files explain them by example."""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from undercroft.model.parts import Scalar
from undercroft.packs.chances import ALWAYS, Chance, Links

DEEPEST: Final = 99

Depth: TypeAlias = Annotated[int, Meta(ge=1, le=DEEPEST)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=1_000_000)]
Span: TypeAlias = Annotated[int, Meta(ge=1, le=10)]

#: What a run plans besides its features. Rolls and rooms can depend on these too.
EVENTS: Final = ("udjat", "hidden_door", "sceptre", "gold_door")

#: The places that a roll can be made for.
SPOTS: Final = (
    "floor",
    "dry_floor",
    "wet_floor",
    "raised_dry_floor",
    "thick_floor",
    "far_floor",
    "ceiling",
    "grave_site",
    "torch_site",
    "spear_site",
    "open_spear_site",
    "spring_site",
    "arrow_site",
    "loose_masonry",
    "treasure",
    "alcove",
    "dry_alcove",
    "slot",
    "open",
    "vine",
    "water",
    "lava_surface",
)


class Row(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One named table in a file."""


class Area(Row, frozen=True, kw_only=True):
    #: Its first and last level. An empty list leaves the area out of the run.
    depths: Annotated[tuple[Depth, ...], Meta(max_length=2)]
    #: The area whose rooms, terrain, odds and rolls it takes where it has none of its own.
    like: str = ""
    plan: Literal["path", "lair"] = "path"
    open_bottom: bool = False
    idol_in_last_row: bool = True


class Mark(Row, frozen=True, kw_only=True):
    """What a character of a room's picture stands for."""

    #: Tiles or materials. Air, if nothing comes up.
    tile: Links | None = None
    #: Entity kinds or lists of them. One that lands in a solid is buried there.
    entity: Links | None = None
    #: The tile instead, when no entity comes up.
    otherwise: Links | None = None
    properties: dict[str, Scalar] = {}
    role: Literal["", "door", "tree", "ware", "prize", "keeper", "sign", "lamp", "poster", "hostess"] = ""


class Terrain(Row, frozen=True, kw_only=True):
    """How an area, or a level with a given feature, turns pictures into tiles."""

    #: The chance that a room off the path takes a side layout, not a corridor's.
    side_rooms: Chance | None = None
    materials: dict[str, Links] = {}
    legend: dict[str, Mark] = {}


class Slot(Row, frozen=True, kw_only=True):
    """A rectangle of one letter in a layout, which a chunk of this kind replaces."""

    letter: Annotated[str, Meta(min_length=1, max_length=1)]
    size: tuple[Span, Span]


class Rock(Row, frozen=True, kw_only=True):
    """What a natural block may hold."""

    veins: Links | None = None
    buried: Links | None = None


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


class Shop(Row, frozen=True, kw_only=True):
    weight: Count = 1
    #: The kind of layout that it takes.
    room: Literal["shop", "dice_house", "parlour", "ankh_shop"] = "shop"
    stock: Links | None = None
    #: Whether prices rise with the level.
    mark_up: bool = True
    #: Whether the first link grows likelier with each redraw: 1/20, then 1/19, and so on.
    relents: bool = False
    #: What it settles for when it keeps drawing things that the level already holds.
    fallback: str = "bomb_bag"


class Notice(Row, frozen=True, kw_only=True):
    """A feature's opening message."""

    lines: tuple[str, ...]
    with_hedjet: tuple[str, ...] = ()
    as_third: tuple[str, ...] = ()
    #: No other message follows it.
    last: bool = False
