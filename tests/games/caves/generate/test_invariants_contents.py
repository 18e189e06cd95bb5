"""What holds for the monsters, traps and special levels of every cave."""

from itertools import pairwise
from math import dist

import pytest

import undercroft as uc
from tests.games.caves.generate.levels import (
    find,
    has,
    having,
    holds_tile,
    levels,
    path,
    place,
    plans,
    rooms,
    runs,
)

UNDER_THE_START_RULE = (
    *("giant_spider", "bat", "spider", "snake", "caveman", "mantrap", "frog", "fire_frog"),
    *("zombie", "vampire", "ufo", "tomb_lord", "hawkman", "smash_trap"),
)


def areas_with(*kinds):
    return {level.area for level in levels() if find(level, *kinds)}


def depths_with(run, kind):
    return [level.depth for level in run for _ in find(level, kind)]


def test_nothing_under_the_start_rule_stands_in_the_start_room():
    for level in levels():
        for entity in find(level, *UNDER_THE_START_RULE):
            feet = entity.y + (entity.kind == "tomb_lord")
            assert not path(level)[0].contains(entity.x, feet), (level, entity)


def test_arrow_traps_keep_away_from_the_entrance_and_are_backed_by_a_solid():
    for level in levels():
        for trap in find(level, "arrow_trap"):
            facing = trap.properties["facing"]
            assert dist((trap.x, trap.y), level.entrance) > 3
            assert trap.y != level.entrance[1] or abs(trap.x - level.entrance[0]) >= 9
            assert level.tile_at(trap.x, trap.y).name == f"arrow_trap_{facing}"
            assert has(level, "solid", trap.x + (1 if facing == "left" else -1), trap.y)


def test_spear_traps_are_two_tall_off_the_seams_and_away_from_the_entrance():
    for level in levels():
        traps = find(level, "spear_trap")
        assert level.cells.count(level.tileset.id("spear_trap_bottom")) == len(traps)
        for trap in traps:
            assert level.tile_at(trap.x, trap.y + 1).name == "spear_trap_bottom"
            assert trap.x not in (10, 11, 20, 21, 30, 31)
            assert dist((trap.x, trap.y + 1), level.entrance) > 4


def test_each_trap_keeps_to_its_areas():
    assert areas_with("arrow_trap") == {"mines", "temple"}
    assert areas_with("spear_trap") == {"jungle", "temple"}
    assert areas_with("spring_trap") == {"ice"}
    assert areas_with("smash_trap") == {"temple"}


def test_water_lava_and_webs_keep_to_their_areas():
    assert {level.area for level in levels() if holds_tile(level, "water")} == {"jungle"}
    assert {level.area for level in levels() if holds_tile(level, "lava")} == {"temple"}
    assert areas_with("web") == {"mines", "jungle", "temple"}


@pytest.mark.parametrize("kind", ["giant_spider", "yeti_king", "alien_boss", "megamouth", "tomb_lord"])
def test_big_monsters_come_alone(kind):
    assert {len(find(level, kind)) for level in levels() if "city_of_gold" not in level.features} == {0, 1}


@pytest.mark.parametrize("start", [1, 5, 9, 13])
def test_some_levels_are_never_dark(start):
    every = plans(1500, history=uc.History(start=start, hidden_door=True))
    dark = {depth for plan in every for depth in plan if "dark" in plan[depth]}
    assert dark == {depth for depth in (2, 3, 4, 5, 6, 7, 8, 13, 14, 15) if depth > start}
    assert not any({"dark", "black_market"} <= set(features) for plan in every for features in plan.values())


def test_an_area_has_at_most_one_dark_level():
    for plan in plans(2000):
        for first in (1, 5, 13):
            assert sum("dark" in plan[depth] for depth in range(first, first + 4)) <= 1


def test_no_dark_level_follows_a_fast_one():
    history = uc.History(times={depth: 60 * depth + depth for depth in range(1, 16)})
    assert not any("dark" in features for plan in plans(500, history=history) for features in plan.values())


def test_only_a_dark_level_has_a_flare_crate_and_it_is_by_the_entrance():
    for level in levels():
        crates = find(level, "flare_crate")
        assert len(crates) == ("dark" in level.features)
        assert all(dist((crate.x, crate.y), level.entrance) <= 1 for crate in crates)


def test_scarabs_lights_and_lit_traps_come_only_in_the_dark():
    for level in levels():
        dark = "dark" in level.features
        lamps = [e for e in find(level, "lamp") if place(e) not in map(place, rooms(level, "shop"))]
        assert dark or not (lamps or find(level, "scarab", "tiki_torch"))
        lit = [entity for entity in level.entities if entity.properties.get("lit")]
        assert lit == (find(level, "arrow_trap", "spear_trap", "smash_trap") if dark else [])


def test_only_the_jungle_floods_and_not_on_a_runs_first_level():
    for start, wanted in ((1, {5, 6, 7, 8}), (5, {6, 7, 8})):
        every = plans(500, history=uc.History(start=start))
        assert {depth for plan in every for depth in plan if "flooded" in plan[depth]} == wanted


def test_only_a_flooded_level_has_a_megamouth_in_the_lakes_bed():
    for level in levels():
        assert [place(fish)[1] for fish in find(level, "megamouth")] == [4] * ("flooded" in level.features)


def test_the_lake_holds_no_shop_altar_or_idol():
    for level in having("flooded"):
        assert all(place(room)[1] < 3 for room in rooms(level, "shop", "altar", "idol"))


def test_fish_start_in_open_water_and_are_dead_in_graveyards():
    assert areas_with("piranha") == areas_with("dead_fish") == {"jungle"}
    for level in levels():
        for fish in find(level, "piranha", "dead_fish"):
            assert level.tile_at(fish.x, fish.y).name == "water"
            assert (fish.kind == "dead_fish") == ("graveyard" in level.features)


def test_graveyards_have_the_undead_in_place_of_the_living_and_one_marked_grave_at_most():
    for level in levels():
        if "graveyard" in level.features:
            assert not find(level, "frog", "fire_frog", "mantrap", "caveman")
            assert level.cells.count(level.tileset.id("marked_grave")) <= 1
        else:
            assert not find(level, "zombie", "vampire") and not holds_tile(level, "grave", "marked_grave")


def test_a_snake_pit_is_a_column_off_the_path_with_a_buried_mattock():
    for level in having("snake_pit"):
        pit = rooms(level, "snake_pit")
        assert level.area == "mines" and len(pit) in (3, 4) and not set(pit) & set(path(level))
        assert all((below.x, below.y) == (above.x, above.y + 8) for above, below in pairwise(pit))
        assert any(pit[-1].contains(e.x, e.y) and e.properties["buried"] for e in find(level, "mattock"))


def test_the_key_never_takes_the_place_of_a_snake_pits_ruby():
    level = uc.generate("caves", 5054, 3)
    den = rooms(level, "snake_pit")[-1]
    assert (
        find(level, "key")
        and sum(den.contains(e.x, e.y) and not e.properties for e in find(level, "ruby")) == 2
    )


def test_a_run_has_one_locked_chest_and_one_key_on_the_same_level():
    for run in runs():
        assert depths_with(run, "locked_chest") == depths_with(run, "key") in ([2], [3], [4])
        assert not any(e.properties for level in run for e in find(level, "locked_chest", "key"))


def test_a_run_has_one_hidden_door_inside_a_block():
    for run in runs():
        assert depths_with(run, "hidden_door") in ([5], [6], [7])
    for level in levels():
        for door in find(level, "hidden_door"):
            assert has(level, "solid", door.x, door.y) and not has(level, "indestructible", door.x, door.y)
            assert has(level, "indestructible", door.x, door.y + 1)


def test_the_black_market_follows_its_door_and_has_its_plan():
    for run in runs():
        markets = [level.depth for level in run if "black_market" in level.features]
        taken = run[0].options.get("history", {}).get("hidden_door", False)
        assert markets == [depth + 1 for depth in depths_with(run, "hidden_door") if taken]
    plan = "start shop shop drop  drop shop shop drop  drop shop shop shop  landing corridor corridor exit"
    for level in having("black_market"):
        assert [room.role for room in level.rooms] == plan.split()
        assert [room.kind for room in level.rooms[10:12]] == ["dice", "ankh"]
        assert len({level.rooms[index].kind for index in (1, 2, 5, 6)}) == 4
        assert len(find(level, "shopkeeper")) == 7
        assert [ankh.properties for ankh in find(level, "ankh")] == [{"price": 50000}]


def test_a_run_has_one_moai_in_a_middle_row():
    for run in runs():
        assert depths_with(run, "moai") == depths_with(run, "hedjet") == depths_with(run, "moai_door")
        assert depths_with(run, "moai") in ([9], [10], [11], [12])
    assert {place(head)[1] for level in having("moai") for head in find(level, "moai")} == {1, 2}


def test_ships_and_lairs_come_after_the_moai_and_never_together():
    for plan in plans(2000):
        moai = next(depth for depth in plan if "moai" in plan[depth])
        for depth, features in plan.items():
            assert ("alien_ship" in features) + ("yeti_lair" in features) <= (depth > moai)


def test_a_ship_spans_two_to_four_rooms_of_a_middle_row_up_to_the_right_wall():
    ships = {tuple(map(place, rooms(level, "alien_ship"))) for level in having("alien_ship")}
    assert ships == {tuple((column, row) for column in range(bow, 4)) for row in (1, 2) for bow in (0, 1, 2)}


def test_a_sacrifice_pit_fills_a_column_off_the_path_and_holds_the_damsel_and_idol():
    for level in having("sacrifice_pit"):
        pit = rooms(level, "sacrifice_pit")
        assert [place(room) for room in pit] == [(place(pit[0])[0], row) for row in range(4)]
        assert pit[0].x not in [room.x for room in path(level)]
        assert [place(entity) for entity in find(level, "damsel", "idol")] == [place(pit[0])] * 2


def test_only_level_14_has_a_gold_door():
    for level in levels():
        doors = find(level, "gold_door")
        assert len(doors) == (level.depth == 14)
        assert all(has(level, "indestructible", door.x, door.y + 1) for door in doors)


def test_only_level_15_can_be_the_city_and_it_has_one_statue():
    for level in levels():
        city = "city_of_gold" in level.features
        assert [(level.depth, place(statue)[1]) for statue in find(level, "statue")] == [(15, 2)] * city
        assert holds_tile(level, "gold_stone") == city


def test_an_angry_keeper_waits_at_the_exit_exactly_when_the_player_is_wanted():
    assert not any(
        keeper.properties.get("angry") for level in levels() for keeper in find(level, "shopkeeper")
    )
    for level in list(uc.generate_run("caves", 3, force="shop", history=uc.History(wanted=True)))[:15]:
        angry = [keeper for keeper in find(level, "shopkeeper") if keeper.properties.get("angry")]
        assert [(keeper.x, keeper.y) for keeper in angry] == [level.exit]
        assert len(find(level, "wanted_poster")) == len(rooms(level, "shop"))


def test_each_special_level_has_its_message_at_its_step():
    spoken = {"dark", "black_market", "snake_pit", "graveyard", "flooded"}
    spoken |= {"yeti_lair", "alien_ship", "city_of_gold", "sacrifice_pit"}
    for level in levels():
        count = 1 if "black_market" in level.features else len(spoken.intersection(level.features))
        assert [message.step for message in level.messages] == [10, 219, 428, None][:count]
