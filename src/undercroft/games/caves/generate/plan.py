"""The run plan: every decision that spans levels, made before any room is.

Each roll has a stream of its own, and reads only what the player did on earlier levels. So the history can
grow during play without changing a level that is already behind him.
"""

from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.generate.schedule import DepthOdds
from undercroft.games.caves.style import CAVES
from undercroft.games.history import History
from undercroft.packs.features import Exclusions

#: The features that depend on where a level's path runs. The plan knows all the others.
ROOM_FEATURES: Final = ("snake_pit", "shop", "altar", "idol")
PLANNED_FEATURES: Final = tuple(feature for feature in CAVES.features if feature not in ROOM_FEATURES)

#: Besides features and events, the plan tags the levels that come after these.
SHOPS_CLOSED: Final = "shops_closed"
HEDJET_WORN: Final = "hedjet_worn"

#: A level whose clock ends no more than this many seconds past a whole minute was finished too fast.
TOO_FAST: Final = 20
#: The last shortcut from which a run still passes the Moai.
MOAI_SHORTCUT: Final = 9

_ONCE_A_RUN: Final = ("udjat", "hidden_door", "moai", "sceptre", "gold_door")
#: To force one of these is to force what leads to it, on the level before.
_LEADS_TO: Final = {
    "hidden_door": ("black_market",),
    "moai": ("alien_ship", "yeti_lair"),
    "gold_door": ("city_of_gold",),
}


class Planner:
    """Walks a run's levels in order, and tags each with its features and events."""

    def __init__(self, rng: Rng, history: History, exclusions: Exclusions) -> None:
        self.rng = rng
        self.exclusions = exclusions
        self.history = history
        #: The level on which each once-only thing was made.
        self.made: dict[str, int] = {}
        self.darkened_area = ""

    def plan(self, by_depth: tuple[DepthOdds, ...]) -> list[set[str]]:
        """The tags of each level from the history's start."""
        levels = []
        for depth in range(self.history.start, len(by_depth) + 1):
            odds = by_depth[depth - 1]
            tags = set(odds.forced)
            self._follow_doors(odds, tags)
            self._roll_variants(odds, tags)
            self._roll_dark(odds, tags)
            self._make_once(odds, tags, by_depth[depth].forced if depth < len(by_depth) else frozenset())
            levels.append(tags)
        return levels

    def _follow_doors(self, odds: DepthOdds, tags: set[str]) -> None:
        history, before = self.history, odds.depth - 1
        if history.hidden_door and self.made.get("hidden_door") == before:
            self._roll("black_market", odds, tags)
        if history.gold_door and self.made.get("gold_door") == before:
            self._roll("city_of_gold", odds, tags)
        # Whoever reaches the City has bought the Ankh, so he has been through the Black Market.
        if "black_market" in self.made or "city_of_gold" in tags:
            tags.add(SHOPS_CLOSED)
        if "black_market" in tags:
            self.made.setdefault("black_market", odds.depth)
        # A player who started beyond the Moai can only have brought the Hedjet with him.
        if history.hedjet and ("moai" in self.made or history.start > MOAI_SHORTCUT):
            tags.add(HEDJET_WORN)

    def _roll_variants(self, odds: DepthOdds, tags: set[str]) -> None:
        door_taken = "black_market" in self.made or (self.history.hidden_door and "hidden_door" in self.made)
        if odds.depth != self.history.start and not door_taken:
            self._roll("flooded", odds, tags)
        self._roll("graveyard", odds, tags)
        self._roll("sacrifice_pit", odds, tags)
        if "city_of_gold" in tags and "idol" in tags:
            tags.add("sacrifice_pit")
        if "moai" in self.made:
            self._roll("alien_ship", odds, tags)
            self._roll("yeti_lair", odds, tags)

    def _roll_dark(self, odds: DepthOdds, tags: set[str]) -> None:
        if odds.depth == self.history.start or odds.area == self.darkened_area:
            return
        seconds = self.history.times.get(odds.depth - 1)
        if seconds is not None and int(seconds) % 60 <= TOO_FAST:
            return
        if self._roll("dark", odds, tags):
            self.darkened_area = odds.area

    def _make_once(self, odds: DepthOdds, tags: set[str], forced_next: frozenset[str]) -> None:
        for event in _ONCE_A_RUN:
            if event in odds.chances and event not in self.made:
                if not forced_next.isdisjoint(_LEADS_TO.get(event, ())):
                    tags.add(event)
                if self._roll(event, odds, tags):
                    self.made[event] = odds.depth

    def _roll(self, tag: str, odds: DepthOdds, tags: set[str]) -> bool:
        """Whether the level has the tag, or would have won it but for a feature that excludes it."""
        chance = odds.chances.get(tag)
        if chance is not None and self.rng.fork(tag, odds.depth).chance(chance[0], chance[1]):
            if self.exclusions.allow(tag, tags):
                tags.add(tag)
            return True
        return tag in tags


def planned_features(tags: set[str]) -> tuple[str, ...]:
    return tuple([feature for feature in PLANNED_FEATURES if feature in tags]) if tags else ()
