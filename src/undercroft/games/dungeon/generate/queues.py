# cython: nonecheck=True
"""The queues of special and secret rooms, which last the whole run."""

from collections.abc import Mapping

from undercroft.core.rng import Rng
from undercroft.games.dungeon.pack.rows import RoomSpec

#: The odds of taking the first, second or third kind that is allowed.
PLACES = (6, 3, 1)


class RoomQueue:
    """Kinds of room in a shuffled order. One that is taken goes to the back, so all get their turn."""

    def __init__(self, sets: list[list[str]], specs: Mapping[str, RoomSpec], rng: Rng) -> None:
        """Shuffle each set by itself, then deal from the sets in turn."""
        self.specs = specs
        self.rng = rng
        self.order: list[str] = []
        shuffled = [list(kinds) for kinds in sets]
        for kinds in shuffled:
            rng.shuffle(kinds)
        for place in range(max(map(len, shuffled))):
            self.order += [kinds[place] for kinds in shuffled if place < len(kinds)]

    def take(self, allowed: frozenset[str], chosen: list[str]) -> None:
        """Add one of the allowed kinds to `chosen`, unless it or one of its family is there already."""
        families = [self.specs[kind].family for kind in chosen]
        skips = self.rng.weighted(PLACES)
        taken = None
        for kind in self.order:
            if kind not in allowed or kind in chosen:
                continue
            family = self.specs[kind].family
            if not family or family not in families:
                taken = kind
                if skips == 0:
                    break
                skips -= 1
        if taken is not None:
            self.order.remove(taken)
            self.order.append(taken)
            chosen.append(taken)
