"""People have shared seeds and published splits, so a seed keeps its tiles under every later generator."""

from hashlib import blake2b

import pytest

import undercroft as uc
from tests.catalogue import first_levels, second_levels


def digest_of_tiles(some_levels):
    digest = blake2b(digest_size=8)
    for level in some_levels:
        digest.update(repr((level.width, level.entrance, level.exit)).encode() + level.cells)
    return digest.hexdigest()


@pytest.mark.parametrize(
    ("style", "expected"), [("caves", "5c1d4c62f5a39999"), ("dungeon", "d9791d67cc9cbc04")]
)
def test_whole_runs_keep_their_tiles(style, expected):
    assert digest_of_tiles(level for seed in range(40) for level in uc.generate_run(style, seed)) == expected


@pytest.mark.parametrize(
    ("levels", "expected"), [(first_levels, "d0d09d99af1c4ea2"), (second_levels, "06dbeb5ad9c3b632")]
)
def test_levels_made_with_options_keep_their_tiles(levels, expected):
    assert digest_of_tiles(levels()) == expected
