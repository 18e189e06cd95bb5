"""Seeded levels that come with proof that they can be finished.

>>> import undercroft as uc
>>> floor = uc.generate("dungeon", "AAA-BCD-EFG", depth=6)
>>> floor.area, uc.prove(floor).status
('prison', 'finishable')
"""

import sys
from typing import TYPE_CHECKING

from undercroft import _mode  # noqa: F401 - first, since it decides how the rest is imported
from undercroft._lazy import lazy_names
from undercroft.model.versions import RELEASE

__version__ = RELEASE

if TYPE_CHECKING:
    from undercroft.api import check as check
    from undercroft.api import from_grid as from_grid
    from undercroft.api import generate as generate
    from undercroft.api import generate_run as generate_run
    from undercroft.api import load as load
    from undercroft.api import load_all as load_all
    from undercroft.api import load_pack as load_pack
    from undercroft.api import prove as prove
    from undercroft.api import rate as rate
    from undercroft.formats.faults import FormatWarning as FormatWarning
    from undercroft.formats.replay.reader import load_replay as load_replay
    from undercroft.formats.replay.recorder import Recorder as Recorder
    from undercroft.formats.replay.replay import Replay as Replay
    from undercroft.formats.replay.replay import Verdict as Verdict
    from undercroft.games.caves.buttons import Button as Button
    from undercroft.games.caves.live.proofs import prove_run as prove_run
    from undercroft.games.caves.play.game import CaveGame as CaveGame
    from undercroft.games.caves.play.platform_game import PlatformGame as PlatformGame
    from undercroft.games.dungeon.walk import DungeonWalk as DungeonWalk
    from undercroft.games.history import History as History
    from undercroft.model.errors import UndercroftError as UndercroftError
    from undercroft.model.hero import Hero as Hero
    from undercroft.model.level import Level as Level
    from undercroft.model.proof import Proof as Proof
    from undercroft.model.rating import Rating as Rating
    from undercroft.model.report import Report as Report
    from undercroft.model.rules import Rules as Rules
    from undercroft.packs.hero_file import load_hero as load_hero
    from undercroft.topdown.builders.builder import Builder as Builder
    from undercroft.topdown.moves import Move as Move
    from undercroft.topdown.painters.painter import Painter as Painter
    from undercroft.topdown.rooms.room import Room as Room
else:
    _HOMES = {
        **dict.fromkeys(("generate", "generate_run", "load", "load_all", "load_pack", "prove"), "api"),
        "from_grid": "api",
        "FormatWarning": "formats.faults",
        "UndercroftError": "model.errors",
        "History": "games.history",
        "Hero": "model.hero",
        "load_hero": "packs.hero_file",
        "Level": "model.level",
        "Proof": "model.proof",
        "check": "api",
        "Report": "model.report",
        "rate": "api",
        "Rating": "model.rating",
        "Rules": "model.rules",
        "Builder": "topdown.builders.builder",
        "Painter": "topdown.painters.painter",
        "Room": "topdown.rooms.room",
        "Button": "games.caves.buttons",
        "prove_run": "games.caves.live.proofs",
        "CaveGame": "games.caves.play.game",
        "PlatformGame": "games.caves.play.platform_game",
        "DungeonWalk": "games.dungeon.walk",
        "Move": "topdown.moves",
        "Recorder": "formats.replay.recorder",
        "load_replay": "formats.replay.reader",
        "Replay": "formats.replay.replay",
        "Verdict": "formats.replay.replay",
    }
    __all__ = sorted(_HOMES)
    __getattr__ = lazy_names(__name__, _HOMES)

    # Pickles of the first release name these modules. Every class that they take from one is public.
    for _former in (
        *("model.history", "prove", "prove.proof", "sim"),
        *("sim.caves", "sim.caves.buttons", "sim.dungeon", "sim.dungeon.moves"),
    ):
        sys.modules[f"{__name__}.{_former}"] = sys.modules[__name__]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
