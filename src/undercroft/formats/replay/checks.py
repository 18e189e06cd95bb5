"""The short check that a replay keeps for every step.

A fingerprint covers a game's whole state, so it means nothing to other rules, which keep other state. A check
covers only what a player could see, and is worked out the same way for good: it is what tells the step at
which an old replay stops playing out.
"""

from typing import Final
from zlib import crc32

from undercroft.model.game import ReplayableGame

CHECK_DIGITS: Final = 4


def check_of(game: ReplayableGame, given: int) -> str:
    """Hexadecimal digits for the step just played with this input."""
    cells, facts = game.visible_state()
    digest = crc32(ascii((given, game.steps, game.phase, facts)).encode(), crc32(cells))
    return f"{digest % 16**CHECK_DIGITS:0{CHECK_DIGITS}x}"
