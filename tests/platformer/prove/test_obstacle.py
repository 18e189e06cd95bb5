import pickle

import pytest
from msgspec.structs import replace

from tests.platformer.drawn_caves import drawn
from undercroft import prove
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
