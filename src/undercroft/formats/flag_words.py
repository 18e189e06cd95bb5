"""The words that people use for a tile's flags. Each is compared as `folded` gives it."""

from typing import Final

from undercroft.model.frozen import FrozenDict

_SOLID: Final = (
    "collides collide collision collisions collider collidable collideable colliding block blocks blocked "
    "blocking blocker blocksmovement blockmovement impassable impassible unpassable unwalkable nonwalkable "
    "notwalkable obstacle obstruction barrier wall"
)
_HARMFUL: Final = (
    "hazard hazards hazardous danger dangerous kill kills killer killing killzone killsplayer killplayer "
    "instakill instantdeath death lethal fatal harm harms harmful hurt hurts damage damages damaging"
)
_OPEN: Final = "walkable walk canwalk traversable nonsolid notsolid nocollision nocollide"
_LIQUID: Final = "water fluid swim swimmable"

#: Seen from the side this is no flag, but says that a tile is meant to be air.
PASSABLE: Final = "passable"


def _table(**synonyms: str) -> FrozenDict[str, str]:
    return FrozenDict({word: flag for flag, words in synonyms.items() for word in (flag, *words.split())})


#: The flag that each word stands for, in a level that is seen from the side and in one seen from above.
SIDE_VIEW: Final = _table(
    solid=_SOLID,
    liquid=_LIQUID,
    climbable="climb climbing canclimb ladder",
    platform="oneway onewayplatform onewaycollision jumpthrough jumpthru semisolid",
    indestructible="unbreakable indestructable",
    slippery="slippy icy ice",
    deadly=_HARMFUL + " lava",
    spiked="spike spikes spiky",
    springy="spring bouncy bounce trampoline",
    pushable="push movable moveable",
    falling="falls",
    fragile="crumbles crumbling crumbly",
    clingable="cling",
    vein="",
    passable=_OPEN + " air empty decoration decorative background",
)
TOP_DOWN: Final = _table(
    passable=_OPEN + " floor",
    opaque="blockssight blocksight blockslight blocksvision",
    flammable="burnable burns inflammable",
    secret="",
    solid=_SOLID,
    avoid=_HARMFUL + " deadly lava spike spikes spiked",
    liquid=_LIQUID,
    pit="hole chasm",
)

#: What may stand before a word, as in `is_solid` and `hasCollision`.
PREFIXES: Final = ("", "is", "has")
#: Properties whose text, or list, names flags.
LISTING_WORDS: Final = frozenset({"flags", "flag", "tags", "tag", "type", "kind", "behaviour", "behavior"})
#: Text that stands for a boolean. An editor's new property is text unless its type is changed.
TRUTHS: Final = FrozenDict(
    dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off", "none"), False)
)
