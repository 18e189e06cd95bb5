"""The generator and the prover serve a game that shares no tile set, kind or room size with the caves."""

from functools import partial

import pytest

from undercroft.core.rng import Rng
from undercroft.model.tiles import tile_table
from undercroft.packs.chances import Links
from undercroft.packs.kinds import Kind
from undercroft.platformer.generate.content import GameContent, LevelContent
from undercroft.platformer.generate.mending import fill_passably
from undercroft.platformer.generate.painting import paint_plan
from undercroft.platformer.generate.rooms import Floorplan, room_grid, walk
from undercroft.platformer.generate.rows import Layout, LegendRow, Roll
from undercroft.platformer.generate.spawning import populate
from undercroft.platformer.ground import body_at, lay_terrain
from undercroft.platformer.prove.prover import prove_exit

TILES = tile_table(
    """
    0 . air
    1 < entrance
    2 > exit
    3 # brick solid
    4 @ bedrock solid
    5 ! fire deadly
    """,
    ("solid", "liquid", "deadly"),
)
LEGEND = {".": LegendRow(), "#": LegendRow(tile=Links("brick")), "E": LegendRow(role="door")}
HALL, WALL = "...... ...... ...... ######", "..#... ..#... ..#... ######"
HOLE = "...... ...... ...... ##..##"
ROOMS = {
    HALL: ("side", "corridor", "landing"),
    HOLE: ("open_drop",),
    "...... ...... E..... ######": ("start", "exit_from_side", "exit_from_above"),
    "...... ...... E..... ##..##": ("start_drop",),
}


def content_of(rooms, chain="coin 1/3"):
    layouts = [
        Layout(name=rows, area=("attic",), kind=kinds, rows=tuple(rows.split()), path="rooms.txt", lines=(1,))
        for rows, kinds in rooms.items()
    ]
    return LevelContent(
        GameContent(TILES, {"coin": Kind(name="coin", category="treasure")}, layouts, {}),
        depth=1,
        area_name="attic",
        themes=("attic",),
        tags=frozenset(),
        materials={"plain": Links("brick")},
        legend=LEGEND,
        rolls={"things": Roll(areas=("attic",), spot="floor", chain=Links(chain))},
    )


def build(content, seed, columns=4, rows=3):
    rng = Rng(seed)
    grid = room_grid(columns, rows, (6, 4))
    draft = paint_plan(Floorplan(grid, walk(grid, 0, rng)), 4 * rows + 2, False, content, rng)
    return draft, fill_passably(draft, content, partial(fill, draft, content, rng), rng)


def fill(draft, content, rng):
    draft.scan()
    populate(draft, content, rng)


def verdict(draft):
    terrain = lay_terrain(draft.width, draft.height, draft.cells, TILES)
    return prove_exit(terrain, body_at(draft.point(draft.entrance)), "the exit").status


@pytest.mark.parametrize("seed", range(10))
def test_its_levels_have_its_room_size_and_its_things_and_can_be_finished(seed):
    draft, trouble = build(content_of(ROOMS), seed)
    assert (draft.width, trouble, verdict(draft)) == (26, [], "finishable")
    assert {entity.kind for entity in draft.entities} == {"coin"}
    assert all(draft.is_solid(draft.cell(coin.x, coin.y + 1)) for coin in draft.entities)


@pytest.mark.parametrize("seed", range(10))
def test_rooms_and_rolls_that_bar_the_way_are_mended(seed):
    draft, trouble = build(content_of(ROOMS | {WALL: ("corridor",)}, "fire 1/2"), seed)
    assert (trouble, verdict(draft)) == ([], "finishable")


def test_rooms_that_always_bar_the_way_are_blamed():
    shut = ROOMS | {HOLE: (), HALL: ("open_drop",)}
    draft, trouble = build(content_of(shut), 0, columns=1)
    assert [room.role for room in trouble] == ["drop", "exit"]
    assert verdict(draft) == "impossible"
