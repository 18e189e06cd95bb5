"""Decide what each room of a level is for."""

from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.generate import set_pieces
from undercroft.games.caves.generate.content import CaveLevelContent
from undercroft.games.caves.generate.plan import ROOM_FEATURES, SHOPS_CLOSED
from undercroft.games.caves.generate.schedule import DepthOdds
from undercroft.model.errors import UndercroftError
from undercroft.platformer.generate.rooms import Floorplan, Room, room_grid, walk, walk_right

#: Paths to try for one that leaves room for every forced feature.
PATHS_TRIED: Final = 2000

#: A shop opens onto a room that takes one of these kinds of layout.
_SHOP_FRONTS: Final = frozenset(("corridor", "drop", "open_drop", "start", "start_drop", "exit_from_side"))
#: A level with one of these has no idol but a sacrifice pit's.
_PIT_IDOLS: Final = frozenset(("sacrifice_pit", "city_of_gold"))


def draw_floorplan(content: CaveLevelContent, odds: DepthOdds, rng: Rng) -> Floorplan:
    """A plan with the level's forced features, and with any others that its odds bring."""
    wanted = odds.forced.intersection(ROOM_FEATURES)
    for attempt in range(PATHS_TRIED):
        plan = _PlanDrawer(content, odds, rng.fork("path", attempt)).draw()
        # On a path to the right, a set piece may have landed on a door.
        has_doors = (plan.path[0].role, plan.path[-1].role) == ("start", "exit")
        if (
            has_doors
            and (not wanted or wanted <= features_of(plan))
            and _force_rooms(plan, content, rng, attempt)
        ):
            return plan
    size, needs = odds.size, [*sorted(wanted), *(layout.name for layout in content.forced_rooms)]
    raise UndercroftError(
        f"Level {odds.depth} has no room for {' and '.join(needs)} in {size[0]} x {size[1]} rooms. "
        "Give a bigger size, or force less."
    )


def _force_rooms(plan: Floorplan, content: CaveLevelContent, rng: Rng, attempt: int) -> bool:
    """Give each forced layout a room of its kind and size, on the path if one is. False if there is none."""
    for number, layout in enumerate(content.forced_rooms):
        free = [room for room in plan.rooms if room.forced is None and room.kind in layout.kind]
        if not (free and content.suits(layout)):
            return False
        sites = [room for room in free if room in plan.path] or free
        rng.fork("forced", attempt).fork("room", number).pick(sites).forced = layout
    return True


def features_of(plan: Floorplan) -> set[str]:
    """A room gives its level the feature that is its role, and a sacrifice pit holds an idol."""
    roles = {"idol" if room.role == "sacrifice_pit" else room.role for room in plan.rooms}
    return roles.intersection(ROOM_FEATURES)


def settled(odds: DepthOdds, plan: Floorplan) -> DepthOdds:
    """The odds under which every plan has the features of this one, so that drawing again bends no odds."""
    absent = set(ROOM_FEATURES) - features_of(plan)
    chances = {tag: chance for tag, chance in odds.chances.items() if tag not in absent}
    return odds.__replace__(chances=chances, forced=odds.forced | features_of(plan))


class _PlanDrawer:
    def __init__(self, content: CaveLevelContent, odds: DepthOdds, rng: Rng) -> None:
        self.content = content
        self.odds = odds
        allow = content.tables.exclusions.allow
        self.chances = {name: chance for name, chance in odds.chances.items() if allow(name, content.tags)}
        self.rng = rng
        self.grid = room_grid(*odds.size, content.room_size)

    def draw(self) -> Floorplan:
        grid, rng, tags = self.grid, self.rng, self.content.tags
        start = rng.below(len(grid[0]))
        if "sacrifice_pit" in tags:
            set_pieces.dig_sacrifice_pit(grid, start, rng)
        plan = Floorplan(
            grid, walk_right(grid, rng) if self.odds.direction == "right" else walk(grid, start, rng)
        )
        if "city_of_gold" in tags:
            set_pieces.raise_statue(grid, rng)
        if "moai" in tags:
            set_pieces.raise_moai(grid, rng)
        if "alien_ship" in tags:
            set_pieces.land_ship(grid, rng)
        if "flooded" in tags:
            set_pieces.flood(plan, rng)
        self._dig_snake_pit()
        self._open_shop(plan.path)
        self._deal_side_rooms(plan)
        if "yeti_lair" in tags:
            set_pieces.crown_yeti_king(grid, rng)
        return plan

    def _wins(self, feature: str) -> bool:
        chance = self.chances.get(feature)
        return chance is not None and self.rng.chance(*chance)

    def _dig_snake_pit(self) -> None:
        if "snake_pit" not in self.chances:
            return
        sites = set_pieces.snake_pit_sites(self.grid)
        if sites and "snake_pit" in self.odds.forced:
            set_pieces.dig_snake_pit(self.rng.pick(sites))
        elif site := next((site for site in sites if self._wins("snake_pit")), None):
            set_pieces.dig_snake_pit(site)

    def _open_shop(self, path: list[Room]) -> None:
        if "shop" not in self.odds.forced and (SHOPS_CLOSED in self.content.tags or not self._wins("shop")):
            return
        sites = []
        for row in self.grid:
            for room, front in zip(row, [*row[1:], *row[-2:-1]], strict=False):
                if room.role == "side" and front in path and front.kind in _SHOP_FRONTS:
                    sites.append((room, front))
        # A level has one damsel at most, and a pit has its own.
        shops = {
            name: shop
            for name, shop in self.content.tables.shops.items()
            if shop.weight and not (shop.room == "parlour" and "sacrifice_pit" in self.content.tags)
        }
        if sites and shops:
            room, front = self.rng.pick(sites)
            room.reserved_for = list(shops)[self.rng.weighted([shop.weight for shop in shops.values()])]
            room.become("shop", shops[room.reserved_for].room)
            room.mirrored = front.x < room.x

    def _deal_side_rooms(self, plan: Floorplan) -> None:
        """Give each room off the path its set of layouts, and find the altar and the idol among them."""
        rooms = [room for room in plan.rooms if room.role == "side"]
        shrines = ["altar"] if self.content.tags & _PIT_IDOLS else ["altar", "idol"]
        for shrine in [shrine for shrine in reversed(shrines) if shrine in self.odds.forced]:
            shrines.remove(shrine)
            if sites := [room for room in rooms if self._suits(shrine, room)]:
                site = self.rng.pick(sites)
                site.become(shrine, shrine)
                rooms.remove(site)
        for room in rooms:
            if not self.rng.chance(*self.content.side_rooms):
                room.kind = "corridor"
                continue
            room.kind = "bottom_side" if room.y == self.grid[-1][0].y else "side"
            for shrine in shrines:
                if self._suits(shrine, room) and self._wins(shrine):
                    room.become(shrine, shrine)
                    shrines.remove(shrine)
                    break

    def _suits(self, shrine: str, room: Room) -> bool:
        return shrine != "idol" or self.content.area.idol_in_last_row or room.y != self.grid[-1][0].y
