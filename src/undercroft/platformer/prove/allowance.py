"""How much the upper bound may do for one level. It is counted, so the verdict is the same everywhere."""

from typing import Final

#: In passes over a row of pixels. A wide row counts for more.
MOST_WORK: Final = 5_000_000
#: The search keeps its own memory meanwhile, and the two together must stay well under 500 MB.
MOST_BYTES: Final = 120_000_000


class AllowanceSpentError(Exception):
    """The level is too much for the model, which therefore rules nothing out."""


class Allowance:
    def __init__(self, width: int) -> None:
        self._left, self._row = MOST_WORK, 1 + width // 100
        self.most_bytes = MOST_BYTES

    def spend(self, passes: int) -> None:
        self.spend_plain(passes * self._row)

    def spend_plain(self, passes: int) -> None:
        """For work that has been counted with its width."""
        self._left -= passes
        if self._left < 0:
            raise AllowanceSpentError
