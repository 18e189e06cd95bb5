from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageStat

from tests.games.dungeon.draw.scenes import scene
from undercroft.games.dungeon.draw.scenery import DungeonScenery
from undercroft.games.dungeon.draw.stitching import form_of
from undercroft.games.dungeon.draw.tile_looks import REGIONS
from undercroft.games.dungeon.style import DUNGEON
from undercroft.games.dungeon.tiles import DUNGEON_TILES
from undercroft.render.picture import draw_level

GROUND, SHADE, FIXTURES, OVERHANGS = range(4)
GLYPHS = "".join(tile.glyph for tile in DUNGEON_TILES.by_id.values())
CELLS = st.lists(st.sampled_from(list(DUNGEON_TILES.by_id)), min_size=25, max_size=25)

every_region = pytest.mark.parametrize("area", REGIONS)


def middle(text, layer, **fields):
    """The pixels of one layer of the middle cell of a 3 x 3 scene."""
    level = scene(text, **fields)
    tile = DungeonScenery(level, DUNGEON.art).tiles_at(level.cells, 1, 1)[layer]
    return tile and tile.tobytes()


@every_region
def test_every_tile_has_art(area):
    sprites, terrain = DUNGEON.art.terrain, DUNGEON.art.looks[area]
    assert set(terrain) == set(DUNGEON_TILES.by_name)
    for each in terrain.values():
        names = [each.wall or each.ground.replace("either", "floor"), each.fixture, each.mark]
        names += [each.lip and f"lip_{each.lip}", each.door and f"side_{each.fixture}"]
        for name in filter(None, names):
            assert name in sprites or f"{area}_{name}" in sprites


@every_region
def test_the_ground_has_no_holes_and_every_tile_is_one_cell(area):
    level = scene(f"{GLYPHS} {GLYPHS} {GLYPHS[::-1]} {'.' * len(GLYPHS)}", area=area)
    scenery = DungeonScenery(level, DUNGEON.art)
    for x, y in product(range(level.width), range(level.height)):
        tiles = scenery.tiles_at(level.cells, x, y)
        assert len(tiles) == len(scenery.layers)
        assert {tile.size for tile in tiles if tile} == {(16, 16)}
        assert tiles[GROUND].getchannel("A").getextrema() == (255, 255)


@pytest.mark.parametrize("glyph", "#W.'_~")
def test_each_region_has_its_own_look(glyph):
    pictures = {scene(f"### .{glyph}. ...", area=area).picture().tobytes() for area in REGIONS}
    assert len(pictures) == len(REGIONS)


def test_the_first_branch_is_the_mine():
    assert middle("... .#. ...", GROUND, area="caves", branch=1) != middle(
        "... .#. ...", GROUND, area="caves"
    )


@every_region
def test_water_is_stitched_sixteen_ways(area):
    forms = {middle(f"~{n}~ {w}~{e} ~{s}~", GROUND, area=area) for n, e, s, w in product("~.", repeat=4)}
    assert len(forms) == 16


def test_water_has_no_bank_against_walls_paving_or_chasm():
    assert middle("~#~ _~: ~=~", GROUND) == middle("~~~ ~~~ ~~~", GROUND)


def test_a_chasm_shows_the_lip_of_the_cell_to_its_north():
    lips = {glyph: middle(f":{glyph}: ::: :::", GROUND) for glyph in "._#~:,+8"}
    assert len({lips[glyph] for glyph in "._#~:"}) == 5
    assert (lips[","], lips["+"], lips["8"]) == (lips["."], lips["#"], lips["_"])


def test_a_chasm_runs_off_the_map_with_no_wall_round_it():
    assert len(scene('""" "V" """').picture().getcolors()) == 1


@every_region
def test_rock_has_a_grain_and_is_far_lighter_than_a_chasm(area):
    rock, chasm = (
        ImageStat.Stat(scene(f"{glyph * 3} " * 3, area=area).picture().convert("L")) for glyph in "#:"
    )
    assert rock.mean[0] > 3 * chasm.mean[0]
    assert rock.stddev[0] > 3


@every_region
def test_walls_have_four_faces_sixteen_tops_and_four_overhangs(area):
    pairs, fours = list(product("#.", repeat=2)), product("#.", repeat=4)
    faces = {middle(f"### {w}#{e} ...", GROUND, area=area) for w, e in pairs}
    tops = {middle(f"### {w}#{e} {sw}#{se}", GROUND, area=area) for w, e, sw, se in fours}
    overhangs = {middle(f"... ... {sw}#{se}", OVERHANGS, area=area) for sw, se in pairs}
    assert (len(faces), len(tops), len(overhangs - {None})) == (4, 16, 4)
    assert not faces & tops


def test_veins_show_on_top_only_in_the_mine():
    assert middle("### .W# ###", GROUND, branch=1) != middle("### .## ###", GROUND, branch=1)
    assert middle("### .W# ###", GROUND, area="caves") == middle("### .## ###", GROUND, area="caves")


@pytest.mark.parametrize("door", "+/LlC")
def test_a_door_is_side_on_just_when_there_is_wall_to_its_north(door):
    face_on = middle(f"... #{door}# ...", FIXTURES)
    assert middle(f".#. .{door}. .#.", FIXTURES) != face_on
    assert middle(f"... .{door}. .#.", FIXTURES) == face_on


@pytest.mark.parametrize("glyph", "+&%AX;YB")
def test_tall_things_reach_into_the_cell_to_the_north(glyph):
    assert middle(f"... ... .{glyph}.", OVERHANGS, area="city")
    assert middle("... ... ...", OVERHANGS, area="city") is None


@given(CELLS, st.sampled_from(REGIONS))
def test_secrets_look_like_wall_and_floor(cells, area):
    secret = GLYPHS[0] + "".join(DUNGEON_TILES.by_id[cell].glyph for cell in cells[1:])
    secret = " ".join(secret[i : i + 5] for i in range(0, 25, 5)) + " .S.t~"
    plain = secret.replace("S", "#").replace("t", ".")
    assert scene(secret, area=area).picture() == scene(plain, area=area).picture()


@pytest.mark.parametrize("glyph", "St")
def test_secrets_can_be_revealed(glyph):
    level = scene(f"... .{glyph}. ...")
    assert draw_level(level, DungeonScenery(level, DUNGEON.art, reveal=True)) != level.picture()


@given(CELLS, CELLS, st.sampled_from(REGIONS))
def test_stitching_depends_on_the_block_alone_and_changes_nothing(cells, others, area):
    for index in (y * 5 + x for x, y in product((1, 2, 3), repeat=2)):
        others[index] = cells[index]
    before = list(cells)
    first = DungeonScenery(scene("..... " * 5, area=area), DUNGEON.art).tiles_at(cells, 2, 2)
    second = DungeonScenery(scene("##### " * 5, area=area), DUNGEON.art).tiles_at(others, 2, 2)
    assert list(map(id, first)) == list(map(id, second))
    assert cells == before


def test_variance_follows_the_floors_address():
    def drawn(**address):
        return scene("........ " * 8, **address).picture().tobytes()

    assert drawn(seed="AAA-AAA-AAB") == drawn(seed="AAA-AAA-AAB")
    assert len({drawn(seed="AAA-AAA-AAB"), drawn(seed="AAA-AAA-AAC"), drawn(), drawn(depth=2)}) == 4


def test_half_the_variances_are_usual_and_one_in_twenty_is_rare():
    assert [form_of(variance) for variance in range(100)] == [0] * 50 + [1] * 45 + [2] * 5
