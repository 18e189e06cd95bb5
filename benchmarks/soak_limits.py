"""Prove walls and gaps just inside the largest that are not ruled out, for random heroes.

    python -m benchmarks.soak_limits [HEROES [FIRST_SEED]]

Half of the heroes are wall jumpers with air jumps, whose limits are the hardest to judge. Exits 1 unless each
climbs the highest wall with half a tile more in his jumps, and crosses a tile less than the widest gap.
"""

import random
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from typing import Final

import undercroft as uc
from undercroft.games.caves.play.ground import terrain_of
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.platformer.ground import body_at
from undercroft.platformer.prove.upper_bound import is_shut_in

#: In tiles.
RUN_UP, HIGHEST_WALL, WIDEST_GAP = 9, 20, 60
_IDS: Final = {tile.glyph: tile.id for tile in CAVE_TILES.by_id.values()}


def varied_hero(seed: int) -> uc.Hero:
    rng = random.Random(seed)
    return uc.Hero(
        jump_height=round(rng.uniform(1, 5), 2),
        jump_distance=round(rng.uniform(2, 8), 2),
        speed=round(rng.uniform(3, 14), 1),
        width=rng.choice([0.5, 0.75, 1, 1.4]),
        height=rng.choice([0.5, 0.9, 1.5, 1.9]),
        run_up=rng.choice([0, 0.1, 0.25, 0.5, 0.9]),
        air_control=rng.choice([1, 1, 0.6, 0.3, 0.1, 0]),
        variable_jump=rng.random() < 0.6,
        coyote_time=rng.choice([0, 0.1, 0.2]),
        air_jumps=rng.choice([0, 0, 1, 2]),
        dash=rng.choice([0, 0, 2, 4]),
        wall_jump=rng.random() < 0.35,
        ledge_grab=rng.random() < 0.25,
    )


def wall(height: int, hero: uc.Hero) -> uc.Level:
    """The entrance is far from the side, which is a wall to jump off too."""
    rows = ["." * 50 + ".>..", *["." * 50 + "####"] * height, "#" * 54]
    rows[-2] = "." * (50 - RUN_UP) + "<" + rows[-2][51 - RUN_UP :]
    rows[-1] = "." * (49 - RUN_UP) + rows[-1][49 - RUN_UP :]
    return _level(rows, hero)


def gap(width: int, hero: uc.Hero) -> uc.Level:
    ground = "." * 40 + "#" * (RUN_UP + 1) + "." * width + "####"
    return _level(["." * 40 + "<" + "." * (RUN_UP + width) + ".>..", *[ground] * 3], hero)


def _level(rows: list[str], hero: uc.Hero) -> uc.Level:
    glyphs, width = "".join(rows), len(rows[0])
    return uc.Level(
        style="caves",
        area="mines",
        width=width,
        height=len(rows),
        cells=bytes(_IDS[glyph] for glyph in glyphs),
        entrance=(glyphs.index("<") % width, glyphs.index("<") // width),
        exit=(glyphs.index(">"), 0),
        rules=uc.Rules(hero=hero, open_top=True),
    )


def first_ruled_out(
    make: Callable[[int, uc.Hero], uc.Level], hero: uc.Hero, sizes: Iterable[int]
) -> int | None:
    for size in sizes:
        level = make(size, hero)
        terrain = terrain_of(level)
        if is_shut_in(terrain, body_at(level.entrance, hero, terrain)):
            return size
    return None


def half_a_tile_higher(hero: uc.Hero) -> uc.Hero:
    """The half is shared among his jumps."""
    return hero.__replace__(jump_height=hero.jump_height + 0.5 / (1 + hero.air_jumps + hero.wall_jump))


def faults(hero: uc.Hero) -> Iterator[str]:
    jumps = 1 + hero.air_jumps
    too_high = first_ruled_out(wall, hero, range(int(hero.jump_height * jumps), HIGHEST_WALL + 1))
    height = HIGHEST_WALL if too_high is None else too_high - 1
    if (status := uc.prove(wall(height, half_a_tile_higher(hero))).status) != "finishable":
        yield f"a wall of {height} is {status}"
    too_wide = first_ruled_out(gap, hero, range(int(hero.jump_distance * jumps + hero.dash), WIDEST_GAP + 1))
    width = WIDEST_GAP if too_wide is None else too_wide - 2
    if (status := uc.prove(gap(width, hero)).status) != "finishable":
        yield f"a gap of {width} is {status}"


def seeds(first: int) -> Iterator[int]:
    """By turns: one of a wall jumper with air jumps, and one of any other hero."""

    def has_both(seed: int) -> bool:
        hero = varied_hero(seed)
        return hero.wall_jump and hero.air_jumps > 0

    others = (seed for seed in count(first) if not has_both(seed))
    for pair in zip(filter(has_both, count(first)), others, strict=True):
        yield from pair


def main(total: int = 1000, first: int = 200_000) -> int:
    failed, began = 0, time.process_time()
    for seed in islice(seeds(first), total):
        if found := list(faults(varied_hero(seed))):
            failed += 1
            print(f"seed {seed}: {', and '.join(found)} for {varied_hero(seed)}", flush=True)
    print(f"{total - failed} of {total} heroes judged closely in {time.process_time() - began:.0f} s")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
