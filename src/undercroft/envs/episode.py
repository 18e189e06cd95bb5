"""What an environment asks of a game."""

from collections.abc import Hashable, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple, Self

from undercroft.envs.layout import Symbols
from undercroft.model.level import Level

#: The player's pixel in his cell; his figure's name, pose and mirroring; the figures of his status.
Portrait = tuple[int, int, tuple[str, str, bool], Sequence[str]]


class Controls(NamedTuple):
    """What an agent can do."""

    #: What each action holds: a step's buttons or a turn's move, as a plain integer.
    inputs: tuple[int, ...]
    #: The steps of the game for which an action is held.
    frame_skip: int = 1


class Episode:
    """One level in play. Its steps are the agent's, each of which may be several of the game's."""

    def __init__(self, level: Level, ids: Mapping[str, int], controls: Controls) -> None:
        self.level, self.ids, self.controls = level, ids, controls
        self.won = self.over = False
        #: What its small pictures are drawn from, once there has been one.
        self.look: Hashable = None
        #: The input and the frame skip of each step so far. A snapshot may pass between environments.
        self.played: list[tuple[int, int]] = []
        #: By a step, the expert's plan from there.
        self.plans: dict[int, Any] = {}

    def play(self, held: int, times: int, worth: Mapping[str, float]) -> float:
        """Hold an input for some steps of the game, and add up what the events are `worth`."""
        raise NotImplementedError

    def window(self, count: int) -> Any:
        """Room for so many symbolic observations, whose `symbols()` are new arrays with a row for each."""
        raise NotImplementedError

    def show(self, window: Any, slot: int) -> None:
        """Write the observation into a row that is still blank."""
        raise NotImplementedError

    def symbols(self) -> Symbols:
        """A batch of this one observation."""
        window = self.window(1)
        self.show(window, 0)
        seen: Symbols = window.symbols()
        return seen

    def portrait(self) -> Portrait:
        """What a small picture shows that the symbolic maps do not."""
        raise NotImplementedError

    def restarted(self) -> Self:
        raise NotImplementedError

    def fingerprint(self) -> str:
        """It covers the whole state of the game."""
        raise NotImplementedError

    def search(self) -> Sequence[int]:
        """Inputs that finish the level from here, or none. They depend on the state and controls alone."""
        raise NotImplementedError

    @property
    def steps(self) -> int:
        return len(self.played)

    def copy(self) -> Self:
        twin = copy(self)
        twin.played, twin.plans = self.played.copy(), self.plans.copy()
        return twin

    def controlled(self, controls: Controls) -> Self:
        """A copy for an agent with these controls."""
        twin = self.copy()
        if controls != self.controls:
            twin.controls, twin.plans = controls, {}
        return twin
