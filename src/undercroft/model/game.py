"""What the tools ask of a game in play."""

from collections.abc import Hashable, Mapping
from typing import Any, Literal, Protocol, runtime_checkable

from undercroft.model.level import Level

GameStatus = Literal["playing", "won", "dead"]


class Game(Protocol):
    """Anyone's game. The same inputs from the same state must always give the same result."""

    @property
    def position(self) -> tuple[float, float]:
        """The hero's centre, in tiles from the top left. One who moves by whole cells gives his cell."""

    def step(self, buttons: Any, /) -> str:
        """Play one step with a `Button` set or a `Move`, and say "playing", "won" or "dead"."""

    def save(self) -> object:
        """The whole state, which later steps do not change."""

    def restore(self, saved: Any, /) -> None:
        """Go back to a saved state. It can be gone back to again."""


@runtime_checkable
class ReplayableGame(Game, Protocol):
    """A style's own game, which can be recorded. `Style.start_game` makes one."""

    #: How many steps have been played. A game that is over ignores the rest.
    steps: int

    @property
    def phase(self) -> str:
        """What `step` last said, or the game's own word for a pause between levels."""

    @property
    def level(self) -> Level: ...

    @property
    def fingerprint(self) -> str:
        """A digest of the whole state."""

    @property
    def settings(self) -> Mapping[str, Any]:
        """The keywords with which `Style.start_game` would make this game."""

    @property
    def visit(self) -> Hashable:
        """It takes a value that it never had whenever a level is begun afresh."""

    def visible_state(self) -> tuple[bytes, object]:
        """The cells, and plain data for all else that a player could see. Stored replays rely on its form."""
