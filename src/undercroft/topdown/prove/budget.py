"""How much work a proof of a floor may take. A step is what a search spends on one cell."""

from typing import Final

BASE: Final = 10_000_000
PER_CELL: Final = 400

#: What other work costs, in steps: a thing looked at in plain Python, a turn of the walk, a set of doors.
LOOK: Final = 30
TURN: Final = 150
STATE: Final = 1_500


class OutOfBudgetError(Exception):
    pass


class Budget:
    def __init__(self, steps: int) -> None:
        self.left = steps

    @classmethod
    def of_floor(cls, cells: int) -> "Budget":
        return cls(BASE + PER_CELL * cells)

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfBudgetError

    def share(self, parts: int) -> "Budget":
        """Set aside one of so many parts of what is left, for work that may fail without harm."""
        steps = max(self.left, 0) // parts
        self.left -= steps
        return Budget(steps)
