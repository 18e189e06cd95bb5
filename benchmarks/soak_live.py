"""Prove many caves with everything alive, or win many runs, and replay each proof through the game.

    python -m benchmarks.soak_live caves [LEVELS]
    python -m benchmarks.soak_live runs [RUNS]

It names each that is not proved, or needs a bomb or a rope. Exits 1 if a proof does not play out.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

import undercroft as uc
from benchmarks.soak_caves import caves_of

TOOLS = uc.Button.BOMB | uc.Button.ROPE


def live_caves() -> Iterator[uc.Level]:
    """Caves of every area and special kind, but the boss's."""
    return (level for seed in count(100) for level in caves_of(seed) if not level.rules.boss)


def outcome(game: uc.CaveGame, proof: uc.Proof, ending: str) -> str:
    if proof.status != "finishable":
        return "unknown"
    hurt = False
    for buttons in proof.inputs:
        game.step(buttons)
        hurt = hurt or any(event.name == "hurt" for event in game.events)
    if game.phase != ending or (hurt and ending != "won"):
        return "wrong"
    return "hurt" if hurt else "with tools" if any(held & TOOLS for held in proof.inputs) else "clean"


def summary(outcomes: Counter[str]) -> str:
    return ", ".join(f"{number} {result}" for result, number in outcomes.most_common())


def main(what: str = "caves", total: str = "") -> int:
    if what == "runs":
        seeds = range(100, 100 + int(total or 200))
        trials = ((f"run {seed}", uc.CaveGame.run(seed), uc.prove_run(seed), "won") for seed in seeds)
    else:
        trials = (
            (f"{level!r} {dict(level.options)}", uc.CaveGame(level), uc.prove(level, monsters=True), "tally")
            for level in islice(live_caves(), int(total or 10_000))
        )
    outcomes: Counter[str] = Counter()
    for name, game, proof, ending in trials:
        outcomes[result := outcome(game, proof, ending)] += 1
        if result != "clean":
            print(f"{name}: {result}: {proof.reason}", flush=True)
        if what == "runs" or outcomes.total() % 100 == 0:
            print(summary(outcomes), file=sys.stderr)
    print(summary(outcomes))
    return 1 if outcomes["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
