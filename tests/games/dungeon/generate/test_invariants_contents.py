"""What holds of the mobs, items and traps of every run, checked on the finished levels alone."""

from tests.games.dungeon.generate.floors import (
    cells_named,
    finishes,
    kinds,
    mines,
    regular_floors,
    room_at,
    runs,
    steps_from,
    walkable,
)
from tests.games.dungeon.generate.rules import (
    ALWAYS_VISIBLE,
    BURNS_ITEMS,
    CRYSTAL_KEYS,
    ON_TOP,
    SOLVED_BY,
    SPECS,
    TRAPPED,
    WORLD,
    dealt_mobs,
    regions,
    room_kinds,
    scattered_traps,
    stairs_rooms,
)
from undercroft.core.sight import field_of_view


def test_rooms_traps_and_mobs_belong_at_their_depth():
    for floor in regular_floors():
        area = WORLD.areas[floor.area]
        for room in floor.rooms:
            if room.role in ("standard", "connection") and room.kind not in {*ON_TOP, "maze"}:
                assert SPECS[room.kind].weight_at(floor.area, floor.depth)
            assert floor.depth != 21 or room.role != "connection" or room.kind in ("tunnel", "maze")
        assert {trap.kind for trap in scattered_traps(floor)} <= set(area.traps)
        cards = {*area.mobs[(floor.depth - 1) % 5], *([area.extra_mob] if floor.depth % 5 == 4 else [])}
        forms = {
            form
            for card in cards
            for form in (card, WORLD.mobs.rare.get(card), *WORLD.mobs.forms.get(card, ()))
        }
        assert {mob.kind for mob in dealt_mobs(floor)} <= forms


def test_each_quest_comes_once_and_each_halls_floor_has_a_spawner():
    for run in runs():
        for giver, first in (("ghost", 2), ("wandmaker", 7), ("blacksmith", 12), ("imp", 17)):
            [depth] = [floor.depth for floor in run for _ in kinds(floor, giver)]
            assert first <= depth <= first + 2
        assert [floor.depth for floor in run for _ in kinds(floor, "demon_spawner")] == [21, 22, 23, 24]


def test_keys_and_solving_potions_match_their_rooms_and_lie_in_the_open():
    for floor in regular_floors()[::2]:
        reach = steps_from(floor, floor.entrance, walkable("hidden_door"))
        keys = kinds(floor, "iron_key")
        assert len(keys) == len(cells_named(floor, "locked_door"))
        potions = [entity for entity in floor.entities if "solves" in entity.properties]
        wanted = sorted((SOLVED_BY[kind], kind) for kind in room_kinds(floor) if kind in SOLVED_BY)
        assert sorted((potion.kind, potion.properties["solves"]) for potion in potions) == wanted
        for item in keys + potions:
            assert (item.x, item.y) in reach and room_at(floor, item.x, item.y).role == "standard"


def test_golden_and_crystal_keys_match_their_locks():
    for floor in regular_floors():
        chests = {(e.x, e.y) for e in floor.entities if e.properties.get("heap") == "locked_chest"}
        assert len(kinds(floor, "golden_key")) == len(chests)
        assert len(kinds(floor, "crystal_key")) == sum(
            CRYSTAL_KEYS.get(kind, 0) for kind in room_kinds(floor)
        )


def test_every_floor_is_proved_and_its_proof_replays():
    for floor in [floor for run in runs()[:20] for floor in run] + mines()[:10]:
        assert finishes(floor), floor


def test_each_region_has_its_strength_upgrades_and_stylus():
    for region in regions():
        strength = [len(kinds(floor, "potion_strength")) for floor in region]
        assert sum(strength[:2]) == sum(strength[2:]) == 1
        assert sorted(len(kinds(floor, "scroll_upgrade")) for floor in region) == [0, 1, 1, 1]
        assert sum("price" not in item.properties for floor in region for item in kinds(floor, "stylus")) == 1


def test_each_floor_has_food_and_each_halls_floor_two_torches():
    for floor in regular_floors():
        assert len(kinds(floor, "ration", "pasty")) >= 1 + floor.features.count("large")
        assert len(kinds(floor, "torch")) == (2 if floor.area == "halls" else 0)


def test_no_artifact_comes_twice_and_dropped_gear_is_modest():
    for run in runs():
        artifacts = [e.kind for floor in run for e in floor.entities if e.kind.startswith("artifact_")]
        assert len(artifacts) == len(set(artifacts)) > 0
    for floor in regular_floors():
        for item in (entity for entity in floor.entities if "tier" in entity.properties):
            assert 2 <= item.properties["tier"] <= 5
            assert item.properties["level"] <= (2 if room_at(floor, item.x, item.y).role == "standard" else 3)
            assert not (item.properties["cursed"] and item.properties["enchanted"])


def test_no_item_is_scattered_by_the_entrance_or_where_it_would_be_lost():
    for floor in regular_floors():
        burning = {
            (e.x, e.y) for e in floor.entities if e.kind in BURNS_ITEMS and not e.properties.get("spent")
        }
        for item in (entity for entity in floor.entities if entity.category == "item"):
            room = room_at(floor, item.x, item.y)
            assert (item.x, item.y) not in {floor.exit, *burning}
            if room.role == "standard":
                assert room != stairs_rooms(floor)[0]
                assert floor.tile_at(item.x, item.y).name != "high_grass"


def test_the_number_of_dealt_mobs_follows_the_depth():
    for floor in regular_floors():
        counts = [8] if floor.depth == 1 else [3 + floor.depth % 5 + extra for extra in range(3)]
        if "large" in floor.features:
            counts = [-(-count * 133 // 100) for count in counts]
        assert len(dealt_mobs(floor)) in counts


def test_dealt_mobs_keep_away_and_stand_clear():
    for floor in regular_floors()[::2]:
        near = steps_from(floor, floor.entrance, lambda tile: "solid" not in tile.flags)
        seen = field_of_view(floor.mask("opaque").tobytes(), floor.width, *floor.entrance, 8)
        solid = floor.mask("solid")
        for mob in dealt_mobs(floor):
            x, y = mob.x, mob.y
            assert near.get((x, y), 9) > 8 and not seen[y * floor.width + x]
            assert [e for e in floor.entities if (e.x, e.y) == (x, y) and e.category != "item"] == [mob]
            assert (x, y) != floor.exit and floor.mask("passable")[y, x] and not solid[y, x]
            if mob.kind in ("dm200", "dm201", "golem"):
                assert any(
                    not solid[top : top + 2, left : left + 2].any()
                    for top in (y - 1, y)
                    for left in (x - 1, x)
                )


def test_trap_entities_and_trap_tiles_match():
    for floor in regular_floors():
        traps = [entity for entity in floor.entities if entity.category == "trap"]
        assert sorted((e.x, e.y) for e in traps) == sorted(
            cells_named(floor, "trap", "hidden_trap", "spent_trap")
        )
        for trap in traps:
            assert trap.properties["hidden"] == (floor.tile_at(trap.x, trap.y).name == "hidden_trap")
            assert not (trap.properties["hidden"] and trap.kind in ALWAYS_VISIBLE)


def test_scattered_traps_are_within_the_regions_range():
    for floor in regular_floors():
        traps = scattered_traps(floor)
        times = 5 if "traps" in floor.features else 1
        assert len(traps) <= (3 + floor.depth // 5) * times
        # There is at most one for five plain cells, and those in rooms with their own cannot be told apart.
        plain = len(cells_named(floor, "floor", "decorated_floor")) + len(traps)
        assert len(traps) >= min(2, plain // 5) * times or TRAPPED.intersection(room_kinds(floor))
        if floor.depth == 1:
            assert {trap.kind for trap in traps} <= {"worn_dart_trap"}
            assert not any(stairs_rooms(floor)[0].contains(trap.x, trap.y) for trap in traps)
