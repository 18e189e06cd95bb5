"""Proofs for any hero, on random side-scrolling levels such as other games have.

Levels are drawn with no regard to their heroes, so some of their walls and gaps lie at his very limit.
`python -m benchmarks.bench_heroes COUNT` measures fewer, and lists the seeds that are `unknown`.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator

import undercroft as uc
from benchmarks.yardstick import Result, loop_seconds
from undercroft.core.rng import Rng
from undercroft.model.parts import Entity
from undercroft.model.rules import Rules
from undercroft.styles import STYLES

LEVELS, WIDTH, HEIGHT = 1000, 200, 15
#: The rows that the top of the ground may be in.
HIGHEST, LOWEST = 6, HEIGHT - 2


def random_hero(seed: int) -> uc.Hero:
    rng = Rng(seed).fork("hero")
    width, height = rng.pick([(0.75, 0.9)] * 3 + [(0.5, 0.5), (1, 1), (0.8, 1.5), (0.9, 1.9), (1.4, 1.8)])
    return uc.Hero(
        jump_height=rng.between(18, 52) / 10,
        jump_distance=rng.between(30, 80) / 10,
        speed=rng.between(5, 12),
        width=width,
        height=height,
        run_up=rng.pick([0, 0, 0.1, 0.25, 0.5]),
        air_control=rng.pick([1, 1, 1, 0.6, 0.3]),
        variable_jump=not rng.one_in(4),
        coyote_time=rng.pick([0, 0, 0.1]),
        air_jumps=rng.pick([0, 0, 0, 0, 1, 1, 2]),
        dash=rng.pick([0, 0, 0, 0, 2, 4]),
        wall_jump=rng.one_in(5),
        ledge_grab=rng.one_in(5),
        climbs=not rng.one_in(8),
        swims=not rng.one_in(8),
        safe_fall=rng.pick([None, None, None, None, 6, 9]),
    )


class _Course:
    """A level as it is drawn, one stretch after another, from the left."""

    def __init__(self, rng: Rng) -> None:
        self.rng = rng
        self.rows = [["."] * WIDTH for _ in range(HEIGHT)]
        self.x, self.ground = 0, LOWEST - 1
        self.tallest, self.widest = rng.between(2, 5), rng.between(3, 8)

    def lay(self, columns: int, top: int, filling: str = ".") -> None:
        """Rock from the row `top` down, and the filling between that and the level of the ground."""
        for x in range(self.x, self.x + columns):
            for y in range(min(top, self.ground), HEIGHT):
                self.rows[y][x] = "#" if y >= top else filling
        self.x += columns

    def hang(self, left: int, columns: int, y: int) -> None:
        self.rows[max(1, y)][left : left + columns] = self.rng.pick("#-") * columns

    def flat(self, columns: int = 0) -> None:
        self.lay(columns or self.rng.between(2, 6), self.ground)

    def step(self) -> None:
        self.ground = max(HIGHEST, min(LOWEST, self.ground + self.rng.between(-self.tallest, self.tallest)))

    def wall(self) -> None:
        self.lay(self.rng.between(1, 3), max(2, self.ground - self.rng.between(1, self.tallest)))

    def gap(self) -> None:
        self.lay(self.rng.between(1, self.widest), HEIGHT)

    def bridged_gap(self) -> None:
        for _ in range(self.rng.between(1, 2)):
            self.gap()
            columns = self.rng.between(1, 3)
            self.lay(columns, HEIGHT)
            self.hang(self.x - columns, columns, self.ground - self.rng.below(self.tallest))
        self.gap()

    def platforms(self) -> None:
        self.flat(8)
        self.hang(self.x - 7, self.rng.between(2, 4), self.ground - self.rng.between(3, 4))
        self.hang(self.x - 4, self.rng.between(2, 3), self.ground - self.rng.between(6, 7))

    def lava(self) -> None:
        self.lay(self.rng.between(1, self.widest - 1), self.ground + 1, "L")

    def hazard(self) -> None:
        self.flat(columns := self.rng.between(1, 2))
        self.rows[self.ground - 1][self.x - columns : self.x] = "L" * columns

    def pool(self) -> None:
        self.lay(self.rng.between(3, 9), min(HEIGHT - 1, self.ground + self.rng.between(1, 4)), "~")

    def ladder(self) -> None:
        top = max(3, self.ground - self.rng.between(3, 6))
        self.flat(1)
        for y in range(top, self.ground):
            self.rows[y][self.x - 1] = "P" if y == top else "H"
        self.lay(self.rng.between(2, 4), top)


def random_level(seed: int) -> uc.Level:
    """It carries `random_hero(seed)`, and its goal is its last column."""
    rng = Rng(seed).fork("level")
    course = _Course(rng)
    course.flat(5)
    entrance = 2, course.ground - 1
    stretches = [course.step, course.gap] * 3 + [course.wall, course.platforms] * 2
    stretches += [course.bridged_gap, course.lava, course.hazard, course.pool]
    stretches += [course.ladder] * rng.below(2)
    pickups = []
    while course.x < WIDTH - 38:
        rng.pick(stretches)()
        course.flat()
        if rng.one_in(3):
            pickups.append((course.x - 1, max(0, course.ground - rng.between(1, 6))))
    while course.x < WIDTH - 15:
        rng.pick([course.step, course.wall, course.gap])()
        course.flat()
    course.flat(WIDTH - course.x)
    ids = {tile.glyph: tile.id for tile in STYLES["caves"].tiles.by_id.values()}
    goal = tuple((WIDTH - 1, y) for y in range(course.ground))
    return uc.Level(
        style="caves",
        area="mines",
        width=WIDTH,
        height=HEIGHT,
        cells=bytes(ids[glyph] for row in course.rows for glyph in row),
        entrance=entrance,
        exit=goal[-1],
        entities=tuple(Entity("emerald", "treasure", x, y) for x, y in pickups if course.rows[y][x] == "."),
        rules=Rules(hero=random_hero(seed), goal=goal, open_top=True, touch_kills=True),
    )


def _verdicts(count: int) -> list[tuple[str, float]]:
    """For each seed: the verdict, and the seconds that it took."""
    verdicts = []
    for level in map(random_level, range(count)):
        start = time.process_time()
        verdicts.append((uc.prove(level).status, time.process_time() - start))
    return verdicts


def _results(verdicts: list[tuple[str, float]]) -> Iterator[Result]:
    speed = len(verdicts) * loop_seconds() / sum(seconds for _, seconds in verdicts)
    yield Result("side-scrolling proofs, varied heroes", speed, "proofs per loop", "50")
    for status, count in sorted(Counter(status for status, _ in verdicts).items()):
        target = "under 2" if status == "unknown" else ""
        yield Result(f"  {status}", 100 * count / len(verdicts), "per cent", target)
        spent = sum(seconds for other, seconds in verdicts if other == status)
        yield Result(f"  {status} alone", count * loop_seconds() / spent, "proofs per loop")


def measure() -> Iterator[Result]:
    return _results(_verdicts(LEVELS))


if __name__ == "__main__":
    found = _verdicts(int(sys.argv[1]))
    for result in _results(found):
        print(f"{result.name:<40}{result.value:8.1f} {result.unit}")
    print("unknown:", *(seed for seed, (status, _) in enumerate(found) if status == "unknown"))
