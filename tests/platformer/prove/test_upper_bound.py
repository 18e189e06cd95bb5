"""The upper bound must allow all that the real body does, or `impossible` would be a lie."""

import pytest
from msgspec.structs import replace

from tests.games.caves.prove.test_agreement import random_cave as random_jumble
from tests.platformer.drawn_caves import drawn
from undercroft._mode import is_compiled
from undercroft.core.rng import Rng
from undercroft.games.caves.play.ground import terrain_of
from undercroft.platformer.buttons import DOWN, JUMP, LEFT, RIGHT, RUN, UP
from undercroft.platformer.ground import body_at
from undercroft.platformer.motion import CLIMBING, HANGING, STANDING
from undercroft.platformer.prove import cave_hero_moves, upper_bound

WIDTH, HEIGHT = 16, 16
#: One or two things at a time, since a cave that has everything lets the model go everywhere.
THEMES = ["#", "L", "^", "HP", "-|", "~", "w", "u", "T", "B", "F", "_", "I", "B~", "BF_", "uw"]
SEEDS = range(2 * len(THEMES) if is_compiled() else len(THEMES))


def random_cave(seed):
    rng = Rng(seed)
    theme = THEMES[seed % len(THEMES)]
    cells = [["#" if rng.one_in(6) else "." for _ in range(WIDTH)] for _ in range(HEIGHT)]
    for _ in range(6):
        x, y, glyph = rng.below(WIDTH), rng.below(HEIGHT - 1), rng.pick(theme)
        cells[y][x] = glyph
        cells[y + 1][x] = rng.pick(["#", "#", glyph])
    x, y = rng.below(WIDTH), rng.below(HEIGHT - 1)
    cells[y][x], cells[y + 1][x] = "<", "#"
    return drawn(" ".join("".join(row) for row in cells), open_bottom=rng.one_in(3))


def random_warren(seed):
    """Tunnels with push blocks in them, and holes between."""
    rng = Rng(seed)
    rows = [[rng.pick("#######.." if y % 2 else ".......BB#") for _ in range(12)] for y in range(5)]
    rows[2 * rng.below(3)][rng.below(12)] = "<"
    return drawn(" ".join("".join(row) for row in rows))


def rests_of_random_play(level, rng, bouts):
    """Where he rests unharmed. Each bout goes on from an earlier resting place, so that play spreads out."""
    saved = {None: (terrain_of(level), body_at(level.entrance))}
    places = [None]
    for _ in range(bouts):
        terrain, body = (part.copy() for part in saved[rng.pick(places)])
        buttons = 0
        for _ in range(60):
            if rng.one_in(5):
                buttons = rng.pick([0, LEFT, RIGHT]) | rng.pick([0, 0, 0, UP, DOWN]) | rng.pick([0, RUN])
            buttons ^= JUMP if rng.one_in(4) else 0
            body.step(terrain, buttons)
            if body.harm:
                break
            if body.mode in (STANDING, HANGING, CLIMBING) or body.swimming:
                yield body.x, body.y
                place = body.x // 8, body.y // 8, len(terrain.changed)
                if place not in saved:
                    saved[place] = terrain.copy(), body.copy()
                    places.append(place)


def strays(seed, bouts, make=random_cave):
    level = make(seed)
    bound = upper_bound.UpperBound(terrain_of(level), body_at(level.entrance))
    return {(x, y) for x, y in rests_of_random_play(level, Rng(seed), bouts) if not bound.may_rest_at(x, y)}


@pytest.mark.parametrize("seed", SEEDS)
def test_random_real_play_never_rests_where_the_model_cannot(seed):
    assert not strays(seed, 300 if is_compiled() else 60)


@pytest.mark.parametrize("seed", SEEDS)
def test_nor_does_it_get_past_a_block_that_the_model_takes_to_be_jammed(seed):
    assert not strays(seed, 100 if is_compiled() else 20, random_warren)


def jumble_with_no_exit(seed):
    level = random_jumble(seed)
    return replace(level, exit=None, cells=level.cells.replace(bytes([level.tileset.id("exit")]), b"\0"))


@pytest.mark.parametrize("seed", SEEDS)
def test_nor_among_traps_and_odd_tiles_from_an_entrance_in_mid_air(seed):
    assert not strays(seed, 100 if is_compiled() else 20, jumble_with_no_exit)


def test_a_block_that_can_be_pushed_from_behind_jams_nothing():
    level = drawn(".......... .###.###.. <.B..B.... ##########")
    start = body_at(level.entrance)
    assert upper_bound.UpperBound(terrain_of(level), start).may_rest_at(5 * 16 + 8, start.y)


def test_the_comparison_notices_a_model_that_is_too_weak(monkeypatch):
    monkeypatch.setattr(cave_hero_moves, "STRIDE", 1)
    monkeypatch.setattr(upper_bound, "cave_hero_moves", cave_hero_moves.cave_hero_moves.__wrapped__)
    assert any(strays(seed, 100) for seed in SEEDS)


def far_off_jumble(seed):
    """A few tiles, among them blocks in mid-air, at the end of a corridor of any length."""
    rng = Rng(seed)
    run = rng.between(2, 14)
    rows = ["." * run + "".join(rng.pick(".......#BB_~") for _ in range(5)) for _ in range(4)]
    return drawn(" ".join([*rows[:-1], "<" + rows[-1][1:]]))


@pytest.mark.parametrize("seed", SEEDS)
def test_nor_past_blocks_that_land_before_he_comes(seed):
    assert not strays(seed, 200 if is_compiled() else 20, far_off_jumble)
