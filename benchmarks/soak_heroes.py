"""Generate caves of every kind for twenty heroes, prove each, and replay the proof through both games.

    python -m benchmarks.soak_heroes [LEVELS]

Exits 1 unless every one is made and finished with no heart lost.
"""

import sys
import time
from collections.abc import Iterator
from itertools import count, islice
from typing import Any, Final

import undercroft as uc
from benchmarks.soak_caves import SPECIALS, fault

HEROES: Final = {
    "plain": uc.Hero(jump_height=3.4, jump_distance=5),
    "weak": uc.Hero(jump_height=2.1, jump_distance=4, speed=6),
    "tall": uc.Hero(jump_height=3, jump_distance=5, height=1.8),
    "tallest and weak": uc.Hero(jump_height=2.1, jump_distance=4, width=1, height=2),
    "wide": uc.Hero(jump_height=2.5, jump_distance=5, width=1.5),
    "big": uc.Hero(jump_height=3, jump_distance=6, width=2, height=2),
    "giant": uc.Hero(jump_height=4, jump_distance=7, width=3, height=3),
    "tiny": uc.Hero(jump_height=2.2, jump_distance=4, width=0.3, height=0.4),
    "strong": uc.Hero(jump_height=6, jump_distance=10, speed=12),
    "fast": uc.Hero(jump_height=3, jump_distance=9, speed=20),
    "slow": uc.Hero(jump_height=2.3, jump_distance=4, speed=3),
    "double jumper": uc.Hero(jump_height=1.3, jump_distance=2.5, air_jumps=1),
    "dasher": uc.Hero(jump_height=2.2, jump_distance=3, dash=4, coyote_time=0.1),
    "wall jumper": uc.Hero(jump_height=2.5, jump_distance=4, wall_jump=True, climbs=False),
    "ledge grabber": uc.Hero(jump_height=1.3, jump_distance=4, ledge_grab=True, safe_fall=8),
    "landlubber": uc.Hero(jump_height=2.2, jump_distance=4, climbs=False, swims=False),
    "heavy": uc.Hero(jump_height=2.1, jump_distance=4, height=1.5, safe_fall=3),
    "brittle": uc.Hero(jump_height=2.1, jump_distance=4, safe_fall=2.5, climbs=False, swims=False),
    "stiff": uc.Hero(jump_height=3, jump_distance=5, variable_jump=False, height=1.4),
    "skater": uc.Hero(jump_height=3, jump_distance=6, speed=10, run_up=0.6, air_control=0.4),
}


def requests() -> Iterator[tuple[str, int, int, dict[str, Any]]]:
    """A hero's name, a seed, a depth and options: whole runs, special levels and the other directions."""
    for turn in count():
        asked: list[tuple[int, dict[str, Any]]] = [(depth, {}) for depth in range(1, 17)]
        asked += [(depth, {"force": features}) for depth, features in SPECIALS]
        asked += [
            (1 + turn % 15, {"direction": "up"}),
            (1 + turn % 15, {"direction": "right", "size": (6, 1)}),
        ]
        for depth, options in asked:
            for number, name in enumerate(HEROES):
                yield name, turn * len(HEROES) + number, depth, options


def hero_fault(level: uc.Level) -> str | None:
    """What is wrong with the level's proof, in the cave game or in the bare one."""
    proof = uc.prove(level)
    if problem := fault(level, proof):
        return problem
    game = uc.PlatformGame(level)
    statuses = [game.step(buttons) for buttons in proof.inputs]
    return None if statuses[-1] == "won" else f"the platform game ends as {statuses[-1]!r}"


def main(total: int = 10_000) -> int:
    faults = 0
    made, seconds = dict.fromkeys(HEROES, 0), dict.fromkeys(HEROES, 0.0)
    for name, seed, depth, options in islice(requests(), total):
        began = time.process_time()
        try:
            problem = hero_fault(uc.generate("caves", seed, depth, hero=HEROES[name], **options))
        except uc.UndercroftError as error:
            problem = str(error)
        seconds[name] += time.process_time() - began
        made[name] += 1
        if problem:
            faults += 1
            print(f"{name}, seed {seed}, depth {depth} {options}: {problem}")
    print(", ".join(f"{name} {1000 * seconds[name] / max(made[name], 1):.0f} ms" for name in HEROES))
    print(f"{total - faults} of {total} levels made, proved and replayed in {sum(seconds.values()):.0f} s")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
