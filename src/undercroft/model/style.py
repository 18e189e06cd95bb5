"""What the tools ask of a style of level. Each game has one, and so may another package."""

from typing import Protocol

from undercroft.model.level import Level
from undercroft.model.proof import Proof
from undercroft.model.tiles import TileSet


class Style(Protocol):
    """Its methods import what they need when called, so that no job pays for another's start-up."""

    name: str
    tiles: TileSet
    features: tuple[str, ...] = ()
    challenges: tuple[str, ...] = ()

    # Generating

    # Playing and proving

    def prove(self, level: Level) -> Proof: ...

    # Packs

    # Drawing

    # Files and replays

    # Searches, data sets and environments

    # The window
