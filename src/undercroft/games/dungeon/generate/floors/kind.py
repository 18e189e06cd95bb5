"""The base class of the kinds of floor."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.content import Content
from undercroft.games.dungeon.generate.plan import FloorPlan
from undercroft.games.dungeon.rooms.catalogue import Catalogue
from undercroft.topdown.builders.builder import Builder
from undercroft.topdown.floor import Floor
from undercroft.topdown.painters.painter import Painter


class Workshop(NamedTuple):
    """What a run builds its floors with."""

    content: Content
    catalogue: Catalogue
    #: The run's own stream, for what is the same on every floor.
    rng: Rng
    #: A user's classes, for regular floors.
    builder: type[Builder] | None = None
    painter: type[Painter] | None = None


class FloorKind(ABC):
    def __init__(self, workshop: Workshop, plan: FloorPlan) -> None:
        self.workshop = workshop
        self.plan = plan

    @abstractmethod
    def attempt(self, streams: Rng) -> Floor:
        """Make the floor from these streams, or raise `Redraw`."""

    def blank(self, width: int, height: int, streams: Rng) -> Floor:
        return Floor(width, height, self.workshop.content, self.plan, streams)
