"""What each level of a run can have, must have and cannot have. It depends on the options, not the seed."""

from collections.abc import Collection, Iterable, Sequence
from typing import Final

from msgspec import Struct

from undercroft.games.caves.pack.sizes import size_fault
from undercroft.games.caves.pack.tables import CaveTables
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.options import Direction, Size
from undercroft.packs.features import require_features

# These three are no choices for a pack to make: they state what the code of `set_pieces.py` and
# `fixed_plans.py` builds, so that what it cannot build is refused.

#: An exclusion that holds only on a level that can have no sacrifice pit.
_WITHOUT_PIT: Final = {("city_of_gold", "idol"): "the City of Gold's only idol is a sacrifice pit's"}

#: A level with the first always has the second.
HOLDS: Final = {"black_market": "shop", "sacrifice_pit": "idol"}

#: The columns and rows of rooms that a feature needs.
SMALLEST: Final = {
    "flooded": (2, 2),
    "snake_pit": (2, 3),
    "moai": (1, 3),
    "alien_ship": (2, 3),
    "yeti_lair": (1, 2),
    "sacrifice_pit": (2, 2),
    "city_of_gold": (1, 3),
    "shop": (2, 2),
    "altar": (2, 2),
    "idol": (2, 2),
}


class DepthOdds(Struct, frozen=True):
    """What one level can have, and must."""

    depth: int
    area: str
    #: Its columns and rows of rooms, and the way that its path runs.
    size: tuple[int, int]
    direction: Direction
    #: For whatever it can have, the wins and what they are out of.
    chances: dict[str, tuple[int, int]]
    forced: frozenset[str]
    #: Why it cannot have a forced feature that its depth allows.
    objections: dict[str, str]


class Schedule:
    """The odds of each level, from level 1."""

    def __init__(
        self,
        tables: CaveTables,
        force: tuple[str, ...],
        forbid: tuple[str, ...],
        size: Size | None,
        direction: Direction | None,
    ) -> None:
        self.tables = tables
        self.force = force
        self.forbid = forbid
        self.size = size
        self.direction = direction
        self.by_depth = tuple(self._odds_at(depth) for depth in tables.area_at)

    def _odds_at(self, depth: int) -> DepthOdds:
        odds = {tag: chance.at(depth) for tag, chance in self.tables.odds[depth].items()}
        area = self.tables.areas[self.tables.area_at[depth]]
        direction = self.direction or area.direction
        size = _checked_size(area.size if self.size is None else self.size, direction, area.room_size)
        objections = {}
        if direction == "right" and "sacrifice_pit" in odds:
            objections["sacrifice_pit"] = (
                "it takes a whole column, which a path to the right must cross. Drop one"
            )
        for feature, (columns, rows) in SMALLEST.items():
            if feature in odds and (size[0] < columns or size[1] < rows):
                objections[feature] = f"it needs at least {columns} x {rows} rooms. Give a bigger size"
        barred = dict.fromkeys(self.forbid, "is forbidden") | self._barred_by_own(depth)
        for feature, held in HOLDS.items():
            if feature in odds and held in barred:
                objections[feature] = f"it always comes with {held!r}, which {barred[held]}. Drop one"
        for tag in (*barred, *objections):
            odds.pop(tag, None)
        exclusions = self.tables.exclusions.reasons | ({} if "sacrifice_pit" in odds else _WITHOUT_PIT)
        for (first, second), reason in exclusions.items():
            if first in odds and second in odds:
                if first in self.force:
                    objections[second] = f"{first!r} is forced too, and {reason}. Drop one"
                    del odds[second]
                elif second in self.force:
                    del odds[first]
        forced = frozenset(self.force).intersection(odds)
        return DepthOdds(depth, self.tables.area_at[depth], size, direction, odds, forced, objections)

    def _barred_by_own(self, depth: int) -> dict[str, str]:
        """What gives way to a forced feature of the pack's own."""
        area = self.tables.area_at[depth]
        return {
            other: f"the forced {name!r} excludes"
            for name, feature in self.tables.own_features.items()
            if name in self.force and feature.suits(area, depth)
            for other in feature.excludes
        }

    def require_forced(self, depths: Sequence[int]) -> None:
        by_depth = [self.by_depth[depth - 1] for depth in depths]
        areas = {odds.depth: odds.area for odds in by_depth}
        require_features(self.tables.own_features, self.tables.exclusions, self.force, areas)
        for feature in self.force:
            if feature in self.tables.own_features or any(feature in odds.forced for odds in by_depth):
                continue
            objections = [odds.objections[feature] for odds in by_depth if feature in odds.objections]
            allowed = [depth for depth, odds in self.tables.odds.items() if feature in odds]
            if objections:
                reason = objections[0]
            elif allowed:
                reason = f"it comes only on {_spell_levels(allowed)}. Ask for another depth"
            else:
                reason = "the pack gives it to no level. Add it to caves/features.toml"
            raise UndercroftError(f"Cannot force {feature!r} on {_spell_levels(depths)}: {reason}.")


def with_held(features: Collection[str]) -> set[str]:
    return {*features, *(held for feature, held in HOLDS.items() if feature in features)}


def _checked_size(size: Size, direction: Direction, room_size: tuple[int, int]) -> tuple[int, int]:
    if not isinstance(size, tuple):
        raise UndercroftError(
            f"The size {quote(size)} is not a cave's. Give its columns and rows of rooms, such as (6, 4)."
        )
    if fault := size_fault(size, direction, room_size):
        raise UndercroftError(fault)
    return size


def _spell_levels(depths: Iterable[int]) -> str:
    """Such as "level 3" or "levels 2-8, 13-15"."""
    spans: list[list[int]] = []
    for depth in depths:
        if spans and spans[-1][-1] == depth - 1:
            spans[-1].append(depth)
        else:
            spans.append([depth])
    spelled = ", ".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)
    return f"level {spelled}" if spelled.isdigit() else f"levels {spelled}"
