"""A walk, turn after turn: what the walker sees, and when he has won."""

from undercroft.core.sight import Sight
from undercroft.model.game import GameStatus
from undercroft.topdown.walker import TurnResult, Walker
from undercroft.topdown.winning import wins


class Walk:
    """A game's own walk says where stairs and falls lead."""

    def __init__(self, walker: Walker, radius: int) -> None:
        #: "dead" is a fall with no floor below.
        self.phase: GameStatus = "playing"
        self.steps = 0
        self._result = TurnResult("")
        self._enter(walker, radius)

    def _leave(self, way: str) -> None:
        """Go "down", "up" or to a "branch", or follow where he "fell"."""
        raise NotImplementedError

    def _enter(self, walker: Walker, radius: int) -> None:
        """Go on with a walker on another floor, where he sees this far."""
        state = walker.state
        self._walker, self._radius = walker, radius
        self._sight = Sight(state.cells, state.width, state.level.tileset.table("opaque"), state.memory)
        self._look()

    def _take_turn(self, move: int) -> int:
        """Count the cells of the floor that the turn showed him for the first time."""
        if self.phase != "playing":
            return 0
        self.steps += 1
        self._result = self._walker.turn(move)
        event = self._result.event
        if event == "step":
            return self._look()
        if event in ("blocked", "nothing"):
            return 0
        if event in ("down", "up", "branch", "fell"):
            self._leave(event)
        elif wins(self._walker.state, event):
            self.phase = "won"
        return self._look()

    def _look(self) -> int:
        index, width = self._walker.index, self._walker.width
        return self._sight.look(index % width, index // width, self._radius)
