"""The shape of each row in a pack's cave tables. The built-in files explain them by example."""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, field

from undercroft.model.options import Direction
from undercroft.packs.chances import Chance, Links
from undercroft.platformer.generate.rows import Count, Depth, LegendRow, Row, Span

#: What a run plans besides its features. Rolls and rooms can depend on these too.
EVENTS: Final = ("udjat", "hidden_door", "sceptre", "gold_door")
#: The columns and rows of tiles in a built-in room.
ROOM_SIZE: Final = (10, 8)

_Tiles: TypeAlias = Annotated[int, Meta(ge=4, le=40)]


class CaveArea(Row, frozen=True, kw_only=True):
    #: Its first and last level. An empty list leaves the area out of the run.
    depths: Annotated[tuple[Depth, ...], Meta(max_length=2)]
    #: The area whose rooms, shape, terrain, odds and rolls it takes where it has none of its own.
    like: str = ""
    plan: Literal["path", "lair"] = "path"
    open_bottom: bool = False
    idol_in_last_row: bool = True
    #: The columns and rows of tiles in each of its rooms.
    room_size: tuple[_Tiles, _Tiles] = ROOM_SIZE
    #: Its levels' columns and rows of rooms, and the way that their path runs, unless the options say.
    size: tuple[int, int] = (4, 4)
    direction: Direction = "down"
    #: The rooms that each of its levels must have.
    rooms: tuple[str, ...] = ()
    #: So many of each entity kind in the whole area, spread evenly over its levels.
    quotas: dict[str, Annotated[int, Meta(ge=0, le=1000)]] = field(default_factory=dict)
    #: What lies in place of the exit of its last level. Touching it wins.
    goal: str = ""


class CaveLegendRow(LegendRow, frozen=True, kw_only=True):
    role: Literal["", "door", "tree", "ware", "prize", "keeper", "sign", "lamp", "poster", "hostess"] = ""


class TerrainRow(Row, frozen=True, kw_only=True):
    """How an area, or a level with a given feature, turns pictures into tiles."""

    #: The chance that a room off the path takes a side layout, not a corridor's.
    side_rooms: Chance | None = None
    #: The tile round the level, if not bedrock. It differs in its look alone.
    border: str = ""
    materials: dict[str, Links] = field(default_factory=dict)
    legend: dict[str, CaveLegendRow] = field(default_factory=dict)


class Slot(Row, frozen=True, kw_only=True):
    """A rectangle of one letter in a layout, which a chunk of this kind replaces."""

    letter: Annotated[str, Meta(min_length=1, max_length=1)]
    size: tuple[Span, Span]


class RockRow(Row, frozen=True, kw_only=True):
    """What a natural block may hold."""

    veins: Links | None = None
    buried: Links | None = None


class ShopRow(Row, frozen=True, kw_only=True):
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
