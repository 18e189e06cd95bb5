import pickle
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from undercroft.core.grid import Grid, Rect
from undercroft.core.patches import patch
from undercroft.core.paths import Flood
from undercroft.core.rng import Rng
from undercroft.core.sight import field_of_view

sides = st.integers(1, 30)


def rows(cells, width):
    return ["".join(".#"[cell] for cell in cells[at : at + width]) for at in range(0, len(cells), width)]


def test_the_stream_is_splitmix64():
    rng = Rng(1234567)
    assert [rng.bits(), rng.bits()] == [6457827717110365317, 3203168211198807973]


def test_a_fork_depends_on_its_name_and_not_on_earlier_draws():
    used = Rng(1)
    used.bits()
    assert used.fork("walls", 2).bits() == Rng(1).fork("walls", 2).bits()
    assert len({Rng(1).fork(name, number).bits() for name in ("a", "b", "") for number in range(-2, 3)}) == 15


def test_a_pickled_stream_goes_on_where_it_was():
    rng = Rng(9)
    rng.bits()
    assert pickle.loads(pickle.dumps(rng)).bits() == rng.bits()


def test_draws_have_their_odds():
    rng = Rng(0)
    assert Counter(rng.weighted((6, 0, 3, 1)) for _ in range(10_000)) == pytest.approx(
        {0: 6000, 2: 3000, 3: 1000}, 0.1
    )
    assert Counter(rng.triangular(1, 3) for _ in range(9000)) == pytest.approx(
        {1: 2000, 2: 5000, 3: 2000}, 0.1
    )


@given(sides, sides, st.integers(0, 1000), st.integers(0, 6), st.integers(0, 2**64 - 1))
def test_a_patch_has_exactly_its_fill(width, height, fill, passes, key):
    assert abs(1000 * sum(patch(Rng(key), width, height, fill, passes)) - width * height * fill) <= 500


def test_smoothing_makes_blotches():
    def edges(mask):
        return sum(one != other for one, other in pairwise(mask))

    assert edges(patch(Rng(1), 40, 40, 300, 5)) < edges(patch(Rng(1), 40, 40, 300, 0)) / 3


def test_an_ellipse_is_round_and_touches_its_edges():
    grid = Grid(7, 5, "off", {"off": 0, "on": 1})
    grid.ellipse(grid.bounds, "on")
    assert rows(grid.buffer, 7) == [".#####.", "#######", "#######", "#######", ".#####."]


@given(*[st.integers(-3, 12)] * 4, st.sampled_from(["fill", "outline", "ellipse", "diamond"]))
def test_drawing_stays_in_bounds_or_is_refused(left, top, right, bottom, shape):
    grid = Grid(10, 10, "off", {"off": 0, "on": 1})
    grid.bounds = Rect(2, 2, 7, 7)
    try:
        getattr(grid, shape)(Rect(left, top, right, bottom), "on")
    except IndexError:
        assert min(left, top) < 2 or max(right, bottom) > 7
    else:
        cells = {(index % 10, index // 10) for index, cell in enumerate(grid.buffer) if cell}
        block = set(Rect(left, top, right, bottom).cells())
        rim = block - set(Rect(left, top, right, bottom).inset(1).cells())
        assert cells == {"fill": block, "outline": rim}.get(shape, cells & block)
        # Every shape spans its rectangle.
        assert all({cell[axis] for cell in cells} == {cell[axis] for cell in block} for axis in (0, 1))
    assert all(
        grid.bounds.contains(index % 10, index // 10) for index, cell in enumerate(grid.buffer) if cell
    )


def test_a_flood_counts_eight_way_steps_and_goes_on_through_an_opened_door():
    flood = Flood(b"########" b"#..#...#" b"#..+...#" b"########", 8, 9)  # fmt: skip
    flood.spread(bytes(code == ord(".") for code in range(256)))
    assert flood.reached() == [9, 10, 17, 18]
    flood.spread(bytes(chr(code) in ".+" for code in range(256)))
    assert flood.distance(14) == 5


@given(st.binary(min_size=225, max_size=225), st.integers(0, 14), st.integers(0, 14), st.integers(1, 9))
def test_a_field_of_view_holds_its_origin_and_nothing_beyond_its_radius(noise, x, y, radius):
    seen = field_of_view(bytes(byte > 200 for byte in noise), 15, x, y, radius)
    offsets = [(index % 15 - x, index // 15 - y) for index, cell in enumerate(seen) if cell]
    assert (0, 0) in offsets and all(max(abs(dx), abs(dy)) <= radius for dx, dy in offsets)


def test_sight_is_a_disc_but_a_square_at_radius_two():
    assert rows(field_of_view(bytes(25), 5, 2, 2, 2), 5) == ["#####"] * 5
    assert rows(field_of_view(bytes(49), 7, 3, 3, 3), 7)[:3] == ["..###..", ".#####.", "#######"]


def test_a_pillar_is_seen_and_casts_a_shadow():
    opaque = bytearray(45)
    opaque[2 * 9 + 2] = 1
    assert rows(field_of_view(opaque, 9, 0, 2, 12), 9)[2] == "###......"
