"""The items that a run promises. Each follows from the seed alone, whatever the floors look like."""

from itertools import pairwise

from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.content import DungeonContent, Region
from undercroft.games.dungeon.pack.rows import Quota
from undercroft.games.history import LORE_PAGES, History
from undercroft.model.options import Options

MOST_PETALS = 11


def quota_items(content: DungeonContent, run: Rng, depth: int, options: Options) -> list[str]:
    """What a regular floor is owed, besides its supplies."""
    region = content.region_at[depth]
    items = list(region.area.each_floor.items)
    rng = run.fork("quotas", region.index)
    for kind, quota in region.quotas.items():
        due = _depths_due(quota, region.regular_depths, rng)
        if quota.halved_by in options.challenges:
            above = sum(_total(other, kind) for other in content.regions[: region.index])
            due = sorted(due)[above % 2 :: 2]
        items += [kind] * due.count(depth)
    for kind, (first, last) in content.loot.once_a_run.items():
        if first <= depth <= last:
            candidates = [other for other in content.regular_depths if first <= other <= last]
            if run.fork(kind).pick(candidates) == depth:
                items.append(kind)
    return items


def _depths_due(quota: Quota, depths: tuple[int, ...], rng: Rng) -> list[int]:
    """The depth of each of a quota's items."""
    count, floors = quota.count, len(depths)
    if quota.spread == "stretches":
        ends = [-(-floors * part // count) for part in range(1, count + 1)]
        # With more items than floors, an empty stretch stands for the floor before it.
        return [rng.pick(depths[min(start, end - 1) : end]) for start, end in pairwise([0, *ends])]
    order = list(depths)
    rng.shuffle(order)
    return order[:count] if quota.spread == "apart" else [order[item % floors] for item in range(count)]


def _total(region: Region, kind: str) -> int:
    quota, floors = region.quotas.get(kind), len(region.regular_depths)
    if quota is None or not floors:
        return 0
    return min(quota.count, floors) if quota.spread == "apart" else quota.count


def keepsakes(content: DungeonContent, run: Rng, depth: int, history: History) -> list[str]:
    """The petals and pages on a regular floor, for a player who picks up all those above it."""
    petals = 0
    guide_missing = history.guide_pages_missing
    lore_dropped: set[str] = set()
    items: list[str] = []
    for floor in content.regular_depths[: content.regular_depths.index(depth) + 1]:
        items = []
        if history.rose:
            due = min(max(-((petals - floor // 2) // 3), 0), MOST_PETALS - petals)
            petals += due
            items += ["petal"] * due
        region = content.region_at[floor]
        found = history.lore_pages_found.get(region.name, LORE_PAGES)
        if guide_missing:
            if run.fork("guide", floor).chance(floor - 1, 4):
                guide_missing -= 1
                items.append("guide_page")
        elif found < LORE_PAGES and region.name not in lore_dropped:
            last_place = len(region.regular_depths) - 1
            first_place = (2 * last_place * found + LORE_PAGES) // (2 * LORE_PAGES)
            if region.regular_depths.index(floor) >= first_place:
                lore_dropped.add(region.name)
                items.append("lore_page")
    return items
