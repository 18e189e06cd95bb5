"""Prove many caves of every kind, and replay each proof through the game.

    python -m benchmarks.soak_caves [LEVELS]

Exits 1 unless every one is finished with no heart lost.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

import undercroft as uc

#: Besides whole runs as they fall, each seed gives these: a depth, and the features forced on it.
SPECIALS = (
    (3, ("snake_pit",)),
    (4, ("dark", "shop", "altar", "idol")),
    (6, ("flooded",)),
    (7, ("dark", "flooded", "graveyard")),
    (8, ("black_market",)),
    (9, ("moai",)),
    (11, ("alien_ship",)),
    (12, ("yeti_lair",)),
    (14, ("sacrifice_pit",)),
    (15, ("city_of_gold",)),
)


def caves_of(seed: int) -> Iterator[uc.Level]:
    yield from uc.generate_run("caves", seed)
    for depth, features in SPECIALS:
        yield uc.generate("caves", seed, depth, force=features)


def fault(level: uc.Level, proof: uc.Proof | None = None) -> str | None:
    """What is wrong with the level's proof, if anything."""
    proof = proof or uc.prove(level)
    if proof.status != "finishable":
        return proof.reason
    game = uc.CaveGame(level, peaceful=True)
    hearts = game.player.hearts
    for step, (buttons, point) in enumerate(zip(proof.inputs, proof.trail, strict=True)):
        game.step(buttons)
        if game.player.hearts != hearts or (game.player.x, game.player.y) != point:
            return f"the game departs from the proof at step {step}"
    return None if game.phase == "tally" else f"the game ends in the phase {game.phase!r}"


def main(total: int = 10_000) -> int:
    kinds: Counter[str] = Counter()
    faults = 0
    for level in islice((level for seed in count() for level in caves_of(seed)), total):
        kinds.update((level.area, *level.features))
        if problem := fault(level):
            faults += 1
            print(f"{level!r} {dict(level.options)}: {problem}")
    print(", ".join(f"{kind} {number}" for kind, number in sorted(kinds.items())))
    print(f"{total - faults} of {total} levels proved and replayed")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
