"""Other people's Tiled maps: names, precedence, shapes and what we do not model."""

import random
import tomllib
import warnings
from contextlib import nullcontext, suppress

import pytest
from PIL import ImageChops

import undercroft as uc
from fuzz.fuzz_mappings import TARGETS
from fuzz.target import reworded
from tests.formats.mapped.maps import (
    FULL,
    NONE,
    box,
    drawn,
    load,
    objects,
    properties,
    shape_at,
    starting_on_the_goal,
    tiles,
    write,
)

pytestmark = pytest.mark.filterwarnings("error::undercroft.FormatWarning")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "map.tmj"


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("Main", ".######"),
        ("layer:Main", ".######"),
        ("World", ".######"),
        ("spikes", "..#...."),
        ("collides", "...##.."),
        ("collides=false", ".....#."),
        (4, "...#..."),
        ("3-5", "..###.."),
        ("cave:0", ".#....."),
        ("town:0", "......#"),
        ("gid:101", "......#"),
        ("tileset:town", "......#"),
    ],
)
@starting_on_the_goal()
def test_each_kind_of_name(path, name, row):
    group = {"type": "group", "name": "World", "layers": [tiles("Main", ".#^con2", visible=False)]}
    assert drawn(load(write(path, group, size=(7, 1)), solid=[name], goal=[0, 0])) == [row]


def test_names_that_are_missing_or_ambiguous_are_warned_of(path):
    write(path, tiles("Main", ".#2."))
    with pytest.warns(uc.FormatWarning, match="nothing named 'main'. Did you mean 'Main'"):
        load(path, solid=["main"])
    with pytest.warns(uc.FormatWarning, match="'cave:0', 'town:0'"):
        load(path, solid=[0])


def test_what_is_not_named_is_an_error(path):
    write(path, tiles("Main", ".#."), tiles("Art", "..#"), objects("Things", box(1, 0, 0, 0)))
    with pytest.raises(uc.UndercroftError, match=r"'Art' \(at column 2, row 0\), the layer 'Things'"):
        load(path, solid=["Main"], others=None)


@pytest.mark.parametrize(
    ("mapping", "row"),
    [
        ({"solid": "Main", "deadly": "spikes"}, ".#^##."),
        ({"solid": "Main", "empty": "spikes"}, ".#.##."),
        ({"empty": "Main", "solid": "collides"}, "...##."),
        ({"solid": "collides", "platform": "oneway"}, "...#-."),
        ({"deadly": "Main", "solid": "collides", "pickups": "spikes"}, ".^.^^."),
    ],
)
def test_the_most_particular_name_decides(path, mapping, row):
    level = load(write(path, tiles("Main", ".#^co.")), **mapping)
    assert (drawn(level), level.rules.unmodelled) == ([row], ())


@pytest.mark.parametrize(
    ("lower", "upper", "cell", "is_in_doubt"),
    [
        ("platform", "climbable", "P", False),
        ("solid", "liquid", "#", False),
        ("solid", "platform", "#", False),
        ("solid", "empty", "#", False),
        ("solid", "climbable", "#", True),
        ("deadly", "solid", "^", True),
    ],
)
def test_layers_over_one_another(path, lower, upper, cell, is_in_doubt):
    level = load(write(path, tiles("Low", ".#."), tiles("Up", ".#.")), **{lower: "Low", upper: "Up"})
    assert (drawn(level), bool(level.rules.unmodelled)) == ([f".{cell}."], is_in_doubt)


def test_a_deadly_zone_spares_the_ground_that_it_overlaps(path):
    write(path, tiles("Main", ".#.#."), objects("Pit", box(1.8, 0, 1.4, 1)))
    level = load(path, solid="Main", deadly="Pit")
    assert (drawn(level), level.rules.unmodelled) == ([".#^#."], ())


def test_collision_shapes_follow_their_tiles_flips(path):
    level = load(write(path, tiles("Main", "._/\\7|.")), solid="Main")
    assert shape_at(level, 1, 0) == (NONE,) * 8 + (FULL,) * 8
    slope = shape_at(level, 2, 0)
    assert all(abs(row.bit_count() - y - 0.5) == 0.5 and row >> 15 for y, row in enumerate(slope))
    assert all(
        abs(row.bit_count() - y - 0.5) == 0.5 and row & 1 for y, row in enumerate(shape_at(level, 3, 0))
    )
    assert shape_at(level, 4, 0) == slope[::-1]
    assert shape_at(level, 5, 0) == (0xFF00,) * 16


def test_a_part_tile_is_drawn_only_where_it_is(path):
    write(path, tiles("Main", "....", "._..", "...."))
    half, bare = (load(path, **{key: "Main"}).picture() for key in ("solid", "empty"))
    assert ImageChops.difference(half.convert("RGB"), bare.convert("RGB")).getbbox() == (16, 24, 32, 32)


def test_large_tiles_and_tile_objects_stand_on_their_bottom_left(path):
    write(path, tiles("Main", ".......", ".B....."), objects("Crates", box(4, 2, 2, 1, gid=1)))
    assert drawn(load(path, solid=["big.png", "Crates"])) == [".##....", ".##.##."]


def test_offsets_and_cells_that_are_not_square(path):
    things = objects("Things", {"x": 32, "y": 0, "width": 32, "height": 12}, offsetx=32)
    level = load(write(path, things, size=(4, 2), tileheight=8), solid="Things")
    assert (drawn(level), shape_at(level, 2, 1)) == (["..#.", "../."], (FULL,) * 8 + (NONE,) * 8)


def test_thin_things_are_not_lost_and_thick_platforms_have_one_top(path):
    wall, line = box(1.5, 0, 0.001, 1), {"x": 64, "y": 32, "polyline": [{}, {"x": 32}]}
    write(path, objects("Walls", wall), objects("Ledges", line, box(3, 0, 1, 2)), size=(5, 2))
    assert drawn(load(path, solid="Walls", platform="Ledges")) == ["./.-.", "..-.."]


@pytest.mark.parametrize("seed", range(20))
def test_a_triangle_covers_the_pixels_whose_middles_it_holds(path, seed):
    chance = random.Random(seed)
    corners = [(chance.uniform(20, 70), chance.uniform(-8, 56)) for _ in range(3)]
    polygon = [{"x": 2 * x, "y": 2 * y} for x, y in corners]
    level = load(write(path, objects("Rock", {"polygon": polygon}), size=(6, 3)), solid="Rock")
    for x in range(96):
        for y in range(48):
            tile = level.tile_at(x // 16, y // 16)
            rows = level.rules.shapes.get(tile.name, (FULL * ("solid" in tile.flags),) * 16)
            sides = [
                ((bx - ax) * (y + 0.5 - ay) - (by - ay) * (x + 0.5 - ax)) / abs(complex(bx - ax, by - ay))
                for (ax, ay), (bx, by) in zip(corners, corners[1:] + corners[:1], strict=True)
            ]
            depth = max(min(sides), -max(sides))
            assert depth > -1 if rows[y % 16] >> x % 16 & 1 else depth <= 0


def test_more_shapes_than_ids_are_kept_clear_of(path):
    parts = [box(1 + at, 0, (at % 15 + 1) / 16, (at // 15 + 1) / 16) for at in range(150)]
    level = load(write(path, objects("Bits", *parts), size=(152, 1)), solid="Bits")
    assert drawn(level)[0].count("^") == 150 - len(level.rules.shapes) > 0
    assert "beyond the 112 shapes" in level.rules.unmodelled[0]


@pytest.mark.parametrize(
    ("fields", "mapping", "cell", "notes"),
    [
        ({"properties": properties(change_x=1.0)}, {"solid": "Things"}, ".", ["the moving platform 'Raft'"]),
        ({"properties": properties(change_x=1.0)}, {}, ".", ["the moving thing 'Raft'"]),
        ({"properties": properties(change_x=1.0)}, {"empty": "Things"}, ".", []),
        ({"properties": properties(change_x=0.0)}, {"solid": "Things"}, "#", []),
        ({"properties": properties(speed=3)}, {"platform": "Things"}, ".", ["the moving platform 'Raft'"]),
        ({"properties": properties(speed=3)}, {}, ".", []),
        (
            {"properties": properties(locked=True)},
            {"solid": "Things"},
            "#",
            ["the object 'Raft', which may open, break or bounce,"],
        ),
        ({}, {"unmodelled": "Raft", "solid": "Things"}, ".", ["the object 'Raft'"]),
        ({}, {"unmodelled": "Raft", "solid": "Raft"}, "#", ["the object 'Raft'"]),
    ],
)
def test_what_we_do_not_model_is_named(path, fields, mapping, cell, notes):
    level = load(
        write(path, objects("Things", box(1, 0, 1, 1, name="Raft", **fields)), size=(3, 1)), **mapping
    )
    assert drawn(level) == [f".{cell}."]
    assert list(level.rules.unmodelled) == [f"{note} at column 1, row 0" for note in notes]


@pytest.mark.parametrize("key", ["goal", "pickups"])
@pytest.mark.parametrize(
    ("layer", "fields", "moves"),
    [
        ({"parallaxy": 0.5}, {}, True),
        ({}, {"properties": properties(change_y=1.0)}, True),
        ({}, {"properties": properties(points=10, speed=2)}, False),
        ({}, {"name": "Lift"}, False),
    ],
)
def test_a_prize_that_moves_is_not_out_of_reach_for_certain(path, key, layer, fields, moves):
    write(path, tiles("Main", *["..."] * 5, "###"), objects("Prize", box(1, 0, 1, 1, **fields), **layer))
    level = load(path, solid="Main", start=[0, 4], **{key: "Prize"})
    report = uc.check(level, hero=uc.Hero(jump_height=1, jump_distance=2))
    [finding] = [report.proof] if key == "goal" else report.unreachable
    assert finding.status == ("unknown" if moves else "impossible")


@pytest.mark.parametrize(
    "hero", [box(1.5, 2, 0, 0), box(1.5, 1.5, 0, 0), box(1.1, 0.3, 0.8, 1.8), box(1, 2, 1, 2, gid=1)]
)
def test_the_start_is_where_his_feet_are(path, hero):
    write(path, tiles("Main", "...", "...", "###"), objects("Things", hero | {"type": "hero"}))
    assert load(path, solid="Main", start="hero").entrance == (1, 1)


def test_an_infinite_map_keeps_the_editors_coordinates(path):
    def chunked(x):
        layer = {"type": "tilelayer", "name": "Main", "chunks": [tiles("", "c.c", "###", x=x, y=0)]}
        return write(path, layer, size=(1, 1), infinite=True)

    level = load(chunked(2), solid=0, start=[4, 0], goal="left")
    assert (drawn(level), level.entrance, level.exit) == ([".....", "..###"], (4, 0), (2, 0))
    with pytest.warns(uc.FormatWarning, match="column -2, row 0"):
        level = load(chunked(-2), solid=0, start=[-1, 0])
    assert (drawn(level), level.entrance) == (["...", "###"], (1, 0))


@pytest.mark.parametrize("y", [-16, -1, 5, 2000])
@pytest.mark.parametrize("places", [{"goal": "right"}, {"goal": "Top"}, {"start": "Top", "goal": "left"}])
def test_he_can_stand_on_the_highest_tile_of_an_infinite_map(path, y, places):
    layer = {"type": "tilelayer", "name": "Main", "chunks": [tiles("", "...###", "####..", x=0, y=y)]}
    write(path, layer, objects("Top", box(4.5, y, 0, 0)), size=(1, 1), infinite=True)
    with nullcontext() if y == 5 else pytest.warns(uc.FormatWarning, match=f"column 0, row {y - 1}"):
        level = load(path, solid="Main", **{"start": [1, y]} | places)
    assert uc.prove(level, hero=uc.Hero(jump_height=1.5, jump_distance=3)).status == "finishable"
    assert not level.rules.unmodelled


def test_the_start_that_is_suggested_for_an_infinite_map_is_the_editors_cell(path):
    layer = {"type": "tilelayer", "name": "Ground", "chunks": [tiles("", "#..", "#..", "###", x=-4, y=-9)]}
    with pytest.raises(uc.UndercroftError, match=r"start = \[-3, -8\]"):
        uc.load(write(path, layer, size=(1, 1), infinite=True))


def test_templates_in_a_tmx(tmp_path):
    (tmp_path / "rock.tx").write_text('<template><object type="stone" width="16" height="8"/></template>')
    (tmp_path / "a.tmx").write_text(
        '<map width="4" height="1" tilewidth="8" tileheight="8"><objectgroup name="Things">'
        '<object template="rock.tx" x="8" y="0"/></objectgroup></map>'
    )
    assert (
        drawn(load(tmp_path / "a.tmx", solid="stone"))
        == drawn(load(tmp_path / "a.tmx", solid="rock"))
        == [".##."]
    )


def test_from_above_a_platform_is_a_bridge_and_a_part_blocks_its_cell(path):
    write(path, tiles("Sea", ".###."), tiles("Pier", ".##.."), tiles("Rocks", ".._.."))
    level = load(path, style="dungeon", solid=["Sea", "Rocks"], platform="Pier")
    assert drawn(level) == ["..##."]
    assert uc.prove(level).status == "unknown"


@pytest.mark.parametrize(("key_at", "status"), [(1, "finishable"), (3, "impossible")])
def test_a_goal_that_is_a_door_needs_its_key(path, key_at, status):
    things = box(2, 0, 1, 1, name="Exit", type="Door"), box(key_at, 0, 1, 1, type="Key")
    write(path, objects("Things", *things), size=(4, 1))
    assert uc.prove(load(path, style="dungeon", goal="Exit", locks={"Door": "Key"})).status == status


@pytest.mark.parametrize(
    ("width", "spends", "status"), [(1, True, "finishable"), (2, False, "finishable"), (2, True, "unknown")]
)
def test_one_door_over_several_cells_may_spend_only_one_key(path, width, spends, status):
    write(path, objects("Things", box(1, 0, 1, 1, type="Key"), box(2, 0, width, 1, type="Door")), size=(5, 1))
    level = load(path, style="dungeon", locks={"Door": {"key": "Key", "spends": spends}})
    assert uc.prove(level).status == status


def test_one_door_does_not_hide_another(path):
    things = box(1, 0, 1, 1, type="Key"), box(2, 0, 1, 1, type="Gate"), box(2, 0, 1, 1, type="Door")
    write(path, objects("Things", *things, box(3, 0, 1, 1, type="Coin")), size=(5, 1))
    with pytest.raises(uc.UndercroftError, match="'Gate' and 'Door' are both at column 2, row 0"):
        load(path, style="dungeon", locks={"Door": "Key", "Gate": "Coin"})
    assert uc.prove(load(path, style="dungeon", locks={"Door": "Key", "Gate": "Key"})).status == "finishable"


def test_no_route_goes_over_a_wall_that_reaches_above_the_map(path):
    level = load(write(path, objects("Walls", box(1, -9, 1, 10)), size=(3, 1)), solid="Walls")
    assert not level.rules.open_top
    assert "above the map" in level.rules.unmodelled[0]


@pytest.mark.parametrize("key", ["climbable", "liquid", "platform"])
@pytest.mark.parametrize(("top", "notes"), [(-3, 1), (0, 0)])
def test_what_could_take_him_above_the_map_is_in_doubt(path, key, top, notes):
    level = load(write(path, objects("Way", box(1, top, 1, 1 - top)), size=(3, 1)), **{key: "Way"})
    assert level.rules.open_top
    assert len(level.rules.unmodelled) == notes


@pytest.mark.parametrize(("roof", "floor", "notes"), [(3, 3, 0), (2, 3, 1), (3, 2, 1)])
def test_what_lies_beyond_a_whole_roof_or_floor_is_in_no_doubt(path, roof, floor, notes):
    walls = objects("Walls", box(0, -1, roof, 1), box(0, 1, floor, 1), box(0, 3, 3, 1))
    assert len(load(write(path, walls, size=(3, 2)), solid="Walls").rules.unmodelled) == notes


def test_many_objects_of_one_name_share_a_note(path):
    lifts = objects("Lifts", *(box(x, 0, 1, 1) for x in range(1, 5)))
    [note] = load(write(path, lifts, size=(6, 1)), unmodelled="Lifts").rules.unmodelled
    assert note.endswith("'Lifts' at column 1, row 0 and 3 other places")


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_files_are_read_or_refused(name):
    [sample] = TARGETS[name].samples()
    with warnings.catch_warnings(action="ignore"):
        TARGETS[name].parse(sample)
        for seed in range(150):
            with suppress(uc.UndercroftError):
                TARGETS[name].parse(reworded(sample, seed))


def test_a_map_that_is_not_orthogonal_is_refused(path):
    with pytest.raises(uc.UndercroftError, match="isometric"):
        load(write(path, tiles("Main", "."), orientation="isometric"))


def test_shapes_cannot_ask_for_endless_work(path):
    write(path, objects("Rock", *[box(0, 0, 1024, 1024, ellipse=True)] * 50), size=(1024, 1024))
    with pytest.raises(uc.UndercroftError, match="too many cells"):
        load(path, solid="Rock")


@pytest.mark.parametrize(("start", "goal"), [("StartPoint", "Victory"), ("mainPlayer", "Flag")])
def test_the_usual_names_for_places_are_guessed(path, start, goal):
    things = objects("Things", box(1, 0, 1, 1, type=start), box(3, 0, 1, 1, type=goal))
    write(path, tiles("physics", ".....", "##.##"), tiles("Planks", ".....", "..#.."), things)
    with pytest.raises(uc.UndercroftError) as error:
        uc.load(path)
    level = uc.load(path, mapping=tomllib.loads(str(error.value).partition("\n[mapping]")[2]))
    assert (drawn(level), level.entrance, level.exit) == ([".....", "##-##"], (1, 0), (3, 0))


def test_with_no_mapping_one_error_lists_all_and_suggests_one(path):
    things = objects(
        "Things", box(0, 0, 1, 1, type="Player"), box(4, 0, 1, 1, name="Exit"), box(2, 0, 1, 1, type="coin")
    )
    write(path, tiles("Ground", ".....", "cn^oc"), tiles("Clouds", ".#...", "....."), things)
    with pytest.raises(uc.UndercroftError) as error:
        uc.load(path)
    contents, _, pasted = str(error.value).partition("\n[mapping]")
    assert all(f'"{name}"' in contents for name in ("Ground", "Clouds", "spikes", "oneway", "Exit", "cave"))
    level = uc.load(path, mapping=tomllib.loads(pasted))
    assert (drawn(level), level.entrance, level.exit, len(level.entities)) == (
        [".....", "#.^-#"],
        (0, 0),
        (4, 0),
        1,
    )


def suggested(path):
    with pytest.raises(uc.UndercroftError, match="needs a mapping") as refusal:
        uc.load(path)
    return "".join(str(refusal.value).partition("[mapping]")[1:])


def test_a_ground_that_fills_the_map_is_not_suggested_as_solid_but_its_walls_are(path):
    text = suggested(write(path, tiles("Ground", "####"), tiles("Walls", "..#.")))
    mapping = tomllib.loads(text)["mapping"]
    assert (mapping["solid"], mapping["empty"]) == (["Walls"], ["Ground"])
    assert text.count("# made up") == 2


def test_static_bodies_are_suggested_as_solid_and_the_art_beside_them_is_not(path):
    body = box(0, 1, 3, 1) | {"properties": [{"name": "bodyType", "type": "string", "value": "static"}]}
    text = suggested(write(path, objects("ground", body, box(1, 0, 1, 1)), size=(3, 2)))
    assert tomllib.loads(text)["mapping"]["solid"] == ["bodyType=static"]
