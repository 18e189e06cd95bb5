"""What a pack can change in the caves, and how one that cannot work is refused."""

import pytest

import undercroft as uc
from tests.games.caves.generate.levels import find, pack_with, rooms

FLAT = "..........\n" * 7 + "##########\n"
WALLED = "....##....\n" * 7 + "##########\n"


def corridor(name, picture=FLAT, *settings):
    return "\n".join([f"== {name}", "area: mines", "kind: corridor", *settings, picture])


def sample(pack, depth=1, count=30):
    return [uc.generate("caves", seed, depth, pack=pack) for seed in range(count)]


def uses(level, name):
    return sum(room.kind == name for room in level.rooms)


def test_a_room_keeps_to_its_depths_and_its_limit(tmp_path):
    room = corridor("hall", FLAT, "weight: 500", "depths: 2-3", "at_most: 2")
    pack = pack_with(tmp_path, {"rooms/hall.txt": room})
    assert max(uses(level, "hall") for level in sample(pack, 2)) == 2
    assert not any(uses(level, "hall") for level in sample(pack, 1))


def test_a_room_of_the_same_name_and_no_weight_removes_a_built_in_one(tmp_path):
    assert any(uses(level, "low_road") for level in sample(None))
    pack = pack_with(tmp_path, {"rooms/gone.txt": corridor("low_road", FLAT, "weight: 0")})
    assert not any(uses(level, "low_road") for level in sample(pack))


def test_an_exclusive_room_with_its_own_legend_stands_in_for_all_others(tmp_path):
    picture = FLAT.replace("..........\n#", "....Z.....\n#")
    room = corridor("den", picture, "exclusive: yes", "tile: Z = vine", "entity: Z = yeti")
    for level in sample(pack_with(tmp_path, {"rooms/den.txt": room})):
        assert len(find(level, "yeti")) == uses(level, "den") == len(rooms(level, "corridor"))
        assert all(level.tile_at(yeti.x, yeti.y).name == "vine" for yeti in find(level, "yeti"))


def test_a_room_that_bars_the_way_is_painted_over_and_no_feature_changes(tmp_path):
    pack = pack_with(tmp_path, {"rooms/wall.txt": corridor("wall", WALLED, "weight: 6")})
    for level, usual in zip(sample(pack, 3), sample(None, 3), strict=True):
        assert level.features == usual.features
        assert uc.prove(level).status == "finishable"


def test_traps_that_bar_the_way_are_taken_out(tmp_path):
    roll = '[crush]\nareas = ["mines"]\nspot = "floor"\nchain = "lava 1/2"'
    for level in sample(pack_with(tmp_path, {"spawns.toml": roll}), count=8):
        assert level.mask("deadly").any()
        assert uc.prove(level).status == "finishable"


def test_a_pack_with_no_way_through_is_refused_by_room(tmp_path):
    picture = "##########\n" * 3 + "####E#####\n" + "##########\n" * 4
    room = f"== tomb\narea: mines\nkind: start, start_drop\nexclusive: yes\n{picture}"
    with pytest.raises(uc.UndercroftError, match=r"no way to its exit.*tomb \(.*tomb.txt:5\)"):
        sample(pack_with(tmp_path, {"rooms/tomb.txt": room}))


def test_a_limit_that_leaves_no_layout_is_refused_by_room(tmp_path):
    room = corridor("only", FLAT, "exclusive: yes", "at_most: 1")
    with pytest.raises(uc.UndercroftError, match=r"only.txt:6: .* only's at_most of 1"):
        sample(pack_with(tmp_path, {"rooms/only.txt": room}))


def test_an_area_with_no_rooms_is_refused_by_kind(tmp_path):
    pack = pack_with(tmp_path, {"areas.toml": "[abyss]\ndepths = [17, 17]"})
    with pytest.raises(uc.UndercroftError, match="Add a room with 'area: abyss' and 'kind: "):
        sample(pack, 17)


def test_a_material_made_of_itself_is_refused(tmp_path):
    pack = pack_with(tmp_path, {"terrain.toml": '[mines.materials]\nsolid = "rough"'})
    with pytest.raises(uc.UndercroftError, match=r"mines\.materials\.solid: it is made of itself"):
        sample(pack)


def test_a_new_roll_adds_its_monsters_and_moves_no_wall(tmp_path):
    roll = '[frogs]\nareas = ["mines"]\nspot = "floor"\nchain = "frog 1/4"\nat_most = 3'
    for level, usual in zip(sample(pack_with(tmp_path, {"spawns.toml": roll})), sample(None), strict=True):
        assert len(find(level, "frog")) == 3
        assert level.rooms == usual.rooms


def test_areas_can_be_moved_and_added_and_odds_changed(tmp_path):
    areas = '[swamp]\nlike = "jungle"\ndepths = [16, 18]\n[lair]\ndepths = [19, 19]'
    pack = pack_with(tmp_path, {"areas.toml": areas, "features.toml": '[flooded]\nswamp = "always"'})
    run = list(uc.generate_run("caves", 5, pack=pack))
    assert [level.area for level in run[14:]] == ["temple", "swamp", "swamp", "swamp", "lair"]
    assert all(find(level, "megamouth") for level in run[15:18])


def test_a_grave_that_is_taken_out_leaves_the_gems_in_the_roof_above_it(tmp_path):
    files = {"spawns.toml": '[graves]\nchain = "grave"', "rocks.toml": '[earth]\nburied = "ruby"'}
    pack = pack_with(tmp_path, files)
    for seed in range(20):
        level = uc.generate("caves", seed, 6, force="graveyard", pack=pack)
        buried = [entity for entity in level.entities if entity.properties.get("buried")]
        assert all("solid" in level.tile_at(entity.x, entity.y).flags for entity in buried)
