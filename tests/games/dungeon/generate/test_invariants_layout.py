"""What holds of the rooms and tiles of every run, checked on the finished levels alone."""

from collections import Counter
from itertools import chain, combinations

import numpy as np
import pytest

import undercroft as uc
from tests.games.dungeon.generate.floors import (
    SEEDS,
    cells_named,
    kinds,
    mines,
    regular_floors,
    room_at,
    runs,
    steps_from,
    walkable,
)
from tests.games.dungeon.generate.rules import (
    AREAS,
    BUDGETS,
    CRYSTAL_KEYS,
    ON_TOP,
    SOLVED_BY,
    SPECIALS,
    SPECS,
    regions,
    room_kinds,
    stairs_rooms,
)
from undercroft.games.dungeon.style import DUNGEON
from undercroft.packs.recipe import Recipe


def test_the_same_request_gives_the_same_floor():
    assert list(uc.generate_run("dungeon", SEEDS[0])) == runs()[0] != runs()[1]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"force": "large"},
        {"challenges": ["champions", "forbidden_runes"], "history": uc.History(rose=True)},
    ],
)
def test_a_floor_alone_equals_that_floor_of_the_run(options):
    for floor in uc.generate_run("dungeon", 7, **options):
        if "force" not in options or floor.features:
            assert uc.generate("dungeon", 7, floor.depth, **options) == floor


def test_each_depth_has_its_region_and_shops_are_at_6_11_and_16():
    for run in runs():
        assert [floor.area for floor in run] == [area for area in AREAS for _ in range(5)] + ["halls"]
        assert [floor.depth for floor in run if "shop" in room_kinds(floor)] == [6, 11, 16]
        assert [floor.depth for floor in run if not floor.rooms] == [10, 15, 20, 25, 26]


def test_the_outer_ring_is_solid_opaque_and_impassable():
    for floor in [floor for run in runs() for floor in run] + mines():
        closed = floor.mask("solid") & floor.mask("opaque") & ~floor.mask("passable")
        assert closed[[0, -1]].all() and closed[:, [0, -1]].all()


def test_flag_maps_agree_with_the_legend():
    for floor in runs()[0]:
        form = floor.to_dict()
        for flag in ("passable", "opaque", "flammable", "secret", "solid", "avoid", "liquid", "pit"):
            expected = [[flag in form["legend"][glyph]["flags"] for glyph in row] for row in form["tiles"]]
            assert np.array_equal(floor.mask(flag), expected)


def test_one_entrance_and_one_exit_in_rooms_that_are_not_linked():
    for floor in regular_floors():
        assert cells_named(floor, "entrance", "paved_entrance") == [floor.entrance]
        assert cells_named(floor, "exit") == [floor.exit]
        ends = {floor.rooms.index(room) for room in stairs_rooms(floor)}
        assert len(ends) == 2 and ends not in map(set, floor.links)


def test_rooms_are_disjoint_inside_the_margin_and_of_their_size():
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


def test_each_link_has_a_doorway_on_the_shared_wall_and_at_no_corner():
    doors = ("hidden_door", "locked_door", "crystal_door", "barricade")
    for floor in regular_floors():
        for one, other in ((floor.rooms[first], floor.rooms[second]) for first, second in floor.links):
            across, down = overlap(one, other)
            assert min(across, down) == 1 and max(across, down) >= 3
            x, y = max(one.x, other.x), max(one.y, other.y)
            wall = [(x + dx, y + dy) for dx in range(across) for dy in range(down)]
            assert any(walkable(*doors)(floor.tile_at(*cell)) for cell in wall[1:-1])
            assert not any(floor.tile_at(*cell).name.endswith("door") for cell in (wall[0], wall[-1]))


def test_the_room_graph_is_connected_and_has_a_cycle():
    for floor in regular_floors() + [run[4] for run in runs()]:
        joined = {0}
        for _ in floor.rooms:
            joined |= {end for link in floor.links if joined.intersection(link) for end in link}
        assert len(joined) == len(floor.rooms)
        # Depth 5 is always a figure eight.
        assert len(floor.links) - len(floor.rooms) + 1 >= (2 if floor.depth == 5 else 1)


def test_special_rooms_have_one_link_corridors_two_and_the_shop_joins_the_entrance():
    for floor in regular_floors():
        for number, room in enumerate(floor.rooms):
            linked = [floor.rooms[sum(link) - number] for link in floor.links if number in link]
            if room.role in ("special", "secret"):
                assert len(linked) == 1
            assert room.role != "connection" or len(linked) >= 2
            assert room.kind != "shop" or linked == [stairs_rooms(floor)[0]]
            assert room.kind != "demon_spawner" or linked != [stairs_rooms(floor)[1]]
            assert room.role != "secret" or linked[0].role == "standard" or linked[0].kind == "maze"


def test_the_exit_and_each_standard_room_can_be_walked_to():
    cut_floors = 0
    for floor in regular_floors()[::2]:
        plainly = steps_from(floor, floor.entrance, walkable())
        standard = {room for room in floor.rooms if room.role == "standard"}
        if not standard <= {room_at(floor, *cell) for cell in plainly} or floor.exit not in plainly:
            cut_floors += 1
            assert floor.features == ("secrets",)
            assert floor.exit in steps_from(floor, floor.entrance, walkable("hidden_door"))
    assert cut_floors > 0


def test_secret_rooms_have_a_hidden_door_and_depth_1_has_neither():
    for floor in regular_floors():
        hidden = cells_named(floor, "hidden_door")
        for room in floor.rooms:
            assert room.role != "secret" or any(room.contains(*door) for door in hidden)
        assert floor.depth > 1 or not (hidden or room_kinds(floor, "secret"))


def test_room_counts_fit_the_budgets():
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


def test_no_special_twice_and_at_most_one_crystal_and_one_potion_room():
    for floor in regular_floors():
        specials = room_kinds(floor, "special")
        assert len(specials) == len(set(specials))
        assert len(CRYSTAL_KEYS.keys() & specials) <= 1 and len(SOLVED_BY.keys() & specials) <= 1


def test_a_pit_lies_under_each_weak_floor_and_nowhere_else():
    for run in runs():
        weak = [floor.depth for floor in run if "weak_floor" in room_kinds(floor)]
        assert [floor.depth - 1 for floor in run if "pit" in room_kinds(floor)] == weak
        assert all(depth % 5 != 4 for depth in weak)


def test_each_region_has_one_laboratory_on_its_third_or_fourth_floor():
    places = Counter(tuple("laboratory" in room_kinds(floor) for floor in region) for region in regions())
    assert places.keys() == {(False, False, True, False), (False, False, False, True)}


def test_secret_rooms_equal_the_budget_plus_the_secrets_feelings():
    budgets = {area: set() for area in AREAS}
    for region in regions():
        rooms = sum(len(room_kinds(floor, "secret")) - floor.features.count("secrets") for floor in region)
        budgets[region[0].area].add(rooms)
    assert list(budgets.values()) == [{2}, {2, 3}, {2, 3}, {2, 3}, {3}]


def test_feelings_are_one_in_fourteen_and_only_on_regular_floors_from_depth_2():
    assert not any(
        floor.features for run in runs() for floor in run if floor.depth in (1, 5, 10, 15, 20, 25, 26)
    )
    assert not any(mine.features for mine in mines())
    recipe = Recipe(DUNGEON)
    feelings = Counter(recipe.run(seed).features(depth) for seed in range(7000) for depth in (2, 13))
    assert feelings.pop(()) == pytest.approx(7000, abs=200)
    assert list(feelings.values()) == pytest.approx([1000] * 7, abs=100)


def test_a_mine_has_its_rooms_and_gold_and_no_door_or_chasm():
    for mine in mines():
        rooms = Counter(room_kinds(mine))
        assert (rooms["mine_giant"], rooms["mine_large"], rooms["mine_secret"]) == (1, 3, 2)
        assert 6 <= rooms["mine_small"] <= 8
        assert not any(tile.name.endswith(("door", "chasm")) for tile in mine.legend.values())
        assert 45 <= len(kinds(mine, "dark_gold")) <= 47
    assert {mine.properties["mine"] for mine in mines()} == {"crystal", "gnoll"}


def test_the_last_floor_has_the_amulet_in_reach_and_no_exit_or_mob():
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
