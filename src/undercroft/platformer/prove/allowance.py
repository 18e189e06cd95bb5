"""How much the upper bound may do for one level. It is counted, so the verdict is the same everywhere."""

from typing import Final

#: In passes over a row of pixels. A wide row counts for more.
MOST_WORK: Final = 5_000_000
MOST_BYTES: Final = 100_000_000


class AllowanceSpentError(Exception):
    """The level is too much for the model, which therefore rules nothing out."""


class Allowance:
    def __init__(self, width: int) -> None:
        self._passes = MOST_WORK // (1 + width // 100)
        #: How many rows of pixels may be kept at once, with their keys.
        self.most_rows = MOST_BYTES // (200 + 9 * width // 4)

    def spend(self, passes: int) -> None:
        self._passes -= passes
        if self._passes < 0:
            raise AllowanceSpentError
