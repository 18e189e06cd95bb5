"""The buttons that a player is limited to, for a search on behalf of an agent."""

from collections.abc import Sequence
from typing import Final

from undercroft.games.caves.play.actions import BOMB, ROPE
from undercroft.platformer.buttons import DOWN, JUMP, LEFT, RIGHT, UP

#: How much it matters that a button is wrongly held or let go. Any other counts for 1.
WEIGHTS: Final = ((LEFT | RIGHT | JUMP, 4), (UP | DOWN, 2), (BOMB | ROPE, 16))


class Pad(dict[int, int]):
    """For any buttons, the nearest of the `choices`. Each is held for `hold` steps."""

    def __init__(self, choices: Sequence[int], hold: int) -> None:
        self.choices, self.hold = choices, hold

    def __missing__(self, wanted: int) -> int:
        def difference(choice: int) -> int:
            wrong = choice ^ wanted
            return wrong.bit_count() + sum(weight * (wrong & some).bit_count() for some, weight in WEIGHTS)

        self[wanted] = nearest = min(self.choices, key=difference)
        return nearest
