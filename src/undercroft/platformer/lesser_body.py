"""The cave game's own hero with something taken from him, to find how much of him a level asks for."""

from undercroft.platformer.body import Body, scaled
from undercroft.platformer.body_state import BodyState
from undercroft.platformer.terrain import Terrain


class LesserBody(Body):
    """He takes off at `percent` of his usual upward speed. Unless he `grabs`, he never hangs."""

    def __init__(self, x: int, y: int, percent: int = 100, grabs: bool = True) -> None:
        Body.__init__(self, x, y)
        self.percent, self.grabs = percent, grabs

    def copy(self) -> Body:
        twin = LesserBody.__new__(LesserBody)
        twin.load(self)
        return twin

    def load(self, other: BodyState) -> None:
        assert isinstance(other, LesserBody)
        lesser = other
        BodyState.load(self, lesser)
        self.percent, self.grabs = lesser.percent, lesser.grabs

    def catch_wall(self, terrain: Terrain, way: int, from_y: int) -> None:
        if self.grabs:
            Body.catch_wall(self, terrain, way, from_y)

    def start_flip(self, terrain: Terrain, way: int) -> None:
        if self.grabs:
            Body.start_flip(self, terrain, way)

    def _pull(self, terrain: Terrain, buttons: int, leaping: bool, flapping: bool, stuck: bool) -> None:
        if leaping:
            self.vy = scaled(self.vy, self.percent)
        Body._pull(self, terrain, buttons, leaping, flapping, stuck)
