"""Live proofs: caves with everything alive, and the copies that the search is made of."""

from collections.abc import Iterator
from itertools import pairwise

import undercroft as uc
from benchmarks.yardstick import Result, per_loop

RUNS = 4


def measure() -> Iterator[Result]:
    levels = [uc.generate("caves", seed, depth) for seed in range(1, RUNS + 1) for depth in range(1, 16)]
    proved = per_loop(len(levels), lambda: [uc.prove(level, monsters=True) for level in levels])
    yield Result("live cave proofs", proved, "proofs per loop", "40")

    for name, monsters in (("live", True), ("peaceful", False)):
        proofs = [uc.prove(level, monsters=monsters).inputs for level in levels]
        changes = sum(one != other for inputs in proofs for one, other in pairwise(inputs))
        yield Result(f"changes of buttons in {name} proofs", 30 * changes / sum(map(len, proofs)), "a second")

    games = [uc.CaveGame(level) for level in levels] * 50
    yield Result(
        "cave games saved", per_loop(len(games), lambda: [game.save() for game in games]), "per loop"
    )
