"""What `like`, `behaviour` and `group` do not give is said, and `like` and `replaces` work for areas."""

import pytest

import undercroft as uc
from tests.packs.packs import BOTH, MANIFEST, problems_in, shortened, write_pack
from undercroft.batch.pack_check.checking import check_pack
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.games.dungeon.pack.rules import DungeonPackRules
from undercroft.games.dungeon.tiles import DUNGEON_TILES
from undercroft.packs.lost_behaviour import lost_behaviour, lost_looks
from undercroft.topdown.barriers import barrier_of

RED = {
    "dungeon/tiles.toml": 'red_door = { like = "locked_door" }',
    "dungeon/kinds.toml": 'item.red_key = { behaviour = "ration", group = "key" }',
}


def test_a_door_and_key_of_ones_own_fail_the_check_and_load_with_a_warning(tmp_path):
    key, door = shortened(check_pack(write_pack(tmp_path, RED), BOTH).problems, tmp_path)
    assert key.startswith("dungeon/kinds.toml:1:") and "opens nothing" in key
    assert door.startswith("dungeon/tiles.toml:1:") and "no key opens it" in door
    with pytest.warns(UserWarning, match="red_") as warned:
        uc.load_pack(tmp_path)
    assert len(warned) == 2


def test_the_check_says_so_even_while_another_problem_stops_the_pack_loading(tmp_path):
    files = RED | {"dungeon/kinds.toml": 'item.red_key = { group = "key" }'}
    said = str(check_pack(write_pack(tmp_path, files), BOTH).problems)
    assert all(words in said for words in ("how it looks", "opens nothing", "no key opens it"))


def test_a_tile_with_its_own_flags_asks_only_for_the_look(tmp_path):
    tiles = 'sham = { like = "locked_door", flags = ["solid"] }\nreeds = { like = "high_grass" }'
    pack = uc.load_pack(write_pack(tmp_path, {"dungeon/tiles.toml": tiles}))
    assert not [*lost_behaviour(pack, "dungeon")]
    assert [pack.locate(note).line for note in lost_looks(pack, "dungeon")] == [2]


def test_every_rule_of_the_walk_that_goes_by_name_is_reported():
    by_name = {
        name
        for name, tile in DUNGEON_TILES.by_name.items()
        if barrier_of(tile, MECHANICS) != barrier_of(tile.__replace__(name="own"), MECHANICS)
    }
    assert by_name | MECHANICS.stairways.keys() == DungeonPackRules.tile_losses.keys()
    assert MECHANICS.trodden.keys() == DungeonPackRules.lesser_tile_losses.keys()
    assert {*MECHANICS.potions, "gold"} == DungeonPackRules.behaviour_losses.keys()


def test_replaced_cave_areas_may_be_like_built_in_ones_and_like_each_other(tmp_path):
    areas = 'bog = { like = "jungle", depths = [1, 1] }\nfen = { like = "bog", depths = [2, 2] }'
    files = {"pack.toml": f'{MANIFEST}replaces = ["caves/areas.toml"]', "caves/areas.toml": areas}
    run = uc.generate_run("caves", 1, pack=write_pack(tmp_path, files))
    assert [cave.area for cave in run] == ["bog", "fen"]
    assert all(cave.tileset.id("earth") in cave.cells for cave in run)


def test_a_dungeon_area_takes_from_every_area_up_its_line(tmp_path):
    areas = """
        [areas]
        sewers.depths = [1, 2]
        crypt = { like = "prison", depths = [3, 3], mobs = [{ ghoul = 1 }] }
        tomb = { like = "crypt", depths = [4, 5] }
    """
    floor = uc.generate("dungeon", 1, 4, pack=write_pack(tmp_path, {"dungeon/areas.toml": areas}))
    assert (floor.area, floor.properties["look"]) == ("tomb", "prison")
    assert "ghoul" in {entity.kind for entity in floor.entities}


@pytest.mark.parametrize(("file", "heading"), [("caves/areas.toml", ""), ("dungeon/areas.toml", "[areas]")])
@pytest.mark.parametrize("other", ["a", "b"])
def test_areas_that_are_like_each_other_in_a_circle_are_refused(tmp_path, file, heading, other):
    areas = f'{heading}\na = {{ like = "{other}", depths = [] }}\nb = {{ like = "a", depths = [] }}'
    assert "leads round in a circle" in problems_in(tmp_path, {file: areas})[0]


def test_a_replaced_table_that_the_built_in_rooms_need_is_one_problem(tmp_path):
    (problem,) = problems_in(tmp_path, {"pack.toml": f'{MANIFEST}replaces = ["caves/slots.toml"]'})
    assert problem.startswith("pack.toml:4:") and "out of `replaces`" in problem
