# cython: nonecheck=True
"""The run plan: every decision that spans floors, made from the seed before any room is placed.

With it, floor 20 costs one floor and not twenty, and no retry of a layout can bend the odds.
"""

from msgspec import Struct

from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.content import DungeonContent, Region
from undercroft.games.dungeon.generate.dealer import Dealer, RoomQueue
from undercroft.games.dungeon.generate.quotas import keepsakes, quota_items
from undercroft.games.dungeon.rooms.catalogue import Catalogue
from undercroft.games.history import DEFAULT_HISTORY
from undercroft.model.options import Options
from undercroft.packs.features import roll_features

#: Champions are every 8th mob at first, and every 6th from depth 21: in tenths of a mob.
CHAMPION_GAP = 80
CHAMPION_GAP_LOSS = 20


class FloorPlan(Struct, kw_only=True):
    """What the run asks of one floor."""

    depth: int
    region: Region
    options: Options
    feeling: str = "none"
    #: Those that the pack declares.
    features: tuple[str, ...] = ()
    #: The kinds of its special, quest and secret rooms.
    rooms: list[str] = []
    #: Item kinds for those rooms' prizes, by room kind.
    prizes: dict[str, list[str]] = {}
    #: Item kinds that it must hold. Rooms may claim them; the rest are scattered.
    items: list[str] = []
    drops: list[str] = []
    keepsakes: list[str] = []
    has_quest: bool = False
    mobs: int = 0
    #: Which of the dealt mobs, by their order, are champions.
    champions: list[int] = []
    #: The bag that a shop here would offer.
    bag: str = ""

    def scaled(self, count: int) -> int:
        """A count of mobs, traps or items, in proportion to the `size` that was asked for."""
        size = self.options.size
        if not isinstance(size, int):
            return count
        usual = max(self.region.budget.choices) + 2
        return max((count * (size + 2) + usual // 2) // usual, min(count, 1))


class RunPlan:
    def __init__(self, rng: Rng, content: DungeonContent, catalogue: Catalogue, options: Options) -> None:
        self.rng = rng
        self.content = content
        self.catalogue = catalogue
        self.options = options
        self.course: _Course | None = None

    def can_have_feeling(self, depth: int) -> bool:
        return depth > 1 and self.options.branch == 0 and depth not in self.content.world.fixed_floors

    def feeling(self, depth: int) -> str:
        if not self.can_have_feeling(depth):
            return "none"
        for forced in self.options.force:
            if forced not in self.content.features:
                return forced
        feeling: str = self.content.feelings.draw(self.rng.fork("feeling", depth))
        is_barred = feeling in self.options.forbid or (self.options.force and self._gives_way(feeling, depth))
        return "none" if is_barred else feeling

    def _gives_way(self, feeling: str, depth: int) -> bool:
        """Whether a forced feature of the pack's own excludes it."""
        content, area = self.content, self.content.region_at[depth].name
        forced = [name for name in self.options.force if content.features[name].suits(area, depth)]
        return not content.exclusions.allow(feeling, forced)

    def own_features(self, depth: int) -> tuple[str, ...]:
        content, options = self.content, self.options
        if not content.features or options.branch or depth in content.world.fixed_floors:
            return ()
        area, feelings = content.region_at[depth].name, [self.feeling(depth)]
        return roll_features(content.features, content.exclusions, area, depth, self.rng, options, feelings)

    def floor(self, depth: int) -> FloorPlan:
        content = self.content
        region = content.region_at[depth]
        options = content.options_at(depth, self.options)
        plan = FloorPlan(depth=depth, region=region, options=options, feeling=self.feeling(depth))
        bags = content.loot.bags
        plan.bag = bags[(self.rng.fork("bags").below(len(bags)) + region.index) % len(bags)] if bags else ""
        if depth in content.world.fixed_floors:
            return plan
        plan.mobs = self._mob_count(depth)
        if "champions" in self.options.challenges:
            plan.champions = self._champions(depth)
        if self.options.branch:
            return plan
        if self.course is None:
            self.course = _Course(self)
        plan.rooms, plan.prizes, supplies, plan.drops, plan.has_quest = self.course.up_to(depth)
        plan.items = supplies + quota_items(content, self.rng, depth, self.options)
        plan.features = self.own_features(depth)
        for extras in (content.world.floors.get(depth), *map(content.features.get, plan.features)):
            if extras is not None:
                plan.rooms, plan.items = [*plan.rooms, *extras.rooms], [*plan.items, *extras.items]
        if self.options.history is not DEFAULT_HISTORY and not content.is_blank:
            plan.keepsakes = keepsakes(content, self.rng, depth, self.options.history)
        return plan

    def _mob_count(self, depth: int) -> int:
        first_floor, span = self.content.world.first_floor, self.content.region_at[depth].area.mob_count
        if depth == 1 and first_floor is not None:
            return first_floor.mobs
        if span is not None:
            return self.rng.fork("mobs", depth).between(span[0], span[1])
        place = self.content.region_at[depth].regular_depths.index(depth) + 1
        count = 3 + place + self.rng.fork("mobs", depth).below(3)
        return (count * 133 + 99) // 100 if self.feeling(depth) == "large" else count

    def _champions(self, depth: int) -> list[int]:
        wait = CHAMPION_GAP
        champions: list[int] = []
        for floor in self.content.regular_depths[: self.content.regular_depths.index(depth) + 1]:
            champions = []
            for mob in range(self._mob_count(floor)):
                wait -= 10
                if wait <= 0:
                    wait += CHAMPION_GAP - min(floor - 1, CHAMPION_GAP_LOSS)
                    champions.append(mob)
        return champions


#: A floor's rooms, prizes, supplies, drops, and whether it has the quest.
_Share = tuple[list[str], dict[str, list[str]], list[str], list[str], bool]


class _Course:
    """The queues and decks, which can only be worked through floor by floor from the top."""

    def __init__(self, plan: RunPlan) -> None:
        # The plan holds this object, so keeping the plan here would leave a cycle for the collector.
        self.plan = RunPlan(plan.rng, plan.content, plan.catalogue, plan.options)
        catalogue = plan.catalogue
        self.specials = RoomQueue(catalogue.special_sets, catalogue.specs, plan.rng.fork("specials"))
        self.secrets = RoomQueue(catalogue.secret_sets, catalogue.specs, plan.rng.fork("secrets"))
        self.dealer = Dealer(plan.content, plan.rng.fork("decks"))
        self.shares: dict[int, _Share] = {}
        self.falls = plan.content.rules[0].falls
        #: The rooms that falls from the floor above end in.
        self.landings: list[str] = []
        self.late_rooms: list[tuple[int, str]] = []
        self.secrets_left = self.quest_depth = 0
        self.quest_room = ""

    def up_to(self, depth: int) -> _Share:
        while depth not in self.shares:
            following = self.plan.content.regular_depths[len(self.shares)]
            self.shares[following] = self._share(following)
        return self.shares[depth]

    def _share(self, depth: int) -> _Share:
        content = self.plan.content
        region = content.region_at[depth]
        if depth == region.regular_depths[0]:
            self._enter(region)
        rng = self.plan.rng.fork("share", depth)
        feeling = self.plan.feeling(depth)
        large = feeling == "large"
        rooms = self._special_rooms(depth, region, rng, large)
        allowed = self.plan.catalogue.queued_at(depth)
        for _ in range(self._secret_count(depth, region, rng) + (feeling == "secrets")):
            self.secrets.take(allowed, rooms)
        supplies = [self.dealer.deal(name, region) for name in region.area.supplies * (2 if large else 1)]
        more = 2 if large and content.categories[0] else 0
        drops = [self.dealer.drop(region) for _ in range(content.drop_count.draw(rng) + more)]
        return rooms, self._prizes(rooms, region, rng), supplies, drops, depth == self.quest_depth

    def _enter(self, region: Region) -> None:
        rng = self.plan.rng.fork("region", region.index)
        depths, quest = region.regular_depths, region.area.quest
        self.late_rooms = [(rng.pick(depths[len(depths) // 2 :]), room) for room in region.area.late_rooms]
        self.secrets_left = (region.area.secrets_percent + rng.below(100)) // 100
        self.quest_depth, self.quest_room = 0, ""
        if quest is not None:
            candidates = [depth for depth in depths if quest.depths[0] <= depth <= quest.depths[1]]
            self.quest_depth = rng.pick(candidates or depths)
            self.quest_room = rng.pick(quest.rooms) if quest.rooms else ""

    def _special_rooms(self, depth: int, region: Region, rng: Rng, large: bool) -> list[str]:
        rooms = list(region.area.each_floor.rooms)
        if region.area.shop and depth == region.regular_depths[0]:
            rooms.append("shop")
        rooms += self.landings
        if depth == self.quest_depth and self.quest_room:
            rooms.append(self.quest_room)
        slots = max(region.specials.choices) + 1 if large else region.specials.draw(rng)
        for due, room in self.late_rooms:
            if due == depth:
                rooms.append(room)
                slots -= 1
        allowed = self.plan.catalogue.queued_at(depth)
        for _ in range(slots):
            self.specials.take(allowed, rooms)
        self.landings = [landing for room, landing in self.falls.items() if room in rooms]
        return rooms

    def _secret_count(self, depth: int, region: Region, rng: Rng) -> int:
        """An even share of what the region has left; the fraction is the chance of one more."""
        if depth == 1:
            return 0
        floors_left = len(region.regular_depths) - region.regular_depths.index(depth)
        count = (self.secrets_left + rng.below(floors_left)) // floors_left
        self.secrets_left -= count
        return count

    def _prizes(self, rooms: list[str], region: Region, rng: Rng) -> dict[str, list[str]]:
        prizes: dict[str, list[str]] = {}
        specs = self.plan.catalogue.specs
        for room in rooms:
            spec = specs[room]
            if spec.prizes:
                tables, weights = list(spec.prizes), list(spec.prizes.values())
                dealt = prizes[room] = []
                while len(dealt) < spec.prize_count and any(weights):
                    index = rng.weighted(weights)
                    weights[index] = 0
                    dealt.append(self.dealer.deal(tables[index], region))
        return prizes
