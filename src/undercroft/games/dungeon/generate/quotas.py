"""The items that a run promises. Each follows from the seed alone, whatever the floors look like."""

from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.content import DungeonContent, Region
from undercroft.games.history import LORE_PAGES, History
from undercroft.model.options import Options

UPGRADES_PER_REGION = 3
MOST_PETALS = 11


def quota_items(content: DungeonContent, run: Rng, depth: int, options: Options) -> list[str]:
    """What a regular floor is owed, besides food."""
    region = content.region_at[depth]
    depths = region.regular_depths
    rng = run.fork("quotas", region.index)
    items = list(region.area.each_floor.items)
    if not content.is_blank:
        items += _staples(content, rng, depth, options)
    for kind, count in region.area.quotas.items():
        order = list(depths)
        run.fork("quota", region.index).fork(kind).shuffle(order)
        items += [kind] * len(range(order.index(depth), count, len(order)))
    for kind, (first, last) in content.loot.once_a_run.items():
        if first <= depth <= last:
            candidates = [other for other in content.regular_depths if first <= other <= last]
            if run.fork(kind).pick(candidates) == depth:
                items.append(kind)
    return items


def _staples(content: DungeonContent, rng: Rng, depth: int, options: Options) -> list[str]:
    """The built-in game's own quotas."""
    region = content.region_at[depth]
    depths, items = region.regular_depths, []
    half = (len(depths) + 1) // 2
    for pair in (depths[:half], depths[half:] or depths):
        if rng.pick(pair) == depth:
            items.append("potion_strength")
    if rng.pick(depths) == depth:
        items.append("stylus")
    shuffled = list(depths)
    rng.shuffle(shuffled)
    upgrades = sorted(shuffled[:UPGRADES_PER_REGION])
    if depth in upgrades and not _is_withheld(content, region, upgrades.index(depth), options):
        items.append("scroll_upgrade")
    return items


def _is_withheld(content: DungeonContent, region: Region, place: int, options: Options) -> bool:
    """Under forbidden runes, every second upgrade scroll of the run is."""
    if "forbidden_runes" not in options.challenges:
        return False
    above = content.regions[: region.index]
    return (place + sum(min(UPGRADES_PER_REGION, len(other.regular_depths)) for other in above)) % 2 == 1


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
