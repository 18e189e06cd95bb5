"""The run plan: every decision that spans levels, made before any room is.

Each roll has a stream of its own, and reads only what the player did on earlier levels. So the history can
grow during play without changing a level that is already behind him.
"""

from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.generate.schedule import Stage
from undercroft.games.caves.style import CAVES
from undercroft.games.history import History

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

    def __init__(self, rng: Rng, history: History) -> None:
        self.rng = rng
        self.history = history
        #: The level on which each once-only thing was made.
        self.made: dict[str, int] = {}
        self.darkened_area = ""

    def plan(self, stages: tuple[Stage, ...]) -> list[set[str]]:
        """The tags of each level from the history's start."""
        levels = []
        for depth in range(self.history.start, len(stages) + 1):
            stage = stages[depth - 1]
            tags = set(stage.forced)
            self._follow_doors(stage, tags)
            self._roll_variants(stage, tags)
            self._roll_dark(stage, tags)
            self._make_once(stage, tags, stages[depth].forced if depth < len(stages) else frozenset())
            levels.append(tags)
        return levels

    def _follow_doors(self, stage: Stage, tags: set[str]) -> None:
        history, before = self.history, stage.depth - 1
        if history.hidden_door and self.made.get("hidden_door") == before:
            self._roll("black_market", stage, tags)
        if history.gold_door and self.made.get("gold_door") == before:
            self._roll("city_of_gold", stage, tags)
        # Whoever reaches the City has bought the Ankh, so he has been through the Black Market.
        if "black_market" in self.made or "city_of_gold" in tags:
            tags.add(SHOPS_CLOSED)
        if "black_market" in tags:
            self.made.setdefault("black_market", stage.depth)
        # A player who started beyond the Moai can only have brought the Hedjet with him.
        if history.hedjet and ("moai" in self.made or history.start > MOAI_SHORTCUT):
            tags.add(HEDJET_WORN)

    def _roll_variants(self, stage: Stage, tags: set[str]) -> None:
        door_taken = "black_market" in self.made or (self.history.hidden_door and "hidden_door" in self.made)
        if stage.depth != self.history.start and not door_taken:
            self._roll("flooded", stage, tags)
        self._roll("graveyard", stage, tags)
        self._roll("sacrifice_pit", stage, tags)
        if "city_of_gold" in tags and "idol" in tags:
            tags.add("sacrifice_pit")
        if "moai" in self.made and not self._roll("alien_ship", stage, tags):
            self._roll("yeti_lair", stage, tags)

    def _roll_dark(self, stage: Stage, tags: set[str]) -> None:
        if stage.depth == self.history.start or stage.area == self.darkened_area:
            return
        seconds = self.history.times.get(stage.depth - 1)
        if seconds is not None and int(seconds) % 60 <= TOO_FAST:
            return
        if self._roll("dark", stage, tags):
            self.darkened_area = stage.area
            if "black_market" in tags:
                tags.remove("dark")

    def _make_once(self, stage: Stage, tags: set[str], forced_next: frozenset[str]) -> None:
        for event in _ONCE_A_RUN:
            if event in stage.odds and event not in self.made:
                if not forced_next.isdisjoint(_LEADS_TO.get(event, ())):
                    tags.add(event)
                if self._roll(event, stage, tags):
                    self.made[event] = stage.depth

    def _roll(self, tag: str, stage: Stage, tags: set[str]) -> bool:
        """Whether the level has the tag, once it has had its chance."""
        odds = stage.odds.get(tag)
        if odds is not None and self.rng.fork(tag, stage.depth).chance(odds[0], odds[1]):
            tags.add(tag)
        return tag in tags


def planned_features(tags: set[str]) -> tuple[str, ...]:
    return tuple([feature for feature in PLANNED_FEATURES if feature in tags]) if tags else ()
