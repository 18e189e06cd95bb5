"""The rules that a level is played and proved by. Generators and readers write them; nothing infers them."""

from collections.abc import Mapping
from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct, structs

from undercroft.model.frozen import EMPTY, FrozenDict
from undercroft.model.hero import Hero
from undercroft.model.parts import WHOLE_SHAPE, Point

#: What a level is given in place of rules, to get those that its other fields imply.
UNSTATED: Final[Any] = None


class Rules(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A style heeds those that mean something to it.

    Files and fingerprints leave out a rule that has its default, so a default is never changed. A rule that
    we do not know is refused, since to ignore it might give a wrong verdict.
    """

    #: The cells that win when he touches one. With any, the level's exit is only for show.
    goal: tuple[Point, ...] = ()

    # Seen from the side

    #: Who plays it. None is the cave game's own hero.
    hero: Hero | None = None
    #: Above the level is air, between the side walls. Otherwise it has a ceiling.
    open_top: bool = False
    #: The sides join. Otherwise they are walls.
    wrap: bool = False
    #: A deadly cell kills when any of his box overlaps it, and not only his centre or feet.
    touch_kills: bool = False
    #: By tile name, the part of the cell that has the tile's flags: 16 rows from the top, bit 0 leftmost.
    shapes: Mapping[str, tuple[int, ...]] = EMPTY
    #: Cells of the goal, each with the only part of it that wins, in the form of a shape.
    goal_parts: tuple[tuple[Point, tuple[int, ...]], ...] = ()
    #: The pixel that the middle of his soles starts in. It counts only while the entrance is in that cell.
    feet: Point | None = None
    #: Words for what the map has and we do not model. With any, no verdict is `impossible`.
    unmodelled: tuple[str, ...] = ()
    #: The quirks of a .lvl file: what nothing holds up breaks at the start, and plain rock is given veins.
    classic: bool = False
    #: It is a boss's arena: the camera keeps closer to the player's height, and liquid never drains.
    boss: bool = False
    #: A clock runs, and a player who lingers is hunted.
    timed: bool = False
    #: Whatever could get at the player at the entrance keeps still until he stirs.
    threats_wait: bool = False
    #: A trap or altar that is only an entity is given its tiles.
    lay_trap_tiles: bool = True
    #: The player starts with bombs and ropes. Someone else's game has none, so no proof may count on them.
    supplies: bool = True
    #: Treasure gains a quarter of its worth for each grade.
    treasure_grade: Annotated[int, Meta(ge=0, le=4)] = 0
    #: What the player wears, and whether he is wanted for a crime, in a game that begins on this level.
    equipment: tuple[str, ...] = ()
    wanted: bool = False
    #: It is one of a run's numbered levels, after which a shortcut may be on offer.
    numbered: bool = False

    # Seen from above

    #: He may step diagonally, even between two walls.
    diagonals: bool = True
    #: The names of the tiles that can be dug through.
    diggable: tuple[str, ...] = ()
    #: By kind of room, the hazard that bars its whole inside.
    guarded_rooms: Mapping[str, str] = EMPTY
    #: By kind of room, the kind on the floor below that a fall from it ends in. No proof needs what is there.
    falls: Mapping[str, str] = EMPTY
    #: The kinds of item that win when picked up. The way down always wins.
    goal_items: tuple[str, ...] = ()
    #: The other stairs that win, "up" or "branch", once no item of the kinds in `collect` is left lying.
    ways_back: tuple[Literal["up", "branch"], ...] = ()
    collect: tuple[str, ...] = ()
    #: The kind of item that buys wares, if not the game's own.
    money: str = ""

    def __post_init__(self) -> None:
        for name in ("shapes", "guarded_rooms", "falls"):
            if isinstance(given := getattr(self, name), Mapping) and (
                not given or type(given) is not FrozenDict
            ):
                structs.force_setattr(self, name, FrozenDict(given) or EMPTY)


def goal_shapes(rules: Rules) -> list[tuple[Point, tuple[int, ...]]]:
    """What wins in each cell of the goal. Empty unless a part of some cell wins."""
    parts = dict(rules.goal_parts)
    if not any(map(any, parts.values())):
        return []
    return [(cell, parts.get(cell, WHOLE_SHAPE)) for cell in rules.goal]
