"""Seen from above, what is drawn off the grid keeps to its own side of walls and doors."""

import pytest

import undercroft as uc
from tests.formats.mapped.maps import box, load, objects, write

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
