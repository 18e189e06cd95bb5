"""Seeded levels that come with proof that they can be finished.

>>> import undercroft as uc
>>> floor = uc.generate("dungeon", "AAA-BCD-EFG", depth=6)
>>> floor.area, uc.prove(floor).status
('prison', 'finishable')
"""

from importlib import import_module
from typing import TYPE_CHECKING

from undercroft import _mode  # noqa: F401 - first, since it decides how the rest is imported
from undercroft.model.versions import RELEASE

__version__ = RELEASE

__all__ = [
    "Builder",
    "Button",
    "CaveGame",
    "DungeonWalk",
    "FormatWarning",
    "History",
    "Level",
    "Move",
    "Painter",
    "Proof",
    "Recorder",
    "Replay",
    "Room",
    "UndercroftError",
    "Verdict",
    "generate",
    "generate_run",
    "load",
    "load_all",
    "load_pack",
    "load_replay",
    "prove",
]

if TYPE_CHECKING:
    from undercroft.api import generate, generate_run, load, load_all, load_pack, prove
    from undercroft.dungeon.builders.builder import Builder
    from undercroft.dungeon.painters.painter import Painter
    from undercroft.dungeon.rooms.room import Room
    from undercroft.formats.faults import FormatWarning
    from undercroft.formats.replay.reader import load_replay
    from undercroft.formats.replay.recorder import Recorder
    from undercroft.model.errors import UndercroftError
    from undercroft.model.history import History
    from undercroft.model.level import Level
    from undercroft.prove.proof import Proof
    from undercroft.sim.caves.buttons import Button
    from undercroft.sim.caves.game import CaveGame
    from undercroft.sim.dungeon.game import DungeonWalk
    from undercroft.sim.dungeon.moves import Move
    from undercroft.sim.replays.replay import Replay, Verdict
else:
    # A subpackage's first import binds its name here. Have that over with, since `prove` is the function.
    import_module("undercroft.prove")
    globals().pop("prove", None)

    # Imported on first use, so that one style does not pay for the other's start-up, and the command is
    # ready for Ctrl-C before anything slow is loaded.
    _HOMES = {
        **dict.fromkeys(
            ("generate", "generate_run", "load", "load_all", "load_pack", "prove"), "undercroft.api"
        ),
        "FormatWarning": "undercroft.formats.faults",
        "UndercroftError": "undercroft.model.errors",
        "History": "undercroft.model.history",
        "Level": "undercroft.model.level",
        "Proof": "undercroft.prove.proof",
        "Builder": "undercroft.dungeon.builders.builder",
        "Painter": "undercroft.dungeon.painters.painter",
        "Room": "undercroft.dungeon.rooms.room",
        "Button": "undercroft.sim.caves.buttons",
        "CaveGame": "undercroft.sim.caves.game",
        "DungeonWalk": "undercroft.sim.dungeon.game",
        "Move": "undercroft.sim.dungeon.moves",
        "Recorder": "undercroft.formats.replay.recorder",
        "load_replay": "undercroft.formats.replay.reader",
        "Replay": "undercroft.sim.replays.replay",
        "Verdict": "undercroft.sim.replays.replay",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'undercroft' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(_HOMES[name]), name))

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
