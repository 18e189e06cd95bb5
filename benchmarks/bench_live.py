"""Live proofs: caves with everything alive, and the copies that the search is made of."""

from collections.abc import Iterator
from itertools import islice, pairwise

import undercroft as uc
from benchmarks.soak_live import live_caves
from benchmarks.yardstick import Result, cpu_seconds, loop_seconds, per_loop

#: A few hard levels take most of the time, so a small sample flatters.
LEVELS = 1000


def measure() -> Iterator[Result]:
    levels, live = list(islice(live_caves(), LEVELS)), list[uc.Proof]()
    seconds = cpu_seconds(lambda: live.extend(uc.prove(level, monsters=True) for level in levels))
    yield Result("live cave proofs", LEVELS * loop_seconds() / seconds, "proofs per loop", "40")

    for name, proofs in (("live", live), ("peaceful", list(map(uc.prove, levels)))):
        changes = sum(one != other for proof in proofs for one, other in pairwise(proof.inputs))
        steps = sum(len(proof.inputs) for proof in proofs)
        yield Result(f"changes of buttons in {name} proofs", 30 * changes / steps, "a second")

    games = [uc.CaveGame(level) for level in levels] * 3
    yield Result(
        "cave games saved", per_loop(len(games), lambda: [game.save() for game in games]), "per loop"
    )
