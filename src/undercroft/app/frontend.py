"""What a style can do in a window, and what the user asks of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import Struct

from undercroft.app.session_recorder import SessionRecorder
from undercroft.app.theme import Theme
from undercroft.app.window import Scene, Window
from undercroft.formats.registry import Registry, only_level
from undercroft.formats.replay.replay import Replay
from undercroft.model.errors import UndercroftError
from undercroft.model.hero import Hero
from undercroft.model.level import Level, known_styles


class PlayOptions(Struct, frozen=True, kw_only=True):
    """From these a game can be begun any number of times."""

    #: A level's file, which is read afresh for each game. With none, the levels are generated.
    file: Path | None = None
    #: How it is read, if it needs a mapping or a hero.
    read: Callable[[Path], list[Level]] | None = None
    #: With none, each game has a new one.
    seed: str | None = None
    depth: int | None = None
    peaceful: bool = False
    #: Those options of `generate` that the user gave.
    generation: dict[str, Any] = {}

    def level_in(self, file: Path) -> Level:
        return only_level((self.read or Registry(known_styles()).read)(file), file)


class Frontend(ABC):
    """`play`, `watch` and `edit` return when their window closes. Bad input opens none."""

    theme = Theme()

    @abstractmethod
    def play(self, options: PlayOptions, recorder: SessionRecorder) -> None: ...

    @abstractmethod
    def replay_scene(self, window: Window, replay: Replay) -> Scene: ...

    def watch(self, replay: Replay) -> None:
        with Window(self.theme, "Undercroft: replay") as window:
            window.run(self.replay_scene(window, replay))

    def edit(self, path: Path, start: Level | None, hero: Hero | None = None) -> None:
        """`start` takes the place of what the file holds, and `hero` of its hero, as a first edit."""
        raise UndercroftError("This style has no editor. Edit its levels in Tiled or LDtk.")
