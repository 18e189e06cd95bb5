"""Maps whose things lie off the grid, or over one another, seen from the side."""

import json
import warnings

import pytest

import undercroft as uc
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
HERO = uc.Hero(jump_height=2, jump_distance=3)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "map.tmj"


def status(level):
    return uc.prove(level, hero=HERO).status


def polygon(*corners):
    return {"polygon": [{"x": 32 * x, "y": 32 * y} for x, y in corners]}


@pytest.mark.parametrize("key", ["platform", "solid"])
@pytest.mark.parametrize("feet", [2.25, 2.5, 2.75])
@pytest.mark.parametrize("height", [0, 1])
def test_he_starts_over_the_shelf_that_he_stands_on(path, key, feet, height):
    hero = box(0.2, feet - height, 0.6 * height, height, name="Hero")
    write(path, objects("Shelf", box(0, feet, 12, 0.125)), objects("Things", hero), size=(12, 4))
    level = load(path, start="Hero", **{key: "Shelf"})
    assert (level.rules.feet[1], status(level)) == (16 * feet - 1, "finishable")


def test_a_start_whose_cell_has_something_deadly_is_in_doubt(path):
    write(path, objects("Thing", box(1, 1.5, 0.5, 0.5)), objects("Hero", box(1.7, 1, 0.5, 1)), size=(4, 3))
    with pytest.warns(uc.FormatWarning, match="something deadly"):
        assert "something deadly" in load(path, start="Hero", deadly="Thing").rules.unmodelled[0]


def test_a_start_that_overhangs_a_pit_stands_on_its_ledge(path):
    write(path, tiles("Main", "." * 9, "####....."), objects("Hero", box(3.6, 0, 1, 1)))
    level = load(path, solid="Main", start="Hero")
    game = uc.PlatformGame(level, HERO)
    assert ({game.step() for _ in range(30)}, level.rules.unmodelled) == ({"playing"}, ())


@pytest.mark.parametrize(
    ("thing", "cell"), [(box(2.5, 1, 0, 0), (2, 0)), (box(2, 0.6, 1, 1), (2, 0)), (box(2, 1, 1, 1), (2, 1))]
)
@pytest.mark.parametrize("key", ["solid", "deadly"])
def test_a_prize_that_sticks_out_of_the_ground_is_in_the_open(path, thing, cell, key):
    write(path, tiles("Main", "....", "####"), objects("Prize", thing))
    level = load(path, pickups="Prize", goal=["Prize", [3, 0]], **{key: "Main"})
    assert ([(each.x, each.y) for each in level.entities], {*level.rules.goal}) == ([cell], {cell, (3, 0)})


def test_a_goal_that_is_all_off_the_map_is_said_to_be(path):
    write(path, objects("Exit", box(5, 0, 1, 1)), size=(4, 1))
    with pytest.raises(uc.UndercroftError, match="column 5, row 0, is outside the map"):
        load(path, goal="Exit")


def test_a_goal_off_the_map_is_not_lost_in_silence(path):
    write(path, objects("Exit", box(2, 0, 1, 1), box(0, -1, 1, 1)), size=(4, 1))
    assert "off the map of the goal" in load(path, goal="Exit").rules.unmodelled[0]


@pytest.mark.parametrize(
    ("layer", "notes"),
    [
        (tiles("Main", "#...", "####", offsety=32), 1),
        (tiles("Main", "....", "____", offsety=16), 1),
        (tiles("Main", "....", "##.#", offsety=16), 0),
        (objects("Main", polygon((0, 1), (2, 3), (4, 1), (4, 4), (0, 4))), 1),
        (objects("Main", polygon((0, 1), (2, 1.5), (2, 4), (0, 4)), box(2.5, 1, 1, 9)), 0),
    ],
)
def test_ground_that_dips_under_the_map_is_in_doubt(path, layer, notes):
    assert len(load(write(path, layer, size=(4, 2)), solid="Main").rules.unmodelled) == notes


@pytest.mark.parametrize(
    ("key", "things", "notes"),
    [
        ("solid", [box(1.5, 0.5, 0, 0)], 1),
        ("climbable", [box(1.5, 0, 1, 1)], 1),
        ("climbable", [box(1.25, 0, 0.5, 1)], 0),
        ("platform", [box(1, 0, 1, 1), box(1, 0.5, 1, 0.25)], 1),
        ("platform", [box(1, 0, 1, 0.1), box(2, 0.5, 1, 0.1)], 0),
        ("platform", [box(1, 0.5, 0.5, 0.1), box(1.5, 0.1, 1, 0.9)], 0),
        ("platform", [polygon((1, 1), (3, 0), (3, 1))], 0),
        ("platform", [box(1, 0, 1, 1), box(1, 0.06, 2, 0.25)], 0),
    ],
)
def test_terrain_that_cells_cannot_hold_is_in_doubt(path, key, things, notes):
    level = load(write(path, objects("Main", *things), size=(4, 1)), **{key: "Main"})
    assert len(level.rules.unmodelled) == notes


@pytest.mark.parametrize("higher", [box(2, 0, 2, 1), box(2.5, 0.1, 1.5, 0.9)])
def test_a_platform_bears_him_while_he_overlaps_a_higher_one(path, higher):
    edge = higher["x"] / 32
    lower = box(0, 0.5, edge, 0.1)
    hero = objects("Hero", box(edge - 0.1, 0.5, 0, 0))
    level = load(
        write(path, objects("Main", lower, higher), hero, size=(6, 2)), platform="Main", start="Hero"
    )
    game = uc.PlatformGame(level, HERO)
    start = game.position
    assert ({game.step() for _ in range(30)}, game.position) == ({"playing"}, start)


def test_text_is_not_of_its_layer_but_may_be_named(path):
    write(path, objects("Main", box(1, 0, 1, 1, name="Sign", text={"text": "Jump"})), size=(3, 1))
    assert [drawn(load(path, solid=name)) for name in ("Main", "Sign")] == [["..."], [".#."]]


def test_a_platform_keeps_a_second_top_under_its_first(path):
    hook = polygon((1, 0), (3, 0), (3, 2), (1, 2), (1, 1.5), (2, 1.5), (2, 1.25), (1, 1.25))
    level = load(write(path, objects("Main", hook), size=(4, 2)), platform="Main")
    assert shape_at(level, 1, 1) == (NONE,) * 8 + (FULL,) * 8


def test_a_thin_arm_of_a_polygon_is_not_lost(path):
    bracket = polygon((1, 0), (2, 0), (2, 0.5), (4, 0.5), (4, 0.52), (2, 0.52), (2, 1), (1, 1))
    level = load(write(path, objects("Main", bracket), size=(4, 1)), solid="Main")
    assert shape_at(level, 3, 0) == (NONE,) * 8 + (FULL,) + (NONE,) * 7


def test_a_deadly_line_along_the_ground_kills(path):
    line = {"x": 64, "y": 32, "polyline": [{}, {"x": 32}]}
    level = load(
        write(path, tiles("Main", "....", "####"), objects("Wire", line)), solid="Main", deadly="Wire"
    )
    assert shape_at(level, 2, 0) == (NONE,) * 15 + (FULL,)


def test_solid_gives_way_to_an_equally_particular_empty(path):
    wall = box(1, 0, 1, 1, properties=properties(collides=True, fake=True))
    assert drawn(load(write(path, objects("Main", wall), size=(3, 1)), solid="collides", empty="fake")) == [
        "..."
    ]


@starting_on_the_goal()
def test_an_infinite_map_holds_all_of_a_large_tile(path):
    layer = {"type": "tilelayer", "name": "Main", "chunks": [tiles("", "..", ".B")]}
    assert drawn(load(write(path, layer, size=(1, 1), infinite=True), solid="Main", goal=[0, 0])) == [
        ".##",
        ".##",
    ]


@pytest.mark.parametrize(
    ("fields", "rows"),
    [
        ({"fillmode": "preserve-aspect-fit"}, (NONE,) * 4 + (FULL,) * 8 + (NONE,) * 4),
        ({"tileoffset": {"y": 16}}, (NONE,) * 4 + (FULL,) * 12),
    ],
)
def test_a_tile_that_is_fitted_to_the_grid(path, fields, rows):
    tileset = {"tilewidth": 128, "tileheight": 64, "tilerendersize": "grid"} | fields
    assert shape_at(load(write(path, tiles("Main", ".#"), tilesets=[tileset]), solid="Main"), 1, 0) == rows


def project(path, kind, tile_size=8, **defined):
    """Three cells by two, with one tile at the bottom right."""
    layer = {"__identifier": "Main", "__type": kind, "layerDefUid": 1, "__tilesetDefUid": 2, "__gridSize": 8}
    layer |= {"__cWid": 3, "__cHei": 2, "intGridCsv": [0, 0, 0, 1, 0, 0] * (kind == "IntGrid")}
    layer["gridTiles" if kind == "Tiles" else "autoLayerTiles"] = [{"px": [16, 8], "t": 5}]
    defs = {
        "layers": [{"uid": 1, "identifier": "Main"} | defined],
        "tilesets": [{"uid": 2, "identifier": "Sheet", "tileGridSize": tile_size}],
    }
    path.write_text(json.dumps({"defs": defs, "levels": [{"identifier": "A", "layerInstances": [layer]}]}))
    return path


@starting_on_the_goal()
def test_an_ldtk_tile_has_its_tilesets_size_and_its_layers_pivot(tmp_path):
    path = project(tmp_path / "a.ldtk", "Tiles", 16, tilePivotX=1, tilePivotY=1)
    assert drawn(load(path, solid="Main", goal="left")) == [".##", ".##"]


def test_an_ldtk_layer_with_parallax_moves(tmp_path):
    level = load(project(tmp_path / "a.ldtk", "Tiles", parallaxFactorX=0.5), solid="Main")
    assert (drawn(level), len(level.rules.unmodelled)) == (["...", "..."], 1)


def test_the_tiles_that_an_int_grid_brings_have_their_own_names(tmp_path):
    path = project(tmp_path / "a.ldtk", "IntGrid")
    assert drawn(load(path, solid="Main", deadly="Sheet:5")) == ["...", "#.^"]
    assert drawn(load(path, solid="Main", others=None)) == ["...", "#.."]


@pytest.mark.parametrize("key", ["goal", "pickups"])
@pytest.mark.parametrize(
    ("top", "prize", "wrap", "is_in_doubt"),
    [
        ("..#...", box(2.2, -0.4, 0.9, 1), False, True),
        ("..#.#.", box(3.2, -0.4, 0.6, 1), False, True),
        ("..#...", box(3.2, -0.4, 0.6, 1), False, False),
        ("######", box(3.2, -0.4, 0.6, 2), False, False),
        ("......", box(5.2, 1, 1, 1), True, True),
        ("......", box(-0.2, 0, 1, 0.5), True, True),
        ("......", box(5, 1, 1, 1), True, False),
        ("......", box(5.2, 1, 1, 1), False, False),
        ("...###", box(4.5, 0, 0, 0), False, True),
        ("...###", box(4, 0.05, 1, 0), False, True),
        ("...###", box(2.5, 0, 0, 0), False, False),
    ],
)
def test_a_prize_that_he_might_touch_only_off_the_map_is_in_doubt(path, key, top, prize, wrap, is_in_doubt):
    write(path, tiles("Main", top, "......", "######"), objects("Prize", prize))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*wholly inside")
        level = load(path, solid="Main", start=[1, 1], wrap=wrap, **{key: "Prize"})
    assert ["off the map" in note for note in level.rules.unmodelled] == [True] * is_in_doubt


def test_a_long_pickup_that_is_buried_about_its_middle_is_in_doubt(path):
    write(path, tiles("Main", "...", *["###"] * 4), objects("Pole", box(1.4, 0.6, 0.2, 4.2)))
    report = uc.check(load(path, solid="Main", pickups="Pole"), hero=HERO)
    assert [each.status for each in report.unreachable] == ["unknown"]
