"""The rules of the dungeon's floors."""

from typing import Final

from undercroft.model.frozen import FrozenDict
from undercroft.model.rules import Rules

COLOURED_KEYS: Final = tuple(
    f"{colour}_key"
    for colour in ("red", "blue", "green", "yellow", "purple", "teal", "orange", "white", "pink", "brown")
)
#: The built-in keys of `lock` entities. Each has a lock that looks like it.
NAMED_KEYS: Final = (*COLOURED_KEYS, "boss_key", "small_key")

_MAIN: Final = Rules(
    guarded_rooms=FrozenDict(pool="piranhas", sentry="sentry", toxic_gas="gas"),
    falls=FrozenDict(weak_floor="pit"),
    # For stored floors that state no rules. A generated one has its area's.
    goal_items=("amulet",),
)
_SIDE_BRANCH: Final = _MAIN.__replace__(ways_back=("up", "branch"), collect=("dark_gold",))
#: The stairs to the mine, taken in the mine, lead back to its entrance, and so do not win.
_MINE: Final = _SIDE_BRANCH.__replace__(
    ways_back=("up",), diggable=("wall", "decorated_wall", "crystal", "boulder", "barricade")
)


def rules_of_branch(branch: int) -> Rules:
    """Stored floors that state no rules get these too, so their fingerprints depend on them."""
    return {0: _MAIN, 1: _MINE}.get(branch, _SIDE_BRANCH)
