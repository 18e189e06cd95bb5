"""Where a game gets its next level. The source of a generated run is in `game`."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct, structs

from undercroft.games.caves.lvl.level_names import same_level
from undercroft.model.level import Level


class Departure(Struct, frozen=True, kw_only=True):
    """How the player left a level."""

    #: "exit", "hidden_door", "gold_door", "moai_door" or "final_door".
    door: str
    label: str
    seconds: int
    wanted: bool
    hedjet: bool


class LevelSource(Protocol):
    """Immutable, so that copies of a game can share one; and picklable, if the game is to be."""

    def after(self, level: Level, departure: Departure) -> "tuple[Level, LevelSource] | None":
        """The next level and the source of those after it, or None if the game is won."""


class Recorded(Struct, frozen=True):
    """These levels in order, whatever the player does."""

    levels: tuple[Level, ...] = ()

    def after(self, level: Level, departure: Departure) -> "tuple[Level, Recorded] | None":
        return (self.levels[0], Recorded(self.levels[1:])) if self.levels else None


class Chain(Struct, frozen=True):
    """Custom levels that name one another. The game is won at a name that `load` has no level for."""

    load: Callable[[str], Level | None]

    def after(self, level: Level, departure: Departure) -> "tuple[Level, Chain] | None":
        name = departure.label or str(level.properties.get("next", ""))
        following = self.load(name) if name else None
        if following is None:
            return None
        return _entered_from(str(level.properties.get("name", "")), following), self


def _entered_from(name: str, level: Level) -> Level:
    """The level, starting at its first entrance that bears this name, or else the nearest to its top left."""
    door = level.tileset.id("entrance")
    entrances = [(at % level.width, at // level.width) for at, tile in enumerate(level.cells) if tile == door]
    labels = {(it.x, it.y): it.properties.get("label") for it in level.entities if it.kind == "door_label"}
    named = [cell for cell in entrances if labels.get(cell, "") == name]
    named += [cell for cell in entrances if same_level(str(labels.get(cell, "")), name)]
    nearest = min(entrances, key=lambda cell: cell[0] ** 2 + cell[1] ** 2, default=level.entrance)
    return structs.replace(level, entrance=named[0] if named else nearest)
