"""All that play knows besides its level: the species, and a pack's kinds and tables."""

from collections.abc import Mapping
from functools import cached_property

from undercroft.games.caves.pack.tables import CaveTables
from undercroft.games.caves.play.species import Species
from undercroft.packs.pack import Pack


class Content:
    """A level stands alone, so its pack is the built-in one, and never the one that made the level."""

    def __init__(self, species: Mapping[str, Species], pack: Pack) -> None:
        self.species = species
        self.kinds = pack.kinds("caves")
        self._pack = pack

    @cached_property
    def tables(self) -> CaveTables:
        """Slow to read, and most levels are played without them."""
        return self._pack.prepared(CaveTables)

    def __reduce__(self) -> tuple[object, ...]:
        return Content, (self.species, self._pack)
