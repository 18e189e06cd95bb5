"""The shapes of the TOML tables under a pack's `dungeon/` folder."""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct, field

from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.model.parts import Scalar
from undercroft.packs.features import Feature
from undercroft.topdown.plans import Count, RoomShape, Weight

#: The values of an item's property `heap` that only the generator gives, and all of them.
RESERVED_HEAPS: Final = ("for_sale", "vein", "altar")
HEAPS: Final = (
    *("loose", "chest", "locked_chest", "crystal_chest", "skeleton", "tomb", "remains", "mimic"),
    *RESERVED_HEAPS,
)

MOST_LOCKS: Final = 30

OneIn: TypeAlias = Annotated[int, Meta(ge=1, le=1_000_000)]
Depth: TypeAlias = Annotated[int, Meta(ge=1, le=99)]
Thousandths: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]
Weights: TypeAlias = dict[str, Weight]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class RoomSpec(RoomShape, kw_only=True, frozen=True):
    """Everything about a kind of room but how it is painted."""

    weight: Weight | Weights = 0
    depths: tuple[Depth, Depth] = (1, 99)
    #: The only areas that have it, if not all do.
    areas: tuple[str, ...] = ()
    #: At most this many on a floor.
    limit: Count | None = None
    stairs: Weights = field(default_factory=dict)
    #: The only stairs that it may hold, if not both.
    only_stairs: Literal["", "entrance", "exit"] = ""
    large_stairs: bool = False
    door: Literal["", "gap", "tunnel", "plain", "visible", "hidden", "barricade", "locked", "crystal"] = ""
    queue: Literal["", "consumables", "equipment", "secrets"] = ""
    #: Its places in that queue.
    turns: Count = 1
    family: str = ""
    #: The potion that solves it, which is put elsewhere on the floor.
    potion: str = ""
    crystal_keys: Count = 0
    #: Prizes that may be artifacts. The run deals them, so that no artifact turns up twice.
    prizes: Weights = field(default_factory=dict)
    prize_count: Count = 1

    def belongs(self, area: str, depth: int) -> bool:
        return self.depths[0] <= depth <= self.depths[1] and (not self.areas or area in self.areas)

    def weight_at(self, area: str, depth: int) -> int:
        if not self.belongs(area, depth):
            return 0
        return self.weight if isinstance(self.weight, int) else self.weight.get(area, 0)


class Blotches(Table, frozen=True):
    fill: Thousandths
    #: The fill on a floor with the matching feeling.
    feeling: Thousandths
    passes: Annotated[int, Meta(ge=0, le=10)]

    def patches(self, has_feeling: bool = False) -> tuple[int, int]:
        return self.feeling if has_feeling else self.fill, self.passes


class Quest(Table, frozen=True):
    giver: str
    depths: tuple[Depth, Depth]
    #: Empty if the giver's own room places him.
    stands_at: Literal["", "entrance", "exit"] = ""
    #: One of these is added to the floor.
    rooms: tuple[str, ...] = ()


class Extras(Table, frozen=True):
    rooms: tuple[str, ...] = ()
    items: tuple[str, ...] = ()


class Quota(Table, frozen=True):
    """So many of an item in a whole area. A plain number is an even one."""

    count: Count
    #: Round its regular floors in a random order; the same, but only once round; or one in each of `count`
    #: stretches of them.
    spread: Literal["even", "apart", "stretches"] = "even"
    #: The challenge that withholds every second one of the run.
    halved_by: str = ""


class DungeonFeature(Feature, frozen=True, kw_only=True):
    """A row of features.toml, with what it adds to a floor."""

    items: tuple[str, ...] = ()


class ShapedRoom(Table, frozen=True):
    """A row of a blank pack's rooms.toml: an empty room of any size, or a corridor."""

    shape: Literal["plain", "tunnel", "perimeter", "ring_tunnel", "bridge", "walkway", "ring_bridge"]
    sides: tuple[Annotated[int, Meta(ge=3, le=20)], Annotated[int, Meta(ge=7, le=20)]] = (5, 10)
    weight: Weight = 10
    #: Its weight as the room of the entrance or the exit, if it is plain.
    stairs: Weight = 10
    areas: tuple[str, ...] = ()
    depths: tuple[Depth, Depth] = (1, 99)


class FloorRow(Table, kw_only=True, frozen=True):
    """What may be said of a depth, of an area, or of the whole dungeon. The first that says counts."""

    diagonals: bool | None = None
    locks: Annotated[int, Meta(ge=0, le=MOST_LOCKS)] | None = None
    #: A table of graphs.toml.
    graph: str = ""


class DepthRow(FloorRow, kw_only=True, frozen=True):
    #: What this floor must have.
    rooms: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    #: The item that wins it, in place of the stairs down.
    goal: str = ""


class DungeonArea(FloorRow, kw_only=True, frozen=True):
    depths: tuple[Depth, Depth]
    #: The area whose keys, rooms and look it takes where it has none of its own.
    like: str = ""
    decor: Literal["sewers", "prison", "caves", "city", "halls", "plain"]
    prop: str = "prop"
    budget: dict[Annotated[int, Meta(ge=1, le=100)], Weight]
    specials: dict[Count, Weight]
    #: Secret rooms in the whole area, in hundredths: 225 is two, and a third one time in four.
    secrets_percent: Thousandths
    water: Blotches
    grass: Blotches
    tiers: dict[Annotated[int, Meta(ge=2, le=5)], Weight]
    #: A deck for each regular floor; the last serves any further ones.
    mobs: Annotated[tuple[dict[str, Count], ...], Meta(min_length=1)]
    #: The least and most on a floor, if they are not to grow through the area.
    mob_count: tuple[Count, Count] | None = None
    #: The share of doors that are hidden, if it is not to grow with the depth.
    hidden_doors: Thousandths | None = None
    quotas: dict[str, Count | Quota] = {}
    #: Items or tables that are dealt to each regular floor from the run's decks, and twice to a large one.
    supplies: tuple[str, ...] = ()
    #: Each comes once, in the area's second half, in place of a special room.
    late_rooms: tuple[str, ...] = ()
    #: The items that win wherever he takes one.
    goal_items: tuple[str, ...] = ()
    extra_mob: str = ""
    shop: bool = False
    quest: Quest | None = None
    each_floor: Extras = Extras()
    view_distance: dict[Depth, Annotated[int, Meta(ge=1, le=20)]] = {}
    trap_count: tuple[Count, Count]
    trap_carpets: tuple[str, ...]
    traps: Weights


class FirstFloor(Table, frozen=True):
    mobs: Count
    traps: Weights


class Mobs(Table, frozen=True):
    rare_one_in: OneIn
    extra_one_in: OneIn
    titles: Annotated[tuple[str, ...], Meta(min_length=1)]
    forms: dict[str, Weights]
    rare: dict[str, str]


class Mine(Table, frozen=True):
    depths: tuple[Depth, Depth]
    water: Blotches
    grass: Blotches
    dark_gold: tuple[Count, Count]


class AreaTables(FloorRow, kw_only=True, frozen=True):
    """areas.toml"""

    plain_corridors: frozenset[Depth]
    feelings: dict[Literal["none", "chasm", "water", "grass", "dark", "large", "traps", "secrets"], Weight]
    fixed_floors: dict[Depth, str]
    first_floor: FirstFloor | None = None
    mobs: Mobs
    mine: Mine | None = None
    #: The keys of the missions that `locks` invents.
    keys: tuple[str, ...] = ()
    #: The item that buys wares, if not gold.
    money: str = ""
    areas: dict[str, DungeonArea]
    floors: dict[Depth, DepthRow] = {}

    def carried(self) -> frozenset[str]:
        """The items that still work on the next floor, and so cannot be a lock's key."""
        return MECHANICS.potions | {self.money or MECHANICS.money}


class Traps(Table, frozen=True):
    """traps.toml"""

    always_visible: frozenset[str]
    avoid_corridors: frozenset[str]
    destroy_items: frozenset[str]


class Quality(Table, frozen=True):
    levels: Annotated[tuple[Weight, ...], Meta(min_length=1)]
    cursed: Count = 0
    enchanted: Count = 0


class LootTables(Table, frozen=True):
    """loot.toml"""

    drop_count: dict[Count, Weight]
    heaps: dict[Literal["loose", "chest", "skeleton", "mimic"], Weight]
    categories: Annotated[tuple[Weights, ...], Meta(min_length=1)]
    tiered: frozenset[str]
    wares: tuple[str, ...]
    bags: tuple[str, ...]
    once_a_run: dict[str, tuple[Depth, Depth]]
    quality: dict[str, Quality]
    tables: dict[str, Weights]


class ArenaMark(Table, frozen=True):
    tile: str
    entity: str = ""
    #: Given to the entity.
    properties: dict[str, Scalar] = {}


class Arena(Table, frozen=True):
    """A row of arenas.toml"""

    picture: str
    marks: dict[str, ArenaMark] = {}
