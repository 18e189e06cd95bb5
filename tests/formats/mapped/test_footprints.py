"""Seen from above, what is drawn off the grid keeps to its own side of walls and doors."""

import pytest

import undercroft as uc
from tests.formats.mapped.maps import box, load, objects, tiles, write

pytestmark = pytest.mark.filterwarnings("error::undercroft.FormatWarning")
NORTH, SOUTH = box(1, 0, 1, 1), box(1, 6, 1, 1)
WALL = box(0, 3, 5, 1)


@pytest.fixture(params=[False, True], ids=["four-way", "eight-way"])
def floor(request, tmp_path):
    def read(walls, start=SOUTH, goal=NORTH, doors=(), keys=()):
        things = {"Walls": walls, "Start": [start], "Goal": [goal], "Doors": doors, "Keys": keys}
        path = write(
            tmp_path / "map.tmj", *(objects(name, *each) for name, each in things.items()), size=(5, 7)
        )
        names = {"solid": "Walls", "start": "Start", "goal": "Goal", "locks": {"Doors": "Keys"}}
        return load(path, style="dungeon", diagonals=request.param, **names)

    return read


@pytest.mark.parametrize(
    ("wall", "start"),
    [
        (WALL, box(2, 2.8, 1, 2)),
        (WALL, box(2, 3.3, 1, 1)),
        (box(0, 3, 5, 0.25), box(2.5, 3.7, 0, 0)),
        (box(0, 3.3, 5, 0.2), box(2.2, 3.55, 0.4, 0.4)),
    ],
)
def test_a_start_against_a_wall_makes_no_way_through_it(floor, wall, start):
    level = floor([wall], start)
    assert level.entrance == (2, 4) and uc.prove(level).status != "finishable"


def test_a_start_within_a_thin_wall_is_refused(floor):
    with pytest.raises(uc.UndercroftError, match="which side"):
        floor([box(0, 3.4, 5, 0.2)], box(2.5, 3.5, 0, 0))


@pytest.mark.parametrize("top", [3, 3.4, 3.9])
@pytest.mark.parametrize("keys", [[], [box(4, 6, 1, 1)]])
def test_a_thin_door_stays_in_its_thin_wall(floor, top, keys):
    level = floor([box(0, top, 2, 0.1), box(3, top, 2, 0.1)], doors=[box(2, top, 1, 0.1)], keys=keys)
    assert (uc.prove(level).status == "finishable") == bool(keys)


def test_a_point_just_beyond_a_thin_wall_stays_there(floor):
    with pytest.warns(uc.FormatWarning, match="wholly inside"):
        level = floor([box(0, 2.9, 5, 0.1)], start=NORTH, goal=box(2.5, 3.05, 0, 0))
    assert uc.prove(level).status == "unknown"


DOORWAY = [box(0, 3, 2, 1), box(3, 3, 2, 1)]


def test_a_start_before_a_thin_door_does_not_step_out_behind_it(floor):
    level = floor(DOORWAY, box(2.5, 3.7, 0, 0), doors=[box(2, 3, 1, 0.2)])
    assert uc.prove(level).status == "impossible"


@pytest.mark.parametrize(
    ("prize", "status"),
    [
        (box(0, 3.3, 1, 1), "finishable"),
        (box(0.5, 3.95, 0, 0), "finishable"),
        (box(0, 2.7, 1, 1), "impossible"),
        (box(0, 2.5, 1, 1.55), "impossible"),
        (box(0.5, 3, 0, 0), "impossible"),
    ],
)
def test_a_goal_or_key_that_is_mostly_in_a_wall_is_touched_where_it_sticks_out(floor, prize, status):
    levels = floor([WALL], goal=prize), floor(DOORWAY, doors=[box(2, 3, 1, 1)], keys=[prize])
    assert [uc.prove(level).status for level in levels] == [status] * 2


@pytest.mark.parametrize(
    ("key", "status"),
    [
        (box(0, 2.4, 1, 2), "unknown"),
        (box(2.2, 3.6, 0.6, 0.6), "unknown"),
        (box(2.2, 3.2, 0.6, 0.6), "impossible"),
        (box(0, 3.03, 1, 1), "impossible"),
    ],
)
def test_a_key_is_in_doubt_only_if_it_may_be_on_either_side(floor, key, status):
    assert uc.prove(floor(DOORWAY, doors=[box(2, 3, 1, 1)], keys=[key])).status == status


DOOR = box(2, 3, 1, 1)


@pytest.mark.parametrize(
    ("door", "prize", "status"),
    [
        (DOOR, DOOR, "impossible"),
        (DOOR, box(2.03, 3.04, 1, 1), "impossible"),
        (DOOR, box(2, 3.3, 1, 1), "unknown"),
        (DOOR, box(2, 1.5, 1, 2.8), "unknown"),
        (box(2, 3, 1, 0.2), box(2.2, 3.3, 0.6, 0.6), "unknown"),
        (box(2, 3, 1, 0.2), box(2, 2.4, 1, 1), "unknown"),
        (box(2, 3.4, 1, 0.2), box(2, 2.3, 1, 1), "impossible"),
        (box(2, 3.4, 1, 1), box(2.5, 4.2, 0, 0), "unknown"),
        (box(2, 3.4, 1, 1), box(2.5, 4.7, 0, 0), "finishable"),
    ],
)
def test_a_goal_or_key_by_a_door_is_sure_only_on_one_side_of_it(floor, door, prize, status):
    levels = floor(DOORWAY, doors=[door], goal=prize), floor(DOORWAY, doors=[door], keys=[prize])
    assert [uc.prove(level).status for level in levels] == [status] * 2


@pytest.mark.parametrize(("top", "status"), [(0, "impossible"), (0.3, "unknown")])
def test_a_door_that_is_a_tile_is_like_one_that_is_an_object(tmp_path, top, status):
    layers = tiles("Door", ".", "#", "."), objects("Key", box(0, 1 + top, 1, 1))
    level = load(
        write(tmp_path / "map.tmj", *layers), style="dungeon", start=[0, 2], goal="top", locks={"Door": "Key"}
    )
    assert uc.prove(level).status == status


def test_a_corner_that_sticks_out_of_two_walls_is_touched(floor):
    level = floor([WALL, box(3, 3, 2, 4)], goal=box(2.78, 3.28, 1, 1))
    assert uc.prove(level).status == "finishable"


def test_a_long_key_that_goes_through_a_wall_is_in_doubt(floor):
    assert uc.prove(floor(DOORWAY, doors=[DOOR], keys=[box(0, 1.2, 1, 3.2)])).status == "unknown"


def test_a_start_in_a_corner_does_not_follow_his_head_over_a_thin_wall(floor):
    walls = [box(0, 3.05, 5, 0.2), box(1.2, 0, 0.2, 7)]
    with pytest.raises(uc.UndercroftError, match="which side"):
        floor(walls, box(1.3, 2, 1, 2), goal=box(3, 0, 1, 1))
