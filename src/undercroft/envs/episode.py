"""What an environment asks of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Self

from undercroft.envs.layout import Symbols
from undercroft.model.level import Level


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
