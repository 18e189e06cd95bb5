"""What the player did, as far as generation cares."""

from collections.abc import Mapping
from typing import Any, Final

from msgspec import Struct, structs

from undercroft.model.errors import UndercroftError, quote
from undercroft.model.frozen import EMPTY, FrozenDict

STARTS: Final = (1, 5, 9, 13)
LORE_PAGES: Final = 6
_SWITCHES: Final = ("hidden_door", "gold_door", "hedjet", "wanted", "tutorial", "rose", "imp_quest")


class History(Struct, frozen=True, kw_only=True):
    """The default player starts at 1, is never too fast, takes no special door and has read every page."""

    # Caves
    #: The first level of the run: 1, or a shortcut's 5, 9 or 13.
    start: int = 1
    #: Seconds on the clock at the end of a level, by its number.
    times: Mapping[int, float] = EMPTY
    #: Takes the door to the Black Market, on the level that hides it.
    hidden_door: bool = False
    #: Takes the door to the City of Gold.
    gold_door: bool = False
    #: Wears the Hedjet, from the level after the Moai's.
    hedjet: bool = False
    #: Is wanted by the shopkeepers.
    wanted: bool = False

    # Dungeon
    #: Is still in the tutorial, which hides the doors of the first two entrance rooms.
    tutorial: bool = False
    #: Carries the rose and has finished the ghost's quest, so petals drop.
    rose: bool = False
    #: Has finished the imp's quest, so the imp keeps a shop on the City's boss floor.
    imp_quest: bool = False
    #: How many pages of the guide are still to be found.
    guide_pages_missing: int = 0
    #: Lore pages found, of six, by area. An area that is not named is complete.
    lore_pages_found: Mapping[str, int] = EMPTY
    #: The depth at which an earlier hero's remains lie.
    remains: int | None = None

    def __post_init__(self) -> None:
        _require("start", self.start, _is_count(self.start) and self.start in STARTS, "1, 5, 9 or 13")
        for name in _SWITCHES:
            value = getattr(self, name)
            _require(name, value, isinstance(value, int) and value >= 0, "True or False")
            structs.force_setattr(self, name, bool(value))
        missing = self.guide_pages_missing
        _require("guide_pages_missing", missing, _is_count(missing), "a whole number from 0")
        _require("remains", self.remains, self.remains is None or _is_count(self.remains), "a depth, or None")
        times_fit = isinstance(self.times, Mapping) and all(
            _is_count(level) and isinstance(seconds, int | float) and 0 <= seconds < 10**9
            for level, seconds in self.times.items()
        )
        _require("times", self.times, times_fit, "seconds by level number, such as {1: 65}")
        pages_fit = isinstance(self.lore_pages_found, Mapping) and all(
            isinstance(area, str) and _is_count(found) and found <= LORE_PAGES
            for area, found in self.lore_pages_found.items()
        )
        _require(
            "lore_pages_found", self.lore_pages_found, pages_fit, "0 to 6 by area, such as {'prison': 2}"
        )
        structs.force_setattr(self, "times", FrozenDict(self.times))
        structs.force_setattr(self, "lore_pages_found", FrozenDict(self.lore_pages_found))

    def record(self) -> dict[str, Any]:
        """The fields that differ from the default player's, as JSON holds them."""
        if self is DEFAULT_HISTORY:
            return {}
        changed = {
            name: value
            for name, value in structs.asdict(self).items()
            if value != getattr(DEFAULT_HISTORY, name)
        }
        if self.times:
            changed["times"] = {str(level): seconds for level, seconds in sorted(self.times.items())}
        return changed


def _is_count(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and 0 <= value < 2**31


def _require(field: str, value: object, fits: bool, wanted: str) -> None:
    if not fits:
        raise UndercroftError(f"History's {field} is {quote(value)}. It must be {wanted}.")


DEFAULT_HISTORY: Final = History()
