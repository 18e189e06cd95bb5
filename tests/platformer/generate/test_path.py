from statistics import fmean

import pytest

from undercroft.core.rng import Rng
from undercroft.platformer.generate.rooms import room_grid, walk


def test_the_walk_is_ten_rooms_long_on_average_and_mostly_ends_at_an_edge():
    walks = [walk(room_grid(4, 4, (10, 8)), seed % 4, Rng(seed)) for seed in range(4000)]
    assert fmean(map(len, walks)) == pytest.approx(9.9, abs=0.15)
    assert fmean(rooms[-1].x // 10 in (0, 3) for rooms in walks) == pytest.approx(0.75, abs=0.03)
