"""What holds of every run, checked on the finished levels alone."""

from collections import Counter
from itertools import chain, combinations

import numpy as np
import pytest

import undercroft as uc
from tests.dungeon.floors import (
    SEEDS,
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
from undercroft.content.pack import builtin_pack
from undercroft.core.sight import field_of_view
from undercroft.dungeon.content import Content
from undercroft.dungeon.rooms.catalogue import read_catalogue

AREAS = ["sewers", "prison", "caves", "city", "halls"]
SPECS = builtin_pack().prepared(read_catalogue).specs
WORLD = builtin_pack().prepared(Content).world
BUDGETS = dict(zip(AREAS, [(4, 6, 9), (5, 6, 9), (6, 7, 11), (6, 8, 12), (8, 9, 14)], strict=True))
SPECIALS = dict(zip(AREAS, [(1, 2), (1, 3), (2, 3), (2, 3), (2, 3)], strict=True))
ON_TOP = {"shop", "pit", "demon_spawner", "mass_grave", "rot_garden", "imp_hall", "ritual_site", "forge"}
SOLVED_BY = {
    "pool": "potion_invisibility",
    "sentry": "potion_haste",
    "storage": "potion_liquid_flame",
    "toxic_gas": "potion_purity",
    "magical_fire": "potion_frost",
    "traps": "potion_levitation",
    "mass_grave": "potion_liquid_flame",
    "secret_runestone": "potion_liquid_flame",
    "secret_chest_chasm": "potion_levitation",
}
CRYSTAL_KEYS = {"crystal_vault": 1, "crystal_choice": 1, "pit": 1, "crystal_path": 3}
ALWAYS_VISIBLE = {"worn_dart_trap", "poison_dart_trap", "rockfall_trap", "disintegration_trap", "grim_trap"}
BURNS_ITEMS = {
    f"{name}_trap"
    for name in ("burning", "blazing", "chilling", "frost", "explosive", "disintegration", "pitfall")
}
#: Rooms that bring traps, mobs or items of their own.
TRAPPED = {"burned", "minefield", "forge", "traps", "toxic_gas", "secret_hoard", "secret_summoning"}


def regions():
    return [run[start : start + 4] for run in runs() for start in range(0, 25, 5)]


def room_kinds(floor, *roles):
    return [room.kind for room in floor.rooms if not roles or room.role in roles]


def stairs_rooms(floor):
    return room_at(floor, *floor.entrance), room_at(floor, *floor.exit)


def dealt_mobs(floor):
    mobs = [entity for entity in floor.entities if entity.category == "monster"]
    mobs = [mob for mob in mobs if not mob.kind.endswith(("mimic", "piranha"))]
    return [mob for mob in mobs if room_at(floor, mob.x, mob.y).role == "standard"]


def scattered_traps(floor):
    traps = [entity for entity in floor.entities if entity.category == "trap"]
    return [trap for trap in traps if getattr(room_at(floor, trap.x, trap.y), "kind", "") not in TRAPPED]


def test_01_the_same_request_gives_the_same_floor():
    assert list(uc.generate_run("dungeon", SEEDS[0])) == runs()[0] != runs()[1]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"force": "large"},
        {"challenges": ["champions", "forbidden_runes"], "history": uc.History(rose=True)},
    ],
)
def test_02_a_floor_alone_equals_that_floor_of_the_run(options):
    for floor in uc.generate_run("dungeon", 7, **options):
        if "force" not in options or floor.features:
            assert uc.generate("dungeon", 7, floor.depth, **options) == floor


def test_04_each_depth_has_its_region_and_shops_are_at_6_11_and_16():
    for run in runs():
        assert [floor.area for floor in run] == [area for area in AREAS for _ in range(5)] + ["halls"]
        assert [floor.depth for floor in run if "shop" in room_kinds(floor)] == [6, 11, 16]
        assert [floor.depth for floor in run if not floor.rooms] == [10, 15, 20, 25, 26]


def test_05_the_outer_ring_is_solid_opaque_and_impassable():
    for floor in [floor for run in runs() for floor in run] + mines():
        closed = floor.mask("solid") & floor.mask("opaque") & ~floor.mask("passable")
        assert closed[[0, -1]].all() and closed[:, [0, -1]].all()


def test_06_flag_maps_agree_with_the_legend():
    for floor in runs()[0]:
        form = floor.to_dict()
        for flag in ("passable", "opaque", "flammable", "secret", "solid", "avoid", "liquid", "pit"):
            expected = [[flag in form["legend"][glyph]["flags"] for glyph in row] for row in form["tiles"]]
            assert np.array_equal(floor.mask(flag), expected)


def test_07_one_entrance_and_one_exit_in_rooms_that_are_not_linked():
    for floor in regular_floors():
        assert cells_named(floor, "entrance", "paved_entrance") == [floor.entrance]
        assert cells_named(floor, "exit") == [floor.exit]
        ends = {floor.rooms.index(room) for room in stairs_rooms(floor)}
        assert len(ends) == 2 and ends not in map(set, floor.links)


def test_08_rooms_are_disjoint_inside_the_margin_and_of_their_size():
    for floor in regular_floors():
        margin = 2 if "chasm" in floor.features else 1
        for room in floor.rooms:
            shortest, longest = SPECS[room.kind].sides
            assert shortest <= room.width <= longest and shortest <= room.height <= longest
            assert margin <= room.x <= floor.width - margin - room.width
            assert margin <= room.y <= floor.height - margin - room.height
        for one, other in combinations(floor.rooms, 2):
            assert min(overlap(one, other)) <= 1


def overlap(one, other):
    across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    return across, min(one.y + one.height, other.y + other.height) - max(one.y, other.y)


def test_09_each_link_has_a_doorway_on_the_shared_wall_and_at_no_corner():
    doors = ("hidden_door", "locked_door", "crystal_door", "barricade")
    for floor in regular_floors():
        for one, other in ((floor.rooms[first], floor.rooms[second]) for first, second in floor.links):
            across, down = overlap(one, other)
            assert min(across, down) == 1 and max(across, down) >= 3
            x, y = max(one.x, other.x), max(one.y, other.y)
            wall = [(x + dx, y + dy) for dx in range(across) for dy in range(down)]
            assert any(walkable(*doors)(floor.tile_at(*cell)) for cell in wall[1:-1])
            assert not any(floor.tile_at(*cell).name.endswith("door") for cell in (wall[0], wall[-1]))


def test_10_the_room_graph_is_connected_and_has_a_cycle():
    for floor in regular_floors() + [run[4] for run in runs()]:
        joined = {0}
        for _ in floor.rooms:
            joined |= {end for link in floor.links if joined.intersection(link) for end in link}
        assert len(joined) == len(floor.rooms)
        # Depth 5 is always a figure eight.
        assert len(floor.links) - len(floor.rooms) + 1 >= (2 if floor.depth == 5 else 1)


def test_11_special_rooms_have_one_link_corridors_two_and_the_shop_joins_the_entrance():
    for floor in regular_floors():
        for number, room in enumerate(floor.rooms):
            linked = [floor.rooms[sum(link) - number] for link in floor.links if number in link]
            if room.role in ("special", "secret"):
                assert len(linked) == 1
            assert room.role != "connection" or len(linked) >= 2
            assert room.kind != "shop" or linked == [stairs_rooms(floor)[0]]
            assert room.kind != "demon_spawner" or linked != [stairs_rooms(floor)[1]]
            assert room.role != "secret" or linked[0].role == "standard" or linked[0].kind == "maze"


def test_12_13_the_exit_and_each_standard_room_can_be_walked_to():
    cut_floors = 0
    for floor in regular_floors()[::2]:
        plainly = steps_from(floor, floor.entrance, walkable())
        standard = {room for room in floor.rooms if room.role == "standard"}
        if not standard <= {room_at(floor, *cell) for cell in plainly} or floor.exit not in plainly:
            cut_floors += 1
            assert floor.features == ("secrets",)
            assert floor.exit in steps_from(floor, floor.entrance, walkable("hidden_door"))
    assert cut_floors > 0


def test_14_secret_rooms_have_a_hidden_door_and_depth_1_has_neither():
    for floor in regular_floors():
        hidden = cells_named(floor, "hidden_door")
        for room in floor.rooms:
            assert room.role != "secret" or any(room.contains(*door) for door in hidden)
        assert floor.depth > 1 or not (hidden or room_kinds(floor, "secret"))


def test_15_room_counts_fit_the_budgets():
    for floor in regular_floors():
        rooms = [room for room in floor.rooms if room.role == "standard" and room.kind not in ON_TOP]
        rooms = [room for room in rooms if room not in stairs_rooms(floor)]
        # Sides of 10 and 14 belong to two sizes, so a finished floor shows only bounds on the cost.
        least = sum(1 + (max(r.width, r.height) > 10) + (max(r.width, r.height) > 14) for r in rooms)
        most = sum(1 + (min(r.width, r.height) >= 10) + (min(r.width, r.height) >= 14) for r in rooms)
        low, high, large = BUDGETS[floor.area]
        fewest, greatest = SPECIALS[floor.area]
        if "large" in floor.features:
            low = high = large
            fewest = greatest = greatest + 1
        assert least <= high and most >= low
        assert fewest <= len(set(room_kinds(floor, "special")) - ON_TOP) <= greatest


def test_16_rooms_traps_and_mobs_belong_at_their_depth():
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


def test_17_no_special_twice_and_at_most_one_crystal_and_one_potion_room():
    for floor in regular_floors():
        specials = room_kinds(floor, "special")
        assert len(specials) == len(set(specials))
        assert len(CRYSTAL_KEYS.keys() & specials) <= 1 and len(SOLVED_BY.keys() & specials) <= 1


def test_18_a_pit_lies_under_each_weak_floor_and_nowhere_else():
    for run in runs():
        weak = [floor.depth for floor in run if "weak_floor" in room_kinds(floor)]
        assert [floor.depth - 1 for floor in run if "pit" in room_kinds(floor)] == weak
        assert all(depth % 5 != 4 for depth in weak)


def test_19_each_region_has_one_laboratory_on_its_third_or_fourth_floor():
    places = Counter(tuple("laboratory" in room_kinds(floor) for floor in region) for region in regions())
    assert places.keys() == {(False, False, True, False), (False, False, False, True)}


def test_20_secret_rooms_equal_the_budget_plus_the_secrets_feelings():
    budgets = {area: set() for area in AREAS}
    for region in regions():
        rooms = sum(len(room_kinds(floor, "secret")) - floor.features.count("secrets") for floor in region)
        budgets[region[0].area].add(rooms)
    assert list(budgets.values()) == [{2}, {2, 3}, {2, 3}, {2, 3}, {3}]


def test_21_each_quest_comes_once_and_each_halls_floor_has_a_spawner():
    for run in runs():
        for giver, first in (("ghost", 2), ("wandmaker", 7), ("blacksmith", 12), ("imp", 17)):
            [depth] = [floor.depth for floor in run for _ in kinds(floor, giver)]
            assert first <= depth <= first + 2
        assert [floor.depth for floor in run for _ in kinds(floor, "demon_spawner")] == [21, 22, 23, 24]


def test_22_25_26_keys_and_solving_potions_match_their_rooms_and_lie_in_the_open():
    for floor in regular_floors()[::2]:
        reach = steps_from(floor, floor.entrance, walkable("hidden_door"))
        keys = kinds(floor, "iron_key")
        assert len(keys) == len(cells_named(floor, "locked_door"))
        potions = [entity for entity in floor.entities if "solves" in entity.properties]
        wanted = sorted((SOLVED_BY[kind], kind) for kind in room_kinds(floor) if kind in SOLVED_BY)
        assert sorted((potion.kind, potion.properties["solves"]) for potion in potions) == wanted
        for item in keys + potions:
            assert (item.x, item.y) in reach and room_at(floor, item.x, item.y).role == "standard"


def test_23_24_golden_and_crystal_keys_match_their_locks():
    for floor in regular_floors():
        chests = {(e.x, e.y) for e in floor.entities if e.properties.get("heap") == "locked_chest"}
        assert len(kinds(floor, "golden_key")) == len(chests)
        assert len(kinds(floor, "crystal_key")) == sum(
            CRYSTAL_KEYS.get(kind, 0) for kind in room_kinds(floor)
        )


def test_26_every_floor_is_proved_and_its_proof_replays():
    for floor in [floor for run in runs()[:20] for floor in run] + mines()[:10]:
        assert finishes(floor), floor


def test_27_each_region_has_its_strength_upgrades_and_stylus():
    for region in regions():
        strength = [len(kinds(floor, "potion_strength")) for floor in region]
        assert sum(strength[:2]) == sum(strength[2:]) == 1
        assert sorted(len(kinds(floor, "scroll_upgrade")) for floor in region) == [0, 1, 1, 1]
        assert sum("price" not in item.properties for floor in region for item in kinds(floor, "stylus")) == 1


def test_28_each_floor_has_food_and_each_halls_floor_two_torches():
    for floor in regular_floors():
        assert len(kinds(floor, "ration", "pasty")) >= 1 + floor.features.count("large")
        assert len(kinds(floor, "torch")) == (2 if floor.area == "halls" else 0)


def test_29_no_artifact_comes_twice_and_dropped_gear_is_modest():
    for run in runs():
        artifacts = [e.kind for floor in run for e in floor.entities if e.kind.startswith("artifact_")]
        assert len(artifacts) == len(set(artifacts)) > 0
    for floor in regular_floors():
        for item in (entity for entity in floor.entities if "tier" in entity.properties):
            assert 2 <= item.properties["tier"] <= 5
            assert item.properties["level"] <= (2 if room_at(floor, item.x, item.y).role == "standard" else 3)
            assert not (item.properties["cursed"] and item.properties["enchanted"])


def test_30_no_item_is_scattered_by_the_entrance_or_where_it_would_be_lost():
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


def test_31_the_number_of_dealt_mobs_follows_the_depth():
    for floor in regular_floors():
        counts = [8] if floor.depth == 1 else [3 + floor.depth % 5 + extra for extra in range(3)]
        if "large" in floor.features:
            counts = [-(-count * 133 // 100) for count in counts]
        assert len(dealt_mobs(floor)) in counts


def test_32_dealt_mobs_keep_away_and_stand_clear():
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


def test_33_trap_entities_and_trap_tiles_match():
    for floor in regular_floors():
        traps = [entity for entity in floor.entities if entity.category == "trap"]
        assert sorted((e.x, e.y) for e in traps) == sorted(
            cells_named(floor, "trap", "hidden_trap", "spent_trap")
        )
        for trap in traps:
            assert trap.properties["hidden"] == (floor.tile_at(trap.x, trap.y).name == "hidden_trap")
            assert not (trap.properties["hidden"] and trap.kind in ALWAYS_VISIBLE)


def test_34_scattered_traps_are_within_the_regions_range():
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


def test_35_feelings_are_one_in_fourteen_and_only_on_regular_floors_from_depth_2():
    assert not any(
        floor.features for run in runs() for floor in run if floor.depth in (1, 5, 10, 15, 20, 25, 26)
    )
    assert not any(mine.features for mine in mines())
    recipe = uc.api.Recipe("dungeon")
    feelings = Counter(recipe.run(seed).features(depth) for seed in range(7000) for depth in (2, 13))
    assert feelings.pop(()) == pytest.approx(7000, abs=200)
    assert list(feelings.values()) == pytest.approx([1000] * 7, abs=100)


def test_37_a_mine_has_its_rooms_and_gold_and_no_door_or_chasm():
    for mine in mines():
        rooms = Counter(room_kinds(mine))
        assert (rooms["mine_giant"], rooms["mine_large"], rooms["mine_secret"]) == (1, 3, 2)
        assert 6 <= rooms["mine_small"] <= 8
        assert not any(tile.name.endswith(("door", "chasm")) for tile in mine.legend.values())
        assert 45 <= len(kinds(mine, "dark_gold")) <= 47
    assert {mine.properties["mine"] for mine in mines()} == {"crystal", "gnoll"}


def test_38_the_last_floor_has_the_amulet_in_reach_and_no_exit_or_mob():
    for *_, last in runs():
        [amulet] = last.entities
        assert amulet.kind == "amulet" and last.exit is None
        assert (amulet.x, amulet.y) in steps_from(last, last.entrance, walkable())


def test_stairs_stand_beside_a_rooms_stream_or_chasm_and_not_in_it():
    for floor in regular_floors():
        for room, (x, y) in zip(stairs_rooms(floor), (floor.entrance, floor.exit), strict=True):
            if room.kind in ("water_bridge", "chasm_bridge"):
                band = room.kind.removesuffix("_bridge")
                for dx, dy in ((1, 0), (0, 1)):
                    assert {floor.tile_at(x - dx, y - dy).name, floor.tile_at(x + dx, y + dy).name} != {band}


def test_the_mass_grave_is_far_from_the_entrance():
    distances = []
    for floor in (floor for floor in regular_floors() if "mass_grave" in room_kinds(floor)):
        near = {floor.rooms.index(stairs_rooms(floor)[0])}
        for links in range(1, len(floor.rooms)):
            near |= {end for link in floor.links if near.intersection(link) for end in link}
            if any(floor.rooms[number].kind == "mass_grave" for number in near):
                distances.append(links)
                break
    # A link added later can make a short cut.
    assert min(distances) >= 3 and sum(distances) / len(distances) > 4.5


def test_every_kind_of_room_turns_up():
    assert {kind for floor in chain(*runs(), mines()) for kind in room_kinds(floor)} == set(SPECS)
