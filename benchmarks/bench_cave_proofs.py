"""Proving caves, the generator's quick check, and the step of the body that both are made of."""

from collections.abc import Iterator

import undercroft as uc
from benchmarks.yardstick import Result, per_loop
from undercroft.games.caves.play.ground import places_of, terrain_of
from undercroft.platformer.ground import body_at
from undercroft.platformer.prove.travel import check_travel

RUNS = 20


def measure() -> Iterator[Result]:
    levels = [level for seed in range(RUNS) for level in uc.generate_run("caves", seed)]
    proved = per_loop(len(levels), lambda: [uc.prove(level) for level in levels])
    yield Result("cave proofs", proved, "proofs per loop", "100")

    checks = [
        (
            level.cells,
            level.width,
            level.height,
            level.tileset,
            level.entrance,
            level.exit,
            places_of(level, "web"),
        )
        for level in levels
        if level.exit is not None
    ]
    checked = per_loop(len(checks), lambda: [check_travel(*check) for check in checks])
    yield Result("cave quick checks", checked, "checks per loop")

    plays = [(level, [int(buttons) for buttons in uc.prove(level).inputs]) for level in levels]

    def replay() -> None:
        for level, inputs in plays:
            terrain, body = terrain_of(level), body_at(level.entrance)
            for buttons in inputs:
                body.step(terrain, buttons)

    steps = sum(len(inputs) for _, inputs in plays)
    yield Result("cave movement, called from Python", per_loop(steps, replay), "steps per loop")
