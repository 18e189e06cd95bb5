"""What a game tells the generator: the shape of each kind of room, and how a floor is to be painted."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct

from undercroft.model.odds import Odds

Weight: TypeAlias = Annotated[int, Meta(ge=0, le=1_000_000)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Side: TypeAlias = Annotated[int, Meta(ge=3, le=40)]
Role: TypeAlias = Literal["standard", "connection", "special", "secret"]


class RoomShape(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """What builders and painters need to know of a kind of room."""

    role: Role = "standard"
    sides: tuple[Side, Side] = (5, 10)
    sizes: tuple[Weight, Weight, Weight] = (1, 0, 0)
    odd: bool = False
    stairs_side: Side = 7
    merges: Literal["any", "alike", "never"] = "any"
    #: What the painter must not scatter in it.
    bare: tuple[Literal["water", "grass", "traps"], ...] = ()
    #: By default a corridor asks for a tunnel, a secret room for a hidden door, any other for a plain one.
    door: str = ""
    #: By default a special or secret room has one link, and any other as many as fit.
    links: Count = 0
    shuns: Literal["", "entrance", "exit"] = ""


class TrapPlan(NamedTuple):
    kinds: Odds[str]
    #: The least and most that are hidden, before `scaled` fits the number to the floor.
    hidden: tuple[int, int]
    scaled: Callable[[int], int] = int
    visible_per_hidden: int = 0
    avoid_corridors: frozenset[str] = frozenset()


class PaintPlan(Struct, kw_only=True, frozen=True):
    #: The tile outside the rooms, and that of a doorway with no door.
    background: str = "wall"
    walkway: str = "floor"
    #: The tile of each kind of shut doorway besides "hidden". Of two that meet, the later wins.
    shut_doors: Mapping[str, str] = {}
    #: Whether the player may step diagonally.
    diagonals: bool = True
    #: Of each kind of patch, its fill in thousandths and how many times it is smoothed.
    water: tuple[int, int] = (0, 0)
    grass: tuple[int, int] = (0, 0)
    traps: TrapPlan | None = None
    #: It is given the floor, for the last touches.
    decorate: Callable[[Any], None] | None = None
    #: The chance that a plain door is hidden, and whether one may be though it is the only way on.
    hidden_doors: tuple[int, int] = (0, 1)
    hides_only_way: bool = False
    #: What may be asked for the entrance room.
    entrance_merges: bool = True
    entrance_has_traps: bool = True
    hides_entrance_doors: bool = False
