"""Generate whole runs and their mines, prove every floor and replay every proof. Too long for CI.

python -m benchmarks.soak_dungeon [runs]
"""

import sys

import undercroft as uc


def is_finished(floor: uc.Level) -> bool:
    walk = uc.DungeonWalk(floor)
    for move in uc.prove(floor).inputs:
        walk.step(move)
    return walk.phase == "won"


def main(runs: int) -> int:
    floors = failures = 0
    for seed in range(runs):
        for floor in (
            *uc.generate_run("dungeon", seed),
            uc.generate("dungeon", seed, 11 + seed % 4, branch=1),
        ):
            floors += 1
            if not is_finished(floor):
                failures += 1
                print(floor.seed, floor.depth, floor.branch, uc.prove(floor), flush=True)
    print(f"{floors - failures:,} of {floors:,} floors from {runs:,} runs were proved and replayed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 5000))
