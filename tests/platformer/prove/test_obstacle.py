import pickle

import pytest
from msgspec.structs import replace

from tests.formats.mapped.maps import box, load, objects, tiles, write
from tests.platformer.drawn_caves import drawn
from undercroft import Hero, prove
from undercroft.platformer.prove.obstacle import describe

HILL_BEYOND = """
    ..............................
    .......................#......
    ......................##......
    .....................###......
    ....................####......
    .....#.............#####......
    .....#............######......
    <....#...........#######.....>
"""
LAVA_BEFORE_A_HILL = """
    ........................
    ...................#....
    ..................##....
    .................###....
    ................####....
    <..............#####...>
    ###LLLLLLLLL############
"""


def mirrored(picture):
    return " ".join(row[::-1] for row in picture.split())


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        (HILL_BEYOND, ("wall", 6, 6, 3)),
        (mirrored(HILL_BEYOND), ("wall", 25, 6, 3)),
        (LAVA_BEFORE_A_HILL, ("lava", 4, 7, 9)),
        (mirrored(LAVA_BEFORE_A_HILL), ("lava", 13, 7, 9)),
        ("<.#> ..##", ("walled_off", 3, 2, 1)),
        ("<.B..>", ("jam", 6, 1, 1)),
    ],
)
def test_the_first_thing_that_stops_him_is_blamed(picture, expected):
    proof = prove(drawn(picture))
    obstacle = proof.obstacle
    assert (obstacle.kind, obstacle.x, obstacle.y, obstacle.size) == expected
    assert obstacle.stop in proof.reached
    assert proof.reason.endswith(describe(obstacle, "the exit"))
    assert pickle.loads(pickle.dumps(proof)) == proof


def test_nothing_is_blamed_where_there_is_nothing_to_point_at():
    assert prove(drawn("<.>")).obstacle is None
    assert prove(replace(drawn("<.."), exit=None)).obstacle is None


HALL = "############ ............ ............ ............ ............ ............ ############"
PIT = HALL[:-12] + "##.......###"
RAMP = HALL[:-25] + "...../...... ############"
LOW, HIGH = box(1.2, 5, 0.5, 1), box(1.2, 2, 0.5, 1)


@pytest.mark.parametrize(
    ("ground", "start", "thin", "goal", "expected"),
    [
        *(
            (HALL, LOW, box(x, top, 0.125, 6 - top), goal, expected)
            for x in (5, 5.4, 5.875)
            for goal in (box(x + 0.125, 5, 0.5, 1), box(10, 5, 1, 1))
            for top, expected in ((3, ("wall", 5, 3, 3)), (1, ("walled_off", 5, 5, 1)))
        ),
        (HALL, box(10, 5, 0.5, 1), box(5.4, 3, 0.125, 3), box(5, 5, 0.3, 1), ("wall", 5, 3, 3)),
        *(
            (HALL, start, box(0, y, 12, 0.125), goal, ("walled_off", 1, 3, 1))
            for y in (3, 3.4, 3.875)
            for start, goal in ((HIGH, LOW), (LOW, HIGH))
        ),
        (RAMP, LOW, box(5.4, 1, 0.125, 5), box(10, 5, 1, 1), ("walled_off", 5, 5, 1)),
        # A wall that he does not get to, or that he gets over, is not to blame.
        (PIT, LOW, box(10.8, 1, 0.125, 5), box(10.1, 5, 0.3, 1), ("gap", 2, 6, 7)),
        (PIT, box(0, 5, 0.5, 1), box(0.9, 5, 0.1, 1), box(10, 5, 1, 1), ("gap", 2, 6, 7)),
    ],
)
def test_a_thin_wall_or_floor_is_blamed_if_it_is_what_stops_him(
    tmp_path, ground, start, thin, goal, expected
):
    layers = tiles("Main", *ground.split()), objects("Thin", thin), objects("S", start), objects("G", goal)
    level = load(write(tmp_path / "map.tmj", *layers), solid=["Main", "Thin"], start="S", goal="G")
    proof = prove(level, hero=Hero(jump_height=1.5, jump_distance=3))
    obstacle = proof.obstacle
    assert (obstacle.kind, obstacle.x, obstacle.y, obstacle.size) == expected
    assert f"column {obstacle.x}" in proof.reason.rpartition(", and ")[2]
