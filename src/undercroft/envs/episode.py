"""What an environment asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Self

from undercroft.envs.layout import UNSEEN, Symbols
from undercroft.model.level import Level
from undercroft.packs.kinds import Kind
from undercroft.render.text import ENTITY_LOOKS, title


class Episode(ABC):
    """One level in play. An input is a step's buttons or a turn's move, as a plain integer."""

    def __init__(self, level: Level, ids: Mapping[str, int]) -> None:
        self.level = level
        self.ids = ids
        self.steps = 0
        self.won = self.over = False
        self._plan: Sequence[int] = ()
        self._planned_at = 0

    @abstractmethod
    def step(self, held: int) -> Mapping[str, int]:
        """Play one input, and count what it earned under the names of the rewards."""

    @abstractmethod
    def observe(self) -> Symbols:
        """New arrays, which nothing else refers to."""

    @abstractmethod
    def copy(self) -> Self: ...

    @abstractmethod
    def _search(self) -> Sequence[int]:
        """Inputs that finish the level from here, or none."""

    @abstractmethod
    def _finishes(self, inputs: Sequence[int]) -> bool: ...

    def way_out(self) -> Sequence[int]:
        """The inputs that finish the level from here.

        A plan is kept for as long as it works. Two searches may choose different ways, so a player who took
        only the first input of each new one could dither for ever.
        """
        if self.over:
            return ()
        rest = self._plan[self.steps - self._planned_at :]
        if not (rest and self._finishes(rest)):
            self._plan = rest = self._search()
            self._planned_at = self.steps
        return rest

    def as_text(self, kinds: Mapping[str, Kind], player: str) -> str:
        """The observation in the glyphs of the text map, with the `player`'s in the middle."""
        seen, tiles = self.observe(), self.level.tileset.by_id
        rows = [
            [" " if sight == UNSEEN else tiles[tile].glyph for tile, sight in zip(*row, strict=True)]
            for row in zip(seen["tiles"].tolist(), seen["sight"].tolist(), strict=True)
        ]
        categories = {self.ids[name]: kind.category for name, kind in kinds.items() if name in self.ids}
        for layer in seen["objects"], seen["actors"]:
            for y, x in zip(*layer.nonzero(), strict=True):
                # Traps have no glyph of their own: their tiles show them.
                if look := ENTITY_LOOKS.get(categories.get(layer[y, x], "prop")):
                    rows[y][x] = look[0]
        rows[len(rows) // 2][len(rows[0]) // 2] = player
        return "\n".join([f"{title(self.level)}; step {self.steps}", *map("".join, rows)])
