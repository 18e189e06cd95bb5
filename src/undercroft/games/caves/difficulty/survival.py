"""From the mishaps of a few runs to the chance of dying at each place.

Stretches are taken to be independent, so any run's stretch may follow any other's. That stands for far
more runs than were played, and a wound counts for as much as the wounds before it make likely.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Final

from undercroft.games.caves.difficulty.slips import MISSED, Mishap, runs_of
from undercroft.games.caves.play.populate import starting_progress
from undercroft.games.caves.play.step import MISHAPS
from undercroft.model.level import Level
from undercroft.model.proof import Proof
from undercroft.model.rating import CERTAIN, Place, Risks, chance_of_any

#: How much of what he met is counted. He slips in nearly every stretch, which overstates the terrain's part.
OF_MONSTERS, OF_TERRAIN = CERTAIN * 3 // 4, CERTAIN // 2
#: The runs do not show what he meets on the way back, so a missed way or a wound is also this likely his end.
SETBACK: Final = CERTAIN // 50
#: More hearts than this are counted as this many.
MOST_HEARTS: Final = 32


def risks_of(level: Level, proof: Proof) -> Risks:
    """Where he fails, on a level that this proof finishes."""
    return risks_from(runs_of(level, proof), min(starting_progress(level).hearts, MOST_HEARTS))


def risks_from(runs: Sequence[Sequence[Mishap]], hearts: int) -> Risks:
    stretches = defaultdict[int, list[Mishap]](list)
    for run in runs:
        for mishap in run:
            stretches[mishap.stretch].append(mishap)
    # By the hearts that he has lost, their chance, given that he has come this far.
    wounds, risks = [CERTAIN] + [0] * (hearts - 1), Counter[Place]()
    for stretch in sorted(stretches):
        after, spared = wounds[:], CERTAIN
        for _, place, lost in stretches[stretch]:
            chance = (OF_TERRAIN if place[2] in (*MISHAPS, MISSED) else OF_MONSTERS) // len(runs)
            fatal = chance * SETBACK // CERTAIN
            for before, likelihood in enumerate(wounds):
                share = likelihood * chance // CERTAIN
                after[before] -= share
                if before + lost < hearts:
                    after[before + lost] += share
                else:
                    fatal += share
            # A stretch's mishaps exclude each other, so each is reckoned among those whom the rest spared.
            risks[place] = chance_of_any((risks[place], fatal * CERTAIN // spared))
            spared -= fatal
        alive = sum(after)
        wounds = [likelihood * CERTAIN // alive for likelihood in after]
    return risks
